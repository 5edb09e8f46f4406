//! What a map is made from, besides the grid.

use super::WORTH_A_RADIX_SORT;
use crate::field::{Area, Cell, Distance, Goal, Grid};

/// The goals of an [`Attractor`](super::Attractor). Its maps go stale only when these are unequal
/// to the last.
///
/// ```
/// use downhill::field::{Cell, Distance, Goal};
/// use downhill::steering::Goals;
///
/// let hoard = Goal::new(Cell::new(8, 2), Distance::steps(-5)); // worth five steps more
/// let gold = Goals::new([Goal::at(Cell::new(1, 1)), hoard]);
/// assert_eq!(gold, Goals::new([hoard, Goal::at(Cell::new(1, 1))]));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Goals {
    /// In reading order.
    pub(crate) goals: Vec<Goal>,
    /// No goal starts lower.
    pub(crate) lowest: Distance,
    pub(crate) standing_room: bool,
    pub(crate) slope: bool,
    pub(crate) avoided: Vec<Cell>,
    /// The only cells that are not goals, in reading order, and a box round them and their neighbours.
    pub(crate) holes: Option<(Vec<Cell>, Area)>,
    pub(crate) threat: Option<(Cell, Vec<Cell>)>,
    /// Those of the goals that are no agent's own, in reading order.
    fixtures: Vec<Goal>,
}

impl Goals {
    /// In any order.
    pub fn new(goals: impl IntoIterator<Item = Goal>) -> Self {
        let mut goals: Vec<Goal> = goals.into_iter().collect();
        if goals.len() >= WORTH_A_RADIX_SORT && !goals.is_sorted_by_key(|goal| goal.cell) {
            radsort::sort_by_key(&mut goals, |goal| (goal.cell.y, goal.cell.x));
        }
        goals.sort_unstable_by_key(|goal| (goal.cell, goal.start));
        let lowest = goals.iter().map(|goal| goal.start).min().unwrap_or_default();
        Self { goals, lowest, ..Self::default() }
    }

    /// Every cell that the agent can stand on, but for these. So "anywhere out of sight" costs only
    /// what is in sight.
    pub fn all_but(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut holes = Vec::from_iter(cells);
        holes.sort_unstable();
        let area = holes.iter().fold(Area::default(), |area, &cell| area.union(Area::around(cell, 1)));
        Self { holes: Some((holes, area)), standing_room: true, ..Self::default() }
    }

    /// Goals count only where the agent can stand. Otherwise it goes up to one in a wall or a pit.
    pub fn to_stand_on(self) -> Self {
        Self { standing_room: true, ..self }
    }

    /// The start values are the whole map: they do not spread, and other cells have none. An agent
    /// then follows a trail as it was laid, and not by the shortest way.
    pub fn as_slope(self) -> Self {
        Self { slope: true, ..self }
    }

    /// No way leads through these cells.
    pub fn avoiding(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { avoided: cells.into_iter().collect(), ..self }
    }

    /// No flight from these goals leads through `cell`, and those in `reach` cost one step more.
    pub fn threatening(self, cell: Cell, reach: impl IntoIterator<Item = Cell>) -> Self {
        Self { threat: Some((cell, reach.into_iter().collect())), ..self }
    }

    /// These of its goals still count for an agent that stands on one, and that leaves itself out with
    /// [`Target::GoalsBut`](super::Target::GoalsBut).
    pub fn with_fixtures(self, fixtures: impl IntoIterator<Item = Goal>) -> Self {
        Self { fixtures: Self::new(fixtures).goals, ..self }
    }

    pub(crate) fn is_fixture(&self, goal: Goal) -> bool {
        self.fixtures.binary_search_by_key(&(goal.cell, goal.start), |it| (it.cell, it.start)).is_ok()
    }

    pub(crate) fn has_fixture_at(&self, cell: Cell) -> bool {
        self.fixtures.binary_search_by_key(&cell, |goal| goal.cell).is_ok()
    }

    pub(crate) fn len(&self) -> usize {
        self.goals.len()
    }

    /// Whether its map is a plain fill, which can be mended.
    pub(crate) fn is_plain(&self) -> bool {
        !self.slope && self.avoided.is_empty() && self.holes.is_none()
    }

    /// Outside this box every cell is a goal.
    pub(crate) fn holes_box(&self) -> Option<Area> {
        self.holes.as_ref().map(|&(_, area)| area)
    }

    /// Those in `area` that count on `grid`, and perhaps others in the same rows.
    pub(crate) fn counted(&self, grid: &Grid, area: Area, but: Option<Cell>) -> impl Iterator<Item = Goal> {
        let before = |y: i32| self.goals.partition_point(|goal| goal.cell.y < y);
        let rows = before(area.first().y)..before(area.first().y.saturating_add_unsigned(area.height()));
        let holes_box = self.holes_box().unwrap_or_default().intersection(area);
        let unlisted = holes_box.cells().filter(|&cell| self.contains(cell)).map(Goal::at);
        self.goals[rows].iter().copied().chain(unlisted).filter(move |goal| {
            (Some(goal.cell) != but || self.is_fixture(*goal))
                && (!self.standing_room || grid.tile(goal.cell).cost().is_some())
        })
    }

    /// The cells of the goals that only one of the two has.
    pub(crate) fn differences<'a>(&'a self, other: &'a Goals) -> impl Iterator<Item = Cell> {
        let (mut ours, mut theirs) = (self.goals.iter().peekable(), other.goals.iter().peekable());
        std::iter::from_fn(move || {
            while ours.peek().is_some() && ours.peek() == theirs.peek() {
                _ = (ours.next(), theirs.next());
            }
            let ours_is_first = ours
                .peek()
                .is_some_and(|a| theirs.peek().is_none_or(|b| (a.cell, a.start) < (b.cell, b.start)));
            if ours_is_first { ours.next() } else { theirs.next() }.map(|goal| goal.cell)
        })
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        match &self.holes {
            Some((holes, area)) => area.contains(cell) && holes.binary_search(&cell).is_err(),
            None => !self.slope && self.goals.binary_search_by_key(&cell, |goal| goal.cell).is_ok(),
        }
    }
}
