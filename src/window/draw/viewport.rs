//! Which cells are on screen, and where. The world is measured in pixels, so glyphs stay sharp.

use bevy::prelude::*;

use crate::field::{Area, Cell};
use crate::window::screen::Screen;
use crate::window::session::ZOOMS;
use crate::window::{Frame, Session, theme};

/// Below this many pixels a cell, the level is one texture and not tiles.
const SMALLEST_TILE: f32 = 12.0;
/// Small enough that a whole level shows behind the title.
const TITLE_CELL: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    // Multisampling halves the frame rate of a software renderer, and tiles do not need it.
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)));
    app.add_systems(Update, follow_player.in_set(Frame::Derive));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::window) struct Viewport {
    pub window: Vec2,
    /// The part of the window that shows the level, from its top left.
    size: Vec2,
    /// The point of the level that is there, with y down.
    corner: Vec2,
    pub cell_size: f32,
}

impl Viewport {
    /// An axis that fits is centred. One that does not follows `focus`.
    pub fn new(window: Vec2, level: Area, focus: Cell, cell_size: f32, panels: Vec2) -> Self {
        let size = (window - panels).max(Vec2::ONE);
        let spare = Vec2::new(level.width() as f32, level.height() as f32) * cell_size - size;
        let following = (Vec2::new(focus.x as f32, focus.y as f32) + 0.5) * cell_size - size / 2.0;
        let corner = Vec2::select(spare.cmple(Vec2::ZERO), spare / 2.0, following.min(spare).max(Vec2::ZERO));
        Self { window, size, corner: corner.round(), cell_size }
    }

    pub fn is_far(&self) -> bool {
        self.cell_size < SMALLEST_TILE
    }

    /// The cell at a point of the window, unless a panel is there.
    pub fn cell_under(&self, point: Vec2) -> Option<Cell> {
        (point.cmplt(self.size).all() && point.cmpge(Vec2::ZERO).all()).then(|| self.cell_at(point))
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        let cell = ((point + self.corner) / self.cell_size).floor();
        Cell::new(cell.x as i32, cell.y as i32)
    }

    /// The cells on screen, and a margin that keeps the box the same size as it scrolls.
    pub fn cells(&self) -> Area {
        let (first, span) = (self.cell_at(Vec2::ZERO), (self.size / self.cell_size).ceil());
        Area::around(first, 0).union(Area::around(first + Cell::new(span.x as i32, span.y as i32), 0))
    }

    /// In the world, where y is up.
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        Vec2::new(cell.x as f32 + 0.5, -(cell.y as f32 + 0.5)) * self.cell_size
    }
}

pub(super) fn follow_player(
    window: Single<&Window>,
    session: Res<Session>,
    mut viewport: ResMut<Viewport>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
) {
    let cell_size = if session.in_run() { ZOOMS[session.zoom] as f32 } else { TITLE_CELL };
    let panels = Vec2::new(session.sidebar_width(), theme::LOG_HEIGHT) * f32::from(session.in_run());
    let around = |focus: Cell| Viewport::new(window.size(), session.game.area(), focus, cell_size, panels);
    let mut next = around(session.game.player_at());
    if let Screen::Aim(_, cursor) = session.screen() {
        // The view moves only when the cursor would leave it, or the mouse would chase it.
        let shows = |view: &Viewport| {
            view.cell_under(view.centre_of(*cursor) * Vec2::new(1.0, -1.0) - view.corner).is_some()
        };
        let same_shape = (viewport.window, viewport.cell_size) == (next.window, next.cell_size);
        next = if same_shape && (shows(&viewport) || session.hover.is_some()) {
            *viewport
        } else {
            around(*cursor)
        };
    }
    if viewport.set_if_neq(next) {
        let centre = next.corner + next.window / 2.0;
        camera.translation = Vec3::new(centre.x, -centre.y, 0.0);
    }
}
