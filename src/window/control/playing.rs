//! What commands do in play.

use super::Command;
use crate::bot::{Bot, PlayerView, Style};
use crate::dungeon::Terrain;
use crate::errands::{Errand, act_watchfully, begin_errand};
use crate::game::Game;
use crate::inspect::Tone;
use crate::player::{Action, Direction};
use crate::window::Session;
use crate::window::screen::{Purpose, Push, Screen, Verb};
use crate::window::session::Mode;

const SCROLLED_LINES: usize = 3;
const FAR_BACK: usize = 25;

impl Session {
    pub(super) fn play(&mut self, command: Command) {
        let (at, in_sandbox) = (self.game.view().player_at(), self.sandbox().is_some());
        match command {
            Command::Messages => self.open(Screen::Messages),
            Command::Bestiary => self.open(Screen::Bestiary),
            Command::Help => self.open(Screen::Help),
            Command::Look => self.begin_aiming(Purpose::Look),
            Command::Reveal => self.revealed ^= true,
            Command::NextMap => self.cycle_maps(true),
            Command::PreviousMap => self.cycle_maps(false),
            Command::HideMap => self.lens = None,
            Command::Maps => self.open(Screen::Maps),
            Command::Explain => self.cycle_minds(),
            Command::ScrollUp => self.scroll = self.scroll.saturating_sub(SCROLLED_LINES),
            Command::ScrollDown => self.scroll += SCROLLED_LINES,
            Command::Back if self.sandbox().is_some_and(|it| it.brush.is_some()) => self.take_brush(None),
            Command::PlayPause if !matches!(self.mode, Mode::Run) && self.tally.score.is_none() => {
                self.rolling ^= true
            }
            Command::Wait if in_sandbox => {
                self.rolling = false;
                self.step_forward();
            }

            _ if self.replay().is_some() => self.steer(command),
            Command::Rewind => self.rewind(1),
            Command::RewindFar => self.rewind(FAR_BACK),
            Command::Brushes if in_sandbox => self.open(Screen::Brushes),
            Command::SaveLevel => self.save_level(),
            Command::PlayPause | Command::Brushes => {}
            _ if self.tally.score.is_some() => self.open(Screen::Recap),
            Command::Back => self.open(Screen::Pause),
            Command::Move(direction) if self.game.view().in_reach(direction).is_some() => {
                self.act(Action::Strike(direction))
            }
            Command::Move(direction) => match self.game.view().peril(direction) {
                Some(peril) => self.open(Screen::Ask(direction, peril)),
                None => self.act(Action::Move(direction)),
            },
            Command::Wait => self.act(Action::Wait),
            Command::Run(direction) => self.set_out(Errand::Run(direction)),
            Command::Rest => self.set_out(Errand::Rest),
            Command::Explore => self.set_out(Errand::Explore),
            // Nobody leaves gold unspent by accident, nor is kept from fleeing by a menu.
            Command::Stairs if self.can_shop() && self.game.view().threats().is_empty() => {
                self.open(Screen::Wares)
            }
            Command::Stairs if self.game.terrain(at) == Terrain::Stairs => self.act(Action::Descend),
            Command::Stairs => self.set_out(Errand::Stairs),
            Command::CloseDoor => {
                let doors = Direction::ALL
                    .into_iter()
                    .filter(|way| self.game.terrain(at + way.step()) == Terrain::OpenDoor);
                match doors.collect::<Vec<_>>()[..] {
                    [] => self.say("There is no open door beside you.", Tone::Plain),
                    [door] => self.act(Action::Close(door)),
                    _ => self.open(Screen::WhichWay(Push::Door)),
                }
            }
            Command::Shove => {
                let beside = Direction::ALL
                    .into_iter()
                    .filter(|way| self.game.view().sighting_at(at + way.step()).is_some());
                match beside.collect::<Vec<_>>()[..] {
                    [] => self.say("There is nothing beside you to shove.", Tone::Plain),
                    [way] => self.act(Action::Shove(way)),
                    _ => self.open(Screen::WhichWay(Push::Monster)),
                }
            }
            Command::Wares if self.game.view().wares().is_empty() => {
                let sold_out = self.game.terrain(at) == Terrain::Stairs;
                self.say(
                    if sold_out { "Nothing is for sale here." } else { "Wares are sold at the stairs." },
                    Tone::Plain,
                )
            }
            Command::Wares => self.open(Screen::Wares),
            Command::Autoplay => {
                self.bot = Some(Bot::new(Style::default()));
                self.say("The tactician plays. Any key stops it.", Tone::Notice);
            }
            Command::Inventory => self.open(Screen::Inventory(None)),
            Command::Use => self.open(Screen::Inventory(Some(Verb::Use))),
            Command::Throw => self.open(Screen::Inventory(Some(Verb::Throw))),
            Command::Shoot => match self.game.view().shooting_range() {
                Ok(_) => self.begin_aiming(Purpose::Shoot),
                Err(refusal) => self.say(refusal, Tone::Plain),
            },
            Command::NextTarget => self.begin_aiming(Purpose::Look),
            Command::Confirm | Command::ZoomIn | Command::ZoomOut | Command::Nothing => {}
        }
        self.tally.aided |= self.revealed || self.bot.is_some();
    }

