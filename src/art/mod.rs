//! The pictures in `assets/art`, and a designer's own laid over them. It knows nothing of the renderer.

mod floor;
mod lettering;
pub(crate) mod tiles;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

pub(crate) use floor::{draw_floor, draw_sheet};
use image::{ImageFormat, ImageReader, RgbaImage};

use crate::files::{Error, Folder, LARGEST_ASSET, Problem};
use crate::rules::SHIPPED;

/// Pixels along a tile or a sprite.
pub(crate) const SIDE: u32 = 12;
/// Tiles across and down a terrain sheet.
pub(crate) const SHEET: [u32; 2] = [16, 5];
/// Tiles across a strip: a declared terrain's variants, or a layer's frames.
pub(crate) const STRIP: u32 = 4;
/// Pixels along a sprite that stands out from its cell, as a boss's does.
const LARGE_SIDE: u32 = 18;
const FOLDERS: [&str; 13] = [
    "", "callings", "monsters", "items", "marks", "terrain", "ground", "layers", "wants", "effects",
    "buttons", "boons", "scenes",
];

/// What a picture goes by: its path under `art`, such as `monsters/dire_wolf`.
pub(crate) fn key(folder: &str, name: &str) -> String {
    format!("{folder}/{name}").trim_start_matches('/').to_lowercase().replace(' ', "_")
}

/// A designer's files, each with its path and what reading it gave. Two are equal if the art would be.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct ArtFiles(BTreeMap<String, (String, Result<Vec<u8>, Problem>)>);

fn key_of(folder: &str, path: &Path) -> Option<String> {
    let name = path.file_stem()?.to_string_lossy();
    (path.extension()?.eq_ignore_ascii_case("png") && !name.starts_with(['.', '#', '~']))
        .then(|| key(folder, &name))
}

impl ArtFiles {
    /// The later folders win. One that cannot be opened is passed over, because reading its rules says so.
    pub fn under(folders: &[PathBuf]) -> Self {
        let mut files = BTreeMap::new();
        for mut folder in folders.iter().flat_map(|path| Folder::open(path)) {
            for sort in FOLDERS {
                let inner = format!("art/{sort}");
                let inner = inner.trim_end_matches('/');
                for name in folder.list(inner).unwrap_or_default() {
                    let Some(key) = key_of(sort, Path::new(&name)) else { continue };
                    let file = format!("{inner}/{name}");
                    files.insert(
                        key,
                        (folder.path_of(&file).display().to_string(), folder.read(&file, LARGEST_ASSET)),
                    );
                }
            }
        }
        Self(files)
    }

    /// The key and the path of each.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, (path, _))| (key.as_str(), path.as_str()))
    }

    /// Every picture in force, by key.
    pub fn decode(&self) -> Result<BTreeMap<String, RgbaImage>, Error> {
        let shipped = FOLDERS.into_iter().flat_map(|folder| {
            let files = SHIPPED
                .get_dir(format!("art/{folder}").trim_end_matches('/'))
                .into_iter()
                .flat_map(|it| it.files());
            files.filter_map(move |file| {
                Some((key_of(folder, file.path())?, "built-in art", Ok(file.contents())))
            })
        });
        let own = self.0.iter().map(|(key, (path, bytes))| {
            (key.clone(), path.as_str(), bytes.as_deref().map_err(Problem::clone))
        });

        let (mut pictures, mut problems) = (BTreeMap::new(), Vec::new());
        for (key, path, bytes) in shipped.chain(own) {
            match bytes
                .and_then(|bytes| decode(bytes, sizes(&key)).map_err(|cause| Problem::new(path, cause)))
            {
                Ok(picture) => drop(pictures.insert(key, picture)),
                Err(problem) => problems.push(problem),
            }
        }
        problems.dedup();
        if problems.is_empty() { Ok(pictures) } else { Err(Error(problems)) }
    }
}

/// The sizes that the picture with this key may have.
fn sizes(key: &str) -> &'static [(u32, u32)] {
    match key.split('/').next() {
        Some("terrain") => &[(SHEET[0] * SIDE, SHEET[1] * SIDE)],
        Some("ground" | "layers") => &[(STRIP * SIDE, SIDE)],
        Some("monsters" | "marks") => &[(SIDE, SIDE), (LARGE_SIDE, LARGE_SIDE)],
        Some("boons") => &[(32, 32)],
        Some("scenes") => &[(96, 32)],
        Some("logo") => &[(160, 48)],
        _ => &[(SIDE, SIDE)],
    }
}

fn decode(bytes: &[u8], sizes: &[(u32, u32)]) -> Result<RgbaImage, String> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let unreadable = |error: image::ImageError| format!("is not a PNG picture: {error}");
    match reader().into_dimensions().map_err(unreadable)? {
        found if sizes.contains(&found) => Ok(reader().decode().map_err(unreadable)?.into_rgba8()),
        (width, height) => {
            let allowed = Vec::from_iter(sizes.iter().map(|(width, height)| format!("{width}×{height}")));
            Err(format!("is {width}×{height} pixels, and must be {}", allowed.join(" or ")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_monster_item_and_boon_has_a_picture_of_its_own() {
        let (pictures, rules) = (ArtFiles::default().decode().unwrap(), crate::Rules::shipped());
        let monsters = rules.monsters().map(|name| key("monsters", name));
        let keys: Vec<String> =
            monsters.chain(rules.0.items.iter().map(|it| key("items", &it.name))).collect();
        let boons = rules.0.effects.iter().filter(|it| it.is_boon()).map(|it| key("boons", &it.name.name()));
        let callings: Vec<String> = rules.callings().map(|name| key("callings", name)).chain(boons).collect();
        for key in keys.iter().chain(&callings).map(String::as_str).chain(["player"]) {
            let sprite = pictures.get(key).unwrap_or_else(|| panic!("{key} has no sprite"));
            assert_eq!(pictures.values().filter(|other| *other == sprite).count(), 1, "{key}");
        }
    }

    #[test]
    fn the_shipped_art_keeps_to_its_palette() {
        let palette = SHIPPED.get_file("art/palette.gpl").unwrap().contents_utf8().unwrap();
        let colour =
            |line: &str| line.split_whitespace().map_while(|it| it.parse().ok()).collect::<Vec<u8>>();
        let colours: Vec<Vec<u8>> = palette.lines().map(colour).collect();
        for (key, picture) in ArtFiles::default().decode().unwrap() {
            assert!(
                picture.pixels().all(|pixel| pixel[3] == 0 || colours.contains(&pixel.0[..3].to_vec())),
                "{key}"
            );
        }
    }

    #[test]
    fn a_designers_sprite_is_added_and_a_wrong_one_is_explained() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("art/monsters/Grey Ooze.png");
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        let load = || ArtFiles::under(&[folder.path().into()]).decode().map_err(|error| error.to_string());

        RgbaImage::new(12, 12).save(&file).unwrap();
        assert!(load().unwrap().contains_key(&key("monsters", "grey ooze")));
        RgbaImage::new(16, 16).save(&file).unwrap();
        assert!(load().unwrap_err().ends_with("Grey Ooze.png: is 16×16 pixels, and must be 12×12 or 18×18"));
        std::fs::write(&file, "GIF89a").unwrap();
        assert!(load().unwrap_err().contains("is not a PNG picture"));
    }
}
