//! Travelling, running and resting, and everything that interrupts them.

use super::{complete, play, refusal};
use crate::dungeon::Terrain;
use crate::errands::{Errand, Vigil, begin_errand};
use crate::field::Cell;
use crate::game::Game;
use crate::inspect::messages;
use crate::player::{Action, Direction, peril, route, sighting};
use crate::world::{Effects, Health};

const HURT: &str = "(legend: {'@': Player(health: 10)})\n";

#[test]
fn the_path_shown_is_the_path_walked_and_keeps_off_hazards() {
    let mut game = play("........\n@..~....\n...~^...\n...~....");
    let shown = route::route_to(game.view(), Cell::new(7, 3)).unwrap();
    let mut journey = begin_errand(game.view(), Errand::Travel(Cell::new(7, 3))).unwrap();
    for &cell in &shown {
        assert_eq!(journey.step(&mut game, &mut Vigil::default()).is_err(), Some(&cell) == shown.last());
        assert_eq!((game.view().player_at(), game.terrain(cell)), (cell, Terrain::Floor));
    }
}

#[test]
fn travel_opens_a_door_and_goes_on() {
    let mut game = play("@..+");
    complete(&mut game, Errand::Travel(Cell::new(3, 0)));
    assert_eq!((game.view().player_at(), game.turn()), (Cell::new(3, 0), 4));
}

#[test]
fn travel_refuses_the_unseen_the_unsafe_and_unfound_stairs() {
    let game = play("@.^..#.>");
    assert_eq!(refusal(&game, Errand::Travel(Cell::new(6, 0))), "You have not seen that place.");
    assert_eq!(refusal(&game, Errand::Travel(Cell::new(4, 0))), "You know no safe way there.");
    assert_eq!(refusal(&game, Errand::Travel(Cell::new(2, 0))), "You know no safe way there.");
    assert_eq!(refusal(&game, Errand::Stairs), "You have not found the stairs yet.");
}

#[test]
fn travel_to_the_stairs_stops_on_them() {
    let mut game = play("@....>");
    complete(&mut game, Errand::Stairs);
    assert_eq!((game.view().player_at(), game.depth()), (Cell::new(5, 0), 1));
}

#[test]
fn a_monster_coming_into_view_stops_every_errand() {
    for errand in
        [Errand::Explore, Errand::Run(Direction::East), Errand::Travel(Cell::new(9, 0)), Errand::Rest]
    {
        let mut game = play(&format!("{HURT}@................z"));
        assert_eq!(complete(&mut game, errand), "You see a zombie.", "{errand:?}");
        assert!(sighting::sightings(game.view(), false)[0].at.steps_to(game.view().player_at()) >= 9);
    }
}

#[test]
fn no_errand_starts_beside_a_threat() {
    let game = play(&format!("{HURT}>...@z"));
    for errand in [
        Errand::Explore,
        Errand::Run(Direction::West),
        Errand::Travel(Cell::new(1, 0)),
        Errand::Stairs,
        Errand::Rest,
    ] {
        assert_eq!(refusal(&game, errand), "Not with the zombie beside you.");
    }
}

#[test]
fn walking_towards_a_known_threat_stops_before_it_can_strike() {
    let mut game = play("@........z");
    complete(&mut game, Errand::Run(Direction::East));
    assert!(game.turn() > 1 && !game.view().player::<Health>().is_hurt());
}

#[test]
fn a_monster_that_cannot_get_at_the_player_is_no_threat() {
    let mut game = play(&format!("{HURT}@..~z"));
    assert_eq!(complete(&mut game, Errand::Rest), "You are rested.");
    assert!(!game.view().player::<Health>().is_hurt());
    assert_eq!(refusal(&game, Errand::Rest), "You are already at full health.");
}

#[test]
fn an_archer_across_lava_is_a_threat() {
    assert_eq!(refusal(&play(&format!("{HURT}@..~a")), Errand::Rest), "Not with the archer in sight.");
}

#[test]
fn damage_stops_a_rest() {
    let mut game = play(&format!("{HURT}@.."));
    let mut poisoned = game.snapshot();
    poisoned.player.effects = Effects(vec![(crate::rules::Effect::new("Poisoned"), 5)]);
    game.enter(game.rules().clone(), poisoned);
    complete(&mut game, Errand::Rest);
    assert_eq!((game.turn(), game.view().player::<Health>().now), (1, 9));
}

#[test]
fn an_important_message_stops_a_rest() {
    let mut game = play("(legend: {'@': Player(health: 10, carries: {\"levitation potion\": 1})})\n@..");
    game.act(Action::Use("levitation potion".into())).unwrap();
    complete(&mut game, Errand::Rest);
    assert_eq!(messages(game.view())[0].text, "You are no longer levitating.");
    assert!(game.view().player::<Health>().is_hurt());
}

/// Puts one monster on the level in place of any others, always with the same id.
fn put(game: &mut Game, kind: &str, state: &str, at: Cell) {
    let (rules, mut changed) = (game.view().rule_set(), game.snapshot());
    let kind = rules.kind_named(kind).unwrap();
    let state = rules[kind].state_named(state).unwrap();
    if changed.monsters.is_empty() {
        changed.add_monster(rules, kind, at, state);
    }
    (changed.monsters[0].creature.at.0, changed.monsters[0].mind.state) = (at, state);
    game.enter(game.rules().clone(), changed);
}

