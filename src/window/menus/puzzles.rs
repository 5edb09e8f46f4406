//! The pages of puzzles: the list, the edits that one cell allows, a solved puzzle, and dealing a hand in the sandbox.

use super::page::{MenuData, Page};
use crate::field::Cell;
use crate::inspect::capitalised;
use crate::player::sighting;
use crate::puzzle::{Card, Deal, Thing};
use crate::window::hud::{Insert, Line, mind};
use crate::window::icons::Icon;
use crate::window::input::{Command, MenuItem};
use crate::window::puzzle::deck;
use crate::window::screen::Screen;
use crate::window::storage::{PUZZLES, Scene};
use crate::window::theme;

pub(super) fn list(data: &MenuData, row: usize) -> Page {
    let (mut lines, mut footer, mut chapter) = (Vec::new(), Vec::new(), None);
    let files = Scene::puzzles(data.data_dir.as_deref(), &data.watched.all_folders());
    for (place, file) in files.iter().enumerate() {
        let opened = file.level().and_then(|level| Ok((Deal::of(&level)?, level.caption)));
        if place == row {
            footer.push(match &opened {
                Ok((_, goal)) => Line::new(goal, theme::ACCENT),
                Err(error) => Line::new(error, theme::DANGER),
            });
        }
        let (deal, _) = opened.unwrap_or_default();
        if chapter.replace(deal.chapter.clone()).as_ref() != Some(&deal.chapter) {
            lines.push(Line::new(
                if deal.chapter.is_empty() { "Your own" } else { &deal.chapter },
                theme::COOL,
            ));
        }
        let best = data.records.fewest_edits(&deal.chapter, &file.title());
        let name = match best {
            Some(_) => Line::default().then_icon(Icon::picture("marks", "solved")),
            None => Line::default().tab(24.0),
        };
        let par = deal.answer.len();
        let (score, colour) = match best {
            _ if par == 0 => (String::new(), theme::DIM),
            Some(edits) if edits > par => (format!("par {par}, your best {edits}"), theme::ACCENT),
            Some(_) => (format!("par {par}"), theme::GOOD),
            None => (format!("par {par}"), theme::DIM),
        };
        let name = name.then(capitalised(&file.title()), theme::TEXT).insert(Insert::Break);
        lines.push(name.then(score, colour).on_click(MenuItem::Puzzle(file.clone())));
    }
    if let Some(folder) = data.data_dir.as_deref().filter(|_| row + 1 == files.len()) {
        footer.push(Line::dim(format!("A friend's puzzle goes in {}", folder.join(PUZZLES).display())));
    }
    Page { footer, width: 620.0, ..Page::new("Puzzles", lines) }
}

pub(super) fn edits(data: &MenuData, cell: Cell) -> Option<Page> {
    let (attempt, run) = (data.attempt.as_ref()?, data.game.view());
    let seen = sighting::sighting_at(run, cell);
    let mut lines = Vec::new();
    // Edits that are ruled out for now keep their places, so that no key changes its meaning.
    let (edits, open) = (&attempt.puzzle.edits, attempt.choices(cell));
    let here = (0..edits.len()).filter(|&place| edits[place].cell() == cell);
    for (place, key) in here.zip(('1'..='9').chain(std::iter::repeat(' '))) {
        let words = attempt.puzzle.edits[place].in_words(run.rule_set());
        lines.push(match attempt.made.contains(&place) {
            true => Line::entry(key, "take back ", MenuItem::Edit(place)).then(words, theme::DIM),
            false if open.contains(&place) => Line::entry(key, words, MenuItem::Edit(place)),
            false => Line::default().tab(14.0).then(words, theme::DIM),
        });
    }
    if lines.is_empty() {
        lines.push(Line::dim("No card in your hand is for this one."));
    }
    let footer = seen.map(|seen| mind(run, &seen, 1, true)).unwrap_or_default();
    Some(Page {
        footer,
        ..Page::new(if seen.is_some() { "Change its mind" } else { "Put something here" }, lines)
    })
}

pub(super) fn solved(data: &MenuData) -> Option<Page> {
    let attempt = data.attempt.as_ref()?;
    let (edits, par) = (attempt.made.len(), attempt.answer.as_ref().map(Vec::len));
    let title = match par {
        Some(par) if edits > par => format!("Solved in {edits}. It can be done in {par}"),
        Some(_) => "Solved, at par".into(),
        None => "Solved".into(),
    };
    let files = Scene::puzzles(data.data_dir.as_deref(), &data.watched.all_folders());
    let next = files.into_iter().skip_while(|file| file.title() != attempt.title).nth(1);
    let next = next.map(|file| Line::entry('n', "Next puzzle", MenuItem::Puzzle(file)));
    let title = if next.is_none() && attempt.puzzle.level.path.is_none() {
        format!("{title}. That was the last!")
    } else {
        title
    };
    let lines = next.into_iter().chain([
        Line::entry('a', "Try it another way", MenuItem::Play(Command::Revert)),
        Line::entry('l', "All puzzles", MenuItem::Open(Screen::Puzzles)),
    ]);
    let head = vec![Line::blank(), Line::plain(&attempt.puzzle.deal.insight), Line::blank()];
    Some(Page { head, ..Page::new(title, lines) })
}

pub(super) fn dealing(data: &MenuData) -> Page {
    let rules = data.game.view().rule_set();
    let mut lines = vec![Line::entry('s', "Prove it, and save it", MenuItem::Prove)];
    for card in deck() {
        if matches!(&card, Card::Put(name) if Thing::named(name, rules).is_err()) {
            continue;
        }
        let held = data.dealing.hand.iter().filter(|&other| *other == card).count();
        let ticks = Line::new(if held == 0 { "□".into() } else { "■".repeat(held) }, theme::ACCENT).tab(34.0);
        lines.push(ticks.then(card.in_words(rules), theme::TEXT).on_click(MenuItem::Deal(card)));
    }
    let footer = match data.dealing.verdict.as_str() {
        "" => Line::dim("What you have marked is its goal. Choose a card again for two of it."),
        verdict => Line::new(verdict, theme::COOL),
    };
    Page { footer: vec![footer], ..Page::new("Deal a hand", lines) }
}
