//! Sleepers whom nothing could wake are left out of a turn, which would change nothing of them.
//!
//! It is worked out afresh each turn, so nothing has to remember to wake anyone.

use std::cell::LazyCell;

use bevy::prelude::*;

use super::{ActionKind, Inquiry, Mind};
use crate::attractors::WayGrids;
use crate::field::{Area, Vicinity};
use crate::rules::LayerSet;
use crate::steering::Agent;
use crate::world::{
    ActorId, Being, BodyReadOnly, Effects, Memory, Noises, Notebook, Onlooker, Phase, Resting, Turn,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, let_sleepers_lie.in_set(Phase::Rest));
}

/// One that rested is still for as long as none of these changes.
type Parts<'a> = (Ref<'a, Mind>, Ref<'a, Memory>, Ref<'a, Effects>, Ref<'a, Notebook>, Ref<'a, Agent>);

fn let_sleepers_lie(
    onlooker: Onlooker,
    noises: Res<Noises>,
    inquiry: Res<Inquiry>,
    grids: Res<WayGrids>,
    monsters: Query<(Entity, BodyReadOnly, Parts, Has<Resting>)>,
    mut commands: Commands,
) {
    let world = onlooker.situation();
    let earshot = LazyCell::new(|| {
        let keenest = world.rules.kinds.iter().map(|kind| kind.hearing).max().unwrap_or(0);
        Vicinity::new(world.ground.area(), noises.iter().map(|it| Area::around(it.at, it.loudness + keenest)))
    });
    let lying = world.layers.present();
    for (entity, body, (mind, memory, effects, notes, agent), rested) in &monsters {
        let me = Being::new(body, world.rules);
        let Some((kind, state)) = me.kind().map(|kind| (kind, kind.state(mind.state))) else { continue };
        let is_untouched = || {
            !(mind.is_changed()
                | memory.is_changed()
                | effects.is_changed()
                | notes.is_changed()
                | agent.is_changed())
        };
        let has_settled = || {
            is_still(&me, &mind)
                && (agent.steps, agent.grid) == (0, grids.of(kind.way))
                && me.memory.regeneration == state.regeneration
        };
        let rests = state.rests
            && ((rested && is_untouched()) || has_settled())
            && world.rules[kind.way].crosses(world.ground.id(me.at))
            && !world.sight.is_in_view(me.at)
            && !earshot.may_hold(me.at)
            && !world.layers.is_thick(me.at, LayerSet(state.underfoot.0 & lying.0), world.rules)
            && !(world.has_foes_about(me.who.id) && world.foe_in_sight(&me, false).is_some())
            && !inquiry.subjects.contains_key(&me.who.id);
        match (rested, rests) {
            (false, true) => _ = commands.entity(entity).insert(Resting),
            (true, false) => _ = commands.entity(entity).remove::<Resting>(),
            _ => {}
        }
    }
}

/// Nothing is left over from an earlier turn for this one to clear up.
#[inline]
fn is_still(me: &Being, mind: &Mind) -> bool {
    let (memory, notes) = (me.memory, me.notes);
    let has_feud = memory.quarry.is_some_and(|id| id != ActorId::PLAYER);
    (mind.energy, mind.deed, mind.ability) == (0, ActionKind::Wait, None)
        && me.effects.0.is_empty()
        && memory.asleep
        && !(memory.hurt | memory.called | memory.told.is_some() | memory.fleeing)
        && !(memory.watched | memory.sees_player | memory.sees_foe)
        && !(has_feud | memory.attacker.is_some() | memory.attacked.is_some())
        && notes.route.is_empty()
        && notes.wind_up.is_none()
}
