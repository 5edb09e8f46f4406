//! What is foretold comes true, and tells nothing that the player could not know.

use super::play;
use crate::Rules;
use crate::bot::{Bot, PlayerView, Style};
use crate::dungeon::Span;
use crate::field::Cell;
use crate::game::Game;
use crate::inspect::{Foresight, Impact, Intents, Lookahead, Scope, pace, preview_throw, worth_logging};
use crate::player::deeds::missiles;
use crate::player::{Action, Direction, fight, sighting};
use crate::populate::Setup;
use crate::snapshot::Snapshot;
use crate::world::{Dice, Happening, Identity};

fn foresee(game: &Game) -> Foresight {
    Foresight::of(&mut Lookahead::default(), game)
}

/// Calls `look` on each turn of some bots' fights.
fn in_fights(turns: u32, mut look: impl FnMut(&Game)) {
    for depth in 1..=9 {
        let setup = Setup::new(depth.into()).depth(depth).invulnerable(true);
        let (mut game, mut bot) = (Game::new(&Rules::shipped(), setup).unwrap(), Bot::new(Style::Brawler));
        for _ in 0..turns {
            if !sighting::sightings(game.view(), false).is_empty() {
                look(&game);
            }
            if game.act(bot.choose(PlayerView::of(&game))).is_err() {
                break;
            }
        }
    }
}

#[test]
fn steps_and_blows_come_as_foretold() {
    let (mut lookahead, mut spare) = (Lookahead::default(), Lookahead::default());
    let [mut steps, mut blows, mut warnings] = [(0, 0); 3];
    let count = |(right, all): &mut (u32, u32), is_right: bool| {
        (*right, *all) = (*right + u32::from(is_right), *all + 1)
    };
    in_fights(250, |game| {
        let (foretold, next) = (Foresight::of(&mut lookahead, game), spare.fork(game, Scope::Whole));
        next.act(Action::Wait).unwrap();
        for stride in foretold.strides.iter().filter(|it| !it.is_guess) {
            count(&mut steps, next.view().creature(stride.by).is_some_and(|it| it.at == stride.to));
        }
        let struck_by = next.view().events().iter().filter_map(|event| match event.what {
            Happening::Suffered { cause, .. } if event.who == Identity::PLAYER => cause.culprit(),
            _ => None,
        });
        let struck_by: Vec<Identity> = struck_by.collect();
        let at_player: Vec<_> = foretold.blows.iter().filter(|it| it.on == Identity::PLAYER).collect();
        for by in struck_by
            .iter()
            .filter(|by| sighting::sightings(game.view(), false).iter().any(|it| it.id == by.id))
        {
            let was_told = at_player.iter().any(|blow| blow.by == *by);
            if let Some(it) = sighting::sighting(game.view(), by.id)
                && !was_told
            {
                println!(
                    "untold: the {}, {}, at {} on depth {}",
                    it.kind.name,
                    it.doing(),
                    it.at,
                    game.depth()
                );
            }
            count(&mut blows, was_told);
        }
        for blow in at_player.iter().filter(|it| it.damage.most > 0) {
            count(&mut warnings, struck_by.contains(&blow.by));
        }
    });
    println!("right of all: steps {steps:?}, blows {blows:?}, warnings {warnings:?}");
    for ((right, all), percent) in [(steps, 90), (blows, 99), (warnings, 98)] {
        assert!(all > 100 && 100 * right >= percent * all, "{right} of {all}");
    }
}

#[test]
fn neither_the_unseen_nor_the_dice_change_what_is_foretold() {
    let (mut lookahead, mut spare, mut told) = (Lookahead::default(), Lookahead::default(), 0);
    in_fights(80, |game| {
        let (run, mut altered) = (game.view(), game.snapshot());
        // What shines stays, since it decides what else is seen.
        altered.monsters.retain(|monster| {
            let shines =
                monster.creature.who.kind.is_some_and(|kind| !run.rule_set()[kind].emits.0.is_empty());
            shines || run.sees(monster.creature.at.0)
        });
        altered.floor.0.retain(|&cell, _| run.sees(cell));
        altered.dice = Dice::default();
        let other = spare.fork(game, Scope::Whole);
        other.enter(game.rules().clone(), altered);
        let foretold = Foresight::of(&mut lookahead, game);
        assert_eq!(
            Foresight::of(&mut lookahead, other),
            foretold,
            "depth {}, turn {}",
            game.depth(),
            game.turn()
        );
        told += foretold.strides.len() + foretold.blows.len();
    });
    assert!(told > 100);
}

