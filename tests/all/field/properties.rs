//! Fills and flee maps on seeded random grids, against the reference.

use downhill::field::{Area, Cell, Coefficient, Distance, Field, Goal, Grid, Moves, Scan, Tile};
use rand::rngs::Xoshiro256PlusPlus as Stream;
use rand::{RngExt, SeedableRng};

use super::reference::{Obstacles, STEP, Values, length, relax};

struct Case {
    seed: u64,
    stream: Stream,
    grid: Grid,
    /// Start values in hundredths.
    goals: Vec<(Cell, i32)>,
}

fn cases(count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(|seed| {
        let mut stream = Stream::seed_from_u64(seed);
        let longest = if seed % 25 == 0 { 70 } else { 26 };
        let (width, height) = (stream.random_range(1..longest), stream.random_range(1..longest));
        let moves = [Moves::Eight, Moves::Four, Moves::Octile][seed as usize % 3];
        let bordered = stream.random_bool(0.5);
        let open = seed % 5 < 2;
        let walls = stream.random_range(if open { 0..4 } else { 0..40 });
        let dearest = [1, 2, 9, 255][stream.random_range(0..4)];
        // A grid where much is dear is filled by another algorithm.
        let dear_from = if seed % 7 < 3 { 20 } else { 70 };
        let grid = Grid::from_fn(width, height, moves, |cell| {
            let edge = cell.x % (width as i32 - 1).max(1) == 0 || cell.y % (height as i32 - 1).max(1) == 0;
            match stream.random_range(0..100) {
                roll if roll < walls || bordered && edge => Tile::WALL,
                _ if seed % 4 == 0 || open && stream.random_ratio(19, 20) => Tile::FLOOR,
                95.. => Tile::GAP,
                roll if roll >= dear_from => Tile::costing(stream.random_range(1..=dearest)),
                _ => Tile::FLOOR,
            }
        });
        let mut case = Case { seed, stream, grid, goals: Vec::new() };
        let count = [0, 1, 1, 1, 3, 8, 60][case.stream.random_range(0..7)];
        for cell in case.cells(count) {
            let start = [0, 0, -100, -400, -25, 150, -90_000][case.stream.random_range(0..7)];
            case.goals.push((cell, start));
        }
        case
    })
}

impl Case {
    /// Some lie just off the grid.
    fn cells(&mut self, count: usize) -> Vec<Cell> {
        let (width, height) = (self.grid.area().width() as i32, self.grid.area().height() as i32);
        (0..count)
            .map(|_| Cell::new(self.stream.random_range(-1..=width), self.stream.random_range(-1..=height)))
            .collect()
    }

    fn obstacles(&mut self) -> Obstacles {
        Obstacles { avoided: self.cells(4), tolled: self.cells(12), cut_corners: false }
    }

    fn fill(&self, field: &mut Field, scan: Scan) {
        let goals = self.goals.iter().map(|&(cell, start)| Goal::new(cell, Distance::hundredths(start)));
        field.fill_with(&self.grid, goals, scan);
    }

    fn reference(&self, obstacles: &Obstacles) -> Values {
        let goals: Vec<_> =
            self.goals.iter().map(|&(cell, start)| (cell, i64::from(start) * STEP / 100)).collect();
        relax(&self.grid, &goals, obstacles)
    }

    fn fled(&self, source: &Values, hundredths: u16, obstacles: &Obstacles) -> Values {
        let grain = if self.grid.moves() == Moves::Octile { 5 } else { 102 };
        let scale = |value: i64| (-value / grain * i64::from(hundredths)).div_euclid(100) * grain;
        let goals: Vec<_> = source.iter().map(|(&cell, &value)| (cell, scale(value))).collect();
        let unreached = self.grid.area().cells().filter(|cell| !source.contains_key(cell));
        let avoided = unreached.chain(obstacles.avoided.iter().copied()).collect();
        relax(&self.grid, &goals, &Obstacles { avoided, tolled: obstacles.tolled.clone(), ..*obstacles })
    }

