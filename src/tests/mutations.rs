//! Mutated levels, rules, snapshots and recordings are refused or played, and never panic or hang.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::recordings::{pack, record, unpack};
use crate::bot::{Bot, Style};
use crate::dungeon::{Stream, stream};
use crate::field::Cell;
use crate::game::Game;
use crate::history::{Playback, verify};
use crate::inspect::{Forecast, Lookahead, messages, odds, wants_in_words, watched_cells};
use crate::player::{Action, Direction, sighting};
use crate::populate::Setup;
use crate::rules::SHIPPED;
use crate::{Level, Rules};

const NUMBERS: [&str; 14] = [
    "0",
    "1",
    "2",
    "-1",
    "30",
    "100",
    "200",
    "1000",
    "-1000",
    "65535",
    "1000000",
    "2147483647",
    "4294967295",
    "0.0001",
];
const JUNK: [&str; 14] = ["(", ")", "\"", ",", "\n", "\t", "@", "~", "é", "\u{feff}", "//", "NaN", " ", "+"];

/// Mostly swaps one number for an extreme one, since that is what gets past a parser.
fn mutate_text(text: &str, dice: &mut Stream) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.random_range(1..4) {
        let places: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let digits: Vec<usize> =
            text.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at).collect();
        let Some(&anywhere) = places.choose(dice) else { break };
        let line = text[..anywhere].rfind('\n').map_or(0, |at| at + 1)
            ..text[anywhere..].find('\n').map_or(text.len(), |at| anywhere + at + 1);
        match (dice.random_range(0..10), digits.choose(dice)) {
            (0..7, Some(&at)) => {
                let is_end = |it: char| !it.is_ascii_digit() && it != '.';
                let start = text[..at].trim_end_matches(|it: char| !is_end(it)).len();
                let end = text[at..].find(is_end).map_or(text.len(), |end| at + end);
                text.replace_range(start..end, NUMBERS.choose(dice).unwrap());
            }
            (0..3 | 7, _) => text.insert_str(anywhere, JUNK.choose(dice).unwrap()),
            (3..5 | 8, _) => text.replace_range(line, ""),
            _ => text.insert_str(line.start, &text.clone()[line]),
        }
    }
    text
}

/// Walks down to some leaf or list, and spoils it.
fn mutate_json(value: &mut Value, dice: &mut Stream) {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let place = dice.random_range(0..fields.len());
            mutate_json(fields.values_mut().nth(place).unwrap(), dice);
        }
        Value::Array(items) if !items.is_empty() => {
            let place = dice.random_range(0..items.len());
            match dice.random_range(0..8) {
                0 => drop(items.remove(place)),
                1 => items.push(items[place].clone()),
                _ => mutate_json(&mut items[place], dice),
            }
        }
        Value::Bool(flag) => *flag ^= true,
        Value::String(text) => *text = mutate_text(text, dice),
        Value::Null => {
            *value = serde_json::from_str(["[-9,2147483647]", "[1,1]", "7"].choose(dice).unwrap()).unwrap()
        }
        _ => *value = serde_json::from_str(NUMBERS.choose(dice).unwrap()).unwrap(),
    }
}

fn random_action(game: &Game, dice: &mut Stream) -> Action {
    let carried = game.report().player.carries;
    let item = carried.choose(dice).map_or("nothing".into(), |item| item.kind.clone());
    let way = *Direction::ALL.choose(dice).unwrap();
    let near = game.view().player_at() + Cell::new(dice.random_range(-6..7), dice.random_range(-6..7));
    let cell = *[near, near, near, Cell::new(i32::MIN, i32::MAX)].choose(dice).unwrap();
    let with_item =
        [Action::Use, Action::Equip, Action::Drop, Action::Buy].map(|action| action(item.clone()));
    let with_way = [Action::Move, Action::Plunge, Action::Strike, Action::Shove, Action::Close]
        .map(|action| action(way));
    let rest =
        [Action::Throw(item, cell), Action::Shoot(cell), Action::Explore, Action::Descend, Action::Wait];
    [&with_item[..], &with_way, &rest].concat().choose(dice).unwrap().clone()
}

/// Plays and looks as a player would. Whatever comes of it must be a run that can be saved and loaded.
fn exercise(mut game: Game, turns: u32, dice: &mut Stream) {
    let (mut tactician, mut brawler) = (Bot::new(Style::Tactician).hasty(), Bot::new(Style::Brawler));
    for turn in 0..turns {
        // One choice of the tactician's plays more turns than all the rest of this.
        let bot = if turn % 20 == 0 { &mut tactician } else { &mut brawler };
        let action = if turn % 2 == 0 {
            bot.choose(crate::bot::PlayerView::of(&game))
        } else {
            random_action(&game, dice)
        };
        let _ = game.act(action);
        messages(game.view());
    }
    if let Some(seen) = sighting::sightings(game.view(), true).first() {
        let _ =
            (odds(game.view(), seen), wants_in_words(game.view(), seen), watched_cells(game.view(), seen));
        for it in Forecast::of(&mut Lookahead::default(), &game, seen.id, game.area()).account.iter() {
            drop(it.lines());
        }
    }
    Game::restore(game.rules(), &game.snapshot()).unwrap();
}

