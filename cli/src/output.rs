//! Standard output, standard error, and output files.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

use crate::replace::replace_file;
use crate::url::without_passwords;

#[derive(clap::Args)]
pub struct Style {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Style {
    /// Prints `report` as JSON, or else the lines that `for_people` gives.
    pub fn print<R: Serialize>(&self, report: &R, for_people: impl FnOnce(&R) -> Vec<String>) -> Result<()> {
        if self.json {
            return print_json(report);
        }
        print(|out| for_people(report).iter().try_for_each(|line| writeln!(out, "{}", inert(line))))
    }

    /// Reports a save that was written, after a line for each thing that was done to it.
    pub fn print_written(&self, path: &Path, bytes: &[u8], done: Vec<String>) -> Result<()> {
        let file = path.display().to_string();
        self.print(&json!({ "file": file, "bytes": bytes.len(), "done": done }), |_| {
            done.iter().cloned().chain([format!("{file}: {}", counted(bytes.len(), "byte"))]).collect()
        })
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// A reader that has seen enough, such as `head`, is no failure.
fn print(write: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn warn(message: impl Display) {
    complain("warning", &message.to_string());
}

pub fn error(error: &anyhow::Error) {
    complain("error", &format!("{error:#}"));
}

fn complain(severity: &str, message: &str) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{severity}: {}", inert(&without_passwords(message)));
}

/// Spells out control characters, so that a name in a stranger's save cannot drive the terminal.
fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A line for each fact, after its label.
pub fn labelled(facts: Vec<(&str, String)>) -> Vec<String> {
    facts.into_iter().map(|(label, fact)| format!("{label:<14}{fact}")).collect()
}

/// "1 floor", "2 floors".
pub fn counted(count: impl TryInto<u64> + Display + Copy, noun: &str) -> String {
    format!("{count} {noun}{}", if matches!(count.try_into(), Ok(1)) { "" } else { "s" })
}

/// Seconds since 1970, as a date and a time in UTC.
pub fn time(seconds: i64) -> String {
    jiff::Timestamp::from_second(seconds).map_or(seconds.to_string(), |time| time.to_string())
}

/// A release is shown as text, because many JSON readers round numbers above 2^53.
pub fn release_name(release: u64) -> String {
    format!("{release:#018x}")
}

/// Replaces `path` in one step. It may be none of `inputs`, nor a device or a folder.
pub fn write_file<'a>(path: &Path, bytes: &[u8], inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    if let Ok(target) = fs::canonicalize(path) {
        ensure!(target.is_file(), "cannot write {}: it is not a regular file", path.display());
        let is_input =
            inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target));
        ensure!(!is_input, "{} is also an input; write to another file", path.display());
    }
    replace_file(path, bytes).with_context(|| format!("cannot write {path:?}"))
}
