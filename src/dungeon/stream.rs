//! Seeded randomness that is the same on every machine.

use rand::SeedableRng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) type Stream = rand::rngs::Xoshiro256PlusPlus;

/// A number that depends on all three, for a choice that needs no stream.
pub(crate) fn mix(seed: u64, purpose: &str, index: u64) -> u64 {
    xxh3_64_with_seed(&index.to_le_bytes(), xxh3_64_with_seed(purpose.as_bytes(), seed))
}

/// Each purpose has its own stream, so one more blow in a fight never changes the next level.
pub(crate) fn stream(seed: u64, purpose: &str, depth: u32) -> Stream {
    Stream::seed_from_u64(mix(seed, purpose, depth.into()))
}