/// The turns on which waiting was interrupted, and why.
fn stops(game: &mut Game, vigil: &mut Vigil, turns: u32) -> Vec<String> {
    let stops = (0..turns).filter_map(|_| vigil.act(game, Action::Wait).err());
    stops.map(|stop| stop.map(|reason| reason.to_string()).unwrap_or_default()).collect()
}

#[test]
fn a_sleeper_stops_the_player_once_however_often_it_comes_into_view() {
    let mut game =
        play("(legend: {'O': Monster(kind: \"ogre\", state: \"asleep\")})\n.......O\n.#######\n@#######");
    let mut vigil = Vigil::default();
    let ways = [Direction::North, Direction::North, Direction::South, Direction::South].repeat(3);
    let stops: Vec<_> =
        ways.into_iter().filter_map(|way| vigil.act(&mut game, Action::Move(way)).err()).collect();
    assert_eq!(stops, [Some("You see an ogre.".into())]);
}

#[test]
fn a_harmless_monster_is_no_news_until_it_hunts() {
    let mut game =
        play("(legend: {'r': Monster(kind: \"rat\", state: \"asleep\")})\n....r...\n.#######\n@#######");
    let mut vigil = Vigil::default();
    for _ in 0..2 {
        vigil.act(&mut game, Action::Move(Direction::North)).unwrap();
    }
    assert_eq!(sighting::sightings(game.view(), false).len(), 1);
    put(&mut game, "rat", "wander", Cell::new(6, 0));
    assert_eq!(stops(&mut game, &mut vigil, 2), ["You see a rat."]);
}

#[test]
fn exploring_fetches_a_potion_in_view_before_it_looks_further() {
    let mut game = play("!......@..............................");
    for _ in 0..7 {
        game.act(Action::Explore).unwrap();
    }
    assert_eq!(game.view().player_at(), Cell::new(0, 0));
}

#[test]
fn no_errand_walks_into_an_archers_fire() {
    let level = "(legend: {'a': Monster(kind: \"archer\", state: \"aim\", under: {Snared: 99})})\n@........a\n..........";
    let mut game = play(level);
    assert_eq!(
        complete(&mut game, Errand::Run(Direction::East)),
        "You hold back: the archer would strike you."
    );
    assert!(game.turn() > 0 && !game.view().health().is_hurt());
}

#[test]
fn the_wounded_do_not_explore_with_a_hunter_in_sight() {
    let level = "(legend: {'@': Player(health: 10), 'a': Monster(kind: \"archer\", state: \"aim\")})\n@.......a.........";
    assert_eq!(
        refusal(&play(level), Errand::Explore),
        "Not while you are wounded, with the archer after you."
    );
}

#[test]
fn one_that_flees_far_off_does_not_bar_the_way_to_the_stairs() {
    let mut game =
        play("(legend: {'k': Monster(kind: \"kobold\", state: \"flee\")})\n@.....k.>....................");
    assert_eq!(complete(&mut game, Errand::Stairs), "");
    assert_eq!(game.view().player_at(), Cell::new(8, 0));
}

#[test]
fn a_run_follows_bends_and_stops_at_a_junction() {
    let mut game = play("@...####\n###.#.##\n###.....");
    complete(&mut game, Errand::Run(Direction::East));
    assert_eq!(game.view().player_at(), Cell::new(5, 2));
}

#[test]
fn a_run_stops_short_of_lava_and_traps() {
    for level in ["@....~..", "@....^.."] {
        let mut game = play(level);
        complete(&mut game, Errand::Run(Direction::East));
        assert_eq!(game.view().player_at(), Cell::new(4, 0));
        assert_eq!(refusal(&game, Errand::Run(Direction::East)), "It is not safe to run that way.");
        assert!(peril::peril(game.view(), Direction::East).is_some());
    }
}

#[test]
fn a_route_goes_round_fire_and_a_step_into_it_asks_first() {
    let game = play("(layers: [(\"fire\", (1, 0), 9), (\"fire\", (1, 1), 9)])\n@..\n...\n...");
    assert!(route::route_to(game.view(), Cell::new(2, 0)).unwrap().contains(&Cell::new(1, 2)));
    assert_eq!(peril::peril(game.view(), Direction::East).as_deref(), Some("That is fire."));
}

#[test]
fn travel_stops_when_a_fire_spreads_towards_the_path() {
    let mut game = play(
        "(layers: [(\"fire\", (9, 4), 9)])\n@...........\n.........;..\n.........;..\n.........;..\n............",
    );
    assert_eq!(complete(&mut game, Errand::Travel(Cell::new(11, 0))), "There is fire close to your way.");
    assert_eq!(game.view().player_at(), Cell::new(3, 0));
}

#[test]
fn exploring_waits_for_a_fire_to_burn_out() {
    let mut game = play("(layers: [(\"fire\", (2, 0), 3)])\n@..............................");
    assert!(refusal(&game, Errand::Explore).contains("until the air clears"));
    for _ in 0..3 {
        game.act(Action::Wait).unwrap();
    }
    complete(&mut game, Errand::Explore);
    assert!(game.view().player_at().x > 10 && !game.view().health().is_hurt());
}
