//! Bots that play whole runs. They read what the window shows a player, and answer with actions.
//!
//! Each file offers actions for one concern, and [`Bot::choose`] takes the first that is allowed.

mod belief;
mod fight;
mod gear;
mod outlook;
mod planning;
mod roam;
mod tally;
mod view;

pub(crate) use tally::Tally;
pub(crate) use view::PlayerView;

use std::collections::{BTreeMap, VecDeque};

use belief::Belief;
use outlook::Outlook;

use crate::field::Cell;
use crate::game::Game;
use crate::inspect::{Lookahead, killer};
use crate::player::Action;
use crate::rules::{Ploy, Trick};
use crate::solver::Solver;
use crate::world::CreatureId;

/// A run that spends this long on one depth is stuck.
const LONGEST_STAY: u32 = 6000;

/// How a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    /// Explores, fights, equips, and drinks when hurt
    Brawler,
    /// Also searches for a way past each encounter
    #[default]
    Tactician,
    /// The tactician with bait, noise and shoving switched off
    Duellist,
    /// The tactician, taking the nearer stairs and no boon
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
    /// Where it keeps its belief up to date.
    lookahead: Lookahead,
    solver: Solver,
    /// What its searches' budgets are divided by.
    haste: u32,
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
    belief: Belief,
    /// The actions that it means to take next.
    plan: VecDeque<Action>,
    /// What it expects to be left with at the end of them.
    health_planned: u32,
    /// The turns of search that found no whole answer.
    wasted: u32,
    /// Where the bearer of the prize or the key was last seen.
    bearer: Option<Cell>,

    /// The item that it is on its way to.
    loot: Option<Cell>,
    /// The known floor that was farthest off as it arrived. A boss is likely to be on the way there.
    far_end: Option<Cell>,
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
            solver: Solver::default(),
            haste: 1,
            notes: Notes::default(),
        }
    }

    /// For a test that needs every sort of action played, and not played well.
    #[cfg(all(test, feature = "window"))]
    pub fn hasty(self) -> Self {
        Self { haste: 40, ..self }
    }

    pub fn without(self, without: Option<Trick>) -> Self {
        Self { without, ..self }
    }

    /// What belongs to no family may always be used.
    fn may_use(&self, view: &Outlook, trick: Option<Trick>) -> bool {
        let Some(trick) = trick else { return true };
        self.without != Some(trick)
            && (!view.rules.plays_the_maps(trick) || matches!(self.style, Style::Tactician | Style::Diver))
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
        let belief = (self.style != Style::Brawler).then(|| self.notes.belief.now(game));
        let at_leisure = self.notes.plan.is_empty() && view.foes.is_empty();
        let chores =
            [Bot::take_boon, Bot::improve, Bot::dress_wounds, Bot::rest, Bot::free_captive, Bot::gather];
        let basics =
            [Bot::heal, Bot::get_clear, Bot::dodge, Bot::strike, Bot::engage, Bot::pick_a_fight, Bot::roam];
        let action = self
            .first_of(&view, if at_leisure { &chores } else { &chores[..1] })
            .or_else(|| {
                let (now, is_surprised) = belief.as_ref()?;
                self.plan(&view, now, *is_surprised).filter(|it| view.allows(it))
            })
            .or_else(|| self.first_of(&view, &basics))
            .unwrap_or(Action::Wait);
        if let Some((now, _)) = belief {
            self.notes.belief.expect(game, &mut self.lookahead, now, &action);
        }
        self.tally.note(&view, &action);
        action
    }

    /// The first that these offer which is allowed. Whatever it was planning is then out of date.
    fn first_of(
        &mut self,
        view: &Outlook,
        concerns: &[fn(&mut Bot, &Outlook) -> Option<Action>],
    ) -> Option<Action> {
        let action = concerns.iter().find_map(|concern| {
            concern(self, view).filter(|it| view.allows(it) && self.may_use(view, view.game.trick_in(it)))
        })?;
        self.notes.plan.clear();
        Some(action)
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
