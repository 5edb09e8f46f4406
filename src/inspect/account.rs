//! A monster's reasons in names and numbers. The window and `sim --explain` both show this.

use serde::Serialize;

use super::narrate::{Message, Tone};
use crate::attractors::Term;
use crate::field::Cell;
use crate::mind::{Decision, Explanation, HERE, Reason};
use crate::rules::{Condition, Kind, RuleSet, StateId};
use crate::world::{CreatureId, Verb};

/// In the order of [`Cell::STEPS`], then staying put.
const ARROWS: [char; 9] = ['↑', '←', '→', '↓', '↖', '↗', '↙', '↘', '·'];
/// The shares that fit beside a sum in the window's panel.
const COLUMNS: usize = 4;

#[derive(Serialize)]
pub(crate) struct Account {
    id: u32,
    kind: String,
    side: String,
    /// Such as `player`, or `goblin 3`.
    quarry: Option<String>,
    remembers: Vec<String>,
    abilities: Vec<Readiness>,
    /// As the turn began.
    state: String,
    entered: Option<Entry>,
    pub transitions: Vec<Transition>,
    acts_in: String,
    pub acts: Vec<ExplainedAct>,
}

#[derive(Serialize)]
struct Readiness {
    name: String,
    /// Turns until it has cooled down.
    ready_in: u32,
    has_target: bool,
}

#[derive(Serialize)]
struct Entry {
    from: String,
    turn: u32,
    /// `None` if an effect forced it, or the rules have changed since.
    when: Option<Vec<String>>,
}

#[derive(Serialize)]
pub(crate) struct Transition {
    to: String,
    fires: bool,
    when: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    condition: String,
    holds: bool,
    /// What it was judged by, such as a distance.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
}

impl Transition {
    pub fn line(&self) -> Message {
        let test = |Test { condition, holds, value }: &Test| {
            let value = value.as_ref().map(|value| format!(" [{value}]")).unwrap_or_default();
            format!("{}{condition}{value}", if *holds { '✓' } else { '✗' })
        };
        let tests: Vec<String> = self.when.iter().map(test).collect();
        let tests = if tests.is_empty() { "always".into() } else { tests.join(" ") };
        let (tone, mark) = if self.fires { (Tone::Good, '▶') } else { (Tone::Plain, ' ') };
        Message { text: format!("{mark} {}: {tests}", self.to), tone }
    }
}

#[derive(Serialize)]
pub(crate) struct ExplainedAct {
    /// A fast monster may change state between acts.
    pub state: String,
    pub rule: Reason,
    pub action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    ability: Option<String>,
    pub from: Cell,
    /// Where it stands afterwards.
    pub to: Cell,
    wants: Vec<Want>,
    pub choices: Vec<CellSum>,
}

#[derive(Serialize)]
struct Want {
    map: String,
    weight: f64,
    range: Option<u32>,
    lead: bool,
    left_out: bool,
    limit: bool,
}

#[derive(Serialize)]
pub(crate) struct CellSum {
    pub at: Cell,
    /// `free`, `taken`, `impassable`, `forbidden` by a limit, or `here`.
    pub cell: &'static str,
    pub chosen: bool,
    pub sum: Option<f64>,
    /// One for each want.
    pub shares: Vec<Option<f64>>,
}

fn written(condition: &Condition) -> String {
    format!("{condition:?}")
}

