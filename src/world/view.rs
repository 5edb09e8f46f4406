//! One creature, to be read and not changed.

use std::ops::Deref;

use bevy::prelude::*;

use super::creature::{CreaturePartsItem, CreaturePartsReadOnlyItem};
use super::notes::WindUp;
use super::{
    Carried, CreatureId, Effects, Health, Identity, Memory, Mind, Notebook, Occupation, Pack, Senses,
};
use crate::dungeon::Ground;
use crate::field::Cell;
use crate::rules::{Ability, Effect, EffectDef, Faculty, Form, Kind, RuleSet, State, Way, WayId};

/// The player or a monster.
#[derive(Clone, Copy)]
pub(crate) struct Creature<'a> {
    pub entity: Entity,
    pub who: Identity,
    pub at: Cell,
    pub health: &'a Health,
    pub carried: &'a Carried,
    pub effects: &'a Effects,
    pub memory: &'a Memory,
    pub senses: &'a Senses,
    pub notes: &'a Notebook,
    pub mind: &'a Mind,
    pub pack: &'a Pack,
    pub rules: &'a RuleSet,
}

/// A creature that is known not to be the player.
#[derive(Clone, Copy)]
pub(crate) struct Monster<'a> {
    pub creature: Creature<'a>,
    pub kind: &'a Kind,
    pub state: &'a State,
    /// How it moves now. An ally keeps off whatever would hurt it, and so does one that flees.
    pub way: WayId,
}

impl Monster<'_> {
    /// 0 is deaf.
    #[inline]
    pub fn hearing(&self) -> u32 {
        if self.is_kept_from(Faculty::Hearing) { 0 } else { self.kind.hearing }
    }
}

impl<'a> Deref for Monster<'a> {
    type Target = Creature<'a>;

    fn deref(&self) -> &Creature<'a> {
        &self.creature
    }
}

impl<'a> Creature<'a> {
    #[inline]
    pub fn new<'w: 'a>(parts: CreaturePartsReadOnlyItem<'w, '_>, rules: &'a RuleSet) -> Self {
        let CreaturePartsReadOnlyItem {
            entity,
            who: &who,
            at,
            health,
            carried,
            effects,
            memory,
            senses,
            notes,
            mind,
            pack,
        } = parts;
        Self { entity, who, at: at.0, health, carried, effects, memory, senses, notes, mind, pack, rules }
    }

    /// A look at one that is about to be changed.
    #[inline]
    pub fn of(parts: &'a CreaturePartsItem, rules: &'a RuleSet) -> Self {
        let CreaturePartsItem {
            entity,
            who,
            at,
            health,
            carried,
            effects,
            memory,
            senses,
            notes,
            mind,
            pack,
        } = parts;
        Self {
            entity: *entity,
            who: **who,
            at: at.0,
            health,
            carried,
            effects,
            memory,
            senses,
            notes,
            mind,
            pack,
            rules,
        }
    }

