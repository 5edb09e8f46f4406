//! Makes every agent's survey before any of them steps. Agents step in order of their leads, which is
//! no order in memory, while this pass reads the tables straight through and can use every core.

use bevy::prelude::*;

use super::Survey;
use crate::steering::{Agent, Commitment, Maps, NoCrowd, Position, Target, Weights, for_each_of};

pub(crate) fn survey_all(maps: Maps, agents: Query<(&Position, &Agent, &Weights, &Commitment, &mut Survey)>) {
    for_each_of(agents, |(at, agent, weights, commitment, mut survey)| {
        let survey = survey.bypass_change_detection();
        // One that sits the round out is surveyed only if it turns out to be in someone's way.
        if agent.steps == 0 {
            survey.will_keep = false;
            return;
        }
        let reader = maps.reader(Entity::PLACEHOLDER, agent.grid, &NoCrowd);
        if reader.must_wait(weights) {
            (survey.will_keep, survey.must_wait) = (false, true);
            return;
        }
        *survey = reader.survey(weights, at.0, commitment.stalled_at());
        // Its flock will have moved by its turn.
        survey.will_keep = weights.iter().all(|want| want.target() != Target::Flock);
    });
}
