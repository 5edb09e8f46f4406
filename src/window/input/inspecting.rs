//! The commands that cost no turn, and mean the same in every mode.

use bevy::prelude::*;

use super::aiming::begin_aiming;
use super::bindings::{Bindings, Command};
use crate::inspect::Tone;
use crate::window::aids::{Aids, HeatmapSource};
use crate::window::autopilot::Autopilot;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, RunStats};
use crate::window::schedule::{AddInputMessage, Claims, InputPhase, Respond};
use crate::window::screen::{AimPurpose, Mode, Screen, ScreenStack};

const SCROLLED_LINES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<ShowHeatmap>();
    app.add_systems(Respond, inspect.run_if(in_state(Screen::Play)).in_set(InputPhase::Inspect));
    app.add_systems(Respond, show_heatmap.in_set(InputPhase::Begin));
}

#[derive(Message)]
pub(super) struct ShowHeatmap(pub Option<HeatmapSource>);

fn inspect(
    mut commands: Claims<Command>,
    game: Res<CurrentGame>,
    mode: Res<State<Mode>>,
    bindings: Res<Bindings>,
    mut aids: ResMut<Aids>,
    mut stats: ResMut<RunStats>,
    mut screens: ResMut<ScreenStack>,
    mut autopilot: ResMut<Autopilot>,
    mut log: ResMut<Log>,
    mut heatmaps: MessageWriter<ShowHeatmap>,
) {
    commands.claim(|command| {
        match command {
            Command::Messages => screens.open(Screen::Messages),
            Command::Bestiary => screens.open(Screen::Bestiary),
            Command::Help => screens.open(Screen::Help),
            Command::Confirm if bindings.on_pad && stats.score.is_none() => screens.open(Screen::Commands),
            // Their keys are plain letters, and a slip must not mark a run as aided.
            Command::Maps | Command::Explain if *mode == Mode::Run && !stats.aided => {
                log.add(bindings.spell_out("That aid needs a heatmap: {NextMap}."), Tone::Plain, game.turn());
            }
            Command::Maps => screens.open(Screen::Maps),
            Command::Look => screens.show_only(begin_aiming(game.view(), &aids, AimPurpose::Look)),
            Command::Reveal => {
                aids.revealed ^= true;
                stats.aided |= aids.revealed;
            }
            Command::NextMap => _ = heatmaps.write(ShowHeatmap(aids.next_map(&game, true))),
            Command::PreviousMap => _ = heatmaps.write(ShowHeatmap(aids.next_map(&game, false))),
            Command::HideMap => aids.heatmap = None,
            Command::Explain => match aids.next_monster(&game) {
                None => log.add("There is no monster in view to explain.", Tone::Plain, game.turn()),
                monster => _ = heatmaps.write(ShowHeatmap(monster)),
            },
            Command::ScrollUp => aids.scroll = aids.scroll.saturating_sub(SCROLLED_LINES),
            Command::ScrollDown => aids.scroll += SCROLLED_LINES,
            Command::PlayPause if *mode != Mode::Run && stats.score.is_none() => autopilot.rolling ^= true,
            _ => return false,
        }
        true
    });
}

fn show_heatmap(
    mut requests: MessageReader<ShowHeatmap>,
    mut aids: ResMut<Aids>,
    mut stats: ResMut<RunStats>,
) {
    for ShowHeatmap(source) in requests.read() {
        stats.aided |= source.is_some();
        (aids.heatmap, aids.scroll) = (source.clone(), 0);
    }
}
