//! The explained step is the step taken, and looking changes nothing.

use std::collections::BTreeSet;

use rand::RngExt;

use super::play;
use crate::Rules;
use crate::bot::{Bot, Style};
use crate::dungeon::stream;
use crate::field::{Cell, Distance};
use crate::game::Game;
use crate::inspect::{Account, Forecast, Lookahead, Scope, act_explained, list_maps};
use crate::mind::Reason;
use crate::player::{Sighting, sighting};
use crate::populate::Setup;
use crate::steering::Landmark;
use crate::world::{CreatureId, Happening};

#[test]
fn through_whole_games_each_account_matches_what_its_monster_did() {
    let (rules, mut rules_seen) = (Rules::shipped(), BTreeSet::new());
    for (seed, depth, crowd) in [(1, 1, None), (2, 4, None), (3, 6, Some(60)), (4, 2, Some(90))] {
        let setup = crowd.into_iter().fold(Setup::new(seed).depth(depth), Setup::monsters);
        let [mut game, mut unwatched] = [(); 2].map(|()| Game::new(&rules, setup.clone()).unwrap());
        let mut bot = Bot::new(Style::Brawler);
        while !game.is_over() {
            let ids: Vec<CreatureId> = game.report().monsters.iter().map(|it| CreatureId(it.id)).collect();
            let action = bot.choose(crate::bot::PlayerView::of(&game));
            // These do not try their transitions.
            let held = |game: &Game| -> Vec<CreatureId> {
                let is_compelled = |it: &Sighting| {
                    it.effects.0.iter().any(|&(effect, _)| it.kind.compelled_state(effect).is_some())
                };
                let all = sighting::sightings(game.view(), true).into_iter();
                all.filter(|it| it.creature.is_dazed() || it.creature.wind_up().is_some() || is_compelled(it))
                    .map(|it| it.id)
                    .collect()
            };
            let held_before = held(&game);
            unwatched.act(action.clone()).unwrap();
            let held = [held_before, held(&unwatched)].concat();
            for (&id, explanation) in ids.iter().zip(act_explained(&mut game, action, &ids).unwrap()) {
                let Some(account) = Account::of(id, &explanation, game.view().rule_set()) else { continue };
                let Some(now) = sighting::sighting(game.view(), id) else { continue };
                // A blow may have knocked it on from there.
                let is_struck = game
                    .view()
                    .events()
                    .iter()
                    .any(|it| it.who.id == id && matches!(it.what, Happening::Suffered { .. }));
                assert!(
                    is_struck || account.acts.last().unwrap().to == now.at,
                    "seed {seed}, turn {}",
                    game.turn()
                );
                assert_eq!(account.acts.last().unwrap().state, now.state.name);
                let first_to_hold = explanation.held.iter().position(|it| !it.contains(&false));
                assert!(
                    explanation
                        .fired
                        .map_or(held.contains(&id) || first_to_hold.is_none(), |it| Some(it.into())
                            == first_to_hold),
                    "seed {seed}, turn {}: the {} in {}, after {:?}",
                    game.turn(),
                    now.kind.name,
                    now.state.name,
                    game.view().events()
                );
                for act in &account.acts {
                    rules_seen.insert(format!("{:?}", act.rule));
                    let open = || act.choices.iter().filter(|it| matches!(it.cell, "free" | "here"));
                    for choice in open() {
                        let added: f64 = choice.shares.iter().flatten().sum();
                        assert!(choice.sum.is_none_or(|sum| (sum - added).abs() < 1e-6));
                    }
                    let lowest = open().filter_map(|it| it.sum).reduce(f64::min);
                    assert!(act.rule != Reason::Sum || open().any(|it| it.chosen && it.sum == lowest));
                }
            }
        }
        assert_eq!(game.hash(), unwatched.hash());
    }
    for rule in ["Act", "Attack", "Sum", "Commit", "Blocked", "Traded", "Idle"] {
        assert!(rules_seen.contains(rule), "{rule} never decided");
    }
}

#[test]
fn the_predicted_path_is_walked_and_looking_changes_nothing() {
    let (mut lookahead, mut dice) = (Lookahead::default(), stream(1, "subjects", 0));
    let mut game =
        Game::new(&Rules::shipped(), Setup::new(7).depth(5).monsters(30).invulnerable(true)).unwrap();
    for _ in 0..8 {
        let monsters = sighting::sightings(game.view(), true);
        let (subject, hash) = (monsters[dice.random_range(0..monsters.len())], game.hash());
        let (id, mut walked) = (subject.id, vec![subject.at]);
        let forecast = Forecast::of(&mut lookahead, &game, id, game.area());
        for listing in list_maps(&game).iter() {
            drop(lookahead.fork(&game, Scope::Around(game.area(), None)).chart(listing, game.area()));
        }
        assert_eq!(game.hash(), hash);

        for _ in 0..16 {
            game.act(crate::Action::Wait).unwrap();
            walked.extend(sighting::sighting(game.view(), id).map(|it| it.at));
        }
        walked.dedup();
        assert_eq!(forecast.steps.iter().map(|step| step.1).collect::<Vec<_>>(), walked[1..]);
    }
}

#[test]
fn a_false_minimum_is_marked_where_gold_outweighs_the_lead() {
    let game = play("@......g....$....");
    let heat = Forecast::of(&mut Lookahead::default(), &game, CreatureId(0), game.area()).heat;
    let marked =
        game.area().cells().filter(|&cell| heat.at(cell).unwrap().landmark == Some(Landmark::FalseMinimum));
    assert_eq!(marked.collect::<Vec<_>>(), [Cell::new(12, 0)]);
}

#[test]
fn every_attractor_is_listed_with_its_goals_and_what_it_has_cost() {
    let mut game = play("@.....z..z");
    for _ in 0..3 {
        game.act(crate::Action::Move(crate::Direction::East)).unwrap();
    }
    let maps = list_maps(&game);
    assert!(game.view().rule_set().maps().all(|(id, _)| maps.iter().any(|listing| listing.map == id)));

    assert_eq!(
        (maps[0].label.as_str(), maps[0].effort.fills, maps[1].label.as_str()),
        ("player", 5, "player/flee")
    );
    let heat =
        Lookahead::default().fork(&game, Scope::Around(game.area(), None)).chart(&maps[0], game.area());
    assert_eq!(heat.at(game.view().player_at()).unwrap().landmark, Some(Landmark::Goal));
    assert_eq!(heat.at(Cell::new(9, 0)).unwrap().value, Distance::steps(9 - game.view().player_at().x));
}
