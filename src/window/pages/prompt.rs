//! The strip under the level: the last few messages, and the question being asked.

use super::line::Line;
use crate::window::control::{Choice, Command};
use crate::window::screen::{Purpose, Push, Screen};
use crate::window::{Session, theme};

const ROWS: usize = 6;

pub(super) fn lines(session: &Session) -> Vec<Line> {
    let question = question(session);
    let entries = session.tally.log.last(ROWS - usize::from(question.is_some()));
    let lines = entries.iter().map(|entry| {
        let fresh = entry.turn == session.game.turn();
        Line::new(entry.text(), if fresh { theme::tone(entry.message.tone) } else { theme::DIM })
    });
    lines.chain(question).collect()
}

fn question(session: &Session) -> Option<Line> {
    let (confirm, next) = (session.bindings.key(Command::Confirm), session.bindings.key(Command::NextTarget));
    let ask =
        |what: &str, how: String| Some(Line::new(format!("{what} "), theme::COOL).then(how, theme::TEXT));
    let aim = |verb: &str| {
        format!("Move or point to aim. {confirm} or a click {verb}, {next} next target, Escape cancels.")
    };
    match session.screen() {
        Screen::Aim(Purpose::Look, _) if session.sandbox().is_some_and(|it| it.brush.is_some()) => {
            ask("Painting.", format!("Move the cursor. {confirm} paints, Escape ends."))
        }
        Screen::Play if let Some(sandbox) = session.sandbox() => {
            Some(Line::new(&sandbox.caption, theme::COOL))
        }
        Screen::Aim(Purpose::Look, _) => ask(
            "Looking.",
            format!("Move the cursor. {next} next monster, {confirm} travels there, Escape ends."),
        ),
        Screen::Aim(Purpose::Throw(item), _) => ask(&format!("Throw {item}."), aim("throws")),
        Screen::Aim(Purpose::Shoot, _) => ask("Shoot.", aim("shoots")),
        Screen::WhichWay(Push::Monster) => {
            ask("Shove which way?", "Press a direction. Escape cancels.".into())
        }
        Screen::WhichWay(Push::Door) => ask("Close which door?", "Press a direction. Escape cancels.".into()),
        Screen::Ask(_, peril) => {
            let line = Line::new(format!("{peril} Really step there? "), theme::DANGER);
            Some(
                line.then(format!("{confirm} steps. Any other key does not."), theme::TEXT)
                    .choosing(Choice::Obey(Command::Confirm)),
            )
        }
        _ => None,
    }
}
