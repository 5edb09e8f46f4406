//! The designer's instruments: faults in the rules, by reading them and by running them, and what
//! a change to them does to whole runs.

mod census;
mod comparison;
mod exploits;
mod implication;
mod inert;
mod playability;
mod reading;
mod scene;
mod sites;
mod strays;
mod symptoms;
mod trials;
mod tuning;
mod unused;

pub(crate) use census::{Census, Subject};
pub(crate) use comparison::{Row, compare};
pub(crate) use exploits::{Bout, search_for_exploits};
pub(crate) use inert::inert_parts;
pub(crate) use playability::{unbuildable, unplayable, walled_in};
pub(crate) use reading::read_for_faults;
pub(crate) use scene::{SCENES, SEEDS, Scene, Script};
#[cfg(feature = "window")]
pub(crate) use scene::{Wish, Wished, caption_of, script_of};
pub(crate) use strays::{faults_of_levels, unread_files};
pub(crate) use trials::run_for_faults;
pub(crate) use tuning::{Tuned, Tuner};
pub(crate) use unused::unused_parts;

use crate::files::Problem;
use crate::rules::{Kind, RuleSet, Source};

/// Points at the `nth` time that `needle` stands in the kind's own file, if it does.
fn warning(kind: &Kind, needle: &str, nth: usize, cause: String) -> Problem {
    Problem::new(&kind.source.name, cause).at_nth(nth, needle, &kind.source.text)
}

/// The files in these folders that a designer has written or changed, by the name that each declares, in lower case.
/// Under the built-in rules alone, that is all of them.
fn own_files<'a>(rules: &'a RuleSet, folders: &[&str]) -> std::collections::BTreeMap<String, &'a Source> {
    let mut files = rules.sources.by_name(folders);
    if rules.sources.laid_over().next().is_some() {
        let own = Vec::from_iter(rules.sources.own().map(|(_, source)| &source.name));
        files.retain(|_, source| own.contains(&&source.name));
    }
    files
}
