//! The colours of a heatmap, the same in the window and in a picture.

use crate::field::Distance;

/// From warm and light at the lowest value to cool and dark at the highest. Lightness falls all the
/// way, so it reads without colour vision too.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeatScale {
    pub lowest: Distance,
    pub highest: Distance,
}

impl HeatScale {
    pub fn over(values: impl Iterator<Item = Distance>) -> Option<Self> {
        let scales = values.map(|value| Self { lowest: value, highest: value });
        scales.reduce(|a, b| Self { lowest: a.lowest.min(b.lowest), highest: a.highest.max(b.highest) })
    }

    pub fn colour(self, value: Distance) -> [u8; 3] {
        let span = (self.highest - self.lowest).to_steps().max(f64::EPSILON);
        Self::along((value - self.lowest).to_steps() / span)
    }

    /// `share` runs from 0, the lowest, to 1.
    pub fn along(share: f64) -> [u8; 3] {
        colorous::PLASMA.eval_continuous(0.95 * (1.0 - share)).into_array()
    }
}
