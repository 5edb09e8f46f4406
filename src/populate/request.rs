//! Asking for a generated floor of a certain depth, look or encounter, without playing down to it.

use crate::files::Problem;
use crate::rules::{Look, RuleSet};

/// The seed chooses whatever is left out.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct FloorRequest {
    /// A generated floor of this depth [default: the first on which the look or the encounter turns up]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub depth: Option<u32>,
    /// A generated floor with this look
    #[arg(long, value_name = "NAME")]
    pub look: Option<String>,
    /// A generated floor with this encounter, boss or set piece, by the name of its file
    #[arg(long, value_name = "NAME")]
    pub encounter: Option<String>,
}

impl FloorRequest {
    pub(super) fn look<'r>(&self, rules: &'r RuleSet) -> Result<Option<&'r Look>, Problem> {
        let look = self.look.as_ref().map(|name| rules.look_named(name));
        look.transpose().map_err(|cause| Problem::new("--look", cause))
    }

    /// The way into the encounter on the floor that was made, where its caption is told.
    #[cfg(feature = "window")]
    pub fn way_in(&self, run: &crate::player::RunView) -> Option<crate::field::Cell> {
        let caption = &run.rule_set().piece_named(self.encounter.as_ref()?).ok()?.variants[0].caption;
        run.get::<crate::player::Hints>().0.iter().find(|hint| hint.text == *caption).map(|hint| hint.at)
    }

    /// Its place among the pieces.
    pub(super) fn piece(&self, rules: &RuleSet) -> Result<Option<usize>, Problem> {
        let Some(name) = &self.encounter else { return Ok(None) };
        let piece = rules.piece_named(name).map_err(|cause| Problem::new("--encounter", cause))?;
        Ok(rules.pieces.iter().position(|other| other.name == piece.name))
    }

    /// The depth that is asked for, or else the first that suits the piece and the look, or else one of them.
    pub(super) fn depth(&self, rules: &RuleSet) -> Result<Option<u32>, Problem> {
        let (look, piece) = (self.look(rules)?, self.piece(rules)?);
        if self.depth.is_some() || (look.is_none() && piece.is_none()) {
            return Ok(self.depth);
        }
        let has_piece = |depth: u32| piece.is_none_or(|place| rules.can_build(place, depth));
        let has_look =
            |depth: u32| look.is_none_or(|look| rules.looks_of(depth).iter().any(|it| it.name == look.name));
        let depths = || rules.reachable_depths().filter(|&depth| has_piece(depth));
        Ok(depths().find(|&depth| has_look(depth)).or_else(|| depths().next()))
    }
}
