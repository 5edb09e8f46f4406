//! Playing the maps: bait, noise and shoving. What a throw will do, it learns as a player does,
//! from the marks shown while aiming.

use super::Bot;
use super::outlook::Outlook;
use crate::field::{Area, Cell};
use crate::player::{Action, Direction, Sighting};
use crate::rules::{Builtin, Faculty, ItemId, Trigger};

/// Turns before a throw that would not work is considered again.
const SECOND_THOUGHTS: u32 = 4;

/// What is carried that the bestiary says this kind goes for, cheapest to lose first.
fn baits(view: &Outlook, foe: &Sighting) -> Vec<ItemId> {
    let wants =
        || foe.kind.states.iter().flat_map(|state| &state.wants).filter(|want| want.weight.most.0 > 0);
    let tempts = |item: ItemId| {
        let maps = [Builtin::Gold.id(), Builtin::Food.id()];
        wants().any(|want| maps.contains(&want.map.id) && view.rules[want.map.id].items.contains(item))
    };
    let tempts = |item: ItemId| tempts(item) && !foe.creature.is_kept_from(Faculty::TakingBait);
    let mut baits: Vec<ItemId> = view.pack().map(|(item, _)| item).filter(|&item| tempts(item)).collect();
    baits.sort_by_key(|&item| view.rules[item].thrown.spills.0);
    baits
}

pub(super) fn can_be_lured(view: &Outlook, foe: &Sighting) -> bool {
    view.blows_to_kill(foe) >= 4 && !baits(view, foe).is_empty()
}

/// The cells beside `from` out of which a shove would put this foe into lava.
pub(super) fn brinks<'a>(
    view: &'a Outlook,
    from: Cell,
    foe: &'a Sighting,
) -> impl Iterator<Item = Cell> + 'a {
    Cell::STEPS.into_iter().filter_map(move |step| {
        let (brink, beyond) = (from + step, from + step + step);
        let burns = view.would_perish(foe, beyond);
        let clear = || view.known().adjoins(from, brink) && view.known().adjoins(brink, beyond);
        let vacant = || view.seen.iter().all(|other| other.at != beyond);
        (burns && clear() && vacant() && (brink == foe.at && !view.is_burning(foe) || view.is_free(brink)))
            .then_some(brink)
    })
}

impl Bot {
    /// Into lava or onto a trap, if a blow would not do as well.
    pub(super) fn shove(&mut self, view: &Outlook) -> Option<Action> {
        view.seen.iter().filter(|foe| view.blows_to_kill(foe) > 1 && !view.is_burning(foe)).find_map(|foe| {
            let way = Direction::between(view.at, foe.at)?;
            let behind = view.known().id(foe.at + way.step());
            let worthwhile = foe.way(view.rules).perishes_in(behind) || !foe.is_unaware();
            Some(Action::Shove(way))
                .filter(|shove| worthwhile && foe.way(view.rules).is_harmed_by(behind) && view.allows(shove))
        })
    }

    /// For one whose shove does more than move it.
    pub(super) fn bash(&mut self, view: &Outlook) -> Option<Action> {
        let is_stronger = view.game.effects().each(view.rules).any(|effect| effect.answers(&Trigger::Shove));
        let foes =
            view.foes.iter().filter(|foe| is_stronger && !foe.is_unaware() && view.blows_to_kill(foe) >= 3);
        foes.filter_map(|foe| Direction::between(view.at, foe.at))
            .map(Action::Shove)
            .find(|it| view.allows(it))
    }

    /// One step round a foe that stands by lava.
    pub(super) fn line_up_shove(&mut self, view: &Outlook) -> Option<Action> {
        let shovable = |foe: &&Sighting| {
            view.blows_to_kill(foe) >= 4
                && (foe.is_unaware() || !foe.kind.heavy)
                && !foe.creature.is_kept_from(Faculty::BeingShoved)
        };
        let foe = view.foes.iter().filter(shovable).find(|foe| foe.is_unaware() || view.is_beside(foe))?;
        let lines_up = |way: &Direction| {
            let next = view.at + way.step();
            view.is_free(next) && brinks(view, next, foe).any(|brink| brink == foe.at)
        };
        Direction::ALL.into_iter().filter(lines_up).map(Action::Move).find(|step| view.allows(step))
    }

