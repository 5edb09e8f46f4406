//! The plugin's own turn-taking: each agent in line takes its best free cell, and is told in [`NextStep`].

mod asking;
mod detour;
mod occupancy;
mod pushing;
mod refusal;

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;

use self::asking::Pressed;
use self::occupancy::{Occupancy, Occupant};
use super::attractor_id::mix;
use super::step::Choice;
use super::{
    Agent, Commitment, NextStep, Position, Solid, SteeringSystems, Step, StepRule, Stepper, Survey, Weights,
    links,
};
use crate::field::Cell;
use crate::field::prefetch::AHEAD;

pub(super) fn add_to(app: &mut App, schedule: InternedScheduleLabel) {
    app.init_resource::<MayPass>().init_resource::<Occupancy>().init_resource::<Pressed>();
    app.add_systems(
        schedule,
        (
            links::find_links.in_set(SteeringSystems::Goals).after(super::begin_round),
            asking::ask_for_maps.in_set(SteeringSystems::Bind).in_set(super::AskForAgents),
            asking::notice_changes.in_set(SteeringSystems::Score).before(super::stepper::survey_all),
            resolve.in_set(SteeringSystems::Resolve),
            // A game that refuses no step may move its agents on either side of this.
            refusal::hold_back
                .after(SteeringSystems::Refuse)
                .before(SteeringSystems::Move)
                .ambiguous_with_all(),
        ),
    );
}

/// Whether the first agent may get past the second, by trading places with it or pushing it aside. If not, it
/// goes round, or waits. Nobody gets past a [`Solid`] or a large agent.
///
/// ```
/// # use bevy::prelude::*;
/// # use downhill::steering::MayPass;
/// // Flock 0 is the townsfolk, who make way for anyone.
/// App::new().insert_resource(MayPass(|mover, holder| holder.flock == 0 || holder.flock == mover.flock));
/// ```
#[derive(Resource, Clone, Copy, Debug)]
pub struct MayPass(pub fn(&Agent, &Agent) -> bool);

impl MayPass {
    /// The default.
    pub const OWN_FLOCK: Self = Self(|mover, holder| mover.flock == holder.flock);
    /// Whatever their flocks.
    pub const ANYONE: Self = Self(|_, _| true);
}

impl Default for MayPass {
    fn default() -> Self {
        Self::OWN_FLOCK
    }
}

fn resolve(
    mut stepper: Stepper,
    agents: Query<(Entity, &Position, &Agent), With<Weights>>,
    solids: Query<(Entity, &Position), (With<Solid>, Without<Weights>)>,
    mut next_steps: Query<(Entity, &mut NextStep, Option<&Position>)>,
    mut crowd: ResMut<Occupancy>,
    (pressed, may_pass): (Res<Pressed>, Option<Res<MayPass>>),
) {
    let grids = stepper.maps.grids();
    crowd.clear(
        grids.area_in_use(agents.iter().map(|(.., agent)| agent.grid)),
        may_pass.as_deref().copied().unwrap_or_default(),
    );
    for (entity, at) in &solids {
        crowd.add(Occupant {
            entity,
            at: at.0,
            size: 1,
            agent: None,
            is_settled: true,
            is_fixed: true,
            is_on_detour: false,
        });
    }
    for (entity, at, &agent) in &agents {
        let Some(Commitment { progress, .. }) = stepper.commitment(entity) else { continue };
        let is_fixed = agent.steps == 0 && !progress.has_step_in_hand;
        let is_settled = is_fixed || (agent.steps == 0 && !pressed.reaches(at.0));
        let (size, is_on_detour) = (grids.size(agent.grid), !progress.detour.is_empty());
        crowd.add(Occupant {
            entity,
            at: at.0,
            size,
            agent: Some(agent),
            is_settled,
            is_fixed,
            is_on_detour,
        });
    }

    let line = stepper.line_up();
    for (place, &agent) in line.iter().enumerate() {
        if let Some(&later) = line.get(place + AHEAD) {
            stepper.prefetch(later);
        }
        if let Some(&mover) = crowd.get(agent).filter(|mover| !mover.is_settled) {
            take_step(mover, &mut stepper, &mut crowd);
        }
    }

    for (entity, mut next, at) in &mut next_steps {
        let to = crowd.get(entity).map(|occupant| occupant.at).filter(|&to| at != Some(&Position(to)));
        // Each step counts as a change, even if it is the one that was not taken last time.
        if to.is_some() || next.0.is_some() {
            next.0 = to;
        }
    }
}

