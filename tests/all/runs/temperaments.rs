//! Temperaments, the ladder, feats and the daily run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use downhill::{Action, Game, Level, Rules, Setup};
use serde_json::Value;

use crate::game::support::{Folder, assert_mentions};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut all =
        Vec::from_iter(Path::new(ROOT).join(folder).read_dir().unwrap().map(|it| it.unwrap().path()));
    all.sort();
    all
}

fn texts_in(folder: &str) -> Vec<String> {
    files_in(folder).iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn names_in(folder: &str) -> Vec<String> {
    let name = |text: &String| text.split_once("name: ").unwrap().1.split(',').next().unwrap().to_owned();
    texts_in(folder).iter().map(name).collect()
}

fn state(game: &Game) -> Value {
    serde_json::to_value(game.snapshot()).unwrap()
}

#[test]
fn each_temperament_rung_and_feat_has_a_scene() {
    let scenes = texts_in("assets/tests").concat();
    let (temperaments, feats) = (names_in("assets/temperaments"), names_in("assets/feats"));
    assert!(temperaments.len() >= 20 && feats.len() >= 24 && files_in("assets/rungs").len() == 10);
    // These take several floors, and the window's tests play them.
    let feats =
        feats.iter().filter(|it| !["\"pacifist\"", "\"fasting\"", "\"early bird\""].contains(&it.as_str()));
    let marks = (temperaments.iter().map(|name| format!(": {name}}}")))
        .chain(feats.map(|name| format!("Feat({name})")))
        .chain((1..=10).map(|rung| format!("rung: {rung},")));
    for mark in marks {
        assert!(scenes.contains(&mark), "{mark}");
    }
}

#[test]
fn each_run_draws_its_own_temperaments_and_every_monster_of_the_kind_has_them() {
    let (rules, mut met, mut draws) = (Rules::shipped(), BTreeSet::new(), BTreeSet::new());
    for seed in 0..60 {
        let game = Game::new(&rules, Setup::new(seed).calling("warden").depth(3).rung(2)).unwrap();
        let (state, report) = (state(&game), game.report());
        let tempers = state["career"]["tempers"].as_array().unwrap();
        assert_eq!(BTreeSet::from_iter(tempers.iter().map(|it| it["effect"].to_string())).len(), 11);
        for (monster, saved) in report.monsters.iter().zip(state["monsters"].as_array().unwrap()) {
            let effects = saved["body"]["effects"].to_string();
            assert!(effects.contains("One_Eye_Open") && !effects.contains("Lookouts"), "{effects}");
            for temper in tempers {
                assert_eq!(effects.contains(&temper["effect"].to_string()), temper["kind"] == monster.kind);
            }
        }
        met.extend(tempers.iter().map(|it| it["effect"].to_string()));
        draws.insert(state["career"]["tempers"].to_string());
    }
    assert_eq!((met.len(), draws.len()), (names_in("assets/temperaments").len(), 60));
}

#[test]
fn a_boon_is_offered_only_once_its_feat_is_done() {
    let offers = |feats: &[&str]| {
        let setup =
            |seed| Setup::new(seed).calling("cutpurse").feats(feats.iter().map(|&it| it.into()).collect());
        BTreeSet::from_iter(
            (0..60).flat_map(|seed| Game::new(&Rules::shipped(), setup(seed)).unwrap().boons_offered()),
        )
    };
    assert!(!offers(&["banquet"]).contains("fools gold") && offers(&["fasting"]).contains("fools gold"));
}

#[test]
fn a_day_has_one_run_and_a_bad_date_or_rung_is_refused() {
    let folder = Folder::with(&[]);
    let day = |date: &str| folder.json(&format!("autoplay --bot brawler --daily {date}"));
    let runs = day("2027-03-01");
    assert!(runs.len() == 1 && runs[0]["seed"] == 20_270_301 && runs == day("2027-3-1"));
    assert_ne!(runs[0]["hash"], day("2027-03-02")[0]["hash"]);
    assert_eq!(folder.json("autoplay --bot brawler --seed 1 --rung 10")[0]["rung"], 10);
    for (flags, words) in [
        ("--daily 2027-02-30", "such as 2027-03-01"),
        ("--daily 01/03/2027", "such as 2027-03-01"),
        ("--daily 2027-03-01 --seed 4", "--seed"),
        ("--rung 11", "0 to 10"),
    ] {
        let output = folder.run(format!("autoplay {flags}").split(' '));
        assert_eq!(output.status.code(), Some(2));
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &[words]);
    }
}

