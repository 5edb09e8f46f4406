//! A monster's way down, drawn as a string of beads that ends in an arrowhead.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::relief::Sheet;
use crate::field::Cell;

const INK: Rgba<u8> = Rgba([9, 9, 14, 255]);
const CHALK: Rgba<u8> = Rgba([248, 248, 242, 255]);
/// These are in cells. A trail starts clear of its monster, and stops short of what it leads to.
const CLEARANCE: (f32, f32) = (0.6, 0.3);
const BEAD_TO_BEAD: f32 = 0.3;
const BARB: f32 = 0.22;

pub(super) fn draw_trail(picture: &mut RgbaImage, sheet: Sheet, cells: &[Cell]) {
    let side = sheet.side as f32;
    let line =
        pixel_by_pixel(&rounded(&rounded(&Vec::from_iter(cells.iter().map(|&it| sheet.centre_of(it))))));
    let ends = (CLEARANCE.0 * side) as usize..line.len().saturating_sub((CLEARANCE.1 * side) as usize);
    let Some(line @ [before, .., tip]) = line.get(ends) else { return };
    let backwards = (line.iter().nth_back(3).unwrap_or(before) - tip).normalize_or_zero() * BARB * side;
    let barb = |turn: f32| pixel_by_pixel(&[*tip, tip + Vec2::from_angle(turn).rotate(backwards)]);
    let beads = line.iter().rev().step_by((BEAD_TO_BEAD * side).ceil() as usize).copied();
    let dots = Vec::from_iter(beads.chain(barb(0.7)).chain(barb(-0.7)));
    let radius = side / 18.0;
    for (radius, colour) in [(radius + 1.1, INK), (radius, CHALK)] {
        for &dot in &dots {
            draw_dot(picture, dot.round(), radius, colour);
        }
    }
}

/// With each corner cut once, by Chaikin's rule.
fn rounded(line: &[Vec2]) -> Vec<Vec2> {
    let cuts = line.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
    line.first().copied().into_iter().chain(cuts).chain(line.last().copied()).collect()
}

/// Points along the line, a pixel apart.
fn pixel_by_pixel(line: &[Vec2]) -> Vec<Vec2> {
    let (mut points, mut along) = (Vec::new(), 0.0);
    for pair in line.windows(2) {
        let length = pair[0].distance(pair[1]);
        while along < length {
            points.push(pair[0].lerp(pair[1], along / length));
            along += 1.0;
        }
        along -= length;
    }
    points
}

fn draw_dot(picture: &mut RgbaImage, centre: Vec2, radius: f32, colour: Rgba<u8>) {
    let (first, last) = ((centre - radius).as_uvec2(), (centre + radius).as_uvec2());
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let is_inside = (UVec2::new(x, y).as_vec2() + 0.5).distance(centre) <= radius;
            if let Some(pixel) = picture.get_pixel_mut_checked(x, y).filter(|_| is_inside) {
                *pixel = colour;
            }
        }
    }
}
