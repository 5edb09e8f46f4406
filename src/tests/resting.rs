//! Leaving sleepers out of a turn changes nothing.

use bevy::prelude::*;
use rand::RngExt;

use crate::dungeon::stream;
use crate::field::Cell;
use crate::game::Game;
use crate::inspect::act_explained;
use crate::player::{Action, Direction};
use crate::populate::Setup;
use crate::world::{CreatureId, Layers, Phase, Resting, Round, Turn};
use crate::{Level, Rules};

/// How many were left out of each turn.
#[derive(Resource, Default)]
struct Rested(Vec<usize>);

fn counting(mut game: Game) -> Game {
    let count = |round: Res<Round>, all: Query<&Resting>, mut rested: ResMut<Rested>| {
        if round.is_first() {
            rested.0.push(all.count());
        }
    };
    game.world_mut().init_resource::<Rested>();
    let mut schedules = game.world_mut().resource_mut::<Schedules>();
    schedules.add_systems(Turn, count.after(Phase::Senses).before(Phase::Acts).ambiguous_with_all());
    game
}

/// It has no player, so it is stocked. Its sleepers are in no camp, and so under no effect.
fn rooms() -> Level {
    let is_wall = |x: u32, y: u32| matches!((x % 10, y % 10), (0, along) | (along, 0) if along != 5);
    let row = |y| String::from_iter((1..60).map(|x| if is_wall(x, y) { '#' } else { '.' }));
    Level::parse("rooms", &Vec::from_iter((1..50).map(row)).join("\n")).unwrap()
}

#[test]
fn a_sleeper_that_nobody_sees_still_leaps_from_a_fire() {
    let mut game = counting(super::play("@#.r.#r"));
    for _ in 0..3 {
        game.act(Action::Wait).unwrap();
    }
    let fire = game.view().rule_set().layers().find(|(_, layer)| layer.name.as_str() == "fire").unwrap().0;
    game.world_mut().resource_mut::<Layers>().set(fire, Cell::new(3, 0), 6);
    game.act(Action::Wait).unwrap();
    assert_eq!(game.view().get::<Rested>().0[2..], [2, 1]);
    assert_eq!(game.report().monsters[0].state, "get_clear");
}

/// One that is being explained never rests, so explaining them all gives a run with no short cut.
#[test]
fn a_run_is_the_same_whether_or_not_its_sleepers_are_left_out() {
    let (rules, mut woken) = (Rules::shipped(), 0);
    for seed in 1..=16 {
        let setup = Setup::new(seed).depth(seed as u32 % 9 + 1).invulnerable(true);
        let setup = if seed > 12 { setup } else { setup.level(rooms()) };
        let [mut quick, mut full] = [(); 2].map(|()| counting(Game::new(&rules, setup.clone()).unwrap()));
        let mut dice = stream(seed, "test", 0u32);
        for _ in 0..150 {
            let way = Direction::ALL[dice.random_range(0..8)];
            let action = if dice.random_ratio(2, 3) { Action::Explore } else { Action::Move(way) };
            let ids = Vec::from_iter(full.report().monsters.iter().map(|it| CreatureId(it.id)));
            assert_eq!(quick.act(action.clone()).is_ok(), act_explained(&mut full, action, &ids).is_ok());
            assert_eq!(quick.hash(), full.hash(), "seed {seed}, turn {}", quick.turn());
        }
        assert!(full.view().get::<Rested>().0.iter().all(|&count| count == 0));
        woken += quick.view().get::<Rested>().0.windows(2).filter(|pair| pair[1] < pair[0]).count();
    }
    assert!(woken >= 12, "{woken}");
}
