//! The window's states: what kind of game is up, and which screen.

use bevy::prelude::*;

use super::input::Command;
use super::schedule::{InputPhase, Respond};
use crate::field::Cell;
use crate::player::Direction;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Mode>().init_state::<Screen>().insert_resource(ScreenStack::of(Screen::Title));
    app.add_systems(Respond, enter::<Mode>.in_set(InputPhase::EnterMode));
    app.add_systems(Respond, (follow_stack, enter::<Screen>).chain().in_set(InputPhase::EnterScreen));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    /// The level is scenery: a run that nobody has played.
    #[default]
    Title,
    Run,
    Sandbox,
    Horde,
    Replay,
    Puzzle,
}

impl Mode {
    pub fn is_scored(self) -> bool {
        matches!(self, Mode::Run | Mode::Horde)
    }
}

/// It is changed through the [`ScreenStack`].
#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Title,
    /// The other ways to play.
    Extras,
    Seed(String),
    /// Who to be, on this seed or a random one.
    Callings(Option<u64>),
    /// Which rung this calling is to take, on this seed or a random one.
    Ladder(String, Option<u64>),
    Feats,
    /// Those on offer or, with none, those held.
    Boons,
    /// The calling's gifts, the boons held and the rung's rules.
    Gifts,
    /// A boss, by name, at the first sight of it.
    Entrance(String),
    /// What sets a daily run or one on the ladder apart, as it begins.
    Briefing,
    Play,
    Aim(AimPurpose, Cell),
    /// A step that would hurt, and why.
    ConfirmStep(Direction, String),
    /// Which of several doors to close, or monsters to shove.
    WhichWay(SideAction),
    Wares,
    /// Every command, for a gamepad or a mouse.
    Commands,
    Pause,
    GiveUp,
    Help,
    Messages,
    Bestiary,
    Scores,
    /// With a verb, choosing an item does that. Without, it offers them all.
    Inventory(Option<ItemVerb>),
    Item(String),
    Recap,
    Gallery,
    Settings,
    Keys,
    /// Waiting for the key that is to do this.
    Rebind(Command),
    ClearRecordings,
    Saves,
    Mods,
    /// With what has been typed, once a search has begun.
    Brushes(Option<String>),
    /// What should happen in a scene.
    Wishes,
    Maps,
    /// The cards for a puzzle that is being made.
    Dealing,
    Puzzles,
    /// What can be done to the monster or the floor in this cell of a puzzle.
    Edits(Cell),
    Solved,
}

impl Screen {
    /// Whether its page takes the side panel's place, so that the fight stays in view.
    pub fn is_docked(&self) -> bool {
        use Screen::*;
        matches!(
            self,
            Inventory(_) | Item(_) | Wares | Commands | Pause | GiveUp | Wishes | Dealing | Edits(_) | Solved
        )
    }

    /// Whether a page lies over the level.
    pub fn is_menu(&self) -> bool {
        !matches!(self, Screen::Play | Screen::Aim(..) | Screen::ConfirmStep(..) | Screen::WhichWay(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AimPurpose {
    Look,
    Throw(String),
    Shoot,
    /// Where allies are to go.
    Order,
}

/// What is done to a cell beside the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SideAction {
    CloseDoor,
    Shove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ItemVerb {
    Use,
    Throw,
    Equip,
    Drop,
    Buy,
    Sell,
}

/// The screens that Escape goes back through, each with its chosen row or its scroll. Never empty.
#[derive(Resource)]
pub(crate) struct ScreenStack(Vec<(Screen, usize)>);

impl ScreenStack {
    pub fn of(screen: Screen) -> Self {
        Self(vec![(screen, 0)])
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn open(&mut self, screen: Screen) {
        self.0.push((screen, 0));
    }

    pub fn back(&mut self) {
        self.0.truncate((self.depth() - 1).max(1));
    }

    /// Back to the level, or the title.
    pub fn close_all(&mut self) {
        self.0.truncate(1);
    }

    /// In place of all that is open over the level.
    pub fn show_only(&mut self, screen: Screen) {
        self.close_all();
        self.open(screen);
    }

    pub fn row(&self) -> usize {
        self.0[self.depth() - 1].1
    }

    pub fn select(&mut self, row: usize) {
        if let Some((_, chosen)) = self.0.last_mut() {
            *chosen = row;
        }
    }
}

fn follow_stack(stack: Res<ScreenStack>, now: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
    if let Some((top, _)) = stack.0.last().filter(|(top, _)| top != now.get()) {
        next.set(top.clone());
    }
}

/// Bevy would wait for the next frame, and the next input may come before that.
fn enter<S: bevy::state::state::FreelyMutableState>(world: &mut World) {
    if !matches!(world.resource::<NextState<S>>(), NextState::Unchanged) {
        world.run_schedule(StateTransition);
    }
}