#[test]
fn a_blow_is_told_with_its_range_and_so_is_each_step_that_would_be_struck() {
    let foretold =
        foresee(&play("(legend: {'j': Monster(kind: \"jackal\", state: \"hunt\")})\n...\n.@j\n..."));
    assert_eq!(
        foretold.blows.iter().map(|it| (it.on, it.damage)).collect::<Vec<_>>(),
        [(Identity::PLAYER, Span::new(1, 3))]
    );
    let mut perils = foretold.perils;
    perils.sort_by_key(|cell| (cell.x, cell.y));
    assert_eq!(perils, [(1, 0), (1, 2), (2, 0), (2, 2)].map(Cell::from));
}

#[test]
fn a_blow_between_monsters_is_told_too() {
    let game = play(
        "(legend: {'g': Monster(kind: \"goblin\", under: {Loyal: 99}), 'j': Monster(kind: \"jackal\", state: \"hunt\")})\n@..gj",
    );
    let blows = foresee(&game).blows;
    assert!(blows.iter().any(|it| (it.from.x, it.at.x) == (3, 4)), "{blows:?}");
}

#[test]
fn a_shove_is_foretold_to_where_it_ends() {
    for (level, end) in [("@z...", 2), ("@z~..", 2), ("@z____#", 5)] {
        assert_eq!(foresee(&play(level)).shoves[0].1, Cell::new(end, 0), "{level}");
    }
    assert_eq!(foresee(&play("@z#")).shoves[0].1, Cell::new(1, 0));
}

#[test]
fn a_timer_counts_the_turns_that_a_monster_is_held() {
    for effect in ["Busy", "Snared"] {
        let mut game = play(&format!(
            "(legend: {{'j': Monster(kind: \"jackal\", state: \"hunt\", under: {{{effect}: 4}})}})\n@......j"
        ));
        let timer = |game: &Game| sighting::sightings(game.view(), false)[0].timer(game.turn());
        for left in (1..=4).rev() {
            assert_eq!(
                (timer(&game), sighting::sightings(game.view(), false)[0].at.x),
                (Some(left), 7),
                "{effect}"
            );
            game.act(Action::Wait).unwrap();
        }
        game.act(Action::Wait).unwrap();
        assert!(timer(&game).is_none() && sighting::sightings(game.view(), false)[0].at.x < 7);
    }
}

#[test]
fn pace_is_judged_against_the_players() {
    let pace_of = |kind: &str| {
        let game = play(&format!("(legend: {{'1': Monster(kind: \"{kind}\")}})\n@....1"));
        pace(&sighting::sightings(game.view(), false)[0]) as i8
    };
    assert_eq!(["zombie", "goblin", "lurker"].map(pace_of), [-1, 0, 1]);
}

#[test]
fn a_weapon_reaches_over_lava_and_stops_at_a_wall_or_a_creature() {
    let game = play("(legend: {'@': Player(carries: {\"spear\": 1})})\n..#..\n.z@~.\n.....");
    let reach = |way| fight::reach_towards(game.view(), way).count();
    assert_eq!([Direction::East, Direction::West, Direction::North].map(reach), [2, 1, 0]);
}

#[test]
fn a_throws_effect_is_put_in_words() {
    let game = play("(legend: {'@': Player(carries: {\"net\": 1, \"stone\": 1})})\n.~@...z");
    let words = |item: &str, x: i32| {
        let impact =
            Impact::of(&mut Lookahead::default(), &game, Action::Throw(item.into(), Cell::new(x, 0)))
                .unwrap();
        impact.in_words(game.view()).join(" ")
    };
    assert_eq!(words("stone", 6), format!("It hits the zombie for {}.", Span::new(1, 2)));
    assert_eq!(words("net", 6), "It hits the zombie. It leaves the zombie snared.");
    assert_eq!(words("stone", 1), "It will be lost there.");
}

