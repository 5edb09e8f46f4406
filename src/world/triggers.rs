//! What a creature's effects do in answer to what it does or suffers.

use super::doing::Doing;
use super::{CreatureId, Stage, outcomes};
use crate::field::Cell;
use crate::rules::{Outcome, Trigger};

/// The outcomes of the bearer's triggers that pass `test` befall `target`, or else the cell.
pub(super) fn set_off_triggers(
    stage: &mut Stage,
    bearer: CreatureId,
    test: impl Fn(&Trigger) -> bool,
    target: Option<CreatureId>,
    at: Cell,
) {
    let Some(effects) = stage.creature(bearer).map(|it| it.effects).filter(|it| !it.0.is_empty()) else {
        return;
    };
    let rules = stage.rules.clone();
    let triggers = effects.each(&rules).flat_map(|effect| &effect.on.0);
    let due: Vec<&Vec<Outcome>> = triggers.filter(|(it, _)| test(it)).map(|(_, then)| then).collect();
    for outcomes in due {
        if let Some(mut it) = Doing::by(bearer, stage) {
            outcomes::befall_cell(stage, &mut it, target, at, outcomes);
        }
    }
}

pub(crate) fn trigger(stage: &mut Stage, bearer: CreatureId, trigger: Trigger, target: CreatureId) {
    if stage.creature(bearer).is_some_and(|it| !it.effects.0.is_empty())
        && let Some(at) = stage.creature(target).map(|it| it.at)
    {
        set_off_triggers(stage, bearer, |other| *other == trigger, Some(target), at);
    }
}
