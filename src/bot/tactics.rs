//! Doors, chokepoints, bows and items: good play that takes no notice of what monsters want.

use super::fight::shoots;
use super::gear::hushes;
use super::outlook::Outlook;
use super::{Bot, tricks};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell, Distance};
use crate::player::{Action, Direction, Mood};
use crate::rules::{Faculty, ItemKind, Outcome, Ploy};

/// How far it will go for better ground, and how long it waits there.
const FARTHEST_STAND: u32 = 9;
const LONGEST_WAIT: u32 = 20;

impl Bot {
    /// On beasts that it is too hurt to face.
    pub(super) fn shut_door(&mut self, view: &Outlook) -> Option<Action> {
        let outmatched = !view.game.never_mends()
            && view.price_of_all() > view.health.now / 2
            && 3 * view.health.now < 2 * view.health.full;
        let keeps_out = |door: Cell| {
            let round = view.walk([view.at], &[door]);
            view.foes.iter().all(|foe| {
                !foe.way(view.rules).crosses(Terrain::ClosedDoor.into())
                    && round.get(foe.at).is_none_or(|steps| steps > Distance::steps(20))
            })
        };
        let doors =
            Direction::ALL.into_iter().filter(|way| view.terrain(view.at + way.step()) == Terrain::OpenDoor);
        if !outmatched {
            return None;
        }
        doors.into_iter().find(|way| keeps_out(view.at + way.step())).map(Action::Close)
    }

    /// Falls back to a chokepoint before a crowd, or to the edge of lava before one that bait can
    /// put there.
    pub(super) fn choose_ground(&mut self, view: &Outlook) -> Option<Action> {
        let turn = view.game.turn();
        let coming: Vec<_> =
            view.foes.iter().filter(|foe| view.game.mood(foe) == Mood::Hostile && !shoots(foe)).collect();
        let expired = self.notes.stand.is_none_or(|(_, until)| until + LONGEST_WAIT < turn);
        if expired
            && !coming.is_empty()
            && view.price_of_all().max(view.price_of(coming[0])) > view.health.now / 3
        {
            let mine = view.walk([view.at], &view.occupied());
            let theirs = view.walk(coming.iter().map(|foe| foe.at), &[]);
            let lured = coming.iter().find(|foe| {
                self.may_bait(view) && self.may_try(view, Ploy::Shove) && tricks::can_be_lured(view, foe)
            });
            let narrow = |cell: Cell| {
                let ways = cell.neighbours().into_iter().filter(|&near| view.known().adjoins(cell, near));
                ways.filter(|&near| view.terrain(near) != Terrain::Wall && !view.game.is_deadly(near)).count()
                    <= 2
            };
            let nearest = |suits: &dyn Fn(Cell) -> bool| {
                let cells = Area::around(view.at, FARTHEST_STAND).cells().filter(|&cell| view.is_free(cell));
                let first_there = cells.filter_map(|cell| {
                    let steps =
                        mine.get(cell).filter(|&steps| steps <= Distance::steps(FARTHEST_STAND as i32))?;
                    (theirs.get(cell)? > steps + Distance::steps(1) && suits(cell)).then_some((steps, cell))
                });
                first_there.min().map(|(_, cell)| cell)
            };
            let brink =
                lured.and_then(|foe| nearest(&|cell| tricks::brinks(view, cell, foe).next().is_some()));
            let stand = brink.or_else(|| nearest(&|cell| coming.len() > 1 && narrow(cell)));
            self.notes.stand = stand.map(|cell| (cell, turn + LONGEST_WAIT));
        }
        let (stand, _) = self.notes.stand.filter(|&(_, until)| turn < until)?;
        if stand != view.at {
            return view.head_for([stand], &view.occupied());
        }
        // Round a corner they are out of sight for a moment.
        let is_early = self.notes.stand.is_some_and(|(_, until)| turn + LONGEST_WAIT / 2 < until);
        (view.foes.is_empty() && is_early).then_some(Action::Wait)
    }

    pub(super) fn shoot(&mut self, view: &Outlook) -> Option<Action> {
        let (_, range, _) = view.game.equipped().bow(view.rules)?;
        let target = view.foes.iter().find(|foe| !view.is_burning(foe) && view.can_hit(foe.at, range))?;
        Some(Action::Shoot(target.at))
    }

    /// Reads a map on arriving, and silence among sleepers. It carries a light only in the dark.
    pub(super) fn prepare(&mut self, view: &Outlook) -> Option<Action> {
        let sleepers = view.seen.iter().filter(|seen| seen.state.is_asleep()).count();
        let silent = view.game.effects().prevent(Faculty::MakingNoise, view.rules);
        let lost = view.game.turn() <= self.notes.arrived_on + 1
            && view.game.known_stairs().is_empty()
            && view.foes.is_empty();
        let shines =
            |item: &ItemKind| item.emits.0.iter().any(|(layer, _)| view.rules.lights.contains(layer.id));
        let toggles = |item: &ItemKind| {
            item.consumed.iter().any(|it| matches!(it, Outcome::Give(new, _) if shines(&view.rules[new.id]) != shines(item) && shines(item) != view.game.is_dark()))
        };
        let well_lit = view.pack().any(|(_, item)| shines(item)) == view.game.is_dark();
        let (_, scroll) = view.pack().find(|(_, item)| {
            (!well_lit && toggles(item))
                || (sleepers >= 3 && !silent && hushes(item, view))
                || (lost && item.consumed.iter().any(|outcome| matches!(outcome, Outcome::Reveal)))
        })?;
        Some(Action::Use(scroll.name.clone()))
    }
}
