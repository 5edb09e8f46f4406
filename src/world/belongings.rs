//! What creatures carry, and what the player has equipped.

use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::dungeon::Span;
use crate::rules::{Equipment, ItemId, KindId, RuleSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stack {
    pub item: ItemId,
    pub count: u32,
    /// The charges that each has used.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub spent: u16,
    /// The kind of monster whose remains these are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<KindId>,
}

fn is_zero(number: &u16) -> bool {
    *number == 0
}

impl Stack {
    pub fn of(item: ItemId, count: u32) -> Self {
        Self { item, count, spent: 0, was: None }
    }

    pub fn one(item: ItemId) -> Self {
        Self::of(item, 1)
    }

    /// Whether the two are in the same state, and so make one stack.
    fn is_like(self, other: Stack) -> bool {
        self == Stack { count: self.count, ..other }
    }

    /// `None` if that was the last.
    pub(super) fn less_one_charge(self, rules: &RuleSet) -> Option<Stack> {
        let spent = self.spent.saturating_add(1);
        (u32::from(spent) < rules[self.item].charges?.0).then_some(Stack { spent, ..self })
    }

    /// As in "a corpse (goblin)" or "a wand (2 charges)".
    #[cfg(feature = "window")]
    pub fn in_words(self, rules: &RuleSet) -> String {
        let words = rules[self.item].counted(self.count);
        match (self.was, rules[self.item].charges.map(|all| all.0.saturating_sub(self.spent.into()))) {
            (Some(kind), _) => format!("{words} ({})", rules[kind].name),
            (None, Some(..=1)) => format!("{words} (1 charge)"),
            (None, Some(left)) => format!("{words} ({left} charges)"),
            (None, None) => words,
        }
    }
}

/// One stack for each kind and state of item, in the order that they were found.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Carried(pub Vec<Stack>);

impl Carried {
    pub fn count(&self, item: ItemId) -> u32 {
        self.0.iter().filter(|stack| stack.item == item).fold(0, |sum, stack| sum.saturating_add(stack.count))
    }

    pub fn first(&self, wanted: impl Fn(ItemId) -> bool) -> Option<Stack> {
        self.0.iter().copied().find(|stack| wanted(stack.item))
    }

    pub fn has_prize(&self, rules: &RuleSet) -> bool {
        self.first(|item| rules[item].prize).is_some()
    }

    pub fn has_vital(&self, rules: &RuleSet) -> bool {
        self.first(|item| rules[item].is_vital()).is_some()
    }

    pub fn add(&mut self, added: Stack) {
        match self.0.iter_mut().find(|stack| stack.is_like(added)) {
            Some(stack) => stack.count = stack.count.saturating_add(added.count),
            None if added.count > 0 => self.0.push(added),
            None => {}
        }
    }

    /// Takes those in the same state first, and then any of that kind.
    pub fn remove(&mut self, removed: Stack) {
        let mut left = removed.count;
        for any_will_do in [false, true] {
            for stack in &mut self.0 {
                if stack.is_like(removed) || (any_will_do && stack.item == removed.item) {
                    let taken = left.min(stack.count);
                    stack.count -= taken;
                    left -= taken;
                }
            }
        }
        self.0.retain(|stack| stack.count > 0);
    }
}

impl FromIterator<(ItemId, u32)> for Carried {
    fn from_iter<I: IntoIterator<Item = (ItemId, u32)>>(stacks: I) -> Self {
        let mut carried = Self::default();
        for (item, count) in stacks {
            carried.add(Stack::of(item, count));
        }
        carried
    }
}

/// As [`Equipment::Weapon`], with nothing left out.
#[derive(Clone, Copy)]
pub(crate) struct Weapon {
    pub damage: Span,
    pub reach: u32,
    pub sweeps: bool,
    pub ambush: u32,
    pub noise: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Armour {
    pub protection: u32,
    pub noise: u32,
    pub stealth: u32,
}

/// The player's weapon, armour and bow: one of each at most, and all carried.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Equipped(pub Vec<ItemId>);

fn slot(item: ItemId, rules: &RuleSet) -> Option<Discriminant<Equipment>> {
    rules[item].equipment.as_ref().map(discriminant)
}

impl Equipped {
    /// Puts `item` on in place of its like, or takes it off. Returns whether it is now on.
    pub fn toggle(&mut self, item: ItemId, rules: &RuleSet) -> bool {
        let putting_on = !self.0.contains(&item);
        self.0.retain(|&other| slot(other, rules) != slot(item, rules));
        self.0.extend(putting_on.then_some(item));
        putting_on
    }

    /// Whether it is gear, and nothing is worn in its place.
    pub fn has_room_for(&self, item: ItemId, rules: &RuleSet) -> bool {
        slot(item, rules).is_some() && self.0.iter().all(|&other| slot(other, rules) != slot(item, rules))
    }

    fn gear<'a>(&self, rules: &'a RuleSet) -> impl Iterator<Item = &'a Equipment> {
        self.0.iter().filter_map(|&item| rules[item].equipment.as_ref())
    }

    pub fn weapon(&self, rules: &RuleSet) -> Weapon {
        let usual = rules.game.unaware_damage_factor;
        let weapon = self.gear(rules).find_map(|gear| match *gear {
            Equipment::Weapon { damage, reach, sweeps, ambush, noise } => Some(Weapon {
                damage,
                reach: reach.map_or(1, |reach| reach.0),
                sweeps,
                ambush: ambush.unwrap_or(usual).0,
                noise: noise.0,
            }),
            _ => None,
        });
        let fists =
            Weapon { damage: rules.game.player.damage, reach: 1, sweeps: false, ambush: usual.0, noise: 0 };
        weapon.unwrap_or(fists)
    }

    pub fn armour(&self, rules: &RuleSet) -> Armour {
        let armour = self.gear(rules).find_map(|gear| match *gear {
            Equipment::Armour { protection, noise, stealth } => {
                Some(Armour { protection: protection.0, noise: noise.0, stealth: stealth.0 })
            }
            _ => None,
        });
        armour.unwrap_or_default()
    }

    /// The farthest that the player can hurt anything from, with what is in hand and in the pack.
    pub fn longest_range(&self, carried: &Carried, rules: &RuleSet) -> u32 {
        let shot = self.bow(rules).filter(|&(_, _, ammo)| carried.count(ammo) > 0).map(|(_, range, _)| range);
        let missile = carried.first(|item| rules[item].thrown.damage.most > 0 && !self.0.contains(&item));
        let throw = missile.map(|_| rules.game.player.throw_range.0);
        shot.into_iter().chain(throw).fold(self.weapon(rules).reach, u32::max)
    }

    /// Its damage, range and ammunition.
    pub fn bow(&self, rules: &RuleSet) -> Option<(Span, u32, ItemId)> {
        self.gear(rules).find_map(|gear| match gear {
            Equipment::Bow { damage, range, ammo } => Some((*damage, range.0, ammo.id)),
            _ => None,
        })
    }
}
