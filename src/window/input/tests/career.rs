//! Choosing a calling, the lesson, boons, the stairs and selling, by their keys.

use bevy::prelude::default;

use super::Keyboard;
use crate::dungeon::Terrain;
use crate::field::Cell;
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
    assert!(new_run().says("The lesson"));
    let mut keys = new_run();
    assert!(keys.says("The lesson"));
    go_to_the_stairs(&mut keys);
    assert_eq!(keys.write(">").frame().game().depth(), 1);
    let mut keys = new_run();
    let game = keys.frame().game();
    assert_eq!((game.depth(), &*career::calling(game.view()).unwrap().name), (1, "warden"));
}

#[test]
fn the_nearer_stairs_say_what_the_farther_are_worth() {
    // No monster is in sight of the start, so the panel has room.
    let mut keys = Keyboard::with(Options { seed: Some(7), ..default() });
    assert!(keys.says("The farther stairs have the shrine and a"));
    go_beside_the_shrine(&mut keys, false);
    assert!(
        keys.write(">").says("Down to the ")
            && keys.says("Or walk to the ")
            && keys.says("Beside them: the shrine and a")
    );
    assert_eq!((*keys.write(">").frame().screen() == Screen::Play, keys.0.game().depth()), (true, 2));
}

#[test]
fn the_boons_can_be_read_from_afar_and_are_offered_at_the_shrine() {
    let mut keys = Keyboard::with(Options { seed: Some(3), ..default() });
    assert!(keys.write("w").says("At this depth's shrine"));
    keys.escape();
    go_beside_the_shrine(&mut keys, true);
    assert!(keys.write("l").says("Choose a boon"));
    let boon = keys.frame().game().boons_offered().remove(1);
    assert!(
        keys.write("2").says(&format!("You take the boon of {boon}.")) && !keys.says("By the farther stairs")
    );
}

/// Or else to the stairs that are not beside it. Nobody else is on the level.
fn go_beside_the_shrine(keys: &mut Keyboard, beside: bool) {
    keys.frame();
    keys.0.play(|game| {
        let mut snapshot = game.snapshot();
        let shrine = snapshot.place.shrine.unwrap();
        let nearer = snapshot.ground.cells_of(Terrain::Stairs).find(|it| it.steps_to(shrine) > 1).unwrap();
        snapshot.player.at.0 = if beside { shrine - Cell::new(1, 0) } else { nearer };
        snapshot.monsters.clear();
        game.enter(game.rules().clone(), snapshot);
    });
}

#[test]
fn spare_gear_is_sold_from_the_wares() {
    let mut keys = Keyboard::with(Options { seed: Some(3), ..default() });
    go_to_the_stairs(&mut keys);
    keys.write("ibe").frame();
    assert!(keys.write("w1").says("a shield  14") && keys.write("b").says("You sell a shield for 14."));
}
