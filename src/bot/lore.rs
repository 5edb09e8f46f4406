//! The shipped effects that the bots have learnt the use of, as a player would.

use crate::rules::Effect;

pub(super) const CAPTIVE: Effect = Effect::new("Captive");
pub(super) const FRENZIED: Effect = Effect::new("Frenzied");
pub(super) const POISONED: Effect = Effect::new("Poisoned");
pub(super) const SILENT: Effect = Effect::new("Silent");
