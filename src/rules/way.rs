//! Ways of moving: what each terrain costs a walker, a flier, a swimmer.

use serde::Deserialize;

use super::numbers::Whole;
use crate::dungeon::Terrain;
use crate::field::Tile;
use crate::files::Entries;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WayFile")]
pub(crate) struct Way {
    pub name: String,
    tiles: [Tile; Terrain::ALL.len()],
    unharmed_by: Vec<Terrain>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WayFile {
    name: String,
    /// Terrain that is left out is impassable.
    costs: Entries<Terrain, Whole<1, 100>>,
    #[serde(default)]
    unharmed_by: Vec<Terrain>,
}

impl TryFrom<WayFile> for Way {
    type Error = &'static str;

    fn try_from(file: WayFile) -> Result<Self, Self::Error> {
        let mut tiles = [Tile::GAP; Terrain::ALL.len()];
        for (terrain, cost) in file.costs.0 {
            tiles[terrain as usize] = Tile::costing(cost.0 as u8);
        }
        if std::mem::replace(&mut tiles[Terrain::Wall as usize], Tile::WALL) != Tile::GAP {
            return Err("nothing moves through walls, so \"wall\" has no cost");
        }
        Ok(Self { name: file.name, tiles, unharmed_by: file.unharmed_by })
    }
}

impl Way {
    #[inline]
    pub fn tile(&self, terrain: Terrain) -> Tile {
        self.tiles[terrain as usize]
    }

    #[inline]
    pub fn crosses(&self, terrain: Terrain) -> bool {
        self.tile(terrain).cost().is_some()
    }

    pub fn is_harmed_by(&self, terrain: Terrain) -> bool {
        matches!(terrain, Terrain::Lava | Terrain::Trap) && !self.unharmed_by.contains(&terrain)
    }

    /// Where such a mover is put when a level says nothing.
    pub fn habitat(&self) -> Terrain {
        [Terrain::Water, Terrain::Lava]
            .into_iter()
            .find(|&terrain| !self.crosses(Terrain::Floor) && self.crosses(terrain))
            .unwrap_or(Terrain::Floor)
    }
}
