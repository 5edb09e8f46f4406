//! `examples/classics`: each scene passes, and fails without what it is about.

use std::fs;

use downhill::{Action, Game, Level, Rules, Setup};

use crate::game::support::Folder;

const CLASSICS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/classics");

/// A scene, a file, and an edit that takes the defining behaviour out of it.
const SABOTAGE: &[(&str, &str, &str, &str)] = &[
    ("mimic", "monsters/mimic.ron", "form: Item(\"gold\"), ", ""),
    ("necromancer", "monsters/necromancer.ron", "Raise(\"corpse\")", "Spawn(kind: \"goblin\")"),
    ("mould", "monsters/mould.ron", ", Not(Occupied)", ""),
    ("drummer", "monsters/drummer.ron", "Everyone", "Around"),
    ("bull", "monsters/bull.ron", "cells: 10", "cells: 5"),
    ("worm", "monsters/worm.ron", "ChangeTerrain(\"floor\")", ""),
    ("shepherd", "monsters/shepherd.ron", "Carry(Borne", "Grant(Borne"),
    ("leech", "monsters/leech.ron", "Attach(Clinging, 12)", "To(Me, [Grant(Clinging, 12)])"),
    ("hive", "monsters/hive.ron", "AtLeast(3", "AtLeast(4"),
    ("moonbeast", "monsters/moonbeast.ron", "name: \"hermit\"", "name: \"moonbeast\""),
    ("lock", "terrain/brass_lock.ron", "Consume(\"brass key\"), ", ""),
    ("lever", "terrain/lever.ron", "Signal(\"raise\")", ""),
    ("stiff_plate", "terrain/stiff_plate.ron", "If(Heavy", "If(Anyone"),
    ("wand_of_force", "items/wand_of_force.ron", "charges: 2", "charges: 3"),
    ("gasbag", "monsters/gasbag.ron", "Emit(\"poison_gas\", 700)", ""),
    ("sleuthhound", "monsters/sleuthhound.ron", "map: \"scent\"", "map: \"player\""),
    ("gloomling", "monsters/gloomling.ron", "limit: true", "limit: false"),
    ("magpie", "monsters/magpie.ron", "Steal(\"*\")", "Steal(\"loot\")"),
    ("magpie", "monsters/magpie.ron", "weight: -1.0", "weight: 1.0"),
    ("hexer", "monsters/hexer.ron", "weight: -2.0", "weight: 0"),
    ("hexer", "monsters/flying_blade.ron", "then: [Die]", "then: []"),
    ("warder", "effects/warded.ron", "armour: 5", "armour: 0"),
    ("mender", "attractors/patient.ron", "Weakest", "Nearest"),
    ("blob", "monsters/blob.ron", "[Split]", "[]"),
    ("leechwing", "monsters/leechwing.ron", "Drain(1.0)", ""),
    ("leechwing", "monsters/leechwing.ron", "Chance(0.35)", "Chance(0)"),
    ("rust_heap", "monsters/rust_heap.ron", "Corrode(1)", ""),
    ("wall_eye", "monsters/wall_eye.ron", "wind_up: 1", "wind_up: 0"),
    ("fencer", "monsters/fencer.ron", "cooldown: 8", "cooldown: 0"),
    ("prisoner", "monsters/prisoner.ron", "Grant(Loyal, 1000000)", ""),
    ("footpad", "monsters/footpad.ron", "weight: -1.0, range: 2, limit: true", "weight: -50, range: 2"),
    ("waylayer", "attractors/ahead.ron", "ahead: 4", "ahead: 0"),
    ("faintheart", "monsters/faintheart.ron", "limit: true", "limit: false"),
    ("faintheart", "monsters/faintheart.ron", "Within(\"quarry\", 6)", "Within(\"quarry\", 0)"),
    ("stone_mourner", "monsters/stone_mourner.ron", "[Watched]", "[Watched, InStateFor(2)]"),
    ("watchman_body", "monsters/watchman.ron", "then: [Visit]", "then: []"),
    ("watchman_noise", "monsters/watchman.ron", ", Not(Remembers(\"listened\"))", ""),
    ("wolf_and_deer", "monsters/timber_wolf.ron", "map: \"lair\"", "map: \"foes\""),
    ("wolf_and_deer", "sides.ron", "[\"herd\"]", "[]"),
    ("armies", "sides.ron", "[\"south\"]", "[]"),
    ("armies", "monsters/north_bow.ron", "acts: [Use(\"shoot\")], ", ""),
];

