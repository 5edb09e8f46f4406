//! A kind's state machine, drawn from one state: an arrow for each way out of it, under the condition that takes it.
//! The other states stand below, and a click draws it from one of those.

use std::sync::Arc;

use bevy::prelude::*;

use super::{WIDTH, colour_of, label, placed};
use crate::rules::{Exit, Kind, State};
use crate::window::input::MenuItem;
use crate::window::theme;
use crate::world::Mind;

const BOX: Vec2 = Vec2::new(84.0, 16.0);
const PITCH: f32 = 18.0;
const BOXES_A_ROW: usize = 4;
/// Where the arrows leave the line that runs down from the first box.
const STEM: f32 = 8.0;
const MOST_ARROWS: usize = 6;
const MOST_OTHERS: usize = 16;
const LONGEST_LABEL: usize = 33;

#[derive(Clone, PartialEq)]
pub(crate) struct Graph {
    from: StateBox,
    /// Each with its condition.
    arrows: Vec<(String, StateBox)>,
    others: Vec<StateBox>,
}

#[derive(Clone, PartialEq)]
struct StateBox {
    name: String,
    colour: Color,
    /// The monster is in this state.
    is_present: bool,
}

impl Graph {
    /// Of a state with many ways out, the monster's own are kept first, and those that leave every state last.
    pub fn of(kind: &Kind, mind: &Mind, viewed: &State) -> Self {
        let present = &kind.state(mind.state).name;
        let boxed = |state: &State| StateBox {
            name: state.name.clone(),
            colour: colour_of(kind, &state.name),
            is_present: state.name == *present,
        };
        // One with no condition always fires, so those after it never do.
        let live = viewed
            .exits
            .iter()
            .position(|exit| exit.when.is_empty())
            .map_or(viewed.exits.len(), |last| last + 1);
        let mut exits = Vec::from_iter(
            viewed.exits[..live].iter().filter(|exit| kind.state(exit.to).name != viewed.name),
        );
        let has = |state: &&State, exit| state.exits.iter().any(|other| Arc::ptr_eq(other, exit));
        exits.sort_by_key(|exit| {
            (exit.number.is_none(), kind.states.iter().filter(|state| has(state, exit)).count())
        });
        let mut arrows: Vec<(String, StateBox)> = Vec::new();
        for exit in exits {
            let to = boxed(kind.state(exit.to));
            if arrows.len() < MOST_ARROWS && arrows.iter().all(|(_, other)| *other != to) {
                arrows.push((condition(exit), to));
            }
        }
        let from = boxed(viewed);
        let is_left = |state: &StateBox| *state != from && arrows.iter().all(|(_, other)| other != state);
        let others = kind.own_states().iter().map(boxed).filter(is_left).take(MOST_OTHERS).collect();
        Self { from, arrows, others }
    }

    pub fn spawn(&self, row: &mut ChildSpawnerCommands) {
        let top = |row: usize| row as f32 * PITCH + 2.0;
        let below = 1 + self.arrows.len();
        let height = top(below + self.others.len().div_ceil(BOXES_A_ROW)) + 4.0;
        let line = |corner: Vec2, size: Vec2| (placed(corner, size), BackgroundColor(theme::COOL));
        row.spawn(Node { width: px(WIDTH), height: px(height), flex_shrink: 0.0, ..default() })
            .with_children(|graph| {
                self.from.spawn(graph, Vec2::new(0.0, top(0)), theme::COOL);
                let length = WIDTH - BOX.x - STEM;
                for ((condition, to), row) in self.arrows.iter().zip(1..) {
                    let shaft = Vec2::new(STEM, top(row) + BOX.y - 2.0);
                    graph.spawn(line(shaft - Vec2::Y * PITCH, Vec2::new(1.0, PITCH)));
                    graph.spawn(line(shaft, Vec2::new(length, 1.0)));
                    for barb in 1..=3 {
                        let reach = barb as f32;
                        graph.spawn(line(
                            shaft + Vec2::new(length - 2.0 * reach - 1.0, -reach),
                            Vec2::new(2.0, 2.0 * reach + 1.0),
                        ));
                    }
                    let words = placed(Vec2::new(STEM + 5.0, top(row) - 1.0), Vec2::new(length, BOX.y));
                    graph.spawn((words, children![label(condition, theme::DIM)]));
                    to.spawn(graph, Vec2::new(WIDTH - BOX.x, top(row)), Color::NONE);
                }
                let across = (WIDTH - BOX.x) / (BOXES_A_ROW - 1) as f32;
                for (place, state) in self.others.iter().enumerate() {
                    let corner = Vec2::new(
                        (place % BOXES_A_ROW) as f32 * across,
                        top(below + place / BOXES_A_ROW) + 2.0,
                    );
                    state.spawn(graph, corner, Color::NONE);
                }
            });
    }
}

impl StateBox {
    fn spawn(&self, graph: &mut ChildSpawnerCommands, corner: Vec2, rim: Color) {
        let (mark, ink) = if self.is_present { ("●", theme::ACCENT) } else { (" ", theme::TEXT) };
        graph.spawn((
            (Button, MenuItem::View(self.name.clone())),
            placed(corner, BOX),
            BackgroundColor(self.colour),
            Outline::new(px(1.5), px(0), rim),
            children![label(format!("{mark}{:.10}", self.name), ink)],
        ));
    }
}

fn condition(exit: &Exit) -> String {
    let whole = Vec::from_iter(exit.when.iter().map(|it| format!("{it:?}").replace('"', ""))).join(", ");
    match whole.chars().count() {
        0 => "otherwise".into(),
        1..=LONGEST_LABEL => whole,
        _ => whole.chars().take(LONGEST_LABEL - 1).chain(['…']).collect(),
    }
}
