//! Outcomes, triggers and fields that load, and do nothing where they stand.

use super::own_files;
use super::sites::{Cast, Who, bearers, sites};
use crate::files::Problem;
use crate::rules::{EffectDef, Faculty, ItemKind, Kind, Outcome, RuleSet, Source, TerrainDef, Trigger};

const EFFECT_FOLDERS: [&str; 4] = ["effects", "boons", "temperaments", "rungs"];

/// The word to point at, and why it does nothing.
type Remark = (String, &'static str);

pub(crate) fn inert_parts(rules: &RuleSet) -> Vec<Problem> {
    let (bearers, mut problems) = (bearers(rules), Vec::new());
    let [monsters, items, terrain, layers] =
        ["monsters", "items", "terrain", "layers"].map(|it| own_files(rules, &[it]));
    let effects = own_files(rules, &EFFECT_FOLDERS);
    let mut report = |folder: &str, name: &str, field: &str, remarks: Vec<Remark>| {
        let files = match folder {
            "monsters" => &monsters,
            "items" => &items,
            "terrain" => &terrain,
            "layers" => &layers,
            _ => &effects,
        };
        let Some(source) = files.get(&name.to_lowercase()) else { return };
        for problem in remarks.into_iter().filter_map(|remark| placed(source, field, remark)) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
    };

    for site in sites(rules, &bearers) {
        let mut remarks = Vec::new();
        site.cast.walk(site.outcomes, &mut |outcome, cast| {
            remarks.extend(obstacle_to(outcome, cast).map(|why| (variant_name(outcome), why)));
        });
        report(site.folder, site.name, site.field, remarks);
    }
    for effect in &rules.effects {
        let bearer = bearers.get(effect.name.as_str()).copied();
        // The shipped effects are also a stock for designers to draw on, so not each need be given by something.
        let is_stock = effects.get(&effect.name.as_str().to_lowercase()).is_some_and(|source| source.shipped);
        report(
            "effects",
            effect.name.as_str(),
            "",
            of_effect(effect, bearer.or(is_stock.then_some(Who::ANYONE))),
        );
    }
    for kind in &rules.kinds {
        report("monsters", &kind.name, "", of_kind(kind, rules));
    }
    for item in &rules.items {
        report("items", &item.name, "", of_item(item));
    }
    for terrain in &rules.terrains {
        report("terrain", &terrain.name, "", of_terrain(terrain));
    }
    problems
}

/// `None` if the word is not in the file, because it was inherited.
fn placed(source: &Source, field: &str, (word, why): Remark) -> Option<Problem> {
    let start = source.text.find(&format!("{field}:")).filter(|_| !field.is_empty()).unwrap_or(0);
    source.text[start..].find(&word)?;
    let under = if field.is_empty() { String::new() } else { format!(" under `{field}`") };
    let cause = format!("`{}`{under} does nothing: {why}", word.trim_end_matches(':'));
    let earlier = source.text[..start]
        .lines()
        .map(|line| line.split("//").next().unwrap_or_default().matches(&word).count());
    Some(Problem::new(&source.name, cause).at_nth(earlier.sum(), &word, &source.text))
}

fn variant_name(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// Why the outcome can never apply with this cast. It mirrors what `world::outcomes` asks of each.
fn obstacle_to(outcome: &Outcome, Cast { user, target }: Cast) -> Option<&'static str> {
    use Outcome::*;
    let needs_user = matches!(
        outcome,
        Strike | Blink | Drain(_) | Dash { .. } | Attach(..) | Carry(..) | Steal(_) | To(..)
    );
    if needs_user && user == Who::NOBODY {
        return Some("it needs a creature to do it, and terrain and layers have none");
    }
    let needs = match outcome {
        Strengthen(_) | Corrode(_) | Reveal => Who::PLAYER,
        Split | Become(_) | Join(_) | Convert => Who::MONSTER,
        Damage(_)
        | Strike
        | Wound(_)
        | Harm(_)
        | Heal(_)
        | Grant(..)
        | Cure(_)
        | Die
        | Teleport(_)
        | Push(_)
        | Pull(_)
        | Slam { .. }
        | Attach(..)
        | Carry(..)
        | Slide
        | Fall(_)
        | Give(..)
        | Restock(..)
        | Steal(_)
        | Drop(_)
        | Remember(_)
        | Forget(_)
        | Visit => Who::ANYONE,
        If(who, _) if target != Who::NOBODY && target.picked_by(who, user) == Who::NOBODY => {
            return Some("its selector never picks the one that it befalls");
        }
        // These befall a cell or the user.
        Drain(_)
        | Spawn { .. }
        | Raise(_)
        | Blink
        | Dash { .. }
        | Consume(_)
        | Leave(..)
        | ChangeTerrain(_)
        | Signal(_)
        | Emit(..)
        | Clear(_)
        | Noise(_)
        | Say(_)
        | To(..)
        | Beyond(..)
        | Around(..)
        | Everyone(..)
        | Chance(..)
        | If(..)
        | Ago(..) => return None,
    };
    match (target, needs) {
        (Who::NOBODY, _) => Some("no living creature is its target there. Put it inside `Around` or `To`"),
        (Who::MONSTER, Who::PLAYER) => Some("it works only on the player, and there it befalls a monster"),
        (Who::PLAYER, Who::MONSTER) => Some("it works only on a monster, and there it befalls the player"),
        _ => None,
    }
}

fn given(fields: &[(&str, bool)], why: &'static str) -> Vec<Remark> {
    fields.iter().filter(|(_, is_given)| *is_given).map(|(field, _)| (format!("{field}:"), why)).collect()
}

fn of_effect(effect: &EffectDef, bearer: Option<Who>) -> Vec<Remark> {
    let Some(bearer) = bearer else {
        return vec![(
            effect.name.as_str().into(),
            "nothing in the rules gives this effect, so only a level's legend can",
        )];
    };
    let mut remarks = Vec::new();
    if !bearer.monster {
        let fields = [
            ("speed", effect.speed.is_some()),
            ("sight", effect.sight.0 != 0),
            ("sight_at_most", effect.sight_at_most.is_some()),
            ("side", effect.side.is_some()),
            ("wants", !effect.wants.is_empty()),
            ("scales", !effect.scales.0.is_empty()),
            ("ranges", !effect.ranges.0.is_empty()),
            ("thresholds", !effect.thresholds.0.is_empty()),
            ("redirects", !effect.redirects.0.is_empty()),
            ("compels", effect.sways_mind()),
        ];
        remarks.extend(given(&fields, "it works only on a monster, and only the player gets this effect"));
    } else {
        remarks.extend(given(
            &[("sight", effect.sight.0 > 0)],
            "an effect can shorten a monster's sight, but not lengthen it",
        ));
    }
    if !bearer.player {
        const WHY: &str = "it is only for the player, and only monsters get this effect";
        for (trigger, _) in &effect.on.0 {
            match trigger {
                Trigger::Hit | Trigger::Ambush | Trigger::Attack | Trigger::Kill | Trigger::Hurt => {}
                Trigger::Shove
                | Trigger::Throw(_)
                | Trigger::Wait
                | Trigger::Arrival
                | Trigger::Stairs
                | Trigger::Boon => {
                    remarks.push((variant_name(trigger), WHY));
                }
            }
        }
        remarks.extend(effect.prevents.contains(&Faculty::Escaping).then(|| ("Escaping".into(), WHY)));
    }
    remarks.extend(given(&[("on_end", effect.is_boon() && !effect.on_end.is_empty())], "a boon never ends"));
    remarks.extend(given(
        &[("doing", effect.doing.is_some() && !effect.sways_mind())],
        "it is only for an effect that `redirects`",
    ));
    remarks
}

fn of_kind(kind: &Kind, rules: &RuleSet) -> Vec<Remark> {
    let has_no_foes = kind.minds_foes && rules.sides.foes_of(kind.side) == 0;
    let never_sleeps = kind.spawns.asleep.0 > 0 && kind.sleeping_state().is_none();
    [
        given(
            &[("side", has_no_foes)],
            "that side is hostile to none, not even the player's, so it never sees a foe",
        ),
        given(
            &[("count", kind.spawns.count.is_some())],
            "it is only for items. For a group of monsters, give `pack`",
        ),
        given(
            &[("asleep", never_sleeps)],
            "the monster has no state to sleep in. Give it the habit \"sleeps\"",
        ),
    ]
    .concat()
}

fn of_item(item: &ItemKind) -> Vec<Remark> {
    let spawns = item.spawns.clone().unwrap_or_default();
    let is_useless = item.consumed.is_empty();
    [
        given(&[("asleep", spawns.asleep.0 > 0), ("wanders", spawns.wanders)], "it is only for monsters"),
        given(
            &[("verb", is_useless && item.verb.is_some()), ("charges", is_useless && item.charges.is_some())],
            "the item has no `consumed`, so it cannot be used",
        ),
        given(
            &[("ending", !item.ending.is_empty() && !item.prize)],
            "the item is no `prize`, so nobody wins by it",
        ),
    ]
    .concat()
}

fn of_terrain(terrain: &TerrainDef) -> Vec<Remark> {
    let harms = terrain.each_turn.iter().any(|outcome| matches!(outcome, Outcome::Harm(_)));
    given(
        &[("plunge", terrain.plunge.of(1000) > 0 && !harms)],
        "it adds to a `Harm` under `each_turn`, and there is none",
    )
}
