//! Reading RON that people have typed, and telling them what is wrong with it. Personalities and Downhill's rules share this.

mod entries;
mod slips;

pub(crate) use entries::Entries;
pub(crate) use slips::Slip;
use slips::find_slip;

/// Reads UTF-8, or UTF-16 with a byte-order mark, with any system's line endings.
pub(crate) fn text_of(bytes: &[u8]) -> Result<String, &'static str> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err("is not text; save it as UTF-8");
    }
    Ok(plain_lines(&text))
}

pub(crate) fn plain_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Nobody should have to write `Some(..)`.
pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// The parser's complaint, in the words of one who writes RON.
pub(crate) fn explain(text: &str, error: &ron::error::SpannedError) -> Slip {
    if let Some(slip) = find_slip(text, (error.span.end.line, error.span.end.col)) {
        return slip;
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
    Slip { place: (error.span.start.line, error.span.start.col), cause }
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
