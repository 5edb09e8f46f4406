//! The buffers that fills share, and the way from seeds to the right algorithm.

use std::cell::Cell as Slot;

use super::buckets::Buckets;
use super::fans::FanShelf;
use super::map::stored;
use super::mend::Mending;
use super::node::Node;
use super::ring::Ring;
use super::waves::Waves;
use super::{Cell, Field, Goal, Grid, Moves, Scan};

/// Marks a cell with no value. It is compared, and never added to.
pub(super) const UNREACHED: i32 = i32::MAX;
/// The largest stored value, with room above it for the dearest step.
pub(super) const HORIZON: i64 = 2_140_000_000;

/// A value and the index of its cell, packed so that seeds sort by value as plain integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Seed(i64);

impl Seed {
    #[inline]
    pub fn new(value: i64, at: usize) -> Self {
        Self(value.clamp(-HORIZON, HORIZON + 1_000_000) << 32 | at as i64)
    }

    #[inline]
    pub fn value(self) -> i32 {
        (self.0 >> 32) as i32
    }

    #[inline]
    pub fn at(self) -> usize {
        self.0 as u32 as usize
    }
}

/// One fill, as each algorithm takes it.
pub(super) struct Job<'a> {
    pub nodes: &'a [Node],
    pub layout: super::layout::PaddedRows,
    pub moves: Moves,
    /// Whether exits may lead out of the box, to cells that cannot be entered.
    pub boxed: bool,
    /// Lowest first.
    pub seeds: &'a [Seed],
    /// The highest value to store.
    pub limit: i32,
}

#[derive(Default)]
pub(super) struct Workspace {
    pub goals: Vec<Goal>,
    pub seeds: Vec<Seed>,
    /// A byte for each cell of a row or a map, for whoever needs it next.
    pub marks: Vec<u8>,
    pub mending: Mending,
    /// The grid's nodes, where a scan sees them differently.
    patched: Vec<Node>,
    waves: Waves,
    ring: Ring,
    fans: FanShelf,
    buckets: Buckets,
}

thread_local! {
    static WORKSPACE: Slot<Option<Box<Workspace>>> = const { Slot::new(None) };
}

impl Workspace {
    /// Lends out this thread's buffers. They are taken rather than borrowed, so a caller's goal
    /// iterator may itself fill a field.
    pub fn with(work: impl FnOnce(&mut Workspace)) {
        let mut workspace = WORKSPACE.take().unwrap_or_default();
        work(&mut workspace);
        WORKSPACE.set(Some(workspace));
    }

    #[cfg(feature = "steering")]
    pub fn shrink(&mut self) {
        const MOST_KEPT: usize = 256 * 256;
        if self.patched.capacity() > MOST_KEPT {
            self.patched = Vec::new();
        }
    }

    /// Spreads the seeds over `field`, whose values are all unreached, and only over cells that
    /// `source` reached.
    pub fn spread(&mut self, grid: &Grid, scan: Scan, source: Option<&Field>, field: &mut Field) {
        let layout = field.layout;
        // A box that comes of the range alone ends where the values do, so no exit can lead out of it.
        let is_cut = source.is_some()
            || scan.range.is_none()
            || scan.within.is_some_and(|area| area.intersection(grid.area()) != grid.area());
        let source = source.filter(|source| source.partial || source.cut_short);
        let as_it_is =
            layout == grid.layout && source.is_none() && scan.avoided.is_empty() && scan.tolled.is_empty();
        if !as_it_is {
            self.patch_nodes(grid, scan, source, field);
            self.patch_seeds(grid, scan, field);
        }
        self.seeds.sort_unstable();
        let limit = scan.range.map_or(HORIZON, |range| stored(range, grid.moves));
        let job = Job {
            nodes: if as_it_is { &grid.nodes } else { &self.patched },
            layout,
            moves: grid.moves,
            boxed: is_cut && layout != grid.layout,
            seeds: &self.seeds,
            limit: limit.clamp(-HORIZON - 1, HORIZON) as i32,
        };
        field.cut_short = match grid.moves {
            Moves::Octile => self.buckets.spread(&job, &mut field.values),
            _ if grid.is_rugged() && Ring::suits(&job) => {
                self.ring.spread(&job, &mut field.values, self.fans.fans(layout))
            }
            _ => self.waves.spread(&job, &mut field.values, self.fans.fans(layout)),
        };
        field.partial = source.is_some() || !scan.avoided.is_empty();
    }

    fn patch_nodes(&mut self, grid: &Grid, scan: Scan, source: Option<&Field>, field: &Field) {
        let layout = field.layout;
        layout.blank(&mut self.patched, Node::CLOSED);
        let nodes = &mut self.patched[..];
        grid.layout.copy(&grid.nodes, layout, nodes);
        let mut change = |cell: Cell, cost: fn(u8) -> u8| {
            if let Some(at) = layout.index(cell) {
                nodes[at] = nodes[at].with_cost(cost(nodes[at].cost()));
                // Its neighbours are no longer plain.
                for near in layout.offsets().map(|offset| at.wrapping_add(offset)) {
                    nodes[near] = nodes[near].with_cost(nodes[near].cost());
                }
            }
        };
        for &cell in scan.tolled.iter() {
            change(cell, |cost| cost + u8::from(cost > 0));
        }
        for &cell in scan.avoided.iter() {
            change(cell, |_| 0);
        }
        if let Some(source) = source {
            for cell in layout.area.cells().filter(|&cell| source.get(cell).is_none()) {
                change(cell, |_| 0);
            }
        }
    }

    /// Drops the seeds on avoided cells and raises those on tolled ones. The field's values serve
    /// as a lookup table meanwhile, so the work is that of the lists and not of the map.
    fn patch_seeds(&mut self, grid: &Grid, scan: Scan, field: &mut Field) {
        const AVOIDED: i32 = -1;
        if scan.avoided.is_empty() && scan.tolled.is_empty() {
            return;
        }
        let (layout, tolls) = (field.layout, &mut field.values);
        let tolled = scan.tolled.iter().filter_map(|&cell| layout.index(cell));
        let avoided = scan.avoided.iter().filter_map(|&cell| layout.index(cell));
        for at in tolled.clone() {
            tolls[at] = 0;
        }
        for at in tolled.clone() {
            tolls[at] += 1;
        }
        for at in avoided.clone() {
            tolls[at] = AVOIDED;
        }
        self.seeds.retain_mut(|seed| match tolls[seed.at()] {
            UNREACHED => true,
            AVOIDED => false,
            steps => {
                let toll = i64::from(steps) * i64::from(grid.moves.unit());
                *seed = Seed::new(i64::from(seed.value()) + toll, seed.at());
                true
            }
        });
        for at in tolled.chain(avoided) {
            tolls[at] = UNREACHED;
        }
    }
}
