//! The saved runs that the title offers, and taking one up again.

use std::path::PathBuf;

use bevy::prelude::*;

use super::DataDir;
use super::autosave::Autosave;
use super::slot::{self, SavedRun, Slot};
use super::trace::Trace;
use crate::inspect::Tone;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, GameSwitch, RunStats};
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};
use crate::window::screen::Mode;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SavedRuns>().add_input_message::<FindSaves>().add_input_message::<Resume>();
    app.add_systems(Respond, resume.in_set(InputPhase::Begin));
    app.add_systems(Respond, find_saves.run_if(on_message::<FindSaves>).in_set(InputPhase::Record));
}

/// Newest first.
#[derive(Resource, Default, Deref)]
pub(crate) struct SavedRuns(Vec<SavedRun>);

#[derive(Message)]
pub(crate) struct FindSaves;

#[derive(Message)]
pub(crate) struct Resume(pub PathBuf);

fn find_saves(
    data_dir: Res<DataDir>,
    game: Res<CurrentGame>,
    mut saved: ResMut<SavedRuns>,
    mut log: ResMut<Log>,
) {
    let (found, notes) = data_dir.as_deref().map(slot::survey).unwrap_or_default();
    saved.0 = found;
    for note in notes {
        log.add(note, Tone::Danger, game.turn());
    }
}

fn resume(
    mut requests: MessageReader<Resume>,
    mut switch: GameSwitch,
    mut autosave: ResMut<Autosave>,
    mut trace: ResMut<Trace>,
    mut find: MessageWriter<FindSaves>,
) {
    let Some(Resume(path)) = requests.read().last() else { return };
    let Ok(slot) = Slot::claim(path) else {
        find.write(FindSaves);
        return switch.say("That run is open in another window.", Tone::Danger);
    };
    let opened = slot.read();
    if let Some((save, game)) = opened.value {
        switch.begin(game, Mode::Run);
        *switch.log = save.log;
        *switch.stats = RunStats {
            kills: save.kills,
            aided: save.aided,
            letters: save.letters,
            story: save.story,
            feats: save.feats,
            ..default()
        };
        autosave.take_over(slot, save.recording.as_ref(), &switch.game, &mut switch.log);
        trace.write(&switch.game, &mut switch.log);
    } else {
        find.write(FindSaves);
    }
    for note in opened.notes {
        switch.say(note, Tone::Danger);
    }
}
