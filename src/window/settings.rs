//! What the player has chosen, kept in `settings.ron`.

use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Session;
use crate::files::{Problem, Unreadable, Vault, parse_ron, read_text};
use crate::inspect::Tone;

const VERSION: u32 = 1;
const SCALES: [u32; 5] = [75, 100, 125, 150, 200];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub version: u32,
    pub fullscreen: bool,
    /// Of the interface, in hundredths.
    pub scale: u32,
    pub reduced_motion: bool,
    pub glyphs: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: VERSION, fullscreen: false, scale: 100, reduced_motion: false, glyphs: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Setting {
    Fullscreen,
    Scale,
    Motion,
    Glyphs,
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
        50..=400 => Ok(settings),
        _ => Err(Unreadable::Damaged(Problem::new(name, "the scale lies between 50 and 400"))),
    }
}

impl Session {
    fn settings_file(&self) -> Option<Vault> {
        Some(Vault(self.data_dir.as_ref()?.join("settings.ron")))
    }

    pub fn load_settings(&mut self) {
        let Some(opened) = self.settings_file().map(|file| file.read(parse)) else { return };
        self.settings = opened.value.unwrap_or_default();
        opened.notes.into_iter().for_each(|note| self.say(note, Tone::Danger));
    }

    pub fn change(&mut self, setting: Setting) {
        let settings = &mut self.settings;
        match setting {
            Setting::Fullscreen => settings.fullscreen ^= true,
            Setting::Scale => {
                settings.scale = SCALES.into_iter().find(|&it| it > settings.scale).unwrap_or(SCALES[0])
            }
            Setting::Motion => settings.reduced_motion ^= true,
            Setting::Glyphs => settings.glyphs ^= true,
        }
        let Some(file) = self.settings_file() else { return };
        let mut opened = file.read(parse);
        if !opened.refused {
            let text = ron::ser::to_string_pretty(&self.settings, Default::default())
                .expect("settings are plain data");
            opened.notes.extend(file.write(|file| writeln!(file, "{text}")).err().map(|it| it.to_string()));
        }
        opened.notes.into_iter().for_each(|note| self.say(note, Tone::Danger));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::Rules;
    use crate::window::Options;

    fn launch(folder: &Path) -> Session {
        Session::new(Rules::shipped(), Options { data_dir: Some(folder.into()), ..Options::default() })
            .unwrap()
    }

    #[test]
    fn settings_are_kept_and_a_damaged_file_gives_way_to_the_one_before() {
        let folder = tempfile::tempdir().unwrap();
        let mut session = launch(folder.path());
        [Setting::Scale, Setting::Glyphs].into_iter().for_each(|setting| session.change(setting));
        assert_eq!(
            launch(folder.path()).settings,
            Settings { scale: 125, glyphs: true, ..Settings::default() }
        );

        fs::write(folder.path().join("settings.ron"), "(scael: 150)").unwrap();
        let session = launch(folder.path());
        assert_eq!(session.settings, Settings { scale: 125, ..Settings::default() });
        assert!(session.tally.log.last(1)[0].text().contains("did you mean \"scale\""));
        assert_eq!(fs::read_to_string(folder.path().join("settings.ron.damaged-1")).unwrap(), "(scael: 150)");
    }

    #[test]
    fn the_first_format_opens_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.ron");
        fs::write(&file, include_str!("../../tests/fixtures/settings-1.ron")).unwrap();
        let stored =
            Settings { version: 1, fullscreen: true, scale: 150, reduced_motion: true, glyphs: true };
        assert_eq!(launch(folder.path()).settings, stored);

        fs::write(&file, "(version: 2, sound: Loud(3))").unwrap();
        let mut session = launch(folder.path());
        session.change(Setting::Motion);
        assert!(
            session.settings.reduced_motion && session.tally.log.last(1)[0].text().contains("newer version")
        );
        assert_eq!(fs::read_to_string(file).unwrap(), "(version: 2, sound: Loud(3))");
    }
}
