//! Commands that take many turns, and what interrupts them.

use std::collections::VecDeque;

use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::game::Game;
use crate::inspect::{Tone, messages};
use crate::player::{Action, Direction, Refusal, RunView};
use crate::world::{ActorId, Crowd, Health};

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
    run.resolve(Action::Wait)?;
    run.refuse_beside_threat()?;
    let path = match errand {
        Errand::Explore => run.explore_step().map(|_| Vec::new())?,
        Errand::Travel(to) => run.route_to(to)?,
        Errand::Stairs => run.route_to(run.known_stairs().ok_or("You have not found the stairs yet.")?)?,
        Errand::Run(direction) if run.is_hazard(run.player_at() + direction.step()) => {
            return Err("It is not safe to run that way.".into());
        }
        Errand::Run(_) => Vec::new(),
        Errand::Rest => check_rest(run).map(|()| Vec::new())?,
    };
    Ok(Journey { errand, path: path.into() })
}

fn check_rest(run: &RunView) -> Result<(), Refusal> {
    let stalker = run.threats().into_iter().find(|threat| !threat.state.is_asleep());
    Err(match stalker {
        _ if !run.player::<Health>().is_hurt() => "You are already at full health.".into(),
        _ if run.rule_set().game.player.regeneration.0 == 0 => "Rest will not heal you.".into(),
        _ if run.is_deadly(run.player_at()) => {
            format!("You cannot rest over {}.", run.hazard_name(run.player_at())).into()
        }
        Some(threat) => format!("Not with the {} in sight.", threat.kind.name).into(),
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
    let clear = !run.is_hazard(ahead)
        && run.rule_set()[knowledge.ground.id(ahead)].noise.0 == 0
        && !run.rule_set()[knowledge.ground.id(ahead)].obstacle
        && run.get::<Crowd>().at(ahead).is_none_or(|id| run.situation().is_ally(id));
    (clear && run.resolve(Action::Move(next)).is_ok()).then_some(next)
}

/// Plays a turn, and says whether whatever is repeating it should stop.
pub(crate) fn act_watchfully(game: &mut Game, action: Action) -> Result<(), Stop> {
    let known: Vec<ActorId> = game.view().threats().iter().map(|threat| threat.id).collect();
    game.act(action)?;
    let threats = game.view().threats();
    if let Some(new) = threats.iter().find(|threat| !known.contains(&threat.id)) {
        return Err(Some(format!("You see {} {}.", article(&new.kind.name), new.kind.name).into()));
    }
    let important = messages(game.view())
        .iter()
        .any(|message| matches!(message.tone, Tone::Hint | Tone::Notice | Tone::Danger));
    // Two steps, so that the player and not the monster gets the first blow.
    let close = threats.iter().any(|threat| threat.at.steps_to(game.view().player_at()) <= 2);
    if important || close { Err(None) } else { Ok(()) }
}

pub(crate) fn article(name: &str) -> &'static str {
    if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
}

impl Journey {
    pub fn is_rest(&self) -> bool {
        self.errand == Errand::Rest
    }

    /// It stops when harm comes near the player, or near the path ahead.
    pub fn step(&mut self, game: &mut Game) -> Result<(), Stop> {
        let known: Vec<Cell> = game.view().knowledge().harms.iter().map(|harm| harm.at).collect();
        self.advance(game)?;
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
            Err(Some(format!("There is {} close to your way.", run.hazard_name(cell)).into()))
        })
    }

    fn advance(&mut self, game: &mut Game) -> Result<(), Stop> {
        let from = game.view().player_at();
        match self.errand {
            Errand::Explore => {
                let stairs_known = game.view().known_stairs().is_some();
                act_watchfully(game, Action::Explore)?;
                if !stairs_known && game.view().known_stairs().is_some() {
                    return Err(Some("You find the stairs.".into()));
                }
            }
            Errand::Rest => {
                act_watchfully(game, Action::Wait)?;
                if !game.view().player::<Health>().is_hurt() {
                    return Err(Some("You are rested.".into()));
                }
            }
            Errand::Run(heading) => {
                act_watchfully(game, Action::Move(heading))?;
                self.errand = Errand::Run(run_on(game.view(), from, heading).ok_or(None)?);
            }
            Errand::Travel(_) | Errand::Stairs => {
                let next = *self.path.front().ok_or(None)?;
                if game.view().get::<Crowd>().at(next).is_some_and(|id| !game.view().situation().is_ally(id))
                {
                    return Err(Some("A monster is in the way.".into()));
                }
                act_watchfully(game, Action::Move(Direction::between(from, next).ok_or(None)?))?;
                self.path.pop_front_if(|next| *next == game.view().player_at());
                self.path.front().ok_or(None)?;
            }
        }
        Ok(())
    }
}
