//! Personalities that come through the asset server.

use std::time::{Duration, Instant};

use bevy::asset::AssetLoadFailedEvent;

use super::*;

#[derive(Component)]
struct Health(f32);

const GOBLIN: &str = r#"(
    start: "loot",
    states: {
        "loot": (wants: [(map: "gold", weight: 1.0)]),
        "hunt": (wants: [(map: "player", weight: 1)]),
        "flee": (wants: [(map: "player", weight: -1.0, flee: 1.5)]),
    },
    transitions: [
        (to: "flee", when: [HealthBelow(0.3)]),
        (from: ["loot"], to: "hunt", when: [Any([Within("player", 2), All([Arrived("gold"), InStateFor(6)])])]),
        (from: ["flee"], when: [Not(Hurt)]),
    ],
)"#;

struct Studio {
    yard: Yard,
    folder: tempfile::TempDir,
}

impl Studio {
    fn new(rows: &str) -> Self {
        let (mut yard, folder) = (Yard::new(rows, &[&[]]), tempfile::tempdir().unwrap());
        let assets = AssetPlugin {
            file_path: folder.path().display().to_string(),
            watch_for_changes_override: Some(false),
            ..default()
        };
        yard.app
            .add_plugins((TaskPoolPlugin::default(), assets, PersonalityPlugin))
            .name_attractor::<Hero>("player");
        yard.app.add_condition("HealthBelow", |health: &Health, share: &f32| health.0 < *share);
        yard.app.add_condition("Hurt", |health: &Health, (): &()| health.0 < 1.0);
        Self { yard, folder }
    }

    /// Returns the complaint, if there is one.
    fn save(&mut self, text: impl AsRef<[u8]>) -> Option<String> {
        std::fs::write(self.folder.path().join("goblin.ron"), text).unwrap();
        let (world, began) = (self.yard.app.world_mut(), Instant::now());
        let server = world.resource::<AssetServer>().clone();
        world.resource_mut::<Messages<AssetLoadFailedEvent<PersonalityAsset>>>().clear();
        world.resource_mut::<Messages<AssetEvent<PersonalityAsset>>>().clear();
        let mut agent = world.entity_mut(self.yard.agents[0]);
        if agent.contains::<PersonalityHandle>() {
            server.reload("goblin.ron");
        } else {
            agent.insert((PersonalityHandle(server.load("goblin.ron")), Health(1.0)));
        }
        while began.elapsed() < Duration::from_secs(60) {
            self.yard.app.update();
            let world = self.yard.app.world_mut();
            if let Some(failure) =
                world.resource_mut::<Messages<AssetLoadFailedEvent<PersonalityAsset>>>().drain().next()
            {
                return Some(failure.error.to_string());
            }
            let is_new = |event| matches!(event, AssetEvent::Added { .. } | AssetEvent::Modified { .. });
            if world.resource_mut::<Messages<AssetEvent<PersonalityAsset>>>().drain().any(is_new) {
                return None;
            }
            std::thread::yield_now();
        }
        panic!("the file was never read");
    }

    fn after(&mut self, rounds: u32) -> (String, i32) {
        (
            self.yard.play(rounds).first::<CurrentState>().get::<CurrentState>().unwrap().name.clone(),
            self.yard.at(0).0,
        )
    }
}

