//! Gamepads on Linux: the kernel's events become Bevy's. Elsewhere gilrs does this.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use bevy::input::InputSystems;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::prelude::*;
use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode as Key};

use super::waker::Waker;

const DEVICES: &str = "/dev/input";
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Their drivers report the upper and left buttons by place. The rest go by an Xbox pad's letters.
const SONY_AND_NINTENDO: [u16; 2] = [0x054c, 0x057e];

pub(super) fn plugin(app: &mut App) {
    let ((found, pads), waker) = (channel(), app.world().resource::<Waker>().clone());
    std::thread::spawn(move || keep_looking(&found, &waker));
    app.insert_non_send(pads);
    app.add_systems(PreUpdate, (connect_pads, relay_events).chain().before(InputSystems));
}

#[derive(Component)]
struct Pad(Device, Wiring);

/// What a pad's numbers mean.
struct Wiring {
    goes_by_place: bool,
    /// The least and the most of each axis.
    ranges: Vec<(Axis, i32, i32)>,
}

fn open(path: &Path) -> Option<Pad> {
    let device = Device::open(path)
        .ok()
        .filter(|it| it.supported_keys().is_some_and(|keys| keys.contains(Key::BTN_SOUTH)))?;
    device.set_nonblocking(true).ok()?;
    let ranges =
        device.get_absinfo().ok()?.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect();
    let goes_by_place = SONY_AND_NINTENDO.contains(&device.input_id().vendor());
    Some(Pad(device, Wiring { goes_by_place, ranges }))
}

/// Opening a device is slow, so one is tried again only if it was replaced or its permissions changed.
fn keep_looking(found: &Sender<(String, Pad)>, waker: &Waker) {
    let mut tried: BTreeMap<PathBuf, (u64, i64, i64)> = BTreeMap::new();
    loop {
        for file in Path::new(DEVICES).read_dir().into_iter().flatten().flatten() {
            let (path, Ok(status)) = (file.path(), file.metadata()) else { continue };
            let stamp = (status.ino(), status.ctime(), status.ctime_nsec());
            if file.file_name().to_string_lossy().starts_with("event")
                && tried.insert(path.clone(), stamp) != Some(stamp)
                && open(&path).is_some_and(|pad| found.send((path.display().to_string(), pad)).is_ok())
            {
                waker.wake();
            }
        }
        std::thread::sleep(LOOK_EVERY);
    }
}

fn connect_pads(
    mut commands: Commands,
    found: NonSend<Receiver<(String, Pad)>>,
    open_pads: Query<&Name, With<Pad>>,
    mut connections: MessageWriter<GamepadConnectionEvent>,
) {
    for (name, pad) in found.try_iter().filter(|(name, _)| open_pads.iter().all(|it| it.as_str() != name)) {
        let connection =
            GamepadConnection::Connected { name: name.clone(), vendor_id: None, product_id: None };
        connections
            .write(GamepadConnectionEvent::new(commands.spawn((pad, Name::new(name))).id(), connection));
    }
}

fn relay_events(
    mut commands: Commands,
    mut pads: Query<(Entity, &mut Pad)>,
    mut events: MessageWriter<RawGamepadEvent>,
) {
    for (entity, pad) in &mut pads {
        let Pad(device, wiring) = pad.into_inner();
        // It gives a few at a time.
        let failure = loop {
            match device.fetch_events() {
                Ok(batch) => _ = events.write_batch(batch.flat_map(|event| wiring.translate(entity, event))),
                Err(error) => break error,
            }
        };
        if failure.kind() != ErrorKind::WouldBlock {
            commands.entity(entity).despawn();
        }
    }
}

