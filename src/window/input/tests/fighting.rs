//! The keys that fight, and that throw again.

use super::Keyboard;
use crate::field::Cell;
use crate::player::sighting;
use crate::window::autopilot::Autopilot;
use crate::window::input::Mouse;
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
    for (carries, row) in [
        (r#""dagger": 1, "stone": 1"#, "@O"),
        (r#""spear": 1, "stone": 1"#, "@~O"),
        (r#""bow": 1, "arrow": 1, "stone": 1"#, "@...O"),
    ] {
        let mut keys = armed(carries, row);
        assert!(
            sighting::sightings(keys.write("F").frame().game().view(), false)[0].health.is_hurt(),
            "{carries}"
        );
        assert_eq!(count(&mut keys, "stone"), 1, "{carries}");
        assert_eq!(count(&mut keys, "arrow"), 0);
    }
}

#[test]
fn fighting_is_refused_at_low_health_and_with_nothing_that_reaches() {
    for (mut keys, why) in [
        (Keyboard::playing("(legend: {'@': Player(health: 3)})\n@z"), "too badly hurt"),
        (
            armed(r#""dagger": 1, "fire flask": 1, "stone": 3, "arrow": 3"#, "@.~.O"),
            "Nothing that you have reaches the ogre.",
        ),
        (
            Keyboard::playing("(legend: {'g': Monster(kind: \"goblin\", under: {Busy: 9})})\n@~g"),
            "no safe way",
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

#[test]
fn fighting_and_exploring_go_round_a_corner() {
    let level = "(legend: {'g': Monster(kind: \"goblin\", under: {Barring: 99}, state: \"hunt\")})\n#g#\n@.#\n.##\n.##\n.##\n...";
    let mut keys = Keyboard::playing(level);
    assert!(keys.write("FF").says("the goblin for") && keys.at() == (1, 1));
    assert_eq!(Keyboard::playing(level).write("x").at(), (0, 2));
}

#[test]
fn a_step_is_a_step_and_a_long_weapon_strikes_only_when_asked() {
    let spearman = || {
        Keyboard::playing(
            "(legend: {'@': Player(carries: {\"spear\": 1}), 'O': Monster(kind: \"ogre\", under: {Busy: 9})})\n@.O",
        )
    };
    let is_hurt =
        |keys: &mut Keyboard| sighting::sightings(keys.frame().game().view(), false)[0].health.is_hurt();
    let click = |x| {
        let mut keys = spearman();
        keys.0.send(Mouse::LeftPressed(Cell::new(x, 0)));
        (keys.at().0, is_hurt(&mut keys))
    };
    assert_eq!([click(1), click(2)], [(1, false), (0, true)]);
    assert!(!is_hurt(spearman().write("l")) && is_hurt(spearman().write("v").enter()));
}

#[test]
fn no_throw_or_shove_is_offered_at_an_ally() {
    let mut keys =
        Keyboard::playing("(legend: {'d': Monster(kind: \"hound\", side: \"adventurers\")})\n.@d..");
    assert!(keys.write("s").says("There is no foe beside you to shove."));
    assert!(matches!(keys.write("tb").frame().screen(), Screen::Aim(_, cursor) if cursor.x == 1));
}

#[test]
fn turns_stop_passing_by_themselves_at_a_wound() {
    let mut keys = armed(r#""dagger": 1"#, "@..O");
    keys.0.world_mut().resource_mut::<Autopilot>().rolling = true;
    for _ in 0..20 {
        keys.0.pass(200);
    }
    let run = keys.frame().game().view();
    assert!(run.health().is_hurt() && run.turn() <= 4, "turn {}", run.turn());
}

#[test]
fn a_shove_takes_a_direction_or_a_second_press_and_is_never_a_blow() {
    for keys in ["sl", "ss"] {
        let mut game =
            Keyboard::playing("(legend: {'z': Monster(kind: \"zombie\", state: \"asleep\")})\n@z..");
        assert!(game.write(keys).says("You shove the zombie"), "{keys}");
        assert_eq!(game.frame().game().turn(), 1, "{keys}");
    }
}

#[test]
fn a_step_that_may_be_the_last_asks_first() {
    for (health, asks) in [(2, true), (30, false)] {
        let legend =
            format!("'@': Player(health: {health}), 'g': Monster(kind: \"goblin\", state: \"hunt\")");
        let mut keys = Keyboard::playing(&format!("(legend: {{{legend}}})\n@.g"));
        assert_eq!(keys.write("l").at(), if asks { (0, 0) } else { (1, 0) });
        assert_eq!(keys.enter().at(), (1, 0));
    }
}
