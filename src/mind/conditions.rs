//! Whether a transition's conditions hold, and the maps that it takes to tell.

use bevy::prelude::*;

use super::measuring::FARTHEST_MEASURED;
use super::{Inquiry, Mind};
use crate::attractors::{Reader, WayGrids};
use crate::dungeon::mix;
use crate::field::{Cell, Distance};
use crate::rules::{Builtin, Condition, MapId, Selector, WayId};
use crate::steering::{MapRequests, Maps, Want, fill_maps};
use crate::world::{ActorId, Being, BodyReadOnly, Onlooker, Pack, Phase, Resting, Round, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, (ask_for_maps, fill_maps).chain().in_set(Phase::ConditionMaps));
}

fn ask_for_maps(
    onlooker: Onlooker,
    grids: Res<WayGrids>,
    round: Res<Round>,
    inquiry: Res<Inquiry>,
    monsters: Query<(BodyReadOnly, &Mind), Without<Resting>>,
    mut requests: MapRequests,
) {
    let world = onlooker.situation();
    for (body, mind) in monsters.iter().filter(|(body, _)| round.includes(body.who.id)) {
        let Some(state) = body.who.kind.map(|kind| world.rules[kind].state(mind.state)) else { continue };
        if state.consults.is_empty() && !state.listens && body.effects.0.is_empty() {
            continue;
        }
        let Some(reader) = Reader::new(Being::new(body, world.rules), &world) else { continue };
        let (grid, mut listens) = (grids.of(reader.way), state.listens);
        let mut ask = |(map, range): (MapId, Option<u32>), arrives: bool| {
            let want = reader.probe(map, range);
            requests.ask(&want, grid, reader.at);
            reader
                .at
                .neighbours()
                .into_iter()
                .take_while(|_| arrives)
                .for_each(|near| requests.ask(&want, grid, near));
        };
        state.consults.iter().for_each(|&reading| ask(reading, state.arrivals.contains(&reading.0)));
        if inquiry.measures && inquiry.subjects.contains_key(&reader.who.id) {
            let ranged = state.consults.iter().filter(|(_, range)| range.is_some());
            ranged.for_each(|&(map, _)| ask((map, Some(FARTHEST_MEASURED)), false));
        }
        let compulsions = reader.kind.compulsions.iter().filter(|it| reader.effects.has(it.effect));
        for condition in compulsions.flat_map(|it| &it.when) {
            condition.walk(&mut |part| {
                listens |= *part == Condition::HearsNoise;
                part.reading()
                    .into_iter()
                    .for_each(|reading| ask(reading, matches!(part, Condition::Arrived(_))));
            });
        }
        if let Some((want, way)) = ear(&reader).filter(|_| listens) {
            requests.ask(&want, grids.of(way), reader.at);
        }
    }
}

/// All that a condition can ask about one monster.
pub(super) struct Facts<'a> {
    pub reader: Reader<'a>,
    pub round: u32,
    pub in_state_for: u32,
    pub blocked_for: u32,
    pub pack: Pack,
    pub grids: &'a WayGrids,
    pub maps: &'a Maps<'a>,
}

/// Sound travels its own way, whoever listens. `None` for the deaf.
fn ear(reader: &Reader) -> Option<(Want, WayId)> {
    let hearing = reader.kind.hearing;
    (hearing > 0).then(|| (reader.probe(Builtin::Noise.id(), Some(hearing)), reader.rules.game.sound.id))
}

