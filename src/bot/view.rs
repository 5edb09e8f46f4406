//! The run as the screen shows it. A bot has this and nothing else.

use std::borrow::Cow;

use crate::field::{Cell, Grid, Moves, Tile};
use crate::game::Game;
use crate::inspect::{Preview, Previewer, as_known};
use crate::player::{Action, Direction, Knowledge, Mood, Sighting};
use crate::rules::{EffectDef, ItemId, RuleSet, Rules};
use crate::snapshot::Snapshot;
use crate::world::{ActorId, Carried, Effects, Equipped, Health, Invulnerable, Sight, Stack};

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
        Snapshot { invulnerable: Invulnerable(false), ..as_known(self.0.view()) }
    }

    pub fn boons_offered(self) -> Vec<&'a EffectDef> {
        self.0.view().boons_offered()
    }

    pub fn favours_throwing(self, item: ItemId) -> bool {
        self.0.view().favours_throwing(item)
    }

    pub fn never_mends(self) -> bool {
        self.0.view().never_mends()
    }

    /// The player is told on arriving.
    pub fn are_stairs_shut(self) -> bool {
        self.0.view().seal().is_some()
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
        self.0.view().gold()
    }

    pub fn wares(self) -> Vec<(Stack, u32)> {
        self.0.view().wares()
    }

    pub fn knowledge(self) -> &'a Knowledge {
        self.0.view().knowledge()
    }

    pub fn sees(self, cell: Cell) -> bool {
        self.0.view().get::<Sight>().player_sees(cell)
    }

    /// Nearest first.
    pub fn sightings(self) -> Vec<Sighting<'a>> {
        self.0.view().sightings(false)
    }

    pub fn threats(self) -> Vec<Sighting<'a>> {
        self.0.view().threats()
    }

    pub fn mood(self, seen: &Sighting) -> Mood {
        self.0.view().mood(seen)
    }

    /// A refusal costs no turn, so a player can always ask.
    pub fn allows(self, action: &Action) -> bool {
        self.0.view().objection(action.clone()).is_none()
    }

    pub fn in_reach(self, direction: Direction) -> Option<ActorId> {
        self.0.view().in_reach(direction)
    }

    pub fn can_hit(self, cell: Cell, range: u32) -> bool {
        self.sees(cell) && self.0.view().missile_path(cell, range).last() == Some(&cell)
    }

    pub fn is_hazard(self, cell: Cell) -> bool {
        self.0.view().is_hazard(cell)
    }

    pub fn is_deadly(self, cell: Cell) -> bool {
        self.0.view().is_deadly(cell)
    }

    pub fn is_dark(self) -> bool {
        self.0.view().layers().dark
    }

    pub fn safe_grid(self) -> Cow<'a, Grid> {
        self.0.view().known_grid(Tile::GAP)
    }

    /// What is known, with all that hurts but does not kill at a high cost.
    pub fn rough_grid(self) -> Grid {
        let way = self.0.view().way();
        self.knowledge().ground.grid(Moves::Eight, |terrain| match way.tile(terrain) {
            _ if way.perishes_in(terrain) => Tile::GAP,
            tile if tile.cost().is_some() && way.is_harmed_by(terrain) => Tile::costing(20),
            tile => tile,
        })
    }

    pub fn known_stairs(self) -> Vec<Cell> {
        self.0.view().all_known_stairs().collect()
    }

    pub fn worth_exploring(self) -> Vec<Cell> {
        self.0.view().worth_exploring()
    }

    pub fn aiming_marks(self, previewer: &mut Previewer, item: ItemId, aim: Cell) -> Preview {
        previewer.throw(self.0, item, aim)
    }
}
