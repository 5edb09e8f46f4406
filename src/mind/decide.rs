//! What a monster does with one act: get out of harm, use its state's acts, attack, take, or step.

use rand::RngExt;

use super::acts::MonsterAction;
use super::passing::Passage;
use super::surroundings::{Actor, Surroundings};
use crate::dungeon::Stream;
use crate::rules::Effect;
use crate::steering::{Step, StepRule, Survey};
use crate::world::ActorId;

/// What settled a monster's act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    /// It is where it cannot stand.
    Escape,
    Act,
    Attack,
    Take,
    Sum,
    Commit,
    Blocked,
    Cornered,
    Snared,
    /// Another monster traded places with it.
    Traded,
    /// It is asleep, busy or short of energy.
    Idle,
}

pub(super) struct Verdict {
    pub action: MonsterAction,
    pub rule: Reason,
    /// What the step rule said, if it was asked.
    pub step: Option<Step>,
    /// Its survey, if it may pick up an item where it arrives.
    pub collecting: Option<Survey>,
}

impl<'s> Surroundings<'_, 's> {
    #[inline]
    pub fn decide(&self, actor: &Actor<'_, 's>, ties: &mut Stream) -> Verdict {
        let verdict = |action, rule| Verdict { action, rule, step: None, collecting: None };
        let snared = actor.body.effects.has(Effect::Snared);
        if let Some(to) = self.way_out(actor).filter(|_| !snared) {
            return Verdict {
                step: Some(Step::escape(to)),
                ..verdict(MonsterAction::Step(to), Reason::Escape)
            };
        }
        if let Some(action) = self.listed_action(actor) {
            return verdict(action, Reason::Act);
        }
        let survey = self.survey(actor);
        if let Some(action) = self.default_action(actor, &survey) {
            return verdict(
                action,
                if let MonsterAction::Attack(_) = action { Reason::Attack } else { Reason::Take },
            );
        }
        let passage = Passage::new(self, actor, &survey);
        let step = (!snared)
            .then(|| self.stepper.choose(actor.entity, &survey, &passage, &mut |n| ties.random_range(0..n)));
        let (to, rule) = match step.map(|step| (step.to, step.rule)) {
            None => (None, Reason::Snared),
            // There was no way out above, so any that the plugin finds is one that the game forbids.
            Some((_, StepRule::Escape)) => (None, Reason::Sum),
            Some((to, StepRule::Sum)) => (to, Reason::Sum),
            Some((to, StepRule::Commit)) => (to, Reason::Commit),
            Some((to, StepRule::Blocked)) => (to, Reason::Blocked),
        };
        let (action, rule) = match (to, passage.room_made()) {
            (_, Some(arc)) => (MonsterAction::Surround(arc), rule),
            (Some(to), _) => (MonsterAction::Step(to), rule),
            _ if self.player_in_reach(actor.at) => (MonsterAction::Attack(ActorId::PLAYER), Reason::Cornered),
            _ => (MonsterAction::Wait, rule),
        };
        Verdict { action, rule, step, collecting: self.collects(actor, &survey).then_some(survey) }
    }
}
