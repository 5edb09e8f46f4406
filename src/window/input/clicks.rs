//! What pointing, clicking and the wheel mean on each screen.

use bevy::prelude::*;

use super::bindings::Command;
use super::inspecting::ShowHeatmap;
use super::pointer::Mouse;
use super::turns::TurnRequest;
use crate::errands::Errand;
use crate::field::Cell;
use crate::player::{Direction, RunView, fight, sighting, stairs};
use crate::window::aids::Aids;
use crate::window::autopilot::Autopilot;
use crate::window::pointing::Hover;
use crate::window::run::{CurrentGame, RunStats};
use crate::window::schedule::{InputPhase, InputQueue, Respond};
use crate::window::screen::{AimPurpose, Mode, Screen, ScreenStack};

pub(super) fn plugin(app: &mut App) {
    let click_level = click_level.run_if(in_state(Screen::Play));
    app.add_systems(Respond, (translate_mouse, click_level).in_set(InputPhase::Translate));
}

fn translate_mouse(
    mut mouse: MessageReader<Mouse>,
    screen: Res<State<Screen>>,
    game: Res<CurrentGame>,
    autopilot: Res<Autopilot>,
    mut hover: ResMut<Hover>,
    mut screens: ResMut<ScreenStack>,
    mut queue: ResMut<InputQueue>,
) {
    for &event in mouse.read() {
        match (event, screen.get()) {
            (Mouse::Moved(cell), screen) => {
                if hover.set_if_neq(Hover(cell))
                    && let (Screen::Aim(purpose, _), Some(cell)) = (screen, cell)
                {
                    screens.show_only(Screen::Aim(purpose.clone(), cell));
                }
            }
            (Mouse::LeftPressed(cell), Screen::Aim(purpose, _)) => {
                screens.show_only(Screen::Aim(purpose.clone(), cell));
                queue.push_next(Command::Confirm);
            }
            (Mouse::LeftPressed(cell), Screen::WhichWay(_)) => queue.push_next(
                Direction::between(game.view().player_at(), cell).map_or(Command::Back, Command::Move),
            ),
            (Mouse::RightPressed(Some(cell)), Screen::Play) if !autopilot.is_moving(&screen) => {
                screens.open(Screen::Aim(AimPurpose::Look, cell))
            }
            (Mouse::RightPressed(_), _) | (Mouse::LeftPressed(_), Screen::ConfirmStep(..)) => {
                queue.push_next(Command::Back)
            }
            (Mouse::Wheel { step, over_panel }, screen) => {
                let [upwards, downwards] = match screen {
                    Screen::Play if over_panel => [Command::ScrollUp, Command::ScrollDown],
                    Screen::Play | Screen::Aim(..) if step.is_gliding => continue,
                    Screen::Play | Screen::Aim(..) => [Command::ZoomIn, Command::ZoomOut],
                    // These take a direction for an answer.
                    Screen::WhichWay(_) | Screen::ConfirmStep(..) => continue,
                    _ => [Direction::North, Direction::South].map(Command::Move),
                };
                queue.push_next(if step.up { upwards } else { downwards });
            }
            (Mouse::LeftPressed(_) | Mouse::Released, _) => {}
        }
    }
}

fn click_level(
    mut mouse: MessageReader<Mouse>,
    game: Res<CurrentGame>,
    mode: Res<State<Mode>>,
    aids: Res<Aids>,
    stats: Res<RunStats>,
    mut autopilot: ResMut<Autopilot>,
    mut screens: ResMut<ScreenStack>,
    mut commands: MessageWriter<Command>,
    mut turns: MessageWriter<TurnRequest>,
    mut heatmaps: MessageWriter<ShowHeatmap>,
) {
    let Some(&Mouse::LeftPressed(cell)) = mouse.read().last() else { return };
    let picks_monsters = matches!(mode.get(), Mode::Sandbox | Mode::Replay) || aids.heatmap.is_some();
    let picked = if picks_monsters { aids.monster_at(&game, cell) } else { None };
    match picked {
        Some(monster) => _ = heatmaps.write(ShowHeatmap(Some(monster))),
        None if *mode == Mode::Replay => {}
        None if autopilot.rolling => autopilot.rolling = false,
        None if autopilot.is_moving(&Screen::Play) || stats.score.is_some() => {
            _ = commands.write(Command::Back)
        }
        None if let Some(command) = command_within_reach(game.view(), cell) => _ = commands.write(command),
        None if let Some(strike) = fight::strike_at(game.view(), cell) => {
            _ = turns.write(TurnRequest::Act(strike))
        }
        None if sighting::sightings(game.view(), false).iter().any(|seen| seen.at == cell) => {
            screens.open(Screen::Aim(AimPurpose::Look, cell))
        }
        None => _ = turns.write(TurnRequest::SetOut(Errand::Travel(cell))),
    }
}

fn command_within_reach(run: &RunView, cell: Cell) -> Option<Command> {
    let player = run.player_at();
    if cell == player {
        return Some(if stairs::known_stairs(run) == Some(cell) { Command::Stairs } else { Command::Wait });
    }
    let step = if run.ground().adjoins(player, cell) { Direction::between(player, cell) } else { None };
    step.map(Command::Move)
}
