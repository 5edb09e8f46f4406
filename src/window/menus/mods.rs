//! The page of mods, and the keys that put them in order.

use bevy::prelude::*;

use super::career::EARNS_NOTHING;
use super::page::{MenuData, Page};
use crate::player::Direction;
use crate::window::hud::{Insert, Line};
use crate::window::input::{Command, MenuItem};
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{Screen, ScreenStack};
use crate::window::storage::ModChange;
use crate::window::theme;

const MOST_FAULTS_SHOWN: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Respond, reorder.run_if(in_state(Screen::Mods)).in_set(InputPhase::ModeKeys));
}

fn reorder(mut commands: Claims<Command>, screens: Res<ScreenStack>, mut changes: MessageWriter<ModChange>) {
    commands.claim(|command| {
        let by = match command {
            Command::Move(Direction::West) => -1,
            Command::Move(Direction::East) => 1,
            _ => return false,
        };
        changes.write(ModChange::Move { row: screens.row(), by });
        true
    });
}

pub(super) fn list(data: &MenuData, row: usize) -> Page {
    let mods = &data.mods;
    let Some(folder) = mods.folder() else {
        return Page::new(
            "Mods",
            [Line::plain("The game was started with --assets, which takes the place of any mods.")],
        );
    };
    let mut lines = Vec::new();
    for (place, it) in mods.all.iter().enumerate() {
        let (status, colour) = match (it.is_on, &it.fault) {
            (true, Some(_)) => ("broken, and left out", theme::DANGER),
            (false, Some(_)) => ("broken", theme::DANGER),
            (true, None) => ("on", theme::GOOD),
            (false, None) => ("off", theme::DIM),
        };
        let tick = Line::new(if it.is_on { "■" } else { "□" }, theme::ACCENT).tab(24.0);
        let line = tick
            .then(format!("{:.50}", it.about.name), theme::TEXT)
            .insert(Insert::Break)
            .then(status, colour);
        lines.push(line.on_click(MenuItem::Mods(ModChange::Switch(place))));
    }
    let mut footer = Vec::new();
    match mods.all.get(row) {
        Some(chosen) => {
            let credit = chosen.about.version.iter().map(|it| format!("  Version {it:.20}."));
            let credit: String =
                credit.chain(chosen.about.author.iter().map(|it| format!("  By {it:.60}."))).collect();
            footer.push(
                Line::new(format!("{:.400}", chosen.about.description), theme::ACCENT)
                    .then(credit, theme::DIM),
            );
            let faults = chosen.fault.iter().flat_map(|error| &error.0).take(MOST_FAULTS_SHOWN);
            let within = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
            footer.extend(
                faults.map(|it| {
                    Line::new(format!("{:.300}", it.to_string().replace(&within, "")), theme::DANGER)
                }),
            );
            footer.extend(mods.clashes.iter().map(|clash| Line::new(clash, theme::COOL)));
            footer.push(Line::dim("Choose a mod to switch it on or off. Left and Right move it up and down, and a lower one wins."));
        }
        None => lines.push(Line::plain("You have no mods yet.")),
    }
    footer.push(Line::dim(format!("A mod is a folder or a zip in {}", folder.display())));
    if !mods.in_force.is_empty() {
        footer.push(Line::dim(EARNS_NOTHING));
    }
    Page { footer, width: 680.0, ..Page::new("Mods", lines) }
}
