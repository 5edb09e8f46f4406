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
    /// The boss's piece, which comes last before the stairs.
    pub centrepiece: Option<&'a Level>,
    /// Pieces that are no encounters, for side rooms.
    pub extras: Vec<&'a Level>,
    /// How many staircases it has.
    pub stairs: usize,
    /// The encounters that the run has had.
    pub met: &'a [String],
}

/// The level with its encounters in place, and the route that it was made of. The player knows its plan.
pub(super) fn floor(rules: &RuleSet, clock: Clock, order: Order, stream: &mut Stream) -> (Snapshot, Level) {
    let (plan, is_bottom) = (order.plan, order.stairs == 0);
    let (mut met, mut itinerary) =
        (order.met.to_vec(), Itinerary { is_dead_end: is_bottom, ..Itinerary::default() });
    let mut draw = |count: u32, is_vault: bool| {
        let pieces = choose(rules, clock.depth, order.look, is_vault, &met, stream);
        let pieces = &pieces[..pieces.len().min(count as usize)];
        met.extend(pieces.iter().map(|piece| piece.name.clone()));
        Vec::from_iter(pieces.iter().map(|piece| piece.draw(stream)))
    };
    let on_the_way = draw(plan.to_stairs.0 + plan.to_shrine.0, false);
    let (before, beyond) = on_the_way.split_at(on_the_way.len().min(plan.to_stairs.0 as usize));
    itinerary
        .on_the_way
        .extend(before.iter().copied().chain(order.centrepiece).chain(beyond.iter().copied()));
    itinerary.aside = [draw(plan.vaults.0, true), order.extras].concat();

    let blueprint = order.look.map_or(&rules.depth(clock.depth).level, |look| &look.level);
    let Route { mut level, landings } = lay_route(&itinerary, Some(blueprint), &rules.traits, stream);
    let last = landings[landings.len() - 1];
    let near = landings[(landings.len() - 1).saturating_sub(beyond.len())];
    // They stand off the line between a room's doors, and may share a room.
    let (near_stairs, far_stairs) = (near + Cell::new(-1, -1), last + Cell::new(1, 1));
    for cell in [near_stairs, far_stairs]
        .into_iter()
        .take(order.stairs.max(usize::from(!is_bottom && near != last) * 2))
    {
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
    (start.place.shrine, start.place.encounters) = (shrine, met);
    (start, level)
}

/// The encounters of this depth, best first: those that the run has not had, and then those that suit the look.
fn choose<'r>(
    rules: &'r RuleSet,
    depth: u32,
    look: Option<&Look>,
    is_vault: bool,
    met: &[String],
    stream: &mut Stream,
) -> Vec<&'r Piece> {
    let is_boss = |place: usize| {
        let mut named = rules.depths.iter().flat_map(|entry| entry.bosses.iter().chain(&entry.centrepiece));
        named.any(|it| it.id == place)
    };
    let mut pieces = Vec::new();
    for (place, piece) in rules.pieces.iter().enumerate() {
        let is_due = piece.encounter().is_some_and(|it| it.depths.contains(depth));
        if is_due && piece.variants[0].is_vault() == is_vault && !is_boss(place) {
            pieces.push(piece);
        }
    }
    pieces.shuffle(stream);
    pieces.sort_by_key(|piece| {
        let looks = piece.encounter().map_or(&[][..], |it| &it.looks);
        let is_own = |name: &String| look.is_some_and(|look| look.name.eq_ignore_ascii_case(name));
        (met.contains(&piece.name), !looks.is_empty() && !looks.iter().any(is_own))
    });
    pieces
}

/// Keeps the pieces' monsters to their rooms.
fn post(start: &mut Snapshot, level: &Level, plan: &EncounterRules) {
    for monster in &mut start.monsters {
        let is_keeper = level.sites.iter().any(|&site| is_on_edge(site, monster.creature.at.0));
        let own = std::mem::take(&mut monster.creature.effects.0);
        let posts = plan.guards.into_iter().chain(plan.keepers.filter(|_| is_keeper));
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
    let itinerary = Itinerary { on_the_way: vec![&piece], aside: Vec::new(), is_dead_end: is_vault };
    let Route { mut level, landings } =
        lay_route(&itinerary, None, &rules.traits, &mut stream(0, "trial", 0));
    level.name.clone_from(&piece.name);
    level.ground.lay(landings[landings.len() - 1] + Cell::new(-1, -1), Terrain::Stairs);

    let mut start = Snapshot::empty(rules, clock, &level);
    markers::place(&mut start, &level, rules)?;
    let depth = piece.encounter.as_ref().map_or(clock.depth, |it| it.depths.least);
    if let Some(plan) = &rules.depth(depth).encounters {
        post(&mut start, &level, plan);
    }
    lay_open(&mut start, rules);
    Ok(start)
}
