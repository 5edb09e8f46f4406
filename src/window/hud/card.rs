//! What the side panel says of a monster: a short entry in the list, and a whole card when it is pointed at.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::data::HudData;
use super::line::{Insert, Line};
use crate::dungeon::Span;
use crate::field::Cell;
use crate::inspect::{Manner, ambush, attacks_in_words, capitalised, name_of, odds, pace};
use crate::player::{Career, Mood, RunView, Sighting, sighting};
use crate::rules::{Effect, EffectDef, Ending, Faculty, Kind};
use crate::window::icons::Icon;
use crate::window::input::Command;
use crate::window::level::Pause;
use crate::window::screen::{AimPurpose, Screen};
use crate::window::theme;
use crate::world::{Effects, Identity, Verb};

/// More would not fit beside what it is doing.
const MOST_ICONS: usize = 3;

/// Those that the player should know of, each with the turns that it has left unless it lasts.
fn effects<'a>(seen: &Sighting<'a>) -> impl Iterator<Item = (&'a EffectDef, Option<u32>)> {
    let rules = seen.creature.rules;
    let known = seen.effects.0.iter().filter_map(|&(effect, turns)| Some((rules.effect(effect)?, turns)));
    let shown = known.filter(|(effect, _)| effect.shows() && effect.name != Effect::BUSY);
    shown.map(|(effect, turns)| (effect, (turns < Effects::AS_GOOD_AS_FOR_EVER).then_some(turns)))
}

fn name(seen: &Sighting, count: usize) -> Line {
    let name = match count {
        1 => capitalised(seen.guise.name) + if seen.leads { " (leader)" } else { "" },
        _ => format!("{} ×{count}", capitalised(seen.guise.name)),
    };
    let line =
        Line::new(name, if seen.is_ally { theme::GOOD } else { theme::TEXT }).icon(Icon::guise(seen.guise));
    line.insert(Insert::Break).insert(Insert::Bar(seen.health, 72.0))
}

/// As in "up and left".
fn compass(way: Cell) -> String {
    let down = ["up", "", "down"][(way.y.signum() + 1) as usize];
    let across = ["left", "", "right"][(way.x.signum() + 1) as usize];
    if way.x != 0 && way.y != 0 { format!("{down} and {across}") } else { format!("{down}{across}") }
}

