//! A short fill from one goal with nothing in the way, which needs no search at all.

use super::map::stored;
use super::{Distance, Field, Goal, Grid, Moves};

/// Beyond this, a clearing is too rare to look for.
const LONGEST: Distance = Distance::steps(32);

/// Writes the values out if the field's whole box is floor, and returns whether it was. The box
/// must be no larger than `range` allows.
pub(super) fn fill(grid: &Grid, goal: Goal, range: Distance, field: &mut Field) -> bool {
    let (area, stride) = (field.layout.area, field.layout.stride);
    let (width, height) = (area.width() as usize, area.height() as usize);
    let short = (Distance::ZERO..=LONGEST).contains(&range) && (-LONGEST..=range).contains(&goal.start);
    if !(short && grid.moves == Moves::Eight && grid.is_floor(area)) {
        return false;
    }
    let (start, centre, step) =
        (stored(goal.start, grid.moves) as i32, goal.cell - area.first(), grid.moves.unit());
    for (row, y) in field.values.chunks_exact_mut(stride).skip(1).take(height).zip(0..) {
        let down = (y - centre.y).abs();
        for (value, x) in row[1..=width].iter_mut().zip(0..width as i32) {
            *value = start + (x - centre.x).abs().max(down) * step;
        }
    }
    (field.cut_short, field.partial) = (true, false);
    true
}
