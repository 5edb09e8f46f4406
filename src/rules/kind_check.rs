//! Turns a monster's file into a [`Kind`], and says what is wrong with it.

use super::kind_file::{HabitFile, KindFile, PackRule, Shoots};
use super::names::{Faults, Named, find};
use super::numbers::Amount;
use super::sources::Source;
use super::state_check::{Machine, Pace};
use super::{Builtin, ItemId, ItemSet, Kind, KindId, RuleSet};
use crate::dungeon::Span;
use crate::files::Entries;

/// Checks one file against the rest of the rules. `rule_set` has no kinds yet, so `names` lists them.
pub(super) struct Checker<'a> {
    pub source: &'a Source,
    pub rule_set: &'a RuleSet,
    pub names: &'a [String],
    pub habits: &'a [(&'a Source, HabitFile)],
    pub faults: &'a mut Faults,
}

impl Checker<'_> {
    pub fn check(&mut self, id: KindId, mut file: KindFile) -> Kind {
        let (speed, regeneration) =
            (file.speed.map_or(100, |it| it.0), file.regeneration.unwrap_or_default().0);
        let Machine { states, start, awake } = self.machine(&mut file, Pace { speed, regeneration });
        let follows =
            states.iter().flat_map(|state| &state.wants).any(|want| want.map.id == Builtin::Leader.id());
        let mut way = file.moves.take().unwrap_or_else(|| self.rule_set.game.player.moves.clone());
        self.faults.resolve(self.source, &mut way, |name| self.rule_set.way_named(name));
        let corpse = self.rule_set.item_named("corpse").ok().map(|corpse| (corpse, 1));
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
            regeneration,
            intends: file.intends.unwrap_or_default(),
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
            awake,
            states,
            name: file.name,
        }
    }

    pub fn fault(&mut self, needle: &str, cause: &str) {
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
            self.faults.resolve(self.source, &mut item, |name| self.rule_set.item_named(name));
            (item.id, count.0)
        });
        resolved.collect()
    }

    fn counts(&mut self, mut entries: Entries<Named<ItemSet>, Amount>) -> Vec<(ItemSet, u32)> {
        entries.0.iter_mut().for_each(|(items, _)| self.item_set(items));
        entries.0.into_iter().map(|(items, turns)| (items.id, turns.0)).collect()
    }

    pub fn item_set(&mut self, items: &mut Named<ItemSet>) {
        self.faults.resolve(self.source, items, |label| ItemSet::labelled(label, &self.rule_set.items));
    }

    fn shoots(&mut self, mut shoots: Shoots) -> Shoots {
        if let Some(ammo) = &mut shoots.ammo {
            self.faults.resolve(self.source, ammo, |name| self.rule_set.item_named(name));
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
}
