//! One map of one attractor: whether it still serves, and filling it if not.

use super::demand::{Key, Need};
use super::grids::WayGrid;
use super::{Grids, Owner, Plan};
use crate::field::{Area, Cell, Coefficient, Distance, Field, Goal, Grid, Scan};

/// A map to one place keeps no more cells than this, if its readers need fewer.
const LARGEST_UNCROPPED: usize = 64 * 64;
/// How far a reader may then walk before the map is filled again.
const CROP_SLACK: u32 = 20;

/// The fastest monster's moves in a turn, and the one more that it looks ahead.
const LONGEST_STRIDE: u32 = 11;

/// The revisions of the plan and the grid.
pub(super) type Source = (u32, u32);

/// What a map has cost since its level began. Cells stand in for time, which the game never reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    pub fills: u64,
    pub cells: u64,
}

impl Effort {
    pub(super) fn plus(self, other: Effort) -> Effort {
        Effort { fills: self.fills + other.fills, cells: self.cells + other.cells }
    }
}

pub(super) struct Variant {
    pub key: Key,
    pub field: Field,
    /// What it was filled from.
    source: Option<Source>,
    /// Values are right up to this many steps, and inside this box.
    reach: u32,
    kept: Area,
    /// What is asked of it in this pass.
    pub needs: Vec<Need>,
    pub asked_on: u32,
    /// The longest range asked for this turn and the last.
    widest: [u32; 2],
    pub filled_on: Option<u32>,
    pub effort: Effort,
}

impl Variant {
    /// `field` and `needs` are only buffers to reuse.
    pub fn new(key: Key, (field, needs): (Field, Vec<Need>)) -> Self {
        Self {
            key,
            field,
            source: None,
            reach: 0,
            kept: Area::default(),
            needs,
            asked_on: 0,
            widest: [0; 2],
            filled_on: None,
            effort: Effort::default(),
        }
    }

    pub fn ask(&mut self, need: Need, turn: u32) {
        if std::mem::replace(&mut self.asked_on, turn) != turn {
            self.widest = [0, self.widest[0]];
        }
        if let Need::UpTo(steps) = need {
            self.widest[0] = self.widest[0].max(steps);
        }
        self.needs.push(need);
    }

    pub fn serves(&self, source: Source, grid: &WayGrid) -> bool {
        self.source == Some(source)
            && self.needs.iter().all(|&need| self.reaches(need, grid) && self.keeps(need, grid))
    }

    fn reaches(&self, need: Need, grid: &WayGrid) -> bool {
        match need {
            _ if self.reach == u32::MAX => true,
            Need::UpTo(steps) => steps <= self.reach,
            // A reader that cannot stand where it is has no value, however far the fill goes.
            Need::Near(cell, moves) => match self.field.get(cell) {
                Some(value) => {
                    value + Distance::steps((moves * grid.dearest) as i32)
                        <= Distance::steps(self.reach as i32)
                }
                None => grid.grid.tile(cell).cost().is_none() && self.key.owner != Owner::Place(cell),
            },
        }
    }

    /// A blocked reader also looks past the cell that it wants, one step beyond its moves.
    fn keeps(&self, need: Need, grid: &WayGrid) -> bool {
        self.kept == grid.grid.area()
            || self.kept.union(self.area_of(need, 1).intersection(grid.grid.area())) == self.kept
    }

    fn area_of(&self, need: Need, slack: u32) -> Area {
        match (need, self.key.owner) {
            (Need::Near(cell, moves), _) => Area::around(cell, moves + slack),
            (Need::UpTo(steps), Owner::Place(goal)) => Area::around(goal, steps.min(1 << 20)),
            (Need::UpTo(_), Owner::Others(reader)) => Area::around(reader, LONGEST_STRIDE),
            (Need::UpTo(_), _) => Area::around(Cell::default(), 1 << 20),
        }
    }

    pub fn fill(&mut self, plan: &Plan, source: Source, grid: &WayGrid, turn: u32) {
        (self.source, self.filled_on, self.kept) = (Some(source), Some(turn), grid.grid.area());
        self.effort.fills += 1;
        // Conditions are met before wants. Allowing for what wants asked last turn saves a second fill.
        let range = self.widest[0].max(self.widest[1]);
        match self.key.owner {
            Owner::Place(goal) => self.fill_out_to_readers(goal, range, grid),
            Owner::Others(reader) => self.fill_round_reader(reader, plan, range, grid),
            _ => {
                let stands = |goal: &Goal| !plan.standing_room || grid.grid.tile(goal.cell).cost().is_some();
                let scan = Scan::new().avoid(&plan.avoided);
                let bounds = if plan.goals.is_empty() && plan.hollow.is_none() {
                    Some(Area::default())
                } else {
                    plan.hollow
                };
                let goals = plan.goals.iter().copied().filter(stands);
                self.fill_up_to(range, grid, goals, bounds.map_or(scan, |area| scan.within(area)));
            }
        }
    }