#[test]
fn a_monster_is_remembered_until_its_place_is_seen_empty() {
    let mut game =
        play("(legend: {'O': Monster(kind: \"ogre\", under: {Barring: 99})})\n@......O\n.#######\n.#######");
    let remembered =
        |game: &Game| game.view().knowledge().glimpses.iter().map(|it| it.at.x).collect::<Vec<_>>();
    for _ in 0..2 {
        game.act(Action::Move(Direction::South)).unwrap();
    }
    assert!(sighting::sightings(game.view(), false).is_empty());
    let mut gone = game.snapshot();
    gone.monsters.clear();
    game.enter(game.rules().clone(), gone);
    assert_eq!(remembered(&game), [7]);
    for _ in 0..2 {
        game.act(Action::Move(Direction::North)).unwrap();
    }
    assert!(remembered(&game).is_empty());
}

#[test]
fn arrows_hide_nothing() {
    for prize in ["crown", "gold", "sword"] {
        for [over, under] in [[prize, "arrow"], ["arrow", prize]] {
            let game =
                play(&format!("(legend: {{'1': Item(kind: \"{over}\", over: {{\"{under}\": 1}})}})\n@.1"));
            assert_eq!(
                game.view().knowledge().item(Cell::new(2, 0)),
                game.view().rule_set().item_named(prize).ok()
            );
        }
    }
}

#[test]
fn on_a_large_level_only_the_part_round_the_player_is_copied() {
    let mut rows = vec![".".repeat(600); 600];
    rows[300].replace_range(400..404, "@..g");
    rows[9].replace_range(9..10, "z");
    let game = play(&rows.join("\n"));
    let known = Scope::Known.copy(game.view());
    assert!(known.ground.area().len() < 120 * 120 && known.monsters.len() == 1);
    let small = play("........ .@..g... ........".replace(' ', "\n").as_str());
    let (far, near) = (foresee(&game).strides, foresee(&small).strides);
    assert_eq!(far.iter().map(|it| it.to).collect::<Vec<_>>(), [Cell::new(402, 300)]);
    assert_eq!(far[0].to - far[0].from, near[0].to - near[0].from);
}

/// The run with nothing in it that the player does not know of, and with its real dice.
fn with_nothing_unseen(game: &Game) -> Snapshot {
    let mut known = Scope::Known.copy(game.view());
    let whole = game.snapshot();
    known.dice = whole.dice;
    known.ground = whole.ground;
    known.knowledge.learn_all(&known.ground);
    known
}

#[test]
fn whatever_is_shown_as_certain_happens_unless_the_unseen_takes_part() {
    let (mut lookahead, mut spare) = (Lookahead::default(), Lookahead::default());
    let (mut steps, mut tolls) = (0, 0);
    in_fights(150, |game| {
        let real = spare.resume(game.rules(), with_nothing_unseen(game));
        // Without the rest, a light may have gone out, and hidden one that is left.
        if sighting::sightings(real.view(), false).len() < real.view().monster_count() {
            return;
        }
        let foretold = Foresight::of(&mut lookahead, real);
        real.act(Action::Wait).unwrap();
        let (run, place) = (real.view(), format!("depth {}, turn {}", game.depth(), game.turn()));
        let lost = |by: Option<Identity>, on: Identity| -> u32 {
            let each = run.events().iter().filter(|event| event.who == on).map(|event| match event.what {
                Happening::Suffered { cause, damage, .. } if by.is_none() || cause.culprit() == by => damage,
                _ => 0,
            });
            each.sum()
        };
        for stride in foretold.strides.iter().filter(|it| !it.is_guess) {
            assert_eq!(run.creature(stride.by).map(|it| it.at), Some(stride.to), "{place}");
            steps += 1;
        }
        for blow in foretold.blows.iter().filter(|it| it.on == Identity::PLAYER) {
            assert!(blow.damage.contains(lost(Some(blow.by), blow.on)), "{place}: {blow:?}");
        }
        assert!(
            foretold.toll.contains(lost(None, Identity::PLAYER)),
            "{place}: {:?} {:?}",
            foretold.toll,
            run.events()
        );
        tolls += u32::from(foretold.toll.most > 0);
    });
    assert!(steps > 100 && tolls > 100, "{steps} steps, {tolls} tolls");
}

