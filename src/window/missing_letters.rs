//! Letters that the font lacks. Laying some scripts out prints a complaint on every try, so they never get that far.

use bevy::prelude::*;
use skrifa::{FontRef, MetadataProvider};

use super::schedule::Frame;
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

fn replace_missing_letters(
    mut texts: Query<&mut Text, Changed<Text>>,
    mut spans: Query<&mut TextSpan, Changed<TextSpan>>,
    mut labels: Query<&mut Text2d, Changed<Text2d>>,
    mut has_warned: Local<bool>,
) {
    let texts = texts.iter_mut().map(|it| &mut it.into_inner().0);
    let spans = spans.iter_mut().map(|it| &mut it.into_inner().0);
    for text in texts.chain(spans).chain(labels.iter_mut().map(|it| &mut it.into_inner().0)) {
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
}
