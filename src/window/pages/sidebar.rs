//! The side panel: the player, the monsters in view, and the debugging aids.

use super::line::Line;
use super::looking;
use crate::heat_scale::HeatScale;
use crate::window::control::Command;
use crate::window::draw::Overlay;
use crate::window::{Session, theme};
use crate::world::{Effects, Equipped, Health};

const MOST_LISTED: usize = 7;
const LEGEND_WIDTH: u32 = 20;

pub(super) const BUTTONS: [(Command, &str); 12] = [
    (Command::Explore, "explore"),
    (Command::Stairs, "stairs"),
    (Command::Rest, "rest"),
    (Command::Inventory, "items"),
    (Command::Throw, "throw"),
    (Command::Shoot, "shoot"),
    (Command::CloseDoor, "close"),
    (Command::Shove, "shove"),
    (Command::Use, "use"),
    (Command::Wait, "wait"),
    (Command::Help, "help"),
    (Command::Back, "menu"),
];

pub(super) fn lines(session: &Session, overlay: &Overlay) -> Vec<Line> {
    let mut lines = player(session);
    lines.extend(aids(session, overlay));
    lines.push(Line::blank());
    let pointed = session.pointed_at().map(|cell| looking::describe(session, cell)).unwrap_or_default();
    if !pointed.is_empty() {
        lines.extend(pointed);
        return lines;
    }
    let monsters = session.game.sightings(false);
    lines.extend(monsters.iter().take(MOST_LISTED).flat_map(|seen| looking::heading(session, seen)));
    lines.push(Line::dim(match monsters.len() {
        0 => "Nothing in sight.".into(),
        1..=MOST_LISTED => format!("Point, or press {}, to look.", session.bindings.key(Command::Look)),
        count => format!("and {} more", count - MOST_LISTED),
    }));
    lines
}

fn player(session: &Session) -> Vec<Line> {
    let (game, rules) = (&session.game, session.game.book());
    let (health, equipped) = (*game.player::<Health>(), game.get::<Equipped>());
    let mut lines = vec![
        Line::new(format!("Depth {:<4}", game.depth()), theme::TEXT)
            .then(format!("Gold {}", game.gold()), theme::ACCENT),
        Line::plain(format!("Health {:<7}", format!("{}/{}", health.now, health.full)))
            .health_bar(health, 17),
        Line::dim(format!(
            "Damage {}  Armour {}",
            equipped.weapon(rules).damage,
            equipped.armour(rules).protection
        )),
        Line::dim(format!("Turn {}  Seed {}", game.turn(), session.seed())),
    ];
    let effects = game.player::<Effects>().0.iter();
    lines.extend(
        effects.map(|(effect, turns)| Line::new(format!("You are {} ({turns})", effect.name()), theme::COOL)),
    );
    lines
}

fn aids(session: &Session, overlay: &Overlay) -> Vec<Line> {
    if !session.revealed && session.overlay.is_none() {
        return session.tally.aided.then(|| Line::dim("This run is marked as aided.")).into_iter().collect();
    }
    let on = [("reveal", session.revealed), ("heatmap", session.overlay.is_some())];
    let on: Vec<&str> = on.into_iter().filter(|aid| aid.1).map(|aid| aid.0).collect();
    let mut lines = vec![Line::blank(), Line::new(format!("Aids: {}", on.join(", ")), theme::COOL)];
    if let Some(place) = session.overlay {
        let maps = session.overlay_maps();
        let (map, flee) = maps[place];
        let name = format!("{}{}", session.game.book()[map].name, if flee.is_some() { "/flee" } else { "" });
        lines.push(
            Line::new(name, theme::ACCENT).then(format!("  map {} of {}", place + 1, maps.len()), theme::DIM),
        );
        let swatch = |line: Line, n: u32| {
            line.then('█', theme::rgb(HeatScale::along(f64::from(n) / f64::from(LEGEND_WIDTH - 1))))
        };
        lines.push(match overlay.is_blank() {
            true => Line::dim("It has no goals within reach."),
            false => (0..LEGEND_WIDTH)
                .fold(Line::plain(format!("{:.0} ", overlay.scale.lowest.to_steps())), swatch)
                .then(format!(" {:.0}", overlay.scale.highest.to_steps()), theme::TEXT),
        });
        lines.extend(
            session
                .pointed_at()
                .and_then(|cell| Some(Line::plain(format!("{cell} holds {}", overlay.value(cell)?)))),
        );
    }
    let rebuilt = session.game.rebuilt();
    lines.push(Line::dim(match rebuilt.len() {
        0 => "Rebuilt this turn: nothing".into(),
        1..=6 => format!("Rebuilt this turn: {}", rebuilt.join(", ")),
        count => format!("Rebuilt this turn: {} and {} more", rebuilt[..5].join(", "), count - 5),
    }));
    lines
}
