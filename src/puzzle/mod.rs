//! Puzzles: a room of monsters with no player, a goal, and a hand of edits to their minds.
//!
//! A puzzle is a scene, so its goal is a scene's expectations, and the same code judges them. `card` turns the hand
//! into the edits that can be made, and `search` tries them all to prove how few will do.

mod card;
mod search;

pub(crate) use card::{Card, Edit, Thing};
#[cfg(feature = "window")]
pub(crate) use search::Proof;
use serde::Deserialize;

use crate::dungeon::Level;
use crate::files::{Entries, Error, Problem, Word, parse_ron};
use crate::game::Game;
use crate::inspect::Lookahead;
use crate::populate::Setup;
use crate::rules::Rules;
use crate::snapshot::Snapshot;
use crate::workbench::{SEEDS, Script};
use crate::world::Effects;

pub(crate) const MOST_CARDS: usize = 6;
const MOST_MONSTERS: usize = 30;
const MOST_TURNS: u32 = 200;
const LARGEST: (u32, u32) = (80, 48);

/// The field `puzzle` of a level's header.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Deal {
    pub chapter: String,
    /// What the player is told before they begin, and once they have solved it.
    pub lesson: String,
    pub insight: String,
    pub hand: Vec<Card>,
    /// One of those at par, as the search found it.
    pub answer: Vec<Edit>,
    /// Files of rules that hold only here, by their paths.
    rules: Entries<String, String>,
}

impl Deal {
    pub fn of(level: &Level) -> Result<Deal, Problem> {
        #[derive(Deserialize)]
        struct Header {
            puzzle: Deal,
        }
        match level.script.as_ref().filter(|_| level.is_puzzle) {
            Some(text) => parse_ron::<Header>(&level.name, text).map(|header| header.puzzle),
            None => Err(Problem::new(&level.name, "is not a puzzle: its header needs `puzzle`")),
        }
    }
}

/// The rules that `level` is played under: these, with its own laid over them if it is a puzzle.
pub(crate) fn rules_for(level: &Level, rules: &Rules) -> Result<Rules, Error> {
    if !level.is_puzzle {
        return Ok(rules.clone());
    }
    rules.with_files(&level.name, &Deal::of(level)?.rules.0)
}

pub(crate) struct Puzzle {
    pub level: Level,
    pub deal: Deal,
    pub script: Script,
    /// These have an effect for each edit to a mind.
    pub rules: Rules,
    /// Every edit that the hand allows. Elsewhere an edit goes by its place in this list.
    pub edits: Vec<Edit>,
    /// What the edits do to minds, as an effect's field. Each has one effect, which many edits may share.
    fields: Vec<String>,
    /// The level as it begins on each seed. It is played on the first, and the rest show whether dice matter.
    starts: Vec<Snapshot>,
}

fn effect_name(place: usize) -> String {
    format!("Puzzle_Edit_{place}")
}

impl Puzzle {
    pub fn open(level: &Level, rules: &Rules) -> Result<Puzzle, Error> {
        let (deal, rules) = (Deal::of(level)?, rules_for(level, rules)?);
        let script = Script::of(level, &rules)?.unwrap_or_default();
        let text = level.script.as_deref().unwrap_or_default();
        let problem = |needle: &str, cause: String| Problem::new(&level.name, cause).at_first(needle, text);
        if !(1..=MOST_CARDS).contains(&deal.hand.len()) {
            return Err(
                problem("hand:", format!("a puzzle's `hand` has from 1 to {MOST_CARDS} cards")).into()
            );
        }
        if script.turns() > MOST_TURNS {
            return Err(problem("turns:", format!("a puzzle has {MOST_TURNS} turns at most")).into());
        }
        if level.area().width() > LARGEST.0 || level.area().height() > LARGEST.1 {
            let cause = format!("a puzzle is {}×{} at most", LARGEST.0, LARGEST.1);
            return Err(Problem::new(&level.name, cause).into());
        }
        let setup = |seed| Setup::new(seed).level(level.clone());
        let mut game = Game::new(&rules, setup(*SEEDS.start()))?;
        script.check(level, &game)?;
        let start = game.snapshot();
        if start.monsters.len() > MOST_MONSTERS {
            return Err(
                Problem::new(&level.name, format!("a puzzle has {MOST_MONSTERS} monsters at most")).into()
            );
        }

        let mut edits = Vec::new();
        for (place, card) in deal.hand.iter().enumerate() {
            if !deal.hand[..place].contains(card) {
                edits.extend(card.edits(&start, &rules.0).map_err(|cause| problem("hand:", cause))?);
            }
        }
        let mut fields = Vec::from_iter(edits.iter().filter_map(Edit::effect_field));
        fields.sort_unstable();
        fields.dedup();
        let file = |(place, field)| {
            let name = effect_name(place);
            (format!("effects/{name}.ron"), format!("(name: {name}, quiet: true, {field})"))
        };
        let rules = rules.with_files(&level.name, &Vec::from_iter(fields.iter().enumerate().map(file)))?;
        let mut starts = Vec::new();
        for seed in SEEDS {
            game.restart(&rules, setup(seed))?;
            starts.push(game.snapshot());
        }
        Ok(Puzzle { level: level.clone(), deal, script, rules, edits, fields, starts })
    }

