//! Turns the abilities, states and transitions of a monster's file, and of its habits, into a state machine.

use std::ops::Range;
use std::sync::Arc;

use super::behaviour::TransitionRule;
use super::dials::Dials;
use super::kind::Compulsion;
use super::kind_check::Checker;
use super::kind_file::{HabitFile, KindFile, StateFile};
use super::names::{Named, find, same};
use super::sources::Source;
use super::{Ability, Builtin, Condition, Exit, Kind, ListedAct, Role, Selector, State, StateId, WantRule};
use crate::dungeon::Span;
use crate::files::{Entries, Key};
use crate::steering::{Transition, Weights};

const MOST_STATES: usize = 200;
const MOST_TRANSITIONS: usize = 1000;
const MOST_CONDITIONS: usize = 10_000;
const MOST_ABILITIES: usize = 50;
const MOST_COMPELLED: usize = 10;
const HABIT_STANDS_ALONE: &str =
    "`habit` stands alone, as (habit: \"hunts\"), and only among a monster's transitions";
/// What a habit calls the `awake` state of whichever monster has it.
const AWAKE: &str = "(awake)";
/// Begins the path to a number of a habit's. No monster's file has such a field.
const ELSEWHERE: &str = "(habit)";

pub(super) struct Machine {
    pub states: Vec<State>,
    pub start: StateId,
    pub awake: StateId,
    pub common_dials: Range<usize>,
    /// Of its habits.
    pub fingerprint: u64,
}

/// What the states of one kind draw on.
pub(super) struct Traits {
    pub speed: u32,
    pub regeneration: u32,
    pub damage: Span,
    pub abilities: Vec<Ability>,
    pub always: Vec<WantRule>,
    /// How many `Chance` conditions it has so far.
    pub chances: u16,
    pub dials: Dials,
}

/// With its file, and its place among the monster's own.
type Listed<'a> = (&'a Source, Option<usize>, TransitionRule);

impl<'a> Checker<'a> {
    pub fn machine(&mut self, file: &mut KindFile, traits: &mut Traits) -> Machine {
        let (own_source, (habits, transitions)) = (self.source, self.habits_and_transitions(file));
        let shared = |name: &Named<StateId>| {
            habits
                .iter()
                .flat_map(|(_, habit)| &habit.states.0)
                .find(|(other, _)| other == name)
                .map(|(_, base)| base)
        };
        match (file.states.0.len(), &file.start) {
            (0, None) => self.fault("states", "`states` is missing or empty: a monster needs at least one"),
            (..=MOST_STATES, None)
                if file.states.0.iter().filter(|(name, _)| shared(name).is_none()).count() > 1 =>
            {
                self.fault("states", "`start` is missing: say which state it starts in")
            }
            (..=MOST_STATES, _) => {}
            _ => self.fault("states", &format!("a monster may have {MOST_STATES} states at most")),
        }
        self.add_abilities(&file.abilities, traits);
        self.add_standing_wants(file.always.as_deref().unwrap_or_default(), "always", traits);
        for (source, habit) in &habits {
            self.source = source;
            self.add_abilities(&habit.abilities, traits);
            self.add_standing_wants(&habit.always, ELSEWHERE, traits);
        }
        self.source = own_source;
        let common_dials = 0..traits.dials.all.len();

        let mut states: Vec<State> = Vec::new();
        for (name, own) in file.states.0.drain(..).take(MOST_STATES) {
            if !own.when.is_empty() {
                self.fault("when:", "a state has no `when`; that belongs to a transition");
            }
            let base = shared(&name);
            let state = self.state(name.name, own.over(base.unwrap_or(&StateFile::default())), traits);
            states.push(State { shared: base.is_some(), ..state });
        }
        for (source, habit) in &habits {
            self.source = source;
            for (name, state) in &habit.states.0 {
                if states.len() < 2 * MOST_STATES && !states.iter().any(|other| same(&other.name, &name.name))
                {
                    states
                        .push(State { shared: true, ..self.state(name.name.clone(), state.clone(), traits) });
                }
            }
        }
        self.source = own_source;

        for named in file.start.iter_mut().chain(&mut file.awake) {
            self.state_name(named, &states);
        }
        let first = || StateId(states.iter().position(|state| !state.shared).unwrap_or(0) as u16);
        let start = file.start.as_ref().map_or_else(first, |start| start.id);
        let stirring = |id: &StateId| states.get(usize::from(id.0)).is_some_and(|state| !state.is_asleep());
        let usual = || [start].into_iter().chain((0..states.len() as u16).map(StateId)).find(stirring);
        let awake = file.awake.as_ref().map(|awake| awake.id).or_else(usual).unwrap_or(start);
        for listed in transitions {
            self.add_exits(listed, awake, &mut states, traits);
        }
        self.source = own_source;
        let fingerprint = habits.iter().fold(0, |all, (source, _)| all ^ source.fingerprint());
        Machine { states, start, awake, common_dials, fingerprint }
    }

