//! The straight lines that missiles take.

use super::{Ground, Terrain};
use crate::field::Cell;

/// The cells that a missile crosses after `from`, up to `to` or the first thing in its way.
pub(crate) fn flight(ground: &Ground, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (aim, length) = (to - from, from.steps_to(to) as i32);
    (1..=length).scan(from, move |at, step| {
        // Where the line passes exactly between two cells, either will do.
        let nearest = [length, length - 1].map(|half| {
            let along = |span: i32| span.signum() * ((2 * span.abs() * step + half) / (2 * length));
            from + Cell::new(along(aim.x), along(aim.y))
        });
        *at = nearest.into_iter().find(|&next| passes(ground, *at, next, length == 1))?;
        Some(*at)
    })
}

/// A missile may brush a corner, but not squeeze between two, nor bend round one at arm's length.
fn passes(ground: &Ground, from: Cell, to: Cell, point_blank: bool) -> bool {
    let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    let corners = beside.iter().filter(|&&cell| ground.at(cell) == Terrain::Wall).count();
    !ground.at(to).is_opaque() && corners < if point_blank { 1 } else { 2 }
}
