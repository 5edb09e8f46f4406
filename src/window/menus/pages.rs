//! What each menu and report says.

use super::career::{held, new_run};
use super::page::{MenuData, Page};
use crate::player::career;
use crate::player::deeds::trade;
use crate::populate::horde;
use crate::window::hud::Line;
use crate::window::input::{Command, MenuItem};
use crate::window::log::Entry;
use crate::window::screen::{Mode, Screen};
use crate::window::sprites::Icon;
use crate::window::storage::{OldRecordings, Setting};
use crate::window::theme;

pub(super) fn title(data: &MenuData) -> Page {
    let rules = data.game.view().rule_set();
    let pursuers = rules.kinds.iter().step_by(3).take(8).map(Icon::monster);
    let chase = pursuers.chain([Icon::player(), Icon::item(&rules[rules.game.currency.id])]);
    let lines = [
        chase.fold(Line::default(), Line::icon),
        Line::blank(),
        Line::dim("No monster here plans a route. Each rolls downhill"),
        Line::dim("towards what it wants. Learn what that is, and use it."),
        Line::blank(),
    ];
    let latest = data.saved.first().map(|run| {
        Line::entry('c', "Continue", MenuItem::Resume(run.path.clone()))
            .then(format!("  {}", run.text), theme::DIM)
    });
    let others =
        (data.saved.len() > 1).then(|| Line::entry('a', "Another saved run", MenuItem::Open(Screen::Saves)));
    let menu = [
        Line::entry('n', "New run", new_run(data, None)),
        Line::entry('e', "Enter a seed", MenuItem::Open(Screen::Seed(String::new()))),
        Line::entry('o', "Horde", MenuItem::Horde),
        Line::entry('x', "Sandbox", MenuItem::Open(Screen::Gallery)),
        Line::entry('s', "High scores", MenuItem::Open(Screen::Scores)),
        Line::entry('b', "Bestiary", MenuItem::Open(Screen::Bestiary)),
        Line::entry('i', "Settings", MenuItem::Open(Screen::Settings)),
        Line::entry('h', "Help", MenuItem::Open(Screen::Help)),
        Line::entry('q', "Quit", MenuItem::Quit),
    ];
    Page::new("D O W N H I L L", lines.into_iter().chain(latest).chain(others).chain(menu))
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
    ];
    let leaving = match data.mode() {
        Mode::Run => vec![
            Line::entry('t', "Save, and go to the title", MenuItem::ToTitle),
            Line::entry('q', "Save and quit", MenuItem::Quit),
            Line::entry('G', "Give up this run", MenuItem::Open(Screen::GiveUp)),
        ],
        Mode::Title | Mode::Horde | Mode::Replay => vec![Line::entry('t', "Title screen", MenuItem::ToTitle)],
        Mode::Sandbox => vec![
            Line::entry('g', "Gallery", MenuItem::Open(Screen::Gallery)),
            Line::entry('t', "Title screen", MenuItem::ToTitle),
        ],
    };
    Page::new("Paused", lines.into_iter().chain(leaving))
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
        Line::entry(key, format!("{name:<20}"), MenuItem::Change(setting)).then(value, theme::COOL)
    });
    let old = Some(OldRecordings::under(data.data_dir.as_deref())).filter(|old| !old.0.is_empty());
    let clear = old.map(|old| {
        Line::entry('c', format!("Clear {}", old.in_words()), MenuItem::Open(Screen::ClearRecordings))
    });
    Page {
        footer: vec![Line::dim("The interface grows only as far as the window has room.")],
        ..Page::new("Settings", lines.into_iter().chain(clear))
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
    Line::dim(format!("{:>5}  ", entry.turn)).then(entry.text(), theme::tone(entry.message.tone))
}

pub(super) fn messages(data: &MenuData) -> Page {
    Page::new("Messages, newest first", data.log.0.iter().rev().map(logged))
}

pub(super) fn bestiary(data: &MenuData, row: usize) -> Page {
    let all = &data.game.view().rule_set().kinds;
    let met: Vec<_> = all.iter().filter(|kind| data.records.met.contains(&kind.name)).collect();
    let lines = met.iter().enumerate().map(|(place, kind)| {
        let shots = kind.shot_damage().map(|damage| format!(" shoots {damage}")).unwrap_or_default();
        let facts = format!(
            "health {:<3} damage {:<5} sight {:<3}{shots}",
            kind.health,
            kind.damage.to_string(),
            kind.sight
        );
        let name = Line::plain(format!("{:<16}", kind.name)).icon(Icon::monster(kind));
        name.then(facts, theme::DIM).on_click(MenuItem::Select(place))
    });
    let about = met.get(row).map_or("You have met nothing yet.", |kind| &kind.description);
    Page {
        footer: vec![Line::plain(about)],
        ..Page::new(format!("Bestiary: {} of {} met", met.len(), all.len()), lines)
    }
}

