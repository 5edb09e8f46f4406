//! Field of view by shadowcasting. It is symmetric: if one open cell sees another, the other sees
//! it, so one view from the player also says which monsters see the player.

use super::Ground;
use crate::field::{Area, Cell};

/// The cells that can be seen from one place. Its size depends on the range, not on the level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct View {
    pub eye: Cell,
    pub area: Area,
    lit: Vec<bool>,
}

/// Sideways cells per cell of depth, as a fraction.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl View {
    pub fn new(ground: &Ground, eye: Cell, range: u32) -> Self {
        let area = Area::around(eye, range).intersection(ground.area());
        let mut view = Self { eye, area, lit: vec![false; area.len()] };
        view.light(eye);
        for forward in &Cell::STEPS[..4] {
            view.scan_quadrant(ground, *forward, range as i32);
        }
        view
    }

    #[inline]
    pub fn shows(&self, cell: Cell) -> bool {
        self.area.index(cell).is_some_and(|index| self.lit[index])
    }

    /// In reading order.
    pub fn cells_within(&self, range: u32) -> impl Iterator<Item = Cell> {
        Area::around(self.eye, range).intersection(self.area).cells().filter(|&cell| self.shows(cell))
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.area.cells().zip(&self.lit).filter(|(_, lit)| **lit).map(|(cell, _)| cell)
    }

    /// The same, with only the cells that pass `test`.
    pub fn narrowed(&self, test: impl Fn(Cell) -> bool) -> Self {
        let lit = self.area.cells().zip(&self.lit).map(|(cell, &lit)| lit && test(cell)).collect();
        Self { lit, ..*self }
    }

    fn light(&mut self, cell: Cell) {
        if let Some(index) = self.area.index(cell) {
            self.lit[index] = true;
        }
    }

    fn scan_quadrant(&mut self, ground: &Ground, forward: Cell, range: i32) {
        let mut beams = vec![(1, Slope(-1, 1), Slope(1, 1))];
        while let Some((depth, mut left, right)) = beams.pop() {
            if depth > range {
                continue;
            }
            // The cells that the beam touches, not counting one that it only grazes.
            let first = (2 * depth * left.0 + left.1).div_euclid(2 * left.1);
            let last = -(right.1 - 2 * depth * right.0).div_euclid(2 * right.1);
            let mut in_gap = false;
            for side in first..=last {
                let cell = self.eye
                    + Cell::new(forward.x * depth + forward.y * side, forward.y * depth + forward.x * side);
                let opaque = ground.blocks_sight(cell);
                // Asking that an open cell's centre be in the beam is what makes sight symmetric.
                if ground.at(cell).is_solid()
                    || (side * left.1 >= depth * left.0 && side * right.1 <= depth * right.0)
                {
                    self.light(cell);
                }
                let edge = Slope(2 * side - 1, 2 * depth);
                if opaque && in_gap {
                    beams.push((depth + 1, left, edge));
                } else if !opaque && !in_gap && side > first {
                    left = edge;
                }
                in_gap = !opaque;
            }
            if in_gap {
                beams.push((depth + 1, left, right));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::dungeon::{Terrain, flight, in_line, stream};

    fn rubble(seed: u64) -> Ground {
        let (mut ground, mut stream) = (Ground::solid(17, 13), stream(seed, "rubble", 0));
        for cell in ground.area().cells().filter(|_| stream.random_ratio(4, 5)) {
            ground.lay(cell, Terrain::Floor);
        }
        // Half of them have smoke as well.
        ground.veiled =
            ground.area().cells().filter(|_| seed % 2 == 1 && stream.random_ratio(1, 8)).collect();
        ground
    }

    #[test]
    fn whoever_is_seen_sees_back() {
        for ground in (0..20).map(rubble) {
            let views: Vec<View> =
                ground.cells_of(Terrain::Floor).map(|eye| View::new(&ground, eye, 9)).collect();
            for (a, b) in views.iter().flat_map(|a| views.iter().map(move |b| (a, b))) {
                assert_eq!(a.shows(b.eye), b.shows(a.eye), "{} and {}", a.eye, b.eye);
            }
        }
    }

    #[test]
    fn a_line_is_open_exactly_where_a_view_shows() {
        for ground in (0..20).map(rubble) {
            for eye in ground.cells_of(Terrain::Floor) {
                let view = View::new(&ground, eye, 20);
                for cell in ground.cells_of(Terrain::Floor) {
                    assert_eq!(in_line(&ground, eye, cell), view.shows(cell), "from {eye} to {cell}");
                }
            }
        }
    }

    #[test]
    fn whatever_is_seen_can_be_hit() {
        for ground in (0..20).map(rubble) {
            for eye in ground.cells_of(Terrain::Floor) {
                let view = View::new(&ground, eye, 12);
                for cell in ground.cells_of(Terrain::Floor).filter(|&cell| cell != eye && view.shows(cell)) {
                    assert_eq!(flight(&ground, eye, cell).last(), Some(cell), "from {eye}");
                }
            }
        }
    }

    #[test]
    fn range_counts_eight_way_steps() {
        let mut ground = Ground::solid(11, 11);
        for cell in ground.area().cells() {
            ground.lay(cell, Terrain::Floor);
        }
        assert_eq!(View::new(&ground, Cell::new(5, 5), 3).cells_within(9).count(), 7 * 7);
    }

    #[test]
    fn a_line_of_fire_is_straight_and_open() {
        for ground in (0..20).map(rubble) {
            let from = ground.cells_of(Terrain::Floor).nth(90).unwrap();
            for to in ground.cells_of(Terrain::Floor) {
                let line: Vec<Cell> = flight(&ground, from, to).collect();
                assert!(line.last() != Some(&to) || line.len() as u32 == from.steps_to(to));
                let aim = to - from;
                for cell in line {
                    assert!(!ground.at(cell).is_solid());
                    let off = ((cell - from).x * aim.y - (cell - from).y * aim.x).unsigned_abs();
                    assert!(2 * off <= from.steps_to(to), "{cell} is off the line from {from} to {to}");
                }
            }
        }
    }
}
