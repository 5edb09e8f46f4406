//! What is heard from out of sight, in words where it came from.

use bevy::prelude::*;

use super::level_changed;
use super::painter::{Painter, Subject};
use super::shown::ShownLevel;
use crate::field::Cell;
use crate::window::schedule::Frame;
use crate::window::sound::Cues;
use crate::window::theme;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place_captions.run_if(level_changed()).in_set(Frame::Draw));
}

fn place_captions(mut painter: Painter, shown: ShownLevel, cues: Res<Cues>) {
    let (on_screen, mut taken) = (painter.viewport.cells(), Vec::<Cell>::new());
    for cue in cues.iter().filter(|cue| !cue.caption.is_empty()) {
        if shown.is_lit(cue.at) && on_screen.contains(cue.at) {
            continue;
        }
        let (first, size) =
            (on_screen.first(), Cell::new(on_screen.width() as i32, on_screen.height() as i32));
        let inside = |at: i32, first: i32, length: i32| at.min(first + length - 3).max(first + 2);
        let mut at = Cell::new(inside(cue.at.x, first.x, size.x), inside(cue.at.y, first.y, size.y));
        let is_clear = |at: Cell| {
            let hides_creature = (-1..=1)
                .map(|x| at + Cell::new(x, 0))
                .any(|it| shown.is_lit(it) && shown.game.view().is_occupied(it));
            !hides_creature && taken.iter().all(|other| other.y != at.y || other.x.abs_diff(at.x) > 2)
        };
        while !is_clear(at) {
            at.y += 1;
        }
        taken.push(at);
        painter.begin(Subject::Fixed("sound", at));
        painter.words(&format!("♪ {}", cue.caption), theme::COOL, painter.at(at));
    }
}
