//! A turn's events, in words for the player.

use serde::{Deserialize, Serialize};

use crate::player::{Hints, Mood, RunView, sighting, stairs};
use crate::rules::{Builtin, EffectDef, Outcome, Selector};
use crate::world::{Cause, Event, Happening, Health, Identity, Occupation, Sight, Stack};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Tone {
    Faint,
    Plain,
    Good,
    /// These three are important: they stop a journey.
    Hint,
    Notice,
    Danger,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Message {
    pub text: String,
    pub tone: Tone,
}

/// What the player saw of the last turn.
pub(crate) fn messages(run: &RunView) -> Vec<Message> {
    tell(run, noticed(run))
}

/// The same, without what the window shows well enough on the level.
#[cfg(feature = "window")]
pub(crate) fn worth_logging(run: &RunView) -> Vec<Message> {
    let is_news = |event: &&Event| match event.what {
        Happening::Loosed { .. } | Happening::StoodAside => false,
        Happening::WoreOff(_) => event.who == Identity::PLAYER,
        // The bars show how a fight between monsters goes.
        Happening::Suffered { cause, .. } => {
            event.who == Identity::PLAYER || cause.culprit().is_none_or(|by| by == Identity::PLAYER)
        }
        Happening::Entered(_) => sighting::sighting(run, event.who.id)
            .is_some_and(|seen| sighting::stance(run, &seen) == Mood::Hostile),
        _ => true,
    };
    tell(run, noticed(run).filter(is_news))
}

fn tell<'a>(run: &RunView, events: impl Iterator<Item = &'a Event>) -> Vec<Message> {
    let mut messages: Vec<Message> = events.filter_map(|event| narrate(run, event)).collect();
    let health = run.player::<Health>();
    let wounded = |event: &Event| {
        event.who == Identity::PLAYER && matches!(event.what, Happening::Suffered { damage: 1.., .. })
    };
    if health.now > 0 && health.is_low() && run.events().iter().any(wounded) {
        messages.push(Message { text: "You are badly hurt!".into(), tone: Tone::Danger });
    }
    messages
}

fn noticed(run: &RunView) -> impl Iterator<Item = &Event> {
    let is_seen = |event: &Event| {
        let is_hidden = run.creature(event.who.id).is_some_and(|it| it.is_disguised());
        run.get::<Sight>().player_sees(event.at)
            && (!is_hidden || matches!(event.what, Happening::Suffered { .. }))
    };
    // An ally is missed even if it dies out of sight.
    let is_felt = |event: &Event| event.who == Identity::PLAYER || event.what == Happening::AllyDied;
    run.events().iter().filter(move |event| is_felt(event) || is_seen(event))
}

/// Whether something important was told, other than a monster's change of mind.
#[cfg(feature = "window")]
pub(crate) fn has_news(run: &RunView) -> bool {
    let events = noticed(run).filter(|event| !matches!(event.what, Happening::Entered(_)));
    events
        .filter_map(|event| narrate(run, event))
        .any(|it| matches!(it.tone, Tone::Hint | Tone::Notice | Tone::Danger))
}

/// "you", "the goblin", or "your hound".
pub(crate) fn name_of(run: &RunView, who: Identity) -> String {
    let Some(kind) = who.kind else {
        return if who == Identity::PLAYER { "you" } else { "something" }.into();
    };
    let form = run.creature(who.id).filter(|it| it.who == who).and_then(|it| it.form());
    let has_joined = |event: &Event| event.who == who && event.what == Happening::ChangedSides;
    let is_yours = run.situation().is_ally(who.id) && !run.events().iter().any(has_joined);
    format!("{} {}", if is_yours { "your" } else { "the" }, run.rule_set()[kind].guise(form).name)
}

/// Who or what killed the player, if that was this turn.
pub(crate) fn killer(run: &RunView) -> Option<String> {
    run.events().iter().find_map(|event| match event.what {
        Happening::Died(cause) if event.who == Identity::PLAYER => Some(blame(run, cause)),
        _ => None,
    })
}

