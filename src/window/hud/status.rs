//! The top of the side panel: the player or the sandbox, a replay's progress, and the aids.

use super::bench::bench;
use super::data::HudData;
use super::heatmap::heatmap;
use super::line::Line;
use crate::player::deeds::trade;
use crate::player::{career, stairs};
use crate::populate::{Edit, horde};
use crate::window::input::Command;
use crate::window::replay::Replay;
use crate::window::sandbox::Sandbox;
use crate::window::screen::Mode;
use crate::window::sprites::Icon;
use crate::window::theme;
use crate::world::Effects;

pub(super) fn status(hud: &HudData) -> Vec<Line> {
    let progress = hud.replay().map(|replay| progress(hud, replay));
    let main = hud.sandbox().map_or_else(|| player(hud), |it| sandbox(hud, it));
    progress.into_iter().chain(main).chain(bench(hud).unwrap_or_else(|| aids(hud))).collect()
}

pub(crate) fn brush_name(brush: Option<&Edit>) -> String {
    match brush {
        None => "none: pick monsters, drag the player".into(),
        Some(Edit::MovePlayer) => "place the player".into(),
        Some(Edit::Spectate) => "take the player away".into(),
        Some(Edit::Force(_)) => "force a state".into(),
        Some(Edit::Wound) => "wound a monster".into(),
        Some(Edit::Erase) => "erase a monster or items".into(),
        Some(Edit::Paint(name) | Edit::Layer(name)) => name.replace('_', " "),
        Some(Edit::Item(name) | Edit::Monster(name)) => name.clone(),
    }
}

fn sandbox(hud: &HudData, sandbox: &Sandbox) -> Vec<Line> {
    let (behind, ahead) = sandbox.timeline.extent();
    let clock =
        format!("Turn {}, {}", hud.game.turn(), if hud.autopilot.rolling { "playing" } else { "paused" });
    let unwritten = match hud.tuning.tweaks.len() {
        0 => String::new(),
        count => format!("  {count} unwritten"),
    };
    vec![
        Line::new(format!("{clock:<19}"), theme::ACCENT)
            .then(format!("◀ {behind}   {ahead} ▶"), theme::DIM)
            .then(unwritten, theme::COOL),
        Line::dim("Brush ").then(brush_name(sandbox.brush.as_ref()), theme::TEXT).small(),
    ]
}

fn progress(hud: &HudData, replay: &Replay) -> Line {
    const WIDTH: usize = 30;
    let (now, length) = (replay.playback.now, replay.playback.length());
    let pace = if hud.autopilot.rolling { format!("{} a second", replay.speed()) } else { "paused".into() };
    let done = now * (WIDTH - 1) / length.max(1);
    let bar = Line::new(format!("{now} of {length}, {pace}\n{}●", "━".repeat(done)), theme::COOL);
    bar.then("─".repeat(WIDTH - 1 - done), theme::DIM)
}

