//! Ctrl+C, SIGTERM and a closed terminal end the app in good order.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::waker::Waker;

/// What a shell expects of an interrupted program.
const INTERRUPTED: u8 = 130;
/// A closing terminal signals twice, and so does an impatient player. Only a signal this long after
/// the first is taken to mean that the game has hung.
const PATIENCE: Duration = Duration::from_secs(10);

/// Bevy's own handler would not wake a window that sleeps, and it exits at once on a second signal.
pub(super) fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    let first_signal = Arc::new(OnceLock::new());
    let signalled = first_signal.clone();
    _ = ctrlc::set_handler(move || {
        if first_signal.get_or_init(Instant::now).elapsed() > PATIENCE {
            std::process::exit(INTERRUPTED.into());
        }
        waker.wake();
    });
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        if signalled.get().is_some() {
            exit.write(AppExit::from_code(INTERRUPTED));
        }
    });
}
