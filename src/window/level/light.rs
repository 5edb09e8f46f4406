//! The colour of the light on a cell: it falls off from the player, and each layer that shines adds its own.

use bevy::prelude::*;

use super::shown::ShownLevel;
use crate::field::Cell;
use crate::window::theme;

/// Each multiplies a tile's colour.
const NEAR: Vec3 = Vec3::new(1.62, 1.46, 1.18);
const DUSK: Vec3 = Vec3::new(1.04, 1.0, 1.0);
const GLOOM: Vec3 = Vec3::new(0.84, 0.86, 1.04);
const DAYLIGHT: Vec3 = Vec3::splat(1.05);
const MEMORY: Vec3 = Vec3::new(0.98, 0.94, 0.98);
const MEMORY_IN_THE_DARK: Vec3 = Vec3::new(0.70, 0.72, 0.88);
/// What the faintest light adds of its colour, so that its edge shows, and what the brightest does.
const FAINTEST: f32 = 0.25;
const BRIGHTEST: f32 = 1.2;

pub(super) fn light(shown: &ShownLevel, cell: Cell) -> Color {
    let run = shown.game.view();
    let (rules, dark, away) = (run.rule_set(), run.layers().dark, cell - run.player_at());
    let dusk =
        (Vec2::new(away.x as f32, away.y as f32).length() / rules.game.player.sight.0.max(1) as f32).min(1.0);
    let shining = run.layers().thick_at(cell, rules.lights, rules).map(|layer| {
        let strength = run.layers().amount(layer, cell) as f32 / rules[layer].most.0 as f32;
        theme::rgb(rules[layer].colour.0).to_srgba().to_vec3() * FAINTEST.lerp(BRIGHTEST, strength)
    });
    let light = if !shown.is_lit(cell) {
        if dark { MEMORY_IN_THE_DARK } else { MEMORY }
    } else if !rules[run.ground().id(cell)].emits.0.is_empty() {
        DAYLIGHT
    } else if dark {
        GLOOM + shining.sum::<Vec3>()
    } else if shown.shows_all() {
        DAYLIGHT + shining.sum::<Vec3>() * 0.7
    } else {
        NEAR.lerp(DUSK, dusk) + shining.sum::<Vec3>() * 0.7
    };
    Color::srgb(light.x, light.y, light.z)
}
