//! The terrain's tiles. They are shades of grey, which each cell's colour multiplies.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

pub(super) const TILE_SIDE: u32 = 8;

#[derive(Clone, Copy)]
pub(super) enum Tile {
    Flat,
    Floor,
    WornFloor,
    Rock,
    WallFace,
    ClosedDoor,
    OpenDoor,
    Ripples,
    Trap,
    Stairs,
}

/// The tiles side by side, in the order of [`Tile`]. 9 is white.
const SHEET: [&str; TILE_SIDE as usize] = [
    "99999999 88888887 88888887 77777777 99999999 36666663 62222226 77777777 33333333 22222222",
    "99999999 88888887 88888887 77777777 66646666 69796976 72222227 79977777 39333933 99222222",
    "99999999 88888887 88788887 77767777 66646666 69796976 72222227 77779977 39333933 99222222",
    "99999999 88898887 88888887 77777777 44444444 64444446 72222227 77777777 77737773 99882222",
    "99999999 88888887 88888987 77777767 55555553 69796996 72222227 77777777 33333333 99882222",
    "99999999 88888887 88888887 76777777 55555553 69796976 72222227 77799777 33393339 99887722",
    "99999999 88888887 87888887 77777777 33333333 64444446 72222227 99777779 33393339 99887766",
    "99999999 77777777 77777777 77777777 44434444 69796976 62222226 77777777 73777377 99887766",
];

pub(super) fn sheet() -> Image {
    let shades = SHEET.iter().flat_map(|row| row.chars()).filter_map(|digit| digit.to_digit(10));
    let pixels: Vec<u8> =
        shades.map(|shade| (shade * 255 / 9) as u8).flat_map(|grey| [grey, grey, grey, 255]).collect();
    image(pixels.len() as u32 / 4 / TILE_SIDE, TILE_SIDE, pixels)
}

pub(super) fn image(width: u32, height: u32, pixels: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