#[inline]
fn take_step(mover: Occupant, stepper: &mut Stepper, crowd: &mut Occupancy) -> Option<()> {
    let (entity, from) = (mover.entity, mover.at);
    let survey = stepper.survey(entity, from, &crowd.round(&mover));
    let mut step = if let Some(to) = detour::way_on(&mover, &survey, stepper, crowd) {
        let is_clear = pushing::clear_the_way(&mover, to, stepper, crowd);
        let to = if is_clear { Some(to) } else { detour::landing_beside(&mover, to, stepper, crowd) };
        // It is committed, or its other wants could draw it straight back.
        let earlier =
            stepper.commitment(entity)?.stalled_at().filter(|_| !survey.is_lower_than_where_it_stalled);
        Step {
            is_blocked: to.is_none(),
            stalled_at: earlier.or(Some(from)),
            ..Step::new(StepRule::Commit, to)
        }
    } else {
        let steps = stepper.commitment(entity)?.progress.steps;
        let step = stepper
            .choose(entity, &survey, &crowd.round(&mover), &mut |choices| break_tie(from, steps) % choices);
        // A large agent cannot trade places, so it pushes.
        let mut wanted = survey.down_the_lead().filter(|_| step.is_blocked && mover.size > 1);
        match wanted.find(|exit| pushing::clear_the_way(&mover, exit.cell, stepper, crowd)) {
            Some(exit) => Step { to: Some(exit.cell), is_blocked: false, is_sideways: false, ..step },
            None => step,
        }
    };

    if has_reached_foe(&mover, &survey, &step, stepper, crowd) {
        (step.to, step.is_blocked) = (None, true);
    }

    let mut commitment = stepper.commitment_mut(entity)?;
    commitment.note_step(from, &step, step.to.is_some());
    let progress = &mut commitment.progress;
    (progress.steps, progress.has_step_in_hand) = (progress.steps.wrapping_add(1), step.to.is_none());
    if step.to.is_none() && !step.is_blocked {
        progress.setbacks = 0;
    }
    if let Some(holder) = crowd.shift(entity, step.to?) {
        pushing::note_pushed(holder, step.to?, stepper);
    }
    Some(())
}

/// Whether it is beside a goal that has a body, and the step would only edge round that, with no friend to make room for.
/// Two enemies would circle each other for ever.
#[inline]
fn has_reached_foe(
    mover: &Occupant,
    survey: &Survey,
    step: &Step,
    stepper: &Stepper,
    crowd: &Occupancy,
) -> bool {
    let here = survey.here().to_lead;
    let is_held_goal = |exit: &Choice| {
        exit.to_lead == 0 && crowd.holders(mover, exit.cell).any(|holder| !crowd.is_friend(mover, holder))
    };
    if step.to.is_none() || survey.is_stranded || here <= 0 || !survey.exits().any(|exit| is_held_goal(&exit))
    {
        return false;
    }
    let lead = stepper
        .agents
        .get(mover.entity)
        .ok()
        .zip(survey.lead())
        .map(|((_, _, wants, _), place)| wants[place]);
    let edges_round =
        survey.exits().any(|exit| Some(exit.cell) == step.to && (1..=here).contains(&exit.to_lead));
    let is_waiting_behind = |exit: Choice| {
        exit.to_lead > here && crowd.holders(mover, exit.cell).any(|holder| crowd.is_friend(mover, holder))
    };
    let makes_room = survey.exits().any(is_waiting_behind);
    edges_round && !makes_room && lead.is_some_and(|lead| lead.attracts())
}

/// A number with no pattern that the eye would catch. It depends on nothing that a saved agent lacks.
#[inline]
fn break_tie(cell: Cell, steps: u32) -> u32 {
    (mix(mix(mix(0, cell.x as u64), cell.y as u64), steps.into()) >> 32) as u32
}
