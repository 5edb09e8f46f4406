//! Which state an agent's personality has it in.

use bevy::prelude::*;

/// The state that an agent is in. It counts as changed when the agent enters another, so `Changed<CurrentState>` can drive
/// an animation. The name is what is kept, so the agent stays in its state when the file is reloaded or a save is restored.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CurrentState {
    /// It is empty until the file has loaded. An agent whose file has no state of this name goes to `start`.
    pub name: String,
    /// How many rounds it has been in the state.
    pub rounds: u32,
    /// The same time in seconds.
    pub seconds: f32,
}

impl CurrentState {
    /// Insert this to put an agent in a state.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..default() }
    }
}
