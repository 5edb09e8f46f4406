//! Plain fighting, which every bot can do.

use super::outlook::{Outlook, mean};
use super::{Bot, Style};
use crate::field::{Area, Cell};
use crate::player::{Action, Direction, Mood, Sighting};
use crate::rules::{Faculty, Ploy};
use crate::world::damage_dealt;

/// Turns spent on one monster, without a blow, before it is left alone.
pub(super) const PATIENCE: u32 = 30;

impl Bot {
    /// When the next round of blows could be the last.
    pub(super) fn heal(&mut self, view: &Outlook) -> Option<Action> {
        let near = view.foes.iter().filter(|foe| foe.at.steps_to(view.at) <= 2 || shoots(foe));
        let worst = near
            .map(|foe| damage_dealt(foe.kind.damage.most, view.armour.protection))
            .fold(0, u32::saturating_add);
        let poisoned = view
            .game
            .effects()
            .each(view.rules)
            .filter(|effect| effect.wounds())
            .filter_map(|effect| view.game.effects().left(effect.name))
            .max();
        let (_, remedy) = view.pack().max_by_key(|(_, item)| item.heals())?;

        let needed = view.health.now <= worst + poisoned.unwrap_or(0) && view.health.is_hurt();
        (needed && 2 * remedy.heals() > worst).then(|| Action::Use(remedy.name.clone()))
    }

    /// Between fights, if rest will not do it.
    pub(super) fn dress_wounds(&mut self, view: &Outlook) -> Option<Action> {
        let (_, remedy) = view
            .pack()
            .filter(|&(id, it)| it.heals() > 0 && !view.rules.is_bait(id))
            .max_by_key(|(_, it)| it.heals())?;
        (view.game.never_mends() && view.health.is_low()).then(|| Action::Use(remedy.name.clone()))
    }

    /// Off the cells that something in view is winding up to strike.
    pub(super) fn dodge(&mut self, view: &Outlook) -> Option<Action> {
        let wind_ups = view.seen.iter().filter_map(|foe| foe.creature.wind_up());
        let marked: Vec<Cell> = wind_ups.flat_map(|(_, it)| it.marked.iter().copied()).collect();
        let clear =
            Area::around(view.at, 3).cells().filter(|cell| !marked.contains(cell) && view.is_free(*cell));
        marked.contains(&view.at).then(|| view.head_for(clear, &view.occupied()))?
    }

    /// Out of fire, gas or lava.
    pub(super) fn get_clear(&mut self, view: &Outlook) -> Option<Action> {
        let near = Area::around(view.at, 6).cells();
        (view.game.knowledge().has_harm(view.at) || view.game.is_deadly(view.at))
            .then(|| view.head_for(near.filter(|&cell| view.is_free(cell)), &view.occupied()))?
    }

    /// Whichever foe in reach does most harm for the blows that it takes.
    pub(super) fn strike(&mut self, view: &Outlook) -> Option<Action> {
        let in_reach = Direction::ALL.into_iter().filter_map(|way| {
            let id = view.game.in_reach(way)?;
            Some((way, view.foes.iter().find(|foe| foe.id == id && !view.is_burning(foe))?))
        });
        let worth = |foe: &Sighting| {
            let factor = if foe.is_unaware() { view.weapon.ambush } else { 1 };
            let leads = if foe.leads && self.style != Style::Brawler { 3 } else { 1 };
            100 * u64::from(view.sting(foe)) * leads / u64::from(view.blows_to_kill(foe).div_ceil(factor))
        };
        let (way, foe) = in_reach.max_by_key(|(_, foe)| worth(foe))?;
        self.notes.wasted_on.remove(&foe.id);
        Some(Action::Strike(way))
    }

    /// Lets a foe that is coming take the last step, and goes to one that is not.
    pub(super) fn engage(&mut self, view: &Outlook) -> Option<Action> {
        if view.foes.iter().any(|foe| view.is_burning(foe) && view.is_beside(foe)) {
            let clear =
                |&cell: &_| view.is_free(cell) && view.foes.iter().all(|foe| foe.at.steps_to(cell) > 1);
            return view.head_for(view.at.neighbours().into_iter().filter(clear), &view.occupied());
        }
        let patient =
            |foe: &&Sighting| self.notes.wasted_on.get(&foe.id).is_none_or(|&turns| turns < PATIENCE);
        let foe = view.foes.iter().filter(patient).find(|foe| !view.is_burning(foe))?;
        let wasted = self.notes.wasted_on.entry(foe.id).or_default();
        *wasted += 1;
        let is_coming = view.game.mood(foe) == Mood::Hostile && !foe.creature.is_kept_from(Faculty::Stepping);
        let coming = is_coming && !shoots(foe) && *wasted < PATIENCE / 2;
        if coming && view.foes.iter().all(|foe| !shoots(foe) || foe.at.steps_to(view.at) > 5) {
            Some(Action::Wait)
        } else {
            view.head_for([foe.at], &[])
        }
    }

    /// With one that is not attacking, if it has something, or can be had cheaply now.
    pub(super) fn pick_a_fight(&mut self, view: &Outlook) -> Option<Action> {
        let quarry = view.seen.iter().find(|seen| {
            let ambush = mean(view.weapon.damage) * view.weapon.ambush / 10;
            let outright = seen.is_unaware() && ambush > seen.health.now;
            let tempting = !seen.carried.0.is_empty() || outright || seen.at.steps_to(view.at) <= 2;
            let alone = view.seen.iter().filter(|other| other.at.steps_to(seen.at) <= 4).count() <= 2;
            let is_cheap = alone && (outright || 4 * view.price_of(seen) < view.health.now);
            tempting
                && is_cheap
                && (!seen.state.is_asleep() || self.may_try(view, Ploy::Ambush))
                && (self.style != Style::Diver || seen.at.steps_to(view.at) <= 2)
                && seen.kind.on_hurt.is_empty()
                && !view.game.is_hazard(seen.at)
                && self.notes.wasted_on.get(&seen.id).is_none_or(|&turns| turns < PATIENCE)
        })?;
        *self.notes.wasted_on.entry(quarry.id).or_default() += 1;
        let way = Direction::ALL.into_iter().find(|&way| view.game.in_reach(way) == Some(quarry.id));
        way.map(Action::Strike).or_else(|| view.head_for([quarry.at], &[]))
    }
}

pub(super) fn shoots(foe: &Sighting) -> bool {
    foe.state.shoots
}
