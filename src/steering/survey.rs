//! Scoring: one pass in table order, which boils each agent's sum down to a small record.

use bevy::prelude::*;

use super::binding::{Binding, SharedWants};
use super::choice::{Options, beaten_by};
use super::maps::{Around, HERE};
use super::sum::{lower, neighbours_where};
use super::{Agent, Commitment, Crowd, MapReader, Maps, NoCrowd, Position, Target, Want, Weights, task_pool};
use crate::field::Cell;
use crate::field::prefetch::{AHEAD, OUTGROWS_CACHE, prefetch};

/// So many agents are worth waking a thread for.
const WORTH_A_THREAD: usize = 2000;

/// All that choosing a step needs of an agent's sum, in under a cache line.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Survey {
    pub(super) at: Cell,
    pub(super) stalled_at: Option<Cell>,
    pub(super) lead_value: i32,
    /// The same for all whose leads read one map, and are as urgent.
    pub(super) lead_map: u32,
    live: u32,
    pub(super) options: Options,
    lead: Option<u8>,
    /// Its sum is no lower than where it stalled.
    no_better_off: bool,
    is_scored: bool,
    /// It minds its flock, which will have moved by its turn.
    pub(super) provisional: bool,
}

impl Survey {
    /// As [`Sum::lead`](super::Sum::lead).
    #[inline]
    pub fn lead(&self) -> Option<usize> {
        self.lead.map(usize::from)
    }

    /// As [`Sum::counts`](super::Sum::counts).
    #[inline]
    pub fn counts(&self, place: usize) -> bool {
        place < Weights::MOST && self.live >> place & 1 == 1
    }

    /// Whether it was scored in this round, and there. One that sits the round out is surveyed only if it is in the way.
    #[inline]
    pub(super) fn is_fresh(&self, agent: &Agent, at: Cell) -> bool {
        self.is_scored && agent.steps > 0 && self.at == at
    }

    #[inline(always)]
    fn follow(&mut self, place: usize, lead: &Want, values: &Around) {
        let slot = u32::from(lead.slot.attractor) << 24 ^ lead.slot.place << 1;
        (self.lead, self.lead_value, self.lead_map) =
            (Some(place as u8), values[HERE], slot | u32::from(lead.urgent));
        self.options.down_the_lead = lower(values) & self.options.exits;
        self.options.level_on_lead = neighbours_where(values, |a, b| a == b) & self.options.exits;
    }

    /// Where it committed, unless it has since found somewhere better.
    #[inline]
    pub(super) fn still_stalled_at(&self, commitment: &Commitment) -> Option<Cell> {
        commitment.stalled_at().filter(|_| self.lead.is_some() && self.no_better_off)
    }
}

impl<C: Crowd> MapReader<'_, C> {
    #[inline]
    pub(super) fn survey(&self, wants: &[Want], at: Cell, stalled_at: Option<Cell>) -> Survey {
        let stranded = self.grid.tile(at).cost().is_none() && self.grid.area().contains(at);
        let options = Options { exits: self.grid.exit_mask(at), stranded, ..default() };
        let mut survey =
            Survey { at, stalled_at, lead_value: i32::MAX, options, is_scored: true, ..default() };
        // With only its lead to go by, the sums are in the order of that map's values.
        if let Some((place, values)) =
            self.lone_lead(wants, at).filter(|_| stalled_at.is_none_or(|it| it == at))
        {
            survey.follow(place, &wants[place], &values);
            survey.options.beaten_by = beaten_by(std::array::from_fn(|n| values[n]));
            survey.options.better = survey.options.down_the_lead;
            survey.live = u32::MAX >> (Weights::MOST - wants.len());
            survey.no_better_off = stalled_at.is_some();
            return survey;
        }
        let sum = self.sum(wants, at);
        survey.options.exits &= if stranded { u8::MAX } else { !sum.forbidden };
        sum.lead.iter().for_each(|(place, values)| survey.follow(*place, &wants[*place], values));
        survey.options.beaten_by = Options::rank(&sum.values);
        survey.options.better = lower(&sum.values) & survey.options.exits;
        survey.live = sum.live;
        survey.no_better_off =
            stalled_at.is_some_and(|it| it == at || sum.values[HERE] >= self.sum_elsewhere(wants, &sum, it));
        survey
    }

    /// Ranged wants are mostly out of range, and read nothing.
    #[inline]
    fn prefetch(&self, wants: &[Want], at: Cell) {
        self.grid.prefetch(at);
        let maps = wants.iter().filter(|want| want.range.is_none()).filter_map(|want| self.map(want));
        maps.for_each(|map| map.field.prefetch(at));
    }
}

/// One table of agents.
#[derive(Clone, Copy)]
struct Rows<'a> {
    maps: &'a Maps<'a>,
    shared: &'a SharedWants,
    positions: &'a [Position],
    agents: &'a [Agent],
    weights: &'a [Weights],
    bindings: &'a [Binding],
    commitments: &'a [Commitment],
}

pub(super) fn score(
    maps: Maps,
    shared: Res<SharedWants>,
    mut agents: Query<(&Position, &Agent, &Weights, &Binding, &Commitment, &mut Survey)>,
) {
    for (positions, agents, weights, bindings, commitments, mut surveys) in
        agents.contiguous_iter_mut().into_iter().flatten()
    {
        let rows = Rows { maps: &maps, shared: &shared, positions, agents, weights, bindings, commitments };
        let surveys = surveys.bypass_change_detection();
        if agents.iter().filter(|agent| agent.steps > 0).nth(2 * WORTH_A_THREAD).is_none() {
            rows.score(0, surveys);
            continue;
        }
        task_pool().scope(|scope| {
            for (part, surveys) in surveys.chunks_mut(WORTH_A_THREAD).enumerate() {
                scope.spawn(async move { rows.score(part * WORTH_A_THREAD, surveys) });
            }
        });
    }
}

impl Rows<'_> {
    fn score(&self, first: usize, surveys: &mut [Survey]) {
        let Self { maps, shared, positions, agents, weights, bindings, commitments } = *self;
        let reader = |row: usize| maps.reader(Entity::PLACEHOLDER, agents[row].grid, &NoCrowd);
        let wants = |row: usize| shared.of(bindings[row], &weights[row]);
        let is_due =
            |row: usize| agents.len() >= OUTGROWS_CACHE && agents.get(row).is_some_and(|it| it.steps > 0);
        for (row, survey) in (first..).zip(surveys).filter(|&(row, _)| agents[row].steps > 0) {
            if is_due(row + 2 * AHEAD) && !matches!(bindings[row + 2 * AHEAD], Binding::Shared(..)) {
                prefetch(&weights[row + 2 * AHEAD][..]);
            }
            if is_due(row + AHEAD) {
                reader(row + AHEAD).prefetch(wants(row + AHEAD), positions[row + AHEAD].0);
            }
            let wants = wants(row);
            *survey = reader(row).survey(wants, positions[row].0, commitments[row].stalled_at());
            survey.provisional = wants.iter().any(|want| want.target == Target::Flock);
        }
    }
}
