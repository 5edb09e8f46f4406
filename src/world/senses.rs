//! Who sees whom. Sight is symmetric, so one view from the player serves every monster.

use bevy::prelude::*;

use super::{
    ActiveRules, Clock, Effects, Equipped, Memory, Phase, Player, Playing, Position, Turn, Who, pack,
};
use crate::dungeon::{Ground, View};
use crate::field::Cell;

pub(super) fn plugin(app: &mut App) {
    let stale = || resource_changed::<Ground>.or_eager(any_match_filter::<(With<Player>, Changed<Position>)>);
    let notice = (notice_player, pack::succeed_dead_leaders, pack::find_leaders)
        .chain()
        .run_if(resource_equals(Playing(true)));
    app.add_systems(Turn, (cast_sight.run_if(stale()), notice).chain().in_set(Phase::Senses));
    // Again at the end, because a monster may have opened a door.
    app.add_systems(
        Turn,
        cast_sight.run_if(resource_changed::<Ground>).after(Phase::Upkeep).before(Phase::Look),
    );
}

/// The view from the player's cell, as far as any creature can see.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Sight {
    view: View,
    player_range: u32,
}

impl Sight {
    #[inline]
    pub fn player_sees(&self, cell: Cell) -> bool {
        self.view.shows_within(cell, self.player_range)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.view.cells_within(self.player_range)
    }

    pub fn eye(&self) -> Cell {
        self.view.eye
    }

    /// The open cells from which the player could be seen at this range.
    pub fn vantage_points(&self, range: u32) -> impl Iterator<Item = Cell> {
        self.view.cells_within(range)
    }

    pub fn is_vantage_point(&self, cell: Cell) -> bool {
        self.view.shows(cell)
    }
}

fn cast_sight(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    player: Single<&Position, With<Player>>,
    mut sight: ResMut<Sight>,
) {
    let player_range = rules.game.player.sight.0;
    let farthest =
        rules.kinds.iter().map(|kind| kind.sight.max(kind.shoots.range.most)).fold(player_range, u32::max);
    sight.set_if_neq(Sight { view: View::new(&ground, player.0, farthest), player_range });
}

fn notice_player(
    rules: Res<ActiveRules>,
    clock: Res<Clock>,
    sight: Res<Sight>,
    equipped: Res<Equipped>,
    effects: Single<&Effects, With<Player>>,
    mut monsters: Query<(&Who, &Position, &mut Memory)>,
) {
    let stealth = equipped.stealth(&effects, &rules);
    for (who, at, mut memory) in &mut monsters {
        let Some(kind) = who.kind else { continue };
        memory.called = memory.told.is_some();
        memory.last_seen = memory.told.take().or(memory.last_seen);
        memory.watched = sight.player_sees(at.0);
        memory.sees_player = sight.view.shows_within(at.0, rules[kind].sight_against(stealth));
        if memory.sees_player {
            (memory.last_seen, memory.seen_on) = (Some(sight.eye()), Some(clock.turn));
        }
    }
}
