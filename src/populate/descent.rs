//! Going down. Hunters in reach take the stairs too, and allies that are near. What fell is there already.

use bevy::prelude::{In, ResMut, World};

use super::births::deliver_births;
use super::levels::generated;
use super::stock::Cast;
use crate::attractors::{Term, Wants};
use crate::dungeon::{Stream, Terrain, TerrainId, stream, walk_from};
use crate::field::{Distance, Field, Goal, Moves, Scan};
use crate::mind::weights_in;
use crate::player::Career;
use crate::rules::{Effect, Faculty, RuleSet, Trigger};
use crate::snapshot::{LEFT_BEHIND, SavedCreature, SavedMonster, Snapshot};
use crate::world::{Clock, CreatureId, Effects, Event, Faller, Happening, Memory, Pack, Stage, triggers};
use rand::seq::IteratorRandom;
use std::collections::BTreeSet;

/// An ally comes if it is following, and no more steps than this from the player.
pub(crate) const NEAR_ENOUGH: i32 = 8;

/// What fell lands at least this many steps from the player.
const FALLEN_BEYOND: i32 = 20;

pub(crate) fn next_level(rules: &RuleSet, above: Snapshot) -> (Snapshot, Vec<Event>) {
    let clock = Clock { depth: above.clock.depth.saturating_add(1), ..above.clock };
    // One who falls lands below the nearest stairs.
    let exit = above.place.exits.iter().min_by_key(|(at, _)| at.steps_to(above.player.at.0));
    let look = exit.and_then(|(_, name)| rules.look_named(name).ok());
    let mut below = generated(rules, clock, look, None, Cast::default(), &above.place.encounters);
    if above.clock.depth == 0 {
        let calling = above.career.calling.as_ref().and_then(|name| rules.calling_named(name).ok());
        below.career = above.career;
        below.imprint_monsters(rules);
        if let Some(calling) = calling {
            below.take_calling(calling, rules);
        }
        below.stock_shrine(rules);
        return (below, Vec::new());
    }
    let hunters = above
        .monsters
        .iter()
        .filter(|monster| !above.fallen.player && can_follow(monster, rules))
        .filter(|monster| {
            if monster.side(rules) == rules.sides.player {
                monster.creature.notes.post.is_none() && is_near(monster, &above, rules)
            } else {
                above.ground.adjoins(monster.creature.at.0, above.player.at.0) && gives_chase(monster, rules)
            }
        });
    let came: Vec<_> =
        hunters.filter_map(|hunter| Some((hunter, follow(hunter, &mut below, rules)?))).collect();
    let new_id = |old: CreatureId| {
        came.iter().find(|(it, _)| it.creature.who.id == old).map(|(_, event)| event.who.id)
    };
    for (hunter, event) in &came {
        below.monsters[event.who.id.0 as usize].pack = match hunter.pack {
            // One that has left its leader behind fares as if the leader were dead.
            Pack::Follows(leader) => Pack::Follows(new_id(leader).unwrap_or(LEFT_BEHIND)),
            pack => pack,
        };
    }
    let followers = came.iter().map(|&(_, event)| event).collect();

    let mut stream = stream(clock.seed, "fallen", clock.depth);
    for faller in above.fallen.monsters.iter() {
        land(faller, &mut below, rules, &mut stream);
    }

    let mut player = SavedCreature { at: below.player.at, memory: Memory::default(), ..above.player };
    player.notes.visited.clear();
    player.effects.0.retain(|&(effect, _)| effect != Effect::HUNTED);
    if let Some((_, tied_by)) = player.notes.tie {
        player.effects.0.retain(|&(effect, _)| effect != tied_by);
    }
    player.notes.forget_others();
    player.carried.0.retain(|stack| !rules[stack.item].key);
    let mut career = above.career;
    career.draw_offer(&player.effects, rules, clock);
    let mut below =
        Snapshot { player, career, equipped: above.equipped, invulnerable: above.invulnerable, ..below };
    below.imprint_monsters(rules);
    super::encounters::replace_owned_prizes(&mut below, rules);
    (below, followers)
}

/// What the player's effects do on coming to a level.
pub(crate) fn arrive(world: &mut World, how: Trigger) {
    let trigger = |In(how): In<Trigger>, mut stage: Stage| {
        triggers::trigger(&mut stage, CreatureId::PLAYER, how, CreatureId::PLAYER)
    };
    world.run_system_cached_with(trigger, how).expect("a game has all of the stage");
    deliver_births(world);
}

/// Nothing else moves, for it is the last part of the descent.
pub(crate) fn take_boon(world: &mut World, boon: Effect) {
    let take =
        |In(boon): In<Effect>, mut career: ResMut<Career>, mut stage: Stage| career.take(boon, &mut stage);
    world.run_system_cached_with(take, boon).expect("a game has all of the stage");
    deliver_births(world);
}

