//! Showing a recorded turn that cannot be played again, from what its frame says of it.

use super::frame::{Frame, Outward};
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::rules::{RuleSet, StateId};
use crate::snapshot::{SavedMonster, Snapshot};
use crate::world::{Cause, CreatureId, Event, Happening, Identity, Stack};

impl Frame {
    /// Whether `rules` have every kind, state and item that it must look up.
    pub fn fits(&self, rules: &RuleSet) -> bool {
        let has = |who: Identity, state: StateId| {
            who.kind.is_none_or(|kind| {
                rules.kinds.get(usize::from(kind.0)).is_some_and(|it| usize::from(state.0) < it.states.len())
            })
        };
        let event_fits = |event: &Event| match event.what {
            Happening::Suffered { cause: Cause::Layer(layer), .. } | Happening::Died(Cause::Layer(layer)) => {
                usize::from(layer.0) < rules.layers.len()
            }
            Happening::Suffered { cause: Cause::Terrain(terrain), .. }
            | Happening::Died(Cause::Terrain(terrain))
            | Happening::Shoved(terrain)
            | Happening::Changed(terrain) => usize::from(terrain.0) < rules.terrains.len(),
            Happening::Suffered { cause, .. } | Happening::Died(cause) => {
                cause.culprit().is_none_or(|who| has(who, StateId(0)))
            }
            Happening::Used { on, .. } | Happening::Said { on, .. } | Happening::Slammed(on) => {
                on.is_none_or(|who| has(who, StateId(0)))
            }
            Happening::Robbed(stack, who) => {
                usize::from(stack.item.0) < rules.items.len() && has(who, StateId(0))
            }
            Happening::Became(old) => usize::from(old.0) < rules.kinds.len(),
            Happening::Entered(state) => has(event.who, state),
            Happening::Took(Stack { item, .. })
            | Happening::Dropped(Stack { item, .. })
            | Happening::Stole(Stack { item, .. })
            | Happening::Stashed(Stack { item, .. })
            | Happening::Lost(Stack { item, .. })
            | Happening::Bought(Stack { item, .. })
            | Happening::Loosed { item: Some(item), .. }
            | Happening::Consumed(item)
            | Happening::Corroded(item)
            | Happening::Sold(item, _)
            | Happening::Equipped(item, _)
            | Happening::Counting(item) => usize::from(item.0) < rules.items.len(),
            _ => true,
        };
        self.events.iter().all(|event| has(event.who, StateId(0)) && event_fits(event))
            && self.layers.iter().all(|(layer, ..)| usize::from(layer.0) < rules.layers.len())
            && self.changed.iter().all(|it| has(it.who, it.state))
    }

    /// Makes `scene` look as it did after this turn. What monsters knew is not brought up to date.
    pub fn impose(&self, scene: &mut Snapshot, rules: &RuleSet) {
        let place = |scene: &Snapshot, id: CreatureId| {
            scene.monsters.binary_search_by_key(&id, |it| it.creature.who.id)
        };
        scene.clock.turn += 1;
        scene.wanderers.0 = None;
        scene.monsters.retain(|monster| !self.gone.contains(&monster.creature.who.id));
        for Outward { who, health, carried, effects, state, pack, side, quarry, occupation } in
            self.changed.iter().cloned()
        {
            let creature = match who.kind {
                None => &mut scene.player,
                Some(kind) => {
                    let place = place(scene, who.id).unwrap_or_else(|place| {
                        scene.monsters.insert(
                            place,
                            SavedMonster::new(rules, scene.clock, who.id, kind, Cell::default(), state),
                        );
                        place
                    });
                    let monster = &mut scene.monsters[place];
                    (monster.creature.who, monster.mind.state, monster.pack) = (who, state, pack);
                    &mut monster.creature
                }
            };
            (creature.health, creature.carried, creature.effects) = (health, carried, effects);
            (creature.memory.side, creature.memory.quarry) = (side, quarry);
            creature.memory.occupation = occupation.unwrap_or(creature.memory.occupation);
        }
        for &(id, at) in &self.moved {
            match place(scene, id) {
                Ok(place) => scene.monsters[place].creature.at.0 = at,
                Err(_) => scene.player.at.0 = at,
            }
        }
        // Empty piles go when the snapshot is taken under the rules.
        scene.floor.0.extend(self.piles.iter().cloned());
        scene.equipped.0 = self.equipped.as_ref().unwrap_or(&scene.equipped.0).clone();
        for &(layer, cell, amount) in self.layers.iter() {
            scene.layers.set(layer, cell, amount);
        }
        for event in &self.events {
            match event.what {
                Happening::Opened => scene.ground.lay(event.at, Terrain::OpenDoor),
                Happening::Changed(terrain) => scene.ground.lay(event.at, terrain),
                Happening::Broke => scene.ground.lay(event.at, Terrain::Floor),
                Happening::Closed => scene.ground.lay(event.at, Terrain::ClosedDoor),
                Happening::Mapped if event.who == Identity::PLAYER => {
                    scene.knowledge.learn_all(&scene.ground)
                }
                _ => {}
            }
        }
    }
}
