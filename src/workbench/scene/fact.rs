//! What can be said of one moment of a scene.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use crate::field::Cell;
use crate::files::unknown;
use crate::game::Game;
use crate::inspect::{Intents, Lookahead, messages};
use crate::player::{Feats, Mood, sighting};
use crate::rules::{Amount, Effect};
use crate::world::{Creature, CreatureId, Verb};

#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub game: &'a Game,
    /// Whether this turn's action was refused.
    pub refused: bool,
    pub feats: &'a Feats,
}

/// A monster's id, or `"player"`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subject(pub CreatureId);

/// A fact about one that is dead does not hold.
#[derive(Clone, Debug, Deserialize)]
pub(super) enum Fact {
    Alive(Subject),
    At(Subject, (i32, i32)),
    Near(Subject, Subject, Amount),
    StandsOn(Subject, String),
    /// That layer is thick where it stands.
    StandsIn(Subject, String),
    /// Between these two, both included.
    Health(Subject, Amount, Amount),
    Unhurt(Subject),
    Carries(Subject, String),
    Is(Subject, Effect),
    InState(Subject, String),
    Does(Subject, String),
    /// It used that ability this turn, or wound it up.
    Uses(Subject, String),
    OfKind(Subject, String),
    OnSide(Subject, String),
    /// The first has the second for its quarry.
    Quarry(Subject, Subject),
    Remembers(Subject, String),
    /// Just this much is taken off each blow on it.
    Armour(Subject, Amount),
    /// An ability is winding up to strike it.
    Marked((i32, i32)),
    AtLeast(String, Amount),
    Badge(Subject, Mood),
    /// Its label has these words.
    Label(Subject, String),
    /// This turn's log has these words.
    Says(String),
    Lies(String, (i32, i32), Amount),
    Terrain((i32, i32), String),
    /// That layer is thick there.
    Layer((i32, i32), String),
    /// The player sees it.
    Seen(Subject),
    /// Exactly this many of this kind are alive.
    Count(String, Amount),
    Depth(Amount),
    /// The run has done this feat by now.
    Feat(String),
    Refused,
    Won,
    Not(Box<Fact>),
    Any(Vec<Fact>),
    All(Vec<Fact>),
}