/// `attempt` says whether its mutant was accepted. A run of them must have both outcomes.
fn assert_survives(seeds: Range<u64>, purpose: &str, attempt: impl Fn(&mut Stream) -> bool) {
    let outcomes: Vec<bool> = seeds
        .inspect(|seed| println!("{purpose} {seed}"))
        .map(|seed| attempt(&mut stream(seed, purpose, 0)))
        .collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false), "{purpose}");
}

fn shipped(folders: &[&str]) -> Vec<&'static include_dir::File<'static>> {
    folders.iter().flat_map(|folder| SHIPPED.get_dir(folder).unwrap_or(&SHIPPED).files()).collect()
}

fn levels(seeds: Range<u64>) {
    let (rules, files) = (Rules::shipped(), shipped(&["pieces", "scenes"]));
    let texts = files.iter().map(|file| file.contents_utf8().unwrap());
    let texts: Vec<&str> = texts.chain(["type octile\nheight 2\nwidth 3\nmap\n...\n.T.\n"; 2]).collect();
    assert_survives(seeds, "level", |dice| {
        let level = Level::parse("", &mutate_text(texts.choose(dice).unwrap(), dice));
        let game = level.and_then(|level| Game::new(&rules, Setup::new(1).level(level)));
        game.map(|game| exercise(game, 40, dice)).is_ok()
    });
}

fn rules(seeds: Range<u64>) {
    let files =
        [shipped(&["monsters", "habits", "effects", "items", "ways", "pieces"]), shipped(&[""; 8])].concat();
    assert_survives(seeds, "rules", |dice| {
        let (folder, file) = (tempfile::tempdir().unwrap(), files.choose(dice).unwrap());
        let path = folder.path().join(file.path());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, mutate_text(file.contents_utf8().unwrap(), dice)).unwrap();
        let Ok(rules) = Rules::load(folder.path()) else { return false };

        // What was mutated is put where it will matter.
        let name = path.file_stem().unwrap().to_string_lossy().replace('_', " ");
        let [kind, item] = [rules.0.kind_named(&name).is_ok(), rules.0.item_named(&name).is_ok()]
            .map(|found| found.then_some(&*name));
        let (kind, item) = (kind.unwrap_or("goblin"), item.unwrap_or("gold"));
        let legend =
            format!("'m': Monster(kind: {kind:?}), '@': Player(carries: {{{item:?}: 30}}, on: \"stairs\")");
        let arena = Level::parse("", &format!("(legend: {{{legend}}})\n$..m.~m\n.@..^=%\nm+.!..m")).unwrap();
        for setup in [Setup::new(1).level(arena), Setup::new(dice.random()).depth(dice.random_range(1..=10))]
        {
            if let Ok(game) = Game::new(&rules, setup) {
                exercise(game, 30, dice);
            }
        }
        true
    });
}

fn snapshots(seeds: Range<u64>) {
    let mut game =
        Game::new(&Rules::shipped(), Setup::new(2).depth(5).monsters(40).invulnerable(true)).unwrap();
    let mut bot = Bot::new(Style::Brawler);
    for _ in 0..60 {
        game.act(bot.choose(crate::bot::PlayerView::of(&game))).unwrap();
    }
    let saved = serde_json::to_value(game.snapshot()).unwrap();
    assert_survives(seeds, "snapshot", |dice| {
        let mut mutant = saved.clone();
        mutate_json(if dice.random() { &mut mutant["monsters"] } else { &mut mutant }, dice);
        let restored =
            serde_json::from_value(mutant).ok().and_then(|it| Game::restore(game.rules(), &it).ok());
        restored.map(|game| exercise(game, 10, dice)).is_some()
    });
}

fn recordings(seeds: Range<u64>) {
    let folder = tempfile::tempdir().unwrap();
    let path = record(folder.path(), 90, |_| {});
    let lines: Vec<Value> = unpack(&path).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_survives(seeds, "recording", |dice| {
        let (mut lines, first) = (lines.clone(), dice.random_range(0..lines.len()));
        for line in lines.iter_mut().skip(first).take(dice.random_range(0..6)) {
            mutate_json(line, dice);
        }
        pack(&path, &lines.iter().map(|line| format!("{line}\n")).collect::<String>());
        if let Ok((mut playback, mut game)) = Playback::open(&path) {
            while playback.step(&mut game) {
                messages(game.view());
            }
        }
        verify(&path).is_ok()
    });
}

#[test]
fn a_few_mutants_of_each_kind() {
    levels(0..60);
    rules(0..60);
    snapshots(0..60);
    recordings(0..25);
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_mutated_rules() {
    rules(60..3000);
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_mutated_levels_snapshots_and_recordings() {
    levels(60..2000);
    snapshots(60..2000);
    recordings(25..600);
}

#[test]
fn any_actions_at_any_depth_leave_a_run_that_can_be_saved() {
    for depth in 1..=10 {
        let game =
            Game::new(&Rules::shipped(), Setup::new(depth.into()).depth(depth).invulnerable(true)).unwrap();
        exercise(game, 400, &mut stream(1, "actions", depth));
    }
}
