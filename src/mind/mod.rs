//! The state machine, the weight vector that it chooses, and acts. The sum and the step are
//! [`steering`](crate::steering)'s. It reads maps by id, and knows none by name but the noise that ears hear.

mod acting;
mod acts;
mod calls;
mod conditions;
mod decide;
mod footing;
mod inquiry;
mod measuring;
mod passing;
mod resting;
mod state;
mod surround;
mod surroundings;
mod weights;

use bevy::prelude::*;
pub(crate) use decide::Reason;
pub(crate) use inquiry::{Decision, Explanation, HERE, Inquiry};
#[cfg(feature = "window")]
pub(crate) use state::speed_in;
pub(crate) use state::{ActionKind, Mind};
pub(crate) use weights::weights_in;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inquiry>();
    app.add_plugins((resting::plugin, conditions::plugin, state::plugin, weights::plugin, acting::plugin));
}
