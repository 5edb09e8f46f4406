//! How a run begins, and how each level does.

use chrono::{Datelike, NaiveDate};

use super::levels::generated;
use super::stock::Cast;
use super::{FloorRequest, company, encounters, markers, stock};
use crate::dungeon::{Ground, Level, on_its_own};
use crate::files::{Error, Problem, unknown};
use crate::player::{Career, Temper};
use crate::rules::{Effect, EffectDef, RuleSet, Rules, is_open};
use crate::snapshot::{MOST_MONSTERS, Snapshot};
use crate::world::{Clock, Invulnerable};

/// Where and how a run starts.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    seed: u64,
    depth: u32,
    level: Option<Level>,
    floor: FloorRequest,
    monsters: Option<u32>,
    kind: Option<String>,
    calling: Option<String>,
    rung: Option<u32>,
    /// Those that the player has done in earlier runs.
    feats: Vec<String>,
    daily: Option<NaiveDate>,
    lesson: bool,
    wounded: bool,
    company: bool,
    invulnerable: bool,
}

impl Setup {
    /// A generated first depth.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            depth: 1,
            level: None,
            floor: FloorRequest::default(),
            monsters: None,
            kind: None,
            calling: None,
            rung: None,
            feats: Vec::new(),
            daily: None,
            lesson: false,
            wounded: false,
            company: false,
            invulnerable: false,
        }
    }

    /// Starts deeper. Depths count from 1.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: depth.max(1), ..self }
    }

    /// Plays this level first. If it has no player, it is stocked from the seed.
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Makes the first level, if it is generated, such a floor.
    pub(crate) fn floor(self, floor: FloorRequest) -> Self {
        Self { floor, ..self }
    }

    /// Gives the first level this many monsters, all awake, if it is generated or stocked.
    pub fn monsters(self, count: u32) -> Self {
        Self { monsters: Some(count), ..self }
    }

    /// Gives the player one of the [callings](Rules::callings). With none, the player is as `game.ron` says.
    pub fn calling(self, name: impl Into<String>) -> Self {
        Self { calling: Some(name.into()), ..self }
    }

    /// This level, as it is written, or else a generated run with the calling that the seed chooses.
    pub(crate) fn usual(rules: &Rules, seed: u64, level: Option<Level>) -> Self {
        let open = Vec::from_iter(rules.0.callings.iter().filter(|it| it.opened_by.is_none()));
        let place = if level.is_none() { seed.checked_rem(open.len() as u64) } else { None };
        let calling = place.map(|place| open[place as usize].name.clone());
        Self { level, calling, ..Self::new(seed) }
    }

    /// That day's run, which is the same for everyone. Its seed is the date's digits.
    pub(crate) fn daily(rules: &Rules, date: NaiveDate) -> Result<Self, String> {
        let depths = rules.0.game.daily.ok_or("these rules have no daily run: game.ron lacks `daily`")?;
        let seed =
            u64::from(date.year().unsigned_abs()) * 10_000 + u64::from(date.month() * 100 + date.day());
        Ok(Self { daily: Some(date), ..Self::usual(rules, seed, None).depth(depths.least) })
    }

    /// Plays on this rung of the ladder. 0 is the ordinary game.
    pub fn rung(self, rung: u32) -> Self {
        Self { rung: Some(rung), ..self }
    }

    /// The boons that these feats open may be offered too.
    pub fn feats(self, feats: Vec<String>) -> Self {
        Self { feats, ..self }
    }

    /// All but the calling, which comes with a pack.
    fn career(&self, rules: &RuleSet) -> Result<Career, String> {
        let rung = self.rung.or(self.level.as_ref().map(|level| level.rung)).unwrap_or(0);
        rules.check_rung(rung)?;
        let tempers = match &self.level {
            Some(level) => {
                level.temperaments.iter().map(|it| written_temper(it, rules)).collect::<Result<_, _>>()?
            }
            None if self.daily.is_some() => Temper::of_the_day(rules, self.seed),
            None if self.calling.is_some() => Temper::draw_all(rules, self.seed),
            None => Vec::new(),
        };
        let is_opened = |boon: &&EffectDef| boon.opened_by.is_some() && is_open(&boon.opened_by, &self.feats);
        let opened = rules.effects.iter().filter(is_opened).map(|boon| boon.name).collect();
        Ok(Career {
            rung,
            tempers,
            opened,
            daily: self.daily.map(|date| date.to_string()),
            ..Career::default()
        })
    }

    /// Whether the rules' lesson comes first, as depth 0.
    #[cfg(feature = "window")]
    pub(crate) fn lesson(self, lesson: bool) -> Self {
        Self { lesson, ..self }
    }

    /// Makes those monsters all of one kind, and its leaders.
    pub(crate) fn kind(self, kind: Option<String>) -> Self {
        Self { kind, ..self }
    }

    /// Whether the first level's monsters start with a quarter of their health.
    pub(crate) fn wounded(self, wounded: bool) -> Self {
        Self { wounded, ..self }
    }

    /// Whether that kind is given what its wants need.
    pub(crate) fn company(self, company: bool) -> Self {
        Self { company, ..self }
    }

    /// Whether the player loses no health.
    pub fn invulnerable(self, invulnerable: bool) -> Self {
        Self { invulnerable, ..self }
    }
}

