//! `downhill check`: every fault in a folder of rules, in one go.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::batch::in_parallel;
use super::{Common, Failure, counted};
use crate::art::ArtFiles;
use crate::files::{Error, Problem};
use crate::populate::checked_ground;
use crate::rules::{KindId, Rules, Sources};
use crate::sounds::SoundFiles;
use crate::workbench::{
    read_for_faults, run_for_faults, search_for_exploits, unbuildable, unplayable, walled_in,
};

#[derive(Args)]
pub(super) struct Check {
    /// A folder of rules [default: --assets, or the built-in rules]
    #[arg(value_name = "DIR", conflicts_with = "assets")]
    folder: Option<PathBuf>,
    /// Run only this kind. May be repeated [default: those that the folder adds or changes]
    #[arg(long, value_name = "NAME")]
    kind: Vec<String>,
    /// Run every kind, as it does with no folder
    #[arg(long, conflicts_with = "kind")]
    all: bool,
}

/// Files with errors are set aside, so that the rest can still be checked.
fn load_what_loads(folder: Option<&Path>) -> Result<(Option<Rules>, Vec<Problem>), Error> {
    let (mut sources, mut errors) =
        folder.map_or_else(|| Ok((Sources::shipped(), Vec::new())), Sources::readable)?;
    let all = sources.clone();
    let rules = loop {
        let error = match Rules::from_sources(&sources) {
            Ok(rules) => break Some(rules),
            Err(error) => error,
        };
        let progress = sources.leave_out(&error);
        errors.extend(error.0);
        if !progress {
            break None;
        }
    };
    Ok((rules, all.without_knock_ons(errors)))
}

pub(super) fn run(args: Check, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let folder = args.folder.or(common.assets.clone());
    let (rules, mut errors) = load_what_loads(folder.as_deref())?;
    let assets = super::assets_flag(folder.as_deref());

    errors
        .extend(folder.iter().filter_map(|it| ArtFiles::under(it).decode().err()).flat_map(|error| error.0));
    errors
        .extend(folder.iter().filter_map(|it| SoundFiles::under(it).read().err()).flat_map(|error| error.0));
    let (mut kinds, mut warnings) = (0, Vec::new());
    if let Some(rules) = &rules {
        let examine_level =
            |level: crate::Level| checked_ground(&level, rules).map(|_| walled_in(&level, rules));
        match common.level().and_then(|level| level.map_or(Ok(None), examine_level)) {
            Ok(warning) => warnings.extend(warning.iter().map(Problem::to_string)),
            Err(error) => errors.extend(error.0),
        }
        if folder.is_some() {
            warnings.extend(unbuildable(&rules.0).iter().map(Problem::to_string));
        }
        let obstacle = unplayable(&rules.0);
        let is_wanted = |kind| args.all || folder.is_none() || !Rules::shipped().0.has_alike(kind);
        let mut ids: Vec<KindId> = Vec::new();
        if let Some(obstacle) = obstacle {
            // Trials need a player who can move.
            errors.push(obstacle);
        } else if args.kind.is_empty() {
            ids.extend(rules.0.kinds().filter(|(_, kind)| is_wanted(kind)).map(|(id, _)| id));
        } else {
            for name in &args.kind {
                match rules.0.kind_named(name) {
                    Ok(id) => ids.push(id),
                    Err(cause) => errors.push(Problem::new("--kind", cause)),
                }
            }
        }
        kinds = ids.len();
        let examine = |id: KindId| {
            let shown = run_for_faults(rules, id).into_iter().chain(search_for_exploits(rules, id));
            let shown = shown.map(|(problem, command)| format!("{problem}\n  to see it: {command}{assets}"));
            read_for_faults(&rules.0, id).iter().map(Problem::to_string).chain(shown).collect::<Vec<_>>()
        };
        warnings.extend(in_parallel(ids, "kinds", examine).concat());
    }

    for warning in warnings.iter() {
        writeln!(out, "warning: {warning}")?;
    }
    if kinds == 0 && errors.is_empty() {
        writeln!(out, "The folder changes no monster. Add --all to run every kind under its rules.")?;
    }
    writeln!(
        out,
        "Checked {}: {}, {}",
        counted(kinds, "kind"),
        counted(errors.len(), "error"),
        counted(warnings.len(), "warning")
    )?;
    out.flush()?;
    if errors.is_empty() { Ok(()) } else { Err(Error(errors).into()) }
}
