//! What each turn adds to the records, and the end of a run.

use bevy::prelude::*;

use super::DataDir;
use super::autosave::{Autosave, record_turn};
use super::records::{FeatDone, Records};
use super::scribe::Scribe;
use super::tale::write_tale;
use crate::game::Game;
use crate::inspect::{Tone, killer};
use crate::player::deeds::trade;
use crate::player::{Career, career, sighting};
use crate::populate::horde;
use crate::snapshot::Waves;
use crate::window::autopilot::{Autopilot, KeyRepeat};
use crate::window::log::Log;
use crate::window::menus::reward;
use crate::window::run::{CurrentGame, RunStats, Score, TurnPlayed, TurnShown};
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};
use crate::window::screen::{Mode, Screen, ScreenStack};
use crate::window::story::is_kill;
use crate::window::waker::Waker;
use crate::world::Happening;

const POINTS_A_DEPTH: u64 = 100;
const POINTS_FOR_WINNING: u64 = 2000;
const POINTS_A_RUNG: u64 = 200;
const POINTS_FOR_A_DAILY: u64 = 500;

pub(super) fn plugin(app: &mut App) {
    let count = (keep_score.run_if(on_message::<TurnShown>), count_feats.run_if(on_message::<TurnPlayed>));
    let score = (count.chain().before(record_turn), end_run.after(record_turn));
    let horde = keep_best_horde.run_if(in_state(Mode::Horde).and_then(on_message::<TurnShown>));
    let scribe = Scribe::start(app.world().resource::<Waker>().clone());
    app.add_input_message::<GiveUp>().insert_resource(HordeScribe(scribe));
    app.add_systems(Respond, horde.in_set(InputPhase::Record));
    app.add_systems(
        Respond,
        score.run_if(|mode: Res<State<Mode>>| mode.is_scored()).in_set(InputPhase::Record),
    );
}

#[derive(Message)]
pub(crate) struct GiveUp;

#[derive(Resource)]
struct HordeScribe(Scribe);

/// A horde is not saved, so its points count as they are won.
fn keep_best_horde(
    game: Res<CurrentGame>,
    stats: Res<RunStats>,
    scribe: Res<HordeScribe>,
    mut records: ResMut<Records>,
    mut log: ResMut<Log>,
) {
    if stats.aided {
        return;
    }
    let points = horde::waves(game.view()).map_or(0, Waves::points);
    let Some(job) = records.raise_horde(points) else { return };
    if let Some(problem) = scribe.0.failure() {
        log.add(format!("Your records cannot be saved. {problem}"), Tone::Danger, game.turn());
    }
    scribe.0.submit(job);
}

fn keep_score(
    game: Res<CurrentGame>,
    mut records: ResMut<Records>,
    mut stats: ResMut<RunStats>,
    mut log: ResMut<Log>,
) {
    let seen = sighting::sightings(game.view(), false);
    report_write(
        seen.iter().map(|seen| records.meet(&seen.kind.name)).fold(Ok(()), Result::and),
        &game,
        &mut log,
    );
    if game.view().events().iter().any(|event| event.what == Happening::Arrived { depth: 1 }) {
        report_write(records.learn(), &game, &mut log);
    }
    stats.kills =
        stats.kills.saturating_add(game.view().events().iter().filter(|it| is_kill(it)).count() as u32);
}

fn count_feats(
    game: Res<CurrentGame>,
    mode: Res<State<Mode>>,
    mut records: ResMut<Records>,
    mut stats: ResMut<RunStats>,
    mut log: ResMut<Log>,
) {
    if stats.aided || *mode != Mode::Run {
        return;
    }
    let run = game.view();
    for feat in stats.feats.add_turn(run) {
        if !records.has_done(&feat.name) {
            let reward = reward(feat, run.rule_set()).unwrap_or_default();
            let news = format!("A feat: {}. {} {reward}", feat.name, feat.description);
            log.add(news.trim_end(), Tone::Hint, game.turn());
        }
        let done = FeatDone { name: feat.name.clone(), calling: run.get::<Career>().calling.clone() };
        report_write(records.add_feat(done), &game, &mut log);
    }
}

fn end_run(
    mut turns: MessageReader<TurnShown>,
    mut give_up: MessageReader<GiveUp>,
    game: Res<CurrentGame>,
    mode: Res<State<Mode>>,
    mut stats: ResMut<RunStats>,
    mut records: ResMut<Records>,
    mut autosave: ResMut<Autosave>,
    mut log: ResMut<Log>,
    mut autopilot: ResMut<Autopilot>,
    mut repeat: ResMut<KeyRepeat>,
    mut screens: ResMut<ScreenStack>,
    data_dir: Res<DataDir>,
) {
    let gave_up = give_up.read().last().map(|_| "Gave up".into());
    let Some(fate) = turns.read().last().and_then(|_| fate(&game)).or(gave_up) else { return };
    if stats.score.is_none() {
        let (depth, turns) = (career::depth_reached(game.view()), game.turn());
        let Career { calling, rung, daily, .. } = game.view().get::<Career>().clone();
        let first = game.view().rule_set().game.daily.filter(|_| daily.is_some()).map_or(1, |it| it.least);
        let prize = match daily {
            _ if !game.is_won() => 0,
            Some(_) => POINTS_FOR_A_DAILY,
            None => POINTS_FOR_WINNING + POINTS_A_RUNG * u64::from(rung),
        };
        let points = u64::from(trade::gold(game.view()))
            + POINTS_A_DEPTH * u64::from(depth.saturating_sub(first))
            + prize;
        let points = horde::waves(game.view()).map_or(points, Waves::points);
        let (seed, aided) = (game.view().seed(), stats.aided);
        let score = Score { points, seed, depth, turns, fate, aided, calling, rung, daily };
        stats.score = Some(score.clone());
        if *mode == Mode::Run {
            // One who leaves the lesson is not sent through it again.
            if game.depth() == 0 && !game.is_over() {
                report_write(records.learn(), &game, &mut log);
            }
            report_write(records.add_score(score.clone()), &game, &mut log);
            stats.recording = autosave.finish(&game, &mut log);
            match data_dir.as_deref().map(|folder| write_tale(folder, game.view(), &stats, &score)) {
                Some(Err(problem)) => log.add(problem, Tone::Danger, game.turn()),
                written => stats.tale = written.and_then(Result::ok),
            }
        }
    }
    (*autopilot, repeat.halted) = (default(), true);
    screens.show_only(Screen::Recap);
}

fn fate(game: &Game) -> Option<String> {
    killer(game.view())
        .map(|killer| format!("Killed by {killer}"))
        .or_else(|| game.is_won().then(|| Score::WON.into()))
}

fn report_write(result: std::io::Result<()>, game: &Game, log: &mut Log) {
    if let Err(error) = result {
        log.add(format!("Your records cannot be saved: {error}"), Tone::Danger, game.turn());
    }
}
