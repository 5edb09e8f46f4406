//! The letters that choose items. Each keeps its own for the whole run, and a ware for as long as its shop.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::run::{CurrentGame, RunStats};
use super::schedule::{InputPhase, Respond};
use crate::player::RunView;
use crate::player::deeds::trade;
use crate::rules::{Outcome, RuleSet};

/// Not `i`, `j` or `k`, which close a menu and move through it.
const LETTERS: &str = "abcdefghlmnopqrstuvwxyzABCDEFGHLMNOPQRSTUVWXYZ";
/// Gold is the commonest throw, so its key is the same in every run.
const GOLD_LETTER: char = 'g';

pub(super) fn plugin(app: &mut App) {
    let give_out = |game: Res<CurrentGame>, mut stats: ResMut<RunStats>| stats.letters.give_out(game.view());
    app.add_systems(Respond, give_out.run_if(resource_changed::<CurrentGame>).in_set(InputPhase::Narrate));
}

/// Names, in the order of their letters.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Letters {
    items: Vec<String>,
    #[serde(skip)]
    gold: String,
    /// On this depth, sold or not.
    wares: Vec<String>,
    depth: u32,
}

impl Letters {
    fn give_out(&mut self, run: &RunView) {
        let rules = run.rule_set();
        let others = run.inventory().0.iter().filter(|stack| stack.item != rules.game.currency.id);
        let carried: Vec<&String> = others.map(|stack| &rules[stack.item].name).collect();
        self.gold.clone_from(&rules[rules.game.currency.id].name);
        for &name in &carried {
            if self.items.contains(name) {
                continue;
            }
            // A torch keeps its letter when it is lit or put out.
            let was = |other: &&mut String| !carried.contains(&&**other) && turns_into(other, name, rules);
            if let Some(former) = self.items.iter_mut().find(was) {
                former.clone_from(name);
            } else if self.items.len() < LETTERS.len() - 1 {
                self.items.push(name.clone());
            } else if let Some(spare) = self.items.iter_mut().find(|other| !carried.contains(&&**other)) {
                spare.clone_from(name);
            }
        }
        if std::mem::replace(&mut self.depth, run.clock().depth) != self.depth {
            self.wares.clear();
        }
        for (ware, _) in trade::wares(run) {
            let name = &rules[ware.item].name;
            self.wares.extend((!self.wares.contains(name)).then(|| name.clone()));
        }
    }

    /// With its place in their order. `None` if more kinds are carried than there are letters.
    pub fn of_item(&self, name: &str) -> Option<(usize, char)> {
        if name == self.gold {
            return Some((0, GOLD_LETTER));
        }
        let others = LETTERS.chars().filter(|&letter| letter != GOLD_LETTER);
        (1..).zip(others).nth(self.items.iter().position(|other| other == name)?)
    }

    pub fn wares(&self) -> impl Iterator<Item = (char, &String)> {
        LETTERS.chars().zip(&self.wares)
    }
}

/// Whether using up the first item gives the second.
fn turns_into(before: &str, after: &str, rules: &RuleSet) -> bool {
    let Ok(before) = rules.item_named(before) else { return false };
    let gives_it =
        |outcome: &Outcome| matches!(outcome, Outcome::Give(item, _) if rules[item.id].name == after);
    rules[before].consumed.iter().any(gives_it)
}
