//! What a throw would do, shown while aiming. It is played out on a copy of what the player knows,
//! so it comes from the code that really decides, and gives nothing away.

use super::{Lookahead, Manner, Scope, longings};
use crate::field::{Cell, Distance, Field, Goal, Moves, Scan};
use crate::game::Game;
use crate::player::deeds::missiles;
use crate::player::{Action, deeds, sighting};
use crate::rules::{ItemId, LayerId, MapId, Outcome};
use crate::snapshot::Snapshot;
use crate::world::{CreatureId, Happening};
use std::collections::BTreeMap;

/// Long enough for the slowest to take a step.
const TURNS: usize = 3;
/// Long enough for a fire to cross a room.
const TURNS_OF_SPREADING: usize = 25;

#[derive(Debug, Default)]
pub(crate) struct Preview {
    /// The monsters in view that would go for it.
    pub drawn: Vec<CreatureId>,
    /// The sleepers in view that it would wake.
    pub woken: Vec<CreatureId>,
    /// The known cells that would come to hold a layer that can be seen, each with the most harmful.
    pub catches: BTreeMap<Cell, LayerId>,
}

/// How a monster fared in one of the two futures.
#[derive(Clone, Copy, Default)]
struct Fate {
    nearest: Option<Distance>,
    wants_it: bool,
    took_it: bool,
    woke: bool,
    /// It attacked the player on the turn of the throw.
    struck: bool,
}

pub(crate) fn preview_throw(lookahead: &mut Lookahead, game: &Game, item: ItemId, aim: Cell) -> Preview {
    let (rules, seen) = (game.view().rule_set(), sighting::sightings(game.view(), false));
    let throw = Action::Throw(rules[item].name.clone(), aim);
    let landing = missiles::path(game.view(), aim, rules.game.player.throw_range.0).last().copied();
    let (Some(landing), None) = (landing, deeds::objection(game.view(), throw.clone())) else {
        return Preview::default();
    };
    let known = Scope::Known.copy(game.view());
    let air = known.ground.grid(Moves::Eight, |terrain| rules[rules.game.sound.id].tile(terrain));
    let (mut approach, range) = (Field::new(), Distance::steps(4 * rules.game.player.sight.0 as i32));
    approach.fill_with(&air, [Goal::at(landing)], Scan::new().range(range));
    let (noise, mut preview) = (rules[item].thrown.noise.0, Preview::default());
    let spreads = |outcome: &Outcome| outcome.has(&|it| matches!(it, Outcome::Emit(..)));
    if rules[item].thrown.on_hit.iter().chain(&rules[known.ground.id(landing)].on_enter).any(spreads) {
        let [thrown, kept] =
            [throw.clone(), Action::Wait].map(|first| spread(lookahead, game, &known, first));
        preview.catches = thrown.into_iter().filter(|(cell, layer)| kept.get(cell) != Some(layer)).collect();
    }
    if seen.is_empty() {
        return preview;
    }

    let leads_to_it = |map: MapId| rules[map].items.contains(item) || (rules[map].listens && noise > 0);
    // The bubbles show these, and the words must agree with them.
    let [seekers, seeking_already] = [throw.clone(), Action::Wait].map(|first| {
        let all = longings(lookahead, game, first).into_iter();
        Vec::from_iter(all.filter(|(_, it)| it.manner == Manner::Seeks && leads_to_it(it.map)).map(|it| it.0))
    });
    let [thrown, kept] = [throw, Action::Wait].map(|first| {
        let copy = lookahead.resume(game.rules(), known.clone());
        let mut fates = vec![Fate::default(); seen.len()];
        for (turn, action) in [first].into_iter().chain(vec![Action::Wait; TURNS - 1]).enumerate() {
            let _ = copy.act(action);
            for (fate, now) in fates
                .iter_mut()
                .zip(&seen)
                .filter_map(|(fate, it)| Some((fate, sighting::sighting(copy.view(), it.id)?)))
            {
                fate.nearest = fate.nearest.into_iter().chain(approach.get(now.at)).min();
                fate.wants_it |= now.wants(leads_to_it);
                fate.struck |= turn == 0 && copy.view().attacked_player(now.id);
                fate.woke |= !now.state.is_asleep();
                fate.took_it |= copy.view().events().iter().any(|event| {
                    (event.who.id, event.at) == (now.id, landing)
                        && matches!(event.what, Happening::Took(stack) if stack.item == item)
                });
            }
        }
        fates
    });
    for ((seen, thrown), kept) in seen.iter().zip(thrown).zip(kept) {
        let turned = !kept.wants_it
            || thrown.nearest < kept.nearest
            || (seekers.contains(&seen.id) && !seeking_already.contains(&seen.id));
        if !thrown.struck && (thrown.took_it || (thrown.wants_it && turned)) {
            preview.drawn.push(seen.id);
        } else if seen.state.is_asleep() && thrown.woke && !kept.woke {
            preview.woken.push(seen.id);
        }
    }
    preview
}

/// The layers that come to be seen over the next turns, each cell with the most harmful.
fn spread(
    lookahead: &mut Lookahead,
    game: &Game,
    known: &Snapshot,
    first: Action,
) -> BTreeMap<Cell, LayerId> {
    let (copy, rules) = (lookahead.resume(game.rules(), known.clone()), game.view().rule_set());
    let mut reached = BTreeMap::new();
    for action in [first].into_iter().chain(vec![Action::Wait; TURNS_OF_SPREADING]) {
        if copy.act(action).is_err() || copy.depth() != game.depth() {
            break;
        }
        for (id, layer) in rules.layers().filter(|(_, it)| it.glyph.is_some() && it.left_by.is_empty()) {
            for cell in copy.view().layers().thick_cells(id, rules) {
                if layer.is_harmful() || !reached.contains_key(&cell) {
                    reached.insert(cell, id);
                }
            }
        }
    }
    reached
}
