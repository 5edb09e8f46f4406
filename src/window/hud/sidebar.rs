//! The side panel: the status, what is pointed at or in view, the minimap and the buttons.

use bevy::prelude::*;

use super::buttons::button_grid;
use super::data::{HudData, hud_changed};
use super::fit::Fit;
use super::line::Line;
use super::looking;
use super::panel::{Lines, column, panel, stack};
use super::status::status;
use crate::player::sighting;
use crate::window::aids::Aids;
use crate::window::input::{Bindings, Command};
use crate::window::level::{Minimap, sidebar_width};
use crate::window::schedule::Frame;
use crate::window::screen::Mode;
use crate::window::theme;

const MARGIN: f32 = 12.0;
/// More than the tallest panel shows. A horde has hundreds in view.
const MOST_MONSTERS_LISTED: usize = 64;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Mode::Title), spawn_sidebar.run_if(not(in_state(Mode::Title))));
    // What was measured is set against the lines that it was measured for, before they are replaced.
    let draw = (write_footnote, show_minimap, fill_sidebar.run_if(hud_changed()));
    app.add_systems(Update, draw.chain().in_set(Frame::Draw));
}

#[derive(Component)]
struct Sidebar;

/// All the room above the buttons.
#[derive(Component)]
struct CreatureParts;

#[derive(Component, Default)]
struct SidebarText {
    /// How many of its lines come before the list of monsters.
    leading: usize,
    /// How many monsters are in view, if it lists them.
    monsters: Option<usize>,
}

/// The line under the text, which says what was left out.
#[derive(Component)]
struct Footnote;

#[derive(Component)]
struct MinimapNode;

fn spawn_sidebar(mut commands: Commands) {
    let side =
        Node { right: px(0), top: px(0), bottom: px(0), border: UiRect::left(px(1)), ..column(MARGIN) };
    let text = Node { overflow: Overflow::clip(), ..stack(true) };
    let margin = UiRect { top: Val::Auto, bottom: px(MARGIN - 4.0), ..default() };
    let minimap = Node { display: Display::None, align_self: AlignSelf::Center, margin, ..stack(false) };
    let body = children![
        (SidebarText::default(), text, Lines::default(), Fit::default()),
        (Footnote, stack(false), Lines::default()),
        (MinimapNode, minimap, ImageNode::default(), Outline::new(px(1), px(0), theme::RAISED)),
    ];
    let body = (CreatureParts, Node { flex_grow: 1.0, flex_basis: px(0), ..stack(true) }, body);
    commands.spawn((Sidebar, panel(side), DespawnOnEnter(Mode::Title), children![body, button_grid()]));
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
    let (mut lines, mut monsters) = (status(&hud), None);
    if !hud.aids.is_explaining() {
        let pointed = hud.pointing.cell().map(|cell| looking::describe(&hud, cell)).unwrap_or_default();
        monsters = pointed.is_empty().then(|| sighting::sightings(hud.game.view(), false));
        for seen in monsters.iter_mut() {
            seen.sort_by_key(|it| it.is_ally);
        }
        lines.push(Line::blank().small());
        lines.extend(pointed);
    }
    let (mut text, mut shown) = text.into_inner();
    *text = SidebarText { leading: lines.len(), monsters: monsters.as_ref().map(Vec::len) };
    lines.extend(
        monsters.iter().flatten().take(MOST_MONSTERS_LISTED).map(|seen| looking::heading(&hud, seen)),
    );
    shown.set_if_neq(Lines(lines));
}

fn write_footnote(
    aids: Res<Aids>,
    bindings: Res<Bindings>,
    text: Single<(&SidebarText, &Fit), Or<(Changed<SidebarText>, Changed<Fit>)>>,
    footnote: Single<(&mut Node, &mut Lines), With<Footnote>>,
) {
    let ((text, fit), (node, mut lines)) = (*text, footnote.into_inner());
    let listed = fit.shown().checked_sub(text.leading);
    let note = match listed.map(|listed| text.monsters.map(|all| (all, all.saturating_sub(listed)))) {
        None if aids.is_explaining() => Some(bindings.spell_out("… {ScrollDown} or the wheel shows more")),
        None => Some("…".into()),
        Some(None) => None,
        Some(Some((0, _))) => Some("Nothing in sight.".into()),
        Some(Some((_, 0))) => Some(format!("Point, or press {}, to look.", bindings.key(Command::Look))),
        Some(Some((_, more))) => Some(format!("and {more} more")),
    };
    lines.set_if_neq(Lines(note.map(|note| Line::dim(note).small()).into_iter().collect()));
    // It closes up over the part of a row that had no room.
    node.map_unchanged(|node| &mut node.top).set_if_neq(px(fit.height_of(fit.shown()) - fit.room));
}

/// The minimap comes before the list of monsters, but gives way to any other text.
fn show_minimap(
    minimap: Res<Minimap>,
    body: Single<&ComputedNode, With<CreatureParts>>,
    text: Single<(&SidebarText, &Fit)>,
    shown: Single<(&mut Node, &mut ImageNode), With<MinimapNode>>,
) {
    let ((text, fit), (mut node, image_node)) = (*text, shown.into_inner());
    let footnote = theme::SMALL_LINE_HEIGHT * f32::from(text.monsters.is_some());
    let room = body.size.y * body.inverse_scale_factor - fit.height_of(text.leading) - footnote;
    let next = match minimap.0.as_ref().filter(|(_, size)| size.y + MARGIN <= room) {
        Some((image, size)) => {
            image_node.map_unchanged(|node| &mut node.image).set_if_neq(image.clone());
            Node { display: Display::Flex, width: px(size.x), height: px(size.y), ..node.clone() }
        }
        None => Node { display: Display::None, ..node.clone() },
    };
    node.set_if_neq(next);
}
