//! What a transition can ask: the conditions that any game has, and those that this one has added.

use std::sync::Arc;

use bevy::prelude::*;

use super::foes::aimed;
use crate::field::{Cell, Distance};
use crate::steering::{Agent, CurrentState, MapRequests, Maps, NoCrowd, Want};

/// One of the game's own conditions, with its arguments already read.
pub(super) type Test = Arc<dyn Fn(&World, Entity) -> bool + Send + Sync>;

#[derive(Clone)]
pub(super) enum Condition {
    /// `Within` and `Reaches`: the want has a value here, and it is below the want's range if there is one.
    InRange(Want),
    Arrived(Want),
    InStateFor(u32),
    InStateForSeconds(f32),
    BlockedFor(u32),
    Not(Box<Condition>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
    Own(Test),
}

#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub world: &'a World,
    pub maps: &'a Maps<'a>,
    pub entity: Entity,
    pub at: Cell,
    pub agent: &'a Agent,
    pub current: &'a CurrentState,
    pub blocked_for: u32,
}

impl Condition {
    pub const BUILT_IN: [&str; 9] = [
        "Within",
        "Reaches",
        "Arrived",
        "InStateFor",
        "InStateForSeconds",
        "BlockedFor",
        "Not",
        "Any",
        "All",
    ];

    pub fn holds(&self, facts: &Facts) -> bool {
        let value = |want: &Want| {
            facts
                .maps
                .reader(facts.entity, facts.agent.grid, &NoCrowd)
                .value(&aimed(*want, facts.agent.flock), facts.at)
        };
        match self {
            Condition::InRange(want) => value(want).is_some_and(|distance| {
                want.range().is_none_or(|steps| distance < Distance::steps(steps as i32))
            }),
            Condition::Arrived(want) => {
                facts.is_at_bottom(want, facts.at) || (facts.blocked_for > 0 && facts.is_beside_bottom(want))
            }
            Condition::InStateFor(rounds) => facts.current.rounds >= *rounds,
            Condition::InStateForSeconds(seconds) => facts.current.seconds >= *seconds,
            Condition::BlockedFor(steps) => facts.blocked_for >= *steps,
            Condition::Not(inner) => !inner.holds(facts),
            Condition::Any(inner) => inner.iter().any(|condition| condition.holds(facts)),
            Condition::All(inner) => inner.iter().all(|condition| condition.holds(facts)),
            Condition::Own(test) => test(facts.world, facts.entity),
        }
    }

    /// Asks for the maps that it reads, so that they are filled once, with those that the agents walk by.
    pub fn ask(&self, requests: &mut MapRequests, agent: &Agent, at: Cell) {
        match self {
            Condition::InRange(want) | Condition::Arrived(want) => {
                requests.ask(&aimed(*want, agent.flock), agent.grid, at)
            }
            Condition::Not(inner) => inner.ask(requests, agent, at),
            Condition::Any(inner) | Condition::All(inner) => {
                for condition in inner {
                    condition.ask(requests, agent, at);
                }
            }
            Condition::InStateFor(_)
            | Condition::InStateForSeconds(_)
            | Condition::BlockedFor(_)
            | Condition::Own(_) => {}
        }
    }
}

impl Facts<'_> {
    fn is_at_bottom(&self, want: &Want, cell: Cell) -> bool {
        let (reader, want) =
            (self.maps.reader(self.entity, self.agent.grid, &NoCrowd), &aimed(*want, self.agent.flock));
        let Some(here) = reader.value(want, cell) else { return false };
        let mut ways = reader.grid.exits(cell).chain(reader.grids.links.from(cell, reader.grid));
        !ways.any(|next| reader.value(want, next).is_some_and(|there| there < here))
    }

    fn is_beside_bottom(&self, want: &Want) -> bool {
        self.maps.grids().get(self.agent.grid).exits(self.at).any(|near| self.is_at_bottom(want, near))
    }
}
