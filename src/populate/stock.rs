//! Stocks a level from the seed, by each kind's `spawns`.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::dungeon::{Stream, Terrain, TerrainId, in_line, stream};
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Scan};
use crate::rules::{ItemId, Kind, KindId, Look, RuleSet};
use crate::snapshot::{SavedMonster, Snapshot};
use crate::world::{Pack, Stack};

/// Open cells for each monster and each item, on a level that came with no player.
const ROOM_EACH: usize = 120;
/// Nothing starts nearer the player than this, if there is room elsewhere.
const BREATHING_SPACE: u32 = 11;
/// The same, on a level with a look, which is small.
const ELBOW_ROOM: u32 = 7;
/// Camps do not start in a clear line of each other within this, nor anywhere within half of it.
const NO_MANS_LAND: u32 = 10;
/// How far from its leader a follower may start.
const PACK_SPREAD: i32 = 3;

/// Monsters that are asked for, in place of the usual ones. They all start awake.
#[derive(Clone, Copy, Default)]
pub(super) struct Cast {
    pub count: Option<u32>,
    pub kind: Option<KindId>,
}

pub(super) fn generated_level(
    start: &mut Snapshot,
    rules: &RuleSet,
    look: Option<&Look>,
    sites: &[Area],
    cast: Cast,
) {
    let mut stocker = Stocker { look, sites, ..Stocker::new(start, rules) };
    let depth = rules.depth(stocker.start.clock.depth);
    let (items, usual) = (depth.items.roll(&mut stocker.stream), depth.monsters.roll(&mut stocker.stream));
    let counts = |start: &Snapshot| [start.monsters.len(), start.floor.0.len()];
    let before = counts(stocker.start);
    stocker.fill(items as usize, cast.count.unwrap_or(usual) as usize, cast);
    let asked = [("monsters", cast.count.unwrap_or(depth.monsters.least)), ("items", depth.items.least)];
    for ((what, least), (before, after)) in asked.into_iter().zip(before.into_iter().zip(counts(start))) {
        if after - before < least as usize {
            let placed = after - before;
            start
                .shortfalls
                .0
                .push(format!("only {placed} of {least} {what} have room, of those that spawn here"));
        }
    }
}

/// Between a floor's encounters go a few items, and the kinds that no encounter has or that the look has a camp for.
pub(super) fn quiet_ground(start: &mut Snapshot, rules: &RuleSet, look: Option<&Look>, sites: &[Area]) {
    let mut left_out = rules.kinds_in_encounters();
    left_out.retain(|&kind| look.is_none_or(|look| look.camp_of(kind).is_none()));
    let mut stocker = Stocker { look, sites, left_out, ..Stocker::new(start, rules) };
    let depth = rules.depth(stocker.start.clock.depth);
    let (items, monsters) = (depth.items.roll(&mut stocker.stream), depth.monsters.roll(&mut stocker.stream));
    stocker.fill(items as usize, monsters as usize, Cast::default());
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
    look: Option<&'a Look>,
    sites: &'a [Area],
    left_out: Vec<KindId>,
    stream: Stream,
    grid: Grid,
    taken: Vec<bool>,
}

impl<'a> Stocker<'a> {
    fn new(start: &'a mut Snapshot, rules: &'a RuleSet) -> Self {
        let (clock, area) = (start.clock, start.ground.area());
        let grid = start.ground.grid(Moves::Eight, |terrain| rules[rules.game.player.moves.id].tile(terrain));
        let mut taken = vec![false; area.len()];
        for index in start.monsters.iter().filter_map(|monster| area.index(monster.creature.at.0)) {
            taken[index] = true;
        }
        Self {
            start,
            rules,
            look: None,
            sites: &[],
            left_out: Vec::new(),
            stream: stream(clock.seed, "stock", clock.depth),
            grid,
            taken,
        }
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.grid.area().index(cell).is_some_and(|index| !self.taken[index])
    }

