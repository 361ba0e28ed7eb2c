//! The named fields of a type's values.

use super::Id;
use crate::base::Name;
use crate::base::error::{Result, ensure};
use crate::base::limits::MAX_FIELDS;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Range;

/// What a field holds. Each kind is the `TV_FIELD_*` constant of the same name and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldKind {
    /// A signed integer of 8 bits.
    I8 = 1,
    /// A signed integer of 16 bits.
    I16 = 2,
    /// A signed integer of 32 bits.
    I32 = 3,
    /// A signed integer of 64 bits.
    I64 = 4,
    /// An unsigned integer of 8 bits.
    U8 = 5,
    /// An unsigned integer of 16 bits.
    U16 = 6,
    /// An unsigned integer of 32 bits.
    U32 = 7,
    /// An unsigned integer of 64 bits.
    U64 = 8,
    /// A float of 32 bits.
    F32 = 9,
    /// A float of 64 bits.
    F64 = 10,
    /// One byte, which is true unless it is 0.
    Bool = 11,
    /// An entity's id, which loads repair as a link.
    Entity = 12,
    /// A text that ends at its first zero byte, or else with the field.
    Text = 13,
    /// Any bytes.
    Bytes = 14,
}

impl FieldKind {
    pub(crate) fn from_number(number: u32) -> Option<Self> {
        use FieldKind::*;
        let all = [I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, Bool, Entity, Text, Bytes];
        all.into_iter().find(|kind| *kind as u32 == number)
    }

    /// The bytes of one element.
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 | Self::Bool | Self::Text | Self::Bytes => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 | Self::Entity => 8,
        }
    }
}

/// One named field of a type's values, for [`TypeInfo::field`](crate::TypeInfo::field).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Field {
    /// The name by which saves know the field.
    pub name: Name,
    /// What it holds.
    pub kind: FieldKind,
    /// Where it starts in a value, or in each element of a list.
    pub offset: u32,
    /// The elements of an array, or the bytes of a text or of bytes.
    pub count: u32,
    /// The name that it had before.
    pub old_name: Option<Name>,
}

impl Field {
    /// A field of one element.
    pub fn new(name: &str, kind: FieldKind, offset: usize) -> Self {
        let offset = u32::try_from(offset).unwrap_or(u32::MAX);
        Self { name: name.into(), kind, offset, count: 1, old_name: None }
    }

    /// Makes it an array of this many elements, or a text or bytes of this size.
    pub fn count(self, count: usize) -> Self {
        Self { count: u32::try_from(count).unwrap_or(u32::MAX), ..self }
    }

    /// Says that older saves have the field under another name.
    pub fn old_name(self, old_name: &str) -> Self {
        Self { old_name: Some(old_name.into()), ..self }
    }

    /// Where it lies in a value.
    pub fn range(&self) -> Range<usize> {
        self.offset as usize..self.end() as usize
    }

    fn end(&self) -> u64 {
        u64::from(self.offset) + u64::from(self.count) * self.kind.size() as u64
    }
}

/// The fields of one type, by rising offset. A type that is not described has none.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    list: Vec<Field>,
    /// The bytes of a value that are in no field.
    padding: Vec<Range<usize>>,
    /// Types are compared whenever a column is looked up, so the whole list is here as bytes that sort as it does.
    sort_key: Vec<u8>,
}

impl Fields {
    /// Checks that the fields have different names, and lie apart within `size` bytes.
    pub fn new(mut list: Vec<Field>, size: u32) -> Result<Self> {
        ensure!(
            list.len() <= MAX_FIELDS,
            TooLarge,
            "it has {} fields; the limit is {MAX_FIELDS}",
            list.len()
        );
        list.sort_by_key(|field| field.offset);
        let (mut names, mut old_names) = (BTreeSet::new(), BTreeSet::new());
        let mut fields = Self::default();
        let mut free = 0;
        for field @ Field { name, kind, offset, count, old_name } in &list {
            ensure!(names.insert(name), InvalidArgument, "two fields are named {name:?}");
            if let Some(old_name) = old_name {
                ensure!(
                    old_names.insert(old_name),
                    InvalidArgument,
                    "two fields have the old name {old_name:?}"
                );
            }
            ensure!(*count > 0, InvalidArgument, "field {name:?} has no elements");
            ensure!(
                field.end() <= size.into(),
                InvalidArgument,
                "field {name:?} ends at byte {}, and a value has {size}",
                field.end()
            );
            let range = field.range();
            ensure!(range.start >= free, InvalidArgument, "field {name:?} overlaps the field before it");
            fields.padding.push(free..range.start);
            free = range.end;
            fields.sort_key.extend([*offset, *kind as u32, *count].map(u32::to_be_bytes).as_flattened());
            for text in [name, old_name.as_deref().unwrap_or("")] {
                fields.sort_key.extend(text.bytes().chain([0]));
            }
        }
        if !list.is_empty() {
            fields.padding.push(free..size as usize);
        }
        fields.padding.retain(|gap| !gap.is_empty());
        Ok(Self { list, ..fields })
    }

    /// The offsets of the entity ids, in rising order.
    pub fn links(&self) -> impl Iterator<Item = u32> {
        let links = self.iter().filter(|field| field.kind == FieldKind::Entity);
        links.flat_map(|field| field.range().step_by(size_of::<Id>())).map(|offset| offset as u32)
    }

    fn texts(&self) -> impl Iterator<Item = &Field> {
        self.iter().filter(|field| field.kind == FieldKind::Text)
    }

    /// Whether [`Self::clear_padding`] can change a value.
    #[inline]
    pub fn have_padding(&self) -> bool {
        !self.padding.is_empty() || self.texts().next().is_some()
    }

    /// Zeroes what is in no field and what follows the end of a text, in a run of values of `size` bytes.
    pub fn clear_padding(&self, values: &mut [u8], size: usize) {
        // A call to fill a few bytes would cost more than the rest of a column's write.
        const SHORT_GAP: usize = 8;
        for gap in &self.padding {
            if gap.len() > SHORT_GAP {
                values.chunks_exact_mut(size).for_each(|value| value[gap.clone()].fill(0));
                continue;
            }
            for at in gap.clone() {
                values.chunks_exact_mut(size).for_each(|value| value[at] = 0);
            }
        }
        for field in self.texts() {
            for value in values.chunks_exact_mut(size) {
                let text = &mut value[field.range()];
                let length = text_in(text).len();
                text[length..].fill(0);
            }
        }
    }
}

/// A text field's bytes up to its end.
pub fn text_in(field: &[u8]) -> &[u8] {
    field.split(|byte| *byte == 0).next().unwrap_or_default()
}

impl std::ops::Deref for Fields {
    type Target = [Field];

    fn deref(&self) -> &[Field] {
        &self.list
    }
}

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.sort_key == other.sort_key
    }
}

impl Eq for Fields {}

impl Ord for Fields {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key.cmp(&other.sort_key)
    }
}

impl PartialOrd for Fields {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