/// As in "killed by ...".
fn blame(run: &RunView, cause: Cause) -> String {
    match cause {
        Cause::Blow(who) | Cause::Missile(who) => name_of(run, who),
        Cause::Terrain(terrain) => run.rule_set()[terrain].noun(),
        Cause::Layer(layer) => run.rule_set()[layer].title(),
        Cause::Effect(effect) => run.rule_set().effect(effect).map_or_else(|| effect.name(), EffectDef::noun),
        Cause::Spent => "exhaustion".into(),
        Cause::Poison => "poison".into(),
    }
}

fn goes_untold(run: &RunView, who: Identity) -> bool {
    sighting::sighting(run, who.id).is_some_and(|seen| match sighting::stance(run, &seen) {
        // Its label stays the same from one state to the next.
        _ if seen.creature.redirection_of_lead(seen.state).is_some() => true,
        Mood::Hostile => false,
        // It would be told with every other step.
        Mood::Friendly => true,
        Mood::Busy => seen.doing() == Occupation::Dazed.name(),
        _ => run.attacked_player(who.id),
    })
}

/// From "is dazed" or "braces", to "are dazed" or "brace".
fn in_second_person(predicate: &str) -> String {
    let (verb, rest) = predicate.split_at(predicate.find(' ').unwrap_or(predicate.len()));
    format!("{}{rest}", if verb == "is" { "are" } else { verb.strip_suffix('s').unwrap_or(verb) })
}

