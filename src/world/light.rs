//! What layers do to sight: some hide, and some shine. Both are derived, and are worked out again
//! only round what has changed.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use bevy::prelude::*;

use super::emitters::{Vents, emissions};
use super::layers::Amounts;
use super::patch::Patch;
use super::{Afresh, Creature, Playing, Situation, Stage};
use crate::dungeon::Ground;
use crate::field::{Area, Cell};
use crate::rules::{LayerId, LayerSet, RuleSet};

/// What the light was last worked out from.
#[derive(Resource, Default)]
pub(super) struct Lighting {
    /// All but terrain.
    lamps: BTreeMap<(LayerId, Cell), u32>,
    edits_seen: usize,
    revision_seen: u64,
}

pub(super) fn veil_and_shine(
    mut stage: Stage,
    playing: Res<Playing>,
    afresh: Res<Afresh>,
    mut vents: ResMut<Vents>,
    mut last: ResMut<Lighting>,
) {
    let rules = stage.rules.clone();
    let mut changed = Vec::new();
    if afresh.0 {
        *last = Lighting::default();
        vents.catch_up(&stage.ground, &rules, *afresh);
        changed.extend(stage.ground.cells_where(|terrain| !rules[terrain].emits.0.is_empty()));
    }
    let hiding = LayerSet::of(&rules.layers, |layer| layer.hides);
    if !playing.0 || stage.layers.changed_since(last.revision_seen, hiding) {
        let veiled: BTreeSet<Cell> =
            hiding.ids().flat_map(|layer| stage.layers.thick_cells(layer, &rules)).collect();
        if veiled != stage.ground.veiled {
            changed.extend(veiled.symmetric_difference(&stage.ground.veiled));
            stage.ground.veiled = veiled;
        }
    }
    changed.extend(stage.ground.edits()[last.edits_seen..].iter().map(|&(cell, _)| cell));

    let mut lamps = BTreeMap::new();
    let creatures = stage.creatures.iter().map(|creature| Creature::new(creature, &rules));
    for (layer, cell, amount) in emissions(&stage.situation(), creatures, rules.lights) {
        lamps.entry((layer, cell)).and_modify(|it: &mut u32| *it = amount.max(*it)).or_insert(amount);
    }
    for (these, those) in [(&lamps, &last.lamps), (&last.lamps, &lamps)] {
        changed.extend(
            these.iter().filter(|&(key, amount)| those.get(key) != Some(amount)).map(|(key, _)| key.1),
        );
    }
    if !changed.is_empty() {
        for layer in rules.lights.ids() {
            let Stage { layers, ground, .. } = &mut stage;
            relight(layers.edit(layer), layer, &changed, &lamps, ground, &rules);
        }
    }
    *last =
        Lighting { lamps, edits_seen: stage.ground.edits().len(), revision_seen: stage.layers.revision() };
}

/// Light beyond the reach of every change is still right, and shines back in from there.
fn relight(
    light: &mut Amounts,
    layer: LayerId,
    changed: &[Cell],
    lamps: &BTreeMap<(LayerId, Cell), u32>,
    ground: &Ground,
    rules: &RuleSet,
) {
    let (most, loss) = (rules[layer].most.0, rules[layer].shines.map_or(1, |loss| loss.0));
    let reaches = changed.iter().map(|&cell| Area::around(cell, most / loss).intersection(ground.area()));
    let mut patch = Patch::over(reaches);
    let lamp = |cell: Cell| {
        let terrain =
            rules[ground.id(cell)].emits.0.iter().find(|(it, _)| it.id == layer).map(|(_, amount)| amount.0);
        terrain.max(lamps.get(&(layer, cell)).copied()).map(|amount| amount.min(most))
    };
    // A source shines out of whatever it is in. Other light enters what hides, and stops there.
    let cells = patch.cells().chain(patch.rim()).filter(|&cell| ground.area().contains(cell));
    let mut open = BinaryHeap::from_iter(cells.filter_map(|cell| Some((lamp(cell)?, cell))));
    let outside = patch.rim().filter_map(|cell| Some((*light.get(&cell)?, cell)));
    open.extend(outside.filter(|&(_, cell)| !ground.blocks_sight(cell)));
    for &(amount, cell) in &open {
        if let Some(held) = patch.get_mut(cell) {
            *held = amount.max(*held);
        }
    }
    while let Some((amount, cell)) = open.pop() {
        for near in cell.neighbours() {
            let loss = if near.x == cell.x || near.y == cell.y { loss } else { loss * 7 / 5 };
            let left = amount.saturating_sub(loss);
            if let Some(held) = patch.get_mut(near).filter(|held| **held < left)
                && ground.area().contains(near)
                && ground.adjoins(cell, near)
            {
                *held = left;
                open.extend((!ground.blocks_sight(near)).then_some((left, near)));
            }
        }
    }
    patch.write_over(light);
}

impl Situation<'_> {
    #[inline]
    pub fn is_lit(&self, cell: Cell) -> bool {
        self.layers.is_thick(cell, self.rules.lights, self.rules)
    }

    /// From how far it sees something with this much `stealth` in that cell.
    #[inline]
    pub fn sight_of_cell(&self, me: &Creature, cell: Cell, stealth: u32) -> u32 {
        let sight = self.unlimited_sight_of(me, cell);
        // A limit and stealth together still leave it the next cell, if each alone would.
        let least = me.within_sight_limits(sight.saturating_sub(stealth)).min(1);
        me.within_sight_limits(sight).saturating_sub(stealth).max(least)
    }

    #[inline]
    fn unlimited_sight_of(&self, me: &Creature, cell: Cell) -> u32 {
        if self.is_lit(cell) {
            return self.farthest_sight(me);
        }
        let is_in_the_dark = self.layers.dark && me.kind().is_none_or(|kind| !kind.sees_in_dark);
        match self.rules.game.light.dark_sight {
            Some(range) if is_in_the_dark => me.sight().min(range.0),
            _ => me.sight(),
        }
    }

    /// Light is no help to one that senses only the next cell.
    #[inline]
    pub fn farthest_sight(&self, me: &Creature) -> u32 {
        let any_light = || self.rules.lights.ids().any(|layer| !self.layers.of(layer).is_empty());
        me.sight() + if me.sight() > 1 && any_light() { self.rules.game.light.farther.0 } else { 0 }
    }
}
