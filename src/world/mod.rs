//! Creatures with their memory, pack and lair; items; combat; and the actions that change them.

mod abilities;
mod belongings;
mod births;
mod budget;
mod combat;
mod creature;
mod crowd;
mod deterrents;
mod displacement;
mod effects;
mod emitters;
mod event;
mod floor;
mod handling;
mod layers;
mod light;
mod noise;
mod notes;
mod outcomes;
mod pack;
mod patch;
mod picking;
mod senses;
mod situation;
mod spreading;
mod stage;
mod threads;
mod treading;
mod triggers;
mod turn;
mod upkeep;

pub(crate) use belongings::{Armour, Carried, Equipped, Stack, Weapon};
use bevy::prelude::*;
pub(crate) use births::{Birth, Births};
pub(crate) use combat::damage_dealt;
pub(crate) use creature::{ActorId, Body, BodyReadOnly, Health, Memory, OFFSTAGE, Occupation, Player, Who};
pub(crate) use crowd::Crowd;
pub(crate) use effects::Effects;
pub(crate) use event::{Cause, Event, Events, Happening};
pub(crate) use floor::{Floor, Pile};
pub(crate) use layers::Layers;
pub(crate) use noise::{News, Noise, Noises};
pub(crate) use notes::{Notebook, Notes};
pub(crate) use pack::Pack;
pub(crate) use picking::Viewer;
pub(crate) use senses::Sight;
pub(crate) use situation::{Being, Onlooker, Situation};
pub(crate) use stage::{ActiveRules, Dice, Invulnerable, Stage};
pub(crate) use threads::for_each_of;
pub(crate) use treading::{Fallen, Faller};
pub(crate) use turn::{Clock, Phase, Playing, Resting, Round, Turn};

pub(crate) use crate::steering::Position;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((turn::plugin, senses::plugin, upkeep::plugin));
}
