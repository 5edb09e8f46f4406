//! The numbers of a kind that can be tuned: those of its body, its abilities, its wants and its transitions, each with a name.

use std::collections::BTreeMap;

use super::kind_file::KindFile;
use super::numbers::{Amount, Flee, Share, Speed, Weight, Whole};
use super::{Ability, Condition, Outcome, Selector, WantRule};
use crate::dungeon::Span;
use crate::files::{Key, unknown};

/// What the numbers of a kind's body are named under, as in `body: health`.
pub(super) const BODY: &str = "body";
/// Those past this many have no name.
const MOST_DIALS: usize = 2000;
/// The far end of the slider that gives a range to a want with none.
#[cfg(feature = "window")]
const NO_RANGE: f64 = 17.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    Weight,
    Share,
    Flee,
    /// Steps, turns or points, from the first of these to the second.
    Whole(u32, u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Dial {
    /// Such as `hunt: gold range`.
    pub name: String,
    /// Infinite for the range of a want that has none.
    pub value: f64,
    pub unit: Unit,
    /// Where the kind's own file has it, if it does.
    pub(super) path: Vec<Key>,
}

impl Dial {
    /// Whether it is of what the monster can do, and not of what it chooses to.
    pub fn is_physical(&self) -> bool {
        let (scope, what) = self.name.rsplit_once(": ").unwrap_or_default();
        scope == BODY || what == "speed" || scope.starts_with("ability ")
    }

    pub fn decimals(&self) -> i32 {
        match self.unit {
            Unit::Whole(..) => 0,
            Unit::Weight if self.value.abs() >= 0.5 => 1,
            Unit::Weight | Unit::Share | Unit::Flee => 2,
        }
    }

    /// The least change worth making.
    pub fn step(&self) -> f64 {
        0.1f64.powi(self.decimals())
    }

    /// The nearest value that is a whole number of steps, and allowed.
    pub fn round(&self, value: f64) -> f64 {
        let (least, most) = match self.unit {
            Unit::Weight => (-1000.0, 1000.0),
            Unit::Share => (0.0, 1.0),
            Unit::Flee => (0.01, 10.0),
            Unit::Whole(least, most) => (least.into(), most.into()),
        };
        let steps = 10f64.powi(self.decimals());
        // Adding zero turns -0.0 into 0.0.
        (value.clamp(least, most) * steps).round() / steps + 0.0
    }

    /// The ends of its slider.
    #[cfg(feature = "window")]
    pub fn span(&self) -> (f64, f64) {
        let size = 2.0 * self.value.abs();
        match self.unit {
            _ if self.value.is_infinite() => (0.0, NO_RANGE),
            Unit::Weight if self.decimals() > 1 => (-1.0, 1.0),
            Unit::Weight => (-size.max(4.0), size.max(4.0)),
            Unit::Share => (0.0, 1.0),
            Unit::Flee => (0.1, size.max(3.0)),
            Unit::Whole(least, most) => (least.into(), size.max(16.0).min(most.into())),
        }
    }

    /// Where on its slider a value lies.
    #[cfg(feature = "window")]
    pub fn place_of(&self, value: f64) -> f64 {
        if value.is_infinite() { NO_RANGE } else { value }
    }

    #[cfg(feature = "window")]
    pub fn at_place(&self, place: f64) -> f64 {
        if self.value.is_infinite() && place.round() >= NO_RANGE { f64::INFINITY } else { self.round(place) }
    }

    /// As RON has it.
    pub fn written(&self, value: f64) -> String {
        match self.unit {
            _ if value.is_infinite() => "none".into(),
            Unit::Whole(..) => format!("{value}"),
            _ => format!("{value:?}"),
        }
    }
}

trait Number: TryFrom<f64, Error = String> + Copy {
    const UNIT: Unit;
    fn value(self) -> f64;
}

impl Number for Weight {
    const UNIT: Unit = Unit::Weight;
    fn value(self) -> f64 {
        self.to_f64()
    }
}

impl Number for Share {
    const UNIT: Unit = Unit::Share;
    fn value(self) -> f64 {
        self.to_f64()
    }
}

impl Number for Flee {
    const UNIT: Unit = Unit::Flee;
    fn value(self) -> f64 {
        self.coefficient.to_string().parse().expect("a coefficient prints as a number")
    }
}

impl<const LEAST: u32, const MOST: u32> Number for Whole<LEAST, MOST> {
    const UNIT: Unit = Unit::Whole(LEAST, MOST);
    fn value(self) -> f64 {
        self.0.into()
    }
}

/// Names each number as a kind is checked, and gives it the value that `tuned` has for it.
#[derive(Default)]
pub(super) struct Dials {
    pub all: Vec<Dial>,
    /// By name, in lower case.
    tuned: BTreeMap<String, f64>,
    uses: BTreeMap<String, usize>,
    /// Each with the name to point at.
    faults: Vec<(String, String)>,
    scope: String,
    path: Vec<Key>,
}

impl Dials {
    /// Of two entries with one name, the later stands.
    pub fn new<'a>(tuned: impl Iterator<Item = &'a (String, f64)>) -> Self {
        Self { tuned: tuned.map(|(name, value)| (name.to_lowercase(), *value)).collect(), ..Self::default() }
    }

    /// What is wrong with these entries of `tuned`.
    pub fn faults(&mut self, own: &[(String, f64)]) -> Vec<(String, String)> {
        let is_known =
            |name: &String| self.all.iter().any(|it| it.name.to_lowercase() == name.to_lowercase());
        let strange = own.iter().map(|(name, _)| name).find(|name| !is_known(name));
        let strange =
            strange.map(|name| (name.clone(), unknown("number", name, self.all.iter().map(|it| &it.name))));
        self.faults.drain(..).chain(strange).collect()
    }

    /// What follows is named under `scope`, and lies under `path`.
    pub fn enter(&mut self, scope: String, path: impl IntoIterator<Item = Key>) -> &mut Self {
        (self.scope, self.path) = (scope, path.into_iter().collect());
        self
    }

    fn within(&mut self, key: impl Into<Key>, visit: impl FnOnce(&mut Self)) {
        if self.all.len() < MOST_DIALS {
            self.path.push(key.into());
            visit(self);
            self.path.pop();
        }
    }

    fn optional<N: Number>(&mut self, what: &str, key: impl Into<Key>, number: &mut Option<N>) {
        self.within(key, |dials| {
            let mut name = format!("{}: {what}", dials.scope);
            let uses = dials.uses.entry(name.to_lowercase()).and_modify(|it| *it += 1).or_insert(1);
            name.extend((*uses > 1).then(|| format!(" #{uses}")));
            match dials.tuned.get(&name.to_lowercase()).map(|&value| N::try_from(value)) {
                Some(Ok(tuned)) => *number = Some(tuned),
                Some(Err(cause)) => dials.faults.push((name.clone(), cause)),
                None => {}
            }
            let value = number.map_or(f64::INFINITY, N::value);
            dials.all.push(Dial { name, value, unit: N::UNIT, path: dials.path.clone() });
        });
    }

    fn number<N: Number>(&mut self, what: &str, key: impl Into<Key>, number: &mut N) {
        let mut given = Some(*number);
        self.optional(what, key, &mut given);
        *number = given.unwrap_or(*number);
    }

    fn pair<N: Number>(&mut self, whose: &str, what: &str, key: impl Into<Key>, [least, most]: [&mut N; 2]) {
        self.within(key, |dials| {
            dials.number(&format!("{whose}least {what}"), 0, least);
            dials.number(&format!("{whose}most {what}"), 1, most);
            if let Some(last) = dials.all.last()
                && least.value() > most.value()
            {
                dials.faults.push((last.name.clone(), format!("{:?} is below the least", last.name)));
            }
        });
    }

    /// Gives each number that the file leaves out its usual value too.
    pub fn body(&mut self, file: &mut KindFile) {
        self.enter(BODY.into(), []);
        self.number("health", "health", file.health.get_or_insert(Whole(10)));
        self.roll("damage", "damage", file.damage.get_or_insert(Span::new(1, 3)));
        self.number("armour", "armour", file.armour.get_or_insert(Whole(0)));
        self.number("speed", "speed", file.speed.get_or_insert(Whole(100)));
        self.number("sight", "sight", file.sight.get_or_insert(Whole(8)));
        self.number("hearing", "hearing", file.hearing.get_or_insert(Whole(2)));
        self.number("regeneration", "regeneration", file.regeneration.get_or_insert(Whole(0)));
    }

    pub fn speed(&mut self, speed: &mut Speed) {
        self.number("speed", "speed", speed);
    }

    /// The ends of a roll of the dice.
    fn roll(&mut self, what: &str, key: impl Into<Key>, span: &mut Span) {
        let [mut least, mut most]: [Amount; 2] = [Whole(span.least), Whole(span.most)];
        self.pair("", what, key, [&mut least, &mut most]);
        (span.least, span.most) = (least.0, most.0);
    }

    fn outcomes(&mut self, outcomes: &mut [Outcome]) {
        for (place, outcome) in outcomes.iter_mut().enumerate() {
            self.within(place, |dials| match outcome {
                Outcome::Damage(roll) => dials.roll("damage", 0, roll),
                Outcome::Harm(roll) => dials.roll("harm", 0, roll),
                Outcome::Wound(amount) => dials.number("Wound", 0, amount),
                Outcome::Heal(amount) => dials.number("Heal", 0, amount),
                Outcome::Grant(effect, turns) => {
                    dials.number(&format!("{} turns", effect.as_str()), 1, turns)
                }
                Outcome::Push(cells) => dials.number("Push", 0, cells),
                Outcome::Pull(cells) => dials.number("Pull", 0, cells),
                Outcome::Slam { cells, on_wall, on_creature }
                | Outcome::Dash { cells, on_wall, on_creature } => {
                    dials.number("cells", "cells", cells);
                    dials.within("on_wall", |dials| dials.outcomes(on_wall));
                    dials.within("on_creature", |dials| dials.outcomes(on_creature));
                }
                Outcome::To(_, inner) | Outcome::If(_, inner) | Outcome::Chance(_, inner) => {
                    dials.within(1, |dials| dials.outcomes(inner))
                }
                Outcome::Around(_, _, inner) | Outcome::Everyone(_, _, inner) => {
                    dials.within(2, |dials| dials.outcomes(inner))
                }
                // The rest say what happens more than how much.
                _ => {}
            });
        }
    }

    pub fn want(&mut self, place: usize, want: &mut WantRule) {
        let (map, weight) = (want.map.name.to_lowercase(), &mut want.weight);
        self.within(place, |dials| {
            if weight.is_pair {
                dials.pair(&format!("{map} "), "weight", "weight", [&mut weight.least, &mut weight.most]);
            } else {
                dials.number(&format!("{map} weight"), "weight", &mut weight.least);
                weight.most = weight.least;
            }
            // The first is the lead, which a range would depose.
            if want.range.is_some() || (place > 0 && want.flee.is_none()) {
                dials.optional::<Amount>(&format!("{map} range"), "range", &mut want.range);
            }
            for near in want.near.iter_mut() {
                dials.number(&format!("{map} near"), "near", near);
            }
            for flee in want.flee.iter_mut() {
                dials.number(&format!("{map} flee"), "flee", flee);
            }
        });
    }

    pub fn ability(&mut self, ability: &mut Ability) {
        let ends = [ability.range.least, ability.range.most];
        let [mut least, mut most] = ends.map(Whole::<0, { Ability::LONGEST_RANGE }>);
        self.pair("", "range", "range", [&mut least, &mut most]);
        (ability.range.least, ability.range.most) = (least.0, most.0);
        self.number("cooldown", "cooldown", &mut ability.cooldown);
        self.number("wind-up", "wind_up", &mut ability.wind_up);
        self.number("radius", "radius", &mut ability.radius);
        self.within("who", |dials| dials.selector(&mut ability.who));
        self.within("outcomes", |dials| dials.outcomes(&mut ability.outcomes));
    }

    pub fn conditions(&mut self, conditions: &mut [Condition]) {
        for (place, condition) in conditions.iter_mut().enumerate() {
            self.within(place, |dials| dials.condition(condition));
        }
    }

    fn condition(&mut self, condition: &mut Condition) {
        use Condition::*;
        match condition {
            UnseenFor(turns) => self.number("UnseenFor", 0, turns),
            AttackedWithin(turns) => self.number("AttackedWithin", 0, turns),
            HungerAbove(turns) => self.number("HungerAbove", 0, turns),
            InStateFor(turns) => self.number("InStateFor", 0, turns),
            BlockedFor(turns) => self.number("BlockedFor", 0, turns),
            HealthBelow(share) => self.number("HealthBelow", 0, share),
            HealthAbove(share) => self.number("HealthAbove", 0, share),
            Chance(odds) => self.number("Chance", 0, &mut odds.share),
            Within(map, steps) => self.number(&format!("Within {}", map.name.to_lowercase()), 1, steps),
            AtLeast(count, ..) => self.number("AtLeast", 0, count),
            Near(who, cells) => {
                self.within(0, |dials| dials.selector(who));
                self.number("Near", 1, cells);
            }
            Sees(who) | Am(who) => self.within(0, |dials| dials.selector(who)),
            Not(inner) => self.within(0, |dials| dials.condition(inner)),
            Any(inner) | All(inner) => self.within(0, |dials| dials.conditions(inner)),
            // These have no number to tune.
            SeesPlayer | SeesFoe | Watched | HearsNoise | Called | Hurt | Fleeing | Reaches(_)
            | Arrived(_) | Remembers(_) | Ready(_) | Posted | Carries(_) | On(_) | Is(_) | Leads
            | PackBroken => {}
        }
    }

    fn selector(&mut self, selector: &mut Selector) {
        let each = |dials: &mut Self, parts: &mut [Selector]| {
            for (place, part) in parts.iter_mut().enumerate() {
                dials.within(place, |dials| dials.selector(part));
            }
        };
        match selector {
            Selector::HealthBelow(share) => self.number("HealthBelow", 0, share),
            Selector::Any(parts) | Selector::All(parts) => self.within(0, |dials| each(dials, parts)),
            _ => each(self, selector.parts_mut()),
        }
    }
}
