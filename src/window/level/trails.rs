//! A monster's way down, drawn as a string of beads that ends in an arrowhead.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::relief::Sheet;
use crate::field::Cell;

const INK: Rgba<u8> = Rgba([9, 9, 14, 255]);
const CHALK: Rgba<u8> = Rgba([248, 248, 242, 255]);
const SLATE: Rgba<u8> = Rgba([108, 184, 246, 255]);
/// These are in cells. A trail starts clear of its monster, and stops short of what it leads to.
const CLEARANCE: (f32, f32) = (0.5, 0.3);
const BEAD_TO_BEAD: f32 = 0.3;
const HEAD: f32 = 0.34;

/// One that `is_aside` is not of the monster whose hill it lies on.
pub(super) fn draw_trail(picture: &mut RgbaImage, sheet: Sheet, cells: &[Cell], is_aside: bool) {
    let side = sheet.side as f32;
    let line =
        pixel_by_pixel(&rounded(&rounded(&Vec::from_iter(cells.iter().map(|&it| sheet.centre_of(it))))));
    let ends = (CLEARANCE.0 * side) as usize..line.len().saturating_sub((CLEARANCE.1 * side) as usize);
    let Some(line @ [before, .., tip]) = line.get(ends) else { return };
    let backwards = (line.iter().nth_back(5).unwrap_or(before) - tip).normalize_or_zero() * HEAD * side;
    let beads =
        line.iter().rev().skip((1.5 * HEAD * side) as usize).step_by((BEAD_TO_BEAD * side).ceil() as usize);
    let mut dots = Vec::from_iter(beads.map(|bead| (bead.round(), side / 13.0)));
    // The head is a fan of lines from its tip.
    let corners = [0.55, -0.55].map(|turn| tip + Vec2::from_angle(turn).rotate(backwards));
    for back in pixel_by_pixel(&corners) {
        dots.extend(pixel_by_pixel(&[*tip, back]).into_iter().map(|dot| (dot, 0.8)));
    }
    for (rim, colour) in [(1.1, INK), (0.0, if is_aside { SLATE } else { CHALK })] {
        for &(dot, radius) in &dots {
            draw_dot(picture, dot, radius + rim, colour);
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
