//! The banner that shows a fault in the rules or the art.

use bevy::prelude::*;

use super::line::Line;
use super::panel::{Lines, column};
use crate::window::aids::Aids;
use crate::window::level::sidebar_width;
use crate::window::schedule::Frame;
use crate::window::screen::Mode;
use crate::window::storage::FileFault;
use crate::window::theme;

const MOST_FAULTS_SHOWN: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let changed =
        resource_changed::<FileFault>.or_eager(resource_changed::<Aids>).or_eager(state_changed::<Mode>);
    app.add_systems(Startup, spawn_banner)
        .add_systems(Update, show_fault.run_if(changed).in_set(Frame::Draw));
}

#[derive(Component)]
struct Banner;

fn spawn_banner(mut commands: Commands) {
    let node = Node { left: px(0), top: px(0), ..column(8.0) };
    commands.spawn((Banner, node, Lines::default(), GlobalZIndex(2), BackgroundColor(theme::ALARM)));
}

fn show_fault(
    fault: Res<FileFault>,
    mode: Res<State<Mode>>,
    aids: Res<Aids>,
    banner: Single<(&mut Node, &mut Lines), With<Banner>>,
) {
    let (mut node, mut lines) = banner.into_inner();
    node.display = if fault.first().is_some() { Display::Flex } else { Display::None };
    node.right = px(sidebar_width(*mode.get(), &aids));
    let Some(faults) = fault.first().map(ToString::to_string) else { return };
    let heading = Line::new("A file has a fault. The last good ones are still in force.", theme::ACCENT);
    let faults = faults.lines().take(MOST_FAULTS_SHOWN).map(Line::plain);
    lines.set_if_neq(Lines([heading].into_iter().chain(faults).collect()));
}
