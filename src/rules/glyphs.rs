//! What the glyphs of a level file mean under these rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ItemId, KindId, RuleSet};
use crate::dungeon::{Level, Marker, Placement, Symbol, TerrainId};
use crate::field::Cell;
use crate::files::Problem;

/// Twice the most monsters.
const MOST_MARKERS: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Glyph {
    Monster(KindId),
    Item(ItemId),
    Terrain(TerrainId),
}

impl RuleSet {
    /// What is in a later folder wins.
    pub fn glyph(&self, glyph: char) -> Result<Glyph, String> {
        let latest = self.bearers(glyph).iter().map(|(rank, _)| *rank).max();
        latest.and_then(|rank| self.glyph_of_rank(glyph, rank)).unwrap_or_else(|| {
            Err(format!("unknown glyph {glyph:?}: no terrain, item, monster or legend has it"))
        })
    }

    /// All that have this glyph in a level file, each with the rank of its own file.
    pub fn bearers(&self, glyph: char) -> Vec<(u16, Glyph)> {
        let kinds = self.kinds().filter(|(_, kind)| kind.glyph == glyph);
        let terrains =
            self.terrains().zip(&self.terrain_ranks).filter(|((_, it), _)| it.glyph == Some(glyph));
        let items = self.items().filter(|(_, item)| item.level_glyph == Some(glyph));
        let mut all = Vec::from_iter(kinds.map(|(id, kind)| (kind.source.rank(), Glyph::Monster(id))));
        all.extend(terrains.map(|((id, _), rank)| (*rank, Glyph::Terrain(id))));
        all.extend(items.map(|(id, item)| (item.rank, Glyph::Item(id))));
        all
    }

    /// Within one folder a monster comes first, then a terrain, and then an item.
    fn glyph_of_rank(&self, glyph: char, rank: u16) -> Option<Result<Glyph, String>> {
        let mut bearers =
            self.bearers(glyph).into_iter().filter(|(other, _)| *other == rank).map(|(_, it)| it);
        Some(match (bearers.next()?, bearers.next()) {
            (Glyph::Monster(one), Some(Glyph::Monster(other))) => Err(format!(
                "{glyph:?} could be \"{}\" or \"{}\"; say which in a legend",
                self[one].name, self[other].name
            )),
            (first, _) => Ok(first),
        })
    }

    /// Makes a piece's glyphs mean what its own folder or the shipped rules use them for, whatever another folder does.
    pub(super) fn pin_glyphs(&self, level: &mut Level, rank: u16) {
        let Some(written) = &mut level.written else { return };
        for symbol in Arc::make_mut(written).symbols.values_mut().flatten() {
            let [Marker::Glyph(glyph)] = symbol.markers[..] else { continue };
            match self.glyph_of_rank(glyph, rank).or_else(|| self.glyph_of_rank(glyph, 0)) {
                Some(Ok(Glyph::Monster(kind))) => {
                    symbol.markers = vec![Marker::Monster(self[kind].name.clone(), Box::default())];
                }
                Some(Ok(Glyph::Item(item))) => {
                    symbol.markers = vec![Marker::Item(self[item].name.clone(), None)]
                }
                Some(Ok(Glyph::Terrain(terrain))) => {
                    *symbol = Symbol { terrain: Some(self[terrain].name.clone()), markers: Vec::new() };
                }
                Some(Err(_)) | None => {}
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
