//! Choosing a step: the lowest sum, unless that stalls, and then the lead alone.
//!
//! A sum of maps has false minima where wants cancel out. The lead has none, so a monster that is
//! stuck commits to it, until it stands somewhere better than where it was stuck.

use rand::RngExt;

use super::acts::MonsterAction;
use super::surround::Arc;
use super::surroundings::{Actor, HERE, Surroundings, Survey, directions, lower};
use crate::attractors::Around;
use crate::dungeon::Stream;
use crate::field::Cell;
use crate::rules::Effect;
use crate::world::ActorId;

#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    MonsterAction(MonsterAction),
    Step(Cell),
    /// A step that is level on the lead, as to get round a crowd.
    Sidestep(Cell),
    Trade(Cell),
    /// A step to the first cell of this arc, once its pack has shifted along it.
    Surround(Arc),
}

/// What settled a monster's act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    /// It is where it cannot stand.
    Escape,
    Act,
    Attack,
    Take,
    Sum,
    Commit,
    Blocked,
    Cornered,
    Snared,
    /// Another monster traded places with it.
    Traded,
    /// It is asleep, busy or short of energy.
    Idle,
}

pub(super) struct Verdict {
    pub choice: Choice,
    pub rule: Reason,
    pub committed_at: Option<Cell>,
    /// Every way down its lead was taken.
    pub blocked: bool,
    /// The wants that may pick up an item where it arrives.
    pub collecting: u32,
}

impl Surroundings<'_, '_> {
    #[inline]
    pub fn decide(&self, actor: &Actor, ties: &mut Stream) -> Verdict {
        let committed_at = actor.brain.resolve.committed_at;
        let mut decision = Verdict {
            choice: Choice::MonsterAction(MonsterAction::Wait),
            rule: Reason::Snared,
            committed_at,
            blocked: false,
            collecting: 0,
        };
        if let Some(to) = self.way_out(actor).filter(|_| !actor.body.effects.has(Effect::Snared)) {
            return Verdict {
                choice: Choice::Step(to),
                rule: Reason::Escape,
                committed_at: None,
                ..decision
            };
        }
        if let Some(action) = self.listed_action(actor) {
            return Verdict { choice: Choice::MonsterAction(action), rule: Reason::Act, ..decision };
        }
        let survey = self.survey(actor);
        if let Some(action) = self.default_action(actor, &survey) {
            let rule = if let MonsterAction::Attack(_) = action { Reason::Attack } else { Reason::Take };
            return Verdict { choice: Choice::MonsterAction(action), rule, ..decision };
        }
        if self.collects(actor, survey.live) {
            decision.collecting = survey.live;
        }
        let step = match actor.body.effects.has(Effect::Snared) {
            true => None,
            false => self.choose_step(actor, &survey, &mut decision, ties),
        };
        if step.is_none() && self.player_in_reach(actor.at) {
            return Verdict {
                choice: Choice::MonsterAction(MonsterAction::Attack(ActorId::PLAYER)),
                rule: Reason::Cornered,
                ..decision
            };
        }
        Verdict { choice: step.unwrap_or(decision.choice), ..decision }
    }

    #[inline]
    fn choose_step(
        &self,
        actor: &Actor,
        survey: &Survey,
        decision: &mut Verdict,
        ties: &mut Stream,
    ) -> Option<Choice> {
        let neighbour = |direction: usize| actor.at + Cell::STEPS[direction];
        let exits = self.exits(actor, actor.at);
        let free_among = |cells: u8| {
            directions(cells).fold(0, |free, n| free | u8::from(self.crowd.at(neighbour(n)).is_none()) << n)
        };
        let down_the_lead = survey.lead.map_or(0, |(_, values)| lower(&values) & exits);

        let no_better =
            |&stuck: &Cell| stuck == actor.at || survey.sums[HERE] >= self.sum_at(actor, survey, stuck);
        decision.committed_at = decision.committed_at.filter(|_| survey.lead.is_some()).filter(no_better);
        if decision.committed_at.is_none() {
            decision.rule = Reason::Sum;
            let better = free_among(lower(&survey.sums) & exits);
            let stalled = directions(better).all(|n| Some(neighbour(n)) == actor.brain.resolve.came_from);
            if !stalled || down_the_lead == 0 {
                let direction = best(better, &survey.sums, ties)?;
                let level = survey.lead.is_some_and(|(_, values)| values[direction] == values[HERE]);
                return Some(if level { Choice::Sidestep } else { Choice::Step }(neighbour(direction)));
            }
            decision.committed_at = Some(actor.at);
        }
        decision.rule = Reason::Commit;
        if down_the_lead == 0 {
            return None;
        }
        if let Some(direction) = best(free_among(down_the_lead), &survey.sums, ties) {
            return Some(Choice::Step(neighbour(direction)));
        }
        decision.rule = Reason::Blocked;
        let trade = self.room_to_make(actor, survey, down_the_lead).map(Choice::Surround);
        let trade = trade.or_else(|| self.trade(actor, survey, down_the_lead, ties));
        decision.blocked = trade.is_none();
        trade.or_else(|| self.sidestep(actor, survey, free_among(exits), ties))
    }
}

/// The direction with the lowest sum. Straight steps win ties, and the stream breaks the rest.
#[inline]
pub(super) fn best(candidates: u8, sums: &Around, ties: &mut Stream) -> Option<usize> {
    let lowest = directions(candidates).map(|n| sums[n]).min()?;
    let tied = directions(candidates).fold(0u8, |tied, n| tied | u8::from(sums[n] == lowest) << n);
    let tied = if tied & 0b1111 != 0 { tied & 0b1111 } else { tied };
    let pick = if tied.is_power_of_two() { 0 } else { ties.random_range(0..tied.count_ones()) };
    directions(tied).nth(pick as usize)
}
