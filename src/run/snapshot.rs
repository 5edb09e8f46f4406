//! All the state of a run as one serde value. Maps and sight are derived, and never stored.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::hints::Hints;
use super::wanderers::Unrest;
use super::{Game, Knowledge, Wares};
use crate::dungeon::{Ground, Layout};
use crate::files::{Error, Problem};
use crate::mind::{Mind, Resolve};
use crate::rules::{Book, ItemId, StateId};
use crate::world::{
    ActiveRules, ActorId, Carried, Clock, Crowd, Dice, Effects, Equipped, Floor, Health, Invulnerable,
    Memory, News, Noises, Pack, Player, Position, Who,
};

/// The most monsters that a level may hold.
pub(super) const MOST_MONSTERS: u32 = 1_000_000;

/// A run between two turns, for [`Game::restore`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub(super) names: Names,
    pub(super) clock: Clock,
    pub(super) dice: Dice,
    pub(super) invulnerable: Invulnerable,
    pub(super) ground: Ground,
    pub(super) look: Layout,
    pub(super) floor: Floor,
    pub(super) noises: Noises,
    pub(super) news: News,
    pub(super) knowledge: Knowledge,
    pub(super) equipped: Equipped,
    pub(super) wares: Wares,
    pub(super) hints: Hints,
    pub(super) unrest: Unrest,
    pub(super) player: Creature,
    /// In order of id.
    pub(super) monsters: Vec<Monster>,
}

/// What the ids in a snapshot stand for, so that it outlives a change of rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Names {
    /// Each with its states.
    kinds: Vec<(String, Vec<String>)>,
    items: Vec<String>,
}

impl Names {
    pub fn of(rules: &Book) -> Self {
        let kinds = rules
            .kinds
            .iter()
            .map(|kind| (kind.name.clone(), kind.states.iter().map(|it| it.name.clone()).collect()));
        Self { kinds: kinds.collect(), items: rules.items.iter().map(|item| item.name.clone()).collect() }
    }
}

#[derive(Bundle, Clone, Debug, Serialize, Deserialize)]
pub(super) struct Creature {
    pub who: Who,
    pub at: Position,
    pub health: Health,
    pub carried: Carried,
    pub effects: Effects,
    pub memory: Memory,
}

#[derive(Bundle, Clone, Debug, Serialize, Deserialize)]
pub(super) struct Monster {
    pub body: Creature,
    pub pack: Pack,
    pub mind: Mind,
    pub resolve: Resolve,
}

impl Game {
    /// The whole state of the run.
    pub fn snapshot(&self) -> Snapshot {
        let creature = |entity: Entity| Creature {
            who: *self.part(entity),
            at: *self.part(entity),
            health: *self.part(entity),
            carried: self.part::<Carried>(entity).clone(),
            effects: self.part::<Effects>(entity).clone(),
            memory: self.part::<Memory>(entity).clone(),
        };
        let monster = |entity: Entity| Monster {
            body: creature(entity),
            pack: *self.part(entity),
            mind: self.part::<Mind>(entity).clone(),
            resolve: self.part::<Resolve>(entity).clone(),
        };
        let crowd = self.get::<Crowd>();
        Snapshot {
            names: Names::of(self.book()),
            clock: *self.get(),
            dice: self.get::<Dice>().clone(),
            invulnerable: *self.get(),
            ground: self.get::<Ground>().clone(),
            look: *self.get(),
            floor: self.get::<Floor>().clone(),
            noises: self.get::<Noises>().clone(),
            news: self.get::<News>().clone(),
            knowledge: self.knowledge().clone(),
            equipped: self.get::<Equipped>().clone(),
            wares: self.get::<Wares>().clone(),
            hints: self.get::<Hints>().clone(),
            unrest: *self.get(),
            player: creature(crowd.entity(ActorId::PLAYER).expect("the player is never removed")),
            monsters: crowd.monsters().map(monster).collect(),
        }
    }

