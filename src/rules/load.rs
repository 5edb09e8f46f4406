//! The one function that turns the text of the rules into a checked [`RuleSet`].

use super::kind_check::Checker;
use super::kind_file::{HabitFile, Parsed, flatten};
use super::names::{Faults, Label, Strictness, same};
use super::readings::note_readings;
use super::resolve::{Known, Resolver};
use super::sources::Source;
use super::way::{WayFile, derive_ways, join_ways};
use super::{
    Calling, DepthRules, EffectDef, Equipment, Feat, GameRules, HordeRules, ItemKind, Kind, KindId, LayerDef,
    LayerSet, Look, MapDef, Outcome, Role, RuleSet, Sides, Sources, TerrainDef, WayId, layer, levels,
    names::find, pieces, terrain, trick,
};
use crate::files::{Error, Problem};
use std::collections::BTreeSet;

pub(super) fn load(sources: &Sources, strictness: Strictness) -> Result<RuleSet, Error> {
    let mut faults = Faults::new(strictness);
    let tricks = trick::merge(faults.parse(sources.versions("tricks.ron")).into_iter().map(|(_, file)| file));
    let mut effects: Vec<(_, EffectDef)> = faults.parse(sources.under("effects/"));
    for (folder, role) in
        [("boons/", Role::Boon), ("temperaments/", Role::Temperament), ("rungs/", Role::Rung)]
    {
        let files = faults.parse(sources.under(folder));
        effects.extend(files.into_iter().map(|(source, effect)| (source, EffectDef { role, ..effect })));
    }
    let mut feats: Vec<(_, Feat)> = faults.parse(sources.under("feats/"));
    let mut callings: Vec<(_, Calling)> = faults.parse(sources.under("callings/"));
    let mut looks: Vec<(_, Look)> = faults.parse(sources.under("looks/"));
    let sides = faults.parse(sources.versions("sides.ron"));
    let mut terrains: Vec<(_, TerrainDef)> = faults.parse(sources.under("terrain/"));
    let mut layers: Vec<(_, LayerDef)> = faults.parse(sources.under("layers/"));
    let mut ways: Vec<(_, WayFile)> = faults.parse(sources.under("ways/"));
    let mut items: Vec<(_, ItemKind)> = faults.parse(sources.under("items/"));
    let mut declared: Vec<(_, MapDef)> = faults.parse(sources.under("attractors/"));
    let mut habits: Vec<(_, HabitFile)> = faults.parse(sources.under("habits/"));
    let game: Option<(_, GameRules)> = faults.parse(sources.under("game.ron")).pop();
    let depths: Option<(_, Vec<DepthRules>)> = faults.parse(sources.under("depths.ron")).pop();
    let horde: Option<(_, HordeRules)> = faults.parse(sources.under("horde.ron")).pop();
    // A monster is checked against all of these, so a broken one would only cause false alarms.
    let sound_so_far = faults.0.is_empty();
    let mut files: Vec<Parsed> = faults.parse(sources.under("monsters/"));
    let (Some((game_source, game)), Some((depths_source, mut depths)), Some((horde_source, horde)), true) =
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
    // A file that extends its own name builds on one of these. What is replaced may be as broken as it likes.
    let mut versions: Vec<Parsed> = Faults::default().parse(sources.beneath("monsters/"));
    versions.extend(files.iter().filter(|(source, _)| !source.shipped).cloned());

    let_later_names_win(&mut terrains, |terrain| &terrain.name);
    let_later_names_win(&mut layers, |layer| &layer.name);
    let_later_names_win(&mut ways, |way| &way.name);
    let_later_names_win(&mut items, |item| &item.name);
    let_later_names_win(&mut declared, |map| &map.name);
    let_later_names_win(&mut habits, |habit| &habit.name);
    let_later_names_win(&mut effects, |effect| effect.name.as_str());
    let_later_names_win(&mut files, |kind| &kind.name);
    let_later_names_win(&mut callings, |calling| &calling.name);
    let_later_names_win(&mut looks, |look| &look.name);
    let_later_names_win(&mut feats, |feat| &feat.name);
    faults.refuse_twins("feats", feats.iter().map(|(source, it)| (*source, &it.name)));
    faults.refuse_twins("callings", callings.iter().map(|(source, it)| (*source, &it.name)));
    faults.refuse_twins("looks", looks.iter().map(|(source, it)| (*source, &it.name)));
    let (look_sources, looks): (Vec<_>, Vec<_>) = looks.into_iter().unzip();
    let effect_names: Vec<String> = effects.iter().map(|(_, effect)| effect.name.as_str().into()).collect();
    faults.refuse_twins("effects", effects.iter().map(|(source, _)| *source).zip(&effect_names));
    faults.refuse_twins("ways of moving", ways.iter().map(|(source, way)| (*source, &way.name)));
    faults.refuse_twins("terrains", terrains.iter().map(|(source, it)| (*source, &it.name)));
    faults.refuse_twins("layers", layers.iter().map(|(source, it)| (*source, &it.name)));
    faults.refuse_more_than(terrain::MOST_TERRAINS, "terrains", &mut terrains);
    faults.refuse_more_than(layer::MOST_LAYERS, "layers", &mut layers);
    faults.refuse_twins("items", items.iter().map(|(source, item)| (*source, &item.name)));
    faults.refuse_twins("attractors", declared.iter().map(|(source, map)| (*source, &map.name)));
    faults.refuse_twins("habits", habits.iter().map(|(source, habit)| (*source, &habit.name)));
    faults.refuse_twins("kinds", files.iter().map(|(source, kind)| (*source, &kind.name)));
    levels::check_depths(depths_source, &mut depths, &mut faults);
    levels::check_blueprint(horde_source, &horde.level, &mut faults);
    check_level_glyphs(&items, &mut faults);
    let mut terrains = terrain::arrange(terrains, game_source);

    // What extends a file that did not parse has no fault of its own to report.
    let mut ignored = Faults::default();
    let inheritance = if all_parsed { &mut faults } else { &mut ignored };
    let files: Vec<Parsed> = files
        .iter()
        .filter_map(|file| Some((file.0, flatten(file, &files, &versions, inheritance)?)))
        .collect();

    let item_kinds: Vec<ItemKind> = items.iter().map(|(_, item)| item.clone()).collect();
    let layer_names: Vec<LayerDef> = layers.iter().map(|(_, layer)| layer.clone()).collect();
    let mut maps = [MapDef::builtins(&item_kinds), layer::maps(&layer_names)].concat();
    let labels =
        |(_, file): &Parsed| [&file.name].into_iter().chain(file.tags.iter().flatten()).cloned().collect();
    let known = Known {
        kinds: files.iter().map(labels).collect(),
        items: item_kinds,
        maps: maps.iter().chain(declared.iter().map(|(_, map)| map)).map(|map| map.name.clone()).collect(),
        effects: effects.iter().map(|(_, effect)| effect.name).collect(),
        innate: effects.iter().filter(|(_, it)| it.is_innate()).map(|(_, effect)| effect.name).collect(),
        feats: feats.iter().map(|(_, feat)| feat.name.clone()).collect(),
        sides: Sides::new(sides, &mut faults),
        terrains: terrains.iter().map(|(_, terrain)| terrain.name.clone()).collect(),
        layers: layer_names,
        tricks: tricks.iter().map(|&(name, _)| name).collect(),
        altered: sources.are_altered(),
    };
    for (source, terrain) in &mut terrains {
        Resolver { source, known: &known, faults: &mut faults }.terrain_file(terrain);
    }
    for (source, layer) in &mut layers {
        Resolver { source, known: &known, faults: &mut faults }.layer_file(layer);
    }
    let terrain_ranks = terrains.iter().map(|(source, _)| source.rank()).collect();
    let terrains: Vec<TerrainDef> = terrains.into_iter().map(|(_, terrain)| terrain).collect();
    let layers: Vec<LayerDef> = layers.into_iter().map(|(_, layer)| layer).collect();
    let check_way = |(source, way): (_, WayFile)| {
        way.check(&terrains, &layers, Resolver { source, known: &known, faults: &mut faults })
    };
    let way_prints: Vec<u64> = ways.iter().map(|(source, _)| source.fingerprint()).collect();
    let ways = ways.into_iter().map(check_way).collect();
    for (source, item) in &mut items {
        resolve_item(item, Resolver { source, known: &known, faults: &mut faults });
    }
    for (source, calling) in &mut callings {
        calling.resolve(Resolver { source, known: &known, faults: &mut faults });
    }
    feats.retain_mut(|(source, feat)| feat.resolve(Resolver { source, known: &known, faults: &mut faults }));
    for (source, map) in &mut declared {
        resolve_goals(map, Resolver { source, known: &known, faults: &mut faults });
    }
    let map_prints = maps.iter().map(|_| 0).chain(declared.iter().map(|(source, _)| source.fingerprint()));
    let map_prints: Vec<u64> = map_prints.collect();
    maps.extend(declared.into_iter().map(|(_, map)| map));

    let mut rule_set = RuleSet {
        tricks,
        kinds: Vec::new(),
        items: items.into_iter().map(|(_, item)| item).collect(),
        ways,
        traits: terrain::traits(&terrains, &layers),
        lights: LayerSet::of(&layers, |layer| layer.shines.is_some()),
        terrains,
        terrain_ranks,
        layers,
        maps,
        effects: Vec::new(),
        effect_places: Default::default(),
        callings: if game.callings {
            callings.into_iter().map(|(_, calling)| calling).collect()
        } else {
            Vec::new()
        },
        feats: feats.into_iter().map(|(_, feat)| feat).collect(),
        looks,
        flags: Vec::new(),
        sayings: Vec::new(),
        sides: known.sides.clone(),
        game,
        depths,
        pieces: Vec::new(),
        horde,
        sources: sources.clone().into(),
    };
    rule_set.game = resolve_game(game_source, &rule_set, &mut faults);
    for (source, effect) in &mut effects {
        Resolver { source, known: &known, faults: &mut faults }.effect_file(effect);
        for way in effect.moves.iter_mut().chain(&mut effect.moves_only) {
            faults.resolve(source, way, |name| rule_set.way_named(name));
        }
        rule_set.effect_places.insert(effect.name, rule_set.effects.len());
        rule_set.effects.push(effect.clone());
    }
    let added = Vec::from_iter(rule_set.effects.iter().filter_map(|effect| Some(effect.moves.as_ref()?.id)));
    join_ways(&mut rule_set.ways, &added);
    derive_ways(&mut rule_set.ways, rule_set.game.player.moves.id);
    let mut checker = Checker {
        source: game_source,
        rule_set: &rule_set,
        known: &known,
        habits: &habits,
        faults: &mut faults,
    };
    let check = |((source, file), id)| {
        checker.source = source;
        let mut kind: Kind = checker.check(KindId(id), file);
        for (place, (source, effect)) in effects.iter().enumerate() {
            checker.source = source;
            if effect.is_suited_to(KindId(id), &kind) {
                checker.compel(&mut kind, place);
            }
        }
        note_readings(&mut kind, &rule_set.maps, &rule_set.effects);
        let way = way_prints.get(usize::from(kind.way.0)).copied().unwrap_or_default();
        let passing =
            rule_set.effects.iter().zip(&kind.reads_under).filter(|(effect, _)| !effect.is_innate());
        let reads = BTreeSet::from_iter(passing.flat_map(|(_, maps)| maps).chain(&kind.reads));
        kind.fingerprint ^= reads.into_iter().fold(way, |all, map| all ^ map_prints[usize::from(map.0)]);
        kind
    };
    let kinds = files.into_iter().zip(0..).map(check).collect();
    rule_set.kinds = kinds;
    // What is remembered in a broken file is not known.
    if faults.0.is_empty() {
        rule_set.flags = faults.refuse_unknown(Label::Flag);
        faults.refuse_unknown(Label::Signal);
    }
    // A piece that names a broken monster has no fault of its own.
    if faults.0.is_empty() {
        pieces::load(sources, [game_source, depths_source], &look_sources, &mut rule_set, &mut faults);
    }
    levels::resolve([depths_source, horde_source], &look_sources, &mut rule_set, &known, &mut faults);
    rule_set.sayings = faults.take_sayings();
    if faults.0.is_empty() { Ok(rule_set) } else { Err(Error(sources.without_knock_ons(faults.0))) }
}

