//! Why that step? The systems that decide write their reasons here, for the monsters asked about.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::state::{ActionKind, Mind};
use super::step::Reason;
use super::surroundings::{Actor, HERE, Surroundings, add_share, directions, lower, neighbours_where};
use super::weights::Leaning;
use crate::attractors::{Around, Heat, Landmark, Spot, UNREACHABLE};
use crate::field::{Area, Cell, Distance};
use crate::rules::{KindId, StateId};
use crate::world::ActorId;

/// Empty in an ordinary turn.
#[derive(Resource, Default)]
pub(crate) struct Inquiry {
    pub subjects: BTreeMap<ActorId, Explanation>,
    /// Where each subject's sum is wanted as a heatmap.
    pub charted: Option<Area>,
}

/// One monster's turn. It stays empty if the monster died before its transitions were tried.
#[derive(Default)]
pub(crate) struct Explanation {
    pub kind: KindId,
    pub before: Option<Mind>,
    /// For each exit of the state that it was in, whether each condition held.
    pub held: Vec<Vec<bool>>,
    pub fired: Option<u16>,
    pub state: StateId,
    /// How things stood before any monster acted.
    pub outset: Option<Weighing>,
    pub decisions: Vec<Decision>,
    pub heat: Heat,
}

/// A monster's nine choices, want by want.
#[derive(Clone)]
pub(crate) struct Weighing {
    pub at: Cell,
    pub sums: Around,
    /// What each want adds to each sum. `None` for one that is left out.
    pub shares: Vec<(Leaning, Option<Around>)>,
    /// A place in `shares`.
    pub lead: Option<usize>,
    /// A bit for each neighbour that it could stand on, and for each of those that nobody does.
    pub passable: u8,
    pub free: u8,
}

#[derive(Clone)]
pub(crate) struct Decision {
    pub weighing: Weighing,
    pub rule: Reason,
    pub deed: ActionKind,
    /// The cell that it chose, which may be its own or a door to open.
    pub target: Cell,
}

impl Inquiry {
    pub(super) fn take_stock(&mut self, surroundings: &Surroundings) {
        for (&id, explanation) in &mut self.subjects {
            let (Some(actor), Some(kind)) = (surroundings.actor(id), surroundings.crowd.kind(id)) else {
                continue;
            };
            (explanation.kind, explanation.state) = (kind, actor.brain.mind.state);
            explanation.outset = Some(surroundings.weigh(&actor));
            explanation.heat = surroundings.relief(actor, self.charted.unwrap_or_default());
        }
    }

    pub(super) fn note(&mut self, id: ActorId, decision: Decision) {
        self.subjects.entry(id).or_default().decisions.push(decision);
    }
}

impl Surroundings<'_, '_> {
    #[cold]
    pub(super) fn weigh(&self, actor: &Actor) -> Weighing {
        let (survey, passable) = (self.survey(actor), self.exits(actor, actor.at));
        let share = |(place, &leaning): (usize, &Leaning)| {
            let values = self.maps.around(&actor.reader, leaning.reading, self.crowd, actor.at);
            (
                leaning,
                (survey.live >> place & 1 == 1).then(|| values.map(|value| add_share(0, leaning, value))),
            )
        };
        let leanings = &actor.brain.weights.0;
        let taken = directions(passable).filter(|&n| self.crowd.at(actor.at + Cell::STEPS[n]).is_some());
        Weighing {
            at: actor.at,
            sums: survey.sums,
            shares: leanings.iter().enumerate().map(share).collect(),
            lead: survey.lead.and_then(|(lead, _)| leanings.iter().position(|it| it.want == lead.want)),
            passable,
            free: taken.fold(passable, |free, n| free & !(1 << n)),
        }
    }

    /// The sum that the monster would find in each cell, if it stood there.
    fn relief(&self, mut actor: Actor, area: Area) -> Heat {
        let (grid, live) = (self.maps.grids.grid(actor.reader.way), self.survey(&actor).live);
        Heat::over(area, |cell| {
            grid.tile(cell).cost().filter(|_| live != 0)?;
            actor.at = cell;
            // Where other wants are live it could not get to, and the sums would not compare.
            let (survey, exits) =
                (Some(self.survey(&actor)).filter(|it| it.live == live)?, self.exits(&actor, cell));
            let down = directions(lower(&survey.sums) & exits).min_by_key(|&n| survey.sums[n]);
            let lead_falls = survey.lead.is_some_and(|(_, values)| lower(&values) & exits != 0);
            Some(Spot {
                value: Distance::hundredths((survey.sums[HERE] / 10_000).clamp(-1 << 30, 1 << 30) as i32),
                downhill: down.map(|n| cell + Cell::STEPS[n]),
                landmark: (down.is_none() && lead_falls).then_some(Landmark::FalseMinimum),
            })
        })
    }
}

impl Weighing {
    /// A sum or a share, in steps.
    pub fn in_steps(value: i64) -> Option<f64> {
        (value != UNREACHABLE).then_some(value as f64 / 1e6)
    }

    /// Whether a free neighbour is lower on the first thing that it is drawn to.
    pub fn has_way_on(&self) -> bool {
        let drawn_to = || self.shares.iter().position(|(leaning, _)| leaning.attracts());
        let shares = self.lead.or_else(drawn_to).and_then(|place| self.shares[place].1);
        shares.is_some_and(|shares| lower(&shares) & self.free != 0)
    }

    /// Whether other cells would come out best without the want at this place in `shares`.
    pub fn is_swayed_by(&self, place: usize) -> bool {
        let Some(shares) = self.shares[place].1 else { return false };
        let best = |sums: &Around| {
            let lowest = directions(self.free).map(|n| sums[n]).min();
            neighbours_where(sums, |there, here| Some(there) == lowest && there < here) & self.free
        };
        let without =
            |n: usize| if self.sums[n] == UNREACHABLE { UNREACHABLE } else { self.sums[n] - shares[n] };
        best(&self.sums) != best(&std::array::from_fn(without))
    }
}
