//! The sandbox's panel for tuning: the state machine, its timeline, the scenes and the sliders.

mod graph;
mod slider;
mod strip;

use bevy::prelude::*;
use bevy::text::LineHeight;
use graph::Graph;
use slider::DialSlider;
use strip::Strip;

use super::data::HudData;
use super::line::{Insert, Line};
use crate::rules::{Kind, State};
use crate::window::input::{Command, MenuItem};
use crate::window::sandbox::{Row, rows};
use crate::window::storage::Scene;
use crate::window::theme;

/// The panel's, inside its margins.
const WIDTH: f32 = 356.0;
const MOST_SCENES_LISTED: usize = 3;
/// More than the tallest panel shows.
const MOST_ROWS: usize = 80;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(slider::plugin);
}

#[derive(Clone, PartialEq)]
pub(crate) enum Widget {
    Slider(DialSlider),
    Graph(Graph),
    Strip(Strip),
}

impl Widget {
    pub(super) fn spawn(&self, row: &mut ChildSpawnerCommands) {
        match self {
            Widget::Slider(slider) => slider.spawn(row),
            Widget::Graph(graph) => graph.spawn(row),
            Widget::Strip(strip) => strip.spawn(row),
        }
    }
}

fn label(text: impl Into<String>, colour: Color) -> impl Bundle {
    let font = TextFont::from_font_size(theme::SMALL_FONT_SIZE);
    (
        Text::new(text),
        font,
        LineHeight::Px(theme::SMALL_LINE_HEIGHT),
        TextColor(colour),
        TextLayout::no_wrap(),
    )
}

fn placed(corner: Vec2, size: Vec2) -> Node {
    let [left, top, width, height] = [corner.x, corner.y, size.x, size.y].map(px);
    Node { position_type: PositionType::Absolute, left, top, width, height, ..default() }
}

/// The same on the graph and on the timeline. Neighbours in the list lie far apart in hue.
fn colour_of(kind: &Kind, state: &str) -> Color {
    let place = kind.states.iter().position(|it| it.name == state).unwrap_or_default();
    Color::oklch(0.48, 0.1, (250.0 + place as f32 * 137.5) % 360.0)
}

fn button(hud: &HudData, command: Command, text: impl ToString, colour: Color) -> Line {
    let key = Line::new(format!("{} ", hud.bindings.key(command)), theme::ACCENT);
    key.then(text, colour).table().on_click(MenuItem::Command(command))
}

/// `None` unless the panel is open on a monster.
pub(super) fn bench(hud: &HudData) -> Option<Vec<Line>> {
    if !hud.tuning.is_open {
        return None;
    }
    let (sandbox, run) = (hud.sandbox()?, hud.game.view());
    let ((kind, viewed), id) = (hud.tuning.subject(run, &hud.aids)?, hud.aids.monster()?);
    let (mind, widget) = (run.creature(id)?.mind, |widget| Line::default().insert(Insert::Widget(widget)));
    let is_in_it = kind.state(mind.state).name == viewed.name;
    let force = if mind.is_forced && is_in_it {
        format!("{} {} is held in {}: let it go", kind.name, id.0, viewed.name)
    } else {
        format!("hold {} {} in {}", kind.name, id.0, viewed.name)
    };
    let mut lines = vec![
        widget(Widget::Graph(Graph::of(kind, mind, viewed))),
        Line::dim("Its states so far. Click to go back.").table(),
        widget(Widget::Strip(Strip::of(&sandbox.timeline, id, kind))),
        button(hud, Command::Force, force, if mind.is_forced { theme::COOL } else { theme::DIM }),
    ];
    lines.extend(scenes(hud));
    let rows = rows(kind, viewed);
    let scrolled = hud.aids.scroll.min(rows.len().saturating_sub(1));
    lines.extend(
        rows.into_iter()
            .skip(scrolled)
            .take(MOST_ROWS)
            .filter_map(|row| line(hud, kind, viewed, is_in_it, row)),
    );
    // Last, because its length varies.
    let why =
        hud.verdicts.scenes.iter().find_map(|it| Some(format!("{}: {}", it.name, it.failure.as_ref()?)));
    lines.extend(why.map(|why| Line::new(why, theme::DANGER).table()));
    Some(lines)
}

fn line(hud: &HudData, kind: &Kind, state: &State, is_in_it: bool, row: Row) -> Option<Line> {
    let line = match row {
        Row::Heading(title) => Line::new(title, theme::ACCENT),
        Row::Exit(place) => {
            match hud.overlay.forecast.account.as_ref().and_then(|it| it.transitions.get(place)) {
                Some(live) if is_in_it => Line::new(live.line().text, theme::tone(live.line().tone)),
                _ => Line::plain(format!(
                    "  {}: {:?}",
                    kind.state(state.exits[place].to).name,
                    state.exits[place].when
                )),
            }
        }
        Row::Dial(place) => {
            let name = &kind.dials[place].name;
            let slider = DialSlider::of(&kind.name, hud.setup.rules.0.dial(&kind.name, name)?);
            let short = match name.rsplit_once(": ") {
                Some((_, short)) if !kind.common_dials.contains(&place) => short,
                _ => name,
            };
            Line::new(format!("    {}", short.trim_start_matches("ability ")), theme::COOL)
                .insert(Insert::Widget(Widget::Slider(slider)))
        }
    };
    Some(line.table())
}

/// It keeps its length as verdicts come in, so that no slider moves from under the pointer.
fn scenes(hud: &HudData) -> Vec<Line> {
    let all = &hud.verdicts.scenes;
    let (failing, stale) =
        (all.iter().filter(|it| it.failure.is_some()).count(), all.iter().any(|it| it.is_stale));
    let summary = match all.len() {
        0 => button(hud, Command::Expect, "marks what should happen, as a scene", theme::DIM),
        count => Line::new(format!("Scenes: {} of {count} pass", count - failing), theme::ACCENT)
            .then(if stale { "  running…" } else { "" }, theme::DIM)
            .table(),
    };
    let listed = all.iter().take(MOST_SCENES_LISTED).map(|it| {
        let (sign, colour) = if it.failure.is_some() { ('✗', theme::DANGER) } else { ('✓', theme::GOOD) };
        let line =
            Line::new(format!("  {sign} {:.44}", it.name), if it.is_stale { theme::DIM } else { colour });
        line.table().on_click(MenuItem::Scene(Some(Scene::at(it.path.clone()))))
    });
    [summary].into_iter().chain(listed).collect()
}
