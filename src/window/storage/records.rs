//! What outlasts a run: high scores, feats, puzzles, the seeds played, the kinds of monster met, and whether the lesson is learnt.
//!
//! The file is only ever appended to, a line of JSON at a time. So two games can share it, and a
//! line that is damaged or from a later version is skipped and never lost.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::files::Problem;
use crate::window::run::Score;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record {
    Score(Score),
    Met(String),
    /// Points against the horde.
    Horde(u64),
    Learnt(bool),
    Feat(FeatDone),
    /// The seed of a run.
    Began(u64),
    Solved(Solved),
}

/// A puzzle, and how many edits it took.
#[derive(Serialize, Deserialize)]
pub(crate) struct Solved {
    pub chapter: String,
    pub title: String,
    pub edits: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct FeatDone {
    pub name: String,
    pub calling: Option<String>,
}

#[derive(Resource, Default)]
pub(crate) struct Records {
    file: Option<PathBuf>,
    /// Best first.
    pub scores: Vec<Score>,
    pub met: Vec<String>,
    pub feats: Vec<FeatDone>,
    pub best_horde: u64,
    /// Oldest first.
    pub seeds: Vec<u64>,
    solved: Vec<Solved>,
    learnt: bool,
    /// What could not be read.
    pub trouble: Option<Problem>,
}

impl Records {
    pub fn open(folder: Option<PathBuf>) -> Self {
        let Some(file) = folder.map(|folder| folder.join("records.jsonl")) else { return Self::default() };
        let mut records = Self::default();
        let cause = match std::fs::read(&file) {
            Err(error) => file.exists().then(|| format!("cannot be read: {error}")),
            Ok(bytes) => {
                let text = encoding_rs::UTF_8.decode(&bytes).0;
                let lines = text.lines().filter(|line| !line.trim().is_empty());
                let unread = lines
                    .filter(|line| serde_json::from_str(line).map(|it| records.note(it)).is_err())
                    .count();
                (unread > 0)
                    .then(|| format!("{unread} of its lines cannot be read. They are kept, and passed over"))
            }
        };
        Self { trouble: cause.map(|cause| Problem::new(file.display(), cause)), file: Some(file), ..records }
    }

    pub fn add_score(&mut self, score: Score) -> io::Result<()> {
        self.add(Record::Score(score))
    }

    pub fn begin(&mut self, seed: u64) -> io::Result<()> {
        self.add(Record::Began(seed))
    }

    pub fn meet(&mut self, kind: &str) -> io::Result<()> {
        if self.met.iter().any(|met| met == kind) { Ok(()) } else { self.add(Record::Met(kind.into())) }
    }

    pub fn add_feat(&mut self, feat: FeatDone) -> io::Result<()> {
        if self.feats.contains(&feat) { Ok(()) } else { self.add(Record::Feat(feat)) }
    }

    pub fn add_solved(&mut self, solved: Solved) -> io::Result<()> {
        let is_best =
            self.fewest_edits(&solved.chapter, &solved.title).is_none_or(|best| solved.edits < best);
        if is_best { self.add(Record::Solved(solved)) } else { Ok(()) }
    }

    pub fn fewest_edits(&self, chapter: &str, title: &str) -> Option<usize> {
        self.solved.iter().filter(|it| it.chapter == chapter && it.title == title).map(|it| it.edits).min()
    }

    pub fn has_done(&self, feat: &str) -> bool {
        self.feats.iter().any(|done| done.name == feat)
    }

    pub fn feats_done(&self) -> Vec<String> {
        self.feats.iter().map(|done| done.name.clone()).collect()
    }

    /// The whole runs that were played with no aid.
    fn fair_runs(&self) -> impl Iterator<Item = &Score> {
        self.scores.iter().filter(|score| !score.aided && score.daily.is_none())
    }

    pub fn runs_and_wins(&self, calling: &str) -> (usize, usize) {
        let own = || self.fair_runs().filter(|score| score.calling.as_deref() == Some(calling));
        (own().count(), own().filter(|score| score.fate == Score::WON).count())
    }

    /// The rung of it. A win from before callings were noted counts for each.
    pub fn highest_win(&self, calling: &str) -> Option<u32> {
        let wins = self.fair_runs().filter(|score| score.fate == Score::WON);
        wins.filter(|score| score.calling.as_ref().is_none_or(|it| it == calling))
            .map(|score| score.rung)
            .max()
    }

    /// Returns the work of writing these points down, if they are the best yet. A best can rise on
    /// every turn, so that work is not for the window's thread.
    pub fn raise_horde(&mut self, points: u64) -> Option<impl Fn() -> Result<(), Problem> + use<>> {
        if points <= self.best_horde {
            return None;
        }
        self.best_horde = points;
        let file = self.file.clone()?;
        Some(move || append(&file, &Record::Horde(points)).map_err(|error| Problem::unwritten(&file, &error)))
    }

    /// The first release had the lesson on depth 1, and kept no note of it.
    pub fn has_learnt(&self) -> bool {
        self.learnt || self.scores.iter().any(|score| score.depth > 1)
    }

    pub fn learn(&mut self) -> io::Result<()> {
        if self.learnt { Ok(()) } else { self.add(Record::Learnt(true)) }
    }

    fn note(&mut self, record: Record) {
        match record {
            Record::Horde(points) => self.best_horde = self.best_horde.max(points),
            Record::Began(seed) => self.seeds.push(seed),
            Record::Solved(solved) => self.solved.push(solved),
            Record::Learnt(learnt) => self.learnt = learnt,
            Record::Met(kind) => self.met.push(kind),
            Record::Feat(feat) => self.feats.extend((!self.feats.contains(&feat)).then_some(feat)),
            Record::Score(score) => {
                self.scores.insert(self.scores.partition_point(|other| other.points >= score.points), score)
            }
        }
    }

    fn add(&mut self, record: Record) -> io::Result<()> {
        let written = self.file.as_ref().map_or(Ok(()), |file| append(file, &record));
        self.note(record);
        written
    }
}

fn append(file: &Path, record: &Record) -> io::Result<()> {
    // The newline comes first, so that a line cut short by a crash spoils only itself.
    let line = format!("\n{}", serde_json::to_string(record)?);
    file.parent().map(std::fs::create_dir_all).transpose()?;
    let mut file = std::fs::File::options().create(true).append(true).open(file)?;
    file.write_all(line.as_bytes()).and_then(|()| file.sync_data())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_of_the_first_format_open_round_a_damaged_line() {
        let folder = tempfile::tempdir().unwrap();
        let stored = include_str!("../../../tests/fixtures/records-1.jsonl");
        std::fs::write(folder.path().join("records.jsonl"), stored).unwrap();
        let best =
            Score { points: 900, seed: 1, depth: 5, turns: 9, fate: "Gave up".into(), ..Score::default() };
        Records::open(Some(folder.path().into())).add_score(best.clone()).unwrap();

        let records = Records::open(Some(folder.path().into()));
        let old = Score {
            points: 140,
            seed: 7,
            depth: 2,
            turns: 300,
            fate: "Killed by lava".into(),
            aided: true,
            ..Score::default()
        };
        assert_eq!(records.scores, [best, old]);
        assert_eq!(records.met, ["goblin"]);
        assert!(records.trouble.unwrap().to_string().contains("1 of its lines"));
    }
}
