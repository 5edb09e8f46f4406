//! Abilities, triggers and outcomes in words, so that no description has to repeat their numbers.

use crate::rules::{Kind, Outcome, RuleSet};
use crate::world::Effects;

/// A line for each ability and trigger.
pub(crate) fn powers_in_words(kind: &Kind, rules: &RuleSet) -> Vec<String> {
    let abilities = kind.abilities.iter().map(|ability| {
        let terms = [
            (ability.range.most > 1).then(|| format!("range {}", ability.range)),
            (ability.wind_up.0 > 0).then(|| format!("wind-up {}", ability.wind_up.0)),
            (ability.cooldown.0 > 0).then(|| format!("cooldown {}", ability.cooldown.0)),
        ];
        let terms: Vec<String> = terms.into_iter().flatten().collect();
        let terms = if terms.is_empty() { String::new() } else { format!(" ({})", terms.join(", ")) };
        (format!("Can {}{terms}", ability.name), &ability.outcomes)
    });
    let triggers = [("Its blow", &kind.on_hit), ("When hurt", &kind.on_hurt), ("On dying", &kind.on_death)];
    let all = abilities.chain(triggers.map(|(when, outcomes)| (when.into(), outcomes)));
    let told = all.map(|(lead, outcomes)| (lead, outcomes_in_words(outcomes, rules)));
    told.filter(|(_, words)| !words.is_empty()).map(|(lead, words)| format!("{lead}: {words}.")).collect()
}

/// A line for each thing that a terrain or a layer does.
#[cfg(feature = "window")]
pub(crate) fn workings_in_words(
    on_enter: &[Outcome],
    each_turn: &[Outcome],
    reactions: &[crate::rules::Reaction],
    rules: &RuleSet,
) -> Vec<String> {
    let is_seen = |it: &&crate::rules::Reaction| it.to.id.ids().any(|layer| rules[layer].glyph.is_some());
    let reactions = reactions
        .iter()
        .filter(is_seen)
        .map(|it| (format!("With {}", it.to.name.replace('_', " ")), &it.then[..]));
    let all =
        [("On entering".into(), on_enter), ("Each turn".into(), each_turn)].into_iter().chain(reactions);
    let told = all.map(|(lead, outcomes): (String, _)| (lead, outcomes_in_words(outcomes, rules)));
    told.filter(|(_, words)| !words.is_empty()).map(|(lead, words)| format!("{lead}: {words}.")).collect()
}

/// Such as "deals 3 to 5, 4 turns poisoned".
pub(crate) fn outcomes_in_words(outcomes: &[Outcome], rules: &RuleSet) -> String {
    let inner = |lead: String, parts: &[Outcome]| {
        Some(outcomes_in_words(parts, rules)).filter(|it| !it.is_empty()).map(|it| lead + &it)
    };
    let words = outcomes.iter().filter_map(|outcome| {
        Some(match outcome {
            Outcome::Damage(damage) if damage.most > 0 => format!("deals {damage}"),
            Outcome::Strike => "strikes".into(),
            Outcome::Wound(amount) => format!("deals {}, through armour", amount.0),
            Outcome::Heal(amount) => format!("heals {}", amount.0),
            Outcome::Drain(_) => "heals by the harm it does".into(),
            Outcome::Strengthen(amount) => format!("adds {} to full health", amount.0),
            Outcome::Corrode(amount) => format!("corrodes armour by {}", amount.0),
            Outcome::Grant(effect, turns) if turns.0 >= Effects::FOR_EVER => {
                format!("{} for good", rules.effect_title(*effect))
            }
            Outcome::Grant(effect, turns) => format!("{} turns {}", turns.0, rules.effect_title(*effect)),
            Outcome::Cure(effect) => format!("no longer {}", rules.effect_title(*effect)),
            Outcome::Die => "kills".into(),
            Outcome::Spawn { kind, count, .. } => {
                format!("brings {} × {}", count.map_or(1, |it| it.0), rules[kind.id].name)
            }
            Outcome::Split => "splits in two".into(),
            Outcome::Become(kind) => format!("turns into the {}", rules[kind.id].name),
            Outcome::Join(_) | Outcome::Convert => "changes sides".into(),
            Outcome::Teleport(cells) => format!("teleports up to {} cells", cells.0),
            Outcome::Blink => "blinks there".into(),
            Outcome::Push(cells) => format!("pushes {} back", cells.0),
            Outcome::Pull(cells) => format!("pulls {} nearer", cells.0),
            Outcome::Slam { cells, on_wall, on_creature } | Outcome::Dash { cells, on_wall, on_creature } => {
                let verb = if matches!(outcome, Outcome::Dash { .. }) { "runs" } else { "throws back" };
                let parts = [
                    Some(format!("{verb} up to {} cells", cells.0)),
                    inner("on meeting a creature: ".into(), on_creature),
                    inner("on meeting a wall: ".into(), on_wall),
                ];
                Vec::from_iter(parts.into_iter().flatten()).join("; ")
            }
            Outcome::Attach(_, turns) => format!("clings for {} turns", turns.0),
            Outcome::Carry(_, turns) => format!("carries off for {} turns", turns.0),
            Outcome::Raise(items) => format!("raises a {} as what it was", items.name),
            Outcome::Consume(items) => format!("uses up one {}", items.name),
            Outcome::Signal(_) => "sets something going".into(),
            Outcome::Steal(_) => "steals".into(),
            Outcome::Drop(_) => "knocks something loose".into(),
            Outcome::Leave(item, count) => format!("leaves {}", rules[item.id].counted(count.0)),
            Outcome::ChangeTerrain(terrain) => format!("makes {}", rules[terrain.id].title()),
            Outcome::Harm(harm) => format!("deals {harm}, through armour"),
            Outcome::Emit(layer, _) => format!("gives off {}", rules[layer.id].title()),
            Outcome::Clear(layers) => format!("clears {}", layers.name.replace('_', " ")),
            Outcome::Slide => "slides on".into(),
            Outcome::Fall(harm) => format!("deals {harm}, and drops to the next depth"),
            Outcome::Give(item, count) => format!("gives {}", rules[item.id].counted(count.0)),
            Outcome::Restock(item, count) => format!("tops up to {}", rules[item.id].counted(count.0)),
            Outcome::Beyond(_, parts) => inner("beyond it: ".into(), parts)?,
            Outcome::Around(radius, place, parts) if place.picks_cells() => {
                inner(format!("within {}: ", radius.0), parts)?
            }
            Outcome::Noise(loudness) => format!("noise {}", loudness.0),
            Outcome::To(_, parts) | Outcome::If(_, parts) => inner(String::new(), parts)?,
            Outcome::Ago(_, parts) => inner("on its trail: ".into(), parts)?,
            Outcome::Around(radius, _, parts) | Outcome::Everyone(radius, _, parts) => {
                inner(format!("others within {}: ", radius.0), parts)?
            }
            Outcome::Chance(share, parts) => inner(format!("{} times in 100, ", share.of(100)), parts)?,
            // These mean nothing to the player.
            Outcome::Damage(_)
            | Outcome::Reveal
            | Outcome::Say(_)
            | Outcome::Remember(_)
            | Outcome::Forget(_)
            | Outcome::Visit => return None,
        })
    });
    words.collect::<Vec<String>>().join(", ")
}
