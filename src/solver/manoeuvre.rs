//! The steps of the search. Each is a few turns of one sort of action, aimed at whatever is about.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::cost::monsters;
use super::pilot::Pilot;
use crate::dungeon::{Stream, Terrain, TerrainId};
use crate::field::{Area, Cell};
use crate::player::deeds::missiles;
use crate::player::{Action, Direction, Order, RunView, peril};
use crate::rules::Outcome;
use crate::world::{CreatureId, Sight};

/// How far off a manoeuvre looks for a cell or a monster.
const NEARBY: u32 = 8;

pub(super) enum Manoeuvre {
    /// Towards the goal, for this many turns.
    Advance(u32),
    Wait(u32),
    GoTo(Cell),
    /// Trades blows where it stands, and steps out of what is wound up.
    Stand(u32),
    /// Goes up to this monster, and strikes it so many times.
    Assail(CreatureId, u32),
    /// Goes round behind this monster, and shoves it that way.
    Shove(CreatureId, Direction),
    /// Goes to the first cell, and then does this.
    From(Cell, Action),
    Repeat(Vec<Action>),
}

impl Manoeuvre {
    /// One that `opens` a chain is most often something new, and the others most often see what comes of it.
    pub fn draw(run: &RunView, opens: bool, dice: &mut Stream) -> Self {
        let drawn = match dice.random_range(if opens { 0..80 } else { 50..130 }) {
            0..26 => throw(run, dice),
            26..31 => use_item(run, dice),
            31..33 => order(run, dice),
            33..38 => bump(run, dice),
            38..42 => Some(Self::Repeat(vec![Action::Move(Direction::ALL[dice.random_range(0..8)])])),
            42..47 => fetch(run, dice),
            47..52 => close_door(run, dice),
            52..58 => shove(run, dice),
            58..67 => open_cell(run, dice).map(Self::GoTo),
            67..73 => foe(run, dice).map(|(id, _)| Self::Assail(id, dice.random_range(1..=4))),
            73..77 | 80..86 => Some(Self::Stand(dice.random_range(1..=5))),
            77..80 | 86..102 => Some(Self::Wait(dice.random_range(1..=6))),
            _ => None,
        };
        drawn.unwrap_or_else(|| Self::Advance(dice.random_range(2..=14)))
    }

    /// It stops at the first action that cannot be played.
    pub fn play(self, pilot: &mut Pilot) -> Option<()> {
        match self {
            Self::Advance(turns) => pilot.walk(&pilot.goals(), turns),
            Self::Wait(turns) => (0..turns).try_for_each(|_| pilot.act(Action::Wait)),
            Self::GoTo(cell) => pilot.walk(&[cell], NEARBY + 2),
            Self::Stand(turns) => (0..turns).try_for_each(|_| {
                pilot.dodge().or_else(|| pilot.strike()).or_else(|| pilot.act(Action::Wait))
            }),
            Self::Assail(id, blows) => {
                let mut struck = 0;
                for _ in 0..NEARBY + blows {
                    let (at, before) = (pilot.run().creature(id)?.at, pilot.played.len());
                    if pilot.dodge().is_some() {
                        continue;
                    }
                    struck += u32::from(pilot.strike().is_some());
                    if pilot.played.len() == before {
                        pilot.walk(&[at], 1);
                    }
                    if struck == blows || pilot.played.len() == before {
                        break;
                    }
                }
                Some(())
            }
            Self::Shove(id, way) => {
                for _ in 0..NEARBY {
                    let behind = pilot.run().creature(id)?.at - way.step();
                    if pilot.run().player_at() == behind {
                        return pilot.act(Action::Shove(way));
                    }
                    pilot.walk(&[behind], 1);
                }
                None
            }
            Self::From(cell, action) => pilot.walk(&[cell], NEARBY + 2).and_then(|()| pilot.act(action)),
            Self::Repeat(actions) => actions.into_iter().try_for_each(|action| pilot.act(action)),
        }
    }
}

fn near(run: &RunView, radius: u32) -> impl Iterator<Item = Cell> {
    Area::around(run.player_at(), radius).cells().filter(|&cell| run.terrain(cell) != Terrain::Wall)
}

/// Whether there is more to the cell than floor.
fn is_feature(run: &RunView, cell: Cell) -> bool {
    run.ground().id(cell) != TerrainId::FLOOR && run.terrain(cell) != Terrain::Wall
}

fn foe(run: &RunView, dice: &mut Stream) -> Option<(CreatureId, Cell)> {
    let mut foes = monsters(run);
    foes.sort_by_key(|it| it.at.steps_to(run.player_at()));
    foes.retain(|it| !it.is_ally && it.at.steps_to(run.player_at()) <= NEARBY);
    // They are in order of distance, so the lesser of two draws favours the near ones.
    let place = (0..foes.len()).choose(dice).min((0..foes.len()).choose(dice))?;
    Some((foes[place].id, foes[place].at))
}

fn open_cell(run: &RunView, dice: &mut Stream) -> Option<Cell> {
    let radius = dice.random_range(2..=NEARBY);
    near(run, radius).filter(|&cell| run.ground().is_firm(cell) && !peril::is_hazard(run, cell)).choose(dice)
}

