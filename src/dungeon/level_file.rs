//! Our own level files: an optional RON header, then the level as text.

use std::collections::btree_map::{BTreeMap, Entry};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::level::{Encounter, MOST_VARIANTS, Written, check_size};
use super::notes::{find_prose, without_note};
use super::{Ground, Level, Marker, Placement, Symbol, Terrain};
use crate::field::Cell;
use crate::files::{Entries, Problem, Word, ron_options};

/// The steps that a noise may carry.
const LOUDEST: u32 = 200;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Header {
    caption: String,
    look: super::Layout,
    dark: bool,
    spectator: bool,
    legend: Entries<char, Meaning>,
    noises: Vec<(Cell, u32)>,
    layers: Vec<(String, Cell, u32)>,
    encounter: Option<Encounter>,
    piece: Option<String>,
    calling: Option<String>,
    rung: u32,
    temperaments: Entries<String, crate::files::Word>,
    // A scene's fields, which `workbench` reads.
    actions: Option<IgnoredAny>,
    expect: Option<IgnoredAny>,
    invulnerable: Option<IgnoredAny>,
    repeat: Option<IgnoredAny>,
    seeds: Option<IgnoredAny>,
    turns: Option<IgnoredAny>,
    puzzle: Option<IgnoredAny>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
enum Meaning {
    Terrain(String),
    Hint(String),
    Prize,
    /// A slot.
    OneOf(Vec<Meaning>),
    Item {
        kind: String,
        count: Option<u32>,
        on: Option<String>,
        #[serde(default)]
        over: Entries<String, u32>,
    },
    Player {
        health: Option<u32>,
        carries: Option<Entries<String, u32>>,
        #[serde(default)]
        under: Entries<Word, u32>,
        on: Option<String>,
        #[serde(default)]
        over: Entries<String, u32>,
    },
    Monster {
        kind: String,
        health: Option<u32>,
        carries: Option<Entries<String, u32>>,
        state: Option<String>,
        pack: Option<String>,
        #[serde(default)]
        leader: bool,
        lair: Option<Cell>,
        last_seen: Option<Cell>,
        #[serde(default)]
        route: Vec<Cell>,
        side: Option<String>,
        hunger: Option<u32>,
        #[serde(default)]
        under: Entries<Word, u32>,
        on: Option<String>,
        #[serde(default)]
        over: Entries<String, u32>,
    },
}

impl Meaning {
    /// The items that lie under it.
    fn over(&self) -> &[(String, u32)] {
        match self {
            Meaning::Item { over, .. } | Meaning::Player { over, .. } | Meaning::Monster { over, .. } => {
                &over.0
            }
            Meaning::Terrain(_) | Meaning::Hint(_) | Meaning::Prize | Meaning::OneOf(_) => &[],
        }
    }

    fn split(self) -> (Option<String>, Option<Marker>) {
        match self {
            Meaning::Terrain(terrain) => (Some(terrain), None),
            Meaning::Hint(text) => (None, Some(Marker::Hint(text))),
            Meaning::Prize => (None, Some(Marker::Prize)),
            Meaning::OneOf(_) => (None, None),
            Meaning::Item { kind, count, on, .. } => (on, Some(Marker::Item(kind, count))),
            Meaning::Player { health, carries, under, on, .. } => {
                let carries = carries.map(|entries| entries.0);
                let placement = Placement { health, carries, under: under.0, ..Placement::default() };
                (on, Some(Marker::Player(placement.into())))
            }
            Meaning::Monster {
                kind,
                health,
                carries,
                state,
                pack,
                leader,
                lair,
                last_seen,
                route,
                side,
                hunger,
                under,
                on,
                ..
            } => {
                let carries = carries.map(|entries| entries.0);
                let placement = Placement {
                    health,
                    carries,
                    state,
                    pack,
                    leader,
                    lair,
                    last_seen,
                    route,
                    side,
                    hunger,
                    under: under.0,
                };
                (on, Some(Marker::Monster(kind, placement.into())))
            }
        }
    }
}

/// The built-in terrain to lay for `glyph`, and each of the other things that it may stand for.
fn read_glyph(glyph: char, legend: &BTreeMap<char, Meaning>) -> Result<(Terrain, Vec<Symbol>), String> {
    let only = |marker| vec![Symbol { terrain: None, markers: vec![marker] }];
    match legend.get(&glyph) {
        None => Ok(match (glyph, Terrain::from_glyph(glyph)) {
            ('\t', _) => return Err("a tab has no one width; use spaces".into()),
            (' ', _) => (Terrain::Wall, Vec::new()),
            ('@', _) => (Terrain::Floor, only(Marker::Player(Box::default()))),
            (_, Some(terrain)) => (terrain, Vec::new()),
            (_, None) => (Terrain::Floor, only(Marker::Glyph(glyph))),
        }),
        Some(Meaning::OneOf(choices)) => read_slot(choices).map(|symbols| (Terrain::Floor, symbols)),
        Some(meaning) => {
            let symbol = symbol_of(meaning);
            match symbol.terrain.clone().map(Terrain::try_from) {
                Some(Ok(terrain)) if symbol.markers.is_empty() => Ok((terrain, Vec::new())),
                Some(Ok(terrain)) if terrain.is_solid() => {
                    Err(format!("nothing can be on a {}", terrain.name()))
                }
                Some(Ok(terrain)) => Ok((terrain, vec![Symbol { terrain: None, ..symbol }])),
                Some(Err(_)) | None => Ok((Terrain::Floor, vec![symbol])),
            }
        }
    }
}

fn read_slot(choices: &[Meaning]) -> Result<Vec<Symbol>, String> {
    if !(1..=MOST_VARIANTS).contains(&choices.len()) {
        return Err(format!("`OneOf` takes from 1 to {MOST_VARIANTS} choices"));
    }
    if choices
        .iter()
        .any(|choice| matches!(choice, Meaning::OneOf(_) | Meaning::Player { .. } | Meaning::Prize))
    {
        return Err("`OneOf` may not hold the player, the prize or another `OneOf`".into());
    }
    Ok(choices.iter().map(symbol_of).collect())
}

fn symbol_of(meaning: &Meaning) -> Symbol {
    let (terrain, marker) = meaning.clone().split();
    let items = meaning.over().iter().map(|(name, count)| Marker::Item(name.clone(), Some(*count)));
    Symbol { terrain, markers: marker.into_iter().chain(items).collect() }
}

/// The rows in `body`, which starts on `first_line`, and the line of each. Notes, trailing space and
/// blank lines at either end are left out.
fn read_rows<'a>(
    name: &str,
    body: &'a str,
    first_line: usize,
    legend: &BTreeMap<char, Meaning>,
    is_strict: bool,
) -> Result<(Vec<&'a str>, Vec<usize>), Problem> {
    let mut rows: Vec<(&str, usize)> = Vec::new();
    for (text, line) in body.lines().zip(first_line..) {
        match without_note(text) {
            Ok(row) => rows.extend(row.map(|row| (row.trim_end(), line))),
            Err((column, cause)) if is_strict => return Err(Problem::new(name, cause).at(line, column)),
            Err(_) => rows.push((text.trim_end(), line)),
        }
    }
    while rows.pop_if(|(row, _)| row.is_empty()).is_some() {}
    rows.drain(..rows.iter().take_while(|(row, _)| row.is_empty()).count());

    let width = |place: usize| rows.get(place).map(|(row, _)| row.chars().count());
    for (place, &(row, line)) in rows.iter().enumerate() {
        let fits = rows.len() == 1 || [place.wrapping_sub(1), place + 1].map(width).contains(&width(place));
        if is_strict && let Some((column, word)) = find_prose(row, fits, |glyph| legend.contains_key(&glyph))
        {
            let cause = format!(
                "\"{word}\" reads as a word, and would be monsters. Begin a note with // and a space. \
                 If they are monsters, put floor beside them"
            );
            return Err(Problem::new(name, cause).at(line, column));
        }
    }
    Ok(rows.into_iter().unzip())
}

