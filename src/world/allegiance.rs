//! Which side a monster is on. It has one of its own, and an effect may lend it another for a while.

use super::doing::Doing;
use super::{Creature, CreatureId, Happening, Stage, effects};
use crate::rules::{Effect, Ending, SideId};

/// What a monster passes on to those that it spawns or converts, so that a lent side ends for them too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allegiance {
    pub own: SideId,
    /// With the turns that it has left.
    pub lent: Option<(Effect, u32)>,
}

impl Creature<'_> {
    pub fn allegiance(&self) -> Allegiance {
        let Some(kind) = self.kind() else { return Allegiance { own: self.rules.sides.player, lent: None } };
        let lends =
            |&(effect, _): &(Effect, u32)| self.rules.effect(effect).is_some_and(|it| it.side.is_some());
        Allegiance {
            own: self.memory.side.unwrap_or(kind.side),
            lent: self.effects.0.iter().copied().rfind(lends),
        }
    }
}

pub(super) fn of_user(stage: &Stage, doing: &Doing) -> Allegiance {
    let lent = stage.creature(doing.user.id).map(|it| it.allegiance()).filter(|it| it.lent.is_some());
    lent.unwrap_or(Allegiance { own: doing.side, lent: None })
}

pub(super) fn join(stage: &mut Stage, id: CreatureId, allegiance: Allegiance) {
    let before = stage.crowd.side(id);
    if let Some(mut monster) = stage.creature_mut(id) {
        monster.memory.side = Some(allegiance.own);
        if let Some((effect, turns)) = allegiance.lent {
            monster.effects.grant(effect, turns);
        }
    }
    take_side(stage, id);
    if stage.crowd.side(id) != before {
        stage.record(id, Happening::ChangedSides);
    }
}

/// What the player attacks is no ally. It goes back to its kind's side, or else to the usual one.
pub(super) fn betray(stage: &mut Stage, id: CreatureId) {
    if !stage.situation().is_ally(id) {
        return;
    }
    effects::end_effects_on(stage, id, Ending::Betrayal);
    let sides = &stage.rules.sides;
    let Some(me) = stage.situation().monster(id) else { return };
    let Allegiance { own, lent } = me.allegiance();
    let former = if me.kind.side == sides.player { sides.usual } else { me.kind.side };
    let own = if own == sides.player { former } else { own };
    if let Some((effect, _)) = lent
        && stage.situation().is_ally(id)
    {
        effects::cure(stage, id, effect);
    }
    join(stage, id, Allegiance { own, lent: None });
}

/// Tells the crowd, if its side has changed. Then it forgets its quarrels, its post and what it was winding up.
pub(super) fn take_side(stage: &mut Stage, id: CreatureId) {
    let Some(creature) = stage.creature(id) else { return };
    let (at, side) = (creature.at, creature.effects.side(creature.who, creature.memory, creature.rules));
    if stage.crowd.side(id) == Some(side) {
        return;
    }
    stage.crowd.set_side(id, side);
    let Some(mut creature) = stage.creature_mut(id) else { return };
    creature.memory.lose_quarry(at);
    creature.senses.sees_foe = false;
    (creature.memory.attacker, creature.memory.attacked) = (None, None);
    (creature.notes.post, creature.notes.wind_up) = (None, None);
    effects::end_effects_on(stage, id, Ending::ChangingSides);
}
