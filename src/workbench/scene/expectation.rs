//! When a fact should hold. Facts are judged after each turn, and turn 0 only where it is named.

use serde::Deserialize;

use super::fact::{Fact, Moment};
use crate::rules::Amount;

#[derive(Clone, Debug, Deserialize)]
pub(super) enum Expectation {
    /// On some turn up to this one.
    By(Amount, Fact),
    On(Amount, Fact),
    /// On this turn and every later one.
    From(Amount, Fact),
    /// On every turn up to this one.
    Until(Amount, Fact),
    Always(Fact),
    Never(Fact),
    /// On exactly this many turns.
    Times(Amount, Fact),
    /// Each on a later turn than the one before.
    InOrder(Vec<Fact>),
}

impl Expectation {
    pub fn facts(&self) -> &[Fact] {
        use Expectation::*;
        match self {
            By(_, fact)
            | On(_, fact)
            | From(_, fact)
            | Until(_, fact)
            | Times(_, fact)
            | Always(fact)
            | Never(fact) => std::slice::from_ref(fact),
            InOrder(facts) => facts,
        }
    }

    pub fn last_turn(&self) -> u32 {
        use Expectation::*;
        match self {
            By(turn, _) | On(turn, _) | From(turn, _) | Until(turn, _) => turn.0,
            Always(_) | Never(_) | Times(..) | InOrder(_) => 0,
        }
    }

    /// `tally` is its own, and counts the times that it has been met.
    pub fn is_broken(&self, moment: Moment, tally: &mut u32, last: bool) -> bool {
        use Expectation::*;
        let (now, named) = (moment.game.turn(), self.last_turn());
        let begun = now > 0 || (named == 0 && matches!(self, By(..) | On(..) | From(..)));
        let next = if let InOrder(facts) = self { facts.get(*tally as usize) } else { self.facts().first() };
        let holds = begun && next.is_some_and(|fact| fact.holds(moment));
        *tally += u32::from(holds);
        let cut_short = last && now < named;
        match self {
            By(..) => *tally == 0 && (last || now >= named),
            On(..) => cut_short || (now == named && !holds),
            From(..) => cut_short || (now >= named && !holds),
            Until(..) => cut_short || (begun && now <= named && !holds),
            Always(_) => begun && !holds,
            Never(_) => holds,
            Times(times, _) => *tally > times.0 || (last && *tally < times.0),
            InOrder(facts) => last && (*tally as usize) < facts.len(),
        }
    }

    /// Whether it has nothing more to wait for. `None` for one that only forbids, and so waits for the others.
    pub fn is_met(&self, turn: u32, tally: u32) -> Option<bool> {
        use Expectation::*;
        match self {
            By(..) => Some(tally > 0),
            InOrder(facts) => Some(tally as usize >= facts.len()),
            On(named, _) | Until(named, _) => Some(turn >= named.0),
            From(..) | Times(..) => Some(false),
            Always(_) | Never(_) => None,
        }
    }

    /// How things stand with whomever it is about, and the value of whatever it speaks of.
    pub fn found(&self, moment: Moment, tally: u32) -> Vec<String> {
        let subjects =
            self.facts().iter().flat_map(|fact| fact.subjects()).map(|it| it.describe(moment.game));
        let values = self.facts().iter().flat_map(|fact| fact.findings(moment));
        let progress = match self {
            Expectation::Times(..) => Some(format!("it has held on {tally} of the turns")),
            Expectation::InOrder(facts) => {
                facts.get(tally as usize).map(|next| format!("{next:?} has not come about"))
            }
            _ => None,
        };
        let mut lines: Vec<String> = Vec::new();
        for line in subjects.chain(values).chain(progress) {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }
}
