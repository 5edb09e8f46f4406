//! Editing, rewinding, and saving as a level file.

use super::play;
use crate::bot::{Bot, Style};
use crate::field::Cell;
use crate::game::Game;
use crate::history::Timeline;
use crate::inspect::{Forecast, Lookahead, to_level_file};
use crate::player::{Action, sighting};
use crate::populate::{Edit, Setup};
use crate::rules::SHIPPED;
use crate::{Level, Rules};

#[test]
fn rewinding_and_replaying_under_the_same_rules_passes_through_the_same_states() {
    let mut game = Game::new(&Rules::shipped(), Setup::new(3).depth(3).invulnerable(true)).unwrap();
    let (mut timeline, mut bot, mut hashes) =
        (Timeline::new(&game), Bot::new(Style::Tactician).hasty(), vec![game.hash()]);
    for step in 0..260 {
        if step % 40 == 7 {
            let at = game.view().player_at();
            timeline.edit(&mut game, Edit::Item("gold".into()), at).unwrap();
        } else {
            game.act(bot.choose(crate::bot::PlayerView::of(&game))).unwrap();
            timeline.note_turn(&game);
        }
        hashes.push(game.hash());
    }
    let one_by_one = (240..260).rev().map(|step| (1, step));
    for (steps, lands_on) in one_by_one.chain([(14, 226), (3, 223), (999, 0)]) {
        timeline.rewind(&mut game, steps);
        assert_eq!(game.hash(), hashes[lands_on]);
    }
    for &hash in &hashes[1..] {
        timeline.forward(&mut game);
        assert_eq!(game.hash(), hash);
    }
}

#[test]
fn stepping_back_plays_one_turn_again() {
    let mut game = play(&format!("@{}z", ".".repeat(60)));
    let (mut timeline, east) = (Timeline::new(&game), Action::Move(crate::Direction::East));
    timeline.plan(std::iter::repeat_n(east.clone(), 20));
    let mut past = Vec::new();
    for _ in 0..20 {
        past.push(game.snapshot());
        timeline.forward(&mut game);
    }
    // Going back to a snapshot fills nothing, and each turn adds to the count.
    let fills = |game: &Game| crate::inspect::list_maps(game)[0].effort.fills;
    assert!(fills(&game) >= 20);
    for _ in 0..5 {
        let before = fills(&game);
        timeline.rewind(&mut game, 1);
        let mut once = Game::at(game.rules(), past[timeline.now() - 1].clone());
        let on_entering = fills(&once);
        once.act(east.clone()).unwrap();
        assert_eq!((game.hash(), fills(&game) - before), (once.hash(), fills(&once) - on_entering));
    }
}

#[test]
fn after_a_change_of_rules_the_past_is_as_it_was_and_the_future_differs() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("monsters")).unwrap();
    let coward =
        r#"(name: "zombie", extends: "zombie", states: {"hunt": (wants: [(map: "player", weight: -1)])})"#;
    std::fs::write(folder.path().join("monsters/zombie.ron"), coward).unwrap();

    let mut game = play("@..............z..........");
    let (mut timeline, zombie) = (Timeline::new(&game), |game: &Game| game.report().monsters[0].at.x);
    for _ in 0..8 {
        timeline.forward(&mut game);
    }
    game.reload(&Rules::load(folder.path()).unwrap()).unwrap();
    timeline.mark(&game);
    timeline.rewind(&mut game, 4);
    assert_eq!((zombie(&game), timeline.extent()), (12, (4, 4)));
    for _ in 0..4 {
        timeline.forward(&mut game);
    }
    assert_eq!(zombie(&game), 15);
}

#[test]
fn edits_move_the_maps_and_impossible_ones_are_refused() {
    let mut game = play("@........\n.........");
    let mut timeline = Timeline::new(&game);
    let mut edit = |edit: Edit, x: i32| timeline.edit(&mut game, edit, Cell::new(x, 0)).is_ok();
    assert!(edit(Edit::Monster("hobgoblin".into()), 4) && edit(Edit::Wound, 4) && edit(Edit::MovePlayer, 8));
    assert!(edit(Edit::Paint("lava".into()), 5) && edit(Edit::Paint("wall".into()), 0));
    assert!(!edit(Edit::Paint("wall".into()), 4) && !edit(Edit::MovePlayer, 0) && !edit(Edit::Erase, 99));
    game.act(Action::Wait).unwrap();
    let hobgoblin = &game.report().monsters[0];
    assert_eq!((hobgoblin.at, hobgoblin.health), (Cell::new(5, 1), 25));
}