impl RuleSet {
    pub fn way_named(&self, name: &str) -> Result<WayId, String> {
        find("way of moving", name, self.ways.iter().filter(|way| !way.derived).map(|way| &way.name))
            .map(WayId)
    }
}

fn check_level_glyphs(items: &[(&Source, ItemKind)], faults: &mut Faults) {
    for (source, item) in items {
        let Some(glyph) = item.level_glyph else { continue };
        faults.refuse_reserved(source, "level_glyph", glyph);
        // Two mods that know nothing of each other may choose the same one.
        let mut rivals = items.iter().filter(|(other, _)| [0, source.rank()].contains(&other.rank()));
        let twin = rivals.find(|(_, other)| other.level_glyph == Some(glyph) && other.name != item.name);
        // The fault belongs with the file that the user can change.
        if let Some((_, twin)) = twin
            && !source.shipped
        {
            faults.add(source, "level_glyph", format!("in a level file {glyph:?} is also \"{}\"", twin.name));
        }
    }
}

/// Leaves out each file that has the name of one in a later folder.
fn let_later_names_win<T>(files: &mut Vec<(&Source, T)>, name: impl Fn(&T) -> &str) {
    let own = files.iter().filter(|(source, _)| !source.shipped);
    let own: Vec<(u16, String)> = own.map(|(source, it)| (source.rank(), name(it).into())).collect();
    files.retain(|(source, it)| {
        !own.iter().any(|(rank, other)| *rank > source.rank() && same(other, name(it)))
    });
}

