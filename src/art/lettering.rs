//! The game's pixel font, for pictures that are drawn with no window.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use image::{Rgba, RgbaImage};

/// The height of a capital, in pixels.
const CAPITAL: u32 = 7;
const SPACE: u32 = 4;

/// How far its top row lies above the baseline, and its rows.
type Letter = (i64, Vec<&'static str>);

/// The font's own file says how it is laid out.
static LETTERS: LazyLock<BTreeMap<char, Letter>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/window/font.txt").lines().filter(|line| !line.starts_with("//"));
    let mut letters = BTreeMap::new();
    for block in Vec::from_iter(lines).split(|line| line.trim().is_empty()) {
        let Some((heading, rows)) = block.split_first() else { continue };
        let mut names = heading.split_whitespace();
        let Some(Ok(top)) = names.next().map(str::parse) else { continue };
        for (column, name) in names.enumerate() {
            let code = name.strip_prefix("U+").and_then(|hex| u32::from_str_radix(hex, 16).ok());
            let Some(letter) = code.and_then(char::from_u32).or(name.chars().next()) else { continue };
            letters.insert(
                letter,
                (top, rows.iter().filter_map(|row| row.split_whitespace().nth(column)).collect()),
            );
        }
    }
    letters
});

/// Writes from this top left corner, and leaves out what does not fit. A letter that the font lacks is a question mark.
pub(super) fn write(picture: &mut RgbaImage, [mut left, top]: [u32; 2], text: &str, ink: Rgba<u8>) {
    for letter in text.chars() {
        let Some((height, rows)) = LETTERS.get(&letter).or(LETTERS.get(&'?')).filter(|_| letter != ' ')
        else {
            left += SPACE;
            continue;
        };
        for (row, y) in rows.iter().zip(i64::from(top + CAPITAL) - height..) {
            for (_, x) in row.chars().zip(left..).filter(|(dot, _)| *dot == '#') {
                if let Some(pixel) = u32::try_from(y).ok().and_then(|y| picture.get_pixel_mut_checked(x, y)) {
                    *pixel = ink;
                }
            }
        }
        left += rows.first().map_or(0, |row| row.len() as u32) + 1;
    }
}
