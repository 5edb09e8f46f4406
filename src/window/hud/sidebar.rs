//! The side panel: the status, what is pointed at or in view, the latest messages and the minimap. Each part
//! is only as tall as what it has to say.

use bevy::prelude::*;

use super::data::{HudData, hud_changed};
use super::fit::Fit;
use super::line::Line;
use super::panel::{Lines, column, panel, stack};
use super::status::status;
use super::{card, looking, messages};
use crate::player::sighting;
use crate::window::aids::Aids;
use crate::window::input::Bindings;
use crate::window::level::{Minimap, sidebar_width};
use crate::window::schedule::Frame;
use crate::window::screen::{AimPurpose, Mode, Screen};
use crate::window::theme::{self, GAP};

const PADDING: f32 = 10.0;
/// More than the tallest panel shows. A horde has hundreds in view.
const MOST_MONSTERS_LISTED: usize = 32;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Mode::Title), spawn_sidebar.run_if(not(in_state(Mode::Title))));
    // What was measured is set against the lines that it was measured for, before they are replaced.
    let draw = (write_footnote, show_minimap, (fill_sidebar, fill_news).run_if(hud_changed()));
    app.add_systems(Update, draw.chain().in_set(Frame::Draw));
}

#[derive(Component)]
struct Sidebar;

#[derive(Component, Default)]
struct SidebarText {
    /// For each monster in view, if it lists them, how many lines there are down to the end of its entry.
    monsters: Vec<usize>,
}

/// The line under the text, which says what was left out.
#[derive(Component)]
struct Footnote;

#[derive(Component)]
struct News;

#[derive(Component)]
struct MinimapFrame;

#[derive(Component)]
struct MinimapPicture;

fn spawn_sidebar(mut commands: Commands) {
    let side = Node { right: px(0), top: px(0), bottom: px(0), row_gap: px(GAP), ..column(GAP) };
    let padding = UiRect::all(px(PADDING));
    let text = children![
        (
            SidebarText::default(),
            Node { overflow: Overflow::clip(), ..stack(true) },
            Lines::default(),
            Fit::default()
        ),
        (Footnote, stack(false), Lines::default()),
    ];
    let gap = Node { flex_grow: 1.0, margin: UiRect::top(px(-GAP)), ..default() };
    let news = (News, panel(Node { display: Display::None, padding, ..stack(false) }), Lines::default());
    let minimap = Node { display: Display::None, align_items: AlignItems::Center, padding, ..stack(false) };
    let minimap = (MinimapFrame, panel(minimap), children![(MinimapPicture, ImageNode::default())]);
    let text = (panel(Node { padding, ..stack(true) }), text);
    // The level fades out beside it, and does not show between its panels.
    let shade = BoxShadow::new(theme::VOID, px(0), px(0), px(GAP), px(GAP));
    let backing = (BackgroundColor(theme::VOID), shade);
    commands.spawn((
        Sidebar,
        side,
        backing,
        DespawnOnEnter(Mode::Title),
        children![text, gap, news, minimap],
    ));
}

fn fill_sidebar(
    hud: HudData,
    sidebar: Single<&mut Node, With<Sidebar>>,
    text: Single<(&mut SidebarText, &mut Lines)>,
) {
    sidebar
        .into_inner()
        .map_unchanged(|node| &mut node.width)
        .set_if_neq(px(sidebar_width(hud.mode(), &hud.aids)));
    let (mut lines, mut listed) = (status(&hud), Vec::new());
    if !hud.aids.is_explaining() && hud.mode() != Mode::Puzzle {
        // Whoever aims a throw at the floor asks what the monsters would make of it.
        let is_throwing = matches!(hud.screen(), Screen::Aim(AimPurpose::Throw(_), _));
        let cell = hud.pointing.cell().filter(|_| !is_throwing);
        let pointed = cell.map(|cell| looking::describe(&hud, cell)).unwrap_or_default();
        // The rest are listed under a monster's card, as far as there is room.
        listed = sighting::sightings(hud.game.view(), false);
        listed.retain(|it| Some(it.at) != cell);
        listed.sort_by_key(|it| it.is_ally);
        lines.extend((!pointed.is_empty()).then(Line::rule));
        lines.extend(pointed);
    }
    let (mut text, mut shown) = text.into_inner();
    *text = SidebarText { monsters: vec![usize::MAX; listed.len()] };
    // Monsters of which the same would be said share one entry.
    let entries = Vec::from_iter(listed.iter().take(MOST_MONSTERS_LISTED).map(|it| card::entry(&hud, it, 1)));
    for (first, entry) in entries.iter().enumerate() {
        let alike = Vec::from_iter((0..entries.len()).filter(|&other| entries[other] == *entry));
        if alike[0] == first {
            lines.push(Line::rule());
            lines.extend(card::entry(&hud, &listed[first], alike.len()));
            for place in alike {
                text.monsters[place] = lines.len();
            }
        }
    }
    shown.set_if_neq(Lines(lines));
}

fn fill_news(hud: HudData, news: Single<(&mut Node, &mut Lines), With<News>>) {
    let (node, mut shown) = news.into_inner();
    let lines = if messages::are_in_sidebar(&hud) && hud.mode() != Mode::Puzzle {
        messages::latest(&hud)
    } else {
        Vec::new()
    };
    let display = if lines.is_empty() { Display::None } else { Display::Flex };
    node.map_unchanged(|node| &mut node.display).set_if_neq(display);
    shown.set_if_neq(Lines(lines));
}

fn write_footnote(
    aids: Res<Aids>,
    bindings: Res<Bindings>,
    text: Single<(&SidebarText, &Fit), Or<(Changed<SidebarText>, Changed<Fit>)>>,
    mut footnote: Single<&mut Lines, With<Footnote>>,
) {
    let (text, fit) = *text;
    let is_cut = fit.shown() < fit.heights.len();
    let note = match text.monsters.iter().filter(|&&end| is_cut && end > fit.shown()).count() {
        _ if is_cut && aids.is_explaining() => Some("… {ScrollDown} or the wheel shows more".into()),
        0 => None,
        more => Some(format!("and {more} more")),
    };
    footnote.set_if_neq(Lines(Vec::from_iter(note.map(|note: String| Line::dim(bindings.spell_out(&note))))));
}

/// The minimap gives way to any text.
fn show_minimap(
    minimap: Res<Minimap>,
    sidebar: Single<&ComputedNode, With<Sidebar>>,
    fit: Single<&Fit, With<SidebarText>>,
    news: Single<&ComputedNode, With<News>>,
    frame: Single<&mut Node, With<MinimapFrame>>,
    picture: Single<(&mut Node, &mut ImageNode), (With<MinimapPicture>, Without<MinimapFrame>)>,
) {
    let (mut node, image_node) = picture.into_inner();
    let margins = 4.0 * GAP + 4.0 * PADDING;
    let text: f32 = fit.heights.iter().sum();
    let room = (sidebar.size.y - news.size.y) * sidebar.inverse_scale_factor - text - margins;
    let shown = minimap.0.as_ref().filter(|(_, size)| size.y <= room);
    let display = if shown.is_some() { Display::Flex } else { Display::None };
    frame.into_inner().map_unchanged(|node| &mut node.display).set_if_neq(display);
    if let Some((image, size)) = shown {
        image_node.map_unchanged(|node| &mut node.image).set_if_neq(image.clone());
        node.set_if_neq(Node { width: px(size.x), height: px(size.y), ..default() });
    }
}
