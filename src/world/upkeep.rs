//! The end of a turn: lava burns, effects run out, wounds heal and noise fades.

use bevy::prelude::*;

use super::{Phase, Stage, Turn};
use crate::dungeon::Terrain;
use crate::rules::Faculty;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, pass_time.in_set(Phase::Upkeep));
}

fn pass_time(mut stage: Stage) {
    let mut troubled = Vec::new();
    let Stage { bodies, rules, clock, ground, .. } = &mut stage;
    for mut body in bodies {
        if body.health.is_hurt() && body.health.now > 0 && !body.effects.prevent(Faculty::Healing, rules) {
            let every = body.who.kind.map_or(rules.game.player.regeneration.0, |_| body.memory.regeneration);
            if every > 0 && clock.turn.is_multiple_of(every) {
                body.health.heal(1);
            }
        }
        if !body.effects.0.is_empty() || ground.at(body.at.0) == Terrain::Lava {
            troubled.push((body.who.id, body.at.0));
        }
    }
    troubled.sort_unstable();
    for (id, at) in troubled {
        if stage.ground.at(at) == Terrain::Lava {
            stage.suffer_terrain(id, Terrain::Lava, 0);
        }
        stage.run_down_effects(id);
    }
    if !stage.noises.0.is_empty() {
        let every = stage.rules.game.noise_fades_every.0;
        stage.noises.fade(every);
    }
}
