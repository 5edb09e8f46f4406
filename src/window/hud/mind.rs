//! A monster's mind in plain words: each state's wants with their weights, and what makes it leave that state.

use super::line::{Insert, Line};
use crate::attractors::Motive;
use crate::inspect::{Longing, Manner, capitalised};
use crate::mind::weights_in;
use crate::player::{RunView, Sighting};
use crate::rules::{Condition, State};
use crate::steering::Want;
use crate::window::icons::Icon;
use crate::window::theme;

/// With `is_whole`, it has the states that the monster is not in too. It stands for `count` that are alike.
pub(crate) fn mind(run: &RunView, seen: &Sighting, count: usize, is_whole: bool) -> Vec<Line> {
    let others = seen.kind.own_states().iter().filter(|&state| !std::ptr::eq(state, seen.state));
    let has_states = others.clone().next().is_some();
    let name = capitalised(seen.guise.name) + &if count > 1 { format!(" ×{count}") } else { String::new() };
    let name =
        Line::new(name, if is_whole { theme::ACCENT } else { theme::TEXT }).icon(Icon::guise(seen.guise));
    let doing = if has_states { seen.state.doing.as_str() } else { "" };
    let mut lines = vec![name.insert(Insert::Break).then(doing, theme::COOL)];
    lines.extend((!seen.guise.description.is_empty()).then(|| Line::dim(seen.guise.description)));
    lines.extend(state(run, seen, seen.state));
    for other in others.filter(|_| is_whole) {
        lines.push(Line::dim("When ").then(&other.doing, theme::COOL));
        lines.extend(state(run, seen, other));
    }
    lines
}

fn state(run: &RunView, seen: &Sighting, state: &State) -> Vec<Line> {
    let (weights, motives) = weights_in(state, seen.creature.memory.seed, seen.effects, run.rule_set());
    // With only one want, nothing can cancel out, and the word would only puzzle.
    let lead = weights.iter().position(|it| it.range().is_none()).filter(|_| weights.len() > 1);
    let mut lines = Vec::new();
    for (place, (it, motive)) in weights.iter().zip(&motives.each).enumerate() {
        lines.push(want(run, it, motive, Some(place) == lead));
    }
    for exit in &state.exits {
        let to = seen.kind.state(exit.to);
        if !std::ptr::eq(to, state) {
            let when = Vec::from_iter(exit.when.iter().map(|it| condition(run, seen, it))).join(" and ");
            let when = if when.is_empty() { "otherwise".into() } else { format!("if {when}") };
            lines.push(Line::dim(format!("{when} → ")).then(&to.doing, theme::COOL));
        }
    }
    lines
}

fn want(run: &RunView, want: &Want, motive: &Motive, is_lead: bool) -> Line {
    let (verb, colour) = match (want.attracts(), want.range()) {
        (true, _) => ("wants", theme::GOOD),
        (false, None) => ("flees", theme::DANGER),
        (false, Some(_)) => ("shuns", theme::DANGER),
    };
    let range = want.range().map(|steps| format!(" within {steps}")).unwrap_or_default();
    let icon = Icon::want(
        Longing { map: motive.map, manner: Manner::Seeks, quarry: None, is_committed: false },
        run,
    );
    let words =
        Line::new(verb, colour).then(format!(" {}{range}", run.rule_set()[motive.map].about), theme::TEXT);
    words
        .then(if is_lead { " (lead)" } else { "" }, theme::DIM)
        .icon(icon)
        .insert(Insert::Break)
        .then(format!("×{}", want.weight().abs()), colour)
}

fn condition(run: &RunView, seen: &Sighting, it: &Condition) -> String {
    let rules = run.rule_set();
    let joined = |parts: &[Condition], word| {
        Vec::from_iter(parts.iter().map(|it| condition(run, seen, it))).join(word)
    };
    let (inner, holds) = if let Condition::Not(inner) = it { (&**inner, false) } else { (it, true) };
    let either = |yes: &str, no: &str| String::from(if holds { yes } else { no });
    match inner {
        Condition::Within(map, steps) => {
            let steps = seen.effects.threshold(map.id, steps.0, rules);
            format!("{} {steps} of {}", either("within", "beyond"), rules[map.id].about)
        }
        Condition::Reaches(map) => format!("it {} reach {}", either("can", "cannot"), rules[map.id].about),
        Condition::Arrived(map) => format!("it {} at {}", either("is", "is not"), rules[map.id].about),
        Condition::Carries(what) => {
            format!("it {} {}", either("has", "lacks"), format!("{what:?}").trim_matches('"'))
        }
        Condition::InStateFor(turns) => format!("{} turns have {}", turns.0, either("passed", "not passed")),
        Condition::SeesFoe | Condition::SeesPlayer => either("it sees a foe", "it sees no foe"),
        Condition::HearsNoise => either("it hears a noise", "all is quiet"),
        Condition::Hurt | Condition::AttackedWithin(_) => either("it is struck", "it is let be"),
        Condition::HealthBelow(_) => either("it is badly hurt", "it is well"),
        Condition::HealthAbove(_) => either("it is well", "it is badly hurt"),
        Condition::HungerAbove(_) => either("it is hungry", "it is fed"),
        Condition::Called => either("it is called", "nobody calls it"),
        Condition::Fleeing => either("it is fleeing", "it is not fleeing"),
        Condition::UnseenFor(_) => either("it has lost its foe", "it has lately seen a foe"),
        Condition::BlockedFor(_) => either("its way is blocked", "its way is clear"),
        Condition::Is(effect) => format!("it {} {}", either("is", "is not"), rules.effect_title(*effect)),
        Condition::Any(parts) if holds => joined(parts, " or "),
        Condition::All(parts) if holds => joined(parts, " and "),
        _ => "the time is right".into(),
    }
}