    /// Adds the states that one effect forces on every kind. The brackets keep their names apart.
    pub fn compel(&mut self, kind: &mut Kind, effect: usize) {
        let (effect, abilities) = (&self.rule_set.effects[effect], std::mem::take(&mut kind.abilities));
        let Kind { speed, regeneration, damage, .. } = *kind;
        let mut traits = Traits {
            speed,
            regeneration,
            damage,
            abilities,
            always: kind.always.clone(),
            chances: u16::MAX / 2,
            // What an effect compels is the same for every kind, and is not tuned.
            dials: Dials::default(),
        };
        if effect.compels.len() > MOST_COMPELLED {
            self.fault("compels", &format!("an effect may compel {MOST_COMPELLED} states at most"));
        }
        for (place, file) in effect.compels.iter().take(MOST_COMPELLED).enumerate() {
            let (mut when, word) = (file.when.clone(), effect.name.name());
            self.conditions(&mut when, &mut traits);
            // A sleeper keeps its temperament to itself.
            if effect.role == Role::Temperament {
                when.insert(0, Condition::Am(Selector::Not(Selector::Asleep.into())));
            }
            let name = if place == 0 { format!("({word})") } else { format!("({word} {})", place + 1) };
            let mut state = self.state(
                name,
                StateFile { doing: file.doing.clone().or(Some(word)), ..file.clone() },
                &mut traits,
            );
            state.exits.push(Arc::new(Exit {
                transition: Transition { to: kind.awake, when: Vec::new(), resumes: true },
                then: Vec::new(),
                number: None,
                dials: 0..0,
            }));
            kind.compulsions.push(Compulsion {
                effect: effect.name,
                state: StateId(kind.states.len() as u16),
                when,
            });
            kind.states.push(State { shared: true, overrules: effect.overrules, dials: 0..0, ..state });
        }
        kind.abilities = traits.abilities;
        kind.compulsions.sort_by_key(|it| !kind.states[usize::from(it.state.0)].overrules);
    }

