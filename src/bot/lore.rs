//! The shipped effects that the bots have learnt the use of, as a player would.

use crate::rules::Effect;

pub(super) const AFRAID: Effect = Effect::new("Afraid");
pub(super) const FRENZIED: Effect = Effect::new("Frenzied");
pub(super) const POISONED: Effect = Effect::new("Poisoned");
pub(super) const PREY: Effect = Effect::new("Prey");
pub(super) const SILENT: Effect = Effect::new("Silent");
