//! Which cells are on screen, and where. The world is measured in device pixels.

use bevy::prelude::*;

use super::Derived;
use crate::art::SIDE;
use crate::field::{Area, Cell};
use crate::game::Game;
use crate::player::sighting;
use crate::window::aids::Aids;
use crate::window::canvas::Canvas;
use crate::window::pointing::Hover;
use crate::window::run::{CurrentGame, GameBegan};
use crate::window::schedule::{InputPhase, Respond};
use crate::window::screen::{Mode, Screen};
use crate::window::theme;

/// Pixels a cell while the level is one texture. Nearer zooms are multiples of a tile.
const FAR_ZOOMS: [u32; 6] = [1, 2, 3, 4, 6, 8];
const NEAREST_ZOOM: i32 = 24;
/// Fewer than the player sees, so that sprites are large. The view leans towards monsters to make up for it,
/// and a floor's rooms lie along the window.
const ROWS_IN_A_RUN: f32 = 13.5;
const ROWS_ELSEWHERE: f32 = 21.0;
/// However far it leans, this many cells show beyond the player. There are no rows to spare.
const PLAYER_MARGIN: Vec2 = Vec2::new(4.0, 0.0);
const MONSTER_MARGIN: Vec2 = Vec2::new(3.0, 1.0);
/// The view goes this many cells past the level's edge, so that a room there is not pinned to the window's.
const OVERSHOOT: f32 = 3.0;
/// A boss is taller than its cell, and its health lies over the top of the view.
const BOSS_MARGIN: Vec2 = Vec2::new(3.0, 3.0);
/// A question lies over about this many rows at the foot of the view.
const UNDER_THE_PROMPT: f32 = 1.5;

/// A puzzle's goal and its lesson are always there, so the level keeps clear of this much.
const PUZZLE_STRIP: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>().init_resource::<Zoom>();
    let reset_zoom = |mut zoom: ResMut<Zoom>| zoom.0 = 0;
    app.add_systems(Respond, reset_zoom.run_if(on_message::<GameBegan>).in_set(InputPhase::Settle));
    app.add_systems(Update, follow_player.in_set(Derived::Viewport));
}

/// Steps from the usual zoom.
#[derive(Resource, Default)]
pub(crate) struct Zoom(pub i32);

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Viewport {
    pub canvas: Canvas,
    /// The part of the window that no panel may cover, from its top left.
    size: Vec2,
    /// The point of the level that is there, with y down.
    corner: Vec2,
    pub cell_size: f32,
}

fn cell_size(zoom: i32) -> f32 {
    FAR_ZOOMS.get(zoom as usize).copied().unwrap_or_else(|| (zoom as u32 + 1 - FAR_ZOOMS.len() as u32) * SIDE)
        as f32
}

fn extent(level: Area) -> Vec2 {
    Vec2::new(level.width() as f32, level.height() as f32)
}

pub(crate) fn sidebar_width(mode: Mode, aids: &Aids) -> f32 {
    match mode {
        Mode::Title => 0.0,
        _ if mode == Mode::Sandbox || aids.is_explaining() => theme::WORKBENCH_WIDTH,
        _ => theme::SIDEBAR_WIDTH,
    }
}

impl Viewport {
    /// Round the player. `zoom` counts steps from the usual one, and is kept within those there are.
    fn of(game: &Game, mode: Mode, aids: &Aids, canvas: Canvas, zoom: &mut i32) -> Self {
        let panels = Vec2::new(sidebar_width(mode, aids), theme::BAR_HEIGHT * f32::from(mode != Mode::Title));
        let panels = panels + Vec2::Y * PUZZLE_STRIP * f32::from(mode == Mode::Puzzle);
        let size = (canvas.size - panels * canvas.scale).max(Vec2::ONE);
        let nearest_with =
            |cells: Vec2| (0..=NEAREST_ZOOM).rfind(|&it| (cells * cell_size(it)).cmple(size).all());
        let rows = if matches!(mode, Mode::Sandbox | Mode::Horde) { ROWS_ELSEWHERE } else { ROWS_IN_A_RUN };
        let tiles = nearest_with(Vec2::splat(rows)).unwrap_or(0).max(FAR_ZOOMS.len() as i32);
        let whole = nearest_with(extent(game.area())).unwrap_or(0);
        let usual = match mode {
            Mode::Title => tiles,
            Mode::Puzzle => whole.min(tiles + 3),
            Mode::Horde => FAR_ZOOMS.len() as i32 + 1,
            // Showing the whole level is worth one step, but not in a run, which needs room for its bubbles.
            _ if mode != Mode::Run && whole + 1 == tiles && whole >= FAR_ZOOMS.len() as i32 => whole,
            _ => whole.clamp(tiles, tiles + 2),
        };
        *zoom = (usual + *zoom).clamp(0, NEAREST_ZOOM) - usual;
        let (run, view) =
            (game.view(), Self { canvas, size, corner: Vec2::ZERO, cell_size: cell_size(usual + *zoom) });
        let focus = aids.focus(run);
        let mut view = view.around(focus, game.area());
        if mode == Mode::Puzzle {
            return view;
        }
        // The nearest comes last, and so has its way.
        for seen in sighting::sightings(run, false).into_iter().rev() {
            let margin = if run.rule_set().is_boss(seen.kind) { BOSS_MARGIN } else { MONSTER_MARGIN };
            view = view.showing(seen.at, margin, game.area());
        }
        view.showing(focus, PLAYER_MARGIN, game.area())
    }