    #[track_caller]
    fn assert_holds(&self, field: &Field, expected: &Values) {
        for cell in self.grid.area().union(Area::around(Cell::new(0, 0), 2)).cells() {
            let value = field.get(cell).map(|value| (value.to_steps() * STEP as f64).round() as i64);
            assert_eq!(value, expected.get(&cell).copied(), "seed {}, cell {cell}", self.seed);
        }
    }
}

#[test]
fn a_reused_field_equals_the_reference() {
    let mut field = Field::new();
    for case in cases(900) {
        case.fill(&mut field, Scan::new());
        case.assert_holds(&field, &case.reference(&Obstacles::default()));
        assert!(field.is_complete());
    }
}

#[test]
fn a_range_cuts_off_only_what_lies_beyond_it() {
    let mut field = Field::new();
    for mut case in cases(900) {
        let range = case.stream.random_range(-2..14);
        case.fill(&mut field, Scan::new().range(Distance::steps(range)));
        let whole = case.reference(&Obstacles::default());
        let mut near = whole.clone();
        near.retain(|_, value| *value <= i64::from(range) * STEP);
        case.assert_holds(&field, &near);
        assert!(!field.is_complete() || near == whole, "seed {}", case.seed);
    }
}

#[test]
fn avoided_tolled_and_boxed_fills_equal_the_reference() {
    let mut field = Field::new();
    for mut case in cases(600) {
        let mut obstacles = case.obstacles();
        let area = Area::around(case.cells(1)[0], case.stream.random_range(0..30));
        case.fill(&mut field, Scan::new().avoid(&obstacles.avoided).toll(&obstacles.tolled).within(area));
        obstacles.avoided.extend(case.grid.area().cells().filter(|&cell| !area.contains(cell)));
        case.assert_holds(&field, &case.reference(&obstacles));
    }
}

#[test]
fn flee_maps_equal_the_reference() {
    let (mut source, mut field) = (Field::new(), Field::new());
    for mut case in cases(1200) {
        let hundredths = [120, 120, 160, 100, 50, 0, 333][case.stream.random_range(0..7)];
        let obstacles = if case.seed % 2 == 0 { case.obstacles() } else { Obstacles::default() };
        let mut heights = case.reference(&Obstacles::default());
        if case.seed % 7 == 0 {
            heights.retain(|_, value| *value <= 6 * STEP);
            case.fill(&mut source, Scan::new().range(Distance::steps(6)));
        } else {
            case.fill(&mut source, Scan::new());
        }
        let scan = Scan::new().avoid(&obstacles.avoided).toll(&obstacles.tolled);
        field.flee_with(&case.grid, &source, Coefficient::hundredths(hundredths), scan);
        case.assert_holds(&field, &case.fled(&heights, hundredths, &obstacles));
    }
}

#[test]
fn a_cropped_field_keeps_what_is_inside() {
    let mut field = Field::new();
    for mut case in cases(100) {
        let area = Area::around(case.cells(1)[0], 4);
        case.fill(&mut field, Scan::new());
        field.crop(area);
        let mut expected = case.reference(&Obstacles::default());
        expected.retain(|&cell, _| area.contains(cell));
        case.assert_holds(&field, &expected);
    }
}

#[test]
fn an_edited_grid_equals_one_built_whole() {
    for mut case in cases(200) {
        for cell in case.cells(20) {
            case.grid.set(cell, [Tile::WALL, Tile::GAP, Tile::costing(2)][case.stream.random_range(0..3)]);
        }
        let area = case.grid.area();
        let whole =
            Grid::from_fn(area.width(), area.height(), case.grid.moves(), |cell| case.grid.tile(cell));
        assert_eq!(case.grid, whole, "seed {}", case.seed);
    }
}

#[test]
fn walking_downhill_costs_what_the_map_says() {
    let mut field = Field::new();
    for mut case in cases(300) {
        let [from, goal] = case.cells(2)[..] else { unreachable!() };
        case.grid.set(goal, Tile::FLOOR);
        field.fill(&case.grid, [Goal::at(goal)]);
        let Some(length) = field.get(from) else { continue };
        let (mut at, mut walked) = (from, 0.0);
        while let Some(next) = field.downhill(&case.grid, at) {
            let diagonal = case.grid.moves() == Moves::Octile && next.x != at.x && next.y != at.y;
            walked +=
                f64::from(case.grid.tile(at).cost().unwrap()) * if diagonal { 577.0 / 408.0 } else { 1.0 };
            at = next;
        }
        assert_eq!(at, goal);
        assert!((walked - length.to_steps()).abs() < 1e-6, "seed {}", case.seed);
    }
}

