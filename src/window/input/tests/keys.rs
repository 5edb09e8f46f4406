//! What keys do, on any keyboard.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::{Keyboard, ROOM, typed};
use crate::Level;
use crate::field::Cell;
use crate::window::Options;
use crate::window::aids::Aids;
use crate::window::input::{Bindings, Command};
use crate::window::log::Log;
use crate::window::run::RunStats;
use crate::window::screen::{AimPurpose, Screen, ScreenStack};
use crate::window::storage::Records;

#[test]
fn help_and_stairs_follow_the_character_on_every_layout() {
    let shift = [(KeyCode::ShiftLeft, Key::Shift)];
    let alt_gr = [(KeyCode::AltRight, Key::AltGraph)];
    let windows_alt_gr = [(KeyCode::ControlLeft, Key::Control), (KeyCode::AltRight, Key::AltGraph)];
    let layouts: [(&str, &[(KeyCode, Key)], KeyCode, KeyCode); 5] = [
        ("QWERTY", &shift, KeyCode::Slash, KeyCode::Period),
        ("AZERTY", &shift, KeyCode::KeyM, KeyCode::IntlBackslash),
        ("QWERTZ", &shift, KeyCode::Minus, KeyCode::IntlBackslash),
        ("AltGr", &alt_gr, KeyCode::KeyW, KeyCode::KeyY),
        ("AltGr on Windows", &windows_alt_gr, KeyCode::KeyW, KeyCode::KeyY),
    ];
    for (layout, modifiers, question, greater) in layouts {
        let mut keys = Keyboard::playing("@>");
        for (code, key) in modifiers.iter() {
            keys.down(*code, key.clone());
        }
        assert_eq!(*keys.tap(question, typed('?')).frame().screen(), Screen::Help, "{layout}");
        keys.escape().tap(greater, typed('>')).tap(greater, typed('>'));
        assert_eq!(keys.frame().game().depth(), 2, "{layout}");
    }
}

#[test]
fn a_letter_moves_by_what_it_types_and_not_by_where_it_is() {
    assert_eq!(Keyboard::playing(ROOM).tap(KeyCode::KeyZ, typed('y')).at(), (1, 1));
    assert_eq!(Keyboard::playing(ROOM).tap(KeyCode::KeyY, typed('z')).at(), (2, 2));
    assert_eq!(Keyboard::playing(ROOM).down(KeyCode::ControlLeft, Key::Control).write("l").at(), (2, 2));
}

#[test]
fn the_numpad_works_with_num_lock_on_and_off() {
    for (nine, five) in [(typed('9'), typed('5')), (Key::PageUp, Key::Clear)] {
        let mut keys = Keyboard::playing(ROOM);
        assert_eq!(keys.tap(KeyCode::Numpad9, nine).tap(KeyCode::Numpad5, five).at(), (3, 1));
        assert_eq!(keys.frame().game().turn(), 2);
    }
}

#[test]
fn keys_typed_within_one_frame_all_count_in_order() {
    // In any other order, some of these would hit a wall.
    assert_eq!(Keyboard::playing("@..#\n##.#\n##..").write("lljjl").at(), (3, 2));
}

#[test]
fn a_held_key_repeats_and_stops_at_once_on_release() {
    let mut keys = Keyboard::playing("@...................");
    assert_eq!(keys.down(KeyCode::ArrowRight, Key::ArrowRight).at(), (1, 0));
    assert_eq!(keys.repeat_right().at(), (2, 0));
    assert_eq!(keys.repeat_right().repeat_right().up(KeyCode::ArrowRight, Key::ArrowRight).at(), (2, 0));
}

#[test]
fn a_held_key_stops_for_a_new_threat_until_it_is_pressed_again() {
    let mut keys =
        Keyboard::playing("(legend: {'O': Monster(kind: \"ogre\", state: \"asleep\")})\n@.............O");
    keys.down(KeyCode::ArrowRight, Key::ArrowRight);
    for _ in 0..9 {
        keys.repeat_right().frame();
    }
    assert_eq!(keys.at(), (4, 0));
    assert_eq!(
        keys.up(KeyCode::ArrowRight, Key::ArrowRight).down(KeyCode::ArrowRight, Key::ArrowRight).at(),
        (5, 0)
    );
}

#[test]
fn lava_asks_first_and_only_enter_says_yes() {
    let mut keys = Keyboard::playing("@~.");
    assert!(matches!(
        keys.down(KeyCode::ArrowRight, Key::ArrowRight).frame().screen(),
        Screen::ConfirmStep(..)
    ));
    assert!(matches!(keys.repeat_right().frame().screen(), Screen::ConfirmStep(..)));
    assert_eq!(keys.write("y").frame().game().turn(), 0);
    assert_eq!(keys.write("l").enter().at(), (1, 0));
}