#[test]
fn a_goblin_loots_hunts_and_flees_however_its_file_was_saved() {
    let windows = GOBLIN.replace('\n', "\r\n");
    let wide = Vec::from_iter(format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [GOBLIN.as_bytes(), format!("\u{feff}{windows}").as_bytes(), &wide] {
        let mut studio = Studio::new("@.....a..$..");
        assert_eq!(studio.save(bytes), None);
        assert_eq!([studio.after(6), studio.after(8)], [("loot".into(), 9), ("hunt".into(), 1)]);
        studio.yard.first::<Health>().insert(Health(0.2));
        assert_eq!(studio.after(1), ("flee".into(), 2));
        // It goes back to its first state, and on from there without losing a step.
        studio.yard.first::<Health>().insert(Health(1.0));
        assert_eq!(studio.after(1), ("hunt".into(), 1));
    }
}

#[test]
fn a_reload_takes_hold_in_the_same_state_and_a_bad_one_leaves_the_last_in_force() {
    let mut studio = Studio::new("@.a.......$.");
    studio.save(GOBLIN);
    assert_eq!(studio.after(1), ("hunt".into(), 1));
    let shy =
        GOBLIN.replace("weight: 1)", "weight: -1, range: 5)").replace("states: {", "states: {\"nap\": (),");
    assert_eq!((studio.save(shy), studio.after(2)), (None, ("hunt".into(), 3)));
    assert!(studio.save("(states: ").is_some());
    assert_eq!(studio.after(9), ("hunt".into(), 5));
}

#[test]
fn a_bad_file_is_told_its_line_and_the_nearest_name() {
    let deep = format!("{}Hurt{}", "Not(".repeat(5000), ")".repeat(5000));
    let cases = [
        (
            "\"gold\", weight",
            "\"glod\", weight",
            "goblin.ron:4:32: unknown map \"glod\"; did you mean \"gold\"?",
        ),
        ("Within(\"player\"", "Within(\"playr\"", ":10:50: unknown map \"playr\"; did you mean \"player\"?"),
        ("Not(Hurt)", "Not(Hrut)", ":11:37: unknown condition \"Hrut\"; did you mean \"Hurt\"?"),
        ("to: \"hunt\"", "to: \"hnut\"", ":10:30: unknown state \"hnut\"; did you mean \"hunt\"?"),
        ("flee: 1.5", "rnage: 2", "unknown field \"rnage\"; did you mean \"range\"?"),
        ("(0.3)", "(\"low\")", ":9:29: HealthBelow takes a number in brackets"),
        ("Not(Hurt)", "Not(Hurt(1))", "Hurt takes no brackets"),
        ("\"player\", 2", "\"player\"", "Within takes a map and a whole number"),
        ("map: \"gold\"", "map: “gold”", ":4:32: “ is a curly quote"),
        ("weight: 1.0", "weight: NaN", ":4:32: a weight is from -1000 to 1000"),
        ("start: \"loot\",", "", "`start` is missing"),
        ("\"hunt\": (", "\"loot\": (", "\"loot\" is given twice"),
        ("Not(Hurt)", &deep, "nested too deeply"),
    ];
    for (old, new, words) in cases {
        let complaint = Studio::new("@a").save(GOBLIN.replace(old, new)).unwrap_or_default();
        assert!(complaint.contains(words), "{complaint}");
    }
}

#[test]
fn one_file_sets_two_flocks_on_each_other_and_is_saved_with_its_agents() {
    let mut studio = Studio::new("a.a.......a");
    let file = r#"(start: "wait", states: {"wait": (), "fight": (wants: [(map: "foes", weight: 1)])},
        transitions: [(to: "fight", when: [Within("foes", 8)])])"#;
    assert_eq!(studio.save(file), None);
    let Yard { app, agents } = &mut studio.yard;
    let saved = SavedAgent::from(app.world_mut().query::<AgentToSave>().get(app.world(), agents[0]).unwrap());
    for (agent, x, flock) in [(1, 2, 0), (2, 10, 1)] {
        let mut copy = saved.clone();
        (copy.position.0.x, copy.agent.flock) = (x, flock);
        copy.apply(app.world_mut().entity_mut(agents[agent]));
    }
    studio.yard.play(12);
    assert_eq!([0, 1, 2].map(|agent| studio.yard.at(agent).0), [5, 6, 7]);
}

#[cfg(feature = "game")]
#[test]
fn the_file_in_the_readme_makes_the_same_monster_in_the_plugin_and_in_the_game() {
    let readme = include_str!("../../../README.md");
    let text = readme.split_once("```ron").unwrap().1.split_once("```").unwrap().0;
    let mut studio = Studio::new("@......a...$");
    assert_eq!(studio.save(text), None);
    let in_plugin = [studio.after(2), {
        studio.yard.first::<Hero>().insert(Position(Cell::new(5, 0)));
        studio.after(2)
    }];
    assert_eq!(in_plugin, [("loot".into(), 9), ("hunt".into(), 7)]);

    let monsters = studio.folder.path().join("rules/monsters");
    std::fs::create_dir_all(&monsters).unwrap();
    std::fs::write(monsters.join("imp.ron"), text).unwrap();
    let rules = downhill::Rules::load(monsters.parent().unwrap()).unwrap();
    for (rows, state, x) in [("@......I...$", "loot", 9), (".....@...I.$", "hunt", 7)] {
        let mut game = crate::game::support::start(&rules, rows);
        crate::game::support::press(&mut game, "..");
        let monster = &game.report().monsters[0];
        assert_eq!((&*monster.state, monster.at.x), (state, x));
    }
}
