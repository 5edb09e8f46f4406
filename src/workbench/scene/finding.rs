//! The value that a fact was judged by, in words, for a scene that has failed.

use super::fact::{Fact, Moment, Subject};
use crate::field::Cell;
use crate::inspect::{Intents, Lookahead, messages};
use crate::player::sighting;

impl Fact {
    /// It leaves out what [`Subject::describe`] tells of everyone: place, health, state and deed.
    pub fn findings(&self, moment: Moment) -> Vec<String> {
        match self {
            Fact::Not(inner) => inner.findings(moment),
            Fact::Any(inner) | Fact::All(inner) => {
                inner.iter().flat_map(|fact| fact.findings(moment)).collect()
            }
            _ => Vec::from_iter(self.finding(moment)),
        }
    }

    /// `None` where there is nothing to add, as of one that is dead.
    fn finding(&self, Moment { game, refused, feats }: Moment) -> Option<String> {
        let (run, world, rules) = (game.view(), game.view().situation(), game.view().rule_set());
        let body = |who: &Subject| who.creature(game);
        let layers = |cell: Cell| listed(game.layers(cell).map(|(name, amount)| format!("{name} {amount}")));
        let intent = |who: &Subject| {
            sighting::sighting(run, who.0)
                .map(|seen| Intents::foresee(&mut Lookahead::default(), game).of(run, &seen))
        };
        Some(match self {
            Fact::Alive(_)
            | Fact::At(..)
            | Fact::Health(..)
            | Fact::InState(..)
            | Fact::Does(..)
            | Fact::OfKind(..) => return None,
            Fact::Not(_) | Fact::Any(_) | Fact::All(_) => return None,
            Fact::Near(who, other, _) => {
                format!(
                    "the distance from {who:?} to {other:?} is {}",
                    body(who)?.at.steps_to(body(other)?.at)
                )
            }
            Fact::StandsOn(who, _) => format!("{who:?} stands on {:?}", game.terrain_name(body(who)?.at)),
            Fact::StandsIn(who, _) => format!("{who:?} stands in {}", layers(body(who)?.at)),
            Fact::Unhurt(who) => format!("{who:?} has a full health of {}", body(who)?.health.full),
            Fact::Carries(who, _) => {
                format!(
                    "{who:?} carries {}",
                    listed(body(who)?.carried.0.iter().map(|it| rules[it.item].counted(it.count)))
                )
            }
            Fact::Is(who, _) => {
                format!(
                    "{who:?} is under {}",
                    listed(body(who)?.effects.0.iter().map(|(effect, _)| effect.as_str().into()))
                )
            }
            Fact::Uses(who, _) => {
                let used = game.report().monsters.into_iter().find(|it| it.id == who.0.0)?.ability;
                format!("{who:?} used {}", listed(used))
            }
            Fact::OnSide(who, _) => {
                format!("{who:?} is on the side {:?}", rules.sides.name(world.side(body(who)?.who.id)))
            }
            Fact::Quarry(who, _) => {
                format!(
                    "{who:?} has for its quarry {}",
                    listed(body(who)?.memory.quarry.map(|id| format!("{:?}", Subject(id))))
                )
            }
            Fact::Remembers(who, _) => {
                format!("{who:?} remembers {}", listed(body(who)?.notes.flags.clone()))
            }
            Fact::Armour(who, _) => format!("{who:?} has armour {}", world.protection(&body(who)?)),
            Fact::Marked(_) => format!("marked: {}", listed(run.marked_cells().iter().map(Cell::to_string))),
            Fact::Count(name, _) | Fact::AtLeast(name, _) => {
                let kind = rules.kind_named(name).ok()?;
                format!(
                    "the count of {name:?} is {}",
                    world.crowd.roll().filter(|&(_, other, _)| other == kind).count()
                )
            }
            Fact::Badge(who, _) => format!("{who:?} shows the badge {:?}", intent(who)?.mood),
            Fact::Label(who, _) => format!("{who:?} has the label {:?}", intent(who)?.doing),
            Fact::Says(_) => {
                format!("the log says {}", listed(messages(run).iter().map(|it| format!("{:?}", it.text))))
            }
            Fact::Lies(_, cell, _) => {
                let there = world.floor.at((*cell).into()).map(|it| rules[it.item].counted(it.count));
                format!("at {} there lies {}", Cell::from(*cell), listed(there))
            }
            Fact::Terrain(cell, _) => {
                format!("{} is {:?}", Cell::from(*cell), game.terrain_name((*cell).into()))
            }
            Fact::Layer(cell, _) => format!("{} holds {}", Cell::from(*cell), layers((*cell).into())),
            Fact::Seen(who) => {
                let is_seen = body(who).map(|it| world.sight.player_sees(it.at) && !it.is_disguised())?;
                format!("the player {} {who:?}", if is_seen { "sees" } else { "does not see" })
            }
            Fact::Depth(_) => format!("the depth is {}", game.depth()),
            Fact::Feat(_) => format!("feats done: {}", listed(feats.done.iter().cloned())),
            Fact::Refused => {
                format!("this turn's action was {}", if refused { "refused" } else { "carried out" })
            }
            Fact::Won => format!("the run is {}", if game.is_won() { "won" } else { "not won" }),
        })
    }
}

fn listed(all: impl IntoIterator<Item = String>) -> String {
    let all = Vec::from_iter(all);
    if all.is_empty() { "nothing".into() } else { all.join(", ") }
}
