//! Bots that play whole runs. They read what the window shows a player, and answer with actions.
//!
//! Each file offers actions for one concern, and [`Bot::choose`] takes the first that is allowed.

mod fight;
mod gear;
mod lore;
mod outlook;
mod roam;
mod tactics;
mod tricks;
mod view;

pub(crate) use view::PlayerView;

use std::collections::BTreeMap;

use outlook::Outlook;

use crate::field::Cell;
use crate::game::Game;
use crate::inspect::{Previewer, killer};
use crate::player::Action;
use crate::world::ActorId;

/// A run that spends this long on one depth is stuck.
const LONGEST_STAY: u32 = 6000;

/// How a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    /// Explores, fights, equips, and drinks when hurt
    Brawler,
    /// Also uses bait, noise, shoving, doors, terrain and items
    #[default]
    Tactician,
    /// The tactician with bait, noise and shoving switched off
    Duellist,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    /// With who or what did it.
    Died(String),
    Stuck,
}

pub(crate) struct Bot {
    style: Style,
    previewer: Previewer,
    notes: Notes,
}

/// What it remembers of the present level.
#[derive(Default)]
struct Notes {
    depth: u32,
    arrived_on: u32,
    /// Dangerous monsters that were minding their own business, and how wide a berth each gets.
    dens: BTreeMap<ActorId, (Cell, u32)>,
    /// Turns spent waiting for or chasing each monster since it was last hit.
    wasted_on: BTreeMap<ActorId, u32>,
    /// The turn before which a trick is not worth trying on it again.
    wary_until: BTreeMap<ActorId, u32>,
    /// Where the bearer of the prize was last seen.
    bearer: Option<Cell>,
    /// Where it means to receive an attack, and until when.
    stand: Option<(Cell, u32)>,
    resting: bool,
    /// Where one was last seen healing fast, out of reach. It is no place to rest.
    haunt: Option<Cell>,
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self { style, previewer: Previewer::default(), notes: Notes::default() }
    }

    /// An action that the game allows, unless it is over.
    pub fn choose(&mut self, game: PlayerView) -> Action {
        if self.notes.depth != game.depth() {
            self.notes = Notes { depth: game.depth(), arrived_on: game.turn(), ..Notes::default() };
        }
        let view = Outlook::new(game);
        self.take_note(&view);
        let concerns: [(Style, fn(&mut Bot, &Outlook) -> Option<Action>); _] = [
            (Style::Tactician, Bot::shove),
            (Style::Brawler, Bot::heal),
            (Style::Brawler, Bot::get_clear),
            (Style::Duellist, Bot::turn_the_odds),
            (Style::Tactician, Bot::line_up_shove),
            (Style::Tactician, Bot::bait),
            (Style::Duellist, Bot::shut_door),
            (Style::Brawler, Bot::strike),
            (Style::Duellist, Bot::choose_ground),
            (Style::Duellist, Bot::shoot),
            (Style::Brawler, Bot::engage),
            (Style::Tactician, Bot::misdirect),
            (Style::Brawler, Bot::improve),
            (Style::Duellist, Bot::prepare),
            (Style::Brawler, Bot::rest),
            (Style::Brawler, Bot::pick_a_fight),
            (Style::Brawler, Bot::roam),
        ];
        let style = self.style;
        let mine = concerns.into_iter().filter(|&(needs, _)| style.knows(needs));
        let mut offers = mine.filter_map(|(_, concern)| concern(self, &view));
        offers.find(|action| view.allows(action)).unwrap_or(Action::Wait)
    }

    /// Whether it has been too long on this depth.
    pub fn is_stuck(&self, game: &Game) -> bool {
        self.notes.depth == game.depth() && game.turn() - self.notes.arrived_on > LONGEST_STAY
    }

    /// `watch` sees the game after each turn.
    pub fn play_out(&mut self, game: &mut Game, mut watch: impl FnMut(&Game)) -> Ending {
        while !game.is_over() {
            if self.is_stuck(game) || game.act(self.choose(PlayerView::of(game))).is_err() {
                return Ending::Stuck;
            }
            watch(game);
        }
        killer(game.view()).map_or(Ending::Won, Ending::Died)
    }
}

impl Style {
    fn knows(self, other: Style) -> bool {
        self == Style::Tactician || self == other || other == Style::Brawler
    }
}
