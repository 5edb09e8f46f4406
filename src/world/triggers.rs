//! What a creature's effects do in answer to what it does or suffers.

use super::{ActorId, Stage};
use crate::field::Cell;
use crate::rules::{Outcome, Trigger};

impl Stage<'_, '_> {
    /// The outcomes of the bearer's triggers that pass `test` befall `target`, or else the cell.
    pub(super) fn set_off_triggers(
        &mut self,
        bearer: ActorId,
        test: impl Fn(&Trigger) -> bool,
        target: Option<ActorId>,
        at: Cell,
    ) {
        let Some(effects) = self.peek(bearer).map(|it| it.effects).filter(|it| !it.0.is_empty()) else {
            return;
        };
        let rules = self.rules.clone();
        let triggers = effects.each(&rules).flat_map(|effect| &effect.on.0);
        let due: Vec<&Vec<Outcome>> = triggers.filter(|(it, _)| test(it)).map(|(_, then)| then).collect();
        for outcomes in due {
            self.doing(bearer).into_iter().for_each(|mut it| self.befall_cell(&mut it, target, at, outcomes));
        }
    }

    pub fn trigger(&mut self, bearer: ActorId, trigger: Trigger, target: ActorId) {
        if self.peek(bearer).is_some_and(|it| !it.effects.0.is_empty())
            && let Some(at) = self.peek(target).map(|it| it.at)
        {
            self.set_off_triggers(bearer, |other| *other == trigger, Some(target), at);
        }
    }
}
