//! Temperaments and the ladder's rungs: effects that a run gives to whole kinds of monster as they appear.

use super::effect::Role;
use super::{EffectDef, Kind, KindId, RuleSet, Selector};

impl EffectDef {
    pub fn is_innate(&self) -> bool {
        matches!(self.role, Role::Temperament | Role::Rung)
    }

    pub fn is_suited_to(&self, id: KindId, kind: &Kind) -> bool {
        self.suits.as_ref().is_none_or(|who| picks_kind(who, id, kind))
    }
}

/// Whether the answer is the same for every monster of a kind, which is all that `suits` may ask.
pub(super) fn is_about_kinds(who: &Selector) -> bool {
    use Selector::*;
    !who.has(&|part| {
        !matches!(part, Anyone | Monster(_) | Heavy | Wants(_) | Under(_) | Not(_) | Any(_) | All(_))
    })
}

pub(crate) fn picks_kind(who: &Selector, id: KindId, kind: &Kind) -> bool {
    match who {
        Selector::Monster(kinds) => kinds.id.contains(&id),
        Selector::Heavy => kind.heavy,
        Selector::Wants(map) => kind.is_drawn_to(map.id),
        Selector::Under(effect) => kind.under.contains(effect),
        Selector::Not(inner) => !picks_kind(inner, id, kind),
        Selector::Any(all) => all.iter().any(|inner| picks_kind(inner, id, kind)),
        Selector::All(all) => all.iter().all(|inner| picks_kind(inner, id, kind)),
        _ => true,
    }
}

impl RuleSet {
    pub fn temperaments(&self) -> impl Iterator<Item = &EffectDef> {
        self.effects.iter().filter(|effect| effect.role == Role::Temperament)
    }

    /// From rung 1 up.
    pub fn ladder(&self) -> impl Iterator<Item = &EffectDef> {
        self.effects.iter().filter(|effect| effect.role == Role::Rung)
    }

    pub fn check_rung(&self, rung: u32) -> Result<(), String> {
        let top = self.ladder().count();
        if rung as usize > top {
            Err(format!("there is no rung {rung}: the ladder is 0 to {top}"))
        } else {
            Ok(())
        }
    }
}
