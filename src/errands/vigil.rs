//! What is worth stopping for: each danger once, and again only if it grows.

use std::collections::BTreeMap;

use super::Stop;
use crate::game::Game;
use crate::inspect::{Lookahead, blow_after, has_news, is_dangerous, name_of};
use crate::player::{Action, Mood, RunView, Sighting, sighting};
use crate::world::CreatureId;

/// A hunter that has been out of sight for this many turns is news when it comes back.
const HUNTER_FORGOTTEN_AFTER: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    /// It could hurt, and minds its own business.
    Dangerous,
    Hunting,
}

/// What the player has been shown of the monsters on this level.
#[derive(Default)]
pub(crate) struct Vigil {
    depth: u32,
    /// The worst of each, and the last turn on which it was that bad.
    noted: BTreeMap<CreatureId, (Alarm, u32)>,
    lookahead: Lookahead,
}

fn alarm(run: &RunView, threat: &Sighting) -> Option<Alarm> {
    match sighting::mood(run, threat) {
        Mood::Hostile | Mood::Searching => Some(Alarm::Hunting),
        Mood::Afraid | Mood::Friendly => None,
        Mood::Asleep | Mood::Busy | Mood::Calm => is_dangerous(run, threat).then_some(Alarm::Dangerous),
    }
}

/// The nearest monster in view that rules out a rest.
pub(super) fn stalker(run: &RunView) -> Option<Sighting<'_>> {
    sighting::active_threats(run).into_iter().find(|threat| alarm(run, threat).is_some())
}

impl Vigil {
    /// Plays a turn, and says whether whatever is repeating it should stop.
    pub fn act(&mut self, game: &mut Game, action: Action) -> Result<(), Stop> {
        self.take_note(game.view());
        game.act(action)?;
        let run = game.view();
        if let Some(warning) = self.take_note(run) {
            return Err(Some(warning.into()));
        }
        // Two steps, so that the player and not the monster gets the first blow.
        let is_close =
            |it: &Sighting| it.at.steps_to(run.player_at()) <= 2 && sighting::mood(run, it) == Mood::Hostile;
        if has_news(run) || sighting::threats(run).iter().any(is_close) { Err(None) } else { Ok(()) }
    }

    /// As [`Vigil::act`], but never into a blow that can be seen coming. One who is `leaving` may
    /// take a blow that standing still would not avoid.
    pub(super) fn act_safely(&mut self, game: &mut Game, action: Action, leaving: bool) -> Result<(), Stop> {
        match blow_after(&mut self.lookahead, game, action.clone()) {
            Some(blow) if !leaving || blow_after(&mut self.lookahead, game, Action::Wait).is_none() => Err(
                Some(format!("You hold back: {} would strike you.", name_of(game.view(), blow.by)).into()),
            ),
            _ => self.act(game, action),
        }
    }

    /// Returns what to say of the nearest that is worse than it was.
    fn take_note(&mut self, run: &RunView) -> Option<String> {
        if std::mem::replace(&mut self.depth, run.clock().depth) != self.depth {
            self.noted.clear();
        }
        let (turn, mut news) = (run.turn(), None);
        for threat in sighting::threats(run) {
            let Some(alarm) = alarm(run, &threat) else { continue };
            let before = self.noted.get(&threat.id).map(|&(worst, then)| {
                if turn.abs_diff(then) < HUNTER_FORGOTTEN_AFTER { worst } else { Alarm::Dangerous }
            });
            if Some(alarm) >= before {
                self.noted.insert(threat.id, (alarm, turn));
            }
            let name = &threat.guise.name;
            let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            news = news.or((Some(alarm) > before).then(|| match before {
                None => format!("You see {article} {name}."),
                Some(_) => format!("You stop for the {name}."),
            }));
        }
        news
    }
}
