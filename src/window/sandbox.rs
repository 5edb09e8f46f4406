//! The sandbox: a level to paint on, and time that runs both ways.

use super::gallery::{self, Scene};
use super::session::{Mode, Session};
use crate::Level;
use crate::field::Cell;
use crate::game::Game;
use crate::history::Timeline;
use crate::inspect::{Tone, to_level_file};
use crate::populate::{Edit, Setup};
use crate::workbench::Script;
use crate::world::ActorId;

pub(super) struct Sandbox {
    pub timeline: Timeline,
    /// With none, a click picks a monster, or takes hold of the player.
    pub brush: Option<Edit>,
    pub caption: String,
}

impl Session {
    pub fn sandbox(&self) -> Option<&Sandbox> {
        if let Mode::Sandbox(sandbox) = &self.mode { Some(sandbox) } else { None }
    }

    pub fn open_scene(&mut self, scene: &Scene) {
        match scene.level() {
            Ok(level) => self.open_sandbox(Some(level), 1),
            Err(error) => self.say(error, Tone::Danger),
        }
    }

    /// With no level, it is a generated one.
    pub fn open_sandbox(&mut self, level: Option<Level>, seed: u64) {
        let caption = level.as_ref().map(|level| level.caption().to_owned()).unwrap_or_default();
        let start = || -> Result<(Game, Timeline), crate::Error> {
            let script = level.as_ref().map(|level| Script::of(level, &self.rules)).transpose()?.flatten();
            let setup = Setup::new(seed).invulnerable(script.as_ref().is_some_and(|it| it.invulnerable));
            let mut game = Game::new(&self.rules, level.into_iter().fold(setup, Setup::level))?;
            // A scene must play out as it does under `downhill test`.
            if script.is_none() {
                game.make_sandbox();
            }
            let mut timeline = Timeline::new(&game);
            timeline.plan(script.iter().flat_map(Script::actions));
            Ok((game, timeline))
        };
        let (game, timeline) = match start() {
            Ok(started) => started,
            Err(error) => return self.say(error, Tone::Danger),
        };
        let sandbox = Sandbox { timeline, brush: None, caption };
        self.begin(game, Mode::Sandbox(sandbox));
        self.lens = self.game.view().sighting(ActorId(0)).map(|first| super::lens::Lens::Mind(first.id));
        self.after_turn();
    }

    pub fn take_brush(&mut self, brush: Option<Edit>) {
        if let Mode::Sandbox(sandbox) = &mut self.mode {
            sandbox.brush = brush;
        }
        self.screens.truncate(1);
    }

    pub fn edit(&mut self, edit: Edit, cell: Cell) {
        let Mode::Sandbox(sandbox) = &mut self.mode else { return };
        if edit == Edit::Paint(self.game.terrain(cell)) {
            return;
        }
        match sandbox.timeline.edit(&mut self.game, edit, cell) {
            Ok(()) => self.revision += 1,
            Err(refusal) => self.say(refusal, Tone::Plain),
        }
    }

    pub fn step_forward(&mut self) {
        let Mode::Sandbox(sandbox) = &mut self.mode else { return };
        self.rolling &= !self.game.is_over();
        sandbox.timeline.forward(&mut self.game);
        self.after_turn();
    }

    pub fn rewind(&mut self, steps: usize) {
        let Mode::Sandbox(sandbox) = &mut self.mode else { return };
        sandbox.timeline.rewind(&mut self.game, steps);
        (self.revision, self.rolling) = (self.revision + 1, false);
        self.tally.log.0.retain(|entry| entry.turn <= self.game.turn());
    }

    pub fn save_level(&mut self) {
        let Some(sandbox) = self.sandbox() else { return };
        let text = to_level_file(self.game.view(), &sandbox.caption);
        match gallery::save(self.data_dir.as_deref().unwrap_or(".".as_ref()), &text) {
            Ok(path) => self.say(format!("Saved as {}", path.display()), Tone::Good),
            Err(problem) => self.say(problem, Tone::Danger),
        }
    }
}
