//! What a pad's keys and axes mean. Pads differ, so that comes from the community's list for SDL.
//!
//! A line of the list is a pad's id, its name, and then pairs such as `a:b0`, `lefty:a1` and
//! `dpup:h0.1`: a control, and the button, axis or hat that works it, numbered as SDL numbers them.

use std::ops::Range;

use bevy::input::gamepad::{GamepadAxis, GamepadButton, GamepadInput};
use bevy::math::FloatExt;
use evdev::{AbsoluteAxisCode as Axis, KeyCode as Key};

use super::tracker::RawState;

pub(super) const MAPPINGS: &str = include_str!("gamecontrollerdb.txt");
/// The codes of a joystick's and a gamepad's buttons. A pad's touchpad and motion sensors share its id, but have none.
const PAD_KEYS: Range<u16> = 0x120..0x140;
/// Their drivers report the upper and left buttons by place. The rest go by an Xbox pad's letters.
const SONY_AND_NINTENDO: [u16; 2] = [0x054c, 0x057e];

/// What the kernel says of a device.
pub(super) struct Hardware {
    /// Bus, vendor, product and version.
    pub id: [u16; 4],
    /// In order of code, as the axes are.
    pub keys: Vec<u16>,
    pub axes: Vec<AxisRange>,
}

#[derive(Clone, Copy)]
pub(super) struct AxisRange {
    pub code: u16,
    pub least: i32,
    pub most: i32,
    /// Whether the driver gives it a fuzz, a flat or a resolution, as it does an analogue axis.
    pub is_filtered: bool,
}

/// Something that reads from 0 to 1.
#[derive(Clone, Copy)]
enum Source {
    Key(u16),
    /// It reads 0 and 1 at these points of the axis, which runs from -1 to 1.
    Axis(AxisRange, [f32; 2]),
}

/// As its source goes from 0 to 1, the control goes over the span. Two may share one control.
struct Binding {
    control: GamepadInput,
    span: [f32; 2],
    source: Source,
}

pub(super) struct PadLayout(Vec<Binding>);

impl PadLayout {
    /// `None` for a device that is no gamepad. `own_mappings` come before the list.
    pub fn of(hardware: &Hardware, own_mappings: &str) -> Option<Self> {
        if !hardware.keys.iter().any(|key| PAD_KEYS.contains(key)) {
            return None;
        }
        let Some(line) = find_line(hardware.id, own_mappings).or_else(|| find_line(hardware.id, MAPPINGS))
        else {
            return hardware.standard_layout();
        };
        let pairs = line.split(',').skip(2).filter_map(|pair| pair.split_once(':'));
        Some(Self(pairs.filter_map(|(name, source)| bind(name, hardware.source(source)?)).collect()))
    }

    /// Each control once, always in the same order.
    pub fn read(&self, raw: &RawState) -> Vec<(GamepadInput, f32)> {
        let mut values: Vec<(GamepadInput, f32)> = Vec::new();
        for binding in &self.0 {
            let value = binding.span[0].lerp(binding.span[1], binding.source.read(raw));
            match values.iter_mut().find(|(control, _)| *control == binding.control) {
                Some((_, sum)) => *sum += value,
                None => values.push((binding.control, value)),
            }
        }
        values
    }
}

impl Source {
    fn read(self, raw: &RawState) -> f32 {
        match self {
            Source::Key(code) => f32::from(raw.pressed.contains(&code)),
            Source::Axis(range, [zero, one]) => {
                let share =
                    |&value: &i32| f32::inverse_lerp(range.least as f32, range.most as f32, value as f32);
                let position = raw.axes.get(&range.code).map_or(0.0, |value| 2.0 * share(value) - 1.0);
                f32::inverse_lerp(zero, one, position).clamp(0.0, 1.0)
            }
        }
    }
}

/// The id is eight little-endian words: bus, a checksum, vendor, 0, product, 0, version, and 0 for the kernel's driver.
pub(super) fn id_of(line: &str) -> Option<[u16; 4]> {
    let word =
        |place: usize| Some(u16::from_str_radix(line.get(4 * place..4 * place + 4)?, 16).ok()?.swap_bytes());
    (word(7)? == 0).then_some([word(0)?, word(2)?, word(4)?, word(6)?])
}

/// The line for this model whose version is nearest.
fn find_line(id: [u16; 4], mappings: &str) -> Option<&str> {
    let listed = mappings.lines().filter_map(|line| Some((id_of(line)?, line)));
    let same_model = listed.filter(|(other, _)| other[..3] == id[..3]);
    same_model.min_by_key(|(other, _)| other[3].abs_diff(id[3])).map(|(_, line)| line)
}

/// `None` for a control that the game does not use.
fn bind(name: &str, source: Source) -> Option<Binding> {
    use GamepadButton::*;
    let stick = |axis, span| Some(Binding { control: GamepadInput::Axis(axis), span, source });
    let button = match name {
        // SDL's y points down, and Bevy's up.
        "leftx" => return stick(GamepadAxis::LeftStickX, [-1.0, 1.0]),
        "lefty" => return stick(GamepadAxis::LeftStickY, [1.0, -1.0]),
        "+leftx" => return stick(GamepadAxis::LeftStickX, [0.0, 1.0]),
        "-leftx" => return stick(GamepadAxis::LeftStickX, [0.0, -1.0]),
        "+lefty" => return stick(GamepadAxis::LeftStickY, [0.0, -1.0]),
        "-lefty" => return stick(GamepadAxis::LeftStickY, [0.0, 1.0]),
        "a" => South,
        "b" => East,
        "x" => West,
        "y" => North,
        "back" => Select,
        "start" => Start,
        "leftshoulder" => LeftTrigger,
        "rightshoulder" => RightTrigger,
        "lefttrigger" => LeftTrigger2,
        "righttrigger" => RightTrigger2,
        "leftstick" => LeftThumb,
        "rightstick" => RightThumb,
        "dpup" => DPadUp,
        "dpdown" => DPadDown,
        "dpleft" => DPadLeft,
        "dpright" => DPadRight,
        _ => return None,
    };
    Some(Binding { control: GamepadInput::Button(button), span: [0.0, 1.0], source })
}

