//! What a monster does with one act: get out of harm, use its state's acts, attack, take, or step.

use super::acts::MonsterAction;
use super::passing::Passage;
use super::surroundings::{Actor, Surroundings};
use crate::attractors::{MapWant, Mark};
use crate::dungeon::mix;
use crate::rules::{Faculty, Selector};
use crate::steering::{Step, StepRule, Survey};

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
    /// It is winding up an ability, or lets it go.
    WindUp,
    /// Another monster traded places with it, or its pack shifted to make room.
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

impl Surroundings<'_, '_> {
    #[inline]
    pub fn decide(&self, actor: &Actor) -> Verdict {
        let verdict = |action, rule| Verdict { action, rule, step: None, collecting: None };
        let snared = actor.is_kept_from(Faculty::Stepping);
        if let Some(to) = self.way_out(actor).filter(|_| !snared) {
            return Verdict {
                step: Some(Step::escape(to)),
                ..verdict(MonsterAction::Step(to), Reason::Escape)
            };
        }
        if let Some((number, wind_up)) = actor.wind_up() {
            let due = wind_up.due <= self.turn;
            return verdict(
                if due { MonsterAction::Release(number, wind_up.aim) } else { MonsterAction::WindUp(number) },
                Reason::WindUp,
            );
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
        // Each breaks its own ties, so that nothing out of sight can change a step that was foretold.
        let moment = u64::from(self.turn) << 32 | (actor.mind.energy as u64);
        let ties = &mut |choices| mix(actor.memory.quirk, "ties", moment) as u32 % choices;
        let step = (!snared).then(|| match actor.state().restless {
            true => self.stepper.choose_any(&survey, &passage, ties),
            false => self.stepper.choose(actor.entity, &survey, &passage, ties),
        });
        let peaceful = || actor.lead(&survey).is_some_and(|lead| lead.is(Mark::Passive));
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
            _ if let Some(foe) = self.pick_in_reach(actor, &Selector::Foe).filter(|_| !peaceful()) => {
                (MonsterAction::Attack(foe), Reason::Cornered)
            }
            _ => (MonsterAction::Wait, rule),
        };
        Verdict { action, rule, step, collecting: self.collects(actor, &survey).then_some(survey) }
    }
}