/// What it is doing, and what is about to come of that.
fn doings(hud: &HudData, seen: &Sighting) -> Vec<Line> {
    let (run, intent) = (hud.game.view(), hud.intents.of(hud.game.view(), seen));
    let is_at_large = !matches!(intent.mood, Mood::Asleep | Mood::Busy | Mood::Friendly);
    let goal = hud.longings.of(seen.id).filter(|it| is_at_large && it.manner == Manner::Seeks);
    // The mark that it wears is repeated here, beside the words that explain it.
    let pause = hud.next.pause(run, seen).filter(|_| !hud.marks.drawn.contains(&seen.id));
    let lead = match (goal, pause) {
        (Some(goal), _) => Line::default().then_icon(Icon::want(goal, run)),
        (None, Some(pause)) => Line::default().then_icon(Icon::picture("marks", pause.mark())),
        (None, None) => Line::default().tab(24.0),
    };
    let passing = effects(seen).filter(|(_, turns)| turns.is_some()).take(MOST_ICONS);
    // Its state's own words would deny the picture, where a thing near by has turned it aside.
    let is_aiming = matches!(hud.screen(), Screen::Aim(AimPurpose::Throw(_), _));
    let thing = goal.map(|it| &run.rule_set()[it.map]).filter(|map| !map.items.0.is_empty() || map.listens);
    let is_idle = intent.mood == Mood::Calm
        && !seen.creature.is_stranded(run.ground())
        && seen.deed != Verb::Take
        && !seen.health.is_hurt()
        && hud.longings.of(seen.id).is_some_and(|it| it.manner == Manner::Dreams);
    let post = seen.effects.each(run.rule_set()).rev().find_map(|it| it.doing.clone()).filter(|_| is_idle);
    let mut holds = seen.effects.each(run.rule_set()).filter(|it| it.prevents.contains(&Faculty::Acting));
    let (words, colour) = match thing {
        Some(thing) if hud.marks.drawn.contains(&seen.id) => {
            let is_held_up = hud.hill.iter().flat_map(|land| &land.trails).all(|trail| trail.by != seen.id);
            (
                format!(
                    "would go for {}{}",
                    thing.about,
                    if is_held_up { ", but stays for now" } else { "" }
                ),
                theme::GOOD,
            )
        }
        // The throw's words count it among those that are lured, though its next step is for something else.
        None if hud.marks.drawn.contains(&seen.id) && intent.mood != Mood::Asleep => {
            (format!("{}, but would soon turn", intent.doing), theme::GOOD)
        }
        Some(thing) if !thing.listens && hud.next.blows.iter().all(|it| it.by.id != seen.id) => {
            (format!("going for {}", thing.about), theme::TEXT)
        }
        _ if let Some(post) = post => (post, theme::DIM),
        _ if intent.mood == Mood::Busy && holds.all(|it| it.ends_on.contains(&Ending::BeingStruck)) => {
            (format!("{}, until struck", intent.doing), theme::mood(intent.mood).0)
        }
        _ => (intent.doing, theme::mood(intent.mood).0),
    };
    let doing = lead.then(words, colour).insert(Insert::Break);
    let mut lines = vec![passing.fold(doing, |line, (effect, _)| line.then_icon(Icon::effect(effect)))];
    if let Some(pause) = pause.filter(|_| goal.is_some() || !is_idle) {
        let words = match pause {
            Pause::Stays if goal.is_some() || intent.mood == Mood::Afraid => {
                "has nowhere better to step".into()
            }
            Pause::Stays => "stays put this turn".into(),
            Pause::IsSlow { then_to } => format!("waits a turn, then steps {}", compass(then_to - seen.at)),
        };
        let line = Line::dim(&words);
        lines.push(match goal {
            Some(_) => line.icon(Icon::picture("marks", pause.mark())),
            None => Line::default().tab(24.0).then(words, theme::DIM),
        });
    }
    let is_asleep = intent.mood == Mood::Asleep;
    match hud.longings.of(seen.id).filter(|_| (is_at_large || is_asleep) && !seen.is_captive()) {
        Some(lure) if lure.manner == Manner::Dreams => {
            let verb = if is_asleep { "dreams of" } else { "would leave for" };
            let words = format!("{verb} {}", run.rule_set()[lure.map].about);
            lines.push(Line::new(words, theme::COOL).icon(Icon::want(lure, run)));
        }
        // Its label already says so.
        Some(dread) if seen.wants.iter().any(|term| term.motive.map == dread.map) => {}
        Some(dread) if dread.manner == Manner::Shuns && !run.rule_set()[dread.map].items.0.is_empty() => {
            let words = format!("keeps away from {}", run.rule_set()[dread.map].about);
            lines.push(Line::new(words, theme::COOL).icon(Icon::want(dread, run)));
        }
        _ => {}
    }
    // These are what comes of staying put, and the line under the level says what comes of the throw.
    for blow in hud.next.blows.iter().filter(|blow| blow.by.id == seen.id && !is_aiming) {
        let text = match blow.damage.most {
            0 => format!("is about to act on {}", name_of(run, blow.on)),
            _ => format!("will hit {} for {}", name_of(run, blow.on), blow.damage),
        };
        let colour = if blow.on == Identity::PLAYER { theme::DANGER } else { theme::TEXT };
        lines.push(Line::new(text, colour).icon(Icon::picture("marks", "blow")));
    }
    if let Some((_, cost)) = hud.next.reprisals.iter().find(|(id, _)| *id == seen.id && !is_aiming) {
        let text = format!("strike it, and you take {cost}");
        lines.push(Line::new(text, theme::DANGER).icon(Icon::picture("marks", "blow")));
    }
    let loyalty = effects(seen).filter(|(effect, _)| effect.side.is_some()).find_map(|(_, turns)| turns);
    if let Some(turns) = loyalty.filter(|_| seen.is_ally) {
        lines.push(Line::default().tab(24.0).then(format!("turns left on your side: {turns}"), theme::DIM));
    }
    let end =
        hud.next.shoves.iter().find(|(id, _)| *id == seen.id).and_then(|it| run.knowledge().terrain_id(it.1));
    if let Some(terrain) = end.filter(|&terrain| seen.way(run.rule_set()).is_harmed_by(terrain)) {
        let (key, terrain) = (hud.bindings.key(Command::Shove), run.rule_set()[terrain].noun());
        let but = if hud.next.outlast_shoves.contains(&seen.id) { ", but it may live" } else { "" };
        lines.push(
            Line::new(format!("{key} shoves it into {terrain}{but}"), theme::COOL)
                .icon(Icon::picture("marks", "shove")),
        );
    }
    lines
}

