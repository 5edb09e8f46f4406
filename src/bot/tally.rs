//! What a bot met and did in a run, for `autoplay`.

use std::collections::{BTreeMap, BTreeSet};

use super::outlook::Outlook;
use crate::player::Action;
use crate::rules::{KindId, Ploy, Trick};

/// A foe this near, awake and in sight, is contact.
const CONTACT: u32 = 3;

#[derive(Default)]
pub(crate) struct Tally {
    pub met: BTreeSet<KindId>,
    pub tricks: BTreeMap<Trick, u32>,
    pub turns_in_contact: u32,
}

impl Tally {
    pub(super) fn note(&mut self, view: &Outlook, action: &Action) {
        self.met.extend(view.seen.iter().chain(&view.others).filter_map(|seen| seen.creature.who.kind));
        let in_contact =
            view.seen.iter().any(|foe| !foe.state.is_asleep() && foe.at.steps_to(view.at) <= CONTACT);
        self.turns_in_contact += u32::from(in_contact);
        if let Some(trick) = view.trick_in(action) {
            *self.tricks.entry(trick).or_default() += 1;
        }
    }
}

impl Outlook<'_> {
    /// The family that an action belongs to. What a boon does by itself belongs to none.
    pub fn trick_in(&self, action: &Action) -> Option<Trick> {
        let of_item = |name: &str| self.rules[self.rules.item_named(name).ok()?].trick;
        match action {
            Action::Shove(_) => self.rules.trick_covering(Ploy::Shove),
            Action::Throw(name, _) => of_item(name),
            // To eat it is no trick.
            Action::Use(name) if self.rules.is_bait(self.rules.item_named(name).ok()?) => None,
            Action::Use(name) => of_item(name),
            Action::Strike(way) => {
                let target = self.game.in_reach(*way)?;
                self.seen
                    .iter()
                    .any(|it| it.id == target && it.state.is_asleep())
                    .then(|| self.rules.trick_covering(Ploy::Ambush))?
            }
            Action::Move(way) => {
                let mut captives = self.others.iter().filter(|it| it.is_captive());
                captives
                    .any(|it| it.at.steps_to(self.at + way.step()) == 1)
                    .then(|| self.rules.trick_covering(Ploy::Rescue))?
            }
            _ => None,
        }
    }
}
