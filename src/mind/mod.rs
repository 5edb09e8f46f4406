//! What Downhill adds to the pattern in [`steering`](crate::steering): its conditions, energy, and the
//! acts that are not steps. It reads maps by id, and knows none by name but the noise that ears hear.
//!
//! In each round a monster tries its `transitions`, gains `energy`, has its `weights` aimed, and then
//! takes one act, which `acting` chooses.

mod acting;
mod acts;
mod calls;
mod conditions;
mod energy;
mod following;
mod footing;
mod inquiry;
mod measuring;
mod passing;
mod prefetch;
mod pursuit;
mod resting;
mod surround;
mod surroundings;
mod transitions;
mod weights;

pub(crate) use acting::Reason;
use bevy::prelude::*;
#[cfg(feature = "window")]
pub(crate) use energy::speed_in;
pub(crate) use inquiry::{Decision, Explanation, HERE, Inquiry};
pub(crate) use weights::weights_in;

use crate::world::{Phase, Turn};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inquiry>();
    app.add_plugins((resting::plugin, conditions::plugin));
    let think = (
        transitions::choose_state.pipe(transitions::change_state),
        weights::apply_effects,
        energy::gain_energy,
    );
    let act = (weights::hear_news, inquiry::take_stock, pursuit::note_hunters, acting::take_turns);
    app.add_systems(
        Turn,
        (
            think.chain().in_set(Phase::Transitions),
            weights::aim_wants.in_set(Phase::Aim),
            act.chain().in_set(Phase::Acts),
        ),
    );
}
