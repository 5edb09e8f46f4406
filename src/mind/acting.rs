//! The monsters' part of the turn: who goes first, and what each does with one act.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::energy::ACT;
use super::passing::PATIENCE_WITH_THE_HEAVY;
use super::prefetch::prefetch_next_in_line;
use super::surroundings::Surroundings;
use super::{Inquiry, acts, following, footing, inquiry};
use crate::attractors::{Motives, WayGrids};
use crate::field::Cell;
use crate::rules::{Faculty, ListedAct, RuleSet};
use crate::steering::{Step, Stepper, Weights};
use crate::world::{Creature, CreatureId, CreaturePartsItem, Round, Stage, Verb};

/// All that the monsters' acts read and change.
#[derive(SystemParam)]
pub(super) struct Monsters<'w, 's> {
    pub stage: Stage<'w, 's>,
    pub stepper: Stepper<'w, 's>,
    pub grids: Res<'w, WayGrids>,
    pub inquiry: ResMut<'w, Inquiry>,
    /// How many cells this round's calls for help have carried over.
    pub cells_called_over: Local<'s, usize>,
    pub wants: Query<'w, 's, (&'static Weights, &'static Motives)>,
}

impl<'s> Monsters<'_, 's> {
    #[inline]
    pub fn surroundings(&self) -> Surroundings<'_, 's> {
        Surroundings {
            world: self.stage.situation(),
            grids: &self.grids,
            stepper: &self.stepper,
            wants: &self.wants,
        }
    }
}

/// What settled a monster's act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    /// It is where it cannot stand.
    Escape,
    /// It is one of its state's acts.
    Act,
    Attack,
    Take,
    Sum,
    Commit,
    Blocked,
    Cornered,
    Snared,
    /// It is winding up an ability, or lets it go.
    WindUp,
    /// Another monster traded places with it, or its pack shifted to make room.
    Traded,
    /// It is asleep, busy or short of energy.
    Idle,
}

/// What a monster has just done with one act.
pub(super) struct Deed {
    pub verb: Verb,
    pub reason: Reason,
    pub ability: Option<u16>,
    /// The cell that it chose to step to, or the door that it chose to open.
    pub target: Option<Cell>,
    /// What the step rule said, if it was asked.
    pub step: Option<Step>,
    pub has_picked_up: bool,
}

impl Deed {
    pub fn new(verb: Verb, reason: Reason) -> Self {
        Self { verb, reason, ability: None, target: None, step: None, has_picked_up: false }
    }
}

pub(super) fn take_turns(mut monsters: Monsters, mut round: ResMut<Round>) {
    let rules = monsters.stage.rules.clone();
    *monsters.cells_called_over = 0;
    round.next.clear();
    let line = monsters.stepper.line_up();
    for (place, &entity) in line.iter().enumerate() {
        // A player who has fallen is out of everyone's reach, and leaves as the turn ends.
        if monsters.stage.fallen.player {
            break;
        }
        prefetch_next_in_line(&monsters, &line, place);
        round.next.extend(take_one_act(&mut monsters, entity, &rules));
    }
}

/// Returns the monster's id if it has the energy for another act.
fn take_one_act(monsters: &mut Monsters, entity: Entity, rules: &RuleSet) -> Option<CreatureId> {
    let me = Creature::new(monsters.stage.creatures.get(entity).ok()?, rules).as_monster()?;
    if me.health.now == 0 || me.mind.energy < ACT || me.is_kept_from(Faculty::Acting) {
        return None;
    }
    let (id, from) = (me.who.id, me.at);
    let must_get_out = !rules[me.way].crosses(monsters.stage.ground.id(from));
    let (is_winding_up, listed) = (me.wind_up().is_some(), &rules[me.who.kind?].state(me.mind.state).acts);
    // One that is held back from its quarry still strikes whatever comes up to it.
    let parting_blow = me.is_held_back().then_some(&ListedAct::Attack);
    let weighing = inquiry::weigh_subject(monsters, id);

    let deed = if must_get_out && let Some(deed) = footing::get_out(monsters, id) {
        deed
    } else if is_winding_up {
        acts::go_on_winding_up(&mut monsters.stage, id)?
    } else if let Some(deed) =
        listed.iter().chain(parting_blow).find_map(|act| acts::attempt(monsters, id, act))
    {
        deed
    } else {
        following::follow_wants(monsters, id)?
    };
    if let Some(weighing) = weighing {
        inquiry::note_deed(monsters, id, *weighing, &deed);
    }

    let mut commitment = monsters.stepper.commitment_mut(entity)?;
    match deed.step {
        Some(step) => commitment.note_step(from, &step, deed.verb == Verb::Step),
        None => commitment.note_other_act(),
    }
    if deed.has_picked_up {
        commitment.release();
    }
    if commitment.blocked_for() > PATIENCE_WITH_THE_HEAVY {
        wake_the_heavy(&mut monsters.stage, from);
    }
    let CreaturePartsItem { mut mind, mut memory, .. } = monsters.stage.creatures.get_mut(entity).ok()?;
    if deed.verb != Verb::Step {
        memory.heading = None;
    }
    mind.ability = deed.ability.or(mind.ability);
    if deed.verb != Verb::Wait {
        mind.deed = deed.verb;
    }
    // An outcome of its own act may have taken some of its energy.
    mind.energy = (mind.energy - ACT).max(0);
    (mind.energy >= ACT).then_some(id)
}

/// The heavy cannot be pushed past, so one that sleeps in the way is jostled awake in the end.
fn wake_the_heavy(stage: &mut Stage, beside: Cell) {
    for near in beside.neighbours() {
        let Some(monster) = stage.crowd.at(near).and_then(|id| stage.situation().monster(id)) else {
            continue;
        };
        if monster.kind.heavy
            && monster.is_asleep()
            && let Some(mut sleeper) = stage.creature_mut(monster.who.id)
        {
            sleeper.memory.hurt = true;
        }
    }
}
