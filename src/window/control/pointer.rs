//! The mouse: pointing at cells, clicking cells and buttons, and the wheel.

use bevy::input::mouse::{MouseButtonInput, MouseWheel};
use bevy::prelude::*;

use super::{Choice, Command};
use crate::field::Cell;
use crate::run::{Direction, Errand};
use crate::window::Session;
use crate::window::draw::Viewport;
use crate::window::screen::{Purpose, Screen};

pub(super) fn read_pointer(
    window: Single<&Window>,
    viewport: Res<Viewport>,
    buttons: Query<(&Interaction, &Choice)>,
    mut moves: MessageReader<CursorMoved>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut wheel: MessageReader<MouseWheel>,
    mut session: ResMut<Session>,
) {
    let cell = window
        .cursor_position()
        .and_then(|point| viewport.cell_under(point))
        .filter(|&cell| session.game.area().contains(cell));
    if moves.read().count() > 0 && session.hover != cell {
        session.hover = cell;
        if let (Some((Screen::Aim(_, cursor), _)), Some(cell)) = (session.screens.last_mut(), cell) {
            *cursor = cell;
        }
    }
    for click in clicks.read().filter(|click| click.state.is_pressed()) {
        let button = buttons.iter().find(|(interaction, _)| **interaction != Interaction::None);
        match (click.button, button, cell) {
            (MouseButton::Left, Some((_, choice)), _) => session.choose(choice.clone()),
            (MouseButton::Left, None, Some(cell)) => session.click(cell),
            (MouseButton::Right, _, Some(cell))
                if *session.screen() == Screen::Play && !session.is_moving() =>
            {
                session.open(Screen::Aim(Purpose::Look, cell));
            }
            (MouseButton::Right, ..) => session.obey(Command::Back),
            _ => {}
        }
    }
    let turned: f32 = wheel.read().map(|event| event.y).sum();
    if turned != 0.0 {
        let command = match (matches!(session.screen(), Screen::Play | Screen::Aim(..)), turned > 0.0) {
            (true, true) => Command::ZoomIn,
            (true, false) => Command::ZoomOut,
            (false, true) => Command::Move(Direction::North),
            (false, false) => Command::Move(Direction::South),
        };
        session.obey(command);
    }
}

impl Session {
    fn reach_to(&self, cell: Cell) -> Option<Direction> {
        let target = self.game.sighting_at(cell)?.id;
        Direction::ALL.into_iter().find(|&way| self.game.in_reach(way) == Some(target))
    }

    pub(super) fn click(&mut self, cell: Cell) {
        let player = self.game.player_at();
        match self.screen().clone() {
            Screen::Aim(purpose, _) => self.aim(Command::Confirm, purpose, cell),
            Screen::Ask(..) => self.obey(Command::Back),
            Screen::WhichWay(_) => {
                self.obey(Direction::between(player, cell).map_or(Command::Back, Command::Move))
            }
            Screen::Play if self.is_moving() || self.tally.score.is_some() => self.obey(Command::Back),
            Screen::Play => match Direction::between(player, cell) {
                Some(direction) if self.game.get::<crate::dungeon::Ground>().adjoins(player, cell) => {
                    self.obey(Command::Move(direction))
                }
                _ if let Some(way) = self.reach_to(cell) => self.obey(Command::Move(way)),
                _ if cell == player && self.game.known_stairs() == Some(cell) => self.obey(Command::Stairs),
                _ if cell == player => self.obey(Command::Wait),
                _ if self.game.sightings(false).iter().any(|seen| seen.at == cell) => {
                    self.open(Screen::Aim(Purpose::Look, cell))
                }
                _ => self.set_out(Errand::Travel(cell)),
            },
            _ => {}
        }
    }
}
