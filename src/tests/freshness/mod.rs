//! Every map that a monster reads equals one filled from scratch on the whole level.
//!
//! Two systems are added to the turn, just before the transitions and just before the acts. They
//! find each map's goals in the world for themselves, and keep nothing from one turn to the next.

mod truth;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;

use self::truth::{FreshGrids, Truth};
use crate::attractors::{Motive, Motives, Term, Wants, WayGrids, aim, want_for, waypoint_set, waypoints};
use crate::dungeon::{Ground, Level, Terrain, TerrainId, View, flight, stream};
use crate::field::{Cell, Distance, Field, Goal, Grid, Moves, Scan};
use crate::game::Game;
use crate::player::{Action, Direction};
use crate::populate::Setup;
use crate::rules::{Builtin, Effect, ItemSet, LayerSet, MapId, Rules, Selector, WayId};
use crate::steering::{Commitment, Maps, SteeringSystems, Target, Weights};
use crate::world::{
    ActiveRules, Clock, Creature, CreatureId, CreaturePartsReadOnly, Crowd, CurrentSituation, Floor,
    Identity, Monster, Noises, Pack, Phase, Playing, Position, Turn, handling,
};

const UNREACHABLE: i64 = i64::MAX;

/// What was compared, so that a test can tell that it compared enough.
#[derive(Resource, Default)]
struct Tally {
    maps: BTreeSet<(MapId, bool)>,
    far: u32,
}

fn compare_what_conditions_read(
    truth: Truth,
    round: Res<crate::world::Round>,
    alert: Query<Entity, Without<crate::world::Resting>>,
    mut tally: ResMut<Tally>,
) {
    let (mut grids, monsters) = (FreshGrids::new(), truth.monsters.iter_many(alert));
    for (parts, ..) in monsters.filter(|(parts, ..)| round.includes(parts.who.id)) {
        let world = truth.current.situation();
        let monster = Creature::new(parts, &truth.rules).as_monster().unwrap();
        let (state, hearing) = (monster.state, monster.kind.hearing);
        let ear =
            (Monster { way: truth.rules.game.sound.id, ..monster }, (Builtin::Noise.id(), Some(hearing)));
        let consulted = state.consults.iter().map(|&consulted| (monster, consulted));
        for (monster, (map, range)) in consulted.chain((state.listens && hearing > 0).then_some(ear)) {
            let is_place = !truth.rules[map].is_creature();
            let redirected = monster.effects.redirection(map, &truth.rules).filter(|_| is_place);
            let map = redirected.map_or(map, |(_, to)| to);
            let (mut want, mut motive) = (want_for(map), Motive::of(map));
            aim(&mut want, &mut motive, &monster, &world);
            let term = Term { want: range.map_or(want, |steps| want.within(steps)), motive };
            truth.compare(&monster, (term, 0), (monster.at, 0), &mut grids, &mut tally);
        }
    }
}

fn compare_what_wants_read(truth: Truth, mut tally: ResMut<Tally>) {
    let mut grids = FreshGrids::new();
    for (parts, weights, motives, commitment) in &truth.monsters {
        let monster = Creature::new(parts, &truth.rules).as_monster().unwrap();
        let places = commitment.stalled_at().map(|cell| (cell, 0)).into_iter();
        for place in places.chain([(monster.at, 1)]) {
            for term in (Wants { weights, motives }).iter() {
                let rule = term.motive.rule.map(|place| &monster.state.wants[usize::from(place)]);
                let near = rule.and_then(|rule| rule.near).map_or(0, |near| near.0);
                truth.compare(&monster, (term, near), place, &mut grids, &mut tally);
            }
        }
    }
}

