//! The one function that turns the text of the rules into a checked [`RuleSet`].

use super::HordeRules;
use super::kind_check::Checker;
use super::kind_file::{HabitFile, KindFile, Parsed, flatten};
use super::names::{Faults, find, same};
use super::sources::Source;
use super::state_check::note_what_is_consulted;
use super::way::derive_ways;
use super::{
    Builtin, DepthRules, Equipment, GameRules, ItemId, ItemKind, ItemSet, KindId, MapDef, RuleSet, Sources,
    Subject, Way, WayId, pieces,
};
use crate::dungeon::Blueprint;
use crate::files::{Error, Problem, unknown};

pub(super) fn load(sources: &Sources) -> Result<RuleSet, Error> {
    let mut faults = Faults::default();
    let ways: Vec<(_, Way)> = faults.parse(sources.under("ways/"));
    let mut items: Vec<(_, ItemKind)> = faults.parse(sources.under("items/"));
    let mut declared: Vec<(_, MapDef)> = faults.parse(sources.under("attractors/"));
    let habits: Vec<(_, HabitFile)> = faults.parse(sources.under("habits/"));
    let game: Option<(_, GameRules)> = faults.parse(sources.under("game.ron")).pop();
    let depths: Option<(_, Vec<DepthRules>)> = faults.parse(sources.under("depths.ron")).pop();
    let horde: Option<(_, HordeRules)> = faults.parse(sources.under("horde.ron")).pop();
    // A monster is checked against all of these, so a broken one would only cause false alarms.
    let sound_so_far = faults.0.is_empty();
    let files: Vec<Parsed> = faults.parse(sources.under("monsters/"));
    let (Some((game_source, game)), Some((depths_source, depths)), Some((horde_source, horde)), true) =
        (game, depths, horde, sound_so_far)
    else {
        faults.0.extend(
            faults
                .0
                .is_empty()
                .then(|| Problem::new("rules", "game.ron, depths.ron or horde.ron is missing")),
        );
        return Err(Error(faults.0));
    };
    let all_parsed = faults.0.is_empty();

    faults.refuse_twins("ways of moving", ways.iter().map(|(source, way)| (*source, &way.name)));
    faults.refuse_twins("items", items.iter().map(|(source, item)| (*source, &item.name)));
    faults.refuse_twins("attractors", declared.iter().map(|(source, map)| (*source, &map.name)));
    faults.refuse_twins("habits", habits.iter().map(|(source, habit)| (*source, &habit.name)));
    faults.refuse_twins("kinds", files.iter().map(|(source, kind)| (*source, &kind.name)));
    check_depths(depths_source, &depths, &mut faults);
    check_blueprint(horde_source, &horde.level, &mut faults);
    check_level_glyphs(&items, &mut faults);
    resolve_ammo(&mut items, &mut faults);

    let shipped: Vec<Parsed> = faults.parse(sources.shipped_under("monsters/"));
    // What extends a file that did not parse has no fault of its own to report.
    let mut ignored = Faults::default();
    let inheritance = if all_parsed { &mut faults } else { &mut ignored };
    let files: Vec<Parsed> = files
        .iter()
        .filter_map(|file| Some((file.0, flatten(file, &files, &shipped, inheritance)?)))
        .collect();

    let items: Vec<ItemKind> = items.into_iter().map(|(_, item)| item).collect();
    let mut maps = MapDef::builtins(&items);
    for (source, map) in &mut declared {
        if maps[..Builtin::RESERVED].iter().any(|builtin| same(&builtin.name, &map.name)) {
            faults.add(source, "name", format!("\"{}\" is the name of a built-in map", map.name));
        }
        resolve_goals(source, map, &items, &files, &mut faults);
    }
    maps.extend(declared.into_iter().map(|(_, map)| map));

    let ways = ways.into_iter().map(|(_, way)| way).collect();
    let mut rule_set = RuleSet {
        kinds: Vec::new(),
        items,
        ways,
        maps,
        game,
        depths,
        pieces: Vec::new(),
        horde,
        sources: sources.clone(),
    };
    rule_set.game = resolve_game(game_source, &rule_set, &mut faults);
    derive_ways(&mut rule_set.ways, rule_set.game.player.moves.id);
    let names: Vec<String> = files.iter().map(|(_, file)| file.name.clone()).collect();
    let check = |((source, file), id)| {
        Checker { source, rule_set: &rule_set, names: &names, habits: &habits, faults: &mut faults }
            .check(KindId(id), file)
    };
    let mut kinds: Vec<_> = files.into_iter().zip(0..).map(check).collect();
    let mut checker = Checker {
        source: game_source,
        rule_set: &rule_set,
        names: &names,
        habits: &habits,
        faults: &mut faults,
    };
    kinds.iter_mut().for_each(|kind| checker.compel(kind));
    kinds.iter_mut().for_each(note_what_is_consulted);
    rule_set.kinds = kinds;
    // A piece that names a broken monster has no fault of its own.
    if faults.0.is_empty() {
        pieces::load(sources, depths_source, &mut rule_set, &mut faults);
    }
    resolve_staples(depths_source, &mut rule_set, &mut faults);
    resolve_horde(horde_source, &mut rule_set, &mut faults);
    if faults.0.is_empty() { Ok(rule_set) } else { Err(Error(faults.0)) }
}

impl RuleSet {
    pub fn way_named(&self, name: &str) -> Result<WayId, String> {
        find("way of moving", name, self.ways.iter().filter(|way| !way.derived).map(|way| &way.name))
            .map(WayId)
    }
}

