//! `cargo balance`: the targets in `docs/balance.md`, on seeds that the rules are not tuned on.
//!
//! A flag runs only that part: `--floors`, `--routines`, `--brawler` or `--tactician`.

mod floors;
mod routines;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use downhill::Rules;
use serde_json::Value;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");
const FIRST_SEED: usize = 3001;
const RUNS: usize = 80;
/// For each family that is taken away.
const FEWER_RUNS: usize = 32;
/// A family that makes up less of the tricks than this is not worth the runs.
const LEAST_SHARE: f64 = 0.05;

#[derive(Default)]
struct Table {
    missed: Vec<String>,
}

impl Table {
    fn hold(&mut self, figure: &str, value: f64, target: RangeInclusive<f64>) {
        println!("{figure}: {value:.3}");
        if !target.contains(&value) {
            self.missed.push(format!("{figure}: {value:.3}"));
        }
    }
}

fn play(runs: usize, options: &[&str]) -> Vec<Value> {
    let seeds = format!("{FIRST_SEED}..{}", FIRST_SEED + runs - 1);
    let mut downhill = Command::new(env!("CARGO_BIN_EXE_downhill"));
    downhill.args(["autoplay", "--json", "--seeds", &seeds]).args(options);
    let output = downhill.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{options:?}");
    let runs: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert!(runs.iter().all(|run| run["outcome"] != "stuck"), "{options:?}");
    runs
}

fn share_won<'a>(runs: impl IntoIterator<Item = &'a Value>) -> f64 {
    let wins = Vec::from_iter(runs.into_iter().map(|run| run["outcome"] == "won"));
    wins.iter().filter(|&&is_won| is_won).count() as f64 / wins.len() as f64
}

fn tactician(table: &mut Table) {
    let runs = play(RUNS, &[]);
    // A seed chooses only among the callings that are open from the start.
    for calling in BTreeSet::from_iter(runs.iter().filter_map(|run| run["calling"].as_str())) {
        table.hold(calling, share_won(runs.iter().filter(|run| run["calling"] == calling)), 0.15..=0.5);
    }
    let uses = |family: &str| runs.iter().map(|run| run["tricks"][family].as_f64().unwrap()).sum::<f64>();
    let families = Vec::from_iter(runs[0]["tricks"].as_object().unwrap().keys());
    let all: f64 = families.iter().map(|family| uses(family)).sum();
    for family in families {
        println!("share of {family}: {:.3}", uses(family) / all);
        if uses(family) / all >= LEAST_SHARE {
            let left = share_won(&play(FEWER_RUNS, &["--without", family])) / share_won(&runs);
            table.hold(&format!("wins left without {family}"), left, 0.5..=f64::MAX);
        }
    }
}

/// Under callings that are laid over the shipped ones.
fn hardy_brawler(table: &mut Table) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("callings")).unwrap();
    for file in Path::new(ASSETS).join("callings").read_dir().unwrap().flatten() {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let (before, rest) = text.split_once("health: ").unwrap();
        let (health, after) = rest.split_once(',').unwrap();
        let tripled = format!("{before}health: {},{after}", 3 * health.parse::<u32>().unwrap());
        std::fs::write(folder.path().join("callings").join(file.file_name()), tripled).unwrap();
    }
    let runs = play(RUNS, &["--bot", "brawler", "--assets", folder.path().to_str().unwrap()]);
    table.hold("brawler with three times the health", share_won(&runs), 0.0..=0.119);
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let chosen = |part: &str| arguments.len() == 1 || arguments.iter().any(|argument| argument == part);
    let (rules, mut table) = (Rules::load(ASSETS).unwrap(), Table::default());
    if chosen("--floors") {
        let seeds = FIRST_SEED as u64..(FIRST_SEED + RUNS) as u64;
        table.hold(
            "median steps to the nearest stairs",
            floors::steps_to_stairs(&rules, seeds.clone()),
            20.0..=f64::MAX,
        );
        table.hold("deep monsters of depth 1's kinds", floors::repeated_kinds(&rules, seeds), 0.0..=0.1);
    }
    if chosen("--routines") {
        for calling in rules.callings() {
            let (routine, share) = routines::best(&rules, calling);
            table.hold(
                &format!("kinds that the {calling} kills unhurt by {routine}"),
                share,
                0.0..=1.0 / 3.0,
            );
        }
    }
    if chosen("--brawler") {
        hardy_brawler(&mut table);
    }
    if chosen("--tactician") {
        tactician(&mut table);
    }
    for figure in &table.missed {
        println!("MISSED {figure}");
    }
    if table.missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
