//! Making a puzzle in the sandbox: the level as it was last edited, what is marked as its goal, and a hand.

use std::sync::Arc;

use bevy::prelude::*;

use super::proving::{Proved, Prover};
use crate::Level;
use crate::files::{Error, Problem, parse_ron};
use crate::inspect::to_level_file;
use crate::puzzle::{Card, MOST_CARDS, Proof, Puzzle};
use crate::rules::Rules;
use crate::window::input::MenuItem;
use crate::window::sandbox::Sandbox;
use crate::window::schedule::{InputPhase, Respond};
use crate::window::screen::{Mode, ScreenStack};
use crate::window::storage::{DataDir, PUZZLES, save_as_new};
use crate::workbench::{caption_of, script_of};

const DECK: &str = include_str!("../../../assets/window/deck.ron");
const MOST_OF_A_CARD: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dealing>();
    app.add_systems(OnExit(Mode::Sandbox), |mut dealing: ResMut<Dealing>| *dealing = default());
    app.add_systems(Respond, (deal, save).run_if(in_state(Mode::Sandbox)).in_set(InputPhase::Choose));
}

pub(crate) fn deck() -> Vec<Card> {
    parse_ron("built-in deck.ron", DECK).expect("a test deals from the shipped deck")
}

#[derive(Resource, Default)]
pub(crate) struct Dealing {
    pub hand: Vec<Card>,
    /// What came of the last proof, or that one is under way.
    pub verdict: String,
    /// The file that is being proved, and the line in it that is to have the answer.
    draft: String,
}

const NO_ANSWER: &str = "        answer: [],\n";

fn deal(
    mut chosen: MessageReader<MenuItem>,
    sandbox: Res<Sandbox>,
    mut dealing: ResMut<Dealing>,
    mut prover: Prover,
    mut screens: ResMut<ScreenStack>,
) {
    match chosen.read().last() {
        Some(MenuItem::Deal(card)) => {
            let held = dealing.hand.iter().filter(|&other| other == card).count();
            if held < MOST_OF_A_CARD && dealing.hand.len() < MOST_CARDS {
                dealing.hand.push(card.clone());
            } else {
                dealing.hand.retain(|other| other != card);
            }
            dealing.verdict.clear();
            prover.stop();
        }
        Some(MenuItem::Prove) => match draft(&sandbox, &dealing.hand) {
            Ok((text, puzzle)) => {
                (dealing.draft, dealing.verdict) = (text, "Trying every way to play the hand…".into());
                prover.start(Arc::new(puzzle));
            }
            Err(error) => dealing.verdict = error.to_string(),
        },
        _ => return,
    }
    screens.set_changed();
}

/// The designer's own rules go into the file, so that it is all that a friend needs.
fn draft(sandbox: &Sandbox, hand: &[Card]) -> Result<(String, Puzzle), Error> {
    let problem = |cause: String| Problem::new("The puzzle", cause);
    let (start, _) = sandbox.timeline.since_edit();
    if start.view().has_player() {
        return Err(problem("may have no player. Spectate, and then mark its goal".into()).into());
    }
    let mut header = script_of(&start, Vec::new(), &sandbox.wishes).map_err(problem)?;
    header += &format!("    puzzle: (\n        hand: {hand:?},\n{NO_ANSWER}        rules: {{\n");
    for (path, text) in start.rules().0.sources.own_files() {
        header += &format!("            {path:?}: {text:?},\n");
    }
    header += "        },\n    ),\n";
    let text = to_level_file(start.view(), &caption_of(&start, &sandbox.wishes), &header);
    let puzzle = Puzzle::open(&Level::parse("The puzzle", &text)?, &Rules::shipped())?;
    Ok((text, puzzle))
}

fn save(
    mut proofs: MessageReader<Proved>,
    data_dir: Res<DataDir>,
    mut dealing: ResMut<Dealing>,
    mut screens: ResMut<ScreenStack>,
) {
    let Some(Proved(puzzle, proof)) = proofs.read().last().filter(|_| !dealing.draft.is_empty()) else {
        return;
    };
    let write = |proof: &Proof| {
        let answer = NO_ANSWER.replace("[]", &puzzle.written(&proof.answers[0]));
        let folder = data_dir.as_deref().unwrap_or(".".as_ref()).join(PUZZLES);
        let names = (1..).map(|number| format!("puzzle-{number:03}"));
        let path = save_as_new(&folder, names, &dealing.draft.replacen(NO_ANSWER, &answer, 1))?;
        let luck = match proof.lucky {
            0 => String::new(),
            lucky => format!(", of which {lucky} hang on how ties and blows fall"),
        };
        Ok(format!(
            "Par {}. Answers: {}{luck}. Saved as {}",
            proof.par(),
            proof.answers.len(),
            path.display()
        ))
    };
    let verdict = proof.as_ref().map_err(Problem::clone).and_then(write);
    dealing.verdict = verdict.unwrap_or_else(|problem| problem.to_string());
    screens.set_changed();
}
