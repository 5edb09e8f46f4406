//! Terrain, level files, generation, sight and lines. It knows no monster or item by name: a
//! level is terrain and markers, and `populate` stocks it.

mod generate;
mod ground;
mod level;
mod level_file;
#[cfg(feature = "window")]
mod level_writer;
mod line;
mod moving_ai;
mod notes;
mod sight;
mod span;
mod stream;
mod terrain;

pub(crate) use generate::walk_from;
pub(crate) use generate::{
    Blueprint, Contents, Itinerary, Layout, Route, check_piece, generate, is_on_edge, lay_route, on_its_own,
};
pub(crate) use ground::Ground;
pub use level::Level;
pub(crate) use level::{Encounter, LONGEST_SIDE, Marker, Placement, Symbol};
pub(crate) use line::{flight, flight_past, in_line, is_unobstructed, ray, up_to};
pub(crate) use sight::View;
pub(crate) use span::Span;
pub(crate) use stream::{Stream, mix, stream};
pub use terrain::Terrain;
pub(crate) use terrain::{TerrainId, TraitTable, Traits};
