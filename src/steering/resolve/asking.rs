//! Before agents step: which of them will read maps in this round, and which have something new to think about.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::detour;
use crate::field::Cell;
use crate::steering::attractor_id::mix;
use crate::steering::{
    Agent, Commitment, MapRequests, Maps, Position, Target, Want, Weights, for_each_of, large,
};

/// The cells of the agents that have been blocked or pushed back, and are about to try again. One that sits the
/// round out is asked to give way only beside these, so only there are its maps kept up.
#[derive(Resource, Default)]
pub(super) struct Pressed(HashSet<Cell>);

impl Pressed {
    pub fn reaches(&self, cell: Cell) -> bool {
        !self.0.is_empty() && cell.neighbours().iter().chain([&cell]).any(|near| self.0.contains(near))
    }
}

pub(super) fn ask_for_maps(
    mut requests: MapRequests,
    agents: Query<(&Position, &Agent, &Commitment, &Weights)>,
    mut pressed: ResMut<Pressed>,
    mut links: Local<Vec<Cell>>,
) {
    pressed.0.clear();
    let is_anyone_sitting = agents.iter().any(|(_, agent, ..)| agent.steps == 0);
    for (at, agent, commitment, weights) in agents.iter().filter(|(_, agent, ..)| agent.steps > 0) {
        let moves = agent.steps.min(1000).max(detour::reach_of_search(commitment).unwrap_or(0));
        requests.ask_round(at.0, moves, agent, commitment, weights);
        let grids = requests.grids();
        links.clear();
        links.extend(grids.links.from(at.0, grids.get(agent.grid)));
        if is_anyone_sitting && (commitment.blocked_for() > 0 || commitment.progress.setbacks > 0) {
            for &corner in links.iter().chain([&at.0]) {
                pressed.0.extend(large::footprint(corner, grids.size(agent.grid)));
            }
        }
    }
    for (at, agent, commitment, weights) in agents.iter().filter(|_| is_anyone_sitting) {
        if agent.steps == 0 && commitment.progress.has_step_in_hand && pressed.reaches(at.0) {
            requests.ask_round(at.0, 1, agent, commitment, weights);
        }
    }
}

/// An agent weighs all its wants again when they have changed, or when a goal has appeared on one of their maps.
/// It compares values, because a change tick would be set by writing the same weights, and by restoring a save.
pub(super) fn notice_changes(maps: Maps, agents: Query<(&Agent, &Weights, &mut Commitment)>) {
    for_each_of(agents, |(agent, weights, mut commitment)| {
        if agent.steps == 0 {
            return;
        }
        let (mut hash, mut goals) = (0, 0);
        for want in weights.iter() {
            (hash, goals) = (mix(hash, hash_of(want)), goals + maps.count_goals(want) as u64);
        }
        if hash != commitment.progress.weights || goals > commitment.progress.goals {
            commitment.reconsider();
        }
        (commitment.progress.weights, commitment.progress.goals) = (hash, goals);
    });
}

/// Of all in a want that bears on the sum.
#[inline]
fn hash_of(want: &Want) -> u64 {
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let (sort, group, cell) = match want.target() {
        Target::Nothing => (0, 0, Cell::default()),
        Target::Goals(group) => (1, group, Cell::default()),
        Target::Place(cell) => (2, 0, cell),
        Target::GoalsBut(group, cell) => (3, group, cell),
        Target::Flock => (4, 0, Cell::default()),
    };
    let flight = want.flight().map_or(0, |coefficient| coefficient.to_hundredths());
    let flags =
        sort | u32::from(want.is_limit()) << 3 | u32::from(want.or_nearest) << 4 | u32::from(flight) << 8;
    let words = [
        pair(want.whole_weight() as u32, want.range().unwrap_or(u32::MAX)),
        pair(want.near_enough, flags),
        pair(cell.x as u32, cell.y as u32) ^ u64::from(group).rotate_left(20),
    ];
    words.into_iter().fold(want.attractor.hash, mix)
}
