//! The same maps, pointed at the player. They are filled on what the player knows, and nothing else.

use std::borrow::Cow;

use super::action::{Direction, Refusal};
use super::chart::Chart;
use super::knowledge::Noted;
use super::sighting::Sighting;
use super::view::RunView;
use super::{chart, peril, sighting, stairs};
use crate::field::{Cell, Field, Goal, Grid, Moves, Scan, Tile};
use crate::rules::{Faculty, Way};
use crate::world::{Effects, Identity};

/// Makes a route leave what is harmful as soon as it can.
const RELUCTANT: Tile = Tile::costing(100);

pub(crate) fn way(run: &RunView) -> &Way {
    &run.rule_set()[run.player::<Effects>().way(Identity::PLAYER, run.rule_set())]
}

/// Undiscovered cells are wall, and known harm is never entered. `deadly` is for terrain that the
/// player can cross only while aloft.
pub(crate) fn known_grid(run: &RunView, deadly: Tile) -> Cow<'_, Grid> {
    let tile = |terrain| {
        if peril::walker(run).perishes_in(terrain) && !way(run).is_harmed_by(terrain) {
            deadly
        } else {
            chart::tile(terrain, run.rule_set())
        }
    };
    let knowledge = run.knowledge();
    let mut grid = match deadly {
        Tile::GAP => Cow::Borrowed(&run.get::<Chart>().safe),
        _ => Cow::Owned(knowledge.ground.grid(Moves::Eight, tile)),
    };
    let harm = if knowledge.has_harm(run.player_at()) { RELUCTANT } else { Tile::GAP };
    for cell in knowledge.harms.iter().map(|harm| harm.at) {
        if grid.tile(cell).cost().is_some() {
            grid.to_mut().set(cell, harm);
        }
    }
    if grid.tile(run.player_at()).cost().is_none() {
        grid.to_mut().set(run.player_at(), Tile::FLOOR);
    }
    grid
}

/// What is known, with all that hurts but does not kill at a high cost.
pub(crate) fn rough_grid(run: &RunView) -> Grid {
    let way = way(run);
    run.knowledge().ground.grid(Moves::Eight, |terrain| match way.tile(terrain) {
        _ if way.perishes_in(terrain) => Tile::GAP,
        tile if tile.cost().is_some() && way.is_harmed_by(terrain) => Tile::costing(20),
        tile => tile,
    })
}

/// The cells after the player's own on the way down to `goals`, round these monsters.
fn way_down(run: &RunView, grid: &Grid, goals: &[Cell], monsters: &[Cell]) -> Option<Vec<Cell>> {
    let mut field = Field::new();
    field.fill_with(grid, goals.iter().copied().map(Goal::at), Scan::new().avoid(monsters));
    field.get(run.player_at())?;
    // Of equal steps, the one that heads most directly for the end looks least drunken.
    let end = std::iter::successors(Some(run.player_at()), |&at| field.downhill(grid, at)).last()?;
    let next = |&at: &Cell| {
        let lowest = field.get(field.downhill(grid, at)?);
        grid.exits(at)
            .filter(|&near| field.get(near) == lowest)
            .min_by_key(|near| (near.x - end.x).pow(2) + (near.y - end.y).pow(2))
    };
    Some(std::iter::successors(Some(run.player_at()), next).skip(1).collect())
}

/// The first safe route: over deadly terrain only while levitation lasts, and only if `may_fly`.
fn route(run: &RunView, goals: &[Cell], may_fly: bool) -> Result<Option<Vec<Cell>>, Refusal> {
    let aloft = peril::levitation_left(run).is_some();
    let stranded = peril::is_deadly(run, run.player_at());
    let mut grids = Vec::new();
    if aloft && may_fly {
        grids.push(known_grid(run, Tile::FLOOR));
    }
    grids.push(known_grid(run, Tile::GAP));
    if aloft && stranded {
        grids.push(known_grid(run, RELUCTANT));
    }
    let find_round = |cells: &[Cell]| {
        grids
            .iter()
            .find_map(|grid| way_down(run, grid, goals, cells).filter(|path| peril::is_survivable(run, path)))
    };
    // A sleeper that counted only while in sight would turn the player back and forth for ever.
    let sleepers = Vec::from_iter(run.knowledge().glimpses.iter().filter(|it| !it.was_awake).map(|it| it.at));
    let find = |round: &[Sighting]| {
        let seen: Vec<Cell> = round.iter().map(|seen| seen.at).collect();
        find_round(&[&seen[..], &sleepers].concat())
    };
    let mut monsters = sighting::sightings(run, false);
    monsters.retain(|seen| !seen.is_ally || seen.creature.is_kept_from(Faculty::Stepping));
    if let Some(path) = find(&monsters) {
        return Ok(Some(path));
    }
    if monsters.is_empty() && sleepers.is_empty() {
        return Ok(None);
    }
    // One that is up and about will have moved by the time that the player gets there.
    monsters
        .retain(|seen| seen.state.is_asleep() || seen.kind.fixed || seen.at.steps_to(run.player_at()) <= 1);
    match find(&monsters) {
        None if find_round(&[]).is_some() => Err("A monster is in the way.".into()),
        path => Ok(path),
    }
}

