//! The cells that abilities are winding up to strike.

use bevy::prelude::*;

use super::Attraction;
use crate::field::{Cell, Goal};
use crate::rules::Builtin;
use crate::steering::{Attractor, Goals};
use crate::world::{ActiveRules, Being, BodyReadOnly, Phase, Resting, Turn};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Marks>().add_systems(Turn, find_marks.in_set(Phase::Goals));
}

pub(crate) struct Marked;

impl Attraction for Marked {
    const MAP: Builtin = Builtin::Marked;
}

/// In reading order.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Marks(pub Vec<Cell>);

pub(super) fn find_marks(
    rules: Res<ActiveRules>,
    bodies: Query<BodyReadOnly, Without<Resting>>,
    mut marks: ResMut<Marks>,
    mut attractor: ResMut<Attractor<Marked>>,
) {
    let wind_ups = bodies.iter().filter_map(|body| Being::new(body, &rules).wind_up());
    let mut cells: Vec<Cell> = wind_ups.flat_map(|(_, wind_up)| wind_up.marked.iter().copied()).collect();
    cells.sort_unstable();
    attractor.set_goals(Goals::new(cells.iter().copied().map(Goal::at)));
    marks.set_if_neq(Marks(cells));
}
