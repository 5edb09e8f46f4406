//! Changing a file that a person wrote, in its own encoding and with its own line ends.

use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Problem;
use crate::steering::reading::plain_lines;

/// Replaces the file's text with what `change` makes of it, whole or not at all. It is refused
/// unless the file still reads as `expected`.
pub(crate) fn rewrite(
    path: &Path,
    expected: &str,
    change: impl FnOnce(&str) -> Result<String, Problem>,
) -> Result<(), Problem> {
    let unwritten = |error: io::Error| Problem::unwritten(path, &error);
    // Through any link, which must stay a link.
    let file = path.canonicalize().map_err(unwritten)?;
    let bytes = std::fs::read(&file).map_err(unwritten)?;
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    if plain_lines(&text) != expected {
        return Err(Problem::new(path.display(), "has been edited meanwhile, and is left as it is"));
    }
    let text = change(&text)?;
    let body = match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    let replace = || {
        let permissions = file.metadata()?.permissions();
        if permissions.readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let mut draft = tempfile::Builder::new().prefix(".draft").tempfile_in(file.with_file_name(""))?;
        draft.write_all(&[&bytes[..mark], &body].concat())?;
        draft.as_file().set_permissions(permissions)?;
        draft.as_file().sync_all()?;
        draft.persist(&file).map(drop).map_err(|failure| failure.error)
    };
    replace().map_err(unwritten)
}
