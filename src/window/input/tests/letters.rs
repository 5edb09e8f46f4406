//! Items and wares keep their letters.

use bevy::prelude::default;

use super::Keyboard;
use crate::Level;
use crate::window::Options;
use crate::window::run::RunStats;
use crate::window::screen::{AimPurpose, Screen};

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
    let level = Level::parse("test", "(legend: {'@': Player(carries: {\"dagger\": 1, \"gold\": 9000})})\n@>")
        .unwrap();
    let (mut worn, mut kept) = (0, 0);
    for seed in 1..=8 {
        let mut keys = Keyboard::with(Options { seed: Some(seed), level: Some(level.clone()), ..default() });
        let letters = &keys.write("lw").frame().get::<RunStats>().letters;
        let wares: Vec<(char, String)> =
            letters.wares().map(|(letter, name)| (letter, name.clone())).collect();
        for (letter, name) in wares {
            let rules = keys.frame().game().rules().clone();
            let item = rules.0.item_named(&name).unwrap();
            let had_room = keys.frame().game().view().equipped().has_room_for(item, &rules.0);
            let run = keys.write(&letter.to_string()).frame().game().view();
            assert!(run.inventory().count(item) > 0, "{letter} bought the {name}");
            assert_eq!(run.equipped().0.contains(&item), had_room, "{name}");
            worn += u32::from(had_room);
            kept += u32::from(!had_room && rules.0[item].equipment.is_some());
        }
    }
    assert!(worn > 0 && kept > 0);
}
