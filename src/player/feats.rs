//! Counting what happens in a run towards each feat. It only watches, so it is no part of the game's state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Career, RunView, sighting};
use crate::rules::{Deed, End, Feat, Stretch, picks_kind};
use crate::world::{Cause, Event, Happening, Identity};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Feats {
    /// By name, in the order that this run did them.
    pub done: Vec<String>,
    attempts: BTreeMap<String, Attempt>,
}

/// At one feat, within its present stretch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Attempt {
    /// One for each of its needs.
    counts: Vec<u32>,
    is_spoilt: bool,
}

impl Feats {
    /// Call it once after each turn. It returns the feats that this turn has done.
    pub fn add_turn<'r>(&mut self, run: &'r RunView) -> Vec<&'r Feat> {
        let has_arrived = run.events().iter().any(|event| matches!(event.what, Happening::Arrived { .. }));
        // Nothing counts in the lesson, nor does leaving it.
        if run.clock().depth == 0 || (has_arrived && run.clock().depth == 1) {
            return Vec::new();
        }
        let mut new = Vec::new();
        for feat in &run.rule_set().feats {
            if self.done.contains(&feat.name) || run.get::<Career>().rung < feat.rung.0 {
                continue;
            }
            let attempt = self.attempts.entry(feat.name.clone()).or_default();
            if attempt.add_turn(feat, run) {
                self.done.push(feat.name.clone());
                new.push(feat);
            }
            if feat.within == Stretch::Turn || (feat.within == Stretch::Floor && has_arrived) {
                self.attempts.remove(&feat.name);
            }
        }
        new
    }
}

impl Attempt {
    /// Returns whether the feat is done.
    fn add_turn(&mut self, feat: &Feat, run: &RunView) -> bool {
        self.is_spoilt |= feat.without.iter().any(|deed| times(deed, run) > 0);
        self.counts.resize(feat.needs.len(), 0);
        let mut is_done = !self.is_spoilt;
        for (count, (deed, needed)) in self.counts.iter_mut().zip(&feat.needs) {
            *count = count.saturating_add(times(deed, run) as u32);
            is_done &= *count >= needed.0;
        }
        is_done
    }
}

/// How often the last turn saw this.
fn times(deed: &Deed, run: &RunView) -> usize {
    let is_daily = run.get::<Career>().daily.is_some();
    match deed {
        Deed::Win => usize::from(run.is_won() && !is_daily),
        Deed::WinDaily => usize::from(run.is_won() && is_daily),
        Deed::Under(effect) => usize::from(run.me().effects.has(*effect)),
        Deed::Seen(who) => {
            let (world, me) = (run.situation(), run.me());
            let seen = sighting::sightings(run, false);
            seen.iter().filter(|it| world.matches(world.viewer(&me), who, &it.creature)).count()
        }
        _ => run.events().iter().filter(|event| is_instance(event, deed, run)).count(),
    }
}

fn is_instance(event: &Event, deed: &Deed, run: &RunView) -> bool {
    let (is_me, rules) = (event.who == Identity::PLAYER, run.rule_set());
    match (deed, event.what) {
        (Deed::Descend, Happening::Arrived { .. })
        | (Deed::Boon, Happening::Chose(_))
        | (Deed::Learn, Happening::Learnt(_)) => true,
        (Deed::Blow | Deed::Ambush, Happening::Suffered { cause: Cause::Blow(by), unaware, .. }) => {
            by == Identity::PLAYER && !is_me && (unaware || matches!(deed, Deed::Blow))
        }
        (Deed::Throw(items), Happening::Loosed { item: Some(item), .. }) => is_me && items.id.contains(item),
        (Deed::Hurt, Happening::Suffered { damage: 1.., .. }) => is_me,
        (Deed::Collision, Happening::Slammed(Some(other))) => !is_me && other != Identity::PLAYER,
        (Deed::Made(terrain), Happening::Changed(made)) => made == terrain.id,
        (Deed::End(who, end), _) => {
            let was_ally =
                run.events().iter().any(|it| it.who == event.who && it.what == Happening::AllyDied);
            let is_picked = event.who.kind.is_some_and(|kind| picks_kind(who, kind, &rules[kind]));
            is_picked && !was_ally && run.situation().sight.player_sees(event.at) && is_end(event, end, run)
        }
        _ => false,
    }
}

fn is_end(event: &Event, end: &End, run: &RunView) -> bool {
    match (end, event.what) {
        (End::Any(all), _) => all.iter().any(|end| is_end(event, end, run)),
        (End::Effect(effect), Happening::Died(Cause::Effect(by))) => by == *effect,
        (End::Fell, Happening::Fell) => true,
        (End::Slain, Happening::Died(cause)) => {
            cause.culprit().is_some_and(|by| by != Identity::PLAYER && by != event.who)
        }
        (End::Terrain(terrain), Happening::Died(Cause::Terrain(by))) => run.ground().is_a(by, terrain.id),
        (End::Layer(layers), Happening::Died(Cause::Layer(by))) => layers.id.contains(by),
        _ => false,
    }
}
