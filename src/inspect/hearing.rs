//! What the player hears of a turn. It carries by walking distance, as noise does for monsters.

use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Scan};
use crate::player::{Mood, RunView, sighting};
use crate::rules::ItemId;
use crate::world::{Cause, Event, Happening, Identity};

/// In steps.
const EARSHOT: u32 = 18;

pub(crate) struct Heard {
    /// Of the sounds that it could be, the most particular first.
    pub names: Vec<String>,
    pub at: Cell,
    /// From 1 in the player's cell, down towards 0 at the edge of earshot.
    pub nearness: f32,
}

/// Nearest first.
pub(crate) fn heard(run: &RunView) -> Vec<Heard> {
    let (rules, ear) = (run.rule_set(), run.player_at());
    let area = Area::around(ear, EARSHOT).intersection(run.area());
    let air = Grid::over(area, Moves::Eight, |cell| rules[rules.game.sound.id].tile(run.ground().id(cell)));
    let mut walk = Field::new();
    walk.fill_with(&air, [Goal::at(ear)], Scan::new().range(Distance::steps(EARSHOT as i32 - 1)));
    let nearness = |at: Cell| Some(1.0 - walk.get(at)?.to_steps() as f32 / EARSHOT as f32);

    let events = run.events().iter().filter_map(|event| Some((nearness(event.at)?, event)));
    let events = events.flat_map(|(nearness, event)| {
        sounds_of(event, run).into_iter().map(move |names| Heard { names, at: event.at, nearness })
    });
    let layers = rules.layers().filter(|(_, layer)| layer.glyph.is_some()).filter_map(|(id, layer)| {
        let at = run.layers().thick_cells(id, rules).filter_map(|at| Some((walk.get(at)?, at))).min()?.1;
        Some(Heard { names: vec![format!("layer/{}", layer.name)], at, nearness: nearness(at)? })
    });
    let mut heard: Vec<Heard> = events.chain(layers).collect();
    heard.sort_by(|a, b| b.nearness.total_cmp(&a.nearness));
    heard
}

fn sounds_of(event: &Event, run: &RunView) -> Vec<Vec<String>> {
    let rules = run.rule_set();
    let plain = |name: &str| vec![name.to_owned()];
    let item = |item: ItemId, otherwise: &str| vec![format!("item/{}", rules[item].name), otherwise.into()];
    let voice = |who: Identity| {
        let kind = who.kind.map(|kind| &rules[kind]);
        let names =
            kind.map(|it| [format!("monster/{}", it.name), format!("side/{}", rules.sides.name(it.side))]);
        Vec::from_iter(names.into_iter().flatten())
    };
    let is_player = event.who == Identity::PLAYER;
    match event.what {
        Happening::Suffered { damage: 0, cause: Cause::Blow(_) | Cause::Missile(_), .. } => {
            vec![plain("parry")]
        }
        Happening::Suffered { damage: 1.., .. } if is_player => vec![plain("hurt")],
        Happening::Suffered { cause: Cause::Blow(_) | Cause::Missile(_), .. } => vec![plain("blow")],
        Happening::Died(_) => vec![plain("death"), voice(event.who)],
        Happening::Loosed { item: Some(thrown), .. } => vec![item(thrown, "throw")],
        Happening::Loosed { .. } => vec![plain("throw")],
        Happening::Took(stack)
        | Happening::Dropped(stack)
        | Happening::Stashed(stack)
        | Happening::Stole(stack)
        | Happening::Robbed(stack, _) => vec![item(stack.item, "handle")],
        Happening::Counting(counted) => vec![item(counted, "handle")],
        Happening::Equipped(..) => vec![plain("handle")],
        Happening::Bought(_) | Happening::Sold(..) => vec![item(rules.game.currency.id, "handle")],
        Happening::Consumed(_) => vec![plain("consume")],
        Happening::Shoved(_) | Happening::Slammed(_) => vec![plain("shove")],
        Happening::Opened | Happening::Closed => vec![plain("door")],
        Happening::Broke => vec![plain("smash")],
        Happening::Called => vec![plain("call"), voice(event.who)],
        Happening::WindsUp(_) => vec![plain("wind up"), voice(event.who)],
        Happening::Entered(_)
            if sighting::sighting(run, event.who.id)
                .is_some_and(|it| sighting::stance(run, &it) == Mood::Hostile) =>
        {
            vec![voice(event.who)]
        }
        Happening::Changed(terrain) => vec![vec![format!("terrain/{}", rules[terrain].name)]],
        Happening::Fell => vec![plain("fall")],
        Happening::Arrived { .. } => vec![plain("stairs")],
        Happening::Chose(_) | Happening::Learnt(_) => vec![plain("boon")],
        Happening::Wave(_) => vec![plain("wave")],
        _ => Vec::new(),
    }
}
