//! Opening a puzzle: from the list, from the command line, or again when its file is saved.

use std::sync::Arc;

use bevy::prelude::*;

use super::Attempt;
use super::proving::{Proved, Prover};
use crate::game::Game;
use crate::history::Timeline;
use crate::inspect::{Lookahead, Tone};
use crate::player::OnShow;
use crate::puzzle::{Card, Edit, Puzzle};
use crate::window::input::MenuItem;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, GameSwitch, NewGameSetup};
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};
use crate::window::screen::{Mode, Screen, ScreenStack};
use crate::window::storage::{DataDir, FileFault, LevelSaved, Scene, Watched};
use crate::{Level, Rules};

/// Slow enough to follow several monsters at once.
const TURN_TIME: std::time::Duration = std::time::Duration::from_millis(280);

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<OpenPuzzle>();
    let in_puzzle = (reopen, take_proof).distributive_run_if(in_state(Mode::Puzzle));
    app.add_systems(Respond, (choose, in_puzzle).in_set(InputPhase::Choose));
    app.add_systems(Respond, open.in_set(InputPhase::Begin));
    app.add_systems(OnEnter(Screen::Puzzles), point_at_the_open_one);
}

#[derive(Message)]
pub(crate) struct OpenPuzzle(pub Level);

fn choose(
    mut chosen: MessageReader<MenuItem>,
    game: Res<CurrentGame>,
    mut log: ResMut<Log>,
    mut open: MessageWriter<OpenPuzzle>,
) {
    let Some(MenuItem::Puzzle(file)) = chosen.read().last() else { return };
    match file.level() {
        Ok(level) => _ = open.write(OpenPuzzle(level)),
        Err(error) => log.add(error, Tone::Danger, game.turn()),
    }
}

fn point_at_the_open_one(
    attempt: If<Res<Attempt>>,
    data_dir: Res<DataDir>,
    watched: Res<Watched>,
    mut screens: ResMut<ScreenStack>,
) {
    if let Some(row) = Scene::puzzles(data_dir.as_deref(), &watched.all_folders())
        .iter()
        .position(|file| file.title() == attempt.title)
    {
        screens.select(row);
    }
}

fn reopen(mut saved: MessageReader<LevelSaved>, mut open: MessageWriter<OpenPuzzle>) {
    open.write_batch(saved.read().map(|LevelSaved(level)| OpenPuzzle(level.clone())));
}

fn open(
    mut requests: MessageReader<OpenPuzzle>,
    setup: Res<NewGameSetup>,
    watched: Res<Watched>,
    mut fault: ResMut<FileFault>,
    mut prover: Prover,
    mut switch: GameSwitch,
    mut commands: Commands,
) {
    let Some(OpenPuzzle(level)) = requests.read().last() else { return };
    // A shipped puzzle has its par under the shipped rules.
    let rules = if level.path.is_some() { setup.rules.clone() } else { Rules::shipped() };
    let puzzle = match Puzzle::open(level, &rules) {
        Ok(puzzle) => Arc::new(puzzle),
        Err(error) => return switch.say(error, Tone::Danger),
    };
    let (mut game, mut spare) = (Game::at(&puzzle.rules, puzzle.edited(&[])), Lookahead::default());
    let puts = puzzle.edits.iter().filter(|edit| matches!(edit.card, Card::Put(_)));
    game.put_on_show(OnShow { flags: puzzle.script.places(), free: puts.map(Edit::cell).collect() });
    let answer = puzzle.stored_answer(&mut spare);
    prover.stop();
    if answer.is_none() {
        prover.start(puzzle.clone());
    }
    commands.insert_resource(Attempt {
        title: level.path.clone().map_or_else(|| level.name.clone(), |path| Scene::at(path).title()),
        made: Vec::new(),
        answer,
        remark: None,
        cursor: game.report().monsters.first().map(|monster| monster.at).unwrap_or_default(),
        ending: puzzle.play(&[], &mut spare),
        history: Vec::new(),
        timeline: Timeline::new(&game),
        puzzle,
        spare,
    });
    watched.watch_level(level.path.clone());
    fault.level = None;
    switch.begin(game, Mode::Puzzle);
    switch.autopilot.interval = Some(TURN_TIME);
}

fn take_proof(mut proofs: MessageReader<Proved>, mut attempt: ResMut<Attempt>) {
    for Proved(puzzle, proof) in proofs.read() {
        match proof {
            _ if !Arc::ptr_eq(puzzle, &attempt.puzzle) => {}
            Ok(proof) => attempt.answer = proof.answers.first().cloned(),
            Err(problem) => attempt.remark = Some(problem.to_string()),
        }
    }
}
