//! Commands that take many turns, and what interrupts them.

mod vigil;

use std::collections::VecDeque;

pub(crate) use vigil::Vigil;
use vigil::stalker;

use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::game::Game;
use crate::inspect::{Tone, messages};
use crate::player::{Action, Direction, Mood, Refusal, RunView, deeds, peril, route, sighting, stairs};
use crate::world::{Crowd, Health};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errand {
    Explore,
    Travel(Cell),
    /// To the stairs, but not down them.
    Stairs,
    /// Straight on, and round the bends of a corridor, until something is worth a look.
    Run(Direction),
    Rest,
}

/// An errand under way. Each [`Journey::step`] plays one ordinary turn.
#[derive(Debug)]
pub(crate) struct Journey {
    errand: Errand,
    /// What is left of a fixed route.
    pub path: VecDeque<Cell>,
}

/// A journey stops for new harm within this many cells.
const WARY_OF_HARM: u32 = 3;

/// Why a journey ended. `None` if the log or the screen already says.
pub(crate) type Stop = Option<Refusal>;

pub(crate) fn begin_errand(run: &RunView, errand: Errand) -> Result<Journey, Refusal> {
    deeds::plan(run, Action::Wait)?;
    sighting::refuse_beside_threat(run)?;
    let path = match errand {
        Errand::Explore => check_exploring(run).map(|()| Vec::new())?,
        Errand::Travel(to) => route::route_to(run, to)?,
        Errand::Stairs if run.ground().cells_of(Terrain::Stairs).next().is_none() => {
            return Err("There are no stairs on this floor.".into());
        }
        Errand::Stairs => {
            // The nearest by the way there, which may not be the nearest on the screen.
            let routes = stairs::all_known_stairs(run).map(|at| route::route_to(run, at));
            routes
                .min_by_key(|route| route.as_ref().map_or(usize::MAX, Vec::len))
                .ok_or("You have not found the stairs yet.")??
        }
        Errand::Run(direction) if peril::is_hazard(run, run.player_at() + direction.step()) => {
            return Err("It is not safe to run that way.".into());
        }
        Errand::Run(_) => Vec::new(),
        Errand::Rest => check_rest(run).map(|()| Vec::new())?,
    };
    Ok(Journey { errand, path: path.into() })
}

fn check_exploring(run: &RunView) -> Result<(), Refusal> {
    let is_wounded = 2 * run.health().now <= run.health().full;
    match sighting::threats(run)
        .iter()
        .find(|threat| is_wounded && sighting::mood(run, threat) == Mood::Hostile)
    {
        Some(hunter) => {
            Err(format!("Not while you are wounded, with the {} after you.", hunter.guise.name).into())
        }
        None => route::explore_step(run).map(drop),
    }
}

fn check_rest(run: &RunView) -> Result<(), Refusal> {
    Err(match stalker(run) {
        _ if !run.player::<Health>().is_hurt() => "You are already at full health.".into(),
        _ if run.never_mends() => "Rest will not heal you.".into(),
        _ if peril::is_deadly(run, run.player_at()) => {
            format!("You cannot rest over {}.", peril::hazard_name(run, run.player_at())).into()
        }
        Some(threat) => format!("Not with the {} in sight.", threat.guise.name).into(),
        None => return Ok(()),
    })
}

/// The straight neighbours that are not wall, but for the one behind.
fn ways_on(run: &RunView, behind: Cell) -> Vec<Direction> {
    let open =
        |cell: Cell| cell != behind && run.knowledge().terrain(cell).is_some_and(|it| it != Terrain::Wall);
    Direction::ALL[..4].iter().copied().filter(|direction| open(run.player_at() + direction.step())).collect()
}

