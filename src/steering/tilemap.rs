//! Keeps a grid in step with a layer of `bevy_ecs_tilemap`. A tile at `TilePos { x, y }` is the cell `(x, y)`.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::{GridId, GridSpace, Grids, RoundSchedule};
use crate::field::{Area, Cell, Grid, Moves, Tile};

/// Follows each tilemap that has a [`TilemapGrid`]. Add it after [`SteeringPlugin`](super::SteeringPlugin).
pub struct TilemapGridPlugin;

impl Plugin for TilemapGridPlugin {
    fn build(&self, app: &mut App) {
        let schedule = RoundSchedule::of(app, "TilemapGridPlugin");
        app.init_resource::<Grids>().init_resource::<GridSpace>();
        app.add_systems(schedule, (follow_tiles, follow_layout).in_set(super::Prepare::Ground));
        // A frame may be drawn before the first round.
        app.add_systems(PostUpdate, follow_layout.before(super::real_time::follow_positions));
    }
}

/// Put this on a square or diamond tilemap. Its tiles then make a grid, which follows them as they change, and its
/// place in the world sets the [`GridSpace`]. Tiles are found through the tilemap's `TileStorage`.
///
/// ```
/// use downhill::field::{Moves, Tile};
/// use downhill::steering::{GridId, TilemapGrid};
///
/// let (wall, water) = (1, 2);
/// let layer = TilemapGrid::new(Moves::Octile, move |index| match index {
///     Some(index) if index == water => Tile::costing(3),
///     Some(index) if index != wall => Tile::FLOOR,
///     _ => Tile::WALL,
/// })
/// .and(GridId(1), move |index| if index == Some(wall) { Tile::WALL } else { Tile::FLOOR }); // for fliers
/// ```
#[derive(Component, Clone)]
pub struct TilemapGrid {
    moves: Moves,
    rules: Vec<(GridId, Arc<dyn Fn(Option<u32>) -> Tile + Send + Sync>)>,
    /// Each with its size.
    large: Vec<(GridId, u32)>,
}

impl TilemapGrid {
    /// For the default grid. `tile` is given a tile's texture index, or `None` where the layer has no tile.
    pub fn new(moves: Moves, tile: impl Fn(Option<u32>) -> Tile + Send + Sync + 'static) -> Self {
        Self { moves, rules: Vec::new(), large: Vec::new() }.and(GridId::default(), tile)
    }

    /// Makes a grid for [large](Grids::insert_large) agents from the default one.
    #[must_use]
    pub fn and_large(mut self, grid: GridId, size: u32) -> Self {
        self.large.push((grid, size));
        self
    }

    /// Makes another grid from the same tiles.
    #[must_use]
    pub fn and(mut self, grid: GridId, tile: impl Fn(Option<u32>) -> Tile + Send + Sync + 'static) -> Self {
        self.rules.push((grid, Arc::new(tile)));
        self
    }
}

fn follow_tiles(
    layers: Query<(Entity, Ref<TilemapGrid>, Ref<TileStorage>)>,
    tiles: Query<&TileTextureIndex>,
    changed: Query<(&TilemapId, &TilePos), Or<(Changed<TileTextureIndex>, Changed<TilePos>)>>,
    mut grids: If<ResMut<Grids>>,
    mut counted: Local<usize>,
) {
    // A tile may be despawned and left in the storage, and Bevy forgets a removal after two frames.
    let have_tiles_gone = std::mem::replace(&mut *counted, tiles.count()) != tiles.count();
    for (entity, layer, storage) in &layers {
        let area = Area::sized(storage.size.x, storage.size.y);
        let index_at = |cell: Cell| {
            let tile = storage.checked_get(&TilePos::new(cell.x as u32, cell.y as u32))?;
            Some(tiles.get(tile).ok()?.0)
        };
        for &(id, size) in &layer.large {
            if layer.is_changed() || !grids.has(id) {
                grids.insert_large(id, GridId::default(), size);
            }
        }
        for (id, rule) in &layer.rules {
            if layer.is_changed() || grids.get(*id).area() != area {
                grids.insert(
                    *id,
                    Grid::from_fn(area.width(), area.height(), layer.moves, |cell| rule(index_at(cell))),
                );
            } else if storage.is_changed() || have_tiles_gone {
                for cell in area.cells() {
                    grids.set_tile(*id, cell, rule(index_at(cell)));
                }
            } else {
                for (_, at) in changed.iter().filter(|(tilemap, _)| tilemap.0 == entity) {
                    let cell = Cell::new(at.x as i32, at.y as i32);
                    grids.set_tile(*id, cell, rule(index_at(cell)));
                }
            }
        }
    }
}

fn follow_layout(
    layers: Query<
        (&Transform, &TilemapSize, &TilemapGridSize, &TilemapTileSize, &TilemapType, &TilemapAnchor),
        With<TilemapGrid>,
    >,
    mut space: If<ResMut<GridSpace>>,
) {
    let Some((transform, size, grid_size, tile_size, kind, anchor)) = layers.iter().next() else { return };
    let centre_of = |x, y| {
        let centre = TilePos::new(x, y).center_in_world(size, grid_size, tile_size, kind, anchor);
        transform.transform_point(centre.extend(0.0))
    };
    let origin = centre_of(0, 0);
    space.set_if_neq(GridSpace {
        origin,
        x_axis: centre_of(1, 0) - origin,
        y_axis: centre_of(0, 1) - origin,
    });
}