pub(super) fn parse(name: &str, text: &str, is_strict: bool) -> Result<Level, Problem> {
    let (header, body) = split_header(name, text)?;
    let legend: BTreeMap<char, Meaning> = header.legend.0.into_iter().collect();
    let first_line = text[..text.len() - body.len()].matches('\n').count() + 1;
    let (rows, lines) = read_rows(name, body, first_line, &legend, is_strict)?;
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    if header.piece.is_none() {
        check_size(name, width, rows.len())?;
    } else if !rows.is_empty() {
        return Err(
            Problem::new(name, "a level with a `piece` has no rows of its own").at_first("piece", text)
        );
    }
    let scripted = [
        header.actions,
        header.expect,
        header.invulnerable,
        header.repeat,
        header.seeds,
        header.turns,
        header.puzzle,
    ];
    let mut level = Level {
        name: name.into(),
        script: scripted.iter().any(Option::is_some).then(|| text[..text.len() - body.len()].into()),
        is_puzzle: header.puzzle.is_some(),
        caption: header.caption,
        look: header.look,
        dark: header.dark,
        spectator: header.spectator || header.puzzle.is_some(),
        noises: header.noises,
        variant: 0,
        encounter: header.encounter,
        piece: header.piece,
        calling: header.calling,
        rung: header.rung,
        temperaments: header.temperaments.0,
        path: None,
        ground: Ground::solid(width as u32, rows.len() as u32),
        markers: Vec::new(),
        sites: Vec::new(),
        written: None,
        shortfalls: Vec::new(),
        lines,
    };
    let (mut known, mut player) = (BTreeMap::new(), None);
    for (row, y) in rows.iter().zip(0..) {
        for (glyph, x) in row.chars().zip(0..) {
            let cell = Cell::new(x, y);
            let (terrain, symbols) = match known.entry(glyph) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert(read_glyph(glyph, &legend).map_err(|cause| level.problem_at(cell, cause))?)
                }
            };
            level.ground.lay(cell, *terrain);
            if let Some(Marker::Player(_)) = symbols.first().and_then(|symbol| symbol.markers.first())
                && let Some(first) = player.replace(cell)
            {
                return Err(level.problem_at(cell, format!("two players, at {first} and {cell}")));
            }
        }
    }
    let symbols = known.into_iter().map(|(glyph, (_, symbols))| (glyph, symbols));
    let symbols = symbols.filter(|(_, symbols)| !symbols.is_empty()).collect();
    level.written =
        Some(Written { rows: rows.into_iter().map(String::from).collect(), symbols, player }.into());
    if let Some(cell) = player
        && level.spectator
    {
        let field = if level.is_puzzle { "`puzzle`" } else { "`spectator: true`" };
        let cause = format!("with {field} there is no player; take one or the other out");
        return Err(level.problem_at(cell, cause));
    }
    level.noises.sort_unstable();
    let is_odd =
        |&&(cell, steps): &&(Cell, u32)| !level.area().contains(cell) || !(1..=LOUDEST).contains(&steps);
    let twin = level.noises.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| &pair[0]);
    if let Some((cell, _)) = level.noises.iter().find(is_odd).or(twin) {
        let cause = format!(
            "the noise at {cell} must be on the level, alone in its cell, and carry 1 to {LOUDEST} steps"
        );
        return Err(Problem::new(name, cause).at_first("noises", text));
    }
    for (layer, cell, amount) in header.layers {
        if !level.area().contains(cell) {
            return Err(
                Problem::new(name, format!("{cell} is off the level")).at_first(&format!("{layer:?}"), text)
            );
        }
        level.markers.push((cell, Marker::Layer(layer, amount)));
    }
    level.markers.sort_by_key(|(cell, _)| *cell);
    Ok(level)
}

