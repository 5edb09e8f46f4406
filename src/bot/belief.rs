//! What a bot takes to be out of its sight: the monsters that it has met, moved on as the rules would move them.

use crate::field::Cell;
use crate::inspect::Lookahead;
use crate::player::Action;
use crate::snapshot::Snapshot;
use crate::world::Luck;

use super::view::PlayerView;

#[derive(Default)]
pub(super) struct Belief {
    /// How it expects things to stand, after its last action.
    expected: Option<Snapshot>,
}

impl Belief {
    /// What is in sight, with what it expects of the rest. The second value says whether the sight is a surprise.
    pub fn now(&mut self, game: PlayerView) -> (Snapshot, bool) {
        let mut known = game.as_known();
        // It counts on no lucky roll. So a lucky one is a surprise too, and may spoil a plan's timing.
        known.dice.loaded = Some(Luck::WORST);
        let Some(expected) = self.expected.take() else { return (known, true) };
        let mut is_surprised =
            expected.player.at != known.player.at || expected.player.health.now != known.player.health.now;
        for seen in &known.monsters {
            let (it, state) = (&seen.creature, seen.mind.state);
            is_surprised |= !expected.monsters.iter().any(|other| {
                let (guess, guessed_state) = (&other.creature, other.mind.state);
                (guess.who, guess.at, guess.health.now, guessed_state)
                    == (it.who, it.at, it.health.now, state)
            });
        }
        // Of a large level, only the part round the player is copied.
        let area = known.ground.area();
        let is_hidden = |cell: Cell| area.contains(cell) && !game.sees(cell);
        for monster in expected.monsters {
            let is_seen = known.monsters.iter().any(|seen| seen.creature.who.id == monster.creature.who.id);
            if !is_seen && is_hidden(monster.creature.at.0) {
                known.monsters.push(monster);
            }
        }
        known.monsters.sort_by_key(|monster| monster.creature.who.id);
        known.floor.0.extend(expected.floor.0.into_iter().filter(|&(cell, _)| !game.sees(cell)));
        let hidden = expected.layers.entries().filter(|&(_, cell, _)| is_hidden(cell));
        known.layers = known.layers.with(known.layers.entries().chain(hidden));
        let unseen = expected.noises.iter().filter(|noise| is_hidden(noise.at));
        known.noises = known.noises.iter().chain(unseen).copied().collect();
        (known, is_surprised)
    }

    pub fn expect(&mut self, game: PlayerView, spare: &mut Lookahead, now: Snapshot, action: &Action) {
        if now.monsters.is_empty() || *action == Action::Descend {
            return;
        }
        let copy = spare.resume(game.rules(), now);
        copy.act_or_wait(action.clone());
        self.expected = (copy.depth() == game.depth()).then(|| copy.snapshot());
    }
}
