//! Timing, and the tables that it is printed in.

use std::time::Instant;

const ROUNDS: usize = 7;
const LEAST_ROUND_SECONDS: f64 = 0.01;
const LEAST_PASSES: usize = 5;
const LEAST_PASSES_SECONDS: f64 = 20.0;

/// Nanoseconds for one call of each contender: the median of several rounds. The rounds take turns,
/// so that a busy moment on the machine slows all alike.
pub fn race<const N: usize>(mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    for warm_up in contenders.iter_mut() {
        warm_up();
    }
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (work, times) in contenders.iter_mut().zip(&mut times) {
            let (start, mut calls) = (Instant::now(), 0.0);
            while calls == 0.0 || start.elapsed().as_secs_f64() < LEAST_ROUND_SECONDS {
                work();
                calls += 1.0;
            }
            times.push(start.elapsed().as_secs_f64() * 1e9 / calls);
        }
    }
    times.map(median)
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The median of each figure over many passes. A ratio that is taken within a pass is spared the machine's slow swings.
pub fn medians<const N: usize>(mut pass: impl FnMut() -> [f64; N]) -> [f64; N] {
    let (start, mut passes) = (Instant::now(), Vec::new());
    while passes.len() < LEAST_PASSES || start.elapsed().as_secs_f64() < LEAST_PASSES_SECONDS {
        passes.push(pass());
    }
    std::array::from_fn(|figure| median(passes.iter().map(|it| it[figure]).collect()))
}

pub fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}

/// Nanoseconds per reachable cell, ours first, and how many times faster we are than each peer.
pub struct Table {
    peers: Vec<&'static str>,
    log_ratios: Vec<f64>,
    rows: f64,
}

impl Table {
    pub fn new(title: &str, peers: &[&'static str]) -> Self {
        println!(
            "\n{title}, in ns per reachable cell\n{:<16}{:>9}{}",
            "",
            "downhill",
            peers.iter().fold(String::new(), |line, peer| format!("{line}{peer:>22}"))
        );
        Self { peers: peers.to_vec(), log_ratios: vec![0.0; peers.len()], rows: 0.0 }
    }

    pub fn row(&mut self, name: &str, nanoseconds: &[f64], cells: usize) {
        let ours = nanoseconds[0];
        print!("{name:<16}{:>9.3}", ours / cells as f64);
        for (theirs, sum) in nanoseconds[1..].iter().zip(&mut self.log_ratios) {
            print!("{:>14.1} {:>6.1}×", theirs / cells as f64, theirs / ours);
            *sum += (theirs / ours).ln();
        }
        println!();
        self.rows += 1.0;
    }

    pub fn finish(self) {
        for (peer, sum) in self.peers.iter().zip(self.log_ratios) {
            println!("=> {:.1}× {peer} (geometric mean)", (sum / self.rows).exp());
        }
    }
}
