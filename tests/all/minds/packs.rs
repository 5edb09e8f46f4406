//! What no one monster's scene can show of a pack.

use downhill::Rules;

use super::play::plays;

#[test]
fn wolves_make_room_until_every_cell_round_the_player_is_taken() {
    let level = "
        ###########
        #www......#
        #wwW...@..#
        #www......#
        ###########";
    for mut play in plays(&Rules::shipped(), level) {
        play.wait(15);
        assert_eq!(play.now().monsters.iter().filter(|it| it.action == "attack").count(), 8);
    }
}

#[test]
fn a_follower_that_comes_down_alone_fares_as_if_its_leader_were_dead() {
    for (kind, leader, state) in [("wolf", "dire wolf", "flee"), ("rat", "rat", "hunt")] {
        let level = format!(
            r#"(legend: {{'@': Player(on: "stairs"), 'f': Monster(kind: "{kind}", state: "hunt", pack: "a"),
            'L': Monster(kind: "{leader}", pack: "a", leader: true)}})
            @f#L"#
        );
        for mut play in plays(&Rules::shipped(), &level) {
            play.keys(">.");
            let follower = play.now().monsters.last().unwrap();
            assert_eq!((follower.kind.as_str(), follower.state.as_str()), (kind, state));
        }
    }
}