/// On free floor that the player can walk to, and not on the doorstep if there is room elsewhere.
fn land(faller: &Faller, below: &mut Snapshot, rules: &RuleSet, stream: &mut Stream) -> Option<()> {
    let kind = rules.kind_named(&faller.kind).ok()?;
    let taken: BTreeSet<_> =
        below.monsters.iter().map(|it| it.creature.at.0).chain([below.player.at.0]).collect();
    let walk = walk_from(&below.ground, below.player.at.0);
    let free = Vec::from_iter(below.ground.cells_of(Terrain::Floor).filter(|cell| !taken.contains(cell)));
    let mut beyond = |steps| {
        free.iter().copied().filter(|&cell| walk.get(cell) >= Some(Distance::steps(steps))).choose(stream)
    };
    let at = beyond(FALLEN_BEYOND).or_else(|| beyond(0))?;

    let creature = &mut below.add_monster(rules, kind, at, rules[kind].awake).creature;
    creature.health.now = faller.health.clamp(1, creature.health.full);
    creature.carried = faller
        .carried
        .iter()
        .filter_map(|(name, count)| Some((rules.item_named(name).ok()?, *count)))
        .collect();
    creature.memory.side = rules.sides.named(&faller.side).ok().filter(|&side| side != rules[kind].side);
    if let Some((effect, turns)) = faller.lent.filter(|&(effect, _)| rules.effect(effect).is_some()) {
        creature.effects.grant(effect, turns.min(Effects::FOR_EVER));
    }
    Some(())
}

fn can_follow(SavedMonster { creature, .. }: &SavedMonster, rules: &RuleSet) -> bool {
    creature
        .who
        .kind
        .is_some_and(|kind| !rules[kind].fixed && rules[rules[kind].way].crosses(TerrainId::FLOOR))
        && ![Faculty::Acting, Faculty::Stepping]
            .into_iter()
            .any(|faculty| creature.effects.prevent(faculty, rules))
}

fn is_near(SavedMonster { creature, .. }: &SavedMonster, above: &Snapshot, rules: &RuleSet) -> bool {
    let (way, player) = (&rules[creature.effects.way(creature.who, rules)], above.player.at.0);
    creature.at.0.steps_to(player) <= NEAR_ENOUGH as u32 && {
        let (mut walk, scan) = (Field::new(), Scan::new().range(Distance::steps(NEAR_ENOUGH)));
        walk.fill_with(
            &above.ground.grid(Moves::Eight, |terrain| way.tile(terrain)),
            [Goal::at(player)],
            scan,
        );
        walk.get(creature.at.0).is_some()
    }
}

fn gives_chase(monster @ SavedMonster { creature, mind, .. }: &SavedMonster, rules: &RuleSet) -> bool {
    let Some(kind) = creature.who.kind.map(|kind| &rules[kind]) else { return false };
    let (weights, motives) =
        &weights_in(kind.state(mind.state), creature.memory.seed, &creature.effects, rules);
    let hostile = rules.sides.are_hostile(monster.side(rules), rules.sides.player);
    let is_quarry = creature.memory.quarry.map_or(hostile, |quarry| quarry == CreatureId::PLAYER);
    let Some(Term { want, motive }) = (Wants { weights, motives }).foremost() else { return false };
    want.attracts() && (rules[motive.map].hunts_player || (motive.is_for_quarry && is_quarry))
}

/// Puts it on the free floor nearest to the player, with its wounds and belongings.
fn follow(hunter: &SavedMonster, below: &mut Snapshot, rules: &RuleSet) -> Option<Event> {
    let (kind, player) = (hunter.creature.who.kind?, below.player.at.0);
    let mut walk = Field::new();
    walk.fill(
        &below.ground.grid(Moves::Eight, |terrain| rules[rules[kind].way].tile(terrain)),
        [Goal::at(player)],
    );
    let free = below
        .ground
        .cells_of(Terrain::Floor)
        .filter(|&cell| cell != player && below.monsters.iter().all(|other| other.creature.at.0 != cell));
    let (_, at) = free.filter_map(|cell| Some((walk.get(cell)?, cell))).min()?;
    let follower = below.add_monster(rules, kind, at, hunter.mind.state);
    let SavedCreature { health, carried, effects, memory, notes, .. } = hunter.creature.clone();
    let creature = &mut follower.creature;
    (creature.health, creature.carried, creature.effects) = (health, carried, effects);
    (creature.memory.seed, creature.memory.ate_on, creature.memory.last_seen) =
        (memory.seed, memory.ate_on, Some(player));
    (creature.memory.side, creature.memory.spawned) = (memory.side, memory.spawned);
    (creature.notes.flags, creature.notes.cooldowns, creature.notes.learnt) =
        (notes.flags.clone(), notes.cooldowns.clone(), notes.learnt.clone());
    Some(Event { who: creature.who, at, what: Happening::Followed })
}
