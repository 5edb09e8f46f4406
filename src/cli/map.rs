//! `downhill map`: one Dijkstra map, as text, JSON or a picture.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Common, Failure};
use crate::dungeon::{Level, Terrain};
use crate::field::{Cell, Coefficient, Distance, Field, Goal, Moves};
use crate::files::Problem;
use crate::files::packed::write_line;
use crate::steering::Palette;

const LOWEST_START: f64 = 100_000.0;
/// A small level is drawn with large cells, to about this many pixels across.
const PICTURE_SIDE: u32 = 1024;

#[derive(Args)]
pub(super) struct Map {
    /// A level file or a Moving AI map
    #[arg(required_unless_present = "level")]
    file: Option<PathBuf>,
    /// A goal, with a start value if it is worth a longer walk. May be repeated [default: the @]
    #[arg(long, value_name = "X,Y[=START]", value_parser = parse_goal, allow_hyphen_values = true)]
    goal: Vec<Goal>,
    /// Which steps are allowed
    #[arg(long, value_enum, default_value = "eight")]
    moves: MovesArg,
    /// Turn it into a flee map: multiply by minus this, and rescan
    #[arg(long, value_name = "1.2", value_parser = parse_flee, allow_hyphen_values = true)]
    flee: Option<Coefficient>,
    /// Write the heatmap to this file, in place of the table
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum MovesArg {
    Eight,
    Four,
    Octile,
}

fn hundredths(text: &str, least: f64, most: f64) -> Result<i32, String> {
    let value = text.trim().parse::<f64>().ok().filter(|value| (least..=most).contains(value));
    let scaled = value.ok_or(format!("\"{text}\" is not a number from {least} to {most}"))? * 100.0;
    if (scaled - scaled.round()).abs() > 1e-6 {
        return Err(format!("\"{text}\" has more than two decimals"));
    }
    Ok(scaled.round() as i32)
}

fn parse_goal(text: &str) -> Result<Goal, String> {
    let (place, start) = text.split_once('=').unwrap_or((text, "0"));
    let cell = place
        .split_once(',')
        .and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    let cell = cell.ok_or("a goal is X,Y or X,Y=START, such as 3,4=-2")?;
    Ok(Goal::new(cell, Distance::hundredths(hundredths(start, -LOWEST_START, LOWEST_START)?)))
}

fn parse_flee(text: &str) -> Result<Coefficient, String> {
    hundredths(text, 0.01, 10.0).map(|value| Coefficient::hundredths(value as u16))
}

pub(super) fn run(args: Map, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let file = common.level_file(args.file)?.unwrap_or_default();
    let (level, rules) = (Level::open(&file)?, common.rules()?);
    let problem = |cause: String| Problem::new(file.display(), cause);
    let ground = crate::populate::checked_ground(&level, &rules)?;
    let area = ground.area();

    let mut goals = args.goal;
    if goals.is_empty() {
        goals.push(Goal::at(
            level
                .player()
                .ok_or_else(|| problem("has no @ to be the goal; give one with --goal X,Y".into()))?,
        ));
    }
    if let Some(goal) = goals.iter().find(|goal| !area.contains(goal.cell)) {
        return Err(problem(format!(
            "the goal {} is off the map, which is {}×{}",
            goal.cell,
            area.width(),
            area.height()
        ))
        .into());
    }
    let moves = [Moves::Eight, Moves::Four, Moves::Octile][args.moves as usize];
    let grid = ground.grid(moves, |terrain| rules.0[rules.0.game.player.moves.id].tile(terrain));
    let mut field = Field::new();
    field.fill(&grid, goals);
    if let Some(coefficient) = args.flee {
        let source = std::mem::take(&mut field);
        field.flee(&grid, &source, coefficient);
    }
    if !field.is_complete() {
        return Err(problem("some cells are too far from the goals for a map to hold".into()).into());
    }

    if let Some(path) = &args.png {
        draw(&level, &field, path)?;
    }
    match (args.json, &args.png) {
        (true, _) => print_json(&level, &field, out)?,
        (false, None) => print_table(&level, &field, out)?,
        (false, Some(path)) => crate::files::tell(format_args!("wrote {}", path.display())),
    }
    Ok(())
}

fn print_json(level: &Level, field: &Field, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Steps {
        Whole(i64),
        Fraction(f64),
    }
    #[derive(Serialize)]
    struct Line {
        width: u32,
        height: u32,
        values: Vec<Vec<Option<Steps>>>,
    }
    let steps = |value: Distance| match value.to_steps() {
        steps if steps.fract() == 0.0 => Steps::Whole(steps as i64),
        steps => Steps::Fraction(steps),
    };
    let (width, height) = (level.area().width(), level.area().height());
    let row = |y: i32| (0..width as i32).map(|x| field.get(Cell::new(x, y)).map(steps)).collect();
    write_line(out, &Line { width, height, values: (0..height as i32).map(row).collect() })
}

/// Cells with no value show their terrain.
fn print_table(level: &Level, field: &Field, out: &mut impl Write) -> io::Result<()> {
    let text = |cell: Cell| {
        field.get(cell).map_or_else(|| level.terrain(cell).glyph().into(), |value| value.to_string())
    };
    let column = level.area().cells().map(|cell| text(cell).len()).max().unwrap_or(1);
    for cell in level.area().cells() {
        let end = if cell.x as u32 + 1 == level.area().width() { '\n' } else { ' ' };
        write!(out, "{:>column$}{end}", text(cell))?;
    }
    Ok(())
}

fn draw(level: &Level, field: &Field, path: &Path) -> Result<(), Problem> {
    let area = level.area();
    let scale = Palette::over(area.cells().filter_map(|cell| field.get(cell))).unwrap_or_default();
    let zoom = (PICTURE_SIDE / area.width().max(area.height())).clamp(1, 32);
    let picture = image::RgbImage::from_fn(area.width() * zoom, area.height() * zoom, |x, y| {
        let cell = Cell::new((x / zoom) as i32, (y / zoom) as i32);
        image::Rgb(match (field.get(cell), level.terrain(cell)) {
            (Some(value), _) => scale.colour(value),
            (None, Terrain::Wall) => [16, 16, 20],
            (None, _) => [84, 84, 90],
        })
    });
    // `save` would write through a buffer, and drop the error of its last flush.
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .map_err(|error| Problem::unwritten(path, &error))?;
    std::fs::write(path, bytes.into_inner()).map_err(|error| Problem::unwritten(path, &error))
}
