//! The cards that a puzzle deals, and the edits that can be made with them.
//!
//! An edit to a mind is an ordinary effect, which is written here as RON and then given to one monster for good.

use std::collections::BTreeSet;
use std::fmt;

use serde::Deserialize;

use crate::dungeon::{Terrain, TerrainId};
use crate::field::Cell;
use crate::files::unknown;
use crate::rules::{Builtin, Condition, ItemId, Kind, LayerId, MapId, RuleSet};
use crate::snapshot::Snapshot;
use crate::world::Stack;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum Card {
    /// A new want for this map, with this weight.
    Add(String, i16),
    Flip,
    Times(u8),
    /// A want counts only within this many steps.
    Range(u8),
    NoRange,
    /// The monster leaves and enters its states this many steps farther from something, or nearer to it.
    Farther(u8),
    Nearer(u8),
    /// An item, a layer or a terrain.
    Put(String),
}

/// One card, played on the monster that starts in a cell, or else on the floor there.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Edit {
    pub card: Card,
    pub at: (i32, i32),
    /// Which of the monster's wants it is for, if the card leaves that open.
    #[serde(default)]
    pub map: String,
}

/// What a card can put on the floor.
#[derive(Clone, Copy)]
pub(crate) enum Thing {
    Item(ItemId),
    Layer(LayerId),
    Terrain(TerrainId),
}

impl Thing {
    pub fn named(name: &str, rules: &RuleSet) -> Result<Thing, String> {
        let (items, layers) = (rules.items.iter().map(|it| &it.name), rules.layers.iter().map(|it| &it.name));
        let known = Vec::from_iter(items.chain(layers).chain(rules.terrains.iter().map(|it| &it.name)));
        match known.iter().position(|it| it.eq_ignore_ascii_case(name)) {
            Some(place) if place < rules.items.len() => rules.item_named(name).map(Thing::Item),
            Some(place) if place < rules.items.len() + rules.layers.len() => {
                rules.layer_named(name).map(Thing::Layer)
            }
            Some(_) => rules.terrain_named(name).map(Thing::Terrain),
            None => Err(unknown("item, layer or terrain", name, known)),
        }
    }

    pub(super) fn put(self, at: Cell, level: &mut Snapshot, rules: &RuleSet) {
        match self {
            Thing::Item(item) => level.floor.add(at, Stack::of(item, rules[item].pile())),
            Thing::Layer(layer) => level.layers.set(layer, at, rules[layer].most.0),
            Thing::Terrain(terrain) => level.ground.lay(at, terrain),
        }
    }
}

fn about<'r>(map: &'r str, rules: &'r RuleSet) -> &'r str {
    rules.maps.iter().find(|it| it.name.eq_ignore_ascii_case(map)).map_or(map, |it| &it.about)
}

impl Card {
    /// Every edit that it allows as the level begins. A card that can do nothing there is a mistake.
    pub fn edits(&self, start: &Snapshot, rules: &RuleSet) -> Result<Vec<Edit>, String> {
        let edit = |at: Cell, map: &str| Edit { card: self.clone(), at: (at.x, at.y), map: map.into() };
        let mut edits = Vec::new();
        match self {
            Card::Add(_, 0) | Card::Times(1) | Card::Farther(0) | Card::Nearer(0) => {}
            Card::Put(name) => {
                Thing::named(name, rules)?;
                for cell in start.ground.area().cells() {
                    let is_taken = start.floor.0.contains_key(&cell)
                        || start.monsters.iter().any(|monster| monster.creature.at.0 == cell);
                    if start.ground.id(cell) == Terrain::Floor.into() && !is_taken {
                        edits.push(edit(cell, ""));
                    }
                }
            }
            Card::Add(map, _) => {
                if !rules.maps.iter().any(|it| it.name.eq_ignore_ascii_case(map)) {
                    return Err(unknown("map", map, rules.maps.iter().map(|it| &it.name)));
                }
                edits.extend(start.monsters.iter().map(|monster| edit(monster.creature.at.0, "")));
            }
            _ => {
                for monster in &start.monsters {
                    let maps = monster.creature.who.kind.map(|kind| self.maps_of(&rules[kind]));
                    for map in maps.unwrap_or_default().into_iter().filter(|&map| !rules[map].hunts_player) {
                        edits.push(edit(monster.creature.at.0, &rules[map].name));
                    }
                }
            }
        }
        if edits.is_empty() { Err(format!("the card {self:?} can change nothing here")) } else { Ok(edits) }
    }