    fn claim(&mut self, cell: Cell) {
        if let Some(index) = self.grid.area().index(cell) {
            self.taken[index] = true;
        }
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
                _ if self.sites.iter().any(|site| site.contains(cell)) => false,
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
        let space = if self.look.is_some() { ELBOW_ROOM } else { BREATHING_SPACE };
        for cells in spots.iter_mut() {
            cells.sort_by_key(|cell| cell.steps_to(player) >= space);
        }

        let target = self.start.monsters.len() + monsters;
        let (rules, depth) = (self.rules, self.start.clock.depth);
        let habitat = |kind: KindId| usize::from(habitat_of(&rules[kind], rules).0);
        let kinds: Vec<KindId> = rules.kinds().map(|(id, _)| id).collect();
        let camps = self.look.map_or(&[][..], |look| &look.camps);
        let mut in_turn = camps
            .chunks(1)
            .flat_map(|camp| std::iter::repeat_n(camp, camp[0].groups.map_or(1, |it| it.0) as usize))
            .cycle();
        while self.start.monsters.len() < target {
            let mut draw = |camps| {
                let chance = |&kind: &KindId| match cast.kind {
                    _ if spots[habitat(kind)].is_empty() || self.left_out.contains(&kind) => 0,
                    Some(only) => (only == kind).into(),
                    None => rules.frequency_among(camps, kind, self.start.clock.seed, depth),
                };
                kinds.choose_weighted(&mut self.stream, chance).ok().copied()
            };
            let Some(kind) = in_turn.next().and_then(&mut draw).or_else(|| draw(camps)) else { return };
            let spots = &mut spots[habitat(kind)];
            let is_hidden =
                |&cell: &Cell| cell.steps_to(player) >= space && !in_line(&self.start.ground, cell, player);
            let is_apart = |cell: &Cell| is_hidden(cell) && self.is_apart(kind, *cell);
            let best = || spots.iter().rposition(is_apart).or_else(|| spots.iter().rposition(is_hidden));
            let place = self.look.and_then(|_| best()).unwrap_or(spots.len() - 1);
            // One that never moves must not stand in a narrow way.
            let is_roomy = |cell: Cell| cell.neighbours().iter().all(|&near| self.start.ground.is_firm(near));
            let suits = |&cell: &Cell| {
                self.is_free(cell)
                    && (!rules[kind].fixed || !self.start.ground.is_firm(cell) || is_roomy(cell))
            };
            if let Some(cell) = Some(spots.remove(place)).filter(suits) {
                if self.start.ground.at(cell) == Terrain::Wall && self.could_be_a_niche(cell, &walk) {
                    self.start.ground.lay(cell, rules[rules[kind].way].habitat());
                }
                let first = self.start.monsters.len();
                self.add_group(kind, cell, target, cast.count.is_some());
                self.encamp(kind, first);
            }
        }
    }

    /// Whether one put there would be out of the sight of the camps that it fights.
    fn is_apart(&self, kind: KindId, cell: Cell) -> bool {
        let Some(look) = self.look else { return true };
        let (rules, side) = (self.rules, look.side_of(kind).unwrap_or(self.rules[kind].side));
        // Whatever its effects say for now.
        let own_side =
            |it: &SavedMonster| it.creature.memory.side.or(it.creature.who.kind.map(|kind| rules[kind].side));
        let rivals = self
            .start
            .monsters
            .iter()
            .filter(|it| own_side(it).is_some_and(|it| rules.sides.are_hostile(side, it)));
        rivals.map(|rival| rival.creature.at.0).all(|at| match at.steps_to(cell) {
            steps if steps <= NO_MANS_LAND / 2 => false,
            steps => steps > NO_MANS_LAND || !in_line(&self.start.ground, at, cell),
        })
    }

    /// Gives the group that starts at `first` its camp's side, and its look's effect.
    fn encamp(&mut self, kind: KindId, first: usize) {
        let Some(look) = self.look else { return };
        let under = look.under.map(|(effect, turns)| (effect, turns.roll(&mut self.stream).max(1)));
        for monster in &mut self.start.monsters[first..] {
            monster.creature.memory.side = look.side_of(kind);
            monster.creature.effects.0.extend(under);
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
            let chance = |&item: &ItemId| match &rules[item].spawns {
                Some(spawns) if allowed(item) => spawns.frequency_at(depth),
                _ => 0,
            };
            let Ok(&item) = items.choose_weighted(&mut self.stream, chance) else { continue };
            let count = rules[item]
                .spawns
                .as_ref()
                .and_then(|spawns| spawns.count)
                .map_or(rules[item].pile(), |count| count.roll(&mut self.stream));
            self.start.floor.add(cell, Stack::of(item, count.max(1)));
        }
    }

    /// One monster or, if its kind runs in packs, a leader and followers who share its lair.
    fn add_group(&mut self, kind: KindId, cell: Cell, target: usize, awake: bool) {
        let rules = self.rules;
        let asleep =
            self.look.and_then(|look| look.camp_of(kind)?.asleep).unwrap_or(rules[kind].spawns.asleep);
        let drowsy = self.stream.random_ratio(asleep.0, 100);
        let state = |kind: KindId| {
            if awake {
                rules[kind].awake
            } else {
                match rules[kind].sleeping_state() {
                    Some(asleep) if drowsy => asleep,
                    _ => rules[kind].start,
                }
            }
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
        let leader = leader.creature.who.id;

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
            (follower.pack, follower.creature.memory.lair) = (Pack::Follows(leader), cell);
        }
    }
}
