//! How a monster asks for a map and reads it, whichever attractor it belongs to.

use super::demand::{Key, Need};
use super::{Demand, Maps, Owner, kin};
use crate::field::{Area, Cell, Coefficient, Field, Grid};
use crate::rules::{Builtin, Effect, Kind, MapId, RuleSet, WayId};
use crate::world::{ActorId, BodyReadOnlyItem, Crowd, Effects, Memory, Who};

/// Marks a cell with no value. It is compared, and never added to.
pub(crate) const UNREACHABLE: i64 = i64::MAX;

/// Values in hundredths of a step: the neighbours in the order of [`Cell::STEPS`], then the centre.
pub(crate) type Around = [i64; 9];

/// What decides which variant of a map a monster gets.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub id: ActorId,
    pub kind: &'a Kind,
    pub way: WayId,
    pub memory: &'a Memory,
    pub turn: u32,
    pub level: Area,
    pub takes_bait: bool,
}

impl<'a> Reader<'a> {
    /// `None` for the player.
    #[inline]
    pub fn of(body: &BodyReadOnlyItem<'a, '_>, rules: &'a RuleSet, turn: u32, level: Area) -> Option<Self> {
        Self::new(*body.who, body.effects, body.memory, rules, turn, level)
    }

    #[inline]
    pub fn new(
        who: Who,
        effects: &Effects,
        memory: &'a Memory,
        rules: &'a RuleSet,
        turn: u32,
        level: Area,
    ) -> Option<Self> {
        let way = effects.way(who, rules);
        let way = if memory.fleeing { rules[way].cautious } else { way };
        Some(Self {
            id: who.id,
            kind: &rules[who.kind?],
            way,
            memory,
            turn,
            level,
            takes_bait: !effects.has(Effect::Wise),
        })
    }
}

/// What is read of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub map: MapId,
    pub flee: Option<Coefficient>,
    /// Values above this many steps do not matter, and may read as anything higher.
    pub range: Option<u32>,
}

/// One variant, ready to read.
#[derive(Clone, Copy)]
pub(crate) struct Gauge<'a> {
    pub(super) field: &'a Field,
    pub(super) flat: i64,
    /// Outside this box, every cell of this grid that can be stood in is a goal.
    pub(super) hollow: Option<(Area, &'a Grid)>,
}

impl Gauge<'_> {
    /// In hundredths of a step, or [`UNREACHABLE`].
    #[inline]
    pub fn at(&self, cell: Cell) -> i64 {
        match self.field.get(cell) {
            Some(value) => self.flatten(value.to_hundredths()),
            None if self
                .hollow
                .is_some_and(|(area, grid)| !area.contains(cell) && grid.tile(cell).cost().is_some()) =>
            {
                0
            }
            None => UNREACHABLE,
        }
    }

    #[inline]
    fn around(&self, centre: Cell) -> Around {
        match self.field.raw_around(centre).filter(|_| self.hollow.is_none()) {
            Some(values) => values.map(|value| value.map_or(UNREACHABLE, |value| self.flatten(value.into()))),
            None => {
                std::array::from_fn(|n| self.at(Cell::STEPS.get(n).map_or(centre, |&step| centre + step)))
            }
        }
    }

    #[inline]
    fn flatten(&self, value: i64) -> i64 {
        if self.flat > 0 { (value - self.flat).max(0) } else { value }
    }
}

impl Maps<'_> {
    /// Asks for a map that `reader` will read within `moves` steps of `at`.
    #[inline(always)]
    pub fn request(&self, demand: &mut Demand, reader: &Reader, reading: Reading, at: Cell, moves: u32) {
        let Some(key) = self.key(reader, reading) else { return };
        let need = match reading.range {
            Some(range) => Need::UpTo(range.saturating_add(self.variants(reading.map).flat)),
            None if reading.flee.is_some() => Need::WHOLE,
            None => Need::Near(at, moves),
        };
        demand.add(reading.map, key, need);
    }

    /// `None` if there is no such map for this reader, as for a leader's `leader`.
    #[inline(always)]
    pub fn gauge(&self, reader: &Reader, reading: Reading) -> Option<Gauge<'_>> {
        let (variants, key) = (self.variants(reading.map), self.key(reader, reading)?);
        let flat = if reading.flee.is_some() { 0 } else { i64::from(variants.flat) * 100 };
        Some(Gauge {
            field: variants.field(key)?,
            flat,
            hollow: variants.plan(key.owner).hollow.map(|area| (area, self.grids.grid(key.way))),
        })
    }

    #[inline]
    pub fn at(&self, reader: &Reader, reading: Reading, crowd: &Crowd, cell: Cell) -> i64 {
        match self.gauge(reader, reading) {
            Some(gauge) => gauge.at(cell),
            None => self.around(reader, reading, crowd, cell)[8],
        }
    }

    #[inline]
    pub fn around(&self, reader: &Reader, reading: Reading, crowd: &Crowd, centre: Cell) -> Around {
        match reading.range {
            Some(range) if reading.map == Builtin::Kin.id() => {
                kin::around(reader, crowd, self.grids.grid(reader.way), centre, range)
            }
            _ => self.gauge(reader, reading).map_or([UNREACHABLE; 9], |gauge| gauge.around(centre)),
        }
    }

    /// A total order on variants, the same for all who read the same one.
    pub fn rank(&self, reader: &Reader, reading: Reading) -> impl Ord + use<> {
        (reading.map, self.key(reader, reading).map(|key| (key.flee, key.owner)))
    }

    #[inline(always)]
    fn key(&self, reader: &Reader, reading: Reading) -> Option<Key> {
        let variants = self.variants(reading.map);
        let mut owner = (variants.owner)(reader)?;
        if usize::from(reading.map.0) >= Builtin::COUNT {
            let members = &variants.plan(owner).members;
            let own = members.binary_search_by_key(&reader.id, |&(id, _)| id);
            owner = own.map_or(owner, |place| Owner::Others(members[place].1));
        }
        Some(Key { owner, way: self.grids.stand_in(reader.way), flee: reading.flee })
    }
}
