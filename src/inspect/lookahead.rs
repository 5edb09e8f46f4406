//! Playing ahead on a copy of a run. Whatever the game foretells comes from here, and so from the code
//! that really decides: the marks of a fight, the preview of a throw, the overlay and the bots' plans.

use crate::Error;
use crate::field::{Area, Cell};
use crate::game::Game;
use crate::player::{RunView, sighting};
use crate::populate::Setup;
use crate::rules::Rules;
use crate::snapshot::Snapshot;
use crate::world::{CreatureId, Dice, Invulnerable, Pack};

/// A level with more cells than this is too dear to copy whole in each turn.
pub(super) const LARGEST_COPIED_WHOLE: usize = 160 * 160;
/// Of a larger one, this much is kept round the part that matters.
const MARGIN: u32 = 32;

/// How much of a run is copied.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// All of it, with the real dice.
    #[cfg(test)]
    Whole,
    /// What the player knows, so what is tried on the copy gives nothing away. Unseen cells are wall,
    /// unseen things and unknown temperaments are gone, and the dice are not the real ones.
    Known,
    /// The same, but monsters keep their temperaments, because a warning of a blow must be true.
    #[cfg(feature = "window")]
    Seen,
    /// As much as bears on this part of the level and on this monster, for the designer's overlay.
    #[cfg(feature = "window")]
    Around(Area, Option<CreatureId>),
}

impl Scope {
    /// Outside the whole run the player takes no harm, so that a copy can always be played on.
    pub fn copy(self, run: &RunView) -> Snapshot {
        let part = match self {
            #[cfg(test)]
            Scope::Whole => return Snapshot::of(run),
            Scope::Known => without_secrets(as_seen(run)),
            #[cfg(feature = "window")]
            Scope::Seen => as_seen(run),
            #[cfg(feature = "window")]
            Scope::Around(area, subject) => around(run, area, subject),
        };
        Snapshot { invulnerable: Invulnerable(true), ..part }
    }
}

/// A spare game to play ahead in. Keep it between uses, because building a game's schedule costs more
/// than playing a turn.
#[derive(Default)]
pub(crate) struct Lookahead(Option<Game>);

impl Lookahead {
    /// A copy of `game`, in place of whatever was being played here.
    pub fn fork(&mut self, game: &Game, scope: Scope) -> &mut Game {
        self.resume(game.rules(), scope.copy(game.view()))
    }

    /// Plays on from a snapshot, as when trying several things from one start.
    pub fn resume(&mut self, rules: &Rules, start: Snapshot) -> &mut Game {
        match &mut self.0 {
            Some(game) => {
                game.enter(rules.clone(), start);
                game
            }
            empty => empty.insert(Game::at(rules, start)),
        }
    }

    /// As [`Game::new`].
    pub fn start(&mut self, rules: &Rules, setup: Setup) -> Result<&mut Game, Error> {
        match &mut self.0 {
            Some(game) => {
                game.restart(rules, setup)?;
                Ok(game)
            }
            empty => Ok(empty.insert(Game::new(rules, setup)?)),
        }
    }
}

fn without_secrets(mut known: Snapshot) -> Snapshot {
    for secret in known.career.tempers.extract_if(.., |temper| !temper.is_known) {
        for monster in &mut known.monsters {
            monster.creature.effects.0.retain(|&(effect, _)| effect != secret.effect);
        }
    }
    known
}

fn as_seen(run: &RunView) -> Snapshot {
    if run.is_on_show() {
        return Snapshot::of(run);
    }
    let world = run.situation();
    let near = Area::around(run.player_at(), world.rules.farthest_sight() + MARGIN).intersection(run.area());
    let area = if run.area().len() <= LARGEST_COPIED_WHOLE { run.area() } else { near };
    let mut seen: Vec<CreatureId> = sighting::sightings(run, false).iter().map(|seen| seen.id).collect();
    seen.sort_unstable();
    let mut known = Snapshot::excerpt(run, area, seen.iter().filter_map(|&id| world.crowd.entity(id)));
    let is_seen = |cell: Cell| world.sight.player_sees(cell);
    known.ground = known.knowledge.ground.clone();
    known.floor.0.retain(|&cell, _| is_seen(cell));
    known.noises = known.noises.iter().copied().filter(|noise| is_seen(noise.at)).collect();
    known.layers = known.layers.with(known.layers.entries().filter(|&(_, cell, _)| is_seen(cell)));
    for monster in &mut known.monsters {
        // A leader that is out of sight is not dead.
        if matches!(monster.pack, Pack::Follows(leader) if !seen.contains(&leader)) {
            monster.pack = Pack::Alone;
        }
    }
    known.wanderers.0 = None;
    known.dice = Dice::default();
    known
}

/// All of a small level. A large one keeps the monsters near `area` or `subject`, those whom they follow
/// or fight, and the nearest of each kind and side, so that a map of far foes still leads their way.
#[cfg(feature = "window")]
fn around(run: &RunView, area: Area, subject: Option<CreatureId>) -> Snapshot {
    if run.area().len() <= LARGEST_COPIED_WHOLE {
        return Snapshot::of(run);
    }
    use std::collections::{BTreeMap, BTreeSet};

    let (crowd, size) = (run.situation().crowd, Cell::new(area.width() as i32, area.height() as i32));
    let place = |id| run.creature(id).map(|creature| creature.at);
    let mut kept = BTreeSet::new();
    let wider = Area::around(area.first(), MARGIN).union(Area::around(area.first() + size, MARGIN));
    crowd.visit(wider, |_, id| _ = kept.insert(id));
    if let Some(at) = subject.and_then(place) {
        crowd.visit(Area::around(at, MARGIN), |_, id| _ = kept.insert(id));
    }

    let (middle, mut nearest) = (area.first() + Cell::new(size.x / 2, size.y / 2), BTreeMap::new());
    for (id, kind, side) in crowd.roll().filter(|(id, ..)| !kept.contains(id)) {
        let rank = (place(id).map(|at| at.steps_to(middle)), id);
        nearest.entry((kind, side)).and_modify(|best| *best = rank.min(*best)).or_insert(rank);
    }
    kept.extend(nearest.into_values().map(|(_, id)| id));

    kept.remove(&CreatureId::PLAYER);
    for monster in kept.clone().into_iter().filter_map(|id| run.creature(id)) {
        if let Pack::Follows(leader) = *monster.pack {
            kept.insert(leader);
        }
        kept.extend(monster.memory.quarry);
        kept.extend(monster.memory.attacker);
    }
    kept.remove(&CreatureId::PLAYER);
    Snapshot::excerpt(run, run.area(), kept.into_iter().filter_map(|id| crowd.entity(id)))
}
