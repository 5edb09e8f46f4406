//! Brings the rules in a stored save or recording up to date, as text. `CHANGELOG.md` gives the same steps for
//! a designer to take by hand, and nothing else in the game knows the older spellings.

use super::names::same;
use super::sources::{Source, Sources};
use crate::files::{Fields, items};

/// The effects that the first release had in its code, and those that the game's own rules give.
const ONCE_BUILT_IN: [&str; 12] = [
    "afraid",
    "braced",
    "busy",
    "frenzied",
    "hunted",
    "invisible",
    "levitating",
    "poisoned",
    "prey",
    "silent",
    "snared",
    "wise",
];

/// Rules that are up to date come back unchanged.
pub(super) fn migrate(stored: &Sources) -> Sources {
    let mut sources = stored.clone();
    add_missing_files(&mut sources);
    for (path, source) in stored.all_versions() {
        let Some(mut file) = Fields::parse(&source.text) else { continue };
        let before = file.to_string();
        match path.split_once('/') {
            Some(("monsters", _)) => monster(&mut file, &lineage(source, stored)),
            Some(("habits", _)) => abilities_for_acts(&mut file, None),
            Some(("effects" | "boons", _)) => compelled_acts(&mut file),
            Some(("items", _)) => item(&mut file),
            _ => {}
        }
        if file.to_string() != before {
            *sources.text_mut(path, source.shipped) = file.to_string();
        }
    }
    move_fields_out_of_game(&mut sources);
    for text in sources.texts_mut() {
        respell_spread(text);
    }
    sources
}

/// What was once in the game's code, and is now in files, is taken from today's.
fn add_missing_files(sources: &mut Sources) {
    let lacks_sides = sources.versions("sides.ron").is_empty();
    sources.add_shipped(|path| {
        let is_effect = ONCE_BUILT_IN.iter().any(|name| path == format!("effects/{name}.ron"));
        path == "tricks.ron"
            || (lacks_sides && (path == "sides.ron" || path.starts_with("terrain/") || is_effect))
    });
}

/// Changes the file of that path which is in force.
fn edit(sources: &mut Sources, path: &str, change: impl FnOnce(&mut Fields)) {
    let Some(&source) = sources.versions(path).last() else { return };
    let (Some(mut file), shipped) = (Fields::parse(&source.text), source.shipped) else { return };
    let before = file.to_string();
    change(&mut file);
    if file.to_string() != before {
        *sources.text_mut(path, shipped) = file.to_string();
    }
}

fn move_fields_out_of_game(sources: &mut Sources) {
    let mut moved = Default::default();
    edit(sources, "game.ron", |game| {
        moved = ["lava_damage", "trap_damage", "wading_noise", "levitation", "compulsions"]
            .map(|name| game.take(name));
    });
    let [lava, trap, wading, levitation, compulsions] = moved;
    if let Some(damage) = lava {
        edit(sources, "terrain/lava.ron", |lava| {
            lava.set("each_turn", format!("[Harm({damage})]"));
            lava.take("plunge");
        });
    }
    if let Some(damage) = trap {
        edit(sources, "terrain/trap.ron", |trap| trap.set("on_enter", format!("[Harm({damage})]")));
    }
    if let Some(noise) = wading {
        edit(sources, "terrain/water.ron", |water| water.set("noise", noise));
    }
    if let Some(way) = levitation {
        edit(sources, "effects/levitating.ron", |effect| effect.set("moves", way));
    }
    let Some(compulsions) = compulsions.as_deref().and_then(Fields::parse) else { return };
    let effects = sources.all_versions().filter(|(path, _)| path.starts_with("effects/"));
    for path in Vec::from_iter(effects.map(|(path, _)| path.to_owned())) {
        edit(sources, &path, |effect| match effect.get("name").map(|name| (name, compulsions.get(name))) {
            Some((_, Some(state))) => effect.set("compels", format!("[{state}]")),
            Some(("Afraid" | "Frenzied", None)) => drop(effect.take("compels")),
            _ => {}
        });
    }
}

/// A monster's file, and then those that it extends.
fn lineage(source: &Source, sources: &Sources) -> Vec<Fields> {
    const LONGEST: usize = 100;
    let (mut files, mut shipped) = (Vec::from_iter(Fields::parse(&source.text)), source.shipped);
    while let Some(child) = files.last()
        && let Some(base) = child.get("extends")
        && files.len() < LONGEST
    {
        shipped |= child.get("name").is_some_and(|name| same(name, base));
        let pool = if shipped { sources.beneath("monsters/") } else { sources.under("monsters/") };
        let mut parsed =
            pool.into_iter().filter_map(|source| Some((Fields::parse(&source.text)?, source.shipped)));
        let Some(found) = parsed.find(|(file, _)| file.get("name").is_some_and(|name| same(name, base)))
        else {
            break;
        };
        shipped = found.1;
        files.push(found.0);
    }
    files
}

