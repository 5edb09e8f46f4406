//! Whether the player is being hunted, which stops wounds from mending.

use super::acting::Monsters;
use super::surroundings::Surroundings;
use crate::field::Area;
use crate::rules::{Builtin, Effect};
use crate::world::{CreatureId, Monster, Round, effects};
use bevy::prelude::*;

pub(super) fn note_hunters(mut monsters: Monsters, round: Res<Round>) {
    if !round.is_first() {
        return;
    }
    let (rules, around) = (monsters.stage.rules.game.deterrents, monsters.surroundings());
    let mut is_hunted = false;
    around.crowd.visit(Area::around(around.crowd.player_at(), rules.hunted_within.0), |_, id| {
        is_hunted = is_hunted || around.monster(id).is_some_and(|monster| hunts_player(&around, &monster));
    });
    if is_hunted {
        effects::grant(
            &mut monsters.stage,
            CreatureId::PLAYER,
            CreatureId::PLAYER,
            Effect::HUNTED,
            rules.hunted_for.0,
        );
    }
}

/// Whether it has a way to the player, to where the player was, or to a shot.
fn hunts_player(around: &Surroundings, monster: &Monster) -> bool {
    if !around.is_foe(monster, CreatureId::PLAYER) {
        return false;
    }
    let Some(lead) = around.lead(monster, &around.survey(monster)) else { return false };
    let map = lead.motive.map;
    let pursues = map.leads_to_quarry() || map == Builtin::Shot.id();
    lead.is_grasping() && (around.rules[map].hunts_player || (pursues && monster.is_after_player()))
}
