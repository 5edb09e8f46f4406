//! One turn as a bot sees it: the monsters in view, what a fight would cost, and the ways round.

use super::view::PlayerView;
use crate::dungeon::{Ground, Span, Terrain};
use crate::field::{Cell, Field, Goal, Grid, Scan};
use crate::player::{Action, Direction, Mood, Sighting};
use crate::rules::{ItemId, ItemKind, RuleSet};
use crate::world::{Armour, Health, Weapon, damage_dealt};

pub(super) struct Outlook<'a> {
    pub game: PlayerView<'a>,
    pub rules: &'a RuleSet,
    pub at: Cell,
    pub health: Health,
    pub weapon: Weapon,
    pub armour: Armour,
    /// All foes in view, nearest first.
    pub seen: Vec<Sighting<'a>>,
    /// Allies, captives and all else in view.
    pub others: Vec<Sighting<'a>>,
    /// The foes that are after the player, or will be in a moment.
    pub foes: Vec<Sighting<'a>>,
}

/// In tenths.
pub(super) fn mean(damage: Span) -> u32 {
    5 * (damage.least + damage.most)
}

impl<'a> Outlook<'a> {
    pub fn new(game: PlayerView<'a>) -> Self {
        let (rules, equipped, at) = (game.rule_set(), game.equipped(), game.at());
        let mut foes = game.threats();
        foes.retain(|foe| {
            let steps = foe.at.steps_to(at);
            let lashes_out = foe.state.lashes_out || foe.state.shoots;
            match game.mood(foe) {
                Mood::Hostile => true,
                Mood::Searching | Mood::Busy => steps <= 3,
                Mood::Calm => steps <= 1 && (lashes_out || !foe.is_compelled()),
                Mood::Asleep | Mood::Afraid | Mood::Friendly => false,
            }
        });
        let (seen, others) = game.sightings().into_iter().partition(|it| it.is_foe);
        let (weapon, armour) = (equipped.weapon(rules), equipped.armour(rules));
        Self { game, rules, at, health: game.health(), weapon, armour, seen, others, foes }
    }

    pub fn allows(&self, action: &Action) -> bool {
        self.game.allows(action)
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.game.knowledge().terrain(cell).unwrap_or(Terrain::Wall)
    }

    pub fn known(&self) -> &Ground {
        &self.game.knowledge().ground
    }

    pub fn is_beside(&self, other: &Sighting) -> bool {
        self.known().adjoins(self.at, other.at)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        let terrain = self.terrain(cell);
        !terrain.is_solid()
            && !self.rules[self.known().id(cell)].obstacle
            && !self.game.is_hazard(cell)
            && self.seen.iter().all(|seen| seen.at != cell)
    }

    pub fn pack(&self) -> impl Iterator<Item = (ItemId, &'a ItemKind)> + use<'a> {
        let rules = self.rules;
        self.game.carried().0.iter().map(move |stack| (stack.item, &rules[stack.item]))
    }

    pub fn blows_to_kill(&self, foe: &Sighting) -> u32 {
        let mends = 10u32.checked_div(foe.kind.regeneration).unwrap_or(0);
        let armour = 10 * foe.creature.adjusted(foe.kind.armour, |effect| effect.armour.0);
        (10 * foe.health.now)
            .div_ceil(mean(self.weapon.damage).saturating_sub(armour).max(10).saturating_sub(mends).max(1))
    }

    /// Health lost to it each turn, in tenths.
    pub fn sting(&self, foe: &Sighting) -> u32 {
        let Span { least, most } = foe.kind.damage;
        let [least, most] = [least, most].map(|roll| damage_dealt(roll, self.armour.protection));
        let poison = 10 * u32::from(foe.kind.is_venomous(self.rules));
        mean(Span::new(least, most)).saturating_mul(foe.kind.speed) / 100 + poison
    }

    /// Health that a straight fight would cost.
    pub fn price_of(&self, foe: &Sighting) -> u32 {
        self.blows_to_kill(foe).saturating_mul(self.sting(foe)) / 10
    }

    pub fn is_burning(&self, foe: &Sighting) -> bool {
        self.would_perish(foe, foe.at)
    }

    pub fn would_perish(&self, foe: &Sighting, cell: Cell) -> bool {
        foe.way(self.rules).perishes_in(self.known().id(cell))
    }

    /// Walking distances over known, safe ground.
    pub fn walk_from_here(&self) -> Field {
        let mut field = Field::new();
        field.fill(&self.game.safe_grid(), [Goal::at(self.at)]);
        field
    }

    /// The first step to the nearest goal.
    pub fn head_for(&self, goals: impl IntoIterator<Item = Cell>, avoided: &[Cell]) -> Option<Action> {
        self.head_over(&self.game.safe_grid(), goals, avoided)
    }

    pub fn head_over(
        &self,
        grid: &Grid,
        goals: impl IntoIterator<Item = Cell>,
        avoided: &[Cell],
    ) -> Option<Action> {
        let mut field = Field::new();
        field.fill_with(grid, goals.into_iter().map(Goal::at), Scan::new().avoid(avoided));
        let next = field.downhill(grid, self.at)?;
        Direction::between(self.at, next).map(Action::Move)
    }

    pub fn occupied(&self) -> Vec<Cell> {
        let others = self.others.iter().filter(|it| !it.is_ally);
        self.seen.iter().chain(others).map(|seen| seen.at).collect()
    }
}
