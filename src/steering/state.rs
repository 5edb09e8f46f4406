//! The weights are chosen by a state machine.
//!
//! A goblin that hunts and one that flees read the same maps. They differ only in their weights. So
//! a state is a weight vector with a name, and a change of mind is swapping one vector for another.
//!
//! Each state lists the transitions that lead out of it, in order. Before an agent steps, the first
//! whose conditions all hold is taken. What a condition is, and whether it holds, is up to the game.
//! So a system of the game's runs the machine. Downhill's is in `mind/transitions.rs`, and the feature
//! `personalities` has one for any game, which reads the machine from a RON file.
//!
//! Such a file has one list for all its states. `from` names those that a transition leaves,
//! and is left out to mean any.

use super::Weights;

/// An index into a machine's list of states.
#[derive(bevy::reflect::Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StateId(pub u16);

/// A way out of a state. `C` is the game's type of condition.
#[derive(Clone, Debug)]
pub struct Transition<C> {
    /// Where it leads. If that is the present state, it holds the agent there, and no later transition is tried.
    pub to: StateId,
    /// All of these must hold.
    pub when: Vec<C>,
    /// Whether the transitions out of `to` are tried at once. A goblin that stops fleeing goes back to
    /// idling, and from there straight on to hunting if it sees you, without losing a step.
    pub resumes: bool,
}

/// Where the transitions have led.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateChange {
    /// The state to be in.
    pub to: StateId,
    /// The index of the transition that was taken, among those out of the old state.
    pub by: usize,
    /// If that transition resumed: the state that was passed through, and the index of the transition taken from there.
    pub onward: Option<(StateId, usize)>,
}

/// States, and the transitions between them. [`Personality`] is one. A game whose states hold more
/// than weights implements this for a type of its own.
pub trait StateMachine {
    /// What a transition can ask.
    type Condition;

    /// The transitions out of `state`, in the order that they are tried.
    fn transitions(&self, state: StateId) -> impl Iterator<Item = &Transition<Self::Condition>>;

    /// Tries the transitions out of `from`. `holds` is given a condition, and the state that it is tried in.
    fn next_state(
        &self,
        from: StateId,
        holds: impl Fn(&Self::Condition, StateId) -> bool,
    ) -> Option<StateChange> {
        let first_match = |state: StateId| {
            let mut transitions = self.transitions(state).enumerate();
            transitions
                .find(|(_, transition)| transition.when.iter().all(|condition| holds(condition, state)))
        };
        let (by, taken) = first_match(from)?;
        if taken.resumes
            && let Some((place, next)) = first_match(taken.to)
        {
            return Some(StateChange { to: next.to, by, onward: Some((taken.to, place)) });
        }
        Some(StateChange { to: taken.to, by, onward: None })
    }
}

/// One frame of mind.
#[derive(Clone, Debug)]
pub struct MindState<C> {
    /// What an agent in this state wants.
    pub weights: Weights,
    /// The ways out, in order.
    pub transitions: Vec<Transition<C>>,
}

/// A state machine whose states are weight vectors. All agents of a kind can share one.
///
/// ```
/// use downhill::steering::{MindState, Personality, StateId, Transition, Want, Weights};
///
/// struct Player;
/// struct HealthBelow(u32);
/// const HUNT: StateId = StateId(0);
/// const FLEE: StateId = StateId(1);
///
/// let goblin = Personality(vec![
///     MindState {
///         weights: Weights::new([Want::of::<Player>(1.0)]),
///         transitions: vec![Transition { to: FLEE, when: vec![HealthBelow(3)], resumes: false }],
///     },
///     MindState { weights: Weights::new([Want::of::<Player>(-1.0)]), transitions: vec![] },
/// ]);
///
/// // In a system that runs before `SteeringSystems::Bind`, for each goblin:
/// let (health, mut state, mut weights) = (2, HUNT, goblin.0[0].weights.clone());
/// if let Some((next, wants)) = goblin.change_of_mind(state, |HealthBelow(least)| health < *least) {
///     (state, weights) = (next, wants.clone());
/// }
/// assert_eq!((state, weights[0].weight()), (FLEE, -1.0));
/// ```
#[derive(Clone, Debug)]
pub struct Personality<C>(pub Vec<MindState<C>>);

impl<C> Personality<C> {
    /// The new state and its weights, if the transitions lead out of `state`.
    pub fn change_of_mind(&self, state: StateId, holds: impl Fn(&C) -> bool) -> Option<(StateId, &Weights)> {
        let next = self.next_state(state, |condition, _| holds(condition))?.to;
        if next == state {
            return None;
        }
        Some((next, &self.0.get(usize::from(next.0))?.weights))
    }
}

impl<C> StateMachine for Personality<C> {
    type Condition = C;

    fn transitions(&self, state: StateId) -> impl Iterator<Item = &Transition<C>> {
        self.0.get(usize::from(state.0)).into_iter().flat_map(|state| &state.transitions)
    }
}
