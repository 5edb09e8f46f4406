//! The state of a run in plain terms. A line of `sim --json` is one of these.

use serde::Serialize;

use super::Game;
use crate::field::Cell;
use crate::world::{Carried, CreatureId, Crowd, Floor, Health, Identity, Memory, Mind, Position, Stack};

/// How things stand after a turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// 0 at the start.
    pub turn: u32,
    /// From 1.
    pub depth: u32,
    /// Whether the player holds the prize. Left out of JSON until then.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub won: bool,
    /// The player, alive or not.
    pub player: PlayerReport,
    /// The maps filled during this turn, each starting with its attractor's name.
    pub rebuilt: Vec<String>,
    /// The living, in order of id.
    pub monsters: Vec<MonsterReport>,
}

/// The player's part of a [`Report`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerReport {
    /// Where the player stands. It is far off the level if that has `spectator: true`.
    pub at: Cell,
    /// 0 when dead.
    pub health: u32,
    /// The inventory.
    pub carries: Vec<ItemReport>,
}

/// One monster's part of a [`Report`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MonsterReport {
    /// From 0 on each level.
    pub id: u32,
    /// Its name in the rules.
    pub kind: String,
    /// Where it stands.
    pub at: Cell,
    /// The name of its state.
    pub state: String,
    /// What it did this turn: `step`, `attack`, `shoot`, `wait` or another verb.
    pub action: &'static str,
    /// The ability that it used or wound up this turn. Left out of JSON if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ability: Option<String>,
    /// The side that it is on now. Left out of JSON if that is the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    /// The id of its quarry, if that is a monster. Otherwise it is left out of JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quarry: Option<u32>,
    /// Never 0.
    pub health: u32,
    /// Left out of JSON when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub carries: Vec<ItemReport>,
}

/// Some items of one kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ItemReport {
    /// Its name in the rules.
    pub kind: String,
    /// Never 0.
    pub count: u32,
}

impl Game {
    /// The player, the monsters, and what the last turn rebuilt.
    pub fn report(&self) -> Report {
        let carries = |carried: &Carried| carried.0.iter().map(|&stack| self.describe(stack)).collect();
        let sides = &self.view.rule_set().sides;
        let monster = |entity| {
            let (who, mind) = (self.view.part::<Identity>(entity), self.view.part::<Mind>(entity));
            let kind = &self.view.rule_set()[who.kind?];
            let quarry = self.view.part::<Memory>(entity).quarry;
            Some(MonsterReport {
                id: who.id.0,
                kind: kind.name.clone(),
                at: self.view.part::<Position>(entity).0,
                state: kind.state(mind.state).name.clone(),
                action: mind.deed.name(),
                ability: mind
                    .ability
                    .and_then(|number| kind.abilities.get(usize::from(number)))
                    .map(|it| it.name.clone()),
                side: self
                    .view
                    .get::<Crowd>()
                    .side(who.id)
                    .filter(|&side| side != sides.usual)
                    .map(|side| sides.name(side).into()),
                quarry: quarry.filter(|&id| id != CreatureId::PLAYER).map(|id| id.0),
                health: self.view.part::<Health>(entity).now,
                carries: carries(self.view.part(entity)),
            })
        };
        let mut monsters = Vec::with_capacity(self.view.monster_count());
        monsters.extend(self.view.get::<Crowd>().monsters().filter_map(monster));
        Report {
            turn: self.turn(),
            depth: self.depth(),
            won: self.is_won(),
            player: PlayerReport {
                at: self.view.player_at(),
                health: self.view.player::<Health>().now,
                carries: carries(self.view.player()),
            },
            rebuilt: crate::attractors::rebuilt(&self.view.world),
            monsters,
        }
    }

    /// Writes the report as one line of JSON.
    #[cfg(feature = "window")]
    pub(crate) fn write_trace(&self, out: &mut impl std::io::Write) -> std::io::Result<()> {
        crate::files::packed::write_line(out, &self.report())
    }

    /// What lies at `cell`.
    pub fn items(&self, cell: Cell) -> Vec<ItemReport> {
        self.view.get::<Floor>().at(cell).map(|stack| self.describe(stack)).collect()
    }

    fn describe(&self, stack: Stack) -> ItemReport {
        ItemReport { kind: self.view.rule_set()[stack.item].name.clone(), count: stack.count }
    }
}
