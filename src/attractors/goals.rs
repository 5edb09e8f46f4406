//! Goals that several attractors find alike.

use bevy::prelude::*;

use super::Attraction;
use crate::dungeon::{Ground, Terrain};
use crate::field::{Cell, Distance, Goal};
use crate::rules::{ItemSet, RuleSet};
use crate::steering::{Attractor, Goals};
use crate::world::{ActiveRules, Floor, Phase, Turn};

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

/// No flight leads through the player, and one through the player's reach is dearer.
pub(super) fn with_threat(goals: Goals, ground: &Ground, player: Cell) -> Goals {
    goals.threatening(player, player.neighbours().into_iter().filter(|&near| ground.adjoins(player, near)))
}

/// Makes the items that the rules give to this map its goals.
pub(super) fn follow_items<A: Attraction>(app: &mut App) {
    let find_items = |rules: Res<ActiveRules>, floor: Res<Floor>, mut attractor: ResMut<Attractor<A>>| {
        attractor.set_goals(Goals::new(item_goals(&floor, &rules, &rules[A::MAP.id()].items)));
    };
    app.add_systems(Turn, find_items.run_if(resource_changed::<Floor>).in_set(Phase::Goals));
}

pub(super) fn follow_terrain<A: Attraction>(app: &mut App, terrain: Terrain) {
    let find_terrain = move |ground: Res<Ground>, mut attractor: ResMut<Attractor<A>>| {
        attractor.set_goals(Goals::new(terrain_goals(&ground, terrain, Distance::ZERO)));
    };
    app.add_systems(Turn, find_terrain.run_if(resource_changed::<Ground>).in_set(Phase::Goals));
}
