//! The frames round panels, buttons and cards.

use bevy::prelude::*;

use super::schedule::Frame;
use super::sprites::Sprites;

/// Of a frame's picture, the pixels that are not stretched.
const CORNER: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dress_frames.after(Frame::Build));
}

/// The name of its picture in `art/marks`. The level cannot be pointed at through it.
#[derive(Component, Clone, Copy)]
pub(crate) struct Framed(pub &'static str);

fn dress_frames(mut commands: Commands, sprites: Res<Sprites>, frames: Query<(Entity, Ref<Framed>)>) {
    for (entity, frame) in frames.iter().filter(|(_, frame)| frame.is_added() || sprites.is_changed()) {
        let slicer = TextureSlicer { border: BorderRect::all(CORNER), max_corner_scale: 2.0, ..default() };
        let image = ImageNode::new(sprites.named("marks", frame.0)).with_mode(NodeImageMode::Sliced(slicer));
        commands.entity(entity).try_insert(ImageNode { visual_box: VisualBox::BorderBox, ..image });
    }
}