/// What the player knows of a kind's temperament, if it has one in this run.
pub(crate) fn temperament(run: &RunView, kind: &Kind) -> Option<Line> {
    let temper = run.get::<Career>().tempers.iter().find(|temper| temper.kind == kind.name)?;
    let effect = run.rule_set().effect(temper.effect)?;
    let text = if temper.is_known {
        format!("{}: {}", capitalised(&effect.title()), effect.description)
    } else {
        format!("Its kind {}. Try it, and see.", secret(effect))
    };
    Some(Line::new(text, theme::STRANGE))
}

fn secret(temperament: &EffectDef) -> String {
    temperament.clue.as_ref().map_or("has a secret".into(), |clue| format!("has a secret about {clue}"))
}

/// For `count` monsters of which just the same would be said.
pub(super) fn entry(hud: &HudData, seen: &Sighting, count: usize) -> Vec<Line> {
    let (run, mut lines) = (hud.game.view(), vec![name(seen, count)]);
    lines.extend(doings(hud, seen));
    if let Some(temper) = run.get::<Career>().tempers.iter().find(|it| seen.effects.has(it.effect))
        && let Some(effect) = run.rule_set().effect(temper.effect)
    {
        let text = if temper.is_known { effect.title() } else { secret(effect) };
        let mark = if temper.is_known { "temperament" } else { "unknown" };
        lines.push(Line::new(text, theme::STRANGE).icon(Icon::picture("marks", mark)));
    }
    lines
}

/// What it wants comes first, and its numbers last.
pub(super) fn card(hud: &HudData, seen: &Sighting) -> Vec<Line> {
    let run = hud.game.view();
    let wants = match seen.guise.description {
        "" => hud.intents.of(run, seen).wants,
        written => written.into(),
    };
    let mut lines = vec![name(seen, 1), Line::new(wants, theme::ACCENT)];
    lines.extend(temperament(run, seen.kind));
    lines.extend(doings(hud, seen));
    if seen.is_ally {
        lines.push(Line::new(hud.bindings.spell_out("On your side. {Order} gives orders."), theme::GOOD));
    } else if seen.is_unaware() {
        let text = format!("off guard: you hit for {}", ambush(run, &seen.creature));
        lines.push(Line::new(text, theme::GOOD).icon(Icon::picture("marks", "surprise")));
    }
    if !hud.marks.watched.is_empty() {
        lines.push(Line::dim("It notices you inside the red dashes."));
    }
    lines.extend([Line::rule(), numbers(hud, seen)]);
    if !seen.is_ally {
        lines.push(match odds(run, seen) {
            95.. if !attacks_in_words(seen.kind).is_empty() => {
                Line::new("Its plain blows would not stop you.", theme::ACCENT)
            }
            95.. => Line::new("Alone, it is no match for you.", theme::GOOD),
            65.. => Line::new("Alone, it would likely lose to you.", theme::ACCENT),
            35.. => Line::new("Alone, it is an even match for you.", theme::DANGER),
            _ => Line::new("Trade blows with it, and you will likely die.", theme::DANGER),
        });
    }
    lines.extend(traits(hud, seen).into_iter().map(Line::dim));
    for (effect, turns) in effects(seen) {
        let text = match turns {
            None if !effect.description.is_empty() => capitalised(&effect.description),
            None => format!("{}.", capitalised(&effect.title())),
            Some(1) => format!("{} for one more turn.", capitalised(&effect.title())),
            Some(turns) => format!("{} for {turns} more turns.", capitalised(&effect.title())),
        };
        lines.push(if turns.is_some() {
            Line::plain(text).icon(Icon::effect(effect))
        } else {
            Line::dim(text)
        });
    }
    lines
}

