//! What each monster in view is about to do, for its badge and its label.

use super::wants::wants_in_words;
use crate::game::Game;
use crate::player::{Action, Mood, RunView, Sighting};
use crate::world::{ActorId, Invulnerable};

/// A level with more cells or monsters than these is too dear to copy each turn, and its labels go by state.
pub(super) const LARGEST_PLAYED_AHEAD: usize = 160 * 160;
const MOST_PLAYED_AHEAD: usize = 200;

const ABOUT_TO_STRIKE: &str = "about to strike";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Intent {
    pub mood: Mood,
    pub doing: String,
    pub wants: String,
}

/// They come from playing a turn of waiting on a copy, so they are what the monsters will really do.
#[derive(Default)]
pub(crate) struct Intents(Vec<(ActorId, Intent)>);

impl Intents {
    pub fn foresee(game: &Game) -> Self {
        Self(foresee(game))
    }

    pub fn of(&self, run: &RunView, seen: &Sighting) -> Intent {
        let foreseen = self.0.iter().find(|(id, _)| *id == seen.id);
        foreseen.map_or_else(|| present_intent(run, seen), |(_, intent)| intent.clone())
    }
}

fn present_intent(run: &RunView, seen: &Sighting) -> Intent {
    let mood = run.mood(seen);
    let doing = match mood == run.stance(seen) {
        false => ABOUT_TO_STRIKE.into(),
        true if mood != Mood::Busy && !seen.way(run.rule_set()).crosses(run.ground().id(seen.at)) => {
            "floundering".into()
        }
        true => seen.doing(),
    };
    Intent { mood, doing, wants: wants_in_words(run, seen) }
}

fn foresee(game: &Game) -> Vec<(ActorId, Intent)> {
    let run = game.view();
    let seen = run.sightings(false);
    if seen.is_empty() || run.area().len() > LARGEST_PLAYED_AHEAD || run.monster_count() > MOST_PLAYED_AHEAD {
        return Vec::new();
    }
    let mut next = Game::at(game.rules(), game.snapshot());
    next.view.world.insert_resource(Invulnerable(true));
    if next.act(Action::Wait).is_err() || next.depth() != game.depth() {
        return Vec::new();
    }
    let next = next.view();
    let threats = run.threats();
    let foresee = |now: &Sighting| {
        let then = next.sighting(now.id)?;
        let (mood, doing) = match next.stance(&then) {
            // Its marks and its label say what is coming.
            _ if now.body.wind_up().is_some() => return None,
            _ if then.body.wind_up().is_some() && !now.is_unaware() => {
                (next.stance(&then), then.said_of_state(then.state))
            }
            Mood::Hostile if next.attacked_player(now.id) => (Mood::Hostile, then.doing()),
            _ if next.attacked_player(now.id) => (Mood::Hostile, ABOUT_TO_STRIKE.into()),
            // Whether it is open to a harder blow is a matter of now.
            _ if now.is_unaware() || then.is_unaware() => return None,
            _ if present_intent(run, now).doing != now.doing() => return None,
            Mood::Hostile if then.at == now.at && threats.iter().all(|it| it.id != now.id) => {
                (Mood::Calm, "cannot get at you".into())
            }
            mood => (mood, then.doing()),
        };
        Some((now.id, Intent { mood, doing, wants: wants_in_words(next, &then) }))
    };
    seen.iter().filter_map(foresee).collect()
}
