//! Tests of what the public API does not show.

mod freshness;
