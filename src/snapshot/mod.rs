//! All the state of a run as one serde value. Maps and sight are derived, and never stored.
//!
//! To save one more resource or component, add a line to its list here, with `#[serde(default)]`
//! so that older saves still open.

mod fresh;
mod names;
mod soundness;
pub(crate) use names::Names;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::dungeon::{Ground, Layout};
use crate::field::Area;
use crate::player::{Career, Hints, Knowledge, Place, RunView};
use crate::rules::RuleSet;
use crate::steering::Commitment;
use crate::world::{
    ActiveRules, Authors, Births, Carried, Clock, CreatureId, Crowd, Dice, Effects, Equipped, Fallen, Floor,
    Health, Identity, Invulnerable, Layers, Memory, Mind, News, Noises, Notebook, Pack, Player, Position,
    Wares,
};

/// The most monsters that a level may hold.
pub(crate) const MOST_MONSTERS: u32 = 1_000_000;
/// No monster has this id.
pub(crate) const LEFT_BEHIND: CreatureId = CreatureId(MOST_MONSTERS - 1);

macro_rules! saved {
    (@copy $resource:expr, $area:expr) => { Clone::clone($resource) };
    (@copy $resource:expr, $area:expr, $crop:ident) => { $resource.$crop($area) };
    (
        resources { $($(#[$ra:meta])* $r:ident: $R:ty $(=> $crop:ident)?,)* }
        creature { $($(#[$ca:meta])* $c:ident: $C:ty,)* }
        monster { $($(#[$ma:meta])* $m:ident: $M:ty,)* }
    ) => {
        /// A run between two turns, for [`Game::restore`](crate::Game::restore).
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub struct Snapshot {
            pub(crate) names: Names,
            $($(#[$ra])* pub(crate) $r: $R,)*
            pub(crate) player: SavedCreature,
            /// In order of id.
            pub(crate) monsters: Vec<SavedMonster>,
        }

        #[derive(Bundle, Clone, Debug, Default, Serialize, Deserialize)]
        pub(crate) struct SavedCreature {
            $($(#[$ca])* pub $c: $C,)*
        }

        #[derive(Bundle, Clone, Debug, Default, Serialize, Deserialize)]
        pub(crate) struct SavedMonster {
            #[serde(rename = "body")]
            pub creature: SavedCreature,
            $($(#[$ma])* pub $m: $M,)*
        }

        impl Snapshot {
            fn blank() -> Self {
                Self { names: default(), $($r: default(),)* player: default(), monsters: default() }
            }

            pub(crate) fn of(run: &RunView) -> Self {
                Self::excerpt(run, run.area(), run.get::<Crowd>().monsters())
            }

            /// With only this part of the level, and only these monsters, which are in it and in order.
            pub(crate) fn excerpt(run: &RunView, area: Area, monsters: impl Iterator<Item = Entity>) -> Self {
                let crowd = run.get::<Crowd>();
                let creature = |entity| SavedCreature { $($c: Clone::clone(run.part::<$C>(entity)),)* };
                let monster = |entity| SavedMonster { creature: creature(entity), $($m: Clone::clone(run.part::<$M>(entity)),)* };
                Self {
                    names: run.get::<Names>().clone(),
                    $($r: saved!(@copy run.get::<$R>(), area $(, $crop)?),)*
                    player: creature(crowd.entity(CreatureId::PLAYER).expect("the player is never removed")),
                    monsters: monsters.map(monster).collect(),
                }
            }

            /// Replaces the state in `world`, whose rules must be those of the ids here.
            pub(crate) fn unpack(mut self, world: &mut World) {
                self.births.next = self.next_id();
                self.settle(world.resource::<ActiveRules>());
                replace_creatures(world, self.ground.area(), self.player, self.monsters);
                world.insert_resource(self.names);
                $(world.insert_resource(self.$r);)*
            }
        }
    };
}

saved! {
    resources {
        clock: Clock,
        dice: Dice,
        invulnerable: Invulnerable,
        ground: Ground => within,
        look: Layout,
        floor: Floor,
        noises: Noises,
        news: News,
        knowledge: Knowledge => within,
        equipped: Equipped,
        wares: Wares,
        hints: Hints,
        #[serde(rename = "unrest")]
        wanderers: Wanderers,
        #[serde(default)]
        births: Births,
        #[serde(default)] layers: Layers,
        #[serde(default)] fallen: Fallen,
        #[serde(default)] authors: Authors,
        #[serde(default)] career: Career,
        #[serde(default)] place: Place,
        #[serde(default)] siege: Siege,
        #[serde(skip)] shortfalls: Shortfalls,
    }
    creature {
        who: Identity,
        at: Position,
        health: Health,
        carried: Carried,
        effects: Effects,
        memory: Memory,
        #[serde(default, skip_serializing_if = "Notebook::is_empty")]
        notes: Notebook,
    }
    monster {
        pack: Pack,
        mind: Mind,
        #[serde(rename = "resolve")]
        commitment: Commitment,
    }
}

/// Only a generated level draws wanderers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct WandererClock {
    pub turns: u32,
    /// Where the first release kept [`Births::next`].
    #[serde(default, skip_serializing)]
    next: CreatureId,
}

#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Wanderers(pub Option<WandererClock>);

/// What the rules asked of this level and did not get, for a designer to read.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Shortfalls(pub Vec<String>);

/// In a horde, and only there.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Siege(pub Option<Waves>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Waves {
    pub begun: u32,
    /// The turn of the next.
    pub due: u32,
    /// The monsters that have died.
    pub slain: u32,
}

#[cfg(feature = "window")]
impl Waves {
    const POINTS_A_WAVE: u64 = 50;

    pub fn points(self) -> u64 {
        u64::from(self.slain) + Self::POINTS_A_WAVE * u64::from(self.begun.saturating_sub(1))
    }
}

impl Snapshot {
    /// Drops what was derived, and lets the terrain be read under `rules`.
    fn settle(&mut self, rules: &RuleSet) {
        self.ground.settle(&rules.traits);
        self.knowledge.ground.settle(&rules.traits);
        self.layers.settle(rules);
    }

    /// A dead leader's id is not free while anyone follows it.
    pub(crate) fn next_id(&self) -> CreatureId {
        let taken = self.monsters.iter().map(|monster| match monster.pack {
            Pack::Follows(leader) if leader != LEFT_BEHIND => leader.max(monster.creature.who.id),
            _ => monster.creature.who.id,
        });
        taken
            .map(|id| CreatureId(id.0 + 1))
            .chain(self.wanderers.0.map(|timer| timer.next))
            .fold(self.births.next, CreatureId::max)
    }

    pub(crate) fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(self).expect("a snapshot has only string keys"))
    }
}

fn replace_creatures(world: &mut World, area: Area, player: SavedCreature, monsters: Vec<SavedMonster>) {
    let old: Vec<Entity> = world.query_filtered::<Entity, With<Identity>>().iter(world).collect();
    for entity in old {
        world.despawn(entity);
    }
    let (rules, mut crowd, at) = (world.resource::<ActiveRules>().clone(), Crowd::new(area), player.at.0);
    crowd.enrol(Identity::PLAYER, world.spawn((player, Player)).id(), at, rules.sides.player);
    let roll = Vec::from_iter(monsters.iter().map(|it| (it.creature.who, it.creature.at.0, it.side(&rules))));
    let entities = world.spawn_batch(monsters.into_iter().map(|it| it.with_weights(&rules)));
    for (entity, (who, at, side)) in entities.zip(roll) {
        crowd.enrol(who, entity, at, side);
    }
    world.insert_resource(crowd);
}
