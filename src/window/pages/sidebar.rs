//! The side panel: the player, the monsters in view, and the debugging aids.

use super::line::Line;
use super::looking;
use super::workbench;
use crate::window::control::Command;
use crate::window::draw::Overlay;
use crate::window::lens::Lens;
use crate::window::session::Mode;
use crate::window::{Session, theme};
use crate::world::{Effects, Equipped, Health};

const MOST_LISTED: usize = 7;

const BUTTONS: [(Command, &str); 12] = [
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

const SANDBOX_BUTTONS: [(Command, &str); 9] = [
    (Command::Rewind, "rewind"),
    (Command::PlayPause, "play/pause"),
    (Command::Wait, "step"),
    (Command::Brushes, "brush"),
    (Command::Explain, "monster"),
    (Command::Maps, "maps"),
    (Command::SaveLevel, "save"),
    (Command::Help, "help"),
    (Command::Back, "menu"),
];

pub(super) fn buttons(session: &Session) -> &'static [(Command, &'static str)] {
    match session.mode {
        Mode::Run if session.is_explaining() => &[],
        Mode::Run => &BUTTONS,
        Mode::Sandbox(_) => &SANDBOX_BUTTONS,
    }
}

impl Session {
    fn is_explaining(&self) -> bool {
        matches!(self.lens, Some(Lens::Mind(_)))
    }

    pub(in crate::window) fn sidebar_width(&self) -> f32 {
        if self.is_explaining() || self.sandbox().is_some() {
            theme::WORKBENCH_WIDTH
        } else {
            theme::SIDEBAR_WIDTH
        }
    }
}

pub(super) fn lines(session: &Session, overlay: &Overlay) -> Vec<Line> {
    let mut lines = session.sandbox().map_or_else(|| player(session), |it| workbench::status(session, it));
    lines.extend(aids(session, overlay));
    if session.is_explaining() {
        return lines;
    }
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
    let on = [("reveal", session.revealed), ("heatmap", session.lens.is_some())];
    let on: Vec<&str> = on.into_iter().filter(|aid| aid.1).map(|aid| aid.0).collect();
    let mut lines = match session.mode {
        Mode::Run if on.is_empty() => {
            return session
                .tally
                .aided
                .then(|| Line::dim("This run is marked as aided.").small())
                .into_iter()
                .collect();
        }
        Mode::Run => vec![Line::new(format!("Aids: {}", on.join(", ")), theme::COOL)],
        _ => Vec::new(),
    };
    if session.lens.is_some() {
        lines.extend(workbench::heatmap(session, overlay));
    }
    let rebuilt = session.game.rebuilt();
    lines.push(
        Line::dim(match rebuilt.len() {
            0 => "Rebuilt this turn: nothing".into(),
            1..=6 => format!("Rebuilt this turn: {}", rebuilt.join(", ")),
            count => format!("Rebuilt this turn: {} and {} more", rebuilt[..5].join(", "), count - 5),
        })
        .small(),
    );
    lines
}
