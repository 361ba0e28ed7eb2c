//! The versions of sections and types that a game has registered, and so can read.

use crate::base::NameMap;
use crate::base::error::{Result, ensure};
use crate::entity::{Conversion, SchemaRef};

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

/// How the values of a stored type become those of the registered one.
pub enum Reading {
    /// They keep their bytes, but for any padding.
    AsStored,
    ByName(Conversion),
    ByMigration,
}

impl TypeVersion {
    /// It fails if the game cannot read the stored type.
    pub fn reading(&self, stored: &SchemaRef) -> Result<Reading> {
        let ours = &self.schema;
        let (key, version, old) = (&ours.key, ours.version, stored.version);
        ensure!(
            old <= version,
            Version,
            "type {key:?} is stored in version {old}, and this game reads up to {version}"
        );
        if old < version && self.migrates {
            return Ok(Reading::ByMigration);
        }
        if stored.is_described() && ours.is_described() {
            return Conversion::between(stored, ours).map(Reading::ByName);
        }
        ensure!(
            old == version,
            Version,
            "type {key:?} is stored in version {old}; give it a migration to {version}"
        );
        ensure!(
            (stored.form, stored.size) == (ours.form, ours.size),
            Version,
            "type {key:?} is stored as {} and registered as {}, both in version {version}; raise its version and \
             give it a migration",
            stored.form.describe(stored.size),
            ours.form.describe(ours.size)
        );
        Ok(Reading::AsStored)
    }
}
