//! Every place in the rules where outcomes stand, with who can be behind them and whom they can befall.

use std::collections::BTreeMap;

use crate::dungeon::Marker;
use crate::rules::{Effect, Outcome, Role, RuleSet, Selector, Trigger};

/// Which sorts of living creature may fill a part.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Who {
    pub player: bool,
    pub monster: bool,
}

impl Who {
    pub const NOBODY: Who = Who { player: false, monster: false };
    pub const PLAYER: Who = Who { player: true, monster: false };
    pub const MONSTER: Who = Who { player: false, monster: true };
    pub const ANYONE: Who = Who { player: true, monster: true };

    fn or(self, other: Who) -> Who {
        Who { player: self.player || other.player, monster: self.monster || other.monster }
    }

    fn and(self, other: Who) -> Who {
        Who { player: self.player && other.player, monster: self.monster && other.monster }
    }

    /// Those of these that `selector` could pick, if `user` is asking. Where it is not sure, it keeps them.
    pub fn picked_by(self, selector: &Selector, user: Who) -> Who {
        match selector {
            Selector::Player => self.and(Who::PLAYER),
            Selector::Me => self.and(user),
            Selector::Monster(_) | Selector::Wants(_) => self.and(Who::MONSTER),
            Selector::Foe | Selector::Friend if user == Who::PLAYER => self.and(Who::MONSTER),
            Selector::All(parts) => parts.iter().fold(self, |left, part| left.picked_by(part, user)),
            _ => self,
        }
    }
}

/// Who does an outcome, and whom it befalls.
#[derive(Clone, Copy)]
pub(super) struct Cast {
    pub user: Who,
    pub target: Who,
}

impl Cast {
    /// Calls `visit` for each of these outcomes, and for each inside them.
    pub fn walk(self, outcomes: &[Outcome], visit: &mut impl FnMut(&Outcome, Cast)) {
        let on = |target: Who| Cast { target, ..self };
        for outcome in outcomes {
            visit(outcome, self);
            match outcome {
                Outcome::To(..) if self.user == Who::NOBODY => {}
                Outcome::To(who, inner)
                | Outcome::Around(_, who, inner)
                | Outcome::Everyone(_, who, inner) => {
                    on(Who::ANYONE.picked_by(who, self.user)).walk(inner, visit);
                }
                Outcome::If(who, inner) => on(self.target.picked_by(who, self.user)).walk(inner, visit),
                Outcome::Chance(_, inner) => self.walk(inner, visit),
                Outcome::Beyond(_, inner) | Outcome::Ago(_, inner) => on(Who::ANYONE).walk(inner, visit),
                Outcome::Slam { on_wall, on_creature, .. } | Outcome::Dash { on_wall, on_creature, .. } => {
                    on(Who::ANYONE).walk(on_wall, visit);
                    on(Who::ANYONE).walk(on_creature, visit);
                }
                // The rest hold no others.
                _ => {}
            }
        }
    }
}

/// One list of outcomes.
pub(super) struct Site<'a> {
    /// The folder of the file that has it, and the name that the file declares.
    pub folder: &'static str,
    pub name: &'a str,
    /// The field that it stands under.
    pub field: &'static str,
    pub cast: Cast,
    pub outcomes: &'a [Outcome],
}

/// Who can come to be under each effect. One that nothing gives has no entry.
pub(super) type Bearers = BTreeMap<String, Who>;

