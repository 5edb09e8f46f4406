//! Numbers that have been dragged and not yet written. The sandbox plays under the files with those changed.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Sandbox;
use crate::inspect::Tone;
use crate::player::{RunView, sighting};
use crate::rules::{Kind, Rules, State as MindState, Tweak};
use crate::window::aids::Aids;
use crate::window::input::Command;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, NewGameSetup};
use crate::window::schedule::{AddInputMessage, Claims, Frame, InputPhase, InputQueue, Respond};
use crate::window::screen::{Mode, Screen};
use crate::window::storage::RulesReloaded;

/// Rows that show above the slider that the keys have chosen.
const ROWS_ABOVE: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tuning>().init_resource::<Dragged>().add_input_message::<SetDial>();
    app.add_systems(Update, pass_drag_on.before(Frame::Input));
    let systems = (
        use_keys.run_if(in_state(Screen::Play)).in_set(InputPhase::ModeKeys),
        set_dial.in_set(InputPhase::Begin),
        tweak_again.run_if(on_message::<RulesReloaded>).in_set(InputPhase::Record),
    );
    app.add_systems(Respond, systems.distributive_run_if(in_state(Mode::Sandbox)));
}

/// It outlasts a level, so that the same numbers can be tried on another.
#[derive(Resource, Default)]
pub(crate) struct Tuning {
    pub tweaks: Vec<Tweak>,
    /// Whether the panel has the sliders, in place of the monster's reasons.
    pub is_open: bool,
    /// The state that the monster will take its next step in.
    pub next_state: Option<String>,
    /// The state whose numbers show, if not that one.
    pub viewed: Option<String>,
    /// The slider that the keys move.
    pub chosen: Option<String>,
}

#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) struct SetDial {
    pub kind: String,
    pub dial: String,
    pub to: f64,
}

/// Only the last move of a frame counts, because each loads the rules.
#[derive(Resource, Default)]
pub(crate) struct Dragged(pub Option<SetDial>);

/// A line of the list of sliders.
pub(crate) enum Row {
    Heading(String),
    /// By its place among the state's, or the kind's.
    Exit(usize),
    Dial(usize),
}

pub(crate) fn rows(kind: &Kind, state: &MindState) -> Vec<Row> {
    let section = |title: String, rows: Vec<Row>| {
        (!rows.is_empty()).then(|| [Row::Heading(title)].into_iter().chain(rows))
    };
    let exits = |are_own: bool| {
        let mut rows = Vec::new();
        for (place, exit) in
            state.exits.iter().enumerate().filter(|(_, exit)| exit.number.is_some() == are_own)
        {
            rows.push(Row::Exit(place));
            rows.extend(exit.dials.clone().map(Row::Dial));
        }
        rows
    };
    // Habits bring dozens of numbers, so they come after all that is the monster's own.
    let sections = [
        section(
            format!("Wants in {}, as on the floor", state.name),
            state.dials.clone().map(Row::Dial).collect(),
        ),
        section(format!("Transitions from {}", state.name), exits(true)),
        section("In every state".into(), kind.common_dials.clone().map(Row::Dial).collect()),
        section(format!("Its habits' transitions from {}", state.name), exits(false)),
    ];
    sections.into_iter().flatten().flatten().collect()
}

impl Tuning {
    /// The chosen monster's kind, and the state whose numbers show.
    pub fn subject<'a>(&self, run: &'a RunView, aids: &Aids) -> Option<(&'a Kind, &'a MindState)> {
        let seen = sighting::sighting(run, aids.monster()?)?;
        let viewed =
            self.viewed.iter().chain(&self.next_state).find_map(|name| seen.kind.state_named(name).ok());
        Some((seen.kind, viewed.map_or(seen.state, |state| seen.kind.state(state))))
    }
}

#[derive(SystemParam)]
struct Bench<'w> {
    setup: Res<'w, NewGameSetup>,
    tuning: ResMut<'w, Tuning>,
    sandbox: ResMut<'w, Sandbox>,
    game: ResMut<'w, CurrentGame>,
    log: ResMut<'w, Log>,
}

