//! Runs the folder's scenes in the background, again whenever the rules in the sandbox change.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, TaskPool};

use crate::rules::Rules;
use crate::window::run::CurrentGame;
use crate::window::schedule::{Frame, InputPhase, Respond};
use crate::window::screen::Mode;
use crate::window::storage::{ScenesSaved, Watched};
use crate::window::waker::Waker;
use crate::workbench::{SEEDS, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Verdicts>();
    let read_again = |mut verdicts: ResMut<Verdicts>| verdicts.job = None;
    app.add_systems(Respond, read_again.run_if(on_message::<ScenesSaved>).in_set(InputPhase::Settle));
    app.add_systems(Update, (start, collect).chain().run_if(in_state(Mode::Sandbox)).in_set(Frame::Derive));
}

#[derive(Resource, Default)]
pub(crate) struct Verdicts {
    /// The failing first.
    pub scenes: Vec<Verdict>,
    /// Dropping the receiver stops the work.
    job: Option<(Rules, Mutex<Receiver<Verdict>>)>,
}

#[derive(Clone)]
pub(crate) struct Verdict {
    pub name: String,
    pub path: PathBuf,
    pub failure: Option<String>,
    /// It has yet to be run under these rules.
    pub is_stale: bool,
}

fn start(game: Res<CurrentGame>, watched: Res<Watched>, waker: Res<Waker>, mut verdicts: ResMut<Verdicts>) {
    if verdicts.job.as_ref().is_some_and(|(rules, _)| Arc::ptr_eq(&rules.0, &game.rules().0)) {
        return;
    }
    let mut scenes = Scene::under(&watched.folders()).unwrap_or_default();
    let last =
        |scene: &Scene| verdicts.scenes.iter().find(|it| it.name == scene.name).map(|it| it.failure.clone());
    scenes.sort_by_cached_key(|scene| last(scene) == Some(None));
    let stale = |scene: &Scene| Verdict {
        name: scene.name.clone(),
        path: scene.path.clone().into(),
        failure: last(scene).flatten(),
        is_stale: true,
    };
    let (pending, (sender, receiver)) = (scenes.iter().map(stale).collect::<Vec<_>>(), channel());
    let (rules, waker) = (game.rules().clone(), waker.clone());
    *verdicts = Verdicts { scenes: pending.clone(), job: Some((rules.clone(), receiver.into())) };
    let run = async move {
        for (scene, verdict) in scenes.iter().zip(pending) {
            let failure = match scene.test(&rules, SEEDS) {
                Ok(breach) => breach.map(|it| {
                    format!(
                        "{} broke on turn {}, seed {}: {}",
                        it.expectation,
                        it.turn,
                        it.seed,
                        it.found.join("; ")
                    )
                }),
                Err(error) => Some(error.to_string()),
            };
            if sender.send(Verdict { failure, is_stale: false, ..verdict }).is_err() {
                return;
            }
            waker.wake();
        }
    };
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(run).detach();
}

fn collect(mut verdicts: ResMut<Verdicts>) {
    let receiver = verdicts.job.iter().flat_map(|(_, receiver)| receiver.lock());
    let fresh: Vec<Verdict> = receiver.flat_map(|it| it.try_iter().collect::<Vec<_>>()).collect();
    for verdict in fresh {
        verdicts.scenes.retain(|other| other.name != verdict.name);
        verdicts.scenes.push(verdict);
        verdicts.scenes.sort_by_cached_key(|it| (it.failure.is_none(), it.name.clone()));
    }
}
