//! Blame. Harm has an author, through fire, poison and traps too, and its victim holds it against the author.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::doing::Doing;
use super::{Cause, CreatureId, Layers, Stage, allegiance, effects, self_preservation, triggers};
use crate::dungeon::Ground;
use crate::field::Cell;
use crate::rules::{Ending, LayerDef, LayerSet, RuleSet, Trigger};

/// One that dies with no author was killed by whoever attacked it this many turns ago at most.
const LATELY: u32 = 6;

/// The user has struck, shot, robbed or shoved the target, whether or not that did any harm.
pub(super) fn note_attack(stage: &mut Stage, doing: &Doing, target: CreatureId) {
    let attacker = doing.user.id;
    if !doing.is_aimed_at(target) {
        return;
    }
    if attacker == CreatureId::PLAYER {
        allegiance::betray(stage, target);
    }
    hold_against(stage, target, attacker, (doing.from, stage.clock.turn));
    self_preservation::note_answer(stage, attacker);
    effects::end_effects_on(stage, attacker, Ending::Attacking);
}

/// The victim is about to lose health. Returns who is to blame, if anyone but itself is.
pub(super) fn note_harm(stage: &mut Stage, doing: &Doing, victim: CreatureId) -> Option<CreatureId> {
    let is_direct = doing.is_aimed_at(victim);
    let author = if is_direct { doing.user.id } else { doing.author };
    if author == victim {
        return None;
    }
    let from = if is_direct { doing.from } else { stage.creature(author)?.at };
    // Layers and effects do their harm after the monsters have thought, so the player's counts as the next turn's.
    let is_lingering = matches!(doing.cause, Cause::Layer(_) | Cause::Effect(_));
    let is_late = author == CreatureId::PLAYER && is_lingering;
    let moment = (from, stage.clock.turn + u32::from(is_late));
    let memory = stage.creature(victim)?.memory;
    if (memory.attacker, memory.attacked) != (Some(author), Some(moment)) {
        hold_against(stage, victim, author, moment);
    }
    // A trail of fire or a poison is blow after blow too, unless an effect has the victim blundering about.
    if is_direct || (is_lingering && !stage.creature(victim)?.is_swayed()) {
        self_preservation::note_blow(stage, victim, from);
    }
    Some(author)
}

/// The player's side forgives its own.
fn hold_against(stage: &mut Stage, victim: CreatureId, author: CreatureId, moment: (Cell, u32)) {
    if [author, victim].map(|id| stage.crowd.side(id)) == [Some(stage.rules.sides.player); 2] {
        return;
    }
    // The trigger comes first, because it may change the victim's side, and that wipes its quarrels.
    triggers::trigger(stage, author, Trigger::Attack, victim);
    if let Some(mut victim) = stage.creature_mut(victim) {
        (victim.memory.attacker, victim.memory.attacked) = (Some(author), Some(moment));
    }
}

/// What an ally kills, the player has killed too.
pub(super) fn credit_kill(stage: &mut Stage, author: Option<CreatureId>, victim: CreatureId) {
    let Some(memory) = stage.creature(victim).map(|it| it.memory) else { return };
    let lately = memory.attacked.is_some_and(|(_, then)| stage.clock.turn.saturating_sub(then) <= LATELY);
    let Some(killer) = author.or(if lately { memory.attacker } else { None }) else { return };
    triggers::trigger(stage, killer, Trigger::Kill, victim);
    if stage.situation().is_ally(killer) {
        triggers::trigger(stage, CreatureId::PLAYER, Trigger::Kill, victim);
    }
}

/// Who is behind the harmful layers in each cell.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Cell, CreatureId)>", into = "Vec<(Cell, CreatureId)>")]
pub(crate) struct Authors(pub BTreeMap<Cell, CreatureId>);

impl Authors {
    pub(super) fn at(&self, cell: Cell) -> CreatureId {
        self.0.get(&cell).copied().unwrap_or(CreatureId::NOBODY)
    }

    /// Of the cell or, failing that, of one beside it from which a fire could have caught.
    pub(super) fn near(&self, cell: Cell) -> CreatureId {
        let mut cells = [cell].into_iter().chain(cell.neighbours());
        cells.find_map(|near| self.0.get(&near).copied()).unwrap_or(CreatureId::NOBODY)
    }

    /// Blame drifts with a gas, and is forgotten where the harm has faded.
    pub(super) fn follow(&mut self, layers: &Layers, ground: &Ground, rules: &RuleSet) {
        let harmful = LayerSet::of(&rules.layers, LayerDef::is_harmful);
        let has_harm = |cell: Cell| harmful.ids().any(|layer| layers.amount(layer, cell) > 0);
        for (cell, author) in self.0.clone() {
            for near in ground.beside(cell).filter(|&near| has_harm(near)) {
                self.0.entry(near).or_insert(author);
            }
        }
        self.0.retain(|&cell, _| has_harm(cell));
    }
}

// JSON keys must be strings, so a snapshot holds these as a list.
impl From<Vec<(Cell, CreatureId)>> for Authors {
    fn from(list: Vec<(Cell, CreatureId)>) -> Self {
        Self(list.into_iter().collect())
    }
}

impl From<Authors> for Vec<(Cell, CreatureId)> {
    fn from(authors: Authors) -> Self {
        authors.0.into_iter().collect()
    }
}
