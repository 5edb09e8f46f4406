//! Turns a monster's file into a [`Kind`], and says what is wrong with it.

use super::dials::Dials;
use super::kind_file::{HabitFile, KindFile, PackRule};
use super::machine::{Machine, Traits};
use super::names::{Faults, Named, find};
use super::numbers::Amount;
use super::resolve::{Known, Resolver};
use super::sources::Source;
use super::{Builtin, ItemId, ItemSet, Kind, KindId, Outcome, RuleSet};
use crate::files::Entries;

/// Checks one file against the rest of the rules. `rule_set` has no kinds yet, so `known` lists them.
pub(super) struct Checker<'a> {
    pub source: &'a Source,
    pub rule_set: &'a RuleSet,
    pub known: &'a Known,
    pub habits: &'a [(&'a Source, HabitFile)],
    pub faults: &'a mut Faults,
}

impl Checker<'_> {
    pub fn check(&mut self, id: KindId, mut file: KindFile) -> Kind {
        let mut dials = Dials::new(file.inherited_tuning.iter().chain(&file.tuned.0));
        dials.body(&mut file);
        let (speed, regeneration) =
            (file.speed.unwrap_or_default().0, file.regeneration.unwrap_or_default().0);
        let mut traits = Traits {
            speed,
            regeneration,
            damage: file.damage.unwrap_or_default(),
            abilities: Vec::new(),
            always: Vec::new(),
            chances: 0,
            dials,
        };
        let Machine { states, start, awake, common_dials, fingerprint } =
            self.machine(&mut file, &mut traits);
        for (name, cause) in traits.dials.faults(&file.tuned.0) {
            self.fault(&format!("{name:?}"), &cause);
        }
        for side in file.side.iter_mut() {
            self.resolver().side(side);
        }
        let follows =
            states.iter().flat_map(|state| &state.wants).any(|want| want.map.id == Builtin::Leader.id());
        let mut way = file.moves.take().unwrap_or_else(|| self.rule_set.game.player.moves.clone());
        self.faults.resolve(self.source, &mut way, |name| self.rule_set.way_named(name));
        let (mut emits, mut spawns) = (file.emits.unwrap_or_default(), file.spawns.unwrap_or_default());
        self.resolver().emissions(&mut emits);
        for terrain in spawns.on.iter_mut() {
            self.resolver().terrain(terrain);
        }
        let under = file.under.unwrap_or_default();
        for &effect in under.iter() {
            self.resolver().effect(effect);
        }
        let corpse = self.rule_set.item_named("corpse").ok().map(|corpse| (corpse, 1));
        Kind {
            glyph: self.glyph(file.glyph),
            source: self.source.clone(),
            colour: file.colour.unwrap_or_default(),
            description: file.description.unwrap_or_default(),
            health: file.health.unwrap_or_default().0,
            damage: traits.damage,
            armour: file.armour.unwrap_or_default().0,
            side: file.side.map_or(self.known.sides.usual, |side| side.id),
            fixed: file.fixed.unwrap_or_default(),
            under,
            abilities: traits.abilities,
            on_hit: self.trigger(file.on_hit),
            on_hurt: self.trigger(file.on_hurt),
            on_death: self.trigger(file.on_death),
            minds_foes: false,
            reads: Vec::new(),
            sight: file.sight.unwrap_or_default().0,
            sees_in_dark: file.sees_in_dark.unwrap_or_default(),
            emits,
            always: traits.always,
            hearing: file.hearing.unwrap_or_default().0,
            regeneration,
            intends: file.intends.unwrap_or_default(),
            dials: traits.dials.all,
            common_dials,
            fingerprint: fingerprint ^ file.fingerprint,
            hunger: file.hunger.unwrap_or_default().0,
            speed,
            heavy: file.heavy.unwrap_or_default(),
            counts: self.counts(file.counts.unwrap_or_default()),
            compulsions: Vec::new(),
            reads_under: Vec::new(),
            way: way.id,
            carries: self.items(file.carries.unwrap_or_default()),
            drops: file.drops.map_or_else(|| corpse.into_iter().collect(), |drops| self.items(drops)),

            pack: file.pack.or_else(|| follows.then(PackRule::default)).map(|pack| self.pack(id, pack)),
            spawns,
            start,
            awake,
            states,
            name: file.name,
        }
    }

    pub fn resolver(&mut self) -> Resolver<'_> {
        Resolver { source: self.source, known: self.known, faults: self.faults }
    }

    fn trigger(&mut self, outcomes: Option<Vec<Outcome>>) -> Vec<Outcome> {
        let mut outcomes = outcomes.unwrap_or_default();
        self.resolver().outcomes(&mut outcomes);
        outcomes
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
            self.resolver().item(&mut item);
            (item.id, count.0)
        });
        resolved.collect()
    }

    fn counts(&mut self, mut entries: Entries<Named<ItemSet>, Amount>) -> Vec<(ItemSet, u32)> {
        for (items, _) in entries.0.iter_mut() {
            self.resolver().item_set(items);
        }
        entries.0.into_iter().map(|(items, turns)| (items.id, turns.0)).collect()
    }

    fn pack(&mut self, own: KindId, mut pack: PackRule) -> PackRule {
        let leader = pack.leader.get_or_insert_with(|| Named::new(&self.known.kinds[usize::from(own.0)][0]));
        let lookup =
            |name: &str| find("monster", name, self.known.kinds.iter().map(|labels| &labels[0])).map(KindId);
        // A designer who replaces a leader's file with another monster has not made a mistake.
        let forgiven = self.source.shipped.then_some(own);
        self.faults.resolve(self.source, leader, |name| lookup(name).or_else(|cause| forgiven.ok_or(cause)));
        if pack.followers.most > 100 {
            self.fault("followers", "a pack has 100 followers at most");
        }
        pack
    }
}