/// `text` from its first line that is neither blank nor a comment.
fn past_comments(text: &str) -> &str {
    let skipped = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with("//");
    &text[text.split_inclusive('\n').take_while(skipped).map(str::len).sum()..]
}

/// A header is there if the file opens with `(`. Comments may come before and after it.
fn split_header<'a>(name: &str, text: &'a str) -> Result<(Header, &'a str), Problem> {
    if !past_comments(text).trim_start().starts_with('(') {
        return Ok((Header::default(), past_comments(text)));
    }
    let problem = |error| Problem::from_ron(name, text, error);
    let mut reader = ron::Deserializer::from_str_with_options(text, &ron_options()).map_err(problem)?;
    let header = Header::deserialize(&mut reader).map_err(|error| problem(reader.span_error(error)))?;
    // The reader may have skipped the spaces that begin the first row.
    let read = &text[..text.len() - reader.remainder().len()];
    let row_start = read.rfind('\n').map(|end| end + 1).filter(|&start| read[start..].trim().is_empty());
    let body = match row_start {
        Some(start) => &text[start..],
        None => {
            let (rest_of_line, body) =
                reader.remainder().split_once('\n').unwrap_or((reader.remainder(), ""));
            if !rest_of_line.split("//").next().unwrap_or_default().trim().is_empty() {
                let cause = "the level must start on the line after its header";
                return Err(Problem::new(name, cause).at(read.lines().count(), 1));
            }
            body
        }
    };
    Ok((header, past_comments(body)))
}
