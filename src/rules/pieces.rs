//! What the glyphs of a level file mean under these rules, and the set pieces among the rules.

use std::collections::BTreeMap;

use super::names::{Faults, Named, find};
use super::sources::Source;
use super::{ItemId, KindId, RuleSet, Sources};
use crate::dungeon::{Level, Marker, Placement, Symbol, TerrainId, check_piece};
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

    /// Turns what the level's file has into terrain and markers. Returns the first fault, and leaves
    /// out whatever has one.
    pub fn lay_terrain(&self, level: &mut Level) -> Result<(), Problem> {
        level.ground.settle(&self.traits);
        let Some(written) = level.written.take() else { return Ok(()) };
        let meanings =
            BTreeMap::from_iter(written.symbols.iter().map(|(glyph, it)| (*glyph, self.meaning(it))));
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
            Marker::Hint(_) => Ok(()),
        }
    }
}

/// Reads `pieces/`, and finds the ones that the game, the depths and the looks name.
pub(super) fn load(
    sources: &Sources,
    [game_source, depths_source]: [&Source; 2],
    look_sources: &[&Source],
    rule_set: &mut RuleSet,
    faults: &mut Faults,
) {
    let (mut names, mut pieces) = (Vec::new(), Vec::new());
    for (name, source) in sources.named_under("pieces/") {
        let mut piece =
            Level::parse_as(&source.name, &source.text, faults.is_strict()).unwrap_or_else(|error| {
                faults.0.extend(error.0);
                Level::default()
            });
        if let Err(problem) = rule_set.lay_terrain(&mut piece)
            && !source.shipped
        {
            faults.0.push(problem);
        }
        let mut markers = std::mem::take(&mut piece.markers);
        markers.retain(|(cell, marker)| {
            let fault = rule_set.check_marker(marker, &piece).err();
            // A designer who replaces a monster has not broken the shipped pieces that held it.
            if let Some(cause) = &fault
                && !source.shipped
            {
                faults.0.push(piece.problem_at(*cell, cause.clone()));
            }
            fault.is_none()
        });
        piece.markers = markers;
        let is_excused = piece.area().is_empty() || (source.shipped && sources.are_altered());
        if !is_excused {
            faults.0.extend(
                check_piece(&piece, |way_in| rule_set.with_gates_opened(&piece.ground, way_in)).err(),
            );
        }
        names.push(name);
        pieces.push(piece);
    }
    for depth in &mut rule_set.depths {
        for named in depth.centrepiece.iter_mut().chain(&mut depth.pieces).chain(&mut depth.bosses) {
            faults.resolve(depths_source, named, |name| {
                let place = usize::from(find("piece", name, names.iter())?);
                depth
                    .level
                    .has_room_for(&pieces[place])
                    .map(|()| place)
                    .map_err(|why| format!("\"{name}\" {why}"))
            });
        }
    }
    let mut resolve = |source: &Source, named: &mut Named<usize>| {
        faults.resolve(source, named, |name| find("piece", name, names.iter()).map(usize::from));
    };
    for (look, source) in rule_set.looks.iter_mut().zip(look_sources) {
        for (named, _) in look.pieces.0.iter_mut() {
            resolve(source, named);
        }
    }
    for named in rule_set.game.lesson.iter_mut() {
        resolve(game_source, named);
    }
    rule_set.pieces = pieces;
}
