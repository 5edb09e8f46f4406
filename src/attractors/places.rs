//! The attractors whose goal is a place that each monster knows for itself. They have no goals to
//! find, and all who want the same cell share one map.

use super::Attraction;
use crate::steering::{Target, Want};
use crate::world::{Monster, Situation};

/// A monster's home or hoard.
pub(super) struct Lair;

impl Attraction for Lair {
    fn target(monster: &Monster, _: &Situation) -> Target {
        Target::Place(monster.memory.lair)
    }
}

/// Where it last saw its quarry.
pub(super) struct LastSeen;

impl Attraction for LastSeen {
    fn target(monster: &Monster, _: &Situation) -> Target {
        monster.memory.last_seen.map_or(Target::Nothing, Target::Place)
    }
}

/// Where it was last attacked from.
pub(super) struct Attacker;

impl Attraction for Attacker {
    fn target(monster: &Monster, _: &Situation) -> Target {
        monster.memory.attacked.map_or(Target::Nothing, |(from, _)| Target::Place(from))
    }
}

/// The cell that it has just stepped out of.
pub(super) struct Behind;

impl Attraction for Behind {
    fn target(monster: &Monster, _: &Situation) -> Target {
        monster.memory.heading.map_or(Target::Nothing, |heading| Target::Place(monster.at - heading))
    }
}

/// The next waypoint of the route that a level's legend gave it.
pub(super) struct Route;

impl Attraction for Route {
    fn target(monster: &Monster, _: &Situation) -> Target {
        monster.notes.route.first().copied().map_or(Target::Nothing, Target::Place)
    }
}

/// Where the player has told an ally to be, or else the player. An order only moves this goal.
pub(super) struct Rally;

impl Attraction for Rally {
    fn target(monster: &Monster, world: &Situation) -> Target {
        if !world.is_ally(monster.who.id) {
            return Target::Nothing;
        }
        Target::Place(monster.notes.post.unwrap_or(world.crowd.player_at()))
    }
}

/// Its pack's leader. The map is flat close in, so that followers keep company and do not crowd.
pub(super) struct Leader;

impl Attraction for Leader {
    fn want() -> Want {
        Want::of::<Self>(1.0).near_enough(3)
    }

    fn target(monster: &Monster, _: &Situation) -> Target {
        monster.senses.leader_at.map_or(Target::Nothing, Target::Place)
    }
}

/// The nearest other monster of the same kind, which is its flock. No map of it is stored.
pub(super) struct Kin;

impl Attraction for Kin {
    /// The rules give every want for kin a range. This range is only for the overlay.
    fn want() -> Want {
        Want::flock(1.0, 8)
    }

    fn target(_: &Monster, _: &Situation) -> Target {
        Target::Flock
    }
}
