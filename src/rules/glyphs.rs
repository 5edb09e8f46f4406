//! What the glyphs of a level file mean under these rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ItemId, KindId, RuleSet};
use crate::dungeon::{Level, Marker, Placement, Symbol, TerrainId};
use crate::field::Cell;
use crate::files::Problem;

/// Twice the most monsters.
const MOST_MARKERS: usize = 2_000_000;

pub(crate) enum Glyph {
    Monster(KindId),
    Item(ItemId),
    Terrain(TerrainId),
}

impl RuleSet {
    /// What is in the user's folder wins: their monster, terrain or item, and then a shipped monster, item or terrain.
    pub fn glyph(&self, glyph: char) -> Result<Glyph, String> {
        let own = self.kinds.iter().any(|kind| kind.glyph == glyph && !kind.source.shipped);
        let mut kinds = self.kinds().filter(|(_, kind)| kind.glyph == glyph && kind.source.shipped != own);
        let terrain = |own: bool| {
            let mut all = self.terrains().zip(&self.own_terrains);
            all.find(|((_, it), is_own)| it.glyph == Some(glyph) && **is_own == own)
                .map(|((id, _), _)| Glyph::Terrain(id))
        };
        if let Some(terrain) = terrain(true)
            && !own
        {
            return Ok(terrain);
        }
        match (kinds.next(), kinds.next(), self.items().find(|(_, item)| item.level_glyph == Some(glyph))) {
            (_, _, Some((id, item))) if item.own && !own => Ok(Glyph::Item(id)),
            (Some((_, one)), Some((_, other)), _) => Err(format!(
                "{glyph:?} could be \"{}\" or \"{}\"; say which in a legend",
                one.name, other.name
            )),
            (Some((kind, _)), None, _) => Ok(Glyph::Monster(kind)),
            (None, _, Some((item, _))) => Ok(Glyph::Item(item)),
            (None, _, None) => terrain(false).ok_or_else(|| {
                format!("unknown glyph {glyph:?}: no terrain, item, monster or legend has it")
            }),
        }
    }

    /// Makes a shipped level's glyphs mean the shipped monsters and terrain, whatever a designer has used them for.
    pub(super) fn pin_to_shipped(&self, level: &mut Level) {
        let Some(written) = &mut level.written else { return };
        for symbol in Arc::make_mut(written).symbols.values_mut().flatten() {
            let [Marker::Glyph(glyph)] = symbol.markers[..] else { continue };
            let mut terrains = self.terrains.iter().zip(&self.own_terrains);
            if let Some(kind) = self.kinds.iter().find(|kind| kind.glyph == glyph && kind.source.shipped) {
                symbol.markers = vec![Marker::Monster(kind.name.clone(), Box::default())];
            } else if let Some((terrain, _)) =
                terrains.find(|&(it, &is_own)| it.glyph == Some(glyph) && !is_own)
            {
                *symbol = Symbol { terrain: Some(terrain.name.clone()), markers: Vec::new() };
            }
        }
    }

    /// Turns what the level's file has into terrain and markers. Returns the first fault, and leaves
    /// out whatever has one.
    pub fn lay_terrain(&self, level: &mut Level) -> Result<(), Problem> {
        level.ground.settle(&self.traits);
        let Some(written) = level.written.take() else { return Ok(()) };
        let meanings = BTreeMap::from_iter(
            written.symbols.iter().map(|(glyph, it)| (*glyph, self.meaning(&it[level.variant % it.len()]))),
        );
        let (mut markers, mut fault) = (Vec::new(), None);
        for (row, y) in written.rows.iter().zip(0..) {
            for (glyph, x) in row.chars().zip(0..) {
                let cell = Cell::new(x, y);
                match meanings.get(&glyph) {
                    Some(Ok((terrain, standing))) => {
                        if let Some(terrain) = terrain {
                            level.ground.lay(cell, *terrain);
                        }
                        markers.extend(standing.iter().map(|marker| (cell, marker.clone())));
                    }
                    Some(Err(cause)) => {
                        _ = fault.get_or_insert_with(|| level.problem_at(cell, cause.clone()))
                    }
                    None => {}
                }
            }
            if markers.len() > MOST_MARKERS {
                let cause = format!("a level may hold {MOST_MARKERS} monsters and piles at most, all told");
                return Err(level.problem_at(Cell::new(0, y), cause));
            }
        }
        markers.append(&mut level.markers);
        markers.sort_by_key(|(cell, _)| *cell);
        level.markers = markers;
        fault.map_or(Ok(()), Err)
    }

    /// The declared terrain that `symbol` stands for, if any, and what is on it.
    fn meaning<'a>(&self, symbol: &'a Symbol) -> Result<(Option<TerrainId>, &'a [Marker]), String> {
        if let [Marker::Glyph(glyph)] = symbol.markers[..]
            && let Ok(Glyph::Terrain(terrain)) = self.glyph(glyph)
        {
            return Ok((Some(terrain), &[]));
        }
        let Some(name) = &symbol.terrain else { return Ok((None, &symbol.markers)) };
        let terrain = self.terrain_named(name)?;
        if !symbol.markers.is_empty() && (self[terrain].like().is_solid() || self[terrain].obstacle) {
            return Err(format!("nothing can be on a {}", self[terrain].name));
        }
        Ok((Some(terrain), &symbol.markers))
    }

    /// Whether these rules have all that `marker` names, within their limits.
    pub fn check_marker(&self, marker: &Marker, level: &Level) -> Result<(), String> {
        let check = |placement: &Placement| {
            placement.check(level)?;
            for side in placement.side.iter() {
                self.sides.named(side).map(drop)?;
            }
            for &(effect, _) in placement.under.iter() {
                self.effect_named(effect).map(drop)?;
            }
            placement.carries.iter().flatten().try_for_each(|(name, _)| self.item_named(name).map(drop))
        };
        match marker {
            Marker::Player(placement) => check(placement),
            Marker::Monster(name, placement) => {
                let kind = &self[self.kind_named(name)?];
                placement.state.as_ref().map(|state| kind.state_named(state)).transpose()?;
                check(placement)?;
                if placement.health > Some(kind.health) {
                    Err(format!("a {} has {} health at most", kind.name, kind.health))
                } else {
                    Ok(())
                }
            }
            Marker::Item(_, Some(0)) => Err("a pile's count is at least 1".into()),
            Marker::Item(name, _) => self.item_named(name).map(drop),
            Marker::Glyph(glyph) => self.glyph(*glyph).map(drop),
            Marker::Layer(name, amount) => match &self[self.layer_named(name)?] {
                layer if layer.shines.is_some() => Err(format!("\"{name}\" shines, so it needs a source")),
                layer if !(1..=layer.most.0).contains(amount) => {
                    Err(format!("an amount of {name} lies between 1 and {}", layer.most.0))
                }
                _ => Ok(()),
            },
            Marker::Hint(_) | Marker::Prize => Ok(()),
        }
    }
}