    /// `None` for the player.
    #[inline(always)]
    pub fn as_monster(self) -> Option<Monster<'a>> {
        let (kind, way) = (self.kind()?, self.effects.way(self.who, self.rules));
        let state = kind.state(self.mind.state);
        let is_ally = self.effects.side(self.who, self.memory, self.rules) == self.rules.sides.player;
        let way = if is_ally || self.flees(state) { self.rules[way].cautious } else { way };
        Some(Monster { creature: self, kind, state, way })
    }

    /// `None` for the player.
    #[inline]
    pub fn kind(&self) -> Option<&'a Kind> {
        self.who.kind.map(|kind| &self.rules[kind])
    }

    #[inline]
    pub fn way(&self) -> &'a Way {
        &self.rules[self.effects.way(self.who, self.rules)]
    }

    #[inline]
    pub fn is_kept_from(&self, faculty: Faculty) -> bool {
        let rooted = matches!(faculty, Faculty::Stepping | Faculty::BeingShoved)
            && self.kind().is_some_and(|kind| kind.fixed);
        rooted || self.effects.prevent(faculty, self.rules)
    }

    /// `None` for the player.
    #[inline]
    pub fn state(&self) -> Option<&'a State> {
        Some(self.kind()?.state(self.mind.state))
    }

    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.state().is_some_and(State::is_asleep)
    }

    /// The newest effect's, or else its state's.
    #[inline]
    pub fn form(&self) -> Option<&'a Form> {
        let state = self.state()?;
        self.effects.each(self.rules).rev().find_map(|effect| effect.form.as_ref()).or(state.form.as_ref())
    }

    /// Whether it passes for an item, or for nothing.
    #[inline]
    pub fn is_disguised(&self) -> bool {
        matches!(self.form(), Some(Form::Item(_) | Form::Nothing))
    }

    /// Whether it runs from something in this state, as the state stands or as an effect has rewritten it.
    #[inline]
    pub fn flees(&self, state: &State) -> bool {
        state.flees || self.effects.each(self.rules).any(|effect| effect.puts_to_flight(state))
    }

    /// Whether it is on terrain that it cannot cross.
    #[inline]
    pub fn is_stranded(&self, ground: &Ground) -> bool {
        !self.way().crosses(ground.id(self.at))
    }

    /// Open to a harder blow, and to a shove however heavy it is.
    pub fn is_unaware(&self) -> bool {
        self.is_asleep() || self.is_kept_from(Faculty::Acting)
    }

    /// Whether it is too heavy to be moved by force just now.
    pub fn stands_firm(&self) -> bool {
        self.kind().is_some_and(|kind| kind.heavy) && !self.is_unaware()
    }

    /// Kept from acting, and not by its own choice, so that it does not think either.
    #[inline]
    pub fn is_dazed(&self) -> bool {
        let chosen =
            |effect: &EffectDef| effect.name == Effect::BUSY && self.memory.occupation != Occupation::Dazed;
        self.effects
            .each(self.rules)
            .any(|effect| effect.prevents.contains(&Faculty::Acting) && !chosen(effect))
    }

    /// `base`, with what its effects add.
    #[inline]
    pub fn adjusted(&self, base: u32, by: impl Fn(&EffectDef) -> i32) -> u32 {
        base.saturating_add_signed(self.effects.each(self.rules).map(by).sum())
    }

    #[inline]
    pub fn sight(&self) -> u32 {
        match self.kind() {
            Some(kind) => self.adjusted(kind.sight, |effect| effect.sight.0).min(kind.sight),
            None => self.rules.game.player.sight.0,
        }
    }

    /// `sight`, or less if an effect allows less.
    #[inline]
    pub fn within_sight_limits(&self, sight: u32) -> u32 {
        self.effects.each(self.rules).filter_map(|effect| Some(effect.sight_at_most?.0)).fold(sight, u32::min)
    }

    /// The effect that sends it elsewhere than the lead of `state` would.
    pub fn redirection_of_lead(&self, state: &State) -> Option<&'a EffectDef> {
        let lead = state.foremost().filter(|want| want.weight.most.0 > 0 && !state.overrules)?;
        self.effects.redirection(lead.map.id, self.rules).map(|(effect, _)| effect)
    }

    /// Whether it would be after a foe, but an effect keeps it elsewhere.
    pub fn is_held_back(&self) -> bool {
        self.state().is_some_and(|state| state.pursues && self.redirection_of_lead(state).is_some())
    }

    /// Whether its state is after a foe, and nothing has given it a lead that comes first.
    pub fn is_hunting(&self) -> bool {
        let mut added = self.effects.each(self.rules).flat_map(|effect| &effect.wants);
        !self.is_unaware()
            && self.state().is_some_and(|state| {
                state.pursues && (state.overrules || added.all(|want| want.range.is_some()))
            })
    }

    /// What it is winding up, unless that has been spoilt.
    #[inline]
    pub fn wind_up(&self) -> Option<(usize, &'a WindUp)> {
        let wind_up = self
            .notes
            .wind_up
            .as_deref()
            .filter(|it| it.from == self.at && !self.is_kept_from(Faculty::Acting))?;
        let abilities = &self.kind()?.abilities;
        let number = abilities.iter().position(|ability| ability.name == wind_up.ability)?;
        let is_held = abilities[number].moves_user() && self.is_kept_from(Faculty::Stepping);
        (!is_held).then_some((number, wind_up))
    }

    pub fn is_ready(&self, ability: &Ability, turn: u32) -> bool {
        self.notes.ready_on(&ability.name) <= turn
            && ability.ammo.as_ref().is_none_or(|ammo| self.carried.count(ammo.id) > 0)
    }

    /// Whether its quarry is the player, or it has none.
    #[inline]
    pub fn is_after_player(&self) -> bool {
        self.memory.quarry.is_none_or(|quarry| quarry == CreatureId::PLAYER)
    }
}
