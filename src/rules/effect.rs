//! Effects: what holds for a creature for a number of turns. Each is a file in `effects/`.

use serde::Deserialize;

use super::kind_file::StateFile;
use super::names::Named;
use super::numbers::{Amount, Offset, Positive, Speed, Weight};
use super::{Form, ItemSet, MapId, Outcome, RuleSet, Selector, SideId, State, Trick, WantRule, WayId};
use crate::files::{Entries, Word};

/// An effect's name.
pub(crate) type Effect = Word;

/// The effects that the game's own rules give: for bait, shoves, pursuit and unanswered blows.
impl Effect {
    pub const BUSY: Effect = Word::new("Busy");
    pub const BRACED: Effect = Word::new("Braced");
    pub const HARRIED: Effect = Word::new("Harried");
    pub const HUNTED: Effect = Word::new("Hunted");
    pub const WISE: Effect = Word::new("Wise");
}

/// What an effect can keep its bearer from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Faculty {
    Acting,
    Stepping,
    BeingShoved,
    /// By itself, over time.
    Healing,
    MakingNoise,
    /// From farther than the next cell.
    BeingSeen,
    TakingBait,
    Hearing,
    /// Taking the stairs or a shrine's boon while it is hunted.
    Escaping,
    /// To the next depth. It is hurt, and scrambles out.
    Falling,
}

/// Which folder an effect's file is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Plain,
    Boon,
    Temperament,
    Rung,
}

/// What can end an effect early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Ending {
    BeingStruck,
    Attacking,
    /// An attack by the player, while it is on the player's side.
    Betrayal,
    ChangingSides,
    /// Ending a turn away from its lair.
    Straying,
}

/// What the bearer of an effect does or suffers, that sets its outcomes off.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum Trigger {
    // These befall the other.
    Hit,
    /// A hit on one that is unaware.
    Ambush,
    /// Any attack, and any harm that the bearer is to blame for.
    Attack,
    Kill,
    Shove,
    /// This befalls the creature that is hit, or else the cell where the item lands.
    Throw(Named<ItemSet>),
    // These befall the bearer.
    /// Another has hurt the bearer, who lives.
    Hurt,
    Wait,
    /// On each depth. A boon's comes as it is taken, too.
    Arrival,
    /// After `Arrival`, unless the bearer has fallen.
    Stairs,
    /// The bearer has taken a boon.
    Boon,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Effect", deny_unknown_fields)]
pub(crate) struct EffectDef {
    pub name: Effect,
    #[serde(default)]
    pub description: String,
    /// What the player calls it, in place of its name.
    pub(super) called: Option<String>,
    /// As in "killed by poison".
    pub noun: Option<String>,
    /// What the log says of the bearer as it begins, as "braces".
    pub says: Option<String>,
    /// Otherwise the log says nothing of it.
    #[serde(default)]
    pub quiet: bool,
    #[serde(default)]
    pub prevents: Vec<Faculty>,
    #[serde(default)]
    pub ends_on: Vec<Ending>,
    /// It does not take hold of one that this picks.
    pub spares: Option<Selector>,
    /// Added to the bearer's own way of moving, and in place of it.
    pub moves: Option<Named<WayId>>,
    pub moves_only: Option<Named<WayId>>,
    pub form: Option<Form>,
    pub side: Option<Named<SideId>>,
    /// Of a monster's own, in hundredths.
    pub speed: Option<Speed>,
    #[serde(default)]
    pub damage: Offset,
    #[serde(default)]
    pub armour: Offset,
    #[serde(default)]
    pub sight: Offset,
    /// The farthest that a monster sees, even by light.
    pub sight_at_most: Option<Positive>,
    #[serde(default)]
    pub each_turn: Vec<Outcome>,
    /// When its time runs out.
    #[serde(default)]
    pub on_end: Vec<Outcome>,
    #[serde(default)]
    pub on: Entries<Trigger, Vec<Outcome>>,
    /// No effect that another gives the bearer takes hold twice, nor for more turns than this.
    pub learns: Option<Positive>,
    pub trick: Option<Trick>,
    #[serde(skip)]
    pub role: Role,
    /// For a boon: the feat without which it is not offered.
    pub opened_by: Option<String>,
    /// For a temperament or a rung: the kinds that it can be given to.
    pub suits: Option<Selector>,
    /// For a temperament: what it has to do with, which the player is told before they have learnt it.
    pub clue: Option<String>,
    /// Put before those of whatever state the bearer is in.
    #[serde(default)]
    pub wants: Vec<WantRule>,
    /// Factors for the bearer's weights, by map. `None` is every map.
    #[serde(default)]
    pub scales: Entries<Named<Option<MapId>>, Weight>,
    /// Ranges for the wants of the bearer's state, by map, in place of their own. `None` is no range.
    #[serde(default)]
    pub ranges: Entries<Named<MapId>, Option<Amount>>,
    /// Steps that are added to each `Within` of that map in the bearer's transitions.
    #[serde(default)]
    pub thresholds: Entries<Named<MapId>, Offset>,
    /// Where the bearer's state is drawn to the first map of a pair, it is drawn to the second.
    #[serde(default)]
    pub redirects: Entries<Named<MapId>, Named<MapId>>,
    /// What the player is told of a monster whose lead it has redirected.
    pub doing: Option<String>,
    /// The first whose `when` holds is the bearer's state, whatever its transitions say.
    #[serde(default)]
    pub(super) compels: Vec<StateFile>,
    /// Those states come before any other effect's, and no effect writes on their wants.
    #[serde(default)]
    pub overrules: bool,
}

