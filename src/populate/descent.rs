//! Going down. Hunters in reach take the stairs too, and allies that are near. What fell is there already.

use bevy::prelude::{In, ResMut, World};

use super::births::deliver_births;
use super::levels::generated;
use super::stock::Cast;
use crate::dungeon::{Stream, Terrain, TerrainId, stream};
use crate::field::{Distance, Field, Goal, Moves, Scan};
use crate::world::Faller;
use rand::seq::IteratorRandom;
use std::collections::BTreeSet;

use crate::attractors::{MapWant, Mark};
use crate::mind::weights_in;
use crate::player::Career;
use crate::rules::{Effect, Faculty, RuleSet, Trigger};
use crate::snapshot::{Creature, LEFT_BEHIND, Monster, Snapshot};
use crate::world::{ActorId, Clock, Event, Happening, Memory, Pack, Stage};

/// An ally comes if it is following, and no more steps than this from the player.
pub(crate) const NEAR_ENOUGH: i32 = 8;

pub(crate) fn next_level(rules: &RuleSet, above: Snapshot) -> (Snapshot, Vec<Event>) {
    let clock = Clock { depth: above.clock.depth.saturating_add(1), ..above.clock };
    // One who falls lands below the nearest stairs.
    let exit = above.place.exits.iter().min_by_key(|(at, _)| at.steps_to(above.player.at.0));
    let look = exit.and_then(|(_, name)| rules.look_named(name).ok());
    let mut below = generated(rules, clock, look, Cast::default());
    if above.clock.depth == 0 {
        let calling = above.career.calling.and_then(|name| rules.calling_named(&name).ok());
        calling.into_iter().for_each(|calling| below.take_calling(calling, rules));
        return (below, Vec::new());
    }
    let hunters =
        above.monsters.iter().filter(|monster| !above.fallen.player && can_follow(monster, rules)).filter(
            |monster| match monster.side(rules) == rules.sides.player {
                true => monster.body.notes.post.is_none() && is_near(monster, &above, rules),
                false => {
                    above.ground.adjoins(monster.body.at.0, above.player.at.0) && gives_chase(monster, rules)
                }
            },
        );
    let came: Vec<_> =
        hunters.filter_map(|hunter| Some((hunter, follow(hunter, &mut below, rules)?))).collect();
    let new_id =
        |old: ActorId| came.iter().find(|(it, _)| it.body.who.id == old).map(|(_, event)| event.who.id);
    for (hunter, event) in &came {
        below.monsters[event.who.id.0 as usize].pack = match hunter.pack {
            // One that has left its leader behind fares as if the leader were dead.
            Pack::Follows(leader) => Pack::Follows(new_id(leader).unwrap_or(LEFT_BEHIND)),
            pack => pack,
        };
    }
    let followers = came.iter().map(|&(_, event)| event).collect();

    let mut stream = stream(clock.seed, "fallen", clock.depth);
    above.fallen.monsters.iter().for_each(|faller| _ = land(faller, &mut below, rules, &mut stream));

    let mut player = Creature { at: below.player.at, memory: Memory::default(), ..above.player };
    player.notes.visited.clear();
    player.carried.0.retain(|stack| !rules[stack.item].key);
    let mut career = above.career;
    career.draw_offer(&player.effects, rules, clock);
    (
        Snapshot { player, career, equipped: above.equipped, invulnerable: above.invulnerable, ..below },
        followers,
    )
}

/// What the player's effects do on coming to a level.
pub(crate) fn arrive(world: &mut World) {
    let trigger = |mut stage: Stage| stage.trigger(ActorId::PLAYER, Trigger::Arrival, ActorId::PLAYER);
    world.run_system_cached(trigger).expect("a game has all of the stage");
    deliver_births(world);
}

/// Nothing else moves, for it is the last part of the descent.
pub(crate) fn take_boon(world: &mut World, boon: Effect) {
    let take =
        |In(boon): In<Effect>, mut career: ResMut<Career>, mut stage: Stage| career.take(boon, &mut stage);
    world.run_system_cached_with(take, boon).expect("a game has all of the stage");
    deliver_births(world);
}

