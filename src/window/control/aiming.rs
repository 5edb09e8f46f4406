//! The cursor, for looking, throwing and shooting.

use super::Command;
use crate::errands::Errand;
use crate::field::Cell;
use crate::player::Action;
use crate::window::Session;
use crate::window::screen::{Purpose, Screen};

const LONG_STRIDE: i32 = 5;

impl Session {
    /// The nearest target is chosen.
    pub(super) fn begin_aiming(&mut self, purpose: Purpose) {
        let cursor = self.targets(&purpose).first().copied().unwrap_or(self.game.view().player_at());
        self.screens.truncate(1);
        self.open(Screen::Aim(purpose, cursor));
    }

    /// The cells that the missile being aimed would cross.
    pub(in crate::window) fn line_of_fire(&self, purpose: &Purpose, cursor: Cell) -> Vec<Cell> {
        let range = match purpose {
            Purpose::Look => 0,
            Purpose::Throw(_) => self.game.view().rule_set().game.player.throw_range.0,
            Purpose::Shoot => self.game.view().shooting_range().unwrap_or(0),
        };
        self.game.view().missile_path(cursor, range)
    }

    /// Nearest first, but those that can be hit before those that cannot.
    fn targets(&self, purpose: &Purpose) -> Vec<Cell> {
        let mut targets: Vec<Cell> = self
            .game
            .view()
            .sightings(self.revealed && *purpose == Purpose::Look)
            .iter()
            .map(|seen| seen.at)
            .collect();
        targets.sort_by_cached_key(|&at| self.line_of_fire(purpose, at).last() != Some(&at));
        targets
    }

    pub(super) fn aim(&mut self, command: Command, purpose: Purpose, cursor: Cell) {
        let stride = |step: Cell, length: i32| {
            let cells = (1..=length).map(|n| cursor + Cell::new(step.x * n, step.y * n));
            cells.take_while(|&cell| self.game.area().contains(cell)).last().unwrap_or(cursor)
        };
        let moved = match (command, &purpose) {
            (Command::Move(direction), _) => stride(direction.step(), 1),
            (Command::Run(direction), _) => stride(direction.step(), LONG_STRIDE),
            (Command::NextTarget, _) | (Command::Look, Purpose::Look) => {
                let targets = self.targets(&purpose);
                let next = targets
                    .iter()
                    .position(|&at| at == cursor)
                    .map_or(0, |place| (place + 1) % targets.len());
                targets.get(next).copied().unwrap_or(cursor)
            }
            (Command::Confirm, Purpose::Look)
                if let Some(brush) = self.sandbox().and_then(|it| it.brush.clone()) =>
            {
                self.edit(brush, cursor);
                cursor
            }
            (Command::Explain, Purpose::Look) => {
                self.pick_mind(cursor);
                return self.screens.truncate(1);
            }
            (Command::Confirm, Purpose::Look)
                if self.game.view().sightings(false).iter().all(|seen| seen.at != cursor) =>
            {
                return self.set_out(Errand::Travel(cursor));
            }
            (Command::Confirm | Command::Throw | Command::Shoot, Purpose::Throw(_) | Purpose::Shoot)
                if cursor == self.game.view().player_at() =>
            {
                cursor
            }
            (Command::Confirm | Command::Throw, Purpose::Throw(item)) => {
                return self.act(Action::Throw(item.clone(), cursor));
            }
            (Command::Confirm | Command::Shoot, Purpose::Shoot) => return self.act(Action::Shoot(cursor)),
            (Command::Back | Command::Confirm, _) => return self.screens.truncate(1),
            _ => {
                self.screens.truncate(1);
                // A stray key while aiming must not cost a turn.
                let free = [
                    Command::Help,
                    Command::Inventory,
                    Command::Reveal,
                    Command::NextMap,
                    Command::PreviousMap,
                    Command::HideMap,
                ];
                return free
                    .into_iter()
                    .filter(|&other| other == command)
                    .for_each(|command| self.play(command));
            }
        };
        self.hover = None;
        self.screens.truncate(1);
        self.open(Screen::Aim(purpose, moved));
    }
}
