//! A floor of encounters: rows of pieces, with a quiet room between each and the next. The only way on is through them.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::draft::Draft;
use super::rooms::Room;
use super::{Blueprint, Layout, cut_off, patches, walk_from, weathering};
use crate::dungeon::{Level, Stream, Terrain, TraitTable};
use crate::field::Cell;

/// This many winding plans are drawn up.
const DRAFTS: usize = 40;
/// Of those with most pieces, the most compact of this many is built. The best of all would be much the same on every floor.
const SHORTLIST: usize = 4;

/// The pieces of a floor.
#[derive(Clone, Default)]
pub(crate) struct Itinerary<'a> {
    /// The player goes through these in turn, and then chooses one of two branches.
    pub to_fork: Vec<&'a Level>,
    /// Each of these is another way past the piece that has the same place in `to_fork`, if there is space.
    pub twins: Vec<Option<&'a Level>>,
    pub branches: [Vec<&'a Level>; 2],
    /// Each of these opens off a quiet room, if there is space, and leads nowhere.
    pub aside: Vec<&'a Level>,
    /// The last piece before the fork has no quiet room beyond it.
    pub is_dead_end: bool,
}

pub(crate) struct Route {
    pub level: Level,
    /// The middle of the quiet room at the end of each branch. It and the cells beside it are plain floor.
    pub ends: [Cell; 2],
}

/// With no `blueprint` it runs straight to the east, with plain rooms, so that a piece lies as it is written.
pub(crate) fn lay_route(
    itinerary: &Itinerary,
    blueprint: Option<&Blueprint>,
    traits: &TraitTable,
    stream: &mut Stream,
) -> Route {
    let layout = blueprint.and_then(|it| it.layouts.choose(stream).copied()).unwrap_or_default();
    let tries = if blueprint.is_some() { DRAFTS } else { 0 };
    let winding = Vec::from_iter((0..tries).filter_map(|_| Draft::of(itinerary, layout, Some(stream))));
    let most = winding.iter().map(|draft| draft.sites.len()).max();
    let fullest = Vec::from_iter(winding.iter().filter(|draft| Some(draft.sites.len()) == most));
    let shortlisted = fullest.iter().take(SHORTLIST).min_by_key(|draft| draft.sprawl());
    let smallest = || fullest.iter().min_by_key(|draft| (draft.is_too_large(), draft.sprawl()));
    let best =
        shortlisted.filter(|draft| !draft.is_too_large()).or_else(smallest).map(|&draft| draft.clone());
    let draft = best.unwrap_or_else(|| straight(itinerary.clone(), layout));
    let ends = draft.ends;
    let (mut level, mut rooms) = draft.build(traits);
    let (start, ends) = (rooms[0].centre, ends.map(|room| rooms[room].centre));
    level.look = layout;
    if let Some(blueprint) = blueprint {
        for room in &mut rooms {
            room.cells.retain(|cell| cell.steps_to(room.centre) > 1);
        }
        rooms.retain(|room| !room.cells.is_empty());
        weathering::weather(&mut level, stream);
        decorate(&mut level, &rooms, start, blueprint, stream);
    }
    Route { level, ends }
}

/// Pieces whose doors turn the way back on itself may not fit even so, and then some are left out.
fn straight(mut itinerary: Itinerary, layout: Layout) -> Draft {
    loop {
        if let Some(draft) = Draft::of(&itinerary, layout, None) {
            return draft;
        }
        let [near, far] = &mut itinerary.branches;
        if near.pop().or_else(|| far.pop()).is_none() {
            itinerary.to_fork.remove(0);
        }
    }
}

/// The blueprint's patches go in the quiet rooms, as many as fit.
fn decorate(level: &mut Level, rooms: &[Room], start: Cell, blueprint: &Blueprint, stream: &mut Stream) {
    let vaults = cut_off(&level.ground, &level.sites, &walk_from(&level.ground, start));
    for &(cell, _) in &vaults {
        level.ground.lay(cell, Terrain::Wall);
    }
    patches::add(&mut level.ground, rooms, start, blueprint, stream);
    for (cell, terrain) in vaults {
        level.ground.lay(cell, terrain);
    }
    level.dark = blueprint.dark > 0 && stream.random_range(0..100) < blueprint.dark;
}
