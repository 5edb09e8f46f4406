//! Stocks a level from the seed, by each kind's `spawns`.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::dungeon::{Stream, Terrain, TerrainId, stream};
use crate::field::{Cell, Distance, Field, Goal, Grid, Moves, Scan};
use crate::rules::Kind;
use crate::rules::{ItemId, KindId, RuleSet};
use crate::snapshot::Snapshot;
use crate::world::{Pack, Stack};

/// Open cells for each monster and each item, on a level that came with no player.
const ROOM_EACH: usize = 120;
/// Nothing starts nearer the player than this, if there is room elsewhere.
const BREATHING_SPACE: u32 = 11;
/// How far from its leader a follower may start.
const PACK_SPREAD: i32 = 3;

/// Monsters that are asked for, in place of the usual ones. They all start awake.
#[derive(Clone, Copy, Default)]
pub(super) struct Cast {
    pub count: Option<u32>,
    pub kind: Option<KindId>,
}

pub(super) fn generated_level(start: &mut Snapshot, rules: &RuleSet, cast: Cast) {
    let mut stocker = Stocker::new(start, rules);
    let depth = rules.depth(stocker.start.clock.depth);
    let (items, usual) = (depth.items.roll(&mut stocker.stream), depth.monsters.roll(&mut stocker.stream));
    stocker.fill(items as usize, cast.count.unwrap_or(usual) as usize, cast);
}

pub(super) fn bare_level(start: &mut Snapshot, rules: &RuleSet, cast: Cast) -> Result<(), &'static str> {
    let mut stocker = Stocker::new(start, rules);
    let room = stocker.place_player().ok_or("the level has no free floor for a player")?;
    let usual = room.div_ceil(ROOM_EACH);
    stocker.fill(usual + 1, cast.count.map_or(usual, |count| count as usize), cast);
    Ok(())
}

fn habitat_of(kind: &Kind, rules: &RuleSet) -> TerrainId {
    kind.spawns.on.as_ref().map_or(rules[kind.way].habitat(), |terrain| terrain.id)
}

struct Stocker<'a> {
    start: &'a mut Snapshot,
    rules: &'a RuleSet,
    stream: Stream,
    grid: Grid,
    taken: Vec<bool>,
}

impl<'a> Stocker<'a> {
    fn new(start: &'a mut Snapshot, rules: &'a RuleSet) -> Self {
        let (clock, area) = (start.clock, start.ground.area());
        let grid = start.ground.grid(Moves::Eight, |terrain| rules[rules.game.player.moves.id].tile(terrain));
        let mut taken = vec![false; area.len()];
        start
            .monsters
            .iter()
            .filter_map(|monster| area.index(monster.body.at.0))
            .for_each(|index| taken[index] = true);
        Self { start, rules, stream: stream(clock.seed, "stock", clock.depth), grid, taken }
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.grid.area().index(cell).is_some_and(|index| !self.taken[index])
    }

    fn claim(&mut self, cell: Cell) {
        self.grid.area().index(cell).into_iter().for_each(|index| self.taken[index] = true);
    }

    /// In the largest of a few regions, so not in some sealed cupboard. Returns its size.
    fn place_player(&mut self) -> Option<usize> {
        let floor: Vec<Cell> =
            self.start.ground.cells_of(Terrain::Floor).filter(|&cell| self.is_free(cell)).collect();
        let (mut walk, mut best) = (Field::new(), None);
        for &cell in floor.sample(&mut self.stream, 24) {
            walk.fill(&self.grid, [Goal::at(cell)]);
            let room = floor.iter().filter(|&&cell| walk.get(cell).is_some()).count();
            best = best.max(Some((room, cell)));
            if room * 2 > floor.len() {
                break;
            }
        }
        let (room, cell) = best?;
        self.start.player.at.0 = cell;
        Some(room)
    }

