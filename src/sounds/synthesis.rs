//! From a recipe to its samples.

use std::f32::consts::{PI, TAU};

use rand::RngExt;

use super::recipe::{Recipe, Tone, Wave};
use crate::dungeon::stream;

/// Samples a second.
pub(crate) const RATE: u32 = 48_000;
/// No tone begins faster, or it would click.
const QUICKEST_SWELL: f32 = 0.002;
/// A square or a saw keeps about this many harmonics.
const BRIGHTNESS: f32 = 4.0;

fn count(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

impl Recipe {
    pub fn seconds(&self) -> f32 {
        self.period.unwrap_or_else(|| self.tones.iter().map(|it| it.start + it.length).fold(0.01, f32::max))
    }

    pub fn samples(&self) -> Vec<f32> {
        let mut mixed = vec![0.0; count(self.seconds())];
        for (tone, number) in self.tones.iter().zip(0..) {
            let places = (0..mixed.len()).cycle().skip(count(tone.start));
            for (at, sample) in places.zip(peaking_at(tone.volume, tone.samples(number))) {
                mixed[at] += sample;
            }
        }
        peaking_at(self.volume, mixed)
    }
}

fn peaking_at(wanted: f32, mut samples: Vec<f32>) -> Vec<f32> {
    let peak = samples.iter().fold(f32::EPSILON, |peak, it| peak.max(it.abs()));
    for it in samples.iter_mut() {
        *it *= wanted / peak;
    }
    samples
}

impl Tone {
    fn samples(&self, number: u32) -> Vec<f32> {
        let (mut hiss, mut phase, mut filter) = (stream(0, "hiss", number), 0.0, Filter::default());
        let (mut pitch, glide) =
            (self.pitch.0, (self.pitch.1 / self.pitch.0).powf(1.0 / count(self.length) as f32));
        let sample = |place: usize| {
            (phase, pitch) = (f32::fract(phase + pitch / RATE as f32), pitch * glide);
            let wave = match self.wave {
                Wave::Sine => (TAU * phase).sin(),
                Wave::Square => filter.pass((phase - 0.5).signum(), pitch * BRIGHTNESS).low,
                Wave::Saw => filter.pass(2.0 * phase - 1.0, pitch * BRIGHTNESS).low,
                Wave::Noise => filter.pass(hiss.random_range(-1.0..1.0), pitch).band,
            };
            wave * self.loudness(place as f32 / RATE as f32)
        };
        (0..count(self.length)).map(sample).collect()
    }

    fn loudness(&self, time: f32) -> f32 {
        let rise = (self.swell * self.length).max(QUICKEST_SWELL);
        let shape = if time < rise { time / rise } else { (self.length - time) / (self.length - rise) };
        shape * shape * (0.6 + 0.4 * (TAU * self.flutter * time).cos())
    }
}

/// A state-variable filter.
#[derive(Clone, Copy, Default)]
struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    fn pass(&mut self, sample: f32, hertz: f32) -> Self {
        // Above a sixth of the rate it would ring without end.
        let step = 2.0 * (PI * (hertz / RATE as f32).min(1.0 / 6.0)).sin();
        self.low += step * self.band;
        self.band += step * (sample - self.low - self.band);
        *self
    }
}
