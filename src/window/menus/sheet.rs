//! The open page as nodes: a title, a list that scrolls, and a footer.

use bevy::prelude::*;

use super::page::OpenPage;
use crate::window::aids::Aids;
use crate::window::hud::{Fit, Line, Lines, column, panel, stack};
use crate::window::input::{Bindings, Command, MenuItem};
use crate::window::level::sidebar_width;
use crate::window::schedule::Frame;
use crate::window::screen::{Mode, Screen, ScreenStack};
use crate::window::theme;

/// What the smallest window has room for, between a page's title and its last line.
const HEIGHT: f32 = 516.0;
/// Kept clear under a menu, so that a long one keeps its length while its footer changes.
const FOOTER_HEIGHT: f32 = 90.0;
const PADDING: f32 = 18.0;
/// A docked page leaves this much of the side panel, for the player's gold and health.
const DOCK_TOP: f32 = 64.0;

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<OpenPage>.or_eager(resource_changed::<ScreenStack>);
    let draw =
        (spawn_sheet.run_if(not(any_with_component::<PageList>)), fill_sheet.run_if(changed), scroll_list);
    app.add_systems(Update, draw.chain().in_set(Frame::Draw));
}

#[derive(Component)]
pub(super) struct PageList;

#[derive(Component)]
struct Title;

#[derive(Component)]
struct Footer;

/// The last line, on how to scroll and go back.
#[derive(Component)]
struct KeyHint;

fn spawn_sheet(
    mut commands: Commands,
    page: Res<OpenPage>,
    screen: Res<State<Screen>>,
    mode: Res<State<Mode>>,
    aids: Res<Aids>,
) {
    let Some(page) = &page.0 else { return };
    let title = (
        Title,
        Text::default(),
        TextFont::from_font_size(if *screen == Screen::Title { 40.0 } else { 20.0 }),
        TextColor(theme::ACCENT),
        Node { margin: UiRect { left: px(4), bottom: px(10), ..default() }, ..default() },
    );
    let docked = screen.is_docked() && *mode != Mode::Title;
    let limit = |height: f32| if docked { Val::Auto } else { px(height) };
    let max_height = limit(HEIGHT - FOOTER_HEIGHT * f32::from(page.items().next().is_some()));
    let list = Node { max_height, overflow: Overflow::scroll_y(), ..stack(true) };
    let body = (
        Node { max_height: limit(HEIGHT), ..stack(docked) },
        children![
            (PageList, list, Lines::default(), Fit::default()),
            (Footer, stack(false), Lines::default())
        ],
    );
    let border = UiRect::all(px(1));
    let (sheet, dimming) = if docked {
        let width = px(sidebar_width(*mode.get(), &aids));
        (Node { right: px(0), top: px(DOCK_TOP), bottom: px(0), width, border, ..column(10.0) }, 0.0)
    } else {
        (
            Node { position_type: default(), width: px(page.width), border, ..column(PADDING) },
            if *mode == Mode::Title { 0.45 } else { 0.75 },
        )
    };
    let backdrop = Node {
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..column(0.0)
    };
    commands.spawn((
        backdrop,
        GlobalZIndex(1),
        BackgroundColor(theme::VOID.with_alpha(dimming)),
        DespawnOnExit(screen.get().clone()),
        children![(panel(sheet), children![title, body, (KeyHint, stack(false), Lines::default())])],
    ));
}

fn fill_sheet(
    page: Res<OpenPage>,
    screens: Res<ScreenStack>,
    mut title: Single<&mut Text, With<Title>>,
    mut list: Single<&mut Lines, With<PageList>>,
    mut footer: Single<&mut Lines, (With<Footer>, Without<PageList>)>,
) {
    let Some(page) = &page.0 else { return };
    let mut lines = page.lines.clone();
    if let Some(chosen) = page.line_of(screens.row()) {
        lines[chosen].background = Some(theme::RAISED);
    }
    let gap = (!page.footer.is_empty()).then_some(Line::blank());
    title.set_if_neq(Text::new(&page.title));
    list.set_if_neq(Lines(lines));
    footer.set_if_neq(Lines(gap.into_iter().chain(page.footer.clone()).collect()));
}

fn scroll_list(
    page: Res<OpenPage>,
    screen: Res<State<Screen>>,
    screens: Res<ScreenStack>,
    bindings: Res<Bindings>,
    list: Single<(&Fit, &mut ScrollPosition), With<PageList>>,
    mut hint: Single<&mut Lines, With<KeyHint>>,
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
        _ if fit.last_scroll() > 0 => back("Up and Down scroll. {Back} goes back."),
        _ if page.items().next().is_some() => back("{Confirm} chooses. {Back} goes back."),
        _ => back("{Back} goes back."),
    };
    hint.set_if_neq(Lines(vec![Line::blank().small(), keys.small()]));
}
