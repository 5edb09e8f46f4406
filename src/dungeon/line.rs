//! The straight lines that missiles take.

use super::Ground;
use crate::field::Cell;

/// The cells that a missile crosses after `from`, up to `to` or the first thing in its way. It
/// passes wherever sight does, and through smoke too.
pub(crate) fn flight(ground: &Ground, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    flight_past(|cell| ground.at(cell).is_solid(), from, to)
}

/// The same, by another account of what is solid.
pub(crate) fn flight_past(
    is_solid: impl Fn(Cell) -> bool,
    from: Cell,
    to: Cell,
) -> impl Iterator<Item = Cell> {
    (1..=from.steps_to(to) as i32).map_while(move |step| {
        // Where the line passes exactly between two cells, either will do.
        [true, false].into_iter().map(|side| along(from, to, step, side)).find(|&next| !is_solid(next))
    })
}

/// The cells after `from` on the line through `aim`, without end. There are none if the two are the same.
pub(crate) fn ray(from: Cell, aim: Cell) -> impl Iterator<Item = Cell> {
    (1..).take_while(move |_| from != aim).map(move |step| along(from, aim, step, true))
}

/// As much of `line` as ends at the first cell that stops it.
pub(crate) fn up_to(
    line: impl Iterator<Item = Cell>,
    stops: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    let mut has_stopped = false;
    line.take_while(move |&cell| !std::mem::replace(&mut has_stopped, stops(cell)))
}

/// The cell this many steps along the line. `rounds_up` picks one of two that the line passes exactly between.
fn along(from: Cell, to: Cell, step: i32, rounds_up: bool) -> Cell {
    let (aim, length) = (to - from, from.steps_to(to) as i32);
    let half = length - i32::from(!rounds_up);
    let part = |span: i32| span.signum() * ((2 * span.abs() * step + half) / (2 * length));
    from + Cell::new(part(aim.x), part(aim.y))
}

/// Whether two open cells see each other. It gives what a [`View`](super::View) from either would,
/// at the cost of the cells between.
pub(crate) fn in_line(ground: &Ground, from: Cell, to: Cell) -> bool {
    let length = from.steps_to(to) as i32;
    // Where the line passes exactly between two cells, it must keep to one side all the way.
    [true, false]
        .into_iter()
        .any(|side| (1..length).all(|step| !ground.blocks_sight(along(from, to, step, side))))
}

/// Whether a blast, a flash or an aura at `from` reaches `to`. It needs the line that sight does, but it
/// passes through smoke and grass, and not between two walls that meet at a corner.
pub(crate) fn is_unobstructed(ground: &Ground, from: Cell, to: Cell) -> bool {
    let is_solid = |cell: Cell| ground.at(cell).is_solid();
    let length = from.steps_to(to) as i32;
    [true, false].into_iter().any(|side| {
        (1..=length).all(|step| {
            let [last, next] = [step - 1, step].map(|step| along(from, to, step, side));
            let is_diagonal = last.x != next.x && last.y != next.y;
            let is_sealed =
                is_diagonal && is_solid(Cell::new(last.x, next.y)) && is_solid(Cell::new(next.x, last.y));
            !is_sealed && (next == to || !is_solid(next))
        })
    })
}
