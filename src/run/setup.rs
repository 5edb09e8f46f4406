//! How a run begins, and how each level does.

use bevy::prelude::default;
use rand::seq::IndexedRandom;

use super::snapshot::{Creature, MOST_MONSTERS, Monster, Names};
use super::stock::Cast;
use super::wanderers::Stir;
use super::{Knowledge, Snapshot, Wares, markers, stock};
use crate::dungeon::{Ground, Level, Marker, generate, mix, stream};
use crate::field::Cell;
use crate::files::{Error, Problem};
use crate::mind::{Mind, Weights};
use crate::rules::{Book, Glyph, KindId, StateId};
use crate::world::{ActorId, Clock, Dice, Equipped, Health, Invulnerable, Memory, Pack, Position, Who};

/// Where and how a run starts.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    seed: u64,
    depth: u32,
    level: Option<Level>,
    monsters: Option<u32>,
    kind: Option<String>,
    wounded: bool,
    invulnerable: bool,
}

impl Setup {
    /// A generated first depth.
    pub fn new(seed: u64) -> Self {
        Self { seed, depth: 1, level: None, monsters: None, kind: None, wounded: false, invulnerable: false }
    }

    /// Starts deeper. Depths count from 1.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: depth.max(1), ..self }
    }

    /// Plays this level first. If it has no player, it is stocked from the seed.
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Gives the first level this many monsters, all awake, if it is generated or stocked.
    pub fn monsters(self, count: u32) -> Self {
        Self { monsters: Some(count), ..self }
    }

    /// Makes those monsters all of one kind, and its leaders.
    pub(crate) fn kind(self, kind: Option<String>) -> Self {
        Self { kind, ..self }
    }

    /// Whether the first level's monsters start with a quarter of their health.
    pub(crate) fn wounded(self, wounded: bool) -> Self {
        Self { wounded, ..self }
    }

    /// Whether the player loses no health.
    pub fn invulnerable(self, invulnerable: bool) -> Self {
        Self { invulnerable, ..self }
    }
}

pub(super) fn first_level(rules: &Book, setup: Setup) -> Result<Snapshot, Error> {
    let clock = Clock { seed: setup.seed, depth: setup.depth, turn: 0 };
    let name =
        setup.level.as_ref().map_or_else(|| format!("depth {}", setup.depth), |level| level.name.clone());
    if setup.monsters.is_some_and(|count| count > MOST_MONSTERS) {
        return Err(Problem::new(name, format!("a level may hold {MOST_MONSTERS} monsters at most")).into());
    }
    let kind = setup.kind.map(|kind| rules.kind_named(&kind)).transpose();
    let cast = Cast { count: setup.monsters, kind: kind.map_err(|cause| Problem::new(&name, cause))? };
    let mut start = match setup.level {
        None => {
            let start = generated(rules, clock, cast);
            check_count(&name, start.monsters.len(), cast.count)?;
            start
        }
        Some(level) => {
            let mut start = Snapshot::empty(rules, clock, &level);
            markers::place(&mut start, &level, rules)?;
            if level.player().is_none() {
                let before = start.monsters.len();
                stock::bare_level(&mut start, rules, cast).map_err(|cause| Problem::new(&name, cause))?;
                check_count(&name, start.monsters.len() - before, cast.count)?;
            }
            start
        }
    };
    for monster in start.monsters.iter_mut().filter(|_| setup.wounded) {
        monster.body.health.now = (monster.body.health.full / 4).max(1);
    }
    Ok(Snapshot { invulnerable: Invulnerable(setup.invulnerable), ..start })
}

/// The terrain of `level`, if the rules know every glyph in it.
pub(crate) fn checked_ground(level: &Level, rules: &crate::Rules) -> Result<Ground, Error> {
    let mut start = Snapshot::empty(&rules.0, Clock { seed: 0, depth: 1, turn: 0 }, level);
    markers::place(&mut start, level, &rules.0)?;
    Ok(start.ground)
}

fn check_count(name: &str, placed: usize, asked: Option<u32>) -> Result<(), Problem> {
    match asked {
        Some(asked) if placed < asked as usize => Err(Problem::new(
            name,
            format!("has room for only {placed} of the {asked} monsters, of the kinds that spawn here"),
        )),
        _ => Ok(()),
    }
}

