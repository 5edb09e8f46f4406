//! A search for the player's actions, on the real rules. It knows no trick by name: it tries [manoeuvres](manoeuvre)
//! at random, plays them out, and goes on from the positions whose [cost] is least.
//!
//! A search that went on only from its best position would rush the door and then try every way of dying there. So
//! positions are sorted into niches, and a niche grows dearer each time that the search goes on from it.

mod cost;
mod manoeuvre;
mod pilot;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

pub(crate) use cost::Aim;
use cost::{Assessment, Judge, Niche};
use manoeuvre::Manoeuvre;
use pilot::Pilot;

use crate::dungeon::{Stream, stream};
use crate::inspect::Lookahead;
use crate::player::Action;
use crate::rules::{Rules, Trick};
use crate::snapshot::Snapshot;

/// What a position's cost rises by, in points of health, each time that the search goes on from it or from its niche.
const PER_TRY: f32 = 0.35;
const PER_VISIT: f32 = 0.12;
/// How much dearer an answer may be, for being simpler.
const SLACK: f32 = 0.5;
/// Manoeuvres that are played on end. Copying a game costs more than a turn of it.
const CHAIN: usize = 3;
/// The turns that copying a game is charged as.
const FORK: u32 = 2;
/// A position fewer turns ahead than this may look good only because the blow has yet to land.
const FAR_ENOUGH: usize = 8;

pub(crate) struct Problem<'a> {
    pub rules: &'a Rules,
    /// One start under each of several seeds. The same actions must work on all of them.
    pub starts: Vec<Snapshot>,
    pub aim: Aim,
    /// The families that may not be used.
    pub without: &'a [Trick],
    /// Turns to play at most, over all that is tried.
    pub budget: u32,
    /// Turns to go on for after the first answer that hurts, in search of a cheaper one.
    pub polish: u32,
    /// Actions that are tried first, such as the rest of an earlier answer.
    pub guess: Vec<Action>,
    /// An answer that leaves this much health is not polished.
    pub enough_health: u32,
}

pub(crate) struct Answer {
    pub actions: Vec<Action>,
    /// If not, the actions only lead to the best position that was found.
    pub is_whole: bool,
    /// What they leave the player with, on the worst seed.
    pub health: u32,
    pub turns_tried: u32,
}

/// A position that the search has reached.
struct Node {
    /// The position before it, and the actions from there.
    parent: Option<usize>,
    actions: Vec<Action>,
    /// From the start.
    turns: usize,
    worlds: Vec<Snapshot>,
    assessment: Assessment,
    tries: u32,
}

/// Spare games to search in, one for each seed. Keep it between searches.
#[derive(Default)]
pub(crate) struct Solver(Vec<Lookahead>);

struct Search<'a> {
    problem: &'a Problem<'a>,
    judge: Judge,
    dice: Stream,
    nodes: Vec<Node>,
    /// The nodes that can be gone on from, by their urgency when they were put here.
    open: BinaryHeap<Reverse<(i32, usize)>>,
    visits: BTreeMap<Niche, u32>,
    /// The fingerprint of each position that has been reached.
    seen: BTreeSet<u64>,
    best: Option<usize>,
    spent: u32,
}

impl Solver {
    /// The same problem always gets the same answer.
    pub fn solve(&mut self, problem: &Problem) -> Answer {
        self.0.resize_with(problem.starts.len(), Lookahead::default);
        let root = self.0[0].resume(problem.rules, problem.starts[0].clone());
        let mut judge = Judge::new(root.view(), problem.aim.clone());
        let assessment = judge.assess(root.view());
        let mut search = Search {
            problem,
            judge,
            dice: stream(root.turn().into(), "solver", root.depth()),
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            visits: BTreeMap::new(),
            seen: BTreeSet::new(),
            best: None,
            spent: 0,
        };
        search.add(Node {
            parent: None,
            actions: Vec::new(),
            turns: 0,
            worlds: problem.starts.clone(),
            assessment,
            tries: 0,
        });
        if assessment.is_done {
            return search.answer();
        }
        for opening in [Manoeuvre::Repeat(problem.guess.clone()), Manoeuvre::Advance(u32::MAX)] {
            if search.best.is_none() {
                search.go_on(&mut self.0, 0, Some(opening));
            }
        }
        if search.best.is_some_and(|best| search.nodes[best].assessment.health >= problem.enough_health) {
            return search.answer();
        }
        let mut deadline = problem.budget;
        while search.spent < deadline {
            if let Some(best) = search.best {
                let polish = if search.nodes[best].assessment.health < problem.enough_health {
                    problem.polish
                } else {
                    0
                };
                deadline = deadline.min(search.spent + polish);
            }
            let Some(node) = search.next_node().filter(|_| search.spent < deadline) else { break };
            search.go_on(&mut self.0, node, None);
        }
        search.trim(&mut self.0);
        search.answer()
    }
}

