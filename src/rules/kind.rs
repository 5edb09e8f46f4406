//! A kind of monster, checked: its body and its state machine.

use std::ops::Range;

use serde::Deserialize;

use super::kind_file::PackRule;
use super::names::find;
use super::numbers::Colour;
use super::sources::Source;
use super::{
    Ability, Builtin, Condition, Dial, Effect, Emissions, Form, ItemId, ItemSet, LayerSet, ListedAct, MapId,
    Outcome, RuleSet, SideId, Spawns, WantRule, WayId,
};
use crate::dungeon::Span;
use crate::steering::{StateId, StateMachine, Transition};

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub name: String,
    pub glyph: char,
    pub source: Source,
    pub colour: Colour,
    pub description: String,
    pub health: u32,
    pub damage: Span,
    pub armour: u32,
    pub side: SideId,
    /// It neither moves nor is moved.
    pub fixed: bool,
    /// From its first moment, and for good.
    pub under: Vec<super::Effect>,
    pub abilities: Vec<Ability>,
    /// `on_hit` befalls the victim of each of its blows. `on_hurt` and `on_death` befall the monster itself.
    pub on_hit: Vec<Outcome>,
    pub on_hurt: Vec<Outcome>,
    pub on_death: Vec<Outcome>,
    /// If its own states never speak of foes or a quarry, it looks for none but the player.
    pub minds_foes: bool,
    /// The maps that its own states read.
    pub reads: Vec<MapId>,
    pub sight: u32,
    pub sees_in_dark: bool,
    pub emits: Emissions,
    /// The wants that it has in every state that has any.
    pub always: Vec<WantRule>,
    pub hearing: u32,
    /// Turns for each point of health regained. 0 is never.
    pub regeneration: u32,
    pub hunger: u32,
    pub speed: u32,
    /// It can be shoved only while it is unaware.
    pub heavy: bool,
    /// The turns for which picking such items up keeps it busy.
    pub counts: Vec<(ItemSet, u32)>,
    pub way: WayId,
    pub carries: Vec<(ItemId, u32)>,
    pub drops: Vec<(ItemId, u32)>,

    pub pack: Option<PackRule>,
    pub spawns: Spawns,
    pub start: StateId,
    /// The state that it starts in when it must not be asleep.
    pub awake: StateId,
    pub states: Vec<State>,
    /// While it is under one of these effects it is in that state, whatever its transitions say.
    pub compulsions: Vec<Compulsion>,
    /// The other maps that it reads under each effect, in the order of the rules' effects.
    pub reads_under: Vec<Vec<MapId>>,
    /// What `check` should not warn of.
    pub intends: Vec<Exploit>,
    pub dials: Vec<Dial>,
    /// Those of its body, of its abilities and of the wants that it always has.
    pub common_dials: Range<usize>,
    /// Of its file, those that it extends, its habits, its way of moving and the attractors that it reads.
    pub fingerprint: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Compulsion {
    pub effect: Effect,
    pub state: StateId,
    /// The effect forces the state only while all these conditions hold.
    pub when: Vec<Condition>,
}

/// Something that the player can get out of a monster at no risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Exploit {
    FreeKill,
    FreeHeal,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub name: String,
    /// For the player, as in "the goblin is looting".
    pub doing: String,
    pub wants: Vec<WantRule>,
    pub acts: Vec<ListedAct>,
    pub speed: u32,
    pub regeneration: u32,
    /// It runs from something, and so keeps off whatever would hurt it.
    pub flees: bool,
    /// It always steps, uphill if it must.
    pub restless: bool,
    pub form: Option<Form>,
    /// No effect writes on its wants.
    pub overrules: bool,
    /// One of its acts can strike or rob what is beside it, and one can shoot.
    pub lashes_out: bool,
    pub shoots: bool,
    /// Its first want with no range leads to the player or its quarry, or to where that was.
    pub pursues: bool,
    /// It came with a habit or a compulsion.
    pub shared: bool,
    /// The transitions that can fire from here, in order.
    pub exits: Vec<std::sync::Arc<Exit>>,
    /// The maps that their conditions read, and how far. `None` is all the way.
    pub consults: Vec<(MapId, Option<u32>)>,
    /// Those of them that are read round its cell too.
    pub arrivals: Vec<MapId>,
    /// Whether one of them is `HearsNoise`.
    pub listens: bool,
    /// It is asleep, and stays so for as long as the monster sees, hears and feels nothing.
    pub rests: bool,
    /// The layers that its transitions feel for in its own cell.
    pub underfoot: LayerSet,
    /// The range of `Kind::dials` that is for this state's wants.
    pub dials: Range<usize>,
}

