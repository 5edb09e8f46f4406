//! What looking tells, and that it changes nothing.

use super::play;
use crate::Rules;
use crate::field::Cell;
use crate::game::Game;
use crate::inspect::{Lookahead, Scope, messages, next_steps, odds};
use crate::player::deeds::missiles;
use crate::player::{Action, sighting};
use crate::populate::Setup;

#[test]
fn a_hunting_goblin_wants_gold_more_than_you() {
    let mut game = play("@.....g");
    game.act(Action::Wait).unwrap();
    let words = crate::inspect::wants_in_words(game.view(), &sighting::sightings(game.view(), false)[0]);
    assert!(words.starts_with("Wants gold (within 6) more than you."), "{words}");
    assert_eq!(messages(game.view())[0].text, "The goblin is hunting you.");
}

#[test]
fn the_odds_tell_an_easy_fight_from_a_hopeless_one() {
    let game = play("(legend: {'@': Player(health: 8)})\nr..@....D");
    let odds: Vec<u32> =
        sighting::sightings(game.view(), false).iter().map(|seen| odds(game.view(), seen)).collect();
    assert_eq!(odds, [100, 0]);
}

#[test]
fn a_missile_comes_down_where_the_line_shown_ends() {
    let mut game = play("@.....\n...#..\n......");
    for aim in [Cell::new(5, 0), Cell::new(5, 2), Cell::new(2, 2)] {
        let end = *missiles::path(game.view(), aim, 8).last().unwrap();
        game.act(Action::Throw("stone".into(), aim)).unwrap();
        assert_eq!(game.items(end)[0].kind, "stone");
    }
}

#[test]
fn the_forecast_is_what_happens_and_changes_nothing() {
    let mut game =
        Game::new(&Rules::shipped(), Setup::new(5).depth(5).monsters(25).invulnerable(true)).unwrap();
    let (mut lookahead, mut predicted) = (Lookahead::default(), 0);
    for _ in 0..20 {
        let (hash, before) = (game.hash(), game.report());
        let steps = next_steps(&mut lookahead, &game, game.area());
        assert_eq!((game.hash(), &game.report()), (hash, &before));
        game.act(Action::Wait).unwrap();
        let moved = game
            .report()
            .monsters
            .into_iter()
            .filter_map(|now| Some((before.monsters.iter().find(|it| it.id == now.id)?.at, now.at)));
        let mut moved: Vec<_> = moved.filter(|(from, to)| from != to).collect();
        moved.sort();
        assert_eq!(steps, moved);
        predicted += steps.len();
    }
    assert!(predicted > 20);
}

#[test]
fn the_overlay_of_a_large_level_copies_only_the_monsters_that_bear_on_it() {
    let level = |far: i32| {
        let glyph = |Cell { x, y }| match (x, y) {
            (5, 5) => '@',
            (12, 9) | (20, 3) | (3, 17) => 'z',
            (100.., _) if x % 3 == 0 && y % 3 == 0 && y < far => 'z',
            _ => '.',
        };
        let row = |y| String::from_iter((0..200).map(|x| glyph(Cell::new(x, y))));
        play(&Vec::from_iter((0..200).map(row)).join("\n"))
    };
    let (view, mut lookahead) = (crate::field::Area::sized(30, 20), Lookahead::default());
    for mut game in [level(6), level(200)] {
        // Zombies are slow, and take their first step on the second turn.
        game.act(Action::Wait).unwrap();
        assert_eq!(lookahead.fork(&game, Scope::Around(view, None)).view().monster_count(), 3 + 1);
        let far = sighting::sightings(game.view(), true).last().map(|it| it.id);
        assert!(
            sighting::sighting(lookahead.fork(&game, Scope::Around(view, far)).view(), far.unwrap())
                .is_some()
        );

        let before =
            Vec::from_iter(sighting::sightings_in(game.view(), view, true).iter().map(|it| (it.id, it.at)));
        let steps = next_steps(&mut lookahead, &game, view);
        game.act(Action::Wait).unwrap();
        let taken = before.iter().map(|&(id, from)| (from, sighting::sighting(game.view(), id).unwrap().at));
        assert_eq!(steps, Vec::from_iter(taken));
    }
}

#[test]
fn an_allys_death_is_told_once_and_as_bad_news() {
    let mut game = play(
        "(legend: {'r': Monster(kind: \"rat\", under: {Loyal: 99, Snared: 99}), 'O': Monster(kind: \"ogre\", state: \"hunt\")})\n@...rO",
    );
    while game.view().has_allies() {
        game.act(Action::Wait).unwrap();
    }
    let mut told = crate::inspect::messages(game.view());
    told.retain(|it| it.text.contains("dies"));
    let told = Vec::from_iter(told.iter().map(|it| (&*it.text, it.tone)));
    assert_eq!(told, [("The rat, your ally, dies!", crate::inspect::Tone::Danger)]);
}

#[test]
fn both_halves_of_a_slime_that_splits_at_its_meal_are_eating() {
    let mut game = play("(legend: {'1': Monster(kind: \"slime\", carries: {\"ration\": 1})})\n@1.\n...");
    game.act(Action::Wait).unwrap();
    game.act(Action::Strike(crate::Direction::East)).unwrap();
    let labels = Vec::from_iter(sighting::sightings(game.view(), false).iter().map(|it| it.doing()));
    assert_eq!(labels, ["eating", "eating"]);
}
