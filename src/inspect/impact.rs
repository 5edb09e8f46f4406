//! What a missile would do where it comes down.

use std::collections::BTreeSet;

use super::foresight::{after, cost_of};
use super::lookahead::LARGEST_COPIED_WHOLE;
use super::{Lookahead, Preview, Scope, name_of};
use crate::dungeon::Span;
use crate::game::Game;
use crate::player::deeds::missiles;
use crate::player::{Action, RunView, deeds, sighting};
use crate::rules::{Effect, EffectDef, Outcome};
use crate::world::{Creature, CreatureId, Happening, Identity, damage_dealt};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Impact {
    /// The monster that it would hit, and for how much.
    pub struck: Option<(Identity, Span)>,
    pub effects: Vec<(Identity, Effect)>,
    /// The terrain would swallow it.
    pub is_lost: bool,
    /// The health that the player would lose in that turn, to the missile or to anything else.
    pub cost: Span,
}

pub(super) fn damage_among(outcomes: &[Outcome]) -> Option<Span> {
    outcomes.iter().find_map(|outcome| match *outcome {
        Outcome::Damage(damage) | Outcome::Harm(damage) => Some(damage),
        Outcome::Wound(amount) => Some(Span::new(amount.0, amount.0)),
        _ => None,
    })
}

/// What `roll` comes to, after effects, surprise and armour.
pub(super) fn wound(run: &RunView, roll: Span, by: &Creature, on: &Creature, unaware: bool) -> Span {
    let factor = if unaware { run.rule_set().game.unaware_damage_factor.0 } else { 1 };
    multiplied_wound(run, roll, by, on, factor)
}

/// What the player's weapon would do to one that is unaware.
pub(crate) fn ambush(run: &RunView, on: &Creature) -> Span {
    let weapon = run.weapon();
    multiplied_wound(run, weapon.damage, &run.me(), on, weapon.ambush)
}

fn multiplied_wound(run: &RunView, roll: Span, by: &Creature, on: &Creature, factor: u32) -> Span {
    let dealt = |roll: u32| {
        let roll = if roll > 0 { by.adjusted(roll, |effect| effect.damage.0).max(1) } else { 0 };
        damage_dealt(roll * factor, run.situation().protection(on))
    };
    Span::new(dealt(roll.least), dealt(roll.most))
}

impl Impact {
    pub fn in_words(&self, run: &RunView) -> Vec<String> {
        let hit = self.struck.map(|(who, damage)| match damage.most {
            0 => format!("It hits {}.", name_of(run, who)),
            _ => format!("It hits {} for {damage}.", name_of(run, who)),
        });
        let effects =
            BTreeSet::from_iter(self.effects.iter().map(|&(_, effect)| effect)).into_iter().map(|effect| {
                let whom = match self.effects.iter().filter(|it| it.1 == effect).collect::<Vec<_>>()[..] {
                    [&(who, _)] => name_of(run, who),
                    ref many => format!("{} monsters", many.len()),
                };
                // One word cannot say what a mind will now want.
                let swaying = run
                    .rule_set()
                    .effect(effect)
                    .filter(|it| it.writes_on_wants() && !it.description.is_empty());
                let meaning = swaying.map_or(".".into(), |it| format!(": {}", it.description));
                format!("It leaves {whom} {}{meaning}", run.rule_set().effect_title(effect))
            });
        let lost = self.is_lost.then(|| "It will be lost there.".into());
        let cost = (self.cost.most > 0).then(|| format!("You take {} this turn.", self.cost));
        hit.into_iter().chain(effects).chain(lost).chain(cost).collect()
    }
}

impl Preview {
    pub fn in_words(&self, run: &RunView) -> Vec<String> {
        let named = |ids: &[CreatureId]| match ids {
            [] => None,
            [id] => Some(name_of(run, run.creature(*id)?.who)),
            _ => Some(format!("{} monsters", ids.len())),
        };
        let layers: BTreeSet<String> =
            self.catches.values().map(|&layer| run.rule_set()[layer].title()).collect();
        let harms_player =
            self.catches.get(&run.player_at()).is_some_and(|&it| run.rule_set()[it].is_harmful());
        let whither = if harms_player { ", to where you stand too" } else { "" };
        let spreads = (!layers.is_empty()).then(|| Vec::from_iter(layers).join(" and ") + whither);
        [("lure", named(&self.drawn)), ("wake", named(&self.woken)), ("spread", spreads)]
            .into_iter()
            .filter_map(|(verb, what)| Some(format!("It would {verb} {}.", what?)))
            .collect()
    }
}

impl Impact {
    /// `None` unless `action` is a throw or a shot that is allowed.
    pub fn of(lookahead: &mut Lookahead, game: &Game, action: Action) -> Option<Impact> {
        let (run, rules) = (game.view(), game.view().rule_set());
        if deeds::objection(run, action.clone()).is_some() {
            return None;
        }
        let (roll, range, aim) = match action {
            Action::Throw(ref name, aim) => {
                let roll =
                    damage_among(&rules[rules.item_named(name).ok()?].thrown.on_hit).unwrap_or_default();
                (roll, rules.game.player.throw_range.0, aim)
            }
            Action::Shoot(aim) => run.equipped().bow(rules).map(|(roll, range, _)| (roll, range, aim))?,
            _ => return None,
        };
        let landing = *missiles::path(run, aim, range).last()?;
        let struck = sighting::sighting_at(run, landing)
            .map(|it| (it.creature.who, wound(run, roll, &run.me(), &it.creature, it.is_unaware())));
        let is_lost = run.knowledge().terrain_id(landing).is_some_and(|terrain| rules[terrain].swallows);
        let mut impact =
            Impact { struck, is_lost, cost: cost_of(lookahead, game, action.clone()), effects: Vec::new() };
        if struck.is_some() && run.area().len() <= LARGEST_COPIED_WHOLE {
            let [thrown, kept] = [action, Action::Wait].map(|action| effects_gained(lookahead, game, action));
            impact.effects = thrown.into_iter().filter(|gained| !kept.contains(gained)).collect();
            impact.effects.retain(|&(_, effect)| rules.effect(effect).is_some_and(EffectDef::shows));
        }
        Some(impact)
    }
}

fn effects_gained(lookahead: &mut Lookahead, game: &Game, action: Action) -> Vec<(Identity, Effect)> {
    let events =
        after(lookahead, game, Scope::Known.copy(game.view()), action).map_or(&[][..], RunView::events);
    let gained = events.iter().filter_map(|event| match event.what {
        Happening::Gained(effect) if event.who.id != CreatureId::PLAYER => Some((event.who, effect)),
        _ => None,
    });
    gained.collect()
}
