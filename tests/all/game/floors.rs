//! `downhill floors`.

use super::support::{Folder, assert_mentions};

#[test]
fn each_floor_has_the_look_and_the_encounter_that_were_asked_for() {
    let folder = Folder::with(&[]);
    for (encounter, depth) in [("hoard", 6), ("ogres_plate", 2)] {
        let text = folder.text(&format!("floors --encounter {encounter} --seeds 1..3"));
        assert_eq!(
            text.lines()
                .filter(|it| it.contains(&format!("depth {depth},")) && it.contains(encounter))
                .count(),
            3
        );
    }
    let text = folder.text("floors --look crypt --seed 4 --out one.png");
    assert_mentions(&text, &["Seed 4, depth 3, crypt", "downhill sandbox --seed 4 --look crypt"]);
    folder.assert_refuses("floors --look cript", &["did you mean \"crypt\""]);
    folder.assert_refuses("floors --out notes.txt", &[".png"]);
}

#[test]
fn the_sheet_shows_a_designers_sprite_once_for_each_of_its_monsters() {
    let folder = Folder::with(&[
        ("own/monsters/mite.ron", r#"(name: "mite", glyph: 'μ', states: {"idle": (acts: [Wait])})"#),
        ("own/pieces/nest.txt", "(encounter: (depths: (5, 5), boss: true))\n#######\n..μ.μ..\n#######"),
        ("own/art/monsters/README", ""),
    ]);
    let ink = image::Rgba([1, 2, 3, 255]);
    image::RgbaImage::from_pixel(12, 12, ink).save(folder.path("own/art/monsters/mite.png")).unwrap();
    folder.text("floors --encounter nest --seeds 1..3 --assets own");
    let sheet = image::open(folder.path("floors.png")).unwrap().into_rgba8();
    assert_eq!(sheet.pixels().filter(|&&pixel| pixel == ink).count(), 3 * 2 * 12 * 12);
}
