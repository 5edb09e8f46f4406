//! Writing a level as a level file.

use std::collections::{BTreeMap, BTreeSet};

use super::{Level, Marker, Placement, Terrain};
use crate::field::Cell;

impl Level {
    /// Where markers share a cell, all after the first must be items. `script` is more lines for the
    /// header, and `declared` gives the name and the usual glyph of terrain that only the rules know.
    pub(crate) fn to_text<'a>(
        &self,
        script: &str,
        usual_glyph: impl Fn(&Marker) -> Option<char>,
        declared: impl Fn(Cell) -> Option<(&'a str, Option<char>)>,
    ) -> String {
        let (mut legend, mut used) = (BTreeMap::new(), BTreeSet::new());
        let mut spare =
            ('1'..='9').chain('A'..='Z').chain('a'..='z').chain(('À'..).filter(|it| it.is_alphabetic()));
        let mut glyph_for = |meaning: String, usual: Option<char>| {
            *legend.entry(meaning).or_insert_with(|| {
                // Two slashes would start a comment.
                let usual = usual.filter(|&it| it != '/' && Terrain::from_glyph(it).is_none());
                let mut candidates = usual.filter(|it| !it.is_whitespace()).into_iter().chain(&mut spare);
                candidates.find(|&glyph| used.insert(glyph)).unwrap_or(char::REPLACEMENT_CHARACTER)
            })
        };
        let mut glyphs = BTreeMap::new();
        let (layers, placed): (Vec<_>, Vec<_>) =
            self.markers.iter().cloned().partition(|(_, it)| matches!(it, Marker::Layer(..)));
        for markers in placed.chunk_by(|a, b| a.0 == b.0) {
            let (cell, first) = &markers[0];
            let terrain = declared(*cell).map_or(self.terrain(*cell).name(), |(name, _)| name);
            glyphs.insert(*cell, glyph_for(meaning(markers, terrain), usual_glyph(first)));
        }
        for cell in self.area().cells() {
            if let Some((name, usual)) = declared(cell) {
                glyphs.entry(cell).or_insert_with(|| glyph_for(format!("Terrain({name:?})"), usual));
            }
        }

        let mut text =
            format!("(\n    caption: {:?},\n    look: {:?},\n    legend: {{\n", self.caption, self.look);
        text.extend(legend.iter().map(|(meaning, glyph)| format!("        {glyph:?}: {meaning},\n")));
        text += if self.dark { "    },\n    dark: true,\n" } else { "    },\n" };
        let layers = layers.iter().filter_map(|(cell, marker)| match marker {
            Marker::Layer(name, amount) => Some(format!("        ({name:?}, {cell}, {amount}),\n")),
            _ => None,
        });
        text.extend(
            Some(layers.collect::<String>())
                .filter(|it| !it.is_empty())
                .map(|it| format!("    layers: [\n{it}    ],\n")),
        );
        text += if self.spectator { "    spectator: true,\n" } else { "" };
        if !self.noises.is_empty() {
            let noises: Vec<String> =
                self.noises.iter().map(|(cell, steps)| format!("({cell}, {steps})")).collect();
            text += &format!("    noises: [{}],\n", noises.join(", "));
        }
        text += script;
        text += ")\n";
        for cell in self.area().cells() {
            text.push(glyphs.get(&cell).copied().unwrap_or(self.terrain(cell).glyph()));
            text.extend((cell.x as u32 + 1 == self.area().width()).then_some('\n'));
        }
        text
    }
}

/// RON writes strings, characters and maps as Rust's `Debug` does.
fn meaning(markers: &[(Cell, Marker)], terrain: &str) -> String {
    let field = |name: &str, value: Option<String>| value.map(|value| format!("{name}: {value}"));
    let quoted = |text: &String| format!("{text:?}");
    let stacks = |stacks: &[(String, u32)]| {
        let entries: Vec<String> = stacks.iter().map(|(name, count)| format!("{name:?}: {count}")).collect();
        format!("{{{}}}", entries.join(", "))
    };
    let listed = |brackets: &str, entries: Vec<String>| {
        (!entries.is_empty()).then(|| format!("{}{}{}", &brackets[..1], entries.join(", "), &brackets[1..]))
    };
    let placed = |it: &Placement| {
        vec![
            field("health", it.health.map(|health| health.to_string())),
            field("carries", it.carries.as_deref().map(stacks)),
            field("state", it.state.as_ref().map(quoted)),
            field("pack", it.pack.as_ref().map(quoted)),
            field("leader", it.leader.then(|| "true".into())),
            field("lair", it.lair.map(|cell| cell.to_string())),
            field("last_seen", it.last_seen.map(|cell| cell.to_string())),
            field("route", listed("[]", it.route.iter().map(Cell::to_string).collect())),
            field("side", it.side.as_ref().map(quoted)),
            field("hunger", it.hunger.map(|turns| turns.to_string())),
            field(
                "under",
                listed("{}", it.under.iter().map(|(effect, turns)| format!("{effect:?}: {turns}")).collect()),
            ),
        ]
    };
    let kind = |name: &String| field("kind", Some(quoted(name)));
    let (name, mut fields) = match &markers[0].1 {
        Marker::Player(placement) => ("Player", placed(placement)),
        Marker::Monster(name, placement) => ("Monster", [vec![kind(name)], placed(placement)].concat()),
        Marker::Item(name, count) => {
            ("Item", vec![kind(name), field("count", count.map(|it| it.to_string()))])
        }
        Marker::Hint(text) => ("Hint", vec![Some(quoted(text))]),
        Marker::Layer(..) | Marker::Glyph(_) | Marker::Prize => return format!("Terrain({terrain:?})"),
    };
    let under = markers[1..].iter().filter_map(|(_, marker)| match marker {
        Marker::Item(name, count) => Some((name.clone(), count.unwrap_or(1))),
        _ => None,
    });
    fields.push(field("over", (markers.len() > 1).then(|| stacks(&under.collect::<Vec<_>>()))));
    fields.push(field("on", (terrain != Terrain::Floor.name()).then(|| format!("{terrain:?}"))));
    format!("{name}({})", fields.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
