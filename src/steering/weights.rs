//! The weight vector: what an agent wants, and how much.

use std::any::TypeId;

use bevy::prelude::*;

use super::binding::Binding;
use super::demand::Slot;
use super::{Agent, Commitment, NextStep, Position, Survey};
use crate::field::{Cell, Coefficient};

/// Weights are kept in this many parts.
const PARTS: f64 = 10_000.0;
const HEAVIEST: f64 = 1000.0;
/// No map holds more, and with [`HEAVIEST`] and [`Weights::MOST`] a sum still fits in 64 bits.
const LONGEST_RANGE: u32 = 20_000_000;

/// Makes an entity an agent. It steps to where the sum of these wants is lowest.
///
/// The first want with no range whose goals it can reach is its **lead**, which it follows alone
/// when the wants cancel out. So put what matters most first; later ones serve as fallbacks.
/// Other wants bend its way and delay it, but however heavy they are, it gets to its lead in the end.
/// To keep it out of somewhere, use a [limit](Want::as_limit), or make those tiles dear or impassable.
///
/// Replace the component to change its mind, and remove it to make the entity no agent. Give the
/// entity a [`Position`] too, or it starts at (0, 0).
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Position, Agent, Commitment, Binding, Survey, NextStep)]
pub struct Weights(pub Vec<Want>);

impl Weights {
    /// Wants beyond this many are left out.
    pub const MOST: usize = 32;

    /// These wants, in order.
    pub fn new(wants: impl IntoIterator<Item = Want>) -> Self {
        Self(wants.into_iter().collect())
    }
}

/// Which of an attractor's maps a want reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// None, so the want is left out.
    Nothing,
    /// The attractor's goals of this [group](super::Attractor::set_group). The default is group 0.
    Goals(u32),
    /// This one cell, whatever the attractor's goals are. All who want it share a map, which is
    /// filled only out to them, so there may be thousands of places. On a grid of more than 10,000
    /// cells, a flight from it, or from [`Target::GoalsBut`], ends 32 cells away.
    Place(Cell),
    /// That group without the goal at this cell, for an agent that is itself one of the goals.
    GoalsBut(u32, Cell),
    /// See [`Want::flock`].
    Flock,
}

/// One term of an agent's sum.
///
/// | Want | Adds to the sum | So the agent |
/// | --- | --- | --- |
/// | Positive weight | weight × distance | Goes there from anywhere |
/// | Negative weight | \|weight\| × the [flee map](crate::field::Field::flee) | Runs for the best refuge, past the threat if need be |
/// | Either, [`within`](Want::within) R | weight × the lesser of distance and R | Is drawn from R steps away, or repelled until it is R away |
///
/// ```
/// # use downhill::steering::{Want, Weights};
/// # struct Player; struct Gold; struct Fire;
/// let greedy = Weights::new([
///     Want::of::<Player>(1.0),
///     Want::of::<Gold>(2.0).within(6), // near gold outweighs the player
///     Want::of::<Fire>(-1.5).within(2),
///     Want::flock(-0.3, 2), // it keeps a little apart from the others
/// ]);
/// assert!(greedy[1].weight() > greedy[0].weight());
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Want {
    pub(super) attractor: TypeId,
    pub(super) target: Target,
    pub(super) parts: i32,
    pub(super) range: Option<u32>,
    pub(super) flat: u32,
    pub(super) urgent: bool,
    pub(super) limit: bool,
    coefficient: Coefficient,
    tag: u32,
    /// Where its map was when it was last bound. Whatever may lead to another map clears it.
    pub(super) slot: Slot,
}

/// Whether they have been bound makes no difference.
impl PartialEq for Want {
    fn eq(&self, other: &Self) -> bool {
        let terms =
            |&Want { attractor, target, parts, range, flat, urgent, limit, coefficient, tag, slot: _ }| {
                (attractor, target, parts, range, flat, urgent, limit, coefficient, tag)
            };
        terms(self) == terms(other)
    }
}

