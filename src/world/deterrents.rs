//! The rules that keep a door or a bait from working for ever.

use super::{CreatureId, Occupation, Stage, effects};
use crate::field::{Area, Cell};
use crate::rules::{Effect, Faculty};

/// A door is shut on the monsters that are this near to it.
const AT_THE_DOOR: u32 = 3;
/// What a monster stops for is bait if it has seen its quarry this lately.
const FRESH_SIGHTING: u32 = 10;

pub(super) fn shut_out_those_at(stage: &mut Stage, door: Cell) {
    let mut near = Vec::new();
    stage.crowd.visit(Area::around(door, AT_THE_DOOR), |_, id| near.push(id));
    for id in near {
        if let Some(mut creature) = stage.creature_mut(id) {
            creature.memory.shut_out = Some(door);
        }
    }
}

pub(super) fn breaks(stage: &Stage, id: CreatureId, door: Cell) -> bool {
    let needed = stage.rules.game.deterrents.door_breaking_damage.0;
    let strong =
        stage.crowd.kind(id).is_some_and(|kind| (1..=stage.rules[kind].damage.most).contains(&needed));
    strong && stage.creature(id).is_some_and(|creature| creature.memory.shut_out == Some(door))
}

/// Keeps a monster busy with what it has found. Bait holds it for less each time, and then not at all.
pub(crate) fn occupy(stage: &mut Stage, id: CreatureId, occupation: Occupation, mut turns: u32) {
    let (rules, now) = (stage.rules.game.deterrents, stage.clock.turn);
    let takes_bait = stage.creature(id).is_some_and(|creature| !creature.is_kept_from(Faculty::TakingBait));
    let Some(mut creature) = stage.creature_mut(id) else { return };
    let memory = &mut *creature.memory;
    let lately = |turn: Option<u32>| turn.is_some_and(|turn| now.saturating_sub(turn) <= FRESH_SIGHTING);
    let mut wised_up = false;
    if rules.baits.0 > 0 && (lately(memory.seen_on) || lately(memory.attacked.map(|(_, turn)| turn))) {
        turns = (turns * rules.baits.0.saturating_sub(memory.baited)).div_ceil(rules.baits.0);
        memory.baited = (memory.baited.min(rules.baits.0) + 1) % rules.baits.0;
        wised_up = memory.baited == 0;
    }
    if turns > 0 && takes_bait {
        // The upkeep at the end of this turn takes one back.
        creature.effects.grant(Effect::BUSY, turns + 1);
        creature.memory.occupation = occupation;
    }
    if wised_up && rules.wise_for.0 > 0 {
        effects::grant(stage, id, id, Effect::WISE, rules.wise_for.0);
    }
}
