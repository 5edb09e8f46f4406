//! Whether a transition's conditions hold, and the maps that it takes to tell.

use bevy::prelude::*;

use super::Inquiry;
use super::measuring::FARTHEST_MEASURED;
use crate::attractors::{WayGrids, probe};
use crate::dungeon::mix;
use crate::field::{Cell, Distance};
use crate::rules::{Builtin, Condition, MapId, Selector, WayId};
use crate::steering::{MapRequests, Maps, Want, fill_maps};
use crate::world::{
    Creature, CreatureId, CreaturePartsReadOnly, CurrentSituation, Monster, Pack, Phase, Resting, Round,
    Situation, Turn,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, (ask_for_maps, fill_maps).chain().in_set(Phase::ConditionMaps));
}

fn ask_for_maps(
    current: CurrentSituation,
    grids: Res<WayGrids>,
    round: Res<Round>,
    inquiry: Res<Inquiry>,
    creatures: Query<CreaturePartsReadOnly, Without<Resting>>,
    mut requests: MapRequests,
) {
    let world = current.situation();
    for parts in creatures.iter().filter(|parts| round.includes(parts.who.id)) {
        let Some(me) = Creature::new(parts, world.rules).as_monster() else { continue };
        // `Arrived` compares a cell with its neighbours, so it needs them too.
        let mut ask = |map: MapId, range: Option<u32>, with_neighbours: bool| {
            let (want, grid) = (probe(map, range, &me, &world), grids.of(me.way));
            requests.ask(&want, grid, me.at);
            if with_neighbours {
                for near in me.at.neighbours() {
                    requests.ask(&want, grid, near);
                }
            }
        };
        let shifted =
            |map, range: Option<u32>| range.map(|steps| me.effects.threshold(map, steps, world.rules));
        for &(map, range) in &me.state.consults {
            ask(map, shifted(map, range), me.state.arrivals.contains(&map));
            if range.is_some() && inquiry.measures && inquiry.subjects.contains_key(&me.who.id) {
                ask(map, Some(FARTHEST_MEASURED), false);
            }
        }
        let mut listens = me.state.listens;
        if !me.effects.0.is_empty() {
            let compulsions = me.kind.compulsions.iter().filter(|it| me.effects.has(it.effect));
            for condition in compulsions.flat_map(|it| &it.when) {
                condition.walk(&mut |part| {
                    listens |= *part == Condition::HearsNoise;
                    if let Some((map, range)) = part.reading() {
                        ask(map, shifted(map, range), matches!(part, Condition::Arrived(_)));
                    }
                });
            }
        }
        if listens && let Some((want, way)) = ear(&me, &world) {
            requests.ask(&want, grids.of(way), me.at);
        }
    }
}

/// All that a condition can ask about one monster.
pub(super) struct Facts<'a> {
    pub me: Monster<'a>,
    pub world: &'a Situation<'a>,
    pub round: u32,
    pub in_state_for: u32,
    pub blocked_for: u32,
    pub grids: &'a WayGrids,
    pub maps: &'a Maps<'a>,
}

/// The want that a monster hears by, and the way that sound travels, whoever listens. `None` for the deaf.
fn ear(me: &Monster, world: &Situation) -> Option<(Want, WayId)> {
    let hearing = me.hearing();
    (hearing > 0).then(|| (probe(Builtin::Noise.id(), Some(hearing), me, world), world.rules.game.sound.id))
}

