//! What the player has seen of the level, as it was when last seen.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::dungeon::{Ground, Terrain};
use crate::field::{Area, Cell};
use crate::rules::ItemId;
use crate::world::{ActiveRules, Floor, Phase, Sight, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, remember_what_is_seen.in_set(Phase::Look));
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Noted {
    pub at: Cell,
    pub item: ItemId,
    /// The player has not stood on it, and could take it.
    pub tempting: bool,
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Knowledge {
    /// Wall where nothing has been seen.
    pub(super) ground: Ground,
    /// A bit for each cell.
    seen: Vec<u32>,
    /// The top item of each pile, in reading order.
    pub(super) items: Vec<Noted>,
}

impl Knowledge {
    pub(super) fn new(area: Area) -> Self {
        Self {
            ground: Ground::solid(area.width(), area.height()),
            seen: vec![0; area.len().div_ceil(32)],
            items: Vec::new(),
        }
    }

    pub(super) fn fits(&self, area: Area) -> bool {
        self.ground.area() == area && self.seen.len() == area.len().div_ceil(32)
    }

    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        let index = self.ground.area().index(cell)?;
        (self.seen[index / 32] >> (index % 32) & 1 == 1).then(|| self.ground.at(cell))
    }

    pub fn item(&self, cell: Cell) -> Option<ItemId> {
        self.items.binary_search_by_key(&cell, |noted| noted.at).ok().map(|place| self.items[place].item)
    }
}

fn remember_what_is_seen(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    floor: Res<Floor>,
    sight: Res<Sight>,
    mut knowledge: ResMut<Knowledge>,
) {
    let knowledge = &mut *knowledge;
    let before: Vec<Noted> = knowledge.items.extract_if(.., |noted| sight.player_sees(noted.at)).collect();
    for at in sight.cells() {
        let Some(index) = ground.area().index(at) else { continue };
        knowledge.seen[index / 32] |= 1 << (index % 32);
        knowledge.ground.lay(at, ground.at(at));
        if let Some(item) = floor.top(at, &rules) {
            let passed_over =
                before.iter().any(|noted| (noted.at, noted.item, noted.tempting) == (at, item, false));
            knowledge.items.push(Noted {
                at,
                item,
                tempting: !passed_over && at != sight.eye() && !rules[item].heavy,
            });
        }
    }
    knowledge.items.sort_by_key(|noted| noted.at);
}
