//! Goals that several attractors find alike.

use bevy::prelude::*;

use super::{Attraction, Target};
use crate::dungeon::{Ground, Terrain, TerrainId};
use crate::field::{Cell, Distance, Goal};
use crate::rules::{Builtin, Faculty, ItemSet, RuleSet};
use crate::steering::{Attractor, Goals};
use crate::world::{ActiveRules, Afresh, Floor, Monster, Phase, Round, Turn};
use bevy::ecs::system::SystemParam;
use std::collections::BTreeSet;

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
    terrain: TerrainId,
    start: Distance,
) -> impl Iterator<Item = Goal> {
    ground.cells_where(move |id| ground.is_a(id, terrain)).map(move |cell| Goal::new(cell, start))
}

/// No flight leads through the player, and one through the player's reach is dearer.
pub(super) fn with_threat(goals: Goals, ground: &Ground, player: Cell) -> Goals {
    goals.threatening(player, player.neighbours().into_iter().filter(|&near| ground.adjoins(player, near)))
}

/// Which map of some bait this monster reads. One that is wise to bait reads none.
pub(super) fn bait_for(monster: &Monster) -> Target {
    if monster.is_kept_from(Faculty::TakingBait) { Target::Nothing } else { Target::Goals(0) }
}

/// Whether goals are found again in this round. On a large level a fill is dear, so a fast monster's later acts go by the
/// terrain, the items, the noises and the foes as the turn began.
pub(super) fn are_due(round: Res<Round>, ground: Res<Ground>) -> bool {
    const LARGEST_KEPT_FRESH: usize = 160 * 160;
    round.is_first() || ground.area().len() <= LARGEST_KEPT_FRESH
}

/// Makes the items that the rules give to `map` the goals of `A`.
pub(super) fn follow_items<A: Attraction>(app: &mut App, map: Builtin) {
    let find_items =
        move |rules: Res<ActiveRules>, floor: Res<Floor>, mut attractor: ResMut<Attractor<A>>| {
            attractor.set_goals(Goals::new(item_goals(&floor, &rules, &rules[map.id()].items)));
        };
    app.add_systems(
        Turn,
        find_items.run_if(are_due.and_then(resource_changed::<Floor>)).in_set(Phase::Goals),
    );
}

pub(super) fn follow_terrain<A: Attraction>(app: &mut App, terrain: Terrain) {
    let find_terrain = move |ground: Res<Ground>, mut edits: Edits, mut attractor: ResMut<Attractor<A>>| {
        if edits.take().iter().any(|&id| ground.is_a(id, terrain.into())) {
            attractor.set_goals(Goals::new(terrain_goals(&ground, terrain.into(), Distance::ZERO)));
        }
    };
    app.add_systems(Turn, find_terrain.run_if(resource_changed::<Ground>).in_set(Phase::Goals));
}

/// Lets a system pass over the level only when a terrain that it cares about has come or gone.
#[derive(SystemParam)]
pub(super) struct Edits<'w, 's> {
    ground: Res<'w, Ground>,
    afresh: Res<'w, Afresh>,
    seen: Local<'s, usize>,
}

impl Edits<'_, '_> {
    /// The terrains that have gained or lost a cell since it last asked. On a new level, that is all.
    pub fn take(&mut self) -> BTreeSet<TerrainId> {
        let seen = std::mem::replace(&mut *self.seen, self.ground.edits().len());
        if self.afresh.0 {
            return (0..=u8::MAX).map(TerrainId).collect();
        }
        self.ground.edits()[seen..].iter().flat_map(|&(cell, old)| [old, self.ground.id(cell)]).collect()
    }
}
