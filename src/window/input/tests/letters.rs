//! Items and wares keep their letters.

use bevy::prelude::default;

use super::Keyboard;
use crate::Level;
use crate::window::Options;
use crate::window::screen::{AimPurpose, Screen};
use crate::world::{Stack, Wares};

fn thrown_by(keys: &mut Keyboard, letter: char) -> String {
    let screen = keys.write(&format!("t{letter}")).frame().screen().clone();
    keys.escape();
    match screen {
        Screen::Aim(AimPurpose::Throw(item), _) => item,
        other => format!("{other:?}"),
    }
}

#[test]
fn an_item_keeps_its_letter_when_others_go_when_it_comes_back_and_through_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let options = || Options { data_dir: Some(folder.path().into()), ..default() };
    let mut keys =
        Keyboard::with(Options { level: Some(Level::parse("test", "@$.!.$").unwrap()), ..options() });
    assert_eq!(thrown_by(keys.write("l"), 'e'), "gold");
    keys.write("icu").write("ibd").write("te").write("h").enter().write("llll");
    assert_eq!(['e', 'f'].map(|letter| thrown_by(&mut keys, letter)), ["gold", "healing potion"]);

    drop(keys);
    let mut keys = Keyboard::with(options());
    keys.write("c");
    assert_eq!(['e', 'f'].map(|letter| thrown_by(&mut keys, letter)), ["gold", "healing potion"]);
}

#[test]
fn wares_keep_their_letters_and_gear_for_an_empty_slot_is_worn() {
    let mut keys = Keyboard::playing("(legend: {'@': Player(carries: {\"dagger\": 1, \"gold\": 9000})})\n@>");
    let rules = keys.frame().game().rules().clone();
    let items = ["sword", "mail shirt", "ration"].map(|name| rules.0.item_named(name).unwrap());
    let wares = Wares(items.map(|item| Stack::of(item, 1)).into());
    keys.0.play(|game| game.world_mut().insert_resource(wares));
    keys.write("lw");
    for ((letter, item), is_worn) in ["a", "b", "c"].into_iter().zip(items).zip([false, true, false]) {
        let run = keys.write(letter).frame().game().view();
        assert_eq!((run.inventory().count(item), run.equipped().0.contains(&item)), (1, is_worn), "{letter}");
    }
}
