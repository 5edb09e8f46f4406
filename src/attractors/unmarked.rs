//! The cells that nothing is winding up to strike, for the clever to dodge to.

use bevy::prelude::*;

use super::Attraction;
use super::marked::{Marks, find_marks};
use crate::rules::Builtin;
use crate::steering::{Attractor, Goals};
use crate::world::{Phase, Turn};

pub(super) fn plugin(app: &mut App) {
    let find = find_unmarked.run_if(resource_changed::<Marks>);
    app.add_systems(Turn, find.after(find_marks).in_set(Phase::Goals));
}

pub(crate) struct Unmarked;

impl Attraction for Unmarked {
    const MAP: Builtin = Builtin::Unmarked;
}

fn find_unmarked(marks: Res<Marks>, mut attractor: ResMut<Attractor<Unmarked>>) {
    attractor.set_goals(Goals::all_but(marks.0.iter().copied()));
}
