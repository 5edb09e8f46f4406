//! Who stands where.

use bevy::prelude::*;

use super::{CreatureId, Identity};
use crate::field::prefetch::prefetch_round;
use crate::field::{Area, Cell};
use crate::rules::{KindId, SideId};
use crate::steering;

/// An index of the creatures, which [`Stage`](super::Stage) keeps in step with their positions.
#[derive(Resource)]
pub(crate) struct Crowd {
    area: Area,
    /// An id plus one, or 0 where the cell is free.
    cells: Vec<u32>,
    monsters: Vec<Option<(Entity, KindId, SideId)>>,
    /// How many monsters each side has, and a bit for each that has any.
    strengths: [u32; u64::BITS as usize],
    sides_present: u64,
    player_side: SideId,
    player: Entity,
    player_at: Cell,
}

impl Crowd {
    pub fn new(area: Area) -> Self {
        let cells = vec![0; area.len()];
        Self {
            area,
            cells,
            monsters: Vec::new(),
            strengths: [0; _],
            sides_present: 0,
            player_side: SideId::default(),
            player: Entity::PLACEHOLDER,
            player_at: Cell::default(),
        }
    }

    pub fn enrol(&mut self, who: Identity, entity: Entity, at: Cell, side: SideId) {
        match who.kind {
            Some(kind) => self.replace(who.id, Some((entity, kind, side))),
            None => (self.player, self.player_side) = (entity, side),
        }
        self.put(at, Some(who.id));
    }

    pub(super) fn strike_off(&mut self, id: CreatureId, at: Cell) {
        self.replace(id, None);
        self.put(at, None);
    }

    pub(super) fn set_side(&mut self, id: CreatureId, side: SideId) {
        if let Some((entity, kind, _)) = self.monster(id) {
            self.replace(id, Some((entity, kind, side)));
        }
    }

    fn replace(&mut self, id: CreatureId, new: Option<(Entity, KindId, SideId)>) {
        self.monsters.resize(self.monsters.len().max(id.0 as usize + 1), None);
        let old = std::mem::replace(&mut self.monsters[id.0 as usize], new);
        for ((.., side), change) in old.zip(Some(-1)).into_iter().chain(new.zip(Some(1))) {
            let strength = &mut self.strengths[usize::from(side.0)];
            *strength = strength.saturating_add_signed(change);
            self.sides_present =
                self.sides_present & !side.bit() | if *strength > 0 { side.bit() } else { 0 };
        }
    }

    #[inline]
    pub fn side(&self, id: CreatureId) -> Option<SideId> {
        if id == CreatureId::PLAYER {
            Some(self.player_side)
        } else {
            self.monster(id).map(|(.., side)| side)
        }
    }

    /// A bit for each side that has a monster.
    #[inline]
    pub fn sides_present(&self) -> u64 {
        self.sides_present
    }

    /// Of monsters.
    pub fn count(&self) -> usize {
        self.strengths.iter().sum::<u32>() as usize
    }

    /// Each monster, with its kind and side.
    pub fn roll(&self) -> impl Iterator<Item = (CreatureId, KindId, SideId)> {
        self.monsters
            .iter()
            .zip(0..)
            .filter_map(|(it, id)| it.map(|(_, kind, side)| (CreatureId(id), kind, side)))
    }

    #[inline]
    pub(super) fn put(&mut self, cell: Cell, id: Option<CreatureId>) {
        if let Some(index) = self.area.index(cell) {
            self.cells[index] = id.map_or(0, |id| id.0 + 1);
        }
        if id == Some(CreatureId::PLAYER) {
            self.player_at = cell;
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<CreatureId> {
        self.cells[self.area.index(cell)?].checked_sub(1).map(CreatureId)
    }

    /// A bit for each of [`Cell::STEPS`] that leads from `cell` to where nobody is.
    #[inline]
    pub fn free_round(&self, cell: Cell) -> u8 {
        let row = |y| {
            self.area.index(cell + Cell::new(1, y))?;
            self.cells[self.area.index(cell + Cell::new(-1, y))?..].first_chunk::<3>()
        };
        let held = match (row(-1), row(0), row(1)) {
            (Some(above), Some(level), Some(below)) => {
                [above[1], level[0], level[2], below[1], above[0], above[2], below[0], below[2]]
            }
            _ => cell.neighbours().map(|near| self.at(near).is_some().into()),
        };
        let mut free = 0;
        for (step, holder) in held.into_iter().enumerate() {
            free |= u8::from(holder == 0) << step;
        }
        free
    }

    #[inline]
    pub fn prefetch(&self, cell: Cell) {
        prefetch_round(&self.cells, self.area, cell);
    }

    #[inline]
    pub fn player_at(&self) -> Cell {
        self.player_at
    }

    /// `None` once it is dead.
    #[inline]
    pub fn entity(&self, id: CreatureId) -> Option<Entity> {
        if id == CreatureId::PLAYER { Some(self.player) } else { self.monster(id).map(|(entity, ..)| entity) }
    }

    #[inline]
    pub fn kind(&self, id: CreatureId) -> Option<KindId> {
        self.monster(id).map(|(_, kind, _)| kind)
    }

    /// In order of id.
    pub fn monsters(&self) -> impl Iterator<Item = Entity> {
        self.monsters.iter().flatten().map(|(entity, ..)| *entity)
    }

    /// Calls `visit` for each creature in `area`, in reading order.
    #[inline]
    pub fn visit(&self, area: Area, mut visit: impl FnMut(Cell, CreatureId)) {
        let area = area.intersection(self.area);
        let Some(start) = self.area.index(area.first()) else { return };
        for y in 0..area.height() as usize {
            let row = &self.cells[start + y * self.area.width() as usize..][..area.width() as usize];
            for (x, held) in row.iter().enumerate().filter(|(_, held)| **held != 0) {
                visit(area.first() + Cell::new(x as i32, y as i32), CreatureId(held - 1));
            }
        }
    }

    /// As the steering plugin asks of it, on behalf of this monster.
    #[inline]
    pub fn around(&self, id: CreatureId) -> Around<'_> {
        Around { crowd: self, id }
    }

    #[inline]
    fn monster(&self, id: CreatureId) -> Option<(Entity, KindId, SideId)> {
        *self.monsters.get(id.0 as usize)?
    }
}

/// The crowd round one monster, whose flock is its kind.
pub(crate) struct Around<'a> {
    crowd: &'a Crowd,
    id: CreatureId,
}

impl steering::Crowd for Around<'_> {
    fn occupant(&self, cell: Cell) -> Option<Entity> {
        self.crowd.entity(self.crowd.at(cell)?)
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        self.crowd.at(cell).is_none()
    }

    fn find_flock(&self, _agent: Entity, area: Area, found: &mut Vec<Cell>) {
        let kind = self.crowd.kind(self.id);
        self.crowd.visit(area, |cell, id| {
            found.extend((id != self.id && self.crowd.kind(id) == kind).then_some(cell))
        });
    }
}
