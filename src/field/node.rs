//! All that a fill reads about a cell, in two bytes.

/// The low byte has bit `n` set if `Cell::STEPS[n]` leads to a cell that can be entered. The high
/// byte is one of the three below, or one more than a cost of 2 or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(u16);

/// Floor with nothing but floor and wall round it.
const PLAIN: u8 = 0;
const FLOOR: u8 = 1;
const SHUT: u8 = 2;

impl Node {
    pub const CLOSED: Node = Node::new(0, 0);
    /// How many different nodes are floor.
    pub const FLOORS: usize = 512;

    /// It is not plain, whatever the cost. A cost of 0 cannot be entered.
    #[inline]
    pub const fn new(exits: u8, cost: u8) -> Self {
        let ground = match cost {
            0 => SHUT,
            1 => FLOOR,
            _ => cost.saturating_add(1),
        };
        Self(u16::from_le_bytes([exits, ground]))
    }

    pub const fn plain(exits: u8) -> Self {
        Self(u16::from_le_bytes([exits, PLAIN]))
    }

    #[inline]
    pub fn exits(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.0 < 256
    }

    /// Whether it costs 1.
    #[inline]
    pub fn is_floor(self) -> bool {
        self.index() < Self::FLOORS
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn cost(self) -> u8 {
        let ground = (self.0 >> 8) as u8;
        if ground > SHUT { ground - 1 } else { u8::from(ground < SHUT) }
    }

    #[inline]
    pub fn with_cost(self, cost: u8) -> Self {
        Self::new(self.exits(), cost)
    }

    /// With its exits worked out from its neighbours, which are in the order of `Cell::STEPS`.
    #[inline(always)]
    pub fn linked(self, near: [Side; 8], diagonals: bool) -> Self {
        let bits = |flag: u8| (0..8).fold(0, |all, n| all | u8::from(near[n].0 & flag != 0) << n);
        let corner = |a: usize, b: usize| u8::from(diagonals & (near[a].0 & near[b].0 & Side::CLEAR != 0));
        let allowed = 0b1111 | corner(0, 1) << 4 | corner(0, 2) << 5 | corner(3, 1) << 6 | corner(3, 2) << 7;
        let floor = if near.iter().fold(Side::PLAIN, |all, it| all & it.0) == 0 { FLOOR } else { PLAIN };
        let ground = if self.is_floor() { floor } else { (self.0 >> 8) as u8 };
        Self(u16::from_le_bytes([bits(Side::OPEN) & allowed, ground]))
    }
}

/// What a cell is to those beside it.
#[derive(Clone, Copy)]
pub(super) struct Side(u8);

impl Side {
    const OPEN: u8 = 1;
    /// Diagonals pass its corners.
    const CLEAR: u8 = 2;
    /// Floor beside it can be plain.
    const PLAIN: u8 = 4;

    #[inline]
    pub fn of(node: Node, blocks: bool) -> Self {
        let flag = |holds: bool, flag: u8| if holds { flag } else { 0 };
        Self(
            flag(node.cost() > 0, Self::OPEN)
                | flag(!blocks, Self::CLEAR)
                | flag(blocks | node.is_floor(), Self::PLAIN),
        )
    }
}
