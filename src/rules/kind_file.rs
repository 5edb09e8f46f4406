//! A monster's file as it is written, and how one file extends another.

use serde::Deserialize;

use super::behaviour::TransitionRule;
use super::dials::BODY;
use super::names::{Faults, Named, same};
use super::numbers::{Amount, Colour, Positive, Radius, Speed};
use super::sources::Source;
use super::{
    Ability, Condition, Effect, Emissions, Exploit, Form, ItemId, ItemSet, KindId, ListedAct, Outcome,
    SideId, Spawns, StateId, WantRule, WayId,
};
use crate::dungeon::Span;
use crate::files::{Entries, unknown};

/// Declares the fields that a file inherits unless it gives them.
macro_rules! kind_file {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Clone, Debug, Deserialize)]
        #[serde(rename = "Monster", deny_unknown_fields)]
        pub(super) struct KindFile {
            pub name: String,
            extends: Option<String>,
            #[serde(skip)]
            pub inherits_habits: bool,
            /// Those that stood among inherited transitions. Their states stay, though the transitions go.
            #[serde(skip)]
            pub former_habits: Vec<Named<usize>>,
            #[serde(default)]
            pub tuned: Entries<String, f64>,
            /// Those of the files that it extends, the farthest first.
            #[serde(skip)]
            pub inherited_tuning: Vec<(String, f64)>,
            /// Of those files and itself.
            #[serde(skip)]
            pub fingerprint: u64,
            #[serde(default)]
            pub abilities: Entries<Named<u16>, Ability>,
            #[serde(default)]
            pub states: Entries<Named<StateId>, StateFile>,
            $(pub $field: Option<$type>,)*
        }

        impl KindFile {
            fn inherit_fields(&mut self, base: &KindFile) {
                $(self.$field = self.$field.take().or_else(|| base.$field.clone());)*
            }
        }
    };
}

kind_file! {
    glyph: char,
    colour: Colour,
    description: String,
    tags: Vec<String>,
    health: Positive,
    damage: Span,
    armour: Amount,
    side: Named<SideId>,
    fixed: bool,
    under: Vec<Effect>,
    on_hit: Vec<Outcome>,
    on_hurt: Vec<Outcome>,
    on_death: Vec<Outcome>,
    sight: Radius,
    sees_in_dark: bool,
    emits: Emissions,
    always: Vec<WantRule>,
    hearing: Radius,
    speed: Speed,
    regeneration: Amount,
    hunger: Amount,
    heavy: bool,
    counts: Entries<Named<ItemSet>, Amount>,
    moves: Named<WayId>,
    carries: Entries<Named<ItemId>, Amount>,
    drops: Entries<Named<ItemId>, Amount>,
    pack: PackRule,
    spawns: Spawns,
    start: Named<StateId>,
    awake: Named<StateId>,
    transitions: Vec<TransitionRule>,
    habits: Vec<Named<usize>>,
    intends: Vec<Exploit>,
}

