//! The cells at a kind's shooting range with a clear line to the player.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::dungeon::{Ground, Span, flight};
use crate::field::{Cell, Goal};
use crate::rules::Builtin;
use crate::steering::{Attractor, Goals, Target};
use crate::world::{ActiveRules, Phase, Sight, Turn};

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Sight>.or_eager(resource_changed::<Ground>);
    app.add_systems(Turn, find_firing_positions.run_if(changed).in_set(Phase::Goals));
}

pub(crate) struct Shot;

impl Attraction for Shot {
    const MAP: Builtin = Builtin::Shot;

    fn target(reader: &Reader) -> Target {
        Target::Goals(group_of(reader.kind.shoots.range))
    }

    fn group_name(group: u32) -> Option<String> {
        Some(Span { least: group >> 16, most: group & 0xffff }.to_string())
    }
}

/// All who shoot from as far share a map.
fn group_of(range: Span) -> u32 {
    range.least << 16 | range.most
}

fn find_firing_positions(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    sight: Res<Sight>,
    mut attractor: ResMut<Attractor<Shot>>,
) {
    let mut ranges: Vec<Span> = rules.kinds.iter().map(|kind| kind.shoots.range).collect();
    ranges.sort_unstable();
    ranges.dedup();
    let player = sight.eye();
    for range in ranges {
        let has_shot = |&cell: &Cell| {
            range.contains(cell.steps_to(player))
                && !ground.at(cell).is_opaque()
                && flight(&ground, cell, player).last() == Some(player)
        };
        let goals = sight.vantage_points(range.most).filter(has_shot).map(Goal::at);
        attractor.set_group(group_of(range), Goals::new(goals).to_stand_on());
    }
}
