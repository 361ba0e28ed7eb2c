//! A place in a JSON text that may have been edited by hand. Each error names the place.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};

use anyhow::{Error, Result, anyhow};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value as Json;
use serde_json::value::RawValue;
use tilevault::internals::base::{Mask, Name};
use tilevault::internals::format::bytes::as_name;

use crate::inspect::describe::word;

/// It is parsed only as far as it is read, so millions of tiles never exist as JSON values.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    text: &'a str,
    document: &'a str,
}

/// An object's members that are not read yet.
pub struct Members<'a> {
    object: Node<'a>,
    unread: BTreeMap<String, Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn parse(document: &'a str) -> Result<Self> {
        Ok(Self { text: serde_json::from_str::<&RawValue>(document)?.get(), document })
    }

    /// For a value that was typed on the command line, where a line and a column would not help.
    pub fn without_place(self) -> Self {
        Self { document: "", ..self }
    }

    fn child(self, raw: &'a RawValue) -> Self {
        Self { text: raw.get(), ..self }
    }

    fn start(self) -> usize {
        self.text.as_ptr().addr() - self.document.as_ptr().addr()
    }

    /// Such as `floors[2].layers[0].z`. It is worked out only for a message.
    fn path(self) -> String {
        let (mut path, mut at) = (String::new(), Self::parse(self.document).unwrap_or(self));
        while at.start() != self.start() {
            let items = at
                .items()
                .into_iter()
                .flatten()
                .enumerate()
                .map(|(index, item)| (format!("[{index}]"), item));
            let members =
                at.entries().into_iter().flatten().map(|(name, member)| (format!(".{name}"), member));
            let Some((step, next)) =
                items.chain(members).take_while(|(_, child)| child.start() <= self.start()).last()
            else {
                break;
            };
            (path, at) = (path + &step, next);
        }
        path.strip_prefix('.').unwrap_or(&path).into()
    }

    pub fn error(self, message: impl Display) -> Error {
        if self.document.is_empty() {
            return anyhow!("{message}");
        }
        let before = &self.document[..self.start()];
        let (line, column) =
            (before.split('\n').count(), before.chars().rev().take_while(|it| *it != '\n').count() + 1);
        let path = Some(self.path()).filter(|path| !path.is_empty()).map(|path| format!(", {path}"));
        anyhow!("line {line}, column {column}{}: {message}", path.unwrap_or_default())
    }

    pub fn should_be(self, what: impl Display) -> Error {
        let more = if self.text.chars().nth(40).is_some() { "..." } else { "" };
        self.error(format_args!("this should be {what}, and is {:.40}{more}", self.text))
    }

    pub fn ensure(self, holds: bool, message: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(message)) }
    }

    /// Gives a failure of the library's this place.
    pub fn place<T>(self, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|error| self.error(error))
    }

    fn read<T: Deserialize<'a>>(self, what: &str) -> Result<T> {
        serde_json::from_str(self.text).map_err(|_| self.should_be(what))
    }

    /// `None` for null.
    pub fn present(self) -> Option<Self> {
        (self.text != "null").then_some(self)
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_text(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn json(self) -> Result<Json> {
        self.read("JSON with numbers in range, nested at most 128 deep")
    }

    pub fn flag(self) -> Result<bool> {
        self.read("true or false")
    }

    pub fn text(self) -> Result<String> {
        let text: String = self.read("a text")?;
        self.ensure(!text.contains('\0'), "a text cannot hold the character U+0000").map(|()| text)
    }

    pub fn name(self) -> Result<Name> {
        self.as_name(&self.text()?)
    }

    /// For the name that an object has this under.
    pub fn as_name(self, text: &str) -> Result<Name> {
        self.place(as_name(text.as_bytes()))
    }

    pub fn base64(self) -> Result<Vec<u8>> {
        STANDARD_PAD_INDIFFERENT.decode(self.read::<String>("base64")?).map_err(|_| self.should_be("base64"))
    }

    /// Also takes `1.0` and `1e3`, as long as no digit can have been rounded off.
    pub fn whole_number(self) -> Option<i128> {
        let is_exact =
            |number: &f64| number.fract() == 0.0 && number.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64;
        let digits = self.text.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'));
        let whole = digits.map_or(self.text, |(digits, _)| digits).parse().ok();
        whole.or_else(|| self.text.parse().ok().filter(is_exact).map(|number| number as i128))
    }

    pub fn whole<T: TryFrom<i128>>(self) -> Result<T> {
        let number = self.whole_number().and_then(|number| number.try_into().ok());
        number.ok_or_else(|| {
            self.should_be(format_args!("a whole number that fits a {}", std::any::type_name::<T>()))
        })
    }

    /// Also takes the texts for NaN and the infinities.
    pub fn float(self) -> Result<f64> {
        match self.text {
            "\"NaN\"" => Ok(f64::NAN),
            "\"inf\"" => Ok(f64::INFINITY),
            "\"-inf\"" => Ok(f64::NEG_INFINITY),
            _ => self.read("a number"),
        }
    }

    /// A text such as `"0x1f"`.
    pub fn hex(self) -> Result<u64> {
        let text = self.read::<String>("").unwrap_or_default().to_lowercase();
        let number = text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
        number.ok_or_else(|| self.should_be("a text of 0x and up to 16 hexadecimal digits"))
    }

    /// The variant that is named, in any letter case.
    pub fn one_of<T: Debug + Copy>(self, variants: &[T]) -> Result<T> {
        let text = self.read::<String>("").unwrap_or_default().to_lowercase();
        let found = variants.iter().copied().find(|variant| word(variant) == text);
        found.ok_or_else(|| {
            self.should_be(format_args!("one of {:?}", Vec::from_iter(variants.iter().map(word))))
        })
    }

    pub fn items(self) -> Result<Vec<Self>> {
        Ok(self.read::<Vec<&RawValue>>("a list")?.into_iter().map(|raw| self.child(raw)).collect())
    }

    pub fn each<T, All: FromIterator<T>>(self, read: impl FnMut(Self) -> Result<T>) -> Result<All> {
        self.items()?.into_iter().map(read).collect()
    }

    pub fn tuple<const N: usize>(self) -> Result<[Self; N]> {
        self.items()?.try_into().map_err(|_| self.should_be(format_args!("a list of {N}")))
    }

    /// A list of places in an entity chunk.
    pub fn slots(self) -> Result<Mask> {
        self.items()?
            .into_iter()
            .try_fold(Mask::NONE, |slots, slot| Ok(slots | Mask::one(slot.whole::<u8>()?.into())))
    }

    /// An object's members in their order, even those that share a name.
    pub fn entries(self) -> Result<Vec<(String, Self)>> {
        let entries = serde_json::Deserializer::from_str(self.text).deserialize_map(Entries);
        let entries = entries.map_err(|_| self.should_be("an object"))?;
        Ok(entries.into_iter().map(|(name, raw)| (name, self.child(raw))).collect())
    }

    /// An object's members by name.
    pub fn table(self) -> Result<BTreeMap<String, Self>> {
        let mut table = BTreeMap::new();
        for (name, member) in self.entries()? {
            member.ensure(table.insert(name, member).is_none(), "this name is given twice")?;
        }
        Ok(table)
    }

    /// Reads an object. A member that `read` leaves is an error, since it is likely a misspelt one.
    pub fn object<T>(self, read: impl FnOnce(&mut Members<'a>) -> Result<T>) -> Result<T> {
        let mut members = Members { object: self, unread: self.table()? };
        let result = read(&mut members)?;
        members
            .unread
            .into_values()
            .next()
            .map_or(Ok(result), |member| Err(member.error("no such member belongs here")))
    }
}

impl<'a> Members<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.unread.contains_key(name)
    }

    /// Tells null from a member that is left out.
    pub fn nullable(&mut self, name: &str) -> Option<Node<'a>> {
        self.unread.remove(name)
    }

    pub fn optional(&mut self, name: &str) -> Option<Node<'a>> {
        self.nullable(name)?.present()
    }

    pub fn required(&mut self, name: &str) -> Result<Node<'a>> {
        self.nullable(name).ok_or_else(|| self.object.error(format_args!("the member {name:?} is missing")))
    }

    pub fn maybe<T>(&mut self, name: &str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.optional(name).map(read).transpose()
    }

    pub fn or_default<T: Default>(
        &mut self,
        name: &str,
        read: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<T> {
        Ok(self.maybe(name, read)?.unwrap_or_default())
    }

    /// Reads each item of a list, which may be left out.
    pub fn list<T, All: FromIterator<T> + Default>(
        &mut self,
        name: &str,
        read: impl FnMut(Node<'a>) -> Result<T>,
    ) -> Result<All> {
        self.or_default(name, |list| list.each(read))
    }
}

struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// Equality, but for how a number is written.
pub fn says_the_same(one: &Json, other: &Json) -> bool {
    match (one, other) {
        (Json::Number(one), Json::Number(other)) if one.is_f64() || other.is_f64() => {
            one.as_f64() == other.as_f64()
        }
        (Json::Array(one), Json::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| says_the_same(one, other))
        }
        (Json::Object(one), Json::Object(other)) => {
            one.len() == other.len()
                && one
                    .iter()
                    .all(|(name, one)| other.get(name).is_some_and(|other| says_the_same(one, other)))
        }
        _ => one == other,
    }
}
