//! Gizmo heatmaps of any attractor, or of any agent's sum.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use downhill::steering::overlay::OverlayPlugin;
//! use downhill::steering::prelude::*;
//!
//! #[derive(Component)]
//! struct Gold;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, SteeringPlugin::new(FixedUpdate)))
//!     .add_attractor::<Gold>()
//!     .add_plugins(OverlayPlugin::new(16.0).showing::<Gold>())
//!     .run();
//! ```
//!
//! Change the [`Overlay`] resource to show something else. To be drawn, gizmos need Bevy's feature
//! `bevy_gizmos_render`, which its defaults have.

use bevy::prelude::*;

use super::{
    Agent, Crowd, GridId, GridSpace, Heatmap, Landmark, MapRequests, Maps, Palette, Position, Spot, Want,
    Weights,
};
use crate::field::{Area, Cell};

/// Sizes of a cell from which there is room for arrows, and for numbers too.
const ARROWS_FROM: f32 = 16.0;
const NUMBERS_FROM: f32 = 24.0;
const FALSE_MINIMUM: Color = Color::srgb(0.85, 0.2, 0.2);

/// Adds the [`Overlay`] resource, and draws it each frame.
pub struct OverlayPlugin(Overlay);

impl OverlayPlugin {
    /// For cells of this size in world units, with the middle of cell (0, 0) at the world's origin
    /// and rows running down the screen. If the app has a [`GridSpace`], that says where cells are. It shows nothing yet.
    pub fn new(cell_size: f32) -> Self {
        Self(Overlay { subject: None, cell_size, origin: Vec2::ZERO, area: None })
    }

    /// Starts by showing the attractor `A`.
    #[must_use]
    pub fn showing<A: 'static>(self) -> Self {
        Self(Overlay { subject: Some(Subject::attractor::<A>()), ..self.0 })
    }
}

impl Plugin for OverlayPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.0.clone());
        app.add_systems(PostUpdate, draw_overlay.run_if(resource_exists::<super::Grids>));
    }
}

/// What the overlay shows, and where.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct Overlay {
    /// `None` hides it. A new one shows after the next round, which fills its maps.
    pub subject: Option<Subject>,
    /// In world units. Arrows show from 16, and numbers from 24.
    pub cell_size: f32,
    /// The middle of cell (0, 0).
    pub origin: Vec2,
    /// The cells to draw, or `None` for all. On a large grid, keep it to what the camera sees.
    pub area: Option<Area>,
}

/// What an [`Overlay`] shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// The map that this want reads on this grid. With a negative weight, that is a flee map.
    Map(Want, GridId),
    /// This agent's sum, with a cross on each false minimum.
    Agent(Entity),
}

impl Subject {
    /// The map of the attractor `A` on the default grid.
    pub fn attractor<A: 'static>() -> Self {
        Subject::Map(Want::of::<A>(1.0), GridId::default())
    }
}

impl Overlay {
    /// The middle of `cell` in the world.
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        self.origin + Vec2::new(cell.x as f32, -(cell.y as f32)) * self.cell_size
    }

    /// The cell that a point of the world is in.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let cell = ((point - self.origin) / self.cell_size).round();
        Cell::new(cell.x as i32, -cell.y as i32)
    }
}

/// Draws one cell's landmark, value and way downhill, for a game that colours its own tiles.
/// `size` is the cell's, and rows run down the screen.
pub fn draw_spot<G: GizmoConfigGroup>(
    gizmos: &mut Gizmos<G>,
    cell: Cell,
    spot: Spot,
    mut middle: Vec2,
    size: f32,
    ink: Color,
) {
    draw_landmark(gizmos, spot, middle, size, ink);
    if size >= NUMBERS_FROM {
        let steps = spot.value.to_steps();
        let text = if steps.abs() < 10.0 {
            format!("{}", (steps * 10.0).round() / 10.0)
        } else {
            format!("{steps:.0}")
        };
        // A figure is nearly as wide as it is high, and a gap must be left before the next cell's number.
        let height = size * (0.68 / text.len() as f32).min(0.3);
        gizmos.text_2d(middle + Vec2::Y * size * 0.2, &text, height, Vec2::ZERO, ink);
        middle.y -= size * 0.22;
    }
    if let Some(step) = spot.downhill.map(|next| next - cell)
        && size >= ARROWS_FROM
    {
        let length = size * if size >= NUMBERS_FROM { 0.17 } else { 0.28 };
        let reach = Vec2::new(step.x as f32, -step.y as f32).normalize() * length;
        gizmos.arrow_2d(middle - reach, middle + reach, ink.with_alpha(0.6)).with_tip_length(size * 0.15);
    }
}

