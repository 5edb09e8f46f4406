//! The cursor, for looking, throwing, shooting and giving orders.

use bevy::prelude::*;

use super::bindings::Command;
use super::inspecting::ShowHeatmap;
use super::turns::TurnRequest;
use crate::errands::Errand;
use crate::field::Cell;
use crate::player::{Action, Order, RunView, fight, sighting};
use crate::window::aids::Aids;
use crate::window::pointing::{Hover, line_of_fire};
use crate::window::run::CurrentGame;
use crate::window::schedule::{InputPhase, InputQueue, Respond};
use crate::window::screen::{AimPurpose, Screen, ScreenStack};

const LONG_STRIDE: i32 = 5;
/// These end aiming and still do what they do. A stray key must not cost a turn.
const FREE: [Command; 6] = [
    Command::Help,
    Command::Inventory,
    Command::Reveal,
    Command::NextMap,
    Command::PreviousMap,
    Command::HideMap,
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Respond, aim.in_set(InputPhase::ScreenKeys));
}

/// The nearest target is chosen.
pub(super) fn begin_aiming(run: &RunView, aids: &Aids, purpose: AimPurpose) -> Screen {
    let cursor = targets(run, aids, &purpose).first().copied().unwrap_or(aids.focus(run));
    Screen::Aim(purpose, cursor)
}

/// Nearest first, but those that can be hit before those that cannot, and allies only for a look.
fn targets(run: &RunView, aids: &Aids, purpose: &AimPurpose) -> Vec<Cell> {
    let seen = sighting::sightings(run, aids.revealed && *purpose == AimPurpose::Look);
    let offered =
        seen.iter().filter(|seen| *purpose == AimPurpose::Look || !(seen.is_ally || seen.is_captive()));
    let mut targets: Vec<Cell> = offered.map(|seen| seen.at).collect();
    let is_ally = |at: Cell| sighting::sighting_at(run, at).is_some_and(|it| it.is_ally);
    targets.sort_by_cached_key(|&at| (is_ally(at), line_of_fire(run, purpose, at).last() != Some(&at)));
    targets
}

/// Where `command` leaves the cursor, or `None` if it ends aiming.
fn move_cursor(
    command: Command,
    run: &RunView,
    aids: &Aids,
    purpose: &AimPurpose,
    cursor: Cell,
) -> Option<Cell> {
    let stride = |step: Cell, length: i32| {
        let cells = (1..=length).map(|n| cursor + Cell::new(step.x * n, step.y * n));
        cells.take_while(|&cell| run.area().contains(cell)).last().unwrap_or(cursor)
    };
    match (command, purpose) {
        (Command::Move(direction), _) => Some(stride(direction.step(), 1)),
        (Command::Run(direction), _) => Some(stride(direction.step(), LONG_STRIDE)),
        (Command::NextTarget, _) | (Command::Look, AimPurpose::Look) => {
            let targets = targets(run, aids, purpose);
            let next =
                targets.iter().position(|&at| at == cursor).map_or(0, |place| (place + 1) % targets.len());
            Some(targets.get(next).copied().unwrap_or(cursor))
        }
        (
            Command::Confirm | Command::Throw | Command::ThrowAgain | Command::Shoot,
            AimPurpose::Throw(_) | AimPurpose::Shoot,
        ) => (cursor == run.player_at()).then_some(cursor),
        _ => None,
    }
}

fn aim(
    mut commands: MessageReader<Command>,
    screen: Res<State<Screen>>,
    game: Res<CurrentGame>,
    aids: Res<Aids>,
    mut screens: ResMut<ScreenStack>,
    mut hover: ResMut<Hover>,
    mut queue: ResMut<InputQueue>,
    mut turns: MessageWriter<TurnRequest>,
    mut heatmaps: MessageWriter<ShowHeatmap>,
) {
    let (Some(&command), &Screen::Aim(ref purpose, cursor)) = (commands.read().last(), screen.get()) else {
        return;
    };
    let run = game.view();
    if let Some(moved) = move_cursor(command, run, &aids, purpose, cursor) {
        hover.0 = None;
        return screens.show_only(Screen::Aim(purpose.clone(), moved));
    }
    screens.close_all();
    match (command, purpose) {
        (Command::Explain, AimPurpose::Look) if let Some(monster) = aids.monster_at(&game, cursor) => {
            heatmaps.write(ShowHeatmap(Some(monster)));
        }
        (Command::Confirm | Command::Fight, AimPurpose::Look)
            if let Some(strike) = fight::strike_at(run, cursor) =>
        {
            turns.write(TurnRequest::Act(strike));
        }
        (Command::Confirm, AimPurpose::Look)
            if sighting::sightings(run, false).iter().all(|seen| seen.at != cursor) =>
        {
            turns.write(TurnRequest::SetOut(Errand::Travel(cursor)));
        }
        (Command::Confirm | Command::Throw | Command::ThrowAgain, AimPurpose::Throw(item)) => {
            turns.write(TurnRequest::Act(Action::Throw(item.clone(), cursor)));
        }
        (Command::Confirm | Command::Shoot, AimPurpose::Shoot) => {
            turns.write(TurnRequest::Act(Action::Shoot(cursor)));
        }
        (Command::Confirm | Command::Order | Command::Wait, AimPurpose::Order) => {
            let order = match command {
                Command::Wait => Order::Stay,
                _ if cursor == run.player_at() => Order::Follow,
                _ => Order::GoTo(cursor),
            };
            turns.write(TurnRequest::Act(Action::Order(order)));
        }
        _ if FREE.contains(&command) => queue.push_next(command),
        _ => {}
    }
}