impl Facts<'_> {
    pub fn hold(&self, condition: &Condition) -> bool {
        let (me, world) = (&self.me, self.world);
        let (memory, turn) = (me.memory, world.turn);
        match condition {
            Condition::SeesPlayer => me.senses.sees_player,
            Condition::SeesFoe => me.senses.sees_foe,
            Condition::Sees(what) => self.finds(what, world.farthest_sight(me), true),
            Condition::Near(what, cells) => self.finds(what, cells.0, false),
            Condition::AtLeast(count, what, cells) => world.count_near(me, what, cells.0) >= count.0,
            Condition::Am(who) => self.is(who),
            // These four are short for `Am` with a selector.
            Condition::HealthBelow(share) => self.is(&Selector::HealthBelow(*share)),
            Condition::Is(effect) => self.is(&Selector::Under(*effect)),
            Condition::Carries(short) | Condition::On(short) => self.is(&short.who),
            Condition::Watched => me.senses.watched,
            Condition::UnseenFor(turns) => {
                memory.seen_on.is_none_or(|seen| turn.saturating_sub(seen) >= turns.0)
            }
            Condition::HearsNoise => ear(me, world).is_some_and(|(want, way)| self.is_in_range(&want, way)),
            Condition::Called => me.senses.called,
            Condition::Hurt => memory.hurt,
            Condition::Fleeing => me.flees(me.state),
            Condition::AttackedWithin(turns) => {
                // A monster's blow comes after its victim has thought, so it counts as the next turn's.
                let late = u32::from(memory.attacker.is_some_and(|id| id != CreatureId::PLAYER));
                memory.attacked.is_some_and(|(_, then)| turn.saturating_sub(then + late) <= turns.0)
            }
            Condition::HealthAbove(share) => me.health.against(*share).is_gt(),
            Condition::HungerAbove(turns) => i64::from(turn).saturating_sub(memory.ate_on) > turns.0.into(),
            Condition::Within(map, steps) => {
                let steps = me.effects.threshold(map.id, steps.0, world.rules);
                self.is_in_range(&self.probe(map.id, Some(steps)), me.way)
            }
            Condition::Reaches(map) => self.is_in_range(&self.probe(map.id, None), me.way),
            Condition::Arrived(map) => self.has_arrived(&self.probe(map.id, None)),
            // It draws from no stream, so asking twice gives one answer, and explaining changes nothing.
            Condition::Chance(odds) => {
                let moment = u64::from(turn) << 32 | u64::from(self.round) << 16 | u64::from(odds.number);
                odds.share.comes_up(mix(memory.seed, "chance", moment))
            }
            Condition::Remembers(flag) => me.notes.flags.contains(flag),
            Condition::Ready(ability) => me.is_ready(&me.kind.abilities[usize::from(ability.id)], turn),
            Condition::Posted => me.notes.post.is_some(),
            Condition::InStateFor(turns) => self.in_state_for >= turns.0,
            Condition::BlockedFor(turns) => self.blocked_for >= turns.0,
            Condition::Leads => *me.pack == Pack::Leads,
            Condition::PackBroken => *me.pack == Pack::Broken,
            Condition::Not(inner) => !self.hold(inner),
            Condition::Any(inner) => inner.iter().any(|condition| self.hold(condition)),
            Condition::All(inner) => inner.iter().all(|condition| self.hold(condition)),
        }
    }

    pub fn finds(&self, what: &Selector, range: u32, by_sight: bool) -> bool {
        let (me, world) = (&self.me, self.world);
        if what.picks_cells() {
            world.pick_cell(me, what, range, |cell| !by_sight || world.sees_cell(me, cell)).is_some()
        } else {
            world.pick(me, what, range, |other| !by_sight || world.sees(me, other)).is_some()
        }
    }

    fn is(&self, who: &Selector) -> bool {
        self.world.matches(self.world.viewer(&self.me), who, &self.me)
    }

    pub fn probe(&self, map: MapId, range: Option<u32>) -> Want {
        probe(map, range, &self.me, self.world)
    }

    pub fn value(&self, want: &Want, way: WayId, cell: Cell) -> Option<Distance> {
        let crowd = self.world.crowd.around(self.me.who.id);
        self.maps.reader(Entity::PLACEHOLDER, self.grids.of(way), &crowd).value(want, cell)
    }

    fn is_in_range(&self, want: &Want, way: WayId) -> bool {
        let value = self.value(want, way, self.me.at);
        value.is_some_and(|value| want.range().is_none_or(|steps| value <= Distance::steps(steps as i32)))
    }

    /// It is at the bottom of the map, or beside another who is.
    fn has_arrived(&self, want: &Want) -> bool {
        let (at, way) = (self.me.at, self.me.way);
        let grid = self.maps.grids().get(self.grids.of(way));
        let is_bottom = |cell: Cell| {
            let lower = |here| {
                grid.exits(cell).any(|near| self.value(want, way, near).is_some_and(|there| there < here))
            };
            self.value(want, way, cell).is_some_and(|here| !lower(here))
        };
        is_bottom(at) || grid.exits(at).any(|near| self.world.crowd.at(near).is_some() && is_bottom(near))
    }
}
