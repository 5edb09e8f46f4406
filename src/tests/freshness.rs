//! Every map that a monster reads equals one filled from scratch on the whole level.
//!
//! Two systems are added to the turn, just before the transitions and just before the acts. They
//! find each map's goals in the world for themselves, and keep nothing from one turn to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;

use crate::attractors::{MapWant, Reader, WayGrids, waypoint_set, waypoints};
use crate::dungeon::{Ground, Level, Terrain, TerrainId, View, flight, stream};
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Scan};
use crate::game::Game;
use crate::mind::Mind;
use crate::player::{Action, Direction};
use crate::populate::Setup;
use crate::rules::LayerSet;
use crate::rules::{Builtin, Effect, ItemSet, MapId, Rules, Selector, WayId};
use crate::steering::{Commitment, Maps, SteeringSystems, Target, Want, Weights};
use crate::world::{
    ActiveRules, ActorId, Being, BodyReadOnly, Clock, Crowd, Floor, Noises, Onlooker, Pack, Phase, Playing,
    Position, Turn, Who,
};

const UNREACHABLE: i64 = i64::MAX;

/// What was compared, so that a test can tell that it compared enough.
#[derive(Resource, Default)]
struct Tally {
    maps: BTreeSet<(MapId, bool)>,
    cropped: u32,
}

#[derive(SystemParam)]
struct Truth<'w, 's> {
    rules: Res<'w, ActiveRules>,
    clock: Res<'w, Clock>,
    ground: Res<'w, Ground>,
    floor: Res<'w, Floor>,
    noises: Res<'w, Noises>,
    crowd: Res<'w, Crowd>,
    maps: Maps<'w>,
    onlooker: Onlooker<'w, 's>,
    ways: Res<'w, WayGrids>,
    equipped: Res<'w, crate::world::Equipped>,
    player: Single<'w, 's, BodyReadOnly, With<crate::world::Player>>,
    creatures: Query<'w, 's, (&'static Who, &'static Position)>,
    monsters:
        Query<'w, 's, (BodyReadOnly, &'static Mind, &'static Weights, &'static Commitment, &'static Pack)>,
}

/// One pass's grids, each made from the terrain as it is now.
type FreshGrids = BTreeMap<WayId, Grid>;

impl Truth<'_, '_> {
    fn place_of(&self, wanted: impl Fn(&Who) -> bool) -> Vec<Cell> {
        self.creatures.iter().filter(|(who, _)| wanted(who)).map(|(_, at)| at.0).collect()
    }

    fn player(&self) -> Cell {
        self.place_of(|who| *who == Who::PLAYER)[0]
    }

    fn items(&self, set: &ItemSet) -> Vec<Goal> {
        let wanted = self.floor.loose().filter(|(_, stack)| set.contains(stack.item));
        wanted.map(|(cell, stack)| Goal::new(cell, self.rules[stack.item].start(stack.count))).collect()
    }

    fn layer_goals(&self, set: LayerSet, slope: bool) -> Vec<Goal> {
        let layers = &self.onlooker.layers;
        let amount = |cell| {
            layers.thick_at(cell, set, &self.rules).map(|layer| layers.amount(layer, cell)).sum::<u32>()
        };
        let cells = self.ground.area().cells();
        if slope {
            let near = cells
                .filter(|&cell| amount(cell) > 0 || self.ground.beside(cell).any(|near| amount(near) > 0));
            return near.map(|cell| Goal::new(cell, -Distance::steps(amount(cell) as i32))).collect();
        }
        let open = cells.filter(|&cell| self.ground.at(cell) != Terrain::Wall);
        let (inside, outside): (Vec<Cell>, Vec<Cell>) =
            open.partition(|&cell| amount(cell) > 0 && !self.ground.at(cell).is_solid());
        let mut way_out = Field::new();
        way_out.fill(&self.ground.air(Moves::Eight), outside.into_iter().map(Goal::at));
        inside
            .into_iter()
            .map(|cell| {
                Goal::new(cell, way_out.get(cell).map_or(Distance::ZERO, |steps| Distance::steps(1) - steps))
            })
            .collect()
    }

