//! A level and its creatures as they begin.

use bevy::prelude::default;

use super::names::Names;
use super::{SavedCreature, SavedMonster, Snapshot};
use crate::attractors::Motives;
use crate::dungeon::{Level, mix, stream};
use crate::field::Cell;
use crate::mind::weights_in;
use crate::player::Knowledge;
use crate::rules::{Calling, KindId, RuleSet, SideId, StateId};
use crate::steering::Weights;
use crate::world::{Clock, CreatureId, Dice, Effects, Equipped, Health, Identity, Memory, Mind, Position};

impl Snapshot {
    /// Terrain and a new player, who has yet to be put anywhere.
    pub(crate) fn empty(rules: &RuleSet, clock: Clock, level: &Level) -> Self {
        let player = &rules.game.player;
        let mut start = Self {
            names: Names::of(rules),
            clock,
            dice: Dice {
                damage: stream(clock.seed, "damage", clock.depth),
                ties: stream(clock.seed, "ties", clock.depth),
                loaded: None,
            },

            knowledge: Knowledge::new(level.area()),
            ground: level.ground.clone(),
            look: level.look,
            shortfalls: super::Shortfalls(level.shortfalls.clone()),
            player: SavedCreature::new(Identity::PLAYER, Cell::default(), player.health.0),
            ..Self::blank()
        };
        start.layers.dark = level.dark;
        start.settle(rules);
        start.outfit_player(player.carries.0.iter().map(|(item, count)| (item.id, count.0)).collect(), rules);
        start
    }

    pub(crate) fn take_calling(&mut self, calling: &Calling, rules: &RuleSet) {
        self.career.calling = Some(calling.name.clone());
        self.player.health = Health { now: calling.health.0, full: calling.health.0 };
        for &effect in calling.under.iter() {
            self.player.effects.grant(effect, Effects::FOR_EVER);
        }
        self.outfit_player(calling.carries.0.iter().map(|(item, count)| (item.id, count.0)).collect(), rules);
    }

    /// Gives every monster what the run has for its kind. The lesson's are left as they are written.
    pub(crate) fn imprint_monsters(&mut self, rules: &RuleSet) {
        for monster in self.monsters.iter_mut().filter(|_| self.clock.depth > 0) {
            if let Some(kind) = monster.creature.who.kind {
                self.career.imprint(&mut monster.creature.effects, kind, rules);
            }
        }
    }

    /// The daily run and the ladder's begin with a boon that the seed chooses, so that no two begin alike.
    pub(crate) fn grant_first_boon(&mut self, rules: &RuleSet) {
        self.career.draw_offer(&self.player.effects, rules, Clock { depth: 0, ..self.clock });
        if let Some(boon) = std::mem::take(&mut self.career.offer).pop() {
            self.player.effects.grant(boon, crate::world::Effects::FOR_EVER);
        }
    }

    /// The first level has a boon too, if it has a shrine.
    pub(crate) fn stock_shrine(&mut self, rules: &RuleSet) {
        if self.place.shrine.is_some() {
            self.career.draw_offer(&self.player.effects, rules, self.clock);
        }
    }

    /// Whatever can be equipped is.
    pub(crate) fn outfit_player(&mut self, carried: crate::world::Carried, rules: &RuleSet) {
        self.equipped = Equipped::default();
        for stack in carried.0.iter().filter(|stack| rules[stack.item].equipment.is_some()) {
            self.equipped.toggle(stack.item, rules);
        }
        self.player.carried = carried;
    }

    pub(crate) fn add_monster(
        &mut self,
        rules: &RuleSet,
        kind: KindId,
        at: Cell,
        state: StateId,
    ) -> &mut SavedMonster {
        let id = CreatureId(self.monsters.len() as u32);
        self.monsters.push_mut(SavedMonster::new(rules, self.clock, id, kind, at, state))
    }
}

impl SavedMonster {
    /// At full health, and at home where it stands.
    pub fn new(
        rules: &RuleSet,
        clock: Clock,
        id: CreatureId,
        kind: KindId,
        at: Cell,
        state: StateId,
    ) -> Self {
        let definition = &rules[kind];
        let mut creature = SavedCreature::new(Identity { id, kind: Some(kind) }, at, definition.health);
        creature.carried = definition.carries.iter().copied().collect();
        creature.effects.0.extend(definition.under.iter().map(|&effect| (effect, Effects::FOR_EVER)));
        creature.memory = Memory {
            seed: mix(clock.seed, "quirk", u64::from(clock.depth) << 32 | u64::from(id.0)),
            ate_on: i64::from(clock.turn) - i64::from(definition.hunger),
            lair: at,
            ..default()
        };
        let mind = Mind { state, since: clock.turn, ..default() };
        Self { creature, mind, ..default() }
    }

    pub fn side(&self, rules: &RuleSet) -> SideId {
        self.creature.effects.side(self.creature.who, &self.creature.memory, rules)
    }

    /// All that it is spawned with.
    pub fn with_weights(self, rules: &RuleSet) -> (Self, (Weights, Motives)) {
        let state = self.creature.who.kind.map(|kind| rules[kind].state(self.mind.state));
        let weights =
            state.map(|state| weights_in(state, self.creature.memory.seed, &self.creature.effects, rules));
        (self, weights.unwrap_or_default())
    }
}

impl SavedCreature {
    fn new(who: Identity, at: Cell, health: u32) -> Self {
        let health = Health { now: health, full: health };
        Self { who, at: Position(at), health, ..default() }
    }
}
