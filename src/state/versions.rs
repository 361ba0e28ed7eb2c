//! The versions of sections and types that a game has registered, and so can read.

use crate::base::NameMap;
use crate::entity::SchemaRef;

#[derive(Clone, Debug, Default)]
pub struct Versions {
    /// By id, the version that the game writes, which is the latest that it reads.
    pub sections: NameMap<u32>,
    /// By key.
    pub types: NameMap<TypeVersion>,
}

#[derive(Clone, Debug)]
pub struct TypeVersion {
    pub schema: SchemaRef,
    /// Whether the game can convert values of earlier versions.
    pub migrates: bool,
}
