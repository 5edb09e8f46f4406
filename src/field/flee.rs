//! The seeds of a flee map.
//!
//! On paper every cell is a goal of the rescan. But a cell with a neighbour far enough uphill
//! will take its value from that neighbour anyway, so only the summits need sorting and seeding.

use super::layout::PaddedRows;
use super::workspace::{Seed, UNREACHED, Workspace};
use super::{Cell, Coefficient, Grid, Scan};

/// Leaves in `workspace.seeds` enough of `heights` times minus `coefficient` to rescan from.
pub(super) fn seed(
    workspace: &mut Workspace,
    grid: &Grid,
    layout: PaddedRows,
    heights: &[i32],
    coefficient: Coefficient,
    scan: Scan,
) {
    let Workspace { seeds, marks, .. } = workspace;
    let factor = i64::from(coefficient.0);
    let seed_at = |at: usize| Seed::new((-i64::from(heights[at]) * factor).div_euclid(100), at);
    let outweighs = |rise: i64, cost: i32| rise * factor >= i64::from(cost) * 100;
    let step = grid.moves.unit();
    // The least rise that outweighs a straight step over floor.
    let rise = if factor == 0 { i32::MAX } else { (step * 100 - 1) / factor as i32 + 1 };
    let (width, stride, offsets) = (layout.area.width() as usize, layout.stride, layout.offsets());

    seeds.clear();
    marks.clear();
    marks.resize(width.next_multiple_of(8), 0);
    for y in 0..layout.area.height() as usize {
        let first = layout.area.first() + Cell::new(0, y as i32);
        let Some(in_grid) = grid.layout.index(first) else { continue };
        let nodes = &grid.nodes[in_grid..][..width];
        let start = (y + 1) * stride + 1;
        let [here, north, west, east, south] = [start, start - stride, start - 1, start + 1, start + stride]
            .map(|from| &heights[from..][..width]);
        // A first sieve on straight neighbours, with no branches, so that it vectorises. Adding
        // one wraps the unreached marker round to the lowest height of all.
        for (x, mark) in marks[..width].iter_mut().enumerate() {
            let bar = here[x].wrapping_add(rise);
            let above = |side: &[i32]| side[x].wrapping_add(1) > bar;
            let overlooked = above(north) | above(west) | above(east) | above(south);
            let plain = nodes[x].is_floor() & (bar > here[x]);
            *mark = u8::from((here[x] != UNREACHED) & !(overlooked & plain));
        }
        for (group, eight) in marks.as_chunks::<8>().0.iter().enumerate() {
            let mut left = u64::from_le_bytes(*eight);
            while left != 0 {
                let x = group * 8 + left.trailing_zeros() as usize / 8;
                left &= left - 1;
                let node = nodes[x];
                let mut overlooked = false;
                for (n, offset) in offsets.into_iter().enumerate() {
                    let height = heights[(start + x).wrapping_add(offset)];
                    let length = if n < 4 { step } else { grid.moves.diagonal() };
                    overlooked |= (node.exits() >> n & 1 == 1)
                        & (height != UNREACHED)
                        & outweighs(i64::from(height) - i64::from(here[x]), length * i32::from(node.cost()));
                }
                if !overlooked || node.cost() == 0 {
                    seeds.push(seed_at(start + x));
                }
            }
        }
    }
    // The sieve knew nothing of these cells, so whatever leant on them stands for itself.
    for &cell in scan.avoided.iter().chain(scan.tolled) {
        let round = cell.neighbours().into_iter().chain([cell]).filter_map(|near| layout.index(near));
        seeds.extend(round.filter(|&at| heights[at] != UNREACHED).map(seed_at));
    }
}
