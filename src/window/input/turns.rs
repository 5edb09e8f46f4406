//! Playing the player's turns, and saying why they stopped.

use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::bindings::Bindings;
use crate::bot::PlayerView;
use crate::dungeon::Terrain;
use crate::errands::{Errand, Stop, begin_errand};
use crate::game::Game;
use crate::inspect::Tone;
use crate::player::deeds::trade;
use crate::player::{Action, career, stairs};
use crate::window::autopilot::{Autopilot, KeyRepeat};
use crate::window::log::Log;
use crate::window::run::{CurrentGame, TurnPlayed, TurnShown};
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};
use crate::window::screen::{ItemVerb, Mode, Screen, ScreenStack};
use crate::window::storage::Saver;
use crate::world::{Event, Happening, Identity};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TurnTime>().add_input_message::<TurnRequest>().add_input_message::<Halt>();
    app.add_systems(Respond, play_turn.run_if(on_message::<TurnRequest>).in_set(InputPhase::Play));
    app.add_systems(
        Respond,
        (explain_halt, (keep_shop_open, offer_boons).chain()).in_set(InputPhase::Remark),
    );
}

#[derive(Message, Clone)]
pub(super) enum TurnRequest {
    /// Back to the level, and one turn if the action is possible.
    Act(Action),
    SetOut(Errand),
    ContinueJourney,
    LetBotPlay,
}

/// The player has come to rest. It is told after the turn's events.
#[derive(Message)]
struct Halt {
    reason: Stop,
    /// By walking, so perhaps on the stairs.
    arrived: bool,
}

/// How long the last turn took to play.
#[derive(Resource, Default, Deref)]
pub(crate) struct TurnTime(Duration);

#[derive(SystemParam)]
pub(crate) struct Turns<'w> {
    saver: Saver<'w>,
    time: ResMut<'w, TurnTime>,
    played: MessageWriter<'w, TurnPlayed>,
    shown: MessageWriter<'w, TurnShown>,
}

impl Turns<'_> {
    fn game(&self) -> &Game {
        self.saver.game()
    }

    /// Runs `play` on the game, and announces the turn if it played one.
    pub fn play<T>(&mut self, play: impl FnOnce(&mut Game) -> T) -> T {
        self.saver.start_recording();
        let (turn, started) = (self.game().turn(), Instant::now());
        let result = self.saver.guard(play);
        if self.game().turn() != turn {
            self.time.0 = started.elapsed();
            self.played.write(TurnPlayed);
            self.shown.write(TurnShown);
        }
        result
    }

    fn continue_journey(&mut self, autopilot: &mut Autopilot) -> Option<Halt> {
        let journey = autopilot.journey.as_mut()?;
        let reason = self.play(|game| journey.step(game, &mut autopilot.vigil)).err()?;
        autopilot.journey = None;
        Some(Halt { reason, arrived: true })
    }
}

fn play_turn(
    mut requests: MessageReader<TurnRequest>,
    mode: Res<State<Mode>>,
    mut turns: Turns,
    mut autopilot: ResMut<Autopilot>,
    mut repeat: ResMut<KeyRepeat>,
    mut screens: ResMut<ScreenStack>,
    mut halts: MessageWriter<Halt>,
) {
    let Some(request) = requests.read().last().cloned() else { return };
    if let TurnRequest::Act(_) | TurnRequest::SetOut(_) = request {
        screens.close_all();
    }
    let halt = match request {
        _ if *mode == Mode::Replay => None,
        TurnRequest::Act(action) => {
            let (from, turn) = (turns.game().view().player_at(), turns.game().turn());
            let result = turns.play(|game| match mode.get() {
                // In a horde every turn brings a new threat, and that is no news.
                Mode::Horde => game.act(action).map_err(Some),
                _ => autopilot.vigil.act(game, action),
            });
            repeat.halted |= result.is_err();
            let is_wound = |event: &Event| {
                event.who == Identity::PLAYER && matches!(event.what, Happening::Suffered { damage: 1.., .. })
            };
            if mode.is_scored() && turns.game().view().events().iter().any(is_wound) {
                autopilot.rolling = false;
            }
            // One who took a single step was not going anywhere, and is told only of a refusal.
            let reason = if turns.game().turn() == turn { result.err().flatten() } else { None };
            Some(Halt { reason, arrived: turns.game().view().player_at() != from })
        }
        TurnRequest::SetOut(errand) => match begin_errand(turns.game().view(), errand) {
            // The first step is taken at once, so that a key typed straight after comes second.
            Ok(journey) => {
                autopilot.journey = Some(journey);
                turns.continue_journey(&mut autopilot)
            }
            Err(refusal) => Some(Halt { reason: Some(refusal), arrived: false }),
        },
        TurnRequest::ContinueJourney => turns.continue_journey(&mut autopilot),
        TurnRequest::LetBotPlay => {
            autopilot.bot.take_if(|bot| {
                bot.is_stuck(turns.game())
                    || turns.play(|game| game.act(bot.choose(PlayerView::of(game)))).is_err()
                    || turns.game().is_over()
            });
            None
        }
    };
    halts.write_batch(halt);
}

fn explain_halt(
    mut halts: MessageReader<Halt>,
    game: Res<CurrentGame>,
    bindings: Res<Bindings>,
    mut log: ResMut<Log>,
) {
    let run = game.view();
    for Halt { reason, arrived } in halts.read() {
        for reason in reason.iter() {
            log.add(reason, Tone::Plain, run.turn());
        }
        if *arrived && run.terrain(run.player_at()) == Terrain::Stairs && !run.is_over() {
            let below = stairs::look_below(run, run.player_at())
                .map(|look| format!(" to the {}", look.name))
                .unwrap_or_default();
            let wares = if trade::wares(run).is_empty() { "" } else { " look at the wares, and" };
            let hint = bindings
                .spell_out(&format!("You are on the stairs{below}. Press {{Stairs}} to{wares} go down."));
            if log.last(4).iter().all(|entry| entry.message.text != hint) {
                log.add(hint, Tone::Plain, run.turn());
            }
        }
    }
}

/// After a purchase or a sale, the same list stays up. Trading takes no time, so nothing can have come.
fn keep_shop_open(
    mut requests: MessageReader<TurnRequest>,
    game: Res<CurrentGame>,
    mut screens: ResMut<ScreenStack>,
) {
    let run = game.view();
    let Some(TurnRequest::Act(deal @ (Action::Buy(_) | Action::Sell(_)))) = requests.read().last() else {
        return;
    };
    if run.is_over() || trade::wares(run).is_empty() {
        return;
    }
    screens.open(Screen::Wares);
    if matches!(deal, Action::Sell(_)) {
        screens.open(Screen::Inventory(Some(ItemVerb::Sell)));
    }
}

/// At the shrine or, on a level with none, on arriving.
fn offer_boons(
    mut played: MessageReader<TurnPlayed>,
    game: Res<CurrentGame>,
    autopilot: Res<Autopilot>,
    mut screens: ResMut<ScreenStack>,
) {
    let run = game.view();
    let arrived = || run.events().iter().any(|event| matches!(event.what, Happening::Arrived { .. }));
    if played.read().last().is_some()
        && (arrived() || career::shrine(run).is_some())
        && career::obstacle(run).is_none()
        && autopilot.bot.is_none()
        && !career::boons_offered(run).is_empty()
    {
        screens.open(Screen::Boons);
    }
}
