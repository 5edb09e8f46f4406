//! What each map should hold, worked out from the world with nothing kept.

use super::*;

#[derive(SystemParam)]
pub(super) struct Truth<'w, 's> {
    pub rules: Res<'w, ActiveRules>,
    clock: Res<'w, Clock>,
    ground: Res<'w, Ground>,
    floor: Res<'w, Floor>,
    noises: Res<'w, Noises>,
    crowd: Res<'w, Crowd>,
    maps: Maps<'w>,
    pub current: CurrentSituation<'w, 's>,
    ways: Res<'w, WayGrids>,
    equipped: Res<'w, crate::world::Equipped>,
    player: Single<'w, 's, CreaturePartsReadOnly, With<crate::world::Player>>,
    creatures: Query<'w, 's, (&'static Identity, &'static Position)>,
    pub monsters:
        Query<'w, 's, (CreaturePartsReadOnly, &'static Weights, &'static Motives, &'static Commitment)>,
}

/// One pass's grids, each made from the terrain as it is now.
pub(super) type FreshGrids = BTreeMap<WayId, Grid>;

impl Truth<'_, '_> {
    fn place_of(&self, wanted: impl Fn(&Identity) -> bool) -> Vec<Cell> {
        self.creatures.iter().filter(|(who, _)| wanted(who)).map(|(_, at)| at.0).collect()
    }

    fn player(&self) -> Cell {
        self.place_of(|who| *who == Identity::PLAYER)[0]
    }

    fn items(&self, set: &ItemSet) -> Vec<Goal> {
        let wanted = self.floor.loose().filter(|(_, stack)| set.contains(stack.item));
        wanted.map(|(cell, stack)| Goal::new(cell, self.rules[stack.item].start(stack.count))).collect()
    }

    fn layer_goals(&self, set: LayerSet, slope: bool) -> Vec<Goal> {
        let layers = &self.current.layers;
        let amount = |cell| {
            layers.thick_at(cell, set, &self.rules).map(|layer| layers.amount(layer, cell)).sum::<u32>()
        };
        let cells = self.ground.area().cells();
        if slope {
            let near = cells
                .filter(|&cell| amount(cell) > 0 || self.ground.beside(cell).any(|near| amount(near) > 0));
            return near.map(|cell| Goal::new(cell, -Distance::steps(amount(cell) as i32))).collect();
        }
        let open = cells.filter(|&cell| self.ground.at(cell) != Terrain::Wall);
        let (inside, outside): (Vec<Cell>, Vec<Cell>) =
            open.partition(|&cell| amount(cell) > 0 && !self.ground.at(cell).is_solid());
        let mut way_out = Field::new();
        way_out.fill(&self.ground.air(Moves::Eight), outside.into_iter().map(Goal::at));
        inside
            .into_iter()
            .map(|cell| {
                Goal::new(cell, way_out.get(cell).map_or(Distance::ZERO, |steps| Distance::steps(1) - steps))
            })
            .collect()
    }

