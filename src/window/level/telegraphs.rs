//! What happens next, marked on the level: steps, blows, the steps that would be struck, the
//! weapon's reach, and the end of a shove.

use bevy::prelude::*;

use super::hill::Hill;
use super::marks::Marks;
use super::painter::{Layer, Painter, Subject};
use super::shown::ShownLevel;
use super::{NextTurn, level_changed};
use crate::dungeon::flight;
use crate::field::Cell;
use crate::inspect::{Blow, Stride};
use crate::player::{Direction, Mood, fight, sighting};
use crate::window::icons::Icon;
use crate::window::schedule::Frame;
use crate::window::theme;
use crate::world::{CreatureId, Identity};

pub(super) fn plugin(app: &mut App) {
    let changed = level_changed().or_eager(resource_changed::<Hill>);
    app.add_systems(Update, place_telegraphs.run_if(changed).in_set(Frame::Draw));
}

fn place_telegraphs(
    mut painter: Painter,
    shown: ShownLevel,
    next: Res<NextTurn>,
    hill: Res<Hill>,
    marks: Res<Marks>,
) {
    let run = shown.game.view();
    if !shown.in_run() || painter.viewport.is_far() || run.is_over() {
        return;
    }
    let in_fight = run.weapon().reach > 1
        && sighting::sightings(run, false)
            .iter()
            .any(|seen| !seen.is_ally && seen.at.steps_to(run.player_at()) <= run.weapon().reach + 1);
    let ways = if in_fight { &Direction::ALL[..] } else { &[] };
    let reach = ways.iter().flat_map(|&way| fight::reach_towards(run, way));
    let ends_badly = |&(id, cell): &(CreatureId, Cell)| {
        let way = run.creature(id).map(|it| it.way());
        way.zip(run.knowledge().terrain_id(cell)).is_some_and(|(way, terrain)| way.is_harmed_by(terrain))
    };
    let cells = (reach.filter(|&cell| run.sees(cell)).map(|cell| ("reach", cell)))
        .chain(next.perils.iter().map(|&cell| ("peril", cell)))
        .chain(next.shoves.iter().filter(|it| ends_badly(it)).map(|&(_, cell)| ("shove", cell)));
    for (name, cell) in cells {
        painter.begin(Subject::Fixed(name, cell));
        painter.mark(name, Color::WHITE, painter.at(cell), Layer::Telegraph);
    }
    // These are what comes of staying put, which is nothing to one that the throw being aimed would draw.
    let has_trail = |id: CreatureId| hill.iter().flat_map(|land| &land.trails).any(|it| it.by == id);
    let is_shown = |id: CreatureId| !has_trail(id) && !marks.drawn.contains(&id);
    // A heatmap has arrows of its own.
    if shown.aids.heatmap.is_none() {
        for seen in sighting::sightings(run, false).iter().filter(|it| is_shown(it.id) && !it.is_ally) {
            let is_still = next.strides.iter().all(|it| it.by != seen.id)
                && next.blows.iter().all(|it| it.by.id != seen.id);
            if is_still && !matches!(sighting::stance(run, seen), Mood::Asleep | Mood::Busy) {
                painter.begin(Subject::Fixed("stays", seen.at));
                let feet = painter.at(seen.at).shifted(painter.pixels(-4.5, -3.5).round());
                painter.tiny(&Icon::picture("marks", "stays"), theme::TEXT, feet, Layer::Badge);
            }
        }
        for &Stride { from, to, is_guess, .. } in next.strides.iter().filter(|it| is_shown(it.by)) {
            painter.begin(Subject::Fixed("step", from));
            let colour = if is_guess { theme::TEXT } else { theme::ACCENT };
            let path: Vec<Cell> = [from].into_iter().chain(flight(run.ground(), from, to)).collect();
            let path = if path.last() == Some(&to) { path } else { vec![from, to] };
            for pair in path.windows(2) {
                let in_file = run.is_occupied(pair[1]);
                painter.arrow("step", colour, [pair[0], pair[1]], if in_file { 6.0 } else { 3.5 }, in_file);
            }
        }
        // A trail passes under those in its way, so there its first step has an arrow too.
        for trail in hill.iter().flat_map(|land| &land.trails) {
            if let [from, to, ..] = trail.cells[..]
                && run.is_occupied(to)
            {
                painter.begin(Subject::Fixed("step", from));
                painter.arrow("step", theme::TEXT, [from, to], 6.0, true);
            }
        }
    }
    for &Blow { on, from, at, .. } in next.blows.iter().filter(|it| !marks.drawn.contains(&it.by.id)) {
        painter.begin(Subject::Fixed("blow", from));
        let way: Vec<Cell> = flight(run.ground(), from, at).take_while(|&cell| cell != at).collect();
        let shade = Color::WHITE.with_alpha(if on == Identity::PLAYER { 1.0 } else { 0.8 });
        painter.mark("struck", shade, painter.at(at), Layer::Telegraph);
        for &cell in &way {
            painter.mark("route", theme::DANGER, painter.at(cell), Layer::Mark);
        }
        // Two that strike each other keep their marks apart.
        let back =
            if next.blows.iter().any(|other| (other.from, other.at) == (at, from)) { 9.0 } else { 6.5 };
        let in_crowd = next.blows.iter().filter(|other| other.at.steps_to(at) <= 1).count() > 1;
        painter.arrow("blow", shade, [way.last().copied().unwrap_or(from), at], back, in_crowd);
    }
}
