//! Starting a run or a horde, and leaving for the title or the desktop.

use bevy::prelude::*;

use crate::game::Game;
use crate::inspect::Tone;
use crate::populate::{Setup, freshest_seed};
use crate::window::input::{Bindings, MenuItem};
use crate::window::run::{GameSwitch, NewGameSetup, TurnShown, random_seed, scenery, today};
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};
use crate::window::screen::{Mode, Screen, ScreenStack};
use crate::window::storage::{FileFault, FindSaves, Records, Saver};
use crate::workbench::walled_in;

/// A new run takes, of this many random seeds, the one that begins least like the last few runs.
const SEEDS_TRIED: usize = 24;
const RUNS_REMEMBERED: usize = 3;

const HORDE_ADVICE: &str = "They come in waves, and each wave brings you more to throw. Every death scores: burn them, bait them, and set them on each other. {ZoomOut} shows the field.";

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<ShowTitle>();
    app.add_systems(Respond, leave.in_set(InputPhase::Choose));
    app.add_systems(
        Respond,
        (start_game, show_title.run_if(on_message::<ShowTitle>)).in_set(InputPhase::Begin),
    );
}

#[derive(Message)]
struct ShowTitle;

fn start_game(
    mut chosen: MessageReader<MenuItem>,
    setup: Res<NewGameSetup>,
    bindings: Res<Bindings>,
    mut records: ResMut<Records>,
    mut switch: GameSwitch,
    mut fault: ResMut<FileFault>,
    mut shown: MessageWriter<TurnShown>,
) {
    match chosen.read().last() {
        Some(MenuItem::Daily) => {
            let Ok(daily) = Setup::daily(&setup.rules, today()) else { return };
            match Game::new(&setup.rules, daily) {
                Ok(game) => switch.begin(game, Mode::Run),
                Err(error) => return fault.level = Some(error),
            }
            switch.stats.aided = setup.own_rules;
            switch.screens.open(Screen::Briefing);
        }
        Some(item @ (MenuItem::Start(seed) | MenuItem::StartAs { seed, .. })) => {
            let is_random = seed.is_none() && setup.level.is_none();
            let seed = seed.unwrap_or_else(|| fresh_seed(&setup, &records));
            let usual = Setup::usual(&setup.rules, seed, setup.level.clone());
            let chosen = match item {
                MenuItem::StartAs { calling, rung, .. } => usual
                    .calling(calling)
                    .rung(*rung)
                    .feats(records.feats_done())
                    .lesson(!records.has_learnt()),
                _ => usual,
            };
            match Game::new(&setup.rules, chosen) {
                Ok(game) => switch.begin(game, Mode::Run),
                Err(error) => return fault.level = Some(error),
            }
            switch.stats.aided = setup.own_rules || setup.level.is_some();
            if is_random && let Err(error) = records.begin(seed) {
                switch.say(format!("The records cannot be written: {error}"), Tone::Danger);
            }
            if matches!(item, MenuItem::StartAs { rung: 1.., .. }) && switch.game.depth() > 0 {
                switch.screens.open(Screen::Briefing);
            }
            let caption =
                setup.level.as_ref().map(|level| level.caption()).filter(|caption| !caption.is_empty());
            switch.say(caption.unwrap_or("The prize lies at the bottom. Down you go."), Tone::Notice);
            let walled_in = setup.level.as_ref().and_then(|level| walled_in(level, &setup.rules));
            if let Some(warning) = walled_in {
                switch.say(warning, Tone::Notice);
            }
        }
        Some(MenuItem::Horde) => {
            switch.begin(Game::horde(&setup.rules, random_seed()), Mode::Horde);
            switch.stats.aided = setup.own_rules;
            switch.say(bindings.spell_out(HORDE_ADVICE), Tone::Hint);
        }
        _ => return,
    }
    shown.write(TurnShown);
}

fn fresh_seed(setup: &NewGameSetup, records: &Records) -> u64 {
    let candidates = [(); SEEDS_TRIED].map(|()| random_seed());
    let played = &records.seeds[records.seeds.len().saturating_sub(RUNS_REMEMBERED)..];
    freshest_seed(&setup.rules, &candidates, played).unwrap_or(candidates[0])
}

fn leave(
    mut chosen: MessageReader<MenuItem>,
    mut saver: Saver,
    mut screens: ResMut<ScreenStack>,
    mut title: MessageWriter<ShowTitle>,
    mut exit: MessageWriter<AppExit>,
) {
    match chosen.read().last() {
        // A run that cannot be saved stays on screen, with the reason.
        Some(MenuItem::ToTitle | MenuItem::Quit) if !saver.save() => screens.close_all(),
        Some(MenuItem::ToTitle) => _ = title.write(ShowTitle),
        Some(MenuItem::Quit) => _ = exit.write(AppExit::Success),
        _ => {}
    }
}

fn show_title(setup: Res<NewGameSetup>, mut switch: GameSwitch, mut find: MessageWriter<FindSaves>) {
    match scenery(&setup.rules, random_seed(), None) {
        Ok(scenery) => switch.begin(scenery, Mode::Title),
        Err(_) => switch.enter(Mode::Title),
    }
    find.write(FindSaves);
}
