//! What counts as a fault in a finished game. Each check returns a line for each that it finds.

use std::collections::{BTreeMap, BTreeSet};

use downhill::field::Cell;
use downhill::{Game, MonsterReport, Rules, Terrain};

use super::kinds::{Kinds, is_barrier};
use crate::minds::play::{Play, plays, rules_with};

const LONGEST_PERIOD: usize = 40;
/// Of a blow, for the keenest ears.
const EARSHOT: u32 = 15;
/// The farthest that anything is knocked, and one more.
const TURNS_TO_CLIMB_OUT: usize = 4;

/// A hunter has had this many turns to arrive.
const HUNT_TURNS: usize = 200;
/// It must have struck in the last of them.
const JUDGED_TURNS: usize = 20;

fn in_reach(game: &Game, from: Cell, to: Cell) -> bool {
    let corners = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    from.steps_to(to) == 1 && corners.iter().all(|&corner| game.terrain(corner) != Terrain::Wall)
}

fn quarry_at(play: &Play, hunter: &MonsterReport) -> Cell {
    let monster = play.now().monsters.iter().find(|it| Some(it.id) == hunter.quarry);
    monster.map_or(play.now().player.at, |it| it.at)
}

/// The cells joined to `start` by cells that pass `test`.
fn spread(play: &Play, start: Cell, test: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let (mut found, mut frontier) = (BTreeSet::new(), vec![start]);
    while let Some(cell) = frontier.pop() {
        let joined = |&near: &Cell| in_reach(&play.game, cell, near) && test(near) && found.insert(near);
        frontier.extend(cell.neighbours().into_iter().filter(joined));
    }
    found
}

pub fn shared_cells(play: &Play) -> Vec<String> {
    let crowded = play.history.iter().filter(|report| {
        let mut taken = BTreeSet::from([report.player.at]);
        !report.monsters.iter().all(|monster| taken.insert(monster.at))
    });
    crowded.take(1).map(|report| format!("two share a cell on turn {}", report.turn)).collect()
}

fn on_turn(play: &Play, turn: usize, id: u32) -> Option<&MonsterReport> {
    play.history[turn].monsters.iter().find(|it| it.id == id)
}

/// A walker in lava, an eel on land, or anything in a wall, unless a blow has just knocked it there.
pub fn trespasses(play: &Play, ways: &Kinds) -> Vec<String> {
    let is_knocked = |turn: usize, now: &MonsterReport| {
        let mut lately =
            (turn.saturating_sub(TURNS_TO_CLIMB_OUT)..turn).filter_map(|it| on_turn(play, it, now.id));
        lately.any(|then| then.health > now.health && ways.crosses(&then.kind, play.game.terrain(then.at)))
    };
    let monsters =
        play.history.iter().enumerate().flat_map(|(turn, it)| it.monsters.iter().map(move |it| (turn, it)));
    let astray = monsters
        .filter(|&(turn, it)| !ways.crosses(&it.kind, play.game.terrain(it.at)) && !is_knocked(turn, it));
    astray.take(1).map(|(_, it)| format!("{} {} cannot stand at {}", it.kind, it.id, it.at)).collect()
}

/// Those that have hunted for long, and have a way to their quarry.
pub fn hunters<'a>(play: &'a Play, ways: &Kinds) -> Vec<&'a MonsterReport> {
    let mut reach = BTreeMap::new();
    let is_hunter = |monster: &&'a MonsterReport| {
        let mut lately =
            (play.history.len() - HUNT_TURNS..play.history.len()).map(|it| on_turn(play, it, monster.id));
        let passable = |cell| {
            ways.crosses(&monster.kind, play.game.terrain(cell)) && !is_barrier(play.game.terrain_name(cell))
        };
        let quarry = quarry_at(play, monster);
        // A quarry that has only just left the lava has not been within reach for long enough to judge.
        let mut its_last_turns = (play.history.len() - JUDGED_TURNS..play.history.len())
            .filter_map(|turn| on_turn(play, turn, monster.quarry?));
        its_last_turns.all(|it| passable(it.at))
            && lately.all(|it| it.is_some_and(|it| ways.hunts(&it.kind, &it.state)))
            && reach
                .entry((ways.way(&monster.kind), quarry))
                .or_insert_with(|| spread(play, quarry, passable))
                .contains(&monster.at)
    };
    play.now().monsters.iter().filter(is_hunter).collect()
}

/// Hunters that have not struck lately, and are in no unbroken queue, either for their quarry or for the player, who is a foe too.
pub fn stalls(play: &Play, hunters: &[&MonsterReport]) -> Vec<String> {
    let is_taken = |cell| play.now().monsters.iter().any(|monster| monster.at == cell);
    let since = play.history.len() - JUDGED_TURNS;
    let has_struck = |id| {
        (since..play.history.len())
            .any(|turn| on_turn(play, turn, id).is_some_and(|it| it.action == "attack"))
    };
    let stalled = hunters.iter().filter(|it| !has_struck(it.id)).filter(|it| {
        [quarry_at(play, it), play.now().player.at]
            .iter()
            .all(|&foe| !spread(play, foe, is_taken).contains(&it.at))
    });
    let tell = |it: &&MonsterReport| {
        format!(
            "{} {} stalls: {}\n{}",
            it.kind,
            it.id,
            play.story(it.id, since),
            play.picture(it.id, since + 19)
        )
    };
    stalled.map(tell).collect()
}

