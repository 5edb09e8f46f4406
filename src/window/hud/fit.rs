//! How a list's rows fit the room that Bevy's layout gave it. A row shows whole, or not at all.

use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::ui::UiSystems;

/// Layout rounds to whole pixels.
const SLACK: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        measure_rows.after(UiSystems::Layout).before(VisibilitySystems::VisibilityPropagate),
    );
}

/// In the interface's pixels, as of the last frame. It has no rows until it has been laid out.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Fit {
    pub heights: Vec<f32>,
    pub room: f32,
}

impl Fit {
    fn fitting<'a>(&self, heights: impl Iterator<Item = &'a f32>) -> usize {
        let mut left = self.room + SLACK;
        let fits = |height: &&f32| {
            left -= **height;
            left >= 0.0
        };
        heights.take_while(fits).count()
    }

    /// How many rows show when it is not scrolled.
    pub fn shown(&self) -> usize {
        self.fitting(self.heights.iter())
    }

    /// Of the first `rows` together.
    pub fn height_of(&self, rows: usize) -> f32 {
        self.heights.iter().take(rows).sum()
    }

    /// The earliest row to scroll to from which `row` shows.
    pub fn first_to_show(&self, row: usize) -> usize {
        let end = self.heights.len().min(row.saturating_add(1));
        end.saturating_sub(self.fitting(self.heights[..end].iter().rev()).max(1))
    }

    /// The first row that shows when it is scrolled to its end.
    pub fn last_scroll(&self) -> usize {
        self.first_to_show(usize::MAX)
    }
}

fn measure_rows(
    mut lists: Query<(&Node, &ComputedNode, Option<&Children>, &mut Fit)>,
    mut rows: Query<(&ComputedNode, &mut Visibility)>,
) {
    for (node, list, children, mut fit) in &mut lists {
        // Tiles that stand side by side all show.
        let children = children.filter(|_| node.flex_direction == FlexDirection::Column);
        let scale = list.inverse_scale_factor;
        let (room, mut top, mut heights) = (list.size.y * scale, -list.scroll_position.y * scale, Vec::new());
        let mut rows = rows.iter_many_mut(children.into_iter().flatten());
        while let Some((row, mut visibility)) = rows.fetch_next() {
            let height = row.size.y * scale;
            // One that is taller than the list can only be cut.
            let shows = top >= -SLACK - scale && (top + height <= room + SLACK + scale || top <= SLACK);
            visibility.set_if_neq(if shows { Visibility::Inherited } else { Visibility::Hidden });
            heights.push(height);
            top += height;
        }
        fit.set_if_neq(Fit { heights, room });
    }
}

#[test]
fn a_list_scrolls_by_whole_rows_of_any_height() {
    let fit = Fit { heights: vec![10.0, 30.0, 10.0, 10.0, 60.0, 10.0], room: 40.0 };
    assert_eq!(fit.shown(), 2);
    assert_eq!([0, 1, 2, 3, 4].map(|row| fit.first_to_show(row)), [0, 0, 1, 2, 4]);
    assert_eq!((fit.last_scroll(), Fit::default().last_scroll()), (5, 0));
}
