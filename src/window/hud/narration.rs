//! Telling each turn's events in the log.

use bevy::prelude::*;

use crate::inspect::{Tone, worth_logging};
use crate::player::peril;
use crate::window::aids::Aids;
use crate::window::autopilot::KeyRepeat;
use crate::window::input::Bindings;
use crate::window::log::{Log, Warning};
use crate::window::run::{CurrentGame, NewGameSetup, TurnShown};
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};
use crate::world::Happening;

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<Warning>();
    app.add_systems(
        Respond,
        (narrate_turn.run_if(on_message::<TurnShown>), warn).chain().in_set(InputPhase::Narrate),
    );
}

fn narrate_turn(
    game: Res<CurrentGame>,
    bindings: Res<Bindings>,
    setup: Res<NewGameSetup>,
    mut log: ResMut<Log>,
    mut aids: ResMut<Aids>,
    mut repeat: ResMut<KeyRepeat>,
) {
    let run = game.view();
    let has_arrived = run.events().iter().any(|event| matches!(event.what, Happening::Arrived { .. }));
    if has_arrived {
        aids.forget_monster();
    }
    if setup.own_rules && (has_arrived || run.turn() == 0) {
        for shortfall in game.shortfalls() {
            log.add(shortfall, Tone::Notice, run.turn());
        }
    }
    for message in worth_logging(run) {
        let text = if message.tone == Tone::Hint { bindings.spell_out(&message.text) } else { message.text };
        log.add(text, message.tone, run.turn());
    }
    if let Some(warning) = peril::shore_warning(run) {
        log.add(warning, Tone::Danger, run.turn());
        repeat.halted = true;
    }
}

fn warn(mut warnings: MessageReader<Warning>, game: Res<CurrentGame>, mut log: ResMut<Log>) {
    for Warning(text) in warnings.read() {
        log.add(text, Tone::Danger, game.turn());
    }
}
