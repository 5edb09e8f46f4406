//! What the monsters are about to do. Finding out plays a turn, so it is done once for each change.

use bevy::prelude::*;

use super::Derived;
use crate::inspect::Intents;
use crate::window::run::CurrentGame;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MonsterIntents>();
    app.add_systems(
        Update,
        foresee_intents.run_if(resource_changed::<CurrentGame>).in_set(Derived::Contents),
    );
}

#[derive(Resource, Default, Deref)]
pub(crate) struct MonsterIntents(Intents);

fn foresee_intents(game: Res<CurrentGame>, mut intents: ResMut<MonsterIntents>) {
    intents.0 = Intents::foresee(&game);
}
