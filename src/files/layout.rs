//! What a folder of assets may hold, by name.

/// Each holds files of rules.
pub(crate) const RULES_FOLDERS: [&str; 15] = [
    "monsters",
    "habits",
    "effects",
    "items",
    "attractors",
    "terrain",
    "layers",
    "ways",
    "pieces",
    "looks",
    "callings",
    "boons",
    "temperaments",
    "rungs",
    "feats",
];
/// The files of rules that stand at the top.
pub(crate) const RULES_FILES: [&str; 5] = ["game.ron", "sides.ron", "tricks.ron", "depths.ron", "horde.ron"];
/// A later folder's file of one of these names adds to an earlier one's, and does not replace it.
pub(crate) const MERGED_FILES: [&str; 2] = ["sides.ron", "tricks.ron"];
/// The file that gives a mod its name and description.
pub(crate) const MANIFEST: &str = "mod.ron";
const OTHER_FOLDERS: [&str; 5] = ["art", "sounds", "tests", "puzzles", "scenes"];

/// Whether the game reads a file or a folder of this name at the top of a folder of assets.
pub(crate) fn is_read(name: &str) -> bool {
    RULES_FOLDERS
        .iter()
        .chain(&RULES_FILES)
        .chain(&OTHER_FOLDERS)
        .any(|known| known.eq_ignore_ascii_case(name))
}
