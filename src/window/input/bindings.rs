//! Which key means what: the shipped `keys.ron`, the player's own laid over it, and over both the keys
//! that were chosen in Settings. Those have a file of their own, so that a file written by hand is never rewritten.

use std::io::Write;
use std::path::{Path, PathBuf};

use bevy::prelude::{Message, Resource};
use serde::{Deserialize, Serialize};

use crate::files::{Entries, Problem, Unreadable, Vault, hidden_extension, parse_ron, read_text, unknown};
use crate::player::Direction;

const PAD_BUTTONS: &str =
    "A B X Y RB RT LS RS Select Start Up Down Left Right UpLeft UpRight DownLeft DownRight";
const SHIPPED: &str = include_str!("../../../assets/window/keys.ron");

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    ThrowAgain,
    Shoot,
    Fight,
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
    OtherFuture,
    Spectate,
    Sliders,
    NextSlider,
    PreviousSlider,
    Raise,
    Lower,
    WriteNumbers,
    Revert,
    NextState,
    Force,
    Expect,
    Undo,
    Hint,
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
        let named = named.chain(PAD_BUTTONS.split(' ').map(|button| format!("Pad{button}")));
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
pub(crate) struct Bindings {
    /// Those in force: the chosen, and then the written that are left.
    keys: Vec<(KeyName, Command)>,
    chosen: Vec<(KeyName, Command)>,
    /// From the player's file, and then the shipped one.
    written: Vec<(KeyName, Command)>,
    /// A gamepad was used last, so prompts name its buttons.
    pub on_pad: bool,
}

fn chosen_keys(data_dir: &Path) -> Vault {
    Vault(data_dir.join("chosen-keys.ron"))
}

fn parse_chosen(path: &Path) -> Result<Vec<(KeyName, Command)>, Unreadable> {
    let text = read_text(path).map_err(Unreadable::Damaged)?;
    parse_ron(&path.display().to_string(), &text).map_err(Unreadable::Damaged)
}

impl Bindings {
    /// With what to tell the player, if their own file cannot be used.
    pub fn load(data_dir: Option<&Path>) -> (Self, Option<String>) {
        let parse =
            |name: &str, text: &str| parse_ron::<Entries<KeyName, Command>>(name, text).map(|it| it.0);
        let read = |file: PathBuf| match read_text(&file)? {
            text if text.trim().is_empty() => Err(Problem::new(file.display(), "is empty")),
            text => parse(&file.display().to_string(), &text),
        };
        let own = data_dir.and_then(|folder| {
            let (file, misnamed) = (folder.join("keys.ron"), folder.join("keys.ron.txt"));
            if file.exists() {
                Some(read(file))
            } else {
                hidden_extension(&misnamed).filter(|_| misnamed.exists()).map(Err)
            }
        });
        let (mut keys, trouble) = match own.transpose() {
            Ok(keys) => (keys.unwrap_or_default(), None),
            Err(problem) => (Vec::new(), Some(format!("The default keys are in force. {problem}"))),
        };
        for (key, command) in parse("built-in keys.ron", SHIPPED).expect("the shipped keys are tested") {
            if keys.iter().all(|(own, _)| *own != key) {
                keys.push((key, command));
            }
        }
        keys.push((KeyName("Escape".into()), Command::Back));
        let opened = data_dir.map(|folder| chosen_keys(folder).read(parse_chosen));
        let (chosen, notes) = opened.map(|it| (it.value.unwrap_or_default(), it.notes)).unwrap_or_default();
        let mut bindings = Self { keys: Vec::new(), chosen, written: keys, on_pad: false };
        bindings.lay_together();
        (bindings, trouble.into_iter().chain(notes).reduce(|one, other| format!("{one} {other}")))
    }

    fn lay_together(&mut self) {
        let is_left = |(key, _): &&(KeyName, Command)| self.chosen.iter().all(|(other, _)| other != key);
        self.keys = self.chosen.iter().chain(self.written.iter().filter(is_left)).cloned().collect();
    }

    /// Gives the key to `command`, which keeps the keys that it had.
    pub fn choose(
        &mut self,
        key: &str,
        shift: bool,
        command: Command,
        data_dir: Option<&Path>,
    ) -> Result<(), String> {
        let is_named = key.chars().count() > 1;
        let key = KeyName::try_from(if shift && is_named { format!("Shift+{key}") } else { key.into() })?;
        if self.keys(Command::Confirm).count() == 1 && self.keys.contains(&(key.clone(), Command::Confirm)) {
            return Err("Menus need that key. Give \"confirm\" another one first.".into());
        }
        self.chosen.retain(|(other, _)| *other != key);
        self.chosen.insert(0, (key, command));
        self.keep_choices(data_dir)
    }

    pub fn forget_choices(&mut self, data_dir: Option<&Path>) -> Result<(), String> {
        self.chosen.clear();
        self.keep_choices(data_dir)
    }

    fn keep_choices(&mut self, data_dir: Option<&Path>) -> Result<(), String> {
        self.lay_together();
        let Some(file) = data_dir.map(chosen_keys) else { return Ok(()) };
        let opened = file.read(parse_chosen);
        if opened.refused {
            return Err(opened.notes.join(" "));
        }
        let pairs = Vec::from_iter(self.chosen.iter().map(|(key, command)| (&key.0, command)));
        let text = ron::ser::to_string_pretty(&pairs, Default::default()).expect("keys are plain data");
        file.write(|file| writeln!(file, "{text}")).map_err(|problem| problem.to_string())
    }

    pub fn names(&self, key: &str) -> bool {
        self.keys.iter().any(|(name, _)| name.0 == key)
    }

    /// Shift counts only for a named key that has a binding with it.
    pub fn command(&self, key: &str, shift: bool) -> Option<Command> {
        let bound = |name: &str| self.keys.iter().find(|(key, _)| key.0 == name).map(|(_, command)| *command);
        shift
            .then(|| bound(&format!("Shift+{key}")))
            .flatten()
            .or_else(|| bound(key))
            .filter(|&it| it != Command::Nothing)
    }

    /// Those of the device in use, as they are written on it.
    pub fn keys(&self, command: Command) -> impl Iterator<Item = String> {
        let names = self.keys.iter().filter(move |(_, bound)| *bound == command).map(|(key, _)| &key.0);
        names.filter(|name| name.contains("Pad") == self.on_pad).map(|name| {
            if self.on_pad { name.replace("Pad", "").replace("Shift", "LT") } else { name.clone() }
        })
    }

    pub fn key(&self, command: Command) -> String {
        self.keys(command).next().unwrap_or_else(|| match self.keys(Command::Confirm).next() {
            Some(confirm) if self.on_pad => format!("{confirm} (menu)"),
            _ => "no key".into(),
        })
    }

    /// Replaces such as `{Throw}` with the key in force. Any other braces are left as they are.
    pub fn spell_out(&self, text: &str) -> String {
        let commands = self.keys.iter().map(|&(_, command)| command);
        commands
            .fold(text.into(), |text, command| text.replace(&format!("{{{command:?}}}"), &self.key(command)))
    }
}
