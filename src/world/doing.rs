//! Who is behind some outcomes.

use super::{Cause, CreatureId, Identity, Stage};
use crate::field::Cell;
use crate::rules::{RuleSet, SideId};

/// The user may die before the outcomes end.
#[derive(Clone, Copy)]
pub(super) struct Doing {
    pub user: Identity,
    pub from: Cell,
    pub side: SideId,
    pub cause: Cause,
    /// Who is to blame. That is the user, or else whoever gave the poison, lit the fire or sprang the trap.
    pub author: CreatureId,
    /// Who has run into an obstacle, and its cell. Nobody can stand there, so its outcomes ask about this one.
    pub bumper: Option<(CreatureId, Cell)>,
    /// The damage done so far, for `Drain`.
    pub dealt: u32,
}

impl Doing {
    /// `None` if the user is dead.
    pub fn by(user: CreatureId, stage: &Stage) -> Option<Self> {
        let (creature, side) = stage.creature(user).zip(stage.crowd.side(user))?;
        let cause = Cause::Blow(creature.who);
        Some(Self { user: creature.who, side, ..Self::by_nobody(cause, creature.at, user, &stage.rules) })
    }

    /// For what terrain and layers do.
    pub fn by_nobody(cause: Cause, from: Cell, author: CreatureId, rules: &RuleSet) -> Self {
        let user = Identity { id: CreatureId::NOBODY, kind: None };
        Self { user, from, side: rules.sides.usual, cause, author, bumper: None, dealt: 0 }
    }

    /// Whether the user does it to another, rather than to itself.
    pub fn is_aimed_at(&self, target: CreatureId) -> bool {
        self.user.id != CreatureId::NOBODY && self.user.id != target
    }
}
