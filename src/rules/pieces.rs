//! Set pieces and encounters: the small levels in `pieces/` that generated ones are built with.

use rand::seq::IndexedRandom;

use super::names::{Faults, Named, find};
use super::sources::Source;
use super::{Glyph, KindId, RuleSet, Sources};
use crate::dungeon::{Encounter, Level, Marker, Stream};
use crate::files::Problem;

#[derive(Debug)]
pub(crate) struct Piece {
    /// That of its file.
    pub name: String,
    /// One for each way of filling its slots, and never none.
    pub variants: Vec<Level>,
}

impl Piece {
    pub fn draw(&self, stream: &mut Stream) -> &Level {
        match &self.variants[..] {
            [only] => only,
            all => all.choose(stream).expect("a piece has a variant"),
        }
    }

    pub fn encounter(&self) -> Option<&Encounter> {
        self.variants[0].encounter.as_ref()
    }
}

impl RuleSet {
    pub fn piece_named(&self, name: &str) -> Result<&Piece, String> {
        let place = find("piece", name, self.pieces.iter().map(|piece| &piece.name))?;
        Ok(&self.pieces[usize::from(place)])
    }

    /// The places of the pieces that may be this depth's boss: those that `depths.ron` lists, and those that say
    /// so themselves. These leave a centrepiece alone, because the run may not be won without it.
    pub fn bosses_of(&self, depth: u32) -> Vec<usize> {
        let entry = self.depth(depth);
        let mut places = Vec::from_iter(entry.bosses.iter().map(|named| named.id));
        for (place, piece) in self.pieces.iter().enumerate() {
            let is_due = piece.encounter().is_some_and(|it| it.boss && it.depths.contains(depth));
            if is_due && entry.encounters.is_some() && entry.centrepiece.is_none() && !places.contains(&place)
            {
                places.push(place);
            }
        }
        places
    }

    /// Whether the piece in this place comes only as a boss or a centrepiece, and never as one room among others.
    pub fn is_centrepiece(&self, place: usize) -> bool {
        let mut named = self.depths.iter().flat_map(|entry| entry.bosses.iter().chain(&entry.centrepiece));
        self.pieces[place].encounter().is_some_and(|it| it.boss) || named.any(|it| it.id == place)
    }

    /// Whether a generated level of this depth can have the piece in this place.
    pub fn can_build(&self, place: usize, depth: u32) -> bool {
        let (entry, piece) = (self.depth(depth), &self.pieces[place]);
        let is_listed = entry.centrepiece.iter().chain(&entry.pieces).any(|named| named.id == place);
        let mut of_looks = self.looks_of(depth).into_iter().flat_map(|look| &look.pieces.0);
        let is_in_a_look = of_looks.any(|(named, depths)| named.id == place && depths.contains(depth));
        let is_drawn = entry.encounters.as_ref().zip(piece.encounter()).is_some_and(|(plan, encounter)| {
            let rooms = plan.to_fork.0 + plan.to_stairs.0 + plan.to_shrine.0;
            let has_room = if piece.variants[0].is_vault() { plan.vaults.0 > 0 } else { rooms > 0 };
            has_room && encounter.depths.contains(depth) && !self.is_centrepiece(place)
        });
        is_listed || is_in_a_look || is_drawn || self.bosses_of(depth).contains(&place)
    }

    /// The kinds that some encounter has, once for each monster.
    pub fn kinds_in_encounters(&self) -> Vec<KindId> {
        let levels =
            self.pieces.iter().filter(|piece| piece.encounter().is_some()).flat_map(|piece| &piece.variants);
        levels.flat_map(|level| &level.markers).filter_map(|(_, marker)| self.kind_marked(marker)).collect()
    }

    /// The kind of monster that `marker` stands for, if it stands for one.
    pub fn kind_marked(&self, marker: &Marker) -> Option<KindId> {
        match marker {
            Marker::Monster(name, _) => self.kind_named(name).ok(),
            Marker::Glyph(glyph) if let Ok(Glyph::Monster(kind)) = self.glyph(*glyph) => Some(kind),
            _ => None,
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
    let are_altered = sources.are_altered();
    for (name, source) in sources.named_under("pieces/") {
        let mut written =
            Level::parse_as(&source.name, &source.text, faults.is_strict()).unwrap_or_else(|error| {
                faults.0.extend(error.0);
                Level::default()
            });
        rule_set.pin_glyphs(&mut written, source.rank());
        for look in written.encounter.iter().flat_map(|it| &it.looks).filter(|_| !source.shipped) {
            if let Err(cause) = rule_set.look_named(look) {
                faults.add(source, &format!("{look:?}"), cause);
            }
        }
        let mut variants = Vec::new();
        for variant in 0..written.variants() {
            let mut level = Level { variant, ..written.clone() };
            let problems = lay(&mut level, rule_set);
            // A designer who replaces a monster has not broken the shipped pieces that held it.
            for problem in problems.into_iter().filter(|_| !(source.shipped && are_altered)) {
                if !faults.0.contains(&problem) {
                    faults.0.push(problem);
                }
            }
            variants.push(level);
        }
        rule_set.pieces.push(Piece { name: name.into(), variants });
    }

    let pieces = &rule_set.pieces;
    let place_of = |name: &str| find("piece", name, pieces.iter().map(|piece| &piece.name)).map(usize::from);
    for depth in &mut rule_set.depths {
        // A route grows to hold its pieces.
        let has_room = |piece: &Piece| match depth.encounters {
            Some(_) => Ok(()),
            None => depth.level.has_room_for(&piece.variants[0]),
        };
        for named in depth.centrepiece.iter_mut().chain(&mut depth.pieces).chain(&mut depth.bosses) {
            faults.resolve(depths_source, named, |name| {
                let place = place_of(name)?;
                has_room(&pieces[place]).map(|()| place).map_err(|why| format!("\"{name}\" {why}"))
            });
        }
    }
    let mut resolve = |source: &Source, named: &mut Named<usize>| faults.resolve(source, named, place_of);
    for (look, source) in rule_set.looks.iter_mut().zip(look_sources) {
        for (named, _) in look.pieces.0.iter_mut() {
            resolve(source, named);
        }
    }
    for named in rule_set.game.lesson.iter_mut() {
        resolve(game_source, named);
    }
}

/// Turns its glyphs into terrain and markers. It leaves out whatever is at fault, and returns the faults.
fn lay(piece: &mut Level, rules: &RuleSet) -> Vec<Problem> {
    let mut problems = Vec::from_iter(rules.lay_terrain(piece).err());
    for (cell, marker) in std::mem::take(&mut piece.markers) {
        match rules.check_marker(&marker, piece) {
            Ok(()) => piece.markers.push((cell, marker)),
            Err(cause) => problems.push(piece.problem_at(cell, cause)),
        }
    }
    if !piece.area().is_empty() {
        problems.extend(rules.check_piece(piece).err());
    } else if piece.piece.is_some() {
        problems.push(Problem::new(&piece.name, "a piece needs rows of its own"));
    }
    problems
}
