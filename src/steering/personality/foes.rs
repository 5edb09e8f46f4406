//! The map "foes", whose goals are the agents of every other flock. With it, one file serves any number of teams.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{PersonalityAsset, PersonalityHandle};
use crate::field::Goal;
use crate::steering::bodies::cells_of;
use crate::steering::{Agent, Attractor, AttractorId, Goals, Grids, Position, Target, Want, Weights};

/// It has a group of goals for each flock that reads it.
pub(super) struct Foes;

/// The same want, for one of this flock.
pub(super) fn aimed(want: Want, flock: u32) -> Want {
    if want.attractor == AttractorId::of::<Foes>() { want.to(Target::Goals(flock)) } else { want }
}

pub(super) fn find_foes(
    personalities: Res<Assets<PersonalityAsset>>,
    readers: Query<(&PersonalityHandle, &Agent)>,
    agents: Query<(&Position, &Agent), With<Weights>>,
    grids: Res<Grids>,
    mut foes: ResMut<Attractor<Foes>>,
) {
    // A restored agent may want its foes before its file has loaded.
    let reads_foes = |handle: &PersonalityHandle| personalities.get(&handle.0).is_none_or(|it| it.reads_foes);
    for flock in BTreeSet::from_iter(
        readers.iter().filter(|(handle, _)| reads_foes(handle)).map(|(_, agent)| agent.flock),
    ) {
        let others = agents.iter().filter(|(_, agent)| agent.flock != flock);
        foes.set_group(
            flock,
            Goals::new(others.flat_map(|(at, agent)| cells_of(at, Some(agent), Some(&grids))).map(Goal::at)),
        );
    }
}
