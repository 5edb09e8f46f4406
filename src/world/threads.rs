//! Sharing a horde out between threads.

use bevy::ecs::query::{ArchetypeFilter, IterQueryData, QueryItem};
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Fewer are seen to sooner than threads can be woken.
const WORTH_THREADS: usize = 3000;

/// In no order that may matter.
#[inline]
pub(crate) fn for_each_of<'w, 's, D: IterQueryData, F: ArchetypeFilter>(
    query: Query<'w, 's, D, F>,
    work: impl Fn(QueryItem<'w, 's, D>) + Send + Sync,
) {
    if query.count() < WORTH_THREADS {
        return query.into_iter().for_each(work);
    }
    ComputeTaskPool::get_or_init(TaskPool::default);
    query.par_iter_inner().for_each(&work);
}
