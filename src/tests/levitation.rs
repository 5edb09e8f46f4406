//! Lava, and floating over it.

use super::{complete, play, refusal};
use crate::errands::Errand;
use crate::field::Cell;
use crate::game::Game;
use crate::player::{Action, Direction, peril, route};
use crate::world::Health;

/// Aloft, with this many of the potion's turns left.
fn aloft(level: &str, left: u32) -> Game {
    let mut game =
        play(&format!("(legend: {{'@': Player(carries: {{\"levitation potion\": 1}})}})\n{level}"));
    game.act(Action::Use("levitation potion".into())).unwrap();
    for _ in left..25 {
        game.act(Action::Wait).unwrap();
    }
    game
}

#[test]
fn a_step_into_lava_is_refused_unless_it_is_meant() {
    let mut game = play("@~.");
    assert_eq!(game.act(Action::Move(Direction::East)), Err("That is lava.".into()));
    game.act(Action::Plunge(Direction::East)).unwrap();
    assert!(game.view().player::<Health>().now <= 15);
}

#[test]
fn a_route_crosses_exactly_as_much_lava_as_time_allows() {
    let (level, far_bank) = ("@~~~~~.", Cell::new(6, 0));
    let mut game = aloft(level, 5);
    complete(&mut game, Errand::Travel(far_bank));
    // Falling is worth stopping for, but there is a turn left to step ashore.
    game.act(Action::Move(Direction::East)).unwrap();
    assert_eq!(game.view().player_at(), far_bank);
    assert!(!game.view().player::<Health>().is_hurt());
    assert_eq!(refusal(&aloft(level, 4), Errand::Travel(far_bank)), "You know no safe way there.");
}

#[test]
fn with_too_little_time_the_route_goes_round() {
    let level = "@~~~~~.\n.~~~~~.\n.~~~~~.\n.......";
    let over_lava = |game: &Game| {
        route::route_to(game.view(), Cell::new(6, 0))
            .unwrap()
            .iter()
            .any(|&cell| peril::is_hazard(game.view(), cell))
    };
    assert!(over_lava(&aloft(level, 20)));
    assert!(!over_lava(&aloft(level, 2)));
}

#[test]
fn the_warning_comes_while_the_shore_can_still_be_reached() {
    let mut game = aloft(&format!("@{}", "~".repeat(40)), 25);
    while peril::shore_warning(game.view()).is_none() {
        game.act(Action::Move(Direction::East)).unwrap();
    }
    let refusal = (0..4).find_map(|_| game.act(Action::Move(Direction::East)).err());
    assert_eq!(refusal, Some("You would not get back to shore before you fall.".into()));
    while game.view().player_at().x > 0 {
        game.act(Action::Move(Direction::West)).unwrap();
    }
    assert!(!game.view().player::<Health>().is_hurt());
}