impl Facts<'_> {
    pub fn hold(&self, condition: &Condition) -> bool {
        let (me, world) = (&self.reader, self.reader.world);
        let (memory, turn, health, full) =
            (me.memory, world.turn, me.health.now.into(), me.health.full.into());
        match condition {
            Condition::SeesPlayer => memory.sees_player,
            Condition::SeesFoe => memory.sees_foe,
            Condition::Sees(what) => self.finds(what, world.farthest_sight(me), true),
            Condition::Near(what, cells) => self.finds(what, cells.0, false),
            Condition::Am(who) => world.matches(world.viewer(me), who, me),
            Condition::Watched => memory.watched,
            Condition::UnseenFor(turns) => {
                memory.seen_on.is_none_or(|seen| turn.saturating_sub(seen) >= turns.0)
            }
            Condition::HearsNoise => ear(me).is_some_and(|(want, way)| self.is_in_range(&want, way)),
            Condition::Called => memory.called,
            Condition::Hurt => memory.hurt,
            Condition::Fleeing => memory.fleeing,
            Condition::AttackedWithin(turns) => {
                // A monster's blow comes after its victim has thought, so it counts as the next turn's.
                let late = u32::from(memory.attacker.is_some_and(|id| id != ActorId::PLAYER));
                memory.attacked.is_some_and(|(_, then)| turn.saturating_sub(then + late) <= turns.0)
            }
            Condition::HealthBelow(share) => share.compare(health, full).is_lt(),
            Condition::HealthAbove(share) => share.compare(health, full).is_gt(),
            Condition::HungerAbove(turns) => i64::from(turn).saturating_sub(memory.ate_on) > turns.0.into(),
            Condition::Within(map, steps) => self.is_in_range(&me.probe(map.id, Some(steps.0)), me.way),
            Condition::Reaches(map) => self.is_in_range(&me.probe(map.id, None), me.way),
            Condition::Arrived(map) => self.has_arrived(&me.probe(map.id, None)),
            // It draws from no stream, so asking twice gives one answer, and explaining changes nothing.
            Condition::Chance(odds) => {
                let moment = u64::from(turn) << 32 | u64::from(self.round) << 16 | u64::from(odds.number);
                odds.share.comes_up(mix(memory.quirk, "chance", moment))
            }
            Condition::Remembers(flag) => me.notes.flags.contains(flag),
            Condition::Ready(ability) => me.is_ready(&me.kind.abilities[usize::from(ability.id)], turn),
            Condition::Posted => me.notes.post.is_some(),
            Condition::InStateFor(turns) => self.in_state_for >= turns.0,
            Condition::BlockedFor(turns) => self.blocked_for >= turns.0,
            Condition::Carries(items) => me.carried.first(|item| items.id.contains(item)).is_some(),
            Condition::On(terrain) => world.ground.is_a(world.ground.id(me.at), terrain.id),
            Condition::Is(effect) => me.effects.has(*effect),
            Condition::Leads => self.pack == Pack::Leads,
            Condition::PackBroken => self.pack == Pack::Broken,
            Condition::Not(inner) => !self.hold(inner),
            Condition::Any(inner) => inner.iter().any(|condition| self.hold(condition)),
            Condition::All(inner) => inner.iter().all(|condition| self.hold(condition)),
        }
    }

    pub fn finds(&self, what: &Selector, range: u32, by_sight: bool) -> bool {
        let (me, world) = (&self.reader, self.reader.world);
        match what.picks_cells() {
            true => world.pick_cell(me, what, range, |cell| !by_sight || world.sees_cell(me, cell)).is_some(),
            false => world.pick(me, what, range, |other| !by_sight || world.sees(me, other)).is_some(),
        }
    }

    pub fn value(&self, want: &Want, way: WayId, cell: Cell) -> Option<Distance> {
        let crowd = self.reader.world.crowd.around(self.reader.who.id);
        self.maps.reader(Entity::PLACEHOLDER, self.grids.of(way), &crowd).value(want, cell)
    }

    fn is_in_range(&self, want: &Want, way: WayId) -> bool {
        let value = self.value(want, way, self.reader.at);
        value.is_some_and(|value| want.range().is_none_or(|steps| value <= Distance::steps(steps as i32)))
    }

    /// It is at the bottom of the map, or beside another who is.
    fn has_arrived(&self, want: &Want) -> bool {
        let (at, way) = (self.reader.at, self.reader.way);
        let grid = self.maps.grids().get(self.grids.of(way));
        let is_bottom = |cell: Cell| {
            let lower = |here| {
                grid.exits(cell).any(|near| self.value(want, way, near).is_some_and(|there| there < here))
            };
            self.value(want, way, cell).is_some_and(|here| !lower(here))
        };
        is_bottom(at)
            || grid.exits(at).any(|near| self.reader.world.crowd.at(near).is_some() && is_bottom(near))
    }
}
