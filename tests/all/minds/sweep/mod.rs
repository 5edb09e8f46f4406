//! Every shipped kind, mixed on generated levels, against players who end by standing still.

mod faults;
mod kinds;

use std::collections::BTreeSet;

use downhill::{Action, Direction, Rules, Setup};

use super::play::{Play, rules_with, shipped_file};

const ACTIVE_TURNS: usize = 120;
/// Time for the slowest hunter to cross a level, and then be watched.
const STILL_TURNS: usize = 300;

#[derive(Clone, Copy, Debug)]
enum Player {
    Still,
    Pacing,
    Wandering,
    /// Wanders, and strikes what comes in reach, but mostly lets the badly hurt get away.
    Wounding,
}

impl Player {
    /// What it would like to do, best first.
    fn choices(self, play: &Play) -> Vec<Action> {
        let now = play.now();
        let towards = |cell| Direction::between(now.player.at, cell);
        let is_clear =
            |&direction: &Direction| now.monsters.iter().all(|it| towards(it.at) != Some(direction));
        match self {
            Player::Still => Vec::new(),
            Player::Pacing => {
                let way = if now.turn % 8 < 4 { Direction::East } else { Direction::West };
                Some(way).filter(is_clear).map(Action::Move).into_iter().collect()
            }
            Player::Wandering => vec![Action::Explore],
            Player::Wounding => {
                let fair_game = now.monsters.iter().filter(|it| it.health > 2 || now.turn.is_multiple_of(4));
                let blows = fair_game.filter_map(|it| towards(it.at)).map(Action::Move);
                blows.chain([Action::Explore]).collect()
            }
        }
    }
}

/// Lava does no harm here, or a walker that stepped into it would die before it was seen there.
/// No wanderers come, and nothing falls to the next depth, so that every history is of one level.
/// No monster is held to a post, because the sweep asks whether hunters arrive, and a keeper is not meant to.
fn rules() -> Rules {
    let changed = |file: &'static str, from: &str, to: &str| {
        let shipped = shipped_file(file);
        assert!(shipped.contains(from), "{file} lacks {from}");
        (file, shipped.replace(from, to))
    };
    rules_with(&[
        changed("terrain/lava.ron", "Harm((15, 20))", "Harm((0, 0))"),
        changed("terrain/chasm.ron", "Fall((4, 8))", "Teleport(6)"),
        changed("game.ron", " every: 35", " every: 0"),
        ("effects/barring.ron", "(name: Barring, quiet: true)".into()),
    ])
}

/// Returns the kinds that it never met.
fn sweep(seeds: impl Iterator<Item = u64>) -> BTreeSet<String> {
    let rules = rules();
    let ways = kinds::Kinds::of(&rules);
    let mut unmet: BTreeSet<String> = rules.monsters().map(String::from).collect();
    let (mut found, mut monsters, mut hunters) = (Vec::new(), 0, 0);
    for seed in seeds {
        let depth = 1 + (seed % 10) as u32;
        let setup = Setup::new(seed).depth(depth);
        // Every other level is crowded, and has no sleepers.
        let setup = if (seed + seed / 10) % 2 == 1 { setup } else { setup.monsters(36) };
        for player in [Player::Still, Player::Pacing, Player::Wandering, Player::Wounding] {
            let mut play = Play::new(&rules, setup.clone());
            if !matches!(player, Player::Still) {
                for _ in 0..ACTIVE_TURNS {
                    if !player.choices(&play).into_iter().any(|action| play.attempt(action)) {
                        play.wait(1);
                    }
                }
            }
            let still_since = play.history.len();
            play.wait(STILL_TURNS);

            unmet.retain(|kind| play.history[0].monsters.iter().all(|monster| monster.kind != *kind));
            monsters += play.history[0].monsters.len();
            let hunting = faults::hunters(&play, &ways);
            hunters += hunting.len();
            let faults = [
                faults::shared_cells(&play),
                faults::trespasses(&play, &ways),
                faults::stalls(&play, &hunting),
                faults::cycles(&play, still_since),
            ];
            let place = format!("seed {seed}, depth {depth}, {player:?} player at {}", play.now().player.at);
            found.extend(faults.into_iter().flatten().map(|fault| format!("{place}: {fault}")));
        }
    }
    println!("{monsters} monsters, of which {hunters} ended as hunters with a way to their quarry");
    assert!(found.is_empty(), "{} faults:\n{}", found.len(), found.join("\n"));
    assert!(hunters > 0);
    unmet
}

#[test]
fn mixed_monsters_arrive_keep_apart_and_settle_on_a_few_levels() {
    // One of each depth, and a crowded deep one. No one run has every boss, nor every kind.
    let unmet = sweep((0..10).chain([15]));
    assert!(unmet.len() <= 6, "{unmet:?}");
}

#[test]
#[ignore = "plays 800 games"]
fn mixed_monsters_arrive_keep_apart_and_settle_on_200_levels() {
    let halves = std::thread::scope(|scope| {
        [0..100, 100..200].map(|it| scope.spawn(|| sweep(it))).map(|it| it.join().unwrap())
    });
    assert_eq!(&halves[0] & &halves[1], BTreeSet::new(), "the sweep never met these");
}
