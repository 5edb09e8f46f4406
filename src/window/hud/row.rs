//! One line as Bevy UI nodes.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::text::LineHeight;

use super::line::{Insert, Lettering, Line, Shape};
use crate::window::canvas::Canvas;
use crate::window::frames::Framed;
use crate::window::icons::Icon;
use crate::window::sprites::Sprites;
use crate::window::storage::Settings;
use crate::window::theme::{self, FONT_PIXELS, Fonts};
use crate::world::Health;

/// A line of the pixel font is this much taller than its size.
const LEADING: f32 = 1.375;

#[derive(SystemParam)]
pub(super) struct RowStyle<'w> {
    sprites: Res<'w, Sprites>,
    canvas: Res<'w, Canvas>,
    settings: Res<'w, Settings>,
    fonts: Res<'w, Fonts>,
}

impl RowStyle<'_> {
    pub fn has_changed(&self) -> bool {
        self.sprites.is_changed() || self.canvas.is_changed() || self.settings.is_changed()
    }

    pub fn spawn_row(&self, commands: &mut Commands, line: &Line) -> Entity {
        let mut row = commands.spawn((line.clone(), layout(line)));
        match line.shape {
            Shape::Tile(frame, _) => row.insert(Framed(frame)),
            Shape::Rule => row.insert((BackgroundColor(theme::RAISED), BorderColor::all(theme::PANEL))),
            _ => row.insert(BackgroundColor(line.background.unwrap_or(Color::NONE))),
        };
        if let Some(item) = &line.item {
            row.insert((Button, item.clone()));
        }
        row.with_children(|row| {
            let mut first = 0;
            for (last, insert) in &line.inserts {
                let room = match insert {
                    Insert::Tab(width) => Node { min_width: px(*width), flex_shrink: 0.0, ..default() },
                    Insert::Break | Insert::Widget(_) => {
                        Node { flex_grow: f32::from(!is_tile(line)), ..default() }
                    }
                    _ => Node::default(),
                };
                self.spawn_words(row, line, &line.spans[first..*last], room);
                self.spawn_insert(row, insert);
                first = *last;
            }
            self.spawn_words(row, line, &line.spans[first..], Node::default());
        });
        row.id()
    }

    fn lettering(&self, lettering: Lettering) -> (TextFont, LineHeight) {
        let wanted = match lettering {
            Lettering::Plain => theme::FONT_SIZE,
            Lettering::Heading => 2.0 * theme::FONT_SIZE,
            Lettering::Table => {
                return (
                    TextFont::from_font_size(theme::SMALL_FONT_SIZE),
                    LineHeight::Px(theme::SMALL_LINE_HEIGHT),
                );
            }
        };
        let size = self.canvas.crisp(FONT_PIXELS, wanted);
        (
            TextFont { font: self.fonts.pixel.clone().into(), ..TextFont::from_font_size(size) },
            LineHeight::Px(size * LEADING),
        )
    }

    fn spawn_words(
        &self,
        row: &mut ChildSpawnerCommands,
        line: &Line,
        spans: &[(String, Color)],
        room: Node,
    ) {
        if spans.is_empty() && room == Node::default() {
            return;
        }
        let justify = if line.shape == Shape::Row { Justify::Left } else { Justify::Center };
        let layout = TextLayout::new(justify, LineBreak::WordBoundary);
        let mut text = row.spawn((Text::default(), room, self.lettering(line.lettering), layout));
        for (span, colour) in spans {
            text.with_child((TextSpan::new(span), self.lettering(line.lettering), TextColor(*colour)));
        }
    }

    fn spawn_insert(&self, row: &mut ChildSpawnerCommands, insert: &Insert) {
        match insert {
            Insert::Tab(_) | Insert::Break => {}
            Insert::Picture(icon, zoom, figures) => {
                let pixel = self.canvas.crisp(1, *zoom);
                let Some(mut picture) = self.spawn_picture(row, icon, pixel, Node::default()) else { return };
                picture.with_children(|picture| {
                    for (figure, place) in figures {
                        let (left, bottom) = (px(place.x * pixel), px(place.y * pixel));
                        let node = Node { position_type: PositionType::Absolute, left, bottom, ..default() };
                        self.spawn_picture(picture, figure, pixel, node);
                    }
                });
            }
            Insert::Bar(health, width) => _ = row.spawn(bar(*health, *width)),
            Insert::Key(key) => {
                let corner =
                    Node { position_type: PositionType::Absolute, left: px(6), top: px(3), ..default() };
                let shadow = TextShadow { offset: Vec2::splat(2.0), color: theme::VOID };
                row.spawn((
                    Text::new(key),
                    corner,
                    self.lettering(Lettering::Plain),
                    TextColor(theme::ACCENT),
                    shadow,
                    ZIndex(1),
                ));
            }
            Insert::Widget(widget) => widget.spawn(row),
        }
    }

    /// `pixel` is the size of one of the picture's. There may be neither a picture nor a glyph.
    fn spawn_picture<'a>(
        &self,
        row: &'a mut ChildSpawnerCommands,
        icon: &Icon,
        pixel: f32,
        node: Node,
    ) -> Option<EntityCommands<'a>> {
        let sized = |size: Vec2| Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..node };
        if let Some(picture) = self.sprites.of(icon, self.settings.glyphs) {
            return Some(row.spawn((ImageNode::new(picture.image), sized(picture.size * pixel))));
        }
        let side = crate::art::SIDE as f32 * pixel;
        let style = (TextFont::from_font_size(0.8 * side), TextLayout::justify(Justify::Center));
        Some(row.spawn((Text::new(icon.glyph?), style, TextColor(icon.colour), sized(Vec2::splat(side)))))
    }
}

fn is_tile(line: &Line) -> bool {
    matches!(line.shape, Shape::Tile(..))
}

fn layout(line: &Line) -> Node {
    let padding = UiRect::axes(px(4), px(u8::from(line.background.is_some() || line.item.is_some())));
    let row = Node {
        flex_shrink: 0.0,
        max_width: percent(100),
        padding,
        align_items: AlignItems::Center,
        column_gap: px(6),
        ..default()
    };
    match line.shape {
        Shape::Row => row,
        Shape::Rule => Node { height: px(10), border: UiRect::vertical(px(4)), ..row },
        Shape::Centred => Node { justify_content: JustifyContent::Center, ..row },
        Shape::Tile(frame, width) => {
            let (padding, gap) = if frame == "button" { (4, 0) } else { (14, 8) };
            Node {
                flex_direction: FlexDirection::Column,
                flex_grow: 1.0,
                max_width: px(width),
                flex_basis: px(0),
                padding: UiRect::all(px(padding)),
                row_gap: px(gap),
                ..row
            }
        }
    }
}

fn bar(health: Health, width: f32) -> impl Bundle {
    let colour = if health.is_low() { theme::DANGER } else { theme::GOOD };
    let trough =
        Node { width: px(width), height: px(14), padding: UiRect::all(px(2)), flex_shrink: 0.0, ..default() };
    let left = Node {
        width: percent(100.0 * health.now as f32 / health.full.max(1) as f32),
        border: UiRect::bottom(px(4)),
        ..default()
    };
    (
        trough,
        BackgroundColor(theme::VOID),
        children![(left, BackgroundColor(colour), BorderColor::all(colour.darker(0.22)))],
    )
}
