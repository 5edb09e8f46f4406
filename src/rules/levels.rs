//! Checks and resolves what levels are made from: `depths.ron`, the looks and the horde.

use super::names::{Faults, Named, find};
use super::resolve::{Known, Resolver};
use super::sources::Source;
use super::{DepthRules, EncounterRules, RuleSet};
use crate::dungeon::Blueprint;

/// An entry with no `level` has that of the entry before.
pub(super) fn check_depths(source: &Source, depths: &mut [DepthRules], faults: &mut Faults) {
    if depths.first().is_none_or(|first| first.from != 1) || !depths.is_sorted_by(|a, b| a.from < b.from) {
        faults.add(source, "from", "the entries must start from depth 1 and go down in order");
    }
    let mut last = None;
    for depth in depths {
        last = depth.given_level.take().or(last);
        match &last {
            Some(level) => {
                check_blueprint(source, level, faults);
                depth.level = level.clone();
            }
            None => faults.add(source, "from", "the first entry needs a `level`"),
        }
    }
}

/// `looks` are the sources of the rule set's.
pub(super) fn resolve(
    [depths, horde]: [&Source; 2],
    looks: &[&Source],
    rule_set: &mut RuleSet,
    known: &Known,
    faults: &mut Faults,
) {
    resolve_staples(depths, rule_set, faults);
    resolve_horde(rule_set, Resolver { source: horde, known, faults });
    for (look, source) in rule_set.looks.iter_mut().zip(looks) {
        check_blueprint(source, &look.level, faults);
        let mut resolver = Resolver { source, known, faults };
        look.resolve(&mut resolver);
        resolve_patches(&mut look.level, &mut resolver);
    }
    let mut resolver = Resolver { source: depths, known, faults };
    for depth in &mut rule_set.depths {
        resolve_patches(&mut depth.level, &mut resolver);
        if let Some(encounters) = &mut depth.encounters {
            resolve_encounters(encounters, &mut resolver);
        }
        let names = rule_set.looks.iter().map(|look| &look.name);
        let place = |name: &str| find("look", name, names.clone()).map(usize::from);
        depth.looks.retain_mut(|look| resolver.unless_lacking(|it| it.faults.resolve(depths, look, place)));
    }
}

fn resolve_encounters(encounters: &mut EncounterRules, resolver: &mut Resolver) {
    encounters.shrine.take_if(|terrain| !resolver.unless_lacking(|it| it.terrain(terrain)));
    encounters.guards.retain(|&effect| resolver.unless_lacking(|it| it.effect(effect)));
    encounters.keepers.take_if(|effect| !resolver.unless_lacking(|it| it.effect(*effect)));
    encounters.prizes.retain_mut(|item| resolver.unless_lacking(|it| it.item(item)));
}

/// A designer who replaces a shipped monster or item has not broken the shipped horde.
fn resolve_horde(rule_set: &mut RuleSet, mut resolver: Resolver) {
    let horde = &mut rule_set.horde;
    resolve_patches(&mut horde.level, &mut resolver);
    for effect in [horde.monsters_are, horde.player_is] {
        resolver.effect(effect);
    }
    for monsters in horde.waves.iter_mut().chain([&mut horde.monsters]) {
        monsters.0.retain_mut(|(kind, _)| resolver.unless_lacking(|it| it.kind(kind)));
    }
    horde.carries.0.retain_mut(|(item, _)| resolver.unless_lacking(|it| it.item(item)));
    resolver.outcomes(&mut horde.each_wave);
}

pub(super) fn check_blueprint(source: &Source, level: &Blueprint, faults: &mut Faults) {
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
    let patches = &level.patches;
    let largest = patches.iter().filter_map(|it| it.size).map(|size| size.most).max();
    if patches.iter().map(|it| u64::from(it.count.most.max(1))).sum::<u64>().max(largest.unwrap_or(0).into())
        > Blueprint::MOST_FEATURES.into()
    {
        faults.add(
            source,
            "patches",
            format!("a level has {0} patches at most, of {0} cells at most", Blueprint::MOST_FEATURES),
        );
    }
    if level.open > Some(100) {
        faults.add(source, "open", "`open` is out of 100 cells");
    }
    if level.doors > 100 && faults.is_strict() {
        faults.add(source, "doors", "`doors` is out of 100 doorways");
    }
    if level.dark > 100 {
        faults.add(source, "dark", "`dark` is out of 100 levels");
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

fn resolve_patches(level: &mut Blueprint, resolver: &mut Resolver) {
    level.patches.retain_mut(|patch| {
        resolver.unless_lacking(|it| {
            let mut id = |name: &String| {
                let mut terrain = Named::new(name);
                it.terrain(&mut terrain);
                terrain.id
            };
            patch.ids = (id(&patch.terrain), patch.crossed_by.as_ref().map(id));
        })
    });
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
