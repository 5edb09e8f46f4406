//! The plaque at the foot of the level, with the question being asked, or else the latest hint.

use bevy::prelude::*;

use super::data::{HudData, hud_changed};
use super::line::{Line, Shape};
use super::messages;
use super::panel::{Lines, column, panel, stack};
use crate::player::sighting;
use crate::window::icons::Icon;
use crate::window::input::{Command, MenuItem};
use crate::window::level::{Viewport, sidebar_width};
use crate::window::schedule::Frame;
use crate::window::screen::Mode;
use crate::window::screen::{AimPurpose, Screen, SideAction};
use crate::window::theme;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Mode::Title), spawn_strip.run_if(not(in_state(Mode::Title))));
    app.add_systems(Update, fill_strip.run_if(hud_changed()).in_set(Frame::Draw));
}

#[derive(Component)]
struct Strip;

#[derive(Component)]
struct Plaque;

fn spawn_strip(mut commands: Commands) {
    let strip = Node {
        left: px(0),
        bottom: px(theme::BAR_HEIGHT),
        align_items: AlignItems::Center,
        ..column(theme::GAP)
    };
    let plaque = Node { padding: UiRect::axes(px(10), px(6)), max_width: percent(100), ..stack(false) };
    let plaque = children![(Plaque, panel(plaque), Lines::default())];
    commands.spawn((Strip, strip, DespawnOnEnter(Mode::Title), plaque));
}

fn fill_strip(
    hud: HudData,
    viewport: Res<Viewport>,
    strip: Single<&mut Node, With<Strip>>,
    mut plaque: Single<&mut Lines, With<Plaque>>,
) {
    let mut strip = strip.into_inner();
    let mut lines =
        hud.attempt.as_ref().map_or_else(|| lines(&hud), |attempt| super::puzzle::strip(&hud, attempt));
    lines = lines
        .into_iter()
        .filter(|line| !line.spans.is_empty())
        .map(|line| line.shaped(Shape::Centred))
        .collect();
    // It gets out of the way of what is being aimed at.
    let is_raised = matches!(hud.screen(), Screen::Aim(_, cursor) if viewport.is_near_foot(*cursor));
    strip.set_if_neq(Node {
        top: if is_raised { px(0) } else { Val::Auto },
        bottom: if is_raised { Val::Auto } else { px(theme::BAR_HEIGHT) },
        right: px(sidebar_width(hud.mode(), &hud.aids)),
        display: if lines.is_empty() { Display::None } else { Display::Flex },
        ..strip.clone()
    });
    plaque.set_if_neq(Lines(lines));
}

fn lines(hud: &HudData) -> Vec<Line> {
    let aiming = matches!(
        hud.screen(),
        Screen::Aim(AimPurpose::Throw(_) | AimPurpose::Shoot, _) | Screen::ConfirmStep(..)
    );
    let outlook = (aiming && !hud.outlook.is_empty()).then(|| Line::new(&**hud.outlook, theme::ACCENT));
    let news = if messages::are_in_sidebar(hud) { Vec::new() } else { messages::latest(hud) };
    let question = question(hud);
    let hint = match whose_hill(hud) {
        None if question.is_none() => messages::hints(hud),
        hill => Vec::from_iter(hill),
    };
    news.into_iter().chain(hint).chain(outlook).chain(question).collect()
}

fn whose_hill(hud: &HudData) -> Option<Line> {
    let land = hud.hill.0.as_ref().filter(|land| !land.heights.area().is_empty())?;
    let guise = sighting::sighting(hud.game.view(), land.subject)?.guise;
    let text = format!("The floor slopes to what the {} wants, and it will roll downhill.", guise.name);
    Some(Line::dim(text).icon(Icon::guise(guise)))
}

fn question(hud: &HudData) -> Option<Line> {
    let [confirm, next, back] =
        [Command::Confirm, Command::NextTarget, Command::Back].map(|it| hud.bindings.key(it));
    let ask =
        |what: &str, how: String| Some(Line::new(format!("{what} "), theme::COOL).then(how, theme::TEXT));
    let aim = |verb: &str| format!("{confirm} or a click {verb}, {next} next target, {back} cancels.");
    match hud.screen() {
        Screen::Aim(..) if hud.sandbox().is_some_and(|it| it.is_picking_goal) => {
            ask("Where should it go?", format!("Click a cell, or move the cursor and press {confirm}."))
        }
        Screen::Aim(AimPurpose::Look, _) if hud.sandbox().is_some_and(|it| it.brush.is_some()) => {
            ask("Painting.", format!("Move the cursor. {confirm} paints, {back} ends."))
        }
        Screen::Play if let Some(sandbox) = hud.sandbox() => Some(Line::new(&sandbox.caption, theme::COOL)),
        Screen::Aim(AimPurpose::Look, _) => ask(
            "Looking.",
            format!("{next} next monster, {confirm} goes there or strikes, {back} ends."),
        ),
        Screen::Aim(AimPurpose::Throw(item), _) => ask(&format!("Throw {item}."), aim("throws")),
        Screen::Aim(AimPurpose::Shoot, _) => ask("Shoot.", aim("shoots")),
        Screen::Aim(AimPurpose::Order, _) => ask(
            "Orders.",
            hud.bindings.spell_out(
                "{Confirm} on you: follow. {Confirm} elsewhere: go there. Press {Wait} for stay, or {Back} to cancel.",
            ),
        ),
        Screen::WhichWay(SideAction::Shove) => {
            ask("Shove which way?", format!("A direction, or {confirm} if only one foe is there. {back} cancels."))
        }
        Screen::WhichWay(SideAction::CloseDoor) => {
            ask("Close which door?", format!("Press a direction. {back} cancels."))
        }
        Screen::ConfirmStep(_, peril) => {
            let line = Line::new(format!("{peril} Really step there? "), theme::DANGER);
            Some(
                line.then(format!("{confirm} steps. Any other key does not."), theme::TEXT)
                    .on_click(MenuItem::Command(Command::Confirm)),
            )
        }
        _ => None,
    }
}
