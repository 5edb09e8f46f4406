//! The steering plugin, as a stranger's game uses it.

mod crowds;
mod ground;
mod maps;
mod mishaps;
mod passing;
#[cfg(feature = "window")]
mod personalities;
#[cfg(feature = "game")]
mod random_worlds;
mod real_time;
#[cfg(feature = "tilemap")]
mod tilemap;
mod wants;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use downhill::field::{Cell, Grid, Moves, Tile};
use downhill::steering::prelude::*;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Gold;

/// Run by hand, with idle frames between, as a turn-based game would.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Turn;

struct Yard {
    app: App,
    /// In reading order.
    agents: Vec<Entity>,
}

fn grid_of(text: &str) -> Grid {
    let rows: Vec<&[u8]> = text.split_whitespace().map(str::as_bytes).collect();
    Grid::from_fn(rows[0].len() as u32, rows.len() as u32, Moves::Eight, |cell| {
        if rows[cell.y as usize][cell.x as usize] == b'#' { Tile::WALL } else { Tile::FLOOR }
    })
}

fn to(x: i32, y: i32) -> [Want; 1] {
    [Want::of::<Gold>(1.0).to(Target::Place(Cell::new(x, y)))]
}

fn walk(mut agents: Query<(&mut Position, &NextStep)>) {
    for (mut at, next) in &mut agents {
        at.set_if_neq(Position(next.0.unwrap_or(at.0)));
    }
}

impl Yard {
    /// `@` is the hero, `$` gold and `0` a boulder. The letters from `a` are agents with these wants.
    fn new(text: &str, minds: &[&[Want]]) -> Self {
        let mut app = App::new();
        app.add_plugins(SteeringPlugin::new(Turn)).add_attractor::<Hero>().add_attractor::<Gold>();
        app.insert_resource(Grids::new(grid_of(text))).add_systems(Turn, walk.in_set(SteeringSystems::Move));
        let mut agents = Vec::new();
        for (row, y) in text.split_whitespace().zip(0..) {
            for (glyph, x) in row.bytes().zip(0..) {
                let (world, at) = (app.world_mut(), Position(Cell::new(x, y)));
                match glyph {
                    b'@' => _ = world.spawn((at, Hero, Solid)),
                    b'$' => _ = world.spawn((at, Gold)),
                    b'0' => _ = world.spawn((at, Solid)),
                    b'a'..=b'z' => {
                        agents.push(world.spawn((at, Weights(minds[usize::from(glyph - b'a')].into()))).id())
                    }
                    _ => {}
                }
            }
        }
        Self { app, agents }
    }

    fn play(&mut self, rounds: u32) -> &mut Self {
        for _ in 0..rounds {
            for _ in 0..3 {
                self.app.update();
            }
            self.app.world_mut().run_schedule(Turn);
        }
        self
    }

    fn at(&self, agent: usize) -> (i32, i32) {
        let cell = self.app.world().get::<Position>(self.agents[agent]).unwrap().0;
        (cell.x, cell.y)
    }

    fn agent(&mut self, agent: usize) -> Mut<'_, Agent> {
        self.app.world_mut().get_mut(self.agents[agent]).unwrap()
    }

    fn first<A: Component>(&mut self) -> EntityWorldMut<'_> {
        let world = self.app.world_mut();
        let entity = world.query_filtered::<Entity, With<A>>().iter(world).next().unwrap();
        world.entity_mut(entity)
    }

    fn fills<A: Component>(&self) -> u64 {
        self.app.world().resource::<Attractor<A>>().fills()
    }

    fn grids(&mut self) -> Mut<'_, Grids> {
        self.app.world_mut().resource_mut()
    }
}

#[test]
fn it_imports_nothing_of_the_crate_but_field() {
    let mut open = vec![(std::path::PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src/steering")), 0)];
    while let Some((path, depth)) = open.pop() {
        if path.is_dir() {
            open.extend(path.read_dir().unwrap().map(|file| (file.unwrap().path(), depth + 1)));
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let mut imports = text.split("crate::").skip(1);
        assert!(imports.all(|rest| rest.starts_with("field") || rest.starts_with("steering")), "{path:?}");
        let out_of_the_module = "super::".repeat(depth + usize::from(!path.ends_with("mod.rs")));
        assert!(!text.split("pub mod prelude").next().unwrap().contains(&out_of_the_module), "{path:?}");
    }
}
