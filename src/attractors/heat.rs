//! A whole map, copied out for someone to look at.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::{Demand, Gauge, Maps, Reader, Reading, UNREACHABLE, fill_maps};
use crate::dungeon::Ground;
use crate::field::{Area, Cell, Coefficient, Distance, Field, Grid};
use crate::rules::{KindId, MapId};
use crate::world::{ActiveRules, ActorId, BodyReadOnly, Clock, Crowd, Memory};

pub(crate) struct Heat {
    field: Field,
    grid: Grid,
    flat: i64,
    hollow: Option<Area>,
}

impl Heat {
    /// Fills `map` as a walker finds it. One that has owners is shown for the nearest monster that
    /// has one. This disturbs the count of rebuilds, so call it on a copy of the game.
    pub fn chart(world: &mut World, map: MapId, flee: Option<Coefficient>) -> Option<Heat> {
        let reading = Reading { map, flee, range: Some(u32::MAX) };
        let ask = move |sitter: Sitter, maps: Maps, mut demand: ResMut<Demand>| {
            demand.clear();
            sitter.find(|reader| {
                maps.has_variant(reader, reading)
                    .then(|| maps.request(&mut demand, reader, reading, Cell::default(), 0))
            })
        };
        world.run_system_once(ask).ok()??;
        fill_maps(world);
        let copy = move |sitter: Sitter, maps: Maps| {
            sitter.find(|reader| {
                let Gauge { field, flat, hollow } = maps.gauge(reader, reading)?;
                Some(Heat { field: field.clone(), grid: maps.grids.grid(reader.way).clone(), flat, hollow })
            })
        };
        world.run_system_once(copy).ok()?
    }

    /// Only where a walker could stand, or at a goal.
    pub fn at(&self, cell: Cell) -> Option<Distance> {
        let value = Gauge { field: &self.field, flat: self.flat, hollow: self.hollow }.at(cell);
        let real = self.field.get(cell).is_some() || self.grid.tile(cell).cost().is_some();
        (value != UNREACHABLE && real).then(|| Distance::hundredths(value as i32))
    }

    pub fn downhill(&self, cell: Cell) -> Option<Cell> {
        self.field.downhill(&self.grid, cell).filter(|&next| self.at(next) < self.at(cell))
    }
}

#[derive(bevy::ecs::system::SystemParam)]
struct Sitter<'w, 's> {
    rules: Res<'w, ActiveRules>,
    clock: Res<'w, Clock>,
    ground: Res<'w, Ground>,
    crowd: Res<'w, Crowd>,
    bodies: Query<'w, 's, BodyReadOnly>,
}

impl Sitter<'_, '_> {
    /// Tries the monsters, nearest first, then an imaginary one for a level that has none.
    fn find<T>(&self, mut attempt: impl FnMut(&Reader) -> Option<T>) -> Option<T> {
        let (player, turn, level) = (self.crowd.player_at(), self.clock.turn, self.ground.area());
        let mut bodies: Vec<_> = self.bodies.iter().collect();
        bodies.sort_by_key(|body| (body.at.0.steps_to(player), body.who.id));
        let (memory, way) = (Memory { lair: player, ..default() }, self.rules.game.player.moves.id);
        let imaginary =
            Reader { id: ActorId::PLAYER, kind: &self.rules[KindId(0)], way, memory: &memory, turn, level };
        let readers = bodies.iter().filter_map(|body| Reader::of(body, &self.rules, turn, level));
        readers.chain([imaginary]).find_map(|reader| attempt(&Reader { way, ..reader }))
    }
}
