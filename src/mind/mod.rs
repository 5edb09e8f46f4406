//! The state machine, the weight vector, acts and the choice of step. It reads maps by id, and
//! knows none by name but the noise that ears hear.

mod acting;
mod acts;
mod blocked;
mod conditions;
mod demand;
mod footing;
mod inquiry;
mod state;
mod step;
mod surround;
mod surroundings;
mod weights;

use bevy::prelude::*;
pub(crate) use inquiry::{Decision, Explanation, Inquiry, Weighing};
pub(crate) use state::{ActionKind, Mind, Resolve};
pub(crate) use step::Reason;
pub(crate) use surroundings::HERE;
pub(crate) use weights::Weights;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inquiry>();
    app.add_plugins((demand::plugin, state::plugin, acting::plugin));
}
