//! Plays the cues and the level's bed. The peaks of all that is playing never add up to full scale, so nothing clips.

use std::collections::BTreeMap;

use bevy::prelude::*;
use kira::Decibels;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};

use super::Cues;
use super::device::{Connection, Manager};
use crate::sounds::{RATE, Recipe, Sounds};
use crate::window::run::CurrentGame;
use crate::window::schedule::Frame;
use crate::window::storage::Settings;
use crate::window::waker::Waker;

/// Panning raises one side by up to a third, and a bed comes on top.
const ROOM_FOR_CUES: f32 = 0.6;
const WIDEST_PAN: f32 = 0.8;
const LOUDEST_CUE: f32 = 0.45;
const LOUDEST_BED: f32 = 0.08;

pub(crate) fn plugin(app: &mut App) {
    let play = (
        forget_samples.run_if(resource_changed::<Sounds>),
        play_bed,
        play_cues.run_if(resource_changed::<Cues>),
    );
    let systems = (keep_device, play.chain().run_if(resource_exists::<Mixer>));
    app.add_systems(Update, systems.chain().in_set(Frame::Draw));
}

/// With no audio device there is none.
#[derive(Resource)]
struct Mixer {
    manager: Manager,
    samples: BTreeMap<String, StaticSoundData>,
    /// Each with its peak.
    playing: Vec<(StaticSoundHandle, f32)>,
    /// With its name and its volume.
    bed: Option<(StaticSoundHandle, (String, u32))>,
}

/// A muted game lets go of the device, so that the sound card and the machine can sleep.
fn keep_device(
    mut commands: Commands,
    connection: Option<Res<Connection>>,
    settings: Res<Settings>,
    waker: Res<Waker>,
) {
    let is_wanted = !settings.muted && settings.effects + settings.ambience > 0;
    let Some(connection) = connection else {
        if is_wanted {
            commands.insert_resource(Connection::start(waker.clone()));
        }
        return;
    };
    if !is_wanted || connection.is_lost() {
        commands.remove_resource::<Mixer>();
        commands.remove_resource::<Connection>();
        // The next frame connects again, if sound is wanted.
        waker.wake();
    } else if let Some(manager) = connection.take() {
        commands.insert_resource(Mixer { manager, samples: default(), playing: default(), bed: None });
    }
}

impl Mixer {
    fn sound(&mut self, name: &str, recipe: &Recipe, gain: f32) -> StaticSoundData {
        let data = self.samples.entry(name.into()).or_insert_with(|| {
            let frames = recipe.samples().into_iter().map(kira::Frame::from_mono).collect();
            StaticSoundData { sample_rate: RATE, frames, settings: default(), slice: None }
        });
        data.volume(Decibels(20.0 * gain.log10()))
    }

    fn stop_bed(&mut self) {
        if let Some((mut bed, _)) = self.bed.take() {
            bed.stop(default());
        }
    }
}

fn forget_samples(mut mixer: ResMut<Mixer>) {
    mixer.samples.clear();
    mixer.stop_bed();
}

fn play_bed(game: Res<CurrentGame>, sounds: Res<Sounds>, settings: Res<Settings>, mut mixer: ResMut<Mixer>) {
    let names = [format!("look/{}", game.look().unwrap_or_default()), "look".into()];
    let bed = if !settings.muted && settings.ambience > 0 { sounds.first(&names) } else { None };
    let wanted = bed.map(|(name, _)| (name.clone(), settings.ambience));
    if wanted.as_ref() != mixer.bed.as_ref().map(|(_, playing)| playing) {
        mixer.stop_bed();
        let Some((name, recipe)) = bed else { return };
        let sound = mixer.sound(name, recipe, LOUDEST_BED * settings.ambience as f32 / 100.0);
        mixer.bed = mixer.manager.play(sound.loop_region(..)).ok().zip(wanted);
    }
}

fn play_cues(
    cues: Res<Cues>,
    game: Res<CurrentGame>,
    sounds: Res<Sounds>,
    settings: Res<Settings>,
    mut mixer: ResMut<Mixer>,
    mut last_turn: Local<Option<(u32, u32)>>,
) {
    let turn = Some((game.depth(), game.turn()));
    if std::mem::replace(&mut *last_turn, turn) == turn || settings.muted {
        return;
    }
    mixer.playing.retain(|(sound, _)| sound.state() != PlaybackState::Stopped);
    let room = ROOM_FOR_CUES - mixer.playing.iter().map(|(_, peak)| peak).sum::<f32>();
    let cues = Vec::from_iter(cues.iter().filter_map(|cue| Some((cue, sounds.0.get(&cue.sound)?))));
    let asked: f32 = cues.iter().map(|(cue, recipe)| cue.gain * recipe.volume).sum();
    // Some room is always left, so that the next turn is heard too.
    let scale = (LOUDEST_CUE * settings.effects as f32 / 100.0).min(0.75 * room / asked);
    if scale > 0.001 {
        for (cue, recipe) in cues.into_iter() {
            let sound = mixer.sound(&cue.sound, recipe, cue.gain * scale).panning(cue.pan * WIDEST_PAN);
            let played = mixer.manager.play(sound).ok();
            mixer.playing.extend(played.map(|sound| (sound, cue.gain * scale * recipe.volume)));
        }
    }
}
