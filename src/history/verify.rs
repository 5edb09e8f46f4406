//! Playing a recording's actions again, to see that they give the same run.

use std::path::Path;

use super::frame::Sketch;
use super::{Entry, FORMAT, LOGIC};
use crate::files::{Error, Problem};
use crate::game::Game;
use crate::rules::Rules;
use crate::snapshot::Snapshot;

/// Returns the run at its end, and whether the recording stops with no proper end.
pub(crate) fn verify(path: &Path) -> Result<(Game, bool), Error> {
    let mut reader = FORMAT.open(path)?;
    let problem = |cause: String| Error::from(Problem::new(path.display(), cause));
    let matches = |game: &Game, snapshot: &Snapshot| game.hash() == snapshot.hash();
    let mut run: Option<(Game, Sketch)> = None;

    while let Some(entry) = reader.next()? {
        let difference = match (entry, &mut run) {
            (Entry::Rules { logic, .. }, _) if logic != LOGIC => {
                return Err(problem(format!(
                    "was made by version {logic} of the game's logic, and this is version {LOGIC}. It can be watched, but not verified"
                )));
            }
            (Entry::Rules { rules, snapshot, .. }, _) => {
                let rules = Rules::from_stored(&rules).map_err(|error| reader.damage(error))?;
                let so_far = run.take().map(|(game, _)| game.snapshot());
                let game = Game::restore(&rules, so_far.as_ref().unwrap_or(&snapshot))
                    .map_err(|error| reader.damage(error))?;
                let sketch = Sketch::of(&game);
                (!matches(&run.insert((game, sketch)).0, &snapshot))
                    .then(|| "the state is not the one recorded".into())
            }
            (_, None) => return Err(reader.damage("it does not start with its rules").into()),
            (Entry::Turn(frame), Some((game, sketch))) => match game.act(frame.action.clone()) {
                Ok(()) => {
                    (sketch.follow(game) != frame).then(|| format!("{:?} has another outcome", frame.action))
                }
                Err(refusal) => {
                    return Err(problem(format!(
                        "differs first on turn {}: {:?} is refused. {refusal}",
                        game.turn() + 1,
                        frame.action
                    )));
                }
            },
            (Entry::Snapshot(snapshot), Some((game, _))) => {
                (!matches(game, &snapshot)).then(|| "the state is not the one recorded".into())
            }
            (Entry::Hash(hash), Some((game, _))) => {
                (format!("{:016x}", game.hash()) != hash).then(|| format!("the hash is not {hash}"))
            }
            (Entry::Attempt(action), Some((game, _))) => {
                game.act(action).err().map(|refusal| refusal.to_string())
            }
        };
        if let Some((difference, (game, _))) = difference.zip(run.as_ref()) {
            return Err(problem(format!("differs first on turn {}: {difference}", game.turn())));
        }
    }
    let (game, _) = run.ok_or_else(|| reader.damage("it holds no run"))?;
    Ok((game, reader.unfinished))
}
