//! What the shipped files say of each kind, read here for itself and not by the code under test.

use std::cell::RefCell;
use std::collections::BTreeMap;

use downhill::{Rules, Terrain};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::minds::play::shipped_file;

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    extends: Option<String>,
    moves: Option<String>,
    habits: Vec<String>,
    transitions: Vec<Transition>,
    states: BTreeMap<String, State>,
    costs: BTreeMap<String, u32>,
    obstacle: bool,
    gap: bool,
}

/// Whether a declared terrain stops a walker, whatever it is like.
pub fn is_barrier(terrain: &str) -> bool {
    thread_local!(static KNOWN: RefCell<BTreeMap<String, bool>> = const { RefCell::new(BTreeMap::new()) });
    let look_up = || {
        let file: File = read("terrain", terrain);
        file.obstacle || file.gap
    };
    KNOWN.with_borrow_mut(|known| *known.entry(terrain.into()).or_insert_with(look_up))
}

#[derive(Deserialize)]
struct Transition {
    habit: Option<String>,
}

#[derive(Deserialize)]
struct State {
    wants: Option<Vec<Want>>,
}

#[derive(Deserialize)]
struct Want {
    map: String,
    weight: ron::Value,
    range: Option<u32>,
}

#[derive(Default)]
struct Kind {
    way: Option<String>,
    /// Whether each state's lead is the player, or its quarry.
    hunts: BTreeMap<String, bool>,
}

fn read<T: DeserializeOwned>(folder: &str, name: &str) -> T {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(&shipped_file(&format!("{folder}/{}.ron", name.replace(' ', "_")))).unwrap()
}

impl Kind {
    fn take_in(&mut self, file: File) {
        self.way = self.way.take().or(file.moves);
        for (name, wants) in file.states.into_iter().filter_map(|(name, state)| Some((name, state.wants?))) {
            let lead = wants.into_iter().find(|want| want.range.is_none());
            let hunts = lead.is_some_and(|it| {
                ["player", "quarry"].contains(&it.map.as_str()) && it.weight.into_rust::<f64>().unwrap() > 0.0
            });
            self.hunts.entry(name).or_insert(hunts);
        }
        for base in file.extends.iter() {
            self.take_in(read("monsters", base));
        }
        let among_transitions = file.transitions.iter().flat_map(|it| &it.habit);
        for habit in file.habits.iter().chain(among_transitions) {
            self.take_in(read("habits", habit));
        }
    }
}

pub struct Kinds(BTreeMap<String, (Kind, Vec<String>)>);

impl Kinds {
    pub fn of(rules: &Rules) -> Self {
        let kind = |name: &str| {
            let mut kind = Kind::default();
            kind.take_in(read("monsters", name));
            let way: File = read("ways", kind.way.as_deref().unwrap_or("walker"));
            (name.to_owned(), (kind, way.costs.into_keys().collect()))
        };
        Self(rules.monsters().map(kind).collect())
    }

    /// The names of the terrain that it crosses.
    pub fn way(&self, kind: &str) -> &[String] {
        &self.0[kind].1
    }

    pub fn crosses(&self, kind: &str, terrain: Terrain) -> bool {
        self.way(kind).iter().any(|name| name == terrain.name())
    }

    pub fn hunts(&self, kind: &str, state: &str) -> bool {
        self.0[kind].0.hunts.get(state) == Some(&true)
    }
}

#[test]
fn a_hunter_is_known_by_its_lead_whether_that_is_its_own_inherited_or_a_habit() {
    let kinds = Kinds::of(&Rules::shipped());
    assert!(kinds.hunts("thief", "stalk") && kinds.hunts("reaver", "hunt") && kinds.hunts("drake", "avenge"));
    assert!(!kinds.hunts("goblin", "flee") && !kinds.hunts("goblin", "search"));
}
