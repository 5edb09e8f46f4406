//! The monsters as they show: their mood, and which of them are a threat.

use super::action::Refusal;
use super::view::RunView;
use crate::attractors::Wants;
use crate::dungeon::{Ground, flight};
use crate::field::{Area, Cell, Field, Goal, Moves};
use crate::rules::{Builtin, Effect, EffectDef, Faculty, Guise, Kind, MapId, RuleSet, State, Way};
use crate::world::{Carried, Creature, CreatureId, Crowd, Effects, Health, Monster, Pack, Sight, Verb};

#[derive(Clone, Copy)]
pub(crate) struct Sighting<'a> {
    pub id: CreatureId,
    pub at: Cell,
    pub kind: &'a Kind,
    pub guise: Guise<'a>,
    pub state: &'a State,
    pub health: Health,
    pub carried: &'a Carried,
    pub effects: &'a Effects,
    pub leads: bool,
    pub deed: Verb,
    pub wants: Wants<'a>,
    pub creature: Creature<'a>,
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
            self.effects.each(self.creature.rules).rfind(|effect| effect.prevents.contains(&Faculty::Acting));
        match (stunning, self.creature.wind_up()) {
            (Some(effect), _) if effect.name == Effect::BUSY => self.creature.memory.occupation.name().into(),
            (Some(effect), _) => effect.title(),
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
            self.effects.each(self.creature.rules).filter(holds).filter_map(|it| self.effects.left(it.name));
        let wind_up = self.creature.wind_up().map(|(_, wind_up)| wind_up.due.saturating_sub(turn));
        wind_up.or(held.max()).filter(|&turns| turns < Effects::AS_GOOD_AS_FOR_EVER)
    }

    /// An effect that has given it another lead has the last word, since the state no longer says where it is going.
    pub fn said_of_state(&self, state: &State) -> String {
        if std::ptr::eq(state, self.state)
            && let Some((map, attracts)) = self.lead_by_effect()
        {
            let verb = if attracts { "drawn to" } else { "shunning" };
            let words = format!("{verb} {}", self.creature.rules[map].about.trim_start_matches("to be "));
            return if map.concerns_quarry() { self.said_of_quarry(&words) } else { words };
        }
        if let Some(doing) = self.creature.redirection_of_lead(state).and_then(|effect| effect.doing.clone())
        {
            return doing;
        }
        if state.concerns_quarry() { self.said_of_quarry(&state.doing) } else { state.doing.clone() }
    }

    /// The map that an effect has put first or turned round, and whether it now attracts.
    fn lead_by_effect(&self) -> Option<(MapId, bool)> {
        if self.state.is_asleep() || self.state.overrules {
            return None;
        }
        let effects = || self.effects.each(self.creature.rules);
        if let Some(added) = effects().rev().flat_map(|it| &it.wants).find(|want| want.range.is_none()) {
            return Some((added.map.id, added.weight.most.0 > 0));
        }
        let own = self.state.foremost()?;
        let scales = effects().flat_map(|it| &it.scales.0);
        let flips = scales.filter(|(map, factor)| map.id.is_none_or(|id| id == own.map.id) && factor.0 < 0);
        (flips.count() % 2 == 1).then_some((own.map.id, own.weight.most.0 < 0))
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

    /// Whether an effect has it in a state that is not its own.
    pub fn is_compelled(&self) -> bool {
        self.kind.compulsions.iter().any(|it| it.state == self.creature.mind.state)
    }

    /// Whether an effect holds it in place and out of every quarrel.
    pub fn is_captive(&self) -> bool {
        let holds =
            |effect: &EffectDef| effect.side.is_some() && effect.prevents.contains(&Faculty::Stepping);
        !self.is_foe && self.effects.each(self.creature.rules).any(holds)
    }

    pub fn is_unaware(&self) -> bool {
        self.creature.is_unaware()
    }

    /// Whether it now has a positive want for a map that passes `test`.
    #[cfg(feature = "window")]
    pub fn wants(&self, test: impl Fn(MapId) -> bool) -> bool {
        self.wants.iter().any(|term| term.want.attracts() && test(term.motive.map))
    }

    pub fn way<'r>(&self, rules: &'r RuleSet) -> &'r Way {
        &rules[self.effects.way(self.creature.who, rules)]
    }
}

/// The monsters in the player's sight, or all of them, nearest first.
pub(crate) fn sightings(run: &RunView, all: bool) -> Vec<Sighting<'_>> {
    let all = all || run.is_on_show();
    let near = Area::around(run.player_at(), run.rule_set().farthest_sight());
    let mut found = sightings_in(run, if all { run.area() } else { near }, all);
    found.sort_by_key(|seen| (seen.at.steps_to(run.player_at()), seen.id));
    found
}

pub(crate) fn sightings_in(run: &RunView, area: Area, unseen_too: bool) -> Vec<Sighting<'_>> {
    let mut found = Vec::new();
    run.get::<Crowd>().visit(area, |cell, id| {
        found.extend(if unseen_too { sighting(run, id) } else { sighting_at(run, cell) });
    });
    found
}

pub(crate) fn sighting_at(run: &RunView, cell: Cell) -> Option<Sighting<'_>> {
    if !run.get::<Sight>().player_sees(cell) && !run.is_on_show() {
        return None;
    }
    sighting(run, run.get::<Crowd>().at(cell)?).filter(|it| !it.creature.is_disguised())
}

