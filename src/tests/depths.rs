//! Looks, stairs, bosses, the lesson and the horde.

use std::collections::BTreeSet;

use super::play;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::game::Game;
use crate::player::{Action, Direction, fight, sighting, stairs};
use crate::populate::{Setup, horde};
use crate::rules::{Effect, Sources};
use crate::snapshot::Snapshot;
use crate::world::{Cause, Event, Happening, Stack, Wares};
use crate::{Level, Rules};

fn generated(seed: u64, depth: u32) -> Game {
    Game::new(&Rules::shipped(), Setup::new(seed).depth(depth)).unwrap()
}

/// With nobody else on the level.
fn alone_at(game: &Game, cell: Cell) -> Game {
    let mut snapshot = Snapshot { monsters: Vec::new(), ..game.snapshot() };
    snapshot.player.at.0 = cell;
    Game::restore(game.rules(), &snapshot).unwrap()
}

#[test]
fn two_stairs_lead_to_the_looks_that_they_name_and_never_to_the_same_again() {
    let mut seen = BTreeSet::new();
    for (seed, depth) in (0..3).flat_map(|seed| (1..=9).map(move |depth| (seed, depth))) {
        let game = generated(seed, depth);
        let exits: Vec<_> = stairs::exits(game.view()).map(|(at, look)| (at, look.name.clone())).collect();
        let looks: BTreeSet<&str> = exits.iter().map(|(_, name)| &**name).chain(game.look()).collect();
        assert_eq!((exits.len(), looks.len()), if depth < 9 { (2, 3) } else { (2, 2) }, "{seed}, {depth}");
        for (at, name) in exits {
            let mut below = alone_at(&game, at);
            below.act(Action::Descend).unwrap();
            assert_eq!(below.look(), Some(&*name));
            seen.insert(name);
        }
    }
    assert_eq!(seen.len(), Rules::shipped().0.looks.len());
}

#[test]
fn no_encounter_comes_twice_in_the_first_five_depths() {
    for seed in 0..6 {
        let mut game = generated(seed, 1);
        while game.depth() < 5 {
            let stairs = stairs::exits(game.view()).next().unwrap().0;
            game = alone_at(&game, stairs);
            game.act(Action::Descend).unwrap();
        }
        let met = game.snapshot().place.encounters;
        assert!(met.len() >= 12 && BTreeSet::from_iter(&met).len() == met.len(), "{met:?}");
    }
}

#[test]
fn the_boon_is_taken_only_at_the_shrine_and_not_while_hunted_and_it_heals() {
    let game = Game::new(&Rules::shipped(), Setup::new(1).calling("warden")).unwrap();
    let (shrine, boon) =
        (game.snapshot().place.shrine.unwrap(), Action::Choose(game.boons_offered().remove(0)));
    let choose_at = |cell: Cell, is_hunted: bool| {
        let mut snapshot = alone_at(&game, cell).snapshot();
        snapshot.player.health.now = 1;
        snapshot.player.effects.0.extend(is_hunted.then_some((Effect::HUNTED, 3)));
        let mut game = Game::restore(game.rules(), &snapshot).unwrap();
        game.act(boon.clone()).map(|()| game.view().health().is_hurt()).map_err(|it| it.to_string())
    };
    assert_eq!(choose_at(game.view().player_at(), false), Err("The boon is taken at the shrine.".into()));
    assert_eq!(choose_at(shrine, true), Err("The shrine is silent while you are hunted.".into()));
    assert_eq!(choose_at(shrine, false), Ok(false));
}

#[test]
fn every_encounter_is_seen_before_it_sees() {
    let rules = Rules::shipped();
    let mut ambushes = Vec::new();
    for piece in rules.0.pieces.iter().filter(|piece| piece.encounter().is_some()) {
        let level = Level::parse("trial", &format!("(piece: {:?})", piece.name)).unwrap();
        let mut game = Game::new(&rules, Setup::new(1).level(level)).unwrap();
        while sighting::sightings(game.view(), false).is_empty() {
            game.act(Action::Move(Direction::East))
                .unwrap_or_else(|_| panic!("nothing is seen in {}", piece.name));
        }
        let (world, me) = (game.view().situation(), game.view().me());
        let monsters = sighting::sightings(game.view(), true);
        if monsters.iter().any(|it| it.is_foe && world.sees(&it.creature, &me)) {
            ambushes.push(&piece.name);
        }
    }
    assert!(ambushes.is_empty(), "{ambushes:?}");
}

#[test]
fn one_who_falls_is_not_struck_on_the_way_nor_hunted_below() {
    let mut game = play(
        "(legend: {'O': Monster(kind: \"ogre\", state: \"hunt\"), 'z': Monster(kind: \"jackal\", state: \"hunt\")})\n.z.\nO@:",
    );
    game.act(Action::Wait).unwrap();
    game.act(Action::Plunge(Direction::East)).unwrap();
    let is_blow = |it: &Event| matches!(it.what, Happening::Suffered { cause: Cause::Blow(_), .. });
    assert!(
        game.depth() == 2
            && !game.view().events().iter().any(is_blow)
            && !game.view().effects().has(Effect::HUNTED)
    );
}

#[test]
fn a_designers_kind_turns_up_in_every_look() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("monsters")).unwrap();
    let mole = r#"(name: "mole", glyph: 'm', spawns: (frequency: 99), states: {"sit": (acts: [Wait])})"#;
    std::fs::write(folder.path().join("monsters/mole.ron"), mole).unwrap();
    let rules = Rules::load(folder.path()).unwrap();
    for depth in 1..=10 {
        let report = Game::new(&rules, Setup::new(1).depth(depth)).unwrap().report();
        assert!(report.monsters.iter().any(|it| it.kind == "mole"), "depth {depth}");
    }
}

