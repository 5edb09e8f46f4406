//! Between fights: resting, exploring round what is best left alone, and taking the stairs.

use super::outlook::Outlook;
use super::{Bot, Style};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell};
use crate::player::Action;

/// After this many turns on a level it stops exploring, and after twice as many, being careful.
const LONG_ENOUGH: u32 = 400;
/// Beyond most monsters' sight of what is lit.
const OUT_OF_SIGHT: u32 = 13;

impl Bot {
    pub(super) fn take_note(&mut self, view: &Outlook) {
        self.notes.dens.retain(|_, (at, _)| !view.game.sees(*at));
        self.notes.bearer.take_if(|at| view.game.sees(*at));
        for seen in &view.seen {
            self.notes.dens.remove(&seen.id);
            if seen.health.is_hurt()
                && (1..view.rules.game.player.regeneration.0).contains(&seen.kind.regeneration)
                && view.game.is_deadly(seen.at)
            {
                self.notes.haunt = Some(seen.at);
            }
            let company = view.seen.iter().filter(|other| other.at.steps_to(seen.at) <= 3);
            let price: u32 = company.map(|other| view.price_of(other)).fold(0, u32::saturating_add);
            if seen.carried.has_vital(view.rules) {
                self.notes.bearer = Some(seen.at);
            } else if price > view.health.full / 2 && view.foes.iter().all(|foe| foe.id != seen.id) {
                let heard_from =
                    if view.armour.noise > 0 { view.armour.noise + seen.kind.hearing } else { 0 };
                let berth = if seen.state.is_asleep() {
                    seen.state.wakes_within(seen.kind.sight).max(heard_from)
                } else {
                    4
                };
                self.notes.dens.insert(seen.id, (seen.at, berth));
            }
        }
    }

    pub(super) fn rest(&mut self, view: &Outlook) -> Option<Action> {
        let share = 100 * u64::from(view.health.now) / u64::from(view.health.full);
        self.notes.resting = share < if self.notes.resting { 95 } else { 70 };
        let heals = !view.game.never_mends();
        let withdraw = |haunt: Cell| {
            let near = Area::around(haunt, OUT_OF_SIGHT + 1).cells();
            let refuges = near.filter(|&cell| cell.steps_to(haunt) >= OUT_OF_SIGHT && view.is_free(cell));
            (view.at.steps_to(haunt) < OUT_OF_SIGHT).then(|| view.head_for(refuges, &view.occupied()))?
        };
        (self.notes.resting && heals && view.foes.is_empty() && self.stay(view) < 2 * LONG_ENOUGH)
            .then(|| self.notes.haunt.and_then(withdraw).unwrap_or(Action::Wait))
    }

    fn stay(&self, view: &Outlook) -> u32 {
        view.game.turn() - self.notes.arrived_on
    }

    pub(super) fn roam(&mut self, view: &Outlook) -> Option<Action> {
        let is_careful = self.stay(view) < 2 * LONG_ENOUGH;
        let dens = if is_careful { Vec::from_iter(self.notes.dens.values()) } else { Vec::new() };
        // Once inside a berth, it only keeps from going deeper.
        let berths = dens.into_iter().flat_map(|&(at, berth)| {
            Area::around(at, berth.min(at.steps_to(view.at).saturating_sub(1))).cells()
        });
        let bystanders = view.others.iter().filter(|it| !it.is_ally).map(|it| it.at);
        let avoided: Vec<Cell> = berths.filter(|&cell| cell != view.at).chain(bystanders).collect();
        let (stairs, sights) = (view.game.known_stairs(), view.game.worth_exploring());
        let prize = view
            .game
            .knowledge()
            .items
            .iter()
            .find(|noted| view.rules[noted.item].is_vital())
            .map(|noted| noted.at);
        let stairs = if view.game.are_stairs_shut() { Vec::new() } else { stairs };
        let exits = if stairs.is_empty() { Vec::from_iter(self.notes.bearer) } else { stairs.clone() };
        let is_spent = view.game.never_mends() && 2 * view.health.now < view.health.full;
        let unhurried =
            exits.is_empty() || (self.stay(view) < LONG_ENOUGH && !is_spent && self.style != Style::Diver);
        let explore = |avoided| unhurried.then(|| view.head_for(sights.iter().copied(), avoided)).flatten();
        let leave = |avoided| {
            if stairs.contains(&view.at) {
                self.shop(view).or(Some(Action::Descend))
            } else {
                view.head_for(exits.iter().copied(), avoided)
            }
        };
        prize
            .and_then(|prize| view.head_for([prize], &[]))
            .or_else(|| explore(&avoided))
            .or_else(|| if unhurried { view.game.step_to_switch() } else { None })
            .or_else(|| leave(&avoided))
            .or_else(|| leave(&[]))
            .or_else(|| view.head_for(sights.iter().copied(), &[]))
            .or_else(|| view.game.step_to_switch())
            .or_else(|| {
                // It has been pushed or has slid to where no safe way leads.
                let goals = exits.iter().copied().chain(prize);
                let waited = view.game.knowledge().harms.is_empty();
                waited.then(|| view.head_over(&view.game.rough_grid(), goals, &[]))?
            })
            .or_else(|| search(view))
            .or_else(|| view.head_over(&view.game.rough_grid(), sights.iter().copied(), &[]))
    }
}

/// With nothing left to explore and no way down, the bearer of the prize has moved. It is sought
/// at places that change every so often.
fn search(view: &Outlook) -> Option<Action> {
    let floor: Vec<Cell> = view.known().cells_of(Terrain::Floor).collect();
    let place = (view.game.turn() as usize / 60).wrapping_mul(7919).checked_rem(floor.len())?;
    view.head_for([floor[place]], &[])
}