/// `inflicts` becomes `on_hit`, and `shoots` becomes an ability.
fn monster(file: &mut Fields, lineage: &[Fields]) {
    let inherited = |name: &str| lineage.iter().find_map(|file| file.get(name));
    file.take("inflicts");
    file.take("shoots");
    if let Some(effect) = inherited("inflicts") {
        file.set("on_hit", format!("[Grant{effect}]"));
    }
    let damage = inherited("damage").unwrap_or("(1, 3)");
    if let Some(shoots) = inherited("shoots").and_then(Fields::parse) {
        add_ability(file, "\"shoot\"", shot(&shoots, damage));
    }
    abilities_for_acts(file, Some((damage, lineage)));
}

fn shot(shoots: &Fields, own_damage: &str) -> String {
    let (range, damage) =
        (shoots.get("range").unwrap_or("(3, 5)"), shoots.get("damage").unwrap_or(own_damage));
    let ammo = shoots.get("ammo").map(|ammo| format!("ammo: {ammo}, ")).unwrap_or_default();
    let grant = shoots.get("inflicts").map(|effect| format!(", Grant{effect}")).unwrap_or_default();
    format!("(range: {range}, missile: true, {ammo}outcomes: [Damage({damage}){grant}])")
}

fn abilities_of(file: &Fields) -> Fields {
    file.get("abilities").and_then(Fields::parse).unwrap_or(Fields { entries: Vec::new(), is_map: true })
}

fn add_ability(file: &mut Fields, name: &str, ability: String) {
    let mut abilities = abilities_of(file);
    abilities.set(name, ability);
    file.set("abilities", abilities);
}

/// The acts `Shoot` and `Steal` become `Use` of an ability. A habit has no damage or lineage of its own.
fn abilities_for_acts(file: &mut Fields, monster: Option<(&str, &[Fields])>) {
    let (damage, lineage) = monster.unwrap_or(("(1, 3)", &[]));
    let Some(mut states) = file.get("states").and_then(Fields::parse) else { return };
    let mut needed = Vec::new();
    for (_, text) in &mut states.entries {
        respell_acts(text, |name, ability| {
            needed.push((name.to_owned(), ability.unwrap_or_else(|| shot(&Fields::default(), damage))));
            format!("Use({name})")
        });
    }
    if !needed.is_empty() {
        file.set("states", states);
    }
    for (name, ability) in needed {
        if ![&*file].into_iter().chain(lineage).any(|file| abilities_of(file).get(&name).is_some()) {
            add_ability(file, &name, ability);
        }
    }
}

/// An effect has no abilities to add, so the bearer uses what it has.
fn compelled_acts(file: &mut Fields) {
    let old = items(file.get("compels").unwrap_or_default());
    let mut states = old.clone();
    for state in &mut states {
        respell_acts(state, |_, _| "UseAny".into());
    }
    if states != old {
        file.set("compels", format!("[{}]", states.join(", ")));
    }
}

/// `respell` is given the name of the ability that an old act stands for, and its text if it steals.
fn respell_acts(state: &mut String, mut respell: impl FnMut(&str, Option<String>) -> String) {
    let Some(mut fields) = Fields::parse(state) else { return };
    let old = items(fields.get("acts").unwrap_or_default());
    let mut acts = old.clone();
    for act in &mut acts {
        if act == "Shoot" {
            *act = respell("\"shoot\"", None);
        } else if let Some(label) =
            act.strip_prefix("Steal").and_then(|rest| ron::from_str::<(String,)>(rest).ok())
        {
            let ability = format!("(who: All([Foe, Carrying({0:?})]), outcomes: [Steal({0:?})])", label.0);
            *act = respell(&format!("{:?}", format!("steal {}", label.0)), Some(ability));
        }
    }
    if acts != old {
        fields.set("acts", format!("[{}]", acts.join(", ")));
        *state = fields.to_string();
    }
}

/// `inflicts` under `thrown` becomes `on_hit`. It was a blow even if it did no damage.
fn item(file: &mut Fields) {
    let Some(mut thrown) = file.get("thrown").and_then(Fields::parse) else { return };
    let Some(effect) = thrown.take("inflicts") else { return };
    let mut outcomes = items(thrown.get("on_hit").unwrap_or_default());
    outcomes.insert(0, format!("Grant{effect}"));
    if thrown.get("damage").is_none_or(|damage| !damage.contains(|digit| ('1'..='9').contains(&digit))) {
        outcomes.insert(0, "Damage((0, 0))".into());
    }
    thrown.set("on_hit", format!("[{}]", outcomes.join(", ")));
    file.set("thrown", thrown);
}

/// `Spread(Afraid, 15, 7)` becomes `Around(7, Not(Player), [Grant(Afraid, 15)])`, wherever it stands.
fn respell_spread(text: &mut String) {
    for start in Vec::from_iter(text.rmatch_indices("Spread(").map(|(start, _)| start)) {
        let Some((inside, _)) = text[start + "Spread(".len()..].split_once(')') else { continue };
        let (end, parts) =
            (start + "Spread()".len() + inside.len(), Vec::from_iter(inside.split(',').map(str::trim)));
        if let [effect, turns, radius] | [effect, turns, radius, ""] = parts[..] {
            text.replace_range(
                start..end,
                &format!("Around({radius}, Not(Player), [Grant({effect}, {turns})])"),
            );
        }
    }
}
