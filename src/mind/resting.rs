//! Sleepers whom nothing could wake are left out of a turn, which would change nothing of them.
//!
//! Change detection says who needs looking at again, so nothing has to remember to wake anyone.

use std::cell::LazyCell;

use bevy::prelude::*;

use super::Inquiry;
use crate::attractors::WayGrids;
use crate::field::{Area, Vicinity};
use crate::rules::LayerSet;
use crate::steering::Agent;
use crate::world::{
    Creature, CreatureId, CreaturePartsReadOnly, CurrentSituation, Effects, Memory, Mind, Noises, Notebook,
    Phase, Playing, Position, Resting, Situation, Turn, Verb,
};

pub(super) fn plugin(app: &mut App) {
    let on_entering = let_sleepers_lie.run_if(resource_equals(Playing(false))).after(Phase::Look);
    app.add_systems(Turn, (let_sleepers_lie.in_set(Phase::Rest), on_entering));
}

type Touched = Or<(
    Changed<Position>,
    Changed<Mind>,
    Changed<Memory>,
    Changed<Effects>,
    Changed<Notebook>,
    Changed<Agent>,
)>;

fn let_sleepers_lie(
    current: CurrentSituation,
    noises: Res<Noises>,
    inquiry: Res<Inquiry>,
    grids: Res<WayGrids>,
    alert: Query<(Entity, CreaturePartsReadOnly, &Mind, &Agent), Without<Resting>>,
    resting: Query<(Entity, CreaturePartsReadOnly, &Mind, &Agent), With<Resting>>,
    places: Query<(Entity, &Position), With<Resting>>,
    touched: Query<Entity, (With<Resting>, Touched)>,
    mut edits_seen: Local<usize>,
    mut commands: Commands,
) {
    let world = current.situation();
    let earshot = LazyCell::new(|| Vicinity::new(world.ground.area(), carrying(&world, &noises)));
    let rests = |creature, mind: &Mind, agent: &Agent| {
        let me = Creature::new(creature, world.rules);
        let Some((kind, state)) = me.kind().map(|kind| (kind, kind.state(mind.state))) else { return false };
        state.rests
            && is_still(&me, mind)
            && (agent.steps, agent.grid) == (0, grids.of(kind.way))
            && me.memory.regeneration == state.regeneration
            && world.rules[kind.way].crosses(world.ground.id(me.at))
            && !world.sight.is_in_view(me.at)
            && !earshot.may_hold(me.at)
            && !world.layers.is_thick(me.at, state.underfoot, world.rules)
            && world.foe_in_sight(&me, false).is_none()
            && !inquiry.subjects.contains_key(&me.who.id)
    };
    for (entity, creature, mind, agent) in &alert {
        if rests(creature, mind, agent) {
            commands.entity(entity).insert(Resting);
        }
    }

    let seen = std::mem::replace(&mut *edits_seen, world.ground.edits().len());
    if places.is_empty() {
        return;
    }
    let (stirs, mut doubtful) = (stirs(&world, &noises, seen), Vec::new());
    let is_all_in_doubt = world.is_at_war() || !inquiry.subjects.is_empty();
    let near = places.iter().filter(|(_, at)| is_all_in_doubt || stirs.may_hold(at.0));
    for entity in near.map(|(entity, _)| entity).chain(touched) {
        doubtful.push(entity);
    }
    for (entity, creature, mind, agent) in resting.iter_many(doubtful) {
        if !rests(creature, mind, agent) {
            commands.entity(entity).remove::<Resting>();
        }
    }
}

/// How far each noise might be heard.
fn carrying(world: &Situation, noises: &Noises) -> impl Iterator<Item = Area> {
    let keenest = world.rules.kinds.iter().map(|kind| kind.hearing).max().unwrap_or(0);
    noises.iter().map(move |noise| Area::around(noise.at, noise.loudness + keenest))
}

/// Where a sleeper might be seen, hear something, or find something new underfoot.
fn stirs(world: &Situation, noises: &Noises, edits_seen: usize) -> Vicinity {
    let states = world.rules.kinds.iter().flat_map(|kind| &kind.states).filter(|state| state.rests);
    let felt = LayerSet(states.fold(0, |all, state| all | state.underfoot.0));
    let lying = felt.ids().flat_map(|layer| world.layers.thick_cells(layer, world.rules));
    let edited = world.ground.edits().iter().skip(edits_seen).map(|&(cell, _)| cell);
    let cells = lying.chain(edited).map(|cell| Area::around(cell, 0));
    Vicinity::new(world.ground.area(), cells.chain(carrying(world, noises)).chain([world.sight.area()]))
}

/// Nothing is left over from an earlier turn for this one to clear up.
#[inline]
fn is_still(me: &Creature, mind: &Mind) -> bool {
    let (memory, notes) = (me.memory, me.notes);
    let has_feud = memory.quarry.is_some_and(|id| id != CreatureId::PLAYER);
    (mind.energy, mind.deed, mind.ability) == (0, Verb::Wait, None)
        && me.effects.0.is_empty()
        && memory.asleep
        && !(memory.hurt | memory.called | memory.told.is_some() | memory.fleeing)
        && !(memory.watched | memory.sees_player | memory.sees_foe)
        && !(has_feud | memory.attacker.is_some() | memory.attacked.is_some())
        && notes.route.is_empty()
        && notes.wind_up.is_none()
}
