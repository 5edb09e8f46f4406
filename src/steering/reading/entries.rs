//! A RON map that keeps its order and refuses a repeated key.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

const MOST_ENTRIES: usize = 50_000;

/// Serde's own maps would let the second of two equal keys win in silence.
#[derive(Clone, Debug)]
pub(crate) struct Entries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K, V> Deserialize<'de> for Entries<K, V>
where
    K: Deserialize<'de> + PartialEq + fmt::Debug,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K, V> Visitor<'de> for EntriesVisitor<K, V>
where
    K: Deserialize<'de> + PartialEq + fmt::Debug,
    V: Deserialize<'de>,
{
    type Value = Entries<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries: Vec<(K, V)> = Vec::new();
        // Equal keys are spelt alike but for case, so each is compared with only those.
        let mut spelt: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        while let Some(key) = map.next_key::<K>()? {
            let alike = spelt.entry(format!("{key:?}").to_lowercase()).or_default();
            if alike.iter().any(|&place| entries[place].0 == key) {
                return Err(A::Error::custom(format!("{key:?} is given twice")));
            }
            if entries.len() == MOST_ENTRIES {
                return Err(A::Error::custom(format!(
                    "a map in braces may have {MOST_ENTRIES} entries at most"
                )));
            }
            alike.push(entries.len());
            entries.push((key, map.next_value()?));
        }
        Ok(Entries(entries))
    }
}
