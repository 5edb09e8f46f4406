//! A moment of a run as a level file.

use crate::dungeon::{Level, Marker, Placement, Span, Terrain};
use crate::field::Cell;
use crate::player::RunView;
use crate::rules::{Effect, RuleSet};
use crate::snapshot::{SavedMonster, Snapshot};
use crate::world::{Carried, Effects, Pack};

/// It keeps what a header can say. What monsters have noted is not in it, and a hoard lies loose.
/// `script` is more lines for the header.
pub(crate) fn to_level_file(run: &RunView, caption: &str, script: &str) -> String {
    let (rules, mut now) = (run.rule_set(), Snapshot::of(run));
    // Of two things worn in one place, a level's player puts on the later.
    now.player.carried.0.sort_by_key(|stack| now.equipped.0.contains(&stack.item));
    let health = Some(now.player.health.now.max(1)).filter(|&health| health != rules.game.player.health.0);
    let player = Placement {
        health,
        carries: Some(named(&now.player.carried, rules)),
        under: lasting(&now.player.effects),
        ..Placement::default()
    };

    let mut markers = Vec::new();
    markers.extend(run.has_player().then_some((now.player.at.0, Marker::Player(player.into()))));
    markers.extend(now.monsters.iter().filter_map(|it| Some((it.creature.at.0, marker(it, &now, rules)?))));
    for &cell in now.floor.0.keys() {
        let stacks = now.floor.at(cell).map(|stack| (stack.item, stack.count)).collect();
        let items = named(&stacks, rules).into_iter();
        markers.extend(items.map(|(name, count)| (cell, Marker::Item(name, Some(count)))));
    }
    let bare =
        |cell: Cell| now.ground.at(cell) == Terrain::Floor && markers.iter().all(|(at, _)| *at != cell);
    let hints = now.hints.0.iter().filter(|hint| bare(hint.at));
    let hints: Vec<_> = hints.map(|hint| (hint.at, Marker::Hint(hint.text.clone()))).collect();
    markers.extend(hints);
    markers.extend(
        now.layers
            .entries()
            .map(|(layer, cell, amount)| (cell, Marker::Layer(rules[layer].name.clone(), amount))),
    );
    markers.sort_by_key(|(cell, _)| *cell);

    let usual_glyph = |marker: &Marker| match marker {
        Marker::Monster(name, _) => rules.kind_named(name).ok().map(|kind| rules[kind].glyph),
        Marker::Item(name, _) => rules.item_named(name).ok().map(|item| rules[item].glyph),
        Marker::Player(_) => Some('@'),
        Marker::Hint(_) | Marker::Prize | Marker::Glyph(_) | Marker::Layer(..) => None,
    };
    let ground = now.ground.clone();
    let declared = |cell: Cell| {
        let terrain = &rules[ground.id(cell)];
        ground.id(cell).builtin().is_none().then_some((terrain.name.as_str(), terrain.glyph))
    };
    Level {
        caption: caption.into(),
        look: now.look,
        dark: now.layers.dark,
        spectator: !run.has_player(),
        noises: now.noises.iter().map(|noise| (noise.at, noise.loudness)).collect(),
        ground: now.ground,
        markers,
        ..Level::default()
    }
    .to_text(script, usual_glyph, declared)
}

fn lasting(effects: &Effects) -> Vec<(Effect, u32)> {
    effects.0.iter().map(|&(effect, turns)| (effect, turns.clamp(1, Span::LIMIT))).collect()
}

fn named(carried: &Carried, rules: &RuleSet) -> Vec<(String, u32)> {
    carried.0.iter().map(|stack| (rules[stack.item].name.clone(), stack.count)).collect()
}

fn marker(
    SavedMonster { creature, pack, mind, .. }: &SavedMonster,
    now: &Snapshot,
    rules: &RuleSet,
) -> Option<Marker> {
    let kind = &rules[creature.who.kind?];
    let open = |cell: &Cell| now.ground.at(*cell) != Terrain::Wall;
    let hunger = (i64::from(now.clock.turn) - creature.memory.ate_on).clamp(0, Span::LIMIT.into()) as u32;
    let placement = Placement {
        hunger: (hunger != kind.hunger).then_some(hunger),
        health: creature.health.is_hurt().then_some(creature.health.now),
        carries: (creature.carried != kind.carries.iter().copied().collect())
            .then(|| named(&creature.carried, rules)),
        state: (mind.state != kind.start).then(|| kind.state(mind.state).name.clone()),
        pack: match *pack {
            Pack::Leads => Some(creature.who.id.0.to_string()),
            Pack::Follows(leader) => Some(leader.0.to_string()),
            Pack::Alone | Pack::Broken => None,
        },
        leader: *pack == Pack::Leads,
        lair: Some(creature.memory.lair).filter(|lair| *lair != creature.at.0).filter(open),
        last_seen: creature.memory.last_seen.filter(open),
        route: creature.notes.route.iter().copied().filter(open).collect(),
        side: creature.memory.side.map(|side| rules.sides.name(side).into()),
        under: lasting(&creature.effects),
    };
    Some(Marker::Monster(kind.name.clone(), placement.into()))
}