impl Account {
    /// `None` if the monster did not live to think.
    pub fn of(id: CreatureId, explanation: &Explanation, rules: &RuleSet) -> Option<Account> {
        let (before, outset) = (explanation.before.as_ref()?, explanation.outset.as_ref()?);
        let kind: &Kind = &rules[explanation.kind];
        let name = |state: StateId| kind.state(state).name.clone();
        let entered = before.entered.map(|(from, exit)| {
            let exit = exit.and_then(|exit| kind.state(from).exits.get(usize::from(exit)));
            let when = exit
                .filter(|exit| exit.to == before.state)
                .map(|exit| exit.when.iter().map(written).collect());
            Entry { from: name(from), turn: before.since, when }
        });
        let exits = kind.state(before.state).exits.iter().zip(&explanation.held).zip(0..);
        let value = |exit: u16, nth: usize| explanation.measured.get(usize::from(exit))?[nth].clone();
        let transitions = exits.map(|((exit, held), place)| Transition {
            to: name(exit.to),
            fires: explanation.fired == Some(place),
            when: exit
                .when
                .iter()
                .zip(held)
                .enumerate()
                .map(|(nth, (it, &holds))| Test { condition: written(it), holds, value: value(place, nth) })
                .collect(),
        });
        let idle = [Decision {
            weighing: outset.clone(),
            rule: Reason::Idle,
            deed: Verb::Wait,
            ability: None,
            target: outset.at,
            end: outset.at,
        }];
        let decisions = if explanation.decisions.is_empty() { &idle[..] } else { &explanation.decisions };
        Some(Account {
            id: id.0,
            kind: kind.name.clone(),
            side: rules.sides.name(explanation.side).into(),
            quarry: explanation.quarry.map(|who| {
                who.kind.map_or("player".into(), |kind| format!("{} {}", rules[kind].name, who.id.0))
            }),
            remembers: explanation.flags.clone(),
            abilities: kind
                .abilities
                .iter()
                .zip(&explanation.abilities)
                .map(|(it, &(ready_in, has_target))| Readiness {
                    name: it.name.clone(),
                    ready_in,
                    has_target,
                })
                .collect(),
            state: name(before.state),
            entered,
            transitions: transitions.collect(),
            acts_in: name(explanation.state),
            acts: decisions.iter().map(|decision| ExplainedAct::of(decision, kind, rules)).collect(),
        })
    }

    pub fn lines(&self) -> Vec<Message> {
        let mut lines = Vec::new();
        let mut say = |tone: Tone, text: String| lines.push(Message { text, tone });
        let change =
            if self.acts_in == self.state { String::new() } else { format!(" → {}", self.acts_in) };
        say(Tone::Notice, format!("{} {}: {}{change}", self.kind, self.id, self.state));
        let quarry = self.quarry.as_ref().map(|quarry| format!(", quarry: {quarry}")).unwrap_or_default();
        let flags: String = self.remembers.iter().map(|flag| format!(", remembers {flag:?}")).collect();
        say(Tone::Faint, format!("Side: {}{quarry}{flags}", self.side));
        let mut state = &self.acts_in;
        for act in &self.acts {
            if std::mem::replace(&mut state, &act.state) != &act.state {
                say(Tone::Notice, format!("Then, in {}", act.state));
            }
            act.tell(&mut say);
        }
        for Readiness { name, ready_in, has_target } in &self.abilities {
            let readiness = match (ready_in, has_target) {
                (0, true) => "ready, with a target".into(),
                (0, false) => "no target, or no ammunition".into(),
                (turns, _) => format!("ready in {turns}"),
            };
            say(Tone::Plain, format!("Ability {name:?}: {readiness}"));
        }

        say(Tone::Notice, format!("Transitions from {}", self.state));
        if self.transitions.is_empty() {
            say(Tone::Faint, "  none".into());
        }
        for line in self.transitions.iter().map(Transition::line) {
            say(line.tone, line.text);
        }
        if let Some(Entry { from, turn, when }) = &self.entered {
            let why =
                when.as_ref().filter(|when| !when.is_empty()).map(|when| format!(": {}", when.join(", ")));
            say(
                Tone::Hint,
                format!("Last fired, turn {turn}: {from} → {}{}", self.state, why.unwrap_or_default()),
            );
        }
        lines
    }
}

