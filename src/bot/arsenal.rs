//! Spending what is in the pack. The bot plays the next few turns out on what the player knows, with
//! and without each thing, and so needs to be told of no item and no boon.

use std::cmp::Reverse;

use super::outlook::Outlook;
use super::view::PlayerView;
use super::{Bot, Style};
use crate::player::{Action, Mood, Sighting, sighting};
use crate::rules::{ItemId, ItemKind, Outcome, Ploy};
use crate::snapshot::Snapshot;

const TURNS_IMAGINED: u32 = 7;
const MOST_WEIGHED: usize = 5;
/// Turns before a pack that held nothing of use is gone through again.
const SECOND_THOUGHTS: u32 = 3;
/// It calls for no more allies than this.
const LARGEST_BAND: usize = 3;

fn summons(item: &ItemKind) -> bool {
    item.consumed.iter().any(|outcome| matches!(outcome, Outcome::Spawn { .. }))
}

/// How it would be spent on these foes, of whom the worst is first.
fn use_of(view: &Outlook, id: ItemId, foes: &[&Sighting]) -> Option<Action> {
    let item = &view.rules[id];
    let has_effect = |outcomes: &[Outcome]| {
        outcomes.iter().any(|it| it.has(&|it| matches!(it, Outcome::Grant(..) | Outcome::Emit(..))))
    };
    let is_missile = has_effect(&item.thrown.on_hit)
        || (item.thrown.shatters && item.trick != view.rules.trick_covering(Ploy::Ambush));
    if is_missile || view.game.favours_throwing(id) {
        let target = foes.iter().find(|foe| view.can_hit(foe.at, view.rules.game.player.throw_range.0))?;
        item.emits.0.is_empty().then(|| Action::Throw(item.name.clone(), target.at))
    } else {
        has_effect(&item.consumed).then(|| Action::Use(item.name.clone()))
    }
}

impl Bot {
    pub(super) fn turn_the_odds(&mut self, view: &Outlook) -> Option<Action> {
        let mut foes: Vec<&Sighting> = view.foes.iter().filter(|foe| foe.at.steps_to(view.at) <= 4).collect();
        foes.retain(|foe| !foe.is_unaware());
        foes.sort_by_key(|foe| Reverse(view.price_of(foe)));
        let mut stock: Vec<_> =
            view.pack().filter(|(_, it)| it.trick.is_some() && self.may_use(view, it.trick)).collect();
        // The fuller the pack, the less a thing must save to be worth spending.
        let held: u32 = stock
            .iter()
            .filter(|&&(id, _)| !view.rules.is_bait(id))
            .map(|&(id, _)| view.game.carried().count(id))
            .sum();
        let worth = (3 * view.health.now / (12 + held)).max(3);
        if foes.is_empty() || view.game.turn() < self.notes.weighed_until || view.price_of_all() < 2 * worth {
            return None;
        }
        let first = view.game.turn() as usize % stock.len().max(1);
        stock.rotate_left(first);
        let uses = stock.iter().filter_map(|&(id, _)| use_of(view, id, &foes)).filter(|it| view.allows(it));
        let uses: Vec<Action> = uses.take(MOST_WEIGHED).collect();
        let known = (!uses.is_empty()).then(|| view.game.as_known())?;
        let plain = self.cost_of_fight(view, &known, None);
        let costs =
            uses.into_iter().map(|action| (self.cost_of_fight(view, &known, Some(action.clone())), action));
        let best = costs.min_by_key(|(cost, _)| *cost).filter(|(cost, _)| cost + worth <= plain);
        self.notes.weighed_until = view.game.turn() + if best.is_some() { 2 } else { SECOND_THOUGHTS };
        best.map(|(_, action)| action)
    }

    /// The health lost in a few turns of plain fighting after `first`, and what would still be to pay.
    fn cost_of_fight(&mut self, view: &Outlook, known: &Snapshot, mut first: Option<Action>) -> u32 {
        let game = self.lookahead.resume(view.game.rules(), known.clone());
        let mut plain = Bot::new(Style::Brawler);
        for _ in 0..TURNS_IMAGINED {
            let then = Outlook::new(PlayerView::of(game));
            let steps = [Bot::get_clear, Bot::dodge, Bot::strike, Bot::engage];
            let action = first.take().or_else(|| steps.into_iter().find_map(|step| step(&mut plain, &then)));
            if action.is_none() && then.seen.is_empty() || game.is_over() {
                break;
            }
            game.act_or_wait(action.unwrap_or(Action::Wait));
        }
        let then = Outlook::new(PlayerView::of(game));
        // One that has been turned aside may be back, so it counts for half.
        let still_to_pay =
            view.foes.iter().filter_map(|foe| sighting::sighting(game.view(), foe.id)).map(|foe| {
                let is_coming = foe.is_foe && matches!(then.game.mood(&foe), Mood::Hostile | Mood::Busy);
                then.price_of(&foe) / if is_coming { 1 } else { 2 }
            });
        let death = if then.health.now == 0 { view.health.full } else { 0 };
        still_to_pay.fold(view.health.now.saturating_sub(then.health.now) + death, u32::saturating_add)
    }

    pub(super) fn call_allies(&mut self, view: &Outlook) -> Option<Action> {
        let band = view.others.iter().filter(|it| it.is_ally).count();
        let is_needed = band < LARGEST_BAND && view.price_of_all() > 2 * band as u32;
        view.pack()
            .find(|(_, item)| is_needed && summons(item))
            .map(|(_, item)| Action::Use(item.name.clone()))
    }

    pub(super) fn free_captive(&mut self, view: &Outlook) -> Option<Action> {
        let captive = view.others.iter().find(|it| it.is_captive() && view.foes.is_empty())?;
        self.notes.dens.is_empty().then(|| view.head_for([captive.at], &view.occupied()))?
    }

    /// One that suits its calling, if it can use it.
    pub(super) fn take_boon(&mut self, view: &Outlook) -> Option<Action> {
        let offer = view.game.boons_offered();
        let usable = offer.iter().find(|boon| self.may_use(view, boon.trick));
        usable.map(|boon| Action::Choose(boon.name.name()))
    }
}
