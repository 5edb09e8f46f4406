//! Turns a level file's markers into monsters, items and packs.

use std::collections::BTreeMap;

use rand::seq::IteratorRandom;

use crate::dungeon::{Level, Marker, Placement, Terrain, stream};
use crate::field::Cell;
use crate::files::Error;
use crate::player::Hint;
use crate::rules::{Glyph, ItemId, KindId, RuleSet};
use crate::snapshot::{MOST_MONSTERS, Snapshot};
use crate::world::{Carried, CreatureId, Noise, OFFSTAGE, Pack, Stack};

/// A follower with no pack in the legend joins a leader this near.
const PACK_RADIUS: u32 = 8;
/// A file that is not a level at all has a fault in every cell.
const MOST_FAULTS: usize = 8;

pub(super) fn place(start: &mut Snapshot, level: &Level, rules: &RuleSet) -> Result<(), Error> {
    let mut named_packs: BTreeMap<&str, Vec<(bool, CreatureId)>> = BTreeMap::new();
    let mut faults: Vec<(Cell, String)> = Vec::new();
    for (cell, marker) in &level.markers {
        if let Marker::Monster(_, placement) = marker
            && let Placement { pack: Some(name), leader, .. } = &**placement
        {
            named_packs.entry(name).or_default().push((!leader, CreatureId(start.monsters.len() as u32)));
        }
        if let Err(cause) =
            rules.check_marker(marker, level).and_then(|()| place_one(start, *cell, marker, rules))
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
    start.noises = level.noises.iter().map(|&(at, loudness)| Noise { at, loudness, age: 0 }).collect();
    if level.spectator {
        start.player.at.0 = OFFSTAGE;
    }
    Ok(())
}

/// The marker has been checked.
fn place_one(start: &mut Snapshot, cell: Cell, marker: &Marker, rules: &RuleSet) -> Result<(), String> {
    let clock = start.clock;
    let mut place_item = |item: ItemId, count: Option<u32>| {
        start.floor.add(cell, Stack::of(item, count.unwrap_or(rules[item].pile())))
    };
    match marker {
        Marker::Item(name, count) => place_item(rules.item_named(name)?, *count),
        Marker::Glyph(glyph) => match rules.glyph(*glyph)? {
            Glyph::Item(item) => place_item(item, None),
            Glyph::Terrain(terrain) => start.ground.lay(cell, terrain),
            Glyph::Monster(kind) => place_monster(start, cell, kind, &Placement::default(), rules)?,
        },
        Marker::Monster(name, placement) => {
            place_monster(start, cell, rules.kind_named(name)?, placement, rules)?
        }
        Marker::Prize => {
            let prizes = rules.depth(clock.depth).encounters.iter().flat_map(|it| &it.prizes);
            if let Some(prize) = prizes.choose(&mut stream(clock.seed, "prize", clock.depth)) {
                place_item(prize.id, None);
            }
        }
        Marker::Layer(name, amount) => start.layers.set(rules.layer_named(name)?, cell, *amount),
        Marker::Hint(text) => start.hints.0.push(Hint { at: cell, text: text.clone(), told: false }),
        Marker::Player(placement) => {
            start.player.at.0 = cell;
            start.player.effects.0.clone_from(&placement.under);
            if let Some(health) = placement.health {
                (start.player.health.now, start.player.health.full) =
                    (health, health.max(start.player.health.full));
            }
            if let Some(carried) = carried(placement, rules)? {
                start.outfit_player(carried, rules);
            }
        }
    }
    Ok(())
}

fn place_monster(
    start: &mut Snapshot,
    cell: Cell,
    kind: KindId,
    placement: &Placement,
    rules: &RuleSet,
) -> Result<(), String> {
    let definition = &rules[kind];
    if start.monsters.len() >= MOST_MONSTERS as usize {
        return Err(format!("a level may hold {MOST_MONSTERS} monsters at most"));
    }
    if start.ground.id(cell) == Terrain::Floor.into() {
        start.ground.lay(cell, rules[definition.way].habitat());
    }
    let state = placement.state.as_ref().map_or(Ok(definition.start), |name| definition.state_named(name))?;
    let monster = start.add_monster(rules, kind, cell, state);
    let creature = &mut monster.creature;
    creature.health.now = placement.health.unwrap_or(definition.health);
    if let Some(carried) = carried(placement, rules)? {
        creature.carried = carried;
    }
    creature.memory.ate_on = placement.hunger.map_or(creature.memory.ate_on, |turns| -i64::from(turns));
    creature.memory.lair = placement.lair.unwrap_or(cell);
    creature.memory.side = placement.side.as_ref().map(|side| rules.sides.named(side)).transpose()?;
    if !placement.route.is_empty() {
        creature.notes.route.clone_from(&placement.route);
    }
    for &(effect, turns) in placement.under.iter() {
        creature.effects.grant(effect, turns);
    }
    (creature.memory.last_seen, creature.memory.seen_on) =
        (placement.last_seen, placement.last_seen.map(|_| 0));
    if placement.leader {
        monster.pack = Pack::Leads;
    }
    Ok(())
}

fn carried(placement: &Placement, rules: &RuleSet) -> Result<Option<Carried>, String> {
    let resolve = |stacks: &Vec<(String, u32)>| {
        stacks.iter().map(|(name, count)| Ok((rules.item_named(name)?, *count))).collect()
    };
    placement.carries.as_ref().map(resolve).transpose()
}

/// Each loose follower joins the nearest leader. Where a kind leads itself, the first one leads.
pub(super) fn gather_loose_packs(start: &mut Snapshot, rules: &RuleSet) {
    let places: BTreeMap<Cell, usize> = start.monsters.iter().map(|it| it.creature.at.0).zip(0..).collect();
    for place in 0..start.monsters.len() {
        let monster = &start.monsters[place];
        let leading_kind = monster
            .creature
            .who
            .kind
            .and_then(|kind| rules[kind].pack.as_ref()?.leader.as_ref())
            .map(|leader| leader.id);
        if leading_kind.is_none() || monster.pack != Pack::Alone {
            continue;
        }
        let (at, own_kind) = (monster.creature.at.0, monster.creature.who.kind == leading_kind);
        let radius = PACK_RADIUS as i32;
        let rows = (-radius..=radius).map(|y| at + Cell::new(-radius, y)..=at + Cell::new(radius, y));
        let near = rows.flat_map(|row| places.range(row)).map(|(_, &other)| other);
        let can_lead = |&other: &usize| {
            let other = &start.monsters[other];
            other.creature.who.kind == leading_kind
                && (other.pack == Pack::Leads || (!own_kind && other.pack == Pack::Alone))
        };
        match near.filter(can_lead).min_by_key(|&other| start.monsters[other].creature.at.0.steps_to(at)) {
            Some(leader) => {
                start.monsters[leader].pack = Pack::Leads;
                start.monsters[place].pack = Pack::Follows(start.monsters[leader].creature.who.id);
            }
            None if own_kind => start.monsters[place].pack = Pack::Leads,
            None => {}
        }
    }
}
