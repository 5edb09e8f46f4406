//! What a throw would do, shown while aiming. It is played out on a copy of what the player knows,
//! so it comes from the code that really decides, and gives nothing away.

use super::{Action, Game};
use crate::field::{Cell, Distance, Field, Goal, Moves, Scan};
use crate::rules::{ItemId, MapId};
use crate::world::{ActorId, Happening};

/// Long enough for the slowest to take a step.
const TURNS: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Preview {
    /// The monsters in view that would go for it.
    pub drawn: Vec<ActorId>,
    /// The sleepers in view that it would wake.
    pub woken: Vec<ActorId>,
    /// The known cells that its noise would carry to.
    pub earshot: Vec<Cell>,
}

/// How a monster fared in one of the two futures.
#[derive(Clone, Copy, Default)]
struct Fate {
    nearest: Option<Distance>,
    wants_it: bool,
    took_it: bool,
    woke: bool,
}

/// Keeps the copy between throws, because building a schedule costs more than playing a turn.
#[derive(Default)]
pub(crate) struct Previewer(Option<Game>);

impl Previewer {
    pub fn throw(&mut self, game: &Game, item: ItemId, aim: Cell) -> Preview {
        let (rules, seen) = (game.book(), game.sightings(false));
        let throw = Action::Throw(rules[item].name.clone(), aim);
        let landing = game.missile_path(aim, rules.game.player.throw_range.0).last().copied();
        let (Some(landing), None) = (landing, game.objection(throw.clone())) else {
            return Preview::default();
        };
        let known = game.as_known();
        let air = known.ground.grid(Moves::Eight, |terrain| rules[rules.game.sound.id].tile(terrain));
        let walk = |range: u32| {
            let (mut walk, scan) = (Field::new(), Scan::new().range(Distance::steps(range as i32)));
            walk.fill_with(&air, [Goal::at(landing)], scan);
            walk
        };
        let (noise, approach) = (rules[item].thrown.noise.0, walk(4 * rules.game.player.sight.0));
        let heard = walk(noise);
        let carries =
            |&cell: &Cell| noise > 0 && heard.get(cell).is_some() && game.knowledge().terrain(cell).is_some();
        let mut preview =
            Preview { earshot: heard.area().cells().filter(carries).collect(), ..Preview::default() };
        if seen.is_empty() {
            return preview;
        }

        let leads_to_it = |map: MapId| rules[map].items.contains(item) || (rules[map].listens && noise > 0);
        let [thrown, kept] = [throw, Action::Wait].map(|first| {
            let copy = Game::reusing(&mut self.0, game.rules(), known.clone());
            let mut fates = vec![Fate::default(); seen.len()];
            for action in [first].into_iter().chain(vec![Action::Wait; TURNS - 1]) {
                let _ = copy.act(action);
                for (fate, now) in
                    fates.iter_mut().zip(&seen).filter_map(|(fate, it)| Some((fate, copy.sighting(it.id)?)))
                {
                    fate.nearest = fate.nearest.into_iter().chain(approach.get(now.at)).min();
                    fate.wants_it |= now.wants(leads_to_it);
                    fate.woke |= !now.state.is_asleep();
                    fate.took_it |= copy.events().iter().any(|event| {
                        (event.who.id, event.at) == (now.id, landing)
                            && matches!(event.what, Happening::Took(stack) if stack.item == item)
                    });
                }
            }
            fates
        });
        for ((seen, thrown), kept) in seen.iter().zip(thrown).zip(kept) {
            let turned = !kept.wants_it || thrown.nearest < kept.nearest;
            if thrown.took_it || (thrown.wants_it && turned) {
                preview.drawn.push(seen.id);
            } else if seen.state.is_asleep() && thrown.woke && !kept.woke {
                preview.woken.push(seen.id);
            }
        }
        preview
    }
}
