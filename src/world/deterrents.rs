//! The rules that keep a door or a bait from working for ever.

use super::{ActorId, Occupation, Stage};
use crate::field::{Area, Cell};
use crate::rules::{Effect, Faculty};

/// A door is shut on the monsters that are this near to it.
const AT_THE_DOOR: u32 = 3;
/// What a monster stops for is bait if it has seen its quarry this lately.
const FRESH_SIGHTING: u32 = 10;

impl Stage<'_, '_> {
    pub(super) fn shut_out_those_at(&mut self, door: Cell) {
        let mut near = Vec::new();
        self.crowd.visit(Area::around(door, AT_THE_DOOR), |_, id| near.push(id));
        for id in near {
            self.body(id).into_iter().for_each(|mut body| body.memory.shut_out = Some(door));
        }
    }

    pub(super) fn breaks(&self, id: ActorId, door: Cell) -> bool {
        let needed = self.rules.game.deterrents.door_breaking_damage.0;
        let strong =
            self.crowd.kind(id).is_some_and(|kind| (1..=self.rules[kind].damage.most).contains(&needed));
        strong && self.peek(id).is_some_and(|body| body.memory.shut_out == Some(door))
    }

    /// Keeps a monster busy with what it has found. Bait holds it for less each time, and then not at all.
    pub fn occupy(&mut self, id: ActorId, occupation: Occupation, mut turns: u32) {
        let (rules, now) = (self.rules.game.deterrents, self.clock.turn);
        let takes_bait = self.peek(id).is_some_and(|being| !being.is_kept_from(Faculty::TakingBait));
        let Some(mut body) = self.body(id) else { return };
        let memory = &mut *body.memory;
        let lately = |turn: Option<u32>| turn.is_some_and(|turn| now.saturating_sub(turn) <= FRESH_SIGHTING);
        let mut wised_up = false;
        if rules.baits.0 > 0 && (lately(memory.seen_on) || lately(memory.attacked.map(|(_, turn)| turn))) {
            turns = (turns * rules.baits.0.saturating_sub(memory.baited)).div_ceil(rules.baits.0);
            memory.baited = (memory.baited.min(rules.baits.0) + 1) % rules.baits.0;
            wised_up = memory.baited == 0;
        }
        if turns > 0 && takes_bait {
            // The upkeep at the end of this turn takes one back.
            body.effects.grant(Effect::BUSY, turns + 1);
            body.memory.occupation = occupation;
        }
        if wised_up && rules.wise_for.0 > 0 {
            self.grant(id, id, Effect::WISE, rules.wise_for.0);
        }
    }
}
