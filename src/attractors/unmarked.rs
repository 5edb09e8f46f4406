//! The cells that nothing is winding up to strike, for the clever to dodge to.

use bevy::prelude::*;

use super::Attraction;
use super::marked::{Marks, find_marks};
use crate::dungeon::Ground;
use crate::field::{Area, Goal};
use crate::rules::Builtin;
use crate::steering::{Attractor, Goals};
use crate::world::{Phase, Turn};

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Marks>.or_eager(resource_changed::<Ground>);
    app.add_systems(Turn, find_unmarked.run_if(changed).after(find_marks).in_set(Phase::Goals));
}

pub(crate) struct Unmarked;

impl Attraction for Unmarked {
    const MAP: Builtin = Builtin::Unmarked;
}

fn find_unmarked(marks: Res<Marks>, ground: Res<Ground>, mut attractor: ResMut<Attractor<Unmarked>>) {
    let near = marks
        .0
        .iter()
        .fold(Area::default(), |area, &cell| area.union(Area::around(cell, 1)))
        .intersection(ground.area());
    // Both are in reading order.
    let mut marked = marks.0.iter().peekable();
    let clear = near.cells().filter(|cell| {
        while marked.next_if(|mark| *mark < cell).is_some() {}
        marked.peek() != Some(&cell)
    });
    attractor.set_goals(Goals::new(clear.map(Goal::at)).to_stand_on().and_all_outside(near));
}
