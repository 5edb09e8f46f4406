//! The screen that ends a run: a scene, and the run's story.

use bevy::prelude::*;

use super::career::new_run;
use super::page::{MenuData, Page};
use crate::inspect::Tone;
use crate::player::{Career, RunView, career};
use crate::populate::horde;
use crate::window::hud::{Insert, Line, Shape};
use crate::window::icons::Icon;
use crate::window::input::MenuItem;
use crate::window::log::Entry;
use crate::window::run::Score;
use crate::window::screen::{Mode, Screen};
use crate::window::theme;
use crate::world::{Happening, Identity};

const LAST_MESSAGES: usize = 4;
const MOST_CHAPTERS: usize = 10;

pub(super) fn recap(data: &MenuData) -> Page {
    let Some(score) = &data.stats.score else { return Page::new("", []) };
    // These have no letters: someone still hammering a direction must not skip the recap.
    let button = |text: &str, item| Line::plain(text).on_click(item).shaped(Shape::Tile("frame", 180.0));
    let run = data.game.view();
    if data.mode() == Mode::Horde {
        let waves = horde::waves(run).unwrap_or_default();
        let story = format!("You held out into wave {}, and {} of them fell.\n", waves.begun, waves.slain);
        let points = format!("{} points. Your best is {}.", score.points, data.records.best_horde);
        let lines = [button("Again", MenuItem::Horde), button("Title screen", MenuItem::ToTitle)];
        let head = vec![grave(run).then(story, theme::TEXT).then(points, theme::ACCENT)];
        return Page { head, width: 760.0, ..Page::new(&score.fate, lines) };
    }
    let mut lines = vec![
        button("New run", new_run(data, None)),
        button("This seed again", new_run(data, Some(score.seed))),
    ];
    if score.daily.is_some() {
        lines[1] = button("Today's run", MenuItem::Daily);
    }
    if let Some(recording) = &data.stats.recording {
        lines.push(button("Watch it", MenuItem::Watch(recording.clone())));
        lines.push(button("The last turns", MenuItem::WatchEnd(recording.clone())));
    }
    lines.extend([
        button("High scores", MenuItem::Open(Screen::Scores)),
        button("Title screen", MenuItem::ToTitle),
    ]);
    let title = if data.game.is_won() {
        "Victory".into()
    } else {
        format!("{} on depth {}", score.fate, score.depth)
    };
    Page { head: story(data, score), width: 1000.0, ..Page::new(title, lines) }
}

/// The player, and whoever killed them, by a gravestone.
fn grave(run: &RunView) -> Line {
    let killer = run.events().iter().find_map(|event| match event.what {
        Happening::Died(cause) if event.who == Identity::PLAYER => cause.culprit()?.kind,
        _ => None,
    });
    let killer = killer.map(|kind| (Icon::monster(&run.rule_set()[kind]), Vec2::new(20.0, 4.0)));
    let figures = killer.into_iter().chain([(Icon::hero(run), Vec2::new(64.0, 4.0))]);
    Line::default().insert(Insert::Picture(Icon::picture("scenes", "death"), 4.0, figures.collect()))
}

fn scene(data: &MenuData) -> Line {
    let (run, rules) = (data.game.view(), data.game.view().rule_set());
    if run.is_won() && run.get::<Career>().daily.is_some() {
        let figures = vec![(Icon::hero(run), Vec2::new(42.0, 4.0))];
        let line = Line::default().insert(Insert::Picture(Icon::picture("scenes", "victory"), 4.0, figures));
        return line.then("Today's run is won. There is another tomorrow.", theme::ACCENT);
    }
    let Some(prize) = run.inventory().first(|item| rules[item].prize).map(|it| &rules[it.item]) else {
        // What befell others afterwards is no part of it.
        let end =
            data.log.0.iter().rposition(|entry| entry.message.tone == Tone::Danger).filter(|_| run.is_over());
        let told = &data.log.0[..end.map_or(data.log.0.len(), |last| last + 1)];
        let last = told[told.len().saturating_sub(LAST_MESSAGES)..].iter();
        let words = |line: Line, entry: &Entry| {
            let text = if line.spans.is_empty() { entry.text() } else { format!("\n{}", entry.text()) };
            line.then(text, theme::tone(entry.message.tone))
        };
        return last.fold(grave(run), words);
    };
    let figures = vec![(Icon::hero(run), Vec2::new(42.0, 4.0)), (Icon::item(prize), Vec2::new(42.0, 13.0))];
    let told = prize.ending.iter().chain(career::calling(run).map(|calling| &calling.ending));
    let line = Line::default().insert(Insert::Picture(Icon::picture("scenes", "victory"), 4.0, figures));
    told.fold(line.then(format!("The {} is yours.", prize.name), theme::ACCENT), |line, text| {
        line.then(format!(" {text}"), theme::TEXT)
    })
}

fn story(data: &MenuData, score: &Score) -> Vec<Line> {
    let (run, rules) = (data.game.view(), data.game.view().rule_set());
    let rank = data.records.scores.iter().position(|other| other == score).map_or(0, |place| place + 1);
    let points = Line::new(format!("{} points, number {rank} in your scores", score.points), theme::ACCENT);
    let facts = format!(
        "{}.  Turns {}, kills {}, seed {}.",
        if score.aided { " (aided)" } else { "" },
        score.turns,
        data.stats.kills,
        score.seed
    );
    let mut lines = vec![scene(data), points.then(facts, theme::DIM)];
    let pack = Vec::from_iter(run.inventory().0.iter().map(|stack| rules[stack.item].counted(stack.count)));
    // A winner's ten chapters need the room.
    lines.extend(
        (!pack.is_empty() && !run.is_won()).then(|| Line::dim(format!("You still had {}.", pack.join(", ")))),
    );
    lines.extend(earned(data, score));
    let chapters = Vec::from_iter(data.stats.story.0.iter().filter(|chapter| chapter.depth <= score.depth));
    for chapter in chapters.iter().skip(chapters.len().saturating_sub(MOST_CHAPTERS)) {
        lines.push(
            Line::new(chapter.place(), theme::COOL)
                .tab(80.0)
                .then(chapter.in_words(chapter.depth == score.depth), theme::TEXT),
        );
    }
    let name = data.stats.tale.as_ref().and_then(|path| path.file_name());
    lines.extend(
        name.map(|name| Line::dim(format!("To share: stories/{} in the data folder.", name.display()))),
    );
    lines
}

/// The run's feats, and the rung that it has opened.
fn earned(data: &MenuData, score: &Score) -> Option<Line> {
    let (done, rules) = (&data.stats.feats.done, data.game.view().rule_set());
    let has_climbed = data.game.is_won() && !score.aided && score.daily.is_none();
    let next = rules.ladder().nth(score.rung as usize).filter(|_| has_climbed);
    let rung = next.map(|rung| format!("Rung {} is open: {} ", score.rung + 1, rung.description));
    let feats = (!done.is_empty()).then(|| format!("Feats: {}.", done.join(", ")));
    let line =
        Line::new(rung.unwrap_or_default(), theme::ACCENT).then(feats.unwrap_or_default(), theme::GOOD);
    (!line.spans.is_empty()).then_some(line)
}
