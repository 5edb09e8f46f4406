//! `downhill solve`, for a puzzle: proves its par.

use std::io::Write;

use super::{Failure, counted};
use crate::dungeon::Level;
use crate::inspect::Lookahead;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

const MOST_SHOWN: usize = 20;

pub(super) fn run(level: &Level, rules: &Rules, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let puzzle = Puzzle::open(level, rules)?;
    let proof = puzzle.prove(|| true)?;
    let spare = &mut Lookahead::default();
    let shown = proof.answers.iter().take(MOST_SHOWN);
    let is_stored = puzzle.stored_answer(spare).is_some_and(|answer| answer.len() == proof.par());
    if json {
        let line = serde_json::json!({
            "par": proof.par(),
            "answers": proof.answers.len(),
            "lucky": proof.lucky,
            "tried": proof.tried,
            "turns": puzzle.play(&proof.answers[0], spare).1,
            "stored": is_stored,
            "edits": Vec::from_iter(shown.map(|answer| puzzle.written(answer))),
        });
        return Ok(writeln!(out, "{line}")?);
    }
    let (par, answers) = (proof.par(), counted(proof.answers.len(), "answer"));
    writeln!(out, "Par {par}, with {answers} among {} tried.", proof.tried)?;
    if proof.lucky > 0 {
        writeln!(out, "The last {} of them would fail if ties or blows fell another way.", proof.lucky)?;
    }
    let in_words = |&place: &usize| {
        let edit = &puzzle.edits[place];
        format!(
            "the {} at {}, {}",
            puzzle.whose(edit).unwrap_or("floor"),
            edit.cell(),
            edit.in_words(&puzzle.rules.0)
        )
    };
    for answer in shown {
        writeln!(out, "  {}", Vec::from_iter(answer.iter().map(in_words)).join("; "))?;
    }
    if !is_stored {
        writeln!(
            out,
            "So that it opens at once, put this in its `puzzle`: answer: {},",
            puzzle.written(&proof.answers[0])
        )?;
    }
    Ok(())
}
