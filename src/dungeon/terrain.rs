//! What a cell can be made of.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::files::unknown;

/// What a cell is made of. What it costs to cross depends on the way of moving. A terrain that the
/// rules declare is reported as the one of these that it is like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Terrain {
    /// `#`
    #[default]
    Wall,
    /// `.`
    Floor,
    /// `+`. Moving into one opens it and spends the turn.
    ClosedDoor,
    /// `'`
    OpenDoor,
    /// `~`
    Lava,
    /// `=`
    Water,
    /// `^`. It hurts whatever steps on it, every time.
    Trap,
    /// `>`
    Stairs,
}

impl Terrain {
    pub(crate) const ALL: [Terrain; 8] = {
        use Terrain::*;
        [Wall, Floor, ClosedDoor, OpenDoor, Lava, Water, Trap, Stairs]
    };

    /// Its character in a level file.
    pub fn glyph(self) -> char {
        ['#', '.', '+', '\'', '~', '=', '^', '>'][self as usize]
    }

    /// Its name in a rules file.
    pub fn name(self) -> &'static str {
        ["wall", "floor", "closed_door", "open_door", "lava", "water", "trap", "stairs"][self as usize]
    }

    pub(crate) fn from_glyph(glyph: char) -> Option<Terrain> {
        Self::ALL.into_iter().find(|terrain| terrain.glyph() == glyph)
    }

    /// Whether it stops missiles and whatever drifts, and nothing can lie in it.
    pub(crate) fn is_solid(self) -> bool {
        matches!(self, Terrain::Wall | Terrain::ClosedDoor)
    }
}

impl TryFrom<String> for Terrain {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|terrain| terrain.name().eq_ignore_ascii_case(&name));
        found.ok_or_else(|| unknown("terrain", &name, Self::ALL.map(Terrain::name)))
    }
}

impl From<Terrain> for String {
    fn from(terrain: Terrain) -> String {
        terrain.name().into()
    }
}

/// One of the rules' terrains. The built-in ones come first, in their own order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "StoredId", into = "StoredId")]
pub(crate) struct TerrainId(pub u8);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredId {
    Builtin(Terrain),
    Declared(u8),
}

impl TerrainId {
    pub const WALL: Self = Self(Terrain::Wall as u8);
    pub const FLOOR: Self = Self(Terrain::Floor as u8);

    pub fn builtin(self) -> Option<Terrain> {
        Terrain::ALL.get(usize::from(self.0)).copied()
    }
}

impl From<Terrain> for TerrainId {
    fn from(terrain: Terrain) -> Self {
        Self(terrain as u8)
    }
}

impl From<StoredId> for TerrainId {
    fn from(stored: StoredId) -> Self {
        match stored {
            StoredId::Builtin(terrain) => terrain.into(),
            StoredId::Declared(place) => Self(place),
        }
    }
}

impl From<TerrainId> for StoredId {
    fn from(id: TerrainId) -> Self {
        id.builtin().map_or(Self::Declared(id.0), Self::Builtin)
    }
}

/// What sight and generation need to know of a terrain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub like: Terrain,
    pub hides: bool,
    /// It is dry, safe to walk on, and never turns into anything that is not.
    pub firm: bool,
}

impl From<Terrain> for Traits {
    fn from(like: Terrain) -> Self {
        let firm = matches!(like, Terrain::Floor | Terrain::ClosedDoor | Terrain::OpenDoor | Terrain::Stairs);
        Self { like, hides: like.is_solid(), firm }
    }
}

/// The traits of every id. One that the rules do not have is as floor.
#[derive(Clone, Debug)]
pub(crate) struct TraitTable(Arc<[Traits; 256]>);

impl TraitTable {
    pub fn new(traits: impl IntoIterator<Item = Traits>) -> Self {
        let mut traits = traits.into_iter().fuse();
        Self(Arc::new([(); _].map(|()| traits.next().unwrap_or(Terrain::Floor.into()))))
    }

    #[inline]
    pub fn of(&self, id: TerrainId) -> Traits {
        self.0[usize::from(id.0)]
    }
}

impl Default for TraitTable {
    fn default() -> Self {
        static BUILTIN: LazyLock<TraitTable> =
            LazyLock::new(|| TraitTable::new(Terrain::ALL.map(Traits::from)));
        BUILTIN.clone()
    }
}
