//! Level files, with their headers and legends, and Moving AI maps.

use downhill::field::Cell;
use downhill::{Game, Level, Rules, Setup, Terrain};

use super::support::{CHASER, Folder, assert_mentions, press, rules_with, saved_variously, start, try_start};

fn terrain_of(level: &Level) -> Vec<String> {
    let glyphs: Vec<char> = level.area().cells().map(|cell| level.terrain(cell).glyph()).collect();
    glyphs.chunks(level.area().width() as usize).map(|row| row.iter().collect()).collect()
}

fn rows(text: &str) -> Vec<String> {
    terrain_of(&Level::parse("level.txt", text).unwrap_or_else(|error| panic!("{text:?}: {error}")))
}

#[test]
fn spaces_and_the_ends_of_short_rows_are_wall() {
    assert_eq!(rows(" .+'~=^>\n@ $\n\n."), ["#.+'~=^>", ".#.#####", "########", ".#######"]);
}

#[test]
fn a_header_or_a_comment_leaves_the_rows_where_they_are() {
    let headers = [
        "()\n",
        "(caption: \"a ) and a // too\")\n",
        "(\n    caption: \"x\", // why\n) // done\n\n",
        "// A comment.\n",
        "// A comment.\n\n  // Another.\n(caption: \"x\")\n",
        "(caption: \"x\")\n// A comment.\n",
    ];
    for header in headers {
        for body in ["####\n#@.#", "  ..\n#@.#", "#!..\n#@.#"] {
            assert_eq!(rows(&format!("{header}{body}")), rows(body), "{header:?}");
        }
    }
}

#[test]
fn monsters_get_ids_in_reading_order_and_nothing_is_added_beside_a_player() {
    let game = start(&rules_with(&[CHASER]), "...c.$\nc.@..!");
    let monsters: Vec<_> = game.report().monsters.iter().map(|it| (it.id, it.at, it.health)).collect();
    assert_eq!(monsters, [(0, Cell::new(3, 0), 10), (1, Cell::new(0, 1), 10)]);
    let items: Vec<_> = game.area().cells().flat_map(|cell| game.items(cell)).map(|item| item.kind).collect();
    assert_eq!(items, ["gold", "healing potion"]);
}

#[test]
fn a_legend_places_terrain_items_the_player_and_monsters() {
    let imp = r#"(name: "imp", glyph: 'i', start: "rest",
        states: {"rest": (), "home": (wants: [(map: "lair", weight: 1.0)])})"#;
    let text = r#"(caption: "All of it", legend: {
            '≈': Terrain("water"),
            'X': Item(kind: "Gold", count: 77, on: "stairs"),
            'P': Player(health: 3, carries: {"arrow": 2}),
            '1': Monster(kind: "imp", health: 4, state: "HOME", lair: (7, 0), carries: {"gold": 9}),
        })
P≈X1....."#;
    assert_eq!(Level::parse("level.txt", text).unwrap().caption(), "All of it");
    let mut game = start(&rules_with(&[imp]), text);
    assert_eq!([1, 2].map(|x| game.terrain(Cell::new(x, 0))), [Terrain::Water, Terrain::Stairs]);
    assert_eq!(game.items(Cell::new(2, 0))[0].count, 77);
    let player = game.report().player;
    assert_eq!((player.health, player.carries.len(), player.carries[0].count), (3, 1, 2));
    let imp = &press(&mut game, "......").monsters[0];
    assert_eq!((imp.at.x, imp.health, imp.state.as_str(), imp.carries[0].count), (7, 4, "home", 9));
}

#[test]
fn a_legend_gathers_a_pack_round_its_leader() {
    let dog = r#"(name: "dog", glyph: 'd', states: {"heel": (wants: [(map: "leader", weight: 1.0)])})"#;
    let text = r#"(legend: {'1': Monster(kind: "dog", pack: "a"), '2': Monster(kind: "dog", pack: "a", leader: true)})
@#1..............2"#;
    let monsters = press(&mut start(&rules_with(&[dog]), text), &".".repeat(20)).monsters;
    assert_eq!([monsters[0].at.x, monsters[1].at.x], [14, 17]);
}

#[test]
fn a_level_with_no_player_keeps_its_monsters_and_is_stocked() {
    let text = format!("c{}", "..............................\n".repeat(20));
    let game = start(&rules_with(&[CHASER]), &text);
    let report = game.report();
    assert_eq!((report.monsters[0].kind.as_str(), report.monsters[0].at), ("chaser", Cell::new(0, 0)));
    assert!(report.monsters.len() > 1);
    assert_eq!(game.terrain(report.player.at), Terrain::Floor);
    assert!(game.area().cells().flat_map(|cell| game.items(cell)).any(|item| item.kind == "gold"));
}

#[test]
fn a_moving_ai_map_has_its_own_glyphs() {
    assert_eq!(rows("type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n"), ["....", "####"]);
}

