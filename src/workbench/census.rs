//! What each kind of monster, item and boon did in one run of a bot.

use std::collections::{BTreeMap, BTreeSet};

use crate::bot::{Bot, Ending, Style};
use crate::game::Game;
use crate::player::sighting;
use crate::rules::{Effect, ItemId, KindId, RuleSet};
use crate::world::{CreatureId, Event, Happening, Identity};

/// What is measured, and of what.
pub(super) type Measure = (Subject, Figure);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Bot,
    Kind(String),
    Item(String),
    Boon(String),
}

impl Subject {
    pub fn title(&self) -> String {
        match self {
            Subject::Bot => "The bot".into(),
            Subject::Kind(name) => name.clone(),
            Subject::Item(name) => format!("The item {name}"),
            Subject::Boon(name) => format!("The boon {name}"),
        }
    }
}

/// Every line has `kind`, which is null unless the line is about a monster.
impl serde::Serialize for Subject {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let field = match self {
            Subject::Bot => ("kind", None),
            Subject::Kind(name) => ("kind", Some(name)),
            Subject::Item(name) => ("item", Some(name)),
            Subject::Boon(name) => ("boon", Some(name)),
        };
        serializer.collect_map(BTreeMap::from([("kind", None), field]))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Figure {
    WinRate,
    Depth,
    Damage,
    Lifetime,
    Gold,
    TimeIn(String),
    Gained,
    Used,
    Chosen,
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

/// What the player took and used.
#[derive(Default)]
struct Choices {
    gained: BTreeMap<ItemId, u64>,
    used: BTreeMap<ItemId, u64>,
    boons: Vec<Effect>,
}

impl Choices {
    fn note(&mut self, event: &Event) {
        match event.what {
            Happening::Took(stack) | Happening::Bought(stack) => {
                *self.gained.entry(stack.item).or_default() += u64::from(stack.count);
            }
            Happening::Consumed(item)
            | Happening::Equipped(item, true)
            | Happening::Loosed { item: Some(item), .. } => {
                *self.used.entry(item).or_default() += 1;
            }
            Happening::Chose(boon) => self.boons.push(boon),
            _ => {}
        }
    }
}

impl Census {
    pub fn take(mut game: Game, style: Style) -> Census {
        let mut counts: BTreeMap<String, Counts> = BTreeMap::new();
        let mut choices = Choices::default();
        let ending = Bot::new(style).play_out(&mut game, |game| {
            for event in game.view().events().iter().filter(|event| event.who == Identity::PLAYER) {
                choices.note(event);
            }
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
            ((Subject::Bot, Figure::WinRate), (100 * u64::from(ending == Ending::Won), 1)),
            ((Subject::Bot, Figure::Depth), (game.depth().into(), 1)),
        ]);
        for (id, item) in game.view().rule_set().items() {
            for (figure, counts) in [(Figure::Gained, &choices.gained), (Figure::Used, &choices.used)] {
                figures.insert(
                    (Subject::Item(item.name.clone()), figure),
                    (counts.get(&id).copied().unwrap_or(0), 1),
                );
            }
        }
        for boon in game.view().rule_set().effects.iter().filter(|effect| effect.is_boon()) {
            let (subject, chosen) =
                (Subject::Boon(boon.name.as_str().into()), u64::from(choices.boons.contains(&boon.name)));
            figures.insert((subject.clone(), Figure::Chosen), (100 * chosen, 1));
            figures.insert((subject, Figure::Depth), (u64::from(game.depth()) * chosen, chosen));
        }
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
                own.into_iter()
                    .chain(states)
                    .map(|(figure, it)| ((Subject::Kind(kind.name.clone()), figure), it)),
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
