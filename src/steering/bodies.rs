//! The cells that entities cover, which for a large agent are more than its [`Position`].

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Agent, Grids, Position, Solid, Weights, large};
use crate::field::Cell;

/// Tells who is touching whom, whatever their sizes, for a game's own fighting and looting.
///
/// ```
/// use bevy::prelude::*;
/// use downhill::steering::prelude::*;
///
/// #[derive(Component)]
/// struct Gold;
///
/// fn loot(bodies: Bodies, gold: Query<Entity, With<Gold>>, agents: Query<Entity, With<Agent>>, mut commands: Commands) {
///     for pile in &gold {
///         if agents.iter().any(|agent| bodies.apart(agent, pile) == Some(0)) {
///             commands.entity(pile).despawn();
///         }
///     }
/// }
/// # bevy::ecs::system::assert_is_system(loot);
/// ```
///
/// It reads every [`Position`], so a system that also writes them needs a `ParamSet`.
#[derive(SystemParam)]
pub struct Bodies<'w, 's> {
    bodies: Query<'w, 's, (&'static Position, Option<&'static Agent>)>,
    blockers: Query<'w, 's, Entity, Or<(With<Solid>, With<Weights>)>>,
    grids: Option<Res<'w, Grids>>,
}

impl Bodies<'_, '_> {
    /// The cells that the entity covers. There are none if it has no [`Position`].
    pub fn cells(&self, entity: Entity) -> impl Iterator<Item = Cell> + Clone + use<> {
        let body = self.bodies.get(entity).ok();
        body.map(|(at, agent)| cells_of(at, agent, self.grids.as_deref())).into_iter().flatten()
    }

    /// The agent or the [`Solid`] that covers `cell`, if any. It looks at each of them, so it is for spawning and clicking.
    pub fn at(&self, cell: Cell) -> Option<Entity> {
        self.blockers.iter().find(|&entity| self.cells(entity).any(|covered| covered == cell))
    }

    /// The fewest 8-way steps between a cell of one and a cell of the other, walls or no. It is 0 if they share a cell, and 1 if they touch.
    pub fn apart(&self, one: Entity, other: Entity) -> Option<u32> {
        self.cells(one).flat_map(|own| self.cells(other).map(move |cell| cell.steps_to(own))).min()
    }
}

pub(super) fn cells_of(
    at: &Position,
    agent: Option<&Agent>,
    grids: Option<&Grids>,
) -> impl Iterator<Item = Cell> + Clone + use<> {
    large::footprint(at.0, agent.zip(grids).map_or(1, |(agent, grids)| grids.size(agent.grid)))
}
