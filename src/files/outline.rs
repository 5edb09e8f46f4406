//! Where each value lies in a RON text, so that one can be changed and every other byte kept.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};

/// One step into a value: to a field or a key, or to a place in a list or among arguments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Key {
    Name(String),
    Place(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Key::Name(name.into())
    }
}

impl From<usize> for Key {
    fn from(place: usize) -> Self {
        Key::Place(place)
    }
}

/// The bytes of the value that `path` leads to.
pub(crate) fn locate(text: &str, path: &[Key]) -> Option<Range<usize>> {
    // The parser ends a comment only at a line feed. No byte moves.
    let text = text.replace('\r', "\n") + "\n";
    let root = ron::from_str::<&RawValue>(&text).ok()?.trim().get_ron();
    let value = path.iter().try_fold(root, part)?;
    let start = value.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + value.len())
}

fn part<'a>(value: &'a str, key: &Key) -> Option<&'a str> {
    let unnamed = value.trim_start_matches(char::is_alphanumeric);
    let mut reader = ron::Deserializer::from_str(unnamed).ok()?;
    let found = match (unnamed.chars().next()?, key) {
        ('[', _) => reader.deserialize_seq(key),
        ('{', _) => reader.deserialize_map(key),
        (_, Key::Place(_)) => reader.deserialize_tuple(0, key),
        (_, Key::Name(_)) => reader.deserialize_struct("", &[], key),
    };
    let found = found.ok()??.trim().get_ron();
    if found.starts_with("Some") { part(found, &Key::Place(0)) } else { Some(found) }
}

impl<'de> Visitor<'de> for &Key {
    type Value = Option<&'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value with parts")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let (mut found, mut place) = (None, 0);
        while let Some(part) = parts.next_element()? {
            found = found.or((*self == Key::Place(place)).then_some(part));
            place += 1;
        }
        Ok(found)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        while let Some((name, part)) = parts.next_entry::<String, _>()? {
            let is_wanted = matches!(self, Key::Name(wanted) if wanted.to_lowercase() == name.to_lowercase());
            found = found.or(is_wanted.then_some(part));
        }
        Ok(found)
    }
}

#[test]
fn a_value_is_found_past_comments_strings_and_wrappers() {
    let text = "#![enable(implicit_some)]\r// a: 1\rM(b: \"a: 2\", /* a: 3 */ a: Some({\"K\": [F(\"é\", /* 4 */ 5 // 6\r)]})) // 7";
    let at = |path: &[Key]| locate(text, path).map(|bytes| &text[bytes]);
    assert_eq!(at(&["a".into(), "k".into(), 0.into(), 1.into()]), Some("5"));
    assert_eq!([at(&["c".into()]), at(&["b".into(), 0.into()])], [None; 2]);
}