fn check_depths(source: &Source, depths: &[DepthRules], faults: &mut Faults) {
    if depths.first().is_none_or(|first| first.from != 1) || !depths.is_sorted_by(|a, b| a.from < b.from) {
        faults.add(source, "from", "the entries must start from depth 1 and go down in order");
    }
    depths.iter().for_each(|depth| check_blueprint(source, &depth.level, faults));
}

fn check_blueprint(source: &Source, level: &Blueprint, faults: &mut Faults) {
    if level.layouts.is_empty() {
        faults.add(source, "layouts", "`layouts` is empty; leave it out to mean rooms");
    }
    for (field, count) in [
        ("loops", level.loops),
        ("lava_pools", level.lava_pools),
        ("water_pools", level.water_pools),
        ("traps", level.traps),
    ] {
        if count.most > Blueprint::MOST_FEATURES {
            faults.add(source, field, format!("`{field}` is {} at most", Blueprint::MOST_FEATURES));
        }
    }
    for (field, side) in [("width", level.width), ("height", level.height)] {
        if !Blueprint::SIDES.contains(side.least) || !Blueprint::SIDES.contains(side.most) {
            faults.add(
                source,
                field,
                format!("a generated level's {field} is {}, not {side}", Blueprint::SIDES),
            );
        }
    }
}

fn check_level_glyphs(items: &[(&Source, ItemKind)], faults: &mut Faults) {
    for (source, item) in items {
        let Some(glyph) = item.level_glyph else { continue };
        faults.refuse_reserved(source, "level_glyph", glyph);
        let twin =
            items.iter().find(|(_, other)| other.level_glyph == Some(glyph) && other.name != item.name);
        // The fault belongs with the file that the user can change.
        if let Some((_, twin)) = twin.filter(|_| !source.shipped) {
            faults.add(source, "level_glyph", format!("in a level file {glyph:?} is also \"{}\"", twin.name));
        }
    }
}

fn resolve_ammo(items: &mut [(&Source, ItemKind)], faults: &mut Faults) {
    let names: Vec<String> = items.iter().map(|(_, item)| item.name.clone()).collect();
    for (source, item) in items {
        if let Some(Equipment::Bow { ammo, .. }) = &mut item.equipment {
            faults.resolve(source, ammo, |name| find("item", name, names.iter()).map(ItemId));
        }
    }
}

fn resolve_game(source: &Source, rule_set: &RuleSet, faults: &mut Faults) -> GameRules {
    let mut game = rule_set.game.clone();
    for way in [&mut game.player.moves, &mut game.levitation, &mut game.sound] {
        faults.resolve(source, way, |name| rule_set.way_named(name));
    }
    for item in game.player.carries.0.iter_mut().map(|(item, _)| item).chain([&mut game.currency]) {
        faults.resolve(source, item, |name| rule_set.item_named(name));
    }
    game
}

fn resolve_staples(source: &Source, rule_set: &mut RuleSet, faults: &mut Faults) {
    let mut depths = std::mem::take(&mut rule_set.depths);
    for item in depths.iter_mut().flat_map(|depth| &mut depth.staples) {
        faults.resolve(source, item, |name| {
            let item = rule_set.item_named(name)?;
            // A designer may take the price off a shipped item, and then it is not sold.
            let sold = rule_set[item].price.is_some() || source.shipped;
            sold.then_some(item).ok_or_else(|| format!("\"{name}\" has no price"))
        });
    }
    rule_set.depths = depths;
}

/// A designer who replaces a shipped monster or item has not broken the shipped horde.
fn resolve_horde(source: &Source, rule_set: &mut RuleSet, faults: &mut Faults) {
    fn forgiven<Id>(found: Result<Id, String>, source: &Source) -> Result<Option<Id>, String> {
        if source.shipped { Ok(found.ok()) } else { found.map(Some) }
    }
    let mut horde = rule_set.horde.clone();
    for (kind, _) in &mut horde.monsters.0 {
        faults.resolve(source, kind, |name| forgiven(rule_set.kind_named(name), source));
    }
    for (item, _) in &mut horde.carries.0 {
        faults.resolve(source, item, |name| forgiven(rule_set.item_named(name), source));
    }
    rule_set.horde = horde;
}

fn resolve_goals(
    source: &Source,
    map: &mut MapDef,
    items: &[ItemKind],
    kinds: &[Parsed],
    faults: &mut Faults,
) {
    fn labels(file: &KindFile) -> impl Iterator<Item = &String> {
        file.tags.iter().flatten().chain([&file.name])
    }
    let kinds_labelled = |label: &str| {
        let matching = (0..).zip(kinds).filter(|(_, (_, file))| labels(file).any(|other| same(other, label)));
        let ids: Vec<KindId> = matching.map(|(id, _)| KindId(id)).collect();
        // A designer may replace every monster that a shipped attractor was about.
        match ids.is_empty() && !source.shipped {
            true => Err(unknown("monster or tag", label, kinds.iter().flat_map(|(_, file)| labels(file)))),
            false => Ok(ids),
        }
    };
    if map.goals.is_empty() {
        faults.add(source, "goals", "an attractor needs at least one goal");
    }
    for goal in &mut map.goals {
        match &mut goal.of {
            Subject::Item(named) => faults.resolve(source, named, |label| ItemSet::labelled(label, items)),
            Subject::Monster(named) => faults.resolve(source, named, kinds_labelled),
            Subject::Player | Subject::Terrain(_) | Subject::Under(_) => {}
        }
    }
    map.summarise();
}
