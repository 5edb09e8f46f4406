//! The harm that the player knows of, and how long levitation keeps it off.

use super::{Direction, RunView, route};
use crate::dungeon::{Terrain, TerrainId};
use crate::field::{Cell, Field, Goal, Moves, Tile};
use crate::rules::Way;
use crate::world::Effects;

/// The warning comes with this many turns to spare.
#[cfg(feature = "window")]
const SHORE_MARGIN: u32 = 3;

/// The player's way, whatever effects may say.
pub(super) fn walker(run: &RunView) -> &Way {
    &run.rule_set()[run.rule_set().game.player.moves.id]
}

pub(crate) fn is_hazard(run: &RunView, cell: Cell) -> bool {
    run.knowledge().has_harm(cell)
        || run.knowledge().terrain_id(cell).is_some_and(|it| walker(run).is_harmed_by(it))
}

/// Whether the player could stay there only while aloft, as over lava.
pub(crate) fn is_deadly(run: &RunView, cell: Cell) -> bool {
    run.knowledge().terrain_id(cell).is_some_and(|terrain| walker(run).perishes_in(terrain))
}

/// What the player would call the harm that is known there.
#[cfg(feature = "window")]
pub(crate) fn hazard_name(run: &RunView, cell: Cell) -> String {
    let rules = run.rule_set();
    let layer = run.layers().thick_at(cell, route::way(run).harmed_by, rules).next();
    match layer {
        Some(layer) if !is_deadly(run, cell) => rules[layer].title(),
        _ => rules[run.knowledge().ground.id(cell)].noun(),
    }
}

pub(super) fn levitation_left(run: &RunView) -> Option<u32> {
    let (effects, rules) = (run.player::<Effects>(), run.rule_set());
    let lifts =
        |way: &Way| rules.terrains().any(|(id, _)| walker(run).perishes_in(id) && !way.is_harmed_by(id));
    let lifting = effects
        .each(rules)
        .filter(|it| it.moves.iter().chain(&it.moves_only).any(|way| lifts(&rules[way.id])));
    lifting.filter_map(|effect| effects.left(effect.name)).max()
}

/// Steps from `cell` to the nearest known place to land.
fn steps_to_shore(run: &RunView, cell: Cell) -> u32 {
    if !is_deadly(run, cell) {
        return 0;
    }
    let (ground, is_deadly) =
        (&run.knowledge().ground, |terrain: TerrainId| walker(run).perishes_in(terrain));
    let grid = ground.grid(Moves::Eight, |terrain| match ground.traits.of(terrain).like {
        Terrain::Wall => Tile::WALL,
        _ if is_deadly(terrain) => Tile::FLOOR,
        _ => Tile::GAP,
    });
    let is_bank = |&cell: &Cell| {
        !ground.at(cell).is_solid() && !run.rule_set()[ground.id(cell)].obstacle && !is_hazard(run, cell)
    };
    let mut shore = Field::new();
    shore.fill(&grid, ground.cells_where(is_deadly).flat_map(Cell::neighbours).filter(is_bank).map(Goal::at));
    shore.get(cell).map_or(u32::MAX / 2, |steps| (steps.to_hundredths() / 100) as u32)
}

/// Whether levitation outlasts every turn that ends over deadly terrain, and the way back from the last.
pub(crate) fn is_survivable(run: &RunView, path: &[Cell]) -> bool {
    let left = levitation_left(run).unwrap_or(0);
    let (mut turns, mut at) = (0, run.player_at());
    for &next in path {
        let opening = run.knowledge().terrain(next) == Some(Terrain::ClosedDoor);
        turns += 1 + u32::from(opening);
        if (is_deadly(run, next) && turns > left) || (opening && is_deadly(run, at) && turns - 1 > left) {
            return false;
        }
        at = next;
    }
    !is_deadly(run, at) || turns + steps_to_shore(run, at) - 1 <= left
}

/// The warning for a step into deadly terrain, or `None` if none is needed.
pub(crate) fn deadly_peril(run: &RunView, direction: Direction) -> Option<String> {
    let (from, to) = (run.player_at(), run.player_at() + direction.step());
    let (terrain, attack) =
        (run.ground().id(to), super::sighting::sighting_at(run, to).is_some_and(|it| !it.is_ally));
    let aloft = levitation_left(run).is_some() && !route::way(run).is_harmed_by(terrain);
    let escaping = || steps_to_shore(run, to) < steps_to_shore(run, from);
    let perilous = walker(run).perishes_in(terrain) && !attack && !(aloft && is_survivable(run, &[to]));
    (perilous && !escaping()).then(|| {
        if aloft {
            "You would not get back to shore before you fall.".into()
        } else {
            format!("That is {}.", run.rule_set()[terrain].noun())
        }
    })
}

/// What to ask before a step by hand, if it is allowed but would hurt. One who is in a fire is
/// not asked about the next cell of it.
#[cfg(feature = "window")]
pub(crate) fn peril(run: &RunView, direction: Direction) -> Option<String> {
    let to = super::deeds::steps::destination(run, direction)?;
    let (terrain, knowledge) = (run.ground().id(to), run.knowledge());
    let underfoot =
        route::way(run).is_harmed_by(terrain) && !is_deadly(run, to) && !run.rule_set()[terrain].obstacle;
    let in_the_air = knowledge.has_harm(to) && !knowledge.has_harm(run.player_at());
    deadly_peril(run, direction)
        .or((underfoot || in_the_air).then(|| format!("That is {}.", hazard_name(run, to))))
}

/// While aloft over deadly terrain, a warning once the time left is little more than the way back.
#[cfg(feature = "window")]
pub(crate) fn shore_warning(run: &RunView) -> Option<String> {
    let (left, steps) = (levitation_left(run)?, steps_to_shore(run, run.player_at()));
    (steps > 0 && left < steps + SHORE_MARGIN)
        .then(|| format!("Make for the shore! It is {steps} away, and you fall in {left}."))
}
