//! One line of an override file. The findings are printed in the same form, ready to be copied.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tilevault::Doubt;

use super::plane::Offset;
use crate::import::model::FLIP_BITS;

/// Names are the old release's, except in `to`. `None` is written `-` in `to` and `*` in `floor`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Statement {
    Floor { from: String, to: Option<String> },
    Layer { floor: String, from: String, to: Option<String> },
    Move { floor: String, from: i32, to: i32 },
    Offset { floor: String, by: Option<Offset>, layer: Option<String> },
    Tileset { floor: Option<String>, from: String, to: Option<String> },
    Tiles { floor: Option<String>, first: u32, last: u32, to: Option<u32> },
    Object { from: String, to: Option<String> },
}

const FORMS: [&str; 7] = [
    "floor OLD NEW",
    "layer FLOOR OLD NEW",
    "move FLOOR OLD_Z NEW_Z",
    "offset FLOOR X,Y [LAYER]",
    "tileset FLOOR OLD NEW",
    "tiles FLOOR FIRST[-LAST] NEW_FIRST",
    "object OLD_KEY NEW_KEY",
];

/// Each statement with its line number.
pub fn parse_lines(text: &str) -> Result<Vec<(usize, Statement)>> {
    let mut statements = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let words = shlex::split(line).with_context(|| format!("line {number}: a quote is not closed"))?;
        if !words.is_empty() {
            statements.push((number, Statement::parse(&words).with_context(|| format!("line {number}"))?));
        }
    }
    Ok(statements)
}

impl Statement {
    fn parse(words: &[String]) -> Result<Self> {
        let keyword = words[0].to_lowercase();
        let unless = |word: &String, blank: &str| (word != blank).then(|| word.clone());
        Ok(match (keyword.as_str(), &words[1..]) {
            ("floor", [from, to]) => Self::Floor { from: from.clone(), to: unless(to, "-") },
            ("object", [from, to]) => Self::Object { from: from.clone(), to: unless(to, "-") },
            ("layer", [floor, from, to]) => {
                Self::Layer { floor: floor.clone(), from: from.clone(), to: unless(to, "-") }
            }
            ("move", [floor, from, to]) => {
                Self::Move { floor: floor.clone(), from: number(from)?, to: number(to)? }
            }
            ("offset", [floor, by, layer @ ..]) if layer.len() <= 1 && (by == "-" || by.contains(',')) => {
                let by = by.split_once(',').map(|(x, y)| anyhow::Ok((number(x)?, number(y)?))).transpose()?;
                Self::Offset { floor: floor.clone(), by, layer: layer.first().cloned() }
            }
            ("tileset", [floor, from, to]) => {
                Self::Tileset { floor: unless(floor, "*"), from: from.clone(), to: unless(to, "-") }
            }
            ("tiles", [floor, range, to]) => {
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let (first, last): (u32, u32) = (number(first)?, number(last)?);
                let to = unless(to, "-").map(|to| number::<u32>(&to)).transpose()?;
                ensure!(first <= last, "the range {range} runs backwards");
                let fits = |start: u32| start > 0 && start.saturating_add(last - first) <= !FLIP_BITS;
                ensure!(fits(first) && to.is_none_or(fits), "tile ids run from 1 to {}", !FLIP_BITS);
                Self::Tiles { floor: unless(floor, "*"), first, last, to }
            }
            _ => match FORMS.iter().find(|form| form.split(' ').next() == Some(&keyword)) {
                Some(form) => bail!("write `{form}`, with quotes around a name that has spaces"),
                None => {
                    bail!("{keyword:?} is not one of floor, layer, move, offset, tileset, tiles and object")
                }
            },
        })
    }
}

impl Statement {
    /// The statement as a guess, which concerns the saves with edits to what it names.
    pub fn doubt(&self) -> Doubt {
        let mut doubt = Doubt::default();
        let (floor, layer) = match self {
            Self::Floor { from: floor, .. } | Self::Move { floor, .. } => (Some(floor), None),
            Self::Layer { floor, from, .. } => (Some(floor), Some(from)),
            Self::Offset { floor, layer, .. } => (Some(floor), layer.as_ref()),
            Self::Tileset { floor, .. } | Self::Tiles { floor, .. } => (floor.as_ref(), None),
            Self::Object { from, .. } => {
                doubt.key = Some(from.as_str().into());
                (None, None)
            }
        };
        doubt.floor = floor.map(|id| id.as_str().into());
        doubt.layer = layer.map(|name| name.as_str().into());
        doubt.text = self.to_string();
        doubt
    }
}

fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| anyhow!("{word:?} is not a whole number in range"))
}

impl fmt::Display for Statement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let word = |name: &String| shlex::try_quote(name).unwrap_or_default().into_owned();
        let target = |name: &Option<String>| name.as_ref().map_or("-".into(), word);
        let scope = |name: &Option<String>| name.as_ref().map_or("*".into(), word);
        match self {
            Self::Floor { from, to } => write!(out, "floor {} {}", word(from), target(to)),
            Self::Object { from, to } => write!(out, "object {} {}", word(from), target(to)),
            Self::Layer { floor, from, to } => {
                write!(out, "layer {} {} {}", word(floor), word(from), target(to))
            }
            Self::Move { floor, from, to } => write!(out, "move {} {from} {to}", word(floor)),
            Self::Offset { floor, by, layer } => {
                write!(out, "offset {} {}", word(floor), by.map_or("-".into(), |(x, y)| format!("{x},{y}")))?;
                layer.iter().try_for_each(|layer| write!(out, " {}", word(layer)))
            }
            Self::Tileset { floor, from, to } => {
                write!(out, "tileset {} {} {}", scope(floor), word(from), target(to))
            }
            Self::Tiles { floor, first, last, to } => {
                write!(
                    out,
                    "tiles {} {first}-{last} {}",
                    scope(floor),
                    to.map_or("-".into(), |to| to.to_string())
                )
            }
        }
    }
}
