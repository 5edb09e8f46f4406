//! A run as an onlooker follows it: narration, explanations, and forecasts played on a copy.

mod account;
#[cfg(feature = "window")]
mod appraisal;
mod explain;
#[cfg(feature = "window")]
mod export;
#[cfg(feature = "window")]
mod forecast;
#[cfg(feature = "window")]
mod foresight;
#[cfg(feature = "window")]
mod harm;
#[cfg(feature = "window")]
mod hearing;
#[cfg(feature = "window")]
mod impact;
mod intent;
#[cfg(feature = "window")]
mod landscape;
#[cfg(feature = "window")]
mod longing;
mod lookahead;
mod narrate;

#[cfg(feature = "window")]
mod preview;
mod wants;

pub(crate) use account::Account;
pub(crate) use explain::{act_explained, act_measured};
pub(crate) use intent::Intents;
pub(crate) use lookahead::{Lookahead, Scope};
#[cfg(feature = "window")]
pub(crate) use narrate::capitalised;
pub(crate) use narrate::{killer, messages};

#[cfg(all(test, feature = "window"))]
pub(crate) use wants::wants_in_words;
#[cfg(feature = "window")]
pub(crate) use {
    appraisal::{is_dangerous, odds, pace, watched_cells},
    export::to_level_file,
    forecast::{Forecast, list_maps, next_state, next_steps, path_under, sum_in_state},
    foresight::{Blow, Foresight, Stride, blow_after, cost_of},
    harm::{attacks_in_words, harm_of},
    hearing::heard,
    impact::{Impact, ambush},
    landscape::Landscape,
    longing::{Longing, Manner, longings},
    narrate::{Message, Tone, has_news, name_of, worth_logging},
    preview::{Preview, preview_throw},
};
