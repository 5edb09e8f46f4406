//! Searching for a puzzle's par in the background, so that the window never waits for it.

use std::sync::{Arc, OnceLock};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, TaskPool};

use crate::files::Problem;
use crate::puzzle::{Proof, Puzzle};
use crate::window::schedule::{AddInputMessage, Frame, InputQueue};
use crate::window::waker::Waker;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Search>().add_input_message::<Proved>();
    app.add_systems(Update, collect.before(Frame::Input));
}

#[derive(Message, Clone)]
pub(super) struct Proved(pub Arc<Puzzle>, pub Result<Proof, Problem>);

/// Where the search that is under way will put its result. It stops once nobody else holds this.
#[derive(Resource, Default)]
struct Search(Option<Arc<OnceLock<Proved>>>);

#[derive(SystemParam)]
pub(super) struct Prover<'w> {
    search: ResMut<'w, Search>,
    waker: Res<'w, Waker>,
}

impl Prover<'_> {
    pub fn start(&mut self, puzzle: Arc<Puzzle>) {
        let (result, waker) = (self.search.0.insert(default()).clone(), self.waker.clone());
        let search = async move {
            let proof = puzzle.prove(|| Arc::strong_count(&result) > 1);
            result.get_or_init(|| Proved(puzzle, proof));
            waker.wake();
        };
        AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(search).detach();
    }

    pub fn stop(&mut self) {
        self.search.0 = None;
    }
}

fn collect(mut search: ResMut<Search>, mut queue: ResMut<InputQueue>) {
    if let Some(proved) = search.0.as_ref().and_then(|result| result.get().cloned()) {
        search.0 = None;
        queue.push(proved);
    }
}
