//! The hill: while a monster is pointed at, or a throw is aimed, the floor becomes the land of its wants.

use bevy::prelude::*;

use super::marks::{Marks, find_marks};
use super::painter::{Layer, Painter, Subject};
use super::relief::Sheet;
use super::shown::ShownLevel;
use super::trails::draw_trail;
use super::{Derived, Viewport};
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::inspect::{Landscape, Longing, Lookahead, Scope, longings};
use crate::player::{Action, deeds, sighting};
use crate::window::pointing::Pointing;
use crate::window::schedule::Frame;
use crate::window::screen::{AimPurpose, Screen};
use crate::window::sprites::texture;
use crate::window::theme;
use crate::world::CreatureId;

/// The land is drawn with about this many pixels to a cell.
const FINENESS: f32 = 24.0;
/// More trails than this would be a tangle.
const MOST_TRAILS: usize = 16;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hill>().init_resource::<Longings>();
    let survey = survey.run_if(resource_changed::<Marks>).after(find_marks);
    app.add_systems(Update, survey.in_set(Derived::Contents));
    app.add_systems(Update, paint_hill.run_if(resource_changed::<Hill>).in_set(Frame::Draw));
}

#[derive(Resource, Default, Deref)]
pub(crate) struct Hill(pub Option<Landscape>);

/// What each monster in view is after, or would be after the throw that is being aimed.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Longings(Vec<(CreatureId, Longing)>);

impl Hill {
    pub fn covers(&self, cell: Cell) -> bool {
        self.0.as_ref().is_some_and(|land| land.height(cell).is_some())
    }
}

impl Longings {
    pub fn of(&self, id: CreatureId) -> Option<Longing> {
        self.0.iter().find(|(other, _)| *other == id).map(|&(_, longing)| longing)
    }
}

fn survey(
    shown: ShownLevel,
    pointing: Pointing,
    marks: Res<Marks>,
    viewport: Res<Viewport>,
    mut hill: ResMut<Hill>,
    mut wanted: ResMut<Longings>,
    mut lookahead: Local<Lookahead>,
    mut last_action: Local<Option<Action>>,
    mut last_pointed: Local<Option<CreatureId>>,
) {
    let (game, run) = (&shown.game, shown.game.view());
    let throw = match pointing.screen() {
        Screen::Aim(AimPurpose::Throw(item), aim) => Some(Action::Throw(item.clone(), *aim)),
        _ => None,
    };
    let throw = throw.filter(|throw| deeds::objection(run, throw.clone()).is_none());
    let action = throw.clone().unwrap_or(Action::Wait);
    if last_action.replace(action.clone()).as_ref() != Some(&action) || game.is_changed() {
        wanted.set_if_neq(Longings(longings(&mut lookahead, game, action.clone())));
    }

    // The first monster's sum is drawn, and every one's trail.
    let mut monsters = sighting::sightings(run, !shown.in_run());
    if throw.is_some() {
        // In a crowd every way would be a tangle, so those that take no notice keep their arrows.
        monsters.retain(|it| !it.is_ally && (marks.drawn.is_empty() || marks.drawn.contains(&it.id)));
        monsters.sort_by_key(|it| it.state.is_asleep());
    } else if run.is_on_show() {
        // There is always a hill: that of the monster that was last pointed at.
        *last_pointed =
            monsters.iter().find(|it| Some(it.at) == pointing.cell()).map(|it| it.id).or(*last_pointed);
        monsters.sort_by_key(|it| (Some(it.id) != *last_pointed, it.wants.weights.is_empty(), it.id));
    } else if shown.in_run() {
        monsters.retain(|it| Some(it.at) == pointing.cell());
    }
    // What would happen after a puzzle is solved never does.
    let is_over = *pointing.screen() == Screen::Solved;
    let followed = Vec::from_iter(monsters.iter().take(MOST_TRAILS).map(|it| it.id));
    let area = viewport.cells().intersection(game.area());
    let scope = if shown.in_run() { Scope::Known } else { Scope::Around(area, None) };
    let subject = followed.first().filter(|_| shown.aids.heatmap.is_none() && !viewport.is_far() && !is_over);
    let mut land = subject.map(|&id| Landscape::of(lookahead.fork(game, scope), action, id, &followed, area));
    // Where the lured go after the bait is another question, and would only tangle the picture.
    if let Some((land, &landing)) = land.as_mut().zip(marks.line_of_fire.last()) {
        for trail in land.trails.iter_mut().filter(|trail| marks.drawn.contains(&trail.by)) {
            let nearest = (1..trail.cells.len()).min_by_key(|&place| trail.cells[place].steps_to(landing));
            trail.cells.truncate(nearest.unwrap_or(0) + 1);
        }
    }
    if land.is_some() || hill.is_some() {
        hill.0 = land;
    }
}

fn paint_hill(mut painter: Painter, shown: ShownLevel, hill: Res<Hill>, mut images: ResMut<Assets<Image>>) {
    let Some(land) = &hill.0 else { return };
    let size = painter.viewport.cell_size;
    let area = painter.viewport.cells().intersection(shown.game.area());
    let sheet = Sheet { area, side: (size / (size / FINENESS).ceil()) as u32 };
    // Whatever else the tile shows must still be told apart. A declared terrain is drawn over the land.
    let cover = |cell: Cell| match shown.terrain_id(cell).map(|id| id.builtin()) {
        None | Some(Some(Terrain::Wall)) => 0.0,
        Some(None | Some(Terrain::Floor)) if shown.is_lit(cell) => 0.92,
        Some(None | Some(Terrain::Floor)) => 0.75,
        Some(_) => 0.25 * f32::from(hill.covers(cell)),
    };
    let mut trails = sheet.blank();
    painter.begin(Subject::Cursor);
    // The subject's is the first, and lies on top.
    for trail in land.trails.iter().rev() {
        let is_on_show = shown.game.view().is_on_show();
        draw_trail(&mut trails, sheet, &trail.cells, is_on_show && trail.by != land.subject);
        if let Some(&end) = trail.cells.last().filter(|_| is_on_show && trail.is_fatal) {
            painter.mark("threatened", theme::DANGER, painter.at(end), Layer::Telegraph);
        }
    }
    for (picture, layer) in
        [(sheet.relief(|cell| land.height(cell), cover), Layer::Hill), (trails, Layer::Trail)]
    {
        painter.spread(images.add(texture(picture)), area, layer);
    }
}
