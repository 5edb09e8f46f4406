//! Speed. A monster gains energy in each turn, and acts for as long as it has enough.

use bevy::prelude::*;

use super::transitions::can_think;
use crate::dungeon::Ground;
use crate::rules::{Faculty, State};
use crate::world::{ActiveRules, Creature, CreatureParts, Monster, Resting, Round, Verb, for_each_of};

/// What one act costs, and what a monster of ordinary speed gains each turn.
pub(super) const ACT: i32 = 100;
const FASTEST: u32 = 1000;

/// Adds this turn's energy, clears `hurt` once the transitions have seen it, and drops wind-ups that were
/// interrupted.
pub(super) fn gain_energy(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    round: Res<Round>,
    monsters: Query<CreatureParts, Without<Resting>>,
) {
    for_each_of(monsters, |mut parts| {
        if !round.includes(parts.who.id) {
            return;
        }
        let Some(me) = Creature::of(&parts, &rules).as_monster() else { return };
        let energy = match gain(&me, &ground) {
            None => 0,
            Some(gain) if round.is_first() => me.mind.energy.min(ACT - 1) + gain,
            Some(0) => 0,
            Some(_) => me.mind.energy,
        };
        let has_yet_to_think = !can_think(&me, &ground);
        let is_spoilt = me.notes.wind_up.is_some() && me.wind_up().is_none();

        parts.mind.energy = energy;
        if round.is_first() {
            (parts.mind.deed, parts.mind.ability) = (Verb::Wait, None);
        }
        if !has_yet_to_think && parts.memory.hurt {
            parts.memory.hurt = false;
        }
        if is_spoilt {
            parts.notes.wind_up = None;
        }
    });
}

/// The energy that it gains in a turn. `None` if it can do nothing.
#[inline]
fn gain(me: &Monster, ground: &Ground) -> Option<i32> {
    let is_pressed = me.is_stranded(ground) || me.wind_up().is_some();
    if me.is_kept_from(Faculty::Acting) || (me.state.is_asleep() && !is_pressed) {
        return None;
    }
    // Getting out of lava, or letting a blow go, cannot be slowed.
    let speed = if is_pressed { me.state.speed.max(ACT as u32) } else { speed_in(me.state, me) };
    Some(speed as i32)
}

/// Its speed in that state, where the player's is 100.
#[inline]
pub(crate) fn speed_in(state: &State, me: &Creature) -> u32 {
    let mut speed = state.speed;
    if state.pursues && me.health.is_hurt() && speed > 0 {
        speed = speed.max(me.rules.game.deterrents.wounded_hunter_speed.0);
    }
    for factor in me.effects.each(me.rules).filter_map(|effect| effect.speed) {
        speed = (speed * factor.0 / 100).min(FASTEST);
    }
    speed
}
