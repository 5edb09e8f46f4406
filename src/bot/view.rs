//! The run as the screen shows it. A bot has this and nothing else.

use std::borrow::Cow;

use crate::field::{Cell, Grid, Tile};
use crate::game::Game;
use crate::inspect::Scope;
use crate::player::deeds::trade;
use crate::player::{
    Action, Direction, Knowledge, Mood, Sighting, career, deeds, fight, peril, route, sighting, stairs,
    trick_in,
};
use crate::rules::{EffectDef, RuleSet, Rules, Trick};
use crate::snapshot::Snapshot;
use crate::world::{Carried, CreatureId, Effects, Equipped, Health, Invulnerable, Sight, Stack};

#[derive(Clone, Copy)]
pub(crate) struct PlayerView<'a>(&'a Game);

impl<'a> PlayerView<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self(game)
    }

    /// The bestiary and the inventory tell all that a bot reads of these.
    pub fn rule_set(self) -> &'a RuleSet {
        self.0.view().rule_set()
    }

    pub fn rules(self) -> &'a Rules {
        self.0.rules()
    }

    /// What the marks on the screen are played out on.
    pub fn as_known(self) -> Snapshot {
        Snapshot { invulnerable: Invulnerable(false), ..Scope::Known.copy(self.0.view()) }
    }

    pub fn boons_offered(self) -> Vec<&'a EffectDef> {
        career::boons_offered(self.0.view())
    }

    pub fn shrine(self) -> Option<Cell> {
        career::shrine(self.0.view())
    }

    pub fn trick_in(self, action: &Action) -> Option<Trick> {
        trick_in(self.0.view(), action)
    }

    pub fn never_mends(self) -> bool {
        self.0.view().never_mends()
    }

    /// The player is told on arriving.
    pub fn are_stairs_shut(self) -> bool {
        stairs::seal(self.0.view()).is_some()
    }

    pub fn turn(self) -> u32 {
        self.0.turn()
    }

    pub fn depth(self) -> u32 {
        self.0.depth()
    }

    pub fn at(self) -> Cell {
        self.0.view().player_at()
    }

    pub fn health(self) -> Health {
        *self.0.view().player()
    }

    pub fn carried(self) -> &'a Carried {
        self.0.view().player()
    }

    pub fn effects(self) -> &'a Effects {
        self.0.view().player()
    }

    pub fn equipped(self) -> &'a Equipped {
        self.0.view().get()
    }

    pub fn gold(self) -> u32 {
        trade::gold(self.0.view())
    }

    pub fn wares(self) -> Vec<(Stack, u32)> {
        trade::wares(self.0.view())
    }

    pub fn knowledge(self) -> &'a Knowledge {
        self.0.view().knowledge()
    }

    pub fn sees(self, cell: Cell) -> bool {
        self.0.view().get::<Sight>().player_sees(cell)
    }

    /// Nearest first.
    pub fn sightings(self) -> Vec<Sighting<'a>> {
        sighting::sightings(self.0.view(), false)
    }

    pub fn threats(self) -> Vec<Sighting<'a>> {
        sighting::threats(self.0.view())
    }

    pub fn mood(self, seen: &Sighting) -> Mood {
        sighting::mood(self.0.view(), seen)
    }

    /// A refusal costs no turn, so a player can always ask.
    pub fn allows(self, action: &Action) -> bool {
        deeds::objection(self.0.view(), action.clone()).is_none()
    }

    pub fn in_reach(self, direction: Direction) -> Option<CreatureId> {
        fight::in_reach(self.0.view(), direction)
    }

    pub fn is_hazard(self, cell: Cell) -> bool {
        peril::is_hazard(self.0.view(), cell)
    }

    pub fn is_deadly(self, cell: Cell) -> bool {
        peril::is_deadly(self.0.view(), cell)
    }

    pub fn safe_grid(self) -> Cow<'a, Grid> {
        route::known_grid(self.0.view(), Tile::GAP)
    }

    pub fn rough_grid(self) -> Grid {
        route::rough_grid(self.0.view())
    }

    pub fn known_stairs(self) -> Vec<Cell> {
        stairs::all_known_stairs(self.0.view()).collect()
    }

    pub fn worth_exploring(self) -> Vec<Cell> {
        route::worth_exploring(self.0.view())
    }

    pub fn step_to_switch(self) -> Option<Action> {
        route::step_to_switch(self.0.view()).map(Action::Move)
    }
}