fn resolve_item(item: &mut ItemKind, mut resolver: Resolver) {
    if item.thrown.damage.most > 0 {
        item.thrown.on_hit.insert(0, Outcome::Damage(item.thrown.damage));
    }
    if let Some(trick) = item.trick {
        resolver.trick(trick);
    }
    item.rank = resolver.source.rank();
    resolver.emissions(&mut item.emits);
    item.becomes.0.retain_mut(|(terrain, item)| {
        resolver.unless_lacking(|it| {
            it.terrain(terrain);
            it.item(item);
        })
    });
    for terrain in item.spawns.iter_mut().flat_map(|it| &mut it.on) {
        resolver.terrain(terrain);
    }
    resolver.outcomes(&mut item.consumed);
    resolver.outcomes(&mut item.thrown.on_hit);
    if let Some(Equipment::Bow { ammo, .. }) = &mut item.equipment {
        resolver.item(ammo);
    }
}

fn resolve_game(source: &Source, rule_set: &RuleSet, faults: &mut Faults) -> GameRules {
    let mut game = rule_set.game.clone();
    for way in [&mut game.player.moves, &mut game.sound] {
        faults.resolve(source, way, |name| rule_set.way_named(name));
    }
    for item in game.player.carries.0.iter_mut().map(|(item, _)| item).chain([&mut game.currency]) {
        faults.resolve(source, item, |name| rule_set.item_named(name));
    }
    if game.daily.is_some_and(|depths| depths.least == 0) {
        faults.add(source, "daily", "depths count from 1");
    }
    game
}

fn resolve_goals(map: &mut MapDef, mut resolver: Resolver) {
    let is_empty = map.goals.is_empty();
    map.goals.retain_mut(|goal| resolver.unless_lacking(|it| it.selector(&mut goal.of)));
    let Resolver { source, faults, .. } = resolver;
    if is_empty {
        faults.add(source, "goals", "an attractor needs at least one goal");
    }
    if let Some(goal) = map.goals.iter().find(|goal| goal.of.is_personal() && map.goals.len() > 1) {
        faults.add(
            source,
            "goals",
            format!("{:?} differs from one reader to the next, so it must be the only goal", goal.of),
        );
    }
    if map
        .goals
        .iter()
        .any(|goal| goal.of.picks_cells() && (goal.ahead.0 > 0 || goal.wounds != Default::default()))
    {
        faults.add(source, "goals", "`ahead` and `wounds` are only for goals that are creatures");
    }
    map.summarise();
}
