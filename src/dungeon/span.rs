//! An inclusive range of whole numbers, written `(1, 4)`.

use std::fmt;

use rand::RngExt;
use serde::Deserialize;

use super::Stream;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "(f64, f64)")]
pub(crate) struct Span {
    pub least: u32,
    pub most: u32,
}

impl std::ops::Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.least.saturating_add(other.least), self.most.saturating_add(other.most))
    }
}

impl Span {
    /// Low enough that no sum or product of a few can overflow.
    pub const LIMIT: u32 = 1_000_000;

    pub const fn new(least: u32, most: u32) -> Self {
        Self { least, most }
    }

    pub fn contains(self, value: u32) -> bool {
        (self.least..=self.most).contains(&value)
    }

    pub fn roll(self, stream: &mut Stream) -> u32 {
        stream.random_range(self.least..=self.most)
    }
}

impl TryFrom<(f64, f64)> for Span {
    type Error = String;

    fn try_from((least, most): (f64, f64)) -> Result<Self, String> {
        let fits = |end: f64| end.fract() == 0.0 && (0.0..=Self::LIMIT.into()).contains(&end);
        if let Some(end) = [least, most].into_iter().find(|&end| !fits(end)) {
            Err(format!("{end} is not a whole number from 0 to {}", Self::LIMIT))
        } else if least > most {
            Err(format!("the range ({least}, {most}) is backwards"))
        } else {
            Ok(Self::new(least as u32, most as u32))
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.least == self.most {
            true => write!(f, "{}", self.least),
            false => write!(f, "{}-{}", self.least, self.most),
        }
    }
}