#[test]
fn escape_backs_out_of_everything_and_costs_no_turn() {
    for (opening, depth) in
        [("?", 1), ("m", 1), ("o", 1), ("v", 1), ("i", 1), ("ia", 2), ("a", 1), ("tb", 1), ("c", 1), ("l", 1)]
    {
        let mut keys = Keyboard::playing(".'.\n.@~\n.'.");
        assert_eq!(keys.write(opening).frame().get::<ScreenStack>().depth(), 1 + depth, "{opening}");
        for _ in 0..depth {
            keys.escape();
        }
        let window = keys.frame();
        assert_eq!((window.screen(), window.game().turn()), (&Screen::Play, 0), "{opening}");
    }
}

#[test]
fn throwing_aims_at_the_nearest_monster_and_tab_at_the_next() {
    let mut keys = Keyboard::playing("z.....@...z");
    let aim = |x| Screen::Aim(AimPurpose::Throw("stone".into()), Cell::new(x, 0));
    assert_eq!(*keys.write("tb").frame().screen(), aim(10));
    assert_eq!(*keys.tap(KeyCode::Tab, Key::Tab).frame().screen(), aim(0));
    let report = keys.enter().frame().game().report();
    assert!(report.monsters[0].health < report.monsters[1].health);
}

#[test]
fn the_inventory_uses_equips_and_drops() {
    let mut keys = Keyboard::playing(ROOM);
    let window = keys.write("icu").write("iae").write("ibd").frame();
    let said: Vec<String> = window.get::<Log>().last(3).iter().map(|entry| entry.text()).collect();
    assert_eq!(said, ["You eat a ration.", "You put away the dagger.", "You drop 3 stones."]);
}

#[test]
fn a_seed_is_typed_at_the_title_and_death_leads_to_a_recap_and_a_new_run() {
    let mut keys = Keyboard::with(Options::default());
    keys.write("oe429").tap(KeyCode::Backspace, Key::Backspace).enter().enter();
    assert_eq!((keys.frame().game().view().seed(), keys.frame().screen().clone()), (42, Screen::Play));

    let mut keys = Keyboard::playing("(legend: {'@': Player(health: 1)})\n@z");
    let window = keys.write("....").frame();
    assert_eq!(
        (window.screen(), window.get::<Records>().scores[0].fate.as_str()),
        (&Screen::Recap, "Killed by the zombie")
    );
    assert_eq!(window.get::<Records>().met, ["zombie"]);
    assert!(!keys.enter().frame().game().is_over());
}

#[test]
fn an_aid_marks_the_run_even_once_it_is_off() {
    let mut keys = Keyboard::with(Options { seed: Some(1), ..default() });
    assert!(!keys.frame().get::<RunStats>().aided);
    let window = keys.tap(KeyCode::F1, Key::F1).tap(KeyCode::F1, Key::F1).frame();
    assert!(window.get::<RunStats>().aided && !window.get::<Aids>().revealed);
}

#[test]
fn keys_are_rebound_in_a_file_and_a_wrong_name_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let load = |text: &str| {
        std::fs::write(folder.path().join("keys.ron"), text).unwrap();
        Bindings::load(Some(folder.path()))
    };
    let (bindings, trouble) = load(r#"{"é": Explore, "x": Nothing, "f5": Rest}"#);
    assert_eq!(trouble, None);
    assert_eq!(bindings.keys(Command::Explore).collect::<Vec<_>>(), ["é"]);
    assert_eq!((bindings.command("x", false), bindings.command("F5", false)), (None, Some(Command::Rest)));
    let fault = load(r#"{"Spcae": Rest}"#).1.unwrap();
    assert!(fault.contains("keys.ron:1") && fault.contains("did you mean \"Space\""), "{fault}");
}

#[test]
fn the_sandbox_is_painted_stepped_rewound_and_saved_from_the_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    let level = Some(Level::parse("test", "@.......").unwrap());
    let mut keys =
        Keyboard::with(Options { sandbox: true, level, data_dir: Some(folder.path().into()), ..default() });
    let zombie = |keys: &mut Keyboard| keys.frame().game().report().monsters.first().map(|it| it.at.x);
    keys.write("dzvL").enter().escape();
    assert_eq!(zombie(keys.write("....")), Some(2));
    assert_eq!(zombie(keys.write("zzzzS")), Some(5));
    assert_eq!(zombie(keys.write("z")), None);
    assert_eq!(zombie(keys.write(".....")), Some(2));
    assert!(keys.frame().get::<Records>().met.is_empty());

    let saved = std::fs::read_to_string(folder.path().join("levels/sandbox-001.txt")).unwrap();
    assert!(saved.ends_with("\n@....z..\n"), "{saved}");
}

