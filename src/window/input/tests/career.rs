//! Choosing a calling, the lesson, boons, the stairs and selling, by their keys.

use bevy::prelude::default;

use super::Keyboard;
use crate::dungeon::Terrain;
use crate::player::career;
use crate::window::Options;
use crate::window::screen::Screen;

/// With nobody else on the level.
fn go_to_the_stairs(keys: &mut Keyboard) {
    keys.frame();
    keys.0.play(|game| {
        let mut snapshot = game.snapshot();
        snapshot.player.at.0 = snapshot.ground.cells_of(Terrain::Stairs).next().unwrap();
        snapshot.monsters.clear();
        game.enter(game.rules().clone(), snapshot);
    });
}

#[test]
fn the_lesson_comes_until_it_is_learnt() {
    let folder = tempfile::tempdir().unwrap();
    let new_run = || {
        let mut keys = Keyboard::with(Options { data_dir: Some(folder.path().into()), ..default() });
        assert!(keys.write("n").says("Gold and shadow."));
        keys.write("4").frame();
        keys
    };
    assert!(new_run().says("Lesson"));
    let mut keys = new_run();
    assert!(keys.says("Lesson"));
    go_to_the_stairs(&mut keys);
    assert_eq!(keys.write(">").frame().game().depth(), 1);
    let mut keys = new_run();
    let game = keys.frame().game();
    assert_eq!((game.depth(), &*career::calling(game.view()).unwrap().name), (1, "warden"));
}

#[test]
fn the_stairs_name_both_ways_and_a_boon_waits_below_until_it_is_chosen() {
    let mut keys = Keyboard::with(Options { seed: Some(3), ..default() });
    go_to_the_stairs(&mut keys);
    assert!(keys.write(">").says("Down to the ") && keys.says("Or find the stairs to the "));
    assert_eq!(*keys.write(">").frame().screen(), Screen::Boons);
    keys.escape();
    assert!(keys.says("A boon awaits: w") && *keys.write("w").frame().screen() == Screen::Boons);
    let boon = keys.frame().game().boons_offered().remove(1);
    assert!(keys.write("2").says(&format!("You take the boon of {boon}.")) && !keys.says("A boon awaits"));
}

#[test]
fn spare_gear_is_sold_from_the_wares() {
    let mut keys = Keyboard::with(Options { seed: Some(3), ..default() });
    go_to_the_stairs(&mut keys);
    keys.write("ibe").frame();
    assert!(keys.write("w1").says("a shield  21") && keys.write("b").says("You sell a shield for 21."));
}
