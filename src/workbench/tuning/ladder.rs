//! The values worth trying for one number, and how large a change each is.

use crate::rules::{Dial, Unit};

/// Ranges to try for a want that has none.
const RANGES: [f64; 10] = [20.0, 12.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0];
const FACTORS: [f64; 17] =
    [0.9, 1.1, 0.75, 1.25, 0.5, 1.5, 0.25, 0.1, 2.0, 2.5, 3.0, 4.0, 6.0, 10.0, -0.5, -1.0, -3.0];
const COARSE_FACTORS: [f64; 4] = [0.3, 2.0, 4.0, -1.0];
/// The most values that are tried between a number and one that works.
const MOST_BETWEEN: u32 = 24;

/// A change of 1 doubles a number, or takes it to nothing.
pub(super) fn size(dial: &Dial, to: f64) -> f64 {
    match dial.value {
        from if from.is_infinite() => 1.0 + 1.0 / (1.0 + to),
        from => (to - from).abs() / scale(dial).abs(),
    }
}

/// Its value, unless that is too small to take multiples of.
fn scale(dial: &Dial) -> f64 {
    match dial.unit {
        Unit::Whole(..) => dial.value.max(2.0),
        _ if dial.value == 0.0 => 0.5,
        _ => dial.value,
    }
}

pub(super) fn fine(dial: &Dial) -> Vec<f64> {
    let multiples = FACTORS.map(|factor| scale(dial) * factor);
    match dial.unit {
        _ if dial.value.is_infinite() => tidy(dial, RANGES),
        Unit::Share => tidy(dial, (0..=20).map(|n| f64::from(n) / 20.0)),
        Unit::Whole(..) => tidy(dial, (-5..=5).map(|by| dial.value + f64::from(by)).chain(multiples)),
        Unit::Weight | Unit::Flee => tidy(dial, multiples),
    }
}

/// For trying two numbers at once.
pub(super) fn coarse(dial: &Dial) -> Vec<f64> {
    match dial.unit {
        _ if dial.value.is_infinite() => tidy(dial, [2.0, 4.0, 8.0]),
        Unit::Share => tidy(dial, [0.1, 0.5, 0.9]),
        _ => tidy(dial, COARSE_FACTORS.map(|factor| scale(dial) * factor)),
    }
}

/// Those that are a smaller change than `to`, in the same direction.
pub(super) fn short_of(dial: &Dial, to: f64) -> Vec<f64> {
    let from = if dial.value.is_infinite() { to + f64::from(MOST_BETWEEN) / 2.0 } else { dial.value };
    let stride = ((to - from).abs() / f64::from(MOST_BETWEEN)).max(dial.step()).copysign(to - from);
    let values = tidy(dial, (1..=MOST_BETWEEN).map(|n| from + stride * f64::from(n)));
    values.into_iter().filter(|&it| size(dial, it) < size(dial, to) && (to - it) * stride > 0.0).collect()
}

/// The smallest change first.
fn tidy(dial: &Dial, values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> =
        values.into_iter().map(|it| dial.round(it)).filter(|&it| it != dial.value).collect();
    values.sort_by(|&a, &b| size(dial, a).total_cmp(&size(dial, b)).then(a.total_cmp(&b)));
    values.dedup();
    values
}
