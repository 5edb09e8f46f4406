//! The monsters as they show: their mood, and which of them are a threat.

use super::action::Refusal;
use super::view::RunView;
use crate::attractors::{MapWant, Mark};
use crate::dungeon::{Ground, flight};
use crate::field::{Area, Cell, Field, Goal, Moves};
use crate::mind::{ActionKind, Mind};
use crate::rules::{Builtin, Effect, Faculty, Kind, MapId, RuleSet, State, Way};
use crate::steering::Weights;
use crate::world::{ActorId, Being, Carried, Crowd, Effects, Health, Pack, Sight};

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
    pub weights: &'a Weights,
    pub body: Being<'a>,
    pub is_ally: bool,
    /// Whether it has the player for a foe.
    pub is_foe: bool,
    /// The kind of its quarry, if that is a monster.
    pub quarry: Option<&'a Kind>,
}

/// A state's bearing on the player, read off its wants and acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Mood {
    Asleep,
    Hostile,
    Searching,
    Afraid,
    Busy,
    /// On the player's side.
    Friendly,
    Calm,
}

impl Sighting<'_> {
    /// As in "the goblin is looting".
    pub fn doing(&self) -> String {
        let stunning =
            self.effects.each(self.body.rules).rfind(|effect| effect.prevents.contains(&Faculty::Acting));
        match (stunning, self.body.wind_up()) {
            (Some(effect), _) if effect.name == Effect::BUSY => self.body.memory.occupation.name().into(),
            (Some(effect), _) => effect.name.name(),
            (_, Some((_, wind_up))) => format!("winding up to {}", wind_up.ability),
            _ => self.said_of_state(self.state),
        }
    }

    /// The turns until it lets go of what it winds up, or can act and step again.
    #[cfg(feature = "window")]
    pub fn timer(&self, turn: u32) -> Option<u32> {
        let holds = |effect: &&crate::rules::EffectDef| {
            effect.prevents.iter().any(|it| matches!(it, Faculty::Acting | Faculty::Stepping))
        };
        let held =
            self.effects.each(self.body.rules).filter(holds).filter_map(|it| self.effects.left(it.name));
        let wind_up = self.body.wind_up().map(|(_, wind_up)| wind_up.due.saturating_sub(turn));
        wind_up.or(held.max()).filter(|&turns| turns < Effects::AS_GOOD_AS_FOR_EVER)
    }

    pub fn said_of_state(&self, state: &State) -> String {
        if state.concerns_quarry() { self.said_of_quarry(&state.doing) } else { state.doing.clone() }
    }

    /// The rules say "you", which stands for whoever its quarry is.
    pub fn said_of_quarry(&self, text: &str) -> String {
        let name = |word: &str| match (word, self.quarry) {
            ("you", Some(quarry)) => format!("the {}", quarry.name),
            ("your", Some(quarry)) => format!("the {}'s", quarry.name),
            ("you", None) if !self.is_foe => "its foe".into(),
            ("your", None) if !self.is_foe => "its foe's".into(),
            _ => word.into(),
        };
        text.split(' ').map(name).collect::<Vec<_>>().join(" ")
    }

    pub fn is_unaware(&self) -> bool {
        self.body.is_unaware()
    }

    pub fn way<'r>(&self, rules: &'r RuleSet) -> &'r Way {
        &rules[self.effects.way(self.body.who, rules)]
    }

    /// Whether it now has a positive want for a map that passes `test`.
    pub fn wants(&self, test: impl Fn(MapId) -> bool) -> bool {
        self.weights.0.iter().any(|want| want.attracts() && test(want.map()))
    }
}

