//! What lasts from frame to frame, and from one mode to the next.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::Options;
use super::canvas::Canvas;
use super::hud::Line;
use super::input::{Command, MenuItem, Mouse};
use super::level::{MonsterIntents, Viewport};
use super::pointing::Hover;
use super::replay::Replay;
use super::run::RunStats;
use super::sandbox::Sandbox;
use super::screen::{Mode, Screen};
use super::testing::TestWindow;
use crate::Level;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::player::Direction;
use crate::populate::Edit;

const ROOM: &str = "........\n.@..$..z\n........";

fn options() -> Options {
    Options { seed: Some(1), level: Some(Level::parse("test", ROOM).unwrap()), ..default() }
}

fn settle(window: &mut TestWindow) {
    (0..3).for_each(|_| window.update());
}

fn point_at(window: &mut TestWindow, cell: Cell) {
    let view = *window.get::<Viewport>();
    let position =
        (view.centre_of(cell) - view.camera()) * Vec2::new(1.0, -1.0) + window.get::<Canvas>().size / 2.0;
    let moved = CursorMoved { window: Entity::PLACEHOLDER, position, delta: None };
    window.world_mut().write_message(WindowEvent::CursorMoved(moved));
    settle(window);
    assert_eq!(window.get::<Hover>().0, Some(cell));
}

fn all<C: Component>(window: &mut TestWindow) -> BTreeSet<Entity> {
    let world = window.world_mut();
    world.query_filtered::<Entity, With<C>>().iter(world).collect()
}

/// With no art, each figure is a glyph.
fn figures(window: &mut TestWindow) -> BTreeSet<Entity> {
    all::<Text2d>(window)
}

fn row(window: &mut TestWindow, text: &str) -> Option<Entity> {
    let world = window.world_mut();
    let says = |line: &Line| line.spans.iter().any(|(span, _)| span.contains(text));
    world.query::<(Entity, &Line)>().iter(world).find(|(_, line)| says(line)).map(|(row, _)| row)
}

#[test]
fn a_pointer_move_spawns_no_figures_and_leaves_unrelated_panels_alone() {
    let mut window = TestWindow::open(options());
    settle(&mut window);
    let (drawn, sprites, nodes) =
        (figures(&mut window), all::<Sprite>(&mut window), all::<Node>(&mut window));
    let unrelated =
        |window: &mut TestWindow| ["Seed 1", "explore", "The prize"].map(|text| row(window, text).unwrap());
    let foreseen = |window: &TestWindow| window.world().resource_ref::<MonsterIntents>().last_changed();
    let (rows, foreseen_at) = (unrelated(&mut window), foreseen(&window));
    assert_eq!(drawn.len(), 3, "the player, the gold and the zombie");

    point_at(&mut window, Cell::new(3, 1));
    let with_route = all::<Sprite>(&mut window);
    assert!(with_route.is_superset(&sprites) && with_route.len() > sprites.len());
    assert_eq!((figures(&mut window), all::<Node>(&mut window)), (drawn.clone(), nodes));

    point_at(&mut window, Cell::new(7, 1));
    assert!(row(&mut window, "straight fights").is_some(), "the panel describes the zombie");
    assert!(all::<Sprite>(&mut window).is_superset(&sprites));
    assert_eq!((figures(&mut window), unrelated(&mut window), foreseen(&window)), (drawn, rows, foreseen_at));
}

#[test]
fn a_figure_lives_as_long_as_what_it_shows() {
    let mut window = TestWindow::open(options());
    settle(&mut window);
    let before = figures(&mut window);
    window.send(Command::Move(Direction::East));
    settle(&mut window);
    assert_eq!(figures(&mut window), before);

    (0..2).for_each(|_| window.send(Command::Move(Direction::East)));
    window.send(Command::Move(Direction::North));
    settle(&mut window);
    assert_eq!(figures(&mut window).intersection(&before).count(), 2, "the gold was taken");
}

#[test]
fn each_screen_and_mode_takes_its_entities_with_it() {
    let mut window = TestWindow::open(Options::default());
    settle(&mut window);
    let at_title = all::<Node>(&mut window).len();
    for item in
        [MenuItem::Start(Some(1)), MenuItem::Open(Screen::Help), MenuItem::Scene(None), MenuItem::Scene(None)]
    {
        window.send(item);
        settle(&mut window);
    }
    assert!(row(&mut window, "Brush").is_some() && row(&mut window, "next heatmap").is_none());
    window.send(MenuItem::ToTitle);
    settle(&mut window);
    assert_eq!(all::<Node>(&mut window).len(), at_title);
    assert!(!window.world().contains_resource::<Sandbox>());
}

#[test]
fn a_dragged_brush_leaves_no_gaps_and_stops_on_release() {
    let mut window = TestWindow::open(Options { sandbox: true, ..options() });
    window.send(MenuItem::Brush(Some(Edit::Paint("wall".into()))));
    let to = |x: i32| Mouse::Moved(Some(Cell::new(x, 0)));
    [Mouse::LeftPressed(Cell::new(1, 0)), to(4), Mouse::Released, to(6)]
        .into_iter()
        .for_each(|it| window.send(it));
    let walls: Vec<i32> =
        (0..8).filter(|&x| window.game().terrain(Cell::new(x, 0)) == Terrain::Wall).collect();
    assert_eq!(walls, [1, 2, 3, 4]);
}

#[test]
fn a_finished_run_is_watched_stepped_rewound_and_left() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = TestWindow::open(Options { data_dir: Some(folder.path().into()), ..options() });
    (0..3).for_each(|_| window.send(Command::Wait));
    window.send(MenuItem::GiveUp);
    window.send(MenuItem::Watch(window.get::<RunStats>().recording.clone().unwrap()));
    assert_eq!(
        (*window.get::<State<Mode>>().get(), window.get::<Replay>().playback.length()),
        (Mode::Replay, 3)
    );

    let commands = [Command::Wait, Command::Explore, Command::Move(Direction::East), Command::Rewind];
    let turns = commands.map(|command| {
        window.send(command);
        window.game().turn()
    });
    assert_eq!(turns, [1, 1, 3, 2]);
    window.send(MenuItem::ToTitle);
    assert!(!window.world().contains_resource::<Replay>());
}
