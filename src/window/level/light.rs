//! Light: it falls off from the player, and lava's glow is one more Dijkstra map.

use bevy::prelude::*;

use super::shown::ShownLevel;
use super::{Derived, Viewport, level_changed};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Scan, Tile};

const GLOW_REACH: i32 = 4;
/// Each multiplies a tile's colour.
const TORCH: Vec3 = Vec3::new(1.34, 1.26, 1.08);
const DUSK: Vec3 = Vec3::new(0.80, 0.80, 0.86);
const DAYLIGHT: Vec3 = Vec3::splat(1.05);
const MEMORY: Vec3 = Vec3::new(0.50, 0.60, 0.90);
const EMBER: Vec3 = Vec3::new(1.15, 0.30, -0.12);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Glow>();
    app.add_systems(Update, spread_glow.run_if(level_changed()).in_set(Derived::Contents));
}

/// The distance to lava, for the cells on screen.
#[derive(Resource, Default)]
pub(super) struct Glow {
    origin: Cell,
    field: Field,
}

fn spread_glow(shown: ShownLevel, viewport: Res<Viewport>, mut glow: ResMut<Glow>) {
    if viewport.is_far() {
        return;
    }
    let (cells, margin) = (viewport.cells(), 2 * GLOW_REACH as u32);
    let (origin, local) = (
        cells.first() - Cell::new(GLOW_REACH, GLOW_REACH),
        Area::sized(cells.width() + margin, cells.height() + margin),
    );
    let terrain = |cell: Cell| shown.terrain(cell + origin).unwrap_or(Terrain::Wall);
    let tile = |cell: Cell| if terrain(cell).is_opaque() { Tile::WALL } else { Tile::FLOOR };
    let grid = Grid::from_fn(local.width(), local.height(), Moves::Octile, tile);
    let lava = local.cells().filter(|&cell| terrain(cell) == Terrain::Lava).map(Goal::at);
    glow.origin = origin;
    glow.field.fill_with(&grid, lava, Scan::new().range(Distance::steps(GLOW_REACH)));
}

impl Glow {
    /// From 0 to 1. A wall takes it from the open cells beside it.
    fn at(&self, cell: Cell) -> f32 {
        let steps = |cell: Cell| self.field.get(cell - self.origin).map(|it| it.to_steps() as f32);
        let beside = || cell.neighbours().into_iter().filter_map(steps).reduce(f32::min).map(|it| it + 0.5);
        steps(cell)
            .or_else(beside)
            .map_or(0.0, |steps| (1.0 - steps / (GLOW_REACH as f32 + 0.5)).max(0.0).powi(2))
    }

    pub fn light(&self, shown: &ShownLevel, cell: Cell, terrain: Terrain) -> Color {
        let (away, sight) =
            (cell - shown.game.view().player_at(), shown.game.view().rule_set().game.player.sight.0.max(1));
        let dusk = (Vec2::new(away.x as f32, away.y as f32).length() / sight as f32).min(1.0);
        let light = match (terrain, shown.is_lit(cell)) {
            (Terrain::Lava, true) | (Terrain::Stairs, _) => DAYLIGHT,
            (Terrain::Lava, false) => Vec3::new(0.5, 0.42, 0.6),
            (_, false) => MEMORY + 0.2 * self.at(cell) * EMBER,
            _ if shown.shows_all() => DAYLIGHT + self.at(cell) * EMBER,
            _ => TORCH.lerp(DUSK, dusk) + self.at(cell) * EMBER,
        };
        Color::srgb(light.x, light.y, light.z)
    }
}
