//! The side panel: the status, what is pointed at or in view, and the minimap. It is only as tall as
//! what it has to say.

use bevy::prelude::*;

use super::data::{HudData, hud_changed};
use super::fit::Fit;
use super::line::Line;
use super::panel::{Lines, column, panel, stack};
use super::status::status;
use super::{card, looking};
use crate::player::sighting;
use crate::window::aids::Aids;
use crate::window::input::Bindings;
use crate::window::level::{Minimap, sidebar_width};
use crate::window::schedule::Frame;
use crate::window::screen::Mode;
use crate::window::theme::{self, GAP};

const PADDING: f32 = 10.0;
/// More than the tallest panel shows. A horde has hundreds in view.
const MOST_MONSTERS_LISTED: usize = 32;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Mode::Title), spawn_sidebar.run_if(not(in_state(Mode::Title))));
    // What was measured is set against the lines that it was measured for, before they are replaced.
    let draw = (write_footnote, show_minimap, fill_sidebar.run_if(hud_changed()));
    app.add_systems(Update, draw.chain().in_set(Frame::Draw));
}

#[derive(Component)]
struct Sidebar;

#[derive(Component, Default)]
struct SidebarText {
    /// How many of its lines come before the list of monsters.
    leading: usize,
    /// For each monster in view, if it lists them, how many lines there are down to the end of its entry.
    monsters: Vec<usize>,
}

/// The line under the text, which says what was left out.
#[derive(Component)]
struct Footnote;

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
    let margin = UiRect::top(Val::Auto);
    let minimap =
        Node { display: Display::None, align_self: AlignSelf::End, margin, padding, ..stack(false) };
    let minimap = (MinimapFrame, panel(minimap), children![(MinimapPicture, ImageNode::default())]);
    let text = (panel(Node { padding, ..stack(true) }), text);
    commands.spawn((Sidebar, side, DespawnOnEnter(Mode::Title), children![text, minimap]));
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
    if !hud.aids.is_explaining() {
        let pointed = hud.pointing.cell().map(|cell| looking::describe(&hud, cell)).unwrap_or_default();
        if pointed.is_empty() {
            listed = sighting::sightings(hud.game.view(), false);
            listed.sort_by_key(|it| it.is_ally);
        }
        lines.extend((!pointed.is_empty() || !listed.is_empty()).then(Line::blank));
        lines.extend(pointed);
    }
    let (mut text, mut shown) = text.into_inner();
    *text = SidebarText { leading: lines.len(), monsters: vec![usize::MAX; listed.len()] };
    // Monsters of which just the same would be said share one entry.
    let entries = Vec::from_iter(listed.iter().take(MOST_MONSTERS_LISTED).map(|it| card::entry(&hud, it, 1)));
    for (first, entry) in entries.iter().enumerate() {
        let alike = Vec::from_iter((0..entries.len()).filter(|&other| entries[other] == *entry));
        if alike[0] == first {
            lines.extend(card::entry(&hud, &listed[first], alike.len()));
            for place in alike {
                text.monsters[place] = lines.len();
            }
        }
    }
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
        _ if text.monsters.is_empty() => None,
        0 => Some("Point at one, or press {Look}.".into()),
        more => Some(format!("and {more} more")),
    };
    footnote.set_if_neq(Lines(Vec::from_iter(note.map(|note: String| Line::dim(bindings.spell_out(&note))))));
}

/// The minimap comes before the list of monsters, but gives way to any other text.
fn show_minimap(
    minimap: Res<Minimap>,
    sidebar: Single<&ComputedNode, With<Sidebar>>,
    text: Single<(&SidebarText, &Fit)>,
    frame: Single<&mut Node, With<MinimapFrame>>,
    picture: Single<(&mut Node, &mut ImageNode), (With<MinimapPicture>, Without<MinimapFrame>)>,
) {
    let ((text, fit), (mut node, image_node)) = (*text, picture.into_inner());
    let margins = 3.0 * GAP + 4.0 * PADDING + 2.0 * theme::FONT_SIZE;
    let room = sidebar.size.y * sidebar.inverse_scale_factor - fit.height_of(text.leading) - margins;
    let shown = minimap.0.as_ref().filter(|(_, size)| size.y <= room);
    let display = if shown.is_some() { Display::Flex } else { Display::None };
    frame.into_inner().map_unchanged(|node| &mut node.display).set_if_neq(display);
    if let Some((image, size)) = shown {
        image_node.map_unchanged(|node| &mut node.image).set_if_neq(image.clone());
        node.set_if_neq(Node { width: px(size.x), height: px(size.y), ..default() });
    }
}
