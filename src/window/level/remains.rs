//! The bodies of those whom the player has seen die on this level, lying where they fell.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::field::Cell;
use crate::window::icons::Icon;
use crate::window::run::{CurrentGame, GameBegan, TurnShown};
use crate::window::schedule::{InputPhase, Respond};
use crate::world::{Cause, Happening};

pub(super) fn plugin(app: &mut App) {
    let forget = |mut remains: ResMut<Remains>| *remains = default();
    let systems = (forget.run_if(on_message::<GameBegan>), note_deaths.run_if(on_message::<TurnShown>));
    app.init_resource::<Remains>().add_systems(Respond, systems.chain().in_set(InputPhase::Settle));
}

#[derive(Resource, Default)]
pub(super) struct Remains {
    depth: u32,
    /// Each with the turn of its death, so that rewinding takes it away.
    bodies: BTreeMap<Cell, (u32, Icon)>,
}

impl Remains {
    pub fn at(&self, cell: Cell, game: &CurrentGame) -> Option<&Icon> {
        let (turn, body) = self.bodies.get(&cell)?;
        (self.depth == game.depth() && *turn <= game.turn()).then_some(body)
    }
}

fn note_deaths(game: Res<CurrentGame>, mut remains: ResMut<Remains>) {
    let (run, rules) = (game.view(), game.view().rule_set());
    let depth = std::mem::replace(&mut remains.depth, game.depth());
    remains.bodies.retain(|_, (turn, _)| depth == game.depth() && *turn < game.turn());
    for event in run.events() {
        if let (Happening::Died(cause), Some(kind)) = (event.what, event.who.kind)
            && cause != Cause::Spent
            && (run.sees(event.at) || run.is_on_show())
            && !rules[run.ground().id(event.at)].swallows
        {
            remains.bodies.insert(event.at, (game.turn(), Icon::monster(&rules[kind])));
        }
    }
}