#[test]
fn the_toll_of_staying_counts_poison_and_fire_and_a_slam() {
    let toll = |header: &str, rows: &str| foresee(&play(&format!("({header})\n{rows}"))).toll;
    assert_eq!(toll("legend: {'@': Player(under: {Poisoned: 5})}", "@."), Span::new(1, 1));
    assert_eq!(toll("layers: [(\"fire\", (0, 0), 5)]", "@."), Span::new(3, 5));
    let jackal =
        "legend: {'@': Player(under: {Poisoned: 5}), 'j': Monster(kind: \"jackal\", state: \"hunt\")}";
    assert_eq!(toll(jackal, "@j"), Span::new(2, 4));

    let mut game = play("#@..b");
    game.act(Action::Wait).unwrap();
    assert_eq!(foresee(&game).toll, Span::new(5 + 2, 8 + 4));
}

#[test]
fn the_line_of_a_throw_shows_no_monster_or_wall_that_the_player_has_not_seen() {
    let line = |row: &str| {
        let game = play(&format!(
            "(dark: true, legend: {{'1': Monster(kind: \"ogre\", state: \"asleep\")}})\n{row}"
        ));
        missiles::path(game.view(), Cell::new(7, 0), 8)
    };
    assert_eq!(line("@.......").len(), 7);
    assert_eq!([line("@....1.."), line("@....#..")], [line("@......."), line("@.......")]);
    assert_eq!(line("@.1.....").len(), 2);
}

#[test]
fn a_label_agrees_with_the_log_and_with_where_the_monster_is_going() {
    let label = |game: &Game| {
        let seen = sighting::sightings(game.view(), false)[0];
        Intents::foresee(&mut Lookahead::default(), game).of(game.view(), &seen).doing
    };
    let mut game = play("(legend: {'F': Monster(kind: \"toad\", state: \"asleep\")})\n@......F");
    game.act(Action::Throw("stone".into(), Cell::new(6, 0))).unwrap();
    assert!(worth_logging(game.view()).iter().all(|it| !it.text.contains("squatting")));
    assert_eq!(label(&game), "hunting you");

    let mut game = play(
        "(legend: {'@': Player(carries: {\"bell\": 1}), 'n': Monster(kind: \"skeleton\", state: \"hunt\")})\n@...n....\n.........",
    );
    game.act(Action::Throw("bell".into(), Cell::new(8, 1))).unwrap();
    assert_eq!(label(&game), "drawn to noise");

    // There is no gold for it to be drawn to.
    let game =
        play("(legend: {'n': Monster(kind: \"skeleton\", state: \"hunt\", under: {Greedy: 9})})\n@...n");
    assert_eq!(label(&game), "hunting you");

    // Its quarry will not live out the turn.
    let game = play("(legend: {'g': Monster(kind: \"goblin\", health: 1)})\n@..ng");
    assert_eq!(label(&game), "hunting the goblin");
}

#[test]
fn a_throw_says_what_it_would_cost_the_thrower() {
    let words = |level: &str, item: &str, x: i32| {
        let game = play(&format!(
            "(legend: {{'@': Player(carries: {{{item:?}: 10}}), 'g': Monster(kind: \"goblin\", state: \"hunt\")}})\n{level}"
        ));
        let (lookahead, aim) = (&mut Lookahead::default(), Cell::new(x, 0));
        let impact = Impact::of(lookahead, &game, Action::Throw(item.into(), aim)).unwrap();
        let preview = preview_throw(lookahead, &game, game.view().rule_set().item_named(item).unwrap(), aim);
        [impact.in_words(game.view()), preview.in_words(game.view())].concat().join(" ")
    };
    let scalded = words("@z...", "fire flask", 3);
    assert!(scalded.contains("You take") && scalded.contains("to where you stand too"), "{scalded}");
    assert!(!words("@.....z", "fire flask", 6).contains("ou "));
    assert!(
        words("..@g", "stone", 0).contains("You take") && !words("..@g..", "gold", 4).contains("You take")
    );
}

#[test]
fn a_blow_that_would_knock_the_player_into_a_chasm_is_foretold_with_the_fall() {
    let mut game = play("(legend: {'Y': Monster(kind: \"yeti\", state: \"hunt\")})\n:@Y");
    for _ in 0..9 {
        let (foretold, health) = (foresee(&game), game.view().health().now);
        game.act(Action::Wait).unwrap();
        if game.depth() == 2 {
            return assert!(
                foretold.toll.contains(health - game.view().health().now) && !foretold.blows.is_empty()
            );
        }
    }
    panic!("the player never fell");
}
