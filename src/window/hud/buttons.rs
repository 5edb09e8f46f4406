//! The buttons at the foot of the side panel.

use bevy::prelude::*;

use super::data::{HudData, hud_changed};
use super::line::Line;
use super::panel::Lines;
use crate::player::Direction;
use crate::window::input::{Command, MenuItem};
use crate::window::schedule::Frame;
use crate::window::screen::Mode;
use crate::window::theme;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fill_buttons.run_if(hud_changed()).in_set(Frame::Draw));
}

const BUTTONS: [(Command, &str); 15] = [
    (Command::Fight, "fight"),
    (Command::Shove, "shove"),
    (Command::Wait, "wait"),
    (Command::Throw, "throw"),
    (Command::ThrowAgain, "again"),
    (Command::Shoot, "shoot"),
    (Command::Explore, "explore"),
    (Command::Stairs, "stairs"),
    (Command::Wares, "boons"),
    (Command::Inventory, "items"),
    (Command::Use, "use"),
    (Command::CloseDoor, "close"),
    (Command::Look, "look"),
    (Command::Help, "help"),
    (Command::Back, "menu"),
];

const TUNING_BUTTONS: [(Command, &str); 9] = [
    (Command::Rewind, "rewind"),
    (Command::PlayPause, "play/pause"),
    (Command::Wait, "step"),
    (Command::WriteNumbers, "write"),
    (Command::Revert, "revert"),
    (Command::Expect, "mark scene"),
    (Command::Sliders, "reasons"),
    (Command::Brushes, "brush"),
    (Command::Explain, "monster"),
];

const SANDBOX_BUTTONS: [(Command, &str); 12] = [
    (Command::Rewind, "rewind"),
    (Command::PlayPause, "play/pause"),
    (Command::Wait, "step"),
    (Command::Sliders, "sliders"),
    (Command::Expect, "mark scene"),
    (Command::Spectate, "spectate"),
    (Command::Brushes, "brush"),
    (Command::Explain, "monster"),
    (Command::Maps, "maps"),
    (Command::SaveLevel, "save"),
    (Command::Help, "help"),
    (Command::Back, "menu"),
];

const HORDE_BUTTONS: [(Command, &str); 9] = [
    (Command::Fight, "fight"),
    (Command::Throw, "throw"),
    (Command::ThrowAgain, "again"),
    (Command::PlayPause, "run"),
    (Command::Wait, "wait"),
    (Command::Use, "use"),
    (Command::ZoomIn, "nearer"),
    (Command::ZoomOut, "farther"),
    (Command::Back, "menu"),
];

const REPLAY_BUTTONS: [(Command, &str); 9] = [
    (Command::Rewind, "back"),
    (Command::PlayPause, "play"),
    (Command::Wait, "step"),
    (Command::Move(Direction::West), "-100"),
    (Command::Move(Direction::East), "+100"),
    (Command::NextMap, "maps"),
    (Command::Move(Direction::South), "slower"),
    (Command::Move(Direction::North), "faster"),
    (Command::Back, "menu"),
];

const SHORT_KEYS: [(&str, &str); 5] =
    [("Escape", "Esc"), ("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")];

#[derive(Component)]
struct ButtonGrid;

pub(super) fn button_grid() -> impl Bundle {
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(3, 1.0),
        row_gap: px(4),
        column_gap: px(4),
        ..default()
    };
    (ButtonGrid, grid, Lines::default())
}

fn buttons(hud: &HudData) -> &'static [(Command, &'static str)] {
    match hud.mode() {
        Mode::Title => &[],
        Mode::Run if hud.aids.is_explaining() => &[],
        Mode::Run => &BUTTONS,
        Mode::Sandbox if hud.tuning.is_open && hud.aids.is_explaining() => &TUNING_BUTTONS,
        Mode::Sandbox => &SANDBOX_BUTTONS,
        Mode::Horde => &HORDE_BUTTONS,
        Mode::Replay => &REPLAY_BUTTONS,
    }
}

fn fill_buttons(hud: HudData, grid: Single<(&mut Node, &mut Lines), With<ButtonGrid>>) {
    let ((node, mut grid), on_pad) = (grid.into_inner(), hud.bindings.on_pad);
    // A pad's buttons have longer names.
    let columns = RepeatedGridTrack::flex(if on_pad { 2 } else { 3 }, 1.0);
    node.map_unchanged(|node| &mut node.grid_template_columns).set_if_neq(columns);
    let button = |&(command, name): &(Command, &str)| {
        let key = hud.bindings.key(command);
        let key = SHORT_KEYS.into_iter().find(|(name, _)| *name == key).map_or(&*key, |(_, short)| short);
        Line {
            item: (!hud.screen().is_menu()).then_some(MenuItem::Command(command)),
            background: Some(theme::RAISED.with_alpha(0.35)),
            ..Line::new(format!("{key} "), theme::ACCENT).then(name, theme::TEXT)
        }
    };
    let bound =
        buttons(&hud).iter().filter(|(command, _)| !on_pad || hud.bindings.keys(*command).next().is_some());
    let more = on_pad.then_some(&(Command::Confirm, "all commands"));
    grid.set_if_neq(Lines(bound.chain(more).map(button).collect()));
}
