//! The window's app with no display, for tests.

use std::time::Duration;

use bevy::ecs::system::SystemState;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::window::WindowEvent;

use super::canvas::Canvas;
use super::hud::Line;
use super::input::Turns;
use super::launch::{Launch, Options};
use super::level::Viewport;
use super::pointing::Hover;
use super::run::CurrentGame;
use super::schedule::{Respond, respond_to, respond_to_queue};
use super::screen::Screen;
use super::sprites::Sprites;
use super::storage::Watched;
use super::theme::Fonts;
use crate::Level;
use crate::field::Cell;
use crate::game::Game;

/// Its clock stands still, and nothing is laid out.
#[derive(Deref, DerefMut)]
pub(crate) struct TestWindow(App);

impl TestWindow {
    pub fn open(options: Options) -> Self {
        let mut app = App::new();
        app.add_plugins((StatesPlugin, InputPlugin, super::plugin)).add_message::<WindowEvent>();
        app.init_resource::<Time<Real>>().init_resource::<UiScale>().init_resource::<Assets<Image>>();
        app.init_resource::<Sprites>().init_resource::<Fonts>();
        app.insert_resource(crate::sounds::SoundFiles::default().read().unwrap());
        app.world_mut().spawn(Window::default());
        Launch::prepare(options, None).unwrap().install(app.world_mut());
        respond_to_queue(app.world_mut());
        Self(app)
    }

    pub fn playing(level: &str) -> Self {
        Self::open(Options { seed: Some(1), level: Some(Level::parse("test", level).unwrap()), ..default() })
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.world().resource()
    }

    pub fn game(&self) -> &Game {
        self.get::<CurrentGame>()
    }

    pub fn screen(&self) -> &Screen {
        self.get::<State<Screen>>()
    }

    /// Draws a frame, this many milliseconds later.
    pub fn pass(&mut self, milliseconds: u64) {
        self.world_mut().resource_mut::<Time<Real>>().advance_by(Duration::from_millis(milliseconds));
        self.update();
    }

    /// Takes in whatever has been saved.
    pub fn notice_files(&mut self) {
        self.get::<Watched>().look();
        self.update();
    }

    /// Whether any panel or menu says this.
    pub fn says(&mut self, text: &str) -> bool {
        for _ in 0..3 {
            self.update();
        }
        let world = self.world_mut();
        let whole = |line: &Line| line.spans.iter().map(|(span, _)| span.as_str()).collect::<String>();
        world.query::<&Line>().iter(world).any(|line| whole(line).contains(text))
    }

    pub fn point_at(&mut self, cell: Cell) {
        self.update();
        let view = *self.get::<Viewport>();
        let position =
            (view.centre_of(cell) - view.camera()) * Vec2::new(1.0, -1.0) + self.get::<Canvas>().size / 2.0;
        let moved = CursorMoved { window: Entity::PLACEHOLDER, position, delta: None };
        self.world_mut().write_message(WindowEvent::CursorMoved(moved));
        for _ in 0..3 {
            self.update();
        }
        assert_eq!(self.get::<Hover>().0, Some(cell));
    }

    pub fn send(&mut self, message: impl Message) {
        respond_to(self.world_mut(), message);
    }

    /// As the player's own turn.
    pub fn play<T>(&mut self, play: impl FnOnce(&mut Game) -> T) -> T {
        let world = self.world_mut();
        let result = SystemState::<Turns>::new(world).get_mut(world).unwrap().play(play);
        world.run_schedule(Respond);
        result
    }
}
