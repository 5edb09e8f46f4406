//! The hill that a player is shown: one monster's sum as heights, and the ways that monsters will take
//! down theirs. It is played out on a copy, so it is the real sum and gives nothing away.

use super::explain::act_charted;
use crate::field::{Area, Cell};
use crate::game::Game;
use crate::player::{Action, sighting};
use crate::steering::Heatmap;
use crate::world::CreatureId;

/// How far ahead a way is followed.
const TURNS: u32 = 14;
/// Even the slowest monster acts once in this many turns.
const PATIENCE: u32 = 3;

#[derive(Default)]
pub(crate) struct Landscape {
    /// It is empty if the monster wants nothing, or cannot act.
    pub heights: Heatmap,
    /// Whose heights they are.
    pub subject: CreatureId,
    pub trails: Vec<Trail>,
}

/// A monster's way from where it stands, until it comes to rest or turns back.
pub(crate) struct Trail {
    pub by: CreatureId,
    pub cells: Vec<Cell>,
    /// It dies in the last of them.
    pub is_fatal: bool,
    turns_still: u32,
}

impl Landscape {
    /// What comes of playing `first` on the copy, and then waiting. The heights are `subject`'s.
    pub fn of(
        copy: &mut Game,
        first: Action,
        subject: CreatureId,
        followed: &[CreatureId],
        area: Area,
    ) -> Self {
        let (mut landscape, depth, mut action) = (Self { subject, ..Self::default() }, copy.depth(), first);
        for &by in followed {
            let cells = Vec::from_iter(sighting::sighting(copy.view(), by).map(|seen| seen.at));
            landscape.trails.push(Trail { by, cells, is_fatal: false, turns_still: 0 });
        }
        for turn in 0..TURNS {
            let is_uncharted = turn < PATIENCE && landscape.heights.area().is_empty();
            let Ok(heights) = act_charted(copy, action, is_uncharted.then_some(subject), area) else { break };
            if copy.depth() != depth {
                break;
            }
            if let Some(heights) = heights {
                landscape.heights = heights;
            }
            for trail in &mut landscape.trails {
                trail.follow(copy);
            }
            action = Action::Wait;
        }
        landscape.trails.retain(|trail| trail.cells.len() > 1);
        landscape
    }

    /// In steps.
    pub fn height(&self, cell: Cell) -> Option<f32> {
        self.heights.at(cell).map(|spot| spot.value.to_steps() as f32)
    }
}

impl Trail {
    fn follow(&mut self, copy: &Game) {
        if self.turns_still >= PATIENCE {
            return;
        }
        let Some(seen) = sighting::sighting(copy.view(), self.by) else {
            // It has died or fallen, and its way ends where that happened.
            let last_event = copy.view().events().iter().rfind(|event| event.who.id == self.by);
            self.cells.extend(last_event.map(|event| event.at).filter(|at| !self.cells.contains(at)));
            (self.is_fatal, self.turns_still) = (true, PATIENCE);
            return;
        };
        if self.cells.last() == Some(&seen.at) {
            self.turns_still += 1;
        } else if self.cells.contains(&seen.at) {
            self.turns_still = PATIENCE;
        } else {
            self.cells.push(seen.at);
            // What it has picked up was its goal.
            self.turns_still =
                if seen.creature.is_unaware() && seen.timer(0).is_some() { PATIENCE } else { 0 };
        }
    }
}
