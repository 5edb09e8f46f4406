//! What a map is made from, besides the terrain.

use bevy::prelude::*;

use super::{Attraction, Attractor};
use crate::dungeon::{Ground, Terrain};
use crate::field::{Area, Cell, Distance, Goal};
use crate::rules::{ItemSet, RuleSet};
use crate::world::{ActiveRules, ActorId, Floor, Phase, Turn};

/// A map is filled again when its plan is unequal to the last.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Plan {
    pub goals: Vec<Goal>,
    /// Whether goals count only where the mover can stand.
    pub standing_room: bool,
    /// Left out of the map.
    pub avoided: Vec<Cell>,
    /// Every cell outside this box is a goal, so only the box is filled.
    pub hollow: Option<Area>,
    /// No flight leads through this cell, and the cells in its reach are dearer.
    pub threat: Option<(Cell, Vec<Cell>)>,
    /// The creatures that are goals, in order of id. A reader is never its own goal.
    pub members: Vec<(ActorId, Cell)>,
}

impl Plan {
    pub fn to_goals(goals: impl IntoIterator<Item = Goal>) -> Self {
        Self { goals: goals.into_iter().collect(), ..default() }
    }
}

pub(super) fn item_goals<'a>(
    floor: &'a Floor,
    rules: &'a RuleSet,
    items: &'a ItemSet,
) -> impl Iterator<Item = Goal> {
    let wanted = floor.loose().filter(|(_, stack)| items.contains(stack.item));
    wanted.map(|(cell, stack)| Goal::new(cell, rules[stack.item].start(stack.count)))
}

pub(super) fn terrain_goals(
    ground: &Ground,
    terrain: Terrain,
    start: Distance,
) -> impl Iterator<Item = Goal> {
    ground.cells_of(terrain).map(move |cell| Goal::new(cell, start))
}

pub(super) fn threat(ground: &Ground, player: Cell) -> Option<(Cell, Vec<Cell>)> {
    Some((player, player.neighbours().into_iter().filter(|&near| ground.adjoins(player, near)).collect()))
}

/// Makes the items that the rules give to this map its goals.
pub(super) fn follow_items<A: Attraction>(app: &mut App) {
    let find_items = |rules: Res<ActiveRules>, floor: Res<Floor>, mut attractor: ResMut<Attractor<A>>| {
        attractor.adopt(Plan::to_goals(item_goals(&floor, &rules, &rules[A::MAP.id()].items)));
    };
    app.add_systems(Turn, find_items.run_if(resource_changed::<Floor>).in_set(Phase::Goals));
}

pub(super) fn follow_terrain<A: Attraction>(app: &mut App, terrain: Terrain) {
    let find_terrain = move |ground: Res<Ground>, mut attractor: ResMut<Attractor<A>>| {
        attractor.adopt(Plan::to_goals(terrain_goals(&ground, terrain, Distance::ZERO)));
    };
    app.add_systems(Turn, find_terrain.run_if(resource_changed::<Ground>).in_set(Phase::Goals));
}
