//! Which exits are worth trying, given the step that led into a cell.
//!
//! Most of a cell's neighbours are as near by some other way, and will be found by it. On plain
//! ground a straight step need only go straight on, unless it has just cleared the corner of a
//! wall, and a diagonal one need only fan out into three. So a fill looks at little more than one
//! neighbour for each cell, and not eight.

use super::node::Node;
use super::{Cell, Moves};

/// By the node, which is floor, and then by the step in.
pub(super) struct Onward([[u8; 8]; Node::FLOORS]);

#[derive(Clone, Copy)]
enum Pruning {
    /// Only the step back is useless.
    Back,
    /// So is a cell that the last one touched, as long as a diagonal costs no more than a step.
    Touched,
    /// So is one that an equal way round reaches, as long as every cell near costs the same.
    Equal,
}

impl Onward {
    pub fn of(moves: Moves) -> &'static Onward {
        static FOUR: Onward = Onward::new(Pruning::Back, Pruning::Back);
        static EIGHT: Onward = Onward::new(Pruning::Equal, Pruning::Touched);
        static OCTILE: Onward = Onward::new(Pruning::Equal, Pruning::Back);
        match moves {
            Moves::Four => &FOUR,
            Moves::Eight => &EIGHT,
            Moves::Octile => &OCTILE,
        }
    }

    /// For a dear cell, ask about floor with the same exits.
    #[inline(always)]
    pub fn exits(&self, node: Node, step_in: usize) -> u8 {
        self.0[node.index()][step_in]
    }

    const fn new(plain: Pruning, rough: Pruning) -> Self {
        let mut table = [[0; 8]; Node::FLOORS];
        let mut entry = 0;
        while entry < 8 * 256 * 8 {
            let (step_in, exits, step_out) = (entry >> 11, entry >> 3 & 255, entry & 7);
            let (came, goes, bit) =
                (Cell::STEPS[step_in], Cell::STEPS[step_out], exits as u8 & 1 << step_out);
            if bit != 0 && is_worth_trying(came, goes, exits, plain) {
                table[Node::plain(exits as u8).index()][step_in] |= bit;
            }
            if bit != 0 && is_worth_trying(came, goes, exits, rough) {
                table[Node::new(exits as u8, 1).index()][step_in] |= bit;
            }
            entry += 1;
        }
        Self(table)
    }
}

const fn is_worth_trying(came: Cell, goes: Cell, exits: usize, pruning: Pruning) -> bool {
    let ahead = came.x * goes.x + came.y * goes.y;
    if came.x == -goes.x && came.y == -goes.y {
        return false;
    }
    let straight = came.x == 0 || came.y == 0;
    // After a straight step: the side that this exit leans to, and whether the cell behind on that
    // side keeps the last cell from cutting across.
    let side = Cell::new(goes.x * came.y.abs(), goes.y * came.x.abs());
    let cleared_corner =
        straight && ahead >= 0 && !has_exit(exits, Cell::new(side.x - came.x, side.y - came.y));
    let straight_on = side.x == 0 && side.y == 0;
    match pruning {
        Pruning::Back => true,
        Pruning::Touched => ahead > 0 || cleared_corner || (!straight && ahead == 0),
        Pruning::Equal if straight => straight_on || cleared_corner,
        Pruning::Equal => ahead > 0,
    }
}

const fn has_exit(exits: usize, step: Cell) -> bool {
    let mut n = 0;
    while Cell::STEPS[n].x != step.x || Cell::STEPS[n].y != step.y {
        n += 1;
    }
    exits >> n & 1 == 1
}

/// A queued cell: its index, and the step that led into it.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival(pub u32);

impl Arrival {
    /// The index has 29 bits.
    pub const MOST_CELLS: usize = 1 << 29;

    /// For a cell whose every exit will be tried, so that the step in does not matter.
    #[inline]
    pub fn anyhow(at: usize) -> Self {
        Self((at as u32) << 3)
    }

    #[inline]
    pub fn at(self) -> usize {
        (self.0 >> 3) as usize
    }

    #[inline]
    pub fn step(self) -> usize {
        (self.0 & 7) as usize
    }
}

/// For each step, what to add to a shifted index to make the arrival that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Strides([u32; 8]);

impl Strides {
    pub fn new(offsets: [usize; 8]) -> Self {
        Self(std::array::from_fn(|step| (offsets[step] as u32) << 3 | step as u32))
    }

    /// Takes the lowest step out of `exits`, which must not be empty.
    #[inline]
    pub fn take(&self, at: usize, exits: &mut u32) -> Arrival {
        let step = exits.trailing_zeros() as usize & 7;
        *exits &= *exits - 1;
        Arrival(((at as u32) << 3).wrapping_add(self.0[step]))
    }
}
