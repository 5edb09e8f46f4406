//! A level before it is stocked: terrain, and markers for what stands on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::{Ground, Span, level_file, moving_ai};
use crate::field::{Area, Cell};
use crate::files::{Error, Problem, Word, read_text};

/// The most columns or rows that a level may have.
pub(crate) const LONGEST_SIDE: usize = 4096;
const LONGEST_ROUTE: usize = 100;
/// The most choices in a slot, and the most ways of filling a level's slots.
pub(super) const MOST_VARIANTS: usize = 12;

/// A level file or a Moving AI map, ready to [play](crate::Setup::level).
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub(crate) name: String,
    /// If it was read from disk.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window watches files"))]
    pub(crate) path: Option<PathBuf>,
    pub(crate) caption: String,
    pub(crate) look: super::Layout,
    pub(crate) dark: bool,
    /// It is played with no player, and is not stocked.
    pub(crate) spectator: bool,
    /// Each with the steps that it carries.
    pub(crate) noises: Vec<(Cell, u32)>,
    pub(crate) ground: Ground,
    /// What the file has beyond built-in terrain, until the rules turn it into ground and markers.
    pub(crate) written: Option<Arc<Written>>,
    /// Which of its slots' choices the rules will lay.
    pub(crate) variant: usize,
    /// Where it turns up, if it is a piece that floors are built of.
    pub(crate) encounter: Option<Encounter>,
    /// The piece that it stands for, if it has no rows of its own.
    pub(crate) piece: Option<String>,
    /// Who plays it, unless another is asked for.
    pub(crate) calling: Option<String>,
    pub(crate) rung: u32,
    /// For these kinds, and unknown to the player at first.
    pub(crate) temperaments: Vec<(String, crate::files::Word)>,
    /// In reading order.
    pub(crate) markers: Vec<(Cell, Marker)>,
    /// Where its set pieces lie. Nothing is stocked there.
    pub(crate) sites: Vec<Area>,
    /// What its blueprint asked for and the generator could not build, a sentence each.
    pub(crate) shortfalls: Vec<String>,
    /// The line of the file that holds each row.
    pub(crate) lines: Vec<usize>,
    /// The text of the file up to the level, if its header has the fields of a scene.
    pub(crate) script: Option<String>,
    /// Whether that header deals a hand of edits too.
    pub(crate) is_puzzle: bool,
}

/// Where a piece turns up, as one of the rooms that a floor is built of.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Encounter {
    pub depths: Span,
    /// The looks that it suits best.
    #[serde(default)]
    pub looks: Vec<String>,
    /// It comes last before the fork, in place of any other boss of its depths.
    #[serde(default)]
    pub boss: bool,
    /// How many times likelier it is to be drawn than a room that leaves this out.
    pub weight: Option<std::num::NonZeroU8>,
}

/// A level file's rows, and what each glyph in them stands for. A marker for each cell would cost a
/// field of grass hundreds of times what its text does.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub rows: Vec<String>,
    /// A slot has several, and a glyph that is only a built-in terrain has no entry.
    pub symbols: BTreeMap<char, Vec<Symbol>>,
    pub player: Option<Cell>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Symbol {
    /// The terrain, if only the rules know it.
    pub terrain: Option<String>,
    pub markers: Vec<Marker>,
}

#[derive(Clone, Debug)]
pub(crate) enum Marker {
    Player(Box<Placement>),
    Monster(String, Box<Placement>),
    Item(String, Option<u32>),
    /// Told to the player who first steps here.
    Hint(String),
    /// What a vault is opened for.
    Prize,
    /// This much of that layer.
    Layer(String, u32),
    /// A monster, an item or a terrain: only the rules know which.
    Glyph(char),
}

/// What a legend may say about a creature.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub health: Option<u32>,
    pub carries: Option<Vec<(String, u32)>>,
    pub state: Option<String>,
    pub pack: Option<String>,
    pub leader: bool,
    pub lair: Option<Cell>,
    pub last_seen: Option<Cell>,
    pub route: Vec<Cell>,
    pub side: Option<String>,
    /// Turns since it ate.
    pub hunger: Option<u32>,
    /// Effects, each with its turns.
    pub under: Vec<(Word, u32)>,
}

