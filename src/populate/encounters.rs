//! A floor of encounters: which ones it gets, and where its stairs, shrine and prizes go.

use rand::seq::{IndexedRandom, SliceRandom};

use super::markers;
use crate::dungeon::{Itinerary, Level, Marker, Route, Stream, Terrain, is_on_edge, lay_route, stream};
use crate::field::Cell;
use crate::files::Error;
use crate::rules::{EncounterRules, Look, Piece, RuleSet};
use crate::snapshot::Snapshot;
use crate::world::{Clock, Effects, Stack};

/// What a floor is made from.
pub(super) struct Order<'a> {
    pub plan: &'a EncounterRules,
    pub look: Option<&'a Look>,
    /// The boss's piece, which comes last before the fork.
    pub centrepiece: Option<&'a Level>,
    /// Pieces that are no encounters, for side rooms.
    pub extras: Vec<&'a Level>,
    /// How many staircases it has.
    pub stairs: usize,
    /// The encounters that the run has had.
    pub met: &'a [String],
    /// An encounter that it must have, whatever its depths.
    pub first: Option<&'a Piece>,
}

/// The level with its encounters in place, and the level that it was made from.
pub(super) fn floor(rules: &RuleSet, clock: Clock, order: Order, stream: &mut Stream) -> (Snapshot, Level) {
    let (plan, is_bottom) = (order.plan, order.stairs == 0);
    let mut cast =
        Casting { rules, depth: clock.depth, look: order.look, met: order.met.to_vec(), first: order.first };
    let vaults = plan.vaults.0.max(order.first.is_some_and(|piece| piece.variants[0].is_vault()).into());
    let mut draw =
        |count: u32, is_vault| Vec::from_iter((0..count).map_while(|_| cast.draw(is_vault, stream)));
    let mut itinerary =
        Itinerary { to_fork: draw(plan.to_fork.0, false), is_dead_end: is_bottom, ..Itinerary::default() };
    itinerary.twins = draw(plan.twins.0.min(plan.to_fork.0), false).into_iter().map(Some).collect();
    itinerary.twins.resize(itinerary.to_fork.len(), None);
    itinerary.to_fork.extend(order.centrepiece);
    if !is_bottom {
        itinerary.branches = [plan.to_stairs, plan.to_shrine].map(|count| draw(count.0, false));
    }
    itinerary.aside = [draw(vaults, true), order.extras].concat();
    itinerary.twins.shuffle(stream);

    let blueprint = order.look.map_or(&rules.depth(clock.depth).level, |look| &look.level);
    let Route { mut level, ends: [near, last] } =
        lay_route(&itinerary, Some(blueprint), &rules.traits, stream);
    // They stand off the line between a room's doors, and may share a room.
    let (near_stairs, far_stairs) = (near + Cell::new(-1, -1), last + Cell::new(1, 1));
    let staircases = if near == last { order.stairs } else { 2 };
    for cell in [near_stairs, far_stairs].into_iter().take(if is_bottom { 0 } else { staircases }) {
        level.ground.lay(cell, Terrain::Stairs);
    }
    let shrine = plan.shrine.as_ref().filter(|_| rules.game.boons.0 > 0).map(|terrain| {
        level.ground.lay(last, terrain.id);
        last
    });

    let mut start = Snapshot::empty(rules, clock, &level);
    markers::place(&mut start, &level, rules).expect("pieces are checked when the rules are loaded");
    post(&mut start, &level, plan);
    let is_new = |item| start.floor.loose().all(|(_, stack)| stack.item != item);
    let prizes = Vec::from_iter(plan.prizes.iter().map(|prize| prize.id).filter(|&item| is_new(item)));
    if let Some(&prize) = prizes.choose(stream).filter(|_| !is_bottom && near != last) {
        start.floor.add(far_stairs - Cell::new(0, 1), Stack::of(prize, rules[prize].pile()));
    }
    (start.place.shrine, start.place.encounters) = (shrine, cast.met);
    (start, level)
}

/// A second sword is no reason to take the long way, so gear that the player has gives way to another prize.
pub(super) fn replace_owned_prizes(start: &mut Snapshot, rules: &RuleSet) {
    let Some(plan) = &rules.depth(start.clock.depth).encounters else { return };
    let (mut owned, mut fresh) = (Vec::new(), Vec::new());
    for item in plan.prizes.iter().map(|prize| prize.id) {
        let is_gear = rules[item].equipment.is_some();
        let is_on_floor = start.floor.0.values().any(|pile| pile.hoard.count(item) > 0);
        if is_gear && start.player.carried.count(item) > 0 {
            owned.push(item);
        } else if !(is_gear && is_on_floor) {
            fresh.push(item);
        }
    }
    fresh.shuffle(&mut stream(start.clock.seed, "other prizes", start.clock.depth));
    let stacks = start.floor.0.values_mut().flat_map(|pile| &mut pile.hoard.0);
    for (stack, item) in stacks.filter(|stack| owned.contains(&stack.item)).zip(fresh) {
        *stack = Stack::of(item, rules[item].pile());
    }
    start.knowledge.learn_items(&start.floor, rules);
}

