//! `downhill init`: the built-in rules, written out for editing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use include_dir::Dir;

use super::Failure;
use crate::files::{Problem, write_new};
use crate::rules::SHIPPED;

/// These are not read from a folder of rules.
const LEFT_OUT: &str = "window";

#[derive(Args)]
pub(super) struct Init {
    /// Where to write them. A file that is already there is left as it is
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(args: Init, out: &mut impl Write) -> Result<(), Failure> {
    let (written, kept) = write_out(&SHIPPED, &args.folder)?;
    writeln!(
        out,
        "Wrote {written} files to {}, and left {kept} that were already there.",
        args.folder.display()
    )?;
    let folder = super::path_argument(&args.folder.to_string_lossy());
    Ok(writeln!(out, "Edit them while this runs: downhill sandbox --assets {folder}")?)
}

/// Returns how many files it wrote, and how many it kept.
fn write_out(shipped: &Dir, folder: &Path) -> Result<(usize, usize), Problem> {
    let problem = |path: &Path, error: io::Error| Problem::unwritten(path, &error);
    fs::create_dir_all(folder.join(shipped.path())).map_err(|error| problem(folder, error))?;
    let (mut written, mut kept) = (0, 0);
    for file in shipped.files() {
        let path = folder.join(file.path());
        match write_new(&path, file.contents()) {
            Ok(()) => written += 1,
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => kept += 1,
            Err(error) => return Err(problem(&path, error)),
        }
    }
    for inner in shipped.dirs().filter(|inner| inner.path() != Path::new(LEFT_OUT)) {
        let counts = write_out(inner, folder)?;
        (written, kept) = (written + counts.0, kept + counts.1);
    }
    Ok((written, kept))
}
