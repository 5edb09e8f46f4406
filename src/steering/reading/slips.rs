//! Slips that people make in typing RON, for which the parser blames something else, or a later line.

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

pub(crate) struct Slip {
    /// Line and column, from 1.
    pub place: (usize, usize),
    pub cause: String,
}

/// What the text is inside of.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Code,
    Quotes(char),
    Comment,
}

/// The first slip that could have stopped the parser at `stop`.
pub(super) fn find_slip(text: &str, stop: (usize, usize)) -> Option<Slip> {
    let mut inside = Inside::Code;
    for (line, number) in text.lines().zip(1..=stop.0) {
        let letters: Vec<char> = line.chars().collect();
        let slip = |column: usize, cause: String| Some(Slip { place: (number, column + 1), cause });
        let curly = |column: usize| {
            slip(column, format!("{} is a curly quote; type a straight one, \" or '", letters[column]))
        };
        let (mut column, mut last_curly_in_quotes) = (0, None);
        while let Some(&letter) = letters.get(column) {
            let next = letters.get(column + 1).copied();
            match (inside, letter, next) {
                (Inside::Code, '/', Some('/')) => break,
                (Inside::Code, '/', Some('*')) => (inside, column) = (Inside::Comment, column + 1),
                (Inside::Comment, '*', Some('/')) => (inside, column) = (Inside::Code, column + 1),
                (Inside::Code, '"' | '\'', _) => {
                    (inside, last_curly_in_quotes) = (Inside::Quotes(letter), None)
                }
                (Inside::Quotes(_), '\\', _) => column += 1,
                (Inside::Quotes(quote), ..) if letter == quote => inside = Inside::Code,
                (Inside::Quotes(_), ..) if CURLY_QUOTES.contains(&letter) => {
                    last_curly_in_quotes = Some(column)
                }
                (Inside::Code, ..) if CURLY_QUOTES.contains(&letter) => return curly(column),
                // It comes with text pasted from a web page, and looks like any other space.
                (Inside::Code, '\u{a0}', _) => {
                    return slip(column, "there is a no-break space here; type a plain one".into());
                }
                (Inside::Code, '#', _) if !is_ron_hash(&letters, column) => {
                    return slip(column, "a comment begins with //, and not with #".into());
                }
                (Inside::Code, ',', _) if number == stop.0 && is_in_number(&letters, column, stop.1) => {
                    return slip(column, "a number has no comma; write 1.5, or 1500".into());
                }
                _ => {}
            }
            column += 1;
        }
        if let (Inside::Quotes(_), Some(column)) = (inside, last_curly_in_quotes) {
            return curly(column);
        }
        // A quote that is left open on a line may turn code into text from there on.
        if inside == Inside::Quotes('\'') {
            return None;
        }
    }
    None
}

/// RON has `#![enable(..)]` and `r#"raw text"#`.
fn is_ron_hash(letters: &[char], column: usize) -> bool {
    letters.get(column + 1) == Some(&'!') || (column > 0 && ['r', '"', '#'].contains(&letters[column - 1]))
}

/// Whether the comma has digits on both sides, and the parser stopped at it or in the digits after it.
fn is_in_number(letters: &[char], comma: usize, stop_column: usize) -> bool {
    let after = letters[comma + 1..].iter().take_while(|letter| letter.is_ascii_digit()).count();
    comma > 0
        && letters[comma - 1].is_ascii_digit()
        && after > 0
        && (comma + 1..=comma + after + 2).contains(&stop_column)
}
