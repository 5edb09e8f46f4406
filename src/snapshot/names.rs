//! Carrying a snapshot over to other rules, by the names of what is in it.

use std::sync::Arc;

use bevy::prelude::{Resource, default};
use serde::{Deserialize, Serialize};

use super::{SavedMonster, Snapshot};
use crate::dungeon::TerrainId;
use crate::files::{Error, Problem};
use crate::rules::{ItemId, KindId, RuleSet, StateId};
use crate::world::{Carried, Mind, Stack};

/// What the ids in a snapshot stand for, so that it outlives a change of rules.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names(Arc<Lists>);

#[derive(Debug, Default, Serialize, Deserialize)]
struct Lists {
    /// Each with its states.
    kinds: Vec<(String, Vec<String>)>,
    items: Vec<String>,
    #[serde(default)]
    sides: Vec<String>,
    #[serde(default)]
    terrains: Vec<String>,
    #[serde(default)]
    layers: Vec<String>,
}

impl Names {
    pub fn of(rules: &RuleSet) -> Self {
        let kinds = rules
            .kinds
            .iter()
            .map(|kind| (kind.name.clone(), kind.states.iter().map(|it| it.name.clone()).collect()));
        Self(Arc::new(Lists {
            kinds: kinds.collect(),
            items: rules.items.iter().map(|item| item.name.clone()).collect(),
            sides: rules.sides.names.clone(),
            terrains: rules.terrains.iter().map(|it| it.name.clone()).collect(),
            layers: rules.layers.iter().map(|it| it.name.clone()).collect(),
        }))
    }
}

impl Snapshot {
    /// The same run with the ids of `rules`.
    pub(crate) fn under(mut self, rules: &RuleSet) -> Result<Snapshot, Error> {
        self.check().map_err(|cause| Problem::new("snapshot", cause))?;
        let Names(names) = std::mem::replace(&mut self.names, Names::of(rules));
        let terrains: Vec<_> = names.terrains.iter().map(|name| rules.terrain_named(name).ok()).collect();
        let terrain = |old: TerrainId| {
            old.builtin()
                .map(Into::into)
                .or_else(|| *terrains.get(usize::from(old.0))?)
                .unwrap_or(TerrainId::FLOOR)
        };
        self.ground.renumber(terrain);
        self.knowledge.ground.renumber(terrain);
        let layers: Vec<_> = names.layers.iter().map(|name| rules.layer_named(name).ok()).collect();
        self.layers = self.layers.with(self.layers.entries().filter_map(|(old, cell, amount)| {
            let layer = (*layers.get(usize::from(old.0))?)?;
            Some((layer, cell, amount.min(rules[layer].most.0)))
        }));
        self.settle(rules);

        let items: Vec<Option<ItemId>> = names.items.iter().map(|name| rules.item_named(name).ok()).collect();
        let rename = |item: &mut ItemId| {
            items.get(usize::from(item.0)).copied().flatten().map(|new| *item = new).is_some()
        };
        let kind = |old: KindId| rules.kind_named(&names.kinds.get(usize::from(old.0))?.0).ok();
        let rename_stack = |stack: &mut Stack| {
            stack.was = stack.was.and_then(kind);
            rename(&mut stack.item)
        };
        let rename_all = |carried: &mut Carried| carried.0.retain_mut(rename_stack);

        self.floor.0.retain(|_, pile| {
            rename_all(&mut pile.loose);
            rename_all(&mut pile.hoard);
            !pile.loose.0.is_empty() || !pile.hoard.0.is_empty()
        });
        self.news.items.retain_mut(rename);
        self.wares.0.retain_mut(rename_stack);
        self.equipped.0.retain_mut(rename);
        self.knowledge.items.retain_mut(|noted| rename(&mut noted.item));
        self.knowledge
            .glimpses
            .retain_mut(|glimpse| kind(glimpse.kind).map(|new| glimpse.kind = new).is_some());
        rename_all(&mut self.player.carried);
        self.player.notes.corrosion.retain_mut(|(item, _)| rename(item));
        self.player.effects.0.retain(|&(effect, _)| rules.effect(effect).is_some());

        let kinds: Vec<_> =
            names.kinds.iter().map(|(name, states)| Some((rules.kind_named(name).ok()?, states))).collect();
        self.monsters.retain_mut(|SavedMonster { creature, mind, commitment, .. }| {
            let Some((id, states)) = creature.who.kind.and_then(|old| *kinds.get(usize::from(old.0))?) else {
                return false;
            };
            creature.who.kind = Some(id);
            rename_all(&mut creature.carried);
            creature.effects.0.retain(|&(effect, _)| rules.effect(effect).is_some());
            creature.memory.side = creature
                .memory
                .side
                .and_then(|old| rules.sides.named(names.sides.get(usize::from(old.0))?).ok());
            creature.health = creature.health.rescaled(rules[id].health);
            let renamed = |old: StateId| rules[id].state_named(states.get(usize::from(old.0))?).ok();
            mind.entered = mind.entered.and_then(|(from, exit)| Some((renamed(from)?, exit)));
            match renamed(mind.state) {
                Some(state) => mind.state = state,
                None => {
                    (*mind, *commitment) =
                        (Mind { state: rules[id].start, since: self.clock.turn, ..default() }, default())
                }
            }
            true
        });
        Ok(self)
    }
}
