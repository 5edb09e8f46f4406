//! Forms: what a state or an effect makes a monster seem to be.

use serde::Deserialize;

use super::names::Named;
use super::numbers::Colour;
use super::{ItemId, Kind};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Form {
    /// What is left out stays its kind's. The sprite goes by the name.
    Other {
        name: String,
        glyph: Option<char>,
        colour: Option<Colour>,
        description: Option<String>,
    },
    /// The player sees this item, and no monster.
    Item(Named<ItemId>),
    Nothing,
}

/// How a monster looks to the player.
#[derive(Clone, Copy)]
pub(crate) struct Guise<'a> {
    pub name: &'a str,
    pub glyph: char,
    pub colour: Colour,
    pub description: &'a str,
}

impl Kind {
    pub fn guise<'a>(&'a self, form: Option<&'a Form>) -> Guise<'a> {
        let own = Guise {
            name: &self.name,
            glyph: self.glyph,
            colour: self.colour,
            description: &self.description,
        };
        let Some(Form::Other { name, glyph, colour, description }) = form else { return own };
        Guise {
            name,
            glyph: glyph.unwrap_or(own.glyph),
            colour: colour.unwrap_or(own.colour),
            description: description.as_deref().unwrap_or(own.description),
        }
    }
}
