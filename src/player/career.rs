//! What lasts the whole run: the player's calling and boons, the rung, and the monsters' temperaments.

use bevy::prelude::*;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::stairs::Place;
use super::tempers::Temper;
use super::view::RunView;
use crate::dungeon::stream;
use crate::field::Cell;
use crate::rules::{Calling, Effect, EffectDef, KindId, RuleSet, Trigger};
use crate::world::{Clock, CreatureId, Effects, Happening, Stage, outcomes, triggers};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Career {
    pub calling: Option<String>,
    /// The boons of which one may be taken, until the next descent.
    pub offer: Vec<Effect>,
    /// The boons that feats had opened when the run began.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opened: Vec<Effect>,
    #[serde(default, skip_serializing_if = "num_traits::Zero::is_zero")]
    pub rung: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tempers: Vec<Temper>,
    /// The date, if it is a daily run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<String>,
}

impl Career {
    fn calling<'r>(&self, rules: &'r RuleSet) -> Option<&'r Calling> {
        rules.calling_named(self.calling.as_ref()?).ok()
    }

    /// Gives a monster its kind's temperament and the rules of the rungs. They go first, so that any other
    /// effect has the last word.
    pub fn imprint(&self, effects: &mut Effects, id: KindId, rules: &RuleSet) {
        let tempers = self.tempers.iter().filter(|it| it.kind == rules[id].name).map(|it| it.effect);
        let rungs = rules.ladder().take(self.rung as usize).filter(|it| it.is_suited_to(id, &rules[id]));
        for effect in tempers.chain(rungs.map(|it| it.name)) {
            if !effects.has(effect) && rules.effect(effect).is_some() {
                effects.0.insert(0, (effect, Effects::FOR_EVER));
            }
        }
    }

    /// Whether a monster under these has a temperament that the player has yet to learn.
    #[cfg(feature = "window")]
    pub fn is_puzzled_by(&self, effects: &Effects) -> bool {
        self.tempers.iter().any(|temper| !temper.is_known && effects.has(temper.effect))
    }

    /// Each is of a different family while there are any, and the first suits the calling.
    pub fn draw_offer(&mut self, held: &Effects, rules: &RuleSet, clock: Clock) {
        let is_open = |boon: &EffectDef| boon.opened_by.is_none() || self.opened.contains(&boon.name);
        let mut left: Vec<&EffectDef> =
            rules.effects.iter().filter(|it| it.is_boon() && is_open(it) && !held.has(it.name)).collect();
        left.shuffle(&mut stream(clock.seed, "boons", clock.depth));
        let own = self.calling(rules).map_or(&[][..], |calling| &calling.tricks);
        let mut drawn: Vec<&EffectDef> = Vec::new();
        while drawn.len() < rules.game.boons.0 as usize && !left.is_empty() {
            let suits = |boon: &&EffectDef| match drawn[..] {
                [] => boon.trick.is_some_and(|trick| own.contains(&trick)),
                _ => drawn.iter().all(|other| other.trick != boon.trick),
            };
            drawn.push(left.remove(left.iter().position(suits).unwrap_or(0)));
        }
        self.offer = drawn.iter().map(|boon| boon.name).collect();
    }

    pub fn take(&mut self, boon: Effect, stage: &mut Stage) {
        self.offer.clear();
        if let Some(mut it) = stage.creature_mut(CreatureId::PLAYER) {
            it.effects.grant(boon, Effects::FOR_EVER);
        }
        stage.record(CreatureId::PLAYER, Happening::Chose(boon));
        let rules = stage.rules.clone();
        let own = rules.effect(boon).into_iter().flat_map(|it| &it.on.0);
        for (_, outcomes) in own.filter(|(trigger, _)| *trigger == Trigger::Arrival) {
            outcomes::undergo(stage, CreatureId::PLAYER, outcomes);
        }
        triggers::trigger(stage, CreatureId::PLAYER, Trigger::Boon, CreatureId::PLAYER);
    }
}

pub(crate) fn calling(run: &RunView) -> Option<&Calling> {
    run.get::<Career>().calling(run.rule_set())
}

/// The stairs that win a daily run lead to no depth of it.
pub(crate) fn depth_reached(run: &RunView) -> u32 {
    let daily = run.rule_set().game.daily.filter(|_| run.get::<Career>().daily.is_some());
    daily.map_or(run.clock().depth, |depths| run.clock().depth.min(depths.most))
}

pub(crate) fn boons_offered(run: &RunView) -> Vec<&EffectDef> {
    run.get::<Career>().offer.iter().filter_map(|&boon| run.rule_set().effect(boon)).collect()
}

/// `name` is as the rules write it, or as the player reads it.
pub(super) fn offered(run: &RunView, name: &str) -> Result<Effect, Refusal> {
    let (offer, name) = (boons_offered(run), name.to_lowercase().replace('_', " "));
    let boon = offer.iter().find(|boon| boon.name.name() == name);
    let boon = boon.ok_or_else(|| format!("No boon of {name} is on offer."))?;
    obstacle(run).map_or(Ok(boon.name), |reason| Err(reason.into()))
}

/// Where the boons on offer are to be had. On a level with no shrine, that is anywhere.
pub(crate) fn shrine(run: &RunView) -> Option<Cell> {
    run.get::<Place>().shrine.filter(|_| !run.get::<Career>().offer.is_empty())
}

/// Why no boon of the offer can be taken just now.
pub(crate) fn obstacle(run: &RunView) -> Option<&'static str> {
    if shrine(run)? != run.player_at() {
        return Some("The boon is taken at the shrine.");
    }
    run.is_kept_from_escaping().then_some("The shrine is silent while you are hunted.")
}