pub(super) fn scores(data: &MenuData) -> Page {
    let rows = data.records.scores.iter().take(20).map(|score| {
        let own = data.stats.score.as_ref() == Some(score);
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
    let heading = Line::dim(if data.records.scores.is_empty() {
        "No run has ended yet."
    } else {
        "points  depth  turns     seed"
    });
    let footer = vec![
        Line::dim("Points are your gold, 100 for each descent, and 2000 for a win."),
        Line::dim("* with a debugging aid, other rules or a level file"),
        Line::dim(format!("Your best against the horde is {}.", data.records.best_horde)),
    ];
    Page { footer, ..Page::new("High scores", [heading].into_iter().chain(rows)) }
}

pub(super) fn recap(data: &MenuData) -> Page {
    let Some(score) = &data.stats.score else { return Page::new("", []) };
    if let Mode::Horde = data.mode() {
        let waves = horde::waves(data.game.view()).unwrap_or_default();
        let lines = [
            Line::plain(format!("You held out into wave {}, and {} of them fell.", waves.begun, waves.slain)),
            Line::new(
                format!("{} points. Your best is {}.", score.points, data.records.best_horde),
                theme::ACCENT,
            ),
            Line::blank(),
            Line::plain("Again").on_click(MenuItem::Horde),
            Line::plain("Title screen").on_click(MenuItem::ToTitle),
        ];
        return Page::new(&score.fate, lines);
    }
    let rank = data.records.scores.iter().position(|other| other == score).map_or(0, |place| place + 1);
    let mut lines = vec![
        Line::plain(format!(
            "Turns {}   kills {}   gold {}   seed {}",
            score.turns,
            data.stats.kills,
            trade::gold(data.game.view()),
            score.seed
        )),
        Line::new(format!("{} points, number {rank} in your scores", score.points), theme::ACCENT)
            .then(if score.aided { " (aided)" } else { "" }, theme::DIM),
        Line::blank(),
    ];
    let rules = data.game.view().rule_set();
    let prize = data.game.view().inventory().first(|item| rules[item].prize).map(|it| &rules[it.item]);
    match prize {
        Some(prize) => {
            let won = Line::new(format!("The {} is yours.", prize.name), theme::rgb(prize.colour.0));
            lines.push(won.icon(Icon::hero(data.game.view())).icon(Icon::item(prize)));
            let told =
                prize.ending.iter().chain(career::calling(data.game.view()).map(|calling| &calling.ending));
            lines.extend(told.flat_map(|text| [Line::blank(), Line::plain(text)]));
        }
        None => lines.extend(data.log.last(5).iter().map(logged)),
    }
    let boons: Vec<String> = held(data).iter().filter(|it| it.is_boon).map(|it| it.name.name()).collect();
    if !boons.is_empty() {
        lines.extend([Line::blank(), Line::new(format!("Your boons: {}.", boons.join(", ")), theme::COOL)]);
    }
    let unused = data.game.view().inventory().0.iter().filter(|stack| !rules[stack.item].consumed.is_empty());
    let unused: Vec<String> = unused.map(|stack| rules[stack.item].counted(stack.count)).collect();
    if !unused.is_empty() {
        lines.extend([Line::blank(), Line::dim(format!("You still had {}.", unused.join(", ")))]);
    }
    // These have no letters: someone still hammering a direction must not skip the recap.
    let entry = |text: &str, item: MenuItem| Line::plain(text).on_click(item);
    lines.extend([
        Line::blank(),
        entry("New run", new_run(data, None)),
        entry("This seed again", new_run(data, Some(score.seed))),
    ]);
    lines.extend(data.stats.recording.clone().map(|recording| entry("Watch it", MenuItem::Watch(recording))));
    lines.extend([
        entry("High scores", MenuItem::Open(Screen::Scores)),
        entry("Title screen", MenuItem::ToTitle),
    ]);
    let title =
        prize.map_or_else(|| format!("{} on depth {}", score.fate, score.depth), |_| "V I C T O R Y".into());
    Page::new(title, lines)
}
