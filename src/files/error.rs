//! What went wrong with a file, and where.

use std::fmt::{self, Display};

use super::slips::find_slip;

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

    /// The name, if the cause came from [`unknown`].
    pub fn unknown_name(&self) -> Option<&str> {
        self.cause.strip_prefix("unknown ")?.split('"').nth(1)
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
        if let Some(slip) = find_slip(text, (error.span.end.line, error.span.end.col)) {
            return Self::new(file, slip.cause).at(slip.place.0, slip.place.1);
        }
        let (line, column) = (error.span.end.line.saturating_sub(1), error.span.end.col.saturating_sub(1));
        let line = text.lines().nth(line).unwrap_or_default();
        let (stopped_at, before) = (line.chars().nth(column), line.chars().take(column).collect::<String>());
        let field = before.trim_end().strip_suffix(':').and_then(|before| {
            before.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().filter(|it| !it.is_empty())
        });
        let cause = match &error.code {
            ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, *expected),
            ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, *expected),
            ron::Error::ExpectedIdentifier if stopped_at == Some('"') => {
                "this name is written with no quotes".into()
            }
            ron::Error::ExceededRecursionLimit => "brackets are nested too deeply here".into(),
            ron::Error::MissingStructField { field, .. } => format!("`{field}` is missing"),
            ron::Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
            other => match (form_wanted(other), field) {
                (Some(form), Some(field)) => format!("`{field}` takes {form}"),
                (Some(form), None) => format!("expected {form}"),
                (None, _) => other.to_string(),
            },
        };
        Self::new(file, cause).at(error.span.start.line, error.span.start.col)
    }
}

/// What the parser wanted, with an example.
fn form_wanted(error: &ron::Error) -> Option<&'static str> {
    use ron::Error::*;
    Some(match error {
        ExpectedChar => "one character in single quotes, such as 'x'",
        ExpectedString => "text in double quotes, such as \"gold\"",
        ExpectedBoolean => "true or false",
        ExpectedFloat => "a number, such as 3",
        ExpectedInteger => "a whole number, such as 3",
        ExpectedArray => "a list in square brackets, such as [a, b], even for one",
        ExpectedMap => "a map in braces, such as {\"name\": value}",
        ExpectedNamedStructLike(_) => "fields in round brackets, such as (field: value)",
        ExpectedStructLike => "values in round brackets, such as (3, 4)",
        ExpectedComma => "a comma here, or a closing bracket",
        ExpectedMapColon => "a colon here, as in `field: value`",
        _ => return None,
    })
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

/// "unknown map "glod"; did you mean "gold"?", or the whole list if nothing is near.
pub(crate) fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    known.sort();
    known.dedup();
    let distance = |other: &String| strsim::damerau_levenshtein(&other.to_lowercase(), &name.to_lowercase());
    // Comparing costs the product of the lengths, and a name may be a megabyte long.
    let comparable = known.iter().filter(|other| other.len().max(name.len()) <= 200);
    match comparable.min_by_key(|other| distance(other)) {
        Some(nearest) if distance(nearest) <= name.chars().count().div_ceil(3) => {
            format!("unknown {what} \"{name}\"; did you mean \"{nearest}\"?")
        }
        _ => format!("unknown {what} \"{name}\"; expected one of: {}", known.join(", ")),
    }
}
