//! Who sees whom. Sight is symmetric, so one view from the player says which monsters see the
//! player. Other foes are looked up by cell.

use bevy::prelude::*;

use super::light::veil_and_shine;
use super::{
    Clock, Creature, CreatureId, CreatureParts, CreaturePartsReadOnly, CurrentSituation, Layers, Memory,
    Phase, Player, Playing, Position, Resting, Round, Situation, Turn, for_each_of, pack,
};
use crate::dungeon::{Ground, View};
use crate::field::{Area, Cell};
use crate::rules::Selector;

/// A monster gives up on another that it has not seen for this many turns.
const GIVES_UP_AFTER: u32 = 60;
/// For this many turns after losing sight of its quarry, it does not turn for a farther foe.
const KEEPS_TO_QUARRY_FOR: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<super::light::Lighting>().register_required_components::<Memory, Glance>();
    let look = || {
        let moved = any_match_filter::<(With<Player>, Changed<Position>)>;
        let stale = resource_changed::<Ground>.or_eager(resource_changed::<Layers>).or_eager(moved);
        (veil_and_shine, cast_sight.run_if(stale)).chain()
    };
    let notice =
        (look_round, take_note, pack::succeed_dead_leaders).chain().run_if(resource_equals(Playing(true)));
    let notice = (notice, pack::find_leaders).chain();
    app.add_systems(Turn, (look().before(Phase::Rest), notice.after(Phase::Rest)).in_set(Phase::Senses));
    // Again at the end, because a monster may have opened a door, or moved the player.
    app.add_systems(Turn, look().after(Phase::Arrivals).before(Phase::Look));
}

/// The view from the player's cell, as far as any creature can see.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Sight {
    view: View,
    /// As much of it as the player's eyes and the light allow.
    seen: View,
}

impl Sight {
    #[inline]
    pub fn player_sees(&self, cell: Cell) -> bool {
        self.seen.shows(cell)
    }

    /// Whether one with the sharpest eyes would see the player from there.
    #[inline]
    pub fn is_in_view(&self, cell: Cell) -> bool {
        self.view.shows(cell)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.seen.cells()
    }

    /// Nothing outside it is in view.
    pub fn area(&self) -> Area {
        self.view.area
    }

    pub fn eye(&self) -> Cell {
        self.view.eye
    }

    /// The open cells from which the player could be seen at this range.
    pub fn vantage_points(&self, range: u32) -> impl Iterator<Item = Cell> {
        self.view.cells_within(range)
    }
}

fn cast_sight(mut access: ParamSet<(CurrentSituation, ResMut<Sight>)>) {
    let current = access.p0();
    let world = current.situation();
    let Some(player) = world.creature(CreatureId::PLAYER) else { return };
    let ranges = world
        .rules
        .kinds
        .iter()
        .map(|kind| (kind.sight + world.rules.game.light.farther.0).max(kind.shot_range().most));
    let view = View::new(world.ground, player.at, ranges.fold(world.rules.farthest_sight(), u32::max));
    let is_near = |cell: Cell| !world.layers.dark && player.at.steps_to(cell) <= player.sight();
    let seen = view
        .narrowed(|cell| is_near(cell) || player.at.steps_to(cell) <= world.sight_of_cell(&player, cell, 0));
    access.p1().set_if_neq(Sight { view, seen });
}

/// What a monster perceived as this round began. It is found afresh each time, and so is never saved.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Senses {
    pub sees_player: bool,
    pub sees_foe: bool,
    /// The player sees it.
    pub watched: bool,
    /// Another monster has just called to it.
    pub called: bool,
    pub leader_at: Option<Cell>,
}

/// What one monster finds on looking round. All look before any is changed, so this holds it meanwhile.
#[derive(Component, Clone, Copy, Default)]
struct Glance {
    watched: bool,
    sees_player: bool,
    foe: Option<(CreatureId, Cell)>,
    quarry_is_lost: bool,
    attacker_is_dead: bool,
    at_waypoint: bool,
}

type Alert = (Without<Player>, Without<Resting>);

