//! Finding an ability's target, winding it up, and letting it go.

use super::notes::WindUp;
use super::{ActorId, Being, Happening, Situation, Stack, Stage};
use crate::dungeon::{flight, in_line, is_unobstructed};
use crate::field::{Area, Cell};
use crate::rules::Ability;

impl Situation<'_> {
    /// Where it would aim, if the ability is ready and has a target.
    #[inline]
    pub fn aim_of(&self, me: &Being, ability: &Ability) -> Option<Cell> {
        let in_range = |other: &Being| {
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

impl Stage<'_, '_> {
    /// Uses it at once, or begins to wind it up.
    pub fn use_ability(&mut self, id: ActorId, number: usize, aim: Cell) {
        let (rules, turn) = (self.rules.clone(), self.clock.turn);
        let Some((kind, from)) = self.crowd.kind(id).zip(self.peek(id).map(|it| it.at)) else { return };
        let ability = &rules[kind].abilities[number];
        if ability.cooldown.0 > 0 {
            self.note(id, |notes| {
                notes.cooldowns.retain(|(name, ready)| *name != ability.name && *ready > turn);
                notes
                    .cooldowns
                    .push((ability.name.clone(), turn + ability.wind_up.0 + ability.cooldown.0 + 1));
            });
        }
        if ability.wind_up.0 == 0 {
            return self.release(id, number, aim);
        }
        let path = flight(&self.ground, from, aim).filter(|_| ability.missile);
        let mut marked: Vec<Cell> = path.chain(self.situation().burst(aim, ability.radius.0)).collect();
        marked.retain(|&cell| cell != from);
        marked.sort_unstable();
        marked.dedup();
        let wind_up =
            WindUp { ability: ability.name.clone(), due: turn + ability.wind_up.0, from, aim, marked };
        self.note(id, |notes| notes.wind_up = Some(wind_up.into()));
        self.record(id, Happening::WindsUp(number as u16));
    }

    /// Strikes the cells, whoever is in them now.
    pub fn release(&mut self, id: ActorId, number: usize, aim: Cell) {
        let rules = self.rules.clone();
        let Some((kind, mut doing)) = self.crowd.kind(id).zip(self.doing(id)) else { return };
        let (ability, from) = (&rules[kind].abilities[number], doing.from);
        let (ammo, marked) = (
            ability.ammo.as_ref().map(|ammo| ammo.id),
            self.body(id).and_then(|mut it| it.notes.wind_up.take()),
        );
        let centre =
            if ability.missile { self.loose(&mut doing, aim, ability.range.most, ammo) } else { aim };
        let on = self.crowd.at(centre).and_then(|id| self.peek(id)).map(|it| it.who);
        self.record(id, Happening::Used { ability: number as u16, on });

        // A burst spares its user, and what was wound up strikes nothing that was not marked.
        let spared = |cell: &Cell| {
            (*cell == from && (ability.radius.0 > 0 || aim != from))
                || marked.as_ref().is_some_and(|it| *cell != from && !it.marked.contains(cell))
        };
        let cells =
            self.situation().burst(centre, ability.radius.0).filter(|cell| !spared(cell)).collect::<Vec<_>>();
        let struck: Vec<_> = cells.into_iter().map(|cell| (self.crowd.at(cell), cell)).collect();
        for (target, cell) in struck {
            self.befall_cell(&mut doing, target, cell, &ability.outcomes);
        }
        if let Some(ammo) = ammo.filter(|&ammo| self.peek(id).is_some_and(|it| it.carried.count(ammo) > 0)) {
            self.give_up(id, Stack::one(ammo));
            self.put_down(id, centre, Stack::one(ammo));
        }
    }
}
