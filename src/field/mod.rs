//! Dijkstra maps: fill, flee, descend. No Bevy and no game.
//!
//! A [`Grid`] says what each cell costs to one kind of mover. A [`Field`] holds every cell's
//! distance to the nearest [`Goal`], so any number of movers can share it, each taking the step
//! [downhill](Field::downhill).
//!
//! ```
//! use downhill::field::{Cell, Coefficient, Distance, Field, Goal, Grid, Moves, Tile};
//!
//! let rows = ["......", ".####.", "......"];
//! let grid = Grid::from_fn(6, 3, Moves::Eight, |cell| {
//!     match rows[cell.y as usize].as_bytes()[cell.x as usize] {
//!         b'#' => Tile::WALL,
//!         _ => Tile::FLOOR,
//!     }
//! });
//!
//! let mut chase = Field::new();
//! chase.fill(&grid, [Goal::at(Cell::new(0, 0))]);
//! assert_eq!(chase.get(Cell::new(2, 2)), Some(Distance::steps(4)));
//! assert_eq!(chase.downhill(&grid, Cell::new(2, 2)), Some(Cell::new(1, 2)));
//!
//! let mut flight = Field::new();
//! flight.flee(&grid, &chase, Coefficient::default());
//! assert_eq!(flight.downhill(&grid, Cell::new(2, 2)), Some(Cell::new(3, 2)));
//! ```
//!
//! # What a cell holds
//!
//! A goal holds its start value. Any other cell holds its own cost plus its lowest neighbour's
//! value, and so does a goal if that is lower. A goal counts even where the mover cannot stand.
//! All arithmetic is on integers, so every machine gives the same map.
//!
//! When a door shuts, or one goal among many goes, [`Field::mend`] changes only the values that must.
//!
//! # Memory
//!
//! A field keeps its values, and each thread keeps one set of working buffers. Once they have
//! grown to the job, a fill allocates nothing. A fill with a [range](Scan::range) touches and
//! stores only the box that its goals can reach.

#[cfg(feature = "steering")]
mod blocks;
mod buckets;
mod cell;
mod clearing;
mod distance;
mod fans;
mod flee;
mod grid;
#[cfg(feature = "steering")]
mod guide;
#[cfg(feature = "steering")]
mod holes;
mod layout;
mod map;
mod mend;
mod node;
mod onward;
#[cfg(feature = "steering")]
pub(crate) mod prefetch;
mod ring;
mod scan;
#[cfg(feature = "steering")]
mod search;
#[cfg(feature = "steering")]
mod vicinity;
mod waves;
mod workspace;

pub use cell::{Area, Cell};
pub use distance::{Coefficient, Distance};
pub use grid::{Grid, Moves, Tile};
pub use map::Field;
pub use scan::{Goal, Scan};
#[cfg(feature = "steering")]
pub(crate) use {
    guide::Guide,
    search::{Search, least_value},
    vicinity::Vicinity,
};
