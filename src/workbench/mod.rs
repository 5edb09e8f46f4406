//! The designer's instruments: faults in the rules, by reading them and by running them, and what
//! a change to them does to whole runs.

mod census;
mod comparison;
mod exploits;
mod implication;
mod playability;
mod reading;
mod scene;
mod symptoms;
mod trials;
mod tuning;

pub(crate) use census::Census;
pub(crate) use comparison::{Row, compare};
pub(crate) use exploits::{Bout, search_for_exploits};
pub(crate) use playability::{unbuildable, unplayable, walled_in};
pub(crate) use reading::read_for_faults;
#[cfg(feature = "window")]
pub(crate) use scene::{SCENES, Wish, Wished, caption_of, script_of};
pub(crate) use scene::{SEEDS, Scene, Script};
pub(crate) use trials::run_for_faults;
pub(crate) use tuning::{Tuned, Tuner};

use crate::files::Problem;
use crate::rules::Kind;

/// Points at the `nth` time that `needle` stands in the kind's own file, if it does.
fn warning(kind: &Kind, needle: &str, nth: usize, cause: String) -> Problem {
    Problem::new(&kind.source.name, cause).at_nth(nth, needle, &kind.source.text)
}