/// The path that travelling to `to` will walk.
#[cfg(feature = "window")]
pub(crate) fn route_to(run: &RunView, to: Cell) -> Result<Vec<Cell>, Refusal> {
    match run.knowledge().terrain(to) {
        None => return Err("You have not seen that place.".into()),
        Some(_) if to == run.player_at() => return Err("You are already there.".into()),
        Some(crate::Terrain::Wall) => return Err("That is a wall.".into()),
        Some(_) => {}
    }
    let path = route(run, &[to], true)?.filter(|path| path.last() == Some(&to));
    path.ok_or_else(|| "You know no safe way there.".into())
}

/// The first step towards a cell from which the one at `foe` could be struck.
#[cfg(feature = "window")]
pub(crate) fn step_up_to(run: &RunView, foe: Cell) -> Option<Cell> {
    let places = Vec::from_iter(
        foe.neighbours()
            .into_iter()
            .filter(|&near| run.knowledge().ground.adjoins(near, foe) && !peril::is_hazard(run, near)),
    );
    route(run, &places, false).ok()??.first().copied()
}

/// The undiscovered cells next to known ones, and the unvisited items.
pub(crate) fn worth_exploring(run: &RunView) -> Vec<Cell> {
    worth_taking(run).chain(run.get::<Chart>().frontier.iter().copied()).collect()
}

/// On a guarded floor, food or a stone that has been moved is where it has drawn a guard to. Exploring
/// must not walk back to it.
fn is_spent_lure(run: &RunView, noted: &Noted) -> bool {
    let (rules, item) = (run.rule_set(), &run.rule_set()[noted.item]);
    let is_loose =
        run.situation().floor.0.get(&noted.at).is_none_or(|pile| pile.hoard.count(noted.item) == 0);
    let is_only_noise = item.thrown.noise.0 > 0
        && item.thrown.on_hit.len() <= 1
        && item.equipment.is_none()
        && !item.key
        && !item.prize;
    let is_lure = rules.is_bait(noted.item)
        || (is_only_noise && item.consumed.is_empty() && !rules.is_ammo(noted.item));
    is_loose && is_lure && noted.item != rules.game.currency.id && run.never_mends()
}

fn worth_taking(run: &RunView) -> impl Iterator<Item = Cell> {
    let items = run
        .knowledge()
        .items
        .iter()
        .filter(|noted| noted.tempting && !peril::is_hazard(run, noted.at) && !is_spent_lure(run, noted));
    items.map(|noted| noted.at)
}

/// Towards a lever, plate or lock that would open a known gate, or into it.
pub(crate) fn step_to_switch(run: &RunView) -> Option<Direction> {
    let (at, switches) = (run.player_at(), super::switches::worth_pressing(run));
    if switches.is_empty() {
        return None;
    }
    let next = match switches.iter().find(|&&switch| run.ground().adjoins(at, switch)) {
        Some(&switch) => switch,
        None => *route(run, &switches, false).ok()??.first()?,
    };
    Direction::between(at, next)
}

/// What has been seen is fetched before more is looked for.
pub(crate) fn explore_step(run: &RunView) -> Result<Direction, Refusal> {
    let (items, goals) = (worth_taking(run).collect::<Vec<_>>(), worth_exploring(run));
    let path = match (!items.is_empty()).then(|| route(run, &items, false)) {
        Some(Ok(path @ Some(_))) => path,
        _ => route(run, &goals, false)?,
    };
    let first = path.and_then(|path| Direction::between(run.player_at(), *path.first()?));
    first.or_else(|| step_to_switch(run)).ok_or_else(|| match stairs::known_stairs(run) {
        _ if !run.knowledge().harms.is_empty() && !goals.is_empty() => {
            "There is no safe way on until the air clears.".into()
        }
        Some(_) => "There is nothing left that you can safely explore. The stairs await.".into(),
        None => "There is nothing left that you can safely explore.".into(),
    })
}
