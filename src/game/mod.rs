//! The handle on a run, which is a pure function of seed, rules and actions. It lives in a Bevy world
//! of its own, which the window, the tests and the subcommands all drive through [`Game`].

#[cfg(feature = "window")]
mod modes;
mod report;

pub use report::{ItemReport, MonsterReport, PlayerReport, Report};

use bevy::prelude::*;

use crate::dungeon::{Ground, Terrain};
use crate::field::{Area, Cell};
use crate::files::{Error, Problem};
use crate::mind::Inquiry;
use crate::player::{Action, Chart, Plan, PlayersDeed, Refusal, RunView, career, deeds, stairs};
use crate::populate::{Setup, arrive, first_level, next_level, take_boon};
use crate::rules::{Rules, Trigger};
use crate::snapshot::{Shortfalls, Snapshot};
use crate::world::{
    ActiveRules, Afresh, Clock, Event, Events, Fallen, Happening, Identity, Layers, Playing, Round, Sight,
    Turn,
};
use crate::{attractors, mind, player, populate, world};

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
    view: RunView,
    /// The last that was allowed, for whoever records the run.
    pub(crate) last_action: Action,
}

impl Game {
    /// Starts a run at turn 0. It fails if the level names something that the rules lack, or has
    /// too little floor for what must be put on it.
    pub fn new(rules: &Rules, setup: Setup) -> Result<Game, Error> {
        let mut game = Self::at(rules, first_level(&rules.0, setup)?);
        game.arrive(Trigger::Arrival);
        Ok(game)
    }

    /// Carries on from a snapshot. Under other rules than it was taken with, a monster whose state
    /// is gone goes to its start state, and kinds that are gone vanish.
    pub fn restore(rules: &Rules, snapshot: &Snapshot) -> Result<Game, Error> {
        Ok(Self::at(rules, snapshot.clone().under(&rules.0)?))
    }

    /// As [`Game::restore`] under this game's rules, and far sooner, because the game is not built again. It is
    /// for trying many things from one start.
    pub fn resume(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let rules = self.rules().clone();
        let snapshot = snapshot.clone().under(&rules.0)?;
        self.enter(rules, snapshot);
        Ok(())
    }

    pub(crate) fn at(rules: &Rules, snapshot: Snapshot) -> Game {
        let mut app = App::empty();
        app.init_resource::<Schedules>();
        app.add_plugins((world::plugin, attractors::plugin, mind::plugin, player::plugin, populate::plugin));
        let mut game =
            Game { view: RunView { world: std::mem::take(app.world_mut()) }, last_action: Action::Wait };
        game.enter(rules.clone(), snapshot);
        game
    }

    /// As [`Game::new`], in a game that is no longer needed.
    pub(crate) fn restart(&mut self, rules: &Rules, setup: Setup) -> Result<(), Error> {
        self.enter(rules.clone(), first_level(&rules.0, setup)?);
        self.arrive(Trigger::Arrival);
        Ok(())
    }

    /// Changes the rules between turns, as [`Game::restore`] would.
    pub fn reload(&mut self, rules: &Rules) -> Result<(), Error> {
        let snapshot = self.snapshot().under(&rules.0)?;
        self.enter(rules.clone(), snapshot);
        Ok(())
    }

    /// Replaces all state, and derives sight and maps from it.
    pub(crate) fn enter(&mut self, rules: Rules, snapshot: Snapshot) {
        // A search or a rewind enters one level again and again. Its terrain is then edited to match, so that the
        // grids, the maps and the light catch up as they would in play.
        let is_same_level = self.is_on_level_of(&rules, &snapshot);
        let is_charted = is_same_level && self.view.knowledge().has_terrain_of(&snapshot.knowledge);
        let world = &mut self.view.world;
        let kept = is_same_level.then(|| (take::<Ground>(world), take::<Layers>(world)));
        world.insert_resource(ActiveRules(rules));
        snapshot.unpack(world);
        if let Some((mut ground, layers)) = kept {
            ground.edit_to_match(world.resource());
            world.insert_resource(ground);
            world.resource_mut::<Layers>().take_light_of(layers);
        } else {
            attractors::forget(world);
        }
        world.insert_resource(Sight::default());
        world.insert_resource(Events::default());
        world.insert_resource(PlayersDeed::default());
        world.insert_resource(Afresh(!is_same_level));
        if !is_charted {
            self.view.world.insert_resource(Chart::of(self.view.knowledge(), self.view.rule_set()));
        }
        self.derive();
        self.view.world.insert_resource(Afresh(false));
    }

    fn is_on_level_of(&self, rules: &Rules, snapshot: &Snapshot) -> bool {
        /// The list of edits only grows, so once in a long while the level is taken as new.
        const MOST_EDITS: usize = 100_000;
        let Some(active) = self.view.world.get_resource::<ActiveRules>() else { return false };
        let (clock, ground) = (self.view.clock(), self.view.ground());
        std::sync::Arc::ptr_eq(&active.0.0, &rules.0)
            && (clock.seed, clock.depth) == (snapshot.clock.seed, snapshot.clock.depth)
            && ground.area() == snapshot.ground.area()
            && ground.edits().len() < MOST_EDITS
    }

    /// Sets off what the player's effects do on each new level.
    fn arrive(&mut self, how: Trigger) {
        if self.view.me().effects.each(self.view.rule_set()).any(|effect| effect.answers(&how)) {
            arrive(&mut self.view.world, how);
            self.derive();
        }
    }

