//! Keeps the run in play safe. Each turn goes into its recording, and each change into its save.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::reload::RulesReloaded;
use super::scribe::Scribe;
use super::slot::{RecordingPosition, Save, Slot};
use crate::files::Problem;
use crate::game::Game;
use crate::history::Recorder;
use crate::inspect::Tone;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, RunStats, TurnPlayed};
use crate::window::schedule::{Frame, InputPhase, Respond};
use crate::window::screen::Mode;
use crate::window::waker::Waker;

pub(super) fn plugin(app: &mut App) {
    let record =
        (record_rules.run_if(on_message::<RulesReloaded>), record_turn.run_if(on_message::<TurnPlayed>));
    app.add_systems(Respond, record.chain().in_set(InputPhase::Record));
    app.add_systems(Respond, save_changes.in_set(InputPhase::Settle));
    app.add_systems(Update, report_failure.before(Frame::Input));
    app.add_systems(OnExit(Mode::Run), |mut autosave: ResMut<Autosave>| autosave.files = default());
}

#[derive(Resource)]
pub(crate) struct Autosave {
    data_dir: Option<PathBuf>,
    scribe: Scribe,
    files: RunFiles,
}

/// The slot and the recorder are made when first needed, and again after a failure.
#[derive(Default)]
struct RunFiles {
    /// A run in which no turn has been played is not kept.
    has_begun: bool,
    slot: Option<Arc<Slot>>,
    recorder: Option<Recorder>,
    /// The player is told once that saving fails, and not on every turn.
    told_of_failure: bool,
}

impl Autosave {
    pub fn under(data_dir: Option<PathBuf>, waker: Waker) -> Self {
        Self { data_dir, scribe: Scribe::start(waker), files: default() }
    }

    /// Goes on with a saved run, and its recording.
    pub(super) fn take_over(
        &mut self,
        slot: Slot,
        earlier: Option<&RecordingPosition>,
        game: &Game,
        log: &mut Log,
    ) {
        self.files = RunFiles { has_begun: true, slot: Some(Arc::new(slot)), ..default() };
        if let Some(data_dir) = &self.data_dir {
            self.files.open_recording(data_dir, earlier, game, log);
        }
    }

    /// The run is over: its save goes. Returns its recording, which stays.
    pub(super) fn finish(&mut self, game: &Game, log: &mut Log) -> Option<PathBuf> {
        self.scribe.cancel();
        self.files.record(game, log, Recorder::seal);
        let RunFiles { slot, recorder, .. } = std::mem::take(&mut self.files);
        if let Some(Err(problem)) = slot.and_then(Arc::into_inner).map(Slot::clear) {
            log.add(problem, Tone::Danger, game.turn());
        }
        recorder.map(|recorder| recorder.path.clone())
    }

    /// Hands the run as it stands to the scribe.
    fn submit(&mut self, game: &Game, log: &mut Log, stats: &RunStats) -> Result<(), Problem> {
        let (Some(data_dir), files) = (&self.data_dir, &mut self.files) else { return Ok(()) };
        files.has_begun = true;
        let slot = match &files.slot {
            Some(slot) => slot.clone(),
            None => files.slot.insert(Arc::new(Slot::fresh(data_dir, game.view().seed())?)).clone(),
        };
        if files.recorder.is_none() {
            files.open_recording(data_dir, None, game, log);
        }
        let recording =
            files.record(game, log, |recorder, _| Ok(RecordingPosition::of(recorder.flush()?, recorder)));
        let (rules, snapshot) = (game.view().rule_set().sources.clone(), game.snapshot());
        let RunStats { kills, aided, letters, story, feats, .. } = stats.clone();
        let save = Save { rules, snapshot, log: log.clone(), kills, aided, letters, story, feats, recording };
        self.scribe.submit(move || slot.write(&save));
        Ok(())
    }
}

fn tell_not_saved(problem: &Problem, game: &Game, log: &mut Log) {
    log.add(format!("The run is not saved. {problem}"), Tone::Danger, game.turn());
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

    /// Waits for the disk, and returns whether the run is safe. If not, the log says why, and play goes on.
    pub fn save(&mut self) -> bool {
        if !self.is_kept() {
            return true;
        }
        let submitted = self.autosave.submit(&self.game, &mut self.log, &self.stats);
        let Err(problem) = submitted.and_then(|()| self.autosave.scribe.finish()) else { return true };
        tell_not_saved(&problem, &self.game, &mut self.log);
        self.autosave.files.told_of_failure = true;
        false
    }

    /// Call it before a turn is played, so that the recording has the first.
    pub fn start_recording(&mut self) {
        if !self.autosave.files.has_begun {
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

pub(super) fn record_turn(game: Res<CurrentGame>, mut log: ResMut<Log>, mut autosave: ResMut<Autosave>) {
    autosave.files.record(&game, &mut log, Recorder::note_turn);
}

fn record_rules(game: Res<CurrentGame>, mut log: ResMut<Log>, mut autosave: ResMut<Autosave>) {
    autosave.files.record(&game, &mut log, Recorder::note_rules);
}

fn save_changes(
    game: Res<CurrentGame>,
    mut log: ResMut<Log>,
    stats: Res<RunStats>,
    mut autosave: ResMut<Autosave>,
) {
    if !autosave.files.has_begun || !(game.is_changed() || log.is_changed() || stats.is_changed()) {
        return;
    }
    if let Err(problem) = autosave.submit(&game, &mut log, &stats)
        && !std::mem::replace(&mut autosave.files.told_of_failure, true)
    {
        tell_not_saved(&problem, &game, &mut log);
    }
}

fn report_failure(game: Res<CurrentGame>, mut log: ResMut<Log>, mut autosave: ResMut<Autosave>) {
    if autosave.files.slot.is_none() {
        return;
    }
    let failure = autosave.scribe.failure();
    let was_told = std::mem::replace(&mut autosave.files.told_of_failure, failure.is_some());
    if let Some(problem) = failure
        && !was_told
    {
        tell_not_saved(&problem, &game, &mut log);
    }
}
