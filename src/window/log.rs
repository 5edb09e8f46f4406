//! The messages of a run.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::inspect::{self, Tone};

const KEPT: usize = 1000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Log>();
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub message: inspect::Message,
    pub turn: u32,
    repeats: u32,
}

impl Entry {
    pub fn text(&self) -> String {
        match self.repeats {
            1 => self.message.text.clone(),
            repeats => format!("{} (×{repeats})", self.message.text),
        }
    }
}

/// Oldest first.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Log(pub Vec<Entry>);

/// Trouble for the log, from before there was one.
#[derive(Message)]
pub(crate) struct Warning(pub String);

impl Log {
    pub fn add(&mut self, text: impl ToString, tone: Tone, turn: u32) {
        let message = inspect::Message { text: text.to_string(), tone };
        match self.0.last_mut().filter(|last| last.message == message) {
            Some(last) => (last.repeats, last.turn) = (last.repeats.saturating_add(1), turn),
            None => self.0.push(Entry { message, turn, repeats: 1 }),
        }
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }

    pub fn last(&self, count: usize) -> &[Entry] {
        &self.0[self.0.len().saturating_sub(count)..]
    }
}