impl Fact {
    pub fn holds(&self, moment: Moment) -> bool {
        let game = moment.game;
        let body = |who: &Subject, test: &dyn Fn(Creature) -> bool| who.creature(game).is_some_and(test);
        let item = |name: &str| game.view().rule_set().item_named(name).ok();
        let intent = |who: &Subject| {
            sighting::sighting(game.view(), who.0)
                .map(|seen| Intents::foresee(&mut Lookahead::default(), game).of(game.view(), &seen))
        };
        let world = game.view().situation();
        let living = |name: &str| {
            let wanted = world.rules.kind_named(name).ok();
            world.crowd.roll().filter(|&(_, kind, _)| Some(kind) == wanted).count()
        };
        let is_made_of =
            |cell: Cell, name: &str| Ok(world.ground.id(cell)) == world.rules.terrain_named(name);
        let is_thick = |cell: Cell, name: &str| {
            world
                .rules
                .layer_named(name)
                .is_ok_and(|layer| world.layers.amount(layer, cell) >= world.rules[layer].thick.0)
        };
        let has_words = |text: &str, words: &str| text.to_lowercase().contains(&words.to_lowercase());
        match self {
            Fact::Alive(who) => body(who, &|_| true),
            Fact::At(who, cell) => body(who, &|it| it.at == (*cell).into()),
            Fact::Near(who, other, steps) => body(who, &|a| body(other, &|b| a.at.steps_to(b.at) <= steps.0)),
            Fact::StandsOn(who, terrain) => body(who, &|it| is_made_of(it.at, terrain)),
            Fact::StandsIn(who, layer) => body(who, &|it| is_thick(it.at, layer)),
            Fact::Layer(cell, layer) => is_thick((*cell).into(), layer),
            Fact::Seen(who) => body(who, &|it| world.sight.player_sees(it.at) && !it.is_disguised()),
            Fact::Health(who, least, most) => body(who, &|it| (least.0..=most.0).contains(&it.health.now)),
            Fact::Unhurt(who) => body(who, &|it| !it.health.is_hurt()),
            Fact::Carries(who, name) => {
                body(who, &|it| item(name).is_some_and(|item| it.carried.count(item) > 0))
            }
            Fact::Is(who, effect) => body(who, &|it| it.effects.has(*effect)),
            Fact::InState(who, name) => sighting::sighting(game.view(), who.0).is_some_and(|it| {
                it.kind.state_named(name).is_ok_and(|state| it.kind.state(state).name == it.state.name)
            }),
            Fact::Does(who, verb) => sighting::sighting(game.view(), who.0)
                .is_some_and(|it| it.deed.name().eq_ignore_ascii_case(verb)),
            Fact::Badge(who, mood) => intent(who).is_some_and(|it| it.mood == *mood),
            Fact::Label(who, words) => intent(who).is_some_and(|it| has_words(&it.doing, words)),
            Fact::Says(words) => messages(game.view()).iter().any(|message| has_words(&message.text, words)),
            Fact::Lies(name, cell, count) => {
                let there = game.items((*cell).into()).into_iter().filter(|it| item(&it.kind) == item(name));
                there.map(|it| it.count).sum::<u32>() == count.0
            }
            Fact::Terrain(cell, terrain) => is_made_of((*cell).into(), terrain),
            Fact::Count(name, count) => living(name) == count.0 as usize,
            Fact::AtLeast(name, count) => living(name) >= count.0 as usize,
            Fact::Uses(who, name) => game.report().monsters.iter().any(|it| {
                it.id == who.0.0
                    && it.ability.as_ref().is_some_and(|used| used.to_lowercase() == name.to_lowercase())
            }),
            Fact::OfKind(who, name) => body(who, &|it| it.who.kind == world.rules.kind_named(name).ok()),
            Fact::OnSide(who, name) => {
                body(who, &|it| Ok(world.side(it.who.id)) == world.rules.sides.named(name))
            }
            Fact::Quarry(who, other) => body(who, &|it| it.memory.quarry == Some(other.0)),
            Fact::Remembers(who, flag) => body(who, &|it| it.notes.flags.contains(&flag.to_lowercase())),
            Fact::Armour(who, amount) => body(who, &|it| world.protection(&it) == amount.0),
            Fact::Marked(cell) => game.view().marked_cells().contains(&(*cell).into()),
            Fact::Depth(depth) => game.depth() == depth.0,
            Fact::Feat(name) => moment.feats.done.iter().any(|done| done.eq_ignore_ascii_case(name)),
            Fact::Refused => moment.refused,
            Fact::Won => game.is_won(),
            Fact::Not(inner) => !inner.holds(moment),
            Fact::Any(inner) => inner.iter().any(|fact| fact.holds(moment)),
            Fact::All(inner) => inner.iter().all(|fact| fact.holds(moment)),
        }
    }

    pub fn speaks_of_feats(&self) -> bool {
        match self {
            Fact::Not(inner) => inner.speaks_of_feats(),
            Fact::Any(inner) | Fact::All(inner) => inner.iter().any(Fact::speaks_of_feats),
            other => matches!(other, Fact::Feat(_)),
        }
    }

    /// The cells where it would have someone be.
    #[cfg(feature = "window")]
    pub fn places(&self) -> Vec<Cell> {
        match self {
            Fact::At(_, cell) => vec![(*cell).into()],
            Fact::Any(inner) | Fact::All(inner) => inner.iter().flat_map(Fact::places).collect(),
            _ => Vec::new(),
        }
    }

    pub fn subjects(&self) -> Vec<Subject> {
        use Fact::*;
        match self {
            Alive(who)
            | At(who, _)
            | StandsOn(who, _)
            | StandsIn(who, _)
            | Seen(who)
            | Health(who, ..)
            | Unhurt(who)
            | Carries(who, _)
            | Is(who, _)
            | InState(who, _)
            | Does(who, _)
            | Badge(who, _)
            | Uses(who, _)
            | OfKind(who, _)
            | OnSide(who, _)
            | Remembers(who, _)
            | Armour(who, _)
            | Label(who, _) => vec![*who],
            Near(who, other, _) | Quarry(who, other) => vec![*who, *other],
            Not(inner) => inner.subjects(),
            Any(inner) | All(inner) => inner.iter().flat_map(Fact::subjects).collect(),
            Says(_) | Lies(..) | Terrain(..) | Layer(..) | Count(..) | AtLeast(..) | Marked(_) | Depth(_)
            | Feat(_) | Refused | Won => Vec::new(),
        }
    }