    /// Moved as little as will show `cell`, with a margin of cells if the level and the window have them.
    fn showing(self, cell: Cell, margin: Vec2, level: Area) -> Self {
        let at = Vec2::new(cell.x as f32, cell.y as f32);
        let first = (at - margin).max(Vec2::new(0.0, -OVERSHOOT)) * self.cell_size;
        let last = (at + 1.0 + margin + Vec2::Y * UNDER_THE_PROMPT).min(extent(level)) * self.cell_size;
        let corner = self.corner.max(last - self.size).min(first);
        let corner = Vec2::select((last - first).cmple(self.size), corner, (first + last - self.size) / 2.0);
        Self { corner: corner.round(), ..self }
    }

    /// An axis that fits is centred. One that does not follows `focus`.
    fn around(self, focus: Cell, level: Area) -> Self {
        let spare = extent(level) * self.cell_size - self.size;
        let following = (Vec2::new(focus.x as f32, focus.y as f32) + 0.5) * self.cell_size - self.size / 2.0;
        let beyond = Vec2::splat(OVERSHOOT * self.cell_size);
        let corner =
            Vec2::select(spare.cmple(Vec2::ZERO), spare / 2.0, following.min(spare + beyond).max(-beyond));
        Self { corner: corner.round(), ..self }
    }

    pub fn is_far(&self) -> bool {
        self.cell_size < SIDE as f32
    }

    pub fn shows_all_of(&self, level: Area) -> bool {
        (extent(level) * self.cell_size).cmple(self.size).all()
    }

    pub fn cell_under(&self, pointer: Vec2) -> Cell {
        self.cell_at(pointer * self.canvas.density)
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.holds(self.centre_of(cell) * Vec2::new(1.0, -1.0) - self.corner)
    }

    /// Whether the cell is in the lowest quarter of the view.
    pub fn is_near_foot(&self, cell: Cell) -> bool {
        (cell.y + 1) as f32 * self.cell_size - self.corner.y > 0.75 * self.size.y
    }

    fn holds(&self, point: Vec2) -> bool {
        point.cmplt(self.size).all() && point.cmpge(Vec2::ZERO).all()
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        let cell = ((point + self.corner) / self.cell_size).floor();
        Cell::new(cell.x as i32, cell.y as i32)
    }

    /// The cells on screen, and a margin for the camera to glide over. The box keeps its size as it scrolls.
    pub fn cells(&self) -> Area {
        let (first, span) = (self.cell_at(Vec2::ZERO), (self.canvas.size / self.cell_size).ceil());
        Area::around(first, 1).union(Area::around(first + Cell::new(span.x as i32, span.y as i32), 1))
    }

    /// In the world, where y is up.
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        Vec2::new(cell.x as f32 + 0.5, -(cell.y as f32 + 0.5)) * self.cell_size
    }

    /// Where the camera comes to rest.
    pub fn camera(&self) -> Vec2 {
        (self.corner + self.canvas.size / 2.0) * Vec2::new(1.0, -1.0)
    }
}

fn follow_player(
    canvas: Res<Canvas>,
    game: Res<CurrentGame>,
    mode: Res<State<Mode>>,
    screen: Res<State<Screen>>,
    aids: Res<Aids>,
    hover: Res<Hover>,
    mut zoom: ResMut<Zoom>,
    mut viewport: ResMut<Viewport>,
) {
    let mut next = Viewport::of(&game, *mode.get(), &aids, *canvas, &mut zoom.0);
    if let Screen::Aim(_, cursor) = screen.get() {
        // The view moves only when the cursor would leave it, or the mouse would chase it.
        let same_shape = (viewport.size, viewport.cell_size) == (next.size, next.cell_size);
        let still = same_shape && (viewport.shows(*cursor) || hover.0.is_some());
        next = if still { *viewport } else { next.around(*cursor, game.area()) };
    }
    viewport.set_if_neq(next);
}

#[test]
fn the_pointer_is_over_the_cell_drawn_there_at_every_size_scale_and_zoom() {
    let level = crate::Level::parse("", &format!("{0}@\n{0}", format!("{}\n", ".".repeat(300)).repeat(99)));
    let game = Game::new(&crate::Rules::shipped(), crate::Setup::new(1).level(level.unwrap())).unwrap();
    for size in [(1024.0, 640.0), (1281.0, 721.0), (1920.0, 1080.0), (3840.0, 2160.0)].map(Vec2::from) {
        for (density, percent, mut zoom) in
            [(1.0, 100, 0), (1.5, 100, 1), (2.0, 100, -1), (1.0, 200, 0), (1.5, 125, -99)]
        {
            let canvas = Canvas::new(size, density, percent);
            assert!(canvas.room().cmpge(crate::window::canvas::SMALLEST - 0.01).all());
            let view = Viewport::of(&game, Mode::Run, &Aids::default(), canvas, &mut zoom);
            assert!(view.is_far() || view.cell_size % SIDE as f32 == 0.0);

            let cell = game.view().player_at() + Cell::new(3, -2);
            let drawn_at = (view.centre_of(cell) - view.camera()) * Vec2::new(1.0, -1.0) + size / 2.0;
            for corner in [-0.45, 0.45].map(|reach| drawn_at + reach * view.cell_size) {
                assert_eq!(view.cell_under(corner / density), cell, "{canvas:?}");
            }
        }
    }
}
