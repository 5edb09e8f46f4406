//! What the shipped items do.

use downhill::Action::{Move, Use};
use downhill::Direction::East;
use downhill::Game;

use super::{STRIKE, carried, game, throw};
use crate::game::support::press;

fn with(item: &str, level: &str) -> Game {
    let sleeper = r#"'Z': Monster(kind: "zombie", state: "asleep")"#;
    game(1, &format!("(legend: {{'@': Player(carries: {{\"{item}\": 1}}), {sleeper}}})\n{level}"))
}

fn healths(game: &Game) -> Vec<u32> {
    game.report().monsters.iter().map(|monster| monster.health).collect()
}

#[test]
fn weapons_reach_as_far_as_they_say_and_not_through_a_door() {
    for (weapon, reach) in [("sword", 1), ("spear", 2), ("whip", 4)] {
        let strikes = |gap: usize| with(weapon, &format!("@{}S", "~".repeat(gap))).act(STRIKE).is_ok();
        assert!(strikes(reach - 1) && !strikes(reach), "{weapon}");
    }
    assert!(with("whip", "@+S").act(STRIKE).is_err());
}

#[test]
fn an_axe_strikes_all_round() {
    for (weapon, hurt) in [("sword", 1), ("axe", 2)] {
        let mut game = with(weapon, "S@S");
        game.act(STRIKE).unwrap();
        assert_eq!(healths(&game).iter().filter(|&&health| health < 45).count(), hurt, "{weapon}");
    }
}

#[test]
fn a_sleeper_killed_in_one_blow_wakes_nobody_unless_by_a_maul() {
    for (weapon, state) in [("stiletto", "asleep"), ("maul", "hunt")] {
        let mut game = with(weapon, "@r+.Z");
        game.act(STRIKE).unwrap();
        assert_eq!(press(&mut game, ".").monsters.iter().map(|it| &it.state).collect::<Vec<_>>(), [state]);
    }
}

#[test]
fn silence_hides_a_fight_from_a_sleeper() {
    for (read, state) in [(true, "asleep"), (false, "hunt")] {
        let mut game = with("silence scroll", "@z+.Z");
        assert!(!read || game.act(Use("silence scroll".into())).is_ok());
        assert_eq!(press(&mut game, "ll").monsters[1].state, state);
    }
}

#[test]
fn fear_turns_even_a_zombie_and_wears_off() {
    let mut game = with("fear scroll", "@.z....................");
    game.act(Use("fear scroll".into())).unwrap();
    assert!(press(&mut game, &".".repeat(10)).monsters[0].at.x > 7);
    assert_eq!(press(&mut game, &".".repeat(8)).monsters[0].state, "hunt");
}

#[test]
fn musk_makes_a_monster_the_prey_of_the_rest() {
    let mut game = with("musk flask", "@......z.H\n.........H");
    game.act(throw("musk flask", 7, 0)).unwrap();
    let end = press(&mut game, "......");
    assert_eq!((end.monsters.iter().filter(|it| it.kind == "zombie").count(), end.player.health), (0, 30));
}

#[test]
fn invisibility_and_a_dusk_cloak_shorten_their_sight() {
    let state = |mut game: Game| press(&mut game, ".").monsters[0].state.clone();
    assert_eq!(state(with("leather jerkin", "@:::::::g")), "hunt");
    assert_eq!(state(with("dusk cloak", "@:::::::g")), "loot");
    assert_eq!(state(with("dusk cloak", "@~~~~~~~g")), "hunt", "the lava's light gives the wearer away");

    let mut game = with("invisibility potion", "@~g");
    game.act(Use("invisibility potion".into())).unwrap();
    assert_eq!(state(game), "loot");
}

#[test]
fn a_net_and_a_stupor_flask_stop_a_charge() {
    for item in ["net", "stupor flask"] {
        let mut game = with(item, "@...H");
        game.act(throw(item, 4, 0)).unwrap();
        assert_eq!(press(&mut game, ".....").monsters[0].at.x, 4, "{item}");
        assert!(press(&mut game, &".".repeat(8)).monsters[0].at.x < 4, "{item}");
    }
}

#[test]
fn half_of_thrown_gold_is_lost_and_a_jewel_is_not() {
    let mut game = game(1, "(legend: {'@': Player(carries: {\"gold\": 25, \"glass jewel\": 1})})\n@..");
    for action in [throw("gold", 1, 0), throw("glass jewel", 1, 0), Move(East)] {
        game.act(action).unwrap();
    }
    assert_eq!((carried(&game, "gold"), carried(&game, "glass jewel")), (20, 1));
}

#[test]
fn vigour_raises_full_health() {
    let mut game = with("vigour potion", "@");
    game.act(Use("vigour potion".into())).unwrap();
    assert!(press(&mut game, "....").player.health > 30);
}

#[test]
fn lava_does_not_take_the_prize_and_holding_it_ends_the_run() {
    let mut game = game(1, "(legend: {'r': Monster(kind: \"rat\", carries: {\"crown\": 1})})\n@r~");
    game.act(downhill::Action::Shove(East)).unwrap();
    assert!(!game.is_over());
    press(&mut game, "l");
    assert!(game.is_won() && game.is_over());
    assert_eq!(game.act(Move(East)).unwrap_err().to_string(), "You have won.");
}
