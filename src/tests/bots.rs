//! A bot knows only what a player knows.

use rand::RngExt;

use crate::Rules;
use crate::bot::{Bot, PlayerView, Style};
use crate::dungeon::{Terrain, stream};
use crate::game::Game;
use crate::inspect::{Lookahead, Scope};
use crate::player::{Action, sighting};
use crate::populate::Setup;
use crate::world::Sight;

#[test]
fn what_is_out_of_sight_changes_no_choice() {
    let mut throws = 0;
    let (rules, mut scrambler) = (Rules::shipped(), stream(1, "scramble", 0));
    let decoys = [rules.0.terrain_named("chasm").unwrap(), Terrain::Stairs.into()];
    for (style, depth) in [
        (Style::Brawler, 2),
        (Style::Duellist, 3),
        (Style::Tactician, 4),
        (Style::Tactician, 7),
        (Style::Tactician, 9),
    ] {
        let mut game = Game::new(&rules, Setup::new(5).depth(depth).invulnerable(true)).unwrap();
        let (mut honest, mut deceived, mut spare) =
            (Bot::new(style).hasty(), Bot::new(style).hasty(), Lookahead::default());
        for _ in 0..250 {
            let mut altered = game.snapshot();
            // What casts light or shadow stays, seen or not, since it decides what else is seen.
            // So do those that the screen names: a monster's quarry, and the bearer of the seal.
            let quarries: Vec<_> = sighting::sightings(game.view(), false)
                .iter()
                .filter_map(|it| it.creature.memory.quarry)
                .collect();
            altered.monsters.retain(|monster| {
                let is_named = quarries.contains(&monster.creature.who.id)
                    || monster.creature.carried.has_vital(&rules.0);
                let shines = monster.creature.who.kind.is_some_and(|kind| !rules.0[kind].emits.0.is_empty());
                shines || is_named || game.view().get::<Sight>().player_sees(monster.creature.at.0)
            });
            altered.floor.0.retain(|&cell, pile| {
                pile.loose.has_vital(&rules.0) || game.view().get::<Sight>().player_sees(cell)
            });
            let unknown = |&cell: &_| {
                let terrain = game.view().ground().id(cell);
                game.view().knowledge().terrain(cell).is_none()
                    && !game.view().ground().traits.of(terrain).hides
                    && rules.0[terrain].emits.0.is_empty()
            };
            for cell in game.area().cells().filter(unknown) {
                altered.ground.lay(cell, decoys[scrambler.random_range(0..2)]);
            }
            let other = spare.fork(&game, Scope::Whole);
            other.enter(rules.clone(), altered);

            let action = honest.choose(PlayerView::of(&game));
            assert_eq!(deceived.choose(PlayerView::of(other)), action, "{style:?} on turn {}", game.turn());
            throws += u32::from(style == Style::Tactician && matches!(action, Action::Throw(..)));
            game.act(action).unwrap();
        }
    }
    assert!(throws > 0, "nothing was ever thrown");
}
