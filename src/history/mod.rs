//! Recordings, and rewinding. A recording's actions are enough for the logic that made one to play it
//! again. Beside them is what each turn looked like, so that any later logic can still show it.

mod frame;
#[cfg(feature = "window")]
mod playback;
mod recorder;
#[cfg(feature = "window")]
mod showing;
#[cfg(feature = "window")]
mod spells;
#[cfg(feature = "window")]
mod timeline;
mod verify;

use frame::Frame;
#[cfg(feature = "window")]
pub(crate) use playback::Playback;
pub(crate) use recorder::Recorder;
use serde::{Deserialize, Serialize};
#[cfg(feature = "window")]
pub(crate) use timeline::Timeline;
pub(crate) use verify::verify;

use super::{Action, Snapshot};
use crate::files::packed::Format;
use crate::rules::Sources;

const FORMAT: Format = Format { name: "recording", version: 3 };

/// Goes up whenever the same rules and actions would give another run, or another hash. A test
/// that verifies a stored recording fails until it does.
pub(crate) const LOGIC: u32 = 3;

/// A line of a recording.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    /// The start, each change of rules, and each time that another version took up the run.
    Rules {
        logic: u32,
        seed: u64,
        rules: std::sync::Arc<Sources>,
        snapshot: Box<Snapshot>,
    },
    Turn(Frame),
    /// On each new depth and every so often, to seek to.
    Snapshot(Box<Snapshot>),
    /// Of the whole state, in hexadecimal.
    Hash(String),
    /// The game panicked while playing this.
    Attempt(Action),
}
