//! Creatures with their memory, pack and lair; items; combat; and the actions that change them.

mod belongings;
mod combat;
mod creature;
mod crowd;
mod deterrents;
mod event;
mod floor;
mod handling;
mod noise;
mod pack;
mod senses;
mod stage;
mod turn;
mod upkeep;

pub(crate) use belongings::{Armour, Carried, Equipped, Stack, Weapon};
use bevy::prelude::*;
pub(crate) use combat::{Blow, damage_dealt};
pub(crate) use creature::{
    ActorId, Body, BodyReadOnly, BodyReadOnlyItem, Effects, Health, Memory, Occupation, Player, Who,
};
pub(crate) use crowd::Crowd;
pub(crate) use event::{Cause, Event, Events, Happening};
pub(crate) use floor::{Floor, Pile};
pub(crate) use noise::{News, Noises};
pub(crate) use pack::Pack;
pub(crate) use senses::Sight;
pub(crate) use stage::{ActiveRules, Dice, Invulnerable, Stage};
pub(crate) use turn::{Clock, Phase, Playing, Turn};

pub(crate) use crate::steering::Position;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((turn::plugin, senses::plugin, upkeep::plugin));
}