impl Search<'_> {
    /// The lower it is, the sooner the search goes on from that node. It is in hundredths.
    fn urgency(&self, node: usize) -> i32 {
        let Node { assessment, tries, .. } = &self.nodes[node];
        let visits = self.visits.get(&assessment.niche).copied().unwrap_or(0);
        (100.0 * (assessment.cost + PER_TRY * *tries as f32 + PER_VISIT * visits as f32)) as i32
    }

    fn next_node(&mut self) -> Option<usize> {
        loop {
            let Reverse((was, node)) = self.open.pop()?;
            let is = self.urgency(node);
            self.open.push(Reverse((is, node)));
            if is == was {
                self.nodes[node].tries += 1;
                *self.visits.entry(self.nodes[node].assessment.niche).or_default() += 1;
                return Some(node);
            }
        }
    }

    fn add(&mut self, node: Node) -> usize {
        let (place, Assessment { cost, is_done, fingerprint, .. }) = (self.nodes.len(), node.assessment);
        self.nodes.push(node);
        if is_done && self.best.is_none_or(|best| cost < self.nodes[best].assessment.cost) {
            self.best = Some(place);
        }
        if !is_done && self.seen.insert(fingerprint) {
            self.open.push(Reverse((self.urgency(place), place)));
        } else {
            self.nodes[place].worlds = Vec::new();
        }
        place
    }

    /// Plays a few manoeuvres on from a node, or just `opening`, and adds the position after each.
    fn go_on(&mut self, spares: &mut [Lookahead], mut node: usize, mut opening: Option<Manoeuvre>) {
        let worlds = spares.iter_mut().zip(&self.nodes[node].worlds);
        let mut games =
            Vec::from_iter(worlds.map(|(spare, world)| spare.resume(self.problem.rules, world.clone())));
        self.spent += FORK * games.len() as u32;
        let Some((first, others)) = games.split_first_mut() else { return };

        for link in 0..if opening.is_some() { 1 } else { CHAIN } {
            let manoeuvre =
                opening.take().unwrap_or_else(|| Manoeuvre::draw(first.view(), link == 0, &mut self.dice));
            let mut pilot = Pilot::new(first, &mut self.judge, self.problem.without);
            manoeuvre.play(&mut pilot);
            let actions = pilot.played;
            self.spent += (actions.len() * (1 + others.len())) as u32;
            if actions.is_empty() {
                continue;
            }
            let mut assessment = self.judge.assess(first.view());
            for other in others.iter_mut() {
                for action in &actions {
                    other.act_or_wait(action.clone());
                }
                assessment = assessment.or_worse(self.judge.assess(other.view()));
                assessment.is_lost |= other.view().player_at() != first.view().player_at();
            }
            if assessment.is_lost {
                return;
            }
            let worlds =
                [first.snapshot()].into_iter().chain(others.iter().map(|game| game.snapshot())).collect();
            let turns = self.nodes[node].turns + actions.len();
            node = self.add(Node { parent: Some(node), actions, turns, worlds, assessment, tries: 0 });
            if assessment.is_done {
                return;
            }
        }
    }

    /// A random search throws things that do nothing. This tries the answer without each, and with a wait in its place.
    fn trim(&mut self, spares: &mut [Lookahead]) {
        let Some(mut best) = self.best else { return };
        for place in (0..self.actions_to(best).len()).rev() {
            let actions = self.actions_to(best);
            if matches!(actions.get(place), None | Some(Action::Move(_) | Action::Wait | Action::Strike(_))) {
                continue;
            }
            for filler in [&[][..], &[Action::Wait]] {
                let shorter = [&actions[..place], filler, &actions[place + 1..]].concat();
                let tried = self.nodes.len();
                self.go_on(spares, 0, Some(Manoeuvre::Repeat(shorter)));
                let cost = self.nodes[best].assessment.cost;
                if self
                    .nodes
                    .get(tried)
                    .is_some_and(|it| it.assessment.is_done && it.assessment.cost <= cost + SLACK)
                {
                    best = tried;
                    break;
                }
            }
        }
        self.best = Some(best);
    }

    fn actions_to(&self, node: usize) -> Vec<Action> {
        let path = Vec::from_iter(std::iter::successors(Some(node), |&node| self.nodes[node].parent));
        path.into_iter().rev().flat_map(|node| self.nodes[node].actions.clone()).collect()
    }

    fn answer(self) -> Answer {
        let cheapest = (1..self.nodes.len()).min_by_key(|&node| {
            let Node { turns, assessment, .. } = &self.nodes[node];
            (Reverse(FAR_ENOUGH.min(*turns)), (100.0 * assessment.cost) as i32)
        });
        let last = self.best.or(cheapest).unwrap_or(0);
        Answer {
            actions: self.actions_to(last),
            health: self.nodes[last].assessment.health,
            is_whole: self.best.is_some(),
            turns_tried: self.spent,
        }
    }
}
