//! One list of outcomes, for abilities, triggers, transitions, effects and items.

use serde::Deserialize;

use super::names::Named;
use super::numbers::{Amount, Positive, Radius, Share, Whole};
use super::{Effect, ItemId, ItemSet, KindId, Selector, SideId};
use crate::dungeon::{Span, Terrain};

/// Each befalls a target, which may be the user, or an empty cell.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Outcome {
    /// A blow: armour counts, and it makes a noise.
    Damage(Span),
    /// The user's ordinary blow, with its `on_hit`.
    Strike,
    /// Health lost, and nothing more.
    Wound(Positive),
    Heal(Positive),
    /// The user heals by this share of the damage done so far.
    Drain(Share),
    /// Adds to the player's full health, for good.
    Strengthen(Positive),
    /// Takes this much protection off the armour that the player wears, for good.
    Corrode(Positive),
    Grant(Effect, Positive),
    Cure(Effect),
    Die,

    Spawn {
        kind: Named<KindId>,
        count: Option<Whole<1, 20>>,
        under: Option<(Effect, Positive)>,
    },
    /// Half its health goes to a new one of its kind.
    Split,
    Become(Named<KindId>),
    Join(Named<SideId>),
    /// It joins the user's side.
    Convert,

    /// To a free cell within this many, at random.
    Teleport(Whole<1, 50>),
    /// The user goes to the nearest free cell to the target.
    Blink,
    Push(Whole<1, 50>),
    Pull(Whole<1, 50>),

    Steal(Named<ItemSet>),
    Drop(Named<ItemSet>),
    /// New items, on the floor.
    Leave(Named<ItemId>, Positive),
    ChangeTerrain(Terrain),
    Noise(Radius),
    /// Shows the player the level's terrain.
    Reveal,

    Remember(String),
    Forget(String),
    /// The cells round it are no longer `Unvisited`.
    Visit,

    /// The best that the user can pick, in place of the target.
    To(Selector, Vec<Outcome>),
    /// Each that is picked within this many cells of the target, but not the target.
    Around(Radius, Selector, Vec<Outcome>),
    Chance(Share, Vec<Outcome>),

    /// The first release's spelling of `Around`. Loading leaves none.
    Spread(Effect, Positive, Radius),
}

impl Outcome {
    /// Those inside it.
    pub fn parts(&self) -> &[Outcome] {
        match self {
            Outcome::To(_, parts) | Outcome::Around(_, _, parts) | Outcome::Chance(_, parts) => parts,
            _ => &[],
        }
    }

    /// Whether it, or any inside it, passes `test`.
    pub fn has(&self, test: &impl Fn(&Outcome) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.has(test))
    }

    pub fn grants(&self, effect: Effect) -> bool {
        self.has(&|it| matches!(it, Outcome::Grant(granted, _) if *granted == effect))
    }
}

/// Something that a monster can do to another, with the act `Use`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ability {
    #[serde(skip)]
    pub name: String,
    pub who: Selector,
    pub range: Span,
    /// Turns that must pass between two uses.
    pub cooldown: Amount,
    /// Turns for which its cells are marked before it strikes them.
    pub wind_up: Whole<0, 100>,
    /// The outcomes befall every cell this near to where it strikes.
    pub radius: Whole<0, 10>,
    /// It flies, and strikes the first creature in its way.
    pub missile: bool,
    /// One is spent each time, and lies where it struck.
    pub ammo: Option<Named<ItemId>>,
    /// For the log, as "spits at".
    pub says: Option<String>,
    pub outcomes: Vec<Outcome>,
}

impl Default for Ability {
    fn default() -> Self {
        Self {
            name: String::new(),
            who: Selector::Foe,
            range: Span::new(0, 1),
            cooldown: Whole(0),
            wind_up: Whole(0),
            radius: Whole(0),
            missile: false,
            ammo: None,
            says: None,
            outcomes: Vec::new(),
        }
    }
}

impl Ability {
    pub const LONGEST_RANGE: u32 = 50;

    pub fn steals(&self) -> bool {
        self.outcomes.iter().any(|outcome| matches!(outcome, Outcome::Steal(_)))
    }

    /// Whether it is aimed only at the user and its friends.
    pub fn is_kindly(&self) -> bool {
        self.who.implies(&|who| matches!(who, Selector::Me | Selector::Friend))
    }
}
