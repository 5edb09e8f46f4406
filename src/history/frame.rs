//! One turn as an onlooker saw it: its events, and what was different afterwards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::game::Game;
use crate::mind::Mind;
use crate::player::Action;
use crate::rules::{ItemId, RuleSet, StateId};
use crate::snapshot::{Monster, Snapshot};
use crate::world::{
    ActorId, Carried, Crowd, Effects, Equipped, Event, Floor, Happening, Health, Pack, Pile, Position, Stack,
    Who,
};

/// All that shows of a creature but its place.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Outward {
    who: Who,
    health: Health,
    carried: Carried,
    effects: Effects,
    state: StateId,
    pack: Pack,
}

/// All that shows of a run but its terrain, which changes only by events.
pub(super) struct Sketch {
    pub turn: u32,
    pub depth: u32,
    creatures: BTreeMap<ActorId, (Cell, Outward)>,
    floor: Floor,
    equipped: Vec<ItemId>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Frame {
    pub action: Action,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changed: Vec<Outward>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moved: Vec<(ActorId, Cell)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gone: Vec<ActorId>,
    /// An empty pile is one that has gone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    piles: Vec<(Cell, Pile)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    equipped: Option<Vec<ItemId>>,
}

impl Sketch {
    pub fn of(game: &Game) -> Self {
        let crowd = game.view().get::<Crowd>();
        let creatures = crowd.monsters().chain(crowd.entity(ActorId::PLAYER)).map(|entity| {
            let outward = Outward {
                who: *game.view().part(entity),
                health: *game.view().part(entity),
                carried: game.view().part::<Carried>(entity).clone(),
                effects: game.view().part::<Effects>(entity).clone(),
                state: game.view.world.get::<Mind>(entity).map(|mind| mind.state).unwrap_or_default(),
                pack: game.view.world.get(entity).copied().unwrap_or_default(),
            };
            (outward.who.id, (game.view().part::<Position>(entity).0, outward))
        });
        let (floor, equipped) = (game.view().get::<Floor>().clone(), game.view().get::<Equipped>().0.clone());
        Self { turn: game.turn(), depth: game.depth(), creatures: creatures.collect(), floor, equipped }
    }

    /// Catches up with the turn that `game` has just played. A new depth is left to a snapshot.
    pub fn follow(&mut self, game: &Game) -> Frame {
        let before = std::mem::replace(self, Sketch::of(game));
        let before = if before.depth == self.depth { &before } else { &*self };
        let was = |id: &ActorId| before.creatures.get(id);
        let changed = self.creatures.iter().filter(|(id, now)| was(id).is_none_or(|was| was.1 != now.1));
        let moved = self.creatures.iter().filter(|(id, now)| was(id).is_none_or(|was| was.0 != now.0));
        let fresh = self.floor.0.iter().filter(|&(cell, pile)| before.floor.0.get(cell) != Some(pile));
        let cleared = before.floor.0.keys().filter(|cell| !self.floor.0.contains_key(cell));
        Frame {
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

impl Frame {
    /// Whether `rules` have every kind, state and item that it must look up.
    pub fn fits(&self, rules: &RuleSet) -> bool {
        let has = |who: Who, state: StateId| {
            who.kind.is_none_or(|kind| {
                rules.kinds.get(usize::from(kind.0)).is_some_and(|it| usize::from(state.0) < it.states.len())
            })
        };
        let event_fits = |event: &Event| match event.what {
            Happening::Suffered { cause, .. } | Happening::Died(cause) => {
                cause.culprit().is_none_or(|who| has(who, StateId(0)))
            }
            Happening::Entered(state) => has(event.who, state),
            Happening::Took(Stack { item, .. })
            | Happening::Dropped(Stack { item, .. })
            | Happening::Stole(Stack { item, .. })
            | Happening::Stashed(Stack { item, .. })
            | Happening::Lost(Stack { item, .. })
            | Happening::Bought(Stack { item, .. })
            | Happening::Loosed { item: Some(item), .. }
            | Happening::Consumed(item)
            | Happening::Equipped(item, _)
            | Happening::Counting(item) => usize::from(item.0) < rules.items.len(),
            _ => true,
        };
        self.events.iter().all(|event| has(event.who, StateId(0)) && event_fits(event))
            && self.changed.iter().all(|it| has(it.who, it.state))
    }

    /// Makes `scene` look as it did after this turn. What monsters knew is not brought up to date.
    pub fn impose(&self, scene: &mut Snapshot, rules: &RuleSet) {
        let place =
            |scene: &Snapshot, id: ActorId| scene.monsters.binary_search_by_key(&id, |it| it.body.who.id);
        scene.clock.turn += 1;
        scene.unrest.0 = None;
        scene.monsters.retain(|monster| !self.gone.contains(&monster.body.who.id));
        for Outward { who, health, carried, effects, state, pack } in self.changed.iter().cloned() {
            let body = match who.kind {
                None => &mut scene.player,
                Some(kind) => {
                    let place = place(scene, who.id).unwrap_or_else(|place| {
                        scene.monsters.insert(
                            place,
                            Monster::new(rules, scene.clock, who.id, kind, Cell::default(), state),
                        );
                        place
                    });
                    let monster = &mut scene.monsters[place];
                    (monster.mind.state, monster.pack) = (state, pack);
                    &mut monster.body
                }
            };
            (body.health, body.carried, body.effects) = (health, carried, effects);
        }
        for &(id, at) in &self.moved {
            match place(scene, id) {
                Ok(place) => scene.monsters[place].body.at.0 = at,
                Err(_) => scene.player.at.0 = at,
            }
        }
        // Empty piles go when the snapshot is taken under the rules.
        scene.floor.0.extend(self.piles.iter().cloned());
        scene.equipped.0 = self.equipped.as_ref().unwrap_or(&scene.equipped.0).clone();
        for event in &self.events {
            match event.what {
                Happening::Opened => scene.ground.lay(event.at, Terrain::OpenDoor),
                Happening::Broke => scene.ground.lay(event.at, Terrain::Floor),
                Happening::Closed => scene.ground.lay(event.at, Terrain::ClosedDoor),
                Happening::Mapped if event.who == Who::PLAYER => scene.knowledge.learn_all(&scene.ground),
                _ => {}
            }
        }
    }
}
