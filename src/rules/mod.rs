//! The RON types and the names of maps. One function, with no ECS, loads and checks the whole
//! set. Past it names are ids, and nothing is validated again.

mod behaviour;
mod calling;
mod dials;
mod effect;
mod feat;
mod form;
mod game;
mod gates;
mod glyphs;
mod innate;
mod item;
mod kind;
mod kind_check;
mod kind_file;
mod layer;
mod levels;
mod load;
mod look;
mod machine;
mod maps;
mod migration;
mod names;
mod numbers;
mod outcome;
mod pieces;
mod readings;
mod resolve;
mod selector;
mod sides;
mod sources;
mod terrain;
mod trick;
mod tweaks;
mod way;

use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub(crate) use crate::steering::StateId;
pub(crate) use behaviour::{Condition, ListedAct, WantRule};
use bevy::platform::collections::HashMap;
pub(crate) use calling::Calling;
pub(crate) use dials::{Dial, Unit};
pub(crate) use effect::{Effect, EffectDef, Ending, Faculty, Role, Trigger};
pub(crate) use feat::{Deed, End, Feat, Stretch, is_open};
pub(crate) use form::{Form, Guise};
pub(crate) use game::{DepthRules, EncounterRules, GameRules, HordeRules, Spawns};
pub(crate) use glyphs::Glyph;
pub(crate) use innate::picks_kind;
pub(crate) use item::{Equipment, ItemKind, ItemSet};
pub(crate) use kind::{Exit, Exploit, Kind, State};
pub(crate) use layer::{Emissions, LayerDef, LayerSet, Reaction};
pub(crate) use look::Look;
pub(crate) use maps::{Builtin, GoalRule, MapDef};
use names::Strictness;
pub(crate) use numbers::{Amount, Share};
pub(crate) use outcome::{Ability, Outcome};
pub(crate) use pieces::Piece;
pub(crate) use selector::Selector;
use serde::{Deserialize, Serialize};
pub(crate) use sides::{SideId, Sides};
pub(crate) use sources::{SHIPPED, Source, Sources, is_rules_file};
pub(crate) use terrain::TerrainDef;
pub(crate) use trick::{Ploy, Trick};
pub(crate) use tweaks::{Tweak, write_tweaks};
pub(crate) use way::Way;

use crate::dungeon::TraitTable;
use crate::files::Error;

/// Every monster, item, attractor and way of moving, checked and ready to play. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Rules(pub(crate) Arc<RuleSet>);

impl Rules {
    /// The rules that are built into the game.
    pub fn shipped() -> Rules {
        static RULES: LazyLock<Rules> = LazyLock::new(|| {
            Rules::from_sources(&Sources::shipped()).expect("a test loads the shipped rules")
        });
        RULES.clone()
    }

    /// The shipped rules with a folder of the same shape, or a zip of one, laid over them. A file replaces the one
    /// of its name, and a new file adds to them. The error lists every fault found.
    pub fn load(folder: impl AsRef<Path>) -> Result<Rules, Error> {
        Self::load_all(&[folder.as_ref().into()])
    }

    /// As [`load`](Self::load), with several folders. Where two have a file or a name alike, the later wins.
    pub fn load_all(folders: &[PathBuf]) -> Result<Rules, Error> {
        if folders.is_empty() {
            return Ok(Self::shipped());
        }
        Self::from_sources(&Sources::over_shipped(folders)?)
    }

    pub(crate) fn from_sources(sources: &Sources) -> Result<Rules, Error> {
        load::load(sources, Strictness::Today).map(|rule_set| Rules(Arc::new(rule_set)))
    }

    /// These rules with more files laid over them, each by its path and its text. Errors name `owner` as their place.
    pub(crate) fn with_files(&self, owner: &str, files: &[(String, String)]) -> Result<Rules, Error> {
        let mut sources = Sources::clone(&self.0.sources);
        for (path, text) in files {
            sources.lay_inner(owner, path, text)?;
        }
        Self::from_sources(&sources)
    }

    /// The rules in a save or a recording. They were accepted once, so what has been refused since is let pass.
    pub(crate) fn from_stored(sources: &Sources) -> Result<Rules, Error> {
        load::load(&migration::migrate(sources), Strictness::Stored).map(|rule_set| Rules(Arc::new(rule_set)))
    }

    /// The name of each kind of monster.
    pub fn monsters(&self) -> impl Iterator<Item = &str> {
        self.0.kinds.iter().map(|kind| kind.name.as_str())
    }