#[test]
fn fills_and_flights_that_cut_corners_equal_the_reference() {
    let (mut source, mut field) = (Field::new(), Field::new());
    let obstacles = Obstacles { cut_corners: true, ..Obstacles::default() };
    for mut case in cases(600) {
        case.grid = case.grid.cutting_corners();
        for cell in case.cells(5) {
            case.grid.set(cell, Tile::WALL);
        }
        case.fill(&mut source, Scan::new());
        let heights = case.reference(&obstacles);
        case.assert_holds(&source, &heights);
        field.flee_with(&case.grid, &source, Coefficient::default(), Scan::new());
        case.assert_holds(&field, &case.fled(&heights, 120, &obstacles));
    }
}

#[test]
fn a_path_ends_at_the_goal_that_gives_its_start_its_value() {
    let (mut field, mut walks) = (Field::new(), 0);
    for mut case in cases(900) {
        let cuts = case.seed % 2 == 0;
        if cuts {
            case.grid = case.grid.cutting_corners();
        }
        case.fill(&mut field, Scan::new());
        let values = case.reference(&Obstacles { cut_corners: cuts, ..Obstacles::default() });
        for from in case.cells(6) {
            let (mut at, mut walked) = (from, 0);
            for next in field.path(&case.grid, from) {
                assert_eq!(at.steps_to(next), 1);
                walked += i64::from(case.grid.tile(at).cost().unwrap()).min(254)
                    * length(&case.grid, at, next, cuts).unwrap();
                at = next;
            }
            let start = case
                .goals
                .iter()
                .filter(|goal| goal.0 == at)
                .map(|goal| i64::from(goal.1) * STEP / 100)
                .min();
            let reached = values.get(&from).map(|&value| (Some(value - walked), Some(at)));
            let found = (start.filter(|_| reached.is_some()), field.goal_of(&case.grid, from));
            assert_eq!(found, reached.unwrap_or_default(), "seed {}, from {from}", case.seed);
            walks += u32::from(walked > 0);
        }
    }
    assert!(walks > 1000, "{walks}");
}

#[test]
fn a_mended_field_equals_a_fresh_fill() {
    let (mut field, mut fresh, mut in_place) = (Field::new(), Field::new(), 0);
    for mut case in cases(900) {
        if case.seed % 11 == 0 {
            case.grid = case.grid.cutting_corners();
        }
        let obstacles = case.obstacles();
        let scans = [
            Scan::new().range(Distance::steps(6)),
            Scan::new().avoid(&obstacles.avoided),
            Scan::new().toll(&obstacles.tolled),
        ];
        case.fill(&mut field, scans.get(case.seed as usize % 13).copied().unwrap_or_default());
        for round in 0..12 {
            let mut changed = case.cells(round % 3);
            for &cell in &changed {
                let tile =
                    [Tile::WALL, Tile::GAP, Tile::FLOOR, Tile::FLOOR, Tile::costing(2), Tile::costing(40)];
                case.grid.set(cell, tile[case.stream.random_range(0..6)]);
            }
            if case.stream.random_bool(0.4) && !case.goals.is_empty() {
                changed.push(case.goals.swap_remove(case.stream.random_range(0..case.goals.len())).0);
            }
            if case.stream.random_bool(0.4) {
                let cell = case.cells(1)[0];
                case.goals.push((cell, [0, -300, 125][round % 3]));
                changed.push(cell);
            }
            let goals = case.goals.iter().map(|&(cell, start)| Goal::new(cell, Distance::hundredths(start)));
            in_place += usize::from(field.mend(&case.grid, goals, &changed) != case.grid.area().len());
            case.fill(&mut fresh, Scan::new());
            for cell in case.grid.area().cells() {
                assert_eq!(
                    field.get(cell),
                    fresh.get(cell),
                    "seed {}, round {round}, cell {cell}",
                    case.seed
                );
            }
        }
    }
    assert!(in_place > 8000, "only {in_place} were mended without a fill");
}
