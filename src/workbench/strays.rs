//! The files of a folder that its rules do not take in: those that nothing reads, and its levels.

use std::path::Path;

use super::{SCENES, Script};
use crate::files::layout::{RULES_FOLDERS, is_read};
use crate::files::{Error, Folder, LARGEST_FILE, Problem};
use crate::inspect::Lookahead;
use crate::puzzle::Puzzle;
use crate::rules::SHIPPED;
use crate::{Game, Level, Rules, Setup};

fn has_extension(name: &str, extension: &str) -> bool {
    !name.starts_with(['.', '#', '~']) && name.to_lowercase().ends_with(extension)
}

/// Files that look like assets, and lie where the game does not look for such.
pub(crate) fn unread_files(path: &Path) -> Vec<Problem> {
    let (Ok(folder), mut problems) = (Folder::open(path), Vec::new()) else { return Vec::new() };
    let is_asset = |name: &String| [".ron", ".txt", ".png"].iter().any(|it| has_extension(name, it));
    for top in folder.list("").unwrap_or_default().iter().filter(|name| !name.starts_with('.')) {
        let names = folder.list(top).unwrap_or_default();
        let wanted = match top.as_str() {
            "pieces" | "puzzles" | "scenes" | SCENES => ".txt",
            other if other == "sounds" || RULES_FOLDERS.contains(&other) => ".ron",
            other => {
                if !is_read(other) && names.iter().any(is_asset) {
                    let cause = "is not read. Rooms go in pieces/, and the manual's page of formats lists the other folders";
                    problems.push(Problem::new(folder.path_of(top).display(), cause));
                }
                continue;
            }
        };
        for name in names {
            let inner = format!("{top}/{name}");
            if is_asset(&name) && !has_extension(&name, wanted) {
                let cause = format!("is not read: the name of a file in {top}/ must end in {wanted}");
                problems.push(Problem::new(folder.path_of(&inner).display(), cause));
            } else if folder.list(&inner).unwrap_or_default().iter().any(is_asset) {
                problems.push(Problem::new(
                    folder.path_of(&inner).display(),
                    format!("is not read: move its files up into {top}/"),
                ));
            }
        }
    }
    problems
}

/// The errors in a folder's puzzles, gallery levels and scenes, and warnings of puzzles whose answers do not work.
pub(crate) fn faults_of_levels(path: &Path, rules: &Rules) -> (Vec<Problem>, Vec<Problem>) {
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    let Ok(mut folder) = Folder::open(path) else { return (errors, warnings) };
    for inner in ["puzzles", "scenes", SCENES] {
        for name in folder.list(inner).unwrap_or_default().iter().filter(|name| has_extension(name, ".txt")) {
            let file = format!("{inner}/{name}");
            let text = folder.text(&file, LARGEST_FILE);
            // What `init` has copied out is not the designer's.
            if text
                .as_deref()
                .ok()
                .is_some_and(|text| SHIPPED.get_file(&file).and_then(|it| it.contents_utf8()) == Some(text))
            {
                continue;
            }
            let shown = folder.path_of(&file).display().to_string();
            let level = text.map_err(Error::from).and_then(|text| Level::parse(&shown, &text));
            match level.and_then(|level| try_level(&level, inner == "puzzles", rules)) {
                Ok(warning) => warnings.extend(warning),
                Err(error) => errors.extend(error.0),
            }
        }
    }
    (errors, warnings)
}

fn try_level(level: &Level, must_be_puzzle: bool, rules: &Rules) -> Result<Option<Problem>, Error> {
    if level.is_puzzle || must_be_puzzle {
        let is_answered = Puzzle::open(level, rules)?.stored_answer(&mut Lookahead::default()).is_some();
        let cause = "has no `answer` that solves it, so no par is listed; `downhill solve` finds one, if there is any";
        return Ok((!is_answered).then(|| Problem::new(&level.name, cause)));
    }
    let start = Game::new(rules, Setup::new(1).level(level.clone()))?;
    if let Some(script) = Script::of(level, rules)? {
        script.check(level, &start)?;
    }
    Ok(None)
}
