//! The sandbox's changes to a run. Each is made to a snapshot between turns, so it needs no system.

use super::markers;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::rules::RuleSet;
use crate::snapshot::{MOST_MONSTERS, SavedMonster, Snapshot};
use crate::world::{Mind, OFFSTAGE, Stack};

/// All go by name, so that an edit outlives a change of rules.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    MovePlayer,
    /// Takes the player off the level, to watch what the monsters do by themselves.
    Spectate,
    /// Holds a monster in this state whatever its transitions say, or lets it go.
    Force(Option<String>),
    Paint(String),
    /// Fills the cell with this layer.
    Layer(String),
    Item(String),
    Monster(String),
    /// Takes a quarter of a monster's health, or heals one that has no more to lose.
    Wound,
    /// Removes the monster, or else the layers, or else the items.
    Erase,
}

impl Snapshot {
    pub(crate) fn edit(&mut self, edit: &Edit, at: Cell, rules: &RuleSet) -> Result<(), String> {
        let monster = self.monsters.iter().position(|monster| monster.creature.at.0 == at);
        let (taken, solid) = (
            monster.is_some() || self.player.at.0 == at,
            self.ground.at(at).is_solid() || rules[self.ground.id(at)].obstacle,
        );
        match (edit, monster) {
            _ if !self.ground.area().contains(at) => return Err("That is off the level.".into()),
            (Edit::Paint(name), _) => {
                let terrain = rules.terrain_named(name)?;
                let fills = rules[terrain].like().is_solid() || rules[terrain].obstacle;
                if fills && taken {
                    return Err("Someone is there.".into());
                }
                self.ground.lay(at, terrain);
                self.floor.0.retain(|&cell, _| cell != at || !fills);
            }
            (Edit::Spectate, _) => self.player.at.0 = OFFSTAGE,
            _ if solid => return Err("There is no room there.".into()),
            (Edit::MovePlayer | Edit::Monster(_), _) if taken => return Err("Someone is there.".into()),
            (Edit::MovePlayer, _) => self.player.at.0 = at,
            (Edit::Monster(name), _) => self.summon(name, at, rules)?,
            (Edit::Layer(name), _) => {
                let layer = rules.layer_named(name)?;
                self.layers.set(layer, at, rules[layer].most.0);
            }
            (Edit::Item(name), _) => {
                let item = rules.item_named(name)?;
                self.floor.add(at, Stack::of(item, rules[item].pile()));
                self.news.items.push(item);
            }
            (Edit::Wound, Some(place)) => {
                let creature = &mut self.monsters[place].creature;
                let left = creature.health.now.saturating_sub(creature.health.full.div_ceil(4));
                (creature.health.now, creature.memory.hurt) =
                    if left > 0 { (left, true) } else { (creature.health.full, false) };
            }
            (Edit::Force(state), Some(place)) => {
                let SavedMonster { creature, mind, commitment, .. } = &mut self.monsters[place];
                let named =
                    creature.who.kind.zip(state.as_ref()).map(|(kind, name)| rules[kind].state_named(name));
                if let Some(state) = named.transpose()?.filter(|&state| state != mind.state) {
                    let entered = Some((mind.state, None));
                    *mind = Mind { state, since: self.clock.turn, entered, has_called: false, ..*mind };
                    commitment.start_afresh();
                }
                mind.is_forced = state.is_some();
            }
            (Edit::Wound | Edit::Force(_), None) => return Err("There is no monster there.".into()),
            (Edit::Erase, Some(place)) => drop(self.monsters.remove(place)),
            (Edit::Erase, None)
                if self
                    .layers
                    .entries()
                    .any(|(layer, cell, _)| cell == at && rules[layer].glyph.is_some()) =>
            {
                self.layers = self.layers.with(self.layers.entries().filter(|&(_, cell, _)| cell != at));
            }
            (Edit::Erase, None) => drop(self.floor.0.remove(&at).ok_or("There is nothing there to erase.")?),
        }
        Ok(())
    }

    fn summon(&mut self, name: &str, at: Cell, rules: &RuleSet) -> Result<(), String> {
        let kind = rules.kind_named(name)?;
        let id = self.next_id();
        if id.0 >= MOST_MONSTERS {
            return Err(format!("A level may hold {MOST_MONSTERS} monsters at most."));
        }

        if self.ground.id(at) == Terrain::Floor.into() {
            self.ground.lay(at, rules[rules[kind].way].habitat());
        }
        self.monsters.push(SavedMonster::new(rules, self.clock, id, kind, at, rules[kind].start));
        markers::gather_loose_packs(self, rules);
        Ok(())
    }
}
