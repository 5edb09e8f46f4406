//! Finding an ability's target, winding it up, and letting it go.

use super::notes::WindUp;
use super::outcomes::Doing;
use super::{Creature, CreatureId, Happening, Situation, Stack, Stage, combat, handling, outcomes};
use crate::dungeon::{flight, in_line, is_unobstructed};
use crate::field::{Area, Cell};
use crate::rules::Ability;

impl Situation<'_> {
    /// Where it would aim, if the ability is ready and has a target.
    #[inline]
    pub fn aim_of(&self, me: &Creature, ability: &Ability) -> Option<Cell> {
        let in_range = |other: &Creature| {
            ability.range.contains(me.at.steps_to(other.at))
                && match ability.range.most {
                    _ if other.at == me.at => true,
                    _ if ability.missile => self.has_shot(me.at, other.at, None),
                    ..=1 => self.ground.adjoins(me.at, other.at),
                    _ => in_line(self.ground, me.at, other.at),
                }
        };
        me.is_ready(ability, self.turn)
            .then(|| self.pick(me, &ability.who, ability.range.most, in_range))?
            .map(|it| it.at)
    }

    /// Whether a missile would get there, with nobody in its way but whoever is to move from `vacated`.
    pub fn has_shot(&self, from: Cell, to: Cell, vacated: Option<Cell>) -> bool {
        let stops_it = |&cell: &Cell| cell == to || (Some(cell) != vacated && self.crowd.at(cell).is_some());
        in_line(self.ground, from, to)
            && (from == to || flight(self.ground, from, to).find(stops_it) == Some(to))
    }

    /// The open cells that a burst at `centre` gets to.
    fn burst(&self, centre: Cell, radius: u32) -> impl Iterator<Item = Cell> {
        let cells = Area::around(centre, radius).cells();
        cells.filter(move |&cell| {
            !self.ground.at(cell).is_solid() && is_unobstructed(self.ground, centre, cell)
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
    let mut marked: Vec<Cell> = stage.situation().burst(aim, ability.radius.0).collect();
    if ability.missile {
        marked.extend(flight(&stage.ground, from, aim));
    }
    marked.retain(|&cell| cell != from);
    marked.sort_unstable();
    marked.dedup();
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
