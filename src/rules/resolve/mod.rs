//! Finds what each name in a selector, outcome, want or condition stands for, or says why not.

mod ground;
mod outcomes;

use super::names::{Faults, Label, Named, find, same};
use super::sources::Source;
use super::{
    Builtin, Condition, Effect, Form, ItemId, ItemKind, ItemSet, KindId, LayerDef, MapId, Selector, SideId,
    Sides, Trick, WantRule,
};
use crate::files::unknown;

/// `kin` is searched afresh for each monster, at a cost that grows with the square of its range.
const FARTHEST_KIN: u32 = 30;

/// How far `Around` looks for cells. It may be set off by every cell of a fire.
const WIDEST_AROUND: u32 = 20;

/// Every name in the rules.
pub(super) struct Known {
    /// Each kind's name, and then its tags.
    pub kinds: Vec<Vec<String>>,
    pub items: Vec<ItemKind>,
    pub maps: Vec<String>,
    pub effects: Vec<Effect>,
    /// Those of them that are temperaments or rungs.
    pub innate: Vec<Effect>,
    pub feats: Vec<String>,
    pub sides: Sides,
    pub terrains: Vec<String>,
    pub tricks: Vec<Trick>,
    pub layers: Vec<LayerDef>,
    /// Whether some of the shipped files may have been replaced, or left out.
    pub altered: bool,
}

pub(super) struct Resolver<'a> {
    pub source: &'a Source,
    pub known: &'a Known,
    pub faults: &'a mut Faults,
}

