//! What is announced over the level: a new depth, a boss's health, and its fall.

use bevy::prelude::*;

use super::data::{HudData, hud_changed};
use super::line::{Insert, Line, Shape};
use super::panel::{Lines, column, panel, stack};
use crate::inspect::capitalised;
use crate::player::{RunView, sighting, stairs};
use crate::window::level::sidebar_width;
use crate::window::run::{CurrentGame, GameBegan, TurnShown};
use crate::window::schedule::{Frame, InputPhase, Respond};
use crate::window::screen::Mode;
use crate::window::storage::Settings;
use crate::window::theme::{self, GAP};
use crate::world::{Event, Happening};

/// In seconds.
const CURTAIN: f32 = 0.7;
const LASTS: f32 = 2.2;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut herald: ResMut<Herald>| *herald = default();
    let listen = (forget.run_if(on_message::<GameBegan>), listen.run_if(on_message::<TurnShown>));
    app.init_resource::<Herald>().add_systems(Respond, listen.chain().in_set(InputPhase::Settle));
    app.add_systems(OnExit(Mode::Title), spawn_herald.run_if(not(in_state(Mode::Title))));
    let show = show_herald.run_if(hud_changed().or_eager(resource_changed::<Herald>));
    app.add_systems(Update, (keep_time, show).chain().in_set(Frame::Draw));
}

/// The news of the last turn. It goes with the next, or after a moment.
#[derive(Resource, Default)]
pub(crate) struct Herald {
    news: Vec<Line>,
    /// The level comes out of this colour.
    curtain: Color,
    /// It is `None` until a frame has been drawn, because the wait before that may have been long.
    age: Option<f32>,
}

impl Herald {
    pub fn is_playing(&self) -> bool {
        !self.news.is_empty()
    }
}

#[derive(Component)]
struct Curtain;

#[derive(Component)]
struct Plaque;

fn news_of(run: &RunView, event: &Event) -> Option<(String, String, Color)> {
    let rules = run.rule_set();
    match (event.what, event.who.kind) {
        (Happening::Arrived { depth }, _) => {
            let look = stairs::look(run).map(|look| format!("The {}", look.name));
            Some((format!("Depth {depth}"), look.unwrap_or_default(), theme::VOID))
        }
        (Happening::Died(_), Some(kind)) if rules.is_boss(&rules[kind]) => Some((
            format!("The {} falls", rules[kind].name),
            "Take what it held.".into(),
            theme::ACCENT.with_alpha(0.35),
        )),
        _ => None,
    }
}

fn listen(game: Res<CurrentGame>, mut herald: ResMut<Herald>) {
    let run = game.view();
    *herald = default();
    if let Some((heading, words, curtain)) = run.events().iter().find_map(|event| news_of(run, event)) {
        let news = [Line::new(heading, theme::ACCENT).heading(), Line::plain(words)];
        *herald = Herald { news: news.map(|line| line.shaped(Shape::Centred)).into(), curtain, age: None };
    }
}

fn spawn_herald(mut commands: Commands) {
    let screen =
        Node { width: percent(100), height: percent(100), align_items: AlignItems::Center, ..column(GAP) };
    let plaque = Node { display: Display::None, padding: UiRect::axes(px(20), px(10)), ..stack(false) };
    let plaque = children![(Plaque, panel(plaque), Lines::default())];
    commands.spawn((Curtain, screen, GlobalZIndex(-1), DespawnOnEnter(Mode::Title), plaque));
}

fn keep_time(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    mut herald: ResMut<Herald>,
    curtain: Single<&mut BackgroundColor, With<Curtain>>,
) {
    if herald.is_playing() {
        let age = herald.age.map_or(0.0, |age| age + time.delta_secs());
        herald.bypass_change_detection().age = Some(age);
        if age > LASTS {
            *herald = default();
        }
    }
    let age = herald.age.filter(|_| !settings.reduced_motion).unwrap_or(CURTAIN);
    let alpha = herald.curtain.alpha() * (1.0 - (age / CURTAIN).powi(2)).max(0.0);
    curtain.into_inner().set_if_neq(BackgroundColor(herald.curtain.with_alpha(alpha)));
}

fn show_herald(
    hud: HudData,
    herald: Res<Herald>,
    curtain: Single<&mut Node, With<Curtain>>,
    plaque: Single<(&mut Node, &mut Lines), (With<Plaque>, Without<Curtain>)>,
) {
    let run = hud.game.view();
    let boss = sighting::sightings(run, false).into_iter().find(|seen| run.rule_set().is_boss(seen.kind));
    let lines = match boss {
        Some(boss) if !herald.is_playing() => vec![
            Line::new(capitalised(boss.guise.name), theme::ACCENT).shaped(Shape::Centred),
            Line::default().insert(Insert::Bar(boss.health, 360.0)),
        ],
        _ => herald.news.clone(),
    };
    let (node, mut shown) = plaque.into_inner();
    node.map_unchanged(|node| &mut node.display).set_if_neq(if lines.is_empty() {
        Display::None
    } else {
        Display::Flex
    });
    shown.set_if_neq(Lines(lines));
    curtain
        .into_inner()
        .map_unchanged(|node| &mut node.padding.right)
        .set_if_neq(px(sidebar_width(hud.mode(), &hud.aids)));
}
