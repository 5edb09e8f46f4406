//! Auto-explore: it finishes, and it knows only what the player knows.

use rand::RngExt;

use super::play;
use crate::Rules;
use crate::dungeon::{Ground, Terrain, stream};
use crate::game::Game;
use crate::player::{Action, route};
use crate::populate::Setup;
use crate::world::{Floor, Health};

fn empty_level(rules: &Rules, seed: u64) -> Game {
    Game::new(rules, Setup::new(seed).depth(1 + seed as u32 % 10).monsters(0)).unwrap()
}

fn assert_explores(seeds: std::ops::Range<u64>) {
    let rules = Rules::shipped();
    for seed in seeds {
        let mut game = empty_level(&rules, seed);
        let refusal = (0..3000).find_map(|_| game.act(Action::Explore).err());
        let ending = if game.depth() < 10 { "The stairs await" } else { "nothing left" };
        assert!(refusal.is_some_and(|refusal| refusal.to_string().contains(ending)), "seed {seed}");
        // It keeps off what would hurt, and in the dark the middle of that is out of sight.
        let is_safe = |cell| !route::way(game.view()).is_harmed_by(game.view().ground().id(cell));
        for cell in game.area().cells().filter(|&cell| game.terrain(cell) == Terrain::Floor && is_safe(cell))
        {
            assert!(game.view().knowledge().terrain(cell).is_some(), "seed {seed}: {cell} was never seen");
        }
        assert!(game.view().get::<Floor>().0.is_empty(), "seed {seed}: an item was left");
        assert!(!game.view().player::<Health>().is_hurt(), "seed {seed}");
    }
}

#[test]
fn auto_explore_finishes_a_few_levels() {
    assert_explores(0..10);
}

#[test]
#[ignore = "takes minutes"]
fn auto_explore_finishes_a_thousand_levels() {
    std::thread::scope(|scope| {
        scope.spawn(|| assert_explores(0..500));
        assert_explores(500..1000);
    });
}

#[test]
fn undiscovered_cells_do_not_change_the_next_step() {
    let (rules, mut scrambler) = (Rules::shipped(), stream(1, "scramble", 0));
    for seed in 0..3 {
        let mut game = empty_level(&rules, seed);
        for _ in 0..20 {
            let mut altered = Game::restore(&rules, &game.snapshot()).unwrap();
            for cell in game.area().cells().filter(|&cell| game.view().knowledge().terrain(cell).is_none()) {
                altered
                    .world_mut()
                    .resource_mut::<Ground>()
                    .lay(cell, Terrain::ALL[scrambler.random_range(0..Terrain::ALL.len())]);
            }
            assert_eq!(route::explore_step(altered.view()), route::explore_step(game.view()), "seed {seed}");
            for _ in 0..7 {
                game.act(Action::Explore).unwrap();
            }
        }
    }
}

#[test]
fn auto_explore_will_not_cross_a_trap_or_lava_for_gold() {
    let mut game = play("$~..@..^$");
    let refusal = (0..9).find_map(|_| game.act(Action::Explore).err()).unwrap();
    assert!(refusal.to_string().contains("nothing left that you can safely explore"));
    assert_eq!(game.turn(), 0);
}

#[test]
fn a_dropped_item_is_not_fetched_again() {
    let mut game = play("@..............................");
    game.act(Action::Drop("stone".into())).unwrap();
    while game.act(Action::Explore).is_ok() {}
    assert_eq!(game.items((0, 0).into())[0].kind, "stone");
}

#[test]
fn auto_explore_never_walks_up_to_a_hunter() {
    let mut game = play("@.z...............\n..................");
    assert!(game.act(Action::Explore).unwrap_err().to_string().contains("too close"));
}

#[test]
fn a_sleeper_at_the_edge_of_sight_does_not_turn_exploring_back_and_forth() {
    let (wall, side) = ("#".repeat(29), format!("#.{}.#", "#".repeat(25)));
    let top = format!("#....r{}@.#", ".".repeat(20));
    let mut game = play(&format!("{wall}\n{top}\n{side}\n#{}#\n{wall}", ".".repeat(27)));
    for _ in 0..11 {
        game.act(Action::Move(crate::Direction::West)).unwrap();
    }
    assert!((0..120).any(|_| game.act(Action::Explore).is_err()));
    assert!(game.view().knowledge().terrain(crate::field::Cell::new(14, 3)).is_some());
}

#[test]
fn exploring_a_guarded_floor_does_not_go_back_for_a_thrown_stone() {
    let mut game = play("(legend: {'@': Player(under: {Delving: 1000000})})\n...@.....!");
    game.act(Action::Throw("stone".into(), crate::field::Cell::new(1, 0))).unwrap();
    game.act(Action::Explore).unwrap();
    assert_eq!(game.view().player_at().x, 4);
}
