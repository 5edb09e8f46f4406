//! Turns a monster's file into a [`Kind`], and says what is wrong with it.

use super::Exit;
use super::kind_file::{KindFile, PackRule, Shoots, StateFile};
use super::names::{Faults, Named, find};
use super::numbers::Amount;
use super::sources::Source;
use super::{Act, Book, Builtin, Condition, ItemId, ItemSet, Kind, KindId, MapId, State, StateId};
use crate::dungeon::Span;
use crate::files::Entries;

/// With weights of ±1,000 and the largest map, this many still sum within 64 bits.
const MOST_WANTS: usize = 32;
const MOST_STATES: usize = 200;
const MOST_TRANSITIONS: usize = 1000;
/// `kin` is searched afresh for each monster, at a cost that grows with the square of its range.
const FARTHEST_KIN: u32 = 30;

/// Checks one file against the rest of the rules. `book` has no kinds yet, so `names` lists them.
pub(super) struct Checker<'a> {
    pub source: &'a Source,
    pub book: &'a Book,
    pub names: &'a [String],
    pub faults: &'a mut Faults,
}

impl Checker<'_> {
    pub fn check(&mut self, id: KindId, mut file: KindFile) -> Kind {
        let names: Vec<String> = file.states.0.iter().map(|(name, _)| name.name.clone()).collect();
        let state_named = |name: &str| find("state", name, names.iter()).map(StateId);
        match (names.len(), &file.start) {
            (0, _) => self.fault("states", "`states` is missing or empty: a monster needs at least one"),
            (2..=MOST_STATES, None) => {
                self.fault("states", "`start` is missing: say which state it starts in")
            }
            (..=MOST_STATES, _) => {}
            _ => self.fault("states", &format!("a monster may have {MOST_STATES} states at most")),
        }
        let mut transitions = file.transitions.take().unwrap_or_default();
        if transitions.len() > MOST_TRANSITIONS {
            self.fault("transitions", &format!("a monster may have {MOST_TRANSITIONS} transitions at most"));
            transitions.clear();
        }
        if transitions.iter().any(|transition| transition.from.as_ref().is_some_and(Vec::is_empty)) {
            self.fault("from: []", "`from` is empty, so it never fires; leave it out to mean any state");
        }
        let targets = transitions.iter_mut().flat_map(|it| it.from.iter_mut().flatten().chain([&mut it.to]));
        for named in targets.chain(&mut file.start).chain(&mut file.awake) {
            self.faults.resolve(self.source, named, state_named);
        }

        let speed = file.speed.map_or(100, |speed| speed.0);
        let mut states = Vec::new();
        for ((name, state), id) in file.states.0.drain(..).zip((0..).map(StateId)).take(MOST_STATES) {
            let mut state = self.state(name.name, state, speed);
            let applies = |from: &Option<Vec<Named<StateId>>>| {
                from.as_ref().is_none_or(|from| from.iter().any(|it| it.id == id))
            };
            for (number, transition) in transitions.iter().enumerate().filter(|(_, it)| applies(&it.from)) {
                let mut when = transition.when.clone();
                when.iter_mut()
                    .for_each(|condition| condition.walk(&mut |part| self.condition(part, &mut state)));
                state.exits.push(Exit { to: transition.to.id, when, number });
            }
            states.push(state);
        }

        let start = file.start.as_ref().map_or(StateId(0), |start| start.id);
        let stirring = |id: &StateId| states.get(usize::from(id.0)).is_some_and(|state| !state.is_asleep());
        let awake = file.awake.as_ref().map(|awake| awake.id);
        let awake =
            awake.or_else(|| [start].into_iter().chain((0..states.len() as u16).map(StateId)).find(stirring));
        let follows =
            states.iter().flat_map(|state| &state.wants).any(|want| want.map.id == Builtin::Leader.id());
        let mut way = file.moves.take().unwrap_or_else(|| self.book.game.player.moves.clone());
        self.faults.resolve(self.source, &mut way, |name| self.book.way_named(name));
        let corpse = self.book.item_named("corpse").ok().map(|corpse| (corpse, 1));
        Kind {
            glyph: self.glyph(file.glyph),
            source: self.source.clone(),
            colour: file.colour.unwrap_or_default(),
            description: file.description.unwrap_or_default(),
            health: file.health.map_or(10, |health| health.0),
            damage: file.damage.unwrap_or(Span::new(1, 3)),
            inflicts: file.inflicts.map(|(effect, turns)| (effect, turns.0)),
            sight: file.sight.map_or(8, |sight| sight.0),
            hearing: file.hearing.map_or(2, |hearing| hearing.0),
            regeneration: file.regeneration.unwrap_or_default().0,
            hunger: file.hunger.unwrap_or_default().0,
            speed,
            heavy: file.heavy.unwrap_or_default(),
            counts: self.counts(file.counts.unwrap_or_default()),
            compulsions: Vec::new(),
            way: way.id,
            carries: self.items(file.carries.unwrap_or_default()),
            drops: file.drops.map_or_else(|| corpse.into_iter().collect(), |drops| self.items(drops)),
            shoots: self.shoots(file.shoots.unwrap_or_default()),
            pack: file.pack.or_else(|| follows.then(PackRule::default)).map(|pack| self.pack(id, pack)),
            spawns: file.spawns.unwrap_or_default(),
            start,
            awake: awake.unwrap_or(start),
            states,
            name: file.name,
        }
    }

    /// Adds the states that effects force on every kind. The brackets keep their names apart.
    pub fn compel(&mut self, kind: &mut Kind) {
        for (effect, file) in &self.book.game.compulsions.0 {
            let file = StateFile { doing: file.doing.clone().or(Some(effect.name().into())), ..file.clone() };
            let mut state = self.state(format!("({})", effect.name()), file, kind.speed);
            state.exits.push(Exit { to: kind.awake, when: Vec::new(), number: usize::MAX });
            kind.compulsions.push((*effect, StateId(kind.states.len() as u16)));
            kind.states.push(state);
        }
    }

    fn fault(&mut self, needle: &str, cause: &str) {
        self.faults.add(self.source, needle, cause);
    }

    fn glyph(&mut self, glyph: Option<char>) -> char {
        match glyph {
            None => self.fault("", "`glyph` is missing"),
            Some(glyph) => self.faults.refuse_reserved(self.source, "glyph", glyph),
        }
        glyph.unwrap_or_default()
    }

    fn items(&mut self, entries: Entries<Named<ItemId>, Amount>) -> Vec<(ItemId, u32)> {
        let resolved = entries.0.into_iter().map(|(mut item, count)| {
            self.faults.resolve(self.source, &mut item, |name| self.book.item_named(name));
            (item.id, count.0)
        });
        resolved.collect()
    }

    fn counts(&mut self, mut entries: Entries<Named<ItemSet>, Amount>) -> Vec<(ItemSet, u32)> {
        entries.0.iter_mut().for_each(|(items, _)| self.item_set(items));
        entries.0.into_iter().map(|(items, turns)| (items.id, turns.0)).collect()
    }

    fn item_set(&mut self, items: &mut Named<ItemSet>) {
        self.faults.resolve(self.source, items, |label| ItemSet::labelled(label, &self.book.items));
    }

    fn shoots(&mut self, mut shoots: Shoots) -> Shoots {
        if let Some(ammo) = &mut shoots.ammo {
            self.faults.resolve(self.source, ammo, |name| self.book.item_named(name));
        }
        if shoots.range.least == 0 || shoots.range.most > 50 {
            self.fault("shoots", "a shooting range lies between 1 and 50");
        }
        shoots
    }

    fn pack(&mut self, own: KindId, mut pack: PackRule) -> PackRule {
        let leader = pack.leader.get_or_insert_with(|| Named::new(&self.names[usize::from(own.0)]));
        let lookup = |name: &str| find("monster", name, self.names.iter()).map(KindId);
        // A designer who replaces a leader's file with another monster has not made a mistake.
        let forgiven = self.source.shipped.then_some(own);
        self.faults.resolve(self.source, leader, |name| lookup(name).or_else(|cause| forgiven.ok_or(cause)));
        if pack.followers.most > 100 {
            self.fault("followers", "a pack has 100 followers at most");
        }
        pack
    }

    fn map(&mut self, map: &mut Named<MapId>, range: Option<u32>) {
        let names = self.book.maps.iter().map(|map| &map.name);
        self.faults.resolve(self.source, map, |name| find("map", name, names).map(MapId));
        if map.id == Builtin::Kin.id() && range.is_none_or(|range| range > FARTHEST_KIN) {
            self.fault(&format!("{map:?}"), &format!("\"kin\" needs a range, of {FARTHEST_KIN} at most"));
        }
    }

    fn state(&mut self, name: String, file: StateFile, speed: u32) -> State {
        let (mut wants, mut acts) = (file.wants.unwrap_or_default(), file.acts.unwrap_or_default());
        if wants.len() > MOST_WANTS {
            self.fault(&format!("{name:?}"), &format!("a state may have {MOST_WANTS} wants at most"));
        }
        for want in &mut wants {
            self.map(&mut want.map, want.range.map(|range| range.0));
            if want.flee.is_some() && (want.range.is_some() || want.weight.least.0 > 0) {
                self.fault("flee:", "`flee` does nothing here: it needs a negative weight and no range");
            }
        }
        for act in &mut acts {
            if let Act::Steal(items) | Act::Stash(items) = act {
                self.item_set(items);
            }
        }
        State {
            doing: file.doing.unwrap_or_else(|| name.clone()),
            speed: file.speed.map_or(speed, |speed| speed.0),
            name,
            wants,
            acts,
            exits: Vec::new(),
            consults: Vec::new(),
            listens: false,
        }
    }

    fn condition(&mut self, condition: &mut Condition, state: &mut State) {
        let (map, range) = match condition {
            Condition::Within(map, range) => (map, Some(range.0)),
            Condition::Reaches(map) => (map, None),
            Condition::Carries(items) => return self.item_set(items),
            Condition::HearsNoise => return state.listens = true,
            _ => return,
        };
        self.map(map, range);
        if !state.consults.contains(&(map.id, range)) {
            state.consults.push((map.id, range));
        }
    }
}
