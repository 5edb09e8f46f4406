//! Heights drawn as a terraced land: light at the bottom, dark at the top, with a lit rim and a cliff at
//! each contour. Lightness alone tells the whole story, so it reads without colour vision.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use crate::art::tiles::chance_of;
use crate::field::{Area, Cell};

/// From the bottom up, as if a lamp stood there. None is red or orange, which are kept for lava and fire.
const COLOURS: [[f32; 3]; 6] = [
    [255.0, 236.0, 172.0],
    [228.0, 190.0, 122.0],
    [180.0, 146.0, 112.0],
    [126.0, 110.0, 112.0],
    [84.0, 82.0, 108.0],
    [54.0, 56.0, 86.0],
];
/// The colours are spread over this many terraces, at the least and at the most.
const TERRACES: (f32, f32) = (5.0, 13.0);
/// Each multiplies a terrace's colour.
const RIM: f32 = 1.22;
const CLIFF: f32 = 0.56;
const SHADOW: f32 = 0.8;
const JOINT: f32 = 0.88;

/// A picture of `area`, with `side` pixels to a cell.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub area: Area,
    pub side: u32,
}

impl Sheet {
    pub fn blank(self) -> RgbaImage {
        RgbaImage::new(self.area.width() * self.side, self.area.height() * self.side)
    }

    fn cell_at(self, x: u32, y: u32) -> Cell {
        self.area.first() + Cell::new((x / self.side) as i32, (y / self.side) as i32)
    }

    pub fn centre_of(self, cell: Cell) -> Vec2 {
        let within = cell - self.area.first();
        (Vec2::new(within.x as f32, within.y as f32) + 0.5) * self.side as f32
    }

    /// The values of cells, blended into a smooth surface. The blend reaches a cell and a half, so none
    /// crosses a wall.
    fn surface(self, value: impl Fn(Cell) -> Option<f32>, shows: impl Fn(Cell) -> bool) -> Vec<Option<f32>> {
        let (side, width) = (self.side as usize, (self.area.width() * self.side) as usize);
        let weights = Vec::from_iter((0..side).map(|pixel| {
            let along = (pixel as f32 + 0.5) / side as f32;
            [0.5 * (1.0 - along).powi(2), 0.5 + along * (1.0 - along), 0.5 * along.powi(2)]
        }));
        let mut surface = vec![None; self.area.len() * side * side];
        for cell in self.area.cells().filter(|&cell| shows(cell)) {
            let near = [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| value(cell + Cell::new(x, y))));
            let corner = cell - self.area.first();
            for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))) {
                let (mut sum, mut total) = (0.0, 0.0);
                for (row, column) in (0..9).map(|place| (place / 3, place % 3)) {
                    let Some(value) = near[row][column] else { continue };
                    let weight = weights[y][row] * weights[x][column];
                    (sum, total) = (sum + weight * value, total + weight);
                }
                let pixel = (corner.y as usize * side + y) * width + corner.x as usize * side + x;
                surface[pixel] = (total > 0.0).then(|| sum / total);
            }
        }
        surface
    }

    /// What multiplies the colour of a pixel, so that the land is still a floor: each cell is two flagstones,
    /// laid one way or the other.
    fn paving(self, x: u32, y: u32) -> f32 {
        let cell = self.cell_at(x, y);
        let (x, y, half) = (x % self.side, y % self.side, self.side / 2);
        let across = if (cell.x + cell.y) % 2 == 0 { x } else { y };
        if x == 0 || y == 0 || across == half {
            return JOINT;
        }
        let stone = cell + cell + Cell::new(i32::from(across > half), 0);
        0.97 + 0.015 * (chance_of(stone) % 4) as f32
    }

    /// `cover` says how much of each cell the land hides, from 0 to 1.
    pub fn relief(self, height: impl Fn(Cell) -> Option<f32>, cover: impl Fn(Cell) -> f32) -> RgbaImage {
        let mut picture = self.blank();
        let heights = || self.area.cells().filter_map(&height);
        let (Some(lowest), Some(highest)) = (heights().reduce(f32::min), heights().reduce(f32::max)) else {
            return picture;
        };
        let step = usual_fall(self.area, &height);
        let top = ((highest - lowest) / step).clamp(TERRACES.0, TERRACES.1);
        let surface = self.surface(|cell| Some((height(cell)? - lowest) / step), |cell| cover(cell) > 0.0);
        let (width, cliff) = (picture.width() as usize, (self.side as usize / 4).max(1));
        // Up and to the left of a pixel, by this much.
        let terrace = |pixel: usize, left: usize, up: usize| {
            let height = (*surface.get(pixel.checked_sub(up * width + left)?)?)?;
            Some((height + 0.05).floor())
        };
        for (pixel, (x, y, painted)) in picture.enumerate_pixels_mut().enumerate() {
            let Some(own) = terrace(pixel, 0, 0) else { continue };
            let is_higher = |left, up| terrace(pixel, left, up).is_some_and(|other| other > own);
            let edges = [
                terrace(pixel + 1, 0, 0),
                terrace(pixel + width, 0, 0),
                terrace(pixel, 1, 0),
                terrace(pixel, 0, 1),
            ];
            let is_at_foot = edges.iter().flatten().any(|&other| other > own);
            let colour = if is_at_foot || (1..=cliff).any(|up| is_higher(0, up)) {
                let is_crack = (x + 5 * own as u32).is_multiple_of(7);
                colour_at((own + 1.0) / top) * CLIFF * if is_crack { SHADOW } else { 1.0 }
            } else if edges.iter().flatten().any(|&other| other < own) {
                colour_at(own / top) * RIM + 10.0
            } else if is_higher(cliff, 0) || is_higher(cliff / 2, cliff + cliff / 2) {
                colour_at(own / top) * SHADOW * self.paving(x, y)
            } else {
                colour_at(own / top) * self.paving(x, y)
            };
            let [red, green, blue] = colour.to_array().map(|it| it as u8);
            *painted = Rgba([red, green, blue, (255.0 * cover(self.cell_at(x, y))) as u8]);
        }
        picture
    }
}

