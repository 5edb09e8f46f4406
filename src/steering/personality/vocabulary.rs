//! The words that a game's files may use: the names of its attractors, and its own conditions.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use bevy::prelude::*;
use serde::de::DeserializeOwned;

use super::conditions::{Condition, Test};
use super::file::arguments;
use crate::steering::AttractorId;
use crate::steering::reading::unknown;

/// The loader reads this on another thread.
#[derive(Resource, Clone, Default)]
pub(in crate::steering) struct Vocabulary(Arc<RwLock<Words>>);

#[derive(Default)]
pub(super) struct Words {
    /// Each with its name.
    attractors: Vec<(String, AttractorId)>,
    /// Each makes a test from the text of its arguments.
    pub conditions: BTreeMap<String, Box<dyn Fn(&str) -> Result<Test, String> + Send + Sync>>,
}

impl Vocabulary {
    pub(super) fn read(&self) -> RwLockReadGuard<'_, Words> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(world: &mut World) -> RwLockWriteGuard<'_, Words> {
        world.get_resource_or_init::<Self>().into_inner().0.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Names a new attractor after its type, so that `LastSeen` is "last_seen".
    pub fn add_attractor(world: &mut World, id: AttractorId) {
        let mut name = String::new();
        for letter in ShortName(id.path).to_string().chars() {
            if letter.is_uppercase() && name.ends_with(char::is_alphanumeric) {
                name.push('_');
            }
            name.extend(letter.to_lowercase());
        }
        let mut words = Self::write(world);
        if words.attractors.iter().all(|&(_, other)| other != id) {
            words.attractors.push((name, id));
        }
    }
}

impl Words {
    /// Names ignore letter case.
    pub fn attractor(&self, name: &str) -> Result<AttractorId, String> {
        let mut found =
            self.attractors.iter().filter(|(other, _)| other.to_lowercase() == name.to_lowercase());
        match (found.next(), found.next()) {
            (Some(&(_, id)), None) => Ok(id),
            (Some((_, one)), Some((_, other))) => Err(format!(
                "both {one:?} and {other:?} are named \"{name}\"; rename one with name_attractor"
            )),
            (None, _) => Err(unknown("map", name, self.attractors.iter().map(|(name, _)| name))),
        }
    }
}

/// Adds to the words that personalities may use. Call these as the app is built, before any file is loaded.
pub trait PersonalityApp {
    /// Gives an attractor another name than that of its type, which for `LastSeen` is "last_seen".
    fn name_attractor<A: 'static>(&mut self, name: &str) -> &mut Self;

    /// Adds a condition on one of the agent's components. It does not hold for an agent that lacks it.
    /// `T` is what stands in its brackets: a value, a tuple for several, or `()` for a condition with no brackets.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use downhill::steering::prelude::*;
    /// #[derive(Component)]
    /// struct Health(f32);
    ///
    /// App::new()
    ///     .add_condition("HealthBelow", |health: &Health, share: &f32| health.0 < *share)
    ///     .add_condition("Unhurt", |health: &Health, (): &()| health.0 >= 1.0);
    /// ```
    ///
    /// # Panics
    /// If a built-in condition has that name.
    fn add_condition<C: Component, T: DeserializeOwned + Send + Sync + 'static>(
        &mut self,
        name: &str,
        holds: impl Fn(&C, &T) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_world_condition(name, move |world, agent, argument| {
            world.get(agent).is_some_and(|component| holds(component, argument))
        })
    }

    /// As [`PersonalityApp::add_condition`], for a condition that reads resources or other entities.
    fn add_world_condition<T: DeserializeOwned + Send + Sync + 'static>(
        &mut self,
        name: &str,
        holds: impl Fn(&World, Entity, &T) -> bool + Send + Sync + 'static,
    ) -> &mut Self;
}

impl PersonalityApp for App {
    fn name_attractor<A: 'static>(&mut self, name: &str) -> &mut Self {
        let (id, mut words) = (AttractorId::of::<A>(), Vocabulary::write(self.world_mut()));
        words.attractors.retain(|&(_, other)| other != id);
        words.attractors.push((name.into(), id));
        drop(words);
        self
    }

    fn add_world_condition<T: DeserializeOwned + Send + Sync + 'static>(
        &mut self,
        name: &str,
        holds: impl Fn(&World, Entity, &T) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        assert!(!Condition::BUILT_IN.contains(&name), "{name} is a built-in condition");
        let holds = Arc::new(holds);
        let read = move |text: &str| -> Result<Test, String> {
            let (argument, holds) = (arguments::<T>(text)?, holds.clone());
            Ok(Arc::new(move |world, agent| holds(world, agent, &argument)))
        };
        Vocabulary::write(self.world_mut()).conditions.insert(name.into(), Box::new(read));
        self
    }
}
