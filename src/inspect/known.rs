//! The run as the player knows it. What is tried on this gives nothing away.

use crate::player::RunView;
use crate::snapshot::Snapshot;
use crate::world::{ActorId, Dice, Invulnerable, Pack, Sight};

/// Unseen cells are wall, unseen things are gone, and the dice are not the real ones.
pub(crate) fn as_known(run: &RunView) -> Snapshot {
    let (mut known, sight) = (Snapshot::of(run), run.get::<Sight>());
    known.ground = known.knowledge.ground.clone();
    known.monsters.retain(|monster| sight.player_sees(monster.body.at.0));
    known.floor.0.retain(|&cell, _| sight.player_sees(cell));
    known.noises.0.retain(|noise| sight.player_sees(noise.at));
    let seen: Vec<ActorId> = known.monsters.iter().map(|monster| monster.body.who.id).collect();
    for monster in &mut known.monsters {
        // A leader that is out of sight is not dead.
        if matches!(monster.pack, Pack::Follows(leader) if !seen.contains(&leader)) {
            monster.pack = Pack::Alone;
        }
    }
    known.layers = known.layers.with(known.layers.entries().filter(|&(_, cell, _)| sight.player_sees(cell)));
    known.unrest.0 = None;
    Snapshot { dice: Dice::default(), invulnerable: Invulnerable(true), ..known }
}
