//! `downhill check`: every fault in a folder of rules, in one go.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::batch::in_parallel;
use super::{Common, Failure, counted};
use crate::art::ArtFiles;
use crate::files::{Error, Problem, tell};
use crate::mods::{self, About};
use crate::populate::checked_ground;
use crate::rules::{KindId, Rules, Sources};
use crate::sounds::SoundFiles;
use crate::workbench::{
    faults_of_levels, inert_parts, read_for_faults, run_for_faults, search_for_exploits, unbuildable,
    unplayable, unread_files, unused_parts, walled_in,
};

#[derive(Args)]
pub(super) struct Check {
    /// A folder of rules [default: --assets, or the built-in rules]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Run only this kind. May be repeated [default: those that the folder adds or changes]
    #[arg(long, value_name = "NAME")]
    kind: Vec<String>,
    /// Run every kind, as it does with no folder
    #[arg(long, conflicts_with = "kind")]
    all: bool,
    /// Only read the files. Running each kind takes about ten seconds
    #[arg(long)]
    quick: bool,
}

/// Files with errors are set aside, so that the rest can still be checked.
fn load_what_loads(folders: &[PathBuf]) -> Result<(Option<Rules>, Vec<Problem>), Error> {
    let (mut sources, mut errors) = Sources::readable(folders)?;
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
    let folders = common.folders_under(args.folder);
    let (rules, mut errors) = load_what_loads(&folders)?;
    let assets = super::assets_flags(&folders);

    let (art, sounds) = (ArtFiles::under(&folders), SoundFiles::under(&folders));
    errors.extend(art.decode().err().into_iter().chain(sounds.read().err()).flat_map(|error| error.0));
    errors.extend(folders.iter().filter_map(|folder| About::read(folder).err()));
    let (mut kinds, mut warnings) = (0, mods::clashes(&folders));
    // With a level to check, an empty folder stands for the built-in rules.
    if common.level.is_none() && errors.is_empty() {
        warnings.extend(folders.iter().filter_map(|folder| mods::emptiness(folder)).map(|it| it.to_string()));
    }
    let is_of_mods = |folder: &&PathBuf| !mods::mods_within(folder).is_empty();
    warnings.extend(
        folders.iter().filter(|it| !is_of_mods(it)).flat_map(|it| unread_files(it)).map(|it| it.to_string()),
    );
    let mut report = Report::default();
    if let Some(rules) = &rules {
        // What a broken file would have used must not be called unused.
        if errors.is_empty() {
            let idle = inert_parts(&rules.0).into_iter().chain(unused_parts(&rules.0, &art, &sounds));
            warnings.extend(idle.map(|problem| problem.to_string()));
            for (faults, doubts) in folders.iter().map(|folder| faults_of_levels(folder, rules)) {
                errors.extend(faults);
                warnings.extend(doubts.iter().map(Problem::to_string));
            }
        }
        let examine_level =
            |level: crate::Level| checked_ground(&level, rules).map(|_| walled_in(&level, rules));
        match common.level().and_then(|level| level.map_or(Ok(None), examine_level)) {
            Ok(warning) => warnings.extend(warning.iter().map(Problem::to_string)),
            Err(error) => errors.extend(error.0),
        }
        if !folders.is_empty() {
            warnings.extend(unbuildable(&rules.0).iter().map(Problem::to_string));
        }
        let obstacle = unplayable(&rules.0);
        let is_wanted = |kind| args.all || folders.is_empty() || !Rules::shipped().0.has_alike(kind);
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
        warnings.extend(ids.iter().flat_map(|&id| read_for_faults(&rules.0, id)).map(|it| it.to_string()));
        // Running is slow, so what reading has found is told first.
        report.tell(&errors, &warnings, out)?;
        let examine = |id: KindId| {
            let shown = run_for_faults(rules, id).into_iter().chain(search_for_exploits(rules, id));
            Vec::from_iter(
                shown.map(|(problem, command)| format!("{problem}\n  to see it: {command}{assets}")),
            )
        };
        if !args.quick {
            warnings.extend(in_parallel(ids, "kinds", examine).concat());
        } else if kinds > 0 {
            writeln!(out, "The kinds were read, and not run.")?;
        }
    }

    report.tell(&errors, &warnings, out)?;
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
    if errors.is_empty() { Ok(()) } else { Err(Failure::Ended(1)) }
}

/// How many of each have been told so far.
#[derive(Default)]
struct Report {
    errors: usize,
    warnings: usize,
}

impl Report {
    /// Tells those that are new.
    fn tell(&mut self, errors: &[Problem], warnings: &[String], out: &mut impl Write) -> std::io::Result<()> {
        for error in &errors[self.errors..] {
            tell(format_args!("error: {error}"));
        }
        for warning in &warnings[self.warnings..] {
            writeln!(out, "warning: {warning}")?;
        }
        (self.errors, self.warnings) = (errors.len(), warnings.len());
        out.flush()
    }
}
