//! What happens next, marked on the level: steps, blows, the steps that would be struck, the
//! weapon's reach, and the end of a shove.

use bevy::prelude::*;

use super::hill::Hill;
use super::marks::Marks;
use super::painter::{Layer, Painter, Subject};
use super::shown::ShownLevel;
use super::{NextTurn, Pause, level_changed};
use crate::dungeon::flight;
use crate::field::Cell;
use crate::inspect::{Blow, Stride};
use crate::player::{Direction, Mood, fight, sighting};
use crate::window::schedule::Frame;
use crate::window::theme;
use crate::world::{CreatureId, Identity};

/// The plate under the arrow of a blow.
const BLOOD: Color = Color::srgb_u8(200, 24, 32);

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
    if !shown.in_run() || painter.viewport.is_far() || run.is_over() || !run.has_player() {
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
    mark_moves(&mut painter, &shown, &next, &hill, &marks);
}

/// These are what comes of staying put, which is nothing to one that the throw being aimed would draw.
fn mark_moves(painter: &mut Painter, shown: &ShownLevel, next: &NextTurn, hill: &Hill, marks: &Marks) {
    let (run, seen) = (shown.game.view(), sighting::sightings(shown.game.view(), false));
    // Among others, a mark on the floor could be anyone's, so the monster wears it.
    let is_crowded = |at: Cell| seen.iter().any(|other| other.at.steps_to(at) == 1);
    // A heatmap has arrows of its own.
    for monster in seen.iter().filter(|_| shown.aids.heatmap.is_none()) {
        let (id, from) = (monster.id, monster.at);
        painter.begin(Subject::Fixed("move", from));
        let is_drawn = marks.drawn.contains(&id);
        let stride = next.strides.iter().find(|it| it.by == id);
        let trail = hill.iter().flat_map(|land| &land.trails).find(|it| it.by == id);
        if let Some(pause) = next.pause(run, monster).filter(|_| !is_drawn) {
            // A resting pack would be all plates. Its round bubbles already say that it is idle.
            if pause != Pause::Stays || !is_crowded(from) || sighting::stance(run, monster) != Mood::Calm {
                painter.worn_arrow(pause.mark(), theme::VOID, from, from + Cell::new(1, 0));
            }
            if let Pause::IsSlow { then_to } = pause
                && !seen.iter().any(|other| other.at == then_to)
            {
                painter.arrow("step", theme::DIM, from, then_to, 3.5);
            }
        } else if let Some(trail) = trail {
            if is_crowded(from) {
                painter.worn_arrow("step", theme::VOID, from, trail.cells[1]);
            }
        } else if is_drawn {
            painter.worn_arrow(Pause::Stays.mark(), theme::VOID, from, from + Cell::new(1, 0));
        } else if let Some(&Stride { to, is_guess, .. }) = stride {
            let colour = if is_guess { theme::TEXT } else { theme::ACCENT };
            let path: Vec<Cell> = [from].into_iter().chain(flight(run.ground(), from, to)).collect();
            let path = if path.last() == Some(&to) { path } else { vec![from, to] };
            if is_crowded(from) {
                painter.worn_arrow("step", theme::VOID, from, path[1]);
                continue;
            }
            for pair in path.windows(2) {
                painter.arrow("step", colour, pair[0], pair[1], 3.5);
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
        if is_crowded(from) {
            painter.worn_arrow("step", BLOOD, from, at);
        } else {
            painter.arrow("blow", shade, way.last().copied().unwrap_or(from), at, 6.5);
        }
    }
}
