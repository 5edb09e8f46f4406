//! Bots that play whole runs. They read what the window shows a player, and answer with actions.
//!
//! Each file offers actions for one concern, and [`Bot::choose`] takes the first that is allowed.

mod arsenal;
mod fight;
mod gear;
mod outlook;
mod roam;
mod tactics;
mod tally;
mod tricks;
mod view;

pub(crate) use tally::Tally;
pub(crate) use view::PlayerView;

use std::collections::BTreeMap;

use outlook::Outlook;

use crate::field::Cell;
use crate::game::Game;
use crate::inspect::{Lookahead, killer};
use crate::player::Action;
use crate::rules::{Ploy, Trick};
use crate::world::CreatureId;

/// A run that spends this long on one depth is stuck.
const LONGEST_STAY: u32 = 6000;

/// How a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    /// Explores, fights, equips, and drinks when hurt
    Brawler,
    /// Also uses doors, terrain, and every family of trick
    #[default]
    Tactician,
    /// The tactician with bait, noise and shoving switched off
    Duellist,
    /// The tactician, taking the stairs as soon as it can
    Diver,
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
    without: Option<Trick>,
    pub tally: Tally,
    /// Where it tries throws and plays fights out, on what the player knows.
    lookahead: Lookahead,
    notes: Notes,
}

/// What it remembers of the present level.
#[derive(Default)]
struct Notes {
    depth: u32,
    arrived_on: u32,
    /// Dangerous monsters that were minding their own business, and how wide a berth each gets.
    dens: BTreeMap<CreatureId, (Cell, u32)>,
    /// Turns spent waiting for or chasing each monster since it was last hit.
    wasted_on: BTreeMap<CreatureId, u32>,
    /// The turn before which a trick is not worth trying on it again.
    wary_until: BTreeMap<CreatureId, u32>,
    /// The turn before which it does not go through its pack again.
    weighed_until: u32,
    /// Where the bearer of the prize or the key was last seen.
    bearer: Option<Cell>,
    /// Where it means to receive an attack, and until when.
    stand: Option<(Cell, u32)>,
    resting: bool,
    /// Where one was last seen healing fast, out of reach. It is no place to rest.
    haunt: Option<Cell>,
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            without: None,
            tally: Tally::default(),
            lookahead: Lookahead::default(),
            notes: Notes::default(),
        }
    }

    pub fn without(self, without: Option<Trick>) -> Self {
        Self { without, ..self }
    }

    /// What belongs to no family may always be used.
    fn may_use(&self, view: &Outlook, trick: Option<Trick>) -> bool {
        let Some(trick) = trick else { return true };
        self.without != Some(trick)
            && (!view.rules.plays_the_maps(trick) || self.style.knows(Style::Tactician))
    }

    fn may_try(&self, view: &Outlook, ploy: Ploy) -> bool {
        self.may_use(view, view.rules.trick_covering(ploy))
    }

    fn may_bait(&self, view: &Outlook) -> bool {
        self.may_use(view, view.rules[view.rules.game.currency.id].trick)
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
            (Style::Brawler, Bot::dodge),
            (Style::Brawler, Bot::take_boon),
            (Style::Duellist, Bot::call_allies),
            (Style::Duellist, Bot::turn_the_odds),
            (Style::Tactician, Bot::line_up_shove),
            (Style::Tactician, Bot::bait),
            (Style::Tactician, Bot::bash),
            (Style::Duellist, Bot::shut_door),
            (Style::Brawler, Bot::strike),
            (Style::Duellist, Bot::choose_ground),
            (Style::Duellist, Bot::shoot),
            (Style::Brawler, Bot::engage),
            (Style::Tactician, Bot::misdirect),
            (Style::Brawler, Bot::improve),
            (Style::Duellist, Bot::prepare),
            (Style::Brawler, Bot::rest),
            (Style::Duellist, Bot::free_captive),
            (Style::Brawler, Bot::pick_a_fight),
            (Style::Brawler, Bot::roam),
        ];
        let style = self.style;
        let mut mine = concerns.into_iter().filter(|&(needs, _)| style.knows(needs));
        let chosen = mine.find_map(|(_, concern)| {
            concern(self, &view).filter(|it| view.allows(it) && self.may_use(&view, view.trick_in(it)))
        });
        let action = chosen.unwrap_or(Action::Wait);
        self.tally.note(&view, &action);
        action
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
        matches!(self, Style::Tactician | Style::Diver) || self == other || other == Style::Brawler
    }
}
