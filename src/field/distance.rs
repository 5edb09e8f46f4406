//! Fixed-point lengths, and the factor that turns a map into a flee map.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A length or a map value, in fixed point. Hundredths of a step and octile diagonals are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Distance(pub(super) i64);

impl Distance {
    /// The least common multiple of the units that fields store.
    pub(super) const TICKS_PER_STEP: i64 = 10_200;

    /// No distance at all.
    pub const ZERO: Distance = Distance(0);

    /// A whole number of steps.
    pub const fn steps(steps: i32) -> Self {
        Self(steps as i64 * Self::TICKS_PER_STEP)
    }

    /// A number of hundredths of a step.
    pub const fn hundredths(hundredths: i32) -> Self {
        Self(hundredths as i64 * (Self::TICKS_PER_STEP / 100))
    }

    /// The value in steps, for showing.
    pub fn to_steps(self) -> f64 {
        self.0 as f64 / Self::TICKS_PER_STEP as f64
    }

    /// The value in hundredths of a step, rounded towards zero, for weighing one map against
    /// another in integers. It is exact unless moves are octile.
    #[inline]
    pub const fn to_hundredths(self) -> i64 {
        self.0 / (Self::TICKS_PER_STEP / 100)
    }
}

impl Add for Distance {
    type Output = Distance;

    fn add(self, other: Distance) -> Distance {
        Distance(self.0.saturating_add(other.0))
    }
}

impl Sub for Distance {
    type Output = Distance;

    fn sub(self, other: Distance) -> Distance {
        Distance(self.0.saturating_sub(other.0))
    }
}

impl Neg for Distance {
    type Output = Distance;

    fn neg(self) -> Distance {
        Distance(self.0.saturating_neg())
    }
}

/// Shows steps, to two decimals at most.
impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        ((self.to_steps() * 100.0).round() / 100.0 + 0.0).fmt(f)
    }
}

/// What a map is multiplied by, negated, before the flee rescan. The default is 1.2.
///
/// At 1 or less a mover backs into the nearest corner. The higher it is, the closer a mover will
/// pass to the danger to reach somewhere farther from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "steering", derive(bevy::reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Coefficient(pub(super) u16);

impl Coefficient {
    /// `hundredths(160)` is 1.6.
    pub const fn hundredths(hundredths: u16) -> Self {
        Self(hundredths)
    }

    /// The reverse of [`Coefficient::hundredths`].
    pub const fn to_hundredths(self) -> u16 {
        self.0
    }
}

impl Default for Coefficient {
    fn default() -> Self {
        Self(120)
    }
}

impl fmt::Display for Coefficient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.0) / 100.0).fmt(f)
    }
}