impl Want {
    /// For the attractor `A`. The weight is kept to four decimals, within ±1000. A want is left out
    /// if `A` was never [added](super::SteeringApp), if its weight is 0, or if it has no range and the agent cannot reach its goals.
    pub fn of<A: 'static>(weight: impl Into<f64>) -> Self {
        Self {
            attractor: TypeId::of::<A>(),
            target: Target::Goals(0),
            parts: 0,
            range: None,
            flat: 0,
            urgent: false,
            limit: false,
            coefficient: Coefficient::default(),
            tag: 0,
            slot: Slot::default(),
        }
        .weighing(weight)
    }

    /// For the nearest other agent of its [flock](Agent::flock), within `range` steps. This has no
    /// stored map: each agent searches the cells round it, so keep the range short.
    pub fn flock(weight: impl Into<f64>, range: u32) -> Self {
        Self::of::<Target>(weight).to(Target::Flock).within(range)
    }

    /// With another weight.
    pub fn weighing(self, weight: impl Into<f64>) -> Self {
        Self { parts: (weight.into().clamp(-HEAVIEST, HEAVIEST) * PARTS).round() as i32, ..self.unbound() }
    }

    /// Makes it count only within this many steps of a goal.
    pub fn within(self, steps: u32) -> Self {
        Self { range: Some(steps.min(LONGEST_RANGE)), ..self.unbound() }
    }

    /// Reads another of the attractor's maps.
    #[inline]
    pub fn to(self, target: Target) -> Self {
        if target == self.target { self } else { Self { target, ..self.unbound() } }
    }

    /// Makes this many steps from a goal as good as being there, as for keeping company.
    pub fn near_enough(self, steps: u32) -> Self {
        Self { flat: steps.min(LONGEST_RANGE), ..self }
    }

    /// For a flight: how much risk it takes to reach a distant refuge.
    pub fn fleeing_by(self, coefficient: Coefficient) -> Self {
        Self { coefficient, ..self.unbound() }
    }

    /// As a lead, gives right of way through a stalled queue for something else.
    pub fn urgent(self, urgent: bool) -> Self {
        Self { urgent, ..self }
    }

    /// Makes it a hard limit: the agent takes no step that raises this want's share of the sum, even
    /// when it has committed. So a negative weight keeps it out of the range, and a positive one
    /// with [`near_enough`](Want::near_enough) is a leash.
    pub fn as_limit(self) -> Self {
        Self { limit: true, ..self }
    }

    /// See [`Want::as_limit`].
    pub fn is_limit(&self) -> bool {
        self.limit
    }

    /// The same want, for the attractor that `other` is for.
    pub fn for_same_as(self, other: &Want) -> Self {
        Self { attractor: other.attractor, target: other.target, ..self.unbound() }
    }

    /// With a number of your own, which the plugin only keeps.
    pub fn tagged(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// See [`Want::tagged`].
    pub fn tag(&self) -> u32 {
        self.tag
    }

    /// Negative for what it shuns.
    pub fn weight(&self) -> f64 {
        f64::from(self.parts) / PARTS
    }

    /// Whether its weight is positive.
    #[inline]
    pub fn attracts(&self) -> bool {
        self.parts > 0
    }

    /// See [`Want::within`].
    #[inline]
    pub fn range(&self) -> Option<u32> {
        self.range
    }

    /// See [`Want::to`].
    pub fn target(&self) -> Target {
        self.target
    }

    /// The coefficient of its flee map, if it reads one.
    #[inline]
    pub fn flight(&self) -> Option<Coefficient> {
        (self.parts < 0 && self.range.is_none()).then_some(self.coefficient)
    }

    #[inline]
    fn unbound(self) -> Self {
        Self { slot: Slot::default(), ..self }
    }

    /// A flee map is already turned over, so it counts by its size.
    #[inline]
    pub(super) fn factor(&self) -> i64 {
        if self.range.is_none() { self.parts.abs() } else { self.parts }.into()
    }
}
