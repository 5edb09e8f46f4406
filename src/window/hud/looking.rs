//! What the sidebar says of the cell that is pointed at.

use std::cmp::Ordering;

use super::data::HudData;
use super::item_facts::item_facts;
use super::line::Line;
use crate::field::{Area, Cell};
use crate::inspect::{capitalised, name_of, odds, pace, powers_in_words, workings_in_words};
use crate::player::{Sighting, sighting, stairs};
use crate::rules::{Effect, Faculty};
use crate::window::input::Command;
use crate::window::screen::{AimPurpose, Screen};
use crate::window::sprites::Icon;
use crate::window::theme;
use crate::world::{Effects, Identity, Stack};

pub(super) fn describe(hud: &HudData, cell: Cell) -> Vec<Line> {
    let (game, rules) = (&hud.game, hud.game.view().rule_set());
    if let Some(seen) = sighting::sightings_in(game.view(), Area::around(cell, 0), hud.aids.revealed).first()
    {
        return monster(hud, seen);
    }
    if game.view().knowledge().terrain(cell).is_none() && !hud.aids.revealed {
        return Vec::new();
    }
    let stacks: Vec<Stack> = if hud.aids.revealed || game.view().sees(cell) {
        game.view().stacks_at(cell).collect()
    } else {
        Vec::new()
    };
    let sleeper = game.view().knowledge().sleepers.iter().find(|sleeper| sleeper.at == cell);
    let mut lines = Vec::from_iter(sleeper.map(|sleeper| &rules[sleeper.kind]).map(|kind| {
        Line::new(format!("The {} lay asleep here.", kind.name), theme::COOL).icon(Icon::monster(kind))
    }));
    for stack in stacks.iter().take(3) {
        let item = &rules[stack.item];
        lines.push(Line::new(stack.in_words(rules), theme::rgb(item.colour.0)).icon(Icon::item(item)));
        lines.extend(item_facts(item, rules));
    }
    if stacks.is_empty()
        && let Some(item) = game.view().knowledge().item(cell)
    {
        lines.push(Line::dim(format!("You remember: {}", rules[item].name)));
    }
    let is_hoard = game.view().situation().floor.0.get(&cell).is_some_and(|pile| !pile.hoard.0.is_empty());
    lines.extend(
        (is_hoard && stacks.iter().any(|stack| rules.is_bait(stack.item)))
            .then(|| Line::plain("It tempts no monster until you have moved it.")),
    );
    lines.extend(place(hud, cell));
    lines
}

/// Its layers and its terrain, and what they will do.
fn place(hud: &HudData, cell: Cell) -> Vec<Line> {
    let (run, rules) = (hud.game.view(), hud.game.view().rule_set());
    let (mut lines, in_view) = (Vec::new(), hud.aids.revealed || run.sees(cell));
    for (id, layer) in rules.layers().filter(|(_, layer)| layer.glyph.is_some() && in_view) {
        match run.layers().amount(id, cell) {
            0 => {}
            amount if amount < layer.thick.0 => {
                lines.push(Line::dim(format!("A harmless trace of {}.", layer.title())))
            }
            _ => {
                lines.push(Line::new(layer.title(), theme::rgb(layer.colour.0)));
                lines.extend(
                    workings_in_words(&[], &layer.each_turn, &layer.reactions, rules)
                        .into_iter()
                        .map(Line::plain),
                );
                lines.push(Line::dim(&layer.description));
            }
        }
    }
    let id = match run.knowledge().terrain_id(cell) {
        Some(remembered) if !in_view => remembered,
        _ => run.ground().id(cell),
    };
    let terrain = &rules[id];
    if id.builtin().is_none() || !terrain.description.is_empty() {
        lines.push(Line::new(terrain.title(), theme::rgb(terrain.colour.0)));
        lines.extend(
            workings_in_words(&terrain.on_enter, &terrain.each_turn, &terrain.reactions, rules)
                .into_iter()
                .map(Line::plain),
        );
        lines.push(Line::dim(&terrain.description));
    }
    if let Some(look) = stairs::look_below(run, cell) {
        lines.extend([
            Line::new(format!("To the {}", look.name), theme::ACCENT),
            Line::plain(&look.description),
        ]);
        lines
            .extend(stairs::worth(run, cell).map(|it| Line::new(format!("Beside them: {it}."), theme::GOOD)));
    }
    if in_view && run.situation().is_lit(cell) {
        lines.push(Line::dim("Lit: what stands here is seen from farther."));
    }
    lines
}