    /// The goals, and the cells that the map leaves out.
    fn goals(&self, reader: &Reader, pack: Pack, want: Want, grid: &Grid) -> (Vec<Goal>, Vec<Cell>) {
        let (map, player) = (&self.rules[want.map()], self.player());
        let all = |test: &dyn Fn(Cell) -> bool| {
            self.ground.area().cells().filter(|&cell| test(cell)).map(Goal::at).collect::<Vec<_>>()
        };
        let terrain = |terrain: TerrainId| all(&|cell| self.ground.is_a(self.ground.id(cell), terrain));
        let stands = |cell| grid.tile(cell).cost().is_some();
        let view = |range| View::new(&self.ground, player, range);
        let (world, eyes) = (reader.world, reader.world.being(ActorId::PLAYER).unwrap());
        let far = view(self.rules.farthest_sight());
        let seen = |cell: Cell| far.shows(cell) && cell.steps_to(player) <= world.sight_of_cell(&eyes, cell);
        let side = |id: ActorId| self.crowd.side(id).unwrap();
        let foes_of = |id: ActorId| {
            self.place_of(|who| who.id != id && self.rules.sides.are_hostile(side(id), side(who.id)))
        };
        let is_marked = |cell| {
            self.onlooker.beings().filter_map(|it| it.wind_up()).any(|(_, it)| it.marked.contains(&cell))
        };
        let goals = match map.name.as_str() {
            "shot" | "safety" if want.target() == Target::Nothing => Vec::new(),
            "shot" | "safety" if let Target::Place(cell) = want.target() => vec![Goal::at(cell)],
            "quarry" => {
                self.place_of(|who| Some(who.id) == reader.memory.quarry).into_iter().map(Goal::at).collect()
            }
            "foes" => foes_of(reader.who.id).into_iter().map(Goal::at).collect(),
            "rally" if side(reader.who.id) != side(ActorId::PLAYER) => Vec::new(),
            "rally" => vec![Goal::at(reader.notes.post.unwrap_or(player))],
            "route" => reader.notes.route.iter().take(1).copied().map(Goal::at).collect(),
            "behind" => reader.memory.heading.iter().map(|&heading| Goal::at(reader.at - heading)).collect(),
            "marked" => all(&is_marked),
            "unmarked" => all(&|cell| stands(cell) && !is_marked(cell)),
            "line_of_fire" => {
                let range = self.equipped.longest_range(self.player.carried, &self.rules);
                let targets = foes_of(ActorId::PLAYER)
                    .into_iter()
                    .filter(|&at| at.steps_to(player) <= range && seen(at));
                targets
                    .flat_map(|at| flight(&self.ground, player, at).filter(move |&cell| cell != at))
                    .map(Goal::at)
                    .collect()
            }
            "gold" | "food" if reader.effects.has(Effect::WISE) => Vec::new(),
            "player" => vec![Goal::at(player)],
            "gold" | "potions" | "food" | "ammo" => self.items(&map.items),
            "unwatched_gold" => {
                return (self.items(&map.items), far.cells().filter(|&cell| seen(cell)).collect());
            }
            "lava" => terrain(Terrain::Lava.into()),
            "stairs" => terrain(Terrain::Stairs.into()),
            "traps" => terrain(Terrain::Trap.into()),
            "noise" => {
                self.noises.iter().map(|it| Goal::new(it.at, -Distance::steps(it.loudness as i32))).collect()
            }
            "last_seen" => reader.memory.last_seen.into_iter().map(Goal::at).collect(),
            "lair" => vec![Goal::at(reader.memory.lair)],
            "leader" => {
                self.place_of(|who| pack == Pack::Follows(who.id)).into_iter().map(Goal::at).collect()
            }
            "cover" => all(&|cell| stands(cell) && !seen(cell)),
            "shot" => {
                let range = reader.kind.shot_range();
                let view = view(range.most);
                let clear = |cell| {
                    !self.ground.at(cell).is_solid()
                        && flight(&self.ground, cell, player).last() == Some(player)
                };
                all(&|cell| {
                    range.contains(cell.steps_to(player)) && stands(cell) && view.shows(cell) && clear(cell)
                })
            }
            "wander" => waypoints(&self.clock, &self.ground).swap_remove(waypoint_set(reader) as usize),
            "attacker" => reader.memory.attacked.iter().map(|&(from, _)| Goal::at(from)).collect(),
            "safety" => {
                let range = self.equipped.longest_range(self.player.carried, &self.rules) + 1;
                let hit = |cell| cell == player || flight(&self.ground, player, cell).last() == Some(cell);
                all(&|cell| stands(cell) && !(cell.steps_to(player) <= range && hit(cell)))
            }
            "kin" => {
                let kin = self
                    .place_of(|who| who.id != reader.who.id && who.kind == self.crowd.kind(reader.who.id));
                kin.into_iter().map(Goal::at).collect()
            }
            _ => {
                assert!(!map.goals.is_empty(), "this test does not know the goals of {}", map.name);
                let of = |selector: &Selector| match selector {
                    Selector::Item(set) => self.items(&set.id),
                    Selector::Terrain(wanted) => terrain(wanted.id),
                    Selector::Layer(set) => self.layer_goals(set.id, map.slope),
                    who => {
                        let viewer = crate::world::Viewer { side: side(reader.who.id), me: None };
                        let picked =
                            |it: &Being| it.who != reader.who && reader.world.matches(viewer, who, it);
                        self.onlooker.beings().filter(picked).map(|it| Goal::at(it.at)).collect()
                    }
                };
                let goals = map.goals.iter().flat_map(|rule| {
                    of(&rule.of).into_iter().map(|goal| Goal::new(goal.cell, goal.start + rule.start.0))
                });
                goals.collect()
            }
        };
        (goals, Vec::new())
    }

