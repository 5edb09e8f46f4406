//! Finding an ability's target, winding it up, and letting it go.

use super::doing::Doing;
use super::notes::WindUp;
use super::{Creature, CreatureId, Happening, Situation, Stack, Stage, combat, handling, outcomes};
use crate::dungeon::ray;
use crate::dungeon::{flight, in_line, is_unobstructed};
use crate::field::{Area, Cell};
use crate::rules::Ability;
use crate::rules::Faculty;

impl Situation<'_> {
    /// Where it would aim, if the ability is ready and has a target.
    #[inline]
    pub fn aim_of(&self, me: &Creature, ability: &Ability) -> Option<Cell> {
        if !me.is_ready(ability, self.turn) || (ability.moves_user() && me.is_kept_from(Faculty::Stepping)) {
            return None;
        }
        let is_good =
            |aim: Cell| self.can_aim_at(me, ability, aim) && !self.endangers_friends(me, ability, aim);
        if ability.who.picks_cells() {
            return self.pick_cell(me, &ability.who, ability.range.most, is_good);
        }
        self.pick(me, &ability.who, ability.range.most, |other| is_good(other.at)).map(|other| other.at)
    }

    fn can_aim_at(&self, me: &Creature, ability: &Ability, aim: Cell) -> bool {
        if !ability.range.contains(me.at.steps_to(aim)) {
            return false;
        }
        match ability.range.most {
            _ if aim == me.at => true,
            _ if ability.dash().is_some() => self.can_run_to(me, aim),
            _ if ability.missile => self.has_shot(me.at, aim, None),
            ..=1 => self.ground.adjoins(me.at, aim),
            _ => in_line(self.ground, me.at, aim) && is_unobstructed(self.ground, me.at, aim),
        }
    }

    fn can_run_to(&self, me: &Creature, aim: Cell) -> bool {
        let mut at = me.at;
        for next in ray(me.at, aim).take(me.at.steps_to(aim) as usize) {
            let is_open = me.way().crosses(self.ground.id(next)) && !self.ground.at(next).is_solid();
            if !self.ground.adjoins(at, next) || !(is_open || next == aim) {
                return false;
            }
            at = next;
        }
        true
    }

    /// An ally holds its fire if the player or another ally is where it would strike.
    fn endangers_friends(&self, me: &Creature, ability: &Ability, aim: Cell) -> bool {
        if !self.is_ally(me.who.id) || ability.is_kindly() || !ability.outcomes.iter().any(|it| it.hurts()) {
            return false;
        }
        let is_friend = |id: CreatureId| id != me.who.id && self.side(id) == self.rules.sides.player;
        let mut cells =
            self.cells_struck(me.at, ability, aim).into_iter().chain(self.burst(aim, ability.spread()));
        cells.any(|cell| self.crowd.at(cell).is_some_and(is_friend))
    }

    /// The cells that a wind-up marks, in reading order.
    fn cells_struck(&self, from: Cell, ability: &Ability, aim: Cell) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.burst(aim, ability.radius.0));
        if ability.missile {
            cells.extend(flight(self.ground, from, aim));
        }
        if let Some(length) = ability.dash() {
            let run = ray(from, aim).take(length as usize);
            cells.extend(run.take_while(|&cell| !self.ground.at(cell).is_solid()));
        }
        cells.retain(|&cell| cell != from);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether a missile would get there, with nobody in its way but whoever is to move from `vacated`.
    pub fn has_shot(&self, from: Cell, to: Cell, vacated: Option<Cell>) -> bool {
        let stops_it = |&cell: &Cell| cell == to || (Some(cell) != vacated && self.crowd.at(cell).is_some());
        in_line(self.ground, from, to)
            && (from == to || flight(self.ground, from, to).find(stops_it) == Some(to))
    }

    /// The open cells that a burst at `centre` gets to. The centre may be a wall, which is to be dug.
    fn burst(&self, centre: Cell, radius: u32) -> impl Iterator<Item = Cell> {
        let cells = Area::around(centre, radius).cells();
        cells.filter(move |&cell| {
            cell == centre || (!self.ground.at(cell).is_solid() && is_unobstructed(self.ground, centre, cell))
        })
    }
}

/// Uses it at once, or begins to wind it up.
pub(crate) fn use_ability(stage: &mut Stage, id: CreatureId, number: usize, aim: Cell) {
    let (rules, turn) = (stage.rules.clone(), stage.clock.turn);
    let Some((kind, from)) = stage.crowd.kind(id).zip(stage.creature(id).map(|it| it.at)) else { return };
    let ability = &rules[kind].abilities[number];
    if ability.cooldown.0 > 0 {
        stage.note(id, |notes| {
            notes.cooldowns.retain(|(name, ready)| *name != ability.name && *ready > turn);
            notes.cooldowns.push((ability.name.clone(), turn + ability.wind_up.0 + ability.cooldown.0 + 1));
        });
    }
    if ability.wind_up.0 == 0 {
        return release(stage, id, number, aim);
    }
    let marked = stage.situation().cells_struck(from, ability, aim);
    let wind_up = WindUp { ability: ability.name.clone(), due: turn + ability.wind_up.0, from, aim, marked };
    stage.note(id, |notes| notes.wind_up = Some(wind_up.into()));
    stage.record(id, Happening::WindsUp(number as u16));
}

/// Strikes the cells, whoever is in them now.
pub(crate) fn release(stage: &mut Stage, id: CreatureId, number: usize, aim: Cell) {
    let rules = stage.rules.clone();
    let Some((kind, mut doing)) = stage.crowd.kind(id).zip(Doing::by(id, stage)) else { return };
    let (ability, from) = (&rules[kind].abilities[number], doing.from);
    let (ammo, marked) = (
        ability.ammo.as_ref().map(|ammo| ammo.id),
        stage.creature_mut(id).and_then(|mut it| it.notes.wind_up.take()),
    );
    if stage.creature(id).is_some_and(|me| stage.situation().endangers_friends(&me, ability, aim)) {
        return;
    }
    let centre =
        if ability.missile { combat::loose(stage, &mut doing, aim, ability.range.most, ammo) } else { aim };
    let on = stage.crowd.at(centre).and_then(|id| stage.creature(id)).map(|it| it.who);
    stage.record(id, Happening::Used { ability: number as u16, on });

    // A burst spares its user, and what was wound up strikes nothing that was not marked.
    let spared = |cell: &Cell| {
        (*cell == from && (ability.radius.0 > 0 || aim != from))
            || marked.as_ref().is_some_and(|it| *cell != from && !it.marked.contains(cell))
    };
    let cells =
        stage.situation().burst(centre, ability.radius.0).filter(|cell| !spared(cell)).collect::<Vec<_>>();
    let struck: Vec<_> = cells.into_iter().map(|cell| (stage.crowd.at(cell), cell)).collect();
    for (target, cell) in struck {
        outcomes::befall_cell(stage, &mut doing, target, cell, &ability.outcomes);
    }
    if let Some(ammo) = ammo.filter(|&ammo| stage.creature(id).is_some_and(|it| it.carried.count(ammo) > 0)) {
        handling::give_up(stage, id, Stack::one(ammo));
        handling::put_down(stage, id, centre, Stack::one(ammo));
    }
}
