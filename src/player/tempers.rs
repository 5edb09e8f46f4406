//! The temperaments that a run has drawn, and the player's learning of them.

use bevy::prelude::*;
use rand::seq::{IteratorRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use super::Career;
use crate::dungeon::stream;
use crate::field::Area;
use crate::rules::{Effect, Kind, RuleSet};
use crate::world::{Creature, CurrentSituation, Event, Events, Happening};

/// One kind's temperament, for one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Temper {
    pub kind: String,
    pub effect: Effect,
    pub is_known: bool,
}

impl Temper {
    /// No two are of one kind or one temperament.
    pub fn draw_all(rules: &RuleSet, seed: u64) -> Vec<Temper> {
        let (mut dice, mut drawn) = (stream(seed, "temperaments", 0), Vec::<Temper>::new());
        let mut kinds = Vec::from_iter(rules.kinds());
        kinds.shuffle(&mut dice);
        for (id, kind) in kinds {
            if drawn.len() >= rules.game.temperaments.0 as usize {
                break;
            }
            let is_free = |effect: Effect| drawn.iter().all(|other| other.effect != effect);
            let options = rules.temperaments().filter(|it| it.is_suited_to(id, kind) && is_free(it.name));
            if let Some(temperament) = options.choose(&mut dice) {
                drawn.push(Temper { kind: kind.name.clone(), effect: temperament.name, is_known: false });
            }
        }
        drawn
    }

    /// A daily run is too short for secrets. Every kind that one temperament suits has it, and the player is told.
    pub fn of_the_day(rules: &RuleSet, seed: u64) -> Vec<Temper> {
        let Some(temperament) = rules.temperaments().choose(&mut stream(seed, "temperaments", 0)) else {
            return Vec::new();
        };
        let suited = rules.kinds().filter(|&(id, kind)| temperament.is_suited_to(id, kind));
        suited
            .map(|(_, kind)| Temper { kind: kind.name.clone(), effect: temperament.name, is_known: true })
            .collect()
    }

    /// Whether this monster is giving it away. One that compels nothing shows as soon as its bearer is awake.
    fn shows_in(&self, monster: &Creature, kind: &Kind) -> bool {
        let mut own = kind.compulsions.iter().filter(|it| it.effect == self.effect).peekable();
        let is_plain = own.peek().is_none();
        kind.name == self.kind
            && monster.effects.has(self.effect)
            && !monster.is_disguised()
            && (own.any(|it| it.state == monster.mind.state) || (is_plain && !monster.is_asleep()))
    }
}

pub(super) fn learn_tempers(
    current: CurrentSituation,
    mut career: ResMut<Career>,
    mut events: ResMut<Events>,
) {
    if career.tempers.iter().all(|temper| temper.is_known) {
        return;
    }
    let world = current.situation();
    world.crowd.visit(Area::around(world.sight.eye(), world.rules.farthest_sight()), |at, id| {
        let Some(monster) = world.creature(id).filter(|_| world.sight.player_sees(at)) else { return };
        let Some(kind) = monster.kind() else { return };
        for temper in career.tempers.iter_mut().filter(|it| !it.is_known && it.shows_in(&monster, kind)) {
            temper.is_known = true;
            events.0.push(Event { who: monster.who, at, what: Happening::Learnt(temper.effect) });
        }
    });
}
