//! The cells that abilities are winding up to strike, and all the others, for the clever to dodge to.

use bevy::prelude::*;

use super::Attraction;
use crate::field::{Cell, Goal};
use crate::steering::{Attractor, Goals};
use crate::world::{ActiveRules, Creature, CreaturePartsReadOnly, Phase, Resting, Turn};

pub(super) struct Marked;

impl Attraction for Marked {
    fn plugin(app: &mut App) {
        app.init_resource::<MarkedCells>().add_systems(Turn, find_marked.in_set(Phase::Goals));
    }
}

pub(super) struct Unmarked;

impl Attraction for Unmarked {
    fn plugin(app: &mut App) {
        let find = find_unmarked.run_if(resource_changed::<MarkedCells>);
        app.add_systems(Turn, find.after(find_marked).in_set(Phase::Goals));
    }
}

/// In reading order.
#[derive(Resource, Default, PartialEq)]
pub(super) struct MarkedCells(Vec<Cell>);

fn find_marked(
    rules: Res<ActiveRules>,
    creatures: Query<CreaturePartsReadOnly, Without<Resting>>,
    mut marked: ResMut<MarkedCells>,
    mut attractor: ResMut<Attractor<Marked>>,
) {
    let mut cells = Vec::new();
    for parts in &creatures {
        if let Some((_, wind_up)) = Creature::new(parts, &rules).wind_up() {
            cells.extend(&wind_up.marked);
        }
    }
    cells.sort_unstable();
    attractor.set_goals(Goals::new(cells.iter().copied().map(Goal::at)));
    marked.set_if_neq(MarkedCells(cells));
}

fn find_unmarked(marked: Res<MarkedCells>, mut attractor: ResMut<Attractor<Unmarked>>) {
    attractor.set_goals(Goals::all_but(marked.0.iter().copied()));
}
