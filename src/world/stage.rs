//! The one system parameter through which anything changes the world.

use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::creature::CreaturePartsItem;
use super::moving::Slides;
use super::situation::Creatures;
use super::{Authors, Dice};
use super::{
    Births, Clock, Creature, CreatureId, CreatureParts, Crowd, Equipped, Event, Events, Fallen, Floor,
    Happening, Layers, News, Noises, Notes, Sight, Situation, Wares,
};
use crate::dungeon::Ground;
use crate::field::Cell;
use crate::rules::{Faculty, RuleSet, Rules};

#[derive(Resource, Clone)]
pub(crate) struct ActiveRules(pub Rules);

impl Deref for ActiveRules {
    type Target = RuleSet;

    #[inline]
    fn deref(&self) -> &RuleSet {
        &self.0.0
    }
}

/// Whether the player loses no health.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Invulnerable(pub bool);

/// All that a turn can change. The functions of this module's neighbours, such as `combat::strike`, take it first.
/// They keep the indexes in step and record events. They take a creature by id, and do nothing if it has died.
#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    pub rules: Res<'w, ActiveRules>,
    pub clock: Res<'w, Clock>,
    pub ground: ResMut<'w, Ground>,
    pub crowd: ResMut<'w, Crowd>,
    pub floor: ResMut<'w, Floor>,
    pub layers: ResMut<'w, Layers>,
    pub news: ResMut<'w, News>,
    pub dice: ResMut<'w, Dice>,
    pub equipped: ResMut<'w, Equipped>,
    pub wares: ResMut<'w, Wares>,
    pub creatures: Query<'w, 's, CreatureParts>,
    pub(super) noises: ResMut<'w, Noises>,
    pub(super) events: ResMut<'w, Events>,
    pub(super) invulnerable: Res<'w, Invulnerable>,
    pub(super) births: ResMut<'w, Births>,
    pub fallen: ResMut<'w, Fallen>,
    pub(super) budget: ResMut<'w, Budget>,
    pub(super) authors: ResMut<'w, Authors>,
    pub(super) slides: ResMut<'w, Slides>,
    sight: Res<'w, Sight>,
    pub(super) commands: Commands<'w, 's>,
}

impl<'s> Stage<'_, 's> {
    #[inline]
    pub fn creature_mut(&mut self, id: CreatureId) -> Option<CreaturePartsItem<'_, 's>> {
        self.creatures.get_mut(self.crowd.entity(id)?).ok()
    }

    #[inline]
    pub fn creature(&self, id: CreatureId) -> Option<Creature<'_>> {
        self.creatures.creature(self.crowd.entity(id)?, &self.rules)
    }

    #[inline]
    pub fn situation(&self) -> Situation<'_> {
        let Self { rules, clock, ground, crowd, floor, layers, sight, equipped, creatures, .. } = self;
        Situation { rules, turn: clock.turn, ground, crowd, floor, layers, sight, equipped, creatures }
    }

    /// Changes a creature's notes.
    pub fn note(&mut self, id: CreatureId, change: impl FnOnce(&mut Notes)) {
        if let Some(mut creature) = self.creature_mut(id) {
            change(&mut creature.notes);
        }
    }

    pub fn is_silent(&self, id: CreatureId) -> bool {
        self.creature(id).is_some_and(|creature| creature.is_kept_from(Faculty::MakingNoise))
    }

    pub fn record(&mut self, id: CreatureId, what: Happening) {
        let event = self.creature(id).map(|it| Event { who: it.who, at: it.at, what });
        self.events.0.extend(event);
    }

    pub fn make_noise(&mut self, at: Cell, loudness: u32) {
        if loudness > 0 {
            self.noises.add(at, loudness);
            self.news.noise = true;
        }
    }
}
