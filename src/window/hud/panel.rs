//! Turns lines into Bevy UI nodes. A row lives as long as its line is in the list.

use bevy::prelude::*;

use super::line::Line;
use super::row::RowStyle;
use crate::window::frames::Framed;
use crate::window::schedule::Frame;

use crate::window::theme;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build_rows, light_hovered).chain().in_set(Frame::Build));
}

/// The node has a child for each, and no others.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Lines(pub Vec<Line>);

/// A column that is placed by its edges.
pub(crate) fn column(padding: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        flex_direction: FlexDirection::Column,
        padding: UiRect::all(px(padding)),
        overflow: Overflow::clip(),
        overflow_clip_margin: OverflowClipMargin::content_box(),
        ..default()
    }
}

/// A column within another. One that `shrinks` gives up height when there is too little.
pub(crate) fn stack(shrinks: bool) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        flex_shrink: f32::from(shrinks),
        min_height: px(0),
        ..default()
    }
}

pub(crate) fn panel(node: Node) -> impl Bundle {
    (node, Framed("frame"))
}

fn build_rows(
    mut commands: Commands,
    style: RowStyle,
    lists: Query<(Entity, Ref<Lines>, Option<&Children>)>,
    rows: Query<&Line>,
) {
    let is_stale = style.has_changed();
    for (list, lines, children) in lists.iter().filter(|(_, lines, _)| is_stale || lines.is_changed()) {
        let mut old = children.map(|children| children.to_vec()).unwrap_or_default();
        let row_for = |line: &Line| {
            let kept = old.iter().position(|&row| rows.get(row).ok() == Some(line));

            match if is_stale { None } else { kept } {
                Some(place) => old.remove(place),
                None => style.spawn_row(&mut commands, line),
            }
        };
        let new: Vec<Entity> = lines.0.iter().map(row_for).collect();
        for row in old {
            commands.entity(row).despawn();
        }
        commands.entity(list).replace_children(&new);
    }
}

fn light_hovered(
    mut buttons: Query<
        (&Interaction, &Line, &mut BackgroundColor, Option<&mut ImageNode>),
        Changed<Interaction>,
    >,
) {
    for (interaction, line, mut background, frame) in &mut buttons {
        let is_lit = *interaction != Interaction::None;
        let resting = line.background.unwrap_or(Color::NONE);
        match frame {
            Some(mut frame) => {
                frame.color = Color::from(LinearRgba::rgb(1.0, 1.0, 1.0) * if is_lit { 1.8 } else { 1.0 })
                    .with_alpha(1.0)
            }
            None if is_lit => background.0 = theme::RAISED.with_alpha((resting.alpha() + 0.25).min(1.0)),
            None => background.0 = resting,
        }
    }
}
