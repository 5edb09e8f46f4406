//! Letters that a font lacks. Text that the pixel font cannot show is set in the other one. Laying some
//! scripts out prints a complaint on every try, so letters that both lack never get that far.

use bevy::prelude::*;
use skrifa::{FontRef, MetadataProvider};

use super::schedule::Frame;
use super::theme::{Fonts, PIXEL_FONT};
use crate::files::warn;

const STAND_IN: char = '□';

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, replace_missing_letters.after(Frame::Build));
}

/// The first letter that it replaced, and the text without any.
fn drawable(text: &str) -> Option<(char, String)> {
    if text.is_ascii() {
        return None;
    }
    let font = FontRef::new(dejavu::sans_mono::regular()).ok()?.charmap();
    let is_missing = |letter: char| !letter.is_ascii() && font.map(letter).is_none();
    let first = text.chars().find(|&letter| is_missing(letter))?;
    Some((first, text.replace(is_missing, &STAND_IN.to_string())))
}

fn is_all_in_pixel_font(text: &str) -> bool {
    let has_all = |font: FontRef| text.chars().all(|it| it.is_ascii() || font.charmap().map(it).is_some());
    text.is_ascii() || FontRef::new(PIXEL_FONT).is_ok_and(has_all)
}

fn replace_missing_letters(
    fonts: Res<Fonts>,
    mut texts: Query<(AnyOf<(&mut Text, &mut TextSpan, &mut Text2d)>, &mut TextFont), Changed<TextFont>>,
    mut has_warned: Local<bool>,
) {
    for (text, mut font) in &mut texts {
        let text = match text {
            (Some(text), ..) => &mut text.into_inner().0,
            (_, Some(span), _) => &mut span.into_inner().0,
            (.., Some(label)) => &mut label.into_inner().0,
            _ => continue,
        };
        if font.font == fonts.pixel.clone().into() && !is_all_in_pixel_font(text) {
            font.font = default();
        }
        let Some((first, replaced)) = drawable(text) else { continue };
        *text = replaced;
        if !std::mem::replace(&mut *has_warned, true) {
            warn(format_args!(
                "the font has no {first:?}, so that and others that it lacks show as {STAND_IN}"
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_font_lacks_is_replaced() {
        assert_eq!(drawable("The 鬼 takes the меч."), Some(('鬼', "The □ takes the меч.".into())));
        assert_eq!(drawable("ξίφος ×2 ♪ □"), None);
    }

    #[test]
    fn the_pixel_font_has_greek_and_cyrillic_and_leaves_rarer_letters_to_the_other() {
        assert!(is_all_in_pixel_font("ξίφος, меч, épée ×2 …"));
        assert!(!is_all_in_pixel_font("łąka") && drawable("łąka").is_none());
    }
}
