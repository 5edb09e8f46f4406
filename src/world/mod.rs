//! Creatures with their memory, pack and lair; items; combat; and the actions that change them.

pub(crate) mod abilities;
mod allegiance;
mod belongings;
mod births;
mod blame;
mod budget;
pub(crate) mod collisions;
pub(crate) mod combat;
mod creature;
mod crowd;
pub(crate) mod deterrents;
mod dice;
mod doing;
pub(crate) mod effects;
mod emitters;
mod event;
mod floor;
pub(crate) mod handling;
mod layers;
mod light;
mod memory;
pub(crate) mod moving;
mod noise;
mod notes;
pub(crate) mod outcomes;
mod pack;
mod patch;
mod picking;
mod self_preservation;
mod senses;
mod situation;
mod spreading;
mod stage;
mod state_of_mind;
mod ties;
mod treading;
pub(crate) mod triggers;
mod turn;
mod upkeep;
mod view;
mod wares;

pub(crate) use allegiance::Allegiance;
pub(crate) use belongings::{Armour, Carried, Equipped, Stack, Weapon};
use bevy::prelude::*;
pub(crate) use births::{Birth, Births};
pub(crate) use blame::Authors;
pub(crate) use combat::damage_dealt;
pub(crate) use creature::{
    CreatureId, CreatureParts, CreaturePartsItem, CreaturePartsReadOnly, Health, Identity, OFFSTAGE, Player,
};
pub(crate) use crowd::Crowd;
pub(crate) use dice::Dice;
pub(crate) use dice::Luck;
pub(crate) use effects::Effects;
pub(crate) use event::{Cause, Event, Events, Happening};
pub(crate) use floor::{Floor, Pile};
pub(crate) use layers::Layers;
pub(crate) use memory::{Memory, Occupation};
pub(crate) use noise::{News, Noise, Noises};
pub(crate) use notes::{Notebook, Notes};
pub(crate) use pack::Pack;
pub(crate) use picking::Viewer;
pub(crate) use senses::{Senses, Sight};
pub(crate) use situation::{CurrentSituation, Situation};
pub(crate) use stage::{ActiveRules, Invulnerable, Stage};
pub(crate) use state_of_mind::{Mind, Verb};
pub(crate) use treading::{Fallen, Faller};
pub(crate) use turn::{Afresh, Clock, Phase, Playing, Resting, Round, Turn};
pub(crate) use view::{Creature, Monster};
pub(crate) use wares::Wares;

pub(crate) use crate::steering::{Position, for_each_of};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((turn::plugin, senses::plugin, upkeep::plugin));
}
