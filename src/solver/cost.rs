//! How good a position is, in points of health: what has been lost, and a guess at what is still to pay.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

use crate::dungeon::{Span, Terrain, in_line};
use crate::field::{Cell, Field, Goal, Grid, Tile};
use crate::player::{RunView, Sighting, route, sighting};
use crate::rules::{Faculty, ItemKind, RuleSet};
use crate::world::{Carried, Creature, Crowd, Effects, Noises, damage_dealt};

const PER_STEP_LEFT: f32 = 0.3;
const PER_TURN: f32 = 0.04;
/// For the key or the prize not yet taken, and for each point of its bearer's health.
const NO_KEY: f32 = 30.0;
const PER_POINT_OF_BEARER: f32 = 0.6;
const GATE_SHUT: f32 = 20.0;
/// The most that one monster can add. A guess that dwarfed the real losses would only ever run away.
const WORST_FOE: f32 = 16.0;
/// The price of an item that is worth one point of health.
const PRICE_OF_A_POINT: f32 = 14.0;

/// Where the player is going. If a key or the prize is to be had, that comes first.
#[derive(Clone)]
pub(crate) struct Aim {
    pub goals: Vec<Cell>,
    /// Whether it is enough to leave every monster behind, short of the goals.
    pub only_past_foes: bool,
}

/// Positions that are much alike: the player's whereabouts, the things carried, the foes alive, and whether they hunt.
pub(super) type Niche = (Cell, u32, u32, bool);

#[derive(Clone, Copy)]
pub(super) struct Assessment {
    pub cost: f32,
    pub health: u32,
    pub is_done: bool,
    /// The player is dead, or has fallen off the level.
    pub is_lost: bool,
    pub niche: Niche,
    /// Two positions with the same one are not worth telling apart.
    pub fingerprint: u64,
}

impl Assessment {
    /// For one list of actions under two seeds.
    pub fn or_worse(self, other: Self) -> Self {
        Self {
            cost: self.cost.max(other.cost),
            health: self.health.min(other.health),
            is_done: self.is_done && other.is_done,
            is_lost: self.is_lost || other.is_lost,
            fingerprint: self.fingerprint ^ other.fingerprint.rotate_left(7),
            ..self
        }
    }
}

pub(super) struct Judge {
    aim: Aim,
    depth: u32,
    turn: u32,
    /// The ground as it was at the start, with its gates open.
    grid: Grid,
    gates: Vec<Cell>,
    /// Distances on that grid, to each set of goals that has come up.
    fields: BTreeMap<Vec<Cell>, Field>,
}

impl Judge {
    pub fn new(run: &RunView, aim: Aim) -> Self {
        let (rules, ground) = (run.rule_set(), run.ground());
        let kinds = Vec::from_iter(ground.present().into_iter().filter(|&terrain| rules.is_gate(terrain)));
        let gates = Vec::from_iter(ground.cells_where(|terrain| kinds.contains(&terrain)));
        let mut grid = route::rough_grid(run);
        for &gate in &gates {
            grid.set(gate, Tile::costing(4));
        }
        Self { aim, depth: run.clock().depth, turn: run.turn(), grid, gates, fields: BTreeMap::new() }
    }

    /// The cells to make for now, and whether they are the last.
    pub fn goals(&self, run: &RunView) -> (Vec<Cell>, bool) {
        let (world, rules) = (run.situation(), run.rule_set());
        if !run.me().carried.has_vital(rules) {
            let mut piles = world.floor.0.iter();
            let lying = piles.find(|(_, pile)| pile.loose.has_vital(rules) || pile.hoard.has_vital(rules));
            if let Some(at) = lying.map(|(&at, _)| at).or_else(|| Some(bearer(run)?.at)) {
                return (vec![at], false);
            }
        }
        (self.aim.goals.clone(), true)
    }

    /// The cells from the player's own to `goals`.
    fn route(&mut self, from: Cell, goals: Vec<Cell>) -> Option<Vec<Cell>> {
        let field = self.fields.entry(goals).or_insert_with_key(|goals| {
            let mut field = Field::new();
            field.fill(&self.grid, goals.iter().copied().map(Goal::at));
            field
        });
        let from = [from].into_iter().chain(from.neighbours()).find(|&cell| field.get(cell).is_some())?;
        Some(std::iter::successors(Some(from), |&at| field.downhill(&self.grid, at)).collect())
    }

    pub fn is_done(&mut self, run: &RunView) -> bool {
        // Assessing costs a fifth of a turn, and to be a few steps late in noticing costs nothing.
        let may_be = (self.aim.only_past_foes && run.turn().is_multiple_of(4))
            || run.is_won()
            || self.aim.goals.contains(&run.player_at());
        may_be && self.assess(run).is_done
    }