fn numbers(hud: &HudData, seen: &Sighting) -> Line {
    let armour = hud.game.view().situation().protection(&seen.creature);
    let swollen = |roll| seen.creature.adjusted(roll, |effect| effect.damage.0).max(1);
    let blow = Span::new(swollen(seen.kind.damage.least), swollen(seen.kind.damage.most));
    let line = Line::default().then_icon(Icon::picture("marks", "health"));
    let line = line.then(format!("{}/{}", seen.health.now, seen.health.full), theme::TEXT).tab(76.0);
    let line = match seen.kind.damage.most {
        0 => line,
        _ => line.then_icon(Icon::picture("marks", "damage")).then(blow, theme::TEXT).tab(72.0),
    };
    if armour == 0 {
        line
    } else {
        line.then_icon(Icon::picture("marks", "armour")).then(armour, theme::TEXT)
    }
}

/// A sentence for each thing that bears on fighting it or running from it.
fn traits(hud: &HudData, seen: &Sighting) -> Vec<String> {
    let (world, rules) = (hud.game.view().situation(), hud.game.view().rule_set());
    let mut sentences = attacks_in_words(seen.kind);
    let quickens = seen.kind.speed < rules.game.deterrents.wounded_hunter_speed.0;
    sentences.extend(match pace(seen) {
        Ordering::Greater => Some("It is faster than you.".into()),
        Ordering::Less if seen.kind.fixed => None,
        Ordering::Less if quickens => Some("It is slow, until it is wounded and after you.".into()),
        Ordering::Less => Some("It is slower than you.".into()),
        Ordering::Equal => None,
    });
    let is_kept_off = hud.game.view().weapon().reach > 1 && !seen.kind.fixed && !seen.is_ally;
    sentences.extend(
        is_kept_off.then(|| "Strike it from where it cannot answer, and it may charge, fast.".into()),
    );
    sentences.extend(seen.kind.heavy.then(|| "It is too heavy to shove, unless it is off guard.".into()));
    let mut list = |lead: &str, parts: Vec<String>| {
        sentences.extend((!parts.is_empty()).then(|| format!("{lead} {}.", parts.join(", "))));
    };
    list("It carries", seen.carried.0.iter().map(|stack| rules[stack.item].counted(stack.count)).collect());
    let in_view = sighting::sightings(hud.game.view(), false);
    let foes = in_view.iter().filter(|other| other.id != seen.id && world.is_foe(&seen.creature, other.id));
    list(
        "It would fight",
        BTreeSet::from_iter(foes.map(|foe| format!("the {}", foe.guise.name))).into_iter().collect(),
    );
    let trick = |&effect: &Effect| match effect {
        Effect::BRACED => Some("shoved".into()),
        Effect::BUSY => Some("baited".into()),
        Effect::WISE => None,
        _ => Some(rules.effect_title(effect)),
    };
    list("It will never again be", seen.creature.notes.learnt.iter().filter_map(trick).collect());
    sentences
}
