//! Gamepads on Linux: the kernel's events become Bevy's. Elsewhere gilrs does this.
//!
//! Each pad has a thread, which waits for its events and wakes the window.

mod layout;
#[cfg(test)]
mod tests;
mod tracker;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use bevy::input::InputSystems;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, GamepadInput, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::prelude::*;
use evdev::raw_stream::RawDevice;
use layout::{AxisRange, Hardware, PadLayout};
use tracker::{RawState, Tracker};

use super::waker::Waker;

const DEVICES: &str = "/dev/input";
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let (inbox, waker) = (Inbox::default(), app.world().resource::<Waker>().clone());
    app.insert_resource(inbox.clone()).add_systems(PreUpdate, relay_events.before(InputSystems));
    std::thread::spawn(move || keep_looking(&inbox, &waker));
}

/// What the pads' threads have for the window.
#[derive(Resource, Clone, Default)]
struct Inbox(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    is_focused: bool,
    /// Each pad that is plugged in, with what has changed on it since the last frame.
    pads: BTreeMap<PathBuf, Vec<(GamepadInput, f32)>>,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether the window should wake. Out of focus it sleeps on, and only each control's last value is kept.
    fn post(&self, pad: &Path, changes: Vec<(GamepadInput, f32)>) -> bool {
        let mut mail = self.lock();
        let is_focused = mail.is_focused;
        let waiting = mail.pads.entry(pad.into()).or_default();
        if !is_focused {
            waiting.retain(|(control, _)| changes.iter().all(|(changed, _)| changed != control));
        }
        waiting.extend(&changes);
        is_focused && !changes.is_empty()
    }
}

/// Opening a device is slow, so one is tried again only if it was replaced or its permissions changed.
fn keep_looking(inbox: &Inbox, waker: &Waker) {
    let mut tried: BTreeMap<PathBuf, (u64, i64, i64)> = BTreeMap::new();
    let mut readers: BTreeMap<PathBuf, JoinHandle<()>> = BTreeMap::new();
    loop {
        readers.retain(|_, reader| !reader.is_finished());
        for file in Path::new(DEVICES).read_dir().into_iter().flatten().flatten() {
            let (path, Ok(status)) = (file.path(), file.metadata()) else { continue };
            let stamp = (status.ino(), status.ctime(), status.ctime_nsec());
            if file.file_name().to_string_lossy().starts_with("event")
                && !readers.contains_key(&path)
                && tried.insert(path.clone(), stamp) != Some(stamp)
                && let Some((device, layout)) = open(&path)
            {
                let (inbox, waker, pad) = (inbox.clone(), waker.clone(), path.clone());
                readers.insert(path, std::thread::spawn(move || read(&pad, device, layout, &inbox, &waker)));
            }
        }
        std::thread::sleep(LOOK_EVERY);
    }
}

fn open(path: &Path) -> Option<(RawDevice, PadLayout)> {
    let device = RawDevice::open(path).ok()?;
    let id = device.input_id();
    let axes = device.get_absinfo().ok()?.map(|(axis, info)| AxisRange {
        code: axis.0,
        least: info.minimum(),
        most: info.maximum(),
        is_filtered: info.fuzz() != 0 || info.flat() != 0 || info.resolution() != 0,
    });
    let hardware = Hardware {
        id: [id.bus_type().0, id.vendor(), id.product(), id.version()],
        keys: device.supported_keys()?.iter().map(|key| key.0).collect(),
        axes: axes.collect(),
    };
    // Steam, and tools that map a pad by hand, pass their mappings on in this variable.
    let own_mappings = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
    Some((device, PadLayout::of(&hardware, &own_mappings)?))
}

fn state_of(device: &RawDevice) -> Option<RawState> {
    Some(RawState {
        pressed: device.get_key_state().ok()?.iter().map(|key| key.0).collect(),
        axes: device.get_absinfo().ok()?.map(|(axis, info)| (axis.0, info.value())).collect(),
    })
}

/// Returns when the pad is unplugged.
fn read(path: &Path, mut device: RawDevice, layout: PadLayout, inbox: &Inbox, waker: &Waker) {
    let mut tracker = Tracker::new(layout, state_of(&device).unwrap_or_default());
    // Bevy drops the events of a pad until the frame after it is connected.
    inbox.post(path, Vec::new());
    waker.wake();
    loop {
        let events: Vec<_> = match device.fetch_events() {
            Ok(events) => events.collect(),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(_) => break,
        };
        let changes = events.into_iter().flat_map(|event| tracker.take(event, || state_of(&device)));
        if inbox.post(path, changes.collect()) {
            waker.wake();
        }
    }
    inbox.lock().pads.remove(path);
    waker.wake();
}

fn relay_events(
    mut commands: Commands,
    inbox: Res<Inbox>,
    window: Single<&Window>,
    mut entities: Local<BTreeMap<PathBuf, Entity>>,
    mut connections: MessageWriter<GamepadConnectionEvent>,
    mut events: MessageWriter<RawGamepadEvent>,
) {
    let mut mail = inbox.lock();
    mail.is_focused = window.focused;
    for (_, unplugged) in entities.extract_if(.., |path, _| !mail.pads.contains_key(path)) {
        commands.entity(unplugged).despawn();
    }
    for (path, changes) in &mut mail.pads {
        let Some(&pad) = entities.get(path) else {
            let (pad, name) = (commands.spawn_empty().id(), path.display().to_string());
            let connection = GamepadConnection::Connected { name, vendor_id: None, product_id: None };
            connections.write(GamepadConnectionEvent::new(pad, connection));
            entities.insert(path.clone(), pad);
            continue;
        };
        events.write_batch(changes.drain(..).map(|(control, value)| match control {
            GamepadInput::Axis(axis) => RawGamepadAxisChangedEvent::new(pad, axis, value).into(),
            GamepadInput::Button(button) => RawGamepadButtonChangedEvent::new(pad, button, value).into(),
        }));
    }
}