fn written_temper((kind, effect): &(String, Effect), rules: &RuleSet) -> Result<Temper, String> {
    let (id, names) = (rules.kind_named(kind)?, rules.temperaments().map(|it| it.name.as_str()));
    let temperament = rules.temperaments().find(|it| it.name == *effect);
    let temperament = temperament.ok_or_else(|| unknown("temperament", effect.as_str(), names))?;
    if !temperament.is_suited_to(id, &rules[id]) {
        return Err(format!("{} does not suit the {kind}", effect.as_str()));
    }
    Ok(Temper { kind: rules[id].name.clone(), effect: *effect, is_known: false })
}

pub(crate) fn first_level(rules: &RuleSet, mut setup: Setup) -> Result<Snapshot, Error> {
    setup.depth = setup.floor.depth(rules)?.unwrap_or(setup.depth);
    let calling = setup
        .calling
        .as_ref()
        .or(setup.level.as_ref().and_then(|level| level.calling.as_ref()))
        .map(|name| rules.calling_named(name))
        .transpose();
    let calling = calling.map_err(|cause| Problem::new("calling", cause))?;
    let source = setup.level.as_ref().map_or("the run", |level| &level.name);
    let career = setup.career(rules).map_err(|cause| Problem::new(source, cause))?;
    if let Some(lesson) = rules.game.lesson.as_ref()
        && setup.lesson
        && setup.level.is_none()
    {
        (setup.depth, setup.level) = (0, Some(on_its_own(&rules.pieces[lesson.id].variants[0])));
    }
    let has_first_boon =
        setup.level.is_none() && calling.is_some() && (career.daily.is_some() || career.rung > 0);
    let clock = Clock { seed: setup.seed, depth: setup.depth, turn: 0 };
    let name =
        setup.level.as_ref().map_or_else(|| format!("depth {}", setup.depth), |level| level.name.clone());
    if setup.monsters.is_some_and(|count| count > MOST_MONSTERS) {
        return Err(Problem::new(name, format!("a level may hold {MOST_MONSTERS} monsters at most")).into());
    }
    let kind = setup.kind.map(|kind| rules.kind_named(&kind)).transpose();
    let cast = Cast { count: setup.monsters, kind: kind.map_err(|cause| Problem::new(&name, cause))? };
    let mut start = match setup.level {
        None => {
            let start =
                generated(rules, clock, setup.floor.look(rules)?, setup.floor.piece(rules)?, cast, &[]);
            check_count(&name, start.monsters.len(), cast.count)?;
            start
        }
        Some(Level { piece: Some(piece), .. }) => {
            let piece = rules.piece_named(&piece).map_err(|cause| Problem::new(&name, cause))?;
            encounters::trial(rules, clock, &piece.variants[variant_for(clock.seed, piece.variants.len())])?
        }
        Some(mut piece) if piece.encounter.is_some() => {
            piece.variant = variant_for(clock.seed, piece.variants());
            rules.lay_terrain(&mut piece)?;
            markers::place(&mut Snapshot::empty(rules, clock, &piece), &piece, rules)?;
            rules.check_piece(&piece)?;
            encounters::trial(rules, clock, &piece)?
        }
        Some(mut level) => {
            level.variant = variant_for(clock.seed, level.variants());
            rules.lay_terrain(&mut level)?;
            let mut start = Snapshot::empty(rules, clock, &level);
            markers::place(&mut start, &level, rules)?;
            if level.player().is_none() && !level.spectator {
                let before = start.monsters.len();
                stock::bare_level(&mut start, rules, cast).map_err(|cause| Problem::new(&name, cause))?;
                check_count(&name, start.monsters.len() - before, cast.count)?;
            }
            start
        }
    };
    if setup.wounded {
        for monster in start.monsters.iter_mut() {
            monster.creature.health.now = (monster.creature.health.full / 4).max(1);
        }
    }
    if setup.company
        && let Some(kind) = cast.kind
    {
        company::add(&mut start, rules, kind);
    }
    start.career = career;
    start.imprint_monsters(rules);
    match calling {
        // It is taken up after the lesson, which a hound or a flask would spoil.
        Some(calling) if clock.depth == 0 => start.career.calling = Some(calling.name.clone()),
        Some(calling) => start.take_calling(calling, rules),
        None => {}
    }
    if has_first_boon {
        start.grant_first_boon(rules);
    }
    start.stock_shrine(rules);
    Ok(Snapshot { invulnerable: Invulnerable(setup.invulnerable), ..start })
}

/// Seeds go in eights, from 1, so that the seeds of one scene all fill a level's slots alike.
fn variant_for(seed: u64, variants: usize) -> usize {
    (seed.saturating_sub(1) / 8 % variants as u64) as usize
}

/// The terrain of `level`, if the rules know every glyph in it.
pub(crate) fn checked_ground(level: &Level, rules: &crate::Rules) -> Result<Ground, Error> {
    let level = &mut level.clone();
    rules.0.lay_terrain(level)?;
    let mut start = Snapshot::empty(&rules.0, Clock { seed: 0, depth: 1, turn: 0 }, level);
    markers::place(&mut start, level, &rules.0)?;
    Ok(start.ground)
}

fn check_count(name: &str, placed: usize, asked: Option<u32>) -> Result<(), Problem> {
    match asked {
        Some(asked) if placed < asked as usize => Err(Problem::new(
            name,
            format!("has room for only {placed} of the {asked} monsters, of the kinds that spawn here"),
        )),
        _ => Ok(()),
    }
}
