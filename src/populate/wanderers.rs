//! What pushes the player on: time on a level draws wanderers, and rest draws them faster.

use bevy::prelude::*;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::attractors::WayGrids;
use crate::dungeon::{Ground, Stream, Terrain, mix};
use crate::field::{Cell, Distance, Field, Goal};
use crate::player::{Place, PlayersDeed};
use crate::rules::KindId;
use crate::snapshot::{LEFT_BEHIND, SavedMonster, Wanderers};
use crate::steering::Grids;
use crate::world::{ActiveRules, Births, Clock, Crowd, Event, Events, Happening, Sight};

/// Steps from the player at which one turns up: unseen, but soon to be.
const NEAREST: i32 = 14;
const FARTHEST: i32 = 30;

pub(crate) fn admit_wanderer(
    rules: Res<ActiveRules>,
    clock: Res<Clock>,
    deed: Res<PlayersDeed>,
    ground: Res<Ground>,
    grids: Res<Grids>,
    ways: Res<WayGrids>,
    sight: Res<Sight>,
    place: Res<Place>,
    mut wanderers: ResMut<Wanderers>,
    mut crowd: ResMut<Crowd>,
    mut births: ResMut<Births>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    let (pace, player) = (rules.game.wanderers, crowd.player_at());
    let (Some(timer), 1..) = (wanderers.0.as_mut(), pace.every.0) else { return };
    timer.turns += if deed.is_waiting { pace.rest_counts_as.0 } else { 1 };
    if timer.turns < pace.every.0 {
        return;
    }
    timer.turns = 0;
    let crowded = crowd.monsters().count() >= 2 * rules.depth(clock.depth).monsters.most as usize;
    let mut stream = Stream::seed_from_u64(mix(clock.seed, "wanderer", clock.turn.into()));
    let look = place.look.as_ref().and_then(|name| rules.look_named(name).ok());
    let roams = |&id: &KindId| {
        let kind = &rules[id];
        if kind.spawns.wanders && rules[kind.way].crosses(Terrain::Floor.into()) {
            rules.frequency_among(look.map_or(&[], |look| &look.camps), id, clock.seed, clock.depth)
        } else {
            0
        }
    };
    let kinds: Vec<KindId> = rules.kinds().map(|(id, _)| id).collect();
    let Ok(&kind) = kinds.choose_weighted(&mut stream, roams) else { return };

    let mut walk = Field::new();
    walk.fill(grids.get(ways.of(rules.game.player.moves.id)), [Goal::at(player)]);
    let fits = |&cell: &Cell| {
        walk.get(cell)
            .is_some_and(|steps| (Distance::steps(NEAREST)..=Distance::steps(FARTHEST)).contains(&steps))
            && !sight.player_sees(cell)
            && crowd.at(cell).is_none()
    };
    let place = ground.cells_of(Terrain::Floor).filter(fits).choose(&mut stream);
    let Some(at) = place else { return };
    if crowded || births.next >= LEFT_BEHIND {
        return;
    }
    let mut monster = SavedMonster::new(&rules, *clock, births.next, kind, at, rules[kind].awake);
    // It has come because it knows where the player is.
    monster.creature.memory.told = Some(player);
    monster.creature.memory.side = look.and_then(|look| look.side_of(kind));
    births.next.0 += 1;
    let (who, side) = (monster.creature.who, monster.side(&rules));
    crowd.enrol(who, commands.spawn(monster.with_weights(&rules)).id(), at, side);
    events.0.push(Event { who, at, what: Happening::Wandered });
}
