//! `cargo balance`: the targets in `docs/balance.md`, on seeds that the rules are not tuned on.

use std::collections::BTreeMap;
use std::process::{Command, ExitCode, Stdio};

use serde_json::Value;

const FIRST_SEED: usize = 2001;
const RUNS: usize = 160;
/// For each of the other bots, and each family that is taken away.
const FEWER_RUNS: usize = 32;

fn play(runs: usize, options: &str) -> Vec<Value> {
    let command = format!("autoplay --seeds {FIRST_SEED}..{} {options}", FIRST_SEED + runs - 1);
    let mut downhill = Command::new(env!("CARGO_BIN_EXE_downhill"));
    let output = downhill.args(command.split(' ')).arg("--json").stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command}");
    let runs: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert!(runs.iter().all(|run| run["outcome"] != "stuck"), "{command}");
    runs
}

fn is_won(run: &&Value) -> bool {
    run["outcome"] == "won"
}

fn share_won(runs: &[Value]) -> f64 {
    runs.iter().filter(is_won).count() as f64 / runs.len() as f64
}

/// Each name's share of the sum.
fn shares<'a>(counts: impl Iterator<Item = (&'a str, f64)>) -> BTreeMap<&'a str, f64> {
    let mut sums = BTreeMap::new();
    for (name, count) in counts {
        *sums.entry(name).or_default() += count;
    }
    let all: f64 = sums.values().sum();
    sums.into_iter().map(|(name, sum): (_, f64)| (name, sum / all)).collect()
}

fn main() -> ExitCode {
    let (runs, rules) = (play(RUNS, "--bot tactician"), downhill::Rules::shipped());
    let number = |run: &Value, field: &str| run[field].as_f64().unwrap();
    let mut missed = Vec::new();
    let mut hold = |figure: &str, value: f64, target: std::ops::RangeInclusive<f64>| {
        println!("{figure}: {value:.3}");
        missed.extend((!target.contains(&value)).then(|| format!("{figure}: {value:.3}")));
    };

    for calling in rules.callings() {
        let own: Vec<Value> = runs.iter().filter(|run| run["calling"] == calling).cloned().collect();
        hold(calling, share_won(&own), 0.2..=0.6);
    }
    for bot in ["brawler", "diver"] {
        hold(bot, share_won(&play(FEWER_RUNS, &format!("--bot {bot}"))), 0.0..=0.099);
    }
    let median = |figure: &dyn Fn(&Value) -> f64| {
        let mut values: Vec<f64> = runs.iter().filter(is_won).map(figure).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    hold("turns in a median win", median(&|run| number(run, "turns")), 0.0..=3000.0);
    let met = median(&|run| run["met"].as_array().unwrap().len() as f64);
    hold("kinds met in a median win", met / rules.monsters().count() as f64, 0.0..=0.65);
    let turns: f64 = runs.iter().map(|run| number(run, "turns")).sum();
    let contact: f64 = runs.iter().map(|run| number(run, "contact") * number(run, "turns")).sum();
    hold("contact", contact / turns, 0.3..=1.0);
    let killers = shares(runs.iter().filter_map(|run| Some((run["killer"].as_str()?, 1.0))));
    hold("commonest death", killers.into_values().fold(0.0, f64::max), 0.0..=0.2);

    let tricks = runs.iter().flat_map(|run| run["tricks"].as_object().unwrap());
    let tricks = shares(tricks.map(|(family, count)| (family.as_str(), count.as_f64().unwrap())));
    hold("families in use", tricks.values().filter(|&&share| share >= 0.03).count() as f64, 7.0..=10.0);
    for (family, share) in tricks {
        hold(family, share, 0.0..=0.35);
        let left = share_won(&play(FEWER_RUNS, &format!("--without {family}"))) / share_won(&runs);
        hold(&format!("wins left without {family}"), left, 0.5..=f64::MAX);
    }
    for figure in &missed {
        println!("MISSED {figure}");
    }
    if missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