/// Draws only the ring of a goal or the cross of a false minimum, as for a cell with someone in it.
pub fn draw_landmark<G: GizmoConfigGroup>(
    gizmos: &mut Gizmos<G>,
    spot: Spot,
    middle: Vec2,
    size: f32,
    ink: Color,
) {
    match spot.landmark {
        Some(Landmark::Goal) => drop(gizmos.circle_2d(middle, size * 0.48, ink)),
        Some(Landmark::FalseMinimum) => {
            gizmos.cross_2d(Isometry2d::new(middle, Rot2::FRAC_PI_4), size * 0.65, FALSE_MINIMUM)
        }
        None => {}
    }
}

pub(super) fn ask_for_maps(
    overlay: Option<Res<Overlay>>,
    agents: Query<(&Agent, &Weights)>,
    mut requests: MapRequests,
) {
    match overlay.and_then(|overlay| overlay.subject) {
        Some(Subject::Map(want, grid)) => requests.ask_everywhere(&want, grid),
        Some(Subject::Agent(entity)) => {
            let Ok((agent, weights)) = agents.get(entity) else { return };
            for want in weights.iter() {
                requests.ask_everywhere(want, agent.grid);
            }
        }
        None => {}
    }
}

/// The subject's flock, in reading order.
struct Flock(Vec<Cell>);

impl Crowd for Flock {
    fn occupant(&self, _cell: Cell) -> Option<Entity> {
        None
    }

    fn find_flock(&self, _agent: Entity, area: Area, found: &mut Vec<Cell>) {
        let rows = &self.0[self.0.partition_point(|cell| cell.y < area.first().y)..];
        let rows = rows.iter().take_while(|cell| cell.y.abs_diff(area.first().y) < area.height());
        found.extend(rows.filter(|&&cell| area.contains(cell)));
    }
}

fn draw_overlay(
    overlay: Res<Overlay>,
    space: Option<Res<GridSpace>>,
    maps: Maps,
    agents: Query<(Entity, &Position, &Agent, &Weights)>,
    mut gizmos: Gizmos,
) {
    let centre_of =
        |cell| space.as_ref().map_or(overlay.centre_of(cell), |space| space.centre_of(cell).truncate());
    let shown =
        |grid: GridId| overlay.area.into_iter().fold(maps.grids().get(grid).area(), Area::intersection);
    let heatmap = match overlay.subject {
        Some(Subject::Map(want, grid)) => {
            Heatmap::of_map(&maps.reader(Entity::PLACEHOLDER, grid, &Flock(Vec::new())), &want, shown(grid))
        }
        Some(Subject::Agent(entity)) => {
            let Ok((_, at, agent, weights)) = agents.get(entity) else { return };
            let mates =
                agents.iter().filter(|(other, _, its, _)| *other != entity && its.flock == agent.flock);
            let mut flock = Flock(mates.map(|(_, at, ..)| at.0).collect());
            flock.0.sort_unstable();
            gizmos.circle_2d(centre_of(at.0), overlay.cell_size, Color::WHITE);
            Heatmap::of_sum(&maps.reader(entity, agent.grid, &flock), weights, at.0, shown(agent.grid))
        }
        None => return,
    };
    let spots = || heatmap.area().cells().filter_map(|cell| Some((cell, heatmap.at(cell)?)));
    let palette = Palette::over(spots().map(|(_, spot)| spot.value)).unwrap_or_default();
    for (cell, spot) in spots() {
        let ([red, green, blue], middle) = (palette.colour(spot.value), centre_of(cell));
        // An arrow is drawn as if rows ran down the screen, which in a tilemap they do not.
        let on_screen =
            |next| ((centre_of(next) - middle).normalize_or_zero() * Vec2::new(100.0, -100.0)).as_ivec2();
        let spot = Spot { downhill: spot.downhill.map(|next| cell + on_screen(next).into()), ..spot };
        let colour = Color::srgb_u8(red, green, blue);
        // Gizmos are lines only, so a cell is outlined and not filled.
        gizmos.rect_2d(middle, Vec2::splat(overlay.cell_size * 0.85), colour);
        draw_spot(&mut gizmos, cell, spot, middle, overlay.cell_size, colour.lighter(0.2));
    }
}