fn player(hud: &HudData) -> Vec<Line> {
    let (game, rules) = (&hud.game, hud.game.view().rule_set());
    let (health, equipped) = (game.view().health(), game.view().equipped());
    let waves = horde::waves(game.view()).unwrap_or_default();
    let mut lines = vec![
        match hud.mode() {
            Mode::Horde => Line::new(format!("{:<12}", format!("Wave {}", waves.begun)), theme::TEXT)
                .then(format!("{} points", waves.points()), theme::ACCENT),
            _ => Line::new(format!("{:<17}", format!("{} gold", trade::gold(game.view()))), theme::ACCENT)
                .then(
                    if game.depth() == 0 { "Lesson".into() } else { format!("Depth {}", game.depth()) },
                    theme::TEXT,
                )
                .icon(Icon::item(&rules[rules.game.currency.id])),
        },
        Line::plain(format!("{:<8}", format!("{}/{}", health.now, health.full)))
            .health_bar(health, 19)
            .icon(Icon::hero(game.view())),
        Line::dim(format!(
            "Damage {}  Armour {}",
            equipped.weapon(rules).damage,
            game.view().situation().protection(&game.view().me())
        )),
        Line::dim(format!("Turn {}  Seed {}", game.turn(), hud.game.view().seed())),
    ];
    let run = game.view();
    if hud.mode() == Mode::Horde {
        let (alive, cost) = (run.monster_count(), hud.turn_time.as_secs_f64() * 1e3);
        lines.push(Line::plain(format!(
            "{alive} alive. Next wave in {}",
            waves.due.saturating_sub(game.turn())
        )));
        lines.push(Line::dim(format!("{cost:.2} ms a turn")).small());
    }
    let far_stairs =
        career::shrine(run).and_then(|shrine| stairs::exits(run).find(|(at, _)| at.steps_to(shrine) <= 1));
    if let Some(worth) = far_stairs.and_then(|(at, _)| stairs::worth(run, at)) {
        let text =
            format!("By the farther stairs: {worth}. {} shows its boons.", hud.bindings.key(Command::Wares));
        lines.push(Line::new(text, theme::GOOD).small());
    } else if !career::boons_offered(run).is_empty() {
        lines.push(Line::new(hud.bindings.spell_out("A boon awaits: {Wares}"), theme::GOOD));
    }
    lines.extend(stairs::seal(run).map(|why| Line::new(why, theme::ACCENT).small()));
    let damage = hud.next.toll;
    if damage.most > 0 {
        let warning = if damage.least >= health.now {
            format!("Stay, and {damage} will kill you!")
        } else if damage.most >= health.now {
            format!("Stay, and {damage} may kill you!")
        } else {
            format!("Stay, and you take {damage}.")
        };
        lines.push(Line::new(warning, theme::DANGER));
    }
    let effects = run.effects().0.iter().filter(|(_, turns)| *turns < Effects::AS_GOOD_AS_FOR_EVER);
    let effects = effects.filter(|(effect, _)| {
        *effect != crate::rules::Effect::HUNTED || !run.never_mends() || run.is_kept_from_escaping()
    });
    lines.extend(effects.map(|&(effect, turns)| match effect {
        crate::rules::Effect::HUNTED if run.is_kept_from_escaping() => {
            Line::new(format!("Hunted: stairs shut ({turns})"), theme::DANGER)
        }
        crate::rules::Effect::HUNTED => Line::new("Hunted: you do not heal", theme::DANGER),
        _ => Line::new(format!("You are {} ({turns})", rules.effect_title(effect)), theme::COOL),
    }));
    let corroded = run
        .equipped()
        .0
        .iter()
        .map(|&item| (item, run.me().notes.corrosion_of(item)))
        .filter(|&(_, lost)| lost > 0);
    lines.extend(corroded.map(|(item, lost)| {
        Line::new(format!("Corroded {}: -{lost}", run.rule_set()[item].name), theme::DANGER)
    }));
    lines
}

fn aids(hud: &HudData) -> Vec<Line> {
    let on = [("reveal", hud.aids.revealed), ("heatmap", hud.aids.heatmap.is_some())];
    let on: Vec<&str> = on.into_iter().filter(|aid| aid.1).map(|aid| aid.0).collect();
    let mut lines = match hud.mode() {
        Mode::Run if on.is_empty() => {
            return hud
                .stats
                .aided
                .then(|| Line::dim("This run is marked as aided.").small())
                .into_iter()
                .collect();
        }
        Mode::Horde | Mode::Replay if hud.aids.heatmap.is_none() => return Vec::new(),
        Mode::Run => vec![Line::new(format!("Aids: {}", on.join(", ")), theme::COOL)],
        _ => Vec::new(),
    };
    if hud.aids.heatmap.is_some() {
        lines.extend(heatmap(hud));
    }
    let rebuilt = hud.game.view().rebuilt_maps();
    lines.push(
        Line::dim(match rebuilt.len() {
            0 => "Rebuilt this turn: nothing".into(),
            1..=6 => format!("Rebuilt this turn: {}", rebuilt.join(", ")),
            count => format!("Rebuilt this turn: {} and {} more", rebuilt[..5].join(", "), count - 5),
        })
        .small(),
    );
    lines
}
