//! What outlasts a run: the ladder, and the page of wins and feats.

use super::page::{MenuData, Page};
use crate::inspect::capitalised;
use crate::player::{Career, career};
use crate::rules::{Feat, RuleSet};
use crate::window::hud::{Insert, Line};
use crate::window::icons::Icon;
use crate::window::input::MenuItem;
use crate::window::theme;

/// The highest rung that this calling may take.
pub(super) fn top_rung(data: &MenuData, calling: &str) -> u32 {
    let top = data.setup.rules.0.ladder().count() as u32;
    data.records.highest_win(calling).map_or(0, |rung| rung.saturating_add(1)).min(top)
}

pub(super) fn ladder(data: &MenuData, calling: &str, seed: Option<u64>) -> Page {
    let (top, rules) = (top_rung(data, calling), &data.setup.rules.0);
    let sentences = rules.ladder().map(|rung| capitalised(&rung.description));
    let all = Vec::from_iter(["The ordinary game.".into()].into_iter().chain(sentences));
    // The highest comes first, so that Enter climbs.
    let lines = (0..=top).rev().map(|rung| {
        let start = MenuItem::StartAs { calling: calling.into(), rung, seed };
        let key = char::from_digit(rung, 36).unwrap_or(' ');
        Line::entry(key, format!("Rung {rung}"), start).tab(76.0).then(&all[rung as usize], theme::COOL)
    });
    let next = all.get(top as usize + 1).map(|rule| format!("Win on rung {top} to open the next: {rule}"));
    let footer = [Line::dim("Each rung keeps the rules of those below it.")];
    Page {
        width: 900.0,
        footer: footer.into_iter().chain(next.map(Line::dim)).collect(),
        ..Page::new(format!("The {calling}'s ladder"), lines)
    }
}

pub(super) fn briefing(data: &MenuData) -> Option<Page> {
    let (run, rules) = (data.game.view(), data.game.view().rule_set());
    let (Career { tempers, daily, rung, .. }, calling) = (run.get::<Career>(), career::calling(run)?);
    let (title, mut lines) = match daily.as_ref().zip(rules.game.daily) {
        Some((date, depths)) => {
            let goal = format!("Everyone has this dungeon today. Get past depth {} to win.", depths.most);
            (format!("The run of {date}"), vec![Line::plain(goal)])
        }
        None => {
            let in_force = rules.ladder().take(*rung as usize);
            let lines = in_force.map(|rule| Line::new(capitalised(&rule.description), theme::COOL));
            (format!("Rung {rung}"), lines.collect())
        }
    };
    lines.push(Line::rule());
    if let Some(temperament) =
        tempers.iter().find(|it| it.is_known).and_then(|temper| rules.effect(temper.effect))
    {
        let text = format!("Each of these is {}: {}", temperament.title(), temperament.description);
        let kinds = tempers.iter().filter_map(|temper| rules.kind_named(&temper.kind).ok());
        let faces = kinds.fold(Line::default(), |line, kind| line.then_icon(Icon::monster(&rules[kind])));
        lines.extend([Line::new(text, theme::STRANGE), faces, Line::rule()]);
    }
    let gift = calling.under.first().and_then(|&gift| rules.effect(gift)).map_or("", |it| &it.description);
    lines.push(Line::plain(format!("You are the {}: {gift}", calling.name)).icon(Icon::calling(calling)));
    for boon in run.effects().each(rules).filter(|effect| effect.is_boon()) {
        let text = format!("You have {}: {}", boon.title(), boon.description);
        lines.push(Line::new(text, theme::GOOD).icon(Icon::boon(boon)));
    }
    Some(Page { width: 680.0, ..Page::new(title, lines) })
}

/// Such as "Opens the piper."
pub(crate) fn reward(feat: &Feat, rules: &RuleSet) -> Option<String> {
    let is_this =
        |opener: &Option<String>| opener.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&feat.name));
    let callings =
        rules.callings.iter().filter(|it| is_this(&it.opened_by)).map(|it| format!("the {}", it.name));
    let boons = rules.effects.iter().filter(|it| is_this(&it.opened_by));
    let opened = Vec::from_iter(callings.chain(boons.map(|it| format!("the boon of {}", it.name.name()))));
    (!opened.is_empty()).then(|| format!("It opens {}.", opened.join(" and ")))
}

pub(super) fn feats(data: &MenuData, row: usize) -> Page {
    let (rules, records) = (&data.setup.rules.0, &data.records);
    let mut head = Vec::new();
    for calling in &rules.callings {
        let (runs, wins) = records.runs_and_wins(&calling.name);
        let feats = records.feats.iter().filter(|it| it.calling.as_ref() == Some(&calling.name)).count();
        let line = Line::plain(capitalised(&calling.name)).icon(Icon::calling(calling)).tab(150.0);
        let line = line.then(format!("won {wins} of {runs}"), theme::DIM).tab(150.0);
        let line = line.then(format!("rung {} open", top_rung(data, &calling.name)), theme::DIM).tab(150.0);
        head.push(line.then(format!("feats: {feats}"), theme::DIM));
    }
    head.push(Line::rule());
    let lines = rules.feats.iter().enumerate().map(|(place, feat)| {
        let doers = Vec::from_iter(records.feats.iter().filter(|it| it.name == feat.name));
        let colour = if doers.is_empty() { theme::DIM } else { theme::GOOD };
        let gift = if reward(feat, rules).is_some() { " *" } else { "" };
        let mut line = Line::new(capitalised(&feat.name), colour).then(gift, theme::ACCENT).tab(170.0);
        line = line.then(&feat.description, theme::TEXT).insert(Insert::Break);
        for doer in doers {
            let calling = doer.calling.as_ref().and_then(|name| rules.calling_named(name).ok());
            line = line.then_icon(calling.map_or_else(Icon::player, Icon::calling));
        }
        line.on_click(MenuItem::Select(place))
    });
    let gift = rules.feats.get(row).and_then(|feat| reward(feat, rules));
    let footer =
        gift.map_or_else(|| Line::dim("* opens a calling or a boon"), |it| Line::new(it, theme::ACCENT));
    let done = rules.feats.iter().filter(|feat| records.has_done(&feat.name)).count();
    let page = Page::new(format!("Wins and feats: {done} of {}", rules.feats.len()), lines);
    Page { head, footer: vec![footer], width: 960.0, is_read_only: true, ..page }
}
