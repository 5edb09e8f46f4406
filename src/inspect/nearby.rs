//! As much of a run as bears on one part of its level.

use std::collections::{BTreeMap, BTreeSet};

use super::intent::LARGEST_PLAYED_AHEAD;
use super::known::MARGIN;
use crate::field::{Area, Cell};
use crate::player::RunView;
use crate::snapshot::Snapshot;
use crate::world::{ActorId, Crowd, Memory, Pack, Position};

/// All of a small level. A large one shares its terrain with the run, and keeps the monsters near `area` or `subject`,
/// those whom they follow or fight, and the nearest of each kind and side, so that a map of far foes still leads their way.
pub(super) fn round_about(run: &RunView, area: Area, subject: Option<ActorId>) -> Snapshot {
    if run.area().len() <= LARGEST_PLAYED_AHEAD {
        return Snapshot::of(run);
    }
    let (crowd, size) = (run.get::<Crowd>(), Cell::new(area.width() as i32, area.height() as i32));
    let place = |id| crowd.entity(id).map(|entity| run.part::<Position>(entity).0);
    let wider = Area::around(area.first(), MARGIN).union(Area::around(area.first() + size, MARGIN));
    let mut kept = BTreeSet::new();
    for near in subject.and_then(place).map(|at| Area::around(at, MARGIN)).into_iter().chain([wider]) {
        crowd.visit(near, |_, id| _ = kept.insert(id));
    }

    let (middle, mut nearest) = (area.first() + Cell::new(size.x / 2, size.y / 2), BTreeMap::new());
    for (id, kind, side) in crowd.roll().filter(|(id, ..)| !kept.contains(id)) {
        let rank = (place(id).map(|at| at.steps_to(middle)), id);
        nearest.entry((kind, side)).and_modify(|best| *best = rank.min(*best)).or_insert(rank);
    }
    kept.extend(nearest.into_values().map(|(_, id)| id));

    kept.remove(&ActorId::PLAYER);
    let minded = kept.iter().filter_map(|&id| crowd.entity(id)).flat_map(|entity| {
        let leader = if let &Pack::Follows(leader) = run.part(entity) { Some(leader) } else { None };
        [leader, run.part::<Memory>(entity).quarry, run.part::<Memory>(entity).attacker]
    });
    kept.extend(Vec::from_iter(minded.flatten().filter(|&id| id != ActorId::PLAYER)));
    Snapshot::excerpt(run, run.area(), kept.into_iter().filter_map(|id| crowd.entity(id)))
}