    /// At the edge of lava if it can, and otherwise at the foe's feet, for the harder blow.
    pub(super) fn bait(&mut self, view: &Outlook) -> Option<Action> {
        if view.foes.iter().any(|foe| foe.is_unaware() && view.is_beside(foe)) {
            return None;
        }
        let mut marks: Vec<&Sighting> =
            view.foes.iter().filter(|foe| !foe.is_unaware() && !view.is_burning(foe)).collect();
        marks.retain(|foe| {
            let costly = 6 * view.price_of(foe) > view.health.now;
            foe.at.steps_to(view.at) <= 2 && view.blows_to_kill(foe) >= 3 && costly
        });
        marks.sort_by_key(|foe| std::cmp::Reverse(view.price_of(foe)));
        marks.into_iter().find_map(|foe| {
            let brink = brinks(view, view.at, foe).min_by_key(|brink| brink.steps_to(foe.at));
            let aims = brink.into_iter().chain(view.is_beside(foe).then_some(foe.at));
            let throws: Vec<_> =
                aims.flat_map(|aim| baits(view, foe).into_iter().map(move |item| (item, aim))).collect();
            self.first_that_draws(view, foe, throws)
        })
    }

    /// Sends a dangerous listener that has not noticed the player after a noise, the other way.
    pub(super) fn misdirect(&mut self, view: &Outlook) -> Option<Action> {
        let listens = |foe: &Sighting| {
            foe.kind.states.iter().flat_map(|state| &state.wants).any(|want| view.rules[want.map.id].listens)
        };
        if !view.foes.is_empty() {
            return None;
        }
        let foe = view.seen.iter().find(|foe| {
            let unwitting = !foe.state.is_asleep() && !foe.wants(|map| view.rules[map].listens);
            unwitting
                && listens(foe)
                && foe.at.steps_to(view.at) <= 5
                && 3 * view.price_of(foe) > view.health.now
        })?;
        let noisy = view.pack().filter(|(_, item)| item.equipment.is_none() && item.consumed.is_empty());
        let (item, _) =
            noisy.filter(|(_, item)| item.thrown.noise.0 >= 5).max_by_key(|(_, item)| item.thrown.noise.0)?;
        let range = view.rules.game.player.throw_range.0;
        let far = Area::around(view.at, range).cells().filter(|&cell| {
            cell.steps_to(view.at) > cell.steps_to(foe.at).max(5)
                && view.is_free(cell)
                && view.can_hit(cell, range)
        });
        let aim = far.max_by_key(|cell| cell.steps_to(view.at))?;
        let throw = self.first_that_draws(view, foe, vec![(item, aim)])?;
        self.notes.wary_until.insert(foe.id, view.game.turn() + 100);
        Some(throw)
    }

    fn first_that_draws(
        &mut self,
        view: &Outlook,
        foe: &Sighting,
        throws: Vec<(ItemId, Cell)>,
    ) -> Option<Action> {
        let turn = view.game.turn();
        if throws.is_empty() || self.notes.wary_until.get(&foe.id).is_some_and(|&until| turn < until) {
            return None;
        }
        let draws = |&(item, aim): &(ItemId, Cell)| {
            view.game.aiming_marks(&mut self.lookahead, item, aim).drawn.contains(&foe.id)
        };
        let throw = throws.into_iter().find(draws);
        if throw.is_none() && view.is_beside(foe) {
            self.notes.wary_until.insert(foe.id, turn + SECOND_THOUGHTS);
        }
        throw.map(|(item, aim)| Action::Throw(view.rules[item].name.clone(), aim))
    }
}
