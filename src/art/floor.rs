//! Whole floors as pictures, drawn with no window.

use std::collections::BTreeMap;

use image::imageops::{crop_imm, overlay};
use image::{Rgba, RgbaImage};

use super::{SHEET, SIDE, STRIP, key, lettering, tiles};
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::game::Game;
use crate::player::{sighting, stairs};

const ROCK: Rgba<u8> = Rgba([14, 12, 20, 255]);
const INK: Rgba<u8> = Rgba([232, 238, 248, 255]);
/// Pixels above each floor of a sheet, for its caption.
const HEADING: u32 = 2 * SIDE;

/// The level with everything on it, known to the player or not.
pub(crate) fn draw_floor(game: &Game, art: &BTreeMap<String, RgbaImage>) -> RgbaImage {
    let (run, rules, area) = (game.view(), game.view().rule_set(), game.area());
    let mut picture = RgbaImage::from_pixel(area.width() * SIDE, area.height() * SIDE, ROCK);
    let own_sheet = stairs::look(run).and_then(|look| art.get(&key("terrain", look.tiles.as_ref()?)));
    let sheet = own_sheet.unwrap_or(&art[&key("terrain", tiles::usual_sheet(run.layout()))]);

    for cell in area.cells() {
        let id = run.ground().id(cell);
        let is_declared = id.builtin().is_none();
        let like = Some(game.terrain(cell)).filter(|&it| !(is_declared && it == Terrain::Trap));
        if let Some(tile) = tiles::tile(cell, like.unwrap_or(Terrain::Floor), |near| Some(game.terrain(near)))
        {
            put(&mut picture, cell, &cut(sheet, tile % SHEET[0], tile / SHEET[0]));
        }
        if is_declared {
            let strip = art.get(&key("ground", &rules[id].name));
            let variant = strip.map(|strip| cut(strip, tiles::chance_of(cell) % STRIP, 0));
            put_or_write(&mut picture, cell, variant.as_ref(), rules[id].glyph(), rules[id].colour.0);
        }
        for item in run.situation().floor.at(cell).map(|stack| &rules[stack.item]) {
            put_or_write(&mut picture, cell, art.get(&key("items", &item.name)), item.glyph, item.colour.0);
        }
    }
    for monster in sighting::sightings(run, true) {
        let kind = monster.kind;
        put_or_write(
            &mut picture,
            monster.at,
            art.get(&key("monsters", &kind.name)),
            kind.glyph,
            kind.colour.0,
        );
    }
    put(&mut picture, run.player_at(), &art["player"]);
    picture
}

/// Floors under their captions, in rows that make the sheet about as wide as it is high.
pub(crate) fn draw_sheet(floors: &[(String, RgbaImage)]) -> RgbaImage {
    let width = floors.iter().map(|(_, floor)| floor.width()).max().unwrap_or(0) + SIDE;
    let height = floors.iter().map(|(_, floor)| floor.height()).max().unwrap_or(0) + HEADING;
    let count = floors.len() as u32;
    let columns = (((count * height) as f32 / width as f32).sqrt().ceil() as u32).clamp(1, count.max(1));
    let mut sheet = RgbaImage::from_pixel(columns * width, count.div_ceil(columns) * height, ROCK);
    for ((caption, floor), place) in floors.iter().zip(0..) {
        let mut panel = RgbaImage::from_pixel(width, height, ROCK);
        lettering::write(&mut panel, [SIDE / 2, SIDE], caption, INK);
        overlay(&mut panel, floor, (SIDE / 2).into(), HEADING.into());
        overlay(&mut sheet, &panel, (place % columns * width).into(), (place / columns * height).into());
    }
    sheet
}

fn cut(sheet: &RgbaImage, column: u32, row: u32) -> RgbaImage {
    crop_imm(sheet, column * SIDE, row * SIDE, SIDE, SIDE).to_image()
}

/// A large sprite stands on its cell, and reaches over those beside and above it.
fn put(picture: &mut RgbaImage, cell: Cell, sprite: &RgbaImage) {
    let [side, width, height] = [SIDE, sprite.width(), sprite.height()].map(i64::from);
    overlay(
        picture,
        sprite,
        i64::from(cell.x) * side + (side - width) / 2,
        i64::from(cell.y) * side + side - height,
    );
}

fn put_or_write(
    picture: &mut RgbaImage,
    cell: Cell,
    sprite: Option<&RgbaImage>,
    glyph: char,
    [r, g, b]: [u8; 3],
) {
    match sprite {
        Some(sprite) => put(picture, cell, sprite),
        None => {
            let corner = [cell.x as u32 * SIDE + 4, cell.y as u32 * SIDE + 2];
            lettering::write(picture, corner, &glyph.to_string(), Rgba([r, g, b, 255]));
        }
    }
}
