//! Several folders or zips at once.

use downhill::{Game, Rules, Setup};

use super::support::{Folder, assert_mentions, start};

fn monster(name: &str, fields: &str) -> String {
    format!(r#"(name: "{name}", glyph: 'μ', {fields} states: {{"idle": (acts: [Wait])}})"#)
}

fn rules(folder: &Folder, mods: &[&str]) -> Rules {
    Rules::load_all(&Vec::from_iter(mods.iter().map(|name| folder.path(name))))
        .unwrap_or_else(|error| panic!("{error}"))
}

fn health_of_first(folder: &Folder, args: &str) -> u64 {
    folder.json(args)[0]["monsters"][0]["health"].as_u64().unwrap()
}

#[test]
fn the_later_folder_wins_by_path_or_by_name_and_the_player_is_told() {
    let folder = Folder::with(&[
        ("a/mod.ron", r#"(name: "Alpha")"#),
        ("a/monsters/mite.ron", &monster("mite", "health: 3,")),
        ("b/monsters/mite.ron", &monster("mite", "health: 4,")),
        ("c/monsters/other.ron", &monster("Mite", "health: 5,")),
        ("level.txt", "@.μ"),
    ]);
    assert_eq!(health_of_first(&folder, "sim level.txt --assets a --assets b"), 4);
    assert_eq!(health_of_first(&folder, "sim level.txt --assets b --assets a"), 3);
    assert_eq!(health_of_first(&folder, "sim level.txt --assets a --assets c"), 5);
    let told = folder.run("sim level.txt --assets a --assets c".split(' ')).stderr;
    assert_eq!(String::from_utf8_lossy(&told), "warning: c wins over Alpha for monsters/other.ron.\n");
}

#[test]
fn a_folder_before_the_subcommand_is_not_lost_to_one_after_it() {
    let folder = Folder::with(&[
        ("a/monsters/mite.ron", &monster("mite", "health: 3,")),
        ("b/monsters/tick.ron", r#"(name: "tick", glyph: 'τ', extends: "mite")"#),
        ("level.txt", "@.τ"),
    ]);
    assert_eq!(health_of_first(&folder, "--assets a sim level.txt --assets b"), 3);
    assert_eq!(health_of_first(&folder, "--assets a --assets b sim level.txt"), 3);
}

#[test]
fn two_mods_that_extend_one_monster_and_add_a_side_each_add_up() {
    let folder = Folder::with(&[
        ("a/monsters/goblin.ron", r#"(name: "goblin", extends: "goblin", health: 77, side: "reds")"#),
        ("a/sides.ron", r#"(hostile: {"reds": ["adventurers"]})"#),
        ("b/monsters/goblin.ron", r#"(name: "goblin", extends: "goblin", carries: {"bell": 1})"#),
        ("b/monsters/mite.ron", &monster("mite", r#"side: "blues","#)),
        ("b/sides.ron", r#"(hostile: {"blues": ["reds"]})"#),
    ]);
    let goblin = &start(&rules(&folder, &["a", "b"]), "@..g").report().monsters[0];
    assert_eq!((goblin.health, goblin.carries[0].kind.as_str()), (77, "bell"));
}

#[test]
fn each_mod_brings_its_own_look_and_boss_even_with_the_same_glyph() {
    let folder = Folder::with(&[]);
    for name in ["mite", "tick"] {
        let level = "(width: (30, 32), height: (24, 24), loops: (3, 4), doors: 50, lava_pools: (0, 0), water_pools: (0, 0), traps: (0, 0))";
        folder.write(&format!("{name}/monsters/{name}.ron"), monster(name, ""));
        folder.write(
            &format!("{name}/looks/{name}.ron"),
            format!("(name: \"{name} den\", depths: (2, 3), level: {level})"),
        );
        let rows = "#####\n..μ..\n#####";
        folder.write(
            &format!("{name}/pieces/{name}.txt"),
            format!("(encounter: (depths: (2, 2), boss: true))\n{rows}"),
        );
    }
    let rules = rules(&folder, &["mite", "tick"]);
    let seen = |depth| {
        let mut seen = std::collections::BTreeSet::new();
        for seed in 1..=30 {
            let game = Game::new(&rules, Setup::new(seed).depth(depth)).unwrap();
            seen.extend(game.look().map(String::from));
            seen.extend(game.report().monsters.into_iter().map(|it| it.kind));
        }
        ["mite", "tick", "mite den", "tick den", "warrens"].map(|name| seen.contains(name))
    };
    assert_eq!(seen(1), [false, false, false, false, true]);
    assert_eq!(seen(2), [true; 5]);
    assert_eq!(seen(3), [false, false, true, true, true]);
}

#[test]
fn a_zip_gives_what_its_folder_does_however_it_was_made() {
    let (mite, folder) = (monster("mite", "health: 6,"), Folder::with(&[("level.txt", "@.μ")]));
    let scene = "(expect: [Always(Health(0, 6, 6))])\n@.μ";
    folder.zip("bare.zip", &[("monsters/mite.ron", &mite), ("tests/a.txt", scene)]);
    folder.zip("only.zip", &[("monsters/mite.ron", &mite)]);
    folder.zip(
        "finder.zip",
        &[("Mites/monsters/mite.ron", &mite), ("__MACOSX/Mites/monsters/._mite.ron", "\0")],
    );
    folder.zip(
        "windows.zip",
        &[("Mites\\monsters\\mite.ron", &mite), ("Mites\\mod.ron", r#"(name: "Mites")"#)],
    );
    for zip in ["bare", "only", "finder", "windows"] {
        assert_eq!(health_of_first(&folder, &format!("sim level.txt --assets {zip}.zip")), 6, "{zip}");
    }
    assert!(folder.text("test bare.zip").ends_with("1 passed, 0 failed\n"));
    assert_eq!(health_of_first(&folder, "sim bare.zip/tests/a.txt --assets bare.zip"), 6);
}

#[test]
fn a_zip_is_held_to_the_limits_by_what_it_unpacks_to() {
    let (folder, blank) = (Folder::with(&[("not.zip", "PK and no more")]), " ".repeat(1 << 20));
    folder.zip("large.zip", &[("monsters/a.ron", &format!("{blank} "))]);
    folder.assert_refuses("sim --assets large.zip", &["a.ron", "larger than 1 MB"]);
    let names = Vec::from_iter((0..70).map(|number| format!("monsters/{number}.ron")));
    folder.zip("many.zip", &Vec::from_iter(names.iter().map(|name| (name.as_str(), blank.as_str()))));
    folder.assert_refuses("sim --assets many.zip", &["many.zip: holds more than 64 MB"]);
    folder.assert_refuses("sim --assets not.zip", &["not.zip", "a folder or a zip"]);
}

#[test]
fn tuning_a_zipped_monster_writes_to_the_last_folder_and_reaches_its_damage() {
    let folder = Folder::with(&[(
        "own/tests/a.txt",
        "(legend: {'@': Player(carries: {})}, expect: [On(1, Health(\"player\", 27, 27))], turns: 1)\n@μ",
    )]);
    let mite = r#"(name: "mite", glyph: 'μ', damage: (2, 2), states: {"bite": (acts: [Attack])})"#;
    folder.zip("mites.zip", &[("monsters/mite.ron", mite)]);
    let tuned = folder.text("tune own --assets mites.zip --kind mite --write");
    assert_mentions(&tuned, &["body: least damage  2 → 3", "body: most damage  2 → 3"]);
    assert!(folder.text("test own --assets mites.zip").ends_with("1 passed, 0 failed\n"));
}

#[test]
fn a_new_calling_does_not_change_who_plays_in_a_comparison_and_items_are_counted() {
    let folder = Folder::with(&[
        ("a/README", ""),
        ("b/callings/acrobat.ron", r#"(name: "acrobat", health: 1, carries: {})"#),
        ("b/items/pebble.ron", r#"(name: "pebble", glyph: '*')"#),
    ]);
    let rows = folder.json("compare a b --bot brawler --seeds 1..5");
    assert!(rows.iter().all(|row| row["item"] == "pebble" || row["a"] == row["b"]));
    assert!(rows.iter().any(|row| row["item"] == "pebble" && row["edited"] == true && row["b"] == 0.0));
    assert!(rows.iter().any(|row| row["item"] == "gold" && row["a"].as_f64() > Some(0.0)));
    assert!(rows.iter().any(|row| row["boon"] == "Brand"));
}
