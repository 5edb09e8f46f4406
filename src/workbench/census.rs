//! What each kind of monster did in one run of a bot.

use std::collections::{BTreeMap, BTreeSet};

use crate::bot::{Bot, Ending, Style};
use crate::game::Game;
use crate::player::sighting;
use crate::rules::{KindId, RuleSet};
use crate::world::{CreatureId, Event, Happening, Identity};

/// What is measured, and of which kind. The bot's own figures have no kind.
pub(super) type Measure = (Option<String>, Figure);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Figure {
    WinRate,
    Depth,
    Damage,
    Lifetime,
    Gold,
    TimeIn(String),
}

/// Each figure as a part and a whole, so that runs can be pooled.
pub(crate) struct Census(pub(super) BTreeMap<Measure, (u64, u64)>);

#[derive(Default)]
struct Counts {
    individuals: BTreeSet<(u32, CreatureId)>,
    damage: u64,
    gold: u64,
    turns_in: BTreeMap<String, u64>,
}

impl Census {
    pub fn take(mut game: Game, style: Style) -> Census {
        let mut counts: BTreeMap<String, Counts> = BTreeMap::new();
        let ending = Bot::new(style).play_out(&mut game, |game| {
            for monster in sighting::sightings(game.view(), true) {
                let counts = counts.entry(monster.kind.name.clone()).or_default();
                counts.individuals.insert((game.depth(), monster.id));
                *counts.turns_in.entry(monster.state.name.clone()).or_default() += 1;
            }
            for (kind, damage, gold) in
                game.view().events().iter().filter_map(|event| credit(event, game.view().rule_set()))
            {
                let counts = counts.entry(game.view().rule_set()[kind].name.clone()).or_default();
                counts.damage += u64::from(damage);
                counts.gold += u64::from(gold);
            }
        });

        let mut figures = BTreeMap::from([
            ((None, Figure::WinRate), (100 * u64::from(ending == Ending::Won), 1)),
            ((None, Figure::Depth), (game.depth().into(), 1)),
        ]);
        for kind in &game.view().rule_set().kinds {
            let Counts { individuals, damage, gold, turns_in } =
                counts.remove(&kind.name).unwrap_or_default();
            let (turns, met) = (turns_in.values().sum(), individuals.len() as u64);
            let states = kind.states.iter().map(|state| {
                (Figure::TimeIn(state.name.clone()), (100 * turns_in.get(&state.name).unwrap_or(&0), turns))
            });
            let own = [
                (Figure::Damage, (damage, met)),
                (Figure::Lifetime, (turns, met)),
                (Figure::Gold, (gold, met)),
            ];
            figures.extend(
                own.into_iter().chain(states).map(|(figure, it)| ((Some(kind.name.clone()), figure), it)),
            );
        }
        Census(figures)
    }
}

/// The kind that dealt the player damage or took gold, and how much of each.
fn credit(event: &Event, rules: &RuleSet) -> Option<(KindId, u32, u32)> {
    match event.what {
        Happening::Suffered { cause, damage, .. } if event.who == Identity::PLAYER => {
            Some((cause.culprit()?.kind?, damage, 0))
        }
        Happening::Took(stack) | Happening::Stole(stack) if stack.item == rules.game.currency.id => {
            Some((event.who.kind?, 0, stack.count))
        }
        _ => None,
    }
}
