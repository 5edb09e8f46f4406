//! Opening a level in the sandbox, and saving it as a file.

use bevy::prelude::*;

use super::{Sandbox, Tuning};
use crate::files::Error;
use crate::game::Game;
use crate::history::Timeline;
use crate::inspect::{Tone, to_level_file};
use crate::player::sighting;
use crate::populate::{Edit, FloorRequest, Setup};
use crate::window::aids::HeatmapSource;
use crate::window::input::{Command, MenuItem};
use crate::window::log::Log;
use crate::window::run::{CurrentGame, GameSwitch, NewGameSetup, TurnShown, random_seed};
use crate::window::schedule::{AddInputMessage, Claims, InputPhase, Respond};
use crate::window::screen::{Mode, Screen};
use crate::window::storage::{DataDir, FileFault, LevelSaved, Watched, save_level};
use crate::workbench::{Script, walled_in};
use crate::world::CreatureId;
use crate::{Level, Rules};

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<OpenSandbox>();
    app.add_systems(Respond, (read_scene.in_set(InputPhase::Choose), open_sandbox.in_set(InputPhase::Begin)));
    app.add_systems(Respond, reopen.run_if(in_state(Mode::Sandbox)).in_set(InputPhase::Begin));
    let in_play = in_state(Mode::Sandbox).and_then(in_state(Screen::Play));
    app.add_systems(Respond, save.run_if(in_play).in_set(InputPhase::ModeKeys));
}

#[derive(Message)]
pub(crate) struct OpenSandbox {
    /// With none, it is a generated one.
    pub level: Option<Level>,
    pub floor: FloorRequest,
    pub seed: u64,
}

fn read_scene(
    mut chosen: MessageReader<MenuItem>,
    game: Res<CurrentGame>,
    mut log: ResMut<Log>,
    mut open: MessageWriter<OpenSandbox>,
) {
    let Some(MenuItem::Scene(scene)) = chosen.read().last() else { return };
    match scene.as_ref().map(|scene| scene.level()) {
        None => _ = open.write(OpenSandbox { level: None, floor: default(), seed: random_seed() }),
        Some(Ok(level)) => _ = open.write(OpenSandbox { level: Some(level), floor: default(), seed: 1 }),
        Some(Err(error)) => log.add(error, Tone::Danger, game.turn()),
    }
}

fn open_sandbox(
    mut requests: MessageReader<OpenSandbox>,
    setup: Res<NewGameSetup>,
    tuning: Res<Tuning>,
    watched: Res<Watched>,
    mut fault: ResMut<FileFault>,
    mut switch: GameSwitch,
    mut commands: Commands,
    mut shown: MessageWriter<TurnShown>,
) {
    let Some(OpenSandbox { level, floor, seed }) = requests.read().last() else { return };
    let rules = setup.rules.tweaked(&tuning.tweaks).unwrap_or_else(|_| setup.rules.clone());
    let (game, timeline) = match start(&rules, level.as_ref(), floor, *seed) {
        Ok(started) => started,
        Err(error) => return switch.say(error, Tone::Danger),
    };
    let caption = level.as_ref().map(|level| level.caption().to_owned()).unwrap_or_default();
    commands.insert_resource(Sandbox {
        timeline,
        brush: None,
        caption,
        wishes: Vec::new(),
        is_picking_goal: false,
    });
    watched.watch_level(level.as_ref().and_then(|level| level.path.clone()));
    fault.level = None;
    switch.begin(game, Mode::Sandbox);
    // A level file's first monster is what it is about. On a generated floor that may be far out of view.
    let first = match level {
        Some(_) => sighting::sighting(switch.game.view(), CreatureId(0)),
        None => sighting::sightings(switch.game.view(), true).into_iter().next(),
    };
    switch.aids.heatmap = first.map(|first| first.id).map(HeatmapSource::Mind);
    for it in level.iter().filter_map(|level| walled_in(level, &rules)) {
        switch.say(it, Tone::Notice);
    }
    shown.write(TurnShown);
}

/// What has been done on the old level is done again on the new.
fn reopen(
    mut saved: MessageReader<LevelSaved>,
    mut sandbox: ResMut<Sandbox>,
    mut game: ResMut<CurrentGame>,
    mut fault: ResMut<FileFault>,
    mut log: ResMut<Log>,
) {
    let Some(LevelSaved(level)) = saved.read().last() else { return };
    let (mut fresh, mut timeline) = match start(game.rules(), Some(level), &default(), game.view().seed()) {
        Ok(started) => started,
        Err(error) => return fault.level = Some(error),
    };
    timeline.follow(&sandbox.timeline, &mut fresh);
    (game.0, sandbox.timeline, sandbox.caption) = (fresh, timeline, level.caption().into());
    log.add("The level was reloaded.", Tone::Notice, game.turn());
    if let Some(it) = walled_in(level, game.rules()) {
        log.add(it, Tone::Notice, game.turn());
    }
}

fn start(
    rules: &Rules,
    level: Option<&Level>,
    floor: &FloorRequest,
    seed: u64,
) -> Result<(Game, Timeline), Error> {
    let rules = &level.map_or(Ok(rules.clone()), |level| crate::puzzle::rules_for(level, rules))?;
    let script = level.map(|level| Script::of(level, rules)).transpose()?.flatten();
    let setup =
        Setup::new(seed).floor(floor.clone()).invulnerable(script.as_ref().is_some_and(|it| it.invulnerable));
    let mut game = Game::new(rules, level.into_iter().cloned().fold(setup, Setup::level))?;
    // A scene must play out as it does under `downhill test`.
    if script.is_none() {
        game.make_sandbox();
    }
    if let Some(way_in) = floor.way_in(game.view()) {
        // If something stands there, the player stays where the floor begins.
        _ = game.edit(&Edit::MovePlayer, way_in);
    }
    let mut timeline = Timeline::new(&game);
    timeline.plan(script.iter().flat_map(Script::actions));
    Ok((game, timeline))
}

fn save(
    mut commands: Claims<Command>,
    game: Res<CurrentGame>,
    sandbox: Res<Sandbox>,
    data_dir: Res<DataDir>,
    mut log: ResMut<Log>,
) {
    commands.claim(|command| {
        let Command::SaveLevel = command else { return false };
        let text = to_level_file(game.view(), &sandbox.caption, "");
        match save_level(data_dir.as_deref().unwrap_or(".".as_ref()), &text) {
            Ok(path) => log.add(format!("Saved as {}", path.display()), Tone::Good, game.turn()),
            Err(problem) => log.add(problem, Tone::Danger, game.turn()),
        }
        true
    });
}
