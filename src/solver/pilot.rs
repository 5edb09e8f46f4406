//! Plays the player in a copy of the game, and notes the actions.

use super::cost::{Judge, monsters};
use crate::field::{Area, Cell, Field, Goal, Grid, Scan, Tile};
use crate::game::Game;
use crate::player::{Action, Direction, RunView, fight, peril, route, sighting, trick_in};
use crate::rules::Trick;
use crate::world::Crowd;

/// No manoeuvre takes more turns than this.
const LONGEST: usize = 400;

pub(super) struct Pilot<'a> {
    game: &'a mut Game,
    judge: &'a mut Judge,
    without: &'a [Trick],
    pub played: Vec<Action>,
    /// The run is over, the level is left or the aim is reached.
    is_finished: bool,
}

impl<'a> Pilot<'a> {
    pub fn new(game: &'a mut Game, judge: &'a mut Judge, without: &'a [Trick]) -> Self {
        Self { game, judge, without, played: Vec::new(), is_finished: false }
    }

    pub fn run(&self) -> &RunView {
        self.game.view()
    }

    pub fn goals(&self) -> Vec<Cell> {
        self.judge.goals(self.run()).0
    }

    /// `None` if the action was not played.
    pub fn act(&mut self, action: Action) -> Option<()> {
        let is_barred = !self.without.is_empty()
            && trick_in(self.run(), &action).is_some_and(|it| self.without.contains(&it));
        if self.is_finished || is_barred || self.played.len() >= LONGEST {
            return None;
        }
        let depth = self.game.depth();
        self.game.act(action.clone()).ok()?;
        self.played.push(action);
        self.is_finished =
            self.game.is_over() || self.game.depth() != depth || self.judge.is_done(self.game.view());
        Some(())
    }

    /// Walks round monsters and harm for up to `turns`. If monsters bar every way, it walks up to them. `None` if
    /// it has not arrived.
    pub fn walk(&mut self, goals: &[Cell], turns: u32) -> Option<()> {
        let mut path: Vec<Cell> = Vec::new();
        for _ in 0..turns {
            let at = self.run().player_at();
            if goals.contains(&at) {
                break;
            }
            path.pop_if(|next| *next == at);
            if path.last().is_none_or(|&next| next.steps_to(at) != 1 || !self.is_clear(next)) {
                path = self.path_to(goals)?;
            }
            let next = path.last().copied().filter(|&next| self.is_clear(next))?;
            self.act(Action::Move(Direction::between(at, next)?))?;
        }
        goals.contains(&self.run().player_at()).then_some(())
    }

    fn is_clear(&self, cell: Cell) -> bool {
        let world = self.run().situation();
        world.crowd.at(cell).is_none_or(|id| world.is_ally(id)) && !self.run().knowledge().has_harm(cell)
    }

    /// The last step comes first.
    fn path_to(&self, goals: &[Cell]) -> Option<Vec<Cell>> {
        let (run, mut field) = (self.run(), Field::new());
        let mut monsters = monsters(run);
        monsters.retain(|it| !it.is_ally && !goals.contains(&it.at));
        let occupied = Vec::from_iter(monsters.iter().map(|it| it.at));
        let safe = route::known_grid(run, Tile::GAP);
        let mut find = |grid: &Grid, avoided: &[Cell]| {
            field.fill_with(grid, goals.iter().copied().map(Goal::at), Scan::new().avoid(avoided));
            let first = field.downhill(grid, run.player_at())?;
            Some(Vec::from_iter(std::iter::successors(Some(first), |&at| field.downhill(grid, at))))
        };
        let mut path = find(&safe, &occupied)
            .or_else(|| find(&safe, &[]))
            .or_else(|| find(&route::rough_grid(run), &[]))?;
        path.reverse();
        Some(path)
    }

    /// Whichever foe in reach is unaware, or else has least health.
    pub fn strike(&mut self) -> Option<()> {
        let run = self.run();
        let (crowd, reach) = (run.get::<Crowd>(), run.weapon().reach as usize);
        let has_someone = |way: &Direction| {
            let line = std::iter::successors(Some(run.player_at()), |&at| Some(at + way.step()));
            line.skip(1).take(reach).any(|cell| crowd.at(cell).is_some())
        };
        let targets = Direction::ALL.into_iter().filter(has_someone).filter_map(|way| {
            let foe = sighting::sighting(run, fight::in_reach(run, way)?).filter(|it| it.is_foe)?;
            Some((!foe.is_unaware(), foe.health.now, way as usize))
        });
        let (.., way) = targets.min()?;
        self.act(Action::Strike(Direction::ALL[way]))
    }

    /// One step off the cells that something is winding up to strike, if the player is on one.
    pub fn dodge(&mut self) -> Option<()> {
        let (run, marked) = (self.run(), self.run().marked_cells());
        if !marked.contains(&run.player_at()) {
            return None;
        }
        let near = Area::around(run.player_at(), 3).cells();
        let refuges =
            Vec::from_iter(near.filter(|&cell| {
                !marked.contains(&cell) && self.is_clear(cell) && !peril::is_hazard(run, cell)
            }));
        let next = self.path_to(&refuges)?.pop()?;
        self.act(Action::Move(Direction::between(self.run().player_at(), next)?))
    }
}
