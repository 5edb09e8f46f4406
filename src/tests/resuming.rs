//! A game that goes back to a snapshot keeps its grids, its maps and its light. Nothing of where it has been may show.

use rand::seq::SliceRandom;

use crate::dungeon::{Level, stream};
use crate::field::Cell;
use crate::{Action, Direction, Game, Rules, Setup};

/// Walks about, and throws fire and smoke as it goes.
fn act(game: &mut Game) {
    let (turn, at) = (game.turn() as usize, game.view().player_at());
    let way = Direction::ALL[turn / 4 % 8];
    let thrown = ["fire flask", "smoke pot", "oil flask", "stone"].get(turn / 6).filter(|_| turn % 6 == 1);
    let throw = thrown.map(|item| Action::Throw(item.to_string(), at + way.step()));
    game.act_or_wait(throw.unwrap_or(Action::Move(way)));
}

fn all_layers(game: &Game) -> Vec<(Cell, String, u32)> {
    let on = |cell| game.layers(cell).map(move |(name, amount)| (cell, name.to_string(), amount));
    game.area().cells().flat_map(on).collect()
}

/// Returns how many cells of terrain changed as it was played.
fn resume_in_any_order(setup: Setup) -> usize {
    let mut game = Game::new(&Rules::shipped(), setup.calling("firebrand").invulnerable(true)).unwrap();
    let mut past = Vec::new();
    for _ in 0..30 {
        let (snapshot, layers, veiled) =
            (game.snapshot(), all_layers(&game), game.view().ground().veiled.clone());
        act(&mut game);
        past.push((snapshot, layers, veiled, game.hash()));
    }
    let edits = game.view().ground().edits().len();
    past.shuffle(&mut stream(1, "test", 0u32));
    for (snapshot, layers, veiled, hash_after) in past {
        game.resume(&snapshot).unwrap();
        assert!(all_layers(&game) == layers && game.view().ground().veiled == veiled, "turn {}", game.turn());
        act(&mut game);
        assert_eq!(game.hash(), hash_after, "turn {}", game.turn());
    }
    edits
}

#[test]
fn a_floor_goes_on_alike_whichever_turn_the_game_was_last_at() {
    let edits: usize = (1..=10).map(|depth| resume_in_any_order(Setup::new(depth.into()).depth(depth))).sum();
    assert!(edits > 20, "only {edits} cells changed");
}

#[test]
fn so_does_a_war_on_a_level_whose_maps_are_searched_and_wait_for_the_next_turn() {
    let glyph = |x: usize, y: usize| match (x, y) {
        (85, 85) => '@',
        _ if x % 30 == 20 && y % 9 == 7 => '+',
        _ if x % 30 == 20 => '#',
        _ if (x / 7 + y / 5).is_multiple_of(6) || x.abs_diff(85).max(y.abs_diff(85)) < 9 => '"',
        _ => '.',
    };
    let rows = Vec::from_iter((0..170).map(|y| String::from_iter((0..170).map(|x| glyph(x, y)))));
    let level = Level::parse("large", &rows.join("\n")).unwrap();
    assert!(resume_in_any_order(Setup::new(1).depth(5).level(level).monsters(600)) > 20);
}
