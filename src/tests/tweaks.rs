//! Writing a number back changes that number, and nothing else.

use std::fs;

use rand::seq::{IndexedRandom, IteratorRandom};

use crate::Rules;
use crate::dungeon::stream;
use crate::rules::{Dial, Kind, SHIPPED, Tweak, write_tweaks};

/// One step from where it is, whichever way keeps a pair in order.
fn nudge(kind: &Kind, dial: &Dial) -> Tweak {
    let is_down = dial.name.contains("least") || dial.round(dial.value + dial.step()) == dial.value;
    let to = dial.round(dial.value.min(1000.0) + if is_down { -dial.step() } else { dial.step() });
    Tweak { kind: kind.name.clone(), dial: dial.name.clone(), from: dial.value, to }
}

fn tweakable(kind: &Kind) -> impl Iterator<Item = Tweak> {
    // A missile's range starts at 1, and any other at 0.
    let dials = kind.dials.iter().filter(|dial| !(dial.name.ends_with("least range") && dial.value <= 1.0));
    dials.map(|dial| nudge(kind, dial))
}

/// All of a kind but where it was read from.
fn substance(kind: &Kind) -> String {
    format!(
        "{:?}",
        Kind { source: Rules::shipped().0.kinds[0].source.clone(), fingerprint: 0, ..kind.clone() }
    )
}

fn assert_only_these_differ(before: &Rules, after: &Rules, tweaks: &[Tweak]) {
    for (old, new) in before.0.kinds.iter().zip(&after.0.kinds) {
        let expected = |dial: &Dial| {
            let tweak = tweaks.iter().find(|it| it.kind == old.name && it.dial == dial.name);
            (dial.name.clone(), tweak.map_or(dial.value, |it| it.to))
        };
        let found: Vec<_> = new.dials.iter().map(|dial| (dial.name.clone(), dial.value)).collect();
        assert_eq!(found, old.dials.iter().map(expected).collect::<Vec<_>>(), "{}", old.name);
    }
}

/// What was taken out of `old` and what was put in, if all lies in one place.
fn difference<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
    (&old[start..old.len() - end], &new[start..new.len() - end])
}

fn written_out(encode: impl Fn(&str) -> Vec<u8>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("monsters")).unwrap();
    for file in SHIPPED.get_dir("monsters").unwrap().files() {
        fs::write(folder.path().join(file.path()), encode(file.contents_utf8().unwrap())).unwrap();
    }
    folder
}

/// Each kind has one number changed at a time, until every number of every kind has been.
#[test]
fn any_number_of_any_shipped_file_is_written_back_alone() {
    // A kind that extends another would inherit its change, so those have a folder to themselves.
    let tried: usize = [false, true]
        .map(|extends| write_each_number(|text| text.contains("extends:") == extends))
        .iter()
        .sum();
    assert!(tried > 1000, "{tried}");
}

fn write_each_number(is_wanted: impl Fn(&str) -> bool) -> usize {
    let folder = written_out(|text| text.into());
    let files = folder.path().join("monsters").read_dir().unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| !is_wanted(&fs::read_to_string(file).unwrap())) {
        fs::remove_file(file).unwrap();
    }
    let rules = Rules::load(folder.path()).unwrap();
    let mut all: Vec<_> = rules.0.kinds.iter().filter(|kind| !kind.source.shipped).map(tweakable).collect();
    let mut tried = 0;
    while let tweaks @ [_, ..] = &all.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>()[..] {
        let tweaked = rules.tweaked(tweaks).unwrap_or_else(|error| panic!("{error}"));
        assert_only_these_differ(&rules, &tweaked, tweaks);
        for (old, new) in rules.0.kinds.iter().zip(&tweaked.0.kinds) {
            let (out, added) = difference(&old.source.text, &new.source.text);
            let is_number = |text: &str| text.chars().all(|it| "-.0123456789".contains(it));
            // An addition that begins as the text after it does is found a few letters late.
            let is_addition =
                out.is_empty() && ["tuned", "range"].iter().any(|it| added.repeat(2).contains(it));
            assert!(
                is_addition || (is_number(out) && is_number(added)),
                "{}: {out:?} to {added:?}",
                old.name
            );
        }
        tried += tweaks.len();
    }
    tried
}

#[test]
fn a_built_in_kind_gets_a_small_file_that_changes_nothing_else() {
    let (folder, shipped, mut dice) =
        (tempfile::tempdir().unwrap(), Rules::shipped(), stream(1, "tweaks", 0));
    let given = |it: &Tweak| it.from.is_finite();
    let tweaks: Vec<Tweak> =
        shipped.0.kinds.iter().flat_map(|kind| tweakable(kind).filter(given).sample(&mut dice, 3)).collect();
    let files = write_tweaks(&[folder.path().into()], &tweaks).unwrap();
    assert!(
        files.len() > 40 && files.iter().all(|file| fs::read_to_string(file).unwrap().lines().count() <= 9)
    );
    assert_only_these_differ(&shipped, &Rules::load(folder.path()).unwrap(), &tweaks);

    let back: Vec<Tweak> = tweaks.into_iter().map(|it| Tweak { from: it.to, to: it.from, ..it }).collect();
    write_tweaks(&[folder.path().into()], &back).unwrap();
    for (old, new) in shipped.0.kinds.iter().zip(&Rules::load(folder.path()).unwrap().0.kinds) {
        let (old_text, new_text) = (substance(old), substance(new));
        assert!(old_text == new_text, "{}: {:.300?}", old.name, difference(&old_text, &new_text));
    }
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_ends() {
    let marked = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let encodings: [&dyn Fn(&str) -> Vec<u8>; 4] = [
        &|text| marked(text).into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let mut dice = stream(2, "tweaks", 0);
    for encode in encodings {
        let folder = written_out(encode);
        let rules = Rules::load(folder.path()).unwrap();
        let tweaks: Vec<Tweak> =
            rules.0.kinds.sample(&mut dice, 8).flat_map(|kind| tweakable(kind).step_by(4)).collect();
        write_tweaks(&[folder.path().into()], &tweaks).unwrap();
        for kind in &rules.tweaked(&tweaks).unwrap().0.kinds {
            assert!(fs::read(&kind.source.name).unwrap() == encode(&kind.source.text), "{}", kind.name);
        }
    }
}

#[test]
fn tuning_is_inherited_until_a_file_gives_that_part_itself() {
    let folder = written_out(|text| text.into());
    let write = |name: &str, fields: &str| {
        fs::write(folder.path().join(format!("monsters/{name}.ron")), format!("(name: {name:?}, {fields})"))
            .unwrap();
        Rules::load(folder.path()).map_err(|error| error.to_string())
    };
    write("a", r#"extends: "jackal", tuned: {"hunt: quarry weight": 2, "to flee: HealthBelow": 0.5}"#)
        .unwrap();
    let rules =
        write("b", r#"extends: "a", states: {"hunt": (wants: [(map: "quarry", weight: 3)])}"#).unwrap();
    let value = |kind, name| rules.0.dial(kind, name).unwrap().value;
    assert_eq!(
        [
            value("a", "hunt: quarry weight"),
            value("b", "hunt: quarry weight"),
            value("b", "to flee: HealthBelow")
        ],
        [2.0, 3.0, 0.5]
    );
    for (entry, words) in [
        ("\"hunt: quary weight\": 1", "did you mean \"hunt: quarry weight\""),
        ("\"to flee: HealthBelow\": 2", "between 0 and 1"),
    ] {
        assert!(write("b", &format!("extends: \"a\", tuned: {{{entry}}}")).unwrap_err().contains(words));
    }
}
