//! The text file that tells an ended run, for its player to share.

use std::path::{Path, PathBuf};

use super::gallery::save_as_new;
use crate::field::Cell;
use crate::files::{Problem, one_line};
use crate::player::{Career, RunView, sighting};
use crate::window::run::{RunStats, Score};

const STORIES: &str = "stories";
/// The last map reaches this far from the player.
const MAP_REACH: Cell = Cell::new(30, 8);

pub(super) fn write_tale(
    data_dir: &Path,
    run: &RunView,
    stats: &RunStats,
    score: &Score,
) -> Result<PathBuf, Problem> {
    let names = (1..).map(|number| format!("seed-{}-{number}", score.seed));
    let lines = Vec::from_iter(tale(run, stats, score).into_iter().map(one_line));
    save_as_new(&data_dir.join(STORIES), names, &(lines.join("\n") + "\n"))
}

fn tale(run: &RunView, stats: &RunStats, score: &Score) -> Vec<String> {
    let (rules, career) = (run.rule_set(), run.get::<Career>());
    let aided = if score.aided { ", with an aid or a mod" } else { "" };
    let mut lines = vec![
        format!("Downhill: {}, seed {}{aided}", score.who(), score.seed),
        format!(
            "{} on depth {}, after {} turns. {} points.",
            score.fate, score.depth, score.turns, score.points
        ),
    ];
    let mut add = |heading: &str, rows: Vec<String>| {
        if !rows.is_empty() {
            lines.extend([String::new(), heading.into()]);
            lines.extend(rows.into_iter().map(|row| format!("  {row}")));
        }
    };
    let listed =
        |lead: &str, all: Vec<String>| (!all.is_empty()).then(|| format!("{lead}: {}", all.join(", ")));
    let boons = run.effects().each(rules).filter(|it| it.is_boon()).map(|it| it.name.name());
    let pack = run.inventory().0.iter().map(|stack| rules[stack.item].counted(stack.count));
    let build = [
        Some(format!("Health: {}", run.health().full)),
        listed("Boons", boons.collect()),
        listed("Pack", pack.collect()),
    ];
    add("The build", build.into_iter().flatten().collect());
    // The daily run has no secrets.
    let learnt = career.tempers.iter().filter(|temper| temper.is_known && career.daily.is_none());
    let minds = learnt.map(|it| format!("Every {} was {}", it.kind, rules.effect_title(it.effect)));
    add("The secrets found out", minds.collect());
    let chapters = stats.story.0.iter().filter(|chapter| chapter.depth <= score.depth);
    let told = chapters.map(|it| format!("{}: {}", it.place(), it.in_words(it.depth == score.depth)));
    add("The way down", told.collect());
    let feats = stats.feats.done.iter().filter_map(|name| rules.feat_named(name).ok());
    let feats = feats.map(|feat| format!("{}: {}", feat.name, feat.description));
    add("The best moments", stats.story.best_moments().into_iter().chain(feats).collect());
    add("The last map", last_map(run));
    let name = stats.recording.as_ref().and_then(|path| path.file_name());
    let proof = name.map(|name| format!("downhill replay {} --verify", name.to_string_lossy()));
    add("The proof, which is in the recordings folder", Vec::from_iter(proof));
    lines
}

/// As the player knew it.
fn last_map(run: &RunView) -> Vec<String> {
    let (rules, me) = (run.rule_set(), run.player_at());
    let glyph = |cell: Cell| {
        let monster = sighting::sighting_at(run, cell).map(|seen| seen.guise.glyph);
        let item = run.knowledge().item(cell).map(|item| rules[item].glyph);
        let terrain = run.knowledge().terrain_id(cell).map(|terrain| rules[terrain].glyph());
        if cell == me { '@' } else { monster.or(item).or(terrain).unwrap_or(' ') }
    };
    let row = |y| String::from_iter((-MAP_REACH.x..=MAP_REACH.x).map(|x| glyph(me + Cell::new(x, y))));
    let rows = (-MAP_REACH.y..=MAP_REACH.y).map(|y| row(y).trim_end().to_owned());
    rows.filter(|row| !row.is_empty()).collect()
}
