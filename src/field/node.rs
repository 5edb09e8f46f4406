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
}
