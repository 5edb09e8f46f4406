//! `downhill tune`: numbers for one kind that make its scenes pass.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Common, Failure, counted};
use crate::files::Problem;
use crate::rules::{Rules, Tweak, write_tweaks};
use crate::workbench::{Scene, Tuned, Tuner};

#[derive(Args)]
pub(super) struct Tune {
    /// A folder of rules, with scenes in its tests/ [default: --assets]
    #[arg(value_name = "DIR", required_unless_present = "assets")]
    folder: Option<PathBuf>,
    /// The kind whose numbers may change
    #[arg(long, value_name = "NAME")]
    kind: String,
    /// Write the change to the kind's file
    #[arg(long)]
    write: bool,
}

pub(super) fn run(args: Tune, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let folders = common.folders_under(args.folder);
    let (rules, scenes) = (super::load_rules(&folders)?, Scene::under(&folders)?);
    let folder = folders.last().cloned().unwrap_or_default();
    let kind = rules.0.kind_named(&args.kind).map_err(|cause| Problem::new("--kind", cause))?;
    let (name, mut tuner) = (&rules.0[kind].name, Tuner::new(&rules, kind, &scenes)?);
    for scene in tuner.left_out() {
        writeln!(out, "{scene} fails too, but has no {name} in it.")?;
    }
    match tuner.tally() {
        (_, 0) => {
            return Err(Problem::new(folder.display(), format!("has no scene with a {name} in it")).into());
        }
        (0, all) => {
            return Ok(writeln!(
                out,
                "The {name} passes its {}: there is nothing to change.",
                counted(all, "scene")
            )?);
        }
        (failing, all) => writeln!(out, "The {name} fails {failing} of {}.", counted(all, "scene"))?,
    }
    out.flush()?;

    let style = ProgressStyle::with_template("{spinner} {pos} changes tried, in {elapsed}");
    let progress = ProgressBar::new_spinner().with_style(style.expect("the template is sound"));
    let tuned = tuner.search(&|tries| progress.set_position(tries as u64));
    progress.finish_and_clear();
    match tuned {
        Tuned::Found(tweaks, unseen) => {
            // Before any more is printed, so that a closed pipe cannot stop it.
            let written = args.write.then(|| write_tweaks(&folders, &tweaks));
            writeln!(
                out,
                "This passes, also on seeds {} to {}, which it was not sought on:",
                unseen.start(),
                unseen.end()
            )?;
            tell(&tweaks, &rules, out)?;
            match written.transpose()? {
                Some(files) => files.iter().try_for_each(|file| writeln!(out, "Wrote {}", file.display()))?,
                None => writeln!(out, "Add --write to keep it.")?,
            }
            Ok(())
        }
        Tuned::Missed(tweaks, scene, breach) => {
            let nearest = if tweaks.is_empty() {
                "None came nearer than the numbers as they are."
            } else {
                "The nearest:"
            };
            writeln!(out, "Tried {}. {nearest}", counted(tuner.tries, "change"))?;
            tell(&tweaks, &rules, out)?;
            writeln!(
                out,
                "In {scene}, {} breaks on turn {}, with seed {}",
                breach.expectation, breach.turn, breach.seed
            )?;
            for found in breach.found.iter() {
                writeln!(out, "  {found}")?;
            }
            out.flush()?;
            Err(Problem::new(scene, format!("found no numbers that meet {}", breach.expectation)).into())
        }
    }
}

fn tell(tweaks: &[Tweak], rules: &Rules, out: &mut impl Write) -> io::Result<()> {
    let mut dials = tweaks.iter().filter_map(|tweak| Some((rules.target_of(tweak)?.1, tweak.to)));
    dials.try_for_each(|(dial, to)| {
        writeln!(out, "  {}  {} → {}", dial.name, dial.written(dial.value), dial.written(to))
    })
}
