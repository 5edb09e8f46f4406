//! What each monster in view is about to do, for its badge and its label.

use super::wants::wants_in_words;
use super::{Lookahead, Scope, act_explained};
use crate::game::Game;
use crate::mind::Explanation;
use crate::player::{Action, Mood, RunView, Sighting, sighting};
use crate::rules::MapId;
use crate::world::{CreatureId, Event, Happening};

const ABOUT_TO_STRIKE: &str = "about to strike";
/// A horde has hundreds in view. Only this many of the nearest are asked for their reasons.
pub(super) const MOST_ASKED: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Intent {
    pub mood: Mood,
    pub doing: String,
    pub wants: String,
}

/// They come from playing a turn of waiting on a copy of what the player knows.
#[derive(Default)]
pub(crate) struct Intents(Vec<(CreatureId, Intent)>);

impl Intents {
    pub fn foresee(lookahead: &mut Lookahead, game: &Game) -> Self {
        Self(foresee(lookahead, game))
    }

    pub fn of(&self, run: &RunView, seen: &Sighting) -> Intent {
        let foreseen = self.0.iter().find(|(id, _)| *id == seen.id);
        foreseen.map_or_else(|| present_intent(run, seen), |(_, intent)| intent.clone())
    }
}

fn present_intent(run: &RunView, seen: &Sighting) -> Intent {
    let mood = sighting::mood(run, seen);
    let doing = if mood != sighting::stance(run, seen) {
        ABOUT_TO_STRIKE.into()
    } else if mood != Mood::Busy && seen.creature.is_stranded(run.ground()) {
        "floundering".into()
    } else {
        seen.doing()
    };
    Intent { mood, doing, wants: wants_in_words(run, seen) }
}

fn foresee(lookahead: &mut Lookahead, game: &Game) -> Vec<(CreatureId, Intent)> {
    let run = game.view();
    let seen = sighting::sightings(run, false);
    if seen.is_empty() {
        return Vec::new();
    }
    let next = lookahead.fork(game, Scope::Known);
    let mut asked = Vec::from_iter(seen.iter().take(MOST_ASKED).map(|it| it.id));
    asked.sort_unstable();
    let Ok(reasons) = act_explained(next, Action::Wait, &asked) else { return Vec::new() };
    if next.depth() != game.depth() {
        return Vec::new();
    }
    let next = next.view();
    let threats = sighting::threats(run);
    let foresee = |now: &Sighting| {
        // By the end of the turn it may be dead, or its quarry may be. Its label is of the moment when it acts.
        let why =
            asked.binary_search(&now.id).ok().map(|place| &reasons[place]).filter(|it| it.outset.is_some());
        let quarry = why.map(|why| why.quarry.and_then(|who| who.kind).map(|kind| &run.rule_set()[kind]));
        let Some(mut then) = sighting::sighting(next, now.id) else {
            let doing = Sighting { quarry: quarry?, ..*now }.said_of_state(now.kind.state(why?.state));
            return (!now.is_unaware()).then(|| (now.id, Intent { doing, ..present_intent(run, now) }));
        };
        then.quarry = quarry.flatten().or(then.quarry);
        let (stance, strikes) = (sighting::stance(next, &then), next.attacked_player(now.id));
        // The marks and the label of a wind-up already say what is coming.
        if now.creature.wind_up().is_some() {
            return None;
        }
        let (mood, doing) = if then.creature.wind_up().is_some() && !now.is_unaware() {
            (stance, then.said_of_state(then.state))
        } else if strikes {
            (Mood::Hostile, if stance == Mood::Hostile { then.doing() } else { ABOUT_TO_STRIKE.into() })
        } else if now.is_unaware() || then.is_unaware() || present_intent(run, now).doing != now.doing() {
            // A blow's surprise depends on the monster's present state, so it keeps its present label.
            return None;
        } else if stance == Mood::Hostile && then.at == now.at && threats.iter().all(|it| it.id != now.id) {
            (Mood::Calm, "cannot get at you".into())
        } else if let Some(lead) = why.and_then(own_lead)
            && then.wants.foremost().is_some_and(|it| it.motive.map != lead)
            && then.state.concerns_quarry()
        {
            // What an effect would draw it to is not to be had.
            (stance, then.said_of_quarry(&then.state.doing))
        } else {
            (stance, then.doing())
        };
        // The log has just said that it is after the player, and the label must not seem to deny that.
        let is_just_told =
            |event: &Event| event.who.id == now.id && matches!(event.what, Happening::Entered(_));
        let is_passing = !std::ptr::eq(now.state, then.state)
            && doing != now.doing()
            && sighting::stance(run, now) == Mood::Hostile;
        let doing = if is_passing && run.events().iter().any(is_just_told) {
            format!("{}, then {doing}", now.doing())
        } else {
            doing
        };
        Some((now.id, Intent { mood, doing, wants: wants_in_words(next, &then) }))
    };
    seen.iter().filter_map(foresee).collect()
}

/// The map that it steps by, if that is one of its state's own.
fn own_lead(why: &Explanation) -> Option<MapId> {
    let weighing = why.outset.as_ref()?;
    let motive = weighing.shares[weighing.lead?].0.motive;
    motive.rule.map(|_| motive.map)
}
