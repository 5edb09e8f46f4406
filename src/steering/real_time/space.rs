//! Where cells are in the world.

use bevy::prelude::*;

use crate::field::Cell;

/// Lays the grid out in the world. Its two axes may point any way, so it serves for 2D, isometric and 3D games alike.
///
/// ```
/// use bevy::prelude::*;
/// use downhill::field::Cell;
/// use downhill::steering::GridSpace;
///
/// let space = GridSpace::rows_down(16.0);
/// assert_eq!(space.centre_of(Cell::new(2, 1)), Vec3::new(32.0, -16.0, 0.0));
/// assert_eq!(space.cell_at(Vec3::new(30.0, -20.0, 5.0)), Cell::from(IVec2::new(2, 1)));
/// ```
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Default)]
pub struct GridSpace {
    /// The middle of cell (0, 0).
    pub origin: Vec3,
    /// From the middle of a cell to that of the next in its row.
    pub x_axis: Vec3,
    /// From the middle of a cell to that of the next in its column.
    pub y_axis: Vec3,
}

impl Default for GridSpace {
    fn default() -> Self {
        Self::rows_down(1.0)
    }
}

impl GridSpace {
    /// For 2D, with rows that run down the screen, as they do in a text.
    pub fn rows_down(cell_size: f32) -> Self {
        Self { origin: Vec3::ZERO, x_axis: Vec3::X * cell_size, y_axis: Vec3::NEG_Y * cell_size }
    }

    /// For 2D, with rows that run up the screen, as they do in a tilemap.
    pub fn rows_up(cell_size: f32) -> Self {
        Self { y_axis: Vec3::Y * cell_size, ..Self::rows_down(cell_size) }
    }

    /// For 3D, on the ground.
    pub fn on_the_ground(cell_size: f32) -> Self {
        Self { y_axis: Vec3::Z * cell_size, ..Self::rows_down(cell_size) }
    }

    /// The middle of `cell`.
    pub fn centre_of(&self, cell: Cell) -> Vec3 {
        self.point_at(IVec2::from(cell).as_vec2())
    }

    /// The cell that a point is in, or over.
    pub fn cell_at(&self, point: Vec3) -> Cell {
        self.place_of(point).round().as_ivec2().into()
    }

    pub(super) fn point_at(&self, place: Vec2) -> Vec3 {
        self.origin + self.x_axis * place.x + self.y_axis * place.y
    }

    /// In cells, with fractions.
    pub(super) fn place_of(&self, point: Vec3) -> Vec2 {
        let axes = Mat3::from_cols(self.x_axis, self.y_axis, self.x_axis.cross(self.y_axis));
        (axes.inverse_or_zero() * (point - self.origin)).truncate()
    }
}

impl From<IVec2> for Cell {
    fn from(vector: IVec2) -> Self {
        Cell::new(vector.x, vector.y)
    }
}

impl From<Cell> for IVec2 {
    fn from(cell: Cell) -> Self {
        IVec2::new(cell.x, cell.y)
    }
}
