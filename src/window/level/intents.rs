//! What the monsters are about to do. Finding out plays a turn, so it is done once for each change.

use bevy::prelude::*;

use super::Derived;
use crate::inspect::{Foresight, Intents, Lookahead};
use crate::window::run::CurrentGame;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MonsterIntents>().init_resource::<NextTurn>();
    app.add_systems(
        Update,
        foresee_intents.run_if(resource_changed::<CurrentGame>).in_set(Derived::Contents),
    );
}

#[derive(Resource, Default, Deref)]
pub(crate) struct MonsterIntents(Intents);

#[derive(Resource, Default, Deref)]
pub(crate) struct NextTurn(Foresight);

fn foresee_intents(
    game: Res<CurrentGame>,
    mut intents: ResMut<MonsterIntents>,
    mut next: ResMut<NextTurn>,
    mut lookahead: Local<Lookahead>,
) {
    next.0 = Foresight::of(&mut lookahead, &game);
    intents.0 = Intents::foresee(&mut lookahead, &game);
}
