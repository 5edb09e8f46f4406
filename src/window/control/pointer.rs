//! The mouse: pointing, clicking cells and buttons, dragging, and the wheel.

use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::{Choice, Command};
use crate::errands::Errand;
use crate::field::Cell;
use crate::player::Direction;
use crate::populate::Edit;
use crate::window::Session;
use crate::window::draw::Viewport;
use crate::window::screen::{Purpose, Screen};

#[derive(Default)]
pub(super) struct Pointer {
    at: Option<Vec2>,
    /// What is being dragged, and the last cell that it was over.
    stroke: Option<(Edit, Cell)>,
}

/// Moves and clicks are read as one stream, so a click lands where the pointer was at the time.
pub(super) fn read_pointer(
    viewport: Res<Viewport>,
    buttons: Query<(&Interaction, &Choice)>,
    mut events: MessageReader<WindowEvent>,
    mut pointer: Local<Pointer>,
    mut session: ResMut<Session>,
) {
    let mut turned = 0.0;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => pointer.at = Some(moved.position),
            WindowEvent::CursorLeft(_) => pointer.at = None,
            WindowEvent::MouseWheel(wheel) => turned += wheel.y,
            _ => {}
        }
        let cell = pointer.at.and_then(|point| viewport.cell_under(point));
        let cell = cell.filter(|&cell| session.game.area().contains(cell));
        match event {
            WindowEvent::CursorMoved(_) | WindowEvent::CursorLeft(_) if session.hover != cell => {
                session.point_at(cell, &mut pointer.stroke);
            }
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                let button = buttons.iter().find(|(interaction, _)| **interaction != Interaction::None);
                let at_rest = *session.screen() == Screen::Play && !session.is_moving();
                match (click.button, button, cell) {
                    (MouseButton::Left, Some((_, choice)), _) => session.choose(choice.clone()),
                    (MouseButton::Left, None, Some(cell)) => pointer.stroke = session.press_on(cell),
                    (MouseButton::Right, _, Some(cell)) if at_rest && session.brush().is_none() => {
                        session.open(Screen::Aim(Purpose::Look, cell));
                    }
                    (MouseButton::Right, ..) => session.obey(Command::Back),
                    _ => {}
                }
            }
            WindowEvent::MouseButtonInput(_) => pointer.stroke = None,
            _ => {}
        }
    }
    if turned != 0.0 {
        let over_panel = pointer.at.is_some_and(|point| viewport.cell_under(point).is_none());
        let [up, down] = match session.screen() {
            Screen::Play if over_panel => [Command::ScrollUp, Command::ScrollDown],
            Screen::Play | Screen::Aim(..) => [Command::ZoomIn, Command::ZoomOut],
            _ => [Direction::North, Direction::South].map(Command::Move),
        };
        session.obey(if turned > 0.0 { up } else { down });
    }
}

impl Session {
    fn brush(&self) -> Option<Edit> {
        self.sandbox()?.brush.clone()
    }

    fn point_at(&mut self, cell: Option<Cell>, stroke: &mut Option<(Edit, Cell)>) {
        self.hover = cell;
        let Some(cell) = cell else { return };
        if let Some((Screen::Aim(_, cursor), _)) = self.screens.last_mut() {
            *cursor = cell;
        }
        match stroke {
            Some((Edit::MovePlayer, _)) => self.edit(Edit::MovePlayer, cell),
            // A quick hand skips cells, and a wall must have no gaps.
            Some((edit, last)) => {
                while *last != cell {
                    *last = *last + Cell::new((cell.x - last.x).signum(), (cell.y - last.y).signum());
                    self.edit(edit.clone(), *last);
                }
            }
            None => {}
        }
    }

    /// Returns what a drag from here would do.
    fn press_on(&mut self, cell: Cell) -> Option<(Edit, Cell)> {
        let (playing, in_sandbox) = (*self.screen() == Screen::Play, self.sandbox().is_some());
        match self.brush() {
            _ if playing && in_sandbox && cell == self.game.view().player_at() => {
                return Some((Edit::MovePlayer, cell));
            }
            Some(brush) if playing => {
                self.edit(brush.clone(), cell);
                return matches!(brush, Edit::Paint(_) | Edit::Erase | Edit::MovePlayer)
                    .then_some((brush, cell));
            }
            _ if playing && (in_sandbox || self.lens.is_some()) && self.pick_mind(cell) => {}
            _ if playing && self.replay().is_some() => _ = self.pick_mind(cell),
            _ => self.click(cell),
        }
        None
    }

    fn reach_to(&self, cell: Cell) -> Option<Direction> {
        let target = self.game.view().sighting_at(cell)?.id;
        Direction::ALL.into_iter().find(|&way| self.game.view().in_reach(way) == Some(target))
    }

    pub(super) fn click(&mut self, cell: Cell) {
        let player = self.game.view().player_at();
        match self.screen().clone() {
            Screen::Aim(purpose, _) => self.aim(Command::Confirm, purpose, cell),
            Screen::Ask(..) => self.obey(Command::Back),
            Screen::WhichWay(_) => {
                self.obey(Direction::between(player, cell).map_or(Command::Back, Command::Move))
            }
            Screen::Play if self.rolling => self.rolling = false,
            Screen::Play if self.is_moving() || self.tally.score.is_some() => self.obey(Command::Back),
            Screen::Play => match Direction::between(player, cell) {
                Some(direction) if self.game.view().get::<crate::dungeon::Ground>().adjoins(player, cell) => {
                    self.obey(Command::Move(direction))
                }
                _ if let Some(way) = self.reach_to(cell) => self.obey(Command::Move(way)),
                _ if cell == player && self.game.view().known_stairs() == Some(cell) => {
                    self.obey(Command::Stairs)
                }
                _ if cell == player => self.obey(Command::Wait),
                _ if self.game.view().sightings(false).iter().any(|seen| seen.at == cell) => {
                    self.open(Screen::Aim(Purpose::Look, cell))
                }
                _ => self.set_out(Errand::Travel(cell)),
            },
            _ => {}
        }
    }
}
