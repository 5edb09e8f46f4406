//! The monsters as they show: their mood, and which of them are a threat.

use super::action::Refusal;
use super::view::RunView;
use crate::attractors::MapWant;
use crate::dungeon::{Ground, flight};
use crate::field::{Area, Cell, Field, Goal, Moves};
use crate::mind::{ActionKind, Mind};
use crate::rules::{Builtin, Effect, Kind, ListedAct, MapId, RuleSet, State, Way};
use crate::steering::Weights;
use crate::world::{ActorId, Carried, Crowd, Effects, Health, Memory, Pack, Position, Sight, Who};

#[derive(Clone, Copy)]
pub(crate) struct Sighting<'a> {
    pub id: ActorId,
    pub at: Cell,
    pub kind: &'a Kind,
    pub state: &'a State,
    pub health: Health,
    pub carried: &'a Carried,
    pub effects: &'a Effects,
    pub leads: bool,
    pub deed: ActionKind,
    who: Who,
    pub weights: &'a Weights,
    memory: &'a Memory,
}

/// A state's bearing on the player, read off its wants and acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Mood {
    Asleep,
    Hostile,
    Searching,
    Afraid,
    Busy,
    Calm,
}

impl Sighting<'_> {
    /// As in "the goblin is looting".
    pub fn doing(&self) -> &str {
        if self.effects.has(Effect::Busy) { self.memory.occupation.name() } else { &self.state.doing }
    }

    /// Open to a harder blow, and to a shove however heavy it is.
    pub fn is_unaware(&self) -> bool {
        self.memory.asleep || self.effects.has(Effect::Busy)
    }

    pub fn way<'r>(&self, rules: &'r RuleSet) -> &'r Way {
        &rules[self.effects.way(self.who, rules)]
    }

    /// Whether it now has a positive want for a map that passes `test`.
    pub fn wants(&self, test: impl Fn(MapId) -> bool) -> bool {
        self.weights.0.iter().any(|want| want.attracts() && test(want.map()))
    }
}

