//! Ways of moving: what each terrain costs a walker, a flier, a swimmer.

use serde::Deserialize;

use super::WayId;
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
    /// The same, but for what would hurt. One that flees moves so.
    pub cautious: WayId,
    /// The same cells at the player's costs. A refuge is judged by how far the threat must walk.
    pub pursued: WayId,
    /// Whether it has no file of its own.
    pub derived: bool,
}

/// Adds the ways that [`Way::cautious`] and [`Way::pursued`] stand for.
pub(super) fn derive_ways(ways: &mut Vec<Way>, player: WayId) {
    let Some(player) = ways.get(usize::from(player.0)).cloned() else { return };
    let mut place = 0;
    while let Some(way) = ways.get(place).cloned() {
        let mut find_or_add = |adjective: &str, tile: &dyn Fn(Terrain) -> Tile| {
            let tiles = Terrain::ALL.map(|it| if way.crosses(it) { tile(it) } else { way.tile(it) });
            let alike = |other: &Way| other.tiles == tiles && other.unharmed_by == way.unharmed_by;
            let found = alike(&way).then_some(place).or_else(|| ways.iter().position(alike));
            WayId(found.unwrap_or_else(|| {
                let name = format!("{adjective} {}", way.name);
                ways.push(Way { name, tiles, derived: true, ..way.clone() });
                ways.len() - 1
            }) as u16)
        };
        let cautious =
            find_or_add("cautious", &|it| if way.is_harmed_by(it) { Tile::GAP } else { way.tile(it) });
        let pursued =
            find_or_add("pursued", &|it| if player.crosses(it) { player.tile(it) } else { Tile::FLOOR });
        (ways[place].cautious, ways[place].pursued) = (cautious, pursued);
        place += 1;
    }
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
        let (cautious, pursued) = Default::default();
        Ok(Self { name: file.name, tiles, unharmed_by: file.unharmed_by, cautious, pursued, derived: false })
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
