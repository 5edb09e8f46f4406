//! What lasts from frame to frame, and from one mode to the next.

mod wants;

use std::collections::BTreeSet;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use crate::Level;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::player::{Direction, sighting};
use crate::populate::Edit;
use crate::window::Options;
use crate::window::hud::Line;
use crate::window::input::{Command, MenuItem, Mouse};
use crate::window::level::{MonsterIntents, Viewport, sidebar_width};
use crate::window::replay::Replay;
use crate::window::run::RunStats;
use crate::window::sandbox::Sandbox;
use crate::window::screen::{AimPurpose, Mode, Screen};
use crate::window::testing::TestWindow;
use crate::window::theme::GAP;

const ROOM: &str = "........\n.@..$..z\n........";

fn options() -> Options {
    Options { seed: Some(1), level: Some(Level::parse("test", ROOM).unwrap()), ..default() }
}

fn settle(window: &mut TestWindow) {
    for _ in 0..3 {
        window.update();
    }
}

fn all<C: Component>(window: &mut TestWindow) -> BTreeSet<Entity> {
    let world = window.world_mut();
    world.query_filtered::<Entity, With<C>>().iter(world).collect()
}

/// With no art, each figure is a glyph. So is each thought, which is smaller.
fn figures(window: &mut TestWindow) -> BTreeSet<Entity> {
    let size = FontSize::Px((0.85 * window.get::<Viewport>().cell_size).round());
    let world = window.world_mut();
    let mut glyphs = world.query_filtered::<(Entity, &TextFont), With<Text2d>>();
    glyphs.iter(world).filter(|(_, font)| font.font_size == size).map(|(glyph, _)| glyph).collect()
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
        |window: &mut TestWindow| ["Depth 1", "explore", "The prize"].map(|text| row(window, text).unwrap());
    let foreseen = |window: &TestWindow| window.world().resource_ref::<MonsterIntents>().last_changed();
    let (rows, foreseen_at) = (unrelated(&mut window), foreseen(&window));
    assert_eq!(drawn.len(), 3, "the player, the gold and the zombie");

    window.point_at(Cell::new(3, 1));
    let with_route = all::<Sprite>(&mut window);
    assert!(with_route.is_superset(&sprites) && with_route.len() > sprites.len());
    assert_eq!((figures(&mut window), all::<Node>(&mut window)), (drawn.clone(), nodes));

    window.point_at(Cell::new(7, 1));
    assert!(row(&mut window, "Alone, it").is_some(), "the panel describes the zombie");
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

    for _ in 0..2 {
        window.send(Command::Move(Direction::East));
    }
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
    for it in [Mouse::LeftPressed(Cell::new(1, 0)), to(4), Mouse::Released, to(6)] {
        window.send(it);
    }
    let walls: Vec<i32> =
        (0..8).filter(|&x| window.game().terrain(Cell::new(x, 0)) == Terrain::Wall).collect();
    assert_eq!(walls, [1, 2, 3, 4]);
}

#[test]
fn a_finished_run_is_watched_stepped_rewound_and_left() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = TestWindow::open(Options { data_dir: Some(folder.path().into()), ..options() });
    for _ in 0..3 {
        window.send(Command::Wait);
    }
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

fn texts(window: &mut TestWindow) -> Vec<(String, Vec2)> {
    settle(window);
    let world = window.world_mut();
    let mut texts = world.query::<(&Text2d, &Transform)>();
    texts.iter(world).map(|(text, place)| (text.0.clone(), place.translation.truncate())).collect()
}

#[test]
fn no_label_lies_on_a_creature() {
    let legend = "'@': Player(carries: {\"stone\": 1}), 'g': Monster(kind: \"goblin\", state: \"asleep\")";
    let mut window = TestWindow::playing(&format!(
        "(legend: {{{legend}}})\n........\n.....g..\n@....g..\n.....g..\n........"
    ));
    window.send(MenuItem::Open(Screen::Aim(AimPurpose::Throw("stone".into()), Cell::new(3, 0))));
    let labels: Vec<_> = texts(&mut window).into_iter().filter(|(text, _)| text == "wakes").collect();
    let view = window.get::<Viewport>();
    assert!(!labels.is_empty());
    for seen in sighting::sightings(window.game().view(), false) {
        let clear = |at: Vec2| (at - view.centre_of(seen.at)).abs().max_element() > view.cell_size / 2.0;
        assert!(labels.iter().all(|(_, at)| clear(*at)), "{labels:?}");
    }
}

#[test]
fn a_sleeper_is_drawn_when_out_of_sight() {
    let mut window = TestWindow::playing(
        "(legend: {'O': Monster(kind: \"ogre\", state: \"asleep\")})\n@......O\n.#######\n.#######",
    );
    for _ in 0..2 {
        window.send(Command::Move(Direction::South));
    }
    assert!(sighting::sightings(window.game().view(), false).is_empty());
    assert!(texts(&mut window).iter().any(|(text, _)| text == "O"));
}

#[test]
fn a_menu_opened_in_a_fight_keeps_to_the_side_panel() {
    for command in [Command::Use, Command::Throw, Command::Inventory, Command::Back] {
        let mut window = TestWindow::open(options());
        window.send(command);
        settle(&mut window);
        let world = window.world_mut();
        let mut sheets = world.query_filtered::<(&BackgroundColor, &Children), With<DespawnOnExit<Screen>>>();
        let (dimming, sheet) = sheets.single(world).unwrap();
        let sheet = world.get::<Node>(sheet[0]).unwrap();
        let beside = sidebar_width(Mode::Run, world.resource());
        assert_eq!(
            (dimming.0.alpha(), sheet.right, sheet.width),
            (0.0, px(GAP), px(beside - 2.0 * GAP)),
            "{command:?}"
        );
    }
}

#[test]
fn sprites_are_large_and_the_view_leans_to_show_a_monster_in_sight() {
    let mut rows = vec!["..."; 41];
    (rows[20], rows[11]) = (".@.", ".z.");
    let mut window = TestWindow::playing(&rows.join("\n"));
    settle(&mut window);
    let view = window.get::<Viewport>();
    assert_eq!((view.cell_size, sighting::sightings(window.game().view(), false).len()), (48.0, 1));
    assert!(view.shows(Cell::new(1, 10)) && view.shows(Cell::new(1, 21)));
}

#[test]
fn a_frame_does_no_more_for_the_monsters_off_screen() {
    let cost = |far_off: usize| {
        let mut rows = vec![".".repeat(300); 100];
        rows[3].replace_range(3..9, "@....z");
        for row in rows.iter_mut().take(far_off / 100) {
            row.replace_range(200.., &"z".repeat(100));
        }
        let mut window = TestWindow::playing(&rows.join("\n"));
        for label in [Update.intern(), PostUpdate.intern()] {
            // Allocations are counted by thread.
            window.edit_schedule(label, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
        }
        let frames = |window: &mut TestWindow| {
            window.world_mut().resource_mut::<crate::window::run::CurrentGame>().set_changed();
            for x in 4..9 {
                window.point_at(crate::field::Cell::new(x, 3));
            }
        };
        frames(&mut window);
        allocation_counter::measure(|| frames(&mut window)).bytes_total
    };
    let (few, many) = (cost(0), cost(10_000));
    assert!(many < few + few / 10, "{few} bytes, and then {many}");
}
