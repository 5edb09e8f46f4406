//! What the player can do, and why it may not be done.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::field::Cell;
use crate::files::Problem;
use crate::rules::RuleSet;

/// One of the eight ways to step. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the points of the compass explain themselves")]
pub enum Direction {
    North,
    West,
    East,
    South,
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

impl Direction {
    /// In the order of [`Cell::STEPS`].
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [North, West, East, South, NorthWest, NorthEast, SouthWest, SouthEast]
    };

    /// What it adds to a cell.
    pub fn step(self) -> Cell {
        Cell::STEPS[self as usize]
    }

    /// The way from a cell to its neighbour.
    pub fn between(from: Cell, to: Cell) -> Option<Direction> {
        Self::ALL.into_iter().find(|direction| from + direction.step() == to)
    }
}

/// One turn's action by the player. Items go by their names in the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Lets the turn pass.
    Wait,
    /// Steps, attacks what is there, trades places with an ally, or opens the door. It refuses to step into deadly terrain, such as lava.
    Move(Direction),
    /// As `Move`, but into deadly terrain too.
    Plunge(Direction),
    /// Strikes the nearest monster that way, as far off as the weapon reaches.
    Strike(Direction),
    /// Pushes the monster that way one cell back.
    Shove(Direction),
    /// One step of auto-explore.
    Explore,
    /// Takes the stairs underfoot.
    Descend,
    /// Closes the open door that way.
    Close(Direction),
    /// Buys this from the wares at the stairs underfoot.
    Buy(String),
    /// Drinks, eats or reads one of these.
    Use(String),
    /// Puts this on, or takes it off.
    Equip(String),
    /// Drops all of these.
    Drop(String),
    /// Throws one of these, or a small pile of gold, towards a cell.
    Throw(String, Cell),
    /// Shoots the equipped bow towards a cell.
    Shoot(Cell),
    /// Tells every ally on the level.
    Order(Order),
    /// Takes this boon, of those on offer since the last descent. Nothing else moves.
    Choose(String),
    /// Sells one of these, which must be spare gear, at the stairs underfoot.
    Sell(String),
}

/// What the player can tell allies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Keep near the player, and come downstairs.
    Follow,
    /// Each stays where it is.
    Stay,
    /// Go there, and stay.
    GoTo(Cell),
}

impl Action {
    /// What a key means to `downhill sim`: `hjklyubn` move, `.` waits, `x` explores, `>` descends.
    pub fn from_key(key: char) -> Option<Action> {
        match key {
            '.' => Some(Action::Wait),
            'x' => Some(Action::Explore),
            '>' => Some(Action::Descend),
            _ => "khljyubn".find(key).map(|place| Action::Move(Direction::ALL[place])),
        }
    }
}

/// Why an action was not taken, in words for the player. No turn has passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub(crate) String);

impl<T: Into<String>> From<T> for Refusal {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// Whether the rules have every item that the actions in this file name.
pub(crate) fn check_actions(
    actions: &[Action],
    rules: &RuleSet,
    file: &str,
    text: &str,
) -> Result<(), Problem> {
    use Action::*;
    actions.iter().try_for_each(|action| match action {
        Use(item) | Equip(item) | Drop(item) | Buy(item) | Sell(item) | Throw(item, _) => rules
            .item_named(item)
            .map(drop)
            .map_err(|cause| Problem::new(file, cause).at_first(&format!("{item:?}"), text)),
        _ => Ok(()),
    })
}
