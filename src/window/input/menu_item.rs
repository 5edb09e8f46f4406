//! What a menu entry or a button asks for.

use std::path::PathBuf;

use bevy::prelude::*;

use super::aiming::begin_aiming;
use super::bindings::Command;
use super::inspecting::ShowHeatmap;
use super::turns::TurnRequest;
use crate::errands::Errand;
use crate::field::Cell;
use crate::player::Action;
use crate::populate::Edit;
use crate::puzzle::Card;
use crate::window::aids::{Aids, HeatmapSource};
use crate::window::run::CurrentGame;
use crate::window::schedule::{AddInputMessage, InputPhase, InputQueue, Respond};
use crate::window::screen::{AimPurpose, ItemVerb, Screen, ScreenStack};
use crate::window::storage::{ClearRecordings, GiveUp, ModChange, Resume, Scene, Setting};
use crate::workbench::Wished;

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<MenuItem>().add_systems(Respond, carry_out.in_set(InputPhase::Choose));
}

/// A component of its button, and a message once it is chosen.
#[derive(Component, Message, Clone, Debug, PartialEq)]
pub(crate) enum MenuItem {
    Command(Command),
    /// Back to the level, and then the command.
    Play(Command),
    Open(Screen),
    Apply(ItemVerb, String),
    /// Makes this entry the chosen one.
    Select(usize),
    /// With a random seed, if none is given.
    Start(Option<u64>),
    /// The same, with this calling, and the lesson if it has yet to be learnt.
    StartAs {
        calling: String,
        rung: u32,
        seed: Option<u64>,
    },
    /// Today's run.
    Daily,
    Boon(String),
    Travel(Cell),
    /// With none, a generated level.
    Scene(Option<Scene>),
    Brush(Option<Edit>),
    /// Goes to this step of the sandbox's timeline.
    Seek(usize),
    /// Shows the numbers of this state.
    View(String),
    /// Marks it, or takes the mark off.
    Wish(Wished),
    /// Asks for the cell that the monster should reach.
    WishForCell,
    SaveScene,
    /// Adds it to the hand of a puzzle that is being made, or takes it out.
    Deal(Card),
    Prove,
    Puzzle(Scene),
    /// Makes this one of a puzzle's edits, or takes it back.
    Edit(usize),
    Show(HeatmapSource),
    Horde,
    Change(Setting),
    Mods(ModChange),
    ClearRecordings,
    RestoreKeys,
    Resume(PathBuf),
    Watch(PathBuf),
    /// Only its final turns.
    WatchEnd(PathBuf),
    Descend,
    GiveUp,
    ToTitle,
    Quit,
}

fn carry_out(
    mut chosen: MessageReader<MenuItem>,
    game: Res<CurrentGame>,
    aids: Res<Aids>,
    mut screens: ResMut<ScreenStack>,
    mut queue: ResMut<InputQueue>,
    mut turns: MessageWriter<TurnRequest>,
    mut heatmaps: MessageWriter<ShowHeatmap>,
    mut settings: MessageWriter<Setting>,
    mut mods: MessageWriter<ModChange>,
    mut clear: MessageWriter<ClearRecordings>,
    mut resume: MessageWriter<Resume>,
    mut give_up: MessageWriter<GiveUp>,
) {
    let mut act = |action: Action| _ = turns.write(TurnRequest::Act(action));
    for item in chosen.read().cloned() {
        match item {
            MenuItem::Command(command) => queue.push_next(command),
            MenuItem::Play(command) => {
                screens.close_all();
                queue.push_next(command);
            }
            MenuItem::Open(screen) => screens.open(screen),
            MenuItem::Select(row) => screens.select(row),
            MenuItem::Apply(ItemVerb::Use, item) => act(Action::Use(item)),
            MenuItem::Apply(ItemVerb::Equip, item) => act(Action::Equip(item)),
            MenuItem::Apply(ItemVerb::Drop, item) => act(Action::Drop(item)),
            MenuItem::Apply(ItemVerb::Buy, item) => act(Action::Buy(item)),
            MenuItem::Apply(ItemVerb::Throw, item) => {
                screens.show_only(begin_aiming(game.view(), &aids, AimPurpose::Throw(item)))
            }
            MenuItem::Apply(ItemVerb::Sell, item) => act(Action::Sell(item)),
            MenuItem::Boon(name) => act(Action::Choose(name)),
            MenuItem::Travel(to) => queue.push_next(TurnRequest::SetOut(Errand::Travel(to))),
            MenuItem::Descend => act(Action::Descend),
            MenuItem::Show(source) => {
                heatmaps.write(ShowHeatmap(Some(source)));
                screens.close_all();
            }
            MenuItem::Change(setting) => _ = settings.write(setting),
            MenuItem::Mods(change) => _ = mods.write(change),
            MenuItem::ClearRecordings => {
                queue.push_next(MenuItem::Command(Command::Back));
                clear.write(ClearRecordings);
            }
            MenuItem::Resume(save) => _ = resume.write(Resume(save)),
            MenuItem::GiveUp => _ = give_up.write(GiveUp),
            // The sandbox, the puzzles, the replay and the menus read these themselves.
            MenuItem::Scene(_) | MenuItem::Brush(_) | MenuItem::Watch(_) | MenuItem::WatchEnd(_) => {}
            MenuItem::Seek(_) | MenuItem::View(_) | MenuItem::RestoreKeys => {}
            MenuItem::Wish(_) | MenuItem::WishForCell | MenuItem::SaveScene => {}
            MenuItem::Deal(_) | MenuItem::Prove | MenuItem::Puzzle(_) | MenuItem::Edit(_) => {}
            MenuItem::Start(_)
            | MenuItem::StartAs { .. }
            | MenuItem::Daily
            | MenuItem::Horde
            | MenuItem::ToTitle
            | MenuItem::Quit => {}
        }
    }
}
