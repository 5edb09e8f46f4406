//! `downhill compare`: the same seeds under two sets of rules.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::batch::Batch;
use super::{Common, Failure};
use crate::files::packed::write_line;
use crate::files::warn;
use crate::workbench::{Census, Row, Subject, compare};
use crate::{Game, Rules, Setup};

const USUAL_SEEDS: u64 = 40;

#[derive(Args)]
pub(super) struct Compare {
    /// A folder of rules. An empty one means the built-in rules
    #[arg(value_name = "DIR_A")]
    a: PathBuf,
    /// The folder to set against it
    #[arg(value_name = "DIR_B")]
    b: PathBuf,
    #[command(flatten)]
    batch: Batch,
    /// Print every figure, and not only those that changed or whose files were edited
    #[arg(long)]
    all: bool,
    /// Print a line of JSON for every figure
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Compare, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let [a, b] =
        [&args.a, &args.b].map(|folder| super::load_rules(&common.folders_under(Some(folder.clone()))));
    let (a, b, level) = (a?, b?, common.level()?);
    let callings = common_callings(&a, &b);
    let runs = args.batch.play(common, USUAL_SEEDS, |seed| {
        let mut setup = level.iter().cloned().fold(Setup::new(seed), Setup::level);
        if level.is_none() && !callings.is_empty() {
            setup = setup.calling(callings[(seed % callings.len() as u64) as usize]);
        }
        let games = [Game::new(&a, setup.clone())?, Game::new(&b, setup)?];
        Ok(games.map(|game| Census::take(game, args.batch.bot)))
    })?;
    if level.is_none() {
        let all = open_callings(&a).chain(open_callings(&b));
        for name in all.filter(|name| !callings.contains(name)) {
            warn(format_args!(
                "only one side has the {name}, so nobody plays it. To try it: downhill autoplay --calling {name:?}"
            ));
        }
    }
    let [items, boons] =
        ["items", "boons"].map(|folder| [&a, &b].map(|rules| rules.0.sources.by_name(&[folder])));
    let is_edited = |subject: &Subject| {
        let (files, name) = match subject {
            Subject::Bot => return false,
            Subject::Kind(name) => return !a.0.kind_named(name).is_ok_and(|kind| b.0.has_alike(&a.0[kind])),
            Subject::Item(name) => (&items, name),
            Subject::Boon(name) => (&boons, name),
        };
        let [in_a, in_b] =
            files.each_ref().map(|files| files.get(&name.to_lowercase()).map(|source| &source.text));
        in_a != in_b
    };
    let rows = compare(&runs, is_edited);
    if args.json {
        return Ok(rows.iter().try_for_each(|row| write_line(out, row))?);
    }

    writeln!(out, "A is {}, B is {}, over {} seeds.\n", args.a.display(), args.b.display(), runs.len())?;
    writeln!(out, "{:<30}{:>9}{:>9}{:>9}   95% interval", "", "A", "B", "change")?;
    let is_telling = |row: &Row| match row.subject {
        Subject::Bot => true,
        Subject::Kind(_) => row.starred || (row.edited && row.a.unwrap_or(0.0) != row.b.unwrap_or(0.0)),
        // That a new item was never met is worth knowing.
        Subject::Item(_) | Subject::Boon(_) => row.starred || row.edited,
    };
    let shown: Vec<&Row> = rows.iter().filter(|row| args.all || is_telling(row)).collect();
    for rows in shown.chunk_by(|one, next| one.subject == next.subject) {
        let note = if rows[0].edited { ", whose rules differ" } else { "" };
        writeln!(out, "{}{note}", rows[0].subject.title())?;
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
    Ok(writeln!(out, "A kind's figures are for each monster, and an item's for each run.")?)
}

/// Those that a seed may choose.
fn open_callings(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.0.callings.iter().filter(|it| it.opened_by.is_none()).map(|it| it.name.as_str())
}

/// Each seed must be played as the same calling on both sides, or the callings would be compared and not the rules.
fn common_callings<'a>(a: &'a Rules, b: &Rules) -> Vec<&'a str> {
    open_callings(a).filter(|name| open_callings(b).any(|other| other == *name)).collect()
}

fn tell(row: &Row, out: &mut impl Write) -> io::Result<()> {
    let [a, b] = [row.a, row.b].map(|value| value.map_or("-".into(), |value| format!("{value:.1}")));
    let change = row.a.zip(row.b).map_or("-".into(), |(a, b)| format!("{:+.1}", b - a));
    let interval = row.interval.map(|[low, high]| format!("{low:+.1} to {high:+.1}")).unwrap_or_default();
    let star = if row.starred { " *" } else { "" };
    writeln!(out, "  {:<28}{a:>9}{b:>9}{change:>9}   {interval}{star}", row.figure)
}