pub(super) fn heading(hud: &HudData, seen: &Sighting) -> Line {
    let intent = hud.intents.of(hud.game.view(), seen);
    let theme::Badge { sign, colour, .. } = theme::badge(intent.mood);
    let name = format!("{:<19}", format!("{}{}", seen.guise.name, if seen.leads { " (leader)" } else { "" }));
    let untold = seen
        .effects
        .0
        .iter()
        .filter(|(effect, _)| *effect != Effect::BUSY && seen.kind.compelled_state(*effect).is_none());
    let run = hud.game.view();
    let timed = |text: String, turns: Option<u32>| match turns.filter(|&it| it < Effects::AS_GOOD_AS_FOR_EVER)
    {
        Some(turns) => format!("{text} ({turns})"),
        None => text,
    };
    let is_held = seen.creature.is_kept_from(Faculty::Acting) || seen.creature.wind_up().is_some();
    let doing = timed(intent.doing.clone(), if is_held { seen.timer(run.turn()) } else { None });
    let is_told = |effect: Effect| {
        run.rule_set()
            .effect(effect)
            .is_some_and(|it| it.doing.is_none() && (!it.quiet || !it.description.is_empty()))
    };
    let untold =
        untold.filter(|&&(effect, _)| run.rule_set().effect_title(effect) != intent.doing && is_told(effect));
    let effects: String = untold
        .map(|&(effect, turns)| timed(format!(", {}", run.rule_set().effect_title(effect)), Some(turns)))
        .collect();
    let pace = match pace(seen) {
        Ordering::Greater => ", fast",
        Ordering::Less if !seen.kind.fixed => ", slow",
        _ => "",
    };
    let named = Line::plain(name).icon(Icon::guise(seen.guise)).health_bar(seen.health, 8);
    let mut line = named.then(format!("\n{sign} {doing}{effects}"), colour).then(pace, theme::DIM);
    for blow in hud.next.blows.iter().filter(|blow| blow.by.id == seen.id) {
        let text = match blow.damage.most {
            0 => format!("\n▶ will act on {}", name_of(run, blow.on)),
            _ => format!("\n▶ will hit {} for {}", name_of(run, blow.on), blow.damage),
        };
        line = line.then(text, if blow.on == Identity::PLAYER { theme::DANGER } else { theme::TEXT });
    }
    let end =
        hud.next.shoves.iter().find(|(id, _)| *id == seen.id).and_then(|it| run.knowledge().terrain_id(it.1));
    match end.filter(|&terrain| seen.way(run.rule_set()).is_harmed_by(terrain)) {
        Some(terrain) => {
            let (key, terrain) = (hud.bindings.key(Command::Shove), run.rule_set()[terrain].noun());
            line.then(format!("\n◇ {key} shoves it into {terrain}"), theme::COOL)
        }
        None => line,
    }
}

fn monster(hud: &HudData, seen: &Sighting) -> Vec<Line> {
    let game = &hud.game;
    let odds = odds(game.view(), seen);
    let shots = seen.kind.shot_damage().map(|damage| format!(", shoots for {damage}")).unwrap_or_default();
    let mut lines = vec![heading(hud, seen)];
    lines.extend([
        Line::new(seen.guise.description, theme::TEXT),
        Line::new(hud.intents.of(game.view(), seen).wants, theme::ACCENT),
        Line::plain(format!(
            "Health {}/{}. Hits for {}{shots}.",
            seen.health.now, seen.health.full, seen.kind.damage
        )),
        Line::new(
            format!("You win {odds}% of straight fights."),
            if odds < 80 { theme::DANGER } else { theme::GOOD },
        ),
    ]);
    let carried: Vec<String> =
        seen.carried.0.iter().map(|stack| game.view().rule_set()[stack.item].counted(stack.count)).collect();
    lines.extend((!carried.is_empty()).then(|| Line::plain(format!("Carries {}.", carried.join(", ")))));
    lines.extend(seen.kind.heavy.then(|| Line::plain("Too heavy to shove, unless unaware.")));
    let rules = game.view().rule_set();
    let sides = rules.sides.ids().filter(|&side| {
        side != rules.sides.player && rules.sides.are_hostile(game.view().situation().side(seen.id), side)
    });
    let present = game.view().situation().crowd.sides_present();
    let foes: Vec<&str> =
        sides.filter(|side| present & side.bit() != 0).map(|side| rules.sides.name(side)).collect();
    lines.extend(if seen.is_ally {
        Some(Line::new(hud.bindings.spell_out("On your side. {Order} gives orders."), theme::GOOD))
    } else {
        (!foes.is_empty()).then(|| Line::plain(format!("Foe of: {}.", foes.join(", "))))
    });
    let armour = game.view().situation().protection(&seen.creature);
    lines.extend((armour > 0).then(|| Line::plain(format!("Takes {armour} off each blow."))));
    lines.extend(powers_in_words(seen.kind, rules).into_iter().map(Line::plain));
    for (effect, turns) in
        seen.effects.0.iter().filter_map(|&(effect, turns)| Some((rules.effect(effect)?, turns)))
    {
        let time =
            if turns < Effects::AS_GOOD_AS_FOR_EVER { format!(" ({turns} turns)") } else { String::new() };
        lines.extend(
            (!effect.description.is_empty()).then(|| {
                Line::plain(format!("{}{time}: {}", capitalised(&effect.title()), effect.description))
            }),
        );
    }
    let learnt: Vec<String> = seen.creature.notes.learnt.iter().map(|effect| effect.name()).collect();
    lines.extend((!learnt.is_empty()).then(|| Line::plain(format!("Never again: {}.", learnt.join(", ")))));
    let quickens = seen.kind.speed < game.view().rule_set().game.deterrents.wounded_hunter_speed.0;
    lines.extend(quickens.then(|| Line::plain("Slow, but not once it is wounded and after you.")));
    let aiming = matches!(hud.screen(), Screen::Aim(AimPurpose::Throw(_) | AimPurpose::Shoot, _));
    lines.extend((!aiming).then(|| Line::dim("It watches the hatched cells.")));
    let layer = game.view().top_layer(seen.at).filter(|&layer| rules[layer].left_by.is_empty());
    lines.extend(layer.map(|layer| Line::plain(format!("It stands in {}.", rules[layer].title()))));

    lines
}