#[test]
fn a_saved_level_opens_as_the_same_scene() {
    let rules = Rules::shipped();
    for depth in [1, 3, 7, 10] {
        let mut game = Game::new(&rules, Setup::new(2).depth(depth).invulnerable(true)).unwrap();
        let mut bot = Bot::new(Style::Brawler);
        for _ in 0..150 {
            game.act(bot.choose(crate::bot::PlayerView::of(&game))).unwrap();
        }
        let under_a_monster = sighting::sightings(game.view(), true)[0].at;
        for item in ["arrow", "gold"] {
            game.edit(&Edit::Item(item.into()), under_a_monster).unwrap();
        }

        let caption = "“Quoted” \"twice\",\n\\ é // and all";
        let level = Level::parse("saved", &to_level_file(game.view(), caption, "")).unwrap();
        assert_eq!(level.caption(), caption);
        let scene = |game: &Game| {
            let cells = game.area().cells().map(|cell| {
                let monster =
                    sighting::sightings_in(game.view(), crate::field::Area::around(cell, 0), true).pop();
                let monster =
                    monster.map(|it| (it.kind.name.clone(), it.state.name.clone(), it.health, it.leads));
                let items: crate::world::Carried =
                    game.view().stacks_at(cell).map(|it| (it.item, it.count)).collect();
                (game.terrain(cell), items, monster)
            });
            (game.view().player_at(), cells.collect::<Vec<_>>())
        };
        let (opened, saved) = (scene(&Game::new(&rules, Setup::new(1).level(level)).unwrap()), scene(&game));
        assert_eq!((opened.0, opened.1.len()), (saved.0, saved.1.len()));
        for (opened, saved) in opened.1.iter().zip(&saved.1) {
            assert_eq!(opened, saved, "depth {depth}");
        }
    }
}

#[test]
fn a_saved_level_keeps_effects_noises_and_hunger() {
    let mut game = play(
        "(noises: [((3, 0), 9)], legend: {'j': Monster(kind: \"jackal\", hunger: 5, under: {Snared: 9})})\n@.....j",
    );
    game.act(Action::Wait).unwrap();
    let (saved, opened) = (game.snapshot(), play(&to_level_file(game.view(), "", "")).snapshot());
    let heard = |run: &crate::Snapshot| Vec::from_iter(run.noises.iter().map(|it| (it.at.x, it.loudness)));
    assert!(heard(&opened) == heard(&saved) && heard(&opened)[0].0 == 3);
    assert_eq!(opened.monsters[0].creature.memory.ate_on, -6);
    assert!(
        opened.monsters[0].creature.effects == saved.monsters[0].creature.effects
            && saved.monsters[0].creature.effects.0.len() == 1
    );
}

#[test]
fn with_no_player_every_depth_plays_on_and_is_saved_so() {
    let mut stirring = 0;
    // Guards keep still while they are left alone, so each depth is also played with monsters that roam.
    let floors = (1..=10).map(|depth| Setup::new(4).depth(depth));
    for setup in floors.flat_map(|setup| [setup.clone(), setup.monsters(12)]) {
        let mut game = Game::new(&Rules::shipped(), setup).unwrap();
        game.edit(&Edit::Spectate, game.view().player_at()).unwrap();
        let (health, before) = (game.view().health(), game.report().monsters);
        for _ in 0..80 {
            game.act(Action::Wait).unwrap();
            assert!(sighting::sightings(game.view(), true).iter().all(|it| !it.creature.senses.sees_player));
        }
        game.reload(&Rules::shipped()).unwrap();
        assert_eq!(game.view().health(), health);
        stirring += u32::from(game.report().monsters != before);
        let opened = play(&to_level_file(game.view(), "", ""));
        assert!(!opened.view().has_player() && opened.view().monster_count() == game.view().monster_count());
    }
    assert!(stirring >= 10, "{stirring}");
}

#[test]
fn each_scene_of_the_gallery_has_a_caption_and_a_first_monster_that_moves() {
    let scenes: Vec<_> = SHIPPED.get_dir("scenes").unwrap().files().collect();
    assert!(scenes.len() >= 7);
    for text in scenes.iter().map(|file| file.contents_utf8().unwrap()) {
        let game = play(text);
        assert!(!Level::parse("", text).unwrap().caption().is_empty());
        let forecast =
            Forecast::of(&mut Lookahead::default(), &game, crate::world::CreatureId(0), game.area());
        assert!(!forecast.steps.is_empty(), "{text}");
    }
}
