//! In random worlds, with random speeds, edits and disabled entities: everyone who has a way arrives, nobody
//! overlaps, and a world that is saved and restored goes on identically.

use std::collections::BTreeSet;

use bevy::ecs::entity_disabling::Disabled;
use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;

const LARGE: GridId = GridId(1);
const EDITED_FOR: u32 = 60;

#[derive(Clone)]
struct Plan {
    grid: Grid,
    solids: Vec<Cell>,
    links: Vec<(Cell, Cell)>,
    gold: Vec<Cell>,
}

/// Its agents are spawned in any order, so that nothing can hang on their ids.
fn build(plan: &Plan, agents: usize, dice: &mut Dice) -> Yard {
    let mut yard = Yard::new(".", &[]);
    yard.app.insert_resource(Grids::new(plan.grid.clone()));
    yard.grids().insert_large(LARGE, GridId(0), 2);
    let world = yard.app.world_mut();
    world.spawn_batch(plan.solids.iter().map(|&at| (Position(at), Solid)));
    world.spawn_batch(plan.gold.iter().map(|&at| (Position(at), Gold)));
    world.spawn_batch(plan.links.iter().map(|&(from, to)| (Position(from), Link(to))));
    yard.agents = (0..agents).map(|_| world.spawn_empty().id()).collect();
    yard.agents.shuffle(dice);
    yard
}

fn cell_of(yard: &Yard, agent: usize) -> Cell {
    yard.at(agent).into()
}

fn is_disabled(yard: &Yard, agent: usize) -> bool {
    yard.app.world().entity(yard.agents[agent]).contains::<Disabled>()
}

fn covered_by(yard: &Yard, agent: usize) -> Vec<Cell> {
    let size = if yard.app.world().get::<Agent>(yard.agents[agent]).unwrap().grid == LARGE { 2 } else { 1 };
    downhill::field::Area::sized(size, size).cells().map(|offset| cell_of(yard, agent) + offset).collect()
}

fn taken_cells(yard: &Yard, plan: &Plan) -> Vec<Cell> {
    let agents = (0..yard.agents.len()).filter(|&agent| !is_disabled(yard, agent));
    agents.flat_map(|agent| covered_by(yard, agent)).chain(plan.solids.iter().copied()).collect()
}

/// By the plainest search, with solids as obstacles and agents as none.
fn has_way(plan: &Plan, from: Cell, to: Cell) -> bool {
    let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(cell) = open.pop() {
        let linked = plan.links.iter().filter(|link| link.0 == cell).map(|link| link.1);
        let ways = plan.grid.exits(cell).chain(linked.filter(|&end| plan.grid.tile(end).cost().is_some()));
        open.extend(ways.filter(|next| !plan.solids.contains(next) && seen.insert(*next)));
    }
    seen.contains(&to)
}

