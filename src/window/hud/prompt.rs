//! The words over the foot of the level: the last few messages, and the question being asked.

use bevy::prelude::*;

use super::data::{HudData, hud_changed};
use super::line::Line;
use super::panel::{Lines, column};
use crate::inspect::Tone;
use crate::window::input::{Command, MenuItem};
use crate::window::level::sidebar_width;
use crate::window::schedule::Frame;
use crate::window::screen::Mode;
use crate::window::screen::{AimPurpose, Screen, SideAction};
use crate::window::theme;

const ROWS: usize = 4;
/// A message lies over the level, so it leaves after this many turns. The latest hint stays longer.
const TURNS_SHOWN: u32 = 2;
const TURNS_FOR_A_HINT: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Mode::Title), spawn_strip.run_if(not(in_state(Mode::Title))));
    app.add_systems(Update, fill_strip.run_if(hud_changed()).in_set(Frame::Draw));
}

#[derive(Component)]
struct Strip;

fn spawn_strip(mut commands: Commands) {
    let strip = Node {
        left: px(0),
        bottom: px(theme::BAR_HEIGHT - theme::GAP),
        align_items: AlignItems::Start,
        ..column(theme::GAP)
    };
    commands.spawn((Strip, strip, Lines::default(), DespawnOnEnter(Mode::Title)));
}

fn fill_strip(hud: HudData, strip: Single<(&mut Node, &mut Lines), With<Strip>>) {
    let (node, mut shown) = strip.into_inner();
    node.map_unchanged(|node| &mut node.right).set_if_neq(px(sidebar_width(hud.mode(), &hud.aids)));
    shown.set_if_neq(Lines(lines(&hud)));
}

fn lines(hud: &HudData) -> Vec<Line> {
    let aiming = matches!(
        hud.screen(),
        Screen::Aim(AimPurpose::Throw(_) | AimPurpose::Shoot, _) | Screen::ConfirmStep(..)
    );
    let outlook = (aiming && !hud.outlook.is_empty()).then(|| Line::new(&**hud.outlook, theme::ACCENT));
    let question: Vec<Line> = outlook.into_iter().chain(question(hud)).collect();
    let latest = hud.log.last(ROWS - question.len());
    let hint = latest.iter().rposition(|entry| entry.message.tone == Tone::Hint);
    let is_recent = |place: usize| {
        let turns = if Some(place) == hint { TURNS_FOR_A_HINT } else { TURNS_SHOWN };
        latest[place].turn.abs_diff(hud.game.turn()) <= turns
    };
    let lines = (0..latest.len()).filter(|&place| is_recent(place)).map(|place| {
        let entry = &latest[place];
        let fresh = entry.turn == hud.game.turn() || Some(place) == hint;
        Line::new(entry.text(), if fresh { theme::tone(entry.message.tone) } else { theme::DIM })
    });
    lines.chain(question).map(|line| Line { background: Some(theme::VOID.with_alpha(0.9)), ..line }).collect()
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
            ask("Shove which way?", format!("Press a direction. {back} cancels."))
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
