//! What a state is made of: wants, acts, and the conditions that lead to it.

use serde::Deserialize;

use super::names::Named;
use super::numbers::{Amount, Flee, Radius, Share, WeightRange};
use super::{Effect, ItemSet, MapId, StateId};
use crate::dungeon::Terrain;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WantRule {
    pub map: Named<MapId>,
    pub weight: WeightRange,
    pub range: Option<Amount>,
    pub flee: Option<Flee>,
}

/// Something to try before moving. The first that can be done is the monster's act.
#[derive(Clone, Debug, Deserialize)]
pub(crate) enum ListedAct {
    /// Strike the player if in reach, whatever the lead is.
    Attack,
    /// Shoot the player if in range with a clear line.
    Shoot,
    /// Take such items from the player, if in reach.
    Steal(Named<ItemSet>),
    /// Add such items to the hoard, if at the lair.
    Stash(Named<ItemSet>),
    /// Drink a potion that heals, if hurt.
    Drink,
    /// Eat food, and stay busy for this many more turns.
    Eat(Amount),
    /// Tell the monsters within this many steps where the player was. Once in each spell in a state.
    Call(Radius),
    /// Stay put, awake.
    Wait,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum Condition {
    SeesPlayer,
    /// The player sees this monster.
    Watched,
    /// True if never seen.
    UnseenFor(Amount),
    HearsNoise,
    /// Another monster has just called to it.
    Called,
    /// It has lost health since it last thought.
    Hurt,
    /// The player has struck or shoved it, this turn or so many before.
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
    InStateFor(Amount),
    /// Others have stood in its way for this many turns on end.
    BlockedFor(Amount),
    Carries(Named<ItemSet>),
    On(Terrain),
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
            Condition::Reaches(map) => Some((map.id, None)),
            _ => None,
        }
    }

    /// Calls `visit` on this condition and on all inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Condition)) {
        visit(self);
        match self {
            Condition::Not(inner) => inner.walk(visit),
            Condition::Any(inner) | Condition::All(inner) => inner.iter().for_each(|it| it.walk(visit)),
            _ => {}
        }
    }

    pub(super) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Condition)) {
        visit(self);
        match self {
            Condition::Not(inner) => inner.walk_mut(visit),
            Condition::Any(inner) | Condition::All(inner) => {
                inner.iter_mut().for_each(|it| it.walk_mut(visit))
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Transition {
    /// Left out, it means any state.
    pub from: Option<Vec<Named<StateId>>>,
    /// Left out, it goes back to its `awake` state, and tries the transitions from there at once.
    pub to: Option<Named<StateId>>,
    #[serde(default)]
    pub when: Vec<Condition>,
}
