//! What a designer marks in the sandbox, and the header of the scene that says so.

use crate::field::Cell;
use crate::files::ron_options;
use crate::game::Game;
use crate::inspect::capitalised;
use crate::player::{Action, sighting};
use crate::world::CreatureId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Wish {
    Reach(Cell),
    Enter(String),
    Avoid(String),
    Attack,
    NeverAttack,
    Approach,
    /// It comes no nearer to the player than this.
    KeepAway(u32),
    Carry(String),
    Survive,
    Die,
}

/// A wish for one monster, over the scene's first so many turns.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wished {
    pub monster: CreatureId,
    pub turns: u32,
    pub wish: Wish,
}

impl Wish {
    /// As in "it should reach (3,4)".
    pub fn in_words(&self) -> String {
        match self {
            Wish::Reach(cell) => format!("reach {cell}"),
            Wish::Enter(state) => format!("enter {state}"),
            Wish::Avoid(state) => format!("never enter {state}"),
            Wish::Attack => "attack".into(),
            Wish::NeverAttack => "never attack".into(),
            Wish::Approach => "come up to the player".into(),
            Wish::KeepAway(cells) => format!("keep {cells} cells from the player"),
            Wish::Carry(item) => format!("get {item}"),
            Wish::Survive => "stay alive".into(),
            Wish::Die => "die".into(),
        }
    }

    fn expectation(&self, id: usize, turns: u32) -> String {
        let (when, fact) = match self {
            Wish::Reach(cell) => ("By", format!("At({id}, {cell})")),
            Wish::Enter(state) => ("By", format!("InState({id}, {state:?})")),
            Wish::Avoid(state) => ("Until", format!("Not(InState({id}, {state:?}))")),
            Wish::Attack => ("By", format!("Does({id}, \"attack\")")),
            Wish::NeverAttack => ("Until", format!("Not(Does({id}, \"attack\"))")),
            Wish::Approach => ("By", format!("Near({id}, \"player\", 1)")),
            Wish::KeepAway(cells) => ("Until", format!("Not(Near({id}, \"player\", {}))", cells - 1)),
            Wish::Carry(item) => ("By", format!("Carries({id}, {item:?})")),
            Wish::Survive => ("Until", format!("Alive({id})")),
            Wish::Die => ("By", format!("Not(Alive({id}))")),
        };
        format!("{when}({turns}, {fact})")
    }
}

/// As in "The goblin should get gold, and the rat should die."
pub(crate) fn caption_of(start: &Game, wishes: &[Wished]) -> String {
    let words = |it: &Wished| {
        let monster = sighting::sighting(start.view(), it.monster)?;
        Some(format!("the {} should {}", monster.kind.name, it.wish.in_words()))
    };
    capitalised(&(Vec::from_iter(wishes.iter().filter_map(words)).join(", and ") + "."))
}

/// The lines that make a level saved from `start` a scene. There monsters go by reading order.
pub(crate) fn script_of(start: &Game, mut actions: Vec<Action>, wishes: &[Wished]) -> Result<String, String> {
    let mut cast = sighting::sightings(start.view(), true);
    cast.sort_by_key(|it| it.at);
    let turns = wishes.iter().map(|it| it.turns).max().ok_or("Nothing is marked yet.")?;
    actions.truncate(turns as usize);
    while actions.pop_if(|it| *it == Action::Wait).is_some() {}
    let actions = ron_options().to_string(&actions).map_err(|error| error.to_string())?;
    let mut script =
        format!("    invulnerable: true,\n    actions: {actions},\n    turns: {turns},\n    expect: [\n");
    for Wished { monster, turns, wish } in wishes {
        let id = cast.iter().position(|it| it.id == *monster);
        let id = id.ok_or(format!(
            "The monster that should {} is not there when the scene begins.",
            wish.in_words()
        ))?;
        script += &format!("        {},\n", wish.expectation(id, *turns));
    }
    Ok(script + "    ],\n")
}
