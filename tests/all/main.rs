//! Every integration test, linked as one binary.

mod field;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod minds;
#[cfg(feature = "game")]
mod runs;
#[cfg(feature = "steering")]
mod steering;
#[cfg(feature = "window")]
mod window;
