//! What a cell can be made of.

use serde::{Deserialize, Serialize};

use crate::files::unknown;

/// What a cell is made of. What it costs to cross depends on the way of moving.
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

    /// Whether it stops sight and missiles.
    pub(crate) fn is_opaque(self) -> bool {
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
