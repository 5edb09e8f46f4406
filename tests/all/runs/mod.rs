//! The whole game: its tricks, its things, what pushes the player on, and the bots.

mod autoplay;
mod career;
mod descent;
mod encounters;
mod items;
mod solve;
mod temperaments;
mod tricks;

use downhill::{Action, Direction, Game, Level, Rules, Setup};

/// Indentation is dropped.
fn game(seed: u64, level: &str) -> Game {
    let rows: Vec<&str> = level.trim().lines().map(str::trim).collect();
    let level = Level::parse("test", &rows.join("\n")).unwrap();
    Game::new(&Rules::shipped(), Setup::new(seed).level(level)).unwrap()
}

fn throw(item: &str, x: i32, y: i32) -> Action {
    Action::Throw(item.into(), (x, y).into())
}

fn carried(game: &Game, item: &str) -> u32 {
    game.report().player.carries.iter().filter(|it| it.kind == item).map(|it| it.count).sum()
}

const STRIKE: Action = Action::Strike(Direction::East);
