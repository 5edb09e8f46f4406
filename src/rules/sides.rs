//! `sides.ron`: which sides are hostile.

use serde::{Deserialize, Serialize};

use super::names::{Faults, Named, find, same};
use super::sources::Source;
use crate::files::Entries;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SideId(pub u16);

impl SideId {
    /// In a set of sides.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << self.0
    }
}

#[derive(Deserialize)]
#[serde(rename = "Sides", deny_unknown_fields)]
pub(super) struct SidesFile {
    player: Option<Named<SideId>>,
    usual: Option<Named<SideId>>,
    #[serde(default)]
    hostile: Entries<Named<SideId>, Vec<Named<SideId>>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sides {
    pub names: Vec<String>,
    /// For each side, a bit for each that it is hostile to.
    foes: Vec<u64>,
    pub player: SideId,
    /// Of a monster whose file names none.
    pub usual: SideId,
}

impl Sides {
    const MOST: usize = u64::BITS as usize;

    /// Each file is laid over those before it, side by side.
    pub(super) fn new(files: Vec<(&Source, SidesFile)>, faults: &mut Faults) -> Self {
        let mut entries: Vec<(&Source, &String, &[Named<SideId>])> = Vec::new();
        for (source, file) in &files {
            for (side, foes) in &file.hostile.0 {
                match entries.iter().position(|(_, other, _)| same(other, &side.name)) {
                    Some(place) => entries[place] = (source, &side.name, foes),
                    None if entries.len() < Self::MOST => entries.push((source, &side.name, foes)),
                    None => {
                        faults.add(source, "hostile", format!("there may be {} sides at most", Self::MOST))
                    }
                }
            }
        }
        let names = entries.iter().map(|(_, name, _)| name.to_string()).collect();
        let mut sides = Sides { names, foes: vec![0; entries.len().max(1)], ..Sides::default() };
        let known = sides.clone();
        let mut resolve = |source: &Source, side: &Named<SideId>| {
            let mut side = side.clone();
            faults.resolve(source, &mut side, |name| known.named(name));
            side.id
        };
        for (side, (source, _, foes)) in (0..).map(SideId).zip(entries) {
            for foe in foes.iter().map(|foe| resolve(source, foe)) {
                sides.foes[usize::from(side.0)] |= foe.bit();
                sides.foes[usize::from(foe.0)] |= side.bit();
            }
        }
        for (source, file) in &files {
            sides.player = file.player.as_ref().map_or(sides.player, |side| resolve(source, side));
            sides.usual = file.usual.as_ref().map_or(sides.usual, |side| resolve(source, side));
        }
        sides
    }

    pub fn named(&self, name: &str) -> Result<SideId, String> {
        find("side", name, self.names.iter()).map(SideId)
    }

    pub fn name(&self, side: SideId) -> &str {
        self.names.get(usize::from(side.0)).map_or("", String::as_str)
    }

    pub fn ids(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.names.len() as u16).map(SideId)
    }

    /// A bit for each.
    #[inline]
    pub fn foes_of(&self, side: SideId) -> u64 {
        self.foes[usize::from(side.0)]
    }

    #[inline]
    pub fn are_hostile(&self, side: SideId, other: SideId) -> bool {
        self.foes_of(side) & other.bit() != 0
    }
}
