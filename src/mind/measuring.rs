//! The live value behind a condition, for someone who asks why it holds or does not.

use super::conditions::Facts;
use crate::field::Distance;
use crate::rules::Condition;

/// A distance is measured out to this many steps, or to its condition's if that is more.
pub(super) const FARTHEST_MEASURED: u32 = 30;

impl Facts<'_> {
    pub fn measure(&self, condition: &Condition) -> Option<String> {
        use Condition::*;
        let (me, world) = (&self.me, self.world);
        let since =
            |then: Option<u32>| then.map_or("never".into(), |it| world.turn.saturating_sub(it).to_string());
        let with_value = |part: &Condition| match self.measure(part) {
            Some(value) => format!("{part:?}: {value}"),
            None => format!("{part:?}"),
        };
        Some(match condition {
            HealthBelow(_) | HealthAbove(_) => {
                format!("{:.2}", f64::from(me.health.now) / f64::from(me.health.full))
            }
            UnseenFor(_) => since(me.memory.seen_on),
            AttackedWithin(_) => since(me.memory.attacked.map(|(_, then)| then)),
            HungerAbove(_) => i64::from(world.turn).saturating_sub(me.memory.ate_on).to_string(),
            InStateFor(_) => self.in_state_for.to_string(),
            BlockedFor(_) => self.blocked_for.to_string(),
            Within(map, steps) => {
                let farthest = steps.0.max(FARTHEST_MEASURED);
                let value = self.value(&self.probe(map.id, Some(farthest)), me.way, me.at);
                let value = value.filter(|&it| it <= Distance::steps(farthest as i32));
                value.map_or(format!("over {farthest}"), |it| it.to_string())
            }
            Near(what, cells) => {
                let farthest = cells.0.max(FARTHEST_MEASURED);
                let nearest = (0..=farthest).find(|&cells| self.finds(what, cells, false));
                nearest.map_or(format!("over {farthest}"), |it| it.to_string())
            }
            AtLeast(_, what, cells) => world.count_near(me, what, cells.0).to_string(),
            Not(inner) => self.measure(inner)?,
            Any(parts) => match parts.iter().find(|part| self.hold(part)) {
                Some(part) => format!("by {}", with_value(part)),
                None => {
                    let values: Vec<String> =
                        parts.iter().map(|it| self.measure(it).unwrap_or("no".into())).collect();
                    values.join(", ")
                }
            },
            All(parts) => format!("fails {}", with_value(parts.iter().find(|part| !self.hold(part))?)),
            // These have no number behind them.
            SeesPlayer | SeesFoe | Sees(_) | Am(_) | Watched | HearsNoise | Called | Hurt | Fleeing
            | Reaches(_) | Arrived(_) | Chance(_) | Remembers(_) | Ready(_) | Posted | Carries(_) | On(_)
            | Is(_) | Leads | PackBroken => return None,
        })
    }
}
