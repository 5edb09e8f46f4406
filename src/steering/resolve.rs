//! Resolving: each agent in turn takes its best free cell.
//!
//! The line is in no order in memory. So what the rule needs is gathered from the tables into a small
//! record for each agent, and what it chose is written back in table order. Only one that may trade
//! places, or minds its flock, is looked up by entity.

use bevy::prelude::*;

use super::choice::{Choice, Options};
use super::occupancy::{Occupancy, Occupant};
use super::step::sort_line;
use super::sum::directions;
use super::{
    Agent, Commitment, Crowd, Maps, NextStep, NoCrowd, Position, Solid, StepRule, Stepper, Survey, Weights,
};
use crate::field::prefetch::{AHEAD, prefetch};
use crate::field::{Area, Cell};

#[derive(Clone, Copy, Default)]
struct Record {
    order: u32,
    lead_map: u32,
    options: Options,
    committed: bool,
    back: u8,
    untried: [u8; 2],
    provisional: bool,
    /// Unless its commitment has been told already.
    choice: Option<Choice>,
    /// Another has taken its cell, and it that other's.
    traded: bool,
}

/// Kept from round to round, so that a warm one allocates little.
#[derive(Default)]
pub(super) struct Resolver {
    crowd: Occupancy,
    /// One for each occupant.
    records: Vec<Record>,
    /// The value of each mover's lead, and its place among the occupants.
    line: Vec<(i32, u32)>,
    round: u32,
}

type Agents<'w, 's> = Query<
    'w,
    's,
    (
        Entity,
        &'static Position,
        &'static Agent,
        Ref<'static, Weights>,
        &'static Survey,
        &'static mut Commitment,
        &'static mut NextStep,
    ),
>;

pub(super) fn resolve(
    maps: Maps,
    mut access: ParamSet<(Agents, Stepper)>,
    mut former: Query<&mut NextStep, Or<(Without<Position>, Without<Agent>, Without<Weights>)>>,
    solids: Query<(Entity, &Position), (With<Solid>, Without<Weights>)>,
    mut resolver: Local<Resolver>,
) {
    former.iter_mut().for_each(|mut next| _ = next.set_if_neq(NextStep(None)));
    let (mut area, mut last) = (Area::default(), None);
    for (_, _, agent, ..) in access.p0().iter() {
        if last.replace(agent.grid) != Some(agent.grid) {
            area = area.union(maps.grids().get(agent.grid).area());
        }
    }
    resolver.crowd.clear(area);
    solids.iter().for_each(|(entity, at)| _ = resolver.crowd.add(entity, at.0, None));
    let first = resolver.crowd.occupants.len();
    resolver.gather(&maps, access.p0());
    resolver.take_turns(&mut access.p1());
    resolver.write_back(first, access.p0());
}

impl Resolver {
    fn gather(&mut self, maps: &Maps, mut agents: Agents) {
        let Self { crowd, records, line, .. } = self;
        line.clear();
        records.clear();
        records.resize(crowd.occupants.len(), Record::default());
        let is_news = maps.have_news();
        for (entity, at, agent, weights, survey, mut commitment, _) in &mut agents {
            let has_news = |want| maps.reader(entity, agent.grid, &NoCrowd).has_news(want);
            if weights.is_changed() || (is_news && weights.iter().any(has_news)) {
                commitment.reconsider();
            }
            let place = crowd.add(entity, at.0, Some(agent));
            if agent.steps > 0 {
                line.push((survey.lead_value, place));
            }
            records.push(Record {
                order: agent.order,
                lead_map: survey.lead_map,
                options: survey.options,
                committed: survey.still_stalled_at(&commitment).is_some(),
                back: commitment.way_back(at.0),
                untried: commitment.untried(at.0),
                provisional: survey.provisional || !survey.is_fresh(agent, at.0),
                ..default()
            });
        }
        crowd.index();
        sort_line(line, |place| (records[place].order, crowd.occupants[place].entity));
    }

    fn take_turns(&mut self, stepper: &mut Stepper) {
        self.round = self.round.wrapping_add(1);
        for turn in 0..self.line.len() {
            if let Some(&(_, place)) = self.line.get(turn + 2 * AHEAD) {
                _ = (
                    prefetch(&self.records[place as usize]),
                    prefetch(&self.crowd.occupants[place as usize]),
                );
            }
            if let Some(&(_, place)) = self.line.get(turn + AHEAD) {
                self.crowd.prefetch(self.crowd.occupants[place as usize].at);
            }
            self.take_turn(self.line[turn].1 as usize, stepper);
        }
    }

    #[inline]
    fn take_turn(&mut self, place: usize, stepper: &mut Stepper) {
        let (record, &Occupant { entity, at: from, settled, .. }) =
            (&self.records[place], &self.crowd.occupants[place]);
        if settled {
            return;
        }
        let (round, free) = (self.round, self.crowd.free_round(from));
        let ties = &mut |choices: u32| (scramble(from, round) >> 16) % choices;
        let mut choice = record.options.choose(record.committed, record.back, free, ties);
        let is_blocked = choice.rule == StepRule::Blocked;
        if !(record.provisional || (is_blocked && self.may_trade(record, from))) {
            if is_blocked {
                choice = record.options.go_round(record.untried, free, ties);
            }
            self.records[place].choice = Some(choice);
            if let Some(direction) = choice.direction {
                self.crowd.shift(place, from + Cell::STEPS[usize::from(direction & 7)]);
            }
            return;
        }
        let Self { crowd, records, .. } = self;
        let step = stepper.choose(entity, &stepper.survey(entity, from, crowd), crowd, ties);
        if let Some(mut commitment) = stepper.commitment_mut(entity) {
            commitment.note_step(from, &step, step.to.is_some());
        }
        match step.to.map(|to| (to, crowd.place_at(to))) {
            Some((to, None)) => crowd.shift(place, to),
            Some((_, Some(holder))) => {
                crowd.trade(place, holder);
                records[holder].traded = true;
            }
            None => {}
        }
    }

    /// Nobody gives way who has moved, or is on the way to the same goals. That is most of a queue.
    fn may_trade(&self, mover: &Record, from: Cell) -> bool {
        let holders = directions(mover.options.down_the_lead)
            .filter_map(|n| self.crowd.place_at(from + Cell::STEPS[n]));
        holders.filter(|&holder| !self.crowd.occupants[holder].settled).any(|holder| {
            let holder = &self.records[holder];
            holder.options.down_the_lead == 0 || holder.lead_map != mover.lead_map
        })
    }

    fn write_back(&self, first: usize, mut agents: Agents) {
        let outcomes = self.records[first..].iter().zip(&self.crowd.occupants[first..]);
        for ((_, at, _, _, survey, mut commitment, mut next), (record, occupant)) in
            agents.iter_mut().zip(outcomes)
        {
            if let Some(step) = record.choice.map(|choice| survey.step(choice, &commitment)) {
                commitment.note_step(at.0, &step, step.to.is_some());
            }
            if record.traded {
                commitment.note_traded(at.0);
            }
            // Each step counts as a change, even if it is the one that was not taken last time.
            let to = Some(occupant.at).filter(|&to| to != at.0);
            if to.is_some() || next.0.is_some() {
                next.0 = to;
            }
        }
    }
}

/// Breaks ties with no pattern that the eye would catch, and no state to save.
#[inline]
fn scramble(cell: Cell, round: u32) -> u32 {
    [cell.x as u32, cell.y as u32, round]
        .into_iter()
        .fold(0, |hash: u32, word| (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1))
}
