//! Looks: what a generated level is built of, and who lives there. Each is a file in `looks/`.

use serde::Deserialize;

use super::names::{Named, find};
use super::numbers::Whole;
use super::resolve::Resolver;
use super::{Effect, KindId, RuleSet, SideId};
use crate::dungeon::{Blueprint, Span, mix};
use crate::files::Entries;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window shows the description"))]
pub(crate) struct Look {
    /// As in "down to the crypt".
    pub name: String,
    /// What its stairs say of it.
    #[serde(default)]
    pub description: String,
    /// A sheet in `art/terrain`, in place of its layout's.
    pub tiles: Option<String>,
    pub level: Blueprint,
    /// Where it turns up, besides wherever `depths.ron` lists it.
    pub depths: Option<Span>,
    /// Each with the depths at which it may be built.
    #[serde(default)]
    pub pieces: Entries<Named<usize>, Span>,
    /// They are stocked in turn, and out of each other's sight.
    #[serde(default)]
    pub camps: Vec<Camp>,
    /// What each group starts under, and for how many turns.
    pub under: Option<(Effect, Span)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Camp {
    /// In place of each kind's own.
    pub side: Option<Named<SideId>>,
    pub kinds: Vec<Named<KindId>>,
    /// Each of these is left out of half of all runs, on every level.
    #[serde(default)]
    pub sometimes: Vec<Named<KindId>>,
    /// How many groups it gets, each time that its turn comes.
    pub groups: Option<Whole<1, 100>>,
    /// In place of each kind's own.
    pub asleep: Option<Whole<0, 100>>,
}

impl Camp {
    pub fn has(&self, kind: KindId) -> bool {
        self.kinds.iter().chain(&self.sometimes).any(|it| it.id == kind)
    }

    fn has_in_run(&self, kind: KindId, seed: u64) -> bool {
        let turns_up = |it: &&Named<KindId>| mix(seed, &it.name.to_lowercase(), 0).is_multiple_of(2);
        self.kinds
            .iter()
            .chain(self.sometimes.iter().filter(|it| it.id == kind).filter(turns_up))
            .any(|it| it.id == kind)
    }
}

impl Look {
    /// All but its pieces and its patches.
    pub(super) fn resolve(&mut self, resolver: &mut Resolver) {
        for camp in &mut self.camps {
            for side in camp.side.iter_mut() {
                resolver.side(side);
            }
            for kinds in [&mut camp.kinds, &mut camp.sometimes] {
                kinds.retain_mut(|kind| resolver.unless_lacking(|it| it.kind(kind)));
            }
        }
        self.under.take_if(|&mut (effect, _)| !resolver.unless_lacking(|it| it.effect(effect)));
    }

    pub fn camp_of(&self, kind: KindId) -> Option<&Camp> {
        self.camps.iter().find(|camp| camp.has(kind))
    }

    pub fn side_of(&self, kind: KindId) -> Option<SideId> {
        Some(self.camp_of(kind)?.side.as_ref()?.id)
    }
}

impl RuleSet {
    pub fn look_named(&self, name: &str) -> Result<&Look, String> {
        find("look", name, self.looks.iter().map(|look| &look.name))
            .map(|place| &self.looks[usize::from(place)])
    }

    /// Those that a level of this depth may have.
    pub fn looks_of(&self, depth: u32) -> Vec<&Look> {
        let listed = Vec::from_iter(self.depth(depth).looks.iter().map(|named| named.id));
        let is_due = |place: &usize| self.looks[*place].depths.is_some_and(|it| it.contains(depth));
        let others = (0..self.looks.len()).filter(|place| is_due(place) && !listed.contains(place));
        listed.iter().copied().chain(others).map(|place| &self.looks[place]).collect()
    }

    /// How often a kind turns up among `camps`. One that no look has a camp for turns up anywhere.
    pub fn frequency_among(&self, camps: &[Camp], kind: KindId, seed: u64, depth: u32) -> u32 {
        let belongs = camps.is_empty()
            || camps.iter().any(|camp| camp.has_in_run(kind, seed))
            || !self.looks.iter().flat_map(|look| &look.camps).any(|camp| camp.has(kind));
        if belongs { self[kind].spawns.frequency_at(depth) } else { 0 }
    }
}
