//! Changing keys, in Settings.

use bevy::prelude::*;

use super::help::{COMMANDS, COMPASS};
use super::page::{MenuData, Page};
use crate::inspect::Tone;
use crate::window::hud::Line;
use crate::window::input::{Bindings, Command, KeyPress, MenuItem};
use crate::window::log::Log;
use crate::window::run::CurrentGame;
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{Screen, ScreenStack};
use crate::window::storage::DataDir;
use crate::window::theme;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Respond, (take_key.in_set(InputPhase::Capture), restore.in_set(InputPhase::Choose)));
}

fn commands() -> impl Iterator<Item = (Command, String)> {
    let steps = COMPASS.map(|(way, arrow)| (Command::Move(way), format!("step {arrow}")));
    let runs = COMPASS.map(|(way, arrow)| (Command::Run(way), format!("run {arrow}")));
    steps.into_iter().chain(COMMANDS.map(|(command, text)| (command, text.into()))).chain(runs)
}

pub(super) fn keys(data: &MenuData) -> Page {
    let lines = commands().map(|(command, text)| {
        let keys = Vec::from_iter(data.bindings.keys(command));
        let line = Line::plain(text).tab(230.0).on_click(MenuItem::Open(Screen::Rebind(command)));
        if keys.is_empty() {
            line.then("no key", theme::DANGER)
        } else {
            line.then(keys.join("  "), theme::ACCENT)
        }
    });
    let restore = Line::new("Undo every change made here", theme::COOL).on_click(MenuItem::RestoreKeys);
    let footer = data.data_dir.iter().map(|folder| {
        Line::dim(format!("They can also be written in {}", folder.join("keys.ron").display()))
    });
    Page { width: 620.0, footer: footer.collect(), ..Page::new("Keys", lines.chain([restore])) }
}

pub(super) fn rebind(command: Command) -> Page {
    let text = commands().find(|(other, _)| *other == command).map(|(_, text)| text).unwrap_or_default();
    Page::new(
        "Press a key",
        [Line::plain(format!("It will be for \"{text}\", and no longer for anything else."))],
    )
}

fn take_key(
    mut presses: Claims<KeyPress>,
    screen: Res<State<Screen>>,
    data_dir: Res<DataDir>,
    game: Res<CurrentGame>,
    mut bindings: ResMut<Bindings>,
    mut screens: ResMut<ScreenStack>,
    mut log: ResMut<Log>,
) {
    let &Screen::Rebind(command) = screen.get() else { return };
    presses.claim(|press| {
        if press.name == "Escape" || press.repeat {
            return press.repeat;
        }
        if let Err(trouble) = bindings.choose(&press.name, press.shift, command, data_dir.as_deref()) {
            log.add(trouble, Tone::Danger, game.turn());
        }
        screens.back();
        true
    });
}

fn restore(
    mut chosen: MessageReader<MenuItem>,
    data_dir: Res<DataDir>,
    game: Res<CurrentGame>,
    mut bindings: ResMut<Bindings>,
    mut log: ResMut<Log>,
) {
    if chosen.read().any(|item| *item == MenuItem::RestoreKeys)
        && let Err(trouble) = bindings.forget_choices(data_dir.as_deref())
    {
        log.add(trouble, Tone::Danger, game.turn());
    }
}
