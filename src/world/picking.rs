//! What a [`Selector`] picks. No monster has a field of view: candidates are looked up by cell, and
//! the line is tested only to those that match.

use super::{Creature, CreatureId, Situation};
use crate::dungeon::{Terrain, in_line};
use crate::field::{Area, Cell};
use crate::rules::{Ability, ItemSet, Selector, SideId};

/// From whose point of view. A shared map has a side, but nobody in particular.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a, 'b> {
    pub side: SideId,
    pub me: Option<&'a Creature<'b>>,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn viewer<'m, 'b>(&self, me: &'m Creature<'b>) -> Viewer<'m, 'b> {
        Viewer { side: self.side(me.who.id), me: Some(me) }
    }

    pub fn matches(&self, viewer: Viewer, who: &Selector, other: &Creature) -> bool {
        let (id, inner) = (other.who.id, |inner: &Selector| self.matches(viewer, inner, other));
        let is_me = viewer.me.is_some_and(|me| me.who.id == id);
        match who {
            Selector::Me => is_me,
            Selector::Player => id == CreatureId::PLAYER,
            Selector::Foe => match viewer.me {
                Some(me) => self.is_foe(me, id),
                None => self.rules.sides.are_hostile(viewer.side, self.side(id)),
            },
            Selector::Friend => !is_me && self.side(id) == viewer.side,
            Selector::Anyone => true,
            Selector::Quarry => viewer.me.is_some_and(|me| me.memory.quarry == Some(id)),
            Selector::Attacker => viewer.me.is_some_and(|me| me.memory.attacker == Some(id)),
            Selector::Monster(kinds) => other.who.kind.is_some_and(|kind| kinds.id.contains(&kind)),
            Selector::Side(side) => self.side(id) == side.id,
            Selector::Under(effect) => other.effects.has(*effect),
            Selector::Asleep => other.is_asleep(),
            Selector::Heavy => other.kind().is_some_and(|kind| kind.heavy),
            Selector::Wants(map) => other.kind().is_some_and(|kind| kind.is_drawn_to(map.id)),
            Selector::Hunting => other.is_hunting(),
            Selector::Moving => other.memory.heading.is_some(),
            Selector::Unanswered(blows) => other.unanswered_blows() >= blows.0,
            Selector::Tied => viewer
                .me
                .is_some_and(|me| self.tied_to(me) == Some(id) || self.tied_to(other) == Some(me.who.id)),
            Selector::Carrying(items) => self.loose_belonging(other, &items.id).is_some(),
            Selector::On(place) => self.matches_cell(viewer, place, other.at),
            Selector::HealthBelow(share) => other.health.against(*share).is_lt(),
            Selector::Hurt(who) => other.health.is_hurt() && inner(who),
            Selector::InSight(who) => inner(who) && viewer.me.is_some_and(|me| self.sees(me, other)),
            Selector::Weakest(who) | Selector::Nearest(who) => inner(who),
            Selector::Not(who) => !inner(who),
            Selector::Any(all) => all.iter().any(inner),
            Selector::All(all) => all.iter().all(inner),
            Selector::Item(_)
            | Selector::Terrain(_)
            | Selector::Layer(_)
            | Selector::Open(_)
            | Selector::Occupied
            | Selector::Towards(_)
            | Selector::Unvisited(_) => false,
        }
    }

    pub fn matches_cell(&self, viewer: Viewer, place: &Selector, cell: Cell) -> bool {
        let inner = |inner: &Selector| self.matches_cell(viewer, inner, cell);
        match place {
            Selector::Item(items) => self.floor.loose_at(cell, |item| items.id.contains(item)).is_some(),
            Selector::Terrain(terrain) => self.ground.is_a(self.ground.id(cell), terrain.id),
            Selector::Layer(layers) => self.layers.is_thick(cell, layers.id, self.rules),
            Selector::Open(side) => self.is_open(cell, side.0 as i32),
            Selector::Unvisited(place) => {
                inner(place)
                    && viewer.me.is_none_or(|me| me.notes.visited.iter().all(|it| it.steps_to(cell) > 1))
            }
            Selector::InSight(place) => inner(place) && viewer.me.is_some_and(|me| self.sees_cell(me, cell)),
            Selector::Towards(who) => viewer
                .me
                .is_some_and(|me| me.at.steps_to(cell) == 1 && self.next_cell_towards(me, who) == Some(cell)),
            Selector::Occupied => self.crowd.at(cell).is_some(),
            Selector::Nearest(place) => inner(place),
            Selector::Not(place) => self.ground.at(cell) != Terrain::Wall && !inner(place),
            Selector::Any(all) => all.iter().any(inner),
            Selector::All(all) => all.iter().all(inner),
            _ => false,
        }
    }

    /// It is never a diagonal, so that a tunnel can be walked.
    fn next_cell_towards(&self, me: &Creature, who: &Selector) -> Option<Cell> {
        let apart = self.pick(me, who, Ability::LONGEST_RANGE, |_| true)?.at - me.at;
        let is_more_across = apart.x.abs() >= apart.y.abs();
        Some(
            me.at
                + if is_more_across {
                    Cell::new(apart.x.signum(), 0)
                } else {
                    Cell::new(0, apart.y.signum())
                },
        )
    }

    /// How many creatures besides itself, or how many cells, `what` picks within `range` cells.
    pub fn count_near(&self, me: &Creature, what: &Selector, range: u32) -> u32 {
        let (viewer, area) = (self.viewer(me), Area::around(me.at, range).intersection(self.ground.area()));
        if what.picks_cells() {
            return area.cells().filter(|&cell| self.matches_cell(viewer, what, cell)).count() as u32;
        }
        let mut count = 0;
        self.crowd.visit(area, |_, id| {
            count += u32::from(
                id != me.who.id && self.creature(id).is_some_and(|it| self.matches(viewer, what, &it)),
            );
        });
        count
    }

    pub fn sees_cell(&self, me: &Creature, cell: Cell) -> bool {
        me.at.steps_to(cell) <= self.sight_of_cell(me, cell, 0) && in_line(self.ground, me.at, cell)
    }

    fn is_open(&self, cell: Cell, side: i32) -> bool {
        let square = || (0..side * side).map(move |n| Cell::new(n % side, n / side));
        let roomy = |cell: Cell| {
            !matches!(self.ground.at(cell), Terrain::Wall | Terrain::ClosedDoor | Terrain::OpenDoor)
        };
        roomy(cell) && square().any(|offset| square().all(|part| roomy(cell - offset + part)))
    }

    /// The first such stack that it carries and does not have equipped.
    pub fn loose_belonging(&self, of: &Creature, items: &ItemSet) -> Option<super::Stack> {
        of.carried
            .first(|item| items.contains(item) && !(of.who.kind.is_none() && self.equipped.0.contains(&item)))
    }

    /// The best that `who` picks within `range` cells, of those that pass `test`. Unless `who` ranks
    /// them, its quarry comes first, and then the nearest. It picks itself only by naming `Me`.
    pub fn pick(
        &self,
        me: &Creature,
        who: &Selector,
        range: u32,
        test: impl Fn(&Creature) -> bool,
    ) -> Option<Creature<'a>> {
        let viewer = self.viewer(me);
        let by_health = who.has(&|part| matches!(part, Selector::Weakest(_)));
        let quarry = if !by_health && !who.has(&|part| matches!(part, Selector::Nearest(_))) {
            me.memory.quarry
        } else {
            None
        };
        let mut best: Option<(_, Creature)> = None;
        self.visit_candidates(me, who, range, |at, id| {
            // Looking a creature up is costly, so it is skipped unless this candidate could outrank the best so far.
            let mut rank = (0, Some(id) != quarry, me.at.steps_to(at), id != CreatureId::PLAYER, id);
            let beats_best = |rank| best.as_ref().is_none_or(|(best, _)| rank < *best);
            let found = beats_best(rank).then(|| self.creature(id)).flatten();
            let Some(other) = found.filter(|other| other.health.now > 0) else { return };
            if by_health {
                rank.0 = (u64::from(other.health.now) << 20) / u64::from(other.health.full);
            }
            if beats_best(rank) && self.matches(viewer, who, &other) && test(&other) {
                best = Some((rank, other));
            }
        });
        best.map(|(_, creature)| creature)
    }

    #[inline]
    pub fn pick_in_reach(&self, me: &Creature, who: &Selector) -> Option<CreatureId> {
        self.pick(me, who, 1, |other| self.ground.adjoins(me.at, other.at)).map(|other| other.who.id)
    }

    /// The nearest that `place` picks within `range` cells, of those that pass `test`.
    pub fn pick_cell(
        &self,
        me: &Creature,
        place: &Selector,
        range: u32,
        test: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let cells = Area::around(me.at, range).intersection(self.ground.area()).cells();
        let picked = cells.filter(|&cell| self.matches_cell(self.viewer(me), place, cell) && test(cell));
        picked.min_by_key(|cell| cell.steps_to(me.at))
    }

    #[inline]
    fn visit_candidates(
        &self,
        me: &Creature,
        who: &Selector,
        range: u32,
        mut visit: impl FnMut(Cell, CreatureId),
    ) {
        let foes = self.rules.sides.foes_of(self.side(me.who.id));
        if *who == Selector::Me {
            return visit(me.at, me.who.id);
        }
        let (only_foes, grudge) = (who.implies(&|part| *part == Selector::Foe), self.grudge(me));
        // Most often it has no foe but the player, and need not look round at all.
        if *who == Selector::Player || (only_foes && self.crowd.sides_present() & foes == 0) {
            let player =
                (me.who.id != CreatureId::PLAYER).then(|| (self.crowd.player_at(), CreatureId::PLAYER));
            let other = grudge
                .filter(|&id| id != CreatureId::PLAYER)
                .and_then(|id| Some((self.creature(id)?.at, id)));
            let near = player.into_iter().chain(other).filter(|&(at, _)| me.at.steps_to(at) <= range);
            for (at, id) in near {
                visit(at, id);
            }
            return;
        }
        let names_me = who.has(&|part| *part == Selector::Me);
        self.crowd.visit(Area::around(me.at, range), |at, id| {
            if (id != me.who.id || names_me)
                && (!only_foes || foes & self.side(id).bit() != 0 || Some(id) == grudge)
            {
                visit(at, id);
            }
        });
    }
}
