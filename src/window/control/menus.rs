//! Moving through menus, and what their entries do.

use std::path::PathBuf;

use bevy::prelude::Component;

use super::Command;
use crate::inspect::Tone;
use crate::player::{Action, Direction};
use crate::populate::Edit;
use crate::window::Session;
use crate::window::gallery::Scene;
use crate::window::lens::Lens;
use crate::window::pages::Page;
use crate::window::runs::random_seed;
use crate::window::screen::{Purpose, Screen, Verb};
use crate::window::settings::Setting;

/// What a menu entry or a button does.
#[derive(Component, Clone, Debug, PartialEq)]
pub(in crate::window) enum Choice {
    Obey(Command),
    Open(Screen),
    Apply(Verb, String),
    /// Makes this entry the chosen one.
    Select(usize),
    /// With a random seed, if none is given.
    Start(Option<u64>),
    /// With none, a generated level.
    Scene(Option<Scene>),
    Brush(Option<Edit>),
    Show(Lens),
    Horde,
    Change(Setting),
    Resume(PathBuf),
    Watch(PathBuf),
    Descend,
    GiveUp,
    ToTitle,
    Quit,
}

impl Session {
    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Obey(command) => self.obey(command),
            Choice::Open(screen) => self.open(screen),
            Choice::Apply(Verb::Use, item) => self.act(Action::Use(item)),
            Choice::Apply(Verb::Equip, item) => self.act(Action::Equip(item)),
            Choice::Apply(Verb::Drop, item) => self.act(Action::Drop(item)),
            Choice::Apply(Verb::Buy, item) => self.buy(item),
            Choice::Descend => self.act(Action::Descend),
            Choice::Apply(Verb::Throw, item) => self.begin_aiming(Purpose::Throw(item)),
            Choice::Select(row) => self.screens.last_mut().into_iter().for_each(|(_, chosen)| *chosen = row),
            Choice::Start(seed) => self.start_run(seed),
            Choice::Scene(Some(scene)) => self.open_scene(&scene),
            Choice::Scene(None) => self.open_sandbox(None, random_seed()),
            Choice::Brush(brush) => self.take_brush(brush),
            Choice::Horde => self.start_horde(),
            Choice::Change(setting) => self.change(setting),
            Choice::Show(lens) => {
                self.look_through(Some(lens));
                self.screens.truncate(1);
            }
            Choice::GiveUp => self.end_run("Gave up".into()),
            // A run that cannot be saved stays on screen, with the reason.
            Choice::ToTitle | Choice::Quit if !self.save() => self.screens.truncate(1),
            Choice::ToTitle => self.go_to_title(),
            Choice::Resume(save) => self.resume(&save),
            Choice::Watch(recording) => {
                self.watch(&recording).unwrap_or_else(|error| self.say(error, Tone::Danger))
            }
            Choice::Quit => self.quitting = true,
        }
    }

    pub(super) fn browse(&mut self, command: Command) {
        let (Some(page), Some(&(_, row))) = (Page::of(self), self.screens.last()) else { return };
        let choices: Vec<Choice> = page.choices().cloned().collect();
        let rows = if choices.is_empty() { page.scroll_positions() } else { choices.len() };
        let wraps = !choices.is_empty();
        let opens_this = matches!(
            (command, self.screen()),
            (Command::Help, Screen::Help)
                | (Command::Messages, Screen::Messages)
                | (Command::Bestiary, Screen::Bestiary)
                | (Command::Wares, Screen::Wares)
                | (Command::Maps, Screen::Maps)
                | (Command::Inventory, Screen::Inventory(_))
        );
        match command {
            Command::Move(Direction::North) if wraps => self.choose(Choice::Select((row + rows - 1) % rows)),
            Command::Move(Direction::South) if wraps => self.choose(Choice::Select((row + 1) % rows)),
            Command::Move(direction) => {
                let (step, stride) = (direction.step(), if direction.step().x == 0 { 1 } else { 10 });
                self.choose(Choice::Select(
                    row.saturating_add_signed(if step.y == 0 { step.x } else { step.y } as isize * stride)
                        .min(rows - 1),
                ));
            }
            Command::Confirm if row < choices.len() => self.choose(choices[row].clone()),
            Command::Stairs if *self.screen() == Screen::Wares => self.choose(Choice::Descend),
            Command::Back | Command::Confirm => self.back_out(),
            _ if opens_this => self.back_out(),
            Command::Help => self.open(Screen::Help),
            _ => {}
        }
    }

    fn back_out(&mut self) {
        self.screens.truncate((self.screens.len() - 1).max(1));
    }

    /// Returns whether the key was the letter of an entry.
    pub(super) fn choose_by_letter(&mut self, key: &str) -> bool {
        let choice = Page::of(self).and_then(|page| page.by_letter(key));
        choice.map(|choice| self.choose(choice)).is_some()
    }

    /// Returns whether the key went into the seed.
    pub(super) fn type_seed(&mut self, key: &str) -> bool {
        let Some((Screen::Seed(digits), _)) = self.screens.last_mut() else { return false };
        match key.trim_start_matches("Numpad") {
            "Backspace" => _ = digits.pop(),
            digit if digit.parse::<u8>().is_ok() => {
                digits.push_str(if format!("{digits}{digit}").parse::<u64>().is_ok() { digit } else { "" })
            }
            _ => return false,
        }
        true
    }
}
