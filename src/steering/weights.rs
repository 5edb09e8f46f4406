//! A weight vector on each agent.
//!
//! All that an agent is, to the plugin, is a short list of wants. Each names an attractor, and gives it a
//! weight: positive to be drawn to it, negative to keep away. A goblin's list might be the player at 1,
//! gold at 2 if it is within six steps, and fire at -1.5 within two. A different list is a different monster.

use bevy::prelude::*;

use super::{Agent, AttractorId, Commitment, NextStep, Position, Survey, Target};
use crate::field::Coefficient;

/// A weight is kept as a whole number of ten-thousandths, so that every machine gets the same sums.
const PARTS: f64 = 10_000.0;
const HEAVIEST: f64 = 1000.0;
/// The longest range, in steps. With [`HEAVIEST`] and [`Weights::MOST`] a sum still fits in 64 bits.
const LONGEST_RANGE: u32 = 20_000_000;

/// Makes an entity an agent. It steps to where the sum of these wants is lowest.
///
/// The first want with no range whose goals it can reach is its **lead**, which it follows alone
/// when the wants cancel out. So put what matters most first; later ones serve as fallbacks.
/// A heavier want can pull it aside, but once it stalls there it goes on to its lead. To hold it at bait,
/// change to weights in which the bait is the lead.
/// To keep it out of somewhere, use a [limit](Want::as_limit), or make those tiles costly or impassable.
///
/// Replace the component to change its mind, and remove it to make the entity no agent. Give the
/// entity a [`Position`] too, or it starts at (0, 0). The other components that come with it are
/// [`Agent`] (how it moves), [`Survey`] (its last sum), [`Commitment`] (where it stalled) and
/// [`NextStep`], in which the plugin says where it should go.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Position, Agent, Commitment, Survey, NextStep)]
pub struct Weights(pub Vec<Want>);

impl Weights {
    /// Wants beyond this many are left out, with a warning.
    pub const MOST: usize = 32;

    /// These wants, in order.
    pub fn new(wants: impl IntoIterator<Item = Want>) -> Self {
        Self(wants.into_iter().collect())
    }
}

/// One term of an agent's sum.
///
/// | Want | Adds to the sum | So the agent |
/// | --- | --- | --- |
/// | Positive weight | weight × distance | Goes there from anywhere |
/// | Negative weight | \|weight\| × the [flee map](crate::field::Field::flee) | Runs for the best refuge, past the threat if need be |
/// | Either, [`within`](Want::within) R | weight × the lesser of distance and R | Is drawn from R steps away, or repelled until it is R away |
///
/// Simply going uphill from a threat ends in the nearest corner. A flee map makes the cells that are far from
/// the threat its goals, and the farther the better, so a long way round to open ground beats a dead end close by.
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
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(remote = "Self"))]
#[must_use]
pub struct Want {
    pub(crate) attractor: AttractorId,
    /// The weight, times [`PARTS`].
    parts: i32,
    range: Option<u32>,
    // The rest refine it, and most wants leave them alone.
    target: Target,
    pub(crate) near_enough: u32,
    pub(crate) is_urgent: bool,
    is_limit: bool,
    pub(crate) or_nearest: bool,
    coefficient: Coefficient,
    tag: u32,
}

impl Want {
    /// For the attractor `A`. The weight is kept to four decimals, within ±1000. A want is left out if its weight is 0,
    /// or if it has no range and the agent cannot reach its goals. It is left out with a warning if `A` was never [added](super::SteeringApp).
    pub fn of<A: 'static>(weight: impl Into<f64>) -> Self {
        Self::for_attractor(AttractorId::of::<A>(), weight.into())
    }

    pub(crate) fn for_attractor(attractor: AttractorId, weight: f64) -> Self {
        Self {
            attractor,
            target: Target::Goals(0),
            parts: 0,
            range: None,
            near_enough: 0,
            is_urgent: false,
            is_limit: false,
            or_nearest: false,
            coefficient: Coefficient::default(),
            tag: 0,
        }
        .weighing(weight)
    }

    /// For the nearest other agent of its [flock](Agent::flock), within `range` steps. This has no
    /// stored map: each agent searches the cells round it, so keep the range short.
    pub fn flock(weight: impl Into<f64>, range: u32) -> Self {
        /// No attractor is ever added for this type, so the want reads no stored map.
        struct Flock;
        Self::of::<Flock>(weight).to(Target::Flock).within(range)
    }

    /// With another weight.
    pub fn weighing(self, weight: impl Into<f64>) -> Self {
        Self { parts: (weight.into().clamp(-HEAVIEST, HEAVIEST) * PARTS).round() as i32, ..self }
    }

    /// Makes it count only within this many steps of a goal.
    pub fn within(self, steps: u32) -> Self {
        Self { range: Some(steps.min(LONGEST_RANGE)), ..self }
    }

    /// Reads another of the attractor's maps, such as that to one team's goals or to a single cell.
    #[inline]
    pub fn to(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Makes this many steps from a goal as good as being there, as for keeping company.
    pub fn near_enough(self, steps: u32) -> Self {
        Self { near_enough: steps.min(LONGEST_RANGE), ..self }
    }

    /// When the way is shut, the agent goes as near to a goal as it can, as the crow flies, and waits there.
    /// It does nothing for a want that has a range, or that flees.
    pub fn or_nearest(self) -> Self {
        Self { or_nearest: true, ..self }
    }

    /// For a want that flees: how much risk the agent takes to reach a distant refuge.
    pub fn fleeing_by(self, coefficient: Coefficient) -> Self {
        Self { coefficient, ..self }
    }

    /// If this is the agent's lead, it may push through a queue of agents that are waiting for something else.
    pub fn urgent(self, urgent: bool) -> Self {
        Self { is_urgent: urgent, ..self }
    }

    /// Makes it a hard limit: the agent takes no step that raises this want's share of the sum, even
    /// when it has [committed](super::StepRule::Commit). So a negative weight keeps it out of the range, and a positive one
    /// with [`near_enough`](Want::near_enough) is a leash.
    pub fn as_limit(self) -> Self {
        Self { is_limit: true, ..self }
    }

    /// See [`Want::as_limit`].
    pub fn is_limit(&self) -> bool {
        self.is_limit
    }

    /// The same weight and range, for the attractor that `other` is for, as when a hunter changes its prey.
    pub fn for_same_as(self, other: &Want) -> Self {
        Self { attractor: other.attractor, target: other.target, ..self }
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
    #[inline]
    pub fn target(&self) -> Target {
        self.target
    }

    /// The coefficient of its flee map, if it reads one.
    #[inline]
    pub fn flight(&self) -> Option<Coefficient> {
        (self.parts < 0 && self.range.is_none()).then_some(self.coefficient)
    }

    #[inline]
    pub(crate) fn is_weightless(&self) -> bool {
        self.parts == 0
    }

    /// The weight as sums use it, times [`PARTS`].
    #[inline]
    pub(crate) fn whole_weight(&self) -> i64 {
        self.parts.into()
    }
}
