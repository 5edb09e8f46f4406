//! Keeping the run in play safe: when it is saved, and its recording.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::reload::RulesReloaded;
use super::slot::{RecordingPosition, Save, Slot};
use crate::files::Problem;
use crate::game::Game;
use crate::history::Recorder;
use crate::inspect::Tone;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, RunStats, TurnPlayed};
use crate::window::schedule::{Respond, Step};
use crate::window::screen::Mode;
use crate::{Rules, Snapshot};

const TURNS_A_SAVE: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    let record =
        (record_rules.run_if(on_message::<RulesReloaded>), record_turn.run_if(on_message::<TurnPlayed>));
    app.add_systems(Respond, record.chain().in_set(Step::Record));
    app.add_systems(Respond, note_progress.in_set(Step::Settle));
    app.add_systems(OnExit(Mode::Run), |mut autosave: ResMut<Autosave>| autosave.files = default());
}

#[derive(Resource)]
pub(crate) struct Autosave {
    data_dir: Option<PathBuf>,
    files: RunFiles,
}

/// Each is made when first needed, and again after a failure.
#[derive(Default)]
struct RunFiles {
    slot: Option<Slot>,
    recorder: Option<Recorder>,
    /// The turn and depth of the last try at saving.
    tried: Option<(u32, u32)>,
    /// What to save if the window goes now.
    progress: Option<(Rules, Snapshot, Log, RunStats)>,
}

impl Autosave {
    pub fn under(data_dir: Option<PathBuf>) -> Self {
        Self { data_dir, files: default() }
    }

    /// Goes on with a saved run, and its recording.
    pub(super) fn take_over(
        &mut self,
        slot: Slot,
        earlier: Option<&RecordingPosition>,
        game: &Game,
        log: &mut Log,
    ) {
        self.files = RunFiles { slot: Some(slot), tried: Some((game.turn(), game.depth())), ..default() };
        if let Some(data_dir) = &self.data_dir {
            self.files.open_recording(data_dir, earlier, game, log);
        }
    }

    /// The run is over: its save goes. Returns its recording, which stays.
    pub(super) fn finish(&mut self, game: &Game, log: &mut Log) -> Option<PathBuf> {
        self.files.record(game, log, Recorder::seal);
        let RunFiles { slot, recorder, .. } = std::mem::take(&mut self.files);
        if let Some(Err(problem)) = slot.map(Slot::clear) {
            log.add(problem, Tone::Danger, game.turn());
        }
        recorder.map(|recorder| recorder.path.clone())
    }

    fn save(&mut self, game: &Game, log: &mut Log, stats: &RunStats) -> bool {
        let (Some(data_dir), files) = (&self.data_dir, &mut self.files) else { return true };
        files.tried = Some((game.turn(), game.depth()));
        let slot = files.slot.take().map_or_else(|| Slot::fresh(data_dir, game.view().seed()), Ok);
        let saved = slot.and_then(|slot| {
            if files.recorder.is_none() {
                files.open_recording(data_dir, None, game, log);
            }
            let recording = files.record(game, log, |recorder, game| {
                Ok(RecordingPosition::of(recorder.seal(game)?, recorder))
            });
            let (rules, snapshot) = (game.view().rule_set().sources.clone(), game.snapshot());
            let RunStats { kills, aided, letters, .. } = stats.clone();
            let save = Save { rules, snapshot, log: log.clone(), kills, aided, letters, recording };
            files.slot.insert(slot).write(&save)
        });
        saved
            .map_err(|problem| log.add(format!("The run is not saved. {problem}"), Tone::Danger, game.turn()))
            .is_ok()
    }
}

/// However the window goes, the run is kept: the system can close it with no `AppExit`. After a
/// panic the last save stands.
impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some((rules, snapshot, mut log, stats)) = self.files.progress.take()
            && !std::thread::panicking()
            && !self.save(&Game::at(&rules, snapshot), &mut log, &stats)
        {
            log.last(1).iter().for_each(|entry| crate::files::tell(format_args!("error: {}", entry.text())));
        }
    }
}

impl RunFiles {
    fn record<T>(
        &mut self,
        game: &Game,
        log: &mut Log,
        write: impl FnOnce(&mut Recorder, &Game) -> Result<T, Problem>,
    ) -> Option<T> {
        write(self.recorder.as_mut()?, game)
            .map_err(|problem| log.add(problem, Tone::Danger, game.turn()))
            .ok()
    }

    fn open_recording(
        &mut self,
        data_dir: &Path,
        earlier: Option<&RecordingPosition>,
        game: &Game,
        log: &mut Log,
    ) {
        let recorder = RecordingPosition::carry_on(earlier, data_dir, game);
        self.recorder = recorder.map_err(|problem| log.add(problem, Tone::Danger, game.turn())).ok();
    }
}

/// The run, for a system that must have it saved before going on.
#[derive(SystemParam)]
pub(crate) struct Saver<'w> {
    game: ResMut<'w, CurrentGame>,
    log: ResMut<'w, Log>,
    stats: Res<'w, RunStats>,
    mode: Res<'w, State<Mode>>,
    autosave: ResMut<'w, Autosave>,
}

impl Saver<'_> {
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn is_kept(&self) -> bool {
        *self.mode == Mode::Run && self.stats.score.is_none()
    }

    /// Returns whether the run is safe. If not, the log says why, and play goes on.
    pub fn save(&mut self) -> bool {
        !self.is_kept() || self.autosave.save(&self.game, &mut self.log, &self.stats)
    }

    /// Call it before a turn is played, so that the recording has the first.
    pub fn start_recording(&mut self) {
        if self.autosave.files.tried.is_none() {
            self.save();
        }
    }

    /// If `play` panics, the recording gets the action that was being played.
    pub fn guard<T>(&mut self, play: impl FnOnce(&mut Game) -> T) -> T {
        let (turn, game) = (self.game.turn(), self.game.bypass_change_detection());
        let result = catch_unwind(AssertUnwindSafe(|| play(game))).unwrap_or_else(|panic| {
            self.autosave.files.record(&self.game, &mut self.log, Recorder::note_attempt);
            resume_unwind(panic)
        });
        if self.game.turn() != turn {
            self.game.set_changed();
        }
        result
    }
}

pub(super) fn record_turn(mut saver: Saver) {
    let (game, files) = (&saver.game, &mut saver.autosave.files);
    files.record(game, &mut saver.log, |recorder, game| {
        recorder.note_turn(game).and_then(|()| recorder.flush())
    });
    let is_due = |(turn, depth): (u32, u32)| game.turn() >= turn + TURNS_A_SAVE || game.depth() != depth;
    if files.tried.is_some_and(is_due) && !game.is_over() {
        saver.save();
    }
}

fn record_rules(game: Res<CurrentGame>, mut log: ResMut<Log>, mut autosave: ResMut<Autosave>) {
    autosave.files.record(&game, &mut log, Recorder::note_rules);
}

fn note_progress(
    game: Res<CurrentGame>,
    log: Res<Log>,
    stats: Res<RunStats>,
    mut autosave: ResMut<Autosave>,
) {
    let files = &mut autosave.files;
    let is_stale = files.progress.is_none() || game.is_changed() || log.is_changed() || stats.is_changed();
    if files.tried.is_some() && is_stale {
        files.progress = Some((game.rules().clone(), game.snapshot(), log.clone(), stats.clone()));
    }
}
