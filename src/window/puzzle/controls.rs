//! What keys, clicks and the pad do in a puzzle: pointing, editing, undoing, hints, and running time both ways.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Attempt;
use crate::field::Cell;
use crate::player::sighting;
use crate::puzzle::Card;
use crate::window::autopilot::Autopilot;
use crate::window::input::{Command, MenuItem, Mouse, Tick};
use crate::window::pointing::Hover;
use crate::window::run::{CurrentGame, TurnShown};
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{Mode, Screen, ScreenStack};
use crate::window::storage::{Records, Solved};
use crate::world::Happening;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        click.in_set(InputPhase::Capture),
        // In a puzzle no command means what it does elsewhere, so these come before all the rest.
        press.run_if(in_state(Screen::Play)).after(InputPhase::Interrupt).before(InputPhase::Inspect),
        choose.in_set(InputPhase::Choose),
        step_forward.run_if(on_message::<Tick>).in_set(InputPhase::Play),
        keep_cursor.in_set(InputPhase::Remark),
    );
    app.add_systems(Respond, systems.distributive_run_if(in_state(Mode::Puzzle)));
}

#[derive(SystemParam)]
struct Table<'w> {
    attempt: ResMut<'w, Attempt>,
    game: ResMut<'w, CurrentGame>,
    autopilot: ResMut<'w, Autopilot>,
    screens: ResMut<'w, ScreenStack>,
    hover: ResMut<'w, Hover>,
}

impl Table<'_> {
    fn change(&mut self, made: Vec<usize>) {
        self.autopilot.rolling = false;
        self.screens.close_all();
        self.attempt.change(made, &mut self.game);
    }

    fn back_to_start(&mut self) {
        self.change(self.attempt.made.clone());
    }

    /// Makes the edit, or takes it back.
    fn toggle(&mut self, edit: usize) {
        let mut made = self.attempt.made.clone();
        match made.iter().position(|&other| other == edit) {
            Some(place) => _ = made.remove(place),
            None => made.push(edit),
        }
        self.change(made);
    }

    fn point_at(&mut self, cell: Cell) {
        if self.game.area().contains(cell) {
            (self.attempt.cursor, self.hover.0) = (cell, Some(cell));
        }
    }

    /// Edits are made before the first turn, so a monster that has walked off is found again where it began.
    fn pick(&mut self, cell: Cell) {
        let monster = sighting::sighting_at(self.game.view(), cell).map(|it| it.id);
        self.back_to_start();
        let cell = monster.and_then(|id| sighting::sighting(self.game.view(), id)).map_or(cell, |it| it.at);
        self.point_at(cell);
        match self.attempt.choices(cell)[..] {
            _ if sighting::sighting_at(self.game.view(), cell).is_some() => {
                self.screens.open(Screen::Edits(cell))
            }
            [only] => self.toggle(only),
            [] if self.attempt.puzzle.edits.iter().any(|edit| edit.cell() == cell) => {
                self.move_last_put(cell)
            }
            [] if self.attempt.puts_things() => {
                self.attempt.remark = Some("Things go only on the dotted cells.".into())
            }
            [] => self.attempt.remark = Some("These cards are for monsters. Choose one.".into()),
            _ => self.screens.open(Screen::Edits(cell)),
        }
    }

    /// With nothing left to put down, a click on the floor moves what was put down last.
    fn move_last_put(&mut self, cell: Cell) {
        let (edits, mut made) = (&self.attempt.puzzle.edits, self.attempt.made.clone());
        let Some(last) = made.iter_mut().rfind(|edit| matches!(edits[**edit].card, Card::Put(_))) else {
            return;
        };
        if let Some(moved) = edits.iter().position(|it| it.card == edits[*last].card && it.cell() == cell) {
            *last = moved;
            self.change(made);
        }
    }

    fn next_monster(&mut self) {
        let mut cells = Vec::from_iter(sighting::sightings(self.game.view(), true).iter().map(|it| it.at));
        cells.sort_by_key(|&cell| (cell <= self.attempt.cursor, cell));
        if let Some(&next) = cells.first() {
            self.point_at(next);
        }
    }

    /// The next edit of the answer, or else the one of the player's that is in its way. At first it says only where.
    fn hint(&mut self) {
        let last = self.attempt.remark.take();
        self.back_to_start();
        let Attempt { puzzle, made, answer, ending, .. } = &*self.attempt;
        let Some(answer) = answer else {
            return self.attempt.remark = Some("The search has not found an answer yet.".into());
        };
        let (lead, edit) = match (
            made.iter().find(|it| !answer.contains(it)),
            answer.iter().find(|it| !made.contains(it)),
        ) {
            _ if ending.0 && made.len() <= answer.len() => {
                return self.attempt.remark = Some("That will do. Run it.".into());
            }
            (Some(&stray), _) => ("This is in the way, on", stray),
            (None, Some(&next)) => ("Try this on", next),
            (None, None) => return,
        };
        let edit = &puzzle.edits[edit];
        let (whom, cell) = (puzzle.whose(edit).unwrap_or("cell"), edit.cell());
        let text = format!("{lead} the {whom} at the cursor: {}.", edit.in_words(&puzzle.rules.0));
        let nudge =
            format!("Think about the {whom} that the cursor has moved to. Ask again to be told more.");
        let is_nudged = last.is_some_and(|last| last == nudge || last == text);
        self.attempt.remark = Some(if is_nudged { text } else { nudge });
        self.point_at(cell);
    }
}