#[test]
fn every_way_of_saving_a_level_gives_the_same_game() {
    let texts = [
        "(\n    caption: \"Café\",\n    legend: {'é': Terrain(\"lava\")},\n)\n  ####\n#@.é$z\n#..\n",
        "type octile\nheight 2\nwidth 4\nmap\n....\n@..T\n",
    ];
    let (folder, rules) = (Folder::with(&[]), Rules::shipped());
    for text in texts {
        for (how, bytes) in saved_variously(text) {
            folder.write("level", bytes);
            let level = Level::open(folder.path("level")).unwrap_or_else(|error| panic!("{how}: {error}"));
            let game = Game::new(&rules, Setup::new(1).level(level)).unwrap();
            assert_eq!(game.hash(), start(&rules, text).hash(), "{how}");
        }
    }
}

#[test]
fn a_faulty_level_is_refused_with_its_place_and_cause() {
    let legend = |entry: &str| format!("(legend: {{'1': {entry}}})\n@.1#");
    let cases: [(String, &[&str]); 20] = [
        (" \n\n".into(), &["empty"]),
        ("(caption: \"x\")\n".into(), &["no cells"]),
        ("###\n".into(), &["no free floor"]),
        ("\n@..\n.?.".into(), &[":3:2", "unknown glyph '?'"]),
        ("// note\n()\n@.@".into(), &[":3:3", "two players"]),
        ("@\t.".into(), &[":1:2", "tab"]),
        (".".repeat(4097), &["4097", "4096"]),
        ("// note\n(captoin: \"x\")\n@".into(), &[":2:", "captoin", "did you mean \"caption\""]),
        ("() @..".into(), &["line after its header"]),
        (legend("Terrain(\"lava\"), '1': Terrain(\"water\")"), &["'1' is given twice"]),
        (legend("Terrain(\"magma\")"), &["unknown terrain \"magma\""]),
        (legend("Item(kind: \"glod\")"), &[":2:3", "did you mean \"gold\""]),
        (legend("Item(kind: \"gold\", on: \"wall\")"), &["nothing can be on a wall"]),
        (legend("Monster(kind: \"chaser\", state: \"nap\")"), &["unknown state \"nap\""]),
        (legend("Monster(kind: \"chaser\", health: 11)"), &["10 health at most"]),
        (legend("Monster(kind: \"chaser\", lair: (9, 9))"), &["off the level"]),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..".into(), &["height 3", "2 rows"]),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n...".into(), &[":6:", "width 2", "3 cells"]),
        ("type octile\nheight x\nwidth 2\nmap\n..".into(), &[":2:", "not a whole number"]),
        ("type octile\nheight 1\nwidth 2\nmap\n.#".into(), &[":5:2", "unknown glyph '#'"]),
    ];
    let rules = rules_with(&[CHASER]);
    for (text, words) in cases {
        let message = try_start(&rules, &text).err().unwrap_or_else(|| panic!("{text:?} loaded")).to_string();
        assert!(message.starts_with("level.txt"), "{message}");
        assert_mentions(&message, words);
    }
}

#[test]
fn a_note_above_below_between_or_beside_the_rows_is_left_out() {
    let noted =
        "// a cellar\n#####  // the top\n  // get the gold\n#@.z# //start\n#.//#\n#####\n\n// the end\n//\n";
    assert_eq!(rows(noted), ["#####", "#...#", "#...#", "#####"]);
    let game = start(&Rules::shipped(), noted);
    assert_eq!((game.report().monsters.len(), game.items(Cell::new(2, 2))[0].kind.as_str()), (1, "arrow"));
    let error = try_start(&Rules::shipped(), "@..\n// a note\n.§.").err().unwrap();
    assert_mentions(&error.to_string(), &["level.txt:3:2"]);
}

#[test]
fn what_may_be_a_note_written_some_other_way_is_refused_by_name() {
    for (text, place, words) in [
        ("# the cellar\n####\n#@.#", "1:3", "\"the\" reads as a word"),
        ("#title\n####\n#@.#", "1:1", "\"title\""),
        ("####\n#@.#\n\nMind the goblin.", "4:1", "\"Mind\""),
        ("####\n#@.#  <- start here", "2:10", "\"start\""),
        ("####\n/* middle */\n#@.#", "2:4", "\"middle\""),
        ("####\n#@.#// start", "2:5", "two arrows"),
        ("####\n//#..#\n#@.#", "2:1", "two arrows"),
    ] {
        let error = Level::parse("level.txt", text).err().unwrap_or_else(|| panic!("{text:?} was read"));
        assert_mentions(&error.to_string(), &[&format!("level.txt:{place}:"), words]);
    }
    for monsters in ["@...\ngaze", "@.. zz gj\n.........", "#@.goat.#"] {
        assert!(Level::parse("level.txt", monsters).is_ok(), "{monsters}");
    }
}