/// A transition out of a state, with what Downhill adds to one.
#[derive(Clone, Debug, bevy::prelude::Deref)]
pub(crate) struct Exit {
    #[deref]
    pub transition: Transition<Condition>,
    /// What befalls the monster each time that it is taken.
    pub then: Vec<Outcome>,
    /// Its place among the file's own transitions, if it is one of them.
    pub number: Option<usize>,
    pub dials: Range<usize>,
}

impl StateMachine for Kind {
    type Condition = Condition;

    fn transitions(&self, state: StateId) -> impl Iterator<Item = &Transition<Condition>> {
        self.state(state).exits.iter().map(|exit| &exit.transition)
    }
}

impl Kind {
    /// Whether any state of its own has a positive want for `map`.
    pub fn is_drawn_to(&self, map: MapId) -> bool {
        let mut wants = self.own_states().iter().flat_map(|state| &state.wants);
        wants.any(|want| want.map.id == map && want.weight.most.0 > 0)
    }
}

impl State {
    /// Its first want with no range.
    pub fn foremost(&self) -> Option<&WantRule> {
        self.wants.iter().find(|want| want.range.is_none())
    }
    pub fn is_asleep(&self) -> bool {
        self.wants.is_empty() && self.acts.is_empty() && !self.restless
    }

    pub fn concerns_quarry(&self) -> bool {
        self.wants.iter().any(|want| want.map.id.concerns_quarry())
            || (self.wants.is_empty() && !self.is_asleep())
    }

    /// From how far the mere presence of the player makes a transition fire, given this sight.
    pub fn wakes_within(&self, sight: u32) -> u32 {
        fn all(conditions: &[Condition], sight: u32) -> Option<u32> {
            conditions.iter().filter_map(|condition| range(condition, sight)).min()
        }
        fn range(condition: &Condition, sight: u32) -> Option<u32> {
            match condition {
                Condition::SeesPlayer | Condition::SeesFoe => Some(sight),
                Condition::Within(map, steps) if map.id.is_one_of(&[Builtin::Player, Builtin::Quarry]) => {
                    Some(steps.0.min(sight))
                }
                Condition::All(inner) => all(inner, sight),
                Condition::Any(inner) => inner.iter().filter_map(|condition| range(condition, sight)).max(),
                _ => None,
            }
        }
        self.exits.iter().filter_map(|exit| all(&exit.when, sight)).max().unwrap_or(0)
    }
}

impl Kind {
    /// What `shot` means to one that has no missile.
    pub const USUAL_SHOT: Span = Span::new(3, 5);

    pub fn is_harmless(&self) -> bool {
        self.damage.most == 0 && self.on_hit.is_empty() && self.abilities.iter().all(Ability::is_kindly)
    }

    /// That of its first ability that strikes a foe from afar.
    #[inline]
    pub fn shot_range(&self) -> Span {
        let range = self.abilities.iter().find(|it| it.range.most > 1 && !it.is_kindly()).map(|it| it.range);
        range.or_else(|| self.missile().map(|it| it.range)).unwrap_or(Self::USUAL_SHOT)
    }

    fn missile(&self) -> Option<&Ability> {
        self.abilities.iter().find(|ability| ability.missile)
    }

    /// Whether its blows go on hurting.
    pub fn is_venomous(&self, rules: &RuleSet) -> bool {
        rules
            .effects
            .iter()
            .any(|effect| effect.wounds() && self.on_hit.iter().any(|it| it.grants(effect.name)))
    }

    #[inline]
    pub fn state(&self, id: StateId) -> &State {
        &self.states[usize::from(id.0)]
    }

    /// All but those that effects compel.
    pub fn own_states(&self) -> &[State] {
        &self.states[..self.states.len() - self.compulsions.len()]
    }

    pub fn compelled_state(&self, effect: Effect) -> Option<StateId> {
        self.compulsions.iter().find(|it| it.effect == effect).map(|it| it.state)
    }

    pub fn sleeping_state(&self) -> Option<StateId> {
        self.states.iter().position(State::is_asleep).map(|place| StateId(place as u16))
    }

    pub fn state_named(&self, name: &str) -> Result<StateId, String> {
        find("state", name, self.states.iter().map(|state| &state.name)).map(StateId)
    }
}
