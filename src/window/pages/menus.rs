//! What each menu and report says.

use super::Page;
use super::line::Line;
use crate::window::control::{Choice, Command};
use crate::window::log::Entry;
use crate::window::screen::Screen;
use crate::window::session::Mode;
use crate::window::settings::Setting;
use crate::window::sprites::Icon;
use crate::window::{Session, theme};
use crate::world::Carried;

pub(super) fn title(session: &Session) -> Page {
    let rules = session.game.view().rule_set();
    let pursuers = rules.kinds.iter().step_by(3).take(8).map(Icon::monster);
    let chase = pursuers.chain([Icon::player(), Icon::item(&rules[rules.game.currency.id])]);
    let lines = [
        chase.fold(Line::default(), Line::icon),
        Line::blank(),
        Line::dim("No monster here plans a route. Each rolls downhill"),
        Line::dim("towards what it wants. Learn what that is, and use it."),
        Line::blank(),
    ];
    let latest = session.saved.first().map(|run| {
        Line::entry('c', "Continue", Choice::Resume(run.path.clone()))
            .then(format!("  {}", run.text), theme::DIM)
    });
    let others =
        (session.saved.len() > 1).then(|| Line::entry('a', "Another saved run", Choice::Open(Screen::Saves)));
    let menu = [
        Line::entry('n', "New run", Choice::Start(None)),
        Line::entry('e', "Enter a seed", Choice::Open(Screen::Seed(String::new()))),
        Line::entry('o', "Horde", Choice::Horde),
        Line::entry('x', "Sandbox", Choice::Open(Screen::Gallery)),
        Line::entry('s', "High scores", Choice::Open(Screen::Scores)),
        Line::entry('b', "Bestiary", Choice::Open(Screen::Bestiary)),
        Line::entry('i', "Settings", Choice::Open(Screen::Settings)),
        Line::entry('h', "Help", Choice::Open(Screen::Help)),
        Line::entry('q', "Quit", Choice::Quit),
    ];
    Page::new("D O W N H I L L", lines.into_iter().chain(latest).chain(others).chain(menu))
}

pub(super) fn saves(session: &Session) -> Page {
    let lines = session
        .saved
        .iter()
        .zip('1'..)
        .map(|(run, key)| Line::entry(key, &run.text, Choice::Resume(run.path.clone())));
    Page::new("Saved runs, newest first", lines)
}

pub(super) fn seed(digits: &str) -> Page {
    let start = Line::plain(if digits.is_empty() { "Start with a random seed" } else { "Start" })
        .choosing(Choice::Start(digits.parse().ok()));
    Page::new(
        "Enter a seed",
        [
            Line::dim("Type a number. The same seed gives the same dungeon."),
            Line::blank(),
            Line::new(format!("{digits}_"), theme::ACCENT),
            Line::blank(),
            start,
        ],
    )
}

pub(super) fn pause(session: &Session) -> Page {
    let lines = [
        Line::entry('r', "Resume", Choice::Obey(Command::Back)),
        Line::entry('i', "Settings", Choice::Open(Screen::Settings)),
        Line::entry('h', "Help", Choice::Open(Screen::Help)),
        Line::entry('m', "Messages", Choice::Open(Screen::Messages)),
        Line::entry('b', "Bestiary", Choice::Open(Screen::Bestiary)),
        Line::entry('s', "High scores", Choice::Open(Screen::Scores)),
    ];
    let leaving = match session.mode {
        Mode::Run => vec![
            Line::entry('t', "Save, and go to the title screen", Choice::ToTitle),
            Line::entry('q', "Save and quit", Choice::Quit),
            Line::entry('G', "Give up this run", Choice::Open(Screen::GiveUp)),
        ],
        Mode::Horde | Mode::Replay(_) => vec![Line::entry('t', "Title screen", Choice::ToTitle)],
        Mode::Sandbox(_) => vec![
            Line::entry('g', "Gallery", Choice::Open(Screen::Gallery)),
            Line::entry('t', "Title screen", Choice::ToTitle),
        ],
    };
    Page::new("Paused", lines.into_iter().chain(leaving))
}

pub(super) fn give_up() -> Page {
    let lines = [
        Line::entry('n', "No", Choice::Obey(Command::Back)),
        Line::entry('y', "Yes, end it for good", Choice::GiveUp),
    ];
    Page::new("Give up this run?", lines)
}

pub(super) fn settings(session: &Session) -> Page {
    let settings = session.settings;
    let either = |which: bool, [no, yes]: [&str; 2]| String::from(if which { yes } else { no });
    let rows = [
        ('f', "Fullscreen", either(settings.fullscreen, ["off", "on"]), Setting::Fullscreen),
        ('s', "Interface scale", format!("{}%", settings.scale), Setting::Scale),
        ('m', "Motion", either(settings.reduced_motion, ["full", "reduced"]), Setting::Motion),
        ('t', "Draw with", either(settings.glyphs, ["tiles", "glyphs"]), Setting::Glyphs),
    ];
    let lines = rows.map(|(key, name, value, setting)| {
        Line::entry(key, format!("{name:<20}"), Choice::Change(setting)).then(value, theme::COOL)
    });
    Page {
        footer: vec![Line::dim("The interface grows only as far as the window has room.")],
        ..Page::new("Settings", lines)
    }
}