/// Given a number of monsters, it has just those: none from set pieces, and no wanderers.
pub(super) fn generated(rules: &Book, clock: Clock, cast: Cast) -> Snapshot {
    let (depth, mut stream) = (rules.depth(clock.depth), stream(clock.seed, "terrain", clock.depth));
    let pieces = depth.centrepiece.iter().chain(depth.pieces.choose(&mut stream));
    let pieces: Vec<&Level> = pieces.map(|piece| &rules.pieces[piece.id]).collect();
    let mut level = generate(&depth.level, &pieces, &mut stream);
    level.markers.retain(|(_, marker)| match marker {
        Marker::Monster(..) => cast.count.is_none(),
        Marker::Glyph(glyph) => cast.count.is_none() || matches!(rules.glyph(*glyph), Ok(Glyph::Item(_))),
        _ => true,
    });
    let mut start = Snapshot::empty(rules, clock, &level);
    markers::place(&mut start, &level, rules).expect("pieces are checked when the rules are loaded");
    stock::generated_level(&mut start, rules, cast);
    start.wares = Wares::stock(rules, clock);
    start.unrest.0 =
        cast.count.is_none().then_some(Stir { turns: 0, next: ActorId(start.monsters.len() as u32) });
    start
}

impl Snapshot {
    /// Terrain and a new player, who has yet to be put anywhere.
    pub(super) fn empty(rules: &Book, clock: Clock, level: &Level) -> Self {
        let player = &rules.game.player;
        let mut start = Self {
            names: Names::of(rules),
            clock,
            dice: Dice {
                damage: stream(clock.seed, "damage", clock.depth),
                ties: stream(clock.seed, "ties", clock.depth),
            },
            invulnerable: Invulnerable(false),
            knowledge: Knowledge::new(level.area()),
            ground: level.ground.clone(),
            look: level.look,
            floor: default(),
            noises: default(),
            news: default(),
            equipped: default(),
            wares: default(),
            hints: default(),
            unrest: default(),
            player: Creature::new(Who::PLAYER, Cell::default(), player.health.0),
            monsters: Vec::new(),
        };
        start.outfit_player(player.carries.0.iter().map(|(item, count)| (item.id, count.0)).collect(), rules);
        start
    }

    /// Whatever can be equipped is.
    pub(super) fn outfit_player(&mut self, carried: crate::world::Carried, rules: &Book) {
        self.equipped = Equipped::default();
        for stack in carried.0.iter().filter(|stack| rules[stack.item].equipment.is_some()) {
            self.equipped.toggle(stack.item, rules);
        }
        self.player.carried = carried;
    }

    pub(super) fn add_monster(
        &mut self,
        rules: &Book,
        kind: KindId,
        at: Cell,
        state: StateId,
    ) -> &mut Monster {
        let id = ActorId(self.monsters.len() as u32);
        self.monsters.push_mut(Monster::new(rules, self.clock, id, kind, at, state))
    }
}

impl Monster {
    /// At full health, and at home where it stands.
    pub fn new(rules: &Book, clock: Clock, id: ActorId, kind: KindId, at: Cell, state: StateId) -> Self {
        let definition = &rules[kind];
        let mut body = Creature::new(Who { id, kind: Some(kind) }, at, definition.health);
        body.carried = definition.carries.iter().copied().collect();
        body.memory = Memory {
            quirk: mix(clock.seed, "quirk", u64::from(clock.depth) << 32 | u64::from(id.0)),
            ate_on: i64::from(clock.turn) - i64::from(definition.hunger),
            asleep: definition.state(state).is_asleep(),
            fleeing: definition.state(state).flees,
            lair: at,
            ..default()
        };
        let mind = Mind { state, since: clock.turn, ..default() };
        Self { body, pack: Pack::Alone, mind, resolve: default() }
    }

    /// All that it is spawned with.
    pub fn with_weights(self, rules: &Book) -> (Self, Weights) {
        let state = self.body.who.kind.map(|kind| rules[kind].state(self.mind.state));
        let weights = state.map(|state| Weights::of(state, self.body.memory.quirk));
        (self, weights.unwrap_or_default())
    }
}

impl Creature {
    fn new(who: Who, at: Cell, health: u32) -> Self {
        let health = Health { now: health, full: health };
        Self { who, at: Position(at), health, carried: default(), effects: default(), memory: default() }
    }
}
