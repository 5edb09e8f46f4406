//! Printing what users wrote, so that a terminal shows it and does not obey it.

use std::fmt::Display;
use std::io::{self, Write};

/// The escapes are JSON's, so that a line of JSON stays one.
fn escaped(text: &str, kept: &[char]) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            _ if !letter.is_control() || kept.contains(&letter) => plain.push(letter),
            '\n' => plain += "\\n",
            _ => plain += &format!("\\u{:04x}", u32::from(letter)),
        }
    }
    plain
}

/// For a name or a message that must not pass for several lines of output.
pub(crate) fn one_line(text: impl Display) -> String {
    escaped(&text.to_string(), &[])
}

/// A line on standard error. If that is closed, there is nobody to tell.
pub(crate) fn tell(text: impl Display) {
    _ = writeln!(io::stderr(), "{}", one_line(text));
}

pub(crate) fn warn(text: impl Display) {
    tell(format_args!("warning: {text}"));
}

/// Passes on text with no control character but the line break. Each write must be whole characters.
pub(crate) struct Terminal<W> {
    pub inner: W,
    /// Whether to carry on unread if the reader goes, as a command must whose exit status is its answer.
    pub outlasts_reader: bool,
}

impl<W> Terminal<W> {
    fn excuse(&self, error: io::Error) -> io::Result<()> {
        if self.outlasts_reader && error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
    }
}

impl<W: Write> Write for Terminal<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let plain = escaped(&String::from_utf8_lossy(bytes), &['\n']);
        self.inner.write_all(plain.as_bytes()).or_else(|error| self.excuse(error)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush().or_else(|error| self.excuse(error))
    }
}