fn look_round(
    current: CurrentSituation,
    round: Res<Round>,
    monsters: Query<(CreaturePartsReadOnly, &mut Glance), Alert>,
) {
    let world = current.situation();
    let Some(player) = world.creature(CreatureId::PLAYER) else { return };
    for_each_of(monsters, |(creature, mut glance)| {
        if !round.includes(creature.who.id) {
            return;
        }
        let me = Creature::new(creature, world.rules);
        let sees_player =
            world.sight.is_in_view(me.at) && me.at.steps_to(player.at) <= world.sight_against(&me, &player);
        let is_lost = |quarry: CreatureId| match quarry {
            CreatureId::PLAYER => false,
            _ if world.crowd.entity(quarry).is_none() || !world.is_foe(&me, quarry) => true,
            _ => me.memory.seen_on.is_some_and(|seen| world.turn.saturating_sub(seen) > GIVES_UP_AFTER),
        };
        // An occupied waypoint counts as reached from the next cell.
        let is_reached = |&cell: &Cell| me.at.steps_to(cell) <= u32::from(world.crowd.at(cell).is_some());
        *glance = Glance {
            watched: world.sight.player_sees(me.at),
            sees_player,
            foe: world.foe_in_sight(&me, sees_player),
            quarry_is_lost: me.memory.quarry.is_some_and(is_lost),
            attacker_is_dead: me.memory.attacker.is_some_and(|id| world.crowd.entity(id).is_none()),
            at_waypoint: me.notes.route.first().is_some_and(is_reached),
        };
    });
}

fn take_note(clock: Res<Clock>, round: Res<Round>, mut monsters: Query<(CreatureParts, &Glance), Alert>) {
    let turn = clock.turn;
    for (mut creature, &glance) in monsters.iter_mut().filter(|(creature, _)| round.includes(creature.who.id))
    {
        let Glance { watched, sees_player, foe, quarry_is_lost, attacker_is_dead, at_waypoint } = glance;
        let memory = &mut *creature.memory;
        if quarry_is_lost {
            memory.lose_quarry(creature.at.0);
        }
        if attacker_is_dead {
            (memory.attacker, memory.attacked) = (None, None);
        }
        let (called, sees_foe) = (memory.told.is_some(), foe.is_some());
        *creature.senses = Senses { sees_player, sees_foe, watched, called, ..*creature.senses };
        memory.last_seen = memory.told.take().or(memory.last_seen);
        if let Some((id, at)) = foe {
            (memory.quarry, memory.last_seen, memory.seen_on) = (Some(id), Some(at), Some(turn));
        }
        if at_waypoint {
            creature.notes.route.rotate_left(1);
        }
    }
}

impl Situation<'_> {
    /// Whoever has just attacked it, or else the nearest. It keeps its quarry unless another is nearer.
    #[inline]
    pub fn foe_in_sight(&self, me: &Creature, sees_player: bool) -> Option<(CreatureId, Cell)> {
        let (side, kind) = (self.side(me.who.id), me.kind()?);
        let player = sees_player.then(|| (CreatureId::PLAYER, self.crowd.player_at()));
        if !kind.minds_foes && side == kind.side {
            return player;
        }
        let grudge = self.grudge(me).filter(|&id| id != CreatureId::PLAYER);
        if grudge.is_none() && self.rules.sides.foes_of(side) & self.crowd.sides_present() == 0 {
            return player.filter(|&(id, _)| self.is_foe(me, id));
        }
        let seen = |id: Option<CreatureId>| {
            self.creature(id?).filter(|it| self.is_foe(me, it.who.id) && self.sees(me, it))
        };
        let just_attacked = me.memory.attacked.is_some_and(|(_, then)| then + 1 >= self.turn);
        let attacker = if just_attacked { seen(me.memory.attacker) } else { None };
        let chosen = attacker.or_else(|| {
            let kept = seen(me.memory.quarry);
            let range = kept.map_or(self.farthest_sight(me), |it| it.at.steps_to(me.at).saturating_sub(1));
            self.pick(me, &Selector::Foe, range, |other| self.sees(me, other)).or(kept)
        });
        chosen
            .filter(|foe| attacker.is_some() || !self.is_distraction(me, foe))
            .map(|foe| (foe.who.id, foe.at))
    }

    /// Whether it sees this foe only by a far light, and has just lost sight of a nearer quarry. Two such
    /// foes, each seen from the way to the other, would turn it back and forth for ever.
    fn is_distraction(&self, me: &Creature, foe: &Creature) -> bool {
        let (memory, distance) = (me.memory, me.at.steps_to(foe.at));
        distance > me.sight()
            && memory.quarry.is_some_and(|quarry| quarry != foe.who.id)
            && memory.seen_on.is_some_and(|seen| self.turn.saturating_sub(seen) <= KEEPS_TO_QUARRY_FOR)
            && memory.last_seen.is_some_and(|place| me.at.steps_to(place) <= distance)
    }
}
