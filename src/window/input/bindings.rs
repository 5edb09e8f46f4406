//! Which key means what: the shipped `keys.ron`, and the player's own laid over it.

use std::path::Path;

use bevy::prelude::{Message, Resource};
use serde::Deserialize;

use crate::files::{Entries, Problem, parse_ron, read_text, unknown};
use crate::player::Direction;

const SHIPPED: &str = include_str!("../../../assets/window/keys.ron");

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Command {
    Move(Direction),
    Run(Direction),
    Wait,
    Rest,
    Explore,
    Stairs,
    CloseDoor,
    Shove,
    Order,
    Wares,
    Inventory,
    Use,
    Throw,
    Shoot,
    Look,
    NextTarget,
    Confirm,
    Back,
    Messages,
    Bestiary,
    Help,
    ZoomIn,
    ZoomOut,
    Reveal,
    Autoplay,
    NextMap,
    PreviousMap,
    HideMap,
    Maps,
    Explain,
    ScrollUp,
    ScrollDown,
    PlayPause,
    Rewind,
    RewindFar,
    Brushes,
    SaveLevel,
    Nothing,
}

/// A typed character, or the name of a key that types none.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
struct KeyName(String);

impl TryFrom<String> for KeyName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let plain = "Up Down Left Right Home End PageUp PageDown Enter Space Tab Backspace Insert Delete"
            .split(' ')
            .map(String::from);
        let named =
            plain.chain((1..=12).map(|n| format!("F{n}"))).chain((0..=9).map(|n| format!("Numpad{n}")));
        let known = named.clone().chain(named.clone().map(|key| format!("Shift+{key}")));
        match name.as_str() {
            " " => Ok(Self("Space".into())),
            _ if name.chars().count() == 1 => Ok(Self(name)),
            _ if name.eq_ignore_ascii_case("Escape") => {
                Err("Escape always backs out, and cannot be rebound".into())
            }
            _ => known
                .into_iter()
                .find(|key| key.eq_ignore_ascii_case(&name))
                .map(Self)
                .ok_or_else(|| unknown("key", &name, named)),
        }
    }
}

#[derive(Resource)]
pub(crate) struct Bindings(Vec<(KeyName, Command)>);

impl Bindings {
    pub fn load(data_dir: Option<&Path>) -> Result<Self, Problem> {
        let mut keys = Vec::new();
        if let Some(file) = data_dir.map(|folder| folder.join("keys.ron")).filter(|file| file.exists()) {
            keys = parse_ron::<Entries<KeyName, Command>>(&file.display().to_string(), &read_text(&file)?)?.0;
        }
        for (key, command) in parse_ron::<Entries<KeyName, Command>>("built-in keys.ron", SHIPPED)?.0 {
            if keys.iter().all(|(own, _)| *own != key) {
                keys.push((key, command));
            }
        }
        keys.push((KeyName("Escape".into()), Command::Back));
        Ok(Self(keys))
    }

    /// Shift counts only for a named key that has a binding with it.
    pub fn command(&self, key: &str, shift: bool) -> Option<Command> {
        let bound = |name: &str| self.0.iter().find(|(key, _)| key.0 == name).map(|(_, command)| *command);
        shift
            .then(|| bound(&format!("Shift+{key}")))
            .flatten()
            .or_else(|| bound(key))
            .filter(|&it| it != Command::Nothing)
    }

    /// The player's own first.
    pub fn keys(&self, command: Command) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(_, bound)| *bound == command).map(|(key, _)| key.0.as_str())
    }

    pub fn key(&self, command: Command) -> &str {
        self.keys(command).next().unwrap_or("no key")
    }

    /// Replaces such as `{Throw}` with the key in force. Any other braces are left as they are.
    pub fn spell_out(&self, text: &str) -> String {
        let commands = self.0.iter().map(|&(_, command)| command);
        commands
            .fold(text.into(), |text, command| text.replace(&format!("{{{command:?}}}"), self.key(command)))
    }
}
