//! The story of a run, a chapter for each depth, for the screen that ends it.

use std::cmp::Reverse;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::autopilot::{Autopilot, KeyRepeat};
use super::run::{CurrentGame, RunStats, TurnShown};
use super::schedule::{InputPhase, Respond};
use super::screen::{Mode, Screen, ScreenStack};
use crate::inspect::worth_logging;
use crate::player::{RunView, sighting, stairs};
use crate::world::{Cause, Event, Happening, Identity};

const BEST_MOMENTS: usize = 3;
/// Of one turn's messages.
const MOST_TOLD: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let tell = |game: Res<CurrentGame>, mut stats: ResMut<RunStats>| stats.story.add_turn(game.view());
    let systems = (tell.in_set(InputPhase::Narrate), present_boss.in_set(InputPhase::Remark));
    app.add_systems(Respond, systems.run_if(in_state(Mode::Run).and_then(on_message::<TurnShown>)));
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Story(pub Vec<Chapter>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Chapter {
    pub depth: u32,
    look: Option<String>,
    /// The player's kills, and the other deaths and falls that the player saw.
    slain: u32,
    undone: u32,
    /// The boss that was met, and whether it fell.
    boss: Option<(String, bool)>,
    boon: Option<String>,
    /// How much there was to the most telling turn, and what the log told of it.
    best: Option<(u32, String)>,
}

/// Terrain kills only those whom the player has led or pushed there.
pub(crate) fn is_kill(event: &Event) -> bool {
    let Happening::Died(cause) = event.what else { return false };
    event.who != Identity::PLAYER && cause.culprit().is_none_or(|who| who == Identity::PLAYER)
}

fn is_close_call(run: &RunView) -> bool {
    let health = run.health();
    health.now > 0 && health.now <= health.full / 4
}

/// What an event adds to its turn's claim to be told, where a plain kill adds 1.
fn drama_of(event: &Event, run: &RunView) -> u32 {
    let rules = run.rule_set();
    match (event.what, event.who.kind.map(|kind| &rules[kind])) {
        _ if !run.sees(event.at) => 0,
        (Happening::Died(_), Some(kind)) if rules.is_boss(kind) => 6,
        (Happening::Died(_) | Happening::Fell, Some(kind)) if kind.heavy => 4,
        (Happening::Died(Cause::Terrain(_)) | Happening::Fell, Some(_)) => 3,
        (Happening::Died(_), Some(_)) if !is_kill(event) => 2,
        (Happening::Suffered { damage: 1.., .. }, None) if is_close_call(run) => 2,
        _ => 0,
    }
}

impl Story {
    fn add_turn(&mut self, run: &RunView) {
        let (depth, rules) = (run.clock().depth, run.rule_set());
        if self.0.last().is_none_or(|chapter| chapter.depth != depth) {
            self.0.push(Chapter {
                depth,
                look: stairs::look(run).map(|look| look.name.clone()),
                ..default()
            });
        }
        let Some(chapter) = self.0.last_mut() else { return };
        let before = chapter.slain + chapter.undone;
        for event in run.events() {
            match (event.what, event.who.kind) {
                (Happening::Chose(boon), _) => chapter.boon = Some(boon.name()),
                (Happening::Died(_), Some(kind)) if rules.is_boss(&rules[kind]) => {
                    chapter.boss = Some((rules[kind].name.clone(), true))
                }
                _ if is_kill(event) => chapter.slain += 1,
                (Happening::Died(_) | Happening::Fell, Some(_)) if run.sees(event.at) => chapter.undone += 1,
                _ => {}
            }
        }
        let toll = chapter.slain + chapter.undone - before;
        let drama = toll + run.events().iter().map(|event| drama_of(event, run)).sum::<u32>();
        if drama > chapter.best.as_ref().map_or(0, |best| best.0) {
            // A turn's climax comes last, after whatever led up to it.
            let mut told = Vec::from_iter(worth_logging(run).into_iter().map(|it| it.text));
            told.drain(..told.len().saturating_sub(MOST_TOLD));
            told.extend(is_close_call(run).then(|| format!("Left with {} health.", run.health().now)));
            chapter.best = Some((drama, told.join(" ")));
        }
    }

    /// The greatest first, and of two alike the deeper.
    pub fn best_moments(&self) -> Vec<String> {
        let mut moments = Vec::from_iter(self.0.iter().filter_map(|it| Some((it.best.as_ref()?, it))));
        moments.sort_by_key(|((toll, _), chapter)| Reverse((*toll, chapter.depth)));
        let best = moments.into_iter().take(BEST_MOMENTS);
        best.map(|((_, told), chapter)| format!("{}: {told}", chapter.place())).collect()
    }
}

impl Chapter {
    pub fn place(&self) -> String {
        if self.depth == 0 { "Lesson".into() } else { format!("Depth {}", self.depth) }
    }

    /// Such as "In the crypt you slew 2, brought 3 to grief and took Echo."
    pub fn in_words(&self, is_last: bool) -> String {
        let mut deeds = Vec::new();
        deeds.extend((self.slain > 0).then(|| format!("slew {}", self.slain)));
        deeds.extend((self.undone > 0).then(|| format!("brought {} to grief", self.undone)));
        deeds.extend(
            self.boss
                .iter()
                .map(|(name, fell)| format!("{} the {name}", if *fell { "felled" } else { "faced" })),
        );
        if deeds.is_empty() {
            deeds.push(if is_last { "went no farther" } else { "slipped through with nothing slain" }.into());
        }
        deeds.extend(self.boon.iter().map(|boon| format!("took {boon}")));
        let last = deeds.pop().unwrap_or_default();
        let deeds = if deeds.is_empty() { last } else { format!("{} and {last}", deeds.join(", ")) };
        self.look
            .as_ref()
            .map_or_else(|| format!("You {deeds}."), |look| format!("In the {look} you {deeds}."))
    }
}

/// The first sight of a boss stops whatever the player was doing.
fn present_boss(
    game: Res<CurrentGame>,
    mut stats: ResMut<RunStats>,
    mut autopilot: ResMut<Autopilot>,
    mut repeat: ResMut<KeyRepeat>,
    mut screens: ResMut<ScreenStack>,
) {
    let run = game.view();
    let Some(boss) =
        sighting::sightings(run, false).into_iter().find(|seen| run.rule_set().is_boss(seen.kind))
    else {
        return;
    };
    let Some(chapter) = stats.story.0.last_mut().filter(|chapter| chapter.boss.is_none()) else { return };
    chapter.boss = Some((boss.kind.name.clone(), false));
    if autopilot.bot.is_none() && !run.is_over() {
        (autopilot.journey, repeat.halted) = (None, true);
        screens.show_only(Screen::Entrance(boss.kind.name.clone()));
    }
}
