//! What the panels are written from.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::window::aids::Aids;
use crate::window::autopilot::Autopilot;
use crate::window::input::{Bindings, TurnTime};
use crate::window::level::{AimOutlook, Hill, Longings, Marks, MonsterIntents, NextTurn, Overlay};
use crate::window::log::Log;
use crate::window::pointing::{Pointing, pointing_changed};
use crate::window::puzzle::Attempt;
use crate::window::replay::Replay;
use crate::window::run::{CurrentGame, NewGameSetup, RunStats};
use crate::window::sandbox::{Sandbox, Tuning, Verdicts};
use crate::window::screen::{Mode, Screen};

#[derive(SystemParam)]
pub(super) struct HudData<'w> {
    pub game: Res<'w, CurrentGame>,
    pub stats: Res<'w, RunStats>,
    pub log: Res<'w, Log>,
    pub aids: Res<'w, Aids>,
    pub autopilot: Res<'w, Autopilot>,
    pub bindings: Res<'w, Bindings>,
    pub intents: Res<'w, MonsterIntents>,
    pub longings: Res<'w, Longings>,
    pub next: Res<'w, NextTurn>,
    pub hill: Res<'w, Hill>,
    pub marks: Res<'w, Marks>,
    pub outlook: Res<'w, AimOutlook>,
    pub overlay: Res<'w, Overlay>,
    pub turn_time: Res<'w, TurnTime>,
    pub pointing: Pointing<'w>,
    pub setup: Res<'w, NewGameSetup>,
    pub tuning: Res<'w, Tuning>,
    pub verdicts: Res<'w, Verdicts>,
    pub attempt: Option<Res<'w, Attempt>>,
    mode: Res<'w, State<Mode>>,
    sandbox: Option<Res<'w, Sandbox>>,
    replay: Option<Res<'w, Replay>>,
}

impl HudData<'_> {
    pub fn mode(&self) -> Mode {
        *self.mode.get()
    }

    pub fn screen(&self) -> &Screen {
        self.pointing.screen()
    }

    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_deref()
    }

    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_deref()
    }
}

/// The rest of [`HudData`] changes only with one of these.
pub(super) fn hud_changed() -> impl SystemCondition<()> {
    pointing_changed()
        .or_eager(resource_changed::<CurrentGame>)
        .or_eager(resource_changed::<RunStats>)
        .or_eager(resource_changed::<Log>)
        .or_eager(resource_changed::<Bindings>)
        .or_eager(resource_changed::<Aids>)
        .or_eager(resource_changed::<Overlay>)
        .or_eager(resource_changed::<Longings>)
        .or_eager(resource_changed::<Hill>)
        .or_eager(resource_changed::<Tuning>)
        .or_eager(resource_changed::<Verdicts>)
        .or_eager(resource_exists_and_changed::<Sandbox>)
        .or_eager(resource_exists_and_changed::<Replay>)
        .or_eager(resource_exists_and_changed::<Attempt>)
}