    /// The goals, and the cells that the map leaves out.
    fn goals(&self, monster: &Monster, Term { want, motive }: Term, grid: &Grid) -> (Vec<Goal>, Vec<Cell>) {
        let (map, player) = (&self.rules[motive.map], self.player());
        let all = |test: &dyn Fn(Cell) -> bool| {
            self.ground.area().cells().filter(|&cell| test(cell)).map(Goal::at).collect::<Vec<_>>()
        };
        let terrain = |terrain: TerrainId| all(&|cell| self.ground.is_a(self.ground.id(cell), terrain));
        let stands = |cell| grid.tile(cell).cost().is_some();
        let view = |range| View::new(&self.ground, player, range);
        let (world, eyes) =
            (self.current.situation(), self.current.situation().creature(CreatureId::PLAYER).unwrap());
        let far = view(self.rules.farthest_sight());
        let seen =
            |cell: Cell| far.shows(cell) && cell.steps_to(player) <= world.sight_of_cell(&eyes, cell, 0);
        let side = |id: CreatureId| self.crowd.side(id).unwrap();
        let foes_of = |id: CreatureId| {
            self.place_of(|who| who.id != id && self.rules.sides.are_hostile(side(id), side(who.id)))
        };
        let names_item = |of: &Selector| match of {
            Selector::All(parts) => parts.iter().any(|part| matches!(part, Selector::Item(_))),
            other => matches!(other, Selector::Item(_)),
        };
        let is_of_items = !map.goals.is_empty() && map.goals.iter().all(|rule| names_item(&rule.of));
        let is_marked = |cell| {
            self.current.creatures().filter_map(|it| it.wind_up()).any(|(_, it)| it.marked.contains(&cell))
        };
        let goals = match map.name.as_str() {
            "shot" | "safety" if want.target() == Target::Nothing => Vec::new(),
            "shot" | "safety" if let Target::Place(cell) = want.target() => vec![Goal::at(cell)],
            "quarry" => {
                self.place_of(|who| Some(who.id) == monster.memory.quarry).into_iter().map(Goal::at).collect()
            }
            "foes" => foes_of(monster.who.id).into_iter().map(Goal::at).collect(),
            "rally" if side(monster.who.id) != side(CreatureId::PLAYER) => Vec::new(),
            "rally" => vec![Goal::at(monster.notes.post.unwrap_or(player))],
            "route" => monster.notes.route.iter().take(1).copied().map(Goal::at).collect(),
            "behind" => {
                monster.memory.heading.iter().map(|&heading| Goal::at(monster.at - heading)).collect()
            }
            "marked" => all(&is_marked),
            "unmarked" => all(&|cell| stands(cell) && !is_marked(cell)),
            "line_of_fire" => {
                let range = self.equipped.longest_range(self.player.carried, &self.rules);
                let targets = foes_of(CreatureId::PLAYER)
                    .into_iter()
                    .filter(|&at| at.steps_to(player) <= range && seen(at));
                targets
                    .flat_map(|at| flight(&self.ground, player, at).filter(move |&cell| cell != at))
                    .map(Goal::at)
                    .collect()
            }
            "gold" | "food" if monster.effects.has(Effect::WISE) => Vec::new(),
            _ if is_of_items && monster.effects.has(Effect::WISE) => Vec::new(),
            "player" => vec![Goal::at(player)],
            "gold" | "potions" | "food" | "ammo" => self.items(&map.items),
            "unwatched_gold" => {
                return (self.items(&map.items), far.cells().filter(|&cell| seen(cell)).collect());
            }
            "lava" => terrain(Terrain::Lava.into()),
            "stairs" => terrain(Terrain::Stairs.into()),
            "traps" => terrain(Terrain::Trap.into()),
            "noise" => {
                self.noises.iter().map(|it| Goal::new(it.at, -Distance::steps(it.loudness as i32))).collect()
            }
            "last_seen" => monster.memory.last_seen.into_iter().map(Goal::at).collect(),
            "lair" => vec![Goal::at(monster.memory.lair)],
            "leader" => self
                .place_of(|who| *monster.pack == Pack::Follows(who.id))
                .into_iter()
                .map(Goal::at)
                .collect(),
            "cover" => all(&|cell| stands(cell) && !seen(cell)),
            "shot" => {
                let range = monster.kind.shot_range();
                let view = view(range.most);
                let clear = |cell| {
                    !self.ground.at(cell).is_solid()
                        && flight(&self.ground, cell, player).last() == Some(player)
                };
                all(&|cell| {
                    range.contains(cell.steps_to(player)) && stands(cell) && view.shows(cell) && clear(cell)
                })
            }
            "wander" => {
                waypoints(&self.clock, &self.ground).swap_remove(waypoint_set(monster, &world) as usize)
            }
            "attacker" => monster.memory.attacked.iter().map(|&(from, _)| Goal::at(from)).collect(),
            "safety" => {
                let range = self.equipped.longest_range(self.player.carried, &self.rules) + 1;
                let hit = |cell| cell == player || flight(&self.ground, player, cell).last() == Some(cell);
                all(&|cell| stands(cell) && !(cell.steps_to(player) <= range && hit(cell)))
            }
            "bystanders" => {
                let others = self.current.creatures().filter(|it| it.who != monster.who);
                let ranks =
                    others.map(|it| (it.at.steps_to(monster.at), it.who.kind.is_some(), it.who.id, it.at));
                let nearest = ranks.min().filter(|&(steps, ..)| steps <= monster.sight());
                nearest.into_iter().map(|(.., at)| Goal::at(at)).collect()
            }
            "kin" => {
                let kin = self
                    .place_of(|who| who.id != monster.who.id && who.kind == self.crowd.kind(monster.who.id));
                kin.into_iter().map(Goal::at).collect()
            }
            _ => {
                assert!(!map.goals.is_empty(), "this test does not know the goals of {}", map.name);
                let of = |selector: &Selector| match selector {
                    Selector::Item(set) => self.items(&set.id),
                    Selector::Terrain(wanted) => terrain(wanted.id),
                    Selector::Layer(set) => self.layer_goals(set.id, map.slope),
                    Selector::All(parts)
                        if let [Selector::Item(set), Selector::Terrain(wanted)] = &parts[..] =>
                    {
                        let has_item = |cell| self.items(&set.id).iter().any(|goal| goal.cell == cell);
                        terrain(wanted.id).into_iter().filter(|goal| has_item(goal.cell)).collect()
                    }
                    who => {
                        let viewer = crate::world::Viewer { side: side(monster.who.id), me: None };
                        let picked = |it: &Creature| {
                            it.who != monster.who && self.current.situation().matches(viewer, who, it)
                        };
                        self.current.creatures().filter(picked).map(|it| Goal::at(it.at)).collect()
                    }
                };
                let goals = map.goals.iter().flat_map(|rule| {
                    of(&rule.of).into_iter().map(|goal| Goal::new(goal.cell, goal.start + rule.start.0))
                });
                goals.collect()
            }
        };
        (goals, Vec::new())
    }

