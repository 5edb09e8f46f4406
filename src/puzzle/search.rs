//! Proving a puzzle's par. Every set of one edit is played out, then every set of two, and so on until some solve it.

use super::Puzzle;
use crate::files::Problem;
use crate::inspect::Lookahead;

/// The most sets of one size that are played out. That takes a few minutes.
const MOST_SETS: usize = 100_000;

#[derive(Clone)]
pub(crate) struct Proof {
    /// Every set of the fewest edits that solves it. It is never empty, and those that no dice could spoil come first.
    pub answers: Vec<Vec<usize>>,
    /// How many of them would fail on another seed.
    pub lucky: usize,
    /// How many sets were played out.
    pub tried: usize,
}

impl Proof {
    pub fn par(&self) -> usize {
        self.answers[0].len()
    }
}

impl Puzzle {
    /// It gives up as soon as `is_wanted` says no.
    pub fn prove(&self, is_wanted: impl Fn() -> bool) -> Result<Proof, Problem> {
        let problem = |cause: String| Problem::new(&self.level.name, cause);
        let (mut spare, mut sets, mut tried) = (Lookahead::default(), vec![Vec::new()], 0);
        if self.play(&[], &mut spare).0 {
            return Err(problem("solves itself, with no edit".into()));
        }
        for size in 1..=self.deal.hand.len() {
            sets = self.with_one_more(&sets).ok_or_else(|| {
                problem(format!(
                    "has no answer of fewer than {size} edits, and over {MOST_SETS} ways to make that many. \
                     Deal fewer cards, or leave less floor to put things on"
                ))
            })?;
            let (mut answers, mut lucky) = (Vec::new(), Vec::new());
            for set in sets.iter().take_while(|_| is_wanted()) {
                tried += 1;
                if self.play(set, &mut spare).0 {
                    let list = if self.is_beyond_dice(set, &mut spare) { &mut answers } else { &mut lucky };
                    list.push(set.clone());
                }
            }
            answers.extend(lucky.iter().cloned());
            if !answers.is_empty() {
                return Ok(Proof { answers, lucky: lucky.len(), tried });
            }
        }
        Err(problem(format!("has no answer: all {tried} ways to play its hand were tried")))
    }

    /// Each set is kept in order, so that none is made twice. `None` if there would be too many.
    fn with_one_more(&self, sets: &[Vec<usize>]) -> Option<Vec<Vec<usize>>> {
        let mut larger = Vec::new();
        for set in sets {
            for edit in set.last().map_or(0, |last| last + 1)..self.edits.len() {
                if self.allows(set, edit) {
                    larger.push([&set[..], &[edit]].concat());
                }
            }
            if larger.len() > MOST_SETS {
                return None;
            }
        }
        Some(larger)
    }
}
