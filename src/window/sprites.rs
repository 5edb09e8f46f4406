//! The art as textures, and what stands for a monster or an item.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::{GenericImage, Rgba, RgbaImage};

use super::theme;
use crate::art::{self, SHEET, SIDE};
use crate::player::{RunView, career};
use crate::rules::{Calling, Guise, ItemKind, Kind, LayerDef, TerrainDef};

/// The last tile of a terrain sheet is made plain white, for the heatmap to colour.
pub(super) const BLANK_TILE: u32 = SHEET[0] * SHEET[1] - 1;

#[derive(Resource, Default)]
pub(crate) struct Sprites(BTreeMap<String, Handle<Image>>);

/// A sprite, and the glyph that shows where there is none or the player prefers glyphs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Icon {
    key: String,
    pub glyph: char,
    pub colour: Color,
}

impl Icon {
    pub fn player() -> Self {
        Self { key: "player".into(), glyph: '@', colour: Color::WHITE }
    }

    pub fn calling(calling: &Calling) -> Self {
        Self { key: art::key("callings", &calling.name), ..Self::player() }
    }

    /// As the player of this run looks.
    pub fn hero(run: &RunView) -> Self {
        career::calling(run).map_or_else(Self::player, Self::calling)
    }

    pub fn mark(name: &str, glyph: char, colour: Color) -> Self {
        Self { key: art::key("marks", name), glyph, colour }
    }

    pub fn monster(kind: &Kind) -> Self {
        Self::guise(kind.guise(None))
    }

    pub fn guise(guise: Guise) -> Self {
        Self { key: art::key("monsters", guise.name), glyph: guise.glyph, colour: theme::rgb(guise.colour.0) }
    }

    pub fn ground(name: &str, terrain: &TerrainDef) -> Self {
        Self { key: art::key("ground", name), glyph: terrain.glyph(), colour: theme::rgb(terrain.colour.0) }
    }

    /// `None` for one that cannot be seen.
    pub fn layer(layer: &LayerDef) -> Option<Self> {
        Some(Self {
            key: art::key("layers", &layer.name),
            glyph: layer.glyph?,
            colour: theme::rgb(layer.colour.0),
        })
    }

    pub fn item(item: &ItemKind) -> Self {
        Self { key: art::key("items", &item.name), glyph: item.glyph, colour: theme::rgb(item.colour.0) }
    }
}

impl Sprites {
    pub fn new(pictures: BTreeMap<String, RgbaImage>, images: &mut Assets<Image>) -> Self {
        let blank = RgbaImage::from_pixel(SIDE, SIDE, Rgba([255; 4]));
        let upload = |(key, mut picture): (String, RgbaImage)| {
            if key.starts_with("terrain/") {
                let (x, y) = (picture.width() - SIDE, picture.height() - SIDE);
                picture.copy_from(&blank, x, y).expect("a sheet is larger than a tile");
            }
            (key, images.add(texture(picture)))
        };
        Self(pictures.into_iter().map(upload).collect())
    }

    /// A shipped picture, which a designer can replace but not remove.
    pub fn named(&self, folder: &str, name: &str) -> Handle<Image> {
        self.0.get(&art::key(folder, name)).cloned().unwrap_or_default()
    }

    pub fn has(&self, folder: &str, name: &str) -> bool {
        self.0.contains_key(&art::key(folder, name))
    }

    pub fn of(&self, icon: &Icon, glyphs: bool) -> Option<Handle<Image>> {
        if glyphs { None } else { self.0.get(&icon.key).cloned() }
    }
}

pub(super) fn texture(picture: RgbaImage) -> Image {
    let size = Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    Image::new(size, TextureDimension::D2, picture.into_raw(), format, usage)
}
