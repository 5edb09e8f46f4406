//! Ways of moving: what each terrain costs a walker, a flier, a swimmer, and what hurts it.

use serde::Deserialize;

use super::names::{Named, find, same};
use super::numbers::Whole;
use super::resolve::Resolver;
use super::{LayerDef, LayerSet, TerrainDef, WayId};
use crate::dungeon::{Terrain, TerrainId};
use crate::field::Tile;
use crate::files::Entries;

#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub name: String,
    /// For each terrain.
    tiles: Vec<Tile>,
    contacts: Vec<Contact>,
    /// The layers that do nothing to it, and those that do it harm.
    pub immune_to: LayerSet,
    pub harmed_by: LayerSet,
    /// This way with harmful terrain made impassable. A monster moves by it while it flees.
    pub cautious: WayId,
    /// The same cells at the player's costs. A refuge is judged by how far the threat must walk.
    pub pursued: WayId,
    /// Whether it has no file of its own.
    pub derived: bool,
    /// Each way that an effect adds, with what this one then becomes.
    joins: Vec<(WayId, WayId)>,
}

/// What a terrain is to one that is on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Contact {
    /// It sets nothing off.
    None,
    Harmless,
    Harmful,
    /// It harms for as long as one stays.
    Deadly,
}

/// Each combination of effects may make another way, so there is a limit.
const MOST_JOINED: usize = 200;

/// Adds the ways that come of adding each of `added` to any other. Such a way goes wherever either does, and
/// is spared whatever either is.
pub(super) fn join_ways(ways: &mut Vec<Way>, added: &[WayId]) {
    let (most, mut place) = (ways.len() + MOST_JOINED, 0);
    while let Some(own) = ways.get(place).cloned() {
        for &id in added {
            let Some(other) = ways.get(usize::from(id.0)) else { continue };
            let both = own.join(other);
            let mut found = ways.iter().position(|way| way.is_like(&both));
            if found.is_none() && ways.len() < most {
                found = Some(ways.len());
                ways.push(both);
            }
            ways[place].joins.extend(found.map(|found| (id, WayId(found as u16))));
        }
        place += 1;
    }
}

/// Adds the ways that [`Way::cautious`] and [`Way::pursued`] stand for.
pub(super) fn derive_ways(ways: &mut Vec<Way>, player: WayId) {
    let Some(player) = ways.get(usize::from(player.0)).cloned() else { return };
    let mut place = 0;
    while let Some(way) = ways.get(place).cloned() {
        let mut find_or_add = |adjective: &str, tile: &dyn Fn(TerrainId) -> Tile| {
            let ids = (0..way.tiles.len() as u8).map(TerrainId);
            let tiles: Vec<Tile> =
                ids.map(|it| if way.crosses(it) { tile(it) } else { way.tile(it) }).collect();
            let alike = |other: &Way| {
                other.tiles == tiles && other.contacts == way.contacts && other.immune_to == way.immune_to
            };
            let found = alike(&way).then_some(place).or_else(|| ways.iter().position(alike));
            WayId(found.unwrap_or_else(|| {
                let name = format!("{adjective} {}", way.name);
                ways.push(Way { name, tiles, derived: true, ..way.clone() });
                ways.len() - 1
            }) as u16)
        };
        let cautious =
            find_or_add("cautious", &|it| if way.is_harmed_by(it) { Tile::GAP } else { way.tile(it) });
        let pursued =
            find_or_add("pursued", &|it| if player.crosses(it) { player.tile(it) } else { Tile::FLOOR });
        (ways[place].cautious, ways[place].pursued) = (cautious, pursued);
        place += 1;
    }
}

#[derive(Deserialize)]
#[serde(rename = "Way", deny_unknown_fields)]
pub(super) struct WayFile {
    pub name: String,
    /// A built-in terrain that is left out is impassable. A declared one goes by what it is like.
    costs: Entries<Named<TerrainId>, Whole<1, 100>>,
    #[serde(default)]
    barred_by: Vec<Named<TerrainId>>,
    /// Terrains, and layers or their tags.
    #[serde(default)]
    unharmed_by: Vec<Named<u16>>,
    floats: Option<bool>,
}

