//! The run as the player knows it. What is tried on this gives nothing away.

use super::intent::LARGEST_PLAYED_AHEAD;
use crate::field::Area;
use crate::player::RunView;
use crate::snapshot::Snapshot;
use crate::world::{ActorId, Crowd, Dice, Invulnerable, Pack, Sight};

/// Of a large level, only what lies this far beyond sight is copied.
pub(super) const MARGIN: u32 = 32;

/// Unseen cells are wall, unseen things are gone, and the dice are not the real ones.
pub(crate) fn as_known(run: &RunView) -> Snapshot {
    let near =
        Area::around(run.player_at(), run.rule_set().farthest_sight() + MARGIN).intersection(run.area());
    let area = if run.area().len() <= LARGEST_PLAYED_AHEAD { run.area() } else { near };
    let mut seen: Vec<ActorId> = run.sightings(false).iter().map(|it| it.id).collect();
    seen.sort_unstable();
    let (sight, monsters) = (run.get::<Sight>(), seen.iter().filter_map(|&id| run.get::<Crowd>().entity(id)));
    let mut known = Snapshot::excerpt(run, area, monsters);
    known.ground = known.knowledge.ground.clone();
    known.floor.0.retain(|&cell, _| sight.player_sees(cell));
    known.noises = known.noises.iter().copied().filter(|noise| sight.player_sees(noise.at)).collect();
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