/// At a monster, beside one, at some feature of the room, beside one, or anywhere.
fn throw(run: &RunView, dice: &mut Stream) -> Option<Manoeuvre> {
    let (rules, equipped) = (run.rule_set(), &run.situation().equipped.0);
    let stacks = run.me().carried.0.iter().filter(|stack| {
        let item = &rules[stack.item];
        let does_something = item.trick.is_some() || !item.thrown.on_hit.is_empty();
        does_something && !equipped.contains(&stack.item) && !item.is_vital()
    });
    let shot = missiles::loaded_bow(run).ok().map(|_| None);
    let item = stacks.map(|stack| Some(&rules[stack.item])).chain(shot).choose(dice)?;
    let range = rules.game.player.throw_range.0;
    let cells = Vec::from_iter(near(run, range).filter(|&cell| run.get::<Sight>().player_sees(cell)));
    let is_taken = |cell: Cell| cell != run.player_at() && run.situation().crowd.at(cell).is_some();
    let sort = dice.random_range(0..6);
    let suits = |&&cell: &&Cell| match sort {
        0 => is_taken(cell),
        1 => cell.neighbours().into_iter().any(is_taken),
        2 => is_feature(run, cell) && !rules[run.ground().id(cell)].swallows,
        3 => !is_feature(run, cell) && cell.neighbours().into_iter().any(|it| is_feature(run, it)),
        _ => true,
    };
    let aim = *cells.iter().filter(suits).choose(dice).or_else(|| cells.choose(dice))?;
    let Some(item) = item else { return Some(Manoeuvre::Repeat(vec![Action::Shoot(aim)])) };
    // What turns into something else when it is used, as a torch does on being lit, may be thrown as that.
    let mut made = item.consumed.iter().filter_map(|outcome| match outcome {
        Outcome::Give(new, _) if item.thrown.on_hit.is_empty() => Some(&rules[new.id]),
        _ => None,
    });
    Some(Manoeuvre::Repeat(match made.next() {
        Some(new) => vec![Action::Use(item.name.clone()), Action::Throw(new.name.clone(), aim)],
        None => vec![Action::Throw(item.name.clone(), aim)],
    }))
}

fn use_item(run: &RunView, dice: &mut Stream) -> Option<Manoeuvre> {
    let items = run.me().carried.0.iter().map(|stack| &run.rule_set()[stack.item]);
    let item = items.filter(|item| !item.consumed.is_empty()).choose(dice)?;
    Some(Manoeuvre::Repeat(vec![Action::Use(item.name.clone())]))
}

fn order(run: &RunView, dice: &mut Stream) -> Option<Manoeuvre> {
    let to =
        near(run, NEARBY).filter(|&cell| run.ground().is_firm(cell) && is_feature(run, cell)).choose(dice);
    let orders = [Order::Follow, Order::Stay, Order::GoTo(to.or_else(|| open_cell(run, dice))?)];
    let order = *orders.choose(dice).filter(|_| run.has_allies())?;
    Some(Manoeuvre::Repeat(vec![Action::Order(order)]))
}

/// Walks into something that answers to it, from any side.
fn bump(run: &RunView, dice: &mut Stream) -> Option<Manoeuvre> {
    let answers = |&cell: &Cell| {
        !run.rule_set()[run.ground().id(cell)].on_enter.is_empty() && !peril::is_hazard(run, cell)
    };
    let thing = near(run, NEARBY).filter(answers).choose(dice)?;
    let from = run.ground().beside(thing).filter(|&cell| run.ground().is_firm(cell)).choose(dice)?;
    Some(Manoeuvre::From(from, Action::Move(Direction::between(from, thing)?)))
}

fn fetch(run: &RunView, dice: &mut Stream) -> Option<Manoeuvre> {
    let piles = run.situation().floor.0.keys().copied();
    piles.filter(|cell| cell.steps_to(run.player_at()) <= NEARBY).choose(dice).map(Manoeuvre::GoTo)
}

/// From either side, so it may go through first.
fn close_door(run: &RunView, dice: &mut Stream) -> Option<Manoeuvre> {
    let is_door = |&cell: &Cell| matches!(run.terrain(cell), Terrain::OpenDoor | Terrain::ClosedDoor);
    let door = near(run, NEARBY).filter(is_door).choose(dice)?;
    let from = run.ground().beside(door).filter(|&cell| run.ground().is_firm(cell)).choose(dice)?;
    Some(Manoeuvre::From(from, Action::Close(Direction::between(from, door)?)))
}

/// Towards some feature of the room, if there is one beside the monster.
fn shove(run: &RunView, dice: &mut Stream) -> Option<Manoeuvre> {
    let (id, at) = foe(run, dice)?;
    let ways = Direction::ALL.into_iter().filter(|way| run.ground().is_firm(at - way.step()));
    let promising = ways.clone().filter(|way| is_feature(run, at + way.step())).choose(dice);
    let straight_on = Direction::between(run.player_at(), at);
    Some(Manoeuvre::Shove(id, promising.or(straight_on).or_else(|| ways.choose(dice))?))
}
