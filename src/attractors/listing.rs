//! All the maps that there are to look at.

use bevy::ecs::system::SystemState;
use bevy::prelude::*;

use super::labels::{Key, in_use, label};
use super::{WayGrids, declared, registry, want_for};
use crate::field::{Area, Coefficient};
use crate::rules::{Builtin, MapId};
use crate::steering::{Heatmap, MapRequests, Maps, Target, fill_maps};
use crate::world::{ActiveRules, Crowd, Monster, Situation};

/// There may be thousands of maps to places. The nearest to the player are listed.
const MOST_PLACES: usize = 6;

/// What maps have cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub fills: u64,
    pub cells: u64,
}

pub(crate) struct Listing {
    pub map: MapId,
    /// `None` if no monster here has such a map.
    key: Option<Key>,
    pub label: String,
    pub effort: Effort,
    /// Of all the attractor's maps in use.
    pub total: Effort,
}

/// Each attractor's maps, a walker's first: those in use, and those that `monsters` could read.
pub(crate) fn catalogue(world: &World, monsters: &[Monster]) -> Vec<Listing> {
    let situation = Situation::of(world);
    let (rules, grids) = (world.resource::<ActiveRules>(), world.resource::<WayGrids>());
    let (walker, player) = (grids.of(rules.game.player.moves.id), world.resource::<Crowd>().player_at());
    let mut listings = Vec::new();
    for (map, definition) in rules.maps() {
        let entry = registry::entry(map);
        let mut groups = (entry.groups)(world);
        if usize::from(map.0) >= Builtin::COUNT {
            groups.retain(|&group| declared::Group::numbered(group).map == map);
        }
        let shared: Vec<Key> = groups.into_iter().map(|group| (Target::Goals(group), walker, None)).collect();
        let flight = match shared.first() {
            Some(&(target, ..)) if definition.hunts_player => {
                Some((target, walker, Some(Coefficient::default())))
            }
            _ => None,
        };
        let own = monsters.iter().filter_map(|monster| match (entry.target)(map, monster, &situation) {
            Target::Place(cell) => Some((Target::Place(cell), grids.of(monster.way), None)),
            Target::Flock => Some((Target::Place(monster.at), grids.of(monster.way), None)),
            _ => None,
        });
        let unused = shared.into_iter().chain(own).chain(flight).map(|key| (key, Effort::default()));
        let used =
            in_use(world, map).map(|(key, info)| (key, Effort { fills: info.fills, cells: info.cells }));
        let mut keys: Vec<_> = used.chain(unused).collect();
        let total = Effort {
            fills: keys.iter().map(|it| it.1.fills).sum(),
            cells: keys.iter().map(|it| it.1.cells).sum(),
        };

        let distance = |target| if let Target::Place(cell) = target { cell.steps_to(player) } else { 0 };
        keys.sort_by_key(|&((target, grid, flight), _)| {
            (distance(target), grid != walker, flight, target, grid)
        });
        keys.dedup_by_key(|(key, _)| *key);
        if let Some(((Target::Place(_), ..), _)) = keys.first() {
            keys.truncate(MOST_PLACES);
        }
        let list = |key: Option<Key>, effort| {
            let label = key.map_or_else(|| definition.name.clone(), |key| label(map, key, rules));
            Listing { map, key, label, effort, total }
        };
        listings.extend(keys.is_empty().then(|| list(None, Effort::default())));
        listings.extend(keys.into_iter().map(|(key, effort)| list(Some(key), effort)));
    }
    listings
}

impl Listing {
    /// Fills the map all over, so give it a copy of the run.
    pub fn chart(&self, world: &mut World, area: Area) -> Heatmap {
        let Some((target, grid, flight)) = self.key else { return Heatmap::default() };
        let want = want_for(self.map);
        let want = if want.target() == Target::Flock { want } else { want.to(target) };
        let want = flight.map_or(want, |coefficient| want.weighing(-1.0).fleeing_by(coefficient));
        let mut access = SystemState::<MapRequests>::new(world);
        if let Ok(mut requests) = access.get_mut(world) {
            requests.ask_everywhere(&want, grid);
        }
        fill_maps(world);
        let mut access = SystemState::<(Maps, Res<Crowd>)>::new(world);
        let Ok((maps, crowd)) = access.get(world) else { return Heatmap::default() };
        let member = if let Target::Place(cell) = target { crowd.at(cell) } else { None };
        let crowd = crowd.around(member.unwrap_or_default());
        Heatmap::of_map(&maps.reader(Entity::PLACEHOLDER, grid, &crowd), &want, area)
    }
}
