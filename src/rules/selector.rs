//! Who, or where: one selector for attractors, conditions, abilities and outcomes.

use serde::Deserialize;

use super::names::Named;
use super::numbers::{Positive, Share, Whole};
use super::{Effect, ItemSet, KindId, LayerSet, MapId, SideId};
use crate::dungeon::TerrainId;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(crate) enum Selector {
    Me,
    Player,
    /// One of a hostile side, or one that has lately attacked it.
    #[default]
    Foe,
    /// Another of its side.
    Friend,
    Anyone,
    Quarry,
    /// The last to attack it.
    Attacker,
    /// Of this name or tag.
    Monster(Named<Vec<KindId>>),
    Side(Named<SideId>),
    Under(Effect),
    Asleep,
    Heavy,
    /// Its kind is drawn to that map, in one state or another.
    Wants(Named<MapId>),
    /// It has its mind on a foe, and on nothing else.
    Hunting,
    /// Its last act was a step.
    Moving,
    /// It has taken this many blows since it last attacked, and got no nearer for them.
    Unanswered(Positive),
    /// Attached to the one who asks or carried by it, or the other way round.
    Tied,
    /// Not counting what the player has equipped.
    Carrying(Named<ItemSet>),
    /// Standing in such a cell.
    On(Box<Selector>),
    Hurt(Box<Selector>),
    HealthBelow(Share),
    Weakest(Box<Selector>),

    // These pick cells.
    Item(Named<ItemSet>),
    Terrain(Named<TerrainId>),
    /// Where a layer of this name or tag is thick.
    Layer(Named<LayerSet>),
    /// Part of a square of this side with no wall or door in it.
    Open(Whole<2, 5>),
    /// A creature stands there.
    Occupied,
    Unvisited(Box<Selector>),
    /// The next cell on the way to such a creature, walls or no.
    Towards(Box<Selector>),

    // These pick what the selectors inside them do.
    InSight(Box<Selector>),
    Nearest(Box<Selector>),
    Not(Box<Selector>),
    Any(Vec<Selector>),
    All(Vec<Selector>),
}

impl Selector {
    pub fn parts(&self) -> &[Selector] {
        use Selector::*;
        match self {
            On(one) | Hurt(one) | Weakest(one) | Unvisited(one) | Towards(one) | InSight(one)
            | Nearest(one) | Not(one) => std::slice::from_ref(one),
            Any(all) | All(all) => all,
            _ => &[],
        }
    }

    pub(super) fn parts_mut(&mut self) -> &mut [Selector] {
        use Selector::*;
        match self {
            On(one) | Hurt(one) | Weakest(one) | Unvisited(one) | Towards(one) | InSight(one)
            | Nearest(one) | Not(one) => std::slice::from_mut(one),
            Any(all) | All(all) => all,
            _ => &mut [],
        }
    }

    /// Whether it, or any inside it, passes `test`.
    pub fn has(&self, test: &impl Fn(&Selector) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.has(test))
    }

    /// Whether all that it picks must pass one of the selectors that `test` accepts.
    pub fn implies(&self, test: &impl Fn(&Selector) -> bool) -> bool {
        match self {
            _ if test(self) => true,
            Selector::Not(_) | Selector::On(_) | Selector::Towards(_) => false,
            Selector::Any(all) => all.iter().all(|part| part.implies(test)),
            _ => self.parts().iter().any(|part| part.implies(test)),
        }
    }

    pub fn picks_cells(&self) -> bool {
        use Selector::*;
        match self {
            Item(_) | Terrain(_) | Layer(_) | Open(_) | Occupied | Unvisited(_) | Towards(_) => true,
            InSight(_) | Nearest(_) | Not(_) | Any(_) | All(_) => {
                self.parts().first().is_some_and(Self::picks_cells)
            }
            _ => false,
        }
    }

    /// Whether two of one side could get different answers.
    pub fn is_personal(&self) -> bool {
        use Selector::*;
        self.has(&|part| {
            matches!(
                part,
                Me | Quarry
                    | Attacker
                    | Tied
                    | Towards(_)
                    | Weakest(_)
                    | Unvisited(_)
                    | InSight(_)
                    | Nearest(_)
            )
        })
    }

    pub fn depends_on_side(&self) -> bool {
        self.has(&|part| matches!(part, Selector::Foe | Selector::Friend))
    }
}
