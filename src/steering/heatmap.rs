//! Part of a map or of an agent's sum, copied out for someone to look at.

use super::maps::{HERE, UNREACHABLE};
use super::{Crowd, MapReader, Target, Want};
use crate::field::{Area, Cell, Distance};

/// What stands out on a [`Heatmap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Landmark {
    /// One of the map's goals.
    Goal,
    /// No neighbour has a lower sum, although the lead still falls.
    FalseMinimum,
}

/// One cell of a [`Heatmap`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The map's value, or the sum.
    pub value: Distance,
    /// Its lowest neighbour, if that is lower.
    pub downhill: Option<Cell>,
    /// What stands out here.
    pub landmark: Option<Landmark>,
}

/// The values in a box. Have the maps [filled everywhere](super::MapRequests::ask_everywhere) first.
#[derive(Clone, Debug, Default)]
pub struct Heatmap {
    area: Area,
    spots: Vec<Option<Spot>>,
}

impl Heatmap {
    /// One want's map, before its weight.
    pub fn of_map(reader: &MapReader<impl Crowd>, want: &Want, area: Area) -> Self {
        let goals = reader.map(want).and_then(|map| map.goals.as_ref());
        let is_goal = |cell: Cell| match want.target() {
            Target::Place(goal) => goal == cell,
            Target::GoalsBut(_, but) if but == cell => goals.is_some_and(|it| it.has_fixture_at(cell)),
            _ => goals.is_some_and(|goals| goals.contains(cell)),
        };
        Self::over(area, |cell| {
            let values = reader.distances_round(want, cell);
            let shows =
                values[HERE] != UNREACHABLE && (reader.grid.tile(cell).cost().is_some() || is_goal(cell));
            let down = reader.ways_down(want, cell).min_by_key(|&(_, distance)| distance);
            shows.then(|| Spot {
                value: Distance::hundredths(values[HERE]),
                downhill: down.map(|(next, _)| next),
                landmark: is_goal(cell).then_some(Landmark::Goal),
            })
        })
    }

    /// The sum that an agent now `at` would find in each cell that it could get to.
    pub fn of_sum(reader: &MapReader<impl Crowd>, wants: &[Want], at: Cell, area: Area) -> Self {
        let counted = reader.sum(wants, at).counted;
        Self::over(area, |cell| {
            reader.grid.tile(cell).cost()?;
            let survey = reader.survey(wants, cell, None);
            // Where other wants count, the sums would not compare.
            if !counted.contains(&true)
                || (0..wants.len())
                    .any(|place| survey.counts(place) != counted.get(place).is_some_and(|&it| it))
            {
                return None;
            }
            let here = survey.here();
            let down = survey.exits().filter(|exit| exit.sum < here.sum).min_by_key(|exit| exit.sum);
            let lead_falls = survey.down_the_lead().next().is_some();
            Some(Spot {
                value: Distance::hundredths((here.sum / 10_000).clamp(-1 << 30, 1 << 30) as i32),
                downhill: down.map(|exit| exit.cell),
                landmark: (down.is_none() && lead_falls).then_some(Landmark::FalseMinimum),
            })
        })
    }

    fn over(area: Area, spot: impl FnMut(Cell) -> Option<Spot>) -> Self {
        Self { area, spots: area.cells().map(spot).collect() }
    }

    /// The box that it covers.
    pub fn area(&self) -> Area {
        self.area
    }

    /// `None` where there is no value.
    pub fn at(&self, cell: Cell) -> Option<Spot> {
        self.spots[self.area.index(cell)?]
    }
}

/// Colours for a span of values: warm and light at the lowest, cool and dark at the highest.
/// Lightness falls all the way, so it reads without colour vision too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Palette {
    /// The value with the lightest colour.
    pub lowest: Distance,
    /// The value with the darkest.
    pub highest: Distance,
}

impl Palette {
    /// `None` if there are no values.
    pub fn over(values: impl IntoIterator<Item = Distance>) -> Option<Self> {
        let spans = values.into_iter().map(|value| Self { lowest: value, highest: value });
        spans.reduce(|a, b| Self { lowest: a.lowest.min(b.lowest), highest: a.highest.max(b.highest) })
    }

    /// In sRGB.
    pub fn colour(self, value: Distance) -> [u8; 3] {
        let span = (self.highest - self.lowest).to_steps().max(f64::EPSILON);
        Self::along((value - self.lowest).to_steps() / span)
    }

    /// The colour at `share` of the way from the lowest value to the highest.
    pub fn along(share: f64) -> [u8; 3] {
        const STOPS: [[f64; 3]; 5] =
            [[250., 225., 60.], [245., 140., 70.], [200., 70., 125.], [120., 20., 165.], [20., 15., 130.]];
        let place = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
        let before = (place as usize).min(STOPS.len() - 2);
        let blend =
            |n: usize| STOPS[before][n] + (STOPS[before + 1][n] - STOPS[before][n]) * (place - before as f64);
        [0, 1, 2].map(|n| blend(n).round() as u8)
    }
}
