//! Faults that show when a kind is run on generated levels. Each trial is one `downhill sim`.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::symptoms::{Moment, Symptom, symptoms};
use super::warning;
use crate::files::Problem;
use crate::game::Game;
use crate::inspect::act_explained;
use crate::mind::{Explanation, Reason};
use crate::player::{Action, deeds, sighting};
use crate::populate::{Setup, can_supply};
use crate::rules::{KindId, Rules, StateId};
use crate::world::{CreatureId, Verb};

const TRIALS: u64 = 8;
/// While a want has changed nothing, up to this many more rounds of short trials give it what it needs.
const ROUNDS_IN_COMPANY: u64 = 20;
const TURNS_IN_COMPANY: usize = 40;
const MONSTERS: u32 = 6;
const EXPLORING_TURNS: usize = 60;
const TURNS: usize = 300;
/// A want that has changed none of this many choices is idle.
const CHOICES: u32 = 300;

struct Trial<'a> {
    kind: &'a str,
    seed: u64,
}

impl Trial<'_> {
    /// These have no room in which the player starts shut away.
    fn depth(&self) -> u32 {
        2 + (self.seed % 7) as u32
    }

    fn has_company(&self) -> bool {
        self.seed > TRIALS
    }

    fn is_wounded(&self) -> bool {
        self.seed % 4 >= 2
    }

    fn exploring_turns(&self) -> usize {
        if self.seed % 2 == 1 { EXPLORING_TURNS } else { 0 }
    }

    fn setup(&self) -> Setup {
        let setup = Setup::new(self.seed).depth(self.depth()).monsters(MONSTERS).invulnerable(true);
        setup.kind(Some(self.kind.into())).wounded(self.is_wounded()).company(self.has_company())
    }

    fn command(&self, monster: CreatureId, turns: usize) -> String {
        let keys = Some("x".repeat(self.exploring_turns())).filter(|keys| !keys.is_empty());
        format!(
            "downhill sim --seed {} --depth {} --kind={} --monsters {MONSTERS} --invulnerable{}{}{} --turns {turns} --explain {}",
            self.seed,
            self.depth(),
            shell_escape::escape(self.kind.into()),
            if self.is_wounded() { " --wounded" } else { "" },
            if self.has_company() { " --company" } else { "" },
            keys.map(|keys| format!(" --keys {keys}")).unwrap_or_default(),
            monster.0
        )
    }
}

/// How one want of one state has fared.
#[derive(Default)]
struct Influence {
    choices: u32,
    swayed: bool,
    example: String,
}

#[derive(Default)]
struct Findings {
    /// The first case of each, and the command that shows it.
    symptoms: BTreeMap<Symptom, (StateId, String, String)>,
    wants: BTreeMap<(StateId, usize), Influence>,
}

/// Each warning comes with a command that reproduces it under the same rules.
pub(crate) fn run_for_faults(rules: &Rules, id: KindId) -> Vec<(Problem, String)> {
    let (kind, mut findings) = (&rules.0[id], Findings::default());
    for round in 0..=ROUNDS_IN_COMPANY {
        if round == 0 || findings.idle_wants().next().is_some() {
            let try_out =
                |nth| Findings::of(&Trial { kind: &kind.name, seed: round * TRIALS + nth }, rules, id);
            let found: Vec<Findings> = (1..=TRIALS).into_par_iter().map(try_out).collect();
            for more in found {
                findings.add(more);
            }
        }
    }
    let at =
        |state: StateId, cause: String| warning(kind, &format!("{:?}:", kind.state(state).name), 0, cause);
    let idle = findings.idle_wants().map(|((state, want), influence)| {
        let (name, map) = (&kind.state(state).name, &kind.state(state).wants[want].map);
        let cause = format!(
            "in {name:?} the want for {map:?} never changed a step, in {} choices",
            influence.choices
        );
        (at(state, cause), influence.example.clone())
    });
    let seen = findings
        .symptoms
        .values()
        .map(|(state, cause, command)| (at(*state, cause.clone()), command.clone()));
    seen.chain(idle).collect()
}

impl Findings {
    fn idle_wants(&self) -> impl Iterator<Item = ((StateId, usize), &Influence)> {
        self.wants.iter().filter(|(_, it)| !it.swayed && it.choices >= CHOICES).map(|(key, it)| (*key, it))
    }

