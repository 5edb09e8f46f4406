//! A sound as a designer writes it: a few tones, added up.

use serde::Deserialize;

const MOST_TONES: usize = 32;
/// In seconds.
const LONGEST: f32 = 12.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub(crate) struct Recipe {
    /// What the screen says where it comes from out of sight.
    pub caption: String,
    /// Its peak.
    pub volume: f32,
    /// If it is a loop, its seconds. Tones that run past the end carry on from the start.
    pub period: Option<f32>,
    pub(super) tones: Vec<Tone>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    caption: String,
    #[serde(default = "full")]
    volume: f32,
    period: Option<f32>,
    tones: Vec<Tone>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Wave {
    Sine,
    Square,
    Saw,
    /// A hiss in a band round the pitch.
    Noise,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tone {
    pub wave: Wave,
    /// In hertz, at its start and at its end.
    pub pitch: (f32, f32),
    #[serde(default)]
    pub start: f32,
    pub length: f32,
    /// The share of its length over which it swells. It dies away over the rest.
    #[serde(default)]
    pub swell: f32,
    /// How many times a second it throbs.
    #[serde(default)]
    pub flutter: f32,
    #[serde(default = "full")]
    pub volume: f32,
}

fn full() -> f32 {
    1.0
}

impl TryFrom<Written> for Recipe {
    type Error = String;

    fn try_from(Written { caption, volume, period, tones }: Written) -> Result<Self, String> {
        if tones.len() > MOST_TONES {
            return Err(format!("a sound may have {MOST_TONES} tones at most"));
        }
        let of_tones = tones.iter().flat_map(|tone| {
            [
                ("pitch", tone.pitch.0, 20.0..=10_000.0),
                ("pitch", tone.pitch.1, 20.0..=10_000.0),
                ("start", tone.start, 0.0..=LONGEST),
                ("length", tone.length, 0.005..=LONGEST),
                ("swell", tone.swell, 0.0..=0.99),
                ("flutter", tone.flutter, 0.0..=200.0),
                ("volume", tone.volume, 0.0..=1.0),
            ]
        });
        let own = [("volume", volume, 0.0..=1.0), ("period", period.unwrap_or(LONGEST), 0.1..=LONGEST)];
        match own.into_iter().chain(of_tones).find(|(_, value, range)| !range.contains(value)) {
            Some((field, value, range)) => {
                Err(format!("the {field} {value} is not between {} and {}", range.start(), range.end()))
            }
            None => Ok(Self { caption, volume, period, tones }),
        }
    }
}
