//! The art as textures.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::{GenericImage, Rgba, RgbaImage};

use super::icons::Icon;
use crate::art::{self, SHEET, SIDE};

/// The last tile of a terrain sheet is made plain white, for the heatmap to colour.
pub(super) const BLANK_TILE: u32 = SHEET[0] * SHEET[1] - 1;

#[derive(Resource, Default)]
pub(crate) struct Sprites(BTreeMap<String, Picture>);

#[derive(Clone, Default)]
pub(crate) struct Picture {
    pub image: Handle<Image>,
    /// In its own pixels.
    pub size: Vec2,
}

impl Sprites {
    pub fn new(pictures: BTreeMap<String, RgbaImage>, images: &mut Assets<Image>) -> Self {
        let blank = RgbaImage::from_pixel(SIDE, SIDE, Rgba([255; 4]));
        let upload = |(key, mut picture): (String, RgbaImage)| {
            if key.starts_with("terrain/") {
                let (x, y) = (picture.width() - SIDE, picture.height() - SIDE);
                picture.copy_from(&blank, x, y).expect("a sheet is larger than a tile");
            }
            let size = UVec2::from(picture.dimensions()).as_vec2();
            (key, Picture { image: images.add(texture(picture)), size })
        };
        Self(pictures.into_iter().map(upload).collect())
    }

    /// A shipped picture, which a designer can replace but not remove.
    pub fn named(&self, folder: &str, name: &str) -> Handle<Image> {
        self.0.get(&art::key(folder, name)).map(|it| it.image.clone()).unwrap_or_default()
    }

    pub fn has(&self, folder: &str, name: &str) -> bool {
        self.0.contains_key(&art::key(folder, name))
    }

    pub fn of(&self, icon: &Icon, glyphs: bool) -> Option<Picture> {
        if glyphs && icon.glyph.is_some() {
            return None;
        }
        icon.keys.iter().find_map(|key| self.0.get(key)).cloned()
    }
}

pub(super) fn texture(picture: RgbaImage) -> Image {
    let size = Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    Image::new(size, TextureDimension::D2, picture.into_raw(), format, usage)
}
