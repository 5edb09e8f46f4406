//! Items and wares keep their letters.

use bevy::prelude::default;

use super::Keyboard;
use crate::Level;
use crate::player::Direction;
use crate::window::Options;
use crate::window::input::{Bindings, Command, MenuItem};
use crate::window::screen::{AimPurpose, ItemVerb, Screen};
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
    assert_eq!(thrown_by(keys.write("l"), 'g'), "gold");
    keys.write("icu").write("ibd").write("tg").write("h").enter().write("llll");
    assert_eq!(['g', 'e'].map(|letter| thrown_by(&mut keys, letter)), ["gold", "healing potion"]);

    drop(keys);
    let mut keys = Keyboard::with(options());
    keys.write("c");
    assert_eq!(['g', 'e'].map(|letter| thrown_by(&mut keys, letter)), ["gold", "healing potion"]);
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

#[test]
fn a_sale_leaves_the_list_of_spares_open_and_a_hunter_does_not_hide_the_shop() {
    let shop = |row: &str| {
        let carries = r#"{"sword": 1, "axe": 1, "maul": 1, "gold": 900}"#;
        let mut keys = Keyboard::playing(&format!("(legend: {{'@': Player(carries: {carries})}})\n{row}"));
        let ration = keys.frame().game().rules().0.item_named("ration").unwrap();
        keys.0.play(|game| game.world_mut().insert_resource(Wares(vec![Stack::one(ration)])));
        keys.write("l>");
        keys
    };
    assert_eq!(*shop("@>....z").frame().screen(), Screen::Wares);
    let mut keys = shop("@>");
    assert_eq!(*keys.write("1").enter().frame().screen(), Screen::Inventory(Some(ItemVerb::Sell)));
    assert!(keys.says("You sell"));
}

#[test]
fn a_key_chosen_in_settings_is_kept_and_leaves_a_written_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (file, written) = (folder.path().join("keys.ron"), "// Mine.\n{\"w\": Move(North)}");
    std::fs::write(&file, written).unwrap();
    let launch = || Keyboard::with(Options { data_dir: Some(folder.path().into()), ..default() });
    let bound = |keys: &mut Keyboard| {
        ["x", "w", "Enter"].map(|key| keys.frame().get::<Bindings>().command(key, false).unwrap())
    };
    let north = Command::Move(Direction::North);

    let mut keys = launch();
    assert!(keys.write("iy").enter().write("x").enter().enter().says("Menus need that key."));
    let mut keys = launch();
    assert_eq!(bound(&mut keys), [north, north, Command::Confirm]);
    keys.0.send(MenuItem::RestoreKeys);
    assert_eq!(bound(&mut launch()), [Command::Explore, north, Command::Confirm]);
    assert_eq!(std::fs::read_to_string(file).unwrap(), written);
}

#[test]
fn a_torch_keeps_its_letter_when_it_is_lit_and_put_out() {
    let mut keys = Keyboard::playing("(legend: {'@': Player(carries: {\"unlit torch\": 1})})\n@..");
    assert_eq!(thrown_by(&mut keys, 'a'), "unlit torch");
    assert_eq!(thrown_by(keys.write("aa"), 'a'), "torch");
    assert_eq!(thrown_by(keys.write("aa"), 'a'), "unlit torch");
}
