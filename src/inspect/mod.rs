//! A run as an onlooker follows it: narration, explanations, and forecasts played on a copy.

mod account;
mod appraisal;
mod export;
mod forecast;
mod intent;
mod narrate;
mod preview;
pub(crate) use account::Account;
#[cfg(test)]
pub(crate) use appraisal::wants_in_words;
pub(crate) use appraisal::{odds, watched_cells};
pub(crate) use export::to_level_file;
pub(crate) use forecast::{Forecast, Forecaster, act_explained, chart_map, list_maps};
pub(crate) use intent::Intents;
pub(crate) use narrate::{Message, Tone, killer, messages};
pub(crate) use preview::{Preview, Previewer};
