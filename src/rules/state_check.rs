//! Turns the states and transitions of a monster's file, and of its habits, into a state machine.

use super::behaviour::Transition;
use super::kind::Compulsion;
use super::kind_check::Checker;
use super::kind_file::{HabitFile, KindFile, StateFile};
use super::names::{Named, find, same};
use super::sources::Source;
use super::{Builtin, Condition, Exit, Kind, ListedAct, MapId, State, StateId, WantRule};

/// With weights of ±1,000 and the largest map, this many still sum within 64 bits.
const MOST_WANTS: usize = 32;
const MOST_STATES: usize = 200;
const MOST_TRANSITIONS: usize = 1000;
/// `kin` is searched afresh for each monster, at a cost that grows with the square of its range.
const FARTHEST_KIN: u32 = 30;

pub(super) struct Machine {
    pub states: Vec<State>,
    pub start: StateId,
    pub awake: StateId,
}

/// What a state has where it says nothing.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub speed: u32,
    pub regeneration: u32,
}

impl<'a> Checker<'a> {
    pub fn machine(&mut self, file: &mut KindFile, pace: Pace) -> Machine {
        match (file.states.0.len(), &file.start) {
            (0, _) => self.fault("states", "`states` is missing or empty: a monster needs at least one"),
            (count @ 2..=MOST_STATES, None) if count > self.overridden(file) + 1 => {
                self.fault("states", "`start` is missing: say which state it starts in")
            }
            (..=MOST_STATES, _) => {}
            _ => self.fault("states", &format!("a monster may have {MOST_STATES} states at most")),
        }
        let habits = self.habits_of(file);
        let mut states: Vec<State> = Vec::new();
        for (name, own) in file.states.0.drain(..).take(MOST_STATES) {
            let mut shared = habits.iter().flat_map(|&habit| &self.habits[habit].1.states.0);
            let base = shared.find(|(other, _)| *other == name).map(|(_, base)| base);
            if !own.when.is_empty() {
                self.fault("when:", "a state has no `when`; that belongs to a transition");
            }
            let state = self.state(name.name, own.over(base.unwrap_or(&StateFile::default())), pace);
            states.push(State { shared: base.is_some(), ..state });
        }
        let (own_source, mut transitions) = (self.source, Vec::new());
        for (source, habit) in habits.into_iter().map(|habit| &self.habits[habit]) {
            self.source = source;
            for (name, state) in habit.states.0.iter().take(MOST_STATES) {
                if !states.iter().any(|other| same(&other.name, &name.name)) {
                    states.push(State { shared: true, ..self.state(name.name.clone(), state.clone(), pace) });
                }
            }
            transitions.extend(self.within_limit(habit.transitions.clone()).map(|it| (*source, None, it)));
        }
        self.source = own_source;
        let own = self.within_limit(file.transitions.take().unwrap_or_default());
        transitions.extend(own.enumerate().map(|(number, it)| (own_source, Some(number), it)));

        for named in file.start.iter_mut().chain(&mut file.awake) {
            self.state_name(named, &states);
        }
        let first = || StateId(states.iter().position(|state| !state.shared).unwrap_or(0) as u16);
        let start = file.start.as_ref().map_or_else(first, |start| start.id);
        let stirring = |id: &StateId| states.get(usize::from(id.0)).is_some_and(|state| !state.is_asleep());
        let usual = || [start].into_iter().chain((0..states.len() as u16).map(StateId)).find(stirring);
        let awake = file.awake.as_ref().map(|awake| awake.id).or_else(usual).unwrap_or(start);
        for (source, number, transition) in transitions {
            self.add_exits(source, number, transition, awake, &mut states);
        }
        self.source = own_source;
        Machine { states, start, awake }
    }

    /// Adds the states that effects force on every kind. The brackets keep their names apart.
    pub fn compel(&mut self, kind: &mut Kind) {
        let pace = Pace { speed: kind.speed, regeneration: kind.regeneration };
        for (effect, file) in &self.rule_set.game.compulsions.0 {
            let mut when = file.when.clone();
            self.conditions(&mut when);
            let file = StateFile { doing: file.doing.clone().or(Some(effect.name().into())), ..file.clone() };
            let mut state = self.state(format!("({})", effect.name()), file, pace);
            state.exits.push(Exit { to: kind.awake, when: Vec::new(), resumes: true, number: None });
            kind.compulsions.push(Compulsion {
                effect: *effect,
                state: StateId(kind.states.len() as u16),
                when,
            });
            kind.states.push(State { shared: true, ..state });
        }
    }

    /// How many of the file's states only adjust those of a habit.
    fn overridden(&mut self, file: &KindFile) -> usize {
        let habits = self.habits_of(file);
        let shared = || habits.iter().flat_map(|&habit| &self.habits[habit].1.states.0);
        file.states.0.iter().filter(|(name, _)| shared().any(|(other, _)| other == name)).count()
    }

    fn habits_of(&mut self, file: &KindFile) -> Vec<usize> {
        let mut found = Vec::new();
        for habit in file.habits.iter().flatten() {
            match find("habit", &habit.name, self.habits.iter().map(|(_, habit)| &habit.name)) {
                Ok(place) if found.contains(&place.into()) => {}
                Ok(place)
                    if file.inherits_habits && has_namesake(file, &self.habits[usize::from(place)].1) => {}
                Ok(place) => found.push(place.into()),
                // A designer who replaces a habit's file with another has not made a mistake.
                Err(_) if self.source.shipped => {}
                Err(cause) => self.fault(&format!("{habit:?}"), &cause),
            }
        }
        found
    }

