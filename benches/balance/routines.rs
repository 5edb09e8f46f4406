//! The hunt for a blind routine: one short loop of moves that kills most kinds unhurt, whatever they want.

use downhill::field::Cell;
use downhill::{Action, Direction, Game, Level, Rules, Setup, Snapshot};

const SEEDS: [u64; 3] = [3001, 3002, 3003];
const LONGEST_BOUT: usize = 40;

#[derive(Clone, Debug)]
enum Move {
    /// Waits for it, if it is coming, and otherwise walks up.
    Strike,
    Shove,
    /// At the monster, once it is within two cells.
    Throw(String),
}

/// The calling's best routine, and the share of kinds that it kills unhurt on most seeds. Bosses are left out,
/// and so are kinds that never hurt one who stands beside them.
pub fn best(rules: &Rules, calling: &str) -> (String, f64) {
    let start = |kind: &str, gap: usize, seed| {
        let row = format!("......@{}M{}", ".".repeat(gap), ".".repeat(12 - gap));
        let rest = format!("{}\n", ".".repeat(row.len())).repeat(4);
        let level = Level::parse(
            "arena",
            &format!("(legend: {{'M': Monster(kind: {kind:?})}})\n{rest}{row}\n{rest}"),
        );
        Game::new(rules, Setup::new(seed).level(level.unwrap()).calling(calling)).unwrap()
    };
    let is_fair_game = |kind: &&str| {
        let mut game = start(kind, 0, 1);
        let before = game.report();
        let is_boss = before.monsters[0].carries.iter().any(|it| ["seal", "crown"].contains(&&*it.kind));
        (0..LONGEST_BOUT).for_each(|_| drop(game.act(Action::Wait)));
        !is_boss && game.report().player.health < before.player.health
    };
    let kinds = Vec::from_iter(rules.monsters().filter(is_fair_game));
    let arenas = Vec::from_iter(kinds.iter().map(|kind| SEEDS.map(|seed| start(kind, 5, seed).snapshot())));

    let mut game = start(kinds[0], 5, 1);
    let mut moves = vec![Move::Strike, Move::Shove];
    moves.extend(game.report().player.carries.into_iter().map(|it| Move::Throw(it.kind)));
    let mut routines = Vec::new();
    for first in &moves {
        for second in &moves {
            for blows in 1..=3 {
                routines.push([vec![first.clone(), second.clone()], vec![Move::Strike; blows]].concat());
            }
        }
        routines.push(vec![first.clone(), Move::Strike]);
    }
    let mut kills = |routine: &[Move]| {
        let mut wins =
            |starts: &[Snapshot]| starts.iter().filter(|it| kills_unhurt(&mut game, it, routine)).count();
        let killed = kinds.iter().zip(&arenas).filter(|(_, starts)| 2 * wins(&starts[..]) > SEEDS.len());
        Vec::from_iter(killed.map(|(&kind, _)| kind))
    };
    let (killed, routine) = routines.iter().map(|it| (kills(it), it)).max_by_key(|(it, _)| it.len()).unwrap();
    let words = format!("{routine:?}, {} of {} ({})", killed.len(), kinds.len(), killed.join(", "));
    (words, killed.len() as f64 / kinds.len() as f64)
}

fn kills_unhurt(game: &mut Game, start: &Snapshot, routine: &[Move]) -> bool {
    game.resume(start).unwrap();
    let (health, mut moves) = (game.report().player.health, routine.iter().cycle().peekable());
    for _ in 0..LONGEST_BOUT {
        let report = game.report();
        if report.player.health < health {
            return false;
        }
        let Some(foe) = report.monsters.first() else { return true };
        let (me, apart) = (report.player.at, foe.at - report.player.at);
        let way = Direction::between(me, me + Cell::new(apart.x.signum(), apart.y.signum())).unwrap();
        let wanted = match moves.peek().unwrap() {
            Move::Strike => Some(Action::Strike(way)),
            Move::Shove => Some(Action::Shove(way)),
            Move::Throw(item) => (me.steps_to(foe.at) <= 2).then(|| Action::Throw(item.clone(), foe.at)),
        };
        // A move that cannot be made beside the monster is passed over, for a blow.
        let is_made = wanted.is_some_and(|action| game.act(action).is_ok());
        if is_made || me.steps_to(foe.at) == 1 {
            moves.next();
        }
        let is_coming = foe.action == "step" && me.steps_to(foe.at) > 1;
        if !is_made && (is_coming || game.act(Action::Move(way)).is_err()) {
            _ = game.act(Action::Wait);
        }
    }
    false
}
