//! What commands have the player do, and the questions that some of them raise.

use bevy::prelude::*;

use super::aiming::begin_aiming;
use super::bindings::Command;
use super::turns::TurnRequest;
use crate::bot::{Bot, Style};
use crate::dungeon::Terrain;
use crate::errands::Errand;
use crate::field::Cell;
use crate::game::Game;
use crate::inspect::{Lookahead, Tone, cost_of};
use crate::player::deeds::{missiles, steps, trade};
use crate::player::{Action, Direction, Order, RunView, career, fight, peril, sighting, stairs};
use crate::window::aids::Aids;
use crate::window::autopilot::{Autopilot, KeyRepeat};
use crate::window::log::Log;
use crate::window::run::{CurrentGame, RunStats};
use crate::window::schedule::{InputPhase, Respond};
use crate::window::screen::{AimPurpose, ItemVerb, Screen, ScreenStack, SideAction};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Respond, (play.run_if(in_state(Screen::Play)), answer).in_set(InputPhase::ScreenKeys));
}

enum Response {
    Nothing,
    Act(Action),
    SetOut(Errand),
    Open(Screen),
    Refuse(String),
    StartBot,
}

fn play(
    mut commands: MessageReader<Command>,
    game: Res<CurrentGame>,
    aids: Res<Aids>,
    mut stats: ResMut<RunStats>,
    mut screens: ResMut<ScreenStack>,
    mut autopilot: ResMut<Autopilot>,
    mut log: ResMut<Log>,
    mut turns: MessageWriter<TurnRequest>,
    mut lookahead: Local<Lookahead>,
) {
    for &command in commands.read() {
        match outcome(command, game.view(), &aids, stats.score.is_some()) {
            Response::Act(Action::Move(way)) if may_be_last_step(&mut lookahead, &game, way) => {
                screens.open(Screen::ConfirmStep(way, "You would be struck there.".into()))
            }
            Response::Nothing => {}
            Response::Act(action) => _ = turns.write(TurnRequest::Act(action)),
            Response::SetOut(errand) => _ = turns.write(TurnRequest::SetOut(errand)),
            Response::Open(screen) => screens.open(screen),
            Response::Refuse(reason) => log.add(reason, Tone::Plain, game.turn()),
            Response::StartBot => {
                (autopilot.bot, stats.aided) = (Some(Bot::new(Style::default())), true);
                log.add("The tactician plays. Any key stops it.", Tone::Notice, game.turn());
            }
        }
    }
}

/// Keys are often typed ahead, and one of them should not end a run.
fn may_be_last_step(lookahead: &mut Lookahead, game: &Game, way: Direction) -> bool {
    let run = game.view();
    let is_threatened = sighting::sightings(run, false).iter().any(|seen| !seen.is_ally);
    is_threatened
        && steps::destination(run, way).is_some()
        && cost_of(lookahead, game, Action::Move(way)).most >= run.health().now
}

