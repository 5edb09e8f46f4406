//! Hands a file from Bevy's asset server to the parser.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext};
use bevy::prelude::*;

use super::vocabulary::Vocabulary;
use super::{PersonalityAsset, file};
use crate::steering::reading::{Slip, text_of};

const LARGEST_FILE: u64 = 1 << 20;

#[derive(TypePath)]
pub(super) struct Loader(pub Vocabulary);

impl AssetLoader for Loader {
    type Asset = PersonalityAsset;
    type Settings = ();
    type Error = BevyError;

    /// Bevy keeps the last good asset when a reload fails, so all that can be wrong is found here.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<PersonalityAsset> {
        let (path, mut bytes) = (context.path(), Vec::new());
        reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes).await?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(format!("{path} is larger than 1 MB").into());
        }
        let text = text_of(&bytes).map_err(|cause| format!("{path} {cause}"))?;
        let read = file::read(&text, &self.0.read());
        Ok(read.map_err(|Slip { place: (line, column), cause }| format!("{path}:{line}:{column}: {cause}"))?)
    }

    /// A handle's type picks this loader for a file of any name. The extension serves for a load with no type.
    fn extensions(&self) -> &[&str] {
        &["personality.ron"]
    }
}