#[test]
fn bait_is_the_first_thing_offered_to_throw() {
    let mut keys = Keyboard::playing(ROOM);
    let screen = keys.write("t").enter().frame().screen();
    assert!(matches!(screen, Screen::Aim(AimPurpose::Throw(item), _) if item == "ration"));
}

#[test]
fn the_stairs_are_mentioned_on_arriving_and_not_through_a_fight_on_them() {
    let mut keys = Keyboard::playing("@>zz\n..zz");
    let log = keys.write("l......").frame().get::<Log>();
    assert_eq!(log.0.iter().filter(|entry| entry.text().contains("on the stairs")).count(), 1);
}

#[test]
fn giving_up_is_asked_about_and_enter_says_no() {
    let mut keys = Keyboard::playing(ROOM);
    keys.escape().write("G").enter();
    assert_eq!(keys.frame().screen(), &Screen::Pause);
    assert_eq!(keys.write("Gy").frame().screen(), &Screen::Recap);
}

#[test]
fn one_key_tells_allies_to_stay_to_go_or_to_follow() {
    let mut keys = Keyboard::playing(
        "(legend: {'g': Monster(kind: \"goblin\", under: {Loyal: 99})})\ng@.........\n...........",
    );
    let ally = |keys: &mut Keyboard| keys.frame().game().report().monsters[0].at;
    let post = ally(keys.write("q."));
    assert_eq!(ally(keys.write("lllll")), post);
    assert_eq!(ally(keys.write("qLj").enter().write("............")), Cell::new(10, 1));
    assert_eq!(ally(keys.write("q").enter().write("....")).x, 8);
}

#[test]
fn a_letter_of_another_script_stands_for_the_latin_one_in_its_place() {
    for (l, i, q) in [('д', 'ш', 'й'), ('λ', 'ι', ';')] {
        let mut keys = Keyboard::playing(ROOM);
        assert_eq!(keys.tap(KeyCode::KeyL, typed(l)).at(), (3, 2));
        assert_eq!(*keys.tap(KeyCode::KeyI, typed(i)).frame().screen(), Screen::Inventory(None));
        // As `;` it would look.
        let screen = keys.escape().tap(KeyCode::KeyQ, typed(q)).frame().screen();
        assert!(!matches!(screen, Screen::Aim(AimPurpose::Look, _)));
    }
    let mut keys = Keyboard::playing("@>");
    keys.down(KeyCode::ShiftLeft, Key::Shift)
        .tap(KeyCode::Period, typed('Ю'))
        .tap(KeyCode::Period, typed('Ю'));
    assert_eq!(keys.frame().game().depth(), 2);
}

#[test]
fn caps_lock_changes_nothing() {
    let mut keys = Keyboard::playing("@.......");
    assert_eq!(keys.tap(KeyCode::KeyL, typed('L')).at(), (1, 0));
    assert_eq!(*keys.tap(KeyCode::KeyI, typed('I')).frame().screen(), Screen::Inventory(None));
    keys.escape().down(KeyCode::ShiftLeft, Key::Shift).tap(KeyCode::KeyL, typed('l'));
    assert!(keys.is_travelling(), "Shift still runs");
}

#[test]
fn a_shortcut_of_the_desktops_is_not_for_the_game() {
    for (code, key) in
        [(KeyCode::AltLeft, Key::Alt), (KeyCode::CapsLock, Key::Control), (KeyCode::SuperLeft, Key::Super)]
    {
        let mut keys = Keyboard::playing("@~.");
        keys.down(code, key.clone()).tap(KeyCode::Space, Key::Space).up(code, key.clone());
        keys.write("l").down(code, key.clone()).enter().up(code, key);
        assert_eq!(keys.frame().game().turn(), 0, "{code:?}");
        assert_eq!(keys.enter().at(), (1, 0), "{code:?}");
    }
}

#[test]
fn shift_with_the_numpad_runs_though_windows_says_that_shift_came_up() {
    for (pause, runs) in [(0, true), (200, false)] {
        let mut keys = Keyboard::playing("@.......");
        keys.down(KeyCode::ShiftLeft, Key::Shift).up(KeyCode::ShiftLeft, Key::Shift).frame();
        keys.0.pass(pause);
        assert_eq!(keys.down(KeyCode::Numpad6, Key::ArrowRight).is_travelling(), runs);
    }
}

#[test]
fn with_a_broken_keys_file_the_title_says_so_and_the_default_keys_work() {
    for text in [&b""[..], b" \n", b"{\"x\": ", b"\xff\x00\xfe"] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("keys.ron"), text).unwrap();
        let mut keys = Keyboard::with(Options { data_dir: Some(folder.path().into()), ..default() });
        assert!(keys.says("The default keys are in force.") && keys.says("keys.ron"));
        assert_eq!(keys.enter().enter().write(".").frame().game().turn(), 1);
        assert_eq!(std::fs::read(folder.path().join("keys.ron")).unwrap(), text);
    }
}