impl Placement {
    pub fn check(&self, level: &Level) -> Result<(), String> {
        let mut places = [self.lair, self.last_seen].into_iter().flatten().chain(self.route.iter().copied());
        if let Some(place) = places.find(|&place| level.terrain(place) == super::Terrain::Wall) {
            Err(format!(
                "{place} is {}",
                if level.area().contains(place) { "a wall" } else { "off the level" }
            ))
        } else if self.health.is_some_and(|health| health == 0 || health > Span::LIMIT) {
            Err(format!("health lies between 1 and {}", Span::LIMIT))
        } else if self.under.iter().any(|&(_, turns)| turns == 0 || turns > Span::LIMIT) {
            Err(format!("an effect lasts from 1 to {} turns", Span::LIMIT))
        } else if self.hunger > Some(Span::LIMIT) {
            Err(format!("hunger is {} turns at most", Span::LIMIT))
        } else if self.route.len() > LONGEST_ROUTE {
            Err(format!("a route has {LONGEST_ROUTE} waypoints at most"))
        } else {
            Ok(())
        }
    }
}

impl Level {
    /// Reads a level file or a Moving AI map, telling them apart by their first line.
    pub fn open(path: impl AsRef<Path>) -> Result<Level, Error> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xp")) && path.is_file() {
            return Err(foreign(&name, "a REXPaint picture").into());
        }
        Ok(Level { path: Some(path.into()), ..Self::parse(&name, &read_text(path)?)? })
    }

    /// As [`Level::open`], from text. Errors call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Level, Error> {
        Self::parse_as(name, text, true)
    }

    /// Unless it `is_strict`, what may be a note is read as cells, as it was when a stored run began.
    pub(crate) fn parse_as(name: &str, text: &str, is_strict: bool) -> Result<Level, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let first_word =
            text.split_whitespace().next().ok_or_else(|| Problem::new(name, "the file is empty"))?;
        if first_word.starts_with(['<', '{']) && text.contains("tilewidth") {
            return Err(foreign(name, "a Tiled map").into());
        }
        if first_word == "type" {
            return Ok(moving_ai::parse(name, text)?);
        }
        Ok(level_file::parse(name, text, is_strict)?)
    }

    /// What its header says it shows, or nothing.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// Its cells.
    pub fn area(&self) -> Area {
        self.ground.area()
    }

    /// What `cell` is made of. Off the edge it is wall. A terrain that only the rules know reads as floor.
    pub fn terrain(&self, cell: Cell) -> super::Terrain {
        self.ground.at(cell)
    }

    /// Where the `@` is, if it has one.
    pub fn player(&self) -> Option<Cell> {
        if let Some(written) = &self.written {
            return written.player;
        }
        self.markers.iter().find(|(_, marker)| matches!(marker, Marker::Player(_))).map(|(cell, _)| *cell)
    }

    /// How many ways there are to fill its slots. They all turn together, and a short one goes round again.
    pub(crate) fn variants(&self) -> usize {
        let sizes = Vec::from_iter(self.written.iter().flat_map(|it| it.symbols.values()).map(Vec::len));
        (1..MOST_VARIANTS).find(|count| sizes.iter().all(|size| count % size == 0)).unwrap_or(MOST_VARIANTS)
    }

    /// Whether it holds a prize, and so is built off the way and not on it.
    pub(crate) fn is_vault(&self) -> bool {
        self.markers.iter().any(|(_, marker)| matches!(marker, Marker::Prize))
    }

    pub(crate) fn problem_at(&self, cell: Cell, cause: String) -> Problem {
        let line = self.lines.get(cell.y as usize).copied().unwrap_or_default();
        Problem::new(&self.name, cause).at(line, cell.x as usize + 1)
    }
}

fn foreign(name: &str, what: &str) -> Problem {
    let cause = format!(
        "is {what}, which Downhill does not read. A level is plain text: # is wall, . floor, @ the player"
    );
    Problem::new(name, cause)
}

/// The lines of `text` without trailing space or blank lines at either end, and how many lines
/// were dropped from the start.
pub(super) fn rows(text: &str) -> (Vec<&str>, usize) {
    let mut rows: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    let blank = rows.iter().take_while(|row| row.is_empty()).count();
    rows.drain(..blank);
    (rows, blank)
}

pub(super) fn check_size(name: &str, width: usize, height: usize) -> Result<(), Problem> {
    if width == 0 || height == 0 {
        Err(Problem::new(name, "the level has no cells"))
    } else if width.max(height) > LONGEST_SIDE {
        Err(Problem::new(name, format!("the level is {width}×{height}; the limit is {LONGEST_SIDE} a side")))
    } else {
        Ok(())
    }
}
