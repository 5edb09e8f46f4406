//! `downhill solve`.

use crate::game::support::{Folder, assert_mentions};

/// The ogre fills the only way to the stairs, and would win any fight.
const DOORWAY: &str = r#"(legend: {
    '@': Player(carries: {"ration": 1, "stone": 1}, under: {Delving: 1000000}),
    'O': Monster(kind: "ogre", under: {Guarding: 1000000, Barring: 1000000}),
})
##########
#........#
#........#####
#@.......O..>#
#........#####
#........#
##########"#;

#[test]
fn its_answer_is_played_by_sim_and_needs_a_trick_that_it_was_not_told_of() {
    let folder = Folder::with(&[("door.txt", DOORWAY)]);
    for (options, used, unused) in
        [("--without noise", "ration", "stone"), ("--without bait", "stone", "ration")]
    {
        let answer =
            folder.text(&format!("solve door.txt --seed 5 --budget 20000 --without shoving {options}"));
        assert!(answer.contains(used) && !answer.contains(&format!("Throw(\"{unused}")), "{answer}");
        folder.write("answer.ron", &answer);
        let turns = folder.json("sim door.txt --seed 5 --actions answer.ron");
        assert!(turns.iter().any(|turn| turn["depth"] == 2 && turn["player"]["health"] != 0), "{answer}");
    }
}

#[test]
fn it_exits_1_and_states_its_budget_when_it_finds_nothing() {
    let folder = Folder::with(&[("cut.txt", "@.#.>")]);
    let output = folder.run("solve cut.txt --budget 300".split(' '));
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cut.txt", "no answer", "--budget"]);
}

#[test]
fn it_fetches_a_key_or_a_prize_and_takes_no_fall_for_an_answer() {
    let folder = Folder::with(&[
        ("key.txt", "(legend: {'k': Item(kind: \"seal\")})\nk..@.>"),
        ("prize.txt", "(legend: {'c': Item(kind: \"crown\")})\n@..c"),
        ("drop.txt", "@.:.>"),
    ]);
    assert_eq!(folder.text("solve key.txt").matches("Move(").count(), 8);
    assert!(!folder.text("solve prize.txt").contains("Descend"));
    folder.assert_refuses("solve drop.txt --budget 2000", &["no answer"]);
}

#[test]
fn one_answer_holds_for_a_calling_on_several_seeds() {
    let folder = Folder::with(&[("larder.txt", "(piece: \"larder\")")]);
    folder.write("answer.ron", folder.text("solve larder.txt --calling warden --seeds 4..5 --budget 20000"));
    for seed in [4, 5] {
        let turns =
            folder.json(&format!("sim larder.txt --calling warden --seed {seed} --actions answer.ron"));
        assert_eq!(turns.last().unwrap()["depth"], 2);
    }
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let folder =
        Folder::with(&[("hall.txt", "@..>"), ("cell.txt", "@.."), ("lost.txt", "(piece: \"lardr\")")]);
    folder.assert_refuses("solve", &["needs a level"]);
    folder.assert_refuses("solve cell.txt", &["neither stairs nor a prize"]);
    folder.assert_refuses("solve lost.txt", &["did you mean \"larder\""]);
    folder.assert_refuses("solve hall.txt --calling wizard", &["warden"]);
    folder.assert_refuses("solve hall.txt --without wands", &["bait"]);
    folder.assert_refuses("solve hall.txt --seeds 1..99", &["16 seeds"]);
}
