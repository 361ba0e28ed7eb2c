//! What the values of a component or event type look like.

use super::{Field, Fields, Id};
use crate::base::Name;
use crate::base::digest::Digest;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{MAX_COMPONENT_BYTES, check_size};
use std::borrow::Cow;
use std::sync::LazyLock;

/// Types with keys that start so are the library's own, and need no registering.
pub const LIBRARY_PREFIX: &str = "tilevault.";

/// The type of the component that names the cluster to which its entity has moved.
pub static MOVES: LazyLock<SchemaRef> = LazyLock::new(|| Schema::of_library("cluster", Form::Bytes, 0));

/// The type of the component that makes its entity the edits to a generated one. See `edits`.
pub static EDITS: LazyLock<SchemaRef> = LazyLock::new(|| Schema::of_library("edits", Form::Bytes, 0));

/// The type of this key, if it is one that no game may register or discard.
pub fn reserved_type(key: &str) -> Option<&'static SchemaRef> {
    [&*MOVES, &*EDITS].into_iter().find(|schema| *schema.key == *key)
}

const LINK_BYTES: u64 = size_of::<Id>() as u64;

/// What a component's value looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Form {
    /// One value of a fixed size.
    Fixed = 0,
    /// No value: an entity has the component or not.
    Tag = 1,
    /// Any number of elements of a fixed size.
    List = 2,
    /// Any number of bytes.
    Bytes = 3,
}

impl Form {
    pub(crate) fn from_number(number: u32) -> Option<Self> {
        [Self::Fixed, Self::Tag, Self::List, Self::Bytes].get(number as usize).copied()
    }

    pub(crate) fn describe(self, size: u32) -> String {
        match self {
            Self::Fixed => format!("a fixed value of size {size}"),
            Self::Tag => "a tag".into(),
            Self::List => format!("a list of elements of size {size}"),
            Self::Bytes => "bytes".into(),
        }
    }
}

/// Travels with the data, so a type that nobody registered is kept and saved like any other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Schema {
    pub key: Name,
    pub version: u32,
    pub form: Form,
    /// Of a fixed value or of a list's element; 0 for the other forms.
    pub size: u32,
    /// Where each value or element holds an entity id, in rising order.
    pub links: Vec<u32>,
    pub fields: Fields,
}

pub type SchemaRef = std::sync::Arc<Schema>;

impl Schema {
    pub fn of_library(name: &str, form: Form, size: u32) -> SchemaRef {
        let key = format!("{LIBRARY_PREFIX}{name}").into();
        Self { key, version: 0, form, size, links: Vec::new(), fields: Fields::default() }.into()
    }

    pub fn is_described(&self) -> bool {
        !self.fields.is_empty()
    }

    /// Whether an update merges the type's components field by field.
    pub fn merges_by_field(&self) -> bool {
        self.is_described() && self.form == Form::Fixed
    }

    /// What an update merges apart: each field, and then as `None` the component's enabled flag.
    pub fn fields_and_flag(&self) -> impl Iterator<Item = Option<&Field>> {
        self.fields.iter().map(Some).chain([None])
    }

    /// A value of a length that the type allows, with its padding zeroed.
    #[inline]
    pub fn without_padding<'a>(&self, value: &'a [u8]) -> Cow<'a, [u8]> {
        let mut value = Cow::Borrowed(value);
        if self.fields.have_padding() {
            self.fields.clear_padding(value.to_mut(), self.size as usize);
        }
        value
    }

    pub fn checked(self) -> Result<SchemaRef> {
        let Self { key, size, .. } = &self;
        ensure!(
            (*size > 0) == matches!(self.form, Form::Fixed | Form::List),
            InvalidArgument,
            "type {key:?} has the size {size}; fixed values and lists need one, tags and bytes take 0"
        );
        check_size("a component type's value", *size as usize, MAX_COMPONENT_BYTES)?;
        let mut free = 0;
        for link in self.links.iter().map(|link| u64::from(*link)) {
            ensure!(
                link >= free && link + LINK_BYTES <= u64::from(*size),
                InvalidArgument,
                "type {key:?} has a link at offset {link} that overlaps another or leaves its {size} bytes"
            );
            free = link + LINK_BYTES;
        }
        ensure!(
            !self.is_described() || self.fields.links().eq(self.links.iter().copied()),
            InvalidArgument,
            "type {key:?} has other links than its fields of the kind Entity"
        );
        ensure!(
            reserved_type(key).is_none_or(|reserved| self == **reserved),
            InvalidArgument,
            "the type {key:?} is the library's own"
        );
        Ok(self.into())
    }

    /// The length of every value, unless it varies.
    #[inline]
    pub fn width(&self) -> Option<usize> {
        matches!(self.form, Form::Fixed | Form::Tag).then_some(self.size as usize)
    }

    #[inline]
    pub fn check_length(&self, length: usize) -> Result {
        if self.width() == Some(length) { Ok(()) } else { self.check_other_length(length) }
    }

    fn check_other_length(&self, length: usize) -> Result {
        let Self { key, size, .. } = self;
        match self.form {
            Form::Fixed | Form::Tag => {
                return Err(error!(InvalidArgument, "type {key:?} takes {size} bytes, not {length}"));
            }
            Form::List => ensure!(
                length.is_multiple_of(*size as usize),
                InvalidArgument,
                "type {key:?} takes elements of {size} bytes, which {length} bytes are not"
            ),
            Form::Bytes => {}
        }
        check_size("a component's value", length, MAX_COMPONENT_BYTES)
    }

    /// Replaces each link in a run of whole values for which `map` has another id.
    pub fn relink(&self, values: &mut [u8], map: &mut impl FnMut(Id) -> Option<Id>) {
        for element in values.chunks_exact_mut(self.size.max(1) as usize) {
            for offset in &self.links {
                let link = &mut element[*offset as usize..].as_chunks_mut().0[0];
                if let Some(id) = map(Id(u64::from_le_bytes(*link))) {
                    *link = id.0.to_le_bytes();
                }
            }
        }
    }

    /// Leaves out the fields, so that describing a type changes no hash and no release.
    pub fn digest(&self, digest: Digest) -> Digest {
        digest.text(&self.key).number(self.version).number(self.form as u8).number(self.size)
    }
}
