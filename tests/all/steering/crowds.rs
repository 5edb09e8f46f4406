//! Agents queue, pass each other, and never share a cell.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus as Stream;
use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn a_queue_moves_off_together() {
    let mut yard = Yard::new("@....aaaa", &[&[Want::of::<Hero>(1.0)]]);
    yard.play(1);
    assert_eq!([0, 1, 2, 3].map(|agent| yard.at(agent).0), [4, 5, 6, 7]);
}

#[test]
fn two_that_meet_in_a_corridor_trade_places() {
    let mut yard = Yard::new("@..a..b..$", &[&[Want::of::<Gold>(1.0)], &[Want::of::<Hero>(1.0)]]);
    assert_eq!((yard.play(10).at(0), yard.at(1)), ((9, 0), (1, 0)));
}

fn mob(seed: u64, side: usize) -> Yard {
    let mut stream = Stream::seed_from_u64(seed);
    let mut text = String::from("@");
    for place in 1..side * side {
        text.extend((place % side == 0).then_some(' '));
        text.push(if stream.random_ratio(1, 200) {
            '$'
        } else {
            b"abc##....."[stream.random_range(0..10)].into()
        });
    }
    let (hunt, loot) = (Want::of::<Hero>(1.0), Want::of::<Gold>(1.0));
    Yard::new(
        &text,
        &[&[hunt, loot.weighing(2.0).within(4)], &[loot, Want::flock(-0.4, 2)], &[hunt.weighing(-1.0)]],
    )
}

#[test]
fn no_two_ever_share_a_cell_or_enter_a_wall() {
    // The last is large enough to be scored on several threads.
    for (seed, side) in [(1, 12), (2, 20), (3, 30), (4, 125)] {
        let (mut yard, mut steps) = (mob(seed, side), 0);
        for _ in 0..25 {
            let before: Vec<_> = (0..yard.agents.len()).map(|agent| yard.at(agent)).collect();
            let mut taken = BTreeSet::from([(0, 0)]);
            yard.play(1);
            for (agent, from) in before.into_iter().enumerate() {
                let to = yard.at(agent);
                assert!(taken.insert(to), "seed {seed}: two at {to:?}");
                let mut exits =
                    yard.app.world().resource::<Grids>().get(GridId(0)).exits(Cell::new(from.0, from.1));
                assert!(to == from || exits.any(|exit| (exit.x, exit.y) == to), "seed {seed}");
                steps += usize::from(to != from);
            }
        }
        assert!(steps > yard.agents.len(), "seed {seed}: only {steps} steps");
    }
}

#[test]
fn the_same_world_gives_the_same_steps() {
    let ends = || {
        let mut yard = mob(5, 125);
        yard.play(10);
        (0..yard.agents.len()).map(|agent| yard.at(agent)).collect::<Vec<_>>()
    };
    assert_eq!(ends(), ends());
}

/// Where each of a large mob ends, when the hero paces, some change their minds, and the maps start afresh midway.
fn ends_of(
    minds: &[&[Want]],
    meddle: impl Fn(&mut Weights),
    each_round: impl Fn(Mut<Agent>),
) -> Vec<(i32, i32)> {
    let mut yard = mob(6, 70);
    let change_mind = |yard: &mut Yard, agent: usize, mind: usize| {
        let mut weights = Weights(minds[mind % minds.len()].into());
        meddle(&mut weights);
        yard.app.world_mut().entity_mut(yard.agents[agent]).insert(weights);
    };
    for agent in 0..yard.agents.len() {
        change_mind(&mut yard, agent, agent);
    }
    for round in 0..30 {
        for agent in (round..yard.agents.len()).step_by(97) {
            change_mind(&mut yard, agent, agent + round);
        }
        yard.first::<Hero>().insert(Position(Cell::new(0, round as i32 % 2)));
        let world = yard.app.world_mut();
        world.query::<&mut Agent>().iter_mut(world).for_each(&each_round);
        if round == 15 {
            let grid = world.resource::<Grids>().get(GridId(0)).clone();
            world.insert_resource(Grids::new(grid));
        }
        yard.play(1);
    }
    (0..yard.agents.len()).map(|agent| yard.at(agent)).collect()
}

#[test]
fn sharing_a_weight_vector_changes_no_step() {
    let (hunt, loot) = (Want::of::<Hero>(1.0), Want::of::<Gold>(1.0));
    // More than can be shared at once.
    let minds =
        Vec::from_iter((0..90).map(|n| [[hunt, loot][n % 2], loot.weighing(n as f64 / 30.0).within(4)]));
    let minds = Vec::from_iter(minds.iter().map(|wants| &wants[..]));
    // One that has just changed shares nothing.
    assert_eq!(ends_of(&minds, |_| (), |_| ()), ends_of(&minds, |_| (), |mut agent| agent.set_changed()));
}

/// A want for its flock has an agent summed in full, and looked up when its turn comes, however little it weighs.
#[test]
fn the_short_cuts_of_a_crowd_with_one_lead_change_no_step() {
    let minds: &[&[Want]] = &[&[Want::of::<Hero>(1.0)], &[Want::of::<Hero>(2.5).near_enough(3)]];
    let the_long_way = |weights: &mut Weights| weights.push(Want::flock(0.0, 1));
    assert_eq!(ends_of(minds, |_| (), |_| ()), ends_of(minds, the_long_way, |_| ()));
}
