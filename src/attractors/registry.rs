//! The one list of attractors, which leads from a map's id in the rules to the type that fills it.

use std::sync::LazyLock;

use bevy::prelude::*;

use super::*;
use crate::rules::{Builtin, MapId};
use crate::steering::{Attractor, SteeringApp};

fn entry_for(map: Builtin) -> Entry {
    match map {
        Builtin::Player => Entry::of::<player::Player>(),
        Builtin::Gold => Entry::of::<gold::Gold>(),
        Builtin::Lava => Entry::of::<terrain::Lava>(),
        Builtin::UnwatchedGold => Entry::of::<unwatched_gold::UnwatchedGold>(),
        Builtin::Potions => Entry::of::<items::Potions>(),
        Builtin::Food => Entry::of::<items::Food>(),
        Builtin::Ammo => Entry::of::<items::Ammo>(),
        Builtin::Stairs => Entry::of::<terrain::Stairs>(),
        Builtin::Traps => Entry::of::<terrain::Traps>(),
        Builtin::Noise => Entry::of::<noise::Noise>(),
        Builtin::LastSeen => Entry::of::<places::LastSeen>(),
        Builtin::Shot => Entry::of::<shot::Shot>(),
        Builtin::Cover => Entry::of::<cover::Cover>(),
        Builtin::Leader => Entry::of::<places::Leader>(),
        Builtin::Kin => Entry::of::<places::Kin>(),
        Builtin::Lair => Entry::of::<places::Lair>(),
        Builtin::Wander => Entry::of::<wander::Wander>(),
        Builtin::Attacker => Entry::of::<places::Attacker>(),
        Builtin::Safety => Entry::of::<safety::Safety>(),
        Builtin::Quarry => Entry::of::<quarry::Quarry>(),
        Builtin::Foes => Entry::of::<foes::Foes>(),
        Builtin::Rally => Entry::of::<places::Rally>(),
        Builtin::Route => Entry::of::<places::Route>(),
        Builtin::Behind => Entry::of::<places::Behind>(),
        Builtin::Marked => Entry::of::<marked::Marked>(),
        Builtin::Unmarked => Entry::of::<marked::Unmarked>(),
        Builtin::LineOfFire => Entry::of::<line_of_fire::LineOfFire>(),
    }
}

/// An [`Attraction`] as plain data, so that it can be looked up while the game runs.
pub(super) struct Entry {
    pub add_to: fn(&mut App),
    pub reset: fn(&mut World),
    pub want: Want,
    pub target: fn(MapId, &Monster, &Situation) -> Target,
    pub group_name: fn(u32, &RuleSet) -> Option<String>,
    #[cfg(feature = "window")]
    pub groups: fn(&World) -> Vec<u32>,
}

impl Entry {
    fn of<A: Attraction>() -> Self {
        Self {
            add_to: |app| A::plugin(app.init_attractor::<A>()),
            reset: |world| world.insert_resource(Attractor::<A>::default()),
            want: A::want(),
            target: |_, monster, world| A::target(monster, world),
            group_name: A::group_name,
            #[cfg(feature = "window")]
            groups: |world| world.resource::<Attractor<A>>().groups().collect(),
        }
    }
}

/// The built-in attractors in the order of their ids, and then the one that all declared maps share.
pub(super) fn all() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries = Vec::from(Builtin::ALL.map(entry_for));
        entries.push(Entry { target: declared::target, ..Entry::of::<declared::Declared>() });
        entries
    });
    &ENTRIES
}

#[inline]
pub(super) fn entry(map: MapId) -> &'static Entry {
    &all()[usize::from(map.0).min(Builtin::COUNT)]
}
