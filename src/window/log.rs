//! The messages of a run.

use serde::{Deserialize, Serialize};

use crate::inspect::{Message, Tone};

const KEPT: usize = 1000;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub message: Message,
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
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Log(pub Vec<Entry>);

impl Log {
    pub fn add(&mut self, text: impl Into<String>, tone: Tone, turn: u32) {
        let message = Message { text: text.into(), tone };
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
