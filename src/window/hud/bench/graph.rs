//! A kind's state machine, drawn: states in two columns, and transitions across the gap.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{WIDTH, colour_of, label, placed};
use crate::rules::{Kind, State, StateId};
use crate::window::input::MenuItem;
use crate::window::theme;
use crate::world::Mind;

const BOX: Vec2 = Vec2::new(108.0, 16.0);
const PITCH: f32 = 18.0;
const MOST_STATES: usize = 20;

#[derive(Clone, PartialEq)]
pub(crate) struct Graph {
    states: Vec<(String, Color)>,
    /// These are places in `states`.
    present: usize,
    viewed: usize,
    edges: BTreeSet<(usize, usize)>,
    last: Option<(usize, usize)>,
}

impl Graph {
    /// Of a larger machine it keeps what lies round the viewed state.
    pub fn of(kind: &Kind, mind: &Mind, viewed: &State) -> Self {
        let viewed_id = kind.state_named(&viewed.name).unwrap_or(mind.state);
        let near = [mind.state, viewed_id].into_iter().chain(mind.entered.map(|it| it.0));
        let all = near
            .chain(viewed.exits.iter().map(|it| it.to))
            .chain((0..kind.own_states().len() as u16).map(StateId));
        let mut shown = BTreeSet::new();
        for id in all {
            shown.extend((shown.len() < MOST_STATES).then_some(id));
        }
        let place = |id: StateId| shown.iter().position(|&other| other == id);
        let exits =
            shown.iter().flat_map(|&from| kind.state(from).exits.iter().map(move |exit| (from, exit.to)));
        let name = |&id: &StateId| (kind.state(id).name.clone(), colour_of(kind, &kind.state(id).name));
        Self {
            states: shown.iter().map(name).collect(),
            present: place(mind.state).unwrap_or_default(),
            viewed: place(viewed_id).unwrap_or_default(),
            edges: exits
                .filter_map(|(from, to)| place(from).zip(place(to)))
                .filter(|(from, to)| from != to)
                .collect(),
            last: mind.entered.and_then(|(from, _)| place(from).zip(place(mind.state))),
        }
    }

    fn corner(place: usize) -> Vec2 {
        Vec2::new((place % 2) as f32 * (WIDTH - BOX.x), (place / 2) as f32 * PITCH + 2.0)
    }

    /// The middle of its inner side.
    fn anchor(place: usize) -> Vec2 {
        Self::corner(place) + Vec2::new(if place.is_multiple_of(2) { BOX.x } else { 0.0 }, BOX.y / 2.0)
    }

    pub fn spawn(&self, row: &mut ChildSpawnerCommands) {
        let height = self.states.len().div_ceil(2) as f32 * PITCH + 6.0;
        row.spawn(Node { width: px(WIDTH), height: px(height), flex_shrink: 0.0, ..default() })
            .with_children(|graph| {
                let (onward, rest): (Vec<_>, Vec<_>) =
                    self.edges.iter().partition(|(from, _)| *from == self.viewed);
                for edge in rest {
                    Self::edge(graph, edge, 1.0, theme::RAISED, false);
                }
                for edge in onward {
                    Self::edge(graph, edge, 1.0, theme::COOL, true);
                }
                if let Some(edge) = self.last {
                    Self::edge(graph, edge, 2.5, theme::ACCENT, true);
                }
                for (place, (name, colour)) in self.states.iter().enumerate() {
                    let (mark, ink) =
                        if place == self.present { ("●", theme::ACCENT) } else { (" ", theme::TEXT) };
                    let rim = [(self.present, theme::ACCENT), (self.viewed, theme::COOL)]
                        .into_iter()
                        .find(|it| it.0 == place);
                    graph.spawn((
                        (Button, MenuItem::View(name.clone())),
                        placed(Self::corner(place), BOX),
                        BackgroundColor(*colour),
                        Outline::new(px(1.5), px(0), rim.map_or(Color::NONE, |it| it.1)),
                        children![label(format!("{mark}{name:.13}"), ink)],
                    ));
                }
            });
    }

    /// One between two states of a column bends out into the gap.
    fn edge(
        graph: &mut ChildSpawnerCommands,
        (from, to): (usize, usize),
        width: f32,
        colour: Color,
        has_head: bool,
    ) {
        let (start, end) = (Self::anchor(from), Self::anchor(to));
        let bulge = if start.x == end.x {
            (16.0 + (start.y - end.y).abs() / 3.0).copysign(WIDTH / 2.0 - start.x)
        } else {
            0.0
        };
        let bend = start.midpoint(end) + Vec2::X * bulge;
        let barb = |turn: f32| (end, end + Rot2::radians(turn) * (bend - end).normalize() * 8.0);
        let head = if has_head { vec![barb(0.45), barb(-0.45)] } else { Vec::new() };
        for (a, b) in [(start, bend), (bend, end)].into_iter().chain(head) {
            let size = Vec2::new(a.distance(b), width);
            let turned = UiTransform::from_rotation(Rot2::radians((b - a).to_angle()));
            graph.spawn((placed(a.midpoint(b) - size / 2.0, size), turned, BackgroundColor(colour)));
        }
    }
}
