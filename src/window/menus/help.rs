//! The help screen and the list of commands, which show the bindings in force.

use super::page::{MenuData, Page};
use crate::player::Direction;
use crate::window::hud::{Insert, Line};
use crate::window::icons::Icon;
use crate::window::input::{Command, MenuItem};
use crate::window::screen::Mode;
use crate::window::theme;

pub(super) const COMMANDS: [(Command, &str); 51] = [
    (Command::Explore, "explore"),
    (Command::Stairs, "go to, or take, stairs"),
    (Command::Wait, "wait a turn"),
    (Command::Rest, "rest until healed"),
    (Command::Look, "look"),
    (Command::NextTarget, "next target"),
    (Command::Fight, "fight the nearest foe"),
    (Command::Throw, "throw"),
    (Command::ThrowAgain, "throw the same again"),
    (Command::Shoot, "shoot"),
    (Command::Inventory, "inventory"),
    (Command::Use, "use an item"),
    (Command::CloseDoor, "close a door"),
    (Command::Shove, "shove"),
    (Command::Order, "order allies"),
    (Command::Wares, "boons, or wares"),
    (Command::Confirm, "confirm"),
    (Command::Messages, "messages"),
    (Command::Bestiary, "bestiary"),
    (Command::ZoomIn, "zoom in"),
    (Command::ZoomOut, "zoom out"),
    (Command::Help, "help"),
    (Command::Back, "back out, or pause"),
    (Command::Reveal, "aid: reveal all"),
    (Command::Autoplay, "aid: let a bot play"),
    (Command::NextMap, "aid: next heatmap"),
    (Command::HideMap, "aid: no heatmap"),
    (Command::PreviousMap, "aid: previous heatmap"),
    (Command::Maps, "aid: list the maps"),
    (Command::Explain, "aid: why that step?"),
    (Command::ScrollUp, "scroll the panel up"),
    (Command::ScrollDown, "scroll the panel down"),
    (Command::PlayPause, "sandbox: play, pause"),
    (Command::Rewind, "sandbox: rewind"),
    (Command::RewindFar, "sandbox: rewind far"),
    (Command::Brushes, "sandbox: brush"),
    (Command::SaveLevel, "sandbox: save level"),
    (Command::OtherFuture, "sandbox: other future"),
    (Command::Spectate, "sandbox: no player"),
    (Command::Sliders, "sandbox: sliders"),
    (Command::NextSlider, "sandbox: next slider"),
    (Command::PreviousSlider, "sandbox: slider above"),
    (Command::Raise, "sandbox: raise it"),
    (Command::Lower, "sandbox: lower it"),
    (Command::WriteNumbers, "sandbox: write numbers"),
    (Command::Revert, "sandbox: revert them"),
    (Command::NextState, "sandbox: next state"),
    (Command::Force, "sandbox: force it"),
    (Command::Expect, "sandbox: mark a scene"),
    (Command::Undo, "puzzle: undo"),
    (Command::Hint, "puzzle: hint"),
];

pub(super) const COMPASS: [(Direction, char); 8] = [
    (Direction::North, '↑'),
    (Direction::NorthWest, '↖'),
    (Direction::South, '↓'),
    (Direction::NorthEast, '↗'),
    (Direction::West, '←'),
    (Direction::SouthWest, '↙'),
    (Direction::East, '→'),
    (Direction::SouthEast, '↘'),
];

const MARKS: [(&str, &str); 12] = [
    ("wanting", "Square: what a monster is after now. Red is you."),
    ("dreaming", "Round: it is idle, and this would draw it away."),
    ("surprise", "It is off guard, and your blow will do far more."),
    ("ally", "It is on your side."),
    ("step", "Where it steps next if you stay put: yellow if sure, and white if a guess."),
    ("stays", "It stays where it is."),
    ("waits", "It is slow. It waits a turn, and then takes the grey arrow."),
    ("blow", "Its next blow, and at whom. In a crowd, that is an arrow on red."),
    ("peril", "Step here, and you will be struck."),
    ("reach", "A long weapon reaches here."),
    ("shove", "Where a shove would put it."),
    ("fast", "It is faster than you. A number there is how long it is held."),
];

pub(super) fn commands(data: &MenuData) -> Page {
    let applies = |(command, text): &(Command, &str)| match command {
        Command::Confirm | Command::NextTarget | Command::Back | Command::Undo | Command::Hint => false,
        Command::Rest => !data.game.view().never_mends(),
        Command::PlayPause => data.mode() != Mode::Run,
        Command::Rewind | Command::RewindFar => matches!(data.mode(), Mode::Sandbox | Mode::Replay),
        _ => data.mode() == Mode::Sandbox || !text.starts_with("sandbox"),
    };
    let lines = COMMANDS.into_iter().filter(applies).map(|(command, text)| {
        let key = data.bindings.keys(command).next().unwrap_or_default();
        let line = Line::plain(text.trim_start_matches("sandbox: ")).insert(Insert::Break);
        line.then(key, theme::ACCENT).on_click(MenuItem::Play(command))
    });
    Page::new("Commands", lines)
}

pub(super) fn help(data: &MenuData) -> Page {
    let keys = |command: Command| {
        data.bindings
            .keys(command)
            .collect::<Vec<_>>()
            .join(" ")
            .replace("Numpad", "Num")
            .replace("Shift+", "⇧")
    };
    let hill = "Point at a monster, and the floor becomes the land of its wants. It will roll down to where the land is lowest and lightest. The dashed line is as far as it would notice you.";
    let mut lines = vec![Line::new(hill, theme::ACCENT)];
    lines.extend(MARKS.map(|(name, text)| Line::plain(text).icon(Icon::picture("marks", name))));
    lines.extend([Line::blank(), Line::dim("Step, attack or open a door  |  Run")]);
    lines.extend(data.bindings.on_pad.then(|| Line::dim("Hold LB for the diagonals.")));
    lines.extend(COMPASS.chunks(2).map(|pair| {
        pair.iter().fold(Line::default(), |line, &(way, arrow)| {
            let bound = format!("{}  |  {}", keys(Command::Move(way)), keys(Command::Run(way)));
            line.then(arrow, theme::TEXT).tab(16.0).then(bound, theme::ACCENT).tab(344.0)
        })
    }));
    lines.push(Line::blank());
    let can_rest = data.mode() != Mode::Title && data.game.depth() > 0 && !data.game.view().never_mends();
    let commands =
        Vec::from_iter(COMMANDS.into_iter().filter(|&(command, _)| can_rest || command != Command::Rest));
    lines.extend(commands.chunks(2).map(|pair| {
        pair.iter().fold(Line::default(), |line, &(command, text)| {
            line.then(text, theme::TEXT).tab(220.0).then(keys(command), theme::ACCENT).tab(140.0)
        })
    }));
    let footer = vec![Line::dim("Click to travel or attack. Keys can be changed in Settings.")];
    Page { footer, ..Page::new("Help", lines) }
}
