//! Turns lines into Bevy UI nodes, all afresh whenever the session changes.

use bevy::prelude::*;
use bevy::text::LineHeight;

use super::line::Line;
use super::{Page, prompt, sidebar};
use crate::window::control::{Choice, Command};
use crate::window::draw::Overlay;
use crate::window::screen::Screen;
use crate::window::{Frame, Session, theme};

const MOST_FAULTS_SHOWN: usize = 4;

pub(in crate::window) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (lay_out.run_if(resource_changed::<Session>.or_eager(resource_changed::<Overlay>)), light_hovered)
            .chain()
            .in_set(Frame::Draw),
    );
}

#[derive(Component)]
struct Panel;

/// Its colour when the pointer is not on it.
#[derive(Component)]
struct Resting(Color);

fn lay_out(
    mut commands: Commands,
    session: Res<Session>,
    overlay: Res<Overlay>,
    old: Query<Entity, With<Panel>>,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let page = Page::of(&session);
    if session.in_run() {
        let side = Node {
            right: px(0),
            top: px(0),
            bottom: px(0),
            width: px(session.sidebar_width()),
            ..column(12.0)
        };
        commands.spawn((Panel, side, BackgroundColor(theme::PANEL))).with_children(|side| {
            let text = Node {
                flex_grow: 1.0,
                flex_basis: px(0),
                min_height: px(0),
                position_type: PositionType::Relative,
                ..column(0.0)
            };
            side.spawn(text).with_children(|text| {
                sidebar::lines(&session, &overlay).iter().for_each(|line| spawn_line(text, line, None))
            });
            if page.is_none() {
                spawn_buttons(side, &session);
            }
        });
        let strip = Node {
            left: px(0),
            right: px(session.sidebar_width()),
            bottom: px(0),
            height: px(theme::LOG_HEIGHT),
            justify_content: JustifyContent::FlexEnd,
            ..column(7.0)
        };
        commands.spawn((Panel, strip, BackgroundColor(theme::PANEL))).with_children(|strip| {
            prompt::lines(&session).iter().for_each(|line| spawn_line(strip, line, None));
        });
    }
    if let Some(page) = page {
        spawn_page(&mut commands, &page, &session);
    }
    if let Some(error) = &session.broken_rules {
        let banner = Node { left: px(0), right: px(session.sidebar_width()), top: px(0), ..column(8.0) };
        commands
            .spawn((Panel, banner, GlobalZIndex(2), BackgroundColor(Color::srgb_u8(70, 16, 20))))
            .with_children(|banner| {
                spawn_line(
                    banner,
                    &Line::new(
                        "The rules have a fault. The last good ones are still in force.",
                        theme::ACCENT,
                    ),
                    None,
                );
                error
                    .to_string()
                    .lines()
                    .take(MOST_FAULTS_SHOWN)
                    .for_each(|fault| spawn_line(banner, &Line::plain(fault), None));
            });
    }
}

fn column(padding: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        flex_direction: FlexDirection::Column,
        padding: UiRect::all(px(padding)),
        overflow: Overflow::clip(),
        ..default()
    }
}

fn spawn_buttons(parent: &mut ChildSpawnerCommands, session: &Session) {
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(3, 1.0),
        row_gap: px(4),
        column_gap: px(4),
        ..default()
    };
    parent.spawn(grid).with_children(|grid| {
        for (command, name) in sidebar::buttons(session).iter().copied() {
            let key = session.bindings.key(command).replace("Escape", "Esc");
            let line = Line::new(format!("{key} "), theme::ACCENT)
                .then(name, theme::TEXT)
                .choosing(Choice::Obey(command));
            spawn_line(grid, &line, Some(theme::RAISED.with_alpha(0.35)));
        }
    });
}

fn spawn_page(commands: &mut Commands, page: &Page, session: &Session) {
    let (screen, row) = (session.screen(), session.screens.last().map_or(0, |(_, row)| *row));
    let backdrop = Node {
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..column(0.0)
    };
    let wide = matches!(
        screen,
        Screen::Help | Screen::Messages | Screen::Scores | Screen::Bestiary | Screen::Recap | Screen::Maps
    );
    let sheet = Node {
        position_type: PositionType::Relative,
        width: px(if wide { 730 } else { 520 }),
        border: UiRect::all(px(1)),
        ..column(18.0)
    };
    let shade = BackgroundColor(theme::VOID.with_alpha(if session.in_run() { 0.7 } else { 0.0 }));
    commands.spawn((Panel, backdrop, GlobalZIndex(1), shade)).with_children(|backdrop| {
        backdrop
            .spawn((sheet, BackgroundColor(theme::PANEL), BorderColor::all(theme::RAISED)))
            .with_children(|sheet| {
                let size = if *screen == Screen::Title { 40.0 } else { 20.0 };
                sheet.spawn((
                    Text::new(&page.title),
                    TextFont::from_font_size(size),
                    TextColor(theme::ACCENT),
                    Node { margin: UiRect::bottom(px(10)), ..default() },
                ));
                page.shown(row)
                    .for_each(|(line, chosen)| spawn_line(sheet, line, chosen.then_some(theme::RAISED)));
                if !page.footer.is_empty() {
                    [Line::blank()].iter().chain(&page.footer).for_each(|line| spawn_line(sheet, line, None));
                }
                let scrolls = if page.scroll_positions() > 1 { "Up and Down scroll. " } else { "" };
                let back = match screen {
                    Screen::Title => Line::dim("Up, Down and Enter, a letter, or a click."),
                    Screen::Recap => Line::dim("Enter chooses. Escape shows the level.")
                        .choosing(Choice::Obey(Command::Back)),
                    _ => {
                        Line::dim(format!("{scrolls}Escape goes back.")).choosing(Choice::Obey(Command::Back))
                    }
                };
                [Line::blank(), back].iter().for_each(|line| spawn_line(sheet, line, None));
            });
    });
}

fn spawn_line(parent: &mut ChildSpawnerCommands, line: &Line, background: Option<Color>) {
    let (size, height) = if line.small {
        (theme::SMALL_FONT_SIZE, theme::SMALL_LINE_HEIGHT)
    } else {
        (theme::FONT_SIZE, theme::LINE_HEIGHT)
    };
    let style = || (TextFont::from_font_size(size), LineHeight::Px(height));
    let padding = if background.is_some() || line.choice.is_some() {
        UiRect::axes(px(4), px(1))
    } else {
        UiRect::horizontal(px(4))
    };
    let mut row = parent.spawn(Node { flex_shrink: 0.0, padding, ..default() });
    if let Some(choice) = &line.choice {
        let resting = background.unwrap_or(Color::NONE);
        row.insert((Button, choice.clone(), Resting(resting), BackgroundColor(resting)));
    }
    row.with_children(|row| {
        row.spawn((Text::default(), style())).with_children(|text| {
            line.spans.iter().for_each(|(span, colour)| {
                _ = text.spawn((TextSpan::new(span), style(), TextColor(*colour)))
            });
        });
    });
}

fn light_hovered(mut buttons: Query<(&Interaction, &Resting, &mut BackgroundColor), Changed<Interaction>>) {
    for (interaction, resting, mut background) in &mut buttons {
        background.0 = if *interaction == Interaction::None {
            resting.0
        } else {
            theme::RAISED.with_alpha((resting.0.alpha() + 0.25).min(1.0))
        };
    }
}
