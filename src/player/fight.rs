//! The cells that the weapon reaches, and choosing an attack on the nearest foe.

#[cfg(feature = "window")]
use super::{Action, Mood, Move, Refusal, Sighting};
use super::{Direction, RunView};
use crate::field::Cell;
use crate::rules::{ItemId, Trigger};

impl RunView {
    /// A blow that way stops at the first creature in these.
    pub(crate) fn reach_towards(&self, direction: Direction) -> impl Iterator<Item = Cell> {
        let onward = move |&at: &Cell| {
            let next = at + direction.step();
            let stopped = at != self.player_at() && self.situation().crowd.at(at).is_some();
            (!stopped && self.ground().adjoins(at, next) && !self.terrain(next).is_solid()).then_some(next)
        };
        std::iter::successors(Some(self.player_at()), onward).skip(1).take(self.weapon().reach as usize)
    }

    /// Whether a gift or a boon answers a throw of it.
    pub(crate) fn favours_throwing(&self, item: ItemId) -> bool {
        let mut triggers = self.me().effects.each(self.rule_set()).flat_map(|effect| &effect.on.0);
        triggers.any(|(trigger, _)| matches!(trigger, Trigger::Throw(items) if items.id.contains(item)))
    }

    /// The weapon, or else the bow, or else something made for throwing.
    #[cfg(feature = "window")]
    pub(crate) fn attack_on(&self, foe: &Sighting) -> Option<Action> {
        let rules = self.rule_set();
        let blow = Direction::ALL.into_iter().find(|&way| self.in_reach(way) == Some(foe.id));
        let hits = |range: u32| self.missile_path(foe.at, range).last() == Some(&foe.at);
        let shot = self.shooting_range().is_ok_and(hits).then_some(Action::Shoot(foe.at));
        let missile = self.inventory().first(|id| {
            let item = &rules[id];
            let is_plain =
                item.thrown.on_hit.len() == 1 && item.equipment.is_none() && item.emits.0.is_empty();
            item.thrown.damage.most > 0
                && is_plain
                && !item.thrown.shatters
                && !rules.is_ammo(id)
                && !self.favours_throwing(id)
        });
        let throw = missile.filter(|_| hits(rules.game.player.throw_range.0));
        blow.map(Action::Strike)
            .or(shot)
            .or(throw.map(|it| Action::Throw(rules[it.item].name.clone(), foe.at)))
    }

    /// Hunters come first. It steps up to any other, and so wastes no chance of a harder blow.
    #[cfg(feature = "window")]
    pub(crate) fn attack_on_nearest(&self) -> Result<Action, Refusal> {
        if self.health().is_low() {
            return Err(
                "You are too badly hurt to fight without thought. Strike by hand, or get away.".into()
            );
        }
        let mut foes = self.sightings(false);
        foes.retain(|seen| !seen.is_ally && (seen.is_foe || self.mood(seen) == Mood::Hostile));
        let is_in_the_fight = |foe: &Sighting| matches!(self.mood(foe), Mood::Hostile | Mood::Afraid);
        foes.sort_by_key(|foe| (foe.at.steps_to(self.player_at()), !is_in_the_fight(foe)));
        let nearest = foes.first().ok_or("There is no foe in sight.")?;
        let attack = |foe: &Sighting| {
            self.attack_on(foe).filter(|attack| matches!(attack, Action::Strike(_)) || is_in_the_fight(foe))
        };
        let step_up = || {
            let (from, apart) = (self.player_at(), |cell: Cell| {
                (cell.x - nearest.at.x).pow(2) + (cell.y - nearest.at.y).pow(2)
            });
            let safe = Direction::ALL.into_iter().filter_map(|way| match self.resolve(Action::Move(way)) {
                Ok(Move::Step(to))
                    if !self.is_hazard(to) && !self.rule_set()[self.ground().id(to)].obstacle =>
                {
                    Some((apart(to), way))
                }
                _ => None,
            });
            let (_, way) = safe.filter(|&(then, _)| then < apart(from)).min_by_key(|&(then, _)| then)?;
            (self.mood(nearest) != Mood::Hostile).then_some(Action::Move(way))
        };
        foes.iter().find_map(attack).or_else(step_up).ok_or_else(|| match is_in_the_fight(nearest) {
            true => format!("Nothing that you have reaches the {}.", nearest.kind.name).into(),
            false => {
                format!("The {} is not after you, and no straight way leads to it.", nearest.kind.name).into()
            }
        })
    }
}