#[test]
fn one_of_four_bosses_shuts_the_stairs_on_depths_4_and_7() {
    let mut bosses = BTreeSet::new();
    for (seed, depth) in (0..6).flat_map(|seed| [3, 4, 7].map(|depth| (seed, depth))) {
        let seal = stairs::seal(generated(seed, depth).view());
        assert_eq!(seal.is_some(), depth != 3);
        bosses.extend(seal);
    }
    assert_eq!(bosses.len(), 4, "{bosses:?}");
}

#[test]
fn a_key_is_known_where_it_lies_and_is_spent_on_the_stairs() {
    let mut game = play("(legend: {'@': Player(on: \"stairs\"), 'k': Item(kind: \"seal\")})\n@+k");
    let refusal = game.act(Action::Descend).unwrap_err();
    assert_eq!(refusal.to_string(), "The stairs are shut, and the seal lies on this level.");
    assert!(game.view().knowledge().item(Cell::new(2, 0)).is_some());
    for key in "lllhh>".chars() {
        game.act(Action::from_key(key).unwrap()).unwrap();
    }
    assert!(game.depth() == 2 && !game.view().inventory().has_vital(game.view().rule_set()));
}

#[test]
fn the_lesson_has_no_strays_and_leads_to_the_same_depth_1() {
    let rules = Rules::shipped();
    for seed in 0..60 {
        let setup = Setup::new(seed).calling("houndmaster");
        let lesson = Game::new(&rules, setup.clone().lesson(true)).unwrap();
        let kinds: Vec<String> = lesson.report().monsters.into_iter().map(|it| it.kind).collect();
        assert!(kinds == ["hobgoblin", "blind stalker", "ogre"] && lesson.snapshot().floor.0.is_empty());
        if seed < 3 {
            let mut taught =
                alone_at(&lesson, lesson.view().ground().cells_of(Terrain::Stairs).next().unwrap());
            taught.act(Action::Descend).unwrap();
            let [taught, untaught] = [taught, Game::new(&rules, setup).unwrap()].map(|game| game.report());
            assert_eq!(
                (taught.depth, taught.player, taught.monsters),
                (1, untaught.player, untaught.monsters)
            );
        }
    }
}

#[test]
fn the_horde_comes_in_growing_waves_and_each_death_scores() {
    let mut game = Game::horde(&Rules::shipped(), 1);
    game.make_sandbox();
    let (mut sizes, mut deaths) = (Vec::new(), 0);
    while sizes.len() < 5 {
        let before = game.view().monster_count();
        game.act_or_wait(fight::attack_on_nearest(game.view()).unwrap_or(Action::Wait));
        let events = game.view().events();
        deaths += events.iter().filter(|it| matches!(it.what, Happening::Died(_))).count() as u64;
        if events.iter().any(|it| matches!(it.what, Happening::Wave(_))) {
            sizes.push(game.view().monster_count() - before);
        }
    }
    assert!(sizes[4] > 3 * sizes[0] && deaths > 20, "{sizes:?}, {deaths}");
    assert_eq!(horde::waves(game.view()).unwrap().points(), deaths + 200);
}

#[test]
fn the_first_releases_rules_have_no_callings_boons_or_looks_and_a_horde_of_4000() {
    let rules =
        Sources::over_shipped(&[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/rules-1").into()])
            .unwrap();
    let rules = Rules::from_stored(&rules).unwrap();
    let stairs = Level::parse("test", "(legend: {'@': Player(on: \"stairs\")})\n@").unwrap();
    let mut game = Game::new(&rules, Setup::new(1).level(stairs)).unwrap();
    game.act(Action::Descend).unwrap();
    assert_eq!((rules.callings().count(), game.boons_offered().len(), game.look()), (0, 0, None));
    assert_eq!(game.view().ground().cells_of(Terrain::Stairs).count(), 1);

    let mut horde = Game::horde(&rules, 1);
    let near = |game: &Game| {
        sighting::sightings(game.view(), true)
            .iter()
            .filter(|it| it.at.steps_to(game.view().player_at()) <= 22)
            .count()
    };
    assert_eq!((horde.report().monsters.len(), near(&horde)), (4000, 0));
    for _ in 0..30 {
        horde.act(Action::Wait).unwrap();
    }
    assert!(near(&horde) > 100, "{}", near(&horde));
}

#[test]
fn every_blast_that_is_wound_up_can_be_walked_out_of() {
    let rules = Rules::shipped();
    for ability in rules.0.kinds.iter().flat_map(|kind| &kind.abilities).filter(|it| it.radius.0 > 0) {
        assert!(ability.wind_up.0 > ability.radius.0, "{}", ability.name);
    }
}

#[test]
fn trading_gives_the_monsters_no_turn() {
    let mut game = play(
        "(legend: {'@': Player(on: \"stairs\", carries: {\"gold\": 900}), 'j': Monster(kind: \"jackal\", state: \"hunt\")})\n@....j",
    );
    let sword = game.view().rule_set().item_named("sword").unwrap();
    game.world_mut().insert_resource(Wares(vec![Stack::of(sword, 1)]));
    game.act(Action::Buy("sword".into())).unwrap();
    assert_eq!((game.view().inventory().count(sword), game.report().monsters[0].at.x), (1, 5));
    game.act(Action::Wait).unwrap();
    assert_eq!(game.report().monsters[0].at.x, 4);
}
