//! The handle on a run.

use std::sync::OnceLock;

use bevy::prelude::*;

use super::player::{Intent, Move};
use super::{Action, Chart, Knowledge, Refusal, Setup, Snapshot, hints, knowledge, player, setup, wanderers};
use crate::dungeon::{Ground, Terrain};
use crate::field::{Area, Cell};
use crate::files::Error;
use crate::rules::{Book, Rules};
use crate::world::{
    ActiveRules, ActorId, BodyReadOnly, BodyReadOnlyItem, Carried, Clock, Crowd, Equipped, Event, Events,
    Health, Phase, Playing, Sight, Turn, Weapon,
};
use crate::{attractors, mind, world};

/// A run in progress.
///
/// ```
/// use downhill::{Action, Game, Level, Rules, Setup};
///
/// let level = Level::parse("corridor", "@.....z")?;
/// let mut game = Game::new(&Rules::shipped(), Setup::new(1).level(level))?;
/// for _ in 0..4 {
///     game.act(Action::Wait)?;
/// }
/// let zombie = &game.report().monsters[0];
/// assert!(zombie.at.x < 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game {
    pub(super) world: World,
    /// The last that was allowed, for whoever records the run.
    pub(crate) last_action: Action,
    /// Worked out when they are first looked at, and dropped when anything changes.
    pub(super) intents: OnceLock<Vec<(ActorId, super::Intent)>>,
}

impl Game {
    /// Starts a run at turn 0. It fails if the level names something that the rules lack, or has
    /// too little floor for what must be put on it.
    pub fn new(rules: &Rules, setup: Setup) -> Result<Game, Error> {
        Ok(Self::at(rules, setup::first_level(&rules.0, setup)?))
    }

    /// Carries on from a snapshot. Under other rules than it was taken with, a monster whose state
    /// is gone goes to its start state, and kinds that are gone vanish.
    pub fn restore(rules: &Rules, snapshot: &Snapshot) -> Result<Game, Error> {
        Ok(Self::at(rules, snapshot.clone().under(&rules.0)?))
    }

    pub(super) fn at(rules: &Rules, snapshot: Snapshot) -> Game {
        let mut app = App::empty();
        app.init_resource::<Schedules>();
        app.add_plugins((world::plugin, attractors::plugin, mind::plugin, player::plugin));
        let wanderers = wanderers::admit_wanderer.run_if(resource_equals(Playing(true)));
        let look = (knowledge::remember_what_is_seen, hints::tell_hint, wanderers);
        app.add_systems(Turn, look.chain().in_set(Phase::Look));
        let mut game = Game {
            world: std::mem::take(app.world_mut()),
            last_action: Action::Wait,
            intents: OnceLock::new(),
        };
        game.enter(rules.clone(), snapshot);
        game
    }

    /// Makes `spare` a copy of this run, to try things on.
    pub(super) fn copy_into<'a>(&self, spare: &'a mut Option<Game>) -> &'a mut Game {
        Game::reusing(spare, self.rules(), self.snapshot())
    }

    /// As [`Game::new`], in `spare`.
    pub(crate) fn restart<'a>(
        spare: &'a mut Option<Game>,
        rules: &Rules,
        setup: Setup,
    ) -> Result<&'a mut Game, Error> {
        Ok(Self::reusing(spare, rules, setup::first_level(&rules.0, setup)?))
    }

    /// Starts from `snapshot` in `spare`, because building a schedule costs more than playing a turn.
    pub(crate) fn reusing<'a>(
        spare: &'a mut Option<Game>,
        rules: &Rules,
        snapshot: Snapshot,
    ) -> &'a mut Game {
        match spare {
            Some(game) => {
                game.enter(rules.clone(), snapshot);
                game
            }
            empty => empty.insert(Game::at(rules, snapshot)),
        }
    }

    /// Changes the rules between turns, as [`Game::restore`] would.
    pub fn reload(&mut self, rules: &Rules) -> Result<(), Error> {
        let snapshot = self.snapshot().under(&rules.0)?;
        self.enter(rules.clone(), snapshot);
        Ok(())
    }

    /// Replaces all state, and derives sight and maps from it.
    pub(super) fn enter(&mut self, rules: Rules, snapshot: Snapshot) {
        self.intents.take();
        self.world.insert_resource(ActiveRules(rules));
        snapshot.unpack(&mut self.world);
        self.world.insert_resource(Chart::of(self.knowledge(), self.book()));
        self.world.insert_resource(Sight::default());
        self.world.insert_resource(Events::default());
        self.world.insert_resource(Intent(Move::Wait));
        attractors::forget(&mut self.world);
        self.world.insert_resource(Playing(false));
        self.world.run_schedule(Turn);
        self.world.insert_resource(Playing(true));
    }

    /// Plays one turn: the player's action, then the monsters'.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let intent = self.resolve(action.clone())?;
        self.last_action = action;
        self.intents.take();
        self.world.resource_mut::<Clock>().turn += 1;
        if let Move::Descend = intent {
            self.descend();
            return Ok(());
        }
        self.world.resource_mut::<Events>().0.clear();
        self.world.insert_resource(Intent(intent));
        self.world.run_schedule(Turn);
        // Nothing else ages this world's list of despawned entities.
        self.world.clear_trackers();
        Ok(())
    }

    /// Plays a turn whatever comes of `action`, unless the run is over.
    pub(crate) fn act_or_wait(&mut self, action: Action) -> Option<Refusal> {
        self.act(action).inspect_err(|_| _ = self.act(Action::Wait)).err()
    }

    /// Whether the player has died or won.
    pub fn is_over(&self) -> bool {
        self.player::<Health>().now == 0 || self.is_won()
    }

    /// Whether the player holds the prize.
    pub fn is_won(&self) -> bool {
        self.player::<Carried>().has_prize(self.book())
    }

    /// The number of turns played.
    pub fn turn(&self) -> u32 {
        self.get::<Clock>().turn
    }

    /// The present depth, from 1.
    pub fn depth(&self) -> u32 {
        self.get::<Clock>().depth
    }

    /// The level's cells.
    pub fn area(&self) -> Area {
        self.get::<Ground>().area()
    }

    /// What `cell` is made of now. Off the edge it is wall.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.get::<Ground>().at(cell)
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.get::<ActiveRules>().0
    }

    pub(crate) fn get<R: Resource>(&self) -> &R {
        self.world.resource()
    }

    pub(crate) fn book(&self) -> &Book {
        &self.rules().0
    }

    pub(crate) fn ground(&self) -> &Ground {
        self.get()
    }

    pub(crate) fn weapon(&self) -> Weapon {
        self.get::<Equipped>().weapon(self.book())
    }

    pub(crate) fn body(&self, id: ActorId) -> Option<BodyReadOnlyItem<'_, 'static>> {
        self.world.entity(self.get::<Crowd>().entity(id)?).get_components::<BodyReadOnly>().ok()
    }

    pub(crate) fn knowledge(&self) -> &Knowledge {
        self.get()
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.get::<Events>().0
    }

    pub(crate) fn player_at(&self) -> Cell {
        self.get::<Crowd>().player_at()
    }

    pub(crate) fn player<C: Component>(&self) -> &C {
        self.part(self.get::<Crowd>().entity(ActorId::PLAYER).expect("the player is never removed"))
    }

    pub(super) fn part<C: Component>(&self, creature: Entity) -> &C {
        self.world.get(creature).expect("a creature is spawned whole")
    }
}
