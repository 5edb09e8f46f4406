//! What each menu and report says.

use super::career::{EARNS_NOTHING, new_run};
use super::page::{MenuData, Page};
use crate::inspect::{attacks_in_words, capitalised};
use crate::window::hud::{Insert, Line, Shape, temperament};
use crate::window::icons::Icon;
use crate::window::input::{Command, MenuItem};
use crate::window::log::Entry;
use crate::window::run::today;
use crate::window::screen::{Mode, Screen};
use crate::window::storage::{OldRecordings, Setting};
use crate::window::theme;

pub(super) fn title(data: &MenuData) -> Page {
    let head = [
        Line::default().picture(Icon::picture("", "logo"), 3.0),
        Line::dim(
            "No monster here plans a route. Each rolls downhill to what it wants. Learn what that is, and use it.",
        ),
        Line::blank(),
    ];
    let latest = data.saved.first().map(|run| {
        Line::entry('c', "Continue", MenuItem::Resume(run.path.clone()))
            .then(format!("  {}", run.text), theme::DIM)
    });
    let others =
        (data.saved.len() > 1).then(|| Line::entry('a', "Another saved run", MenuItem::Open(Screen::Saves)));
    let callings = data.setup.rules.0.callings.iter();
    let best =
        callings.map(|it| (super::progress::top_rung(data, &it.name), &it.name)).max().filter(|it| it.0 > 0);
    let climb = best.map(|(rung, calling)| format!("  The {calling} has reached rung {rung}"));
    let new = Line::entry('n', "New run", new_run(data, None)).then(climb.unwrap_or_default(), theme::DIM);
    let daily = data.setup.rules.0.game.daily.filter(|_| data.setup.level.is_none()).map(|_| daily(data));
    let menu = [
        Line::entry('p', "Puzzles", MenuItem::Open(Screen::Puzzles))
            .then("  Change what monsters want", theme::DIM),
        Line::entry('o', "Other ways to play", MenuItem::Open(Screen::Extras)),
        Line::entry('m', "Mods", MenuItem::Open(Screen::Mods)).then(mods_in_force(data), theme::DIM),
        Line::entry('s', "High scores", MenuItem::Open(Screen::Scores)),
        Line::entry('f', "Wins and feats", MenuItem::Open(Screen::Feats)),
        Line::entry('b', "Bestiary", MenuItem::Open(Screen::Bestiary)),
        Line::entry('i', "Settings", MenuItem::Open(Screen::Settings)),
        Line::entry('h', "Help", MenuItem::Open(Screen::Help)),
        Line::entry('q', "Quit", MenuItem::Quit),
    ];
    let head = head.map(|line| line.shaped(Shape::Centred)).into();
    let is_aided = data.setup.own_rules || data.setup.level.is_some();
    let footer = Vec::from_iter(is_aided.then(|| Line::new(EARNS_NOTHING, theme::ACCENT)));
    let lines = latest.into_iter().chain(others).chain([new]).chain(daily).chain(menu);
    Page { head, footer, width: 530.0, ..Page::new("", lines) }
}

fn mods_in_force(data: &MenuData) -> String {
    let (on, broken) =
        (data.mods.in_force.len(), data.mods.all.iter().filter(|it| it.is_on && it.fault.is_some()).count());
    let parts = [
        (on > 0).then(|| format!("{on} on")),
        (broken > 0).then(|| format!("{broken} broken")),
        (!data.mods.clashes.is_empty()).then(|| "some overlap".into()),
    ];
    format!("  {}", Vec::from_iter(parts.into_iter().flatten()).join(", "))
}

fn daily(data: &MenuData) -> Line {
    let date = today().to_string();
    let about = match data.records.scores.iter().find(|it| it.daily.as_ref() == Some(&date) && !it.aided) {
        Some(best) => format!("  Your best today is {}", best.points),
        None => format!("  {date}, the same for everyone"),
    };
    Line::entry('d', "Daily run", MenuItem::Daily).then(about, theme::DIM)
}

