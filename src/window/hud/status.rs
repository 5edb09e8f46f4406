//! The top of the side panel: the player or the sandbox, a replay's progress, and the aids.

use super::bench::bench;
use super::data::HudData;
use super::heatmap::heatmap;
use super::line::{Insert, Line};
use crate::dungeon::Terrain;
use crate::player::deeds::trade;
use crate::player::{Career, Mood, Sighting, career, sighting, stairs};
use crate::populate::{Edit, horde};
use crate::rules::Effect;
use crate::window::icons::Icon;
use crate::window::input::Command;
use crate::window::replay::Replay;
use crate::window::sandbox::Sandbox;
use crate::window::screen::Mode;
use crate::window::theme;
use crate::world::Effects;

pub(super) fn status(hud: &HudData) -> Vec<Line> {
    if let Some(attempt) = &hud.attempt {
        return super::puzzle::panel(hud, attempt);
    }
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
        Line::new(clock, theme::ACCENT)
            .tab(160.0)
            .then(format!("◀ {behind}   {ahead} ▶"), theme::DIM)
            .then(unwritten, theme::COOL),
        Line::dim("Brush ").then(brush_name(sandbox.brush.as_ref()), theme::TEXT).table(),
    ]
}

fn progress(hud: &HudData, replay: &Replay) -> Line {
    const WIDTH: usize = 30;
    let (now, length) = (replay.playback.now, replay.playback.length());
    let pace = if hud.autopilot.rolling { format!("{} a second", replay.speed()) } else { "paused".into() };
    let done = now * (WIDTH - 1) / length.max(1);
    let bar = Line::new(format!("{now} of {length}, {pace}\n{}●", "━".repeat(done)), theme::COOL);
    bar.then("─".repeat(WIDTH - 1 - done), theme::DIM).table()
}

fn player(hud: &HudData) -> Vec<Line> {
    let (game, rules) = (&hud.game, hud.game.view().rule_set());
    let (health, equipped) = (game.view().health(), game.view().equipped());
    let waves = horde::waves(game.view()).unwrap_or_default();
    let (run, mark) = (game.view(), |name| Icon::picture("marks", name));
    let hero = Line::default()
        .then_icon(Icon::hero(run))
        .then(format!("{}/{}", health.now, health.full), theme::TEXT);
    let fighting =
        Line::default().then_icon(mark("damage")).then(equipped.weapon(rules).damage, theme::TEXT).tab(62.0);
    let fighting =
        fighting.then_icon(mark("armour")).then(run.situation().protection(&run.me()), theme::TEXT).tab(22.0);
    let gold =
        fighting.then_icon(Icon::item(&rules[rules.game.currency.id])).then(trade::gold(run), theme::ACCENT);
    let place = match (hud.mode(), stairs::look(run)) {
        (Mode::Horde, _) => format!("Wave {}, {} points", waves.begun, waves.points()),
        _ if game.depth() == 0 => "The lesson".into(),
        (_, Some(look)) => format!("Depth {}, the {}", game.depth(), look.name),
        (_, None) => format!("Depth {}", game.depth()),
    };
    let mut lines = vec![
        hero.insert(Insert::Break).insert(Insert::Bar(health, 170.0)),
        gold,
        Line::dim(place).icon(mark("depth")),
    ];
    let Career { rung, daily, .. } = run.get::<Career>();
    if *rung > 0 {
        lines.push(Line::dim(format!("Rung {rung} of the ladder")).icon(mark("rung")));
    }
    if let Some(depths) = rules.game.daily.filter(|_| daily.is_some()) {
        lines.push(Line::dim(format!("Daily: get past depth {}", depths.most)).icon(mark("rung")));
    }
    if hud.mode() == Mode::Horde {
        let (alive, cost) = (run.monster_count(), hud.turn_time.as_secs_f64() * 1e3);
        lines.push(Line::plain(format!(
            "{alive} alive. Next wave in {}",
            waves.due.saturating_sub(game.turn())
        )));
        lines.push(Line::dim(format!("{cost:.2} ms a turn")).table());
    }
    let far_stairs =
        career::shrine(run).and_then(|shrine| stairs::exits(run).find(|(at, _)| at.steps_to(shrine) <= 1));
    let is_choice =
        stairs::exits(run).any(|(at, _)| career::shrine(run).is_some_and(|it| it.steps_to(at) > 1));
    if let Some(worth) = far_stairs.filter(|_| is_choice).and_then(|(at, _)| stairs::worth(run, at)) {
        let text =
            format!("The farther stairs have {worth}. {} shows the boons.", hud.bindings.key(Command::Wares));
        // In a fight the monsters need the room.
        lines.extend(
            sighting::sightings(run, false).iter().all(|it| it.is_ally).then(|| Line::new(text, theme::GOOD)),
        );
    } else if !career::boons_offered(run).is_empty() {
        lines.push(Line::new(hud.bindings.spell_out("A boon awaits: {Wares}"), theme::GOOD));
    }
    lines.extend(stairs::seal(run).map(|why| Line::new(why, theme::ACCENT)));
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
    if !hud.next.perils.is_empty() {
        lines.push(Line::new("A step there gets you hit.", theme::DANGER).icon(mark("peril")));
    }
    let shuts_stairs = run.is_kept_from_escaping()
        && stairs::seal(run).is_none()
        && run.ground().cells_of(Terrain::Stairs).next().is_some();
    let effects = run.effects().0.iter().filter(|(_, turns)| *turns < Effects::AS_GOOD_AS_FOR_EVER);
    let effects =
        effects.filter(|(effect, _)| *effect != Effect::HUNTED || !run.never_mends() || shuts_stairs);
    for &(effect, turns) in effects {
        let line = match effect {
            // A hunter keeps the time full, so it has begun to run down only if there is none.
            Effect::HUNTED
                if run.is_kept_from_escaping() && turns + 1 < rules.game.deterrents.hunted_for.0 =>
            {
                Line::new("The stairs open again in", theme::ACCENT)
            }
            Effect::HUNTED if run.is_kept_from_escaping() => {
                let is_after_player = |it: &&Sighting| sighting::stance(run, it) == Mood::Hostile;
                let seen = sighting::sightings(run, false);
                let hunter = seen
                    .iter()
                    .find(is_after_player)
                    .map_or("something".into(), |it| format!("the {}", it.guise.name));
                Line::new(format!("The stairs are shut while {hunter} hunts you"), theme::DANGER)
            }
            Effect::HUNTED => Line::new("Hunted: you do not heal", theme::DANGER),
            _ => Line::new(format!("You are {}", rules.effect_title(effect)), theme::COOL),
        };
        let is_running_down = effect != Effect::HUNTED || turns + 1 < rules.game.deterrents.hunted_for.0;
        let line = if is_running_down { line.insert(Insert::Break).then(turns, theme::DIM) } else { line };
        lines.push(rules.effect(effect).map(Icon::effect).into_iter().fold(line, Line::icon));
    }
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
            return hud.stats.aided.then(|| Line::dim("Practice: it earns nothing")).into_iter().collect();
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
        .table(),
    );
    lines
}
