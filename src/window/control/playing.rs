//! What commands do in play.

use super::Command;
use crate::dungeon::Terrain;
use crate::run::{Action, Direction, Errand, Tone};
use crate::window::Session;
use crate::window::session::{Purpose, Screen, Verb};

impl Session {
    pub(super) fn play(&mut self, command: Command) {
        let (at, maps) = (self.game.player_at(), self.overlay_maps().len());
        match command {
            Command::Messages => self.open(Screen::Messages),
            Command::Bestiary => self.open(Screen::Bestiary),
            Command::Help => self.open(Screen::Help),
            Command::Look => self.begin_aiming(Purpose::Look),
            Command::Reveal => self.revealed ^= true,
            Command::NextMap => {
                self.overlay =
                    self.overlay.map_or(Some(0), |place| Some(place + 1).filter(|&next| next < maps))
            }
            Command::PreviousMap => self.overlay = self.overlay.unwrap_or(maps).checked_sub(1),
            Command::HideMap => self.overlay = None,
            _ if self.tally.score.is_some() => self.open(Screen::Recap),
            Command::Back => self.open(Screen::Pause),
            Command::Move(direction) => match self.game.peril(direction) {
                Some(peril) => self.open(Screen::Ask(direction, peril)),
                None => self.act(Action::Move(direction)),
            },
            Command::Wait => self.act(Action::Wait),
            Command::Run(direction) => self.set_out(Errand::Run(direction)),
            Command::Rest => self.set_out(Errand::Rest),
            Command::Explore => self.set_out(Errand::Explore),
            Command::Stairs if self.game.terrain(at) == Terrain::Stairs => self.act(Action::Descend),
            Command::Stairs => self.set_out(Errand::Stairs),
            Command::CloseDoor => {
                let doors = Direction::ALL
                    .into_iter()
                    .filter(|way| self.game.terrain(at + way.step()) == Terrain::OpenDoor);
                match doors.collect::<Vec<_>>()[..] {
                    [] => self.say("There is no open door beside you.", Tone::Plain),
                    [door] => self.act(Action::Close(door)),
                    _ => self.open(Screen::WhichDoor),
                }
            }
            Command::Inventory => self.open(Screen::Inventory(None)),
            Command::Use => self.open(Screen::Inventory(Some(Verb::Use))),
            Command::Throw => self.open(Screen::Inventory(Some(Verb::Throw))),
            Command::Shoot => match self.game.shooting_range() {
                Ok(_) => self.begin_aiming(Purpose::Shoot),
                Err(refusal) => self.say(refusal, Tone::Plain),
            },
            Command::NextTarget => self.begin_aiming(Purpose::Look),
            Command::Confirm | Command::ZoomIn | Command::ZoomOut | Command::Nothing => {}
        }
        self.tally.aided |= self.revealed || self.overlay.is_some();
    }

    /// Back to the level, and one turn if the action is possible.
    pub(super) fn act(&mut self, action: Action) {
        self.screens.truncate(1);
        if let Err(stop) = self.with_game(|game| game.act_watchfully(action)) {
            self.halted = true;
            stop.into_iter().for_each(|reason| self.say(reason, Tone::Plain));
        }
        self.mention_stairs();
    }

    /// The first step is taken at once, so that a key typed straight after comes second.
    pub(super) fn set_out(&mut self, errand: Errand) {
        self.screens.truncate(1);
        match self.game.begin(errand) {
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

    fn mention_stairs(&mut self) {
        let hint = format!("You are on the stairs. Press {} to go down.", self.bindings.key(Command::Stairs));
        let said = self.tally.log.last(4).iter().any(|entry| entry.message.text == hint);
        if self.game.terrain(self.game.player_at()) == Terrain::Stairs && !said && !self.game.is_over() {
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

    pub(super) fn choose_door(&mut self, command: Command) {
        self.screens.pop();
        if let Command::Move(direction) = command {
            self.act(Action::Close(direction));
        }
    }
}
