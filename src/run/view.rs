//! The run as the screen shows it. A bot has this and nothing else.

use std::borrow::Cow;

use super::preview::Preview;
use super::{Action, Direction, Game, Knowledge, Mood, Previewer, Sighting, Snapshot};
use crate::dungeon::stream;
use crate::field::{Cell, Grid, Tile};
use crate::rules::{Book, ItemId};
use crate::world::{ActorId, Carried, Dice, Effects, Equipped, Health, Invulnerable, Pack, Sight, Stack};

#[derive(Clone, Copy)]
pub(crate) struct PlayerView<'a>(&'a Game);

impl<'a> PlayerView<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self(game)
    }

    /// The bestiary and the inventory tell all that a bot reads of these.
    pub fn book(self) -> &'a Book {
        self.0.book()
    }

    pub fn turn(self) -> u32 {
        self.0.turn()
    }

    pub fn depth(self) -> u32 {
        self.0.depth()
    }

    pub fn at(self) -> Cell {
        self.0.player_at()
    }

    pub fn health(self) -> Health {
        *self.0.player()
    }

    pub fn carried(self) -> &'a Carried {
        self.0.player()
    }

    pub fn effects(self) -> &'a Effects {
        self.0.player()
    }

    pub fn equipped(self) -> &'a Equipped {
        self.0.get()
    }

    pub fn gold(self) -> u32 {
        self.0.gold()
    }

    pub fn wares(self) -> Vec<(Stack, u32)> {
        self.0.wares()
    }

    pub fn knowledge(self) -> &'a Knowledge {
        self.0.knowledge()
    }

    pub fn sees(self, cell: Cell) -> bool {
        self.0.get::<Sight>().player_sees(cell)
    }

    /// Nearest first.
    pub fn sightings(self) -> Vec<Sighting<'a>> {
        self.0.sightings(false)
    }

    pub fn threats(self) -> Vec<Sighting<'a>> {
        self.0.threats()
    }

    pub fn mood(self, seen: &Sighting) -> Mood {
        self.0.mood(seen)
    }

    /// A refusal costs no turn, so a player can always ask.
    pub fn allows(self, action: &Action) -> bool {
        self.0.objection(action.clone()).is_none()
    }

    pub fn in_reach(self, direction: Direction) -> Option<ActorId> {
        self.0.in_reach(direction)
    }

    pub fn can_hit(self, cell: Cell, range: u32) -> bool {
        self.sees(cell) && self.0.missile_path(cell, range).last() == Some(&cell)
    }

    pub fn is_hazard(self, cell: Cell) -> bool {
        self.0.is_hazard(cell)
    }

    pub fn safe_grid(self) -> Cow<'a, Grid> {
        self.0.known_grid(Tile::GAP)
    }

    pub fn known_stairs(self) -> Option<Cell> {
        self.0.known_stairs()
    }

    pub fn worth_exploring(self) -> Vec<Cell> {
        self.0.worth_exploring()
    }

    pub fn aiming_marks(self, previewer: &mut Previewer, item: ItemId, aim: Cell) -> Preview {
        previewer.throw(self.0, item, aim)
    }
}

impl Game {
    /// The run with nothing in it that the player does not know of, to try things on.
    pub(super) fn as_known(&self) -> Snapshot {
        let (mut known, sight) = (self.snapshot(), self.get::<Sight>());
        known.ground = known.knowledge.ground.clone();
        known.monsters.retain(|monster| sight.player_sees(monster.body.at.0));
        known.floor.0.retain(|&cell, _| sight.player_sees(cell));
        known.noises.0.retain(|noise| sight.player_sees(noise.at));
        let seen: Vec<ActorId> = known.monsters.iter().map(|monster| monster.body.who.id).collect();
        for monster in &mut known.monsters {
            // A leader that is out of sight is not dead.
            if matches!(monster.pack, Pack::Follows(leader) if !seen.contains(&leader)) {
                monster.pack = Pack::Alone;
            }
        }
        known.unrest.0 = None;
        let dice = Dice { damage: stream(0, "guess", 0), ties: stream(0, "guess", 1) };
        Snapshot { dice, invulnerable: Invulnerable(true), ..known }
    }
}
