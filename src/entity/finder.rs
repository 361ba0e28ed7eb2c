//! Looking up one type's values for many entities. Neighbours in a list mostly share a chunk, which is found once.

use super::{Column, Entities, EntityChunk, Id, SchemaRef};
use crate::base::error::{Result, error};

#[derive(Clone)]
pub struct Finder<'a, 's> {
    entities: &'a Entities,
    schema: &'s SchemaRef,
    last: Option<Found<'a>>,
}

/// The chunk of the entity that was looked up last, and its column of the type.
#[derive(Clone, Copy)]
struct Found<'a> {
    number: u64,
    chunk: &'a EntityChunk,
    column: Option<&'a Column>,
}

impl Entities {
    pub fn finder<'a, 's>(&'a self, schema: &'s SchemaRef) -> Finder<'a, 's> {
        Finder { entities: self, schema, last: None }
    }
}

impl<'a> Finder<'a, '_> {
    /// Checks that the entity is loaded, and gives its chunk's column.
    #[inline(always)]
    pub fn check(&mut self, id: Id) -> Result<Option<&'a Column>> {
        match self.last {
            Some(Found { number, chunk, column })
                if number == id.chunk() && chunk.holds(id) && !chunk.unloaded.has(id.index()) =>
            {
                Ok(column)
            }
            _ => self.search(id),
        }
    }

    #[inline(never)]
    fn search(&mut self, id: Id) -> Result<Option<&'a Column>> {
        let chunk = self.entities.loaded_chunk_of(id)?;
        let column = chunk.column(self.schema).map(|column| &**column);
        self.last = Some(Found { number: id.chunk(), chunk, column });
        Ok(column)
    }

    #[inline(always)]
    pub fn check_has(&mut self, id: Id) -> Result<&'a Column> {
        let column = self.check(id)?.filter(|column| column.present.has(id.index()));
        column.ok_or_else(|| error!(NotFound, "{id} has no component {:?}", self.schema.key))
    }

    #[inline]
    pub fn value(&mut self, id: Id) -> Result<&'a [u8]> {
        Ok(self.check_has(id)?.get(id.index()).unwrap_or_default())
    }
}
