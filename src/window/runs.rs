//! A run's beginning, what is taken from each of its turns, and its end.

use super::lens::Lens;
use super::records::Score;
use super::screen::Screen;
use super::session::{Mode, Session};
use crate::game::Game;
use crate::inspect::{Tone, killer};
use crate::populate::Setup;
use crate::world::{Event, Happening, Who};

const POINTS_A_DEPTH: u64 = 100;
const POINTS_FOR_WINNING: u64 = 2000;

impl Session {
    pub fn start_run(&mut self, seed: Option<u64>) {
        let setup =
            self.level.iter().cloned().fold(Setup::new(seed.unwrap_or_else(random_seed)), Setup::level);
        match Game::new(&self.rules, setup) {
            Ok(game) => self.begin(game, Mode::Run),
            Err(error) => return self.broken_rules = Some(error),
        }
        self.tally.aided = self.own_rules || self.level.is_some();
        let caption =
            self.level.as_ref().map(|level| level.caption().to_owned()).filter(|caption| !caption.is_empty());
        self.say(
            caption.unwrap_or_else(|| "The prize lies at the bottom. Down you go.".into()),
            Tone::Notice,
        );
        self.after_turn();
    }

    pub fn start_horde(&mut self) {
        self.begin(Game::horde(&self.rules, random_seed()), Mode::Horde);
        let advice = "They all smell you. Hold out as long as you can. {PlayPause} lets time run, and {ZoomIn} zooms in.";
        self.say(self.bindings.spell_out(advice), Tone::Hint);
        self.after_turn();
    }

    /// Runs `play` on the game, and takes in the turn if it played one.
    pub fn with_game<T>(&mut self, play: impl FnOnce(&mut Game) -> T) -> T {
        self.start_keeping();
        let (turn, started) = (self.game.turn(), std::time::Instant::now());
        let result = play(&mut self.game);
        if self.game.turn() != turn {
            self.turn_time = started.elapsed();
            if let Mode::Sandbox(sandbox) = &mut self.mode {
                sandbox.timeline.note_turn(&self.game);
            }
            self.take_in_turn();
            self.keep_turn();
            self.end_run_if_over();
        }
        result
    }

    pub fn after_turn(&mut self) {
        self.take_in_turn();
        self.end_run_if_over();
    }

    fn take_in_turn(&mut self) {
        self.revision += 1;
        self.write_trace();
        // Ids start again on each level.
        let arrived =
            self.game.view().events().iter().any(|event| matches!(event.what, Happening::Arrived { .. }));
        self.lens.take_if(|lens| arrived && matches!(lens, Lens::Mind(_)));
        for message in crate::inspect::messages(self.game.view()) {
            let is_hint = message.tone == Tone::Hint;
            self.say(
                if is_hint { self.bindings.spell_out(&message.text) } else { message.text },
                message.tone,
            );
        }
        if let Some(warning) = self.game.view().shore_warning() {
            self.say(warning, Tone::Danger);
            self.halted = true;
        }
        if let Mode::Run | Mode::Horde = self.mode {
            self.keep_score();
        }
    }

    fn keep_score(&mut self) {
        let met = self
            .game
            .view()
            .sightings(false)
            .iter()
            .map(|seen| self.records.meet(&seen.kind.name))
            .fold(Ok(()), Result::and);
        self.report_write(met);
        // Terrain kills only those whom the player has led or pushed there.
        let is_kill = |event: &&Event| {
            matches!(event.what, Happening::Died(cause) if cause.culprit().is_none_or(|who| who == Who::PLAYER))
                && event.who != Who::PLAYER
        };
        self.tally.kills =
            self.tally.kills.saturating_add(self.game.view().events().iter().filter(is_kill).count() as u32);
    }

    fn end_run_if_over(&mut self) {
        match killer(self.game.view()) {
            _ if !matches!(self.mode, Mode::Run | Mode::Horde) => {}
            Some(killer) => self.end_run(format!("Killed by {killer}")),
            None if self.game.is_won() => self.end_run("Won".into()),
            None => {}
        }
    }

    pub fn end_run(&mut self, fate: String) {
        if self.tally.score.is_none() {
            let (depth, turns) = (self.game.depth(), self.game.turn());
            let prize = POINTS_FOR_WINNING * u64::from(self.game.is_won());
            let points = u64::from(self.game.view().gold()) + POINTS_A_DEPTH * u64::from(depth - 1) + prize;
            let score = Score { points, seed: self.seed(), depth, turns, fate, aided: self.tally.aided };
            self.tally.score = Some(score.clone());
            if let Mode::Run = self.mode {
                let written = self.records.add_score(score);
                self.report_write(written);
                self.stop_keeping();
            }
        }
        (self.bot, self.rolling) = (None, false);
        (self.screens, self.journey, self.halted) = (vec![(Screen::Play, 0), (Screen::Recap, 0)], None, true);
    }

    fn report_write(&mut self, result: std::io::Result<()>) {
        if let Err(error) = result {
            self.say(format!("Your records cannot be saved: {error}"), Tone::Danger);
        }
    }
}

/// Short enough to read out to a friend.
pub(super) fn random_seed() -> u64 {
    rand::random_range(1..1_000_000)
}