    fn fresh(&self, reader: &Reader, pack: Pack, want: Want, grid: &Grid) -> Field {
        let (goals, avoided) = self.goals(reader, pack, want, grid);
        let (own, threat) = (&self.rules[reader.way], &self.rules[self.rules.game.player.moves.id]);
        let pursuit =
            self.ground.grid(Moves::Eight, |terrain| match (own.crosses(terrain), threat.crosses(terrain)) {
                (false, _) => own.tile(terrain),
                (true, true) => threat.tile(terrain),
                (true, false) => crate::field::Tile::FLOOR,
            });
        let bounds = match (want.flight(), want.target()) {
            (Some(_), Target::Place(centre) | Target::GoalsBut(_, centre)) if grid.area().len() > 10_000 => {
                Area::around(centre, 32)
            }
            _ => grid.area(),
        };
        let mut field = Field::new();
        match self.rules[want.map()].slope {
            true => field.assign(grid, &goals),
            false => field.fill_with(
                if want.flight().is_some() { &pursuit } else { grid },
                goals,
                Scan::new().avoid(&avoided).within(bounds),
            ),
        }
        let Some(coefficient) = want.flight() else { return field };
        let player = [self.player()];
        let mut reach = player[0].neighbours().to_vec();
        reach.retain(|&cell| self.ground.adjoins(player[0], cell));
        let threat = self.rules[want.map()].hunts_player.then(|| Scan::new().avoid(&player).toll(&reach));
        let mut flight = Field::new();
        flight.flee_with(grid, &field, coefficient, threat.unwrap_or_default());
        flight
    }

    /// Compares what can be read in `moves` steps from `at`.
    fn compare(
        &self,
        (reader, pack): (&Reader, Pack),
        (want, near): (Want, u32),
        (at, moves): (Cell, i32),
        grids: &mut FreshGrids,
        tally: &mut Tally,
    ) {
        let way = &self.rules[reader.way];
        let grid =
            grids.entry(reader.way).or_insert_with(|| self.ground.grid(Moves::Eight, |it| way.tile(it)));
        let fresh = self.fresh(reader, pack, want, grid);
        let is_leader = want.map() == Builtin::Leader.id() && want.flight().is_none();
        let flat = 100 * i64::from(if is_leader { 3 } else { near });
        let expected = |cell| {
            let value = fresh.get(cell).map(Distance::to_hundredths);
            value.map_or(UNREACHABLE, |value| if flat > 0 { (value - flat).max(0) } else { value })
        };
        let read = |cell| {
            let crowd = self.crowd.around(reader.who.id);
            let maps = self.maps.reader(Entity::PLACEHOLDER, self.ways.of(reader.way), &crowd);
            maps.value(&want, cell).map_or(UNREACHABLE, Distance::to_hundredths)
        };
        let in_range = want.range().map_or(UNREACHABLE, |range| i64::from(range) * 100 + 1);
        // A want with no range is left out where it has no value.
        let moves = if want.range().is_none() && expected(at) == UNREACHABLE { 0 } else { moves };
        let mut cells = BTreeSet::from([at]);
        for step in 0..=moves + moves.min(1) {
            // One step farther, a blocked monster asks only whether the map goes on falling.
            let cap = if step > moves { in_range.min(expected(at)) } else { in_range };
            for &cell in &cells {
                let (name, Clock { seed, depth, turn }) = (&self.rules[want.map()].name, *self.clock);
                assert_eq!(
                    read(cell).min(cap),
                    expected(cell).min(cap),
                    "{name} {want:?} at {cell}, for a {} at {at}; seed {seed}, depth {depth}, turn {turn}",
                    reader.kind.name,
                );
            }
            cells = cells.iter().flat_map(|&cell| grid.exits(cell).chain([cell])).collect();
        }
        if expected(at) != UNREACHABLE {
            tally.maps.insert((want.map(), want.flight().is_some()));
            tally.cropped +=
                u32::from(want.map() == Builtin::Lair.id() && read(reader.memory.lair) == UNREACHABLE);
        }
    }
}

