//! What the monsters are about to do. Finding out plays a turn, so it is done once for each change.

use bevy::prelude::*;

use super::Derived;
use crate::field::Cell;
use crate::inspect::{Foresight, Intents, Lookahead};
use crate::player::{Mood, RunView, Sighting, sighting};
use crate::window::run::CurrentGame;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MonsterIntents>().init_resource::<NextTurn>();
    app.add_systems(
        Update,
        foresee_intents.run_if(resource_changed::<CurrentGame>).in_set(Derived::Contents),
    );
}

#[derive(Resource, Default, Deref)]
pub(crate) struct MonsterIntents(Intents);

#[derive(Resource, Default, Deref)]
pub(crate) struct NextTurn(Foresight);

/// Why a waking monster will neither step nor strike in the next turn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pause {
    Stays,
    /// It is on its way, and has only lost this turn.
    IsSlow {
        then_to: Cell,
    },
}

impl Pause {
    pub fn mark(self) -> &'static str {
        match self {
            Pause::Stays => "stays",
            Pause::IsSlow { .. } => "waits",
        }
    }
}

impl NextTurn {
    pub fn pause(&self, run: &RunView, seen: &Sighting) -> Option<Pause> {
        let acts =
            self.strides.iter().any(|it| it.by == seen.id) || self.blows.iter().any(|it| it.by.id == seen.id);
        if acts || seen.is_ally || matches!(sighting::stance(run, seen), Mood::Asleep | Mood::Busy) {
            return None;
        }
        let late = self.late_strides.iter().find(|it| it.by == seen.id);
        Some(late.map_or(Pause::Stays, |stride| Pause::IsSlow { then_to: stride.to }))
    }
}

fn foresee_intents(
    game: Res<CurrentGame>,
    mut intents: ResMut<MonsterIntents>,
    mut next: ResMut<NextTurn>,
    mut lookahead: Local<Lookahead>,
) {
    next.0 = Foresight::of(&mut lookahead, &game);
    intents.0 = Intents::foresee(&mut lookahead, &game);
}
