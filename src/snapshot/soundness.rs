//! What must hold of a snapshot that has come from a file, so that no turn can trip over it.

use super::{MOST_MONSTERS, SavedCreature, SavedMonster, Snapshot};
use crate::dungeon::{LONGEST_SIDE, Span};
use crate::field::Cell;
use crate::world::{Identity, OFFSTAGE, Pack};

/// Far beyond any run, and far enough below the top of a `u32` to go on counting.
const LAST_TURN: u32 = 1 << 30;
/// Twice what the fastest gains in a turn.
const MOST_ENERGY: i32 = 2000;
const LOUDEST: u32 = 1000;

impl Snapshot {
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let area = self.ground.area();
        let creatures = || self.monsters.iter().map(|monster| &monster.creature);
        let player = Some(&self.player).filter(|player| player.at.0 != OFFSTAGE);
        let mut cells: Vec<_> = creatures().chain(player).map(|creature| creature.at.0).collect();
        cells.sort_unstable();
        let next_ids = [Some(self.births.next), self.wanderers.0.map(|timer| timer.next)];

        let laws = [
            (area.width().max(area.height()) as usize <= LONGEST_SIDE, "the level is too large"),
            (self.knowledge.fits(area), "what the player remembers is not the size of the level"),
            (
                cells.is_sorted_by(|a, b| a < b) && cells.iter().all(|&cell| area.contains(cell)),
                "a creature is off the level, or shares a cell",
            ),
            (
                self.player.who == Identity::PLAYER
                    && creatures().is_sorted_by(|a, b| a.who.id < b.who.id)
                    && creatures().all(|creature| creature.who.id.0 < MOST_MONSTERS)
                    && next_ids.into_iter().flatten().all(|id| id.0 <= MOST_MONSTERS),
                "the creatures' ids are out of order",
            ),
            (self.places().all(|cell| area.contains(cell)), "something is off the level"),
            (
                creatures().chain([&self.player]).all(SavedCreature::is_sound),
                "a creature's health or effects are impossible",
            ),
            (self.monsters.iter().all(SavedMonster::is_sound), "a monster's mind is impossible"),
            (
                self.clock.turn < LAST_TURN
                    && self.siege.0.is_none_or(|waves| waves.begun.max(waves.slain) < LAST_TURN)
                    && self.wanderers.0.is_none_or(|timer| timer.turns <= Span::LIMIT)
                    && self.noises.iter().all(|noise| noise.loudness <= LOUDEST && noise.age < LAST_TURN),
                "a count is impossible",
            ),
        ];
        laws.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, breach)| Err(breach))
    }

    fn places(&self) -> impl Iterator<Item = Cell> {
        let remembered = self.monsters.iter().flat_map(|SavedMonster { creature, commitment, .. }| {
            let memory = &creature.memory;
            [
                Some(memory.lair),
                memory.last_seen,
                memory.told,
                memory.attacked.map(|(from, _)| from),
                commitment.stalled_at(),
            ]
        });
        let noted = self.monsters.iter().flat_map(
            |SavedMonster { creature: SavedCreature { notes, .. }, .. }| {
                let wound_up = notes.wind_up.iter().flat_map(|it| it.marked.iter().chain([&it.aim]));
                notes.route.iter().chain(&notes.visited).chain(&notes.post).chain(wound_up).copied()
            },
        );
        let lying = self.floor.0.keys().copied().chain(self.knowledge.items.iter().map(|noted| noted.at));
        let layered =
            self.layers.entries().map(|(_, cell, _)| cell).chain(self.knowledge.harms.iter().map(|it| it.at));
        remembered
            .flatten()
            .chain(noted)
            .chain(self.knowledge.glimpses.iter().map(|glimpse| glimpse.at))
            .chain(self.player.notes.visited.iter().copied())
            .chain(self.place.exits.iter().map(|&(at, _)| at))
            .chain(layered)
            .chain(self.authors.0.keys().copied())
            .chain(lying)
            .chain(self.noises.iter().map(|noise| noise.at))
    }
}

impl SavedCreature {
    fn is_sound(&self) -> bool {
        (self.health.now.max(1)..=Span::LIMIT).contains(&self.health.full)
            && self.memory.heading.is_none_or(|heading| Cell::STEPS.contains(&heading))
            && self.memory.attacked.is_none_or(|(_, turn)| turn < LAST_TURN)
            && self.notes.corrosion.iter().map(|&(_, lost)| u64::from(lost)).sum::<u64>() <= u32::MAX.into()
            && self.effects.0.iter().all(|&(_, turns)| turns <= 2 * Span::LIMIT)
    }
}

impl SavedMonster {
    fn is_sound(&self) -> bool {
        self.creature.health.now > 0
            && (0..=MOST_ENERGY).contains(&self.mind.energy)
            && !matches!(self.pack, Pack::Follows(leader) if leader.0 >= MOST_MONSTERS)
    }
}
