//! Reloads the rules, the art, the sounds and the level when a file is saved. A fault is shown, and the last good ones stay.

use bevy::prelude::*;

use super::Watched;
use crate::Level;
use crate::files::Error;
use crate::inspect::Tone;
use crate::rules::Rules;
use crate::sounds::Sounds;
use crate::window::autopilot::Autopilot;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, NewGameSetup, RunStats};
use crate::window::schedule::{AddInputMessage, Frame, InputPhase, InputQueue, Respond};
use crate::window::screen::Mode;
use crate::window::sprites::Sprites;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileFault>().init_resource::<Watched>();
    app.add_input_message::<RulesSaved>().add_input_message::<RulesReloaded>();
    app.add_input_message::<LevelSaved>().add_input_message::<ScenesSaved>();
    app.add_systems(Update, read_saved_files.before(Frame::Input));
    app.add_systems(Respond, (reload_rules, reload_level).in_set(InputPhase::Begin));
}

/// Why the files on disk are not the ones in force.
#[derive(Resource, Default)]
pub(crate) struct FileFault {
    pub rules: Option<Error>,
    pub art: Option<Error>,
    pub sounds: Option<Error>,
    pub level: Option<Error>,
}

impl FileFault {
    pub fn first(&self) -> Option<&Error> {
        self.rules.as_ref().or(self.art.as_ref()).or(self.sounds.as_ref()).or(self.level.as_ref())
    }
}

#[derive(Message)]
pub(super) struct RulesSaved(pub Result<Rules, Error>);

#[derive(Message)]
pub(crate) struct RulesReloaded;

#[derive(Message)]
pub(crate) struct LevelSaved(pub Level);

#[derive(Message)]
pub(crate) struct ScenesSaved;

fn read_saved_files(
    watched: Res<Watched>,
    mut queue: ResMut<InputQueue>,
    mut sprites: ResMut<Sprites>,
    mut sounds: ResMut<Sounds>,
    mut images: ResMut<Assets<Image>>,
    mut fault: ResMut<FileFault>,
) {
    let saved = watched.take();
    if let Some(art) = saved.art {
        fault.art = art.decode().map(|pictures| *sprites = Sprites::new(pictures, &mut images)).err();
    }
    if let Some(files) = saved.sounds {
        fault.sounds = files.read().map(|read| *sounds = read).err();
    }
    if let Some(sources) = saved.rules {
        queue.push(RulesSaved(sources.and_then(|sources| Rules::from_sources(&sources))));
    }
    if let Some(path) = saved.level {
        fault.level = Level::open(path).map(|level| queue.push(LevelSaved(level))).err();
    }
    if saved.scenes {
        queue.push(ScenesSaved);
    }
}

fn reload_rules(
    mut saved: MessageReader<RulesSaved>,
    mode: Res<State<Mode>>,
    mut game: ResMut<CurrentGame>,
    mut setup: ResMut<NewGameSetup>,
    mut fault: ResMut<FileFault>,
    mut stats: ResMut<RunStats>,
    mut autopilot: ResMut<Autopilot>,
    mut log: ResMut<Log>,
    mut reloaded: MessageWriter<RulesReloaded>,
) {
    let Some(RulesSaved(rules)) = saved.read().last() else { return };
    let applied = rules.clone().and_then(|rules| {
        // A recording and a puzzle are shown under their own rules.
        if !matches!(mode.get(), Mode::Replay | Mode::Puzzle) {
            game.reload(&rules)?;
        }
        (setup.rules, setup.own_rules) = (rules, true);
        Ok(())
    });
    if applied.is_ok() {
        (stats.aided, autopilot.journey) = (true, None);
        log.add("The rules were reloaded.", Tone::Notice, game.turn());
        reloaded.write(RulesReloaded);
    }
    fault.rules = applied.err();
}

/// The sandbox opens it again. A run that is under way is not thrown away.
fn reload_level(
    mut saved: MessageReader<LevelSaved>,
    mode: Res<State<Mode>>,
    game: Res<CurrentGame>,
    mut setup: ResMut<NewGameSetup>,
    mut log: ResMut<Log>,
) {
    for LevelSaved(level) in saved.read() {
        if let Some(old) = setup.level.as_mut().filter(|old| old.path == level.path) {
            *old = level.clone();
            if *mode == Mode::Run {
                log.add("The level was reloaded. A new run begins on it.", Tone::Notice, game.turn());
            }
        }
    }
}
