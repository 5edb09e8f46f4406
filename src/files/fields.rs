//! A RON value taken apart one level deep, to be changed and written out again.

use std::fmt;

use ron::value::RawValue;
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};

/// The fields of a struct or the entries of a map, each value still as its text.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    pub entries: Vec<(String, String)>,
    pub is_map: bool,
}

impl Fields {
    pub fn parse(text: &str) -> Option<Self> {
        let inner = bare(text)?;
        let inner = inner.trim_start_matches(char::is_alphanumeric);
        let (mut reader, is_map) = (ron::Deserializer::from_str(inner).ok()?, inner.starts_with('{'));
        let empty = Fields { entries: Vec::new(), is_map };
        if is_map { reader.deserialize_map(empty) } else { reader.deserialize_struct("", &[], empty) }.ok()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.entries.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let place = self.entries.iter().position(|(other, _)| other == name)?;
        Some(self.entries.remove(place).1).filter(|value| value != "None")
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.take(name);
        self.entries.push((name.into(), value.to_string()));
    }
}

/// The text of each item of a list.
pub(crate) fn items(list: &str) -> Vec<String> {
    let items = ron::from_str::<Vec<Box<RawValue>>>(list).unwrap_or_default();
    items.iter().map(|item| item.trim().get_ron().to_owned()).collect()
}

/// A value without the comments round it, and without `Some`.
fn bare(text: &str) -> Option<String> {
    // The parser ends a comment only at a line feed.
    let value = ron::from_str::<Box<RawValue>>(&format!("{text}\n")).ok()?.trim().get_ron().to_owned();
    match value.strip_prefix("Some(").and_then(|inner| inner.strip_suffix(')')) {
        Some(inner) => bare(inner),
        None => Some(value),
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Fields;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct or a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut parts: A) -> Result<Fields, A::Error> {
        loop {
            let key = if self.is_map {
                parts.next_key::<&RawValue>()?.map(|key| key.trim().get_ron().to_owned())
            } else {
                parts.next_key::<String>()?
            };
            let Some(key) = key else { return Ok(self) };
            self.entries.push((key, bare(parts.next_value::<&RawValue>()?.get_ron()).unwrap_or_default()));
        }
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (open, close) = if self.is_map { ('{', '}') } else { ('(', ')') };
        writeln!(f, "{open}")?;
        for (name, value) in &self.entries {
            writeln!(f, "    {name}: {value},")?;
        }
        write!(f, "{close}")
    }
}