    fn add(&mut self, later: Findings) {
        for (symptom, case) in later.symptoms {
            self.symptoms.entry(symptom).or_insert(case);
        }
        for (want, Influence { choices, swayed, example }) in later.wants {
            let influence = self.wants.entry(want).or_insert(Influence { example, ..Influence::default() });
            (influence.choices, influence.swayed) = (influence.choices + choices, influence.swayed || swayed);
        }
    }

    fn of(trial: &Trial, rules: &Rules, id: KindId) -> Findings {
        let mut findings = Findings::default();
        // A level with no water has no room for a swimmer.
        let Ok(mut game) = Game::new(rules, trial.setup()) else { return findings };
        let monsters: Vec<CreatureId> = (0..MONSTERS).map(CreatureId).collect();
        let mut lives = vec![Vec::new(); monsters.len()];
        for turn in 0..if trial.has_company() { TURNS_IN_COMPANY } else { TURNS } {
            let exploring = turn < trial.exploring_turns();
            let action = if exploring && deeds::objection(game.view(), Action::Explore).is_none() {
                Action::Explore
            } else {
                Action::Wait
            };
            let Ok(explanations) = act_explained(&mut game, action, &monsters) else { break };
            for ((explanation, life), &monster) in explanations.iter().zip(&mut lives).zip(&monsters) {
                let (Some(outset), true) = (explanation.outset.as_ref(), explanation.kind == id) else {
                    continue;
                };
                findings.weigh_wants(explanation, rules, || trial.command(monster, turn + 1));
                let idle = explanation.decisions.iter().all(|decision| decision.deed == Verb::Wait);
                let balked = idle
                    && outset.has_way_on()
                    && sighting::sighting(game.view(), monster).is_some_and(|it| !it.is_unaware());
                life.extend((!exploring).then_some(Moment {
                    at: outset.at,
                    state: explanation.state,
                    balked,
                }));
            }
        }

        if !trial.has_company() {
            for (life, monster) in lives.iter().zip(monsters) {
                for (symptom, stretch) in symptoms(life) {
                    let states: BTreeSet<StateId> =
                        life[stretch.clone()].iter().map(|moment| moment.state).collect();
                    let names: Vec<String> =
                        states.iter().map(|&it| format!("{:?}", rules.0[id].state(it).name)).collect();
                    let what = [
                        "stalls short of what it wants in",
                        "walks in a cycle in",
                        "keeps flipping state between",
                    ];
                    let [first, last] =
                        [stretch.start + 1, stretch.end].map(|turn| turn + trial.exploring_turns());
                    let cause = format!(
                        "the {} {} {}, from turn {first} near {}",
                        trial.kind,
                        what[symptom as usize],
                        names.join(" and "),
                        life[stretch.start].at
                    );
                    findings.symptoms.entry(symptom).or_insert((
                        life[stretch.start].state,
                        cause,
                        trial.command(monster, last),
                    ));
                }
            }
        }
        findings
    }

    fn weigh_wants(&mut self, explanation: &Explanation, rules: &Rules, command: impl Fn() -> String) {
        let wants = &rules.0[explanation.kind].state(explanation.state).wants;
        let chose = |rule: Reason| matches!(rule, Reason::Sum | Reason::Commit | Reason::Blocked);
        for weighing in explanation.decisions.iter().filter(|it| chose(it.rule)).map(|it| &it.weighing) {
            // Those that it has in every state are for dangers that these levels may not have.
            for want in (0..wants.len()).filter(|&want| !wants[want].standing) {
                let place = weighing.shares.iter().position(|(term, _)| term.motive.rule == Some(want as u8));
                // A want for what comes and goes has no say while that is not there.
                let shares = place.and_then(|place| weighing.shares[place].1);
                let slopes = shares
                    .is_some_and(|shares| shares.iter().flatten().min() != shares.iter().flatten().max());
                if !slopes && !can_supply(wants[want].map.id, &rules.0) {
                    continue;
                }
                let influence = self.wants.entry((explanation.state, want)).or_default();
                if influence.choices == 0 {
                    influence.example = command();
                }
                influence.choices += 1;
                influence.swayed |=
                    place.is_some_and(|it| weighing.lead == Some(it) || weighing.is_swayed_by(it));
            }
        }
    }
}