fn logged(entry: &Entry) -> Line {
    Line::dim(format!("{:>5}  ", entry.turn)).then(entry.text(), theme::tone(entry.message.tone))
}

pub(super) fn messages(session: &Session) -> Page {
    Page::new("Messages, newest first", session.tally.log.0.iter().rev().map(logged))
}

pub(super) fn bestiary(session: &Session, row: usize) -> Page {
    let all = &session.game.view().rule_set().kinds;
    let met: Vec<_> = all.iter().filter(|kind| session.records.met.contains(&kind.name)).collect();
    let lines = met.iter().enumerate().map(|(place, kind)| {
        let shots = kind.shot_damage().map(|damage| format!(" shoots {damage}")).unwrap_or_default();
        let facts = format!(
            "health {:<3} damage {:<5} sight {:<3}{shots}",
            kind.health,
            kind.damage.to_string(),
            kind.sight
        );
        let name = Line::plain(format!("{:<16}", kind.name)).icon(Icon::monster(kind));
        name.then(facts, theme::DIM).choosing(Choice::Select(place))
    });
    let about = met.get(row).map_or("You have met nothing yet.", |kind| &kind.description);
    Page {
        footer: vec![Line::plain(about)],
        ..Page::new(format!("Bestiary: {} of {} met", met.len(), all.len()), lines)
    }
}

pub(super) fn scores(session: &Session) -> Page {
    let rows = session.records.scores.iter().take(20).map(|score| {
        let own = session.tally.score.as_ref() == Some(score);
        let text = format!(
            "{:>6}{} {:>5} {:>6} {:>8}  {}",
            score.points,
            if score.aided { '*' } else { ' ' },
            score.depth,
            score.turns,
            score.seed,
            score.fate
        );
        Line::new(text, if own { theme::ACCENT } else { theme::TEXT })
    });
    let heading = Line::dim(if session.records.scores.is_empty() {
        "No run has ended yet."
    } else {
        "points  depth  turns     seed"
    });
    let footer = vec![
        Line::dim("Points are your gold, 100 for each descent, and 2000 for a win."),
        Line::dim("* with a debugging aid, other rules or a level file"),
    ];
    Page { footer, ..Page::new("High scores", [heading].into_iter().chain(rows)) }
}

pub(super) fn recap(session: &Session) -> Page {
    let Some(score) = &session.tally.score else { return Page::new("", []) };
    if let Mode::Horde = session.mode {
        let lines = [
            Line::plain(format!(
                "You held out for {} turns, and {} of them fell.",
                score.turns, session.tally.kills
            )),
            Line::blank(),
            Line::plain("Again").choosing(Choice::Horde),
            Line::plain("Title screen").choosing(Choice::ToTitle),
        ];
        return Page::new(&score.fate, lines);
    }
    let rank = session.records.scores.iter().position(|other| other == score).map_or(0, |place| place + 1);
    let mut lines = vec![
        Line::plain(format!(
            "Turns {}   kills {}   gold {}   seed {}",
            score.turns,
            session.tally.kills,
            session.game.view().gold(),
            score.seed
        )),
        Line::new(format!("{} points, number {rank} in your scores", score.points), theme::ACCENT)
            .then(if score.aided { " (aided)" } else { "" }, theme::DIM),
        Line::blank(),
    ];
    let rules = session.game.view().rule_set();
    let prize =
        session.game.view().player::<Carried>().first(|item| rules[item].prize).map(|it| &rules[it.item]);
    match prize {
        Some(prize) => lines.extend([
            Line::new(format!("The {} is yours.", prize.name), theme::rgb(prize.colour.0))
                .icon(Icon::player())
                .icon(Icon::item(prize)),
            Line::plain("Everything down here wanted something. You wanted it more."),
        ]),
        None => lines.extend(session.tally.log.last(5).iter().map(logged)),
    }
    let unused = session
        .game
        .view()
        .player::<Carried>()
        .0
        .iter()
        .filter(|stack| !rules[stack.item].consumed.is_empty());
    let unused: Vec<String> = unused.map(|stack| rules[stack.item].counted(stack.count)).collect();
    if !unused.is_empty() {
        lines.extend([Line::blank(), Line::dim(format!("You still had {}.", unused.join(", ")))]);
    }
    // These have no letters: someone still hammering a direction must not skip the recap.
    let entry = |text: &str, choice: Choice| Line::plain(text).choosing(choice);
    lines.extend([
        Line::blank(),
        entry("New run", Choice::Start(None)),
        entry("This seed again", Choice::Start(Some(score.seed))),
    ]);
    lines
        .extend(session.tally.recording.clone().map(|recording| entry("Watch it", Choice::Watch(recording))));
    lines
        .extend([entry("High scores", Choice::Open(Screen::Scores)), entry("Title screen", Choice::ToTitle)]);
    let title =
        prize.map_or_else(|| format!("{} on depth {}", score.fate, score.depth), |_| "V I C T O R Y".into());
    Page::new(title, lines)
}
