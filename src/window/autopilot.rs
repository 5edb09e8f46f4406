//! Whatever plays turns without keys: a journey, the bot, or the clock.

use std::time::Duration;

use bevy::prelude::*;

use super::screen::Screen;
use crate::bot::Bot;
use crate::errands::{Journey, Vigil};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autopilot>().init_resource::<KeyRepeat>();
}

#[derive(Resource, Default)]
pub(crate) struct Autopilot {
    pub journey: Option<Journey>,
    pub vigil: Vigil,
    /// It plays until any key is pressed.
    pub bot: Option<Bot>,
    /// Whether turns pass by themselves.
    pub rolling: bool,
    /// How long each of those takes, if not the usual time.
    pub interval: Option<Duration>,
}

impl Autopilot {
    pub fn is_moving(&self, screen: &Screen) -> bool {
        self.journey.is_some() || self.bot.is_some() || (self.rolling && *screen == Screen::Play)
    }
}

#[derive(Resource, Default)]
pub(crate) struct KeyRepeat {
    /// Something happened that a held key must not run on through.
    pub halted: bool,
}