/// Anywhere on free floor.
fn land(faller: &Faller, below: &mut Snapshot, rules: &RuleSet, stream: &mut Stream) -> Option<()> {
    let kind = rules.kind_named(&faller.kind).ok()?;
    let taken: BTreeSet<_> =
        below.monsters.iter().map(|it| it.body.at.0).chain([below.player.at.0]).collect();
    let at = below.ground.cells_of(Terrain::Floor).filter(|cell| !taken.contains(cell)).choose(stream)?;
    let body = &mut below.add_monster(rules, kind, at, rules[kind].awake).body;
    body.health.now = faller.health.clamp(1, body.health.full);
    body.carried = faller
        .carried
        .iter()
        .filter_map(|(name, count)| Some((rules.item_named(name).ok()?, *count)))
        .collect();
    body.memory.side = rules.sides.named(&faller.side).ok().filter(|&side| side != rules[kind].side);
    Some(())
}

fn can_follow(Monster { body, .. }: &Monster, rules: &RuleSet) -> bool {
    body.who.kind.is_some_and(|kind| !rules[kind].fixed && rules[rules[kind].way].crosses(TerrainId::FLOOR))
        && ![Faculty::Acting, Faculty::Stepping]
            .into_iter()
            .any(|faculty| body.effects.prevent(faculty, rules))
}

fn is_near(Monster { body, .. }: &Monster, above: &Snapshot, rules: &RuleSet) -> bool {
    let (way, player) = (&rules[body.effects.way(body.who, rules)], above.player.at.0);
    body.at.0.steps_to(player) <= NEAR_ENOUGH as u32 && {
        let (mut walk, scan) = (Field::new(), Scan::new().range(Distance::steps(NEAR_ENOUGH)));
        walk.fill_with(
            &above.ground.grid(Moves::Eight, |terrain| way.tile(terrain)),
            [Goal::at(player)],
            scan,
        );
        walk.get(body.at.0).is_some()
    }
}

fn gives_chase(monster @ Monster { body, mind, .. }: &Monster, rules: &RuleSet) -> bool {
    let Some(kind) = body.who.kind.map(|kind| &rules[kind]) else { return false };
    let weights = weights_in(kind.state(mind.state), body.memory.quirk, &body.effects, rules);
    let hostile = rules.sides.are_hostile(monster.side(rules), rules.sides.player);
    let is_quarry = body.memory.quarry.map_or(hostile, |quarry| quarry == ActorId::PLAYER);
    let lead = weights.iter().find(|want| want.range().is_none());
    lead.is_some_and(|lead| {
        lead.attracts() && (rules[lead.map()].hunts_player || (lead.is(Mark::Quarry) && is_quarry))
    })
}

/// Puts it on the free floor nearest to the player, with its wounds and belongings.
fn follow(hunter: &Monster, below: &mut Snapshot, rules: &RuleSet) -> Option<Event> {
    let (kind, player) = (hunter.body.who.kind?, below.player.at.0);
    let mut walk = Field::new();
    walk.fill(
        &below.ground.grid(Moves::Eight, |terrain| rules[rules[kind].way].tile(terrain)),
        [Goal::at(player)],
    );
    let free = below
        .ground
        .cells_of(Terrain::Floor)
        .filter(|&cell| cell != player && below.monsters.iter().all(|other| other.body.at.0 != cell));
    let (_, at) = free.filter_map(|cell| Some((walk.get(cell)?, cell))).min()?;
    let follower = below.add_monster(rules, kind, at, hunter.mind.state);
    let Creature { health, carried, effects, memory, notes, .. } = hunter.body.clone();
    let body = &mut follower.body;
    (body.health, body.carried, body.effects) = (health, carried, effects);
    (body.memory.quirk, body.memory.ate_on, body.memory.last_seen) =
        (memory.quirk, memory.ate_on, Some(player));
    (body.memory.side, body.memory.spawned) = (memory.side, memory.spawned);
    (body.notes.flags, body.notes.cooldowns, body.notes.learnt) =
        (notes.flags.clone(), notes.cooldowns.clone(), notes.learnt.clone());
    Some(Event { who: body.who, at, what: Happening::Followed })
}