/// Which way a run goes on after a step from `from`, if it does.
fn run_on(run: &RunView, from: Cell, heading: Direction) -> Option<Direction> {
    let (knowledge, here) = (run.knowledge(), run.player_at());
    let notable = |cell: Cell| {
        knowledge.item(cell).is_some()
            || matches!(
                knowledge.terrain(cell),
                Some(Terrain::Stairs | Terrain::ClosedDoor | Terrain::OpenDoor)
            )
    };
    let found = !run.events().is_empty() && messages(run).iter().any(|message| message.tone == Tone::Good);
    if here == from
        || found
        || notable(here)
        || here.neighbours().into_iter().any(|near| near.steps_to(from) > 1 && notable(near))
    {
        return None;
    }
    let (step, wall) =
        (heading.step(), |cell: Cell| knowledge.terrain(cell).is_none_or(|it| it == Terrain::Wall));
    let opens_out = [Cell::new(step.y, step.x), Cell::new(-step.y, -step.x)]
        .iter()
        .any(|&side| wall(from + side) && !wall(here + side));
    let in_corridor =
        [Cell::new(step.y, step.x), Cell::new(-step.y, -step.x)].iter().all(|&side| wall(from + side));
    let next = match ways_on(run, from)[..] {
        [only] if in_corridor => only,
        _ if opens_out && (step.x == 0 || step.y == 0) => return None,
        _ => heading,
    };
    let ahead = here + next.step();
    let clear = !peril::is_hazard(run, ahead)
        && run.rule_set()[knowledge.ground.id(ahead)].noise.0 == 0
        && !run.rule_set()[knowledge.ground.id(ahead)].obstacle
        && run.get::<Crowd>().at(ahead).is_none_or(|id| run.situation().is_ally(id));
    (clear && deeds::plan(run, Action::Move(next)).is_ok()).then_some(next)
}

impl Journey {
    pub fn is_rest(&self) -> bool {
        self.errand == Errand::Rest
    }

    /// It stops when harm comes near the player, or near the path ahead.
    pub fn step(&mut self, game: &mut Game, vigil: &mut Vigil) -> Result<(), Stop> {
        let known: Vec<Cell> = game.view().knowledge().harms.iter().map(|harm| harm.at).collect();
        self.advance(game, vigil)?;
        let run = game.view();
        let is_near = |cell: Cell| {
            cell.steps_to(run.player_at()) <= WARY_OF_HARM
                || self.path.iter().any(|next| next.steps_to(cell) <= 1)
        };
        let mut new = run
            .knowledge()
            .harms
            .iter()
            .map(|harm| harm.at)
            .filter(|cell| known.binary_search(cell).is_err());
        new.find(|&cell| is_near(cell)).map_or(Ok(()), |cell| {
            Err(Some(format!("There is {} close to your way.", peril::hazard_name(run, cell)).into()))
        })
    }

    fn advance(&mut self, game: &mut Game, vigil: &mut Vigil) -> Result<(), Stop> {
        let from = game.view().player_at();
        match self.errand {
            Errand::Explore => {
                let known: Vec<Cell> = stairs::all_known_stairs(game.view()).collect();
                vigil.act_safely(game, Action::Explore, false)?;
                if let Some(found) = stairs::all_known_stairs(game.view()).find(|it| !known.contains(it)) {
                    let below =
                        stairs::look_below(game.view(), found).map(|look| format!(" to the {}", look.name));
                    return Err(Some(format!("You find the stairs{}.", below.unwrap_or_default()).into()));
                }
            }
            Errand::Rest => {
                vigil.act_safely(game, Action::Wait, false)?;
                if !game.view().player::<Health>().is_hurt() {
                    return Err(Some("You are rested.".into()));
                }
            }
            Errand::Run(heading) => {
                vigil.act_safely(game, Action::Move(heading), true)?;
                self.errand = Errand::Run(run_on(game.view(), from, heading).ok_or(None)?);
            }
            Errand::Travel(_) | Errand::Stairs => {
                let next = *self.path.front().ok_or(None)?;
                if sighting::sighting_at(game.view(), next).is_some_and(|seen| !seen.is_ally) {
                    let end = *self.path.back().ok_or(None)?;
                    self.path = route::route_to(game.view(), end)
                        .map_err(|_| Some("A monster is in the way.".into()))?
                        .into();
                }
                let next = *self.path.front().ok_or(None)?;
                if sighting::sighting_at(game.view(), next).is_some_and(|seen| !seen.is_ally) {
                    return Err(Some("A monster is in the way.".into()));
                }
                vigil.act_safely(game, Action::Move(Direction::between(from, next).ok_or(None)?), true)?;
                self.path.pop_front_if(|next| *next == game.view().player_at());
                self.path.front().ok_or(None)?;
            }
        }
        Ok(())
    }
}
