//! Looking up one type's values for many entities. Neighbours in a list mostly share a chunk, which is found once.

use super::{Column, Entities, EntityChunk, Id, SchemaRef};
use crate::base::error::{Result, error};

#[derive(Clone)]
pub struct Finder<'a, 's> {
    entities: &'a Entities,
    schema: &'s SchemaRef,
    last: Option<(u64, &'a EntityChunk, Option<&'a Column>)>,
}

impl<'a, 's> Finder<'a, 's> {
    pub(super) fn new(entities: &'a Entities, schema: &'s SchemaRef) -> Self {
        Self { entities, schema, last: None }
    }

    /// Checks that the entity is loaded, and gives its chunk's column.
    #[inline(always)]
    pub fn check(&mut self, id: Id) -> Result<Option<&'a Column>> {
        match self.last {
            Some((number, chunk, column))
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
        self.last = Some((id.chunk(), chunk, column));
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