    /// One turn that passes by itself.
    pub(super) fn obey_clock(&mut self) {
        match self.mode {
            Mode::Run | Mode::Horde => self.act(Action::Wait),
            Mode::Sandbox(_) => self.step_forward(),
            Mode::Replay(_) => self.show_next_turn(),
        }
    }

    /// Back to the level, and one turn if the action is possible.
    pub(super) fn act(&mut self, action: Action) {
        self.screens.truncate(1);
        let from = self.game.view().player_at();
        // In a horde every turn brings a new threat, and that is no news.
        let watchful = !matches!(self.mode, Mode::Horde);
        let play = |game: &mut Game| {
            if watchful { act_watchfully(game, action) } else { game.act(action).map_err(Some) }
        };
        if let Err(stop) = self.with_game(play) {
            self.halted = true;
            stop.into_iter().for_each(|reason| self.say(reason, Tone::Plain));
        }
        if self.game.view().player_at() != from {
            self.mention_stairs();
        }
    }

    /// The first step is taken at once, so that a key typed straight after comes second.
    pub(super) fn set_out(&mut self, errand: Errand) {
        self.screens.truncate(1);
        match begin_errand(self.game.view(), errand) {
            _ if self.replay().is_some() => {}
            Ok(journey) => {
                self.journey = Some(journey);
                self.continue_journey();
            }
            Err(refusal) => self.say(refusal, Tone::Plain),
        }
    }

    pub(super) fn continue_journey(&mut self) {
        let Some(mut journey) = self.journey.take() else { return };
        match self.with_game(|game| journey.step(game)) {
            Ok(()) => self.journey = Some(journey),
            Err(stop) => {
                stop.into_iter().for_each(|reason| self.say(reason, Tone::Plain));
                self.mention_stairs();
            }
        }
    }

    pub(super) fn let_bot_play(&mut self) {
        let Some(mut bot) = self.bot.take() else { return };
        let played = !bot.is_stuck(&self.game)
            && self.with_game(|game| game.act(bot.choose(PlayerView::of(game)))).is_ok();
        self.bot = Some(bot).filter(|_| played && !self.game.is_over());
    }

    fn can_shop(&self) -> bool {
        self.game.view().wares().iter().any(|&(_, price)| price <= self.game.view().gold())
    }

    /// The list stays up, unless something has come.
    pub(super) fn buy(&mut self, item: String) {
        self.act(Action::Buy(item));
        if self.game.view().threats().is_empty()
            && !self.game.is_over()
            && !self.game.view().wares().is_empty()
        {
            self.open(Screen::Wares);
        }
    }

    fn mention_stairs(&mut self) {
        let wares =
            if self.game.view().wares().is_empty() { "" } else { ", or {Wares} to see what is for sale" };
        let hint =
            self.bindings.spell_out(&format!("You are on the stairs. Press {{Stairs}} to go down{wares}."));
        let said = self.tally.log.last(4).iter().any(|entry| entry.message.text == hint);
        if self.game.terrain(self.game.view().player_at()) == Terrain::Stairs && !said && !self.game.is_over()
        {
            self.say(hint, Tone::Plain);
        }
    }

    /// Only Confirm says yes: `y` is a step, and may be the very key that was held.
    pub(super) fn answer(&mut self, command: Command, direction: Direction) {
        self.screens.pop();
        self.halted = true;
        if command == Command::Confirm {
            self.act(Action::Plunge(direction));
        }
    }

    pub(super) fn choose_way(&mut self, command: Command, push: Push) {
        self.screens.pop();
        if let Command::Move(direction) = command {
            self.act(if push == Push::Door { Action::Close(direction) } else { Action::Shove(direction) });
        }
    }
}
