//! Turns lines into Bevy UI nodes, all afresh whenever the session changes.

use bevy::prelude::*;
use bevy::text::LineHeight;

use super::line::Line;
use super::page::PADDING;
use super::{Page, prompt, sidebar};
use crate::art::SIDE;
use crate::window::canvas::Canvas;
use crate::window::control::{Choice, Command};
use crate::window::draw::{Minimap, Overlay, stale};
use crate::window::screen::Screen;
use crate::window::sprites::{Icon, Sprites};
use crate::window::{Frame, Session, theme};

const MOST_FAULTS_SHOWN: usize = 4;
const MARGIN: f32 = 12.0;
const BUTTON_ROW: f32 = 24.0;

pub(in crate::window) fn plugin(app: &mut App) {
    app.add_systems(Update, (lay_out.run_if(stale()), light_hovered).chain().in_set(Frame::Draw));
}

#[derive(Component)]
struct Panel;

/// Its colour when the pointer is not on it.
#[derive(Component)]
struct Resting(Color);

struct Builder<'a> {
    session: &'a Session,
    sprites: &'a Sprites,
    canvas: Canvas,
}

fn lay_out(
    mut commands: Commands,
    session: Res<Session>,
    sprites: Res<Sprites>,
    canvas: Res<Canvas>,
    overlay: Res<Overlay>,
    minimap: Res<Minimap>,
    old: Query<Entity, With<Panel>>,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let (builder, page) =
        (Builder { session: &session, sprites: &sprites, canvas: *canvas }, Page::of(&session));
    if session.in_run() {
        builder.sidebar(&mut commands, &overlay, &minimap, page.is_none());
        builder.log(&mut commands);
    }
    page.iter().for_each(|page| builder.page(&mut commands, page));
    session.broken_rules.iter().for_each(|error| builder.banner(&mut commands, &error.to_string()));
}

fn column(padding: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        flex_direction: FlexDirection::Column,
        padding: UiRect::all(px(padding)),
        overflow: Overflow::clip(),
        overflow_clip_margin: OverflowClipMargin::content_box(),
        ..default()
    }
}

fn panel(node: Node) -> impl Bundle {
    (node, BackgroundColor(theme::PANEL), BorderColor::all(theme::RAISED))
}

