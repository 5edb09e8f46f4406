//! What a missile would do where it comes down.

use std::collections::BTreeSet;

use super::intent::LARGEST_PLAYED_AHEAD;
use super::known::as_known;
use super::{Foreseer, Preview, name_of};
use crate::dungeon::Span;
use crate::game::Game;
use crate::player::{Action, Move, RunView};
use crate::rules::{Effect, EffectDef, Outcome};
use crate::world::{ActorId, Being, Happening, Who, damage_dealt};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Impact {
    /// The monster that it would hit, and for how much.
    pub struck: Option<(Who, Span)>,
    pub effects: Vec<(Who, Effect)>,
    /// The terrain would swallow it.
    pub is_lost: bool,
}

pub(super) fn damage_among(outcomes: &[Outcome]) -> Option<Span> {
    outcomes.iter().find_map(|outcome| match *outcome {
        Outcome::Damage(damage) | Outcome::Harm(damage) => Some(damage),
        Outcome::Wound(amount) => Some(Span::new(amount.0, amount.0)),
        _ => None,
    })
}

/// What `roll` comes to, after effects, surprise and armour.
pub(super) fn wound(run: &RunView, roll: Span, by: &Being, on: &Being, unaware: bool) -> Span {
    let factor = if unaware { run.rule_set().game.unaware_damage_factor.0 } else { 1 };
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
                format!("It leaves {whom} {}.", effect.name())
            });
        hit.into_iter().chain(effects).chain(self.is_lost.then(|| "It will be lost there.".into())).collect()
    }
}

impl Preview {
    pub fn in_words(&self, run: &RunView) -> Vec<String> {
        let named = |ids: &[ActorId]| match ids {
            [] => None,
            [id] => Some(name_of(run, run.body(*id)?.who)),
            _ => Some(format!("{} monsters", ids.len())),
        };
        let layers: BTreeSet<String> =
            self.catches.values().map(|&layer| run.rule_set()[layer].title()).collect();
        let spreads = (!layers.is_empty()).then(|| Vec::from_iter(layers).join(" and "));
        [("draws", named(&self.drawn)), ("wakes", named(&self.woken)), ("spreads", spreads)]
            .into_iter()
            .filter_map(|(verb, what)| Some(format!("It {verb} {}.", what?)))
            .collect()
    }
}

impl Foreseer {
    /// `None` unless `action` is a throw or a shot that is allowed.
    pub fn impact(&mut self, game: &Game, action: Action) -> Option<Impact> {
        let (run, rules) = (game.view(), game.view().rule_set());
        let (roll, range, aim) = match run.resolve(action.clone()).ok()? {
            Move::Throw(stack, aim) => {
                let roll = damage_among(&rules[stack.item].thrown.on_hit).unwrap_or_default();
                (roll, rules.game.player.throw_range.0, aim)
            }
            Move::Shoot(aim) => run.equipped().bow(rules).map(|(roll, range, _)| (roll, range, aim))?,
            _ => return None,
        };
        let landing = *run.missile_path(aim, range).last()?;
        let struck = run
            .sighting_at(landing)
            .map(|it| (it.body.who, wound(run, roll, &run.me(), &it.body, it.is_unaware())));
        let is_lost = run.knowledge().terrain_id(landing).is_some_and(|terrain| rules[terrain].swallows);
        let mut impact = Impact { struck, is_lost, effects: Vec::new() };
        if struck.is_some() && run.area().len() <= LARGEST_PLAYED_AHEAD {
            let [thrown, kept] = [action, Action::Wait].map(|action| self.effects_gained(game, action));
            impact.effects = thrown.into_iter().filter(|gained| !kept.contains(gained)).collect();
            impact.effects.retain(|&(_, effect)| rules.effect(effect).is_some_and(EffectDef::shows));
        }
        Some(impact)
    }

    fn effects_gained(&mut self, game: &Game, action: Action) -> Vec<(Who, Effect)> {
        let events = self.after(game, as_known(game.view()), action).map_or(&[][..], RunView::events);
        let gained = events.iter().filter_map(|event| match event.what {
            Happening::Gained(effect) if event.who.id != ActorId::PLAYER => Some((event.who, effect)),
            _ => None,
        });
        gained.collect()
    }
}