impl Resolver<'_> {
    /// A designer who replaces a file has not broken the shipped ones that named what was in it. Returns
    /// whether what `resolve` looks up should be kept.
    pub fn unless_lacking(&mut self, resolve: impl FnOnce(&mut Self)) -> bool {
        let before = self.faults.0.len();
        resolve(self);
        let lacking = self.faults.0.len() > before && self.source.shipped && self.known.altered;
        if lacking {
            self.faults.0.truncate(before);
        }
        !lacking
    }

    pub fn fault(&mut self, needle: &str, cause: &str) {
        self.faults.add(self.source, needle, cause);
    }

    pub fn effect(&mut self, effect: Effect) {
        if !self.known.effects.contains(&effect) {
            self.fault(
                effect.as_str(),
                &unknown("effect", effect.as_str(), self.known.effects.iter().map(Effect::as_str)),
            );
        }
    }

    /// A shipped calling or boon whose feat is gone is open to all.
    pub fn opener(&mut self, opened_by: &mut Option<String>) {
        opened_by.take_if(|feat| {
            !self.unless_lacking(|it| {
                if let Err(cause) = super::names::find("feat", feat, it.known.feats.iter()) {
                    it.fault("opened_by", &cause);
                }
            })
        });
    }

    pub fn kinds(&mut self, who: &mut Selector) {
        if !super::innate::is_about_kinds(who) {
            let cause = "this picks whole kinds, so it may have only Anyone, Monster, Heavy, Wants, Under, Not, Any and All";
            self.fault(&first_word(who), cause);
        }
        self.selector(who);
    }

    pub fn trick(&mut self, trick: Trick) {
        if !self.known.tricks.contains(&trick) {
            self.fault(
                trick.as_str(),
                &unknown("trick", trick.as_str(), self.known.tricks.iter().map(Trick::as_str)),
            );
        }
    }

    pub fn side(&mut self, side: &mut Named<SideId>) {
        self.faults.resolve(self.source, side, |name| {
            self.known
                .sides
                .named(name)
                .map_err(|cause| format!("{cause} (a new side is declared in sides.ron)"))
        });
    }

    pub fn kind(&mut self, kind: &mut Named<KindId>) {
        let names = self.known.kinds.iter().map(|labels| &labels[0]);
        self.faults.resolve(self.source, kind, |name| find("monster", name, names).map(KindId));
    }

    pub fn item(&mut self, item: &mut Named<ItemId>) {
        let names = self.known.items.iter().map(|item| &item.name);
        self.faults.resolve(self.source, item, |name| find("item", name, names).map(ItemId));
    }

    pub fn form(&mut self, form: &mut Option<Form>) {
        match form {
            Some(Form::Item(item)) => self.item(item),
            Some(Form::Other { name, .. }) if name.trim().is_empty() || name.contains(char::is_control) => {
                self.fault("form", "a form's name is one line of words")
            }
            _ => {}
        }
    }

    pub fn item_set(&mut self, items: &mut Named<ItemSet>) {
        self.faults.resolve(self.source, items, |label| ItemSet::labelled(label, &self.known.items));
    }

    /// A name in the user's folder wins over a built-in map's. The shipped files still mean the built-in one.
    fn map_named(&self, name: &str) -> Result<MapId, String> {
        let own = if !self.source.shipped {
            self.known.maps.iter().rposition(|other| same(other, name))
        } else {
            None
        };
        let found = own.map_or_else(|| find("map", name, self.known.maps.iter()), |place| Ok(place as u16));
        found.map(MapId).map_err(|cause| self.how_to_want(name).unwrap_or(cause))
    }

    /// For the name of something that is no map, but could have one.
    fn how_to_want(&self, name: &str) -> Option<String> {
        let is_it = |other: &String| same(other, name);
        let (what, selector) = if self.known.kinds.iter().flatten().any(is_it) {
            ("a kind of monster", "Monster")
        } else if self.known.items.iter().any(|item| is_it(&item.name)) {
            ("an item", "Item")
        } else if self.known.terrains.iter().any(is_it) {
            ("a terrain", "Terrain")
        } else if self.known.sides.names.iter().any(is_it) {
            ("a side", "Side")
        } else {
            return None;
        };
        Some(format!(
            "{name:?} is {what}, and has no map. To want it, add a file to attractors/ with \
             (name: {name:?}, goals: [(of: {selector}({name:?}))])"
        ))
    }

    fn map(&mut self, map: &mut Named<MapId>, range: Option<u32>) {
        let found = self.map_named(&map.name);
        self.faults.resolve(self.source, map, |_| found);
        if map.id == Builtin::Kin.id() && range.is_none_or(|range| range > FARTHEST_KIN) {
            self.fault(&format!("{map:?}"), &format!("\"kin\" needs a range, of {FARTHEST_KIN} at most"));
        }
    }

    pub fn wants(&mut self, wants: &mut [WantRule]) {
        for want in wants {
            self.map(&mut want.map, want.range.map(|range| range.0));
            if want.flee.is_some() && (want.range.is_some() || want.weight.least.0 > 0) {
                self.fault("flee:", "`flee` does nothing here: it needs a negative weight and no range");
            }
            if want.flee.is_some_and(|flee| flee.is_rounded) && self.faults.is_strict() {
                self.fault("flee:", "`flee` has two decimals at most");
            }
            if want.near.is_some() && want.range.is_none() && want.weight.most.0 < 0 {
                self.fault("near:", "`near` does nothing here: a flight has no goal to be near");
            }
        }
    }

    pub fn conditions(&mut self, conditions: &mut [Condition]) {
        let resolve = |it: &mut Self, condition: &mut Condition| match condition {
            Condition::Within(map, range) => it.map(map, Some(range.0)),
            Condition::Reaches(map) | Condition::Arrived(map) => it.map(map, None),
            Condition::Carries(short) | Condition::On(short) => it.selector(&mut short.who),
            Condition::Is(effect) => it.effect(*effect),
            Condition::Sees(what) | Condition::Near(what, _) | Condition::AtLeast(_, what, _) => {
                it.selector(what)
            }
            Condition::Am(who) => it.creatures(who),
            Condition::Remembers(flag) => it.faults.note_label(Label::Flag, it.source, flag, false),
            // An ability is looked up by the kind that has it, and `walk_mut` goes inside the next three.
            Condition::Ready(_) | Condition::Not(_) | Condition::Any(_) | Condition::All(_) => {}
            // These name nothing.
            Condition::SeesPlayer
            | Condition::SeesFoe
            | Condition::Watched
            | Condition::UnseenFor(_)
            | Condition::HearsNoise
            | Condition::Called
            | Condition::Hurt
            | Condition::AttackedWithin(_)
            | Condition::Fleeing
            | Condition::HealthBelow(_)
            | Condition::HealthAbove(_)
            | Condition::HungerAbove(_)
            | Condition::Chance(_)
            | Condition::Posted
            | Condition::InStateFor(_)
            | Condition::BlockedFor(_)
            | Condition::Leads
            | Condition::PackBroken => {}
        };
        let mut leaf = |condition: &mut Condition| {
            if !self.unless_lacking(|it| resolve(it, condition)) {
                *condition = Condition::Any(Vec::new());
            }
        };
        for condition in conditions.iter_mut() {
            condition.walk_mut(&mut leaf);
        }
    }

    pub fn selector(&mut self, selector: &mut Selector) {
        let parts_pick_cells = match selector {
            Selector::On(_) => true,
            Selector::Towards(_) => false,
            _ => selector.picks_cells(),
        };
        if let Some(odd) = selector.parts().iter().find(|part| part.picks_cells() != parts_pick_cells) {
            let (is, wanted) = if parts_pick_cells { ("creatures", "cells") } else { ("cells", "creatures") };
            self.fault(&first_word(odd), &format!("{odd:?} picks {is}, and here it must pick {wanted}"));
        }
        match selector {
            Selector::Monster(kinds) => self.kinds_labelled(kinds),
            Selector::Side(side) => self.side(side),
            Selector::Terrain(terrain) => self.terrain(terrain),
            Selector::Layer(layers) => self.layer_set(layers),
            Selector::Under(effect) => self.effect(*effect),
            Selector::Wants(map) => self.map(map, Some(0)),
            Selector::Item(items) | Selector::Carrying(items) => self.item_set(items),
            _ => {
                for part in selector.parts_mut().iter_mut() {
                    self.selector(part);
                }
            }
        }
    }

    pub fn creatures(&mut self, who: &mut Selector) {
        if who.picks_cells() {
            self.fault(
                &first_word(who),
                &format!("{who:?} picks cells, and here it must pick creatures; try On({who:?})"),
            );
        }
        self.selector(who);
    }

    fn kinds_labelled(&mut self, kinds: &mut Named<Vec<KindId>>) {
        let (all, shipped) = (&self.known.kinds, self.source.shipped);
        self.faults.resolve(self.source, kinds, |label| {
            let matching = (0..).zip(all).filter(|(_, labels)| labels.iter().any(|other| same(other, label)));
            let ids: Vec<KindId> = matching.map(|(id, _)| KindId(id)).collect();
            // A designer may replace every monster that a shipped file was about.
            if ids.is_empty() && !shipped {
                Err(unknown("monster or tag", label, all.iter().flatten()))
            } else {
                Ok(ids)
            }
        });
    }
}

fn first_word(selector: &Selector) -> String {
    format!("{selector:?}").split('(').next().unwrap_or_default().into()
}