impl Builder<'_> {
    fn sidebar(&self, commands: &mut Commands, overlay: &Overlay, minimap: &Minimap, live: bool) {
        let (width, buttons) = (self.session.sidebar_width(), sidebar::buttons(self.session));
        let room = Vec2::new(width, self.canvas.room().y - buttons.len().div_ceil(3) as f32 * BUTTON_ROW)
            - 2.0 * MARGIN;
        let minimap_height = minimap.0.as_ref().map_or(0.0, |(_, size)| size.y + MARGIN);
        let (lines, minimap_fits) = sidebar::lines(self.session, overlay, room, minimap_height);

        let border = UiRect::left(px(1));
        let side =
            Node { right: px(0), top: px(0), bottom: px(0), width: px(width), border, ..column(MARGIN) };
        commands.spawn((Panel, panel(side))).with_children(|side| {
            let text = Node {
                flex_grow: 1.0,
                flex_basis: px(0),
                min_height: px(0),
                position_type: default(),
                ..column(0.0)
            };
            side.spawn(text).with_children(|text| lines.iter().for_each(|line| self.line(text, line, None)));
            if let Some((image, size)) = minimap.0.clone().filter(|_| minimap_fits) {
                let (align_self, margin) = (AlignSelf::Center, UiRect::bottom(px(MARGIN - 4.0)));
                let node = Node { width: px(size.x), height: px(size.y), align_self, margin, ..default() };
                side.spawn((ImageNode::new(image), node, Outline::new(px(1), px(0), theme::RAISED)));
            }
            let columns = RepeatedGridTrack::flex(3, 1.0);
            let grid = Node {
                display: Display::Grid,
                grid_template_columns: columns,
                row_gap: px(4),
                column_gap: px(4),
                ..default()
            };
            side.spawn(grid).with_children(|grid| {
                for &(command, name) in buttons {
                    let key = self.session.bindings.key(command);
                    let short =
                        [("Escape", "Esc"), ("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")];
                    let key =
                        short.into_iter().find(|(name, _)| *name == key).map_or(key, |(_, short)| short);
                    let line = Line::new(format!("{key} "), theme::ACCENT).then(name, theme::TEXT);
                    let line = Line { choice: live.then_some(Choice::Obey(command)), ..line };
                    self.line(grid, &line, Some(theme::RAISED.with_alpha(0.35)));
                }
            });
        });
    }

    fn log(&self, commands: &mut Commands) {
        let strip = Node {
            left: px(0),
            right: px(self.session.sidebar_width()),
            bottom: px(0),
            height: px(theme::LOG_HEIGHT),
            border: UiRect::top(px(1)),
            justify_content: JustifyContent::FlexEnd,
            ..column(6.5)
        };
        let lines = prompt::lines(self.session);
        commands
            .spawn((Panel, panel(strip)))
            .with_children(|strip| lines.iter().for_each(|line| self.line(strip, line, None)));
    }

    fn banner(&self, commands: &mut Commands, faults: &str) {
        let right = px(self.session.sidebar_width() * f32::from(self.session.in_run()));
        let banner = Node { left: px(0), right, top: px(0), ..column(8.0) };
        let heading = Line::new("A file has a fault. The last good ones are still in force.", theme::ACCENT);
        let lines = [heading].into_iter().chain(faults.lines().take(MOST_FAULTS_SHOWN).map(Line::plain));
        let mut banner = commands.spawn((Panel, banner, GlobalZIndex(2), BackgroundColor(theme::ALARM)));
        banner.with_children(|banner| lines.for_each(|line| self.line(banner, &line, None)));
    }

    fn page(&self, commands: &mut Commands, page: &Page) {
        let (screen, row) = (self.session.screen(), self.session.screens.last().map_or(0, |(_, row)| *row));
        let backdrop = Node {
            width: percent(100),
            height: percent(100),
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..column(0.0)
        };
        let sheet = Node {
            position_type: default(),
            width: px(page.width),
            border: UiRect::all(px(1)),
            ..column(PADDING)
        };
        let scrolls = if page.scroll_positions() > 1 { "Up and Down scroll. " } else { "" };
        let back = match screen {
            Screen::Title => Line::dim("Up, Down and Enter, a letter, or a click."),
            Screen::Recap => Line::dim("Enter chooses. Escape shows the level."),
            _ => Line::dim(format!("{scrolls}Escape goes back.")),
        };
        let back = Line { choice: (*screen != Screen::Title).then_some(Choice::Obey(Command::Back)), ..back }
            .small();

        let shade = BackgroundColor(theme::VOID.with_alpha(if self.session.in_run() { 0.75 } else { 0.45 }));
        commands.spawn((Panel, backdrop, GlobalZIndex(1), shade)).with_children(|backdrop| {
            backdrop.spawn(panel(sheet)).with_children(|sheet| {
                let size = if *screen == Screen::Title { 40.0 } else { 20.0 };
                let margin = UiRect { left: px(4), bottom: px(10), ..default() };
                sheet.spawn((
                    Text::new(&page.title),
                    TextFont::from_font_size(size),
                    TextColor(theme::ACCENT),
                    Node { margin, ..default() },
                ));
                page.shown(row)
                    .for_each(|(line, chosen)| self.line(sheet, line, chosen.then_some(theme::RAISED)));
                let gap = Some(Line::blank()).filter(|_| !page.footer.is_empty());
                gap.iter()
                    .chain(&page.footer)
                    .chain(&[Line::blank().small(), back])
                    .for_each(|line| self.line(sheet, line, None));
            });
        });
    }

    fn line(&self, parent: &mut ChildSpawnerCommands, line: &Line, background: Option<Color>) {
        let (size, height) = line.type_size();
        let style = || (TextFont::from_font_size(size), LineHeight::Px(height));
        let padding = UiRect::axes(px(4), px(u8::from(background.is_some() || line.choice.is_some())));
        let node = Node {
            flex_shrink: 0.0,
            padding,
            align_items: AlignItems::Center,
            column_gap: px(6),
            ..default()
        };
        let resting = background.unwrap_or(Color::NONE);
        let mut row = parent.spawn((node, BackgroundColor(resting)));
        if let Some(choice) = &line.choice {
            row.insert((Button, choice.clone(), Resting(resting)));
        }
        row.with_children(|row| {
            line.icons.iter().for_each(|icon| self.icon(row, icon, line.spans.is_empty()));
            row.spawn((Text::default(), style(), TextLayout::linebreak(LineBreak::WordOrCharacter)))
                .with_children(|text| {
                    line.spans.iter().for_each(|(span, colour)| {
                        _ = text.spawn((TextSpan::new(span), style(), TextColor(*colour)))
                    });
                });
        });
    }

    fn icon(&self, row: &mut ChildSpawnerCommands, icon: &Icon, large: bool) {
        let side = self.canvas.crisp(SIDE, theme::ICON_SIZE * if large { 1.5 } else { 1.0 });
        let node = Node { width: px(side), height: px(side), flex_shrink: 0.0, ..default() };
        match self.sprites.of(icon, self.session.settings.glyphs) {
            Some(image) => row.spawn((ImageNode::new(image), node)),
            None => {
                let style = (TextFont::from_font_size(0.8 * side), TextLayout::justify(Justify::Center));
                row.spawn((Text::new(icon.glyph), style, TextColor(icon.colour), node))
            }
        };
    }
}

fn light_hovered(mut buttons: Query<(&Interaction, &Resting, &mut BackgroundColor), Changed<Interaction>>) {
    for (interaction, resting, mut background) in &mut buttons {
        let lit = theme::RAISED.with_alpha((resting.0.alpha() + 0.25).min(1.0));
        background.0 = if *interaction == Interaction::None { resting.0 } else { lit };
    }
}