fn outcome(command: Command, run: &RunView, aids: &Aids, has_ended: bool) -> Response {
    use Response::{Act, Nothing, Open, Refuse, SetOut};
    let on_stairs = run.terrain(run.player_at()) == Terrain::Stairs;
    let can_shop = || trade::wares(run).iter().any(|&(_, price)| price <= trade::gold(run));
    let has_choice = on_stairs && (can_shop() || stairs::exits(run).count() > 1);
    let has_offer = !career::boons_offered(run).is_empty();
    let can_choose = has_offer && career::obstacle(run).is_none();
    match command {
        Command::Rewind | Command::RewindFar | Command::SaveLevel | Command::PlayPause | Command::Brushes => {
            Nothing
        }
        _ if has_ended => Open(Screen::Recap),
        Command::Back => Open(Screen::Pause),

        Command::Move(direction) => match peril::peril(run, direction) {
            Some(peril) => Open(Screen::ConfirmStep(direction, peril)),
            None => Act(Action::Move(direction)),
        },
        Command::Wait => Act(Action::Wait),
        Command::Run(direction) => SetOut(Errand::Run(direction)),
        Command::Rest => SetOut(Errand::Rest),
        Command::Wares if can_choose || (has_offer && !on_stairs) => Open(Screen::Boons),
        Command::Stairs if on_stairs && run.is_kept_from_escaping() => Act(Action::Descend),
        Command::Stairs if can_choose && on_stairs => Open(Screen::Boons),
        Command::Explore => SetOut(Errand::Explore),
        // Nobody leaves gold unspent by accident. The list costs no turn, and the same key goes down from it.
        Command::Stairs if has_choice => Open(Screen::Wares),
        Command::Stairs if on_stairs => Act(Action::Descend),
        Command::Stairs => SetOut(Errand::Stairs),
        Command::CloseDoor => {
            let is_door = |way: &Direction| run.terrain(run.player_at() + way.step()) == Terrain::OpenDoor;
            match Vec::from_iter(Direction::ALL.into_iter().filter(is_door))[..] {
                [] => Refuse("There is no open door beside you.".into()),
                [way] => Act(Action::Close(way)),
                _ => Open(Screen::WhichWay(SideAction::CloseDoor)),
            }
        }
        Command::Shove if foes_beside(run).is_empty() => {
            Refuse("There is no foe beside you to shove.".into())
        }
        // It asks even with one foe there, or a direction typed from habit would be a blow.
        Command::Shove => Open(Screen::WhichWay(SideAction::Shove)),
        Command::Order if run.has_allies() => Open(Screen::Aim(AimPurpose::Order, run.player_at())),
        Command::Order => Act(Action::Order(Order::Follow)),
        Command::Wares if !trade::wares(run).is_empty() => Open(Screen::Wares),
        Command::Wares if on_stairs => Refuse("Nothing is for sale here.".into()),
        Command::Wares => Refuse("Wares are sold at the stairs.".into()),
        Command::Autoplay => Response::StartBot,
        Command::Inventory => Open(Screen::Inventory(None)),
        Command::Use => Open(Screen::Inventory(Some(ItemVerb::Use))),
        Command::Throw => Open(Screen::Inventory(Some(ItemVerb::Throw))),
        Command::Shoot => match missiles::shooting_range(run) {
            Ok(_) => Open(begin_aiming(run, aids, AimPurpose::Shoot)),
            Err(refusal) => Refuse(refusal.to_string()),
        },
        Command::Fight => {
            fight::attack_on_nearest(run).map_or_else(|refusal| Refuse(refusal.to_string()), Act)
        }
        Command::NextTarget => Open(begin_aiming(run, aids, AimPurpose::Look)),
        _ => Nothing,
    }
}

/// The ways in which a foe stands next to the player.
fn foes_beside(run: &RunView) -> Vec<Direction> {
    let is_foe = |cell: Cell| sighting::sighting_at(run, cell).is_some_and(|it| !it.is_ally);
    Direction::ALL.into_iter().filter(|way| is_foe(run.player_at() + way.step())).collect()
}

fn towards(action: SideAction, way: Direction) -> Action {
    match action {
        SideAction::CloseDoor => Action::Close(way),
        SideAction::Shove => Action::Shove(way),
    }
}

fn answer(
    mut commands: MessageReader<Command>,
    screen: Res<State<Screen>>,
    mut screens: ResMut<ScreenStack>,
    game: Res<CurrentGame>,
    mut repeat: ResMut<KeyRepeat>,
    mut turns: MessageWriter<TurnRequest>,
) {
    for &command in commands.read() {
        let action = match (screen.get(), command) {
            // Only Confirm says yes: `y` is a step, and may be the very key that was held.
            (&Screen::ConfirmStep(direction, _), _) => {
                repeat.halted = true;
                (command == Command::Confirm).then_some(Action::Plunge(direction))
            }
            (&Screen::WhichWay(action), Command::Move(way)) => Some(towards(action, way)),
            (Screen::WhichWay(SideAction::Shove), Command::Shove | Command::Confirm) => {
                let [way] = foes_beside(game.view())[..] else { continue };
                Some(Action::Shove(way))
            }
            (Screen::WhichWay(_), _) => None,
            _ => continue,
        };
        screens.back();
        turns.write_batch(action.map(TurnRequest::Act));
    }
}