fn compare_what_conditions_read(truth: Truth, round: Res<crate::world::Round>, mut tally: ResMut<Tally>) {
    let mut grids = FreshGrids::new();
    for (body, mind, _, _, &pack) in truth.monsters.iter().filter(|(body, ..)| round.includes(body.who.id)) {
        let world = truth.onlooker.situation();
        let reader = Reader::new(Being::new(body, &truth.rules), &world).unwrap();
        let (state, hearing) = (reader.kind.state(mind.state), reader.kind.hearing);
        let mut listener = reader;
        listener.way = truth.rules.game.sound.id;
        let ear = (listener, (Builtin::Noise.id(), Some(hearing)));
        let consulted = state.consults.iter().map(|&consulted| (reader, consulted));
        for (reader, (map, range)) in consulted.chain((state.listens && hearing > 0).then_some(ear)) {
            let want = reader.probe(map, range);
            truth.compare((&reader, pack), (want, 0), (reader.at, 0), &mut grids, &mut tally);
        }
    }
}

fn compare_what_wants_read(truth: Truth, mut tally: ResMut<Tally>) {
    let mut grids = FreshGrids::new();
    for (body, mind, weights, commitment, &pack) in &truth.monsters {
        let world = truth.onlooker.situation();
        let reader = Reader::new(Being::new(body, &truth.rules), &world).unwrap();
        let places = commitment.stalled_at().map(|cell| (cell, 0)).into_iter();
        for place in places.chain([(reader.at, 1)]) {
            for &want in weights.iter() {
                let rule = reader.kind.state(mind.state).wants.get(crate::attractors::MapWant::number(&want));
                let near = rule.and_then(|rule| rule.near).map_or(0, |near| near.0);
                truth.compare((&reader, pack), (want, near), place, &mut grids, &mut tally);
            }
        }
    }
}

/// Brings about what few levels have by themselves: arrows, potions, musk, routes, and a reason to take revenge.
fn stir_things_up(mut stage: crate::world::Stage) {
    let (turn, player) = (stage.clock.turn, stage.crowd.player_at());
    let id = crate::world::ActorId(turn / 5 % 16);
    if let Some(mut body) = stage.body(id).filter(|_| turn % 5 == 1) {
        body.memory.attacked = Some((player, turn));
        body.effects.grant(Effect::new("Prey"), 12);
        body.memory.attacker = Some(if turn % 2 == 0 { ActorId::PLAYER } else { ActorId((id.0 + 1) % 16) });
        body.memory.quarry = body.memory.attacker;
        body.memory.seen_on = Some(turn);
        body.notes.route = vec![player, body.at.0];
        let at = body.at.0;
        for item in ["arrow", "healing potion"].map(|name| stage.rules.item_named(name).unwrap()) {
            stage.put_down(id, at, crate::world::Stack::one(item));
        }
        // Each layer in turn, and a terrain that tells fliers from walkers.
        let rules = stage.rules.clone();
        let layers: Vec<_> = rules.layers().filter(|(_, layer)| layer.shines.is_none()).collect();
        let (layer, definition) = layers[turn as usize / 5 % layers.len()];
        stage.layers.set(layer, at, definition.most.0.min(300));
        let beside = stage
            .ground
            .beside(at)
            .find(|&cell| stage.ground.id(cell) == TerrainId::FLOOR && stage.crowd.at(cell).is_none());
        let terrain = rules.terrain_named(["oil", "ice", "web", "brazier"][turn as usize / 5 % 4]).unwrap();
        beside.into_iter().for_each(|cell| stage.ground.edit(cell, terrain));
    }
}

