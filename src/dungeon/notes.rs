//! Tells a level's rows from the notes that people write among them.
//!
//! Every letter is some monster's glyph, so a note that was taken for a row would be a crowd.

use super::Terrain;

const NOTE: &str = "//";

/// What is left of `line` without its note, or `None` if it is all note. An error has its column.
pub(super) fn without_note(line: &str) -> Result<Option<&str>, (usize, String)> {
    for (start, _) in line.match_indices(NOTE) {
        let (before, after) = (&line[..start], line[start..].trim_start_matches('/'));
        let is_set_apart = before.chars().next_back().is_none_or(char::is_whitespace);
        let runs_on_as_a_row =
            after.starts_with(|glyph| glyph == '@' || Terrain::from_glyph(glyph).is_some());
        let has_words = after.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
        if is_set_apart && !runs_on_as_a_row {
            return Ok(Some(before).filter(|before| !before.trim().is_empty()));
        }
        if is_set_apart || (has_words && !runs_on_as_a_row) {
            let cause = "this // could begin a note, or be two arrows. \
                         For a note, put a space on each side of it. For arrows, give them a glyph in a legend";
            return Err((before.chars().count() + 1, cause.into()));
        }
    }
    Ok(Some(line))
}

/// The first word in `row` that reads as prose, with its column. `is_defined` says whether the legend
/// has a glyph, and `fits` whether the row is as wide as one beside it.
pub(super) fn find_prose(row: &str, fits: bool, is_defined: impl Fn(char) -> bool) -> Option<(usize, &str)> {
    let stands_alone = !row.trim().contains(' ');
    if stands_alone && fits {
        return None;
    }
    let mut column = 1;
    for token in row.split(' ') {
        let word = token
            .trim_start_matches(['#', '/', '*', ';', '-', '(', '"'])
            .trim_end_matches([':', ',', '!', ')', '"']);
        let word = word.strip_suffix('.').unwrap_or(word);
        if is_word(word, if stands_alone { 4 } else { 2 }) && !word.chars().all(&is_defined) {
            return Some((column, word));
        }
        column += token.chars().count() + 1;
    }
    None
}

/// A row of monsters seldom has a vowel among other letters, and a word seldom lacks one.
fn is_word(text: &str, shortest: usize) -> bool {
    let is_vowel = |letter: char| "aeiouy".contains(letter.to_ascii_lowercase());
    text.chars().all(char::is_alphabetic)
        && text.chars().count() >= shortest
        && text.contains(is_vowel)
        && !text.chars().all(is_vowel)
}
