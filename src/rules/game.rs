//! `game.ron`, `depths.ron` and `horde.ron`: the player, noise, light, and what each level holds.

use serde::Deserialize;

use super::names::Named;
use super::numbers::{Amount, Positive, Radius, Share, Speed, Whole};
use super::{Effect, ItemId, KindId, Outcome, WayId};
use crate::dungeon::{Blueprint, Span, TerrainId};
use crate::files::Entries;

/// The shipped file says what each field changes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GameRules {
    pub player: PlayerRules,

    pub sound: Named<WayId>,
    pub fight_noise: Radius,
    pub door_noise: Radius,

    pub noise_fades_every: Whole<1, 100>,

    pub unaware_damage_factor: Whole<1, 100>,
    /// The harm of being forced against a wall or another creature.
    #[serde(default)]
    pub slam: Span,
    pub currency: Named<ItemId>,
    pub wanderers: WandererRules,

    #[serde(default)]
    pub light: LightRules,
    #[serde(default)]
    pub deterrents: Deterrents,
    #[serde(default)]
    pub callings: bool,
    /// How many are offered on each descent.
    #[serde(default)]
    pub boons: Whole<0, 9>,
    /// How many kinds draw a temperament in each run.
    #[serde(default)]
    pub temperaments: Whole<0, 100>,
    /// The first and the last depth of the daily run.
    pub daily: Option<Span>,
    /// The share of its price that spare gear fetches.
    #[serde(default)]
    pub resale: Share,
    /// The piece that a new player is shown before depth 1.
    pub lesson: Option<Named<usize>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LightRules {
    /// Added to the sight of whoever looks at what is lit.
    pub farther: Whole<0, 20>,
    /// How far off the unlit can be seen, on a dark level.
    pub dark_sight: Option<Whole<1, 200>>,
}

/// What keeps a loop of actions from winning for nothing. Each is off at 0.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Deterrents {
    pub hunted_within: Radius,
    pub hunted_for: Amount,
    pub wounded_hunter_speed: Speed,
    pub braced_for: Amount,
    pub unanswered_blows: Amount,
    pub harried_for: Amount,
    pub door_breaking_damage: Amount,
    pub baits: Whole<0, 100>,
    pub wise_for: Amount,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WandererRules {
    pub every: Amount,
    pub rest_counts_as: Amount,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerRules {
    pub health: Positive,
    pub damage: Span,
    pub sight: Radius,
    pub regeneration: Amount,
    pub moves: Named<WayId>,
    pub throw_range: Radius,
    pub carries: Entries<Named<ItemId>, Amount>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DepthRules {
    /// The first depth that this entry describes.
    pub from: u32,
    #[serde(rename = "level")]
    pub(super) given_level: Option<Blueprint>,
    /// What a level is built of if it has no look.
    #[serde(skip)]
    pub level: Blueprint,
    #[serde(default)]
    pub looks: Vec<Named<usize>>,
    /// If it has these, the level is a route through them and not a maze of rooms.
    pub encounters: Option<EncounterRules>,
    pub monsters: Span,
    pub items: Span,
    /// A set piece that every such level has.
    pub centrepiece: Option<Named<usize>>,
    /// Or one of these, with the player far from it.
    #[serde(default)]
    pub bosses: Vec<Named<usize>>,
    /// One of these is added too, where there is room.
    #[serde(default)]
    pub pieces: Vec<Named<usize>>,
    /// What is always for sale at the stairs, and how many other things.
    #[serde(default)]
    pub staples: Vec<Named<ItemId>>,
    #[serde(default)]
    pub wares: Span,
}

/// How a depth's floor is built of encounters.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EncounterRules {
    /// How many lie before the way forks, besides a boss.
    #[serde(default)]
    pub to_fork: Whole<0, 8>,
    /// How many of those have another beside them, between the same two rooms.
    #[serde(default)]
    pub twins: Whole<0, 8>,
    /// How many lie between the fork and the nearer stairs, and between the fork and the shrine.
    #[serde(default)]
    pub to_stairs: Whole<0, 8>,
    #[serde(default)]
    pub to_shrine: Whole<0, 8>,
    #[serde(default)]
    pub vaults: Whole<0, 1>,
    /// The terrain that marks where the boon is taken.
    pub shrine: Option<Named<TerrainId>>,
    /// What all their monsters are under, and what one that stands in a piece's doorway is under too.
    #[serde(default)]
    pub guards: Vec<Effect>,
    pub keepers: Option<Effect>,
    /// One is drawn for the vault, and another for the farther stairs.
    #[serde(default)]
    pub prizes: Vec<Named<ItemId>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "it is checked without a window, but played in one")
)]
pub(crate) struct HordeRules {
    pub level: Blueprint,
    /// Those that are there from the start.
    #[serde(default)]
    pub monsters: Entries<Named<KindId>, Amount>,
    /// They come in turn, round and round.
    #[serde(default)]
    pub waves: Vec<Entries<Named<KindId>, Amount>>,
    #[serde(default)]
    pub turns_a_wave: Amount,
    /// The share by which each wave's numbers grow on the last's.
    #[serde(default)]
    pub growth: Share,
    /// For the player.
    #[serde(default)]
    pub each_wave: Vec<Outcome>,
    pub monsters_are: Effect,
    pub player_is: Effect,
    pub health: Positive,
    pub carries: Entries<Named<ItemId>, Amount>,
}

/// Where and how often a kind of monster or item turns up.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spawns {
    pub depths: Span,
    /// Against the others of that depth. 0 is never.
    pub frequency: Whole<0, 1000>,
    /// Items only: how many in a pile.
    pub count: Option<Span>,
    /// Monsters only: start on this terrain, and only on levels that have it. A wall gets a niche.
    pub on: Option<Named<TerrainId>>,
    /// Monsters only: how many in 100 start asleep, if they have such a state.
    pub asleep: Whole<0, 100>,
    /// Monsters only: whether one may turn up alone while the player lingers.
    pub wanders: bool,
}

impl Default for Spawns {
    fn default() -> Self {
        Self {
            depths: Span::new(1, Span::LIMIT),
            frequency: Whole(10),
            count: None,
            on: None,
            asleep: Whole(0),
            wanders: false,
        }
    }
}

impl Spawns {
    pub fn frequency_at(&self, depth: u32) -> u32 {
        if self.depths.contains(depth) { self.frequency.0 } else { 0 }
    }
}
