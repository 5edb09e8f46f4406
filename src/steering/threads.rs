//! Sharing a horde out between threads.

use bevy::ecs::query::{ArchetypeFilter, IterQueryData, QueryItem};
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Fewer entities than this are seen to sooner than threads can be woken.
const WORTH_THREADS: usize = 3000;

/// An app with no `TaskPoolPlugin` has no pool until one is asked for.
pub(crate) fn task_pool() -> &'static ComputeTaskPool {
    ComputeTaskPool::get_or_init(TaskPool::default)
}

/// Does `work` for each match, on several threads if there are many. So the order must not matter.
#[inline]
pub(crate) fn for_each_of<'w, 's, D: IterQueryData, F: ArchetypeFilter>(
    query: Query<'w, 's, D, F>,
    work: impl Fn(QueryItem<'w, 's, D>) + Send + Sync,
) {
    if query.count() < WORTH_THREADS {
        for item in query {
            work(item);
        }
        return;
    }
    task_pool();
    query.par_iter_inner().for_each(&work);
}