impl RunView {
    /// The monsters in the player's sight, or all of them, nearest first.
    pub(crate) fn sightings(&self, all: bool) -> Vec<Sighting<'_>> {
        let near = Area::around(self.player_at(), self.rule_set().game.player.sight.0);
        let mut found = self.sightings_in(if all { self.area() } else { near }, all);
        found.sort_by_key(|seen| (seen.at.steps_to(self.player_at()), seen.id));
        found
    }

    pub(crate) fn sightings_in(&self, area: Area, unseen_too: bool) -> Vec<Sighting<'_>> {
        let mut found = Vec::new();
        self.get::<Crowd>().visit(area, |cell, id| {
            found.extend(
                (unseen_too || self.get::<Sight>().player_sees(cell)).then(|| self.sighting(id)).flatten(),
            );
        });
        found
    }

    pub(crate) fn sighting_at(&self, cell: Cell) -> Option<Sighting<'_>> {
        self.sighting(self.get::<Crowd>().at(cell).filter(|_| self.get::<Sight>().player_sees(cell))?)
    }

    pub(crate) fn sighting(&self, id: ActorId) -> Option<Sighting<'_>> {
        let crowd = self.get::<Crowd>();
        let (kind, entity) = (&self.rule_set()[crowd.kind(id)?], crowd.entity(id)?);
        Some(Sighting {
            id,
            at: self.part::<Position>(entity).0,
            kind,
            state: kind.state(self.part::<Mind>(entity).state),
            health: *self.part(entity),
            carried: self.part(entity),
            effects: self.part(entity),
            leads: *self.part::<Pack>(entity) == Pack::Leads,
            deed: self.part::<Mind>(entity).deed,
            who: *self.part(entity),
            weights: self.part(entity),
            memory: self.part(entity),
        })
    }

    /// The monsters in view that could get at the player, by ways that the player knows of.
    pub(crate) fn threats(&self) -> Vec<Sighting<'_>> {
        let (rules, player) = (self.rule_set(), self.player_at());
        let mut approaches: Vec<Option<Field>> = vec![None; rules.ways.len()];
        let mut threats = self.sightings(false);
        threats.retain(|seen| {
            let way = seen.effects.way(seen.who, rules);
            let step = |at: Cell, next: Cell| {
                let open =
                    next == player || self.knowledge().terrain(next).is_some_and(|it| rules[way].crosses(it));
                (open && self.knowledge().ground.adjoins(at, next)).then_some(next)
            };
            let stands =
                rules[way].crosses(self.terrain(seen.at)) || self.get::<Ground>().adjoins(seen.at, player);
            if stands && flight(self.get(), seen.at, player).try_fold(seen.at, step) == Some(player) {
                return true;
            }
            let approach = approaches[usize::from(way.0)].get_or_insert_with(|| {
                let mut field = Field::new();
                field.fill(
                    &self.knowledge().ground.grid(Moves::Eight, |terrain| rules[way].tile(terrain)),
                    [Goal::at(player)],
                );
                field
            });
            let shoots = seen.kind.shot_damage().is_some();
            approach.get(seen.at).is_some()
                || (shoots && flight(self.get(), seen.at, player).last() == Some(player))
        });
        threats
    }

    pub(crate) fn refuse_beside_threat(&self) -> Result<(), Refusal> {
        match self.threats().first().filter(|threat| threat.at.steps_to(self.player_at()) <= 1) {
            Some(threat) => Err(format!("Not with the {} beside you.", threat.kind.name).into()),
            None => Ok(()),
        }
    }

    /// Walking up to something hostile gives it the first blow, which must be the player's choice.
    pub(crate) fn refuse_to_meet_threat(&self, next: Cell) -> Result<(), Refusal> {
        match self
            .threats()
            .iter()
            .find(|threat| threat.at.steps_to(next) <= 1 && self.mood(threat) == Mood::Hostile)
        {
            Some(threat) => {
                Err(format!("The {} is too close. Wait for it, or step by hand.", threat.kind.name).into())
            }
            None => Ok(()),
        }
    }

    /// Its stance, unless the player stands where one of its acts would strike.
    pub(crate) fn mood(&self, seen: &Sighting) -> Mood {
        let lashes_out =
            || seen.state.acts.iter().any(|act| matches!(act, ListedAct::Attack | ListedAct::Steal(_)));
        match self.stance(seen) {
            stance @ (Mood::Asleep | Mood::Busy) => stance,
            _ if self.get::<Ground>().adjoins(seen.at, self.player_at()) && lashes_out() => Mood::Hostile,
            stance => stance,
        }
    }

    /// What its wants say.
    pub(crate) fn stance(&self, seen: &Sighting) -> Mood {
        let lead = seen.weights.0.iter().find(|want| want.range().is_none());
        let leads_to =
            |maps: &[Builtin]| lead.is_some_and(|lead| maps.iter().any(|map| map.id() == lead.map()));
        let minds_player = lead.map(|lead| &self.rule_set()[lead.map()]).is_some_and(|map| {
            map.hunts_player || map.marks.iter().any(|&mark| self.player::<Effects>().has(mark))
        });
        if seen.state.is_asleep() {
            Mood::Asleep
        } else if seen.effects.has(Effect::Busy) {
            Mood::Busy
        } else if minds_player && lead.is_some_and(|lead| lead.attracts())
            || leads_to(&[Builtin::Shot, Builtin::Attacker])
        {
            Mood::Hostile
        } else if seen
            .weights
            .0
            .iter()
            .any(|want| self.rule_set()[want.map()].hunts_player && !want.attracts())
        {
            Mood::Afraid
        } else if leads_to(&[Builtin::LastSeen, Builtin::Noise]) {
            Mood::Searching
        } else {
            Mood::Calm
        }
    }
}
