//! The keys that fight, and that throw again.

use super::Keyboard;
use crate::player::sighting;
use crate::window::screen::Screen;

fn armed(carries: &str, row: &str) -> Keyboard {
    let legend =
        format!("'@': Player(carries: {{{carries}}}), 'O': Monster(kind: \"ogre\", state: \"hunt\")");
    Keyboard::playing(&format!("(legend: {{{legend}}})\n{row}"))
}

fn count(keys: &mut Keyboard, item: &str) -> u32 {
    let run = keys.frame().game().view();
    run.inventory().count(run.rule_set().item_named(item).unwrap())
}

#[test]
fn one_key_fights_with_whatever_reaches() {
    for (carries, row, said) in [
        (r#""dagger": 1, "stone": 1"#, "@O", None),
        (r#""spear": 1, "stone": 1"#, "@~O", None),
        (r#""bow": 1, "arrow": 1, "stone": 1"#, "@...O", Some("arrow")),
        (r#""dagger": 1, "stone": 1"#, "@...O", Some("stone")),
    ] {
        let mut keys = armed(carries, row);
        assert!(
            sighting::sightings(keys.write("F").frame().game().view(), false)[0].health.is_hurt(),
            "{carries}"
        );
        assert_eq!(count(&mut keys, "stone"), u32::from(said != Some("stone")), "{carries}");
        assert_eq!(count(&mut keys, "arrow"), 0);
    }
}

#[test]
fn fighting_is_refused_at_low_health_and_with_nothing_that_reaches() {
    for (mut keys, why) in [
        (Keyboard::playing("(legend: {'@': Player(health: 3)})\n@z"), "too badly hurt"),
        (
            armed(r#""dagger": 1, "fire flask": 1, "gold": 10"#, "@...O"),
            "Nothing that you have reaches the ogre.",
        ),
        (armed(r#""dagger": 1, "arrow": 3"#, "@...O"), "Nothing that you have reaches the ogre."),
        (
            Keyboard::playing("(legend: {'g': Monster(kind: \"goblin\", under: {Busy: 9})})\n@~g"),
            "no straight way",
        ),
        (Keyboard::playing("@."), "no foe in sight"),
    ] {
        assert!(keys.write("F").says(why), "{why}");
        assert_eq!(keys.frame().game().turn(), 0);
    }
}

#[test]
fn fighting_steps_up_to_one_that_is_unaware_and_saves_the_harder_blow() {
    let mut keys = Keyboard::playing("(legend: {'O': Monster(kind: \"ogre\", under: {Busy: 9})})\n@.O");
    assert!(keys.write("FF").says("You surprise the ogre") && count(&mut keys, "stone") == 3);
}

#[test]
fn one_key_throws_the_same_again_at_the_same_monster() {
    let mut keys = Keyboard::playing("z......@.....z");
    assert!(keys.write("T").says("You have thrown nothing yet."));
    let window = keys.write("tb").enter().write("TT").frame();
    let hurt: Vec<_> = sighting::sightings(window.game().view(), false)
        .iter()
        .map(|it| it.health.full - it.health.now)
        .collect();
    assert!(matches!(hurt[..], [3..=6, 0] | [0, 3..=6]) && *window.screen() == Screen::Play, "{hurt:?}");
    assert!(keys.write("T").says("You have no stone left."));
}

#[test]
fn the_panels_say_what_comes_next() {
    let mut keys = Keyboard::playing("(legend: {'j': Monster(kind: \"jackal\", state: \"hunt\")})\n@j~");
    for said in ["will hit you for", "Stay, and you take", "s shoves it into"] {
        assert!(keys.says(said), "{said}");
    }
    assert!(keys.write("tb").says("It hits the jackal for"));
}

#[test]
fn fighting_strikes_a_hunter_before_a_sleeper_and_is_no_throw_to_repeat() {
    let mut keys = armed(r#""dagger": 1"#, "r@O");
    let seen = sighting::sightings(keys.write("F").frame().game().view(), false);
    assert_eq!(seen.iter().map(|it| it.health.is_hurt()).collect::<Vec<_>>(), [false, true]);
    assert!(armed(r#""stone": 2"#, "@...O").write("FT").says("You have thrown nothing yet."));
}
