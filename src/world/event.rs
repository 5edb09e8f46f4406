//! What happened in a turn, as data for the log, the window and recordings.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Identity, Stack};
use crate::dungeon::TerrainId;
use crate::field::Cell;
use crate::rules::LayerId;
use crate::rules::{Effect, ItemId, KindId, StateId};

#[derive(Resource, Default)]
pub(crate) struct Events(pub Vec<Event>);

/// Steps are not events: there are thousands a turn, and positions tell of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Event {
    pub who: Identity,
    pub at: Cell,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Happening {
    Suffered {
        cause: Cause,
        damage: u32,
        unaware: bool,
    },
    Died(Cause),
    /// Threw or shot something, which came down there.
    Loosed {
        item: Option<ItemId>,
        to: Cell,
    },
    Took(Stack),
    Dropped(Stack),
    Stole(Stack),
    Stashed(Stack),
    Consumed(ItemId),
    /// The terrain swallowed it.
    Lost(Stack),
    Equipped(ItemId, bool),
    Bought(Stack),
    /// Onto this.
    Shoved(TerrainId),
    /// It is busy with what it has picked up.
    Counting(ItemId),
    /// The level's terrain became known.
    Mapped,
    /// The player has come upon this one of the level's hints.
    Hinted(usize),
    /// It has come to the level, unseen.
    Wandered,
    /// It has come down the stairs after the player.
    Followed,
    Opened,
    Closed,
    /// It has broken down the door that was shut on it.
    Broke,
    Called,
    Gained(Effect),
    WoreOff(Effect),
    Entered(StateId),
    TookCommand,
    /// The one that has just died was on the player's side.
    AllyDied,
    Arrived {
        depth: u32,
    },
    /// That ability of its kind, on whoever was its target.
    Used {
        ability: u16,
        on: Option<Identity>,
    },
    WindsUp(u16),
    /// As `Stole`, from one that is not the player.
    Robbed(Stack, Identity),
    Healed(u32),
    Corroded(ItemId),
    Appeared,
    /// It was of this kind until now.
    Became(KindId),
    Teleported,
    ChangedSides,
    /// The cell is now this.
    Changed(TerrainId),
    /// To the next depth.
    Fell,
    /// The player has traded places with it.
    StoodAside,
    /// The player has told the allies to follow, or where to be.
    Ordered(Option<Cell>),
    /// The player has taken this boon.
    Chose(Effect),
    /// The player has seen that its kind has this temperament.
    Learnt(Effect),
    /// The player has sold one, for this much.
    Sold(ItemId, u32),
    /// It has felt this before, and is not taken in.
    ShruggedOff(Effect),
    /// Of the horde, counting from 1.
    Wave(u32),
    ThrownBack,
    Dragged,
    /// It was forced against this creature, or else against a wall.
    Slammed(Option<Identity>),
    /// One of the rules' sayings. The event's creature is its user, and `on` its target.
    Said {
        saying: u16,
        on: Option<Identity>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cause {
    Blow(Identity),
    Missile(Identity),
    Terrain(TerrainId),
    Layer(LayerId),
    Effect(Effect),
    /// By the outcome `Die`.
    Spent,
    /// Only in the first release's recordings.
    Poison,
}

impl Cause {
    pub fn culprit(self) -> Option<Identity> {
        match self {
            Cause::Blow(who) | Cause::Missile(who) => Some(who),
            _ => None,
        }
    }
}