    fn within_limit(&mut self, mut transitions: Vec<Transition>) -> impl Iterator<Item = Transition> + use<> {
        if transitions.len() > MOST_TRANSITIONS {
            self.fault("transitions", &format!("a monster may have {MOST_TRANSITIONS} transitions at most"));
            transitions.clear();
        }
        transitions.into_iter()
    }

    fn state_name(&mut self, named: &mut Named<StateId>, states: &[State]) {
        let names = states.iter().map(|state| &state.name);
        self.faults.resolve(self.source, named, |name| find("state", name, names).map(StateId));
    }

    fn add_exits(
        &mut self,
        source: &'a Source,
        number: Option<usize>,
        Transition { mut from, mut to, mut when }: Transition,
        awake: StateId,
        states: &mut [State],
    ) {
        self.source = source;
        match (&from, &to) {
            (Some(from), _) if from.is_empty() => {
                self.fault("from: []", "`from` is empty, so it never fires; leave it out to mean any state")
            }
            (None, None) => self.fault("transitions", "`to` is missing from a transition with no `from`"),
            _ => {}
        }
        from.iter_mut().flatten().chain(&mut to).for_each(|named| self.state_name(named, states));
        self.conditions(&mut when);
        let exit = Exit { to: to.as_ref().map_or(awake, |to| to.id), when, resumes: to.is_none(), number };
        for (state, id) in states.iter_mut().zip((0..).map(StateId)) {
            if from.as_ref().is_none_or(|from| from.iter().any(|it| it.id == id)) {
                state.exits.push(exit.clone());
            }
        }
    }

    /// A designer's own map comes before a built-in one of the same name, in the designer's files.
    fn map(&mut self, map: &mut Named<MapId>, range: Option<u32>) {
        let names = || self.rule_set.maps.iter().map(|map| &map.name);
        let own = names().rposition(|other| same(other, &map.name)).filter(|_| !self.source.shipped);
        let lookup = |name: &str| own.map_or_else(|| find("map", name, names()), |place| Ok(place as u16));
        self.faults.resolve(self.source, map, |name| lookup(name).map(MapId));
        if map.id == Builtin::Kin.id() && range.is_none_or(|range| range > FARTHEST_KIN) {
            self.fault(&format!("{map:?}"), &format!("\"kin\" needs a range, of {FARTHEST_KIN} at most"));
        }
    }

    fn state(&mut self, name: String, file: StateFile, pace: Pace) -> State {
        let (mut wants, mut acts) = (file.wants.unwrap_or_default(), file.acts.unwrap_or_default());
        if wants.len() > MOST_WANTS {
            self.fault(&format!("{name:?}"), &format!("a state may have {MOST_WANTS} wants at most"));
        }
        for want in &mut wants {
            self.map(&mut want.map, want.range.map(|range| range.0));
            if want.flee.is_some() && (want.range.is_some() || want.weight.least.0 > 0) {
                self.fault("flee:", "`flee` does nothing here: it needs a negative weight and no range");
            }
        }
        for act in &mut acts {
            if let ListedAct::Steal(items) | ListedAct::Stash(items) = act {
                self.item_set(items);
            }
        }
        let runs = |want: &WantRule| match want.weight.least.0 < 0 {
            true => want.range.is_none() || self.rule_set[want.map.id].is_creature(),
            false => want.map.id == Builtin::Safety.id(),
        };
        let lead = wants.iter().find(|want| want.range.is_none());
        State {
            doing: file.doing.unwrap_or_else(|| name.clone()),
            speed: file.speed.map_or(pace.speed, |speed| speed.0),
            regeneration: file.regeneration.map_or(pace.regeneration, |turns| turns.0),
            flees: wants.iter().any(runs),
            pursues: lead
                .is_some_and(|it| it.weight.least.0 > 0 && self.rule_set[it.map.id].is_pursuit(it.map.id)),
            shared: false,
            name,
            wants,
            acts,
            exits: Vec::new(),
            consults: Vec::new(),
            listens: false,
        }
    }

    fn conditions(&mut self, conditions: &mut [Condition]) {
        let mut resolve = |condition: &mut Condition| match condition {
            Condition::Within(map, range) => self.map(map, Some(range.0)),
            Condition::Reaches(map) => self.map(map, None),
            Condition::Carries(items) => self.item_set(items),
            _ => {}
        };
        conditions.iter_mut().for_each(|condition| condition.walk_mut(&mut resolve));
    }
}

/// Whether the file has a state of its own, with wants and a way in, that is named as one of the habit's.
fn has_namesake(file: &KindFile, habit: &HabitFile) -> bool {
    let targets = || file.transitions.iter().flatten().flat_map(|it| &it.to).chain(&file.start);
    let own =
        file.states.0.iter().filter(|(name, state)| state.wants.is_some() && targets().any(|to| to == name));
    own.into_iter().any(|(name, _)| habit.states.0.iter().any(|(other, _)| other == name))
}

/// Notes in each state what its transitions read, and those that it may resume.
pub(super) fn note_what_is_consulted(kind: &mut Kind) {
    let of_awake = kind.states.get(usize::from(kind.awake.0)).map(|it| it.exits.clone()).unwrap_or_default();
    for state in &mut kind.states {
        let resumed = of_awake.iter().filter(|_| state.exits.iter().any(|exit| exit.resumes));
        for condition in state.exits.iter().chain(resumed).flat_map(|exit| &exit.when) {
            condition.walk(&mut |part| {
                state.listens |= *part == Condition::HearsNoise;
                let new = part.reading().filter(|reading| !state.consults.contains(reading));
                state.consults.extend(new);
            });
        }
    }
}
