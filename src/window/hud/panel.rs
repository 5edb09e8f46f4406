//! Turns lines into Bevy UI nodes. A row lives as long as its line is in the list.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::text::LineHeight;

use super::line::Line;
use crate::art::SIDE;
use crate::window::canvas::Canvas;
use crate::window::schedule::Frame;
use crate::window::sprites::{Icon, Sprites};
use crate::window::storage::Settings;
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
    (node, BackgroundColor(theme::PANEL), BorderColor::all(theme::RAISED))
}

#[derive(SystemParam)]
struct RowStyle<'w> {
    sprites: Res<'w, Sprites>,
    canvas: Res<'w, Canvas>,
    settings: Res<'w, Settings>,
}

fn build_rows(
    mut commands: Commands,
    style: RowStyle,
    lists: Query<(Entity, Ref<Lines>, Option<&Children>)>,
    rows: Query<&Line>,
) {
    let icons_changed =
        style.sprites.is_changed() || style.canvas.is_changed() || style.settings.is_changed();
    for (list, lines, children) in lists.iter().filter(|(_, lines, _)| icons_changed || lines.is_changed()) {
        let mut old = children.map(|children| children.to_vec()).unwrap_or_default();
        let row_for = |line: &Line| {
            let kept = old.iter().position(|&row| rows.get(row).ok() == Some(line));
            let is_stale = icons_changed && !line.icons.is_empty();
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

impl RowStyle<'_> {
    fn spawn_row(&self, commands: &mut Commands, line: &Line) -> Entity {
        let (size, height) = line.type_size();
        let style = || (TextFont::from_font_size(size), LineHeight::Px(height));
        let padding = UiRect::axes(px(4), px(u8::from(line.background.is_some() || line.item.is_some())));
        let node = Node {
            flex_shrink: 0.0,
            padding,
            align_items: AlignItems::Center,
            column_gap: px(6),
            ..default()
        };
        let mut row =
            commands.spawn((line.clone(), node, BackgroundColor(line.background.unwrap_or(Color::NONE))));
        if let Some(item) = &line.item {
            row.insert((Button, item.clone()));
        }
        row.with_children(|row| {
            for icon in line.icons.iter() {
                self.spawn_icon(row, icon, line.spans.is_empty());
            }
            if !line.spans.is_empty() || line.widget.is_none() {
                let node = Node { flex_grow: f32::from(line.widget.is_some()), ..default() };
                let mut text = row.spawn((
                    Text::default(),
                    node,
                    style(),
                    TextLayout::linebreak(LineBreak::WordOrCharacter),
                ));
                for (span, colour) in &line.spans {
                    text.with_child((TextSpan::new(span), style(), TextColor(*colour)));
                }
            }
            for widget in line.widget.iter() {
                widget.spawn(row);
            }
        });
        row.id()
    }

    fn spawn_icon(&self, row: &mut ChildSpawnerCommands, icon: &Icon, large: bool) {
        let side = self.canvas.crisp(SIDE, theme::ICON_SIZE * if large { 1.5 } else { 1.0 });
        let node = Node { width: px(side), height: px(side), flex_shrink: 0.0, ..default() };
        match self.sprites.of(icon, self.settings.glyphs) {
            Some(image) => row.spawn((ImageNode::new(image), node)),
            None => {
                let style = (TextFont::from_font_size(0.8 * side), TextLayout::justify(Justify::Center));
                row.spawn((Text::new(icon.glyph), style, TextColor(icon.colour), node))
            }
        };
    }
}

fn light_hovered(mut buttons: Query<(&Interaction, &Line, &mut BackgroundColor), Changed<Interaction>>) {
    for (interaction, line, mut background) in &mut buttons {
        let resting = line.background.unwrap_or(Color::NONE);
        let lit = theme::RAISED.with_alpha((resting.alpha() + 0.25).min(1.0));
        background.0 = if *interaction == Interaction::None { resting } else { lit };
    }
}
