//! Between fights: resting, exploring round what is best left alone, and taking the stairs.

use super::outlook::Outlook;
use super::{Bot, Style};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell};
use crate::player::Action;

/// After this many turns on a level it stops exploring, and after twice as many, being careful.
const LONG_ENOUGH: u32 = 400;
/// After this many turns of search on one level that came to nothing, it leaves the shrine and the unexplored alone.
const DAUNTED: u32 = 12_000;
/// Beyond most monsters' sight of what is lit.
const OUT_OF_SIGHT: u32 = 13;

impl Bot {
    pub(super) fn take_note(&mut self, view: &Outlook) {
        if view.game.turn() == self.notes.arrived_on {
            let walk = view.walk_from_here();
            self.notes.far_end = view.known().cells_of(Terrain::Floor).max_by_key(|&cell| walk.get(cell));
        }
        self.notes.far_end.take_if(|cell| cell.steps_to(view.at) <= 1);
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
            } else if price > view.health.full / 3 && view.foes.iter().all(|foe| foe.id != seen.id) {
                let heard_from =
                    if view.armour.noise > 0 { view.armour.noise + seen.kind.hearing } else { 0 };
                let berth = if seen.state.is_asleep() {
                    seen.state.wakes_within(seen.kind.sight).max(heard_from)
                } else {
                    seen.creature.sight().clamp(2, 5)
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

    pub(super) fn free_captive(&mut self, view: &Outlook) -> Option<Action> {
        let captive = view.others.iter().find(|it| it.is_captive() && self.style != Style::Brawler)?;
        self.notes.dens.is_empty().then(|| view.head_for([captive.at], &view.occupied()))?
    }

    /// The cells to keep out of: those round dens, and those of bystanders.
    fn berths(&self, view: &Outlook) -> Vec<Cell> {
        let is_careful = self.stay(view) < 2 * LONG_ENOUGH;
        let dens = self.notes.dens.values().filter(|_| is_careful);
        // Once inside a berth, it only keeps from going deeper.
        let berths = dens.flat_map(|&(at, berth)| {
            Area::around(at, berth.min(at.steps_to(view.at).saturating_sub(1))).cells()
        });
        let bystanders = view.others.iter().filter(|it| !it.is_ally).map(|it| it.at);
        berths.filter(|&cell| cell != view.at).chain(bystanders).collect()
    }

    /// Works a switch that would open a gate, or picks up what lies near and unguarded.
    pub(super) fn gather(&mut self, view: &Outlook) -> Option<Action> {
        if let Some(step) = view.game.step_to_switch() {
            return Some(step);
        }
        let berths = self.berths(view);
        let items = view.game.knowledge().items.iter().filter(|noted| noted.tempting).map(|noted| noted.at);
        let loot =
            items.filter(|&at| view.game.sees(at) && !berths.contains(&at) && !view.game.is_hazard(at));
        self.notes.loot = self
            .notes
            .loot
            .filter(|&at| at != view.at)
            .or_else(|| loot.min_by_key(|at| at.steps_to(view.at)));
        let step = view.head_for([self.notes.loot?], &berths).filter(|_| self.stay(view) < LONG_ENOUGH);
        self.notes.loot.take_if(|_| step.is_none());
        step
    }

    /// The shrine if it is worth the risk, or else the way down, or else whatever is still to be seen.
    pub(super) fn destination(&self, view: &Outlook) -> Vec<Cell> {
        let stairs = view.game.known_stairs();
        let has_use = view.game.boons_offered().iter().any(|boon| self.may_use(view, boon.trick));
        let is_bold = self.style != Style::Diver && self.notes.wasted < DAUNTED && !view.health.is_low();
        let shrine = view.game.shrine();
        let is_beside = |stairs: &Cell, shrine: Cell| stairs.steps_to(shrine) <= 1;
        let is_nearer = |shrine: Cell| {
            let walk = view.walk_from_here();
            stairs.iter().all(|it| is_beside(it, shrine) || walk.get(*it) > walk.get(shrine))
        };
        let sights = view.game.worth_exploring();
        let frontier =
            Vec::from_iter(sights.into_iter().filter(|&cell| view.game.knowledge().terrain(cell).is_none()));
        let is_spent = view.game.never_mends() && 2 * view.health.now < view.health.full;
        let is_curious = stairs.is_empty() || (self.stay(view) < LONG_ENOUGH && !is_spent && is_bold);
        match shrine {
            Some(shrine) if has_use && (is_bold || is_nearer(shrine)) => vec![shrine],
            _ if is_curious && view.head_for(frontier.iter().copied(), &[]).is_some() => {
                let brinks = frontier.into_iter().flat_map(Cell::neighbours);
                let is_way_on = |cell| view.is_free(cell) || view.terrain(cell) == Terrain::ClosedDoor;
                brinks.filter(|&cell| cell != view.at && is_way_on(cell)).collect()
            }
            _ if stairs.is_empty() || view.game.are_stairs_shut() => {
                let vital =
                    view.game.knowledge().items.iter().find(|noted| view.rules[noted.item].is_vital());
                vital
                    .map(|noted| noted.at)
                    .or(self.notes.bearer)
                    .or(self.notes.far_end)
                    .map_or_else(|| lair(view), |at| vec![at])
            }
            _ => stairs,
        }
    }

    pub(super) fn roam(&mut self, view: &Outlook) -> Option<Action> {
        let vital = view.game.knowledge().items.iter().find(|noted| view.rules[noted.item].is_vital());
        // One that is behind a gate must wait until the switch has been found.
        let vital = vital.filter(|noted| view.head_for([noted.at], &[]).is_some());
        let goals = vital.map_or_else(|| self.destination(view), |noted| vec![noted.at]);
        if goals.contains(&view.at) {
            let leave = self.shop(view).or(Some(Action::Descend));
            return leave
                .filter(|_| view.terrain(view.at) == Terrain::Stairs && !view.game.are_stairs_shut());
        }
        let head_for = |avoided| view.head_for(goals.iter().copied(), avoided);
        head_for(&self.berths(view)).or_else(|| head_for(&[])).or_else(|| view.game.step_to_switch()).or_else(
            || {
                // It has been pushed or has slid to where no safe way leads.
                let waited = view.game.knowledge().harms.is_empty();
                waited.then(|| view.head_over(&view.game.rough_grid(), goals.iter().copied(), &[]))?
            },
        )
    }
}

/// With no way down, the bearer of the key or the prize is sought at places that change every so often.
fn lair(view: &Outlook) -> Vec<Cell> {
    let from_here = view.walk_from_here();
    let floor =
        Vec::from_iter(view.known().cells_of(Terrain::Floor).filter(|&cell| from_here.get(cell).is_some()));

    let place = (view.game.turn() as usize / 60).wrapping_mul(7919).checked_rem(floor.len());
    Vec::from_iter(place.map(|place| floor[place]))
}
