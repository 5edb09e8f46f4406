//! What the sidebar says of the cell that is pointed at.

use super::line::Line;
use crate::dungeon::Terrain;
use crate::field::{Area, Cell};
use crate::inspect::{Intents, odds};
use crate::player::Sighting;
use crate::rules::Effect;
use crate::window::screen::{Purpose, Screen};
use crate::window::sprites::Icon;
use crate::window::{Session, theme};
use crate::world::{Floor, Sight, Stack};

pub(super) fn describe(session: &Session, cell: Cell) -> Vec<Line> {
    let (game, rules) = (&session.game, session.game.view().rule_set());
    if let Some(seen) = game.view().sightings_in(Area::around(cell, 0), session.revealed).first() {
        return monster(session, seen);
    }
    let Some(terrain) =
        game.view().knowledge().terrain(cell).or(session.revealed.then(|| game.terrain(cell)))
    else {
        return Vec::new();
    };
    let stacks: Vec<Stack> = match session.revealed || game.view().get::<Sight>().player_sees(cell) {
        true => game.view().get::<Floor>().at(cell).collect(),
        false => Vec::new(),
    };
    let mut lines = Vec::new();
    for stack in stacks.iter().take(3) {
        let item = &rules[stack.item];
        lines.push(Line::new(item.counted(stack.count), theme::rgb(item.colour.0)).icon(Icon::item(item)));
        lines.extend(super::items::about(item));
    }
    lines.extend(
        game.view()
            .knowledge()
            .item(cell)
            .filter(|_| stacks.is_empty())
            .map(|item| Line::dim(format!("You remember: {}", rules[item].name))),
    );
    lines.push(Line::plain(match terrain {
        Terrain::Wall | Terrain::Floor => return lines,
        Terrain::ClosedDoor => "A closed door. Beasts cannot open it.".into(),
        Terrain::OpenDoor => "An open door. You can close it.".into(),
        Terrain::Lava => format!("Lava: {} damage a turn.", rules.game.lava_damage),
        Terrain::Water => "Shallow water. Wading is noisy, and things live in it.".into(),
        Terrain::Trap => format!("A spike trap: {} damage to whatever steps on it.", rules.game.trap_damage),
        Terrain::Stairs => "The stairs down. Wares are sold here.".into(),
    }));
    lines
}

pub(super) fn heading(session: &Session, seen: &Sighting) -> Line {
    let intent = Intents::foresee(&session.game).of(session.game.view(), seen);
    let theme::Badge { sign, colour, .. } = theme::badge(intent.mood);
    let name = format!("{:<19}", format!("{}{}", seen.kind.name, if seen.leads { " (leader)" } else { "" }));
    let untold = seen
        .effects
        .0
        .iter()
        .filter(|(effect, _)| *effect != Effect::Busy && seen.kind.compelled_state(*effect).is_none());
    let effects: String = untold.map(|(effect, _)| format!(", {}", effect.name())).collect();
    let named = Line::plain(name).icon(Icon::monster(seen.kind)).health_bar(seen.health, 8);
    named.then(format!("\n{sign} {}{effects}", intent.doing), colour)
}

fn monster(session: &Session, seen: &Sighting) -> Vec<Line> {
    let game = &session.game;
    let odds = odds(game.view(), seen);
    let shots = seen.kind.shot_damage().map(|damage| format!(", shoots for {damage}")).unwrap_or_default();
    let mut lines = vec![heading(session, seen)];
    lines.extend([
        Line::new(Intents::foresee(&game).of(game.view(), seen).wants, theme::ACCENT),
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
    let deterred = [(Effect::Braced, "Braced: it cannot be shoved"), (Effect::Wise, "Wise: it ignores bait")];
    let deterred = deterred.iter().filter_map(|&(effect, rule)| Some((rule, seen.effects.left(effect)?)));
    lines.extend(deterred.map(|(rule, turns)| Line::plain(format!("{rule} for {turns} turns."))));
    let quickens = seen.kind.speed < game.view().rule_set().game.deterrents.wounded_hunter_speed.0;
    lines.extend(quickens.then(|| Line::plain("Slow, but not once it is wounded and after you.")));
    let aiming = matches!(session.screen(), Screen::Aim(Purpose::Throw(_) | Purpose::Shoot, _));
    lines.extend((!aiming).then(|| Line::dim("It watches the hatched cells.")));
    lines.extend([Line::blank(), Line::dim(&seen.kind.description).small()]);
    lines
}
