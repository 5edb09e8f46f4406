//! A run between turns, to be read and not changed.

use bevy::prelude::*;

use super::knowledge::Knowledge;
use crate::dungeon::{Ground, Terrain};
use crate::field::{Area, Cell};
use crate::rules::{Effect, EffectDef, Faculty, LayerId, LayerSet, RuleSet};
use crate::world::{
    ActiveRules, Carried, Clock, Creature, CreatureId, Crowd, Effects, Equipped, Event, Events, Happening,
    Health, Identity, Situation, Weapon,
};

/// What the window, the tools and the player's own commands read a run through. A [`Game`](crate::Game)
/// hands out only a shared reference to it. Its methods only fetch things, and whatever works something
/// out from them is a function in the module of its concern.
pub(crate) struct RunView {
    pub world: World,
}

impl RunView {
    pub(crate) fn monster_count(&self) -> usize {
        self.get::<Crowd>().count()
    }

    pub fn clock(&self) -> Clock {
        *self.get()
    }

    pub fn turn(&self) -> u32 {
        self.clock().turn
    }

    pub fn area(&self) -> Area {
        self.ground().area()
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.ground().at(cell)
    }

    pub fn is_over(&self) -> bool {
        self.player::<Health>().now == 0 || self.is_won()
    }

    pub fn is_won(&self) -> bool {
        self.clock().depth > super::career::depth_reached(self)
            || self.player::<Carried>().has_prize(self.rule_set())
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.world.resource()
    }

    pub fn rule_set(&self) -> &RuleSet {
        self.get::<ActiveRules>()
    }

    pub fn layout(&self) -> crate::dungeon::Layout {
        *self.get()
    }

    pub fn ground(&self) -> &Ground {
        self.get()
    }

    pub fn layers(&self) -> &crate::world::Layers {
        self.get()
    }

    /// Of the thick layers there that can be seen, the one that matters most.
    pub fn top_layer(&self, cell: Cell) -> Option<LayerId> {
        let rules = self.rule_set();
        let visible = LayerSet::of(&rules.layers, |layer| layer.glyph.is_some());
        self.layers().thick_at(cell, visible, rules).max_by_key(|&layer| rules[layer].prominence())
    }

    pub fn weapon(&self) -> Weapon {
        self.get::<Equipped>().weapon(self.rule_set())
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation::of(&self.world)
    }

    pub fn creature(&self, id: CreatureId) -> Option<Creature<'_>> {
        self.situation().creature(id)
    }

    pub fn me(&self) -> Creature<'_> {
        self.creature(CreatureId::PLAYER).expect("the player is never removed")
    }

    /// Whether waiting, however long, would bring no health back.
    pub fn never_mends(&self) -> bool {
        let (rules, effects) = (self.rule_set(), self.me().effects);
        let lasts = |effect: &EffectDef| effects.left(effect.name) >= Some(Effects::FOR_EVER);
        rules.game.player.regeneration.0 == 0
            || effects.each(rules).any(|effect| effect.prevents.contains(&Faculty::Healing) && lasts(effect))
    }

    /// Whether hunters keep the player from the stairs and the shrine.
    pub fn is_kept_from_escaping(&self) -> bool {
        self.me().effects.has(Effect::HUNTED) && self.me().is_kept_from(Faculty::Escaping)
    }

    pub fn has_allies(&self) -> bool {
        self.get::<Crowd>().sides_present() & self.rule_set().sides.player.bit() != 0
    }

    /// The cells that abilities are winding up to strike, seen or not.
    pub fn marked_cells(&self) -> Vec<Cell> {
        let world = self.situation();
        let wind_ups = world.crowd.monsters().filter_map(|entity| world.creature_of(entity)?.wind_up());
        wind_ups.flat_map(|(_, wind_up)| wind_up.marked.iter().copied()).collect()
    }

    pub fn knowledge(&self) -> &Knowledge {
        self.get()
    }

    pub fn events(&self) -> &[Event] {
        &self.get::<Events>().0
    }

    /// Whether all of it is seen by one who only watches, as a puzzle is.
    pub fn is_on_show(&self) -> bool {
        self.world.contains_resource::<OnShow>()
    }

    #[cfg(feature = "window")]
    pub fn marks_on_show(&self) -> Option<&OnShow> {
        self.world.get_resource()
    }

    /// A spectator's is off the level.
    pub fn has_player(&self) -> bool {
        self.player_at() != crate::world::OFFSTAGE
    }

    pub fn player_at(&self) -> Cell {
        self.get::<Crowd>().player_at()
    }

    pub fn player<C: Component>(&self) -> &C {
        self.part(self.get::<Crowd>().entity(CreatureId::PLAYER).expect("the player is never removed"))
    }

    pub fn part<C: Component>(&self, creature: Entity) -> &C {
        self.world.get(creature).expect("a creature is spawned whole")
    }

    /// Whether it struck, shot at or robbed the player in the last turn.
    pub fn attacked_player(&self, id: CreatureId) -> bool {
        self.events().iter().any(|event| match event.what {
            Happening::Suffered { cause, .. } => {
                event.who == Identity::PLAYER && cause.culprit().is_some_and(|who| who.id == id)
            }
            Happening::Stole(_) => event.who.id == id,
            Happening::Used { on, .. } => {
                event.who.id == id && on == Some(Identity::PLAYER) && !self.situation().is_ally(id)
            }
            _ => false,
        })
    }
}

/// What only the window asks.
#[cfg(feature = "window")]
impl RunView {
    pub fn seed(&self) -> u64 {
        self.clock().seed
    }

    pub fn health(&self) -> Health {
        *self.player()
    }

    pub fn inventory(&self) -> &Carried {
        self.player()
    }

    pub fn effects(&self) -> &Effects {
        self.player()
    }

    pub fn equipped(&self) -> &Equipped {
        self.get()
    }

    /// Whether `cell` is in the player's sight now.
    pub fn sees(&self, cell: Cell) -> bool {
        self.get::<crate::world::Sight>().player_sees(cell)
    }

    /// Whether any creature stands on `cell`, seen or not.
    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.get::<Crowd>().at(cell).is_some()
    }

    /// What seems to lie on `cell`, whether or not that is in sight.
    pub fn stacks_at(&self, cell: Cell) -> impl Iterator<Item = crate::world::Stack> {
        let world = self.situation();
        let seeming = match world.crowd.at(cell).and_then(|id| world.creature(id)?.form()) {
            Some(crate::rules::Form::Item(item)) => {
                Some(crate::world::Stack::of(item.id, world.rules[item.id].pile()))
            }
            _ => None,
        };
        seeming.into_iter().chain(world.floor.at(cell))
    }

    /// The item that stands for the pile on `cell`.
    pub fn top_item(&self, cell: Cell) -> Option<crate::rules::ItemId> {
        self.get::<crate::world::Floor>().top(cell, self.rule_set())
    }

    /// The labels of the maps that were filled in the last turn.
    pub fn rebuilt_maps(&self) -> Vec<String> {
        crate::attractors::rebuilt(&self.world)
    }
}

/// What is marked on a level that is on show. It is no part of the run, and no snapshot has it.
#[derive(Resource)]
pub(crate) struct OnShow {
    /// The cells that are goals.
    #[cfg(feature = "window")]
    pub flags: Vec<Cell>,
    /// The cells where things may be put.
    #[cfg(feature = "window")]
    pub free: std::collections::BTreeSet<Cell>,
}
