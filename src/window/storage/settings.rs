//! What the player has chosen, kept in `settings.ron`.

use std::io::Write;
use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::DataDir;
use crate::files::{Problem, Unreadable, Vault, parse_ron, read_text};
use crate::inspect::Tone;
use crate::window::log::Log;
use crate::window::run::CurrentGame;
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};

const VERSION: u32 = 2;
const VOLUMES: [u32; 5] = [0, 25, 50, 75, 100];
const SCALES: [u32; 5] = [75, 100, 125, 150, 200];

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<Setting>().add_systems(Respond, change_setting.in_set(InputPhase::Begin));
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub version: u32,
    pub fullscreen: bool,
    /// Of the interface, in hundredths.
    pub scale: u32,
    pub reduced_motion: bool,
    pub glyphs: bool,
    pub muted: bool,
    /// Volumes, in hundredths.
    pub effects: u32,
    pub ambience: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            fullscreen: false,
            scale: 100,
            reduced_motion: false,
            glyphs: false,
            muted: false,
            effects: 75,
            ambience: 50,
        }
    }
}

/// As a message, it moves that setting on to its next value.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Fullscreen,
    Scale,
    Motion,
    Glyphs,
    Mute,
    Effects,
    Ambience,
}

fn parse(path: &Path) -> Result<Settings, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u32>,
    }
    let (name, text) = (path.display().to_string(), read_text(path).map_err(Unreadable::Damaged)?);
    if let Ok(Header { version: Some(version) }) = parse_ron(&name, &text)
        && version > VERSION
    {
        return Err(Unreadable::Refused(Problem::new(name, "is from a newer version of Downhill")));
    }
    let settings: Settings = parse_ron(&name, &text).map_err(Unreadable::Damaged)?;
    match settings.scale {
        _ if settings.effects.max(settings.ambience) > 100 => {
            Err(Unreadable::Damaged(Problem::new(name, "a volume lies between 0 and 100")))
        }
        50..=400 => Ok(Settings { version: VERSION, ..settings }),
        _ => Err(Unreadable::Damaged(Problem::new(name, "the scale lies between 50 and 400"))),
    }
}

fn file(data_dir: &Path) -> Vault {
    Vault(data_dir.join("settings.ron"))
}

impl Settings {
    /// With what to tell the player of the file.
    pub fn load(data_dir: Option<&Path>) -> (Self, Vec<String>) {
        let opened = data_dir.map(|folder| file(folder).read(parse));
        opened.map(|opened| (opened.value.unwrap_or_default(), opened.notes)).unwrap_or_default()
    }

    /// Returns what to tell the player of the file.
    fn store(&self, data_dir: &Path) -> Vec<String> {
        let file = file(data_dir);
        let mut opened = file.read(parse);
        if !opened.refused {
            let text = ron::ser::to_string_pretty(self, default()).expect("settings are plain data");
            opened.notes.extend(file.write(|file| writeln!(file, "{text}")).err().map(|it| it.to_string()));
        }
        opened.notes
    }
}

fn change_setting(
    mut changes: MessageReader<Setting>,
    data_dir: Res<DataDir>,
    game: Res<CurrentGame>,
    mut settings: ResMut<Settings>,
    mut log: ResMut<Log>,
) {
    let next = |steps: [u32; 5], now: u32| steps.into_iter().find(|&it| it > now).unwrap_or(steps[0]);
    for setting in changes.read() {
        match setting {
            Setting::Fullscreen => settings.fullscreen ^= true,
            Setting::Scale => settings.scale = next(SCALES, settings.scale),
            Setting::Mute => settings.muted ^= true,
            Setting::Effects => settings.effects = next(VOLUMES, settings.effects),
            Setting::Ambience => settings.ambience = next(VOLUMES, settings.ambience),
            Setting::Motion => settings.reduced_motion ^= true,
            Setting::Glyphs => settings.glyphs ^= true,
        }
        let notes = data_dir.iter().flat_map(|folder| settings.store(folder));
        for note in notes {
            log.add(note, Tone::Danger, game.turn());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::window::Options;
    use crate::window::testing::TestWindow;

    fn launch(folder: &Path) -> TestWindow {
        TestWindow::open(Options { data_dir: Some(folder.into()), ..Options::default() })
    }

    #[test]
    fn settings_are_kept_and_a_damaged_file_gives_way_to_the_one_before() {
        let folder = tempfile::tempdir().unwrap();
        let mut window = launch(folder.path());
        for setting in [Setting::Scale, Setting::Glyphs] {
            window.send(setting);
        }
        assert_eq!(
            *launch(folder.path()).get::<Settings>(),
            Settings { scale: 125, glyphs: true, ..Settings::default() }
        );

        fs::write(folder.path().join("settings.ron"), "(scael: 150)").unwrap();
        let window = launch(folder.path());
        assert_eq!(*window.get::<Settings>(), Settings { scale: 125, ..Settings::default() });
        assert!(window.get::<Log>().last(1)[0].text().contains("did you mean \"scale\""));
        assert_eq!(fs::read_to_string(folder.path().join("settings.ron.damaged-1")).unwrap(), "(scael: 150)");
    }

    #[test]
    fn each_released_format_opens_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.ron");
        fs::write(&file, include_str!("../../../tests/fixtures/settings-1.ron")).unwrap();
        let stored =
            Settings { fullscreen: true, scale: 150, reduced_motion: true, glyphs: true, ..default() };
        assert_eq!(*launch(folder.path()).get::<Settings>(), stored);
        fs::write(&file, include_str!("../../../tests/fixtures/settings-2.ron")).unwrap();
        assert_eq!(
            *launch(folder.path()).get::<Settings>(),
            Settings { muted: true, effects: 25, ambience: 100, ..stored }
        );

        fs::write(&file, "(version: 3, sound: Loud(3))").unwrap();
        let mut window = launch(folder.path());
        window.send(Setting::Motion);
        assert!(
            window.get::<Settings>().reduced_motion
                && window.get::<Log>().last(1)[0].text().contains("newer version")
        );
        assert_eq!(fs::read_to_string(file).unwrap(), "(version: 3, sound: Loud(3))");
    }
}
