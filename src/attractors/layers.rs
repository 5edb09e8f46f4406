//! A layer as goals: the way to it, or its own slope.

use std::collections::{BTreeMap, VecDeque};

use crate::dungeon::Terrain;
use crate::field::{Cell, Distance, Goal};
use crate::rules::LayerSet;
use crate::world::Situation;

/// The thick cells. Each is a step lower than the next one out, so those who shun it find the edge.
pub(super) fn body(world: &Situation, set: LayerSet) -> impl Iterator<Item = Goal> {
    let thick = set.ids().flat_map(|layer| world.layers.thick_cells(layer, world.rules));
    let mut depths: BTreeMap<Cell, Option<i32>> =
        thick.filter(|&cell| !world.ground.at(cell).is_solid()).map(|cell| (cell, None)).collect();
    let is_outside = |near: Cell| world.ground.at(near) != Terrain::Wall && !depths.contains_key(&near);
    let edge = depths.keys().copied().filter(|&cell| world.ground.beside(cell).any(is_outside));
    let mut open: VecDeque<(Cell, i32)> = edge.map(|cell| (cell, 0)).collect();
    while let Some((cell, depth)) = open.pop_front() {
        if let Some(held @ None) = depths.get_mut(&cell) {
            *held = Some(depth);
            open.extend(world.ground.beside(cell).map(|near| (near, depth + 1)));
        }
    }
    depths.into_iter().map(|(cell, depth)| Goal::new(cell, -Distance::steps(depth.unwrap_or(0))))
}

/// Lower where there is more. The cells beside a trail are at 0, so that it can be picked up from there.
pub(super) fn slope(world: &Situation, set: LayerSet) -> impl Iterator<Item = Goal> {
    let mut amounts: BTreeMap<Cell, u32> = BTreeMap::new();
    for layer in set.ids() {
        for cell in world.layers.thick_cells(layer, world.rules) {
            *amounts.entry(cell).or_default() += world.layers.amount(layer, cell);
            world.ground.beside(cell).for_each(|near| _ = amounts.entry(near).or_default());
        }
    }
    amounts.into_iter().map(|(cell, amount)| Goal::new(cell, -Distance::steps(amount as i32)))
}