    /// A digest of the whole state. Two runs with the same one go on alike.
    pub fn hash(&self) -> u64 {
        self.snapshot().hash()
    }
}

impl Snapshot {
    pub(super) fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(self).expect("a snapshot has only string keys"))
    }

    /// The same run with the ids of `rules`.
    pub(super) fn under(mut self, rules: &Book) -> Result<Snapshot, Error> {
        self.check().map_err(|cause| Problem::new("snapshot", cause))?;
        let names = std::mem::replace(&mut self.names, Names::of(rules));
        let items: Vec<Option<ItemId>> = names.items.iter().map(|name| rules.item_named(name).ok()).collect();
        let rename = |item: &mut ItemId| {
            items.get(usize::from(item.0)).copied().flatten().map(|new| *item = new).is_some()
        };
        let rename_all = |carried: &mut Carried| carried.0.retain_mut(|stack| rename(&mut stack.item));
        let rescale = |health: &mut Health, full: u32| {
            let now =
                (u64::from(health.now) * u64::from(full)).div_ceil(health.full.max(health.now).max(1).into());
            *health = Health { now: now as u32, full };
        };

        self.floor.0.retain(|_, pile| {
            rename_all(&mut pile.loose);
            rename_all(&mut pile.hoard);
            !pile.loose.0.is_empty() || !pile.hoard.0.is_empty()
        });
        self.news.items.retain_mut(rename);
        self.wares.0.retain_mut(|ware| rename(&mut ware.item));
        self.equipped.0.retain_mut(rename);
        self.knowledge.items.retain_mut(|noted| rename(&mut noted.item));
        rename_all(&mut self.player.carried);

        let kinds: Vec<_> =
            names.kinds.iter().map(|(name, states)| Some((rules.kind_named(name).ok()?, states))).collect();
        self.monsters.retain_mut(|Monster { body, mind, resolve, .. }| {
            let Some((id, states)) = body.who.kind.and_then(|old| *kinds.get(usize::from(old.0))?) else {
                return false;
            };
            body.who.kind = Some(id);
            rename_all(&mut body.carried);
            rescale(&mut body.health, rules[id].health);
            let renamed = |old: StateId| rules[id].state_named(states.get(usize::from(old.0))?).ok();
            mind.entered = mind.entered.and_then(|(from, exit)| Some((renamed(from)?, exit)));
            match renamed(mind.state) {
                Some(state) => mind.state = state,
                None => {
                    (*mind, *resolve) =
                        (Mind { state: rules[id].start, since: self.clock.turn, ..default() }, default())
                }
            }
            true
        });
        Ok(self)
    }

    /// Replaces the state in `world`, whose rules must be those of the ids here.
    pub(super) fn unpack(self, world: &mut World) {
        let old: Vec<Entity> = world.query_filtered::<Entity, With<Who>>().iter(world).collect();
        old.into_iter().for_each(|entity| _ = world.despawn(entity));

        let rules = world.resource::<ActiveRules>().clone();
        let mut crowd = Crowd::new(self.ground.area());
        let at = self.player.at.0;
        crowd.enrol(Who::PLAYER, world.spawn((self.player, Player)).id(), at);
        for monster in self.monsters {
            let Creature { who, at, .. } = monster.body;
            crowd.enrol(who, world.spawn(monster.with_weights(&rules)).id(), at.0);
        }
        world.insert_resource(crowd);
        world.insert_resource(self.clock);
        world.insert_resource(self.dice);
        world.insert_resource(self.invulnerable);
        world.insert_resource(self.ground);
        world.insert_resource(self.look);
        world.insert_resource(self.floor);
        world.insert_resource(self.noises);
        world.insert_resource(self.news);
        world.insert_resource(self.knowledge);
        world.insert_resource(self.equipped);
        world.insert_resource(self.wares);
        world.insert_resource(self.hints);
        world.insert_resource(self.unrest);
    }
}
