//! `downhill test`: a folder's scenes, each on several seeds.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::batch::in_parallel;
use super::{Common, Failure};
use crate::files::Problem;
use crate::files::packed::write_line;
use crate::workbench::Scene;

#[derive(Args)]
pub(super) struct Test {
    /// A folder of rules, with scenes in its tests/ [default: --assets, or the built-in rules]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Print a line of JSON for each scene
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Line {
    scene: String,
    passed: bool,
    #[serde(flatten)]
    failure: Option<Failed>,
    /// What is wrong with the scene's own file.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Failed {
    expectation: String,
    seed: u64,
    turn: u32,
    found: Vec<String>,
    command: String,
}

pub(super) fn run(args: Test, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let folders = common.folders_under(args.folder);
    let rules = super::load_rules(&folders)?;
    let scenes = if folders.is_empty() { Scene::shipped() } else { Scene::under(&folders)? };

    let lines = in_parallel(scenes, "scenes", |scene| {
        let line = Line { scene: scene.name.clone(), ..Line::default() };
        let breach =
            match scene.test(&rules, common.seed.map_or_else(|| scene.seeds(&rules), |seed| seed..=seed)) {
                Ok(Some(breach)) => breach,
                Ok(None) => return Line { passed: true, ..line },
                Err(error) => return Line { error: Some(error.to_string()), ..line },
            };
        let (path, seed, turn) = (super::path_argument(&scene.path), breach.seed, breach.turn);
        let flag = if folders.is_empty() { "--scene " } else { "" };
        let command = format!(
            "downhill sandbox {flag}{path} --seed {seed} --turn {turn}{}",
            super::assets_flags(&folders)
        );
        Line {
            failure: Some(Failed {
                expectation: breach.expectation,
                seed,
                turn,
                found: breach.found,
                command,
            }),
            ..line
        }
    });
    let failed = lines.iter().filter(|line| !line.passed).count();
    if args.json {
        for line in lines.iter() {
            write_line(out, line)?;
        }
    } else {
        for line in lines.iter() {
            tell(line, out)?;
        }
        writeln!(out, "{} passed, {failed} failed", lines.len() - failed)?;
    }
    match (failed, out.flush()) {
        (0, flushed) => Ok(flushed?),
        _ => Err(Problem::new("test", format!("{failed} of {} scenes failed", lines.len())).into()),
    }
}

fn tell(line: &Line, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{} {}", if line.passed { "ok    " } else { "FAILED" }, line.scene)?;
    for error in line.error.iter().flat_map(|error| error.lines()) {
        writeln!(out, "  {error}")?;
    }
    let Some(Failed { expectation, seed, turn, found, command }) = &line.failure else { return Ok(()) };
    writeln!(out, "  {expectation} broke on turn {turn}, with seed {seed}")?;
    for found in found.iter() {
        writeln!(out, "  {found}")?;
    }
    writeln!(out, "  to see it: {command}")
}
