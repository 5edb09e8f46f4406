//! Packs, and what becomes of one whose leader dies.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ActiveRules, CreatureId, Crowd, Event, Events, Happening, Identity, Position, Senses};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pack {
    #[default]
    Alone,
    Leads,
    Follows(CreatureId),
    Broken,
}

/// The follower with the lowest id succeeds, if its kind allows.
pub(super) fn succeed_dead_leaders(
    rules: Res<ActiveRules>,
    crowd: Res<Crowd>,
    mut events: ResMut<Events>,
    mut members: Query<(&Identity, &Position, &mut Pack)>,
) {
    let orphaned = |pack: &Pack| matches!(pack, Pack::Follows(leader) if crowd.entity(*leader).is_none());
    let mut orphans: Vec<_> = members.iter_mut().filter(|(_, _, pack)| orphaned(pack)).collect();
    orphans.sort_by_key(|(who, ..)| who.id);
    let mut heirs = BTreeMap::new();
    for (who, at, mut pack) in orphans {
        let (Pack::Follows(dead), Some(kind)) = (*pack, who.kind) else { continue };
        *pack = if rules[kind].pack.as_ref().is_some_and(|rule| !rule.succession) {
            Pack::Broken
        } else if *heirs.entry(dead).or_insert(who.id) == who.id {
            events.0.push(Event { who: *who, at: at.0, what: Happening::TookCommand });
            Pack::Leads
        } else {
            Pack::Follows(heirs[&dead])
        };
    }
}

pub(super) fn find_leaders(
    crowd: Res<Crowd>,
    positions: Query<&Position>,
    mut members: Query<(Ref<Pack>, &mut Senses)>,
) {
    for (pack, mut senses) in
        members.iter_mut().filter(|(pack, _)| **pack != Pack::Alone || pack.is_changed())
    {
        senses.leader_at = match *pack {
            Pack::Follows(leader) => {
                crowd.entity(leader).and_then(|it| positions.get(it).ok()).map(|at| at.0)
            }
            _ => None,
        };
    }
}
