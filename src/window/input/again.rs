//! Repeating the last throw.

use bevy::prelude::*;

use super::aiming::begin_aiming;
use super::bindings::Command;
use super::turns::TurnRequest;
use crate::field::Cell;
use crate::inspect::Tone;
use crate::player::{Action, RunView, deeds, sighting};
use crate::window::aids::Aids;
use crate::window::log::Log;
use crate::window::pointing::line_of_fire;
use crate::window::run::{CurrentGame, GameBegan};
use crate::window::schedule::{InputPhase, Respond};
use crate::window::screen::{AimPurpose, Screen, ScreenStack};
use crate::world::CreatureId;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut last: ResMut<LastThrow>| last.0 = None;
    app.init_resource::<LastThrow>().add_systems(
        Respond,
        (
            throw_again.run_if(in_state(Screen::Play)).in_set(InputPhase::ScreenKeys),
            note_throw.in_set(InputPhase::Choose),
            forget.run_if(on_message::<GameBegan>).in_set(InputPhase::Settle),
        ),
    );
}

#[derive(Resource, Default)]
struct LastThrow(Option<Throw>);

struct Throw {
    item: String,
    depth: u32,
    aim: Cell,
    /// Whoever stood there. The next throw follows it.
    target: Option<CreatureId>,
}

impl Throw {
    /// `None` if it could not land as it did.
    fn aim_now(&self, run: &RunView) -> Option<Cell> {
        let aim = match self.target {
            Some(id) => {
                sighting::sightings(run, false).iter().find(|seen| seen.id == id && !seen.is_ally)?.at
            }
            None => self.aim,
        };
        let lands = line_of_fire(run, &AimPurpose::Throw(self.item.clone()), aim).last() == Some(&aim);
        (run.clock().depth == self.depth && lands).then_some(aim)
    }
}

fn note_throw(mut requests: MessageReader<TurnRequest>, game: Res<CurrentGame>, mut last: ResMut<LastThrow>) {
    if let Some(TurnRequest::Act(action @ Action::Throw(item, aim))) = requests.read().last()
        && deeds::objection(game.view(), action.clone()).is_none()
    {
        let target = sighting::sighting_at(game.view(), *aim).map(|seen| seen.id);
        last.0 = Some(Throw { item: item.clone(), depth: game.depth(), aim: *aim, target });
    }
}

fn throw_again(
    mut commands: MessageReader<Command>,
    game: Res<CurrentGame>,
    aids: Res<Aids>,
    last: Res<LastThrow>,
    mut log: ResMut<Log>,
    mut screens: ResMut<ScreenStack>,
    mut turns: MessageWriter<TurnRequest>,
) {
    if commands.read().last() != Some(&Command::ThrowAgain) || game.is_over() {
        return;
    }
    let run = game.view();
    let has = |name: &str| run.rule_set().item_named(name).is_ok_and(|item| run.inventory().count(item) > 0);
    match &last.0 {
        None => log.add("You have thrown nothing yet.", Tone::Plain, game.turn()),
        Some(Throw { item, .. }) if !has(item) => {
            log.add(format!("You have no {item} left."), Tone::Plain, game.turn())
        }
        Some(throw) => match throw.aim_now(run) {
            Some(aim) => _ = turns.write(TurnRequest::Act(Action::Throw(throw.item.clone(), aim))),
            None => screens.open(begin_aiming(run, &aids, AimPurpose::Throw(throw.item.clone()))),
        },
    }
}
