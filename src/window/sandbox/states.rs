//! Which state the sliders and the floor show, and holding a monster in it.

use std::sync::Arc;

use bevy::prelude::*;

use super::Tuning;
use super::brush::Editor;
use crate::Rules;
use crate::inspect::{Lookahead, next_state};
use crate::player::sighting;
use crate::populate::Edit;
use crate::window::aids::Aids;
use crate::window::input::{Command, MenuItem};
use crate::window::run::CurrentGame;
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{Mode, Screen};
use crate::world::CreatureId;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        use_keys.run_if(in_state(Screen::Play)).in_set(InputPhase::ModeKeys),
        view.in_set(InputPhase::Choose),
        follow.in_set(InputPhase::Settle),
    );
    app.add_systems(Respond, systems.run_if(in_state(Mode::Sandbox)));
}

/// Keeps the sliders on the state of the monster's next step, and the floor on the sliders' state.
fn follow(
    game: Res<CurrentGame>,
    mut tuning: ResMut<Tuning>,
    mut aids: ResMut<Aids>,
    mut lookahead: Local<Lookahead>,
    mut last: Local<Option<(Option<CreatureId>, Rules)>>,
) {
    // Looking ahead costs a turn, so it waits until the sliders are open.
    let subject = aids.monster().filter(|_| tuning.is_open);
    let before = last.replace((subject, game.rules().clone()));
    let is_another = before.as_ref().is_none_or(|(monster, _)| *monster != subject);
    // A slider that changed the next state would otherwise vanish from under the pointer.
    let is_retuned = before.is_some_and(|(_, rules)| !Arc::ptr_eq(&rules.0, &game.rules().0));
    if is_another || (game.is_changed() && !is_retuned) {
        tuning.next_state = subject.and_then(|id| next_state(&mut lookahead, &game, id));
    }
    let shown =
        tuning.subject(game.view(), &aids).filter(|_| tuning.is_open).map(|(_, state)| state.name.clone());
    if aids.state != shown {
        aids.state = shown;
    }
}

/// A second click goes back to following the monster.
fn view(mut chosen: MessageReader<MenuItem>, mut tuning: ResMut<Tuning>, mut aids: ResMut<Aids>) {
    if let Some(MenuItem::View(state)) = chosen.read().last() {
        tuning.viewed = Some(state.clone()).filter(|state| tuning.viewed.as_ref() != Some(state));
        (tuning.is_open, aids.scroll) = (true, 0);
    }
}

fn use_keys(
    mut commands: Claims<Command>,
    tuning: Res<Tuning>,
    aids: Res<Aids>,
    mut editor: Editor,
    mut chosen: MessageWriter<MenuItem>,
) {
    commands.claim(|command| {
        let run = editor.game.view();
        let subject =
            tuning.subject(run, &aids).zip(aids.monster().and_then(|id| sighting::sighting(run, id)));
        match (command, subject) {
            (Command::NextState, Some(((kind, viewed), _))) => {
                let states = kind.own_states();
                let next = states.iter().position(|it| it.name == viewed.name).map_or(0, |place| place + 1);
                chosen.write(MenuItem::View(states[next % states.len()].name.clone()));
            }
            (Command::Force, Some(((_, viewed), seen))) => {
                let is_held_there = seen.creature.mind.is_forced && seen.state.name == viewed.name;
                let (state, at) = ((!is_held_there).then(|| viewed.name.clone()), seen.at);
                editor.edit(Edit::Force(state), at);
            }
            _ => return false,
        }
        true
    });
}