impl Bench<'_> {
    /// If such rules do not load, the log says why, and the last ones stay.
    fn try_tweaks(&mut self, tweaks: Vec<Tweak>) -> bool {
        let tried = self.setup.rules.tweaked(&tweaks).and_then(|rules: Rules| self.game.reload(&rules));
        match &tried {
            Ok(()) => {
                self.sandbox.timeline.mark(&self.game);
                self.tuning.tweaks = tweaks;
            }
            Err(error) => self.log.add(error, Tone::Danger, self.game.turn()),
        }
        tried.is_ok()
    }
}

fn pass_drag_on(mut dragged: ResMut<Dragged>, mut queue: ResMut<InputQueue>) {
    if let Some(drag) = dragged.0.take() {
        queue.push(drag);
    }
}

fn set_dial(mut requests: MessageReader<SetDial>, mut bench: Bench) {
    let Some(SetDial { kind, dial, to }) = requests.read().last().cloned() else { return };
    let Some(from) = bench.setup.rules.0.dial(&kind, &dial).map(|it| it.value) else { return };
    // The keys go on with whichever slider was moved last.
    bench.tuning.chosen = Some(dial.clone());
    let mut tweaks = bench.tuning.tweaks.clone();
    tweaks.retain(|other| (&other.kind, &other.dial) != (&kind, &dial));
    tweaks.extend((to != from).then_some(Tweak { kind, dial, from, to }));
    if tweaks != bench.tuning.tweaks {
        bench.try_tweaks(tweaks);
    }
}

/// Where the file has been changed, it wins.
fn tweak_again(mut bench: Bench) {
    let mut tweaks = std::mem::take(&mut bench.tuning.tweaks);
    for Tweak { kind, dial, to, .. } in tweaks.extract_if(.., |it| bench.setup.rules.target_of(it).is_none())
    {
        if bench.setup.rules.0.dial(&kind, &dial).is_none_or(|now| now.value != to) {
            let text = format!("The {kind}'s {dial:?} was edited in its file, so its slider is let go.");
            bench.log.add(text, Tone::Notice, bench.game.turn());
        }
    }
    if !bench.try_tweaks(tweaks) {
        bench.try_tweaks(Vec::new());
    }
}

fn use_keys(
    mut commands: Claims<Command>,
    mut bench: Bench,
    mut aids: ResMut<Aids>,
    mut set: MessageWriter<SetDial>,
) {
    commands.claim(|&command| {
        match command {
            Command::Sliders => (bench.tuning.is_open, aids.scroll) = (!bench.tuning.is_open, 0),
            Command::Revert => _ = bench.try_tweaks(Vec::new()),
            Command::NextSlider | Command::PreviousSlider | Command::Raise | Command::Lower => {
                let Some((kind, state)) = bench.tuning.subject(bench.game.view(), &aids) else { return true };
                let dial = |(row, it)| {
                    if let Row::Dial(place) = it { Some((row, &kind.dials[place])) } else { None }
                };
                let dials: Vec<_> = rows(kind, state).into_iter().enumerate().filter_map(dial).collect();
                let now = dials.iter().position(|(_, it)| Some(&it.name) == bench.tuning.chosen.as_ref());
                let next = now.map_or(0, |now| match command {
                    Command::NextSlider => (now + 1) % dials.len(),
                    Command::PreviousSlider => (now + dials.len() - 1) % dials.len(),
                    _ => now,
                });
                let Some(&(row, dial)) = dials.get(next) else { return true };
                let steps =
                    f64::from(i8::from(command == Command::Raise) - i8::from(command == Command::Lower));
                if let Some(filed) = bench.setup.rules.0.dial(&kind.name, &dial.name)
                    && steps != 0.0
                {
                    let to = filed.at_place(filed.place_of(dial.value) + steps * filed.step());
                    set.write(SetDial { kind: kind.name.clone(), dial: dial.name.clone(), to });
                }
                aids.scroll = row.saturating_sub(ROWS_ABOVE);
                (bench.tuning.chosen, bench.tuning.is_open) = (Some(dial.name.clone()), true);
            }
            _ => return false,
        }
        true
    });
}