#[test]
fn what_could_never_work_is_explained() {
    for (path, text, words) in [
        ("temperaments/a.ron", "(name: Odd, suits: Asleep)", "whole kinds"),
        ("effects/a.ron", "(name: Odd, suits: Heavy)", "only a temperament or a rung"),
        ("effects/a.ron", "(name: Odd, on_end: [Grant(Miserly, 3)])", "cannot be granted"),
        ("boons/a.ron", "(name: Odd, opened_by: \"gost\")", "did you mean \"ghost\""),
        ("feats/a.ron", "(name: \"a\", description: \"\", needs: [])", "at least one"),
        ("feats/a.ron", "(name: \"a\", description: \"\", needs: [(Throw(\"ston\"), 1)])", "\"stone\""),
    ] {
        assert_mentions(&Folder::with(&[(path, text)]).rules().unwrap_err().to_string(), &["a.ron", words]);
    }
}

fn actions_of(scene: &str) -> Vec<Action> {
    ron::from_str(scene.split_once("actions: ").unwrap().1.rsplit_once(',').unwrap().0).unwrap()
}

#[test]
#[ignore = "plays every encounter with every temperament of each of its kinds"]
fn no_temperament_leaves_an_encounter_without_an_answer() {
    let (rules, temperaments) = (Rules::shipped(), names_in("assets/temperaments"));
    let scenes = [texts_in("tests/tempered_answers/tests"), texts_in("tests/answers/tests")].concat();
    let field =
        |scene: &str, name: &str| scene.split_once(name).unwrap().1.split('"').nth(1).unwrap().to_owned();
    let (mut tried, mut unanswered) = (0, Vec::new());
    for piece in BTreeSet::from_iter(scenes.iter().map(|scene| field(scene, "piece: "))) {
        let level =
            |tempers: &str| Level::parse(&piece, &format!("(piece: {piece:?}, temperaments: {{{tempers}}})"));
        let monsters = Game::new(&rules, Setup::new(1).level(level("").unwrap())).unwrap().report().monsters;
        for kind in BTreeSet::from_iter(monsters.iter().map(|it| &it.kind)) {
            for temperament in &temperaments {
                let written = format!("{kind:?}: {temperament}");
                let start = |seed| Setup::new(seed).level(level(&written).unwrap());
                if Game::new(&rules, start(1)).is_err_and(|error| error.to_string().contains("does not suit"))
                {
                    continue;
                }
                let works = |scene: &String| {
                    (1..=3).all(|seed| {
                        let mut game =
                            Game::new(&rules, start(seed).calling(field(scene, "calling: "))).unwrap();
                        for action in actions_of(scene) {
                            _ = game.act(action).or_else(|_| game.act(Action::Wait));
                        }
                        game.depth() == 2
                    })
                };
                let is_for_this = |it: &&String| it.contains(&written) || !it.contains("temperaments");
                tried += 1;
                if !scenes.iter().filter(|it| field(it, "piece: ") == piece).filter(is_for_this).any(works) {
                    unanswered.push(format!("{piece}: {written}"));
                }
            }
        }
    }
    assert!(
        tried > 1000 && unanswered.is_empty(),
        "tools/tempered_answers.py finds new ones. {tried}: {unanswered:?}"
    );
}
