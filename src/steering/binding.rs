//! Binding: each want finds its map's slot, and says how much of the map it will read.
//!
//! Most of a crowd want the same things, round after round. They share one copy of those wants, which is
//! bound once for them all, and stays in the cache while they are scored.

use bevy::prelude::*;

use super::demand::Key;
use super::{Agent, Commitment, GridId, MapRequests, Position, Want, Weights, new_revision};
use crate::field::Cell;

/// So many different weight vectors are shared at once.
const MOST_SHARED: usize = 64;

/// Whose copy of an agent's wants is bound.
#[derive(Component, Clone, Copy, Default)]
pub(super) enum Binding {
    /// Its own, which has just changed, and may again.
    #[default]
    New,
    Own,
    /// That at this place among the [`SharedWants`], for as long as it has this ticket.
    Shared(u8, u32),
}

struct Shared {
    wants: Vec<Want>,
    grid: GridId,
    ticket: u32,
    is_read: bool,
}

#[derive(Resource, Default)]
pub(super) struct SharedWants(Vec<Option<Shared>>);

impl SharedWants {
    #[inline]
    pub fn of<'a>(&'a self, binding: Binding, own: &'a Weights) -> &'a [Want] {
        let Binding::Shared(place, ticket) = binding else { return own };
        let shared = self.0.get(usize::from(place)).and_then(Option::as_ref);
        shared.filter(|it| it.ticket == ticket).map_or_else(|| &own[..], |it| &it.wants)
    }

    /// Returns whether it is still there.
    #[inline]
    fn note_reader(&mut self, binding: Binding) -> bool {
        let Binding::Shared(place, ticket) = binding else { return false };
        let shared = self.0.get_mut(usize::from(place)).and_then(Option::as_mut);
        shared.filter(|it| it.ticket == ticket).map(|it| it.is_read = true).is_some()
    }

    /// Only what is asked for alike from anywhere can be shared.
    fn share(&mut self, wants: &[Want], grid: GridId) -> Option<Binding> {
        wants.iter().all(|want| Key::of(want, grid).is_some_and(Key::is_shared)).then_some(())?;
        self.0.resize_with(MOST_SHARED, || None);
        let is_same =
            |it: &Option<Shared>| it.as_ref().is_some_and(|it| it.grid == grid && it.wants == wants);
        let place = self.0.iter().position(is_same).or_else(|| self.0.iter().position(Option::is_none))?;
        let new = || Shared { wants: wants.into(), grid, ticket: new_revision() as u32, is_read: true };
        Some(Binding::Shared(place as u8, self.0[place].get_or_insert_with(new).ticket))
    }
}

pub(super) fn bind(
    mut requests: MapRequests,
    mut shared: ResMut<SharedWants>,
    mut agents: Query<(&Position, Ref<Agent>, &Commitment, &mut Weights, &mut Binding)>,
) {
    for (at, agent, commitment, mut weights, mut binding) in &mut agents {
        let (has_changed, binding) =
            (agent.is_changed() || weights.is_changed(), binding.bypass_change_detection());
        if !has_changed && shared.note_reader(*binding) {
            continue;
        }
        // One that sits this round out is still read by those who want its cell.
        let (wants, moves) = (weights.bypass_change_detection(), agent.steps.clamp(1, 1000));
        for want in wants.iter_mut().take(Weights::MOST) {
            requests.ask_for_steps(want, agent.grid, at.0, moves, commitment.stalled_at());
        }
        *binding = match *binding {
            _ if has_changed => Binding::New,
            Binding::Own => Binding::Own,
            _ => shared.share(wants, agent.grid).unwrap_or(Binding::Own),
        };
    }
    for entry in &mut shared.0 {
        entry.take_if(|it| !std::mem::take(&mut it.is_read));
        let Some(Shared { wants, grid, .. }) = entry else { continue };
        for want in wants.iter_mut().take(Weights::MOST) {
            requests.ask_for_steps(want, *grid, Cell::default(), 1, None);
        }
    }
}
