//! One creature tied to another, as a leech to its host or a lamb to whoever carries it.
//!
//! The one that is tied bears an effect. The tie lasts for as long as that does, and the two stay side by side.

use super::moving::{Drive, advance};
use super::{Creature, CreatureId, Situation, Stage, effects};
use crate::field::Cell;
use crate::rules::Effect;

impl Situation<'_> {
    /// The creature that it goes with.
    pub fn tied_to(&self, follower: &Creature) -> Option<CreatureId> {
        let (leader, effect) = follower.notes.tie?;
        follower.effects.has(effect).then_some(leader)
    }
}

/// `follower` takes the effect from `user`, and goes wherever `leader` does.
pub(super) fn tie(
    stage: &mut Stage,
    user: CreatureId,
    [follower, leader]: [CreatureId; 2],
    effect: Effect,
    turns: u32,
) {
    if !are_side_by_side(stage, follower, leader) {
        return;
    }
    effects::grant(stage, user, follower, effect, turns);
    stage.note(follower, |notes| notes.tie = Some((leader, effect)));
    stage.note(leader, |notes| {
        notes.in_tow.retain(|&other| other != follower);
        notes.in_tow.push(follower);
    });
}

/// `id` has just left `from`. Those in its tow come after it, and a tie that is stretched breaks.
pub(super) fn follow(stage: &mut Stage, id: CreatureId, from: Cell) {
    let Some(me) = stage.creature(id).filter(|me| me.notes.is_tied()) else { return };
    for follower in me.notes.in_tow.clone() {
        let tied = stage.creature(follower).filter(|it| stage.situation().tied_to(it) == Some(id));
        let Some(at) = tied.map(|it| it.at) else {
            stage.note(id, |notes| notes.in_tow.retain(|&other| other != follower));
            continue;
        };
        if !are_side_by_side(stage, follower, id) && stage.ground.adjoins(at, from) {
            _ = advance(stage, follower, from, Drive::Swept);
        }
        break_if_apart(stage, follower);
    }
    break_if_apart(stage, id);
}

/// It is apart from the dead, too.
pub(super) fn break_if_apart(stage: &mut Stage, follower: CreatureId) {
    let Some(me) = stage.creature(follower) else { return };
    let Some((leader, effect)) = me.notes.tie else { return };
    if !me.effects.has(effect) || !are_side_by_side(stage, follower, leader) {
        stage.note(follower, |notes| notes.tie = None);
        effects::cure(stage, follower, effect);
    }
}

fn are_side_by_side(stage: &Stage, one: CreatureId, other: CreatureId) -> bool {
    let both = stage.creature(one).zip(stage.creature(other));
    both.is_some_and(|(one, other)| stage.ground.adjoins(one.at, other.at))
}
