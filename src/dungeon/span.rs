//! An inclusive range of whole numbers, written `(1, 4)`.

use std::fmt;

use rand::RngExt;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Stream;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SpanVisitor)
    }
}

struct SpanVisitor;

impl<'de> Visitor<'de> for SpanVisitor {
    type Value = Span;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the least and the most, such as (2, 4)")
    }

    fn visit_u64<E: Error>(self, one: u64) -> Result<Span, E> {
        Err(E::custom(format!(
            "this is the least and the most, such as (2, 4); for just {one}, write ({one}, {one})"
        )))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<Span, A::Error> {
        match [pair.next_element::<f64>()?, pair.next_element()?, pair.next_element()?] {
            [Some(least), Some(most), None] => Span::try_from((least, most)).map_err(Error::custom),
            _ => Err(Error::custom("this is two numbers, the least and the most, such as (2, 4)")),
        }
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
        if self.least == self.most {
            write!(f, "{}", self.least)
        } else {
            write!(f, "{}-{}", self.least, self.most)
        }
    }
}
