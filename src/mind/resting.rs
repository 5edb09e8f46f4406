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
    Creature, CreaturePartsReadOnly, CurrentSituation, Effects, Memory, Mind, Monster, Noises, Notebook,
    Phase, Playing, Position, Resting, Senses, Situation, Turn,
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
    alert: Query<(CreaturePartsReadOnly, &Agent), Without<Resting>>,
    resting: Query<(CreaturePartsReadOnly, &Agent), With<Resting>>,
    places: Query<(Entity, &Position), With<Resting>>,
    touched: Query<Entity, (With<Resting>, Touched)>,
    mut edits_seen: Local<usize>,
    mut commands: Commands,
) {
    let world = current.situation();
    let earshot = LazyCell::new(|| Vicinity::new(world.ground.area(), carrying(&world, &noises)));
    let rests = |parts, agent: &Agent| {
        let Some(me) = Creature::new(parts, world.rules).as_monster() else { return false };
        me.state.rests
            && is_settled(&me)
            && (agent.steps, agent.grid) == (0, grids.of(me.way))
            && !earshot.may_hold(me.at)
            && !could_be_roused(&me, &world)
            && !inquiry.subjects.contains_key(&me.who.id)
    };
    for (parts, agent) in &alert {
        let entity = parts.entity;
        if rests(parts, agent) {
            commands.entity(entity).insert(Resting);
        }
    }

    let seen = std::mem::replace(&mut *edits_seen, world.ground.edits().len());
    if places.is_empty() {
        return;
    }
    let disturbed = disturbed_places(&world, &noises, seen);
    let is_all_in_doubt = world.is_at_war() || !inquiry.subjects.is_empty();
    let near = places.iter().filter(|(_, at)| is_all_in_doubt || disturbed.may_hold(at.0));
    for (parts, agent) in resting.iter_many(near.map(|(entity, _)| entity).chain(touched)) {
        let entity = parts.entity;
        if !rests(parts, agent) {
            commands.entity(entity).remove::<Resting>();
        }
    }
}

/// Nothing is left over from an earlier turn for this one to clear up. Whole components are compared
/// with their blank values, so a field that is added to one is covered too.
#[inline]
fn is_settled(me: &Monster) -> bool {
    *me.senses == Senses { leader_at: me.senses.leader_at, ..default() }
        && me.mind.is_idle()
        && me.memory.is_at_peace()
        && me.effects.0.is_empty()
        && me.notes.is_empty()
}

/// Whether it could see or feel anything where it lies.
fn could_be_roused(me: &Monster, world: &Situation) -> bool {
    world.sight.is_in_view(me.at)
        || me.is_stranded(world.ground)
        || world.layers.is_thick(me.at, me.state.underfoot, world.rules)
        || world.foe_in_sight(me, false).is_some()
}

/// How far each noise might be heard.
fn carrying(world: &Situation, noises: &Noises) -> impl Iterator<Item = Area> {
    let keenest = world.rules.kinds.iter().map(|kind| kind.hearing).max().unwrap_or(0);
    noises.iter().map(move |noise| Area::around(noise.at, noise.loudness + keenest))
}

/// Where a sleeper might be seen, hear something, or find something new underfoot.
fn disturbed_places(world: &Situation, noises: &Noises, edits_seen: usize) -> Vicinity {
    let states = world.rules.kinds.iter().flat_map(|kind| &kind.states).filter(|state| state.rests);
    let felt = LayerSet(states.fold(0, |all, state| all | state.underfoot.0));
    let lying = felt.ids().flat_map(|layer| world.layers.thick_cells(layer, world.rules));
    let edited = world.ground.edits().iter().skip(edits_seen).map(|&(cell, _)| cell);
    let cells = lying.chain(edited).map(|cell| Area::around(cell, 0));
    Vicinity::new(world.ground.area(), cells.chain(carrying(world, noises)).chain([world.sight.area()]))
}
