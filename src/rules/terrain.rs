//! Terrain, each a file in `terrain/`. The eight built-in ones are such files too.

use std::ops::Index;

use serde::Deserialize;

use super::layer::{Emissions, Reaction};
use super::names::{find, same};
use super::numbers::{Colour, Radius, Share, Whole};
use super::sources::Source;
use super::{LayerDef, Outcome, RuleSet, Trick};
use crate::dungeon::{Terrain, TerrainId, TraitTable, Traits};
use crate::files::Entries;

pub(super) const MOST_TERRAINS: usize = 200;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only the window shows colour and description")
)]
pub(crate) struct TerrainDef {
    pub name: String,
    like: Option<Terrain>,
    pub glyph: Option<char>,
    #[serde(default)]
    pub colour: Colour,
    #[serde(default)]
    pub description: String,
    /// The family that setting it off belongs to.
    pub trick: Option<Trick>,
    /// As in "killed by a trap".
    noun: Option<String>,
    /// For the log, before whoever it hurts, as "spikes stab".
    pub says: Option<String>,
    /// For the log, when a cell in view turns into it.
    pub announces: Option<String>,
    /// Whether it blocks sight and light.
    hides: Option<bool>,
    /// The least that a step onto it adds to a map, for those who walk.
    pub cost: Option<Whole<1, 100>>,
    /// Only what floats can cross it.
    #[serde(default)]
    pub gap: bool,
    /// Nothing can enter it, but walking into it sets off `on_enter`.
    #[serde(default)]
    pub obstacle: bool,
    #[serde(default)]
    pub catches_fliers: bool,
    /// Items that land on it are lost.
    #[serde(default)]
    pub swallows: bool,
    harmful: Option<bool>,
    /// Of each of the player's steps onto it.
    #[serde(default)]
    pub noise: Radius,
    /// Of its full health, which a monster also loses on being knocked in.
    #[serde(default)]
    pub plunge: Share,
    #[serde(default)]
    pub emits: Emissions,
    #[serde(default)]
    pub on_enter: Vec<Outcome>,
    #[serde(default)]
    pub each_turn: Vec<Outcome>,
    #[serde(default)]
    pub reactions: Vec<Reaction>,
    /// What befalls each cell of it when a signal is raised.
    #[serde(default)]
    pub answers: Entries<String, Vec<Outcome>>,
}

impl TerrainDef {
    pub fn like(&self) -> Terrain {
        self.like.unwrap_or(Terrain::Floor)
    }

    pub fn glyph(&self) -> char {
        self.glyph.unwrap_or(self.like().glyph())
    }

    /// As the player reads it.
    pub fn title(&self) -> String {
        self.name.replace('_', " ")
    }

    pub fn noun(&self) -> String {
        self.noun.clone().unwrap_or_else(|| self.title())
    }

    pub fn answer_to(&self, signal: &str) -> &[Outcome] {
        self.answers.0.iter().find(|(heard, _)| heard == signal).map_or(&[], |(_, then)| then)
    }

    /// Whether routes, and those who flee, keep off it.
    pub fn is_harmful(&self, layers: &[LayerDef]) -> bool {
        self.harmful
            .unwrap_or_else(|| self.on_enter.iter().chain(&self.each_turn).any(|it| it.is_harmful(layers)))
    }

    /// What it can come to be by itself.
    fn successors(&self) -> impl Iterator<Item = TerrainId> {
        let all =
            self.on_enter.iter().chain(&self.each_turn).chain(self.reactions.iter().flat_map(|it| &it.then));
        all.flat_map(Outcome::on_target).filter_map(|outcome| match outcome {
            Outcome::ChangeTerrain(terrain) => Some(terrain.id),
            _ => None,
        })
    }
}

/// The built-in ones first, whether or not they have files. Each is like itself, and keeps its glyph.
pub(super) fn arrange<'a>(
    mut files: Vec<(&'a Source, TerrainDef)>,
    fallback: &'a Source,
) -> Vec<(&'a Source, TerrainDef)> {
    let builtin = Terrain::ALL.map(|terrain| {
        let file =
            files.iter().position(|(_, it)| same(&it.name, terrain.name())).map(|place| files.remove(place));
        let (source, def) = file.unwrap_or((fallback, TerrainDef::default()));
        (source, TerrainDef { name: terrain.name().into(), like: Some(terrain), glyph: None, ..def })
    });
    builtin.into_iter().chain(files).take(MOST_TERRAINS).collect()
}

pub(super) fn traits(terrains: &[TerrainDef], layers: &[LayerDef]) -> TraitTable {
    let own = |it: &TerrainDef| {
        let usual = Traits::from(it.like());
        let firm = usual.firm && !(it.gap || it.obstacle || it.is_harmful(layers));
        Traits { hides: it.hides.unwrap_or(usual.hides), firm, ..usual }
    };
    let mut traits: Vec<Traits> = terrains.iter().map(own).collect();
    while let Some(place) = (Terrain::ALL.len()..terrains.len()).find(|&place| {
        traits[place].firm && terrains[place].successors().any(|next| !traits[usize::from(next.0)].firm)
    }) {
        traits[place].firm = false;
    }
    // Levels are made of the built-in ones, whatever their files say.
    for (traits, terrain) in traits.iter_mut().zip(Terrain::ALL) {
        traits.firm = Traits::from(terrain).firm;
    }
    TraitTable::new(traits)
}

impl Index<TerrainId> for RuleSet {
    type Output = TerrainDef;

    #[inline]
    fn index(&self, id: TerrainId) -> &TerrainDef {
        &self.terrains[usize::from(id.0)]
    }
}

impl RuleSet {
    pub fn terrains(&self) -> impl Iterator<Item = (TerrainId, &TerrainDef)> + Clone {
        (0..=u8::MAX).map(TerrainId).zip(&self.terrains)
    }

    pub fn terrain_named(&self, name: &str) -> Result<TerrainId, String> {
        find("terrain", name, self.terrains.iter().map(|it| &it.name)).map(|place| TerrainId(place as u8))
    }
}