/// Chooses a floor's encounters, one after another.
struct Casting<'a> {
    rules: &'a RuleSet,
    depth: u32,
    look: Option<&'a Look>,
    met: Vec<String>,
    first: Option<&'a Piece>,
}

impl<'a> Casting<'a> {
    /// How much likelier one is for suiting the look.
    const AT_HOME: u32 = 2;

    /// One of those that the run has had least often.
    fn draw(&mut self, is_vault: bool, stream: &mut Stream) -> Option<&'a Level> {
        if let Some(piece) = self.first.take_if(|piece| piece.variants[0].is_vault() == is_vault) {
            self.met.push(piece.name.clone());
            return Some(piece.draw(stream));
        }
        let mut options = Vec::from_iter(self.due().filter(|piece| piece.variants[0].is_vault() == is_vault));
        let times_met = |piece: &&Piece| self.met.iter().filter(|name| **name == piece.name).count();
        let fewest = options.iter().map(times_met).min()?;
        options.retain(|piece| times_met(piece) == fewest);
        let &piece = options.choose_weighted(stream, |piece| self.chance_of(piece)).ok()?;
        self.met.push(piece.name.clone());
        Some(piece.draw(stream))
    }

    /// The encounters of this depth. A boss's piece is not among them.
    fn due(&self) -> impl Iterator<Item = &'a Piece> + use<'a> {
        let (rules, depth) = (self.rules, self.depth);
        let others = rules.pieces.iter().enumerate().filter(move |&(place, _)| !rules.is_centrepiece(place));
        others
            .map(|(_, piece)| piece)
            .filter(move |piece| piece.encounter().is_some_and(|it| it.depths.contains(depth)))
    }

    fn chance_of(&self, piece: &Piece) -> u32 {
        let mut looks = piece.encounter().into_iter().flat_map(|it| &it.looks);
        let suits = looks.any(|name| self.look.is_some_and(|look| look.name.eq_ignore_ascii_case(name)));
        let weight = piece.encounter().and_then(|it| it.weight).map_or(1, |weight| u32::from(weight.get()));
        weight * if suits { Self::AT_HOME } else { 1 }
    }
}

/// Keeps the pieces' monsters to their rooms.
fn post(start: &mut Snapshot, level: &Level, plan: &EncounterRules) {
    for monster in &mut start.monsters {
        let is_keeper = level.sites.iter().any(|&site| is_on_edge(site, monster.creature.at.0));
        let own = std::mem::take(&mut monster.creature.effects.0);
        let posts = plan.guards.iter().copied().chain(plan.keepers.filter(|_| is_keeper));
        // The legend's own effects stay the newest, and so have the last word.
        monster.creature.effects.0.extend(posts.map(|effect| (effect, Effects::FOR_EVER)).chain(own));
    }
}

/// What lies about tempts no monster until the player has moved it, or the rooms would not stay as they were built.
/// The player is shown the plan and the items, so that each floor can be thought about from its first turn.
pub(super) fn lay_open(start: &mut Snapshot, rules: &RuleSet) {
    for pile in start.floor.0.values_mut() {
        for stack in std::mem::take(&mut pile.loose.0) {
            pile.hoard.add(stack);
        }
    }
    start.knowledge.learn_plan(&start.ground);
    start.knowledge.learn_items(&start.floor, rules);
}

/// One encounter by itself, with a quiet room before it and stairs beyond. A vault's stairs are in the
/// room before it, and its prize is their key.
pub(super) fn trial(rules: &RuleSet, clock: Clock, piece: &Level) -> Result<Snapshot, Error> {
    let mut piece = piece.clone();
    let is_vault = piece.is_vault();
    if let Some((_, key)) = rules.items().find(|(_, item)| item.key) {
        for (_, marker) in piece.markers.iter_mut().filter(|(_, it)| matches!(it, Marker::Prize)) {
            *marker = Marker::Item(key.name.clone(), None);
        }
    }
    let itinerary = Itinerary { to_fork: vec![&piece], is_dead_end: is_vault, ..Itinerary::default() };
    let Route { mut level, ends: [end, _] } =
        lay_route(&itinerary, None, &rules.traits, &mut stream(0, "trial", 0));
    level.name.clone_from(&piece.name);
    level.ground.lay(end + Cell::new(-1, -1), Terrain::Stairs);

    let mut start = Snapshot::empty(rules, clock, &level);
    markers::place(&mut start, &level, rules)?;
    let depth = piece.encounter.as_ref().map_or(clock.depth, |it| it.depths.least);
    if let Some(plan) = &rules.depth(depth).encounters {
        post(&mut start, &level, plan);
    }
    lay_open(&mut start, rules);
    Ok(start)
}
