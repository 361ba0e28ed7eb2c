//! The value of a section, a variable or an object's property.

use crate::base::Name;
use crate::base::digest::Digest;
use crate::base::error::{Error, Result, error};
use crate::entity::Bytes;

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub version: u32,
    pub group: Option<Name>,
    pub bytes: Bytes,
}

/// The value of a variable or a property. Two floats are equal if their bits are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Int(i64),
    /// A number with a fraction.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// A text.
    String(std::sync::Arc<str>),
    /// Any bytes.
    Bytes(Bytes),
}

impl Value {
    /// The number of its `TV_VALUE_*` constant, and of its type in a save.
    pub(crate) fn type_number(&self) -> u8 {
        match self {
            Self::Int(_) => 1,
            Self::Float(_) => 2,
            Self::Bool(_) => 3,
            Self::String(_) => 4,
            Self::Bytes(_) => 5,
        }
    }

    pub(crate) fn type_name(&self) -> &'static str {
        ["an integer", "a float", "a boolean", "a string", "bytes"][usize::from(self.type_number()) - 1]
    }

    pub(crate) fn int(&self) -> Result<i64> {
        if let Self::Int(value) = self { Ok(*value) } else { Err(self.is_not("an integer")) }
    }

    pub(crate) fn float(&self) -> Result<f64> {
        if let Self::Float(value) = self { Ok(*value) } else { Err(self.is_not("a float")) }
    }

    pub(crate) fn bool(&self) -> Result<bool> {
        if let Self::Bool(value) = self { Ok(*value) } else { Err(self.is_not("a boolean")) }
    }

    pub(crate) fn string(&self) -> Result<&str> {
        if let Self::String(value) = self { Ok(value) } else { Err(self.is_not("a string")) }
    }

    pub(crate) fn bytes(&self) -> Result<&[u8]> {
        if let Self::Bytes(value) = self { Ok(value) } else { Err(self.is_not("bytes")) }
    }

    fn is_not(&self, wanted: &str) -> Error {
        error!(WrongType, "it is {}, not {wanted}", self.type_name())
    }

    fn contents(&self) -> &[u8] {
        match self {
            Self::Int(number) => bytemuck::bytes_of(number),
            Self::Float(number) => bytemuck::bytes_of(number),
            Self::Bool(flag) => bytemuck::bytes_of(flag),
            Self::String(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    pub(crate) fn digest(&self, digest: Digest) -> Digest {
        digest.number(self.type_number()).bytes(self.contents())
    }
}

/// By their bits, so that a NaN equals itself and -0.0 is a change from 0.0.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.type_number() == other.type_number() && self.contents() == other.contents()
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),+) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

value_from!(i64 => Int, i32 => Int, f64 => Float, bool => Bool);
value_from!(&str => String, String => String, &[u8] => Bytes, Vec<u8> => Bytes);
