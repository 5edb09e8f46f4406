//! What is heard. One list of cues serves the speaker and the captions, so the screen tells all that sound does.

mod device;
mod mixer;
#[cfg(target_os = "linux")]
mod pulse;

use bevy::prelude::*;
pub(super) use mixer::plugin as speaker_plugin;

use super::run::CurrentGame;
use super::schedule::Frame;
use super::screen::Mode;
use crate::field::Cell;
use crate::inspect::heard;
use crate::sounds::Sounds;

/// More than these at once are only a roar.
const MOST_CUES: usize = 6;
/// This many cells to one side is as far as a sound is panned.
const FULL_PAN: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cues>();
    app.add_systems(Update, listen.run_if(resource_changed::<CurrentGame>).in_set(Frame::Measure));
}

/// Of the turn on screen, nearest first, and each sound once.
#[derive(Resource, Default, Deref)]
pub(crate) struct Cues(Vec<Cue>);

pub(crate) struct Cue {
    pub sound: String,
    pub caption: String,
    pub at: Cell,
    /// From 0 to 1.
    pub gain: f32,
    /// From -1, the left, to 1.
    pub pan: f32,
}

fn listen(game: Res<CurrentGame>, mode: Res<State<Mode>>, sounds: Res<Sounds>, mut cues: ResMut<Cues>) {
    let ear = game.view().player_at();
    cues.0.clear();
    if *mode != Mode::Title {
        for heard in heard(game.view()).iter() {
            let Some((sound, recipe)) = sounds.first(&heard.names) else { continue };
            if cues.len() < MOST_CUES && cues.iter().all(|cue| cue.sound != *sound) {
                let (gain, pan) =
                    (heard.nearness.powi(2), ((heard.at.x - ear.x) as f32 / FULL_PAN).clamp(-1.0, 1.0));
                cues.0.push(Cue {
                    sound: sound.clone(),
                    caption: recipe.caption.clone(),
                    at: heard.at,
                    gain,
                    pan,
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Action;
    use crate::window::testing::TestWindow;

    /// The gain and pan of a fight between two that the player cannot see, and whether the screen tells of it.
    fn fight_in(level: &str) -> Option<(f32, f32, bool)> {
        let legend = r#"(legend: {'a': Monster(kind: "zombie", side: "dead"), 'b': Monster(kind: "zombie", side: "wolves")})"#;
        let mut window = TestWindow::playing(&format!("{legend}\n{}", level.replace(' ', "\n")));
        (0..4).find_map(|_| {
            window.play(|game| game.act(Action::Wait)).unwrap();
            for _ in 0..2 {
                window.update();
            }
            let (gain, pan) =
                window.get::<Cues>().iter().find(|cue| cue.sound == "blow").map(|it| (it.gain, it.pan))?;
            let world = window.world_mut();
            Some((gain, pan, world.query::<&Text2d>().iter(world).any(|text| text.0.contains("blows"))))
        })
    }

    #[test]
    fn a_fight_behind_a_wall_is_panned_fades_by_the_walk_and_is_shown() {
        let (near, pan, is_shown) = fight_in("@#ab .#.# ...#").unwrap();
        let (far, other_pan, _) = fight_in("ba#@ #.#. #.#. #.#. #.#. #...").unwrap();
        assert!(near > far && far > 0.0 && pan > 0.0 && other_pan < 0.0 && is_shown);
        assert_eq!(fight_in("@#ab"), None);
    }
}
