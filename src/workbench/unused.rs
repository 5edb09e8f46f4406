//! What loads and is never met: looks, pieces, sounds and pictures that nothing calls for, and glyphs that are hidden.

use std::collections::BTreeSet;

use super::own_files;
use crate::art::{self, ArtFiles};
use crate::dungeon::{Level, Marker};
use crate::files::{Problem, unknown};
use crate::rules::{Glyph, RuleSet, Source};
use crate::sounds::SoundFiles;

pub(crate) fn unused_parts(rules: &RuleSet, art: &ArtFiles, sounds: &SoundFiles) -> Vec<Problem> {
    let pictures =
        [art.decode(), ArtFiles::default().decode()].map(|all| all.unwrap_or_default().into_keys().collect());
    let [in_force, shipped]: &[BTreeSet<String>; 2] = &pictures;
    [
        looks(rules, in_force),
        pieces(rules),
        spawns(rules),
        hidden_glyphs(rules),
        unplayed(rules, sounds),
        undrawn(rules, art, shipped),
    ]
    .concat()
}

fn at(source: &Source, needle: &str, cause: String) -> Problem {
    Problem::new(&source.name, cause).at_first(needle, &source.text)
}

fn looks(rules: &RuleSet, pictures: &BTreeSet<String>) -> Vec<Problem> {
    let (files, mut problems) = (own_files(rules, &["looks"]), Vec::new());
    for look in &rules.looks {
        let Some(source) = files.get(&look.name.to_lowercase()) else { continue };
        if !rules.reachable_depths().any(|depth| rules.looks_of(depth).iter().any(|it| it.name == look.name))
        {
            let last = *rules.reachable_depths().end();
            let cause =
                format!("the look {:?} never appears; give it `depths`, such as (1, {last})", look.name);
            problems.push(at(source, "name", cause));
        }
        if let Some(sheet) = look.tiles.as_ref().filter(|name| !pictures.contains(&art::key("terrain", name)))
        {
            let sheets = pictures.iter().filter_map(|key| key.strip_prefix("terrain/"));
            problems.push(at(source, "tiles", unknown("sheet of tiles", sheet, sheets)));
        }
    }
    problems
}

fn pieces(rules: &RuleSet) -> Vec<Problem> {
    let (files, mut problems) = (own_files(rules, &["pieces"]), Vec::new());
    for (place, piece) in rules.pieces.iter().enumerate() {
        let Some(source) = files.get(&piece.name) else { continue };
        let is_lesson = rules.game.lesson.as_ref().is_some_and(|lesson| lesson.id == place);
        if piece.encounter().is_some_and(|it| it.boss)
            && !piece.variants.iter().all(|it| holds_a_key(rules, it))
        {
            let cause = "the player can walk past this boss; to shut the stairs until it is beaten, give it `carries: {\"seal\": 1}`";
            problems.push(at(source, "boss", cause.into()));
        }
        if is_lesson || rules.reachable_depths().any(|depth| rules.can_build(place, depth)) {
            continue;
        }
        let why = match piece.encounter() {
            None => "it has no `encounter` in its header, and no look or depth that a run reaches lists it",
            Some(it) if it.depths.least > *rules.reachable_depths().end() => "a run ends above its `depths`",
            Some(it) if it.boss => {
                "a boss needs a floor of encounters with no centrepiece, and its `depths` have none"
            }
            Some(_) if piece.variants[0].is_vault() => "it is a vault, and none of its `depths` has one",
            Some(_) => "none of its `depths` draws encounters",
        };
        problems.push(at(source, "encounter", format!("the piece {:?} never appears: {why}", piece.name)));
    }
    problems
}

/// Whether something in the piece is, or carries, what a run cannot go on without.
fn holds_a_key(rules: &RuleSet, piece: &Level) -> bool {
    let is_vital = |name: &String| rules.item_named(name).is_ok_and(|item| rules[item].is_vital());
    piece.markers.iter().any(|(_, marker)| match marker {
        Marker::Item(name, _) => is_vital(name),
        Marker::Monster(_, placement) if let Some(own) = &placement.carries => {
            own.iter().any(|(name, _)| is_vital(name))
        }
        _ => rules.kind_marked(marker).is_some_and(|kind| {
            rules[kind].carries.iter().chain(&rules[kind].drops).any(|&(item, _)| rules[item].is_vital())
        }),
    })
}

fn spawns(rules: &RuleSet) -> Vec<Problem> {
    let (last, mut problems) = (*rules.reachable_depths().end(), Vec::new());
    let kinds = Vec::from_iter(rules.kinds.iter().map(|kind| (&kind.name, &kind.spawns)));
    let items =
        Vec::from_iter(rules.items.iter().filter_map(|item| Some((&item.name, item.spawns.as_ref()?))));
    for (files, all) in [(own_files(rules, &["monsters"]), kinds), (own_files(rules, &["items"]), items)] {
        for (name, _) in all.into_iter().filter(|(_, it)| it.frequency.0 > 0 && it.depths.least > last) {
            let cause = format!("the {name} never turns up by itself: a run ends on depth {last}");
            problems.extend(files.get(&name.to_lowercase()).map(|source| at(source, "depths", cause)));
        }
    }
    problems
}

