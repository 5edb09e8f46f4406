//! Gives a kind on trial what its wants need: the hurt for a healer, or gold for a miser.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;

use crate::dungeon::{Terrain, in_line, stream};
use crate::field::{Area, Cell};
use crate::rules::{Builtin, KindId, MapId, RuleSet, Selector};
use crate::snapshot::Snapshot;
use crate::world::{Effects, Stack};

const GOALS_EACH: usize = 4;
/// How far they are put from one of the kind, or from the player that it will come for.
const AT_HAND: u32 = 4;

/// Whether a level with company has goals on this map. The rest come and go with events.
pub(crate) fn can_supply(map: MapId, rules: &RuleSet) -> bool {
    use Builtin::*;
    !rules[map].items.is_empty()
        || !rules[map].goals.is_empty()
        || map.is_one_of(&[Player, Stairs, Lava, Traps, Lair, Kin, Wander])
}

pub(super) fn add(start: &mut Snapshot, rules: &RuleSet, kind: KindId) {
    let taken: BTreeSet<Cell> =
        start.monsters.iter().map(|it| it.creature.at.0).chain([start.player.at.0]).collect();
    let near = |&at: &Cell| Area::around(at, AT_HAND).cells().map(move |cell| (at, cell));
    let open = taken.iter().flat_map(near).filter(|&(at, cell)| {
        start.ground.id(cell) == Terrain::Floor.into()
            && !taken.contains(&cell)
            && in_line(&start.ground, at, cell)
    });
    let mut spots = Vec::from_iter(open.map(|(_, cell)| cell).collect::<BTreeSet<_>>());
    spots.shuffle(&mut stream(start.clock.seed, "company", 0));

    let wants = rules[kind].states.iter().flat_map(|state| &state.wants).filter(|want| !want.standing);
    let maps: BTreeSet<MapId> = wants.map(|want| want.map.id).collect();
    for (map, at) in maps.into_iter().flat_map(|map| [map; GOALS_EACH]).zip(spots) {
        match rules[map].goals.get(start.clock.seed as usize % rules[map].goals.len().max(1)) {
            Some(goal) => supply(start, rules, kind, &goal.of, at),
            None if map == Builtin::Lava.id() => start.ground.lay(at, Terrain::Lava),
            None if map == Builtin::Traps.id() => start.ground.lay(at, Terrain::Trap),
            None => {
                for &item in rules[map].items.0.iter().take(1) {
                    start.floor.add(at, Stack::one(item));
                }
            }
        }
    }
}

/// What must all hold of one thing that `selector` picks.
fn traits(selector: &Selector) -> Vec<&Selector> {
    let parts = match selector {
        Selector::Not(_) => &[],
        Selector::Any(parts) => &parts[..parts.len().min(1)],
        _ => selector.parts(),
    };
    [selector].into_iter().chain(parts.iter().flat_map(traits)).collect()
}

/// Puts at `at` something that `selector` would pick for one of `reader`'s kind.
fn supply(start: &mut Snapshot, rules: &RuleSet, reader: KindId, selector: &Selector, at: Cell) {
    let traits = traits(selector);
    for part in &traits {
        match part {
            Selector::Item(items) => {
                for &it in items.id.0.iter().take(1) {
                    start.floor.add(at, Stack::one(it));
                }
            }
            Selector::Terrain(terrain) => start.ground.lay(at, terrain.id),
            Selector::Layer(layers) => {
                let lasting = layers.id.ids().filter(|&layer| rules[layer].shines.is_none());
                for layer in lasting.take(1) {
                    start.layers.set(layer, at, rules[layer].most.0);
                }
            }
            _ => {}
        }
    }
    if selector.picks_cells()
        || traits.contains(&&Selector::Player)
        || !rules[rules[reader].way].crosses(start.ground.id(at))
    {
        return;
    }
    let named =
        |part: &&Selector| if let Selector::Monster(kinds) = part { kinds.id.first().copied() } else { None };
    let kind = traits.iter().find_map(named).unwrap_or(reader);
    let asleep = if traits.contains(&&Selector::Asleep) { rules[kind].sleeping_state() } else { None };
    let creature = &mut start.add_monster(rules, kind, at, asleep.unwrap_or(rules[kind].awake)).creature;
    for part in traits {
        match part {
            Selector::Friend => creature.memory.side = Some(rules[reader].side),
            Selector::Foe => creature.memory.side = Some(rules.sides.player),
            Selector::Side(side) => creature.memory.side = Some(side.id),
            Selector::Under(effect) => creature.effects.grant(*effect, Effects::FOR_EVER),
            Selector::Carrying(items) => {
                creature.carried = items.id.0.iter().take(1).map(|&it| (it, 1)).collect()
            }
            Selector::Hurt(_) | Selector::HealthBelow(_) => {
                creature.health.now = (creature.health.full / 5).max(1)
            }
            _ => {}
        }
    }
}