/// Brings about what few levels have by themselves: arrows, potions, food, torches, bones, musk, routes,
/// guards, a wading player, and a reason to take revenge.
fn stir_things_up(mut stage: crate::world::Stage) {
    let (turn, player) = (stage.clock.turn, stage.crowd.player_at());
    let id = crate::world::CreatureId(turn / 5 % 16);
    if let Some(mut creature) = stage.creature_mut(id)
        && turn % 5 == 1
    {
        creature.memory.attacked = Some((player, turn));
        creature.effects.grant(Effect::new("Prey"), 12);
        creature.effects.grant(Effect::new("Guarding"), 6);
        creature.effects.grant(Effect::new("Snared"), 4);
        creature.memory.attacker =
            Some(if turn % 2 == 0 { CreatureId::PLAYER } else { CreatureId((id.0 + 1) % 16) });
        creature.memory.quarry = creature.memory.attacker;
        creature.memory.seen_on = Some(turn);
        creature.notes.route = vec![player, creature.at.0];
        let at = creature.at.0;
        for item in ["arrow", "healing potion", "ration", "torch", "stone", "corpse"]
            .map(|name| stage.rules.item_named(name).unwrap())
        {
            handling::put_down(&mut stage, id, at, crate::world::Stack::one(item));
        }
        if stage.ground.id(player) == TerrainId::FLOOR {
            stage.ground.edit(player, Terrain::Water);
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
        let terrain =
            rules.terrain_named(["oil", "ice", "web", "brazier", "bones"][turn as usize / 5 % 5]).unwrap();
        if let Some(cell) = beside {
            stage.ground.edit(cell, terrain);
        }
    }
}

/// Plays at random, with idle frames between turns, and goes down a level after each `spell`.
fn play(rules: &Rules, setup: Setup, spells: &[u32], tally: Tally) -> Tally {
    let mut game = Game::new(rules, setup.invulnerable(true)).unwrap();
    game.world_mut().insert_resource(tally);
    let checks = (
        compare_what_conditions_read.after(Phase::ConditionMaps).before(Phase::Transitions),
        compare_what_wants_read.after(SteeringSystems::Score).before(Phase::Acts),
    );
    game.world_mut()
        .resource_mut::<Schedules>()
        .add_systems(Turn, checks.run_if(resource_equals(Playing(true))));
    game.world_mut().resource_mut::<Schedules>().add_systems(
        Turn,
        stir_things_up
            .run_if(|round: Res<crate::world::Round>, playing: Res<Playing>| playing.0 && round.is_first())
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
            // As a rewind does. It drops every goal, and each must be found again though nothing has changed.
            if game.turn().is_multiple_of(23) {
                game.enter(rules.clone(), game.snapshot());
            }
            for _ in 0..dice.random_range(0..4) {
                game.world_mut().clear_trackers();
            }
        }
        // One who has been knocked down a chasm has gone down already.
        if game.depth() > depth {
            continue;
        }
        while game.view().me().is_dazed() {
            game.act(Action::Wait).unwrap();
        }
        let at = game.view().player_at();
        game.world_mut().resource_mut::<Ground>().edit(at, Terrain::Stairs);
        let key = game.view().rule_set().item_named("seal").unwrap();
        let player =
            game.view().get::<crate::world::Crowd>().entity(crate::world::CreatureId::PLAYER).unwrap();
        game.world_mut().get_mut::<crate::world::Carried>(player).unwrap().add(crate::world::Stack::one(key));
        game.act(Action::Descend).unwrap();
        assert_eq!(game.depth(), depth + 1);
    }
    game.world_mut().remove_resource().unwrap()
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
fn maps_that_are_sought_or_fled_in_turn_are_fresh() {
    let tally =
        play(&rules_with_samplers(), Setup::new(1).depth(3).monsters(16), &[100, 10], Tally::default());
    assert!(tally.maps.len() > 40, "only {} maps were read", tally.maps.len());
}

#[test]
#[ignore = "takes a minute to come round to every map"]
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
fn maps_to_far_places_are_fresh_though_they_are_searched_or_cropped() {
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
    assert!(tally.far > 100, "only {} readings were far from their place", tally.far);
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
    for _ in 0..12 {
        game.act(Action::Wait).unwrap();
    }
    assert!(!share(&game));
    let tally = play(&rules, Setup::new(1).level(level), &[60], Tally::default());
    assert!(tally.maps.contains(&(Builtin::Player.id(), false)));
}
