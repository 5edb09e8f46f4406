//! Rules and levels that load, and yet cannot be played.

use std::collections::BTreeMap;

use crate::dungeon::{Ground, Level, Terrain};
use crate::field::{Cell, Field, Goal, Grid, Moves};
use crate::files::Problem;
use crate::populate::{Setup, first_level};
use crate::rules::{RuleSet, Rules};
use crate::snapshot::Snapshot;

/// A depth is at fault only if each of these is.
const SEEDS: [u64; 2] = [1, 2];

fn reach(start: &Snapshot, grid: &Grid) -> impl Fn(Cell) -> bool + use<> {
    let mut walk = Field::new();
    walk.fill(grid, [Goal::at(start.player.at.0)]);
    move |cell| walk.get(cell).is_some()
}

fn opened(start: &Snapshot, rules: &RuleSet) -> Ground {
    let monsters = Vec::from_iter(start.monsters.iter().map(|it| it.creature.at.0));
    rules.with_gates_opened(&start.ground, start.player.at.0, &monsters)
}

/// Why no run can get past some depth.
pub(crate) fn unplayable(rules: &RuleSet) -> Option<Problem> {
    let way = &rules[rules.game.player.moves.id];
    let obstacle = |depth: u32, seed: u64| {
        let start = first_level(rules, Setup::new(seed).depth(depth)).ok()?;
        let (underfoot, reaches) = (
            start.ground.id(start.player.at.0),
            reach(&start, &opened(&start, rules).grid(Moves::Eight, |it| way.tile(it))),
        );
        let mut stairs = start.ground.cells_of(Terrain::Stairs).peekable();
        if !way.crosses(underfoot) {
            Some(format!("cannot cross the {} that they start on", rules[underfoot].name))
        } else if way.perishes_in(underfoot) {
            Some(format!("is harmed by the {} that they start on", rules[underfoot].name))
        } else if stairs.peek().is_some() && !stairs.any(&reaches) {
            Some("has no way to the stairs".into())
        } else {
            None
        }
    };
    rules.depths.iter().find_map(|entry| {
        let why =
            SEEDS.iter().map(|&seed| obstacle(entry.from, seed)).collect::<Option<Vec<String>>>()?.pop()?;
        let cause = format!(
            "cannot be played: on depth {} the player, who moves as {:?}, {why}",
            entry.from, way.name
        );
        Some(Problem::new("the rules", cause))
    })
}

/// What the generator often fails to build, of what a designer's depths and looks ask for.
pub(crate) fn unbuildable(rules: &RuleSet) -> Vec<Problem> {
    const SAMPLES: u64 = 12;
    if !rules.sources.changes_levels() {
        return Vec::new();
    }
    let mut problems = Vec::new();
    for entry in &rules.depths {
        let levels =
            (1..=SAMPLES).filter_map(|seed| first_level(rules, Setup::new(seed).depth(entry.from)).ok());
        // For each look: how many levels had it, and what was said of those that fell short.
        let mut looks: BTreeMap<Option<String>, (usize, Vec<String>)> = BTreeMap::new();
        for level in levels {
            let (built, short) = looks.entry(level.place.look).or_default();
            *built += 1;
            if !level.shortfalls.0.is_empty() {
                short.push(level.shortfalls.0.join("; "));
            }
        }
        for (look, (built, short)) in looks {
            if short.len() >= 3 && 2 * short.len() >= built {
                let place =
                    format!("depth {}{}", entry.from, look.map(|it| format!(", {it}")).unwrap_or_default());
                let cause = format!("{} of {built} levels fell short. On one, {}", short.len(), short[0]);
                problems.push(Problem::new(place, cause));
            }
        }
    }
    problems
}

/// A warning, if walls keep the level's player from taking a step, or from every monster and staircase.
pub(crate) fn walled_in(level: &Level, rules: &Rules) -> Option<Problem> {
    let at = level.player()?;
    let start = first_level(&rules.0, Setup::new(1).level(level.clone())).ok()?;
    let reaches = reach(&start, &opened(&start, &rules.0).air(Moves::Eight));
    let mut others = start
        .monsters
        .iter()
        .map(|it| it.creature.at.0)
        .chain(start.ground.cells_of(Terrain::Stairs))
        .peekable();
    let is_apart = others.peek().is_some() && !others.any(&reaches);
    let cause = "the player is walled in. To watch with no player, leave out the @ and put `spectator: true` in the header";
    (is_apart || !at.neighbours().into_iter().any(reaches)).then(|| level.problem_at(at, cause.into()))
}
