//! Self-preservation. A monster that takes blow after blow, and neither hits back nor gets nearer, is harried.
//!
//! The rule does not ask what keeps it off, which may be a fire, a gap, a limit or a compulsion. What a
//! harried monster does is up to `effects/harried.ron`.

use serde::{Deserialize, Serialize};

use super::{Creature, CreatureId, Stage, effects};
use crate::field::Cell;
use crate::rules::{Effect, Exploit};

/// The blows that a monster has taken since it last attacked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Beating {
    blows: u32,
    /// The least distance that one has come from. A blow that lands while it closes in further is not counted.
    nearest: u32,
    last_turn: u32,
}

impl Creature<'_> {
    /// Blows that it has healed of are forgotten.
    pub fn unanswered_blows(&self) -> u32 {
        self.beating().map_or(0, |beating| beating.blows)
    }

    /// Whether an effect has a hand in what it wants.
    pub(super) fn is_swayed(&self) -> bool {
        self.effects.each(self.rules).any(|effect| effect.sways_mind() && !effect.overrules)
    }

    fn beating(&self) -> Option<Beating> {
        if self.health.is_hurt() { self.notes.beating } else { None }
    }
}

pub(super) fn note_blow(stage: &mut Stage, victim: CreatureId, from: Cell) {
    let (deterrents, turn) = (stage.rules.game.deterrents, stage.clock.turn);
    let Some(me) = stage.situation().monster(victim) else { return };
    let distance = me.at.steps_to(from);
    let first = Beating { blows: 1, nearest: distance, last_turn: turn };
    let mut beating = me.beating().unwrap_or(first);
    // One that stands beside its attacker of its own will, and does not strike, is doing as its file says.
    let is_moving = me.memory.heading.is_some();
    let is_kept_off = me.is_swayed() || is_moving || !stage.ground.adjoins(me.at, from);
    let is_closing_in = distance < beating.nearest && is_moving;
    if is_kept_off && !is_closing_in && beating.last_turn != turn {
        beating.blows = beating.blows.saturating_add(1);
    }
    beating.nearest = beating.nearest.min(distance);
    beating.last_turn = turn;

    let would_run = !me.kind.fixed && !me.kind.intends.contains(&Exploit::FreeKill);
    stage.note(victim, |notes| notes.beating = Some(beating));
    if would_run && deterrents.harried_for.0 > 0 && beating.blows >= deterrents.unanswered_blows.0 {
        effects::grant(stage, victim, victim, Effect::HARRIED, deterrents.harried_for.0);
    }
}

/// It has attacked.
pub(super) fn note_answer(stage: &mut Stage, id: CreatureId) {
    if stage.creature(id).is_some_and(|it| it.notes.beating.is_some()) {
        stage.note(id, |notes| notes.beating = None);
    }
}
