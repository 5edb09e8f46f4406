//! The font, the colours and the sizes that every screen shares.

use bevy::prelude::*;

use crate::inspect::Tone;
use crate::player::Mood;

pub(super) fn plugin(app: &mut App) {
    // This font is for tables, and for letters that the pixel font lacks.
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    let monospaced = Font::from_bytes(dejavu::sans_mono::regular().to_vec());
    fonts.insert(AssetId::default(), monospaced).expect("the default id is always valid");
    let glyphs = fonts.add(Font::from_bytes(dejavu::sans_mono::bold().to_vec()));
    let pixel = fonts.add(Font::from_bytes(PIXEL_FONT.to_vec()));
    app.insert_resource(Fonts { pixel, glyphs }).insert_resource(ClearColor(VOID));
}

#[derive(Resource, Default)]
pub(crate) struct Fonts {
    pub pixel: Handle<Font>,
    /// For what stands on the level in glyph mode.
    pub glyphs: Handle<Font>,
}

pub(super) const PIXEL_FONT: &[u8] = include_bytes!("../../assets/window/font.ttf");
/// The pixel font is crisp at multiples of this size.
pub(super) const FONT_PIXELS: u32 = 8;
pub(super) const SIDEBAR_WIDTH: f32 = 320.0;
/// Room for a monster's table of shares.
pub(super) const WORKBENCH_WIDTH: f32 = 404.0;
/// Of the row of buttons, with its margins.
pub(super) const BAR_HEIGHT: f32 = 68.0;
/// Between a panel and the window's edge.
pub(super) const GAP: f32 = 6.0;
pub(super) const FONT_SIZE: f32 = 16.0;
pub(super) const SMALL_FONT_SIZE: f32 = 12.0;
pub(super) const SMALL_LINE_HEIGHT: f32 = 15.0;

pub(super) const VOID: Color = Color::srgb_u8(9, 9, 14);
pub(super) const PANEL: Color = Color::srgb_u8(27, 26, 36);
pub(super) const RAISED: Color = Color::srgb_u8(48, 52, 74);
pub(super) const ALARM: Color = Color::srgb_u8(70, 16, 20);
pub(super) const TEXT: Color = Color::srgb_u8(222, 220, 212);
pub(super) const DIM: Color = Color::srgb_u8(152, 161, 182);
pub(super) const ACCENT: Color = Color::srgb_u8(255, 204, 92);
pub(super) const GOOD: Color = Color::srgb_u8(134, 214, 140);
pub(super) const DANGER: Color = Color::srgb_u8(255, 112, 102);
pub(super) const STRANGE: Color = Color::srgb_u8(226, 150, 224);
pub(super) const COOL: Color = Color::srgb_u8(126, 192, 255);

pub(super) fn rgb([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

pub(super) fn tone(tone: Tone) -> Color {
    match tone {
        Tone::Faint => DIM,
        Tone::Plain => TEXT,
        Tone::Good => GOOD,
        Tone::Hint => COOL,
        Tone::Notice => ACCENT,
        Tone::Danger => DANGER,
    }
}

/// Each mood has a picture in `art/marks` as well as a colour.
pub(super) fn mood(mood: Mood) -> (Color, Option<&'static str>) {
    match mood {
        Mood::Asleep => (COOL, Some("asleep")),
        Mood::Hostile => (DANGER, Some("hostile")),
        Mood::Searching => (ACCENT, Some("searching")),
        Mood::Afraid => (COOL, Some("afraid")),
        Mood::Busy => (GOOD, Some("busy")),
        Mood::Friendly => (GOOD, Some("friendly")),
        Mood::Calm => (DIM, None),
    }
}
