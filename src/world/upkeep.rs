//! The end of a turn: terrain and layers do their work, effects run out, wounds heal and noise fades.

use bevy::prelude::*;

use super::budget::{Budget, renew_budget};
use super::emitters::Vents;
use super::spreading::spread_layers;
use super::{Creature, CreatureId, Phase, Stage, Turn, effects, ties, treading};
use crate::rules::{Ending, Faculty};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Vents>().add_systems(Turn, (pass_time, spread_layers).chain().in_set(Phase::Upkeep));
    app.init_resource::<super::moving::Slides>();
    // The budget is renewed as a turn ends, so that there is nothing of it to save.
    app.init_resource::<Budget>().add_systems(Turn, renew_budget.in_set(Phase::Look));
}

fn pass_time(mut stage: Stage) {
    let mut troubled = Vec::new();
    let Stage { creatures, rules, clock, ground, .. } = &mut stage;
    let lingers = Vec::from_iter(rules.terrains.iter().map(|terrain| !terrain.each_turn.is_empty()));
    for mut creature in creatures {
        if creature.health.is_hurt()
            && creature.health.now > 0
            && !creature.effects.prevent(Faculty::Healing, rules)
        {
            let state = Creature::of(&creature, rules).state();
            let every = state.map_or(rules.game.player.regeneration.0, |state| state.regeneration);
            if every > 0 && clock.turn.is_multiple_of(every) {
                creature.health.heal(1);
            }
        }
        if !creature.effects.0.is_empty() || lingers[usize::from(ground.id(creature.at.0).0)] {
            troubled.push(creature.who.id);
        }
    }
    troubled.sort_unstable();
    for id in troubled {
        treading::linger(&mut stage, id, 0, CreatureId::NOBODY);
        ties::break_if_apart(&mut stage, id);
        if stage.creature(id).is_some_and(|it| it.kind().is_some() && it.at != it.memory.lair) {
            effects::end_effects_on(&mut stage, id, Ending::Straying);
        }
        effects::run_down_effects(&mut stage, id);
    }
    if stage.noises.iter().next().is_some() {
        let every = stage.rules.game.noise_fades_every.0;
        stage.noises.fade(every);
    }
}