    fn fill(&mut self, items: usize, monsters: usize, cast: Cast) {
        let player = self.start.player.at.0;
        self.claim(player);
        let mut walk = Field::new();
        walk.fill(&self.grid, [Goal::at(player)]);
        // The cells of each terrain, in the order that they will be used, last first.
        let spots = self.rules.terrains().map(|(id, definition)| {
            let terrain = definition.like();
            let open = |&cell: &Cell| match terrain {
                Terrain::Wall => self.could_be_a_niche(cell, &walk),
                Terrain::ClosedDoor => false,
                _ => cell != player && (terrain != Terrain::Floor || walk.get(cell).is_some()),
            };
            let is_wanted = (id.builtin().is_some() && terrain != Terrain::Wall)
                || self.rules.kinds.iter().any(|kind| habitat_of(kind, self.rules) == id);
            let mut cells: Vec<Cell> =
                if is_wanted { self.start.ground.cells_of(id).filter(open).collect() } else { Vec::new() };
            cells.shuffle(&mut self.stream);
            cells
        });
        let mut spots: Vec<Vec<Cell>> = spots.collect();
        self.scatter_items(&spots[Terrain::Floor as usize], items);
        spots.iter_mut().for_each(|cells| cells.sort_by_key(|cell| cell.steps_to(player) >= BREATHING_SPACE));

        let target = self.start.monsters.len() + monsters;
        let (rules, depth) = (self.rules, self.start.clock.depth);
        let habitat = |kind: KindId| usize::from(habitat_of(&rules[kind], rules).0);
        let kinds: Vec<KindId> = rules.kinds().map(|(id, _)| id).collect();
        while self.start.monsters.len() < target {
            let chance = |&kind: &KindId| {
                let frequency =
                    cast.kind.map_or(rules[kind].spawns.frequency_at(depth), |only| (only == kind).into());
                if spots[habitat(kind)].is_empty() { 0 } else { frequency }
            };
            let Ok(&kind) = kinds.choose_weighted(&mut self.stream, chance) else { return };
            if let Some(cell) = spots[habitat(kind)].pop().filter(|&cell| self.is_free(cell)) {
                if self.start.ground.at(cell) == Terrain::Wall && self.could_be_a_niche(cell, &walk) {
                    self.start.ground.lay(cell, rules[rules[kind].way].habitat());
                }
                self.add_group(kind, cell, target, cast.count.is_some());
            }
        }
    }

    /// A wall that faces three cells of floor, with only wall on its other sides.
    fn could_be_a_niche(&self, cell: Cell, walk: &Field) -> bool {
        let open: Vec<Cell> = cell
            .neighbours()
            .into_iter()
            .filter(|&near| self.start.ground.at(near) != Terrain::Wall)
            .collect();
        let in_a_row = |same: fn(&Cell) -> i32| open.iter().all(|near| same(near) == same(&open[0]));
        open.len() == 3
            && (in_a_row(|it| it.x) || in_a_row(|it| it.y))
            && open.iter().all(|&near| walk.get(near).is_some())
    }

    /// The first pile is always gold, so that there is something to be greedy for.
    fn scatter_items(&mut self, spots: &[Cell], count: usize) {
        let (rules, depth) = (self.rules, self.start.clock.depth);
        let items: Vec<ItemId> = rules.items().map(|(id, _)| id).collect();
        for (place, &cell) in spots.iter().take(count).enumerate() {
            let allowed = |item: ItemId| place > 0 || item == rules.game.currency.id;
            let chance = |&item: &ItemId| {
                rules[item]
                    .spawns
                    .as_ref()
                    .filter(|_| allowed(item))
                    .map_or(0, |spawns| spawns.frequency_at(depth))
            };
            let Ok(&item) = items.choose_weighted(&mut self.stream, chance) else { continue };
            let count = rules[item]
                .spawns
                .as_ref()
                .and_then(|spawns| spawns.count)
                .map_or(rules[item].pile(), |count| count.roll(&mut self.stream));
            self.start.floor.add(cell, Stack { item, count: count.max(1) });
        }
    }

    /// One monster or, if its kind runs in packs, a leader and followers who share its lair.
    fn add_group(&mut self, kind: KindId, cell: Cell, target: usize, awake: bool) {
        let rules = self.rules;
        let drowsy = self.stream.random_ratio(rules[kind].spawns.asleep.0, 100);
        let state = |kind: KindId| match awake {
            true => rules[kind].awake,
            false => rules[kind].sleeping_state().filter(|_| drowsy).unwrap_or(rules[kind].start),
        };
        let pack =
            rules[kind].pack.as_ref().and_then(|pack| Some((pack.leader.as_ref()?.id, pack.followers)));
        let first = pack.map_or(kind, |(leader, _)| leader);
        if !rules[rules[first].way].crosses(self.start.ground.id(cell)) {
            return;
        }
        self.claim(cell);
        let leader = self.start.add_monster(rules, first, cell, state(first));
        let Some((_, followers)) = pack else { return };
        leader.pack = Pack::Leads;
        let leader = leader.body.who.id;

        let mut den = Field::new();
        den.fill_with(&self.grid, [Goal::at(cell)], Scan::new().range(Distance::steps(PACK_SPREAD)));
        let fits = |&near: &Cell| {
            den.get(near).is_some()
                && self.is_free(near)
                && self.start.ground.id(near) == self.start.ground.id(cell)
        };
        let mut places: Vec<Cell> = den.area().cells().filter(fits).collect();
        places.shuffle(&mut self.stream);
        for place in places
            .into_iter()
            .take((followers.roll(&mut self.stream) as usize).min(target - self.start.monsters.len()))
        {
            self.claim(place);
            let follower = self.start.add_monster(rules, kind, place, state(kind));
            (follower.pack, follower.body.memory.lair) = (Pack::Follows(leader), cell);
        }
    }
}
