//! The straight lines that missiles take.

use super::Ground;
use crate::field::Cell;

/// The cells that a missile crosses after `from`, up to `to` or the first thing in its way. It
/// passes wherever sight does, and through smoke too.
pub(crate) fn flight(ground: &Ground, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (aim, length) = (to - from, from.steps_to(to) as i32);
    (1..=length).map_while(move |step| {
        // Where the line passes exactly between two cells, either will do.
        let mut nearest = [length, length - 1].into_iter().map(|half| {
            let along = |span: i32| span.signum() * ((2 * span.abs() * step + half) / (2 * length));
            from + Cell::new(along(aim.x), along(aim.y))
        });
        nearest.find(|&next| !ground.at(next).is_solid())
    })
}

/// Whether two open cells see each other. It gives what a [`View`](super::View) from either would,
/// at the cost of the cells between.
pub(crate) fn in_line(ground: &Ground, from: Cell, to: Cell) -> bool {
    is_clear(from, to, |cell| ground.blocks_sight(cell))
}

/// Whether nothing solid stands between them.
pub(crate) fn is_unobstructed(ground: &Ground, from: Cell, to: Cell) -> bool {
    is_clear(from, to, |cell| ground.at(cell).is_solid())
}

fn is_clear(from: Cell, to: Cell, blocks: impl Fn(Cell) -> bool) -> bool {
    let (aim, length) = (to - from, from.steps_to(to) as i32);
    // Where the line passes exactly between two cells, it must keep to one side all the way.
    [length, length - 1].into_iter().any(|half| {
        (1..length).all(|step| {
            let along = |span: i32| span.signum() * ((2 * span.abs() * step + half) / (2 * length));
            !blocks(from + Cell::new(along(aim.x), along(aim.y)))
        })
    })
}
