//! Following its wants, which is what a monster does when it has no other act: it strikes what its
//! lead is for, picks up what it wants, or steps downhill.

use super::acting::{Deed, Monsters, Reason};
use super::energy::ACT;
use super::passing::Passage;
use super::surround::Arc;
use super::surroundings::Surroundings;
use super::{acts, inquiry};
use crate::dungeon::mix;
use crate::field::Cell;
use crate::rules::Faculty;
use crate::steering::{Step, StepRule, Survey};
use crate::world::{CreatureId, Monster, Stack, Verb, combat, handling, moving};

#[inline]
pub(super) fn follow_wants(monsters: &mut Monsters, id: CreatureId) -> Option<Deed> {
    let around = monsters.surroundings();
    let me = around.monster(id)?;
    let survey = around.survey(&me);
    let wants = around.wants(&me);
    let lead = survey.lead().and_then(|place| wants.get(place));
    if let Some(prey) = lead.and_then(|lead| around.prey(&me, lead)) {
        combat::strike(&mut monsters.stage, id, prey);
        return Some(Deed::new(Verb::Attack, Reason::Attack));
    }
    let collects = around.collects(wants, &survey);
    if collects && let Some(stack) = around.coveted(&me, &survey) {
        handling::pick_up(&mut monsters.stage, id, stack);
        return Some(Deed { has_picked_up: true, ..Deed::new(Verb::Take, Reason::Take) });
    }

    let (step, room_made) = choose_step(&around, &me, &survey);
    let (target, reason) = match step.map(|step| (step.to, step.rule)) {
        None => (None, Reason::Snared),
        // `footing::get_out` has found no escape that the game allows, so the plugin's own escape is ignored.
        Some((_, StepRule::Escape)) => (None, Reason::Sum),
        Some((to, StepRule::Sum)) => (to, Reason::Sum),
        Some((to, StepRule::Commit)) => (to, Reason::Commit),
        Some((to, StepRule::Blocked)) => (to, Reason::Blocked),
    };
    let Some(to) = target else {
        // With nowhere to go it turns on a foe in reach, unless it only means to pass by.
        let is_peaceful = lead.is_some_and(|lead| lead.motive.is_passive);
        if !is_peaceful && acts::attack(&mut monsters.stage, id).is_some() {
            return Some(Deed { step, ..Deed::new(Verb::Attack, Reason::Cornered) });
        }
        return Some(Deed { step, ..Deed::new(Verb::Wait, reason) });
    };
    let from = me.at;
    let verb = match room_made {
        Some(arc) => shift_along(monsters, id, arc),
        None => take_step(monsters, id, from, to),
    };
    let has_picked_up = collects && verb == Verb::Step && collect(monsters, id, &survey);
    Some(Deed { target, step, has_picked_up, ..Deed::new(verb, reason) })
}

/// The step rule's answer, unless the monster is held, and the shift that its pack has offered.
#[inline]
fn choose_step(around: &Surroundings, me: &Monster, survey: &Survey) -> (Option<Step>, Option<Arc>) {
    if me.is_kept_from(Faculty::Stepping) {
        return (None, None);
    }
    let passage = Passage::new(around, me, survey);
    // Each breaks its own ties, so that nothing out of sight can change a step that was foretold.
    let moment = u64::from(around.turn) << 32 | (me.mind.energy as u64);
    let ties = &mut |choices| mix(me.memory.seed, "ties", moment) as u32 % choices;
    let step = if me.state.restless {
        around.stepper.choose_any(survey, &passage, ties)
    } else {
        around.stepper.choose(me.entity, survey, &passage, ties)
    };
    (Some(step), passage.room_made())
}

/// It opens a door that is there, and trades places with a monster that is.
#[inline]
pub(super) fn take_step(monsters: &mut Monsters, id: CreatureId, from: Cell, to: Cell) -> Verb {
    let Some(holder) = monsters.stage.crowd.at(to) else {
        return if moving::step(&mut monsters.stage, id, to) { Verb::Step } else { Verb::Open };
    };
    let weighing = inquiry::weigh_subject(monsters, holder);
    // Making way is the holder's move for this turn.
    if let Some(mut other) = monsters.stage.creature_mut(holder) {
        other.mind.energy %= ACT;
        if other.mind.deed == Verb::Wait {
            other.mind.deed = Verb::Step;
        }
        if let Some(mut commitment) = monsters.stepper.commitment_mut(other.entity) {
            commitment.note_traded(to);
        }
    }
    moving::trade_places(&mut monsters.stage, from, to);
    inquiry::note_making_way(monsters, holder, weighing, from);
    Verb::Step
}

/// Its pack shifts along the arc, and it steps into the first cell.
fn shift_along(monsters: &mut Monsters, id: CreatureId, arc: Arc) -> Verb {
    for (from, to) in arc.shifts() {
        let Some(holder) = monsters.stage.crowd.at(from) else { continue };
        let weighing = inquiry::weigh_subject(monsters, holder);
        moving::step(&mut monsters.stage, holder, to);
        inquiry::note_making_way(monsters, holder, weighing, to);
    }
    moving::step(&mut monsters.stage, id, arc.cell(0));
    Verb::Step
}

/// Takes whatever it wants from the cell that it has stepped onto. Returns whether there was any.
#[inline]
fn collect(monsters: &mut Monsters, id: CreatureId, survey: &Survey) -> bool {
    let wanted = |monsters: &Monsters| -> Option<Stack> {
        let around = monsters.surroundings();
        around.coveted(&around.monster(id)?, survey)
    };
    let mut has_picked_up = false;
    while let Some(stack) = wanted(monsters) {
        handling::pick_up(&mut monsters.stage, id, stack);
        has_picked_up = true;
    }
    has_picked_up
}
