//! Personalities as assets: a RON file of states, weights and transitions, which reloads while the game runs.

mod conditions;
mod file;
mod foes;
mod loader;
mod vocabulary;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use self::conditions::{Condition, Facts};
pub use self::vocabulary::PersonalityApp;
pub(super) use self::vocabulary::Vocabulary;
use super::{
    Agent, Commitment, CurrentState, MapRequests, Maps, Pace, Personality, Position, RoundSchedule, StateId,
    StateMachine, SteeringApp, SteeringSystems, Weights, fill_maps,
};

/// Loads personalities, and runs each agent's before it steps. Add it after [`SteeringPlugin`](super::SteeringPlugin)
/// and Bevy's `AssetPlugin`. With Bevy's feature `file_watcher`, saving a file changes its agents at once. A file that is wrong is
/// logged with its line, and the last good one stays in force.
///
/// ```ron
/// (
///     start: "loot",
///     states: {
///         "loot": (wants: [(map: "gold", weight: 1.0)]),
///         "hunt": (wants: [(map: "player", weight: 1.0), (map: "gold", weight: 2.0, range: 4)]),
///         "flee": (wants: [(map: "player", weight: -1.0)], speed: 150),
///     },
///     transitions: [
///         (to: "flee", when: [HealthBelow(0.3)]),
///         (to: "hunt", when: [Within("player", 6)]),
///         (to: "loot"),
///     ],
/// )
/// ```
///
/// ```no_run
/// use bevy::prelude::*;
/// use downhill::field::Cell;
/// use downhill::steering::prelude::*;
///
/// #[derive(Component)]
/// struct Player;
/// #[derive(Component)]
/// struct Gold;
/// #[derive(Component)]
/// struct Health(f32);
///
/// fn spawn(assets: Res<AssetServer>, mut commands: Commands) {
///     commands.spawn((PersonalityHandle(assets.load("goblin.ron")), Position(Cell::new(3, 3)), Health(1.0)));
/// }
///
/// App::new()
///     .add_plugins((DefaultPlugins, SteeringPlugin::new(FixedUpdate), PersonalityPlugin))
///     .add_attractor::<Player>()
///     .add_attractor::<Gold>()
///     .add_condition("HealthBelow", |health: &Health, share: &f32| health.0 < *share)
///     .add_systems(Startup, spawn)
///     .run();
/// ```
///
/// `docs/plugin.md` lists every field and condition.
pub struct PersonalityPlugin;

impl Plugin for PersonalityPlugin {
    fn build(&self, app: &mut App) {
        let schedule = RoundSchedule::of(app, "PersonalityPlugin");
        let vocabulary = app.world_mut().get_resource_or_init::<Vocabulary>().clone();
        app.init_asset::<PersonalityAsset>().register_asset_loader(loader::Loader(vocabulary));
        app.register_type::<PersonalityHandle>().init_attractor::<foes::Foes>();
        let think =
            (keep_loaded, foes::find_foes, ask_for_maps, fill_maps, choose_states.pipe(enter_states)).chain();
        app.add_systems(schedule, think.after(SteeringSystems::Goals).before(SteeringSystems::Bind));
    }
}

/// A personality, as it was read from its file.
#[derive(Asset, TypePath)]
pub struct PersonalityAsset {
    machine: Personality<Condition>,
    /// What else there is to each of the machine's states.
    states: Vec<StateFacts>,
    start: StateId,
    reads_foes: bool,
}

struct StateFacts {
    name: String,
    /// What it multiplies the agent's speed by.
    haste: f32,
}

impl PersonalityAsset {
    /// The names of its states, in the order of the file.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.states.iter().map(|state| &*state.name)
    }

    fn state_of(&self, agent: &CurrentState) -> StateId {
        self.states().position(|name| name == agent.name).map_or(self.start, |place| StateId(place as u16))
    }
}

/// Makes an entity an agent with this personality, which then sets its [`Weights`] and its [`CurrentState`] in each round.
#[derive(Component, Reflect, Clone, Debug, Default, Deref)]
#[reflect(Component, Default)]
#[require(Weights, CurrentState)]
pub struct PersonalityHandle(pub Handle<PersonalityAsset>);

type Thinker = (
    Entity,
    &'static PersonalityHandle,
    &'static CurrentState,
    &'static Position,
    &'static Agent,
    &'static Commitment,
);

/// Bevy would drop a file with its last agent, and those that came after a load or a new wave would wait for the disk.
fn keep_loaded(
    agents: Query<&PersonalityHandle, Changed<PersonalityHandle>>,
    mut kept: Local<HashSet<Handle<PersonalityAsset>>>,
) {
    kept.extend(agents.iter().filter(|handle| handle.0.path().is_some()).map(|handle| handle.0.clone()));
}

fn ask_for_maps(
    personalities: Res<Assets<PersonalityAsset>>,
    agents: Query<Thinker>,
    mut requests: MapRequests,
) {
    for (_, handle, current, at, agent, _) in &agents {
        let Some(personality) = personalities.get(&handle.0) else { continue };
        let state = personality.state_of(current);
        for condition in personality.machine.transitions(state).flat_map(|transition| &transition.when) {
            condition.ask(&mut requests, agent, at.0);
        }
    }
}

/// A game's conditions may read anything, so every choice is made before any is written.
fn choose_states(
    world: &World,
    maps: Maps,
    personalities: Res<Assets<PersonalityAsset>>,
    agents: Query<Thinker>,
) -> Vec<(Entity, StateId)> {
    let mut chosen = Vec::new();
    for (entity, handle, current, at, agent, commitment) in &agents {
        let Some(personality) = personalities.get(&handle.0) else { continue };
        let state = personality.state_of(current);
        let facts = Facts {
            world,
            maps: &maps,
            entity,
            at: at.0,
            agent,
            current,
            blocked_for: commitment.blocked_for(),
        };
        let just_entered = Facts { current: &CurrentState::default(), blocked_for: 0, ..facts };
        let holds = |condition: &Condition, tried_in| {
            condition.holds(if tried_in == state { &facts } else { &just_entered })
        };
        let change = personality.machine.next_state(state, holds);
        chosen.push((entity, change.map_or(state, |change| change.to)));
    }
    chosen
}

fn enter_states(
    In(chosen): In<Vec<(Entity, StateId)>>,
    personalities: Res<Assets<PersonalityAsset>>,
    time: Option<Res<Time>>,
    mut agents: Query<(
        &PersonalityHandle,
        &Agent,
        &mut CurrentState,
        &mut Weights,
        &mut Commitment,
        Option<&mut Pace>,
    )>,
) {
    for (entity, StateId(place)) in chosen {
        let Ok((handle, agent, mut current, mut weights, mut commitment, pace)) = agents.get_mut(entity)
        else {
            continue;
        };
        let Some(personality) = personalities.get(&handle.0) else { continue };
        let (state, wanted) =
            (&personality.states[usize::from(place)], &personality.machine.0[usize::from(place)].weights);
        if current.name != state.name {
            *current = CurrentState::new(&state.name);
            commitment.start_afresh();
        }
        let wanted = wanted.iter().map(|&want| foes::aimed(want, agent.flock));
        if !wanted.clone().eq(weights.iter().copied()) {
            *weights = Weights::new(wanted);
        }
        if let Some(mut pace) = pace {
            pace.haste = state.haste;
        }
        let current = current.bypass_change_detection();
        current.rounds = current.rounds.saturating_add(1);
        current.seconds += time.as_ref().map_or(0.0, |time| time.delta_secs());
    }
}
