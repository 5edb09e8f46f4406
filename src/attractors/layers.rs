//! A layer as goals: the way to it, or its own slope.

use std::collections::VecDeque;

use bevy::platform::collections::{HashMap, HashSet};

use crate::dungeon::Terrain;
use crate::field::{Cell, Distance, Goal};
use crate::rules::LayerSet;
use crate::world::Situation;

/// The thick cells. Each is a step lower than the next one out, so those who shun it find the edge.
pub(super) fn body(world: &Situation, set: LayerSet) -> impl Iterator<Item = Goal> {
    let (ground, mut depths) = (world.ground, HashMap::<Cell, Option<i32>>::default());
    let thick = set.ids().flat_map(|layer| world.layers.thick_cells(layer, world.rules));
    let cells =
        Vec::from_iter(thick.filter(|&it| !ground.at(it).is_solid() && depths.insert(it, None).is_none()));
    let leads_out = |cell: Cell, near: Cell| {
        !depths.contains_key(&near) && ground.at(near) != Terrain::Wall && ground.adjoins(cell, near)
    };
    let edge = cells.iter().filter(|&&cell| cell.neighbours().into_iter().any(|near| leads_out(cell, near)));
    let mut open: VecDeque<(Cell, i32)> = edge.map(|&cell| (cell, 0)).collect();
    depths.extend(open.iter().map(|&(cell, depth)| (cell, Some(depth))));
    while let Some((cell, depth)) = open.pop_front() {
        for near in cell.neighbours() {
            if let Some(held) = depths.get_mut(&near).filter(|it| it.is_none() && ground.adjoins(cell, near))
            {
                *held = Some(depth + 1);
                open.push_back((near, depth + 1));
            }
        }
    }
    cells.into_iter().map(move |cell| Goal::new(cell, -Distance::steps(depths[&cell].unwrap_or(0))))
}

/// Lower where there is more. The cells beside a trail are at 0, so that it can be picked up from there.
pub(super) fn slope(world: &Situation, set: LayerSet) -> impl Iterator<Item = Goal> {
    let (ground, mut listed) = (world.ground, HashSet::<Cell>::default());
    let thick = set.ids().flat_map(|layer| world.layers.thick_cells(layer, world.rules));
    let trail = Vec::from_iter(thick.filter(|&cell| listed.insert(cell)));
    let mut goals = Vec::new();
    for cell in trail {
        let thick = world.layers.thick_at(cell, set, world.rules);
        let amount: u32 = thick.map(|layer| world.layers.amount(layer, cell)).sum();
        goals.push(Goal::new(cell, -Distance::steps(amount as i32)));
        for near in cell.neighbours() {
            if !listed.contains(&near) && ground.area().contains(near) && ground.adjoins(cell, near) {
                listed.insert(near);
                goals.push(Goal::at(near));
            }
        }
    }
    goals.into_iter()
}