/// With `is_wild` there are beasts, drops, flocks and every sort of want too, and then some can never arrive.
fn play_world(seed: u64, is_wild: bool) {
    let mut dice = Dice::seed_from_u64(seed);
    let side = if seed % 50 == 7 { 75 } else { dice.random_range(5..14) };
    let (moves, walls) =
        ([Moves::Four, Moves::Eight, Moves::Octile][seed as usize % 3], dice.random_range(0..35));
    let grid = Grid::from_fn(side, side, moves, |_| match dice.random_range(0..100) {
        roll if roll < walls => Tile::WALL,
        95.. => Tile::costing(3),
        _ => Tile::FLOOR,
    });
    let mut open = Vec::from_iter(grid.area().cells().filter(|&cell| grid.tile(cell).cost().is_some()));
    open.shuffle(&mut dice);
    let count = dice.random_range(2..=(open.len() / 4).clamp(2, 25));
    let pick = |dice: &mut Dice| open[dice.random_range(0..open.len())];
    let mut plan = Plan {
        solids: open[2 * count..].iter().copied().take(open.len() / 15).collect(),
        grid,
        links: Vec::new(),
        gold: vec![pick(&mut dice)],
    };
    for _ in 0..dice.random_range(0..3) * u32::from(side < 50) {
        let (one, other) = (pick(&mut dice), pick(&mut dice));
        plan.links.extend([(one, other)].into_iter().chain((!is_wild).then_some((other, one))));
    }
    let (goals, mut yard) = (&open[count..2 * count], build(&plan, count, &mut dice));
    for (agent, goal) in goals.iter().enumerate() {
        let mut weights = Weights::new(to(goal.x, goal.y));
        let gold = Want::of::<Gold>(1.0);
        match dice.random_range(0..if is_wild { 8 } else { 2 }) {
            0 => weights.push(gold.weighing(-2.0).within(2)),
            2 => weights.insert(0, gold.or_nearest()),
            3 => weights.insert(0, gold.weighing(-1.0)),
            4 => weights.push(Want::flock(-0.5, 2)),
            5 => weights.push(gold.weighing(-1.0).within(2).as_limit()),
            _ => {}
        }
        let flock = dice.random_range(0..=u32::from(is_wild));
        yard.app.world_mut().entity_mut(yard.agents[agent]).insert((
            Position(open[agent]),
            weights,
            Agent::default().in_flock(flock),
        ));
    }
    for agent in (0..count).step_by(3).filter(|_| is_wild) {
        yard.agent(agent).grid = LARGE;
        let taken = taken_cells(&yard, &plan);
        if BTreeSet::from_iter(&taken).len() < taken.len()
            || covered_by(&yard, agent).iter().any(|&cell| plan.grid.tile(cell).cost().is_none())
        {
            yard.agent(agent).grid = GridId(0);
        }
    }

    let periods = Vec::from_iter((0..count).map(|_| (dice.random_range(1..5), dice.random_range(0..4))));
    let (saved_in, mut copy) = (dice.random_range(0..100), None::<Yard>);
    let mut waiting = BTreeSet::from_iter(0..count);
    for round in 0..if is_wild { 200 } else { 6000 } {
        if round == saved_in {
            let mut restored = build(&plan, count, &mut dice);
            for agent in 0..count {
                let world = yard.app.world_mut();
                let mut query = world.query_filtered::<AgentToSave, Allow<Disabled>>();
                let parts = query.get(world, yard.agents[agent]).unwrap();
                let saved: SavedAgent =
                    ron::from_str(&ron::to_string(&SavedAgent::from(parts)).unwrap()).unwrap();
                let entity = restored.agents[agent];
                saved.apply(restored.app.world_mut().entity_mut(entity));
                if is_disabled(&yard, agent) {
                    restored.app.world_mut().entity_mut(entity).insert(Disabled);
                }
            }
            copy = Some(restored);
        }
        let (cell, taken, agent) = (pick(&mut dice), taken_cells(&yard, &plan), dice.random_range(0..count));
        let edit = (round < EDITED_FOR
            && !taken.contains(&cell)
            && !goals.contains(&cell)
            && dice.random_ratio(1, 3))
        .then(|| [Tile::WALL, Tile::FLOOR, Tile::costing(2)][dice.random_range(0..3)]);
        let disables = round < EDITED_FOR && !is_disabled(&yard, agent) && dice.random_ratio(1, 6);
        let enables =
            is_disabled(&yard, agent) && covered_by(&yard, agent).iter().all(|cell| !taken.contains(cell));
        if let Some(tile) = edit {
            plan.grid.set(cell, tile);
        }
        for yard in [&mut yard].into_iter().chain(&mut copy) {
            if let Some(tile) = edit {
                yard.grids().set_tile(GridId(0), cell, tile);
            }
            let mut entity = yard.app.world_mut().entity_mut(yard.agents[agent]);
            if disables {
                entity.insert(Disabled);
            } else if enables {
                entity.remove::<Disabled>();
            }
            for (agent, &(period, phase)) in periods.iter().enumerate() {
                yard.agent(agent).steps = u32::from((round + phase) % period == 0);
            }
            yard.app.world_mut().run_schedule(Turn);
        }

        let taken = taken_cells(&yard, &plan);
        assert_eq!(BTreeSet::from_iter(&taken).len(), taken.len(), "seed {seed}, round {round}: an overlap");
        for agent in 0..count {
            assert!(
                copy.as_ref().is_none_or(|copy| copy.at(agent) == yard.at(agent)),
                "seed {seed}, round {round}: the copy strayed"
            );
        }
        if round >= EDITED_FOR && !is_wild {
            let is_owed =
                |agent: usize| round % 20 != 0 || has_way(&plan, cell_of(&yard, agent), goals[agent]);
            waiting.retain(|&agent| cell_of(&yard, agent) != goals[agent] && is_owed(agent));
            if round > saved_in + 30 && waiting.iter().all(|&agent| is_disabled(&yard, agent)) {
                return;
            }
        }
    }
    assert!(
        is_wild,
        "seed {seed}: {:?} never arrived",
        Vec::from_iter(waiting.iter().map(|&agent| (cell_of(&yard, agent), goals[agent])))
    );
}

#[test]
fn everyone_who_has_a_way_arrives() {
    for seed in 0..300 {
        play_world(seed, false);
    }
}

#[test]
fn nobody_overlaps_and_a_restored_world_goes_on_identically() {
    for seed in 0..200 {
        play_world(seed, true);
    }
}