pub(super) fn extras() -> Page {
    let entry = |key, name, about, item| Line::entry(key, name, item).tab(130.0).then(about, theme::DIM);
    let lines = [
        entry(
            'e',
            "Enter a seed",
            "The same dungeon as a friend's.",
            MenuItem::Open(Screen::Seed(String::new())),
        ),
        entry('o', "Horde", "Hold out against thousands.", MenuItem::Horde),
        entry('x', "Sandbox", "Paint a level, and watch minds work.", MenuItem::Open(Screen::Gallery)),
    ];
    Page { width: 580.0, ..Page::new("Other ways to play", lines) }
}

pub(super) fn saves(data: &MenuData) -> Page {
    let lines = data
        .saved
        .iter()
        .zip('1'..)
        .map(|(run, key)| Line::entry(key, &run.text, MenuItem::Resume(run.path.clone())));
    Page::new("Saved runs, newest first", lines)
}

pub(super) fn seed(data: &MenuData, digits: &str) -> Page {
    let how = if data.bindings.on_pad {
        "Right adds a digit, and Up and Down change it."
    } else {
        "Type a number."
    };
    let start = Line::plain(if digits.is_empty() { "Start with a random seed" } else { "Start" })
        .on_click(new_run(data, digits.parse().ok()));
    Page::new(
        "Enter a seed",
        [
            Line::dim(format!("{how} The same seed gives the same dungeon.")),
            Line::blank(),
            Line::new(format!("{digits}_"), theme::ACCENT),
            Line::blank(),
            start,
        ],
    )
}

pub(super) fn pause(data: &MenuData) -> Page {
    let lines = [
        Line::entry('r', "Resume", MenuItem::Command(Command::Back)),
        Line::entry('i', "Settings", MenuItem::Open(Screen::Settings)),
        Line::entry('h', "Help", MenuItem::Open(Screen::Help)),
        Line::entry('m', "Messages", MenuItem::Open(Screen::Messages)),
        Line::entry('b', "Bestiary", MenuItem::Open(Screen::Bestiary)),
        Line::entry('s', "High scores", MenuItem::Open(Screen::Scores)),
        Line::entry('f', "Wins and feats", MenuItem::Open(Screen::Feats)),
    ];
    let leaving = match data.mode() {
        Mode::Run => vec![
            Line::entry('t', "Save, and go to the title", MenuItem::ToTitle),
            Line::entry('q', "Save and quit", MenuItem::Quit),
            Line::entry(
                'G',
                if data.game.depth() == 0 { "Give up, and skip the lesson" } else { "Give up this run" },
                MenuItem::Open(Screen::GiveUp),
            ),
        ],
        Mode::Title | Mode::Horde | Mode::Replay => vec![Line::entry('t', "Title screen", MenuItem::ToTitle)],
        Mode::Puzzle => vec![
            Line::entry('p', "Puzzles", MenuItem::Open(Screen::Puzzles)),
            Line::entry('t', "Title screen", MenuItem::ToTitle),
        ],
        Mode::Sandbox => vec![
            Line::entry('g', "Gallery", MenuItem::Open(Screen::Gallery)),
            Line::entry('t', "Title screen", MenuItem::ToTitle),
        ],
    };
    let footer = vec![Line::dim(format!("Turn {}, seed {}", data.game.turn(), data.game.view().seed()))];
    Page { footer, ..Page::new("Paused", lines.into_iter().chain(leaving)) }
}

pub(super) fn give_up() -> Page {
    let lines = [
        Line::entry('n', "No", MenuItem::Command(Command::Back)),
        Line::entry('y', "Yes, end it for good", MenuItem::GiveUp),
    ];
    Page::new("Give up this run?", lines)
}

pub(super) fn settings(data: &MenuData) -> Page {
    let settings = *data.settings;
    let either = |which: bool, [no, yes]: [&str; 2]| String::from(if which { yes } else { no });
    let rows = [
        ('f', "Fullscreen", either(settings.fullscreen, ["off", "on"]), Setting::Fullscreen),
        ('s', "Interface scale", format!("{}%", settings.scale), Setting::Scale),
        ('m', "Motion", either(settings.reduced_motion, ["full", "reduced"]), Setting::Motion),
        ('t', "Draw with", either(settings.glyphs, ["tiles", "glyphs"]), Setting::Glyphs),
        ('u', "Sound", either(settings.muted, ["on", "muted"]), Setting::Mute),
        ('e', "Effects", format!("{}%", settings.effects), Setting::Effects),
        ('a', "Ambience", format!("{}%", settings.ambience), Setting::Ambience),
    ];
    let lines = rows.map(|(key, name, value, setting)| {
        Line::entry(key, name, MenuItem::Change(setting)).tab(200.0).then(value, theme::COOL)
    });
    let old = Some(OldRecordings::under(data.data_dir.as_deref())).filter(|old| !old.0.is_empty());
    let clear = old.map(|old| {
        Line::entry('c', format!("Clear {}", old.in_words()), MenuItem::Open(Screen::ClearRecordings))
    });
    Page {
        footer: vec![Line::dim("The interface grows only as far as the window has room.")],
        ..Page::new(
            "Settings",
            lines.into_iter().chain([Line::entry('y', "Keys", MenuItem::Open(Screen::Keys))]).chain(clear),
        )
    }
}