fn hidden_glyphs(rules: &RuleSet) -> Vec<Problem> {
    let [monsters, items, terrain] =
        ["monsters", "items", "terrain"].map(|folder| own_files(rules, &[folder]));
    let about = |bearer: Glyph| match bearer {
        Glyph::Monster(kind) => (&rules[kind].name, &monsters),
        Glyph::Item(item) => (&rules[item].name, &items),
        Glyph::Terrain(id) => (&rules[id].name, &terrain),
    };
    let mut glyphs = BTreeSet::from_iter(rules.kinds.iter().map(|kind| kind.glyph));
    glyphs.extend(rules.items.iter().filter_map(|item| item.level_glyph));
    glyphs.extend(rules.terrains.iter().filter_map(|terrain| terrain.glyph));

    let mut problems = Vec::new();
    for glyph in glyphs {
        let mut bearers = rules.bearers(glyph);
        bearers.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        let [(_, winner), (_, loser), ..] = bearers[..] else { continue };
        let ((winner, files), (loser, others)) = (about(winner), about(loser));
        let Some(source) = files.get(&winner.to_lowercase()).or(others.get(&loser.to_lowercase())) else {
            continue;
        };
        let cause = format!(
            "the {winner} and the {loser} both have the glyph {glyph:?}, so a level file needs a legend for the {loser}. \
             Any other letter will do, such as {:?}",
            ('α'..='ω').find(|&free| rules.bearers(free).is_empty()).unwrap_or('Ж')
        );
        problems.push(at(source, "glyph", cause));
    }
    problems
}

fn unplayed(rules: &RuleSet, sounds: &SoundFiles) -> Vec<Problem> {
    let shipped = SoundFiles::default().read().unwrap_or_default();
    let events = || shipped.0.keys().filter(|name| !name.contains('/'));
    let mut problems = Vec::new();
    for (name, path, text) in sounds.names() {
        let lower = name.to_lowercase();
        let found = match lower.split_once('/') {
            _ if shipped.0.contains_key(&lower) => Ok(()),
            Some(("monster", name)) => rules.kind_named(name).map(drop),
            Some(("side", name)) => rules.sides.named(name).map(drop),
            Some(("item", name)) => rules.item_named(name).map(drop),
            Some(("terrain", name)) => rules.terrain_named(name).map(drop),
            Some(("layer", name)) => rules.layer_named(name).map(drop),
            Some(("look", name)) => rules.look_named(name).map(drop),
            Some((sort, _)) => {
                Err(unknown("sort of sound", sort, ["monster", "side", "item", "terrain", "layer", "look"]))
            }
            None => Err(unknown("event", &name, events())),
        };
        if let Err(cause) = found {
            let cause = format!("the sound {name:?} is never played: {cause}");
            problems.push(Problem::new(path, cause).at_first(&format!("{name:?}"), text));
        }
    }
    problems
}

fn undrawn(rules: &RuleSet, art: &ArtFiles, shipped: &BTreeSet<String>) -> Vec<Problem> {
    let mut wanted = shipped.clone();
    let mut want = |folder: &str, name: &str| _ = wanted.insert(art::key(folder, name));
    for kind in &rules.kinds {
        let of_states = kind.states.iter().map(|state| state.form.as_ref());
        for form in of_states.chain(rules.effects.iter().map(|effect| effect.form.as_ref())).chain([None]) {
            want("monsters", kind.guise(form).name);
        }
    }
    for item in &rules.items {
        want("items", &item.name);
    }
    for calling in &rules.callings {
        want("callings", &calling.name);
    }
    for effect in &rules.effects {
        want("effects", &effect.name.name());
        want("boons", &effect.name.name());
    }
    for terrain in &rules.terrains {
        want("ground", &terrain.name);
        want("ground", &format!("{}_top", terrain.name));
    }
    for layer in &rules.layers {
        want("layers", &layer.name);
    }
    for map in &rules.maps {
        want("wants", &map.name);
    }
    for sheet in rules.looks.iter().flat_map(|look| &look.tiles) {
        want("terrain", sheet);
    }
    let why = |key: &str| {
        let (folder, name) = key.split_once('/').unwrap_or(("", key));
        let is_namesake = |other: &&String| other.ends_with(&format!("/{name}"));
        match wanted.iter().find(is_namesake) {
            Some(other) => format!("move it to art/{other}.png"),
            None if folder.is_empty() => "it belongs in a folder such as art/monsters/".into(),
            None => unknown(
                "name",
                name,
                wanted.iter().filter_map(|it| it.strip_prefix(folder)?.strip_prefix('/')),
            ),
        }
    };
    let stray = art.files().filter(|(key, _)| !wanted.contains(*key));
    stray.map(|(key, path)| Problem::new(path, format!("is never drawn: {}", why(key)))).collect()
}