    /// A misspelt fact would never hold, and under `Never` that would pass. The error has the
    /// text to point at.
    pub fn check(&self, start: &Game) -> Result<(), (String, String)> {
        let (rules, count) = (start.view().rule_set(), sighting::sightings(start.view(), true).len());
        if let Some(who) = self.subjects().into_iter().find(|who| who.creature(start).is_none()) {
            return Err((
                format!("({who:?}"),
                format!("there is no monster {who:?}; the level has {count}, from 0"),
            ));
        }
        let named =
            |name: &str, found: Result<(), String>| found.map_err(|cause| (format!("{name:?}"), cause));
        let on_level = |&cell: &(i32, i32)| {
            if start.area().contains(cell.into()) {
                Ok(())
            } else {
                Err((format!("{cell:?}"), format!("{} is off the level", Cell::from(cell))))
            }
        };
        match self {
            Fact::InState(who, _)
            | Fact::Does(who, _)
            | Fact::Badge(who, _)
            | Fact::Label(who, _)
            | Fact::Uses(who, _)
                if who.0 == CreatureId::PLAYER =>
            {
                named("player", Err(format!("{self:?} can be said only of a monster")))
            }
            Fact::InState(who, name) => named(
                name,
                sighting::sighting(start.view(), who.0)
                    .map_or(Ok(()), |it| it.kind.state_named(name).map(drop)),
            ),
            Fact::Does(_, verb) if !Verb::NAMES.iter().any(|known| known.eq_ignore_ascii_case(verb)) => {
                named(verb, Err(unknown("action", verb, Verb::NAMES)))
            }
            Fact::Carries(_, name) => named(name, rules.item_named(name).map(drop)),
            Fact::Lies(name, cell, _) => named(name, rules.item_named(name).map(drop)).and(on_level(cell)),
            Fact::Count(name, _) | Fact::AtLeast(name, _) | Fact::OfKind(_, name) => {
                named(name, rules.kind_named(name).map(drop))
            }
            Fact::Feat(name) => named(name, rules.feat_named(name).map(drop)),
            Fact::OnSide(_, name) => named(name, rules.sides.named(name).map(drop)),
            Fact::Is(_, effect) => {
                rules.effect_named(*effect).map(drop).map_err(|cause| (effect.as_str().into(), cause))
            }
            Fact::Uses(_, name) => {
                let known = rules.kinds.iter().flat_map(|kind| &kind.abilities).map(|ability| &ability.name);
                named(name, one_of("ability", name, known.collect()))
            }
            Fact::Remembers(_, flag) => named(flag, one_of("flag", flag, rules.flags.iter().collect())),
            Fact::StandsOn(_, name) => named(name, rules.terrain_named(name).map(drop)),
            Fact::StandsIn(_, name) => named(name, rules.layer_named(name).map(drop)),
            Fact::Terrain(cell, name) => named(name, rules.terrain_named(name).map(drop)).and(on_level(cell)),
            Fact::Layer(cell, name) => named(name, rules.layer_named(name).map(drop)).and(on_level(cell)),
            Fact::At(_, cell) | Fact::Marked(cell) => on_level(cell),
            Fact::Not(inner) => inner.check(start),
            Fact::Any(inner) | Fact::All(inner) => inner.iter().try_for_each(|fact| fact.check(start)),
            _ => Ok(()),
        }
    }
}

fn one_of(what: &str, name: &str, known: Vec<&String>) -> Result<(), String> {
    let found = known.iter().any(|other| other.to_lowercase() == name.to_lowercase());
    if found { Ok(()) } else { Err(unknown(what, name, known)) }
}

impl Subject {
    pub fn creature(self, game: &Game) -> Option<Creature<'_>> {
        game.view().creature(self.0).filter(|body| body.health.now > 0)
    }

    pub fn describe(self, game: &Game) -> String {
        match (self.creature(game), sighting::sighting(game.view(), self.0)) {
            (None, _) => format!("{self:?} is dead"),
            (Some(body), None) => format!("the player is at {}, with health {}", body.at, body.health.now),
            (_, Some(it)) => format!(
                "{} {self:?} is at {}, with health {}, in {:?}, and did {:?}",
                it.kind.name,
                it.at,
                it.health.now,
                it.state.name,
                it.deed.name()
            ),
        }
    }
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == CreatureId::PLAYER { f.write_str("\"player\"") } else { self.0.0.fmt(f) }
    }
}

impl<'de> Deserialize<'de> for Subject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SubjectVisitor)
    }
}

struct SubjectVisitor;

impl Visitor<'_> for SubjectVisitor {
    type Value = Subject;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a monster's id, such as 0, or \"player\"")
    }

    fn visit_u64<E: de::Error>(self, id: u64) -> Result<Subject, E> {
        Amount::try_from(id as f64).map(|id| Subject(CreatureId(id.0))).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Subject, E> {
        let player = name.eq_ignore_ascii_case("player").then_some(Subject(CreatureId::PLAYER));
        player.ok_or_else(|| E::invalid_value(de::Unexpected::Str(name), &self))
    }
}
