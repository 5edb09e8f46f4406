//! Taking the stairs. Hunters in reach come too.

use super::setup;
use super::stock::Cast;
use crate::dungeon::Terrain;
use crate::field::{Field, Goal, Moves};

use crate::attractors::MapWant;
use crate::mind::weights_in;
use crate::rules::{Effect, RuleSet};
use crate::snapshot::{Creature, MOST_MONSTERS, Monster, Snapshot};
use crate::world::{ActorId, Clock, Event, Happening, Pack};

/// No monster has this id.
const LEFT_BEHIND: ActorId = ActorId(MOST_MONSTERS - 1);

pub(crate) fn next_level(rules: &RuleSet, above: Snapshot) -> (Snapshot, Vec<Event>) {
    let clock = Clock { depth: above.clock.depth.saturating_add(1), ..above.clock };
    let mut below = setup::generated(rules, clock, Cast::default());
    let hunters = above.monsters.iter().filter(|monster| {
        above.ground.adjoins(monster.body.at.0, above.player.at.0) && gives_chase(monster, rules)
    });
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
    below.unrest.0.iter_mut().for_each(|stir| stir.next = ActorId(below.monsters.len() as u32));
    let player = Creature { at: below.player.at, ..above.player };
    (Snapshot { player, equipped: above.equipped, invulnerable: above.invulnerable, ..below }, followers)
}

fn gives_chase(Monster { body, mind, .. }: &Monster, rules: &RuleSet) -> bool {
    let Some(kind) = body.who.kind.map(|kind| &rules[kind]) else { return false };
    let weights = weights_in(kind.state(mind.state), body.memory.quirk, rules);
    let lead = weights.iter().find(|want| want.range().is_none());
    lead.is_some_and(|lead| lead.attracts() && rules[lead.map()].hunts_player)
        && rules[kind.way].crosses(Terrain::Floor)
        && !body.effects.has(Effect::Busy)
        && !body.effects.has(Effect::Snared)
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
    let Creature { health, carried, effects, memory, .. } = hunter.body.clone();
    let body = &mut follower.body;
    (body.health, body.carried, body.effects) = (health, carried, effects);
    (body.memory.quirk, body.memory.ate_on, body.memory.last_seen) =
        (memory.quirk, memory.ate_on, Some(player));
    Some(Event { who: body.who, at, what: Happening::Followed })
}