impl EffectDef {
    pub fn is_boon(&self) -> bool {
        self.role == Role::Boon
    }

    pub fn writes_on_wants(&self) -> bool {
        !self.wants.is_empty()
            || !self.scales.0.is_empty()
            || !self.ranges.0.is_empty()
            || !self.redirects.0.is_empty()
    }

    /// As the player reads it.
    pub fn title(&self) -> String {
        self.called.clone().unwrap_or_else(|| self.name.name())
    }

    pub fn sways_mind(&self) -> bool {
        self.writes_on_wants() || !self.thresholds.0.is_empty() || !self.compels.is_empty()
    }

    /// Whether it gives a monster in this state a want to flee from something.
    pub fn puts_to_flight(&self, state: &State) -> bool {
        let adds_flight = self.wants.iter().any(|want| want.range.is_none() && want.weight.least.0 < 0);
        let reverses = |want: &WantRule| {
            let mut scales =
                self.scales.0.iter().filter(|(map, _)| map.id.is_none_or(|id| id == want.map.id));
            want.range.is_none() && scales.any(|(_, factor)| factor.0 < 0)
        };
        let unbinds = |want: &WantRule| {
            want.weight.least.0 < 0
                && self.ranges.0.iter().any(|(map, to)| map.id == want.map.id && to.is_none())
        };
        (adds_flight && !state.is_asleep()) || state.wants.iter().any(|want| reverses(want) || unbinds(want))
    }

    /// Some are only the rules' own book-keeping, and what a whole kind has is told apart.
    #[cfg(feature = "window")]
    pub fn shows(&self) -> bool {
        let is_told = !self.quiet || self.says.is_some() || !self.description.is_empty();
        (is_told || !self.compels.is_empty()) && !self.is_innate()
    }

    pub fn answers(&self, trigger: &Trigger) -> bool {
        self.on.0.iter().any(|(other, _)| other == trigger)
    }

    pub fn wounds(&self) -> bool {
        self.each_turn.iter().any(|outcome| matches!(outcome, Outcome::Wound(_)))
    }

    pub fn noun(&self) -> String {
        self.noun.clone().unwrap_or_else(|| format!("being {}", self.title()))
    }
}

impl RuleSet {
    #[inline]
    pub fn effect(&self, name: Effect) -> Option<&EffectDef> {
        Some(&self.effects[self.place_of_effect(name)?])
    }

    #[inline]
    pub fn place_of_effect(&self, name: Effect) -> Option<usize> {
        self.effect_places.get(&name).copied()
    }

    /// As [`EffectDef::title`], also for one that these rules lack.
    pub fn effect_title(&self, name: Effect) -> String {
        self.effect(name).map_or_else(|| name.name(), EffectDef::title)
    }

    pub fn effect_named(&self, name: Effect) -> Result<&EffectDef, String> {
        let names = self.effects.iter().map(|effect| effect.name.as_str());
        self.effect(name).ok_or_else(|| crate::files::unknown("effect", name.as_str(), names))
    }
}
