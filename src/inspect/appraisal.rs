//! What the player can tell of a monster by looking: its watch, its pace and the odds.

use std::cmp::Ordering;

use crate::dungeon::{Ground, Span, Terrain, View, stream};
use crate::field::Cell;
use crate::mind::speed_in;
use crate::player::{RunView, Sighting};

use crate::world::{Equipped, Health, damage_dealt};

const TRIAL_FIGHTS: u32 = 1000;
const LONGEST_FIGHT: u32 = 300;

/// The known cells where it would notice the player. A sleeper's eyes count only if a
/// transition out of its sleep depends on them.
pub(crate) fn watched_cells(run: &RunView, seen: &Sighting) -> Vec<Cell> {
    let sight = run.situation().sight_against(&seen.creature, &run.me());
    let range = if seen.state.is_asleep() { seen.state.wakes_within(sight) } else { sight };
    let view = View::new(run.get::<Ground>(), seen.at, range);
    view.cells_within(range)
        .filter(|&cell| run.knowledge().terrain(cell).is_some_and(|it| it != Terrain::Wall))
        .collect()
}

/// Compares its speed with the player's: its present speed if it is chasing or fleeing, and otherwise that of its
/// fastest chase.
pub(crate) fn pace(seen: &Sighting) -> Ordering {
    let in_earnest = seen.state.pursues || seen.state.flees;
    let chases = seen.kind.own_states().iter().filter(|state| state.pursues && !in_earnest);
    let speed = chases.map(|state| speed_in(state, &seen.creature)).max();
    speed.unwrap_or_else(|| speed_in(seen.state, &seen.creature)).cmp(&100)
}

/// Whether a straight fight would cost about a fifth of the health that the player has left, or it
/// has more than blows to offer.
pub(crate) fn is_dangerous(run: &RunView, seen: &Sighting) -> bool {
    let doubled = |damage: Span, armour: u32| {
        u64::from(damage_dealt(damage.least, armour) + damage_dealt(damage.most, armour))
    };
    let [my_armour, its_armour] =
        [run.me(), seen.creature].map(|creature| run.situation().protection(&creature));
    let blows = (2 * u64::from(seen.health.now)).div_ceil(doubled(run.weapon().damage, its_armour).max(1));
    let has_tricks = !seen.kind.abilities.is_empty() || !seen.kind.on_hit.is_empty();
    has_tricks || 5 * blows * doubled(seen.kind.damage, my_armour) >= 2 * u64::from(run.health().now)
}

/// Out of 100 stand-up fights, the player striking first, how many the player wins. No blow is a surprise. It draws
/// from a stream of its own, so looking never changes the run.
pub(crate) fn odds(run: &RunView, seen: &Sighting) -> u32 {
    let (rules, equipped) = (run.rule_set(), run.get::<Equipped>());
    let (weapon, venomous) = (equipped.weapon(rules), seen.kind.is_venomous(rules));
    let [my_armour, its_armour] =
        [run.me(), seen.creature].map(|creature| run.situation().protection(&creature));
    let speed = seen.kind.own_states().iter().map(|state| state.speed).max().unwrap_or(0);
    let speed = speed.max(rules.game.deterrents.wounded_hunter_speed.0 * speed.min(1));
    let mut dice = stream(0, "odds", 0);
    let mut wins = || {
        let (mut mine, mut its, mut energy) = (run.player::<Health>().now, seen.health.now, 0);
        for round in 0..LONGEST_FIGHT {
            its = its.saturating_sub(damage_dealt(weapon.damage.roll(&mut dice), its_armour));
            energy = energy % 100 + if its > 0 { speed } else { 0 };
            for _ in 0..energy / 100 {
                mine = mine.saturating_sub(damage_dealt(seen.kind.damage.roll(&mut dice), my_armour));
            }
            mine = mine.saturating_sub((round > 0 && venomous).into());
            let healed = its > 0 && seen.kind.regeneration > 0 && (round + 1) % seen.kind.regeneration == 0;
            its = (its + u32::from(healed)).min(seen.health.full);
            if its == 0 || mine == 0 {
                break;
            }
        }
        its == 0 && mine > 0
    };
    (0..TRIAL_FIGHTS).filter(|_| wins()).count() as u32 * 100 / TRIAL_FIGHTS
}
