//! From the text of a personality to its state machine. The spelling is that of a Downhill monster.
//!
//! Names and conditions are first kept as slices of the text, so that a fault in one can be given its line.

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::conditions::Condition;
use super::vocabulary::Words;
use super::{PersonalityAsset, StateFacts};
use crate::field::Coefficient;
use crate::steering::reading::{Entries, Slip, explain, ron_options, unknown};
use crate::steering::{AttractorId, MindState, Personality, StateId, Transition, Want, Weights};

const MOST_STATES: usize = 200;
const MOST_TRANSITIONS: usize = 1000;
/// The map of the nearest other agent of the same flock.
const KIN: &str = "kin";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    /// These say nothing about steering. They are allowed so that one file can serve Downhill too.
    #[serde(rename = "name")]
    _name: Option<String>,
    #[serde(rename = "glyph")]
    _glyph: Option<char>,
    #[serde(rename = "description")]
    _description: Option<String>,
    #[serde(borrow)]
    start: Option<&'a RawValue>,
    #[serde(borrow)]
    states: Entries<String, StateFile<'a>>,
    #[serde(borrow, default)]
    transitions: Vec<TransitionFile<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StateFile<'a> {
    #[serde(borrow, default)]
    wants: Vec<WantFile<'a>>,
    /// In hundredths of the agent's own.
    speed: Option<u16>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WantFile<'a> {
    #[serde(borrow)]
    map: &'a RawValue,
    weight: f64,
    range: Option<u32>,
    near: Option<u32>,
    flee: Option<f64>,
    #[serde(default)]
    limit: bool,
    #[serde(default)]
    or_nearest: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TransitionFile<'a> {
    #[serde(borrow)]
    from: Option<Vec<&'a RawValue>>,
    #[serde(borrow, default)]
    except: Vec<&'a RawValue>,
    #[serde(borrow)]
    to: Option<&'a RawValue>,
    #[serde(borrow, default)]
    when: Vec<&'a RawValue>,
}

pub(super) fn read(text: &str, words: &Words) -> Result<PersonalityAsset, Slip> {
    let file: File = ron_options().from_str(text).map_err(|error| explain(text, &error))?;
    let reader = Reader {
        text,
        words,
        states: file.states.0.iter().map(|(name, _)| &**name).collect(),
        reads_foes: false.into(),
    };
    if !(1..=MOST_STATES).contains(&file.states.0.len()) {
        return Err(reader.at_word("states", format!("a personality has from 1 to {MOST_STATES} states")));
    }
    if file.transitions.len() > MOST_TRANSITIONS {
        return Err(reader
            .at_word("transitions", format!("a personality has {MOST_TRANSITIONS} transitions at most")));
    }
    let start = match file.start {
        Some(name) => reader.state(name)?,
        None if file.states.0.len() == 1 => StateId(0),
        None => {
            return Err(reader.at_word("states", "`start` is missing: say which state it starts in".into()));
        }
    };

    let (mut machine, mut states) = (Vec::new(), Vec::new());
    for (name, state) in &file.states.0 {
        if let Some(extra) = state.wants.get(Weights::MOST) {
            return Err(reader.at(extra.map, format!("a state may have {} wants at most", Weights::MOST)));
        }
        let wants = state.wants.iter().map(|want| reader.want(want)).collect::<Result<_, _>>()?;
        machine.push(MindState { weights: Weights(wants), transitions: Vec::new() });
        states.push(StateFacts { name: name.clone(), haste: f32::from(state.speed.unwrap_or(100)) / 100.0 });
    }
    for listed in &file.transitions {
        let to = match (listed.to, listed.from.as_deref()) {
            (_, Some([])) => {
                return Err(reader.at_word(
                    "from: []",
                    "`from` is empty, so it never fires; leave it out to mean any state".into(),
                ));
            }
            (None, None) => {
                return Err(
                    reader.at_word("transitions", "`to` is missing from a transition with no `from`".into())
                );
            }
            (to, _) => to.map_or(Ok(start), |name| reader.state(name))?,
        };
        let transition =
            Transition { to, when: reader.conditions(&listed.when)?, resumes: listed.to.is_none() };
        let (from, except) = (
            listed.from.as_deref().map(|names| reader.state_list(names)).transpose()?,
            reader.state_list(&listed.except)?,
        );
        for (state, id) in machine.iter_mut().zip((0..).map(StateId)) {
            if from.as_ref().is_none_or(|from| from.contains(&id)) && !except.contains(&id) {
                state.transitions.push(transition.clone());
            }
        }
    }
    Ok(PersonalityAsset { machine: Personality(machine), states, start, reads_foes: reader.reads_foes.get() })
}

/// Reads what follows a condition's name: nothing, one value in brackets, or several.
pub(super) fn arguments<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    let text = if text.is_empty() { "()" } else { text };
    let one = ron_options().from_str(text).map(|(one,)| one);
    one.or_else(|_| ron_options().from_str(text)).map_err(|_| {
        match bevy::prelude::ShortName::of::<T>().to_string().as_str() {
            "()" => "takes no brackets".into(),
            form => format!("takes {} in brackets", in_words(form)),
        }
    })
}

/// A designer reads the message, and need not know Rust's names for numbers and text.
fn in_words(form: &str) -> &str {
    match form {
        "String" => "text in double quotes",
        "bool" => "true or false",
        "f32" | "f64" => "a number",
        "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i16" | "i32" | "i64" => "a whole number",
        other => other,
    }
}

struct Reader<'a> {
    text: &'a str,
    words: &'a Words,
    states: Vec<&'a str>,
    reads_foes: std::cell::Cell<bool>,
}

