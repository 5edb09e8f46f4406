//! The marks shown while aiming, and hints.

use super::play;
use crate::field::Cell;
use crate::inspect::{Lookahead, Tone, messages, preview_throw};
use crate::player::{Action, Direction};
use crate::world::CreatureId;

#[test]
fn gold_is_marked_as_turning_the_greedy_and_not_the_rest() {
    let mut game = play("(legend: {'@': Player(carries: {\"gold\": 10})})\n@....g..\n.....z..\n........");
    game.act(Action::Wait).unwrap();
    let (hash, gold) = (game.hash(), game.view().rule_set().item_named("gold").unwrap());
    assert_eq!(preview_throw(&mut Lookahead::default(), &game, gold, Cell::new(3, 2)).drawn, [CreatureId(0)]);
    assert_eq!(game.hash(), hash);
}

#[test]
fn a_stone_is_marked_with_the_sleepers_that_it_wakes() {
    let game = play("r.........@.........r");
    let preview = preview_throw(
        &mut Lookahead::default(),
        &game,
        game.view().rule_set().item_named("stone").unwrap(),
        Cell::new(14, 0),
    );
    assert_eq!(preview.woken, [CreatureId(1)]);
}

#[test]
fn a_hint_is_told_once() {
    let mut game = play("(legend: {'1': Hint(\"Mind the gap.\")})\n@11");
    let mut hints = || {
        game.act(Action::Move(Direction::East)).unwrap();
        messages(game.view())
            .into_iter()
            .filter(|it| it.tone == Tone::Hint)
            .map(|it| it.text)
            .collect::<Vec<_>>()
    };
    assert_eq!([hints(), hints()], [vec!["Mind the gap.".to_owned()], vec![]]);
}

#[test]
fn a_torch_is_marked_with_what_will_catch_and_nothing_unseen() {
    let game = play("(legend: {'@': Player(carries: {\"torch\": 1})})\n@..;;;.;;\n#####;###\n#####;;;;");
    let rules = game.view().rule_set();
    let preview =
        preview_throw(&mut Lookahead::default(), &game, rules.item_named("torch").unwrap(), Cell::new(3, 0));
    let alight =
        preview.catches.iter().filter(|(_, layer)| rules[**layer].name == "fire").map(|(cell, _)| *cell);
    assert_eq!(alight.filter(|cell| cell.y != 1).collect::<Vec<_>>(), [3, 4, 5].map(|x| Cell::new(x, 0)));
}
