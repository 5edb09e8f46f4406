//! What each monster in view is about to do, for its badge and its label.

use super::{Action, Game, Mood, Sighting};
use crate::world::{ActorId, Happening, Invulnerable, Who};

/// A level with more cells than this is too dear to copy each turn, and its labels go by state.
const LARGEST_PLAYED_AHEAD: usize = 160 * 160;

const ABOUT_TO_STRIKE: &str = "about to strike";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Intent {
    pub mood: Mood,
    pub doing: String,
    pub wants: String,
}

impl Game {
    /// It comes from playing a turn of waiting on a copy, so it is what the monster will really do.
    pub(crate) fn intent(&self, seen: &Sighting) -> Intent {
        let foreseen = self.intents.get_or_init(|| self.foresee()).iter().find(|(id, _)| *id == seen.id);
        foreseen.map_or_else(|| self.present_intent(seen), |(_, intent)| intent.clone())
    }

    fn present_intent(&self, seen: &Sighting) -> Intent {
        let mood = self.mood(seen);
        let doing = match mood == self.stance(seen) {
            false => ABOUT_TO_STRIKE,
            true if mood != Mood::Busy && !seen.way(self.book()).crosses(self.terrain(seen.at)) => {
                "floundering"
            }
            true => seen.doing(),
        };
        Intent { mood, doing: doing.into(), wants: self.wants_in_words(seen) }
    }

    fn foresee(&self) -> Vec<(ActorId, Intent)> {
        let seen = self.sightings(false);
        if seen.is_empty() || self.area().len() > LARGEST_PLAYED_AHEAD {
            return Vec::new();
        }
        let mut next = Game::at(self.rules(), self.snapshot());
        next.world.insert_resource(Invulnerable(true));
        if next.act(Action::Wait).is_err() {
            return Vec::new();
        }
        let threats = self.threats();
        let foresee = |now: &Sighting| {
            let then = next.sighting(now.id)?;
            let (mood, doing) = match next.stance(&then) {
                Mood::Hostile if next.attacked_player(now.id) => (Mood::Hostile, then.doing()),
                _ if next.attacked_player(now.id) => (Mood::Hostile, ABOUT_TO_STRIKE),
                // Whether it is open to a harder blow is a matter of now.
                _ if now.is_unaware() || then.is_unaware() => return None,
                _ if self.present_intent(now).doing != now.doing() => return None,
                Mood::Hostile if then.at == now.at && threats.iter().all(|it| it.id != now.id) => {
                    (Mood::Calm, "cannot get at you")
                }
                mood => (mood, then.doing()),
            };
            Some((now.id, Intent { mood, doing: doing.into(), wants: next.wants_in_words(&then) }))
        };
        seen.iter().filter_map(foresee).collect()
    }

    /// Whether it struck, shot at or robbed the player in the last turn.
    pub(crate) fn attacked_player(&self, id: ActorId) -> bool {
        self.events().iter().any(|event| match event.what {
            Happening::Suffered { cause, .. } => {
                event.who == Who::PLAYER && cause.culprit().is_some_and(|who| who.id == id)
            }
            Happening::Stole(_) => event.who.id == id,
            _ => false,
        })
    }
}