    /// The name of each calling that the player may [take](crate::Setup::calling).
    pub fn callings(&self) -> impl Iterator<Item = &str> {
        self.0.callings.iter().map(|calling| calling.name.as_str())
    }
}

#[derive(Debug)]
pub(crate) struct RuleSet {
    pub kinds: Vec<Kind>,
    pub items: Vec<ItemKind>,
    pub ways: Vec<Way>,
    /// The built-in maps first, in the order of [`Builtin`].
    pub maps: Vec<MapDef>,
    /// Those of `effects/` first, and the rungs in their order.
    pub effects: Vec<EffectDef>,
    /// Where each is in that list. Every turn looks up each effect of each creature, many times.
    effect_places: HashMap<Effect, usize>,
    pub callings: Vec<Calling>,
    pub feats: Vec<Feat>,
    pub looks: Vec<Look>,
    pub terrains: Vec<TerrainDef>,
    /// The rank of each one's file.
    terrain_ranks: Vec<u16>,
    pub traits: TraitTable,
    pub layers: Vec<LayerDef>,
    /// The layers that shine.
    pub lights: LayerSet,
    pub sides: Sides,
    pub tricks: Vec<(Trick, trick::TrickDef)>,
    /// All that some outcome remembers.
    pub flags: Vec<String>,
    /// The words of each `Say`.
    pub sayings: Vec<String>,
    pub game: GameRules,
    pub depths: Vec<DepthRules>,
    pub pieces: Vec<Piece>,
    pub horde: HordeRules,
    /// The text that all this was made from, for saves and recordings to carry.
    pub sources: Arc<Sources>,
}

macro_rules! ids {
    ($($id:ident => $list:ident: $entry:ty),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) struct $id(pub u16);

        impl Index<$id> for RuleSet {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $id) -> &$entry {
                &self.$list[usize::from(id.0)]
            }
        }

        impl RuleSet {
            pub fn $list(&self) -> impl Iterator<Item = ($id, &$entry)> + Clone {
                (0..).map($id).zip(&self.$list)
            }
        }
    )*};
}

ids!(KindId => kinds: Kind, ItemId => items: ItemKind, WayId => ways: Way, MapId => maps: MapDef, LayerId => layers: LayerDef);

impl RuleSet {
    pub fn kind_named(&self, name: &str) -> Result<KindId, String> {
        names::find("monster", name, self.kinds.iter().map(|kind| &kind.name)).map(KindId)
    }

    #[cfg(feature = "window")]
    pub fn dial(&self, kind: &str, name: &str) -> Option<&Dial> {
        self[self.kind_named(kind).ok()?].dials.iter().find(|dial| dial.name == name)
    }

    /// Whether these rules make a kind of that name from the same text.
    pub fn has_alike(&self, kind: &Kind) -> bool {
        self.kinds.iter().any(|own| own.name == kind.name && own.fingerprint == kind.fingerprint)
    }

    /// Whether the greedy or the hungry go for it.
    pub fn is_bait(&self, item: ItemId) -> bool {
        [Builtin::Gold, Builtin::Food].iter().any(|map| self[map.id()].items.contains(item))
    }

    /// A boss holds what opens the stairs, or the prize.
    #[cfg(feature = "window")]
    pub fn is_boss(&self, kind: &Kind) -> bool {
        kind.carries.iter().any(|&(item, _)| self[item].key || self[item].prize)
    }

    pub fn is_ammo(&self, item: ItemId) -> bool {
        self[Builtin::Ammo.id()].items.contains(item)
    }

    pub fn item_named(&self, name: &str) -> Result<ItemId, String> {
        names::find("item", name, self.items.iter().map(|item| &item.name)).map(ItemId)
    }

    /// How far the player sees what is lit.
    pub fn farthest_sight(&self) -> u32 {
        self.game.player.sight.0 + self.game.light.farther.0
    }

    /// The depths that a run can reach. Of a dungeon with no bottom, the first thousand.
    pub fn reachable_depths(&self) -> std::ops::RangeInclusive<u32> {
        1..=self.depths.iter().find(|entry| entry.level.bottom).map_or(1000, |entry| entry.from.min(1000))
    }

    /// The last entry that has begun by this depth.
    pub fn depth(&self, depth: u32) -> &DepthRules {
        self.depths.iter().rfind(|rules| rules.from <= depth).unwrap_or(&self.depths[0])
    }
}