fn click(mut mouse: Claims<Mouse>, screen: Res<State<Screen>>, mut table: Table) {
    mouse.claim(|event| {
        match (event, screen.get()) {
            (&Mouse::LeftPressed(cell), Screen::Play | Screen::Edits(_)) => table.pick(cell),
            (Mouse::RightPressed(_), Screen::Play) => {}
            _ => return false,
        }
        true
    });
}

fn press(mut commands: Claims<Command>, mut table: Table, mut ticks: MessageWriter<Tick>) {
    commands.claim(|command| {
        // A pad has no buttons to spare, so four commands that a puzzle has no use for stand in for its own.
        match command {
            Command::Move(way) | Command::Run(way) => table.point_at(table.attempt.cursor + way.step()),
            Command::NextTarget | Command::Look => table.next_monster(),
            Command::Confirm => table.pick(table.attempt.cursor),
            Command::PlayPause | Command::Fight => {
                if table.game.turn() >= table.attempt.ending.1 {
                    table.back_to_start();
                }
                table.autopilot.rolling ^= true;
            }
            Command::Wait => {
                table.autopilot.rolling = false;
                ticks.write(Tick);
            }
            Command::Rewind | Command::Shove => {
                (table.autopilot.rolling, table.attempt.remark) = (false, None);
                table.attempt.timeline.rewind(&mut table.game, 1);
            }
            Command::RewindFar => table.back_to_start(),
            Command::Undo | Command::Inventory => {
                let before = table.attempt.history.pop().unwrap_or_default();
                table.autopilot.rolling = false;
                table.attempt.restart(before, &mut table.game);
            }
            Command::Revert => table.change(Vec::new()),
            Command::Hint | Command::Throw => table.hint(),
            Command::Back | Command::Help => return false,
            _ => {}
        }
        true
    });
}

fn choose(mut chosen: MessageReader<MenuItem>, mut table: Table) {
    if let Some(&MenuItem::Edit(edit)) = chosen.read().last() {
        table.toggle(edit);
    }
}

fn step_forward(mut table: Table, mut records: ResMut<Records>, mut shown: MessageWriter<TurnShown>) {
    let Table { attempt, game, autopilot, screens, .. } = &mut table;
    let (is_solved, last_turn) = attempt.ending;
    if game.turn() < last_turn {
        attempt.remark = None;
        attempt.timeline.forward(game);
        shown.write(TurnShown);
    }
    if game.turn() < last_turn {
        return;
    }
    autopilot.rolling = false;
    if is_solved {
        let (chapter, title) = (attempt.puzzle.deal.chapter.clone(), attempt.title.clone());
        let written = records.add_solved(Solved { chapter, title, edits: attempt.made.len() });
        attempt.remark = written.err().map(|error| format!("The records cannot be written: {error}"));
        return screens.show_only(Screen::Solved);
    }
    let death = game.view().events().iter().find(|event| matches!(event.what, Happening::Died(_)));
    let cause = match death.and_then(|event| event.who.kind) {
        Some(kind) => format!("The {} is dead.", game.view().rule_set()[kind].name),
        None if last_turn >= attempt.puzzle.script.turns() => "Time is up.".into(),
        None => "That goes against the goal.".into(),
    };
    attempt.remark = Some(format!("{cause} Change something, and run it again."));
}

/// The mouse and the keys move one cursor.
fn keep_cursor(mut attempt: ResMut<Attempt>, mut hover: ResMut<Hover>) {
    match hover.0 {
        Some(cell) if cell != attempt.cursor => attempt.cursor = cell,
        Some(_) => {}
        None => hover.0 = Some(attempt.cursor),
    }
}
