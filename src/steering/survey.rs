//! Scoring: one pass in table order, which boils each agent's sum down to a small record.

use bevy::prelude::*;

use super::choice::Options;
use super::maps::HERE;
use super::sum::{lower, neighbours_where};
use super::{Agent, Commitment, Crowd, MapReader, Maps, NoCrowd, Position, Target, Want, Weights, task_pool};
use crate::field::Cell;

/// So many agents are worth waking a thread for.
const WORTH_A_THREAD: usize = 2000;
/// So many agents' data are read ahead at once, and are still in the cache when their turns come.
pub(super) const BATCH: usize = 32;

/// All that choosing a step needs of an agent's sum, in under a cache line.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Survey {
    pub(super) at: Cell,
    pub(super) stalled_at: Option<Cell>,
    pub(super) lead_value: i32,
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

    /// Where it committed, unless it has since found somewhere better.
    #[inline]
    pub(super) fn still_stalled_at(&self, commitment: &Commitment) -> Option<Cell> {
        commitment.stalled_at().filter(|_| self.lead.is_some() && self.no_better_off)
    }
}

impl<C: Crowd> MapReader<'_, C> {
    #[inline]
    pub(super) fn survey(&self, wants: &[Want], at: Cell, stalled_at: Option<Cell>) -> Survey {
        let (sum, stranded) =
            (self.sum(wants, at), self.grid.tile(at).cost().is_none() && self.grid.area().contains(at));
        let exits = self.grid.exit_mask(at) & if stranded { u8::MAX } else { !sum.forbidden };
        let (lead_value, down_the_lead, level_on_lead) = match &sum.lead {
            Some((_, values)) => (values[HERE], lower(values), neighbours_where(values, |a, b| a == b)),
            None => (i32::MAX, 0, 0),
        };
        let is_no_better = |cell| cell == at || sum.values[HERE] >= self.sum_elsewhere(wants, &sum, cell);
        Survey {
            at,
            stalled_at,
            lead_value,
            live: sum.live,
            options: Options {
                beaten_by: Options::rank(&sum.values),
                exits,
                better: lower(&sum.values) & exits,
                down_the_lead: down_the_lead & exits,
                level_on_lead: level_on_lead & exits,
                stranded,
            },
            lead: sum.lead.map(|(place, _)| place as u8),
            no_better_off: stalled_at.is_some_and(is_no_better),
            is_scored: true,
            provisional: false,
        }
    }
}

type Columns<'a> = (&'a [Position], &'a [Agent], &'a [Weights], &'a [Commitment]);

pub(super) fn score(maps: Maps, mut agents: Query<(&Position, &Agent, &Weights, &Commitment, &mut Survey)>) {
    for (positions, agents, weights, commitments, mut surveys) in
        agents.contiguous_iter_mut().into_iter().flatten()
    {
        let (maps, columns) = (&maps, (positions, agents, weights, commitments));
        let surveys = surveys.bypass_change_detection();
        if agents.iter().filter(|agent| agent.steps > 0).nth(2 * WORTH_A_THREAD).is_none() {
            score_rows(maps, columns, 0, surveys);
            continue;
        }
        task_pool().scope(|scope| {
            for (part, surveys) in surveys.chunks_mut(WORTH_A_THREAD).enumerate() {
                scope.spawn(async move { score_rows(maps, columns, part * WORTH_A_THREAD, surveys) });
            }
        });
    }
}

fn score_rows(
    maps: &Maps,
    (positions, agents, weights, commitments): Columns,
    first: usize,
    surveys: &mut [Survey],
) {
    let end = first + surveys.len();
    for (row, survey) in (first..).zip(surveys) {
        if agents[row].steps == 0 {
            continue;
        }
        let (reader, wants) = (maps.reader(Entity::PLACEHOLDER, agents[row].grid, &NoCrowd), &weights[row]);
        if row % BATCH == 0 && positions.len() >= WORTH_A_THREAD {
            read_ahead(&reader, wants, &positions[row..end.min(row + BATCH)]);
        }
        *survey = reader.survey(wants, positions[row].0, commitments[row].stalled_at());
        survey.provisional = wants.iter().any(|want| want.target == Target::Flock);
    }
}

/// A horde's maps are not in the cache, and reads that are made together wait for memory together.
/// Those who follow one in the table mostly want what it does.
fn read_ahead(reader: &MapReader<NoCrowd>, wants: &[Want], positions: &[Position]) {
    let mut read = positions.iter().fold(0, |all, at| all ^ i32::from(reader.grid.exit_mask(at.0)));
    for map in wants.iter().filter_map(|want| reader.map(want)).filter(|map| map.is_dense()) {
        read = positions.iter().fold(read, |all, at| all ^ map.field.touch(at.0));
    }
    std::hint::black_box(read);
}