fn narrate(run: &RunView, event: &Event) -> Option<Message> {
    use Tone::*;
    let (rules, name, me) = (run.rule_set(), name_of(run, event.who), event.who == Identity::PLAYER);
    let does = |who: Identity, verb: &str| {
        format!("{} {verb}{}", name_of(run, who), if who == Identity::PLAYER { "" } else { "s" })
    };
    let they = |verb: &str| does(event.who, verb);
    let are = format!("{name} {}", if me { "are" } else { "is" });
    let some = |stack: Stack| rules[stack.item].counted(stack.count);
    let if_me = |tone: Tone| if me { tone } else { Plain };
    let world = run.situation();
    // What monsters do to each other stops no journey.
    let is_about_me =
        || sighting::sighting(run, event.who.id).is_none_or(|seen| seen.is_foe && seen.quarry.is_none());
    let if_about_me = |tone: Tone| if is_about_me() { tone } else { Plain };
    let ability = |number: u16| rules[event.who.kind?].abilities.get(usize::from(number));
    let is_fall = |other: &Event| match other.what {
        Happening::Suffered { cause: Cause::Terrain(terrain), .. } => {
            other.who == event.who && rules[terrain].gap
        }
        _ => false,
    };
    let (text, tone) = match event.what {
        Happening::Suffered { cause, damage, unaware } => {
            let blow = match cause {
                Cause::Blow(by) | Cause::Missile(by) if by == event.who => format!("{are} hurt"),
                Cause::Blow(by) if unaware => format!("{} {name}", does(by, "surprise")),
                Cause::Blow(by) | Cause::Missile(by) => format!("{} {name}", does(by, "hit")),
                Cause::Terrain(terrain) if let Some(says) = &rules[terrain].says => format!("{says} {name}"),
                Cause::Layer(layer) if let Some(says) = &rules[layer].says => format!("{says} {name}"),
                Cause::Terrain(_) | Cause::Layer(_) => format!("{} hurts {name}", blame(run, cause)),
                _ if me => format!("{} hurts you", blame(run, cause)),
                _ => return None,
            };
            (if damage > 0 { format!("{blow} for {damage}.") } else { format!("{blow}.") }, if_me(Danger))
        }
        Happening::Died(Cause::Spent) => (format!("{name} is gone."), Plain),
        Happening::Died(_)
            if run.events().iter().any(|it| it.who == event.who && it.what == Happening::AllyDied) =>
        {
            return None;
        }
        Happening::AllyDied => (format!("{name}, your ally, dies!"), Danger),
        Happening::Died(_) => (format!("{}.", they("die")), if me { Danger } else { Good }),
        Happening::Loosed { item: Some(item), .. } if me => {
            (format!("your {} flies.", rules[item].name), Plain)
        }
        Happening::Loosed { .. } => return None,
        Happening::Took(stack) => (format!("{} up {}.", they("pick"), some(stack)), if_me(Good)),
        Happening::Dropped(stack) => (format!("{} {}.", they("drop"), some(stack)), Plain),
        Happening::Stole(stack) => (format!("{name} steals {} from you!", some(stack)), Danger),
        Happening::Stashed(stack) => (format!("{name} adds {} to its hoard.", some(stack)), Plain),
        Happening::Consumed(item) => {
            let usual = if rules[Builtin::Potions.id()].items.contains(item) { "drink" } else { "eat" };
            let verb = rules[item].verb.as_deref().unwrap_or(usual);
            // A thing that is changed by its use is called by its noun alone: nobody lights "an unlit torch".
            let is_changed = rules[item].consumed.iter().any(|it| matches!(it, Outcome::Give(..)));
            let noun = rules[item].name.rsplit(' ').next().filter(|_| is_changed);
            let what = noun.map_or_else(|| some(Stack::one(item)), |noun| format!("the {noun}"));
            (format!("{} {what}.", they(verb)), if_me(Good))
        }
        Happening::Lost(stack) => {
            (format!("the {} swallows {}.", rules[run.ground().id(event.at)].title(), some(stack)), Plain)
        }
        Happening::Equipped(item, on) => {
            (format!("you {} the {}.", if on { "equip" } else { "put away" }, rules[item].name), Plain)
        }
        Happening::Bought(stack) => (format!("you buy {}.", some(stack)), Good),
        Happening::Shoved(terrain) if !rules[terrain].each_turn.is_empty() => {
            (format!("you shove {name} into the {}!", rules[terrain].title()), Good)
        }
        Happening::Shoved(_) => (format!("you shove {name}."), Plain),
        Happening::ThrownBack => (format!("{are} thrown back."), if_me(Danger)),
        Happening::Dragged => (format!("{are} dragged in."), if_me(Danger)),
        Happening::Slammed(other) => {
            let what = other.map_or("something hard".into(), |other| name_of(run, other));
            (format!("{} into {what}!", they("slam")), if_me(Danger))
        }
        Happening::Said { saying, on } => {
            let target = on.map_or("nothing".into(), |on| name_of(run, on));
            let words = rules.sayings.get(usize::from(saying))?.split("{user}");
            let words = Vec::from_iter(words.map(|part| part.replace("{target}", &target))).join(&name);
            (words, if on == Some(Identity::PLAYER) { Notice } else { Plain })
        }
        Happening::Counting(item) => (format!("{name} has eyes only for the {}.", rules[item].name), Good),
        Happening::Mapped => ("the level lies open before you.".into(), if_me(Good)),
        Happening::Hinted(place) => {
            return Some(Message { text: run.get::<Hints>().0.get(place)?.text.clone(), tone: Hint });
        }
        Happening::Wandered => return None,
        Happening::Followed if world.is_ally(event.who.id) => (format!("{name} comes down with you."), Good),
        Happening::Followed => (format!("{name} follows you down!"), Danger),
        Happening::Opened if me || world.is_ally(event.who.id) => return None,
        Happening::Opened => ("a door opens.".into(), Notice),
        Happening::Broke => (format!("{name} breaks the door down!"), Danger),
        Happening::Closed => (format!("{} the door.", they("close")), Plain),
        Happening::Called => (format!("{name} calls for help!"), if_about_me(Danger)),
        Happening::Gained(effect)
            if let Some(says) = rules.effect(effect).and_then(|it| it.says.as_ref()) =>
        {
            (format!("{name} {}.", if me { in_second_person(says) } else { says.clone() }), if_me(Notice))
        }
        Happening::Gained(effect) | Happening::WoreOff(effect)
            if rules.effect(effect).is_none_or(|it| it.quiet) =>
        {
            return None;
        }
        Happening::Gained(effect) => (format!("{are} {}.", rules.effect_title(effect)), if_me(Notice)),
        Happening::WoreOff(effect) => {
            (format!("{are} no longer {}.", rules.effect_title(effect)), if_me(Notice))
        }
        Happening::Used { ability: number, on } => {
            let ability = ability(number)?;
            let on = on.filter(|&on| on != event.who);
            let target =
                |before: &str| on.map(|on| format!("{before}{}", name_of(run, on))).unwrap_or_default();
            let text = match &ability.says {
                Some(says) if ability.who == Selector::Me || ability.who.picks_cells() => {
                    format!("{name} {says}.")
                }
                Some(says) => {
                    format!(
                        "{name} {says} {}.",
                        on.map_or("the place that it marked".into(), |on| name_of(run, on))
                    )
                }
                // The hit or the theft is told.
                None if ability.missile || ability.steals() => return None,
                None => format!("{name} uses {}{}.", ability.name, target(" on ")),
            };
            (text, if on == Some(Identity::PLAYER) { if_about_me(Danger) } else { Plain })
        }
        Happening::WindsUp(number) => {
            (format!("{name} winds up to {}!", ability(number)?.name), if_about_me(Danger))
        }
        Happening::Robbed(stack, from) => {
            (format!("{name} steals {} from {}.", some(stack), name_of(run, from)), Plain)
        }
        Happening::Healed(amount) => (format!("{} {amount} health.", they("regain")), if_me(Good)),
        Happening::Corroded(item) => (format!("your {} corrodes!", rules[item].name), Danger),
        Happening::Appeared => (format!("{name} appears."), if_about_me(Notice)),
        Happening::Became(old) => (format!("the {} is now {name}!", rules[old].name), if_about_me(Notice)),
        Happening::Teleported if run.events().iter().any(is_fall) => {
            (format!("{} out.", they("scramble")), Plain)
        }
        Happening::Teleported => (format!("{are} suddenly elsewhere."), if_about_me(Notice)),
        Happening::ChangedSides if world.is_ally(event.who.id) => (format!("{name} joins you."), Good),
        Happening::ChangedSides => (format!("{name} changes sides."), if_about_me(Notice)),
        Happening::Changed(terrain) => {
            (rules[terrain].announces.clone().filter(|it| !it.is_empty())?, Notice)
        }
        Happening::Fell => (format!("{} to the depth below!", they("fall")), if me { Danger } else { Good }),
        Happening::StoodAside => (format!("you trade places with {name}."), Faint),
        Happening::Ordered(None) => ("you tell your allies to follow.".into(), Plain),
        Happening::Ordered(Some(post)) if post == event.at => ("you tell your allies to stay.".into(), Plain),
        Happening::Ordered(Some(_)) => ("you point the way for your allies.".into(), Plain),
        // The log leaves out an ally's change of state, a dazed monster's, and that of one which has just attacked
        // from a calm state.
        Happening::Entered(_) if goes_untold(run, event.who) => return None,
        Happening::Entered(state) => {
            let state = rules[event.who.kind?].state(state);
            let doing = sighting::sighting(run, event.who.id)
                .map_or_else(|| state.doing.clone(), |seen| seen.said_of_state(state));
            (format!("{are} {doing}."), if_about_me(Notice))
        }
        Happening::TookCommand => (format!("{name} now leads the pack."), Notice),
        Happening::Arrived { depth } => {
            let look = stairs::look(run).map(|look| format!(", the {}", look.name)).unwrap_or_default();
            let sealed = stairs::seal(run).map(|it| format!(" {it}")).unwrap_or_default();
            (format!("you go down to depth {depth}{look}.{sealed}"), Notice)
        }
        Happening::Learnt(effect) => {
            let (kind, temperament) = (&rules[event.who.kind?].name, rules.effect(effect)?);
            (format!("every {kind} here is {}: {}", temperament.title(), temperament.description), Hint)
        }
        Happening::Chose(boon) => (format!("you take the boon of {}.", boon.name()), Good),
        Happening::Sold(item, price) => (format!("you sell {} for {price}.", some(Stack::one(item))), Good),
        Happening::ShruggedOff(effect)
            if rules.effect(effect).is_none_or(|it| it.quiet && it.says.is_none()) =>
        {
            return None;
        }
        Happening::ShruggedOff(effect) => {
            (format!("{name} has been {} once, and never will be again.", rules.effect_title(effect)), Plain)
        }
        Happening::Wave(number) => (format!("wave {number} is coming!"), Danger),
    };
    Some(Message { text: capitalised(&text), tone })
}

pub(crate) fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}