    /// Whether the hand still has a card for `edit`, and there is room for it, once these are made.
    pub fn allows(&self, made: &[usize], edit: usize) -> bool {
        let new = &self.edits[edit];
        let made = || made.iter().map(|&place| &self.edits[place]);
        let is_on_floor = |edit: &Edit| matches!(edit.card, Card::Put(_));
        let clashes = made().any(|old| old == new || (old.at == new.at && is_on_floor(old)));
        let dealt = self.deal.hand.iter().filter(|&card| *card == new.card).count();
        !clashes && made().filter(|old| old.card == new.card).count() < dealt
    }

    /// The level as it begins with these edits.
    pub fn edited(&self, made: &[usize]) -> Snapshot {
        self.edit(self.starts[0].clone(), made)
    }

    fn edit(&self, mut level: Snapshot, made: &[usize]) -> Snapshot {
        // They are always made in one order, so that the player's order cannot matter.
        let mut made = made.to_vec();
        made.sort_unstable();
        for edit in made.into_iter().map(|place| &self.edits[place]) {
            if let Card::Put(name) = &edit.card
                && let Ok(thing) = Thing::named(name, &self.rules.0)
            {
                thing.put(edit.cell(), &mut level, &self.rules.0);
            } else if let Some(place) =
                edit.effect_field().and_then(|field| self.fields.binary_search(&field).ok())
                && let Some(monster) = level.monsters.iter_mut().find(|it| it.creature.at.0 == edit.cell())
            {
                monster.creature.effects.grant(Word::new(&effect_name(place)), Effects::FOR_EVER);
            }
        }
        level
    }

    /// Whether these edits solve it, and the turn on which that is decided.
    pub fn play(&self, made: &[usize], spare: &mut Lookahead) -> (bool, u32) {
        let game = spare.resume(&self.rules, self.edited(made));
        (self.script.comes_true(game), game.turn())
    }

    /// Whether they would come to the same, however ties and blows fell.
    pub fn is_beyond_dice(&self, made: &[usize], spare: &mut Lookahead) -> bool {
        let mut verdicts = self
            .starts
            .iter()
            .map(|start| self.script.comes_true(spare.resume(&self.rules, self.edit(start.clone(), made))));
        let first = verdicts.next();
        verdicts.all(|verdict| Some(verdict) == first)
    }

    /// The one in its file, if it has one that the hand allows and that still solves it.
    pub fn stored_answer(&self, spare: &mut Lookahead) -> Option<Vec<usize>> {
        let mut made = Vec::new();
        for edit in &self.deal.answer {
            let place = self.edits.iter().position(|other| other == edit)?;
            made.push(self.allows(&made, place).then_some(place)?);
        }
        (!made.is_empty() && self.play(&made, spare).0).then_some(made)
    }

    /// An answer as a puzzle's file has it.
    pub fn written(&self, answer: &[usize]) -> String {
        format!("[{}]", Vec::from_iter(answer.iter().map(|&edit| self.edits[edit].to_string())).join(", "))
    }

    /// The name of the monster that `edit` is made to.
    pub fn whose(&self, edit: &Edit) -> Option<&str> {
        let monster = self.starts[0].monsters.iter().find(|it| it.creature.at.0 == edit.cell())?;
        Some(&self.rules.0[monster.creature.who.kind?].name)
    }
}
