//! Why that step? The systems that decide write their reasons here, for the monsters asked about.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Reason;
use super::acting::{Deed, Monsters};
use super::conditions::Facts;
use super::surroundings::Surroundings;
use crate::attractors::Term;
use crate::field::{Area, Cell};
use crate::rules::{KindId, SideId, StateId};
use crate::steering::Heatmap;
use crate::world::{CreatureId, Identity, Mind, Monster, Round, Verb};

/// In millionths of a step: the neighbours in the order of [`Cell::STEPS`], then its own cell.
type Sums = [Option<i64>; 9];
pub(crate) const HERE: usize = 8;

/// Empty in an ordinary turn.
#[derive(Resource, Default)]
pub(crate) struct Inquiry {
    pub subjects: BTreeMap<CreatureId, Explanation>,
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
    pub quarry: Option<Identity>,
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
    pub shares: Vec<(Term, Option<Sums>)>,
    /// A place in `shares`.
    pub lead: Option<usize>,
    /// A bit for each neighbour. The monster could stand on those in `passable`, and those in `free` are also
    /// unoccupied.
    pub passable: u8,
    pub free: u8,
    /// And for each that a limit keeps it from.
    pub forbidden: u8,
}

#[derive(Clone)]
pub(crate) struct Decision {
    pub weighing: Weighing,
    pub rule: Reason,
    pub deed: Verb,
    pub ability: Option<u16>,
    /// The cell that it chose, which may be its own or a door to open.
    pub target: Cell,
    /// Where it stands afterwards: ice may have carried it on.
    pub end: Cell,
}

impl Explanation {
    /// Notes which conditions held as the monster thought, and which exit it took.
    pub(super) fn note_transitions(&mut self, facts: &Facts, fired: Option<usize>, measures: bool) {
        self.before = Some(facts.me.mind.clone());
        self.fired = fired.map(|exit| exit as u16);
        for exit in &facts.me.state.exits {
            self.held.push(exit.when.iter().map(|condition| facts.hold(condition)).collect());
            if measures {
                self.measured.push(exit.when.iter().map(|condition| facts.measure(condition)).collect());
            }
        }
    }
}

/// Notes how things stand for each subject, before any monster has acted.
pub(super) fn take_stock(mut monsters: Monsters, round: Res<Round>) {
    if !round.is_first() {
        return;
    }
    let mut inquiry = std::mem::take(&mut *monsters.inquiry);
    let around = monsters.surroundings();
    for (&id, explanation) in &mut inquiry.subjects {
        let (Some(me), Some(kind)) = (around.monster(id), around.crowd.kind(id)) else { continue };
        (explanation.kind, explanation.state) = (kind, me.mind.state);
        (explanation.side, explanation.flags) = (around.side(id), me.notes.flags.clone());
        explanation.quarry = me.memory.quarry.and_then(|id| around.creature(id)).map(|quarry| quarry.who);
        for ability in &me.kind.abilities {
            let cools_for = me.notes.ready_on(&ability.name).saturating_sub(around.turn);
            explanation.abilities.push((cools_for, around.aim_of(&me, ability).is_some()));
        }
        explanation.outset = Some(weigh(&around, &me));
        let crowd = around.crowd.around(id);
        let maps = around.stepper.maps().reader(me.entity, around.grids.of(me.way), &crowd);
        explanation.heat =
            Heatmap::of_sum(&maps, around.wants(&me).weights, me.at, inquiry.charted.unwrap_or_default());
    }
    *monsters.inquiry = inquiry;
}

/// Its choices as they stand, if it is being asked about.
#[inline]
pub(super) fn weigh_subject(monsters: &Monsters, id: CreatureId) -> Option<Box<Weighing>> {
    if !monsters.inquiry.subjects.contains_key(&id) {
        return None;
    }
    let around = monsters.surroundings();
    Some(Box::new(weigh(&around, &around.monster(id)?)))
}

pub(super) fn note_deed(monsters: &mut Monsters, id: CreatureId, weighing: Weighing, deed: &Deed) {
    let target = deed.target.unwrap_or(weighing.at);
    let end = monsters.stage.creature(id).map_or(weighing.at, |me| me.at);
    let decision =
        Decision { weighing, rule: deed.reason, deed: deed.verb, ability: deed.ability, target, end };
    monsters.inquiry.subjects.entry(id).or_default().decisions.push(decision);
}

pub(super) fn note_making_way(
    monsters: &mut Monsters,
    id: CreatureId,
    weighing: Option<Box<Weighing>>,
    to: Cell,
) {
    if let Some(weighing) = weighing {
        note_deed(
            monsters,
            id,
            *weighing,
            &Deed { target: Some(to), ..Deed::new(Verb::Step, Reason::Traded) },
        );
    }
}

#[cold]
fn weigh(around: &Surroundings, me: &Monster) -> Weighing {
    let (crowd, wants) = (around.crowd.around(me.who.id), around.wants(me));
    let maps = around.stepper.maps().reader(me.entity, around.grids.of(me.way), &crowd);
    let sum = maps.sum(wants.weights, me.at);
    let mut shares = Vec::new();
    for (place, term) in wants.iter().enumerate() {
        shares.push((term, sum.counts(place).then(|| maps.sum(&[term.want], me.at).values())));
    }
    let mut forbidden = 0;
    for step in 0..8 {
        forbidden |= u8::from(sum.forbids(step)) << step;
    }
    let passable = around.grid(me.way).exit_mask(me.at);
    let free = passable & around.crowd.free_round(me.at);
    Weighing {
        state: me.mind.state,
        at: me.at,
        sums: sum.values(),
        shares,
        lead: sum.lead(),
        forbidden,
        passable,
        free,
    }
}

impl Weighing {
    /// Whether a free neighbour is lower on the first thing that it is drawn to.
    pub fn has_way_on(&self) -> bool {
        let drawn_to = || self.shares.iter().position(|(term, _)| term.want.attracts());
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