    fn fresh(&self, monster: &Monster, Term { want, motive }: Term, grid: &Grid) -> Field {
        let (goals, avoided) = self.goals(monster, Term { want, motive }, grid);
        let (own, threat) = (&self.rules[monster.way], &self.rules[self.rules.game.player.moves.id]);
        let pursuit =
            self.ground.grid(Moves::Eight, |terrain| match (own.crosses(terrain), threat.crosses(terrain)) {
                (false, _) => own.tile(terrain),
                (true, true) => threat.tile(terrain),
                (true, false) => crate::field::Tile::FLOOR,
            });
        let mut field = Field::new();
        if self.rules[motive.map].slope {
            field.assign(grid, &goals)
        } else {
            field.fill_with(
                if want.flight().is_some() { &pursuit } else { grid },
                goals,
                Scan::new().avoid(&avoided),
            )
        }
        let Some(coefficient) = want.flight() else { return field };
        let player = [self.player()];
        let mut reach = player[0].neighbours().to_vec();
        reach.retain(|&cell| self.ground.adjoins(player[0], cell));
        let threat = self.rules[motive.map].hunts_player.then(|| Scan::new().avoid(&player).toll(&reach));
        let mut flight = Field::new();
        flight.flee_with(grid, &field, coefficient, threat.unwrap_or_default());
        flight
    }

    /// Compares what can be read in `moves` steps from `at`.
    pub fn compare(
        &self,
        monster: &Monster,
        (term @ Term { want, motive }, near): (Term, u32),
        (at, moves): (Cell, i32),
        grids: &mut FreshGrids,
        tally: &mut Tally,
    ) {
        let way = &self.rules[monster.way];
        let grid =
            grids.entry(monster.way).or_insert_with(|| self.ground.grid(Moves::Eight, |it| way.tile(it)));
        let fresh = self.fresh(monster, term, grid);
        let is_leader = motive.map == Builtin::Leader.id() && want.flight().is_none();
        let flat = 100 * i64::from(if is_leader { 3 } else { near });
        let expected = |cell| {
            let value = fresh.get(cell).map(Distance::to_hundredths);
            value.map_or(UNREACHABLE, |value| if flat > 0 { (value - flat).max(0) } else { value })
        };
        let read = |cell| {
            let crowd = self.crowd.around(monster.who.id);
            let maps = self.maps.reader(Entity::PLACEHOLDER, self.ways.of(monster.way), &crowd);
            // This is what a sum reads. `value` would fill a stale map on the spot, and so hide it.
            Some(maps.distance_at(&want, cell)).filter(|&it| it != i32::MAX).map_or(UNREACHABLE, i64::from)
        };
        let in_range = want.range().map_or(UNREACHABLE, |range| i64::from(range) * 100 + 1);
        // A want with no range is left out where it has no value.
        let moves = if want.range().is_none() && expected(at) == UNREACHABLE { 0 } else { moves };
        let mut cells = BTreeSet::from([at]);
        for step in 0..=moves + moves.min(1) {
            // One step farther, a blocked monster asks only whether the map goes on falling.
            let cap = if step > moves { in_range.min(expected(at)) } else { in_range };
            for &cell in &cells {
                let (name, Clock { seed, depth, turn }) = (&self.rules[motive.map].name, *self.clock);
                assert_eq!(
                    read(cell).min(cap),
                    expected(cell).min(cap),
                    "{name} {want:?} at {cell}, for a {} at {at}; seed {seed}, depth {depth}, turn {turn}",
                    monster.kind.name,
                );
            }
            cells = cells.iter().flat_map(|&cell| grid.exits(cell).chain([cell])).collect();
        }
        if expected(at) != UNREACHABLE {
            tally.maps.insert((motive.map, want.flight().is_some()));
            tally.far += u32::from(motive.map == Builtin::Lair.id() && at.steps_to(monster.memory.lair) > 40);
        }
    }
}
