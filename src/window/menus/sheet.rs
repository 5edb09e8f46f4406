//! The open page as nodes: a head, a list that scrolls, and a footer.

use bevy::prelude::*;

use super::page::OpenPage;
use crate::window::aids::Aids;
use crate::window::hud::{Fit, Line, Lines, Shape, column, panel, stack};
use crate::window::input::{Bindings, Command, MenuItem};
use crate::window::level::sidebar_width;
use crate::window::schedule::Frame;
use crate::window::screen::{Mode, Screen, ScreenStack};
use crate::window::theme::{self, GAP};

/// What the smallest window has room for, between a page's title and its last line.
const HEIGHT: f32 = 500.0;
/// Kept clear under a menu, so that a long one keeps its length while its footer changes.
const FOOTER_HEIGHT: f32 = 110.0;
const PADDING: f32 = 18.0;
/// A docked page leaves this much of the side panel, for the player's gold and health.
const DOCK_TOP: f32 = 66.0;

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<OpenPage>.or_eager(resource_changed::<ScreenStack>);
    let draw =
        (spawn_sheet.run_if(not(any_with_component::<PageList>)), fill_sheet.run_if(changed), scroll_list);
    app.add_systems(Update, draw.chain().in_set(Frame::Draw));
}

#[derive(Component)]
pub(super) struct PageList;

#[derive(Component, PartialEq)]
enum Part {
    Head,
    List,
    Footer,
    /// The last line, on how to scroll and go back.
    KeyHint,
}

fn spawn_sheet(
    mut commands: Commands,
    page: Res<OpenPage>,
    screen: Res<State<Screen>>,
    mode: Res<State<Mode>>,
    aids: Res<Aids>,
) {
    let Some(page) = &page.0 else { return };
    let docked = screen.is_docked() && *mode != Mode::Title;
    let limit = |height: f32| if docked { Val::Auto } else { px(height) };
    let max_height = limit(HEIGHT - FOOTER_HEIGHT * f32::from(page.items().next().is_some()));
    let list = if page.is_spread() {
        Node { column_gap: px(GAP), justify_content: JustifyContent::Center, flex_shrink: 0.0, ..default() }
    } else {
        Node { max_height, overflow: Overflow::scroll_y(), ..stack(true) }
    };
    let head =
        Node { margin: UiRect::bottom(px(GAP)), overflow: Overflow::clip(), ..stack(page.is_spread()) };
    let parts = children![
        (Part::Head, head, Lines::default()),
        (Part::List, PageList, list, Lines::default(), Fit::default()),
        (Part::Footer, stack(false), Lines::default()),
        (Part::KeyHint, Node { margin: UiRect::top(Val::Auto), ..stack(false) }, Lines::default()),
    ];
    let (sheet, dimming) = if docked {
        let width = px(sidebar_width(*mode.get(), &aids) - 2.0 * GAP);
        (Node { right: px(GAP), top: px(DOCK_TOP), bottom: px(GAP), width, ..column(10.0) }, 0.0)
    } else {
        let sheet = Node {
            position_type: default(),
            width: px(page.width),
            max_height: percent(98),
            ..column(PADDING)
        };
        (sheet, if *screen == Screen::Title { 0.0 } else { 0.8 })
    };
    // The title stands to one side of its scene.
    let (justify_content, margin) =
        if *screen == Screen::Title { (JustifyContent::Start, 40.0) } else { (JustifyContent::Center, 0.0) };
    let backdrop = Node {
        width: percent(100),
        height: percent(100),
        padding: UiRect::left(px(margin)),
        align_items: AlignItems::Center,
        justify_content,
        position_type: PositionType::Absolute,
        ..default()
    };
    commands.spawn((
        backdrop,
        GlobalZIndex(1),
        BackgroundColor(theme::VOID.with_alpha(dimming)),
        DespawnOnExit(screen.get().clone()),
        children![(panel(sheet), parts)],
    ));
}

fn fill_sheet(
    page: Res<OpenPage>,
    screens: Res<ScreenStack>,
    screen: Res<State<Screen>>,
    mut parts: Query<(&Part, &mut Lines)>,
) {
    let Some(page) = &page.0 else { return };
    let mut lines = page.lines.clone();
    if let Some(chosen) = page.line_of(screens.row()).map(|place| &mut lines[place]) {
        match &mut chosen.shape {
            Shape::Tile(frame, _) => *frame = "card",
            _ => chosen.background = Some(theme::RAISED),
        }
    }
    let title = Line::new(&page.title, theme::ACCENT).shaped(if page.is_spread() {
        Shape::Centred
    } else {
        Shape::Row
    });
    let title = (!page.title.is_empty()).then(|| if screen.is_docked() { title } else { title.heading() });
    let gap = (!page.footer.is_empty()).then_some(Line::blank());
    for (part, mut shown) in &mut parts {
        shown.set_if_neq(Lines(match part {
            Part::Head => title.iter().chain(&page.head).cloned().collect(),
            Part::List => lines.clone(),
            Part::Footer => gap.iter().chain(&page.footer).cloned().collect(),
            Part::KeyHint => continue,
        }));
    }
}

fn scroll_list(
    page: Res<OpenPage>,
    screen: Res<State<Screen>>,
    screens: Res<ScreenStack>,
    bindings: Res<Bindings>,
    list: Single<(&Fit, &mut ScrollPosition), With<PageList>>,
    mut parts: Query<(&Part, &mut Lines)>,
) {
    let (Some(page), (fit, scroll)) = (&page.0, list.into_inner()) else { return };
    let first = match page.line_of(screens.row()) {
        Some(chosen) => fit.first_to_show(chosen),
        None => screens.row().min(fit.last_scroll()),
    };
    scroll.map_unchanged(|scroll| &mut scroll.0.y).set_if_neq(fit.height_of(first));

    let back = |text: &str| Line::dim(bindings.spell_out(text)).on_click(MenuItem::Command(Command::Back));
    let keys = match screen.get() {
        Screen::Title if bindings.on_pad => Line::dim(bindings.spell_out("Up, Down and {Confirm}.")),
        Screen::Title => Line::dim(bindings.spell_out("Up, Down and {Confirm}, a letter, or a click.")),
        Screen::Recap => back("{Confirm} chooses. {Back} shows the level."),
        Screen::Entrance(_) | Screen::Briefing => back("{Confirm} goes on."),
        _ if fit.last_scroll() > 0 => back("Up and Down scroll. {Back} goes back."),
        _ if page.items().next().is_some() && !page.is_read_only && !screen.is_docked() => {
            back("{Confirm} chooses. {Back} goes back.")
        }
        _ => back("{Back} goes back."),
    };
    let keys = keys.shaped(if screen.is_docked() { Shape::Row } else { Shape::Centred });
    if let Some((_, mut hint)) = parts.iter_mut().find(|(part, _)| **part == Part::KeyHint) {
        hint.set_if_neq(Lines(vec![Line::blank(), keys]));
    }
}
