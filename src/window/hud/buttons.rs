//! The row of buttons under the level. Each has the picture in `art/buttons` that goes by its name.

use bevy::prelude::*;

use super::data::{HudData, hud_changed};
use super::line::{Insert, Line, Shape};
use super::panel::Lines;
use crate::player::Direction;
use crate::window::icons::Icon;
use crate::window::input::{Command, MenuItem};
use crate::window::level::sidebar_width;
use crate::window::schedule::Frame;
use crate::window::screen::{Mode, Screen};
use crate::window::theme::{self, BAR_HEIGHT, GAP};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Mode::Title), spawn_bar.run_if(not(in_state(Mode::Title))));
    app.add_systems(Update, fill_buttons.run_if(hud_changed()).in_set(Frame::Draw));
}

const WIDEST: f32 = 96.0;

const BUTTONS: [(Command, &str); 10] = [
    (Command::Fight, "fight"),
    (Command::Shove, "shove"),
    (Command::Throw, "throw"),
    (Command::Use, "use"),
    (Command::Inventory, "items"),
    (Command::Look, "look"),
    (Command::Wait, "wait"),
    (Command::Explore, "explore"),
    (Command::Stairs, "stairs"),
    (Command::Back, "menu"),
];

const TUNING_BUTTONS: [(Command, &str); 9] = [
    (Command::Rewind, "rewind"),
    (Command::PlayPause, "play"),
    (Command::Wait, "step"),
    (Command::WriteNumbers, "write"),
    (Command::Revert, "revert"),
    (Command::Expect, "mark"),
    (Command::Sliders, "reasons"),
    (Command::Brushes, "brush"),
    (Command::Explain, "monster"),
];

const SANDBOX_BUTTONS: [(Command, &str); 12] = [
    (Command::Rewind, "rewind"),
    (Command::PlayPause, "play"),
    (Command::Wait, "step"),
    (Command::Sliders, "sliders"),
    (Command::Expect, "mark"),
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
    (Command::PlayPause, "run"),
    (Command::Wait, "step"),
    (Command::Move(Direction::West), "-100"),
    (Command::Move(Direction::East), "+100"),
    (Command::NextMap, "maps"),
    (Command::Move(Direction::South), "slower"),
    (Command::Move(Direction::North), "faster"),
    (Command::Back, "menu"),
];

const PUZZLE_BUTTONS: [(Command, &str); 7] = [
    (Command::PlayPause, "run"),
    (Command::Wait, "step"),
    (Command::Rewind, "back"),
    (Command::Undo, "undo"),
    (Command::Revert, "clear"),
    (Command::Hint, "hint"),
    (Command::Back, "menu"),
];

const PUZZLE_BUTTONS_ON_A_PAD: [(Command, &str); 7] = [
    (Command::NextTarget, "look"),
    (Command::Fight, "run"),
    (Command::Wait, "step"),
    (Command::Shove, "back"),
    (Command::Inventory, "undo"),
    (Command::Throw, "hint"),
    (Command::Back, "menu"),
];

const SHORT_KEYS: [(&str, &str); 6] =
    [("Escape", "Esc"), ("Backspace", "Bk"), ("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")];

#[derive(Component)]
struct ButtonBar;

fn spawn_bar(mut commands: Commands) {
    let bar = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        bottom: px(0),
        height: px(BAR_HEIGHT),
        padding: UiRect::all(px(GAP)),
        column_gap: px(2),
        ..default()
    };
    commands.spawn((
        ButtonBar,
        bar,
        BackgroundColor(theme::VOID),
        Lines::default(),
        DespawnOnEnter(Mode::Title),
    ));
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
        Mode::Puzzle if hud.bindings.on_pad => &PUZZLE_BUTTONS_ON_A_PAD,
        Mode::Puzzle => &PUZZLE_BUTTONS,
    }
}

fn fill_buttons(hud: HudData, bar: Single<(&mut Node, &mut Lines), With<ButtonBar>>) {
    let ((mut node, mut bar), on_pad) = (bar.into_inner(), hud.bindings.on_pad);
    // The sandbox has more buttons, with no pictures, in two rows.
    let is_plain = hud.mode() == Mode::Sandbox;
    node.set_if_neq(Node {
        right: px(sidebar_width(hud.mode(), &hud.aids)),
        display: match buttons(&hud) {
            [] if !on_pad => Display::None,
            _ if is_plain => Display::Grid,
            _ => Display::Flex,
        },
        grid_template_columns: RepeatedGridTrack::flex(6, 1.0),
        ..node.clone()
    });
    let button = |key: &str, name: &str, item: MenuItem| {
        let key = SHORT_KEYS.into_iter().find(|(name, _)| *name == key).map_or(key, |(_, short)| short);
        let is_stopper = item == MenuItem::Command(Command::PlayPause) && hud.autopilot.rolling;
        let name = if is_stopper { "pause" } else { name };
        let line = if is_plain {
            Line::new(format!("{key} "), theme::ACCENT)
                .then(name, theme::TEXT)
                .shaped(Shape::Tile("button", f32::MAX))
        } else {
            let picture = Icon::picture("buttons", name).or("buttons", "step");
            // This word would run into the picture, and every menu names it.
            let key = if key == "Esc" { "" } else { key };
            let line = Line::default().insert(Insert::Key(key.into())).then_icon(picture);
            line.then(name, theme::TEXT).shaped(Shape::Tile("button", WIDEST))
        };
        Line { item: (!hud.screen().is_menu()).then_some(item), ..line }
    };
    let has_allies = hud.mode() == Mode::Run && !hud.aids.is_explaining() && hud.game.view().has_allies();
    // There is room for orders only in place of the menu, which has its key.
    let mut buttons = buttons(&hud).to_vec();
    if has_allies && let Some(last) = buttons.last_mut() {
        *last = (Command::Order, "orders");
    }
    let bound = buttons.iter().filter(|(command, _)| !on_pad || hud.bindings.keys(*command).next().is_some());
    let mut lines = Vec::from_iter(
        bound.map(|&(command, name)| button(&hud.bindings.key(command), name, MenuItem::Command(command))),
    );
    if (on_pad && hud.mode() != Mode::Puzzle) || (hud.mode() == Mode::Run && !lines.is_empty()) {
        let key = if on_pad { hud.bindings.key(Command::Confirm) } else { String::new() };
        lines.push(button(&key, "more", MenuItem::Open(Screen::Commands)));
    }
    bar.set_if_neq(Lines(lines));
}
