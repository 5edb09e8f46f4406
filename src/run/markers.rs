//! Turns a level file's markers into monsters, items and packs.

use std::collections::BTreeMap;

use super::Snapshot;
use super::snapshot::MOST_MONSTERS;
use crate::dungeon::{Level, Marker, Placement, Span, Terrain};
use crate::field::{Area, Cell};
use crate::files::Error;
use crate::rules::{Book, ItemId, KindId};
use crate::world::{ActorId, Carried, Pack, Stack};

/// A follower with no pack in the legend joins a leader this near.
const PACK_RADIUS: u32 = 8;
/// A file that is not a level at all has a fault in every cell.
const MOST_FAULTS: usize = 8;

pub(super) fn place(start: &mut Snapshot, level: &Level, rules: &Book) -> Result<(), Error> {
    let mut named_packs: BTreeMap<&str, Vec<(bool, ActorId)>> = BTreeMap::new();
    let mut faults: Vec<(Cell, String)> = Vec::new();
    for (cell, marker) in &level.markers {
        if let Marker::Monster(_, Placement { pack: Some(name), leader, .. }) = marker {
            named_packs.entry(name).or_default().push((!leader, ActorId(start.monsters.len() as u32)));
        }
        if let Err(cause) = place_one(start, *cell, marker, rules)
            && faults.iter().all(|(_, other)| *other != cause)
        {
            faults.push((*cell, cause));
        }
        if faults.len() == MOST_FAULTS {
            break;
        }
    }
    if !faults.is_empty() {
        return Err(Error(faults.into_iter().map(|(cell, cause)| level.problem_at(cell, cause)).collect()));
    }
    for members in named_packs.into_values() {
        let Some(&(_, leader)) = members.iter().min() else { continue };
        for (_, id) in members {
            start.monsters[id.0 as usize].pack =
                if id == leader { Pack::Leads } else { Pack::Follows(leader) };
        }
    }
    gather_loose_packs(start, rules);
    Ok(())
}

fn place_one(start: &mut Snapshot, cell: Cell, marker: &Marker, rules: &Book) -> Result<(), String> {
    match marker {
        Marker::Player(placement) => {
            start.player.at.0 = cell;
            if let Some(health) = health(placement)? {
                (start.player.health.now, start.player.health.full) =
                    (health, health.max(start.player.health.full));
            }
            if let Some(carried) = carried(placement, rules)? {
                start.outfit_player(carried, rules);
            }
        }
        Marker::Monster(name, placement) => {
            place_monster(start, cell, rules.kind_named(name)?, placement, rules)?
        }
        Marker::Item(name, count) => place_item(start, cell, rules.item_named(name)?, *count, rules)?,
        Marker::Glyph(glyph) => {
            let own = rules.kinds().any(|(_, kind)| kind.glyph == *glyph && !kind.shipped);
            let mut kinds = rules.kinds().filter(|(_, kind)| kind.glyph == *glyph && kind.shipped != own);
            match (
                kinds.next(),
                kinds.next(),
                rules.items().find(|(_, item)| item.level_glyph == Some(*glyph)),
            ) {
                (Some((_, one)), Some((_, other)), _) => {
                    return Err(format!(
                        "{glyph:?} could be \"{}\" or \"{}\"; say which in a legend",
                        one.name, other.name
                    ));
                }
                (Some((kind, _)), None, _) => place_monster(start, cell, kind, &Placement::default(), rules)?,
                (None, _, Some((item, _))) => place_item(start, cell, item, None, rules)?,
                (None, _, None) => {
                    return Err(format!(
                        "unknown glyph {glyph:?}: no terrain, item, monster or legend has it"
                    ));
                }
            }
        }
    }
    Ok(())
}

fn place_item(
    start: &mut Snapshot,
    cell: Cell,
    item: ItemId,
    count: Option<u32>,
    rules: &Book,
) -> Result<(), String> {
    let count = count.unwrap_or(rules[item].pile());
    if count == 0 {
        return Err("a pile's count is at least 1".into());
    }
    start.floor.add(cell, Stack { item, count });
    Ok(())
}

fn place_monster(
    start: &mut Snapshot,
    cell: Cell,
    kind: KindId,
    placement: &Placement,
    rules: &Book,
) -> Result<(), String> {
    let (definition, area) = (&rules[kind], start.ground.area());
    if start.monsters.len() >= MOST_MONSTERS as usize {
        return Err(format!("a level may hold {MOST_MONSTERS} monsters at most"));
    }
    if let Some(place) = [placement.lair, placement.last_seen]
        .into_iter()
        .flatten()
        .find(|&it| start.ground.at(it) == Terrain::Wall)
    {
        return Err(format!("{place} is {}", if area.contains(place) { "a wall" } else { "off the level" }));
    }
    if start.ground.at(cell) == Terrain::Floor {
        start.ground.lay(cell, rules[definition.way].habitat());
    }
    let state = placement.state.as_ref().map_or(Ok(definition.start), |name| definition.state_named(name))?;
    let monster = start.add_monster(rules, kind, cell, state);
    let body = &mut monster.body;
    body.health.now = health(placement)?.unwrap_or(definition.health);
    if body.health.now > definition.health {
        return Err(format!("a {} has {} health at most", definition.name, definition.health));
    }
    if let Some(carried) = carried(placement, rules)? {
        body.carried = carried;
    }
    body.memory.lair = placement.lair.unwrap_or(cell);
    (body.memory.last_seen, body.memory.seen_on) = (placement.last_seen, placement.last_seen.map(|_| 0));
    if placement.leader {
        monster.pack = Pack::Leads;
    }
    Ok(())
}

fn health(placement: &Placement) -> Result<Option<u32>, String> {
    match placement.health {
        Some(health) if health == 0 || health > Span::LIMIT => {
            Err(format!("health lies between 1 and {}", Span::LIMIT))
        }
        health => Ok(health),
    }
}

fn carried(placement: &Placement, rules: &Book) -> Result<Option<Carried>, String> {
    let resolve = |stacks: &Vec<(String, u32)>| {
        stacks.iter().map(|(name, count)| Ok((rules.item_named(name)?, *count))).collect()
    };
    placement.carries.as_ref().map(resolve).transpose()
}

/// Each loose follower joins the nearest leader. Where a kind leads itself, the first one leads.
fn gather_loose_packs(start: &mut Snapshot, rules: &Book) {
    // Ids are in reading order, so the monsters can be searched by cell.
    for place in 0..start.monsters.len() {
        let monster = &start.monsters[place];
        let leading_kind = monster
            .body
            .who
            .kind
            .and_then(|kind| rules[kind].pack.as_ref()?.leader.as_ref())
            .map(|leader| leader.id);
        if leading_kind.is_none() || monster.pack != Pack::Alone {
            continue;
        }
        let (at, own_kind) = (monster.body.at.0, monster.body.who.kind == leading_kind);
        let near = Area::around(at, PACK_RADIUS)
            .cells()
            .filter_map(|cell| start.monsters.binary_search_by_key(&cell, |it| it.body.at.0).ok());
        let can_lead = |&other: &usize| {
            let other = &start.monsters[other];
            other.body.who.kind == leading_kind
                && (other.pack == Pack::Leads || (!own_kind && other.pack == Pack::Alone))
        };
        match near.filter(can_lead).min_by_key(|&other| start.monsters[other].body.at.0.steps_to(at)) {
            Some(leader) => {
                start.monsters[leader].pack = Pack::Leads;
                start.monsters[place].pack = Pack::Follows(ActorId(leader as u32));
            }
            None if own_kind => start.monsters[place].pack = Pack::Leads,
            None => {}
        }
    }
}
