//! `downhill compare`: the same seeds under two sets of rules.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::batch::Batch;
use super::{Common, Failure};
use crate::files::packed::write_line;
use crate::workbench::{Census, Row, compare};
use crate::{Game, Rules, Setup};

const USUAL_SEEDS: u64 = 40;

#[derive(Args)]
pub(super) struct Compare {
    /// A folder of rules. An empty one means the built-in rules
    #[arg(value_name = "DIR_A", conflicts_with = "assets")]
    a: PathBuf,
    /// The folder to set against it
    #[arg(value_name = "DIR_B")]
    b: PathBuf,
    #[command(flatten)]
    batch: Batch,
    /// Print every figure, and not only those that changed or whose kinds were edited
    #[arg(long)]
    all: bool,
    /// Print a line of JSON for every figure
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Compare, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let (a, b, level) = (Rules::load(&args.a)?, Rules::load(&args.b)?, common.level()?);
    let runs = args.batch.play(common, USUAL_SEEDS, |seed| {
        let start = |rules| Game::new(rules, Setup::usual(rules, seed, level.clone()));
        Ok([start(&a)?, start(&b)?].map(|game| Census::take(game, args.batch.bot)))
    })?;
    let is_edited = |name: &str| !a.0.kind_named(name).is_ok_and(|kind| b.0.has_alike(&a.0[kind]));
    let rows = compare(&runs, is_edited);
    if args.json {
        return Ok(rows.iter().try_for_each(|row| write_line(out, row))?);
    }

    writeln!(out, "A is {}, B is {}, over {} seeds.\n", args.a.display(), args.b.display(), runs.len())?;
    writeln!(out, "{:<30}{:>9}{:>9}{:>9}   95% interval", "", "A", "B", "change")?;
    let is_telling = |row: &Row| row.kind.is_none() || row.starred || (row.edited && row.a != row.b);
    let shown: Vec<&Row> = rows.iter().filter(|row| args.all || is_telling(row)).collect();
    for rows in shown.chunk_by(|one, next| one.kind == next.kind) {
        let note = if rows[0].edited { ", whose rules differ" } else { "" };
        writeln!(out, "{}{note}", rows[0].kind.as_deref().unwrap_or("The bot"))?;
        for row in rows.iter() {
            tell(row, out)?;
        }
    }
    let changed = rows.iter().filter(|row| row.starred).count();
    writeln!(
        out,
        "\n* {changed} of {} figures changed by more than chance, allowing for their number.",
        rows.len()
    )?;
    Ok(writeln!(out, "A kind's figures are for each monster.")?)
}

fn tell(row: &Row, out: &mut impl Write) -> io::Result<()> {
    let [a, b] = [row.a, row.b].map(|value| value.map_or("-".into(), |value| format!("{value:.1}")));
    let change = row.a.zip(row.b).map_or("-".into(), |(a, b)| format!("{:+.1}", b - a));
    let interval = row.interval.map(|[low, high]| format!("{low:+.1} to {high:+.1}")).unwrap_or_default();
    let star = if row.starred { " *" } else { "" };
    writeln!(out, "  {:<28}{a:>9}{b:>9}{change:>9}   {interval}{star}", row.figure)
}