pub(super) fn clear_recordings(data: &MenuData) -> Page {
    let old = OldRecordings::under(data.data_dir.as_deref());
    let lines = [
        Line::entry('n', "No", MenuItem::Command(Command::Back)),
        Line::entry('y', format!("Yes, delete {}", old.in_words()), MenuItem::ClearRecordings),
    ];
    let kept = format!(
        "The newest {} stay, with those of saved runs and any that you renamed.",
        OldRecordings::KEPT
    );
    Page { footer: vec![Line::dim(kept)], ..Page::new("Clear old recordings?", lines) }
}

fn logged(entry: &Entry) -> Line {
    Line::dim(entry.turn).tab(48.0).then(entry.text(), theme::tone(entry.message.tone))
}

pub(super) fn messages(data: &MenuData) -> Page {
    Page::new("Messages, newest first", data.log.0.iter().rev().map(logged))
}

pub(super) fn bestiary(data: &MenuData, row: usize) -> Page {
    let all = &data.game.view().rule_set().kinds;
    let met: Vec<_> = all.iter().filter(|kind| data.records.met.contains(&kind.name)).collect();
    let lines = met.iter().enumerate().map(|(place, kind)| {
        let name = Line::plain(capitalised(&kind.name)).icon(Icon::monster(kind)).insert(Insert::Break);
        let health = name.then_icon(Icon::picture("marks", "health")).then(kind.health, theme::DIM).tab(60.0);
        let damage =
            health.then_icon(Icon::picture("marks", "damage")).then(kind.damage, theme::DIM).tab(90.0);
        damage.on_click(MenuItem::Select(place))
    });
    let about = match met.get(row) {
        Some(kind) => {
            let own =
                [Line::new(&kind.description, theme::ACCENT), Line::dim(attacks_in_words(kind).join(" "))];
            own.into_iter().chain(temperament(data.game.view(), kind)).collect()
        }
        None => vec![Line::plain("You have met nothing yet.")],
    };
    Page {
        footer: about,
        is_read_only: true,
        ..Page::new(format!("Bestiary: {} of {} met", met.len(), all.len()), lines)
    }
}

pub(super) fn scores(data: &MenuData) -> Page {
    let row = |cells: [String; 6], colour| {
        let columns = cells.into_iter().zip([70.0, 60.0, 70.0, 100.0, 250.0, 300.0]);
        columns.fold(Line::default(), |line, (text, width)| line.then(text, colour).tab(width))
    };
    let rows = data.records.scores.iter().take(20).map(|score| {
        let points = format!("{}{}", score.points, if score.aided { "*" } else { "" });
        let cells = [
            points,
            score.depth.to_string(),
            score.turns.to_string(),
            score.seed.to_string(),
            score.who(),
            score.fate.clone(),
        ];
        row(cells, if data.stats.score.as_ref() == Some(score) { theme::ACCENT } else { theme::TEXT })
    });
    let heading = if data.records.scores.is_empty() {
        Line::dim("No run has ended yet.")
    } else {
        row(["points", "depth", "turns", "seed", "who", ""].map(String::from), theme::DIM)
    };
    let footer = vec![
        Line::dim(
            "Points are your gold, 100 for each descent, and 2000 for a win, with 200 for each rung. A daily win is 500.",
        ),
        Line::dim("* with a debugging aid, other rules or a level file"),
        Line::dim(format!("Your best against the horde is {}.", data.records.best_horde)),
    ];
    Page { footer, width: 960.0, ..Page::new("High scores", [heading].into_iter().chain(rows)) }
}
