//! Marking what should happen, and saving that with the moment as a scene for `downhill test`.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Sandbox;
use super::writing::Desk;
use crate::files::{Error, Problem};
use crate::inspect::to_level_file;
use crate::player::sighting;
use crate::window::aids::Aids;
use crate::window::input::{Command, MenuItem};
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{AimPurpose, Mode, Screen, ScreenStack};
use crate::window::storage::save_as_new;
use crate::workbench::{SCENES, Wish, Wished, caption_of, script_of};

/// For what is marked before any turn is played.
const USUAL_TURNS: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    let systems = (use_keys.in_set(InputPhase::ModeKeys), choose.in_set(InputPhase::Choose));
    app.add_systems(Respond, systems.run_if(in_state(Mode::Sandbox)));
}

impl Sandbox {
    pub fn turns_wished_for(&self) -> u32 {
        Some(self.timeline.turns_since_edit() as u32).filter(|&turns| turns > 0).unwrap_or(USUAL_TURNS)
    }
}

fn use_keys(
    mut commands: Claims<Command>,
    screen: Res<State<Screen>>,
    aids: Res<Aids>,
    mut sandbox: ResMut<Sandbox>,
    mut screens: ResMut<ScreenStack>,
    mut chosen: MessageWriter<MenuItem>,
) {
    if sandbox.is_picking_goal && !matches!(screen.get(), Screen::Aim(..)) {
        sandbox.is_picking_goal = false;
    }
    commands.claim(|command| {
        match (command, screen.get(), aids.monster()) {
            (Command::Expect, Screen::Play, _) => {}
            (Command::Confirm, &Screen::Aim(_, cell), Some(monster)) if sandbox.is_picking_goal => {
                let turns = sandbox.turns_wished_for();
                chosen.write(MenuItem::Wish(Wished { monster, turns, wish: Wish::Reach(cell) }));
            }
            _ => return false,
        }
        screens.show_only(Screen::Wishes);
        true
    });
}

fn choose(
    mut chosen: MessageReader<MenuItem>,
    aids: Res<Aids>,
    mut sandbox: ResMut<Sandbox>,
    mut screens: ResMut<ScreenStack>,
    mut desk: Desk,
) {
    match chosen.read().last() {
        Some(MenuItem::Wish(wished)) => {
            match sandbox.wishes.iter().position(|other| other == wished) {
                Some(place) => drop(sandbox.wishes.remove(place)),
                None => sandbox.wishes.push(wished.clone()),
            }
            screens.set_changed();
        }
        Some(MenuItem::WishForCell) => {
            let Some(subject) = aids.monster().and_then(|id| sighting::sighting(desk.game.view(), id)) else {
                return;
            };
            screens.show_only(Screen::Aim(AimPurpose::Look, subject.at));
            sandbox.is_picking_goal = true;
        }
        Some(MenuItem::SaveScene) => {
            let saved = save(&sandbox, &mut desk);
            if saved.is_ok() {
                sandbox.wishes.clear();
                screens.close_all();
            }
            desk.report(saved.map(|file| vec![file]));
        }
        _ => {}
    }
}

fn save(sandbox: &Sandbox, desk: &mut Desk) -> Result<PathBuf, Error> {
    let (start, actions) = sandbox.timeline.since_edit();
    let script = script_of(&start, actions, &sandbox.wishes)
        .map_err(|cause| Problem::new("The scene is not saved", cause))?;
    let text = to_level_file(start.view(), &caption_of(&start, &sandbox.wishes), &script);
    let first = caption_of(&start, &sandbox.wishes[..1]);
    let name: Vec<&str> =
        first.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).skip(1).take(10).collect();
    let name = name.join("_");
    let names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    Ok(save_as_new(&desk.folder()?.join(SCENES), names, &text)?)
}