    /// Brings sight and the maps up to date, with no time passing.
    fn derive(&mut self) {
        self.view.world.insert_resource(Playing(false));
        self.view.world.run_schedule(Turn);
        self.view.world.insert_resource(Playing(true));
    }

    /// Plays one turn: the player's action, then the monsters'.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let plan = deeds::plan(&self.view, action.clone())?;
        self.last_action = action;
        self.view.world.resource_mut::<Clock>().turn += 1;
        self.view.world.resource_mut::<Events>().0.clear();
        match plan {
            Plan::Descend => self.descend(Vec::new()),
            Plan::TakeBoon(boon) => {
                take_boon(&mut self.view.world, boon);
                self.derive();
            }
            Plan::Trade(work) => {
                self.view.world.insert_resource(PlayersDeed { work: Some(work), is_waiting: false });
                self.view.world.run_system_cached(deeds::do_deed).expect("a game has all of the stage");
                self.derive();
            }
            Plan::Turn(work) => {
                self.play_turn(PlayersDeed { work: Some(work), is_waiting: self.last_action == Action::Wait })
            }
        }
        Ok(())
    }

    fn play_turn(&mut self, deed: PlayersDeed) {
        self.view.world.insert_resource(deed);
        self.view.world.run_schedule(Turn);
        while self.view.world.resource_mut::<Round>().advance() {
            self.view.world.run_schedule(Turn);
        }
        // Nothing else ages this world's list of despawned entities.
        self.view.world.clear_trackers();
        if self.view.get::<Fallen>().player && !self.is_over() {
            let fall = self
                .view
                .events()
                .iter()
                .filter(|event| event.who == Identity::PLAYER)
                .map(|event| event.what);
            self.descend(fall.collect());
        }
    }

    /// Plays a turn in which the monsters of `inquiry` give their reasons, and returns it filled in.
    pub(crate) fn act_under_inquiry(&mut self, action: Action, inquiry: Inquiry) -> Result<Inquiry, Refusal> {
        self.view.world.insert_resource(inquiry);
        let played = self.act(action);
        let inquiry = std::mem::take(&mut *self.view.world.resource_mut::<Inquiry>());
        played.map(|()| inquiry)
    }

    /// Plays a turn whatever comes of `action`, unless the run is over.
    pub(crate) fn act_or_wait(&mut self, action: Action) -> Option<Refusal> {
        let refusal = self.act(action).err()?;
        let _ = self.act(Action::Wait);
        Some(refusal)
    }

    /// Whether the player has died or won.
    pub fn is_over(&self) -> bool {
        self.view.is_over()
    }

    /// Whether the player holds the prize, or has left the last depth of a daily run.
    pub fn is_won(&self) -> bool {
        self.view.is_won()
    }

    /// The number of turns played.
    pub fn turn(&self) -> u32 {
        self.view.turn()
    }

    /// The present depth, from 1.
    pub fn depth(&self) -> u32 {
        self.view.clock().depth
    }

    /// The name of the level's look, if it has one.
    pub fn look(&self) -> Option<&str> {
        stairs::look(&self.view).map(|look| look.name.as_str())
    }

    /// The boons that [`Action::Choose`] may name.
    pub fn boons_offered(&self) -> Vec<String> {
        career::boons_offered(&self.view).iter().map(|boon| boon.name.name()).collect()
    }

    /// The level's cells.
    pub fn area(&self) -> Area {
        self.view.get::<Ground>().area()
    }

    /// What `cell` is made of now. Off the edge it is wall. A declared terrain gives the one that it is like.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.view.get::<Ground>().at(cell)
    }

    /// The name in the rules of what `cell` is made of.
    pub fn terrain_name(&self, cell: Cell) -> &str {
        &self.view.rule_set()[self.view.ground().id(cell)].name
    }

    /// Each layer on `cell`, by name, with its amount.
    pub fn layers(&self, cell: Cell) -> impl Iterator<Item = (&str, u32)> {
        let all = self
            .view
            .rule_set()
            .layers()
            .map(move |(id, layer)| (layer.name.as_str(), self.view.layers().amount(id, cell)));
        all.filter(|&(_, amount)| amount > 0)
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.view.get::<ActiveRules>().0
    }

    /// The whole state of the run.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.view)
    }

    /// A digest of the whole state. Two runs with the same one go on alike.
    pub fn hash(&self) -> u64 {
        self.snapshot().hash()
    }

    /// What the rules asked of this level and did not get.
    pub(crate) fn shortfalls(&self) -> Vec<Problem> {
        let problem = |cause| Problem::new(format!("depth {}", self.depth()), cause);
        self.view.get::<Shortfalls>().0.iter().map(problem).collect()
    }

    pub(crate) fn view(&self) -> &RunView {
        &self.view
    }

    /// `on_the_way` is what befell a player who did not take the stairs.
    fn descend(&mut self, on_the_way: Vec<Happening>) {
        let rules = self.rules().clone();
        let (below, followers) = next_level(&rules.0, self.snapshot());
        self.enter(rules, below);
        self.arrive(Trigger::Arrival);
        if on_the_way.is_empty() {
            self.arrive(Trigger::Stairs);
        }
        let (at, arrival) = (self.view.player_at(), Happening::Arrived { depth: self.depth() });
        let own =
            on_the_way.into_iter().chain([arrival]).map(|what| Event { who: Identity::PLAYER, at, what });
        self.view.world.resource_mut::<Events>().0.splice(..0, own.chain(followers));
    }
}

fn take<R: Resource<Mutability = bevy::ecs::component::Mutable> + Default>(world: &mut World) -> R {
    std::mem::take(&mut *world.resource_mut())
}
