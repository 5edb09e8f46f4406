//! `downhill floors`: generated floors as a sheet of pictures.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use image::ImageFormat;

use super::batch::parse_seeds;
use super::{Common, Failure, assets_flags};
use crate::art::{ArtFiles, draw_floor, draw_sheet};
use crate::files::{Problem, one_line, warn};
use crate::player::{Place, sighting};
use crate::populate::FloorRequest;
use crate::{Game, Setup};

const USUAL_SEEDS: RangeInclusive<u64> = 1..=6;
const MOST_FLOORS: u64 = 48;

#[derive(Args)]
pub(super) struct Floors {
    #[command(flatten)]
    floor: FloorRequest,
    /// One floor is drawn for each, 48 at most [default: 1..6]
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// The PNG picture to write
    #[arg(long, value_name = "FILE", default_value = "floors.png")]
    out: PathBuf,
}

pub(super) fn run(args: Floors, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let seeds = args.seeds.or(common.seed.map(|seed| seed..=seed)).unwrap_or(USUAL_SEEDS);
    if seeds.end() - seeds.start() >= MOST_FLOORS {
        return Err(Failure::Usage(format!("a sheet has {MOST_FLOORS} floors at most")));
    }
    if !args.out.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")) {
        return Err(Failure::Usage(format!(
            "--out takes a name that ends in .png, not {}",
            args.out.display()
        )));
    }
    let (rules, level) = (common.rules()?, common.level()?);
    let art = ArtFiles::under(&common.assets).decode()?;
    let mut floors = Vec::new();
    for seed in seeds.clone() {
        let setup = level.iter().cloned().fold(Setup::new(seed).floor(args.floor.clone()), Setup::level);
        let game = Game::new(&rules, setup)?;
        if game.area().len() > 512 * 512 {
            return Err(Failure::Usage("a floor that is drawn has 512×512 cells at most".into()));
        }
        for shortfall in game.shortfalls() {
            warn(format_args!("seed {seed}: {shortfall}"));
        }
        floors.push((caption(&game, seed, &args.floor), draw_floor(&game, &art)));
    }
    let written = draw_sheet(&floors).save_with_format(&args.out, ImageFormat::Png);
    written.map_err(|error| Problem::unwritten(&args.out, &error))?;

    for (caption, _) in &floors {
        writeln!(out, "{}", one_line(caption))?;
    }
    let level = common.level.iter().map(|file| format!(" {}", super::path_argument(&file.to_string_lossy())));
    let flags = level.collect::<String>() + &flags(&args.floor) + &assets_flags(&common.assets);
    Ok(writeln!(
        out,
        "Wrote {}. To open one: downhill sandbox --seed {}{flags}",
        args.out.display(),
        seeds.start()
    )?)
}

fn caption(game: &Game, seed: u64, floor: &FloorRequest) -> String {
    let (run, rules) = (game.view(), game.view().rule_set());
    let mut caption = format!("Seed {seed}, depth {}", game.depth());
    caption.extend(game.look().map(|look| format!(", {look}")));
    let mut rooms = run.get::<Place>().encounters.clone();
    rooms.extend(
        floor.encounter.clone().filter(|asked| !rooms.iter().any(|it| it.eq_ignore_ascii_case(asked))),
    );
    let bosses = sighting::sightings(run, true).into_iter().filter(|it| it.carried.has_vital(rules));
    rooms.extend(bosses.map(|boss| format!("the {} as boss", boss.kind.name)));
    if !rooms.is_empty() {
        caption += &format!(": {}", rooms.join(", "));
    }
    caption
}

fn flags(floor: &FloorRequest) -> String {
    let given = [
        ("depth", floor.depth.map(|it| it.to_string())),
        ("look", floor.look.clone()),
        ("encounter", floor.encounter.clone()),
    ];
    let flag = |(name, value): (&str, Option<String>)| {
        Some(format!(" --{name} {}", shell_escape::escape(value?.into())))
    };
    given.into_iter().filter_map(flag).collect()
}
