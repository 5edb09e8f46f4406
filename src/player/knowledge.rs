//! What the player has seen of the level, as it was when last seen.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::chart::Chart;
use crate::dungeon::{Ground, Terrain, TerrainId};
use crate::field::{Area, Cell};
use crate::rules::{Form, ItemId, KindId, RuleSet};
use crate::world::{CreatureId, CurrentSituation, Events, Floor, Happening, Situation};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Noted {
    pub at: Cell,
    pub item: ItemId,
    /// The player has not stood on it, and could take it.
    pub tempting: bool,
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Knowledge {
    /// Wall where nothing has been seen.
    pub(crate) ground: Ground,
    /// A bit for each cell.
    seen: Vec<u32>,
    /// The top item of each pile, in reading order.
    pub(crate) items: Vec<Noted>,
    /// Where a layer would do harm, in reading order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) harms: Vec<Harm>,
    /// Where each monster was last seen, unless that cell has been seen empty since. They are in order of id.
    #[serde(default, rename = "sleepers", skip_serializing_if = "Vec::is_empty")]
    pub(crate) glimpses: Vec<Glimpse>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Glimpse {
    pub id: CreatureId,
    pub at: Cell,
    pub kind: KindId,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_awake: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Harm {
    pub at: Cell,
    seen_on: u32,
}

/// Fire burns out and gas thins, so a harm that is out of sight for this long is taken to be gone.
const HARM_LASTS: u32 = 20;

impl Knowledge {
    pub(crate) fn new(area: Area) -> Self {
        Self {
            ground: Ground::solid(area.width(), area.height()),
            seen: vec![0; area.len().div_ceil(32)],
            items: Vec::new(),
            harms: Vec::new(),
            glimpses: Vec::new(),
        }
    }

    /// As [`Ground::within`].
    pub(crate) fn within(&self, area: Area) -> Self {
        if area == self.ground.area() {
            return self.clone();
        }
        let mut seen = vec![0; area.len().div_ceil(32)];
        for (index, cell) in area.cells().enumerate() {
            seen[index / 32] |= u32::from(self.terrain_id(cell).is_some()) << (index % 32);
        }
        let items = self.items.iter().copied().filter(|noted| area.contains(noted.at)).collect();
        Self {
            ground: self.ground.within(area),
            seen,
            items,
            harms: self.harms.clone(),
            glimpses: self.glimpses.clone(),
        }
    }

    pub(crate) fn has_terrain_of(&self, other: &Knowledge) -> bool {
        self.ground.has_cells_of(&other.ground) && self.seen == other.seen
    }

    pub(crate) fn fits(&self, area: Area) -> bool {
        self.ground.area() == area && self.seen.len() == area.len().div_ceil(32)
    }

    /// Notes all that lies on the floor.
    pub(crate) fn learn_items(&mut self, floor: &Floor, rules: &RuleSet) {
        let noted =
            |&at: &Cell| floor.top(at, rules).map(|item| Noted { at, item, tempting: !rules[item].heavy });
        self.items = floor.0.keys().filter_map(noted).collect();
    }

    /// Notes the open cells, and the walls beside them.
    pub(crate) fn learn_plan(&mut self, ground: &Ground) {
        self.ground = ground.clone();
        for (index, cell) in ground.area().cells().enumerate() {
            self.seen[index / 32] |= u32::from(is_on_plan(ground, cell)) << (index % 32);
        }
    }

    #[cfg(feature = "window")]
    pub(crate) fn learn_all(&mut self, ground: &Ground) {
        self.ground = ground.clone();
        self.seen.fill(u32::MAX);
    }

    pub fn has_harm(&self, cell: Cell) -> bool {
        self.harms.binary_search_by_key(&cell, |harm| harm.at).is_ok()
    }

    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.terrain_id(cell).map(|_| self.ground.at(cell))
    }

    pub fn terrain_id(&self, cell: Cell) -> Option<TerrainId> {
        let index = self.ground.area().index(cell)?;
        (self.seen[index / 32] >> (index % 32) & 1 == 1).then(|| self.ground.id(cell))
    }

    #[cfg(feature = "window")]
    pub fn item(&self, cell: Cell) -> Option<ItemId> {
        self.items.binary_search_by_key(&cell, |noted| noted.at).ok().map(|place| self.items[place].item)
    }
}

fn is_on_plan(ground: &Ground, cell: Cell) -> bool {
    Area::around(cell, 1).cells().any(|near| ground.at(near) != Terrain::Wall)
}

/// The item that shows in a cell, which may be a monster that passes for one.
pub(crate) fn item_shown(world: &Situation, cell: Cell) -> Option<ItemId> {
    match world.crowd.at(cell).and_then(|id| world.creature(id)?.form()) {
        Some(Form::Item(item)) => Some(item.id),
        _ => world.floor.top(cell, world.rules),
    }
}

pub(crate) fn remember_what_is_seen(
    current: CurrentSituation,
    events: Res<Events>,
    mut knowledge: ResMut<Knowledge>,
    mut chart: ResMut<Chart>,
) {
    let (knowledge, world) = (&mut *knowledge, current.situation());
    let Situation { rules, ground, floor, sight, .. } = world;
    let mapped =
        events.0.iter().any(|event| (event.who.id, event.what) == (CreatureId::PLAYER, Happening::Mapped));
    let on_map = |&at: &Cell| is_on_plan(ground, at);
    let mut told =
        Vec::from_iter(if mapped { ground.area() } else { Area::default() }.cells().filter(on_map));
    // The player knows what has come of their own deeds, such as pulling a lever, in places already seen.
    for event in events.0.iter().filter(|event| event.who.id == CreatureId::PLAYER) {
        if matches!(event.what, Happening::Changed(_)) && knowledge.terrain_id(event.at).is_some() {
            told.push(event.at);
        }
    }
    for at in sight.cells().chain(told) {
        let Some(index) = ground.area().index(at) else { continue };
        if knowledge.terrain_id(at) != Some(ground.id(at)) {
            knowledge.seen[index / 32] |= 1 << (index % 32);
            knowledge.ground.lay(at, ground.id(at));
            chart.note(at, knowledge, rules);
        }
    }
    let before: Vec<Noted> =
        knowledge.items.extract_if(.., |noted| mapped || sight.player_sees(noted.at)).collect();
    // A map shows what is on the floor too, or exploring would pass it by.
    let near = if mapped { ground.area() } else { Area::around(sight.eye(), rules.farthest_sight()) };
    let rows = near.first()..near.first() + Cell::new(0, near.height() as i32);
    let mut places =
        Vec::from_iter(floor.0.range(rows).map(|(&at, _)| at).filter(|&at| mapped || sight.player_sees(at)));
    // A monster may pass for an item.
    world.crowd.visit(near, |at, _| {
        places.extend((sight.player_sees(at) && !floor.0.contains_key(&at)).then_some(at))
    });
    for at in places {
        if let Some(item) = item_shown(&world, at) {
            let passed_over =
                before.iter().any(|noted| (noted.at, noted.item, noted.tempting) == (at, item, false));
            knowledge.items.push(Noted {
                at,
                item,
                tempting: !passed_over && at != sight.eye() && !rules[item].heavy,
            });
        }
    }
    // A key on the floor is always known, so that one which was dropped out of sight need not be searched for.
    if current.floor.is_changed() {
        knowledge.items.retain(|noted| !rules[noted.item].key || sight.player_sees(noted.at));
        for &at in floor.0.keys().filter(|&&at| !sight.player_sees(at)) {
            if let Some(item) = floor.top(at, rules).filter(|&item| rules[item].key) {
                knowledge.items.retain(|noted| noted.at != at);
                knowledge.items.push(Noted { at, item, tempting: true });
            }
        }
    }
    knowledge.items.sort_by_key(|noted| noted.at);
}

pub(crate) fn remember_monsters(current: CurrentSituation, mut knowledge: ResMut<Knowledge>) {
    let (world, mut glimpses) = (current.situation(), Vec::new());
    world.crowd.visit(Area::around(world.sight.eye(), world.rules.farthest_sight()), |at, id| {
        if let Some(kind) = world.crowd.kind(id)
            && world.sight.player_sees(at)
            && let Some(monster) = world.creature(id).filter(|it| it.form().is_none())
        {
            glimpses.push(Glimpse { id, at, kind, was_awake: !monster.is_asleep() });
        }
    });
    glimpses.extend(knowledge.glimpses.iter().filter(|old| !world.sight.player_sees(old.at)));
    // The sort is stable, so of two glimpses of one monster the new one is kept.
    glimpses.sort_by_key(|glimpse| glimpse.id);
    glimpses.dedup_by_key(|glimpse| glimpse.id);
    glimpses.retain(|glimpse| !world.is_ally(glimpse.id));
    knowledge.glimpses = glimpses;
}

pub(crate) fn remember_harms(current: CurrentSituation, mut knowledge: ResMut<Knowledge>) {
    let world = current.situation();
    let Some(player) = world.creature(CreatureId::PLAYER) else { return };
    let harms = &mut knowledge.harms;
    harms.retain(|harm| {
        !world.sight.player_sees(harm.at) && world.turn.saturating_sub(harm.seen_on) < HARM_LASTS
    });
    for layer in player.way().harmed_by.ids().filter(|&layer| world.rules[layer].glyph.is_some()) {
        let seen = world.layers.thick_cells(layer, world.rules).filter(|&cell| world.sight.player_sees(cell));
        harms.extend(seen.map(|at| Harm { at, seen_on: world.turn }));
    }
    harms.sort_by_key(|harm| harm.at);
    harms.dedup_by_key(|harm| harm.at);
}
