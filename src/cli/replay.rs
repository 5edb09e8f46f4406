//! `downhill replay`: watch a recording, or play it again to see that it comes out the same.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::Failure;
use crate::files::packed::write_line;

#[derive(Args)]
pub(super) struct Replay {
    /// A recording, from the data folder or from `autoplay --record`
    pub file: PathBuf,
    /// Play it again with no window, and name the first turn that differs
    #[arg(long)]
    verify: bool,
    /// Verify, and print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    turns: u32,
    hash: String,
}

impl Replay {
    pub fn is_watched(&self) -> bool {
        !self.verify && !self.json
    }
}

pub(super) fn verify(args: Replay, out: &mut impl Write) -> Result<(), Failure> {
    let (game, unfinished) = crate::history::verify(&args.file)?;
    if unfinished {
        let file = args.file.display();
        crate::files::warn(format_args!(
            "{file} has no proper end: its game is still running, or was killed"
        ));
    }
    let line = Line { turns: game.turn(), hash: format!("{:016x}", game.hash()) };
    if args.json {
        Ok(write_line(out, &line)?)
    } else {
        Ok(writeln!(out, "All {} turns come out as recorded. The hash is {}.", line.turns, line.hash)?)
    }
}
