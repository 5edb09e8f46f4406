//! The names in outcomes, and in the abilities and effects that are made of them.

use super::{Resolver, WIDEST_AROUND};
use crate::rules::names::{Label, same};
use crate::rules::{Ability, EffectDef, ItemSet, Outcome, Role, Selector, Trigger};

impl Resolver<'_> {
    pub fn outcomes(&mut self, outcomes: &mut Vec<Outcome>) {
        outcomes.retain_mut(|outcome| self.unless_lacking(|it| it.outcome(outcome)));
    }

    fn outcome(&mut self, outcome: &mut Outcome) {
        match outcome {
            Outcome::Grant(effect, _) if self.known.innate.contains(effect) => self.fault(
                effect.as_str(),
                "a temperament or a rung cannot be granted: a monster has it as it appears",
            ),
            Outcome::Grant(effect, _)
            | Outcome::Cure(effect)
            | Outcome::Attach(effect, _)
            | Outcome::Carry(effect, _) => self.effect(*effect),
            Outcome::Slam { on_wall, on_creature, .. } | Outcome::Dash { on_wall, on_creature, .. } => {
                self.outcomes(on_wall);
                self.outcomes(on_creature);
            }
            Outcome::Signal(signal) => self.faults.note_label(Label::Signal, self.source, signal, true),
            Outcome::Say(saying) => self.faults.note_saying(self.source, saying),
            Outcome::Spawn { kind, under, .. } => {
                self.kind(kind);
                for &(effect, _) in under.iter() {
                    self.effect(effect);
                }
            }
            Outcome::Become(kind) => self.kind(kind),
            Outcome::Join(side) => self.side(side),
            Outcome::Steal(items)
            | Outcome::Drop(items)
            | Outcome::Consume(items)
            | Outcome::Raise(items) => self.item_set(items),
            Outcome::Leave(item, _) | Outcome::Give(item, _) | Outcome::Restock(item, _) => self.item(item),
            Outcome::ChangeTerrain(terrain) => self.terrain(terrain),
            Outcome::Clear(layers) => self.layer_set(layers),
            Outcome::Emit(layer, _) => {
                self.layer(layer);
                if self.known.layers.iter().any(|it| same(&it.name, &layer.name) && it.shines.is_some()) {
                    let cause = format!("{layer:?} shines, so it is there only while something `emits` it");
                    self.fault(&format!("{layer:?}"), &cause);
                }
            }
            Outcome::Around(radius, place, parts) if place.picks_cells() => {
                if radius.0 > WIDEST_AROUND {
                    self.fault("Around", &format!("`Around` looks for cells within {WIDEST_AROUND} at most"));
                }
                self.selector(place);
                self.outcomes(parts);
            }
            Outcome::Remember(flag) => self.faults.note_label(Label::Flag, self.source, flag, true),
            Outcome::Forget(flag) => self.faults.note_label(Label::Flag, self.source, flag, false),
            Outcome::To(who, parts) | Outcome::Around(_, who, parts) | Outcome::Everyone(_, who, parts) => {
                self.creatures(who);
                self.outcomes(parts);
            }
            Outcome::If(what, parts) => {
                self.selector(what);
                self.outcomes(parts);
            }
            Outcome::Beyond(_, parts) | Outcome::Chance(_, parts) | Outcome::Ago(_, parts) => {
                self.outcomes(parts)
            }
            // These name nothing.
            Outcome::Damage(_)
            | Outcome::Strike
            | Outcome::Wound(_)
            | Outcome::Harm(_)
            | Outcome::Heal(_)
            | Outcome::Drain(_)
            | Outcome::Strengthen(_)
            | Outcome::Corrode(_)
            | Outcome::Die
            | Outcome::Split
            | Outcome::Convert
            | Outcome::Teleport(_)
            | Outcome::Blink
            | Outcome::Push(_)
            | Outcome::Pull(_)
            | Outcome::Slide
            | Outcome::Fall(_)
            | Outcome::Noise(_)
            | Outcome::Reveal
            | Outcome::Visit => {}
        }
    }

    pub fn ability(&mut self, ability: &mut Ability) {
        self.selector(&mut ability.who);
        let is_empty = ability.outcomes.is_empty();
        self.outcomes(&mut ability.outcomes);
        for ammo in ability.ammo.iter_mut() {
            self.item(ammo);
        }
        let name = format!("{:?}", ability.name);
        if ability.range.most > Ability::LONGEST_RANGE || (ability.missile && ability.range.least == 0) {
            let (what, least) = if ability.missile { ("a shooting", 1) } else { ("an ability's", 0) };
            let cause = format!("{what} range lies between {least} and {}", Ability::LONGEST_RANGE);
            self.fault(
                if self.source.text.contains(&name) { &name } else { "range:" },
                &format!(
                    "the ability {name} has `range: ({}, {})`, and {cause}",
                    ability.range.least, ability.range.most
                ),
            );
        }
        if ability.who.picks_cells() && ability.range.most > WIDEST_AROUND {
            self.fault(
                &name,
                &format!("the ability {name} aims at cells, so its range is {WIDEST_AROUND} at most"),
            );
        }
        if is_empty {
            self.fault(&name, &format!("the ability {name} has no `outcomes`"));
        }
    }

    /// All but its way of moving, and the states that it compels.
    pub fn effect_file(&mut self, effect: &mut EffectDef) {
        for side in effect.side.iter_mut() {
            self.side(side);
        }
        if let Some(trick) = effect.trick {
            self.trick(trick);
        }
        effect.spares.take_if(|who| !self.unless_lacking(|it| it.creatures(who)));
        if effect.opened_by.is_some() && !effect.is_boon() {
            self.fault("opened_by", "only a boon or a calling is opened by a feat");
        }
        self.opener(&mut effect.opened_by);
        if effect.clue.is_some() && effect.role != Role::Temperament {
            self.fault("clue", "only a temperament has a clue");
        }
        if effect.suits.is_some() && !effect.is_innate() {
            self.fault(
                "suits",
                "only a temperament or a rung has this; to keep an effect off some, use `spares`",
            );
        }
        if let Some(who) = &mut effect.suits
            && !self.unless_lacking(|it| it.kinds(who))
        {
            *who = Selector::Not(Selector::Anyone.into());
        }
        self.form(&mut effect.form);
        self.outcomes(&mut effect.each_turn);
        self.outcomes(&mut effect.on_end);
        effect.on.0.retain_mut(|(trigger, outcomes)| {
            self.outcomes(outcomes);
            let Trigger::Throw(items) = trigger else { return true };
            self.unless_lacking(|it| it.item_set(items))
        });
        self.wants(&mut effect.wants);
        for (from, to) in &mut effect.redirects.0 {
            self.map(from, Some(0));
            self.map(to, None);
        }
        for (map, range) in &mut effect.ranges.0 {
            self.map(map, range.map(|steps| steps.0));
        }
        for (map, _) in &mut effect.thresholds.0 {
            self.map(map, Some(0));
        }
        for (map, _) in &mut effect.scales.0 {
            let found = (map.name != ItemSet::EVERY).then(|| self.map_named(&map.name)).transpose();
            self.faults.resolve(self.source, map, |_| found);
        }
    }
}
