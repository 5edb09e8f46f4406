//! Every creature that is hostile to the reader's side. There is one map for each side.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::field::Goal;
use crate::rules::{RuleSet, SideId};
use crate::steering::{Attractor, Goals, Target};
use crate::world::{ActiveRules, Crowd, Identity, Monster, Phase, Position, Situation, Turn};

pub(super) struct Foes;

impl Attraction for Foes {
    fn plugin(app: &mut App) {
        let is_due = goals::are_due.or_else(has_civil_war);
        app.add_systems(
            Turn,
            find_foes.run_if(is_due.and_then(resource_changed::<Crowd>)).in_set(Phase::Goals),
        );
    }

    fn target(monster: &Monster, world: &Situation) -> Target {
        let side = world.side(monster.who.id);
        // A side may be hostile to itself.
        if world.rules.sides.are_hostile(side, side) {
            Target::GoalsBut(side.0.into(), monster.at)
        } else {
            Target::Goals(side.0.into())
        }
    }

    fn group_name(side: u32, rules: &RuleSet) -> Option<String> {
        Some(rules.sides.name(SideId(side as u16)).into())
    }
}

/// One that is a goal of its own map leaves itself out by its cell, so that map cannot wait.
fn has_civil_war(rules: Res<ActiveRules>, crowd: Res<Crowd>) -> bool {
    rules
        .sides
        .ids()
        .any(|side| crowd.sides_present() & side.bit() != 0 && rules.sides.are_hostile(side, side))
}

fn find_foes(
    rules: Res<ActiveRules>,
    crowd: Res<Crowd>,
    creatures: Query<(&Identity, &Position)>,
    mut attractor: ResMut<Attractor<Foes>>,
) {
    for side in rules.sides.ids().filter(|side| crowd.sides_present() & side.bit() != 0) {
        let foes = rules.sides.foes_of(side);
        let goals = if foes & crowd.sides_present() == 0 {
            Goals::new((foes & rules.sides.player.bit() != 0).then(|| Goal::at(crowd.player_at())))
        } else {
            let hostile =
                creatures.iter().filter(|(who, _)| crowd.side(who.id).is_some_and(|it| foes & it.bit() != 0));
            Goals::new(hostile.map(|(_, at)| Goal::at(at.0)))
        };
        attractor.set_group(side.0.into(), goals);
    }
}
