//! A screen that lies over the level: a menu, or text to scroll.

use super::line::Line;
use super::{help, items, menus, workbench};
use crate::inspect::Tone;
use crate::window::control::Choice;
use crate::window::screen::Screen;
use crate::window::{Session, theme};

/// What the smallest window has room for, between a page's title and its last line.
const HEIGHT: f32 = 516.0;
pub(super) const PADDING: f32 = 18.0;

pub(in crate::window) struct Page {
    pub(super) title: String,
    pub(super) lines: Vec<Line>,
    /// Stays put while the lines scroll.
    pub(super) footer: Vec<Line>,
    pub(super) width: f32,
}

impl Page {
    /// `None` for the screens that leave the level in view.
    pub fn of(session: &Session) -> Option<Page> {
        let (screen, row) = session.screens.last()?;
        let page = match screen {
            Screen::Play | Screen::Aim(..) | Screen::Ask(..) | Screen::WhichWay(_) => return None,
            Screen::Title => menus::title(session),
            Screen::Seed(digits) => menus::seed(digits),
            Screen::Pause => menus::pause(session),
            Screen::GiveUp => menus::give_up(),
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
            Screen::Settings => menus::settings(session),
            Screen::Saves => menus::saves(session),
        };
        let wide = matches!(
            screen,
            Screen::Help
                | Screen::Messages
                | Screen::Scores
                | Screen::Bestiary
                | Screen::Recap
                | Screen::Maps
        );
        let mut page = Page { width: if wide { 730.0 } else { page.width }, ..page };
        // With no run on screen there is no log, so trouble is told here.
        let troubles =
            session.tally.log.last(3).iter().filter(|_| !session.in_run() || *screen == Screen::Settings);
        let troubles =
            troubles.filter(|entry| entry.message.tone == Tone::Danger && entry.turn == session.game.turn());
        page.footer.extend(troubles.map(|entry| Line::new(entry.text(), theme::DANGER).small()));
        Some(page)
    }

    pub(super) fn new(title: impl ToString, lines: impl IntoIterator<Item = Line>) -> Self {
        Self {
            title: title.to_string(),
            lines: lines.into_iter().collect(),
            footer: Vec::new(),
            width: 520.0,
        }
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

    /// How many of `lines` there is room for, above the footer.
    fn fitting<'a>(&self, lines: impl Iterator<Item = &'a Line>) -> usize {
        let height = |line: &Line| line.height(self.width - 2.0 * PADDING - 2.0);
        let footer =
            self.footer.iter().map(height).reduce(|a, b| a + b).map_or(0.0, |it| it + theme::LINE_HEIGHT);
        // A long list keeps its length while its footer changes.
        let mut room = HEIGHT - if self.choices().next().is_some() { footer.max(90.0) } else { footer };
        let fits = |line: &&Line| {
            room -= height(line);
            room >= 0.0
        };
        lines.take_while(fits).count().max(1)
    }

    pub fn scroll_positions(&self) -> usize {
        self.lines.len().saturating_sub(self.fitting(self.lines.iter().rev())) + 1
    }

    /// The lines that show when `row` is the chosen entry or the scroll, and whether each is chosen.
    pub(super) fn shown(&self, row: usize) -> impl Iterator<Item = (&Line, bool)> {
        let chosen = (0..self.lines.len()).filter(|&place| self.lines[place].choice.is_some()).nth(row);
        let first = chosen.map_or(row, |place| place + 1 - self.fitting(self.lines[..=place].iter().rev()));
        let rows = self.fitting(self.lines.iter().skip(first));
        self.lines
            .iter()
            .enumerate()
            .skip(first)
            .take(rows)
            .map(move |(place, line)| (line, Some(place) == chosen))
    }
}
