//! The font, the colours and the sizes that every screen shares.

use bevy::prelude::*;

use crate::inspect::Tone;
use crate::player::Mood;

pub(super) fn plugin(app: &mut App) {
    // Bevy's own font has only ASCII.
    let font = Font::from_bytes(dejavu::sans_mono::regular().to_vec());
    let replaced = app.world_mut().resource_mut::<Assets<Font>>().insert(AssetId::default(), font);
    replaced.expect("the default id is always valid");
    let bold = app
        .world_mut()
        .resource_mut::<Assets<Font>>()
        .add(Font::from_bytes(dejavu::sans_mono::bold().to_vec()));
    app.insert_resource(GlyphFont(bold)).insert_resource(ClearColor(VOID));
}

#[derive(Resource)]
pub(crate) struct GlyphFont(pub Handle<Font>);

pub(super) const SIDEBAR_WIDTH: f32 = 304.0;
/// Room for a monster's table of shares.
pub(super) const WORKBENCH_WIDTH: f32 = 392.0;
pub(super) const LOG_HEIGHT: f32 = 122.0;
pub(super) const FONT_SIZE: f32 = 14.0;
pub(super) const LINE_HEIGHT: f32 = 18.0;
pub(super) const SMALL_FONT_SIZE: f32 = 12.0;
pub(super) const SMALL_LINE_HEIGHT: f32 = 15.0;
pub(super) const ICON_SIZE: f32 = 24.0;

pub(super) const VOID: Color = Color::srgb_u8(9, 9, 14);
pub(super) const PANEL: Color = Color::srgb_u8(20, 21, 30);
pub(super) const RAISED: Color = Color::srgb_u8(48, 52, 74);
pub(super) const ALARM: Color = Color::srgb_u8(70, 16, 20);
pub(super) const TEXT: Color = Color::srgb_u8(222, 220, 212);
pub(super) const DIM: Color = Color::srgb_u8(138, 140, 158);
pub(super) const ACCENT: Color = Color::srgb_u8(255, 204, 92);
pub(super) const GOOD: Color = Color::srgb_u8(134, 214, 140);
pub(super) const DANGER: Color = Color::srgb_u8(255, 112, 102);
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

/// Each mood has a sign as well as a colour.
pub(crate) struct Badge {
    pub sign: &'static str,
    pub colour: Color,
    /// Its picture in `art/marks`.
    pub mark: Option<&'static str>,
}

pub(super) fn badge(mood: Mood) -> Badge {
    let (sign, colour, mark) = match mood {
        Mood::Asleep => ("z", COOL, Some("asleep")),
        Mood::Hostile => ("!", DANGER, Some("hostile")),
        Mood::Searching => ("?", ACCENT, Some("searching")),
        Mood::Afraid => ("«", COOL, Some("afraid")),
        Mood::Busy => ("…", GOOD, Some("busy")),
        Mood::Friendly => ("+", GOOD, Some("friendly")),
        Mood::Calm => ("·", DIM, None),
    };
    Badge { sign, colour, mark }
}