impl Hardware {
    fn axis(&self, code: u16) -> Option<AxisRange> {
        self.axes.iter().copied().find(|axis| axis.code == code && axis.least < axis.most)
    }

    /// The code of each hat's first axis. Some pads use those codes for analogue axes, which are no hats.
    fn hats(&self) -> Vec<u16> {
        let is_hat = |&first: &u16| {
            let pair: Vec<AxisRange> =
                [first, first + 1].into_iter().filter_map(|code| self.axis(code)).collect();
            let is_digital = pair.iter().all(|axis| (axis.least, axis.most) == (-1, 1));
            !pair.is_empty() && (is_digital || pair.iter().all(|axis| !axis.is_filtered))
        };
        (Axis::ABS_HAT0X.0..=Axis::ABS_HAT3X.0).step_by(2).filter(is_hat).collect()
    }

    /// Reads the right-hand side of a pair.
    fn source(&self, text: &str) -> Option<Source> {
        if let Some(number) = text.strip_prefix('b') {
            let (low, high): (Vec<u16>, Vec<u16>) = self.keys.iter().partition(|&&key| key < PAD_KEYS.start);
            return high.into_iter().chain(low).nth(number.parse().ok()?).map(Source::Key);
        }
        if let Some((number, way)) = text.strip_prefix('h').and_then(|hat| hat.split_once('.')) {
            let first = *self.hats().get(number.parse::<usize>().ok()?)?;
            let (code, end) = match way {
                "1" => (first + 1, -1.0),
                "2" => (first, 1.0),
                "4" => (first + 1, 1.0),
                _ => (first, -1.0),
            };
            return Some(Source::Axis(self.axis(code)?, [0.0, end]));
        }
        let (half, number) = text.trim_end_matches('~').split_once('a')?;
        let mut ends = match half {
            "+" => [0.0, 1.0],
            "-" => [0.0, -1.0],
            _ => [-1.0, 1.0],
        };
        if text.ends_with('~') {
            ends.reverse();
        }
        let hats = self.hats();
        let axis =
            self.axes.iter().filter(|axis| !hats.contains(&(axis.code & !1))).nth(number.parse().ok()?)?;
        Some(Source::Axis(self.axis(axis.code)?, ends))
    }

    /// For a pad that is not in the list: what the kernel's specification of gamepads says.
    fn standard_layout(&self) -> Option<PadLayout> {
        let key = |key: Key| self.keys.contains(&key.0).then_some(Source::Key(key.0));
        let whole = |axis: Axis| Some(Source::Axis(self.axis(axis.0)?, [-1.0, 1.0]));
        let half = |axis: Axis, end| Some(Source::Axis(self.axis(axis.0)?, [0.0, end]));
        // Z and RZ may be triggers only on a pad whose right stick is known to be elsewhere.
        let spare = |axis: Axis| whole(Axis::ABS_RX).and(whole(Axis::ABS_RY)).and(whole(axis));
        let (upper, left) = if SONY_AND_NINTENDO.contains(&self.id[1]) {
            (Key::BTN_NORTH, Key::BTN_WEST)
        } else {
            (Key::BTN_WEST, Key::BTN_NORTH)
        };
        let sources = [
            ("a", Some(key(Key::BTN_SOUTH)?)),
            ("b", key(Key::BTN_EAST)),
            ("x", key(left)),
            ("y", key(upper)),
            ("back", key(Key::BTN_SELECT)),
            ("start", key(Key::BTN_START)),
            ("leftshoulder", key(Key::BTN_TL)),
            ("rightshoulder", key(Key::BTN_TR)),
            (
                "lefttrigger",
                key(Key::BTN_TL2)
                    .or(whole(Axis::ABS_HAT2Y))
                    .or(whole(Axis::ABS_BRAKE))
                    .or(spare(Axis::ABS_Z)),
            ),
            (
                "righttrigger",
                key(Key::BTN_TR2).or(whole(Axis::ABS_HAT2X)).or(whole(Axis::ABS_GAS)).or(spare(Axis::ABS_RZ)),
            ),
            ("leftstick", key(Key::BTN_THUMBL)),
            ("rightstick", key(Key::BTN_THUMBR)),
            ("leftx", whole(Axis::ABS_X)),
            ("lefty", whole(Axis::ABS_Y)),
            ("dpup", key(Key::BTN_DPAD_UP).or(half(Axis::ABS_HAT0Y, -1.0))),
            ("dpdown", key(Key::BTN_DPAD_DOWN).or(half(Axis::ABS_HAT0Y, 1.0))),
            ("dpleft", key(Key::BTN_DPAD_LEFT).or(half(Axis::ABS_HAT0X, -1.0))),
            ("dpright", key(Key::BTN_DPAD_RIGHT).or(half(Axis::ABS_HAT0X, 1.0))),
        ];
        Some(PadLayout(sources.into_iter().filter_map(|(name, source)| bind(name, source?)).collect()))
    }
}
