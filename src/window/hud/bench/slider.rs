//! One of Bevy's sliders, for one of a kind's numbers. Its row does not change as it moves, or
//! the drag would end with the row.

use bevy::prelude::*;
use bevy::ui_widgets::{
    Slider, SliderOrientation, SliderRange, SliderThumb, SliderValue, TrackClick, ValueChange,
};

use super::{label, placed};
use crate::rules::Dial;
use crate::window::run::{CurrentGame, NewGameSetup};
use crate::window::sandbox::{Dragged, SetDial, Tuning};
use crate::window::schedule::Frame;
use crate::window::theme;

const SIZE: Vec2 = Vec2::new(132.0, 16.0);
const THUMB: Vec2 = Vec2::new(8.0, 12.0);
const FIGURE_WIDTH: f32 = 38.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_drag).add_systems(Update, show_values.after(Frame::Build));
}

#[derive(Component, Clone, PartialEq)]
pub(crate) struct DialSlider {
    kind: String,
    dial: String,
    span: (f64, f64),
    /// Where the value in the file lies.
    filed: f64,
}

/// The slider's value, in figures.
#[derive(Component)]
struct Figure(Entity);

impl DialSlider {
    /// `filed` is the number as the files have it.
    pub fn of(kind: &str, filed: &Dial) -> Self {
        Self {
            kind: kind.into(),
            dial: filed.name.clone(),
            span: filed.span(),
            filed: filed.place_of(filed.value),
        }
    }

    fn range(&self) -> SliderRange {
        SliderRange::new(self.span.0 as f32, self.span.1 as f32)
    }

    /// Of the thumb's left edge.
    fn offset(&self, place: f64) -> f32 {
        self.range().thumb_position(place as f32).clamp(0.0, 1.0) * (SIZE.x - THUMB.x)
    }

    pub fn spawn(&self, row: &mut ChildSpawnerCommands) {
        let part = |corner, size, colour| (placed(corner, size), BackgroundColor(colour), Pickable::IGNORE);
        let slider = row.spawn((
            self.clone(),
            Slider { track_click: TrackClick::Snap, orientation: SliderOrientation::Horizontal },
            self.range(),
            Outline::new(px(1), px(0), Color::NONE),
            Node { width: px(SIZE.x), height: px(SIZE.y), flex_shrink: 0.0, ..default() },
            children![
                part(Vec2::new(0.0, 6.0), Vec2::new(SIZE.x, 4.0), theme::RAISED),
                part(Vec2::new(self.offset(self.filed) + 3.0, 3.0), Vec2::new(2.0, 10.0), theme::DIM),
                (SliderThumb, placed(Vec2::new(0.0, 2.0), THUMB), BackgroundColor(theme::TEXT)),
            ],
        ));
        let figure = Figure(slider.id());
        row.spawn((
            figure,
            label("", theme::TEXT),
            Node { width: px(FIGURE_WIDTH), flex_shrink: 0.0, ..default() },
        ));
    }
}

fn note_drag(
    change: On<ValueChange<f32>>,
    sliders: Query<&DialSlider>,
    setup: Res<NewGameSetup>,
    mut dragged: ResMut<Dragged>,
    mut commands: Commands,
) {
    let Ok(DialSlider { kind, dial, .. }) = sliders.get(change.source) else { return };
    let to = setup.rules.0.dial(kind, dial).map(|filed| filed.at_place(change.value.into()));
    dragged.0 = to.map(|to| SetDial { kind: kind.clone(), dial: dial.clone(), to });
    // A drag that follows a click in the same frame starts from here.
    commands.entity(change.source).try_insert(SliderValue(change.value));
}

fn show_values(
    game: Res<CurrentGame>,
    tuning: Res<Tuning>,
    mut sliders: Query<(&DialSlider, &SliderValue, &Children, &mut Outline)>,
    mut figures: Query<(&Figure, &mut Text, &mut TextColor)>,
    mut thumbs: Query<(&mut Node, &mut BackgroundColor), With<SliderThumb>>,
    mut commands: Commands,
) {
    for (&Figure(entity), mut text, mut ink) in &mut figures {
        let Ok((slider, held, parts, rim)) = sliders.get_mut(entity) else { continue };
        let is_chosen = tuning.chosen.as_ref() == Some(&slider.dial);
        rim.map_unchanged(|rim| &mut rim.color).set_if_neq(if is_chosen {
            theme::ACCENT
        } else {
            Color::NONE
        });
        let Some(dial) = game.view().rule_set().dial(&slider.kind, &slider.dial) else { continue };
        let place = dial.place_of(dial.value);
        let colour = if place == slider.filed { theme::TEXT } else { theme::ACCENT };
        if held.0 != place as f32 {
            commands.entity(entity).try_insert(SliderValue(place as f32));
        }
        text.set_if_neq(Text::new(dial.written(dial.value)));
        ink.set_if_neq(TextColor(colour));
        if let Some((node, mut fill)) = thumbs.iter_many_mut(parts).fetch_next() {
            node.map_unchanged(|node| &mut node.left).set_if_neq(px(slider.offset(place)));
            fill.set_if_neq(BackgroundColor(colour));
        }
    }
}
