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

#[derive(Clone, Debug)]
pub enum Value {
    Int(i64),
    Float(f64),
    Bool(bool),
    String(std::sync::Arc<str>),
    Bytes(Bytes),
}

impl Value {
    /// The number of its `TV_VALUE_*` constant, and of its type in a save.
    pub fn type_number(&self) -> u8 {
        match self {
            Self::Int(_) => 1,
            Self::Float(_) => 2,
            Self::Bool(_) => 3,
            Self::String(_) => 4,
            Self::Bytes(_) => 5,
        }
    }

    pub fn type_name(&self) -> &'static str {
        ["an integer", "a float", "a boolean", "a string", "bytes"][usize::from(self.type_number()) - 1]
    }

    pub fn int(&self) -> Result<i64> {
        if let Self::Int(value) = self { Ok(*value) } else { Err(self.is_not("an integer")) }
    }

    pub fn float(&self) -> Result<f64> {
        if let Self::Float(value) = self { Ok(*value) } else { Err(self.is_not("a float")) }
    }

    pub fn bool(&self) -> Result<bool> {
        if let Self::Bool(value) = self { Ok(*value) } else { Err(self.is_not("a boolean")) }
    }

    pub fn string(&self) -> Result<&str> {
        if let Self::String(value) = self { Ok(value) } else { Err(self.is_not("a string")) }
    }

    pub fn bytes(&self) -> Result<&[u8]> {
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

    pub fn digest(&self, digest: Digest) -> Digest {
        digest.number(self.type_number()).bytes(self.contents())
    }
}

/// By their bits, so that a NaN equals itself and -0.0 is a change from 0.0.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.type_number() == other.type_number() && self.contents() == other.contents()
    }
}
