//! Saving agents, and putting them back.

use bevy::ecs::intern::Interner;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::commitment::Progress;
use super::real_time::{Pace, Speed};
use super::{Agent, AttractorId, Commitment, CurrentState, Position, Want, Weights};

/// All that the plugins know of one agent. Put back among the same goals and grids, it goes on exactly as it would have.
/// Maps are never saved, since they are filled again as they are read.
///
/// ```
/// use bevy::prelude::*;
/// use downhill::steering::{AgentToSave, SavedAgent};
///
/// #[derive(Resource)]
/// struct Save(Vec<SavedAgent>);
///
/// fn save(agents: Query<AgentToSave>, mut save: ResMut<Save>) {
///     save.0 = agents.iter().map(SavedAgent::from).collect();
/// }
///
/// fn load(save: Res<Save>, mut commands: Commands) {
///     for agent in &save.0 {
///         commands.spawn(Name::new("goblin")).queue(agent.clone());
///     }
/// }
/// # bevy::ecs::system::assert_is_system(save);
/// # bevy::ecs::system::assert_is_system(load);
/// ```
///
/// A want is saved by the path of its attractor's type, as a Bevy scene saves a component. If you move or rename that type, an
/// old save's agents lose that want until their weights are next written, which a personality does at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SavedAgent {
    /// Where it stood.
    pub position: Position,
    /// Its grid and its flock.
    pub agent: Agent,
    weights: Weights,
    commitment: Commitment,
    speed: Option<(Speed, Pace)>,
    state: Option<CurrentState>,
    /// The path of its personality's file.
    personality: Option<String>,
}

/// The query for a [`SavedAgent`].
#[derive(QueryData)]
pub struct AgentToSave {
    position: &'static Position,
    agent: &'static Agent,
    weights: &'static Weights,
    commitment: &'static Commitment,
    speed: Option<(&'static Speed, &'static Pace)>,
    state: Option<&'static CurrentState>,
    #[cfg(feature = "personalities")]
    personality: Option<&'static super::PersonalityHandle>,
}

impl From<AgentToSaveItem<'_, '_>> for SavedAgent {
    fn from(parts: AgentToSaveItem) -> Self {
        Self {
            position: *parts.position,
            agent: *parts.agent,
            weights: parts.weights.clone(),
            commitment: parts.commitment.clone(),
            speed: parts.speed.map(|(&speed, &pace)| (speed, pace)),
            state: parts.state.cloned(),
            #[cfg(feature = "personalities")]
            personality: parts.personality.and_then(|handle| handle.0.path()).map(ToString::to_string),
            #[cfg(not(feature = "personalities"))]
            personality: None,
        }
    }
}

impl EntityCommand for SavedAgent {
    type Out = ();

    fn apply(self, mut entity: EntityWorldMut) {
        entity.insert((self.position, self.agent, self.weights, self.commitment));
        if let Some(speed) = self.speed {
            entity.insert(speed);
        }
        if let Some(state) = self.state {
            entity.insert(state);
        }
        #[cfg(feature = "personalities")]
        if let Some((path, assets)) = self.personality.zip(entity.get_resource::<AssetServer>())
            && let Ok(path) = bevy::asset::AssetPath::try_parse(&path)
        {
            entity.insert(super::PersonalityHandle(assets.load(path.into_owned())));
        }
    }
}

impl Serialize for AttractorId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.path)
    }
}

impl<'de> Deserialize<'de> for AttractorId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static PATHS: Interner<str> = Interner::new();
        Ok(Self::from_path(PATHS.intern(&String::deserialize(deserializer)?).0))
    }
}

impl Serialize for Want {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Want::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Want {
    /// A number beyond what the builders allow would overflow a sum.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let want = Want::deserialize(deserializer)?;
        let rebuilt = want.weighing(want.weight()).near_enough(want.near_enough);
        if want != want.range().map_or(rebuilt, |steps| rebuilt.within(steps)) {
            return Err(serde::de::Error::custom("a want's weight or range is too large"));
        }
        Ok(want)
    }
}

impl Serialize for Commitment {
    /// A game that resolves its own steps has no progress to save. Only a format that names its fields can leave one out.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_progress = !serializer.is_human_readable() || self.progress != Progress::default();
        let mut fields = serializer.serialize_struct("Commitment", 4 + usize::from(has_progress))?;
        fields.serialize_field("committed_at", &self.committed_at)?;
        fields.serialize_field("came_from", &self.came_from)?;
        fields.serialize_field("left", &self.left)?;
        fields.serialize_field("blocked_for", &self.blocked_for)?;
        if has_progress {
            fields.serialize_field("progress", &self.progress)?;
        }
        fields.end()
    }
}