/// The median fall from a cell to its lowest neighbour. With this between contours, there is about one to a
/// cell, and more where the pull is stronger.
fn usual_fall(area: Area, height: impl Fn(Cell) -> Option<f32>) -> f32 {
    let fall = |cell: Cell| {
        Some(height(cell)? - cell.neighbours().into_iter().filter_map(&height).reduce(f32::min)?)
    };
    let mut falls = Vec::from_iter(area.cells().filter_map(fall).filter(|&fall| fall > 0.0));
    falls.sort_by(f32::total_cmp);
    falls.get(falls.len() / 2).copied().unwrap_or(1.0)
}

fn colour_at(share: f32) -> Vec3 {
    let place = share.clamp(0.0, 1.0).powf(0.85) * (COLOURS.len() - 1) as f32;
    let below = (place as usize).min(COLOURS.len() - 2);
    Vec3::from(COLOURS[below]).lerp(COLOURS[below + 1].into(), place - below as f32)
}

#[test]
fn the_land_is_lighter_the_lower_it_lies_and_stops_at_walls() {
    let sheet = Sheet { area: Area::around(Cell::new(6, 6), 6), side: 24 };
    let is_wall = |cell: Cell| cell.y == 11;
    let height = |cell: Cell| (!is_wall(cell)).then(|| 2.5 * cell.steps_to(Cell::new(6, 6)) as f32);
    let picture = sheet.relief(height, |cell| f32::from(!is_wall(cell)));
    let at = |x: u32, y: u32| picture[(24 * x + 16, 24 * y + 12)].0.map(u32::from);
    let lightness = Vec::from_iter((6..12).map(|x| 2 * at(x, 6)[0] + 7 * at(x, 6)[1] + at(x, 6)[2]));
    assert!(lightness.is_sorted_by(|lower, higher| lower > higher), "{lightness:?}");
    assert_eq!((at(6, 10)[3], at(6, 11)[3]), (255, 0));
}