/// Monsters that go round a cycle of cells or of states, or that shuffle among a few cells.
pub fn cycles<'a>(play: &'a Play, since: usize) -> Vec<String> {
    let cycle = |monster: &MonsterReport| {
        let blows = blows_answered(play, monster.id, since);
        let cells: Vec<_> = cells_and_passers(play, monster.id, since).into_iter().zip(&blows).collect();
        // Hunger comes round by design, and each meal uses something up.
        let mut meals = 0;
        let with_meals = |it: &'a MonsterReport| {
            meals += usize::from(it.action == "eat");
            (it.state.as_str(), meals)
        };
        let states: Vec<_> = play.life(monster.id).skip(since).map(with_meals).zip(&blows).collect();
        let turn = since + start_of_cycle(&cells).or(start_of_cycle(&states)).or(start_of_shuffle(&cells))?;
        Some(format!(
            "{} {} cycles from turn {turn}: {}\n{}",
            monster.kind,
            monster.id,
            play.story(monster.id, turn),
            play.picture(monster.id, turn + 20)
        ))
    };
    play.now().monsters.iter().filter_map(cycle).collect()
}

/// For each turn, how many blows it has been hurt by, or has changed its mind on seeing or hearing. Each is a
/// new reason to move. Those on the player are not counted, since they never stop.
fn blows_answered(play: &Play, id: u32, since: usize) -> Vec<usize> {
    let mut count = 0;
    let answer = |turn: usize| {
        let me = on_turn(play, turn, id)?;
        let (before, last) = (on_turn(play, turn - 1, id).unwrap_or(me), &play.history[turn - 1]);
        let is_news = |it: &MonsterReport| {
            let is_blow =
                it.action == "wind_up" || (it.action == "attack" && it.at.steps_to(last.player.at) > 1);
            is_blow && it.id != id && it.at.steps_to(me.at) <= EARSHOT
        };
        count += usize::from(
            before.health > me.health || (before.state != me.state && last.monsters.iter().any(is_news)),
        );
        Some(count)
    };
    (since..play.history.len()).filter_map(answer).collect()
}

/// Where it stood, and how many passers had traded places with it by then. Making way for each of a
/// column is not a cycle, but making the same swap with the same one again is, however much later.
fn cells_and_passers(play: &Play, id: u32, since: usize) -> Vec<(Cell, usize)> {
    let place =
        |turn: usize, id: u32| play.history[turn].monsters.iter().find(|it| it.id == id).map(|it| it.at);
    let mut passers = BTreeSet::new();
    let stand = |turn: usize| {
        let (from, to) = (place(turn - 1, id)?, place(turn, id)?);
        if from != to {
            let holder = play.history[turn - 1].monsters.iter().find(|it| it.at == to).map(|it| it.id);
            let taker = play.history[turn].monsters.iter().find(|it| it.at == from).map(|it| it.id);
            passers.extend(taker.filter(|_| taker == holder).map(|passer| (passer, from, to)));
        }
        Some((to, passers.len()))
    };
    (since..play.history.len()).filter_map(stand).collect()
}

/// The first stretch that is not constant and repeats three times, and for the longest period at least.
fn start_of_cycle<T: PartialEq>(turns: &[T]) -> Option<usize> {
    (2..=LONGEST_PERIOD).find_map(|period| {
        let (length, mut matched) = ((3 * period).max(LONGEST_PERIOD), 0);
        (period..turns.len()).find_map(|turn| {
            matched = if turns[turn] == turns[turn - period] { matched + 1 } else { 0 };
            let repeats = matched + period == length;
            let varies = || turns[turn - period..turn].iter().any(|other| *other != turns[turn]);
            (repeats && varies()).then(|| turn + 1 - length)
        })
    })
}

/// Ties break at random, so a cycle need not repeat exactly: many steps on few cells is one too.
fn start_of_shuffle<T: Ord>(cells: &[T]) -> Option<usize> {
    cells.windows(LONGEST_PERIOD).position(|window| {
        window.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 24
            && window.iter().collect::<BTreeSet<_>>().len() <= 5
    })
}

#[test]
fn a_cycle_of_any_period_up_to_the_longest_is_noticed_and_rest_is_not() {
    for period in 2..=LONGEST_PERIOD {
        let turns: Vec<bool> = (0..3 * LONGEST_PERIOD).map(|turn| turn % period == 0).collect();
        assert_eq!(start_of_cycle(&turns), Some(0), "period {period}");
    }
    assert_eq!(start_of_cycle(&[7; 200]), None);
}

#[test]
fn a_walker_in_lava_and_a_hunter_that_stops_short_are_noticed() {
    let idle = r#"(name: "zombie", glyph: 'z', moves: "flier", states: {"hunt": (acts: [Wait])})"#;
    let level = r#"
        (legend: {'Z': Monster(kind: "zombie", on: "lava")})
        #########
        #@z..z.Z#
        #########"#;
    let ways = Kinds::of(&Rules::shipped());
    let mut play = plays(&rules_with(&[("monsters/zombie.ron", idle)]), level).next().unwrap();
    play.wait(HUNT_TURNS);
    assert_eq!(trespasses(&play, &ways), [format!("zombie 2 cannot stand at {}", play.monster(2).at)]);
    let stalled = stalls(&play, &hunters(&play, &ways));
    assert!(matches!(&stalled[..], [only] if only.starts_with("zombie 1 stalls")), "{stalled:?}");
}
