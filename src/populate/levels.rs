//! Making a generated level: its look, its set pieces, and where its stairs lead.

use rand::seq::{IndexedRandom, SliceRandom};

use super::encounters::Order;
use super::stock::Cast;
use super::{encounters, markers, stock};
use crate::dungeon::{Contents, Marker, Stream, Terrain, generate, stream};

use crate::rules::{Glyph, Look, RuleSet};
use crate::snapshot::{Snapshot, WandererClock};
use crate::world::{Clock, Wares};

/// Staircases on a level, if there are that many looks for them to lead to.
const STAIRS: usize = 2;
/// Of its look's.
const PIECES: usize = 2;

/// Those that a depth may have, in the order that the seed prefers. `above` comes only if no other can.
fn looks_for<'r>(rules: &'r RuleSet, seed: u64, depth: u32, above: Option<&Look>) -> Vec<&'r Look> {
    let mut looks = rules.looks_of(depth);
    let is_new = |look: &&Look| above.is_none_or(|above| above.name != look.name);
    if looks.iter().any(is_new) {
        looks.retain(is_new);
    }
    looks.shuffle(&mut stream(seed, "looks", depth));
    looks
}

fn contents<'r>(rules: &'r RuleSet, depth: u32, look: Option<&Look>, stream: &mut Stream) -> Contents<'r> {
    let entry = rules.depth(depth);
    let boss = rules.bosses_of(depth).choose(stream).copied();
    let suited = look.iter().flat_map(|look| &look.pieces.0).filter(|(_, depths)| depths.contains(depth));
    let mut own: Vec<usize> = suited.map(|(named, _)| named.id).collect();
    own.shuffle(stream);
    let centrepiece = boss.or(entry.centrepiece.as_ref().map(|named| named.id));
    let centrepiece = centrepiece.map(|place| rules.pieces[place].draw(stream));
    own.truncate(PIECES - usize::from(centrepiece.is_some()));
    let pieces = entry.pieces.choose(stream).map(|named| named.id).into_iter().chain(own);
    Contents {
        centrepiece,
        is_guarded: boss.is_some() || entry.level.bottom,
        pieces: pieces.map(|place| rules.pieces[place].draw(stream)).collect(),
        stairs: 0,
    }
}

/// With no `look`, the seed chooses. `piece` is the place of one that it must have. Given a number of monsters, it has just those: no look, none
/// from set pieces, no encounters and no wanderers. `met` are the encounters of the levels above.
pub(super) fn generated(
    rules: &RuleSet,
    clock: Clock,
    look: Option<&Look>,
    piece: Option<usize>,
    cast: Cast,
    met: &[String],
) -> Snapshot {
    let (depth, mut stream) = (rules.depth(clock.depth), stream(clock.seed, "terrain", clock.depth));
    let look = look.or_else(|| looks_for(rules, clock.seed, clock.depth, None).first().copied());
    let look = if cast.count.is_none() { look } else { None };
    let below = looks_for(rules, clock.seed, clock.depth.saturating_add(1), look);
    let stairs = if depth.level.bottom { 0 } else { below.len().clamp(1, STAIRS) };
    let mut contents = Contents { stairs, ..contents(rules, clock.depth, look, &mut stream) };
    let mut first = None;
    if let Some(place) = piece {
        let piece = &rules.pieces[place];
        if rules.is_centrepiece(place) {
            contents.centrepiece = Some(piece.draw(&mut stream));
        } else if piece.encounter().is_some() && depth.encounters.is_some() {
            first = Some(piece);
        } else {
            contents.pieces.insert(0, piece.draw(&mut stream));
        }
    }
    let mut start = match depth.encounters.as_ref().filter(|_| cast.count.is_none()) {
        Some(plan) => {
            let order = Order {
                plan,
                look,
                centrepiece: contents.centrepiece,
                extras: contents.pieces,
                stairs,
                met,
                first,
            };
            let (mut start, level) = encounters::floor(rules, clock, order, &mut stream);
            stock::quiet_ground(&mut start, rules, look, &level.sites);
            encounters::lay_open(&mut start, rules);
            start
        }
        None => maze(rules, clock, look, cast, &contents, &mut stream),
    };
    let names = below.iter().map(|look| look.name.clone());
    start.place.exits = start.ground.cells_of(Terrain::Stairs).zip(names.cycle()).collect();
    start.place.look = look.map(|look| look.name.clone());
    start.wares = Wares::stock(rules, clock);
    start
}

/// Rooms or caves with many ways round, stocked all over.
fn maze(
    rules: &RuleSet,
    clock: Clock,
    look: Option<&Look>,
    cast: Cast,
    contents: &Contents,
    stream: &mut Stream,
) -> Snapshot {
    let blueprint = look.map_or(&rules.depth(clock.depth).level, |look| &look.level);
    let mut level = generate(blueprint, contents, &rules.traits, stream);
    level.markers.retain(|(_, marker)| match marker {
        Marker::Monster(..) => cast.count.is_none(),
        Marker::Glyph(glyph) => cast.count.is_none() || matches!(rules.glyph(*glyph), Ok(Glyph::Item(_))),
        _ => true,
    });
    let mut start = Snapshot::empty(rules, clock, &level);
    markers::place(&mut start, &level, rules).expect("pieces are checked when the rules are loaded");
    stock::generated_level(&mut start, rules, look, &level.sites, cast);
    start.wanderers.0 = cast.count.is_none().then(WandererClock::default);
    start
}
