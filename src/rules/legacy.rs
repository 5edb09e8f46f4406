//! The first release's spellings, turned into today's as the rules load. Nothing else knows them.

use serde::Deserialize;

use super::kind_file::KindFile;
use super::names::{Named, same};
use super::numbers::Positive;
use super::sources::Source;
use super::{
    Ability, Effect, EffectDef, GameRules, ItemId, ItemKind, ListedAct, Outcome, Selector, TerrainDef,
};
use crate::dungeon::{Span, Terrain};

/// The ability that `shoots` describes, and that `Shoot` uses.
const SHOOT: &str = "shoot";
/// The effects that the first release's `game.ron` gave compulsions to.
const COMPELLING: [Effect; 2] = [Effect::new("Afraid"), Effect::new("Frenzied")];

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Shoots {
    range: Span,
    damage: Option<Span>,
    ammo: Option<Named<ItemId>>,
    inflicts: Option<(Effect, Positive)>,
}

impl Default for Shoots {
    fn default() -> Self {
        Self { range: super::Kind::USUAL_SHOT, damage: None, ammo: None, inflicts: None }
    }
}

impl Shoots {
    fn ability(self, own_damage: Span) -> Ability {
        let outcomes =
            [Outcome::Damage(self.damage.unwrap_or(own_damage))].into_iter().chain(self.inflicts.map(grant));
        let (range, ammo) = (self.range, self.ammo);
        Ability {
            name: SHOOT.into(),
            range,
            ammo,
            missile: true,
            outcomes: outcomes.collect(),
            ..Ability::default()
        }
    }
}

fn grant((effect, turns): (Effect, Positive)) -> Outcome {
    Outcome::Grant(effect, turns)
}

/// `shoots` and `inflicts`, once the file has inherited all that it will.
pub(super) fn monster(file: &mut KindFile) {
    file.on_hit = file.inflicts.take().map(|it| vec![grant(it)]).or(file.on_hit.take());
    if let Some(shoots) = file.shoots.take() {
        file.abilities.0.retain(|(name, _)| !same(&name.name, SHOOT));
        file.abilities.0.push((Named::new(SHOOT), shoots.ability(file.damage())));
    }
}

/// Turns `Shoot` and `Steal` into `Use`, and returns the ability to add if the kind lacks it.
pub(super) fn act(act: &mut ListedAct, own_damage: Span) -> Option<Ability> {
    let ability = match act {
        ListedAct::Shoot => Shoots::default().ability(own_damage),
        ListedAct::Steal(items) => Ability {
            name: format!("steal {}", items.name),
            who: Selector::All(vec![Selector::Foe, Selector::Carrying(items.clone())]),
            outcomes: vec![Outcome::Steal(items.clone())],
            ..Ability::default()
        },
        _ => return None,
    };
    *act = ListedAct::Use(Named::new(&ability.name));
    Some(ability)
}

pub(super) fn outcome(outcome: &mut Outcome) {
    if let Outcome::Spread(effect, turns, radius) = *outcome {
        *outcome =
            Outcome::Around(radius, Selector::Not(Selector::Player.into()), vec![grant((effect, turns))]);
    }
}

pub(super) fn item(item: &mut ItemKind) {
    let thrown = &mut item.thrown;
    if thrown.damage.most > 0 || thrown.inflicts.is_some() {
        let blow = [Outcome::Damage(thrown.damage)].into_iter().chain(thrown.inflicts.take().map(grant));
        thrown.on_hit.splice(..0, blow);
    }
}

/// `levitation` and `compulsions`, which are now the effects' own. An effect that takes
/// something from `game.ron` answers to that file for its faults.
pub(super) fn game<'a>(source: &'a Source, game: &mut GameRules, effects: &mut [(&'a Source, EffectDef)]) {
    let levitating = effects.iter_mut().find(|(_, effect)| effect.name == Effect::new("Levitating"));
    if let Some((way, (own, effect))) = game.levitation.take().zip(levitating) {
        (*own, effect.moves) = (source, Some(way));
    }
    let Some(compulsions) = game.compulsions.as_ref() else { return };
    for (own, effect) in effects.iter_mut() {
        match compulsions.0.iter().find(|(name, _)| *name == effect.name) {
            Some((_, state)) => (*own, effect.compels) = (source, vec![state.clone()]),
            None if own.shipped && COMPELLING.contains(&effect.name) => effect.compels.clear(),
            None => {}
        }
    }
    effects
        .sort_by_key(|(_, effect)| compulsions.0.iter().take_while(|(name, _)| *name != effect.name).count());
}

/// The numbers of lava, traps and water, which are now in their own files. The first release's
/// lava took nothing more for a shove.
pub(super) fn terrain(game: &GameRules, terrains: &mut [(&Source, TerrainDef)]) {
    if let Some(damage) = game.lava_damage {
        let lava = &mut terrains[Terrain::Lava as usize].1;
        (lava.each_turn, lava.plunge) = (vec![Outcome::Harm(damage)], Default::default());
    }
    if let Some(it) = game.trap_damage {
        terrains[Terrain::Trap as usize].1.on_enter = vec![Outcome::Harm(it)];
    }
    if let Some(it) = game.wading_noise {
        terrains[Terrain::Water as usize].1.noise = it;
    }
}

/// Whether the first release shipped this file.
pub(super) fn is_old(source: &Source) -> bool {
    include_str!("first_release.txt").lines().any(|path| source.name.ends_with(path))
}

/// A designer's name wins over one that came after the first release. The rest are refused as twins.
pub(super) fn yield_to_designer<T>(files: &mut Vec<(&Source, T)>, name: impl Fn(&T) -> &str) {
    let own: Vec<String> =
        files.iter().filter(|(it, _)| !it.shipped).map(|(_, it)| name(it).into()).collect();

    files.retain(|(source, it)| {
        !source.shipped || !own.iter().any(|own| same(own, name(it))) || is_old(source)
    });
}