pub(super) fn sites<'a>(rules: &'a RuleSet, bearers: &Bearers) -> Vec<Site<'a>> {
    let mut all = Vec::new();
    let mut add = |folder, name: &'a str, field, [user, target]: [Who; 2], outcomes: &'a [Outcome]| {
        all.push(Site { folder, name, field, cast: Cast { user, target }, outcomes });
    };
    for kind in &rules.kinds {
        let mut add =
            |field, target, outcomes| add("monsters", &kind.name, field, [Who::MONSTER, target], outcomes);
        add("on_hit", Who::ANYONE, &kind.on_hit);
        add("on_hurt", Who::MONSTER, &kind.on_hurt);
        add("on_death", Who::NOBODY, &kind.on_death);
        for ability in &kind.abilities {
            let may_miss = ability.missile || ability.radius.0 > 0 || ability.wind_up.0 > 0;
            let target =
                if may_miss { Who::ANYONE } else { Who::ANYONE.picked_by(&ability.who, Who::MONSTER) };
            add("outcomes", target, &ability.outcomes);
        }
        for exit in kind.own_states().iter().flat_map(|state| &state.exits) {
            add("then", Who::MONSTER, &exit.then);
        }
    }
    for effect in &rules.effects {
        // A level's legend can give anyone an effect that the rules give nobody.
        let bearer = bearers.get(effect.name.as_str()).copied().unwrap_or(Who::ANYONE);
        let mut add =
            |field, target, outcomes| add("effects", effect.name.as_str(), field, [bearer, target], outcomes);
        add("each_turn", bearer, &effect.each_turn);
        add("on_end", bearer, &effect.on_end);
        for (trigger, outcomes) in &effect.on.0 {
            let target = match trigger {
                Trigger::Hit | Trigger::Ambush | Trigger::Attack | Trigger::Throw(_) => Who::ANYONE,
                Trigger::Shove => Who::MONSTER,
                Trigger::Kill => Who::NOBODY,
                Trigger::Hurt | Trigger::Wait | Trigger::Arrival | Trigger::Stairs | Trigger::Boon => bearer,
            };
            add("on", target, outcomes);
        }
    }
    for item in &rules.items {
        add("items", &item.name, "consumed", [Who::ANYONE; 2], &item.consumed);
        add("items", &item.name, "on_hit", [Who::ANYONE; 2], &item.thrown.on_hit);
    }
    for terrain in &rules.terrains {
        let on_it = if terrain.obstacle { Who::NOBODY } else { Who::ANYONE };
        let mut add = |field, outcomes| add("terrain", &terrain.name, field, [Who::NOBODY, on_it], outcomes);
        add("on_enter", &terrain.on_enter);
        add("each_turn", &terrain.each_turn);
        for reaction in &terrain.reactions {
            add("reactions", &reaction.then);
        }
        for (_, outcomes) in &terrain.answers.0 {
            add("answers", outcomes);
        }
    }
    for layer in &rules.layers {
        add("layers", &layer.name, "each_turn", [Who::NOBODY, Who::ANYONE], &layer.each_turn);
        for reaction in &layer.reactions {
            add("layers", &layer.name, "reactions", [Who::NOBODY, Who::ANYONE], &reaction.then);
        }
    }
    add("", "horde", "each_wave", [Who::PLAYER; 2], &rules.horde.each_wave);
    all
}

pub(super) fn bearers(rules: &RuleSet) -> Bearers {
    let mut bearers = Bearers::new();
    for (effect, who) in from_the_start(rules) {
        give(&mut bearers, effect, who);
    }
    // An effect may grant another, so this goes round until it finds no more.
    loop {
        let before = bearers.clone();
        let is_live = |site: &Site| site.folder != "effects" || before.contains_key(site.name);
        for site in sites(rules, &before).into_iter().filter(is_live) {
            site.cast.walk(site.outcomes, &mut |outcome, cast| match outcome {
                Outcome::Grant(effect, _) | Outcome::Carry(effect, _) => {
                    give(&mut bearers, *effect, cast.target)
                }
                Outcome::Attach(effect, _) => give(&mut bearers, *effect, cast.user),
                Outcome::Spawn { under: Some((effect, _)), .. } => give(&mut bearers, *effect, Who::MONSTER),
                _ => {}
            });
        }
        if bearers == before {
            return bearers;
        }
    }
}

fn give(bearers: &mut Bearers, effect: Effect, who: Who) {
    if who != Who::NOBODY {
        let known = bearers.entry(effect.as_str().into()).or_default();
        *known = known.or(who);
    }
}

/// The effects that are had without any outcome giving them.
fn from_the_start(rules: &RuleSet) -> Vec<(Effect, Who)> {
    let (mut monsters, mut player) =
        (vec![rules.horde.monsters_are], vec![rules.horde.player_is, Effect::HUNTED]);
    monsters.extend([Effect::BUSY, Effect::BRACED, Effect::HARRIED, Effect::WISE]);
    monsters.extend(rules.kinds.iter().flat_map(|kind| &kind.under));
    monsters.extend(rules.looks.iter().filter_map(|look| Some(look.under?.0)));
    for plan in rules.depths.iter().flat_map(|depth| &depth.encounters) {
        monsters.extend(plan.guards.iter().chain(&plan.keepers));
    }
    player.extend(rules.callings.iter().flat_map(|calling| &calling.under));
    for effect in &rules.effects {
        match effect.role {
            Role::Boon => player.push(effect.name),
            Role::Temperament | Role::Rung => monsters.push(effect.name),
            Role::Plain => {}
        }
    }
    for (_, marker) in rules.pieces.iter().flat_map(|piece| &piece.variants).flat_map(|level| &level.markers)
    {
        match marker {
            Marker::Monster(_, placement) => {
                monsters.extend(placement.under.iter().map(|(effect, _)| *effect))
            }
            Marker::Player(placement) => player.extend(placement.under.iter().map(|(effect, _)| *effect)),
            _ => {}
        }
    }
    let monsters = monsters.into_iter().map(|effect| (effect, Who::MONSTER));
    monsters.chain(player.into_iter().map(|effect| (effect, Who::PLAYER))).collect()
}