    /// Those on which it would change something for this kind.
    fn maps_of(&self, kind: &Kind) -> Vec<MapId> {
        let mut maps = Vec::new();
        for state in kind.own_states() {
            if let Card::Farther(_) | Card::Nearer(_) = self {
                for condition in state.exits.iter().flat_map(|exit| &exit.when) {
                    condition.walk(&mut |part| {
                        if let Condition::Within(map, _) = part {
                            maps.push(map.id);
                        }
                    });
                }
                continue;
            }
            for want in &state.wants {
                // Each monster searches for its kin afresh, so that range must stay as short as it is.
                let is_bound = want.map.id == Builtin::Kin.id();
                let range = want.range.map(|steps| steps.0);
                let changes_it = match self {
                    Card::Range(steps) => range != Some(u32::from(*steps)) && !is_bound,
                    Card::NoRange => range.is_some() && !is_bound,
                    _ => true,
                };
                maps.extend(changes_it.then_some(want.map.id));
            }
        }
        // They keep the order in which the monster's mind is shown.
        let mut seen = BTreeSet::new();
        maps.retain(|&map| seen.insert(map));
        maps
    }

    /// As it reads in the hand.
    pub fn in_words(&self, rules: &RuleSet) -> String {
        match self {
            Card::Add(map, weight @ ..0) => {
                format!("new first want: flee {} ×{}", about(map, rules), weight.unsigned_abs())
            }
            Card::Add(map, weight) => format!("new first want: {} ×{weight}", about(map, rules)),
            Card::Flip => "flip a want".into(),
            Card::Times(0) => "take a want away".into(),
            Card::Times(factor) => format!("make a want ×{factor} stronger"),
            Card::Range(steps) => format!("give a want a range of {steps}"),
            Card::NoRange => "take a want's range off".into(),
            Card::Farther(steps) => format!("react {steps} steps sooner"),
            Card::Nearer(steps) => format!("react {steps} steps later"),
            Card::Put(name) => format!("put down: {}", name.replace('_', " ")),
        }
    }
}

impl Edit {
    pub fn cell(&self) -> Cell {
        self.at.into()
    }

    /// The field of the effect that makes it. A thing that is put on the floor needs none.
    pub(super) fn effect_field(&self) -> Option<String> {
        let map = &self.map;
        Some(match &self.card {
            Card::Add(map, weight) => format!("wants: [(map: {map:?}, weight: {weight}.0)]"),
            Card::Flip => format!("scales: {{{map:?}: -1.0}}"),
            Card::Times(factor) => format!("scales: {{{map:?}: {factor}.0}}"),
            Card::Range(steps) => format!("ranges: {{{map:?}: {steps}}}"),
            Card::NoRange => format!("ranges: {{{map:?}: None}}"),
            Card::Farther(steps) => format!("thresholds: {{{map:?}: {steps}}}"),
            Card::Nearer(steps) => format!("thresholds: {{{map:?}: -{steps}}}"),
            Card::Put(_) => return None,
        })
    }

    /// What it does to whoever is in its cell.
    pub fn in_words(&self, rules: &RuleSet) -> String {
        let map = about(&self.map, rules);
        match &self.card {
            Card::Add(..) | Card::Put(_) => self.card.in_words(rules),
            Card::Flip => format!("flip: {map}"),
            Card::Times(0) => format!("forget: {map}"),
            Card::Times(factor) => format!("×{factor} stronger: {map}"),
            Card::Range(steps) => format!("only within {steps}: {map}"),
            Card::NoRange => format!("no range for {map}"),
            Card::Farther(steps) => format!("react to {map} {steps} steps sooner"),
            Card::Nearer(steps) => format!("react to {map} {steps} steps later"),
        }
    }
}

/// As a puzzle's `answer` has it.
impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let map = if self.map.is_empty() { String::new() } else { format!(", map: {:?}", self.map) };
        write!(f, "(card: {:?}, at: {:?}{map})", self.card, self.at)
    }
}