pub(crate) fn sighting(run: &RunView, id: CreatureId) -> Option<Sighting<'_>> {
    let world = run.situation();
    let Monster { creature, kind, state, .. } = world.monster(id)?;
    Some(Sighting {
        id,
        at: creature.at,
        kind,
        guise: kind.guise(creature.form()),
        state,
        health: *creature.health,
        carried: creature.carried,
        effects: creature.effects,
        leads: *creature.pack == Pack::Leads,
        deed: creature.mind.deed,
        wants: Wants::of(&run.world, creature.entity),
        creature,
        is_ally: world.is_ally(id),
        is_foe: world.is_foe(&creature, CreatureId::PLAYER),
        quarry: creature
            .memory
            .quarry
            .and_then(|quarry| world.crowd.kind(quarry))
            .map(|kind| &world.rules[kind]),
    })
}

/// The monsters in view that could get at the player, by ways that the player knows of.
pub(crate) fn threats(run: &RunView) -> Vec<Sighting<'_>> {
    let (rules, player) = (run.rule_set(), run.player_at());
    let mut approaches: Vec<Option<Field>> = vec![None; rules.ways.len()];
    let mut threats = sightings(run, false);
    threats.retain(|seen| seen.is_foe || stance(run, seen) == Mood::Hostile);
    threats.retain(|seen| {
        let shoots = seen.kind.abilities.iter().any(|ability| ability.range.most > 1 && !ability.is_kindly());
        if shoots && flight(run.get(), seen.at, player).last() == Some(player) {
            return true;
        } else if seen.kind.fixed {
            return run.get::<Ground>().adjoins(seen.at, player);
        }
        let way = seen.effects.way(seen.creature.who, rules);
        let step = |at: Cell, next: Cell| {
            let open =
                next == player || run.knowledge().terrain_id(next).is_some_and(|it| rules[way].crosses(it));
            (open && run.knowledge().ground.adjoins(at, next)).then_some(next)
        };
        let stands =
            rules[way].crosses(run.ground().id(seen.at)) || run.get::<Ground>().adjoins(seen.at, player);
        if stands && flight(run.get(), seen.at, player).try_fold(seen.at, step) == Some(player) {
            return true;
        }
        let approach = approaches[usize::from(way.0)].get_or_insert_with(|| {
            let mut field = Field::new();
            field.fill(
                &run.knowledge().ground.grid(Moves::Eight, |terrain| rules[way].tile(terrain)),
                [Goal::at(player)],
            );
            field
        });
        approach.get(seen.at).is_some()
    });
    threats
}

/// The threats that are not asleep, busy or running away.
pub(crate) fn active_threats(run: &RunView) -> Vec<Sighting<'_>> {
    let mut threats = threats(run);
    threats.retain(|threat| matches!(mood(run, threat), Mood::Hostile | Mood::Searching | Mood::Calm));
    threats
}

pub(crate) fn refuse_beside_threat(run: &RunView) -> Result<(), Refusal> {
    match active_threats(run).iter().find(|threat| run.ground().adjoins(threat.at, run.player_at())) {
        Some(threat) => Err(format!("Not with the {} beside you.", threat.guise.name).into()),
        None => Ok(()),
    }
}

/// Walking up to a foe that is about gives it the first blow, which must be the player's choice.
pub(crate) fn refuse_to_meet_threat(run: &RunView, next: Cell) -> Result<(), Refusal> {
    match active_threats(run).iter().find(|threat| threat.at == next || run.ground().adjoins(threat.at, next))
    {
        Some(threat) => {
            Err(format!("The {} is too close. Wait for it, or step by hand.", threat.guise.name).into())
        }
        None => Ok(()),
    }
}

/// Its stance, unless the player stands where one of its acts would strike.
pub(crate) fn mood(run: &RunView, seen: &Sighting) -> Mood {
    let lashes_out = || seen.is_foe && seen.state.lashes_out;
    match stance(run, seen) {
        stance @ (Mood::Asleep | Mood::Busy) => stance,
        _ if run.get::<Ground>().adjoins(seen.at, run.player_at()) && lashes_out() => Mood::Hostile,
        stance => stance,
    }
}

/// What its wants say.
pub(crate) fn stance(run: &RunView, seen: &Sighting) -> Mood {
    let (world, player) = (run.situation(), run.me());
    let lead = seen.wants.foremost();
    let after_player = seen.is_foe && seen.quarry.is_none();
    let leads_to = |maps: &[Builtin]| lead.is_some_and(|lead| lead.motive.map.is_one_of(maps));
    let is_for_player = |map: MapId| {
        if map.is_one_of(&[Builtin::Quarry, Builtin::Foes]) {
            return after_player;
        }
        world.rules[map].prey.iter().any(|who| world.matches(world.viewer(&seen.creature), who, &player))
    };
    if seen.is_ally {
        Mood::Friendly
    } else if seen.state.is_asleep() {
        Mood::Asleep
    } else if seen.creature.is_kept_from(Faculty::Acting) {
        Mood::Busy
    } else if lead.is_some_and(|lead| lead.is_grasping() && is_for_player(lead.motive.map))
        || (after_player
            && (leads_to(&[Builtin::Shot, Builtin::Attacker]) || seen.creature.wind_up().is_some()))
    {
        Mood::Hostile
    } else if seen.wants.iter().any(|term| !term.want.attracts() && is_for_player(term.motive.map)) {
        Mood::Afraid
    } else if (after_player && leads_to(&[Builtin::LastSeen])) || leads_to(&[Builtin::Noise]) {
        Mood::Searching
    } else {
        Mood::Calm
    }
}
