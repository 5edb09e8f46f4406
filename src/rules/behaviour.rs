//! What a state is made of: wants, acts, and the conditions that lead to it.

use serde::{Deserialize, Deserializer};

use super::names::Named;
use super::numbers::{Amount, Flee, Radius, Share, WeightRange, Whole};
use super::{Effect, ItemSet, MapId, Outcome, Selector, StateId};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WantRule {
    pub map: Named<MapId>,
    pub weight: WeightRange,
    pub range: Option<Amount>,
    pub flee: Option<Flee>,
    /// This many steps from a goal is as good as being there.
    pub near: Option<Amount>,
    /// It neither attacks nor picks up.
    #[serde(default)]
    pub passive: bool,
    /// No step may raise its share of the sum.
    #[serde(default)]
    pub limit: bool,
    /// It is one of those that the kind has in every state.
    #[serde(skip)]
    pub standing: bool,
}

/// Something to try before moving. The first that can be done is the monster's act.
#[derive(Clone, Debug, Deserialize)]
pub(crate) enum ListedAct {
    /// Strike a foe in reach, whatever the lead is.
    Attack,
    /// Use this ability, if it is ready and has a target.
    Use(Named<u16>),
    /// The same, for each of its abilities in order.
    UseAny,
    /// Add such items to the hoard, if at the lair.
    Stash(Named<ItemSet>),
    /// Drink a potion that heals, if hurt.
    Drink,
    /// Eat food, and stay busy for this many more turns.
    Eat(Amount),
    /// Tell the monsters within this many steps where its quarry was. Once in each spell in a state.
    Call(Radius),
    /// Stay put, awake.
    Wait,
}

/// A chance that is drawn apart from the kind's others.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(from = "Share")]
pub(crate) struct Odds {
    pub share: Share,
    pub number: u16,
}

impl From<Share> for Odds {
    fn from(share: Share) -> Self {
        Self { share, number: 0 }
    }
}

impl std::fmt::Debug for Odds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.share.fmt(f)
    }
}

/// The selector that a condition such as `Carries("gold")` is short for. It is shown as it was written.
#[derive(Clone, PartialEq)]
pub(crate) struct Shorthand {
    written: String,
    pub who: Selector,
}

impl Shorthand {
    fn carrying<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = String::deserialize(deserializer)?;
        Ok(Self { who: Selector::Carrying(Named::new(&written)), written })
    }

    fn standing_on<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = String::deserialize(deserializer)?;
        Ok(Self { who: Selector::On(Selector::Terrain(Named::new(&written)).into()), written })
    }
}

impl std::fmt::Debug for Shorthand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.written.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum Condition {
    SeesPlayer,
    /// Then one of them is its quarry.
    SeesFoe,
    Sees(Selector),
    /// Within this many cells, seen or not.
    Near(Selector, Whole<0, 50>),
    /// This many or more are within this many cells.
    AtLeast(Amount, Selector, Whole<0, 50>),
    Am(Selector),
    /// The player sees this monster.
    Watched,
    /// Turns since it saw its quarry. True if never.
    UnseenFor(Amount),
    HearsNoise,
    /// Another monster has just called to it.
    Called,
    /// It has lost health since it last thought.
    Hurt,
    /// It was struck or shoved, this turn or so many before.
    AttackedWithin(Amount),
    /// Its state runs from something.
    Fleeing,
    HealthBelow(Share),
    HealthAbove(Share),
    /// Turns since it ate.
    HungerAbove(Amount),
    Within(Named<MapId>, Amount),
    /// There is a way to one of the map's goals.
    Reaches(Named<MapId>),
    /// It can get no nearer to them.
    Arrived(Named<MapId>),
    Chance(Odds),
    Remembers(String),
    /// That ability has cooled down, and has ammunition.
    Ready(Named<u16>),
    /// The player has told it to stay, or to go somewhere.
    Posted,
    InStateFor(Amount),
    /// Others have stood in its way for this many turns on end.
    BlockedFor(Amount),
    #[serde(deserialize_with = "Shorthand::carrying")]
    Carries(Shorthand),
    #[serde(deserialize_with = "Shorthand::standing_on")]
    On(Shorthand),
    Is(Effect),
    Leads,
    /// Its leader is dead, and none succeeded.
    PackBroken,
    Not(Box<Condition>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
}

impl Condition {
    /// The map that it reads, and how far.
    pub fn reading(&self) -> Option<(MapId, Option<u32>)> {
        match self {
            Condition::Within(map, range) => Some((map.id, Some(range.0))),
            Condition::Reaches(map) | Condition::Arrived(map) => Some((map.id, None)),
            _ => None,
        }
    }

    /// Calls `visit` on this condition and on all inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Condition)) {
        visit(self);
        match self {
            Condition::Not(inner) => inner.walk(visit),
            Condition::Any(inner) | Condition::All(inner) => {
                for it in inner.iter() {
                    it.walk(visit);
                }
            }
            _ => {}
        }
    }

    pub(super) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Condition)) {
        visit(self);
        match self {
            Condition::Not(inner) => inner.walk_mut(visit),
            Condition::Any(inner) | Condition::All(inner) => {
                for it in inner.iter_mut() {
                    it.walk_mut(visit);
                }
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TransitionRule {
    /// Left out, it means any state.
    pub from: Option<Vec<Named<StateId>>>,
    /// States that it does not fire from.
    #[serde(default)]
    pub except: Vec<Named<StateId>>,
    /// Left out, it goes back to its `awake` state, and tries the transitions from there at once.
    pub to: Option<Named<StateId>>,
    #[serde(default)]
    pub when: Vec<Condition>,
    /// What befalls the monster each time that it fires.
    #[serde(default)]
    pub then: Vec<Outcome>,
    /// In place of all the rest: this habit's transitions stand here.
    pub habit: Option<Named<usize>>,
}
