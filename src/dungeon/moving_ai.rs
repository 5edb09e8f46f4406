//! The `.map` files of the Moving AI pathfinding benchmarks.

use super::level::{check_size, rows};
use super::{Ground, Level, Terrain};
use crate::field::Cell;
use crate::files::Problem;

pub(super) fn parse(name: &str, text: &str) -> Result<Level, Problem> {
    let (lines, blank) = rows(text);
    let problem = |line: usize, cause: String| Problem::new(name, cause).at(blank + line + 1, 1);
    let Some(end) = lines.iter().position(|line| line.trim() == "map") else {
        return Err(Problem::new(name, "the header does not end with a line that says \"map\""));
    };
    let number = |key: &str| {
        let found =
            lines[..end].iter().enumerate().find_map(|(at, line)| Some((at, line.trim().strip_prefix(key)?)));
        let (at, value) = found.ok_or_else(|| problem(end, format!("the header gives no {key}")))?;
        value.trim().parse::<usize>().map_err(|_| problem(at, format!("the {key} is not a whole number")))
    };
    let (width, height) = (number("width")?, number("height")?);
    check_size(name, width, height)?;

    let gap = lines[end + 1..].iter().take_while(|line| line.is_empty()).count();
    let start = end + 1 + gap;
    let rows = &lines[start..];
    if rows.len() != height {
        return Err(problem(end, format!("the header says height {height}, but {} rows follow", rows.len())));
    }
    let mut level = Level {
        name: name.into(),
        look: super::Layout::Caves,
        ground: Ground::solid(width as u32, height as u32),
        sites: Vec::new(),
        lines: (blank + start + 1..).take(height).collect(),
        ..Level::default()
    };
    for (y, row) in rows.iter().enumerate() {
        let length = row.chars().count();
        if length != width {
            return Err(problem(
                start + y,
                format!("the header says width {width}, but this row has {length} cells"),
            ));
        }
        for (glyph, x) in row.chars().zip(0..) {
            let cell = Cell::new(x, y as i32);
            match glyph {
                '.' | 'G' | 'S' => level.ground.lay(cell, Terrain::Floor),
                '@' | 'O' | 'T' | 'W' => {}
                _ => {
                    return Err(level.problem_at(cell, format!("unknown glyph {glyph:?} in a Moving AI map")));
                }
            }
        }
    }
    Ok(level)
}