/// Plays at random, with idle frames between turns, and goes down a level after each `spell`.
fn play(rules: &Rules, setup: Setup, spells: &[u32], tally: Tally) -> Tally {
    let mut game = Game::new(rules, setup.invulnerable(true)).unwrap();
    game.view.world.insert_resource(tally);
    let checks = (
        compare_what_conditions_read.after(Phase::ConditionMaps).before(Phase::Transitions),
        compare_what_wants_read.after(SteeringSystems::Score).before(Phase::Acts),
    );
    game.view
        .world
        .resource_mut::<Schedules>()
        .add_systems(Turn, checks.run_if(resource_equals(Playing(true))));
    game.view.world.resource_mut::<Schedules>().add_systems(
        Turn,
        stir_things_up
            .run_if(|round: Res<crate::world::Round>| round.is_first())
            .after(Phase::Player)
            .before(Phase::Senses),
    );
    let mut dice = stream(game.hash(), "test", 0u32);
    for &turns in spells {
        let (end, depth) = (game.turn() + turns, game.depth());
        while game.turn() < end {
            let (at, direction) = (game.view().player_at(), Direction::ALL[dice.random_range(0..8)]);
            let action = match (dice.random_range(0..20), game.report().player.carries.pop()) {
                (0, Some(item)) => Action::Throw(item.kind, at + direction.step() + direction.step()),
                (1..=3, _) => Action::Close(direction),
                (4, _) => Action::Wait,
                (5..=9, _) => Action::Move(direction),
                _ => Action::Explore,
            };
            // A refused action is no turn, and the next roll tries another.
            _ = game.act(action);
            (0..dice.random_range(0..4)).for_each(|_| game.view.world.clear_trackers());
        }
        let at = game.view().player_at();
        game.view.world.resource_mut::<Ground>().edit(at, Terrain::Stairs);
        let key = game.view().rule_set().item_named("seal").unwrap();
        let player = game.view().get::<crate::world::Crowd>().entity(crate::world::ActorId::PLAYER).unwrap();
        game.view.world.get_mut::<crate::world::Carried>(player).unwrap().add(crate::world::Stack::one(key));
        game.act(Action::Descend).unwrap();
        assert_eq!(game.depth(), depth + 1);
    }
    game.view.world.remove_resource().unwrap()
}

