//! A level's hints. Each is told once, when the player first steps on its cell.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::field::Cell;
use crate::world::{Crowd, Event, Events, Happening, Identity};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hint {
    pub at: Cell,
    pub text: String,
    pub told: bool,
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Hints(pub Vec<Hint>);

/// One text on several cells is one hint, so that it can span a wide way in.
pub(crate) fn tell_hint(crowd: Res<Crowd>, mut hints: ResMut<Hints>, mut events: ResMut<Events>) {
    let at = crowd.player_at();
    let Some(place) = hints.0.iter().position(|hint| hint.at == at && !hint.told) else { return };
    let text = hints.0[place].text.clone();
    for hint in hints.0.iter_mut().filter(|hint| hint.text == text) {
        hint.told = true;
    }
    events.0.push(Event { who: Identity::PLAYER, at, what: Happening::Hinted(place) });
}
