//! `downhill check`: every fault in a folder of rules, in one go.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::batch::in_parallel;
use super::{Common, Failure};
use crate::art::ArtFiles;
use crate::files::{Error, Problem};
use crate::rules::{KindId, Rules, Sources};
use crate::workbench::{read_for_faults, run_for_faults, search_for_exploits};

#[derive(Args)]
pub(super) struct Check {
    /// A folder of rules [default: --assets, or the built-in rules]
    #[arg(value_name = "DIR", conflicts_with = "assets")]
    folder: Option<PathBuf>,
    /// Run only this kind. May be repeated [default: every kind]
    #[arg(long, value_name = "NAME")]
    kind: Vec<String>,
}

/// Files with errors are set aside, so that the rest can still be checked.
fn load_what_loads(folder: Option<&Path>) -> Result<(Option<Rules>, Vec<Problem>), Error> {
    let (mut sources, mut errors) =
        folder.map_or_else(|| Ok((Sources::shipped(), Vec::new())), Sources::readable)?;
    loop {
        match Rules::from_sources(&sources) {
            Ok(rules) => return Ok((Some(rules), errors)),
            Err(error) => {
                let progress = sources.leave_out(&error);
                errors.extend(error.0);
                if !progress {
                    return Ok((None, errors));
                }
            }
        }
    }
}

pub(super) fn run(args: Check, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let folder = args.folder.or(common.assets.clone());
    let (rules, mut errors) = load_what_loads(folder.as_deref())?;
    let assets = super::assets_flag(folder.as_deref());

    errors
        .extend(folder.iter().filter_map(|it| ArtFiles::under(it).decode().err()).flat_map(|error| error.0));
    let (mut kinds, mut warnings) = (0, Vec::new());
    if let Some(rules) = &rules {
        let level = common
            .level()
            .and_then(|it| it.map(|it| crate::populate::checked_ground(&it, rules)).transpose());
        errors.extend(level.err().into_iter().flat_map(|error| error.0));
        let ids: Vec<KindId> = match args.kind.is_empty() {
            true => rules.0.kinds().map(|(id, _)| id).collect(),
            false => {
                let named = args.kind.iter().map(|name| rules.0.kind_named(name));
                named
                    .filter_map(|it| it.map_err(|cause| errors.push(Problem::new("--kind", cause))).ok())
                    .collect()
            }
        };
        kinds = ids.len();
        let examine = |id: KindId| {
            let shown = run_for_faults(rules, id).into_iter().chain(search_for_exploits(rules, id));
            let shown = shown.map(|(problem, command)| format!("{problem}\n  to see it: {command}{assets}"));
            read_for_faults(&rules.0, id).iter().map(Problem::to_string).chain(shown).collect::<Vec<_>>()
        };
        warnings = in_parallel(ids, "kinds", examine).concat();
    }

    warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
    let counted = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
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
