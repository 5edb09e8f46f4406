//! Writes to disk on a thread of its own, so that every turn can be saved and no frame waits for it.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::files::Problem;
use crate::window::waker::Waker;

/// The pause after each write. It bounds both the work of saving and what a kill can lose.
const REST: Duration = Duration::from_millis(200);
/// A write that failed is tried again this often.
const RETRY: Duration = Duration::from_secs(2);

type Job = Box<dyn Fn() -> Result<(), Problem> + Send>;

/// Each job must write all that the jobs before it would have, because only the newest is done.
pub(super) struct Scribe {
    desk: Arc<Desk>,
    bell: Sender<()>,
}

#[derive(Default)]
struct Desk {
    waiting: Mutex<Option<Job>>,
    /// Held for the whole of a write, so that jobs reach the disk in order.
    pen: Mutex<()>,
    /// Why the last write failed, if it did.
    failure: Mutex<Option<Problem>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desk {
    /// A job that fails goes on waiting, unless a newer one has come.
    fn write(&self) -> Result<(), Problem> {
        let _pen = lock(&self.pen);
        let Some(job) = lock(&self.waiting).take() else { return Ok(()) };
        let result = job();
        if result.is_err() {
            lock(&self.waiting).get_or_insert(job);
        }
        *lock(&self.failure) = result.clone().err();
        result
    }
}

impl Scribe {
    /// `waker` wakes the window when writing starts to fail, so that the player can be told.
    pub fn start(waker: Waker) -> Self {
        let (desk, (bell, rung)) = (Arc::<Desk>::default(), channel());
        let scribe = Self { desk: desk.clone(), bell };
        std::thread::spawn(move || {
            let mut was_failing = false;
            loop {
                let wait = if was_failing { RETRY } else { Duration::MAX };
                if rung.recv_timeout(wait) == Err(RecvTimeoutError::Disconnected) {
                    return;
                }
                while rung.try_recv().is_ok() {}
                let is_failing = desk.write().is_err();
                if is_failing && !was_failing {
                    waker.wake();
                }
                was_failing = is_failing;
                std::thread::sleep(REST);
            }
        });
        scribe
    }

    pub fn submit(&self, job: impl Fn() -> Result<(), Problem> + Send + 'static) {
        *lock(&self.desk.waiting) = Some(Box::new(job));
        _ = self.bell.send(());
    }

    /// Returns once the newest job is on disk, or has failed.
    pub fn finish(&self) -> Result<(), Problem> {
        self.desk.write()
    }

    /// Returns once nothing more will be written.
    pub fn cancel(&self) {
        let _pen = lock(&self.desk.pen);
        *lock(&self.desk.waiting) = None;
        *lock(&self.desk.failure) = None;
    }

    pub fn failure(&self) -> Option<Problem> {
        lock(&self.desk.failure).clone()
    }
}

/// The system can close the window with no `AppExit`, and a panic sends none.
impl Drop for Scribe {
    fn drop(&mut self) {
        if let Err(problem) = self.finish() {
            crate::files::tell(format_args!("error: {problem}"));
        }
        self.cancel();
    }
}
