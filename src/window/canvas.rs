//! The window's size and scale. The level is measured in device pixels, so that its art stays
//! crisp, and the interface in its own, so that one layout serves every screen.

use bevy::prelude::*;
use bevy::window::WindowMode;

use super::schedule::Frame;
use super::storage::Settings;

/// The interface always has this much room: it shrinks before anything is cut off.
pub(super) const SMALLEST: Vec2 = Vec2::new(1024.0, 640.0);
/// Each size of text keeps an atlas for good, so dragging the window's edge must pass through only a few.
const SCALES_A_UNIT: f32 = 8.0;
/// The interface grows by a half for each this many rows of the window, which keeps its doubled pixels whole.
const ROWS_A_HALF: f32 = 360.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Canvas::new(SMALLEST, 1.0, 100));
    // Multisampling halves the frame rate of a software renderer, and tiles do not need it.
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)));
    app.add_systems(Update, follow_window.in_set(Frame::Measure));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Canvas {
    /// Of the window, in device pixels.
    pub size: Vec2,
    /// Device pixels to one of the system's, in which the pointer is reported.
    pub density: f32,
    /// Device pixels to one of the interface's.
    pub scale: f32,
}

impl Canvas {
    pub fn new(size: Vec2, density: f32, percent: u32) -> Self {
        let wanted = density.max((size.y / ROWS_A_HALF).floor() / 2.0) * percent as f32 / 100.0;
        let fitting = ((size / SMALLEST).min_element() * SCALES_A_UNIT).floor() / SCALES_A_UNIT;
        Self { size, density, scale: wanted.min(fitting).max(0.25) }
    }

    /// The window, in the interface's pixels.
    #[cfg(test)]
    pub fn room(&self) -> Vec2 {
        self.size / self.scale
    }

    /// The nearest length to `wanted` at which each of `pixels` is a whole number of the device's.
    pub fn crisp(&self, pixels: u32, wanted: f32) -> f32 {
        (wanted * self.scale / pixels as f32 + 0.25).floor().max(1.0) * pixels as f32 / self.scale
    }
}

fn follow_window(
    settings: Res<Settings>,
    mut window: Single<&mut Window>,
    mut projection: Single<&mut Projection>,
    mut canvas: ResMut<Canvas>,
    mut ui_scale: ResMut<UiScale>,
) {
    let fullscreen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.fullscreen { fullscreen } else { WindowMode::Windowed };
    if window.mode != mode {
        window.mode = mode;
    }
    if canvas.set_if_neq(Canvas::new(window.physical_size().as_vec2(), window.scale_factor(), settings.scale))
    {
        ui_scale.0 = canvas.scale / canvas.density;
        let in_device_pixels =
            OrthographicProjection { scale: canvas.density, ..OrthographicProjection::default_2d() };
        **projection = Projection::Orthographic(in_device_pixels);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dragging_an_edge_passes_through_only_a_few_scales() {
        let mut scales: Vec<f32> =
            (512..1280).map(|width| Canvas::new(Vec2::new(width as f32, 720.0), 1.0, 100).scale).collect();
        scales.dedup();
        assert_eq!(scales, [0.5, 0.625, 0.75, 0.875, 1.0]);
    }
}