impl Reader<'_> {
    fn at(&self, part: &RawValue, cause: String) -> Slip {
        self.at_offset(part.trim().get_ron().as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()), cause)
    }

    fn at_word(&self, word: &str, cause: String) -> Slip {
        self.at_offset(self.text.find(word).unwrap_or(0), cause)
    }

    fn at_offset(&self, offset: usize, cause: String) -> Slip {
        let lines = Vec::from_iter(self.text.get(..offset).unwrap_or_default().split('\n'));
        Slip { place: (lines.len(), lines.last().map_or(0, |line| line.chars().count()) + 1), cause }
    }

    fn value<T: DeserializeOwned>(&self, part: &RawValue, form: &str) -> Result<T, Slip> {
        ron_options().from_str(part.get_ron()).map_err(|_| self.at(part, format!("expected {form}")))
    }

    fn name(&self, part: &RawValue) -> Result<String, Slip> {
        self.value(part, "a name in double quotes, such as \"gold\"")
    }

    fn state(&self, part: &RawValue) -> Result<StateId, Slip> {
        let name = self.name(part)?;
        let place = self.states.iter().position(|other| other.to_lowercase() == name.to_lowercase());
        place
            .map(|place| StateId(place as u16))
            .ok_or_else(|| self.at(part, unknown("state", &name, &self.states)))
    }

    fn state_list(&self, parts: &[&RawValue]) -> Result<Vec<StateId>, Slip> {
        parts.iter().map(|part| self.state(part)).collect()
    }

    fn attractor(&self, name: &str) -> Result<AttractorId, String> {
        let id = self.words.attractor(name)?;
        self.reads_foes.set(self.reads_foes.get() || id == AttractorId::of::<super::foes::Foes>());
        Ok(id)
    }

    fn want(&self, file: &WantFile) -> Result<Want, Slip> {
        let (name, fault) = (self.name(file.map)?, |cause: &str| Err(self.at(file.map, cause.into())));
        let mut want = match (self.attractor(&name), file.range) {
            (Ok(attractor), _) => Want::for_attractor(attractor, file.weight),
            (Err(_), Some(range)) if name.eq_ignore_ascii_case(KIN) => Want::flock(file.weight, range),
            (Err(_), None) if name.eq_ignore_ascii_case(KIN) => {
                return fault("a want for \"kin\" needs a range");
            }
            (Err(cause), _) => return fault(&cause),
        };
        if !(-1000.0..=1000.0).contains(&file.weight) {
            return fault("a weight is from -1000 to 1000");
        }
        if let Some(range) = file.range {
            want = want.within(range);
        }
        match file.flee {
            Some(_) if want.flight().is_none() => {
                return fault("`flee` is only for a want with a negative weight and no range");
            }
            Some(flee) if !(0.01..=10.0).contains(&flee) => return fault("`flee` is from 0.01 to 10"),
            Some(flee) => want = want.fleeing_by(Coefficient::hundredths((flee * 100.0).round() as u16)),
            None => {}
        }
        if file.or_nearest && (!want.attracts() || file.range.is_some()) {
            return fault("`or_nearest` is only for a want with a positive weight and no range");
        }
        want = want.near_enough(file.near.unwrap_or(0));
        want.or_nearest = file.or_nearest;
        Ok(if file.limit { want.as_limit() } else { want })
    }

    fn conditions(&self, parts: &[&RawValue]) -> Result<Vec<Condition>, Slip> {
        parts.iter().map(|part| self.condition(part)).collect()
    }

    fn condition(&self, part: &RawValue) -> Result<Condition, Slip> {
        let text = part.trim().get_ron();
        let (name, rest) = text.split_at(
            text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len()),
        );
        let wrong = |cause: String| self.at(part, format!("{name} {cause}"));
        let map = |name: String| {
            let attractor = self.attractor(&name).map_err(|cause| self.at(part, cause))?;
            Ok::<_, Slip>(Want::for_attractor(attractor, 1.0))
        };
        Ok(match name {
            "" => {
                return Err(self.at(
                    part,
                    "expected a condition, such as Within(\"gold\", 5), with no quotes round it".into(),
                ));
            }
            "Within" => {
                let (name, steps): (String, u32) = arguments(rest).map_err(|_| {
                    wrong("takes a map and a whole number of steps, as in Within(\"gold\", 5)".into())
                })?;
                // Only whole steps count, so that an octile diagonal is within 1.
                Condition::InRange(map(name)?.within(steps.saturating_add(1)))
            }
            "Reaches" => Condition::InRange(map(arguments(rest).map_err(wrong)?)?),
            "Arrived" => Condition::Arrived(map(arguments(rest).map_err(wrong)?)?),
            "InStateFor" => Condition::InStateFor(arguments(rest).map_err(wrong)?),
            "InStateForSeconds" => Condition::InStateForSeconds(arguments(rest).map_err(wrong)?),
            "BlockedFor" => Condition::BlockedFor(arguments(rest).map_err(wrong)?),
            "Not" => {
                let (inner,): (&RawValue,) =
                    ron::from_str(rest).map_err(|_| wrong("takes one condition in brackets".into()))?;
                Condition::Not(self.condition(inner)?.into())
            }
            "Any" | "All" => {
                let list: Vec<&RawValue> =
                    arguments(rest).map_err(|_| wrong(format!("takes a list, as in {name}([a, b])")))?;
                if name == "Any" {
                    Condition::Any(self.conditions(&list)?)
                } else {
                    Condition::All(self.conditions(&list)?)
                }
            }
            _ => {
                let known = self.words.conditions.keys().map(String::as_str).chain(Condition::BUILT_IN);
                let read = self
                    .words
                    .conditions
                    .get(name)
                    .ok_or_else(|| self.at(part, unknown("condition", name, known)))?;
                Condition::Own(read(rest).map_err(wrong)?)
            }
        })
    }
}
