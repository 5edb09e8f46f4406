//! A screen that lies over the level: a menu, or text to scroll.

use super::line::Line;
use super::{help, items, menus, workbench};
use crate::window::Session;
use crate::window::control::Choice;
use crate::window::screen::Screen;

/// As many as the smallest window has room for.
const ROWS: usize = 24;

pub(in crate::window) struct Page {
    pub(super) title: String,
    pub(super) lines: Vec<Line>,
    /// Stays put while the lines scroll.
    pub(super) footer: Vec<Line>,
}

impl Page {
    /// `None` for the screens that leave the level in view.
    pub fn of(session: &Session) -> Option<Page> {
        let (screen, row) = session.screens.last()?;
        Some(match screen {
            Screen::Play | Screen::Aim(..) | Screen::Ask(..) | Screen::WhichWay(_) => return None,
            Screen::Title => menus::title(),
            Screen::Seed(digits) => menus::seed(digits),
            Screen::Pause => menus::pause(session),
            Screen::Help => help::help(session),
            Screen::Messages => menus::messages(session),
            Screen::Bestiary => menus::bestiary(session, *row),
            Screen::Scores => menus::scores(session),
            Screen::Inventory(verb) => items::inventory(session, *verb, *row),
            Screen::Item(name) => items::item(session, name),
            Screen::Wares => items::wares(session, *row),
            Screen::Recap => menus::recap(session),
            Screen::Gallery => workbench::gallery(session, *row),
            Screen::Brushes => workbench::brushes(session),
            Screen::Maps => workbench::maps(session),
        })
    }

    pub(super) fn new(title: impl ToString, lines: impl IntoIterator<Item = Line>) -> Self {
        Self { title: title.to_string(), lines: lines.into_iter().collect(), footer: Vec::new() }
    }

    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.lines.iter().filter_map(|line| line.choice.as_ref())
    }

    pub fn by_letter(&self, key: &str) -> Option<Choice> {
        self.lines
            .iter()
            .find(|line| line.letter.is_some_and(|letter| key.chars().eq([letter])))?
            .choice
            .clone()
    }

    pub fn scroll_positions(&self) -> usize {
        self.lines.len().saturating_sub(ROWS) + 1
    }

    /// The lines that show when `row` is the chosen entry or the scroll, and whether each is chosen.
    pub(super) fn shown(&self, row: usize) -> impl Iterator<Item = (&Line, bool)> {
        let chosen = (0..self.lines.len()).filter(|&place| self.lines[place].choice.is_some()).nth(row);
        let rows = ROWS - 2 * self.footer.len().min(3) * usize::from(chosen.is_some());
        let first = chosen.map_or(row, |place| (place + 1).saturating_sub(rows));
        self.lines
            .iter()
            .enumerate()
            .skip(first)
            .take(rows)
            .map(move |(place, line)| (line, Some(place) == chosen))
    }
}
