//! The order of a frame, and of the response to one input.
//!
//! Each input gets a pass of [`Respond`] to itself, and states change within the pass. So of two
//! keys in one frame, the second finds the screen that the first left.

use std::collections::VecDeque;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    use InputPhase::*;
    app.init_resource::<InputQueue>();
    app.configure_sets(
        Update,
        (Frame::Input, Frame::Measure, Frame::Derive, Frame::Draw, Frame::Build).chain(),
    );
    app.edit_schedule(Respond, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    let input = (Notice, Capture, Translate, Interrupt, Inspect, ModeKeys, ScreenKeys, Choose).chain();
    let game = (Begin, EnterMode, Play, Narrate, Record, Remark, EnterScreen, Settle, Clear).chain();
    app.configure_sets(Respond, (input, game).chain());
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Frame {
    /// Keys, clicks and turns that pass by themselves are responded to.
    Input,
    /// The window's size and scale are taken.
    Measure,
    /// The viewport and the forecasts follow them.
    Derive,
    /// Tiles, sprites and the lines of panels are brought up to date.
    Draw,
    /// Lines that changed become nodes.
    Build,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Respond;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum InputPhase {
    /// A key or a click is noted, whoever takes it.
    Notice,
    /// A menu takes its letters, and the sandbox's brush its clicks.
    Capture,
    /// The keys and clicks that are left become commands.
    Translate,
    /// A command stops a journey or the bot.
    Interrupt,
    /// The commands that only look at the level, in any mode, are taken.
    Inspect,
    /// The sandbox and the replay take theirs.
    ModeKeys,
    /// The screen that is up takes the rest.
    ScreenKeys,
    /// A chosen menu item is carried out.
    Choose,
    /// Another game, or other rules, are put in place.
    Begin,
    /// The `Mode` state follows.
    EnterMode,
    /// A turn is played.
    Play,
    /// Its events go into the log.
    Narrate,
    /// It is recorded and scored, and the run may end.
    Record,
    /// The player is told why they stopped.
    Remark,
    /// The `Screen` state follows the stack.
    EnterScreen,
    /// What the next input needs is made ready.
    Settle,
    /// The pass's messages are dropped.
    Clear,
}

/// Messages that each wait for a pass of their own.
#[derive(Resource, Default)]
pub(crate) struct InputQueue(VecDeque<Box<dyn FnOnce(&mut World) + Send + Sync>>);

impl InputQueue {
    pub fn push(&mut self, message: impl Message) {
        self.0.push_back(Box::new(|world| _ = world.write_message(message)));
    }

    /// Ahead of all that are waiting, for an input that stands for another.
    pub fn push_next(&mut self, message: impl Message) {
        self.push(message);
        self.0.rotate_right(1);
    }
}

pub(crate) fn respond_to_queue(world: &mut World) {
    while !world.resource::<InputQueue>().0.is_empty() {
        if let Some(write) = world.resource_mut::<InputQueue>().0.pop_front() {
            write(world);
        }
        world.run_schedule(Respond);
    }
}

pub(crate) fn respond_to(world: &mut World, message: impl Message) {
    world.resource_mut::<InputQueue>().push(message);
    respond_to_queue(world);
}

pub(crate) trait AddInputMessage {
    /// A message that lasts for one pass, so that no system finds it later, in another state.
    fn add_input_message<M: Message>(&mut self) -> &mut Self;
}

impl AddInputMessage for App {
    fn add_input_message<M: Message>(&mut self) -> &mut Self {
        let clear = |mut messages: ResMut<Messages<M>>| messages.clear();
        self.init_resource::<Messages<M>>().add_systems(Respond, clear.in_set(InputPhase::Clear))
    }
}

/// Reads messages that only one system may act on.
#[derive(SystemParam)]
pub(crate) struct Claims<'w, M: Message>(ResMut<'w, Messages<M>>);

impl<M: Message> Claims<'_, M> {
    /// Later systems do not see those for which `handle` returns true.
    pub fn claim(&mut self, mut handle: impl FnMut(&M) -> bool) {
        let left: Vec<M> = self.0.drain().filter(|message| !handle(message)).collect();
        self.0.write_batch(left);
    }
}
