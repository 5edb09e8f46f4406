//! Which exits are worth trying, given the step that led into a cell.
//!
//! Most of a cell's neighbours are as near by some other way, and will be found by it. On plain
//! ground a straight step need only go straight on, unless it has just cleared the corner of a
//! wall, and a diagonal one need only fan out into three. So a fill looks at little more than one
//! neighbour for each cell, and not eight.

use super::{Cell, Moves};

/// By the step in, and then by the cell's exits.
pub(super) type Onward = [[u8; 256]; 8];

#[derive(Clone, Copy)]
enum Pruning {
    /// Only the step back is useless.
    Back,
    /// So is a cell that the last one touched, as long as a diagonal costs no more than a step.
    Touched,
    /// So is one that an equal way round reaches, as long as every cell near costs the same.
    Equal,
}

static BACK: Onward = table(Pruning::Back);
static TOUCHED: Onward = table(Pruning::Touched);
static EQUAL: Onward = table(Pruning::Equal);

/// The tables for plain cells and for the rest.
pub(super) fn tables(moves: Moves) -> (&'static Onward, &'static Onward) {
    match moves {
        Moves::Four => (&BACK, &BACK),
        Moves::Eight => (&EQUAL, &TOUCHED),
        Moves::Octile => (&EQUAL, &BACK),
    }
}

const fn table(pruning: Pruning) -> Onward {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 * 8 {
        let (step_in, exits, step_out) = (entry >> 11, entry >> 3 & 255, entry & 7);
        if exits >> step_out & 1 == 1
            && is_worth_trying(Cell::STEPS[step_in], Cell::STEPS[step_out], exits, pruning)
        {
            table[step_in][exits] |= 1 << step_out;
        }
        entry += 1;
    }
    table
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
