//! The audio device is open only while sound is wanted, and is opened again if its server goes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use kira::{AudioManager, AudioManagerSettings};

use crate::window::waker::Waker;

#[cfg(target_os = "linux")]
type Backend = super::pulse::Pulse;
#[cfg(not(target_os = "linux"))]
type Backend = kira::DefaultBackend;

pub(super) type Manager = AudioManager<Backend>;

const TRY_EVERY: Duration = Duration::from_secs(2);

/// A server may be slow to answer, or not there yet, so a thread keeps trying until this is dropped.
#[derive(Resource)]
pub(super) struct Connection {
    opened: Arc<Mutex<Option<Manager>>>,
    is_lost: Arc<AtomicBool>,
}

impl Connection {
    pub fn start(waker: Waker) -> Self {
        let connection = Self { opened: default(), is_lost: default() };
        let (opened, is_lost) = (Arc::downgrade(&connection.opened), connection.is_lost.clone());
        std::thread::spawn(move || {
            while let Some(opened) = opened.upgrade() {
                if let Some((manager, mut opened)) = open(&is_lost, &waker).zip(opened.lock().ok()) {
                    *opened = Some(manager);
                    return waker.wake();
                }
                std::thread::sleep(TRY_EVERY);
            }
        });
        connection
    }

    /// The device, once, when it has opened.
    pub fn take(&self) -> Option<Manager> {
        self.opened.try_lock().ok()?.take()
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}

#[cfg(target_os = "linux")]
fn open(is_lost: &Arc<AtomicBool>, waker: &Waker) -> Option<Manager> {
    let (is_lost, waker) = (is_lost.clone(), waker.clone());
    let on_loss = move || {
        is_lost.store(true, Ordering::Relaxed);
        waker.wake();
    };
    let backend_settings = super::pulse::OnLoss(Some(Box::new(on_loss)));
    Manager::new(AudioManagerSettings { backend_settings, ..default() }).ok()
}

/// kira's own backend moves to another device by itself.
#[cfg(not(target_os = "linux"))]
fn open(_: &Arc<AtomicBool>, _: &Waker) -> Option<Manager> {
    Manager::new(AudioManagerSettings::default()).ok()
}