    /// The habits under `habits` come first. One that is named among the transitions stands there.
    fn habits_and_transitions(
        &mut self,
        file: &mut KindFile,
    ) -> (Vec<&'a (&'a Source, HabitFile)>, Vec<Listed<'a>>) {
        let (mut habits, mut transitions): (Vec<&(&Source, HabitFile)>, Vec<Listed>) = Default::default();
        let mut take_up = |found: &'a (&'a Source, HabitFile), transitions: &mut Vec<Listed<'a>>| {
            if habits.iter().all(|other| other.1.name != found.1.name) {
                habits.push(found);
                transitions.extend(found.1.transitions.iter().map(|it| (found.0, None, it.clone())));
            }
        };
        for named in file.habits.iter().flatten() {
            let found =
                self.habit(named).filter(|(_, habit)| !(file.inherits_habits && has_namesake(file, habit)));
            if let Some(found) = found {
                take_up(found, &mut transitions);
            }
        }
        for (number, transition) in file.transitions.take().into_iter().flatten().enumerate() {
            let TransitionRule { habit: Some(named), from: None, to: None, except, when, then } = &transition
            else {
                transitions.push((self.source, Some(number), transition));
                continue;
            };
            if !(except.is_empty() && when.is_empty() && then.is_empty()) {
                self.fault("habit:", HABIT_STANDS_ALONE);
            }
            if let Some(found) = self.habit(named) {
                take_up(found, &mut transitions);
            }
        }
        for named in &file.former_habits {
            if let Some(found) = self.habit(named) {
                take_up(found, &mut Vec::new());
            }
        }
        if transitions.iter().filter(|(_, number, _)| number.is_some()).count() > MOST_TRANSITIONS
            || transitions.len() > 2 * MOST_TRANSITIONS
        {
            self.fault("transitions", &format!("a monster may have {MOST_TRANSITIONS} transitions at most"));
            transitions.clear();
        }
        let mut conditions = 0;
        for it in transitions.iter().flat_map(|(.., it)| &it.when) {
            it.walk(&mut |_| conditions += 1);
        }
        if conditions > MOST_CONDITIONS && self.faults.is_strict() {
            self.fault(
                "transitions",
                &format!("a monster's transitions may have {MOST_CONDITIONS} conditions in all"),
            );
            transitions.clear();
        }
        (habits, transitions)
    }

    fn habit(&mut self, named: &Named<usize>) -> Option<&'a (&'a Source, HabitFile)> {
        match find("habit", &named.name, self.habits.iter().map(|(_, habit)| &habit.name)) {
            Ok(place) => return self.habits.get(usize::from(place)),
            // A designer who replaces a habit's file with another has not made a mistake.
            Err(_) if self.source.shipped => {}
            Err(cause) => self.fault(&format!("{named:?}"), &cause),
        }
        None
    }

    fn add_standing_wants(&mut self, wants: &[WantRule], field: &str, traits: &mut Traits) {
        for (place, want) in wants.iter().take(Weights::MOST).enumerate() {
            let mut want = [WantRule { standing: true, ..want.clone() }];
            traits.dials.enter("always".into(), [field.into()]).want(place, &mut want[0]);
            if self.resolver().unless_lacking(|it| it.wants(&mut want)) {
                traits.always.extend(want);
            }
        }
        if wants.iter().any(|want| want.range.is_none()) {
            self.fault(
                "always",
                "a want under `always` needs a range, or it would be the lead of some states",
            );
        }
    }

    fn add_abilities(&mut self, abilities: &Entries<Named<u16>, Ability>, traits: &mut Traits) {
        for (name, ability) in &abilities.0 {
            self.add_ability(Ability { name: name.name.clone(), ..ability.clone() }, traits);
        }
    }

    /// The first of a name stands.
    fn add_ability(&mut self, mut ability: Ability, traits: &mut Traits) {
        if traits.abilities.len() == MOST_ABILITIES {
            self.fault("abilities", &format!("a monster may have {MOST_ABILITIES} abilities at most"));
        } else if !traits.abilities.iter().any(|other| same(&other.name, &ability.name)) {
            let path = ["abilities", &ability.name].map(Key::from);
            traits.dials.enter(format!("ability {}", ability.name), path).ability(&mut ability);
            self.resolver().ability(&mut ability);
            traits.abilities.push(ability);
        }
    }

    fn ability_name(&mut self, named: &mut Named<u16>, traits: &Traits) {
        self.faults.resolve(self.source, named, |name| {
            if traits.abilities.is_empty() {
                Err(format!("unknown ability \"{name}\"; the monster has no `abilities`"))
            } else {
                find("ability", name, traits.abilities.iter().map(|it| &it.name))
            }
        });
    }

    fn state_name(&mut self, named: &mut Named<StateId>, states: &[State]) {
        let names = states.iter().map(|state| &state.name);
        self.faults.resolve(self.source, named, |name| find("state", name, names).map(StateId));
    }

    fn add_exits(
        &mut self,
        (source, number, transition): Listed<'a>,
        awake: StateId,
        states: &mut [State],
        traits: &mut Traits,
    ) {
        let TransitionRule { mut from, mut except, mut to, mut when, mut then, habit } = transition;
        self.source = source;
        match (&from, &to) {
            _ if habit.is_some() => self.fault("habit:", HABIT_STANDS_ALONE),
            (Some(from), _) if from.is_empty() => {
                self.fault("from: []", "`from` is empty, so it never fires; leave it out to mean any state")
            }
            (None, None) => self.fault("transitions", "`to` is missing from a transition with no `from`"),
            _ => {}
        }
        for named in from.iter_mut().flatten().chain(&mut except).chain(&mut to) {
            if named.name == AWAKE { named.id = awake } else { self.state_name(named, states) }
        }
        let (first, scope) =
            (traits.dials.all.len(), format!("to {}", to.as_ref().map_or(AWAKE, |to| &to.name)));
        let path = ["transitions".into(), number.map_or(ELSEWHERE.into(), Key::from), "when".into()];
        traits.dials.enter(scope, path).conditions(&mut when);
        self.conditions(&mut when, traits);
        self.resolver().outcomes(&mut then);
        let (resumes, dials) = (to.is_none(), first..traits.dials.all.len());
        let transition = Transition { to: to.map_or(awake, |to| to.id), when, resumes };
        let exit = Arc::new(Exit { transition, then, number, dials });
        for (state, id) in states.iter_mut().zip((0..).map(StateId)) {
            let among = |states: &Vec<Named<StateId>>| states.iter().any(|it| it.id == id);
            if from.as_ref().is_none_or(among) && !among(&except) {
                state.exits.push(exit.clone());
            }
        }
    }

    fn state(&mut self, name: String, file: StateFile, traits: &mut Traits) -> State {
        let (mut wants, mut acts) = (file.wants.unwrap_or_default(), file.acts.unwrap_or_default());
        if wants.len() > Weights::MOST {
            self.fault(&format!("{name:?}"), &format!("a state may have {} wants at most", Weights::MOST));
        }
        let first_dial = traits.dials.all.len();
        let dials = traits.dials.enter(name.clone(), ["states", &name, "wants"].map(Key::from));
        for (place, want) in wants.iter_mut().enumerate() {
            dials.want(place, want);
        }
        let mut speed = file.speed;
        if let Some(speed) = &mut speed {
            dials.enter(name.clone(), ["states", &name].map(Key::from)).speed(speed);
        }
        wants.retain_mut(|want| self.resolver().unless_lacking(|it| it.wants(std::slice::from_mut(want))));
        let mut form = file.form;
        self.resolver().form(&mut form);
        if (!wants.is_empty() || file.restless == Some(true)) && file.reckless != Some(true) {
            // The state's own want for a map stands in place of the usual one.
            let usual: Vec<_> = traits
                .always
                .iter()
                .filter(|it| wants.iter().all(|own| own.map.id != it.map.id))
                .cloned()
                .collect();
            wants.extend(usual.into_iter().take(Weights::MOST.saturating_sub(wants.len())));
        }
        for act in &mut acts {
            match act {
                ListedAct::Stash(items) => self.resolver().item_set(items),
                ListedAct::Use(ability) => self.ability_name(ability, traits),
                _ => {}
            }
        }
        let uses = |test: fn(&Ability) -> bool| {
            acts.iter().any(|act| match act {
                ListedAct::Use(ability) => traits.abilities.get(usize::from(ability.id)).is_some_and(test),
                ListedAct::UseAny => traits.abilities.iter().any(test),
                _ => false,
            })
        };
        let runs = |want: &WantRule| {
            if want.weight.least.0 < 0 {
                want.range.is_none() || self.rule_set[want.map.id].is_creature()
            } else {
                want.map.id == Builtin::Safety.id()
            }
        };
        let chases = |want: &WantRule| {
            want.weight.least.0 > 0
                && !want.passive
                && (self.rule_set[want.map.id].hunts_player || want.map.id.leads_to_quarry())
        };
        // It must read as in "the goblin is looting", and few names do.
        let usual_doing = || {
            if name.ends_with("ing") {
                name.clone()
            } else if wants.is_empty() && acts.is_empty() && file.restless != Some(true) {
                "asleep".into()
            } else {
                format!("in its {name} state")
            }
        };
        State {
            doing: file.doing.unwrap_or_else(usual_doing),
            dials: first_dial..traits.dials.all.len(),
            speed: speed.map_or(traits.speed, |speed| speed.0),
            regeneration: file.regeneration.map_or(traits.regeneration, |turns| turns.0),
            restless: file.restless.unwrap_or_default(),
            form,
            overrules: false,
            flees: wants.iter().any(runs),
            pursues: wants.iter().find(|want| want.range.is_none()).is_some_and(chases),
            lashes_out: acts.iter().any(|act| matches!(act, ListedAct::Attack))
                || uses(|ability| !ability.missile && !ability.is_kindly() && ability.range.contains(1)),
            shoots: uses(|ability| ability.missile),
            shared: false,
            name,
            wants,
            acts,
            exits: Vec::new(),
            consults: Vec::new(),
            arrivals: Vec::new(),
            listens: false,
            rests: false,
            underfoot: Default::default(),
        }
    }

    fn conditions(&mut self, conditions: &mut [Condition], traits: &mut Traits) {
        self.resolver().conditions(conditions);
        let mut resolve = |condition: &mut Condition| match condition {
            Condition::Ready(ability) => self.ability_name(ability, traits),
            Condition::Chance(odds) => {
                (odds.number, traits.chances) = (traits.chances, traits.chances.wrapping_add(1))
            }
            _ => {}
        };
        for condition in conditions.iter_mut() {
            condition.walk_mut(&mut resolve);
        }
    }
}

/// Whether the file has a state of its own, with wants and a way in, that is named as one of the habit's.
fn has_namesake(file: &KindFile, habit: &HabitFile) -> bool {
    let targets = || file.transitions.iter().flatten().flat_map(|it| &it.to).chain(&file.start);
    let own =
        file.states.0.iter().filter(|(name, state)| state.wants.is_some() && targets().any(|to| to == name));
    own.into_iter().any(|(name, _)| habit.states.0.iter().any(|(other, _)| other == name))
}