    pub fn assess(&mut self, run: &RunView) -> Assessment {
        let (me, rules) = (run.me(), run.rule_set());
        let (goals, are_last) = self.goals(run);
        let is_there = are_last && goals.contains(&me.at);
        let route = self.route(me.at, goals).unwrap_or_default();
        let monsters = monsters(run);
        let mut fingerprint = Xxh3Default::new();
        let (mut threat, mut foes) = (0.0, 0);
        for it in &monsters {
            (it.id.0, it.at, it.health.now, it.creature.mind.state.0).hash(&mut fingerprint);
            for (effect, turns) in it.effects.0.iter().filter(|(_, turns)| *turns < 10) {
                (effect.as_str(), turns).hash(&mut fingerprint);
            }
            if it.is_foe {
                threat += danger(run, it) * exposure(run, it, &route);
                foes += 1;
            }
        }
        let throws = me.carried.0.iter().map(|stack| stack.count.div_ceil(rules[stack.item].pile()));
        let things = throws.fold(0, u32::saturating_add);
        let shut = self.gates.iter().filter(|&&gate| rules[run.ground().id(gate)].obstacle).count();
        let is_hunted = run.is_kept_from_escaping();
        let noises = run.get::<Noises>().iter().map(|noise| (noise.at, noise.loudness / 3));
        let (piles, edits) =
            (run.situation().floor.0.keys(), run.ground().cells_of(Terrain::OpenDoor).count());
        (me.at, me.health.now, things, is_hunted, shut, edits, Vec::from_iter(piles), Vec::from_iter(noises))
            .hash(&mut fingerprint);

        // The last few points of health are worth more than the first.
        let health = me.health.now as f32 - (14.0 - me.health.now as f32).max(0.0);
        let mut cost = threat - health - worth(me.carried, rules);
        cost += PER_STEP_LEFT * route.len() as f32 + PER_TURN * (run.turn() - self.turn) as f32;
        cost += f32::from(is_hunted);
        if !are_last {
            cost += NO_KEY + PER_POINT_OF_BEARER * bearer(run).map_or(0.0, |it| it.health.now as f32);
            cost +=
                if route.iter().any(|&cell| rules[run.ground().id(cell)].obstacle) { GATE_SHUT } else { 0.0 };
        }
        let is_lost = me.health.now == 0 || run.clock().depth != self.depth;
        let is_past = self.aim.only_past_foes && are_last && threat == 0.0;
        let is_safe = !is_hunted && !me.is_kept_from(Faculty::Acting) && !is_ailing(run);
        Assessment {
            cost,
            health: me.health.now,
            is_done: !is_lost && (run.is_won() || (is_safe && (is_there || is_past))),
            is_lost,
            niche: (Cell::new(me.at.x / 3, me.at.y / 3), things, foes, is_hunted),
            fingerprint: fingerprint.finish(),
        }
    }
}

/// Seen or not, in order of id.
pub(super) fn monsters(run: &RunView) -> Vec<Sighting<'_>> {
    run.get::<Crowd>().roll().filter_map(|(id, ..)| sighting::sighting(run, id)).collect()
}

fn bearer(run: &RunView) -> Option<Creature<'_>> {
    let world = run.situation();
    let mut monsters = world.crowd.monsters().filter_map(|entity| world.creature_of(entity));
    monsters.find(|it| it.carried.has_vital(run.rule_set()))
}

/// Whether more harm is on its way, whatever the monsters do.
fn is_ailing(run: &RunView) -> bool {
    let mut effects = run.me().effects.each(run.rule_set());
    let lasts = |name| run.me().effects.left(name) >= Some(Effects::FOR_EVER);
    effects.any(|effect| !lasts(effect.name) && effect.each_turn.iter().any(|outcome| outcome.hurts()))
}

/// Half of what a straight fight with it would cost, and less as it weakens.
fn danger(run: &RunView, foe: &Sighting) -> f32 {
    let world = run.situation();
    let mean = |damage: Span, armour| {
        (damage_dealt(damage.least, armour) as f32 + damage_dealt(damage.most, armour) as f32) / 2.0
    };
    let blows = foe.health.full as f32 / mean(run.weapon().damage, world.protection(&foe.creature)).max(1.0);
    let price = blows * mean(foe.kind.damage, world.protection(&run.me()));
    (price / 2.0).min(WORST_FOE) * (0.3 + 0.7 * foe.health.now as f32 / foe.health.full as f32)
}

/// How likely it is to be met on `route`, from 0 to 1.
fn exposure(run: &RunView, foe: &Sighting, route: &[Cell]) -> f32 {
    let sight = foe.creature.within_sight_limits(foe.creature.sight()).max(2);
    let from_route = |at: Cell| {
        let near = route.iter().filter(|cell| cell.steps_to(at) <= sight);
        near.filter(|&&cell| in_line(run.ground(), at, cell)).map(|cell| cell.steps_to(at)).min()
    };
    let is_coming =
        foe.creature.is_hunting() && foe.creature.is_after_player() && !foe.creature.is_held_back();
    if is_coming && foe.at.steps_to(run.player_at()) <= 10 {
        return 1.0;
    }
    let here = match from_route(foe.at) {
        Some(0) => 1.0,
        Some(1) => 0.7,
        Some(_) if foe.state.is_asleep() => 0.1,
        Some(_) => 0.5,
        None => 0.0,
    };
    // One that has been drawn off will be back.
    let at_home = if from_route(foe.creature.memory.lair).is_some() { 0.15 } else { 0.0 };
    f32::max(at_home, if foe.is_unaware() { 0.6 * here } else { here })
}

fn worth(carried: &Carried, rules: &RuleSet) -> f32 {
    let each = |item: &ItemKind| match item.price {
        Some(price) => (price.0 as f32 / PRICE_OF_A_POINT).min(6.0) + 0.7 * item.heals() as f32,
        None if item.trick.is_some() => 0.8 / item.pile() as f32,
        None => 0.0,
    };
    carried.0.iter().map(|stack| each(&rules[stack.item]) * stack.count as f32).sum()
}
