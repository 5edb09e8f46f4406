//! Why that step? The systems that decide write their reasons here, for the monsters asked about.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Reason;
use super::state::{ActionKind, Mind};
use super::surroundings::{Actor, Surroundings};
use crate::field::{Area, Cell};
use crate::rules::{Ability, KindId, SideId, StateId};
use crate::steering::{Heatmap, Want};
use crate::world::{ActorId, Who};

/// In millionths of a step: the neighbours in the order of [`Cell::STEPS`], then its own cell.
type Sums = [Option<i64>; 9];
pub(crate) const HERE: usize = 8;

/// Empty in an ordinary turn.
#[derive(Resource, Default)]
pub(crate) struct Inquiry {
    pub subjects: BTreeMap<ActorId, Explanation>,
    /// Where each subject's sum is wanted as a heatmap.
    pub charted: Option<Area>,
    /// Whether the values behind conditions are wanted, which may take more of a map than deciding does.
    pub measures: bool,
}

/// One monster's turn. It stays empty if the monster died before its transitions were tried.
#[derive(Default)]
pub(crate) struct Explanation {
    pub kind: KindId,
    pub before: Option<Mind>,
    /// For each exit of the state that it was in, whether each condition held.
    pub held: Vec<Vec<bool>>,
    /// Likewise, the value that each was judged by, if that was asked for.
    pub measured: Vec<Vec<Option<String>>>,
    pub fired: Option<u16>,
    pub state: StateId,
    pub side: SideId,
    pub quarry: Option<Who>,
    /// For each of its abilities, the turns until it has cooled down, and whether it has a target.
    pub abilities: Vec<(u32, bool)>,
    pub flags: Vec<String>,
    /// How things stood before any monster acted.
    pub outset: Option<Weighing>,
    pub decisions: Vec<Decision>,
    pub heat: Heatmap,
}

/// A monster's nine choices, want by want.
#[derive(Clone)]
pub(crate) struct Weighing {
    pub state: StateId,
    pub at: Cell,
    pub sums: Sums,
    /// What each want adds to each sum. `None` for one that is left out.
    pub shares: Vec<(Want, Option<Sums>)>,
    /// A place in `shares`.
    pub lead: Option<usize>,
    /// A bit for each neighbour that it could stand on, and for each of those that nobody does.
    pub passable: u8,
    pub free: u8,
    /// And for each that a limit keeps it from.
    pub forbidden: u8,
}

#[derive(Clone)]
pub(crate) struct Decision {
    pub weighing: Weighing,
    pub rule: Reason,
    pub deed: ActionKind,
    pub ability: Option<u16>,
    /// The cell that it chose, which may be its own or a door to open.
    pub target: Cell,
    /// Where it stands afterwards: ice may have carried it on.
    pub end: Cell,
}

impl Inquiry {
    pub(super) fn take_stock(&mut self, surroundings: &Surroundings) {
        for (&id, explanation) in &mut self.subjects {
            let (Some(actor), Some(kind)) = (surroundings.actor(id), surroundings.crowd.kind(id)) else {
                continue;
            };
            (explanation.kind, explanation.state) = (kind, actor.mind.state);
            (explanation.side, explanation.flags) = (surroundings.side(id), actor.notes.flags.clone());
            explanation.quarry = actor.memory.quarry.and_then(|id| surroundings.being(id)).map(|it| it.who);
            let readiness = |it: &Ability| {
                (
                    actor.notes.ready_on(&it.name).saturating_sub(surroundings.turn),
                    surroundings.aim_of(&actor, it).is_some(),
                )
            };
            explanation.abilities = actor.kind.abilities.iter().map(readiness).collect();
            explanation.outset = Some(surroundings.weigh(&actor));
            let crowd = surroundings.crowd.around(id);
            let maps =
                surroundings.stepper.maps().reader(actor.entity, surroundings.grids.of(actor.way), &crowd);
            explanation.heat =
                Heatmap::of_sum(&maps, actor.weights, actor.at, self.charted.unwrap_or_default());
        }
    }

    pub(super) fn note(&mut self, id: ActorId, decision: Decision) {
        self.subjects.entry(id).or_default().decisions.push(decision);
    }
}

impl Surroundings<'_, '_> {
    #[cold]
    pub(super) fn weigh(&self, actor: &Actor) -> Weighing {
        let crowd = self.crowd.around(actor.who.id);
        let maps = self.stepper.maps().reader(actor.entity, self.grids.of(actor.way), &crowd);
        let sum = maps.sum(actor.weights, actor.at);
        let share = |(place, &want): (usize, &Want)| {
            (want, sum.counts(place).then(|| maps.sum(&[want], actor.at).values()))
        };
        let passable = self.grid(actor.way).exit_mask(actor.at);
        Weighing {
            state: actor.mind.state,
            at: actor.at,
            sums: sum.values(),
            shares: actor.weights.iter().enumerate().map(share).collect(),
            lead: sum.lead(),
            forbidden: (0..8).fold(0, |mask, n| mask | u8::from(sum.forbids(n)) << n),
            passable,
            free: passable & self.crowd.free_round(actor.at),
        }
    }
}

impl Weighing {
    /// Whether a free neighbour is lower on the first thing that it is drawn to.
    pub fn has_way_on(&self) -> bool {
        let drawn_to = || self.shares.iter().position(|(want, _)| want.attracts());
        let shares = self.lead.or_else(drawn_to).and_then(|place| self.shares[place].1);
        shares.is_some_and(|shares| !self.lowest(&shares).is_empty())
    }

    /// Whether other cells would come out best without the want at this place in `shares`.
    pub fn is_swayed_by(&self, place: usize) -> bool {
        let Some(shares) = self.shares[place].1 else { return false };
        self.lowest(&self.sums) != self.lowest(&std::array::from_fn(|n| Some(self.sums[n]? - shares[n]?)))
    }

    /// The lowest free neighbours, if they are lower than its own cell.
    fn lowest(&self, sums: &Sums) -> Vec<usize> {
        let free = (0..8).filter(|n| (self.free & !self.forbidden) >> n & 1 == 1);
        let lowest = free.clone().filter_map(|n| sums[n]).min().filter(|&it| Some(it) < sums[HERE]);
        free.filter(|&n| lowest.is_some() && sums[n] == lowest).collect()
    }
}
