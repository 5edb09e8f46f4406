//! Moving through a page, and choosing from it.

use bevy::prelude::*;

use super::page::OpenPage;
use super::sheet::PageList;
use super::workbench::SEARCH_KEY;
use crate::player::Direction;
use crate::window::hud::Fit;
use crate::window::input::{Command, KeyPress, MenuItem};
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{Screen, ScreenStack};

const SIDEWAYS_ROWS: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Respond, (type_seed, type_search, choose_by_letter).chain().in_set(InputPhase::Capture));
    app.add_systems(Respond, (dial_seed, browse).chain().in_set(InputPhase::ScreenKeys));
}

fn type_seed(mut presses: Claims<KeyPress>, screen: Res<State<Screen>>, mut screens: ResMut<ScreenStack>) {
    let Screen::Seed(digits) = screen.get() else { return };
    presses.claim(|press| {
        let mut digits = digits.clone();
        match press.name.trim_start_matches("Numpad") {
            "Backspace" => _ = digits.pop(),
            digit if digit.parse::<u8>().is_ok() => {
                digits.push_str(if format!("{digits}{digit}").parse::<u64>().is_ok() { digit } else { "" })
            }
            _ => return false,
        }
        screens.show_only(Screen::Seed(digits));
        true
    });
}

fn type_search(mut presses: Claims<KeyPress>, screen: Res<State<Screen>>, mut screens: ResMut<ScreenStack>) {
    let Screen::Brushes(search) = screen.get() else { return };
    presses.claim(|press| {
        let search = match (search.clone(), press.name.as_str()) {
            (None, SEARCH_KEY) => Some(String::new()),
            (Some(mut typed), "Backspace") => typed.pop().map(|_| typed),
            (Some(typed), "Space") => Some(typed + " "),
            (Some(typed), key) if key.chars().count() == 1 => Some(typed + key),
            _ => return false,
        };
        screens.show_only(Screen::Brushes(search));
        true
    });
}

/// For a gamepad, which has no digits.
fn dial_seed(mut commands: Claims<Command>, screen: Res<State<Screen>>, mut screens: ResMut<ScreenStack>) {
    let Screen::Seed(digits) = screen.get() else { return };
    commands.claim(|command| {
        let Command::Move(direction) = command else { return false };
        let (mut digits, step) = (digits.clone(), direction.step());
        if step.x > 0 {
            digits.push('0');
        } else {
            let last = digits.pop().and_then(|digit| digit.to_digit(10)).unwrap_or(0) as i32;
            if step.x == 0 {
                digits.extend(char::from_digit((last - step.y).rem_euclid(10) as u32, 10));
            }
        }
        if digits.is_empty() || digits.parse::<u64>().is_ok() {
            screens.show_only(Screen::Seed(digits));
        }
        true
    });
}

fn choose_by_letter(mut presses: Claims<KeyPress>, page: Res<OpenPage>, mut chosen: MessageWriter<MenuItem>) {
    let Some(page) = &page.0 else { return };
    presses
        .claim(|press| !press.repeat && page.by_letter(&press.name).map(|item| chosen.write(item)).is_some());
}

fn browse(
    mut commands: MessageReader<Command>,
    page: Res<OpenPage>,
    screen: Res<State<Screen>>,
    fit: Option<Single<&Fit, With<PageList>>>,
    mut screens: ResMut<ScreenStack>,
    mut chosen: MessageWriter<MenuItem>,
) {
    let (Some(&command), Some(page)) = (commands.read().last(), &page.0) else { return };
    let items: Vec<&MenuItem> = page.items().collect();
    let wraps = !items.is_empty();
    let rows = match fit {
        _ if wraps => items.len(),
        Some(fit) => fit.last_scroll() + 1,
        // It was opened in this frame, and has not been laid out.
        None => page.lines.len().max(1),
    };
    let row = screens.row().min(rows - 1);
    let opens_this = matches!(
        (command, screen.get()),
        (Command::Help, Screen::Help)
            | (Command::Messages, Screen::Messages)
            | (Command::Bestiary, Screen::Bestiary)
            | (Command::Wares, Screen::Wares)
            | (Command::Maps, Screen::Maps)
            | (Command::Expect, Screen::Wishes)
            | (Command::Inventory, Screen::Inventory(_))
    );
    match command {
        Command::Move(Direction::West) if page.is_spread() => screens.select((row + rows - 1) % rows),
        Command::Move(Direction::East) if page.is_spread() => screens.select((row + 1) % rows),
        Command::Move(Direction::North) if wraps => screens.select((row + rows - 1) % rows),
        Command::Move(Direction::South) if wraps => screens.select((row + 1) % rows),
        Command::Move(direction) => {
            let step = direction.step();
            let by = if step.y == 0 { step.x } else { step.y } * if step.x == 0 { 1 } else { SIDEWAYS_ROWS };
            screens.select(row.saturating_add_signed(by as isize).min(rows - 1));
        }
        Command::Confirm if let Some(&item) = items.get(screens.row()) => _ = chosen.write(item.clone()),
        Command::Stairs if *screen == Screen::Wares => _ = chosen.write(MenuItem::Descend),
        Command::Back | Command::Confirm => screens.back(),
        _ if opens_this => screens.back(),
        Command::Help => screens.open(Screen::Help),
        _ => {}
    }
}
