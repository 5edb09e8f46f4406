//! One list of outcomes, for abilities, triggers, transitions, effects, items, terrain and layers.

use serde::Deserialize;

use super::layer::Volume;
use super::names::Named;
use super::numbers::{Amount, Positive, Radius, Share, Whole};
use super::{Effect, ItemId, ItemSet, KindId, LayerDef, LayerId, LayerSet, Selector, SideId};
use crate::dungeon::{Span, TerrainId};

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
    /// Through armour and with no noise, but it rouses as a blow does.
    Harm(Span),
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
    /// Uses up such an item in the cell, and brings back the monster whose remains it was.
    Raise(Named<ItemSet>),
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
    /// A push. `on_wall` befalls the target, and `on_creature` both it and the one that it meets.
    Slam {
        cells: Whole<1, 50>,
        #[serde(default)]
        on_wall: Vec<Outcome>,
        #[serde(default)]
        on_creature: Vec<Outcome>,
    },
    /// The user runs at the target and past it. `on_wall` befalls the user, and `on_creature` the one that it meets.
    Dash {
        cells: Whole<1, 50>,
        #[serde(default)]
        on_wall: Vec<Outcome>,
        #[serde(default)]
        on_creature: Vec<Outcome>,
    },
    /// The user takes the effect, and goes wherever the target does while that lasts.
    Attach(Effect, Positive),
    /// The target takes the effect, and goes wherever the user does while that lasts.
    Carry(Effect, Positive),

    /// One more cell, the way that it was going.
    Slide,
    /// It takes this harm, and drops to the next depth.
    Fall(Span),
    /// New items, into its hands.
    Give(Named<ItemId>, Positive),
    /// As many new items as it takes for it to have this many.
    Restock(Named<ItemId>, Positive),
    Steal(Named<ItemSet>),
    Drop(Named<ItemSet>),
    /// Uses up one such item, or one charge of it, from its hands or else from its cell.
    Consume(Named<ItemSet>),
    /// New items, on the floor.
    Leave(Named<ItemId>, Positive),
    ChangeTerrain(Named<TerrainId>),
    /// Terrain anywhere on the level may answer it.
    Signal(String),
    Emit(Named<LayerId>, Volume),
    Clear(Named<LayerSet>),
    Noise(Radius),
    /// Shows the player the level's terrain.
    Reveal,
    /// Words for the log.
    Say(Named<u16>),

    Remember(String),
    Forget(String),
    /// The cells round it are no longer `Unvisited`.
    Visit,

    /// The best that the user can pick, in place of the target.
    To(Selector, Vec<Outcome>),
    /// This many cells past the target, straight on from the user.
    Beyond(Whole<1, 20>, Vec<Outcome>),
    /// Each cell, or each creature but the target, that is picked within this many cells of it and in a clear line.
    Around(Radius, Selector, Vec<Outcome>),
    /// The same for creatures, whatever is in between.
    Everyone(Radius, Selector, Vec<Outcome>),
    Chance(Share, Vec<Outcome>),
    /// Only if the selector picks the target, or its cell.
    If(Selector, Vec<Outcome>),
    /// The outcomes befall the cell that the target noted this many `Visit`s ago.
    Ago(Whole<1, 15>, Vec<Outcome>),
}

impl Outcome {
    /// Those inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Outcome> {
        let lists: [&[Outcome]; 2] = match self {
            Outcome::To(_, parts)
            | Outcome::Around(_, _, parts)
            | Outcome::Everyone(_, _, parts)
            | Outcome::Beyond(_, parts)
            | Outcome::If(_, parts)
            | Outcome::Ago(_, parts)
            | Outcome::Chance(_, parts) => [parts, &[]],
            Outcome::Slam { on_wall, on_creature, .. } | Outcome::Dash { on_wall, on_creature, .. } => {
                [on_wall, on_creature]
            }
            _ => [&[], &[]],
        };
        lists.into_iter().flatten()
    }

    /// Whether it, or any inside it, passes `test`.
    pub fn has(&self, test: &impl Fn(&Outcome) -> bool) -> bool {
        test(self) || self.parts().any(|part| part.has(test))
    }

    /// Whether it can take health, at once or by a layer that it gives off.
    pub fn hurts(&self) -> bool {
        use Outcome::*;
        self.has(&|it| matches!(it, Damage(_) | Strike | Wound(_) | Harm(_) | Die | Emit(..) | Push(_)))
    }

    pub fn raises(&self, signal: &str) -> bool {
        self.has(&|it| matches!(it, Outcome::Signal(raised) if raised == signal))
    }

    /// Itself, and those inside it that befall the same target.
    pub fn on_target(&self) -> Vec<&Outcome> {
        match self {
            Outcome::Chance(_, parts) | Outcome::If(_, parts) => {
                parts.iter().flat_map(Outcome::on_target).collect()
            }
            _ => vec![self],
        }
    }

    /// Whether one had better keep clear of what does it.
    pub fn is_harmful(&self, layers: &[LayerDef]) -> bool {
        use Outcome::*;
        self.has(&|part| match part {
            Emit(layer, _) => layers.get(usize::from(layer.id.0)).is_some_and(LayerDef::is_harmful),
            Damage(_)
            | Wound(_)
            | Harm(_)
            | Corrode(_)
            | Grant(..)
            | Die
            | Spawn { .. }
            | Teleport(_)
            | Slide
            | Fall(_)
            | Drop(_) => true,
            Strike | Heal(_) | Drain(_) | Strengthen(_) | Cure(_) | Split | Become(_) | Join(_) | Convert
            | Blink | Push(_) | Pull(_) | Give(..) | Restock(..) | Steal(_) | Leave(..)
            | ChangeTerrain(_) | Clear(_) | Noise(_) | Reveal | Remember(_) | Forget(_) | Visit
            | Raise(_) | Attach(..) | Carry(..) | Consume(_) | Signal(_) | Say(_) => false,
            // What is inside these is asked about in its turn.
            Slam { .. }
            | Dash { .. }
            | To(..)
            | Beyond(..)
            | Around(..)
            | Everyone(..)
            | Chance(..)
            | If(..)
            | Ago(..) => false,
        })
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

    /// How far its user runs, if it does.
    pub fn dash(&self) -> Option<u32> {
        self.outcomes
            .iter()
            .find_map(|it| if let Outcome::Dash { cells, .. } = it { Some(cells.0) } else { None })
    }

    /// Whether a net keeps its user from it.
    #[inline]
    pub fn moves_user(&self) -> bool {
        self.outcomes.iter().any(|it| matches!(it, Outcome::Dash { .. } | Outcome::Blink))
    }

    /// How far from its aim it can hurt.
    pub fn spread(&self) -> u32 {
        let mut farthest = 0;
        for outcome in &self.outcomes {
            if let Outcome::Around(radius, who, _) = outcome
                && outcome.hurts()
                && !who.implies(&|part| *part == Selector::Foe)
            {
                farthest = farthest.max(radius.0);
            }
        }
        self.radius.0 + farthest
    }

    /// Whether it is aimed only at the user, its friends or a place.
    pub fn is_kindly(&self) -> bool {
        self.who.picks_cells() || self.who.implies(&|who| matches!(who, Selector::Me | Selector::Friend))
    }
}
