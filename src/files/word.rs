//! A short name that RON writes with no quotes, such as `Poisoned`.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::de::{self, DeserializeSeed, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const LONGEST: usize = 32;

/// It is `Copy`, and means the same under any rules, so saves need no table of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Word([u8; LONGEST]);

/// A turn looks up thousands of effects by name, and the first half of a name nearly always tells it apart.
impl Hash for Word {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.0.first_chunk().map_or(0, |&half| u128::from_le_bytes(half)));
    }
}

impl Word {
    pub const fn new(text: &str) -> Self {
        let mut bytes = [0; LONGEST];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self(bytes)
    }

    /// As the player reads it.
    pub fn name(self) -> String {
        self.as_str().to_lowercase().replace('_', " ")
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

/// As it is written.
impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Word", &[], WordVisitor)
    }
}

struct WordVisitor;

impl<'de> Visitor<'de> for WordVisitor {
    type Value = Word;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name with no quotes, such as Poisoned")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Word, A::Error> {
        let (word, rest) = access.variant_seed(WordVisitor)?;
        rest.unit_variant().map(|()| word)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Word, E> {
        match text.len() {
            1..=LONGEST => Ok(Word::new(text)),
            _ => Err(E::custom(format!("such a name has {LONGEST} bytes at most"))),
        }
    }
}

impl<'de> DeserializeSeed<'de> for WordVisitor {
    type Value = Word;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Word, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}