/// States and transitions that many kinds share.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Habit", deny_unknown_fields)]
pub(super) struct HabitFile {
    pub name: String,
    #[serde(default)]
    pub always: Vec<WantRule>,
    #[serde(default)]
    pub abilities: Entries<Named<u16>, Ability>,
    #[serde(default)]
    pub states: Entries<Named<StateId>, StateFile>,
    #[serde(default)]
    pub transitions: Vec<TransitionRule>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StateFile {
    pub doing: Option<String>,
    pub wants: Option<Vec<WantRule>>,
    pub acts: Option<Vec<ListedAct>>,
    pub speed: Option<Speed>,
    pub regeneration: Option<Amount>,
    pub restless: Option<bool>,
    /// It leaves out the wants that the kind has `always`.
    pub reckless: Option<bool>,
    pub form: Option<Form>,
    /// Of a compulsion only.
    pub when: Vec<Condition>,
}

impl StateFile {
    /// Takes from `base` whatever it leaves out.
    pub fn over(self, base: &StateFile) -> StateFile {
        StateFile {
            doing: self.doing.or_else(|| base.doing.clone()),
            wants: self.wants.or_else(|| base.wants.clone()),
            acts: self.acts.or_else(|| base.acts.clone()),
            speed: self.speed.or(base.speed),
            regeneration: self.regeneration.or(base.regeneration),
            restless: self.restless.or(base.restless),
            reckless: self.reckless.or(base.reckless),
            form: self.form.or_else(|| base.form.clone()),
            when: self.when,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PackRule {
    /// The kind that it follows. Left out, it is its own.
    pub leader: Option<Named<KindId>>,
    /// How many follow one leader on a generated level.
    pub followers: Span,
    /// Whether a follower takes a dead leader's place.
    pub succession: bool,
}

impl Default for PackRule {
    fn default() -> Self {
        Self { leader: None, followers: Span::new(2, 3), succession: true }
    }
}

pub(super) type Parsed<'a> = (&'a Source, KindFile);

/// `file` with everything that it inherits filled in.
///
/// A shipped file extends shipped files, so that replacing one monster never breaks another. A file that extends
/// its own name builds on the latest of the `versions` before it: that is how to change a few values of a kind.
pub(super) fn flatten(
    file: &Parsed,
    in_force: &[Parsed],
    versions: &[Parsed],
    faults: &mut Faults,
) -> Option<KindFile> {
    const LONGEST_LINEAGE: usize = 32;
    let replaces =
        versions.iter().any(|(base, it)| base.rank() < file.0.rank() && same(&it.name, &file.1.name));
    if replaces && file.1.extends.is_none() && file.1.states.0.is_empty() && file.1.glyph.is_none() {
        let cause = format!(
            "this replaces the whole {0}; to change only some of its fields, add `extends: {0:?}`",
            file.1.name
        );
        faults.add(file.0, "name", cause);
        return None;
    }
    let mut merged = file.1.clone();
    let mut chain = vec![file];
    while let Some((source, child)) = chain.last()
        && let Some(name) = &child.extends
    {
        let pool: Vec<&Parsed> = if source.shipped || same(name, &child.name) {
            versions.iter().filter(|(base, _)| base.shipped || base.rank() < source.rank()).collect()
        } else {
            in_force.iter().collect()
        };
        let namesakes = pool.iter().copied().filter(|(_, base)| same(&base.name, name));
        let Some(base) = namesakes.max_by_key(|(source, _)| source.rank()) else {
            let cause = if same(name, &child.name) {
                format!("\"{name}\" extends itself, in a circle")
            } else {
                unknown("monster", name, pool.iter().map(|(_, base)| &base.name))
            };
            faults.add(source, "extends", cause);
            return None;
        };
        if chain.iter().any(|link| std::ptr::eq(link.0, base.0)) {
            let names: Vec<&str> = chain.iter().chain([&base]).map(|link| link.1.name.as_str()).collect();
            faults.add(
                file.0,
                "extends",
                format!("files extend each other in a circle: {}", names.join(" → ")),
            );
            return None;
        }
        if chain.len() > LONGEST_LINEAGE && faults.is_strict() {
            faults.add(
                file.0,
                "extends",
                format!("a chain of `extends` may be {LONGEST_LINEAGE} long at most"),
            );
            return None;
        }
        merged.inherit(&base.1);
        chain.push(base);
    }
    merged.fingerprint = chain.iter().fold(0, |all, link| all ^ link.0.fingerprint());
    Some(merged)
}

impl KindFile {
    /// Whether it gives the part in which the number of that name lies.
    fn gives(&self, number: &str) -> bool {
        let (scope, what) = number.rsplit_once(": ").unwrap_or_default();
        let of_body = match what {
            "health" => self.health.is_some(),
            "least damage" | "most damage" => self.damage.is_some(),
            "armour" => self.armour.is_some(),
            "speed" => self.speed.is_some(),
            "sight" => self.sight.is_some(),
            "hearing" => self.hearing.is_some(),
            "regeneration" => self.regeneration.is_some(),
            _ => false,
        };
        let gives_state = |state: &StateFile| match what {
            "speed" => state.speed.is_some(),
            _ => state.wants.is_some(),
        };
        (scope == BODY && of_body)
            || (scope.starts_with("to ") && self.transitions.is_some())
            || (scope == "always" && self.always.is_some())
            || self.states.0.iter().any(|(name, state)| same(&name.name, scope) && gives_state(state))
            || self.abilities.0.iter().any(|(name, _)| same(&format!("ability {}", name.name), scope))
    }

    fn inherit(&mut self, base: &KindFile) {
        let tuning: Vec<_> = base.tuned.0.iter().filter(|(name, _)| !self.gives(name)).cloned().collect();
        self.inherited_tuning.splice(..0, tuning);
        self.former_habits.extend(base.transitions.iter().flatten().filter_map(|it| it.habit.clone()));
        let inherited =
            base.abilities.0.iter().filter(|(name, _)| self.abilities.0.iter().all(|(own, _)| own != name));
        self.abilities.0.splice(..0, inherited.cloned().collect::<Vec<_>>());
        self.inherits_habits |= self.habits.is_none() && base.habits.is_some();
        self.inherit_fields(base);
        let mut states = base.states.0.clone();
        for (name, own) in self.states.0.drain(..) {
            match states.iter_mut().find(|(other, _)| *other == name) {
                Some((_, state)) => *state = own.over(state),
                None => states.push((name, own)),
            }
        }
        self.states.0 = states;
    }
}