/// The shipped rules, a declared map, and kinds that seek and flee each map in turn.
fn rules_with_samplers() -> Rules {
    let folder = tempfile::tempdir().unwrap();
    let write = |inner: &str, name: &str, text: &str| {
        fs::create_dir_all(folder.path().join(inner)).unwrap();
        fs::write(folder.path().join(inner).join(name).with_extension("ron"), text).unwrap();
    };
    let goals =
        r#"(of: Player, start: 3), (of: Item("gold")), (of: Terrain("closed_door")), (of: Monster("flier"))"#;
    write("attractors", "mix", &format!("(name: \"mix\", goals: [{goals}])"));
    let shipped = Rules::shipped();
    let maps: Vec<&str> = shipped.0.maps.iter().map(|map| map.name.as_str()).chain(["mix"]).collect();
    let (mut states, mut transitions) = (String::new(), String::new());
    for state in 0..maps.len() * 2 {
        let (map, other, next) =
            (maps[state / 2], maps[(state + 5) % maps.len()], (state + 1) % (maps.len() * 2));
        let weight = format!("{}{}", [1, -1][state % 2], if map == "kin" { ", range: 4" } else { "" });
        states += &format!(
            r#""{state}": (acts: [UseAny], wants: [(map: "{map}", weight: {weight}), (map: "{other}", weight: 0.4, range: 5)]),"#
        );
        transitions += &format!(
            r#"(from: ["{state}"], to: "{next}", when: [InStateFor(3), Any([InStateFor(5), Within("{map}", 2)])]),"#
        );
    }
    for (number, way) in ["walker", "flier", "beast", "wary"].into_iter().enumerate() {
        let (start, speed) = (number * maps.len() / 2, 70 + 60 * number);
        let body = format!(
            r#"name: "{way}", glyph: '{number}', moves: "{way}", speed: {speed}, health: 999, tags: ["brute", "runt"], side: "{}",
            abilities: {{"mark": (who: Anyone, range: (2, 6), wind_up: 2, radius: 1, cooldown: 15, outcomes: [Noise(1)])}}"#,
            ["dungeon", "adventurers", "dungeon", "ghouls"][number]
        );
        let mind = format!(r#"start: "{start}", states: {{{states}}}, transitions: [{transitions}]"#);
        write("monsters", way, &format!("({body}, spawns: (frequency: 1000), {mind})"));
    }
    let homing = r#"states: {"home": (wants: [(map: "lair", weight: 1), (map: "last_seen", weight: 0.3)])}"#;
    write("monsters", "homer", &format!("(name: \"homer\", glyph: 'h', {homing})"));
    write("monsters", "racer", r#"(name: "racer", extends: "homer", speed: 250)"#);
    Rules::load(folder.path()).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn the_shipped_monsters_read_fresh_maps_at_every_depth() {
    let tally = [1, 4, 7].into_iter().fold(Tally::default(), |tally, depth| {
        play(&Rules::shipped(), Setup::new(depth.into()).depth(depth), &[150, 100, 50], tally)
    });
    for map in [Builtin::Player, Builtin::Gold, Builtin::LastSeen] {
        assert!(tally.maps.contains(&(map.id(), false)), "{map:?} was never read");
    }
}

#[test]
fn every_map_is_fresh_whether_it_is_sought_or_fled() {
    let rules = rules_with_samplers();
    let tally = (1..=4).fold(Tally::default(), |tally, seed| {
        play(&rules, Setup::new(seed).depth(3).monsters(16), &[300, 40], tally)
    });
    // `kin` must have a range, and so has no flee map.
    let read = |map| [false, map != Builtin::Kin.id()].iter().all(|&flee| tally.maps.contains(&(map, flee)));
    let unread = rules.0.maps().filter(|(id, _)| !read(*id));
    assert_eq!(unread.map(|(_, map)| map.name.as_str()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn maps_to_far_places_are_fresh_where_they_are_cropped() {
    let mut text = String::from(
        r#"(legend: {
            'a': Monster(kind: "homer", lair: (1, 1), last_seen: (148, 1)),
            'b': Monster(kind: "homer", lair: (1, 1)),
            'c': Monster(kind: "racer", lair: (148, 88), last_seen: (1, 1)),
        })"#,
    );
    for y in 0..90 {
        text.push('\n');
        text.extend((0..150).map(|x| match (x, y) {
            (75, 45) => '@',
            (145, 85) | (141, 3) => 'a',
            (146, 85) => 'b',
            (3, 3) | (4, 85) => 'c',
            (71, 41) => '0',
            (72, 41) => '1',
            _ if x % 30 == 20 && y % 25 == 7 => '+',
            _ if x % 30 == 20 => '#',
            _ => [['.', '.', '$'], ['=', '~', '.']][y % 2].get((x * 7 + y * 13) % 41).copied().unwrap_or('.'),
        }));
    }
    let setup = Setup::new(1).level(Level::parse("large", &text).unwrap());
    let tally = play(&rules_with_samplers(), setup, &[150, 10], Tally::default());
    assert!(tally.cropped > 100, "only {} readings were of a cropped map", tally.cropped);
}

#[test]
fn fliers_and_walkers_part_ways_when_a_bridge_burns() {
    let text = r##"(layers: [("fire", (7, 2), 5)], legend: {'z': Monster(kind: "zombie"), 'v': Monster(kind: "flier", state: "0")})
.......#..........
"""""""#"""""..z..
@"""""---""""""..v
"""""""#"""""..1..
.................."##;
    let (rules, level) = (rules_with_samplers(), Level::parse("bridge", text).unwrap());
    let mut game = Game::new(&rules, Setup::new(1).level(level.clone()).invulnerable(true)).unwrap();
    let flier = rules.0[rules.0.kind_named("flier").unwrap()].way;
    let share = |game: &Game| {
        game.view().get::<WayGrids>().of(flier)
            == game.view().get::<WayGrids>().of(rules.0.game.player.moves.id)
    };
    assert!(share(&game));
    (0..12).for_each(|_| game.act(Action::Wait).unwrap());
    assert!(!share(&game));
    let tally = play(&rules, Setup::new(1).level(level), &[60], Tally::default());
    assert!(tally.maps.contains(&(Builtin::Player.id(), false)));
}