    fn fill_up_to(&mut self, range: u32, grid: &WayGrid, goals: impl Iterator<Item = Goal>, scan: Scan) {
        let scan = i32::try_from(range).map_or(scan, |steps| scan.range(Distance::steps(steps)));
        self.field.fill_with(&grid.grid, goals, scan);
        self.effort.cells += self.field.area().len() as u64;
        self.reach = if self.field.is_complete() { u32::MAX } else { range };
    }

    /// Takes in the goals of a wider and wider box, until none outside it could be nearer.
    fn fill_round_reader(&mut self, reader: Cell, plan: &Plan, mut range: u32, grid: &WayGrid) {
        let lowest = plan.goals.iter().map(|goal| goal.start.to_hundredths()).fold(0, i64::min);
        let whole = range == u32::MAX;
        let asked = self.needs.iter().map(|&need| match need {
            Need::Near(cell, moves) => cell.steps_to(reader) + moves + 1,
            Need::UpTo(_) => LONGEST_STRIDE,
        });
        let margin = asked.fold(0, u32::max);
        loop {
            let radius = range.saturating_add(margin + lowest.unsigned_abs().div_ceil(100) as u32);
            let area = Area::around(reader, radius.min(1 << 20)).intersection(grid.grid.area());
            let others = plan.goals.iter().copied().filter(|goal| goal.cell != reader);
            if whole || area == grid.grid.area() {
                return self.fill_up_to(u32::MAX, grid, others, Scan::new());
            }
            self.fill_up_to(range, grid, others, Scan::new().within(area));
            self.reach = range;
            if self.needs.iter().all(|&need| self.reaches(need, grid)) {
                return self.kept = Area::around(reader, margin).intersection(area);
            }
            range = range.saturating_mul(2).max(4);
        }
    }

    /// Starts with the range that open floor would need, and widens it until every reader is in.
    fn fill_out_to_readers(&mut self, goal: Cell, range: u32, grid: &WayGrid) {
        let crow_flight = |need: &Need| match *need {
            Need::Near(cell, moves) => {
                let steps = cell.steps_to(goal);
                // A place that stays put is worth filling farther, so as not to fill it every turn.
                steps + steps / 4 + moves * grid.dearest
            }
            Need::UpTo(steps) => steps,
        };
        let mut range = self.needs.iter().map(crow_flight).fold(range, u32::max);
        loop {
            self.fill_up_to(range, grid, [Goal::at(goal)].into_iter(), Scan::new());
            if self.needs.iter().all(|&need| self.reaches(need, grid)) {
                break;
            }
            range = range.saturating_mul(2).max(4);
        }
        if self.field.area().len() > LARGEST_UNCROPPED {
            let wanted = self
                .needs
                .iter()
                .fold(Area::default(), |area, &need| area.union(self.area_of(need, CROP_SLACK)));
            self.kept = wanted.intersection(self.kept);
            self.field.crop(self.kept);
        }
    }

    pub fn flee(
        &mut self,
        from: &Field,
        coefficient: Coefficient,
        plan: &Plan,
        source: Source,
        grids: &Grids,
        turn: u32,
    ) {
        let grid = grids.of(self.key.way);
        (self.source, self.filled_on, self.kept, self.reach) =
            (Some(source), Some(turn), grid.grid.area(), u32::MAX);
        let scan = match &plan.threat {
            Some((cell, reach)) => Scan::new().avoid(std::slice::from_ref(cell)).toll(reach),
            None => Scan::new(),
        };
        let whole =
            plan.hollow.map(|hollow| fill_round(hollow, plan, grids.grid(grids.threat_of(self.key).way)));
        self.field.flee_with(&grid.grid, whole.as_ref().unwrap_or(from), coefficient, scan);
        self.effort = self.effort.plus(Effort { fills: 1, cells: self.field.area().len() as u64 });
    }
}

/// A hollow map with the goals outside its box written out, because a flight from it spreads there.
fn fill_round(hollow: Area, plan: &Plan, grid: &Grid) -> Field {
    let outside = grid.area().cells().filter(|&cell| !hollow.contains(cell)).map(Goal::at);
    let goals = plan.goals.iter().copied().chain(outside);
    let mut field = Field::new();
    field.fill(grid, goals.filter(|goal| grid.tile(goal.cell).cost().is_some()));
    field
}

/// The whole of a variant, filled apart from the one that monsters read.
pub(super) fn afresh(key: Key, plan: &Plan, grids: &Grids) -> Field {
    let [mut base, mut flight] = [(); 2].map(|()| Variant::new(key, Default::default()));
    base.ask(Need::WHOLE, 0);
    base.fill(plan, (0, 0), grids.of(if key.flee.is_some() { grids.threat_of(key).way } else { key.way }), 0);
    let Some(coefficient) = key.flee else { return base.field };
    flight.flee(&base.field, coefficient, plan, (0, 0), grids, 0);
    flight.field
}
