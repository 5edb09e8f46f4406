//! What a bot met and did in a run, for `autoplay`.

use std::collections::{BTreeMap, BTreeSet};

use super::outlook::Outlook;
use crate::player::Action;
use crate::rules::{KindId, Trick};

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
        if let Some(trick) = view.game.trick_in(action) {
            *self.tricks.entry(trick).or_default() += 1;
        }
    }
}
