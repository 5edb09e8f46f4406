//! What went wrong with a file, and where.

use std::fmt::{self, Display};

use crate::steering::reading::{Slip, explain};

/// Why rules, a level or a snapshot were refused. It shows one fault a line, each with its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Vec<Problem>);

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub file: String,
    /// Line and column, from 1.
    place: Option<(usize, usize)>,
    cause: String,
}

impl Problem {
    pub fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), place: None, cause: cause.to_string() }
    }

    pub fn unwritten(path: &std::path::Path, error: &impl Display) -> Self {
        Self::new(path.display(), format!("cannot be written: {error}"))
    }

    /// The name, if the cause came from [`unknown`](super::unknown).
    pub fn unknown_name(&self) -> Option<&str> {
        self.cause.strip_prefix("unknown ")?.split(['"', '\'']).nth(1)
    }

    pub fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }

    /// Points at the first `needle` in `text`, if there is one.
    pub fn at_first(self, needle: &str, text: &str) -> Self {
        self.at_nth(0, needle, text)
    }

    pub fn at_nth(self, nth: usize, needle: &str, text: &str) -> Self {
        let mut places = text.lines().zip(1..).flat_map(|(line, number)| {
            let code = line.split("//").next().unwrap_or_default();
            code.match_indices(needle).map(move |(at, _)| (number, code[..at].chars().count() + 1))
        });
        Self { place: places.nth(nth), ..self }
    }

    pub fn from_ron(file: &str, text: &str, error: ron::error::SpannedError) -> Self {
        let Slip { place: (line, column), cause } = explain(text, &error);
        Self::new(file, cause).at(line, column)
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [file, cause] = [&self.file, &self.cause].map(super::one_line);
        match self.place {
            Some((line, column)) => write!(f, "{file}:{line}:{column}: {cause}"),
            None => write!(f, "{file}: {cause}"),
        }
    }
}

impl std::error::Error for Problem {}

/// Why a file that the game wrote cannot be opened.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Damaged(Problem),
    /// It is from a later version, or may not be opened. Nothing may be wrong with it.
    Refused(Problem),
}

impl From<Unreadable> for Error {
    fn from((Unreadable::Damaged(problem) | Unreadable::Refused(problem)): Unreadable) -> Self {
        problem.into()
    }
}
