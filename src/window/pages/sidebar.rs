//! The side panel: the player, the monsters in view, and the debugging aids.

use bevy::math::Vec2;

use super::line::Line;
use super::{looking, workbench};
use crate::player::Direction;
use crate::window::control::Command;
use crate::window::draw::Overlay;
use crate::window::lens::Lens;
use crate::window::replay::Replay;
use crate::window::session::Mode;
use crate::window::sprites::Icon;
use crate::window::{Session, theme};
use crate::world::{Crowd, Effects, Equipped, Health};

const AS_GOOD_AS_FOR_EVER: u32 = 100_000;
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

const HORDE_BUTTONS: [(Command, &str); 6] = [
    (Command::PlayPause, "run"),
    (Command::Wait, "wait"),
    (Command::Use, "use"),
    (Command::ZoomIn, "nearer"),
    (Command::ZoomOut, "farther"),
    (Command::Back, "menu"),
];

const REPLAY_BUTTONS: [(Command, &str); 9] = [
    (Command::Rewind, "back"),
    (Command::PlayPause, "play"),
    (Command::Wait, "step"),
    (Command::Move(Direction::West), "-100"),
    (Command::Move(Direction::East), "+100"),
    (Command::NextMap, "maps"),
    (Command::Move(Direction::South), "slower"),
    (Command::Move(Direction::North), "faster"),
    (Command::Back, "menu"),
];

pub(super) fn buttons(session: &Session) -> &'static [(Command, &'static str)] {
    match session.mode {
        Mode::Run if session.is_explaining() => &[],
        Mode::Run => &BUTTONS,
        Mode::Sandbox(_) => &SANDBOX_BUTTONS,
        Mode::Horde => &HORDE_BUTTONS,
        Mode::Replay(_) => &REPLAY_BUTTONS,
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

/// The lines, and whether the minimap fits under them. `room` is the panel above its buttons.
pub(super) fn lines(session: &Session, overlay: &Overlay, room: Vec2, minimap: f32) -> (Vec<Line>, bool) {
    let height = |lines: &[Line]| lines.iter().map(|line| line.height(room.x)).sum::<f32>();
    let mut lines = session.sandbox().map_or_else(|| player(session), |it| workbench::status(session, it));
    lines.splice(..0, session.replay().map(|replay| progress(session, replay)));
    lines.extend(aids(session, overlay));
    if !session.is_explaining() {
        lines.push(Line::blank().small());
        let pointed = session.pointed_at().map(|cell| looking::describe(session, cell)).unwrap_or_default();
        let left = room.y - height(&lines) - minimap - theme::LINE_HEIGHT;
        lines.extend(if pointed.is_empty() { monsters(session, Vec2::new(room.x, left)) } else { pointed });
    }
    let fits = height(&lines) + minimap <= room.y;
    if height(&lines) > room.y {
        while height(&lines) + theme::SMALL_LINE_HEIGHT > room.y && lines.pop().is_some() {}
        let more = if session.is_explaining() { "… {ScrollDown} or the wheel shows more" } else { "…" };
        lines.push(Line::dim(session.bindings.spell_out(more)).small());
    }
    (lines, fits)
}

fn monsters(session: &Session, mut room: Vec2) -> Vec<Line> {
    let monsters = session.game.view().sightings(false);
    let fits = |line: &Line| {
        room.y -= line.height(room.x);
        room.y >= 0.0
    };
    let mut lines: Vec<Line> =
        monsters.iter().map(|seen| looking::heading(session, seen)).take_while(fits).collect();
    lines.push(
        Line::dim(match monsters.len() - lines.len() {
            _ if monsters.is_empty() => "Nothing in sight.".into(),
            0 => format!("Point, or press {}, to look.", session.bindings.key(Command::Look)),
            more => format!("and {more} more"),
        })
        .small(),
    );
    lines
}

fn progress(session: &Session, replay: &Replay) -> Line {
    const WIDTH: usize = 30;
    let (now, length) = (replay.playback.now, replay.playback.length());
    let pace = if session.rolling { format!("{} a second", replay.speed()) } else { "paused".into() };
    let done = now * (WIDTH - 1) / length.max(1);
    let bar = Line::new(format!("{now} of {length}, {pace}\n{}●", "━".repeat(done)), theme::COOL);
    bar.then("─".repeat(WIDTH - 1 - done), theme::DIM)
}

fn player(session: &Session) -> Vec<Line> {
    let (game, rules) = (&session.game, session.game.view().rule_set());
    let (health, equipped) = (*game.view().player::<Health>(), game.view().get::<Equipped>());
    let mut lines = vec![
        match session.mode {
            Mode::Horde => {
                Line::plain(format!("{} monsters  ", game.view().get::<Crowd>().monsters().count()))
                    .then(format!("{:.2} ms a turn", session.turn_time.as_secs_f64() * 1e3), theme::ACCENT)
            }
            _ => Line::new(format!("{:<17}", format!("{} gold", game.view().gold())), theme::ACCENT)
                .then(format!("Depth {}", game.depth()), theme::TEXT)
                .icon(Icon::item(&rules[rules.game.currency.id])),
        },
        Line::plain(format!("{:<8}", format!("{}/{}", health.now, health.full)))
            .health_bar(health, 19)
            .icon(Icon::player()),
        Line::dim(format!(
            "Damage {}  Armour {}",
            equipped.weapon(rules).damage,
            equipped.armour(rules).protection
        )),
        Line::dim(format!("Turn {}  Seed {}", game.turn(), session.seed())),
    ];
    let effects = game.view().player::<Effects>().0.iter().filter(|(_, turns)| *turns < AS_GOOD_AS_FOR_EVER);
    lines.extend(effects.map(|(effect, turns)| match effect {
        crate::rules::Effect::Hunted => Line::new("Hunted: you do not heal", theme::DANGER),
        _ => Line::new(format!("You are {} ({turns})", effect.name()), theme::COOL),
    }));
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
        Mode::Horde | Mode::Replay(_) if session.lens.is_none() => return Vec::new(),
        Mode::Run => vec![Line::new(format!("Aids: {}", on.join(", ")), theme::COOL)],
        _ => Vec::new(),
    };
    if session.lens.is_some() {
        lines.extend(workbench::heatmap(session, overlay));
    }
    let rebuilt = crate::attractors::rebuilt(&session.game.view.world);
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
