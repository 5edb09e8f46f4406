//! One turn as an onlooker saw it: its events, and what was different afterwards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::field::Cell;
use crate::game::Game;
use crate::player::Action;
use crate::rules::{Effect, ItemId, LayerId, SideId, StateId};
use crate::world::{
    Carried, CreatureId, Effects, Equipped, Event, Floor, Health, Identity, Occupation, Pack, Pile,
};

/// All that shows of a creature but its place.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Outward {
    pub who: Identity,
    pub health: Health,
    pub carried: Carried,
    pub effects: Effects,
    pub state: StateId,
    pub pack: Pack,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<SideId>,
    /// If that is a monster. Its label names it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quarry: Option<CreatureId>,
    /// Why it is busy, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub occupation: Option<Occupation>,
}

/// All that shows of a run but its terrain, which changes only by events.
pub(super) struct Sketch {
    #[cfg(feature = "window")]
    pub turn: u32,
    pub depth: u32,
    creatures: BTreeMap<CreatureId, (Cell, Outward)>,
    floor: Floor,
    equipped: Vec<ItemId>,
    layers: BTreeMap<(LayerId, Cell), u32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Frame {
    pub action: Action,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<Outward>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moved: Vec<(CreatureId, Cell)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<CreatureId>,
    /// An empty pile is one that has gone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub piles: Vec<(Cell, Pile)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub equipped: Option<Vec<ItemId>>,
    /// The new amounts of the layers that can be seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<(LayerId, Cell, u32)>,
}

impl Sketch {
    pub fn of(game: &Game) -> Self {
        let world = game.view().situation();
        let entities = world.crowd.monsters().chain(world.crowd.entity(CreatureId::PLAYER));
        let creatures = entities.filter_map(|entity| world.creature_of(entity)).map(|creature| {
            let outward = Outward {
                who: creature.who,
                health: *creature.health,
                carried: creature.carried.clone(),
                effects: creature.effects.clone(),
                state: creature.mind.state,
                side: creature.memory.side,
                occupation: creature.effects.has(Effect::BUSY).then_some(creature.memory.occupation),
                quarry: creature.memory.quarry.filter(|&id| id != CreatureId::PLAYER),
                pack: *creature.pack,
            };
            (creature.who.id, (creature.at, outward))
        });
        let layers = game
            .view()
            .layers()
            .entries()
            .filter(|&(layer, ..)| game.view().rule_set()[layer].glyph.is_some());
        let (floor, equipped) = (game.view().get::<Floor>().clone(), game.view().get::<Equipped>().0.clone());
        Self {
            #[cfg(feature = "window")]
            turn: game.turn(),
            depth: game.depth(),
            creatures: creatures.collect(),
            floor,
            equipped,
            layers: layers.map(|(layer, cell, amount)| ((layer, cell), amount)).collect(),
        }
    }

    /// Catches up with the turn that `game` has just played. A new depth is left to a snapshot.
    pub fn follow(&mut self, game: &Game) -> Frame {
        let before = std::mem::replace(self, Sketch::of(game));
        let before = if before.depth == self.depth { &before } else { &*self };
        let was = |id: &CreatureId| before.creatures.get(id);
        let changed = self.creatures.iter().filter(|(id, now)| was(id).is_none_or(|was| was.1 != now.1));
        let moved = self.creatures.iter().filter(|(id, now)| was(id).is_none_or(|was| was.0 != now.0));
        let fresh = self.floor.0.iter().filter(|&(cell, pile)| before.floor.0.get(cell) != Some(pile));
        let cleared = before.floor.0.keys().filter(|cell| !self.floor.0.contains_key(cell));
        let spread = self.layers.iter().filter(|&(key, amount)| before.layers.get(key) != Some(amount));
        let faded = before.layers.keys().filter(|key| !self.layers.contains_key(key)).map(|key| (key, &0));
        Frame {
            layers: spread.chain(faded).map(|(&(layer, cell), &amount)| (layer, cell, amount)).collect(),
            action: game.last_action.clone(),
            events: game.view().events().to_vec(),
            changed: changed.map(|(_, (_, outward))| outward.clone()).collect(),
            moved: moved.map(|(&id, &(at, _))| (id, at)).collect(),
            gone: before.creatures.keys().filter(|id| !self.creatures.contains_key(id)).copied().collect(),
            piles: fresh
                .map(|(&at, it)| (at, it.clone()))
                .chain(cleared.map(|&at| (at, Pile::default())))
                .collect(),
            equipped: (before.equipped != self.equipped).then(|| self.equipped.clone()),
        }
    }
}
