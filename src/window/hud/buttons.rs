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

const BUTTONS: [(Command, &str); 12] = [
    (Command::Explore, "explore"),
    (Command::Stairs, "stairs"),
    (Command::Rest, "rest"),
    (Command::Inventory, "items"),
    (Command::Throw, "throw"),
    (Command::Shoot, "shoot"),
    (Command::CloseDoor, "close"),
    (Command::Shove, "shove"),
    (Command::Use, "use"),
    (Command::Wait, "wait"),
    (Command::Help, "help"),
    (Command::Back, "menu"),
];

const SANDBOX_BUTTONS: [(Command, &str); 9] = [
    (Command::Rewind, "rewind"),
    (Command::PlayPause, "play/pause"),
    (Command::Wait, "step"),
    (Command::Brushes, "brush"),
    (Command::Explain, "monster"),
    (Command::Maps, "maps"),
    (Command::SaveLevel, "save"),
    (Command::Help, "help"),
    (Command::Back, "menu"),
];

const HORDE_BUTTONS: [(Command, &str); 6] = [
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
        Mode::Sandbox => &SANDBOX_BUTTONS,
        Mode::Horde => &HORDE_BUTTONS,
        Mode::Replay => &REPLAY_BUTTONS,
    }
}

fn fill_buttons(hud: HudData, mut grid: Single<&mut Lines, With<ButtonGrid>>) {
    let button = |&(command, name): &(Command, &str)| {
        let key = hud.bindings.key(command);
        let key = SHORT_KEYS.into_iter().find(|(name, _)| *name == key).map_or(key, |(_, short)| short);
        Line {
            item: (!hud.screen().is_menu()).then_some(MenuItem::Command(command)),
            background: Some(theme::RAISED.with_alpha(0.35)),
            ..Line::new(format!("{key} "), theme::ACCENT).then(name, theme::TEXT)
        }
    };
    grid.set_if_neq(Lines(buttons(&hud).iter().map(button).collect()));
}