impl WayFile {
    pub fn check(mut self, terrains: &[TerrainDef], layers: &[LayerDef], mut resolver: Resolver) -> Way {
        let mut resolve = |terrain: &mut Named<TerrainId>| resolver.unless_lacking(|it| it.terrain(terrain));
        self.costs.0.retain_mut(|(terrain, _)| resolve(terrain));
        self.barred_by.retain_mut(resolve);
        if self.costs.0.iter().any(|(it, _)| terrains[usize::from(it.id.0)].like() == Terrain::Wall) {
            resolver.fault("costs", "nothing moves through walls, so \"wall\" has no cost");
        }
        let mut immune_to = LayerSet::default();
        for named in &mut self.unharmed_by {
            match LayerSet::labelled(&named.name, layers) {
                Ok(set) => immune_to.0 |= set.0,
                Err(_) => drop(resolver.unless_lacking(|it| {
                    let names = terrains.iter().map(|it| &it.name).chain(layers.iter().map(|it| &it.name));
                    it.faults.resolve(it.source, named, |name| find("terrain or layer", name, names));
                })),
            }
        }
        let spared = |name: &str| self.unharmed_by.iter().any(|it| same(&it.name, name));
        let floats =
            self.floats.unwrap_or_else(|| [Terrain::Lava, Terrain::Trap].iter().all(|it| spared(it.name())));
        let listed = |id: TerrainId| self.costs.0.iter().find(|(it, _)| it.id == id).map(|(_, cost)| cost.0);
        let contact = |terrain: &TerrainDef| {
            if spared(&terrain.name) || (floats && !terrain.catches_fliers) {
                Contact::None
            } else if !terrain.is_harmful(layers) {
                Contact::Harmless
            } else if terrain.each_turn.is_empty() {
                Contact::Harmful
            } else {
                Contact::Deadly
            }
        };
        let tile = |(terrain, id): (&TerrainDef, u8)| {
            let least = match terrain.cost {
                Some(cost) if contact(terrain) != Contact::None => cost.0,
                _ => 1,
            };
            let usual = if terrain.gap { floats.then_some(1) } else { listed(terrain.like().into()) };
            let barred = terrain.obstacle || self.barred_by.iter().any(|it| it.id.0 == id);
            match listed(TerrainId(id)).or(usual.map(|cost| cost.max(least))) {
                _ if terrain.like() == Terrain::Wall => Tile::WALL,
                Some(cost) if !barred => Tile::costing(cost as u8),
                _ => Tile::GAP,
            }
        };
        Way {
            tiles: terrains.iter().zip(0..).map(tile).collect(),
            contacts: terrains.iter().map(contact).collect(),
            immune_to,
            harmed_by: LayerSet(LayerSet::of(layers, LayerDef::is_harmful).0 & !immune_to.0),
            cautious: WayId::default(),
            pursued: WayId::default(),
            derived: false,
            joins: Vec::new(),
            name: self.name,
        }
    }
}

impl Way {
    /// Past the limit on joined ways, the added one stands alone.
    pub fn joined_with(&self, added: WayId) -> WayId {
        self.joins.iter().find(|(other, _)| *other == added).map_or(added, |&(_, both)| both)
    }

    fn join(&self, other: &Way) -> Way {
        let easier = |(&one, &other): (&Tile, &Tile)| match (one.cost(), other.cost()) {
            (Some(own), Some(added)) if added < own => other,
            (None, Some(_)) => other,
            _ => one,
        };
        Way {
            name: format!("{} and {}", self.name, other.name),
            tiles: self.tiles.iter().zip(&other.tiles).map(easier).collect(),
            contacts: self
                .contacts
                .iter()
                .zip(&other.contacts)
                .map(|(&one, &other)| one.min(other))
                .collect(),
            immune_to: LayerSet(self.immune_to.0 | other.immune_to.0),
            harmed_by: LayerSet(self.harmed_by.0 & other.harmed_by.0),
            derived: true,
            joins: Vec::new(),
            ..*self
        }
    }

    fn is_like(&self, other: &Way) -> bool {
        self.tiles == other.tiles && self.contacts == other.contacts && self.immune_to == other.immune_to
    }

    #[inline]
    pub fn tile(&self, terrain: TerrainId) -> Tile {
        self.tiles[usize::from(terrain.0)]
    }

    #[inline]
    pub fn crosses(&self, terrain: TerrainId) -> bool {
        self.tile(terrain).cost().is_some()
    }

    /// Whether the terrain's outcomes befall it.
    #[inline]
    pub fn touches(&self, terrain: TerrainId) -> bool {
        self.contacts[usize::from(terrain.0)] > Contact::None
    }

    #[inline]
    pub fn is_harmed_by(&self, terrain: TerrainId) -> bool {
        self.contacts[usize::from(terrain.0)] >= Contact::Harmful
    }

    /// Whether the harm goes on for as long as it stays there.
    #[inline]
    pub fn perishes_in(&self, terrain: TerrainId) -> bool {
        self.contacts[usize::from(terrain.0)] == Contact::Deadly
    }

    /// Where such a mover is put when a level says nothing.
    pub fn habitat(&self) -> TerrainId {
        let liquids = [Terrain::Water, Terrain::Lava].map(TerrainId::from);
        let mut all = [TerrainId::FLOOR]
            .into_iter()
            .chain(liquids)
            .chain((Terrain::ALL.len()..self.tiles.len()).map(|id| TerrainId(id as u8)));
        all.find(|&terrain| self.crosses(terrain)).unwrap_or(TerrainId::FLOOR)
    }
}