impl ExplainedAct {
    fn of(
        &Decision { ref weighing, rule, deed, ability, target, end }: &Decision,
        kind: &Kind,
        rules: &RuleSet,
    ) -> ExplainedAct {
        let wants = weighing.shares.iter().enumerate().map(|(place, (Term { want, motive }, shares))| Want {
            map: rules[motive.map].name.clone(),
            weight: want.weight(),
            range: want.range(),
            lead: weighing.lead == Some(place),
            left_out: shares.is_none(),
            limit: want.is_limit(),
        });
        let choice = |n: usize| {
            let at = Cell::STEPS.get(n).map_or(weighing.at, |&step| weighing.at + step);
            let cell = match n {
                HERE => "here",
                _ if (weighing.passable & weighing.forbidden) >> n & 1 == 1 => "forbidden",
                _ if weighing.free >> n & 1 == 1 => "free",
                _ if weighing.passable >> n & 1 == 1 => "taken",
                _ => "impassable",
            };
            let steps = |values: &[Option<i64>; 9]| {
                if cell == "impassable" { None } else { values[n].map(|millionths| millionths as f64 / 1e6) }
            };
            let shares = weighing.shares.iter().map(|(_, shares)| steps(shares.as_ref()?)).collect();
            CellSum { at, cell, chosen: at == target, sum: steps(&weighing.sums), shares }
        };
        ExplainedAct {
            state: kind.state(weighing.state).name.clone(),
            rule,
            action: deed.name(),
            ability: ability
                .and_then(|number| kind.abilities.get(usize::from(number)))
                .map(|it| it.name.clone()),
            from: weighing.at,
            to: end,
            wants: wants.collect(),
            choices: (0..9).map(choice).collect(),
        }
    }

    fn reason(&self) -> &'static str {
        match (self.rule, self.action == "wait") {
            (Reason::Escape, _) => "Escape: it cannot stand here, so it makes for the nearest ground",
            (Reason::Act, _) => "Act: the first of its state's acts that it can do",
            (Reason::Attack, _) => "Attack: what its lead wants is in reach",
            (Reason::Take, _) => "Take: what it wants lies underfoot",
            (Reason::Sum, false) => "Sum: the lowest free neighbour",
            (Reason::Sum, true) => "Sum: no free neighbour is lower",
            (Reason::Commit, false) => "Commit: the sum stalled, so it follows its lead",
            (Reason::Commit, true) => "Commit: it rests at the bottom of its lead",
            (Reason::Blocked, false) => "Blocked: it trades places, or goes round",
            (Reason::Blocked, true) => "Blocked: every way down its lead is taken",
            (Reason::Cornered, _) => "Cornered: it has no step, so it fights",
            (Reason::Snared, _) => "Snared: it cannot step",
            (Reason::WindUp, _) => "Wind-up: it does nothing else until it lets go",
            (Reason::Traded, _) => "Traded: it made way for another",
            (Reason::Idle, _) => "Idle: asleep, busy or short of energy",
        }
    }

    fn tell(&self, say: &mut impl FnMut(Tone, String)) {
        let ability = self.ability.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
        say(Tone::Good, format!("{}{ability} {}. {}.", self.action, self.to, self.reason()));
        for Want { map, weight, range, lead, left_out, limit } in &self.wants {
            let range = range.map(|range| format!(" within {range}")).unwrap_or_default();
            let role = if *lead {
                ", the lead"
            } else if *left_out {
                ", left out: no way there"
            } else {
                ""
            };
            say(
                if *left_out { Tone::Faint } else { Tone::Plain },
                format!("  {weight} × {map}{range}{}{role}", if *limit { ", a limit" } else { "" }),
            );
        }
        let live: Vec<usize> = (0..self.wants.len()).filter(|&place| !self.wants[place].left_out).collect();
        let figure = |value: Option<f64>| match value {
            Some(value) if value.abs() < 1000.0 => format!("{value:>8.2}"),
            Some(value) => format!("{value:>8.0}"),
            None => format!("{:>8}", "-"),
        };
        for columns in live.chunks(COLUMNS) {
            let names: String =
                columns.iter().map(|&place| format!("{:>8.7}", self.wants[place].map)).collect();
            say(Tone::Hint, format!("   {names}{:>8}", "sum"));
            for (choice, arrow) in self.choices.iter().zip(ARROWS) {
                let shares: String = columns.iter().map(|&place| figure(choice.shares[place])).collect();
                let (tone, mark, note) = match choice.cell {
                    _ if choice.chosen => (Tone::Good, '▶', ""),
                    "taken" => (Tone::Faint, ' ', " taken"),
                    "forbidden" => (Tone::Faint, ' ', " limit"),
                    "impassable" => (Tone::Faint, ' ', ""),
                    _ => (Tone::Plain, ' ', ""),
                };
                say(tone, format!("{mark} {arrow}{shares}{}{note}", figure(choice.sum)));
            }
        }
    }
}