fn files() -> Vec<(String, String)> {
    let folders = fs::read_dir(CLASSICS).unwrap().map(|entry| entry.unwrap()).filter(|it| it.path().is_dir());
    let inner = folders.map(|it| it.file_name().into_string().unwrap()).flat_map(|folder| {
        let names = fs::read_dir(format!("{CLASSICS}/{folder}")).unwrap();
        names.map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
    });
    let read = |name: String| (name.clone(), fs::read_to_string(format!("{CLASSICS}/{name}")).unwrap());
    inner.chain(["sides.ron".into()]).map(read).collect()
}

#[test]
fn every_scene_passes() {
    let output = Folder::with(&[]).run(["test", CLASSICS]);
    let report = String::from_utf8_lossy(&output.stdout);
    let scenes = files().iter().filter(|(name, _)| name.starts_with("tests/")).count();
    assert!(
        output.status.success() && report.contains(&format!("{scenes} passed")),
        "{report}{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn every_scene_fails_without_its_defining_behaviour() {
    let files = files();
    for (name, _) in files.iter().filter(|(name, _)| name.starts_with("tests/")) {
        assert!(
            SABOTAGE.iter().any(|(scene, ..)| *name == format!("tests/{scene}.txt")),
            "{name} is never sabotaged"
        );
    }
    for &(scene, file, from, to) in SABOTAGE {
        let folder = Folder::with(&[]);
        for (name, text) in
            files.iter().filter(|(name, _)| !name.starts_with("tests/") || name.contains(scene))
        {
            assert!(name != file || text.contains(from), "{file} lacks {from}");
            folder.write(
                &format!("r/{name}"),
                if name == file { text.replace(from, to) } else { text.clone() },
            );
        }
        let report = String::from_utf8(folder.run(["test", "r"]).stdout).unwrap();
        assert!(
            report.contains(&format!("FAILED {scene}")) && report.contains(" broke on turn"),
            "without {from}: {report}"
        );
    }
}

#[test]
fn a_crowd_of_them_all_goes_on_alike_from_any_snapshot() {
    let rules = Rules::load(CLASSICS).unwrap();
    let level = r#"(legend: {
        'U': Monster(kind: "watchman", route: [(2, 2), (20, 5)]),
        '@': Player(carries: {"mail shirt": 1, "dagger": 1, "stone": 3}),
    })
#######T################
#.U..x..y..n...J..V..A.#
#.F...P@..f.f..Y..C..M.#
#..L......d.....m......#
#.NNI....##.##....XZZ..#
#..g.z...#...#..G.w.a..#
########################"#;
    let setup = Setup::new(3).level(Level::parse("zoo", level).unwrap()).invulnerable(true);
    let (mut game, mut verbs) = (Game::new(&rules, setup).unwrap(), Vec::new());
    for key in "l.hjk.ll.y".chars().cycle().take(80) {
        let stored = serde_json::to_string(&game.snapshot()).unwrap();
        let mut copy = Game::restore(&rules, &serde_json::from_str(&stored).unwrap()).unwrap();
        for run in [&mut game, &mut copy] {
            run.act(Action::from_key(key).unwrap()).or_else(|_| run.act(Action::Wait)).unwrap();
        }
        assert_eq!(game.hash(), copy.hash(), "turn {}", game.turn());
        verbs.extend(game.report().monsters.iter().map(|monster| monster.action));
    }
    assert!(["use", "wind_up", "shoot", "attack"].iter().all(|verb| verbs.contains(verb)));
}

#[test]
fn a_recording_of_them_verifies() {
    let folder = Folder::with(&[]);
    for seed in ["1", "2"] {
        let played = folder
            .run(["autoplay", "--assets", CLASSICS, "--seed", seed, "--record", seed, "--bot", "brawler"]);
        assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
        folder.text(&format!("replay {seed}/seed-{seed}-brawler.replay --verify"));
    }
}

#[test]
fn a_turret_is_set_in_the_wall_of_a_generated_level() {
    let output = Folder::with(&[]).run([
        "sim",
        "--assets",
        CLASSICS,
        "--depth",
        "2",
        "--kind",
        "wall eye",
        "--monsters",
        "5",
        "--json",
        "--turns",
        "0",
    ]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let bare = Game::new(&Rules::shipped(), Setup::new(1).depth(2).monsters(0)).unwrap();
    let cells = report["monsters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| serde_json::from_value(it["at"].clone()).unwrap());
    assert_eq!(cells.map(|cell| bare.terrain(cell)).collect::<Vec<_>>(), [downhill::Terrain::Wall; 5]);
}