impl RunView {
    /// The monsters in the player's sight, or all of them, nearest first.
    pub(crate) fn sightings(&self, all: bool) -> Vec<Sighting<'_>> {
        let near = Area::around(self.player_at(), self.rule_set().farthest_sight());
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
        let world = self.situation();
        let (body, entity) = (world.being(id)?, world.crowd.entity(id)?);
        let (kind, mind) = (body.kind()?, self.part::<Mind>(entity));
        Some(Sighting {
            id,
            at: body.at,
            kind,
            state: kind.state(mind.state),
            health: *body.health,
            carried: body.carried,
            effects: body.effects,
            leads: *self.part::<Pack>(entity) == Pack::Leads,
            deed: mind.deed,
            weights: self.part(entity),
            body,
            is_ally: world.is_ally(id),
            is_foe: world.is_foe(&body, ActorId::PLAYER),
            quarry: body
                .memory
                .quarry
                .and_then(|quarry| world.crowd.kind(quarry))
                .map(|kind| &world.rules[kind]),
        })
    }

    /// The monsters in view that could get at the player, by ways that the player knows of.
    pub(crate) fn threats(&self) -> Vec<Sighting<'_>> {
        let (rules, player) = (self.rule_set(), self.player_at());
        let mut approaches: Vec<Option<Field>> = vec![None; rules.ways.len()];
        let mut threats = self.sightings(false);
        threats.retain(|seen| seen.is_foe || self.stance(seen) == Mood::Hostile);
        threats.retain(|seen| {
            let shoots =
                seen.kind.abilities.iter().any(|ability| ability.range.most > 1 && !ability.is_kindly());
            if shoots && flight(self.get(), seen.at, player).last() == Some(player) {
                return true;
            } else if seen.kind.fixed {
                return self.get::<Ground>().adjoins(seen.at, player);
            }
            let way = seen.effects.way(seen.body.who, rules);
            let step = |at: Cell, next: Cell| {
                let open = next == player
                    || self.knowledge().terrain_id(next).is_some_and(|it| rules[way].crosses(it));
                (open && self.knowledge().ground.adjoins(at, next)).then_some(next)
            };
            let stands = rules[way].crosses(self.ground().id(seen.at))
                || self.get::<Ground>().adjoins(seen.at, player);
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
            approach.get(seen.at).is_some()
        });
        threats
    }

    /// The threats that are not asleep, busy or running away.
    pub(crate) fn active_threats(&self) -> Vec<Sighting<'_>> {
        let mut threats = self.threats();
        threats.retain(|threat| matches!(self.mood(threat), Mood::Hostile | Mood::Searching | Mood::Calm));
        threats
    }

    #[cfg(feature = "window")]
    pub(crate) fn is_pursued(&self) -> bool {
        self.threats().iter().any(|threat| matches!(self.mood(threat), Mood::Hostile | Mood::Searching))
    }

    pub(crate) fn refuse_beside_threat(&self) -> Result<(), Refusal> {
        match self.active_threats().first().filter(|threat| threat.at.steps_to(self.player_at()) <= 1) {
            Some(threat) => Err(format!("Not with the {} beside you.", threat.kind.name).into()),
            None => Ok(()),
        }
    }

    /// Walking up to a foe that is about gives it the first blow, which must be the player's choice.
    pub(crate) fn refuse_to_meet_threat(&self, next: Cell) -> Result<(), Refusal> {
        match self.active_threats().iter().find(|threat| threat.at.steps_to(next) <= 1) {
            Some(threat) => {
                Err(format!("The {} is too close. Wait for it, or step by hand.", threat.kind.name).into())
            }
            None => Ok(()),
        }
    }

    /// Its stance, unless the player stands where one of its acts would strike.
    pub(crate) fn mood(&self, seen: &Sighting) -> Mood {
        let lashes_out = || seen.is_foe && seen.state.lashes_out;
        match self.stance(seen) {
            stance @ (Mood::Asleep | Mood::Busy) => stance,
            _ if self.get::<Ground>().adjoins(seen.at, self.player_at()) && lashes_out() => Mood::Hostile,
            stance => stance,
        }
    }

    /// What its wants say.
    pub(crate) fn stance(&self, seen: &Sighting) -> Mood {
        let (world, player) = (self.situation(), self.me());
        let lead = seen.weights.iter().find(|want| want.range().is_none());
        let after_player = seen.is_foe && seen.quarry.is_none();
        let leads_to = |maps: &[Builtin]| lead.is_some_and(|lead| lead.map().is_one_of(maps));
        let is_for_player = |map: MapId| match map.is_one_of(&[Builtin::Quarry, Builtin::Foes]) {
            true => after_player,
            false => {
                world.rules[map].prey.iter().any(|who| world.matches(world.viewer(&seen.body), who, &player))
            }
        };
        if seen.is_ally {
            Mood::Friendly
        } else if seen.state.is_asleep() {
            Mood::Asleep
        } else if seen.body.is_kept_from(Faculty::Acting) {
            Mood::Busy
        } else if lead
            .is_some_and(|lead| lead.attracts() && !lead.is(Mark::Passive) && is_for_player(lead.map()))
            || (after_player
                && (leads_to(&[Builtin::Shot, Builtin::Attacker]) || seen.body.wind_up().is_some()))
        {
            Mood::Hostile
        } else if seen.weights.iter().any(|want| !want.attracts() && is_for_player(want.map())) {
            Mood::Afraid
        } else if (after_player && leads_to(&[Builtin::LastSeen])) || leads_to(&[Builtin::Noise]) {
            Mood::Searching
        } else {
            Mood::Calm
        }
    }
}
