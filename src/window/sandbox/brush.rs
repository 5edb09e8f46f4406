//! Painting the level, by mouse or by cursor.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Sandbox;
use crate::field::Cell;
use crate::inspect::Tone;
use crate::populate::Edit;
use crate::window::input::{Command, MenuItem, Mouse};
use crate::window::log::Log;
use crate::window::pointing::Hover;
use crate::window::run::CurrentGame;
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{AimPurpose, Mode, Screen, ScreenStack};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stroke>()
        .add_systems(OnExit(Mode::Sandbox), |mut stroke: ResMut<Stroke>| stroke.0 = None);
    let systems = (
        paint_with_mouse.in_set(InputPhase::Capture),
        paint_with_keys.in_set(InputPhase::ModeKeys),
        take_brush.in_set(InputPhase::Choose),
    );
    app.add_systems(Respond, systems.run_if(in_state(Mode::Sandbox)));
}

/// What is being dragged, and the last cell that it was over.
#[derive(Resource, Default)]
struct Stroke(Option<(Edit, Cell)>);

#[derive(SystemParam)]
pub(super) struct Editor<'w> {
    sandbox: ResMut<'w, Sandbox>,
    pub game: ResMut<'w, CurrentGame>,
    log: ResMut<'w, Log>,
}

impl Editor<'_> {
    fn say(&mut self, text: impl ToString) {
        self.log.add(text, Tone::Plain, self.game.turn());
    }

    pub fn edit(&mut self, edit: Edit, cell: Cell) {
        if edit != Edit::Paint(self.game.terrain_name(cell).into())
            && let Err(refusal) = self.sandbox.timeline.edit(&mut self.game, edit, cell)
        {
            self.say(refusal);
        }
    }

    fn drag(&mut self, (edit, last): &mut (Edit, Cell), to: Cell) {
        if *edit == Edit::MovePlayer {
            return self.edit(Edit::MovePlayer, to);
        }
        // A quick hand skips cells, and a wall must have no gaps.
        while *last != to {
            *last = *last + Cell::new((to.x - last.x).signum(), (to.y - last.y).signum());
            self.edit(edit.clone(), *last);
        }
    }
}

fn paint_with_mouse(
    mut mouse: Claims<Mouse>,
    screen: Res<State<Screen>>,
    hover: Res<Hover>,
    mut editor: Editor,
    mut stroke: ResMut<Stroke>,
    mut commands: MessageWriter<Command>,
) {
    let playing = *screen == Screen::Play;
    mouse.claim(|&event| match (event, editor.sandbox.brush.clone()) {
        (Mouse::Moved(Some(cell)), _) if hover.0 != Some(cell) => {
            for stroke in stroke.0.iter_mut() {
                editor.drag(stroke, cell);
            }
            false
        }
        (Mouse::LeftPressed(cell), _) if playing && cell == editor.game.view().player_at() => {
            stroke.0 = Some((Edit::MovePlayer, cell));
            true
        }
        (Mouse::LeftPressed(cell), Some(brush)) if playing => {
            editor.edit(brush.clone(), cell);
            stroke.0 = matches!(brush, Edit::Paint(_) | Edit::Layer(_) | Edit::Erase | Edit::MovePlayer)
                .then_some((brush, cell));
            true
        }
        (Mouse::RightPressed(_), Some(_)) => {
            commands.write(Command::Back);
            true
        }
        (Mouse::LeftPressed(_) | Mouse::Released, _) => {
            stroke.0 = None;
            false
        }
        _ => false,
    });
}

fn paint_with_keys(
    mut commands: Claims<Command>,
    screen: Res<State<Screen>>,
    mut editor: Editor,
    mut screens: ResMut<ScreenStack>,
    mut hover: ResMut<Hover>,
) {
    commands.claim(|command| {
        match (command, screen.get(), editor.sandbox.brush.clone()) {
            (Command::Brushes, Screen::Play, _) => screens.open(Screen::Brushes(None)),
            (Command::Spectate, Screen::Play, _) if editor.game.view().has_player() => {
                let at = editor.game.view().player_at();
                editor.edit(Edit::Spectate, at);
                editor.say("The player has left. The same key brings them back.");
            }
            (Command::Spectate, Screen::Play, _) => {
                editor.sandbox.brush = Some(Edit::MovePlayer);
                editor.say("Click where the player is to stand.");
            }
            (Command::Back, Screen::Play, Some(_)) => editor.sandbox.brush = None,
            (Command::Confirm, &Screen::Aim(AimPurpose::Look, cursor), Some(brush))
                if !editor.sandbox.is_picking_goal =>
            {
                editor.edit(brush, cursor);
                hover.0 = None;
            }
            _ => return false,
        }
        true
    });
}

fn take_brush(
    mut chosen: MessageReader<MenuItem>,
    mut sandbox: ResMut<Sandbox>,
    mut screens: ResMut<ScreenStack>,
) {
    if let Some(MenuItem::Brush(brush)) = chosen.read().last() {
        sandbox.brush = brush.clone();
        screens.close_all();
    }
}
