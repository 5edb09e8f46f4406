//! A screen that lies over the level: a menu, or text to scroll.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{career, ending, help, items, keys, mods, pages, progress, puzzles, workbench};
use crate::inspect::Tone;
use crate::window::aids::Aids;
use crate::window::hud::{Line, Shape};
use crate::window::input::{Bindings, MenuItem};
use crate::window::log::Log;
use crate::window::puzzle::{Attempt, Dealing};
use crate::window::run::{CurrentGame, NewGameSetup, RunStats};
use crate::window::sandbox::Sandbox;
use crate::window::schedule::{InputPhase, Respond};
use crate::window::screen::{Mode, Screen, ScreenStack};
use crate::window::storage::{DataDir, Mods, Records, SavedRuns, Settings, Watched};
use crate::window::theme;

pub(super) fn plugin(app: &mut App) {
    // The rest of `MenuData` changes only with one of these.
    let changed = resource_changed::<ScreenStack>
        .or_eager(resource_changed::<CurrentGame>)
        .or_eager(resource_changed::<Log>)
        .or_eager(resource_changed::<Bindings>)
        .or_eager(resource_changed::<Settings>)
        .or_eager(resource_changed::<SavedRuns>);
    app.init_resource::<OpenPage>()
        .add_systems(Respond, write_page.run_if(changed).in_set(InputPhase::Settle));
}

#[derive(Resource, Default, PartialEq)]
pub(super) struct OpenPage(pub Option<Page>);

#[derive(PartialEq)]
pub(super) struct Page {
    pub title: String,
    /// This and the footer stay put while the lines scroll.
    pub head: Vec<Line>,
    pub lines: Vec<Line>,
    pub footer: Vec<Line>,
    pub width: f32,
    /// Its lines can be pointed at, but not chosen.
    pub is_read_only: bool,
}

/// What the pages are written from.
#[derive(SystemParam)]
pub(super) struct MenuData<'w> {
    pub game: Res<'w, CurrentGame>,
    pub setup: Res<'w, NewGameSetup>,
    pub stats: Res<'w, RunStats>,
    pub log: Res<'w, Log>,
    pub bindings: Res<'w, Bindings>,
    pub settings: Res<'w, Settings>,
    pub records: Res<'w, Records>,
    pub saved: Res<'w, SavedRuns>,
    pub data_dir: Res<'w, DataDir>,
    pub mods: Res<'w, Mods>,
    pub watched: Res<'w, Watched>,
    pub aids: Res<'w, Aids>,
    pub sandbox: Option<Res<'w, Sandbox>>,
    pub attempt: Option<Res<'w, Attempt>>,
    pub dealing: Res<'w, Dealing>,
    mode: Res<'w, State<Mode>>,
    screen: Res<'w, State<Screen>>,
    screens: Res<'w, ScreenStack>,
}

impl MenuData<'_> {
    pub fn mode(&self) -> Mode {
        *self.mode.get()
    }
}

fn write_page(data: MenuData, mut page: ResMut<OpenPage>) {
    page.set_if_neq(OpenPage(Page::of(&data)));
}

impl Page {
    /// `None` for the screens that leave the level in view.
    fn of(data: &MenuData) -> Option<Page> {
        let (screen, row) = (data.screen.get(), data.screens.row());
        let page = match screen {
            Screen::Play | Screen::Aim(..) | Screen::ConfirmStep(..) | Screen::WhichWay(_) => return None,
            Screen::Title => pages::title(data),
            Screen::Extras => pages::extras(),
            Screen::Entrance(boss) => career::entrance(data, boss)?,
            Screen::Briefing => progress::briefing(data)?,
            Screen::Keys => keys::keys(data),
            Screen::Rebind(command) => keys::rebind(*command),
            Screen::Seed(digits) => pages::seed(data, digits),
            Screen::Callings(seed) => career::callings(data, *seed, row),
            Screen::Ladder(calling, seed) => progress::ladder(data, calling, *seed),
            Screen::Feats => progress::feats(data, row),
            Screen::Gifts => career::gifts(data, row),
            Screen::Boons => career::boons(data, row),
            Screen::Pause => pages::pause(data),
            Screen::GiveUp => pages::give_up(),
            Screen::ClearRecordings => pages::clear_recordings(data),
            Screen::Help => help::help(data),
            Screen::Commands => help::commands(data),
            Screen::Messages => pages::messages(data),
            Screen::Bestiary => pages::bestiary(data, row),
            Screen::Scores => pages::scores(data),
            Screen::Inventory(verb) => items::inventory(data, *verb, row),
            Screen::Item(name) => items::item(data, name),
            Screen::Wares => items::wares(data, row),
            Screen::Recap => ending::recap(data),
            Screen::Gallery => workbench::gallery(data, row),
            Screen::Brushes(search) => workbench::brushes(data, search.as_deref()),
            Screen::Wishes => workbench::wishes(data)?,
            Screen::Maps => workbench::maps(data),
            Screen::Dealing => puzzles::dealing(data),
            Screen::Puzzles => puzzles::list(data, row),
            Screen::Edits(cell) => puzzles::edits(data, *cell)?,
            Screen::Solved => puzzles::solved(data)?,
            Screen::Settings => pages::settings(data),
            Screen::Mods => mods::list(data, row),
            Screen::Saves => pages::saves(data),
        };
        let wide = matches!(screen, Screen::Help | Screen::Messages | Screen::Bestiary | Screen::Maps);
        let mut page = Page { width: if wide { 800.0 } else { page.width }, ..page };
        // With no run on screen there is no log, so trouble is told here.
        let shows_log =
            data.mode() == Mode::Title || matches!(screen, Screen::Settings | Screen::Keys | Screen::Puzzles);
        let troubles = data.log.last(if shows_log { 3 } else { 0 }).iter();
        let troubles =
            troubles.filter(|entry| entry.message.tone == Tone::Danger && entry.turn == data.game.turn());
        page.footer.extend(troubles.map(|entry| Line::new(entry.text(), theme::DANGER)));
        Some(page)
    }

    pub fn new(title: impl ToString, lines: impl IntoIterator<Item = Line>) -> Self {
        Self {
            title: title.to_string(),
            head: Vec::new(),
            lines: lines.into_iter().collect(),
            footer: Vec::new(),
            width: 520.0,
            is_read_only: false,
        }
    }

    /// Whether its lines are tiles that stand side by side.
    pub fn is_spread(&self) -> bool {
        self.lines.first().is_some_and(|line| matches!(line.shape, Shape::Tile(..)))
    }

    pub fn items(&self) -> impl Iterator<Item = &MenuItem> {
        self.lines.iter().filter_map(|line| line.item.as_ref())
    }

    /// The place among the lines of the item in `row`.
    pub fn line_of(&self, row: usize) -> Option<usize> {
        (0..self.lines.len()).filter(|&place| self.lines[place].item.is_some()).nth(row)
    }

    pub fn by_letter(&self, key: &str) -> Option<MenuItem> {
        self.lines
            .iter()
            .find(|line| line.letter.is_some_and(|letter| key.chars().eq([letter])))?
            .item
            .clone()
    }
}
