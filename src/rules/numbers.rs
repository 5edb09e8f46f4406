//! Numbers as designers write them, checked and turned into integers as they are read.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::field::{Coefficient, Distance};

const PARTS: f64 = 10_000.0;

fn checked(what: &str, value: f64, least: f64, most: f64) -> Result<f64, String> {
    if !value.is_finite() {
        Err(format!("the {what} {value} is not a finite number"))
    } else if value < least || value > most {
        Err(format!("the {what} {value} is not between {least} and {most}"))
    } else {
        Ok(value)
    }
}

/// In ten-thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Weight(pub i32);

impl TryFrom<f64> for Weight {
    type Error = String;

    fn try_from(weight: f64) -> Result<Self, String> {
        let parts = checked("weight", weight, -1000.0, 1000.0)? * PARTS;
        // A tiny weight still breaks ties, so it must not round to "left out".
        Ok(Self(if parts != 0.0 && parts.abs() < 1.0 { parts.signum() } else { parts.round() } as i32))
    }
}

impl Weight {
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / PARTS
    }
}

/// `1.5`, or `(0.5, 2.0)` for a weight that each individual draws for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WeightRange {
    pub least: Weight,
    pub most: Weight,
    /// Whether it is written as two, which may be equal.
    pub is_pair: bool,
}

impl WeightRange {
    /// `chance` is any number, and says how far along the range to go.
    pub fn pick(self, chance: impl FnOnce() -> u64) -> Weight {
        match u64::from(self.most.0.abs_diff(self.least.0)) {
            0 => self.least,
            width => Weight(self.least.0 + (chance() % 1001 * width / 1000) as i32),
        }
    }
}

impl<'de> Deserialize<'de> for WeightRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WeightVisitor)
    }
}

struct WeightVisitor;

impl<'de> Visitor<'de> for WeightVisitor {
    type Value = WeightRange;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a weight such as 1.5, or a range such as (0.5, 2.0)")
    }

    fn visit_f64<E: Error>(self, weight: f64) -> Result<WeightRange, E> {
        let weight = Weight::try_from(weight).map_err(E::custom)?;
        Ok(WeightRange { least: weight, most: weight, is_pair: false })
    }

    fn visit_i64<E: Error>(self, weight: i64) -> Result<WeightRange, E> {
        self.visit_f64(weight as f64)
    }

    fn visit_u64<E: Error>(self, weight: u64) -> Result<WeightRange, E> {
        self.visit_f64(weight as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<WeightRange, A::Error> {
        match [pair.next_element::<Weight>()?, pair.next_element()?, pair.next_element()?] {
            [Some(least), Some(most), None] if least <= most => {
                Ok(WeightRange { least, most, is_pair: true })
            }
            [Some(least), Some(most), None] => {
                let [least, most] = [least, most].map(Weight::to_f64);
                Err(Error::custom(format!("the range ({least}, {most}) is backwards")))
            }
            _ => Err(Error::custom("a range of weights is two numbers, such as (0.5, 2.0)")),
        }
    }
}

/// A part of a whole, from 0 to 1, in ten-thousandths.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Share(i64);

/// As it is written, so that a condition prints as its RON.
impl fmt::Debug for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to_f64())
    }
}

impl Share {
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / PARTS
    }

    /// This share of `whole`, rounded down.
    pub fn of(self, whole: u32) -> u32 {
        (self.0 * i64::from(whole) / PARTS as i64) as u32
    }

    /// Whether a chance of this share comes up. `draw` is any number.
    pub fn comes_up(self, draw: u64) -> bool {
        (draw % PARTS as u64) < self.0 as u64
    }

    /// How `part` out of `whole` compares with this share.
    pub fn compare(self, part: i64, whole: i64) -> std::cmp::Ordering {
        (part * PARTS as i64).cmp(&(self.0 * whole))
    }
}

impl TryFrom<f64> for Share {
    type Error = String;

    fn try_from(share: f64) -> Result<Self, String> {
        Ok(Self((checked("share", share, 0.0, 1.0)? * PARTS).round() as i64))
    }
}

/// A start value or a pull, in steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Steps(pub Distance);

impl TryFrom<f64> for Steps {
    type Error = String;

    fn try_from(steps: f64) -> Result<Self, String> {
        Ok(Self(Distance::hundredths((checked("value", steps, -10_000.0, 10_000.0)? * 100.0).round() as i32)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Flee {
    pub coefficient: Coefficient,
    /// It was written with more than two decimals.
    pub is_rounded: bool,
}

impl TryFrom<f64> for Flee {
    type Error = String;

    fn try_from(flee: f64) -> Result<Self, String> {
        let hundredths = checked("flee coefficient", flee, 0.01, 10.0)? * 100.0;
        let is_rounded = (hundredths - hundredths.round()).abs() > 1e-6;
        Ok(Self { coefficient: Coefficient::hundredths(hundredths.round() as u16), is_rounded })
    }
}

/// A whole number with limits. It is read as a float, or RON would answer `2.5` by asking for a comma.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Whole<const LEAST: u32, const MOST: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32> fmt::Debug for Whole<LEAST, MOST> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl<const LEAST: u32, const MOST: u32> TryFrom<f64> for Whole<LEAST, MOST> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if checked("number", value, LEAST.into(), MOST.into())?.fract() != 0.0 {
            return Err(format!("{value} is not a whole number"));
        }
        Ok(Self(value as u32))
    }
}

/// A whole number to add to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Offset(pub i32);

impl TryFrom<f64> for Offset {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let size = Whole::<0, 1000>::try_from(checked("number", value, -1000.0, 1000.0)?.abs())?;
        Ok(Self(size.0 as i32 * value.signum() as i32))
    }
}

pub(crate) type Amount = Whole<0, 1_000_000>;
pub(crate) type Positive = Whole<1, 1_000_000>;
/// A range of sight or sound. What it costs grows with its square.
pub(crate) type Radius = Whole<0, 200>;
/// Energy a turn. An act costs 100.
pub(crate) type Speed = Whole<0, 1000>;

/// Written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Colour(pub [u8; 3]);

impl Default for Colour {
    fn default() -> Self {
        Self([220, 220, 220])
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] =
            number.ok_or(format!("the colour \"{text}\" is not like \"#80c040\""))?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}
