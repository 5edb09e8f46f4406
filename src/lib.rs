//! Downhill.
pub mod field;
