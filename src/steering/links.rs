//! Teleporters and drops. A link makes a far cell one more neighbour of its own.

use bevy::prelude::*;

use super::{Grids, Link, Position, new_revision};
use crate::field::{Cell, Distance, Field, Goal, Grid};

#[derive(Default)]
pub(crate) struct Links {
    /// From and to, in order.
    pairs: Vec<(Cell, Cell)>,
    pub revision: u64,
}

impl Links {
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// The cells that one who moves on `grid` can reach by a link from `cell`.
    #[inline]
    pub fn from<'a>(&'a self, cell: Cell, grid: &'a Grid) -> impl Iterator<Item = Cell> + 'a {
        let later = &self.pairs[self.pairs.partition_point(|&(from, _)| from < cell)..];
        let ends = later.iter().take_while(move |&&(from, _)| from == cell).map(|&(_, to)| to);
        ends.filter(|&to| grid.tile(to).cost().is_some())
    }

    /// The links that beat the way which `field` knows, each as a goal where it begins.
    pub fn short_cuts(&self, field: &Field, grid: &Grid) -> Vec<Goal> {
        let mut goals = Vec::new();
        for &(from, to) in &self.pairs {
            if let (Some(cost), Some(_), Some(beyond)) =
                (grid.tile(from).cost(), grid.tile(to).cost(), field.get(to))
            {
                let by_link = beyond + Distance::steps(cost.into());
                if field.get(from).is_none_or(|known| by_link < known) {
                    goals.push(Goal::new(from, by_link));
                }
            }
        }
        goals
    }
}

pub(super) fn find_links(links: Query<(&Position, &Link)>, mut grids: ResMut<Grids>) {
    let mut pairs = Vec::from_iter(links.iter().map(|(from, to)| (from.0, to.0)));
    pairs.sort_unstable();
    if pairs != grids.links.pairs {
        grids.links = Links { pairs, revision: new_revision() };
    }
}