impl Wiring {
    fn translate(&self, pad: Entity, event: InputEvent) -> Vec<RawGamepadEvent> {
        use GamepadButton::*;
        let press = |button, value| RawGamepadButtonChangedEvent::new(pad, button, value).into();
        let lean = |axis, value| RawGamepadAxisChangedEvent::new(pad, axis, value).into();
        match event.destructure() {
            EventSummary::Key(_, key, state) => {
                self.button(key).map(|button| press(button, f32::from(state != 0))).into_iter().collect()
            }
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let Some(&(_, least, most)) = self.ranges.iter().find(|it| it.0 == axis && it.1 < it.2)
                else {
                    return Vec::new();
                };
                let share = f32::inverse_lerp(least as f32, most as f32, value as f32);
                let hat = |less, more| {
                    vec![press(less, f32::from(share < 0.25)), press(more, f32::from(share > 0.75))]
                };
                match axis {
                    Axis::ABS_X => vec![lean(GamepadAxis::LeftStickX, 2.0 * share - 1.0)],
                    Axis::ABS_Y => vec![lean(GamepadAxis::LeftStickY, 1.0 - 2.0 * share)],
                    Axis::ABS_HAT0X => hat(DPadLeft, DPadRight),
                    Axis::ABS_HAT0Y => hat(DPadUp, DPadDown),
                    Axis::ABS_BRAKE => vec![press(LeftTrigger2, share)],
                    Axis::ABS_GAS => vec![press(RightTrigger2, share)],
                    // On a pad that has those two, these are its right stick.
                    Axis::ABS_Z | Axis::ABS_RZ if self.ranges.iter().all(|it| it.0 != Axis::ABS_GAS) => {
                        vec![press(if axis == Axis::ABS_Z { LeftTrigger2 } else { RightTrigger2 }, share)]
                    }
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        }
    }

    fn button(&self, key: Key) -> Option<GamepadButton> {
        use GamepadButton::*;
        let [north, west] = if self.goes_by_place { [North, West] } else { [West, North] };
        let has_axes = self.ranges.iter().any(|it| [Axis::ABS_Z, Axis::ABS_GAS].contains(&it.0));
        Some(match key {
            Key::BTN_SOUTH => South,
            Key::BTN_EAST => East,
            Key::BTN_NORTH => north,
            Key::BTN_WEST => west,
            Key::BTN_TL => LeftTrigger,
            Key::BTN_TR => RightTrigger,
            // A trigger that is told both ways would be pressed twice.
            Key::BTN_TL2 if !has_axes => LeftTrigger2,
            Key::BTN_TR2 if !has_axes => RightTrigger2,
            Key::BTN_SELECT => Select,
            Key::BTN_START => Start,
            Key::BTN_THUMBL => LeftThumb,
            Key::BTN_THUMBR => RightThumb,
            Key::BTN_DPAD_UP => DPadUp,
            Key::BTN_DPAD_DOWN => DPadDown,
            Key::BTN_DPAD_LEFT => DPadLeft,
            Key::BTN_DPAD_RIGHT => DPadRight,
            _ => return None,
        })
    }
}

#[test]
fn the_kernels_events_for_an_xbox_pad_become_bevys() {
    use evdev::EventType;
    let ranges = vec![(Axis::ABS_Y, -32768, 32767), (Axis::ABS_Z, 0, 255), (Axis::ABS_HAT0X, -1, 1)];
    let (wiring, pad) = (Wiring { goes_by_place: false, ranges }, Entity::PLACEHOLDER);
    let key = |key: Key| wiring.translate(pad, InputEvent::new(EventType::KEY.0, key.0, 1));
    let axis =
        |axis: Axis, value| wiring.translate(pad, InputEvent::new(EventType::ABSOLUTE.0, axis.0, value));
    let press = |button, value| RawGamepadEvent::from(RawGamepadButtonChangedEvent::new(pad, button, value));

    assert_eq!(key(Key::BTN_NORTH), [press(GamepadButton::West, 1.0)]);
    assert_eq!(
        (axis(Axis::ABS_Z, 255), key(Key::BTN_TL2)),
        (vec![press(GamepadButton::LeftTrigger2, 1.0)], vec![])
    );
    assert_eq!(
        axis(Axis::ABS_HAT0X, 1),
        [press(GamepadButton::DPadLeft, 0.0), press(GamepadButton::DPadRight, 1.0)]
    );
    assert_eq!(
        axis(Axis::ABS_Y, -32768),
        [RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickY, 1.0).into()]
    );
}
