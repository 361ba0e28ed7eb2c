//! Components as bytes: one entity's, and whole columns.

use super::arguments::Rows;
use super::entities::{Entity, ids};
use super::entity_views::{TypeView, rows};
use super::types::Type;
use crate::base::error::{Result, ensure};
use crate::base::limits::with_capacity;
use crate::entity::{Values, Want};

impl Type {
    fn view<R>(self, of: &[Entity], read: impl FnOnce(TypeView) -> Result<R>) -> Result<R> {
        self.look(Want::ids(ids(of)), |entities, schema| read(TypeView { entities, schema, snapshot: None }))
    }

    /// Adds or replaces an entity's component. A tag has no bytes, and a list has whole elements.
    pub fn set_bytes(self, entity: Entity, value: &[u8]) -> Result {
        self.edit(&[entity], |vault, schema| vault.live.set_component(entity.id(), schema, value))
    }

    /// An entity's component, which it must have.
    pub fn get_bytes(self, entity: Entity) -> Result<Vec<u8>> {
        self.read_bytes(entity, |value| Ok(value.to_vec()))
    }

    /// `read` runs under the world's lock.
    pub(crate) fn read_bytes<R>(self, entity: Entity, read: impl FnOnce(&[u8]) -> Result<R>) -> Result<R> {
        self.view(&[entity], |view| read(view.get_bytes(entity)?))
    }

    /// Whether an entity has the component, enabled or not.
    pub fn exists(self, entity: Entity) -> Result<bool> {
        self.view(&[entity], |view| view.exists(entity))
    }

    /// Removes an entity's component, if it has it.
    pub fn remove(self, entity: Entity) -> Result {
        self.remove_column(&[entity])
    }

    /// Removes the component from those of the entities that have it, all or nothing.
    pub fn remove_column(self, entities: &[Entity]) -> Result {
        self.edit(entities, |vault, schema| vault.live.remove_components(schema, ids(entities)))
    }

    /// Disables or enables one component. It keeps its value, and the flag is saved.
    pub fn set_enabled(self, entity: Entity, enabled: bool) -> Result {
        self.edit(&[entity], |vault, schema| vault.live.set_component_enabled(entity.id(), schema, enabled))
    }

    /// The flag that [`Self::set_enabled`] sets. A new component is enabled.
    pub fn is_enabled(self, entity: Entity) -> Result<bool> {
        self.view(&[entity], |view| view.is_enabled(entity))
    }

    /// The entities of a cluster, or of all, that have the component.
    pub fn entities(self, cluster: Option<&str>) -> Result<Vec<Entity>> {
        self.look(Want::clusters(cluster.as_slice()), |entities, schema| {
            TypeView { entities, schema, snapshot: None }.entities(cluster)
        })
    }

    /// Sets a fixed component or a tag on many entities, all or nothing. `stride` is the bytes from one value to
    /// the next, and 0 means the type's size. Values that stay the same are no change.
    pub fn write_strided(self, entities: &[Entity], values: &[u8], stride: usize) -> Result {
        self.write_rows(entities, stride, |rows| rows.check_fit(values.len()).map(|()| values))
    }

    /// `values` is told how many bytes it must give.
    pub(crate) fn write_rows<'a>(
        self,
        entities: &[Entity],
        stride: usize,
        values: impl FnOnce(Rows) -> Result<&'a [u8]>,
    ) -> Result {
        self.edit(entities, |vault, schema| {
            let rows = rows(schema, entities.len(), stride)?;
            vault.live.set_components(
                ids(entities),
                schema,
                Values::Rows { bytes: values(rows)?, stride: rows.stride },
            )
        })
    }

    /// Copies a fixed component of many entities out, with a stride as in [`Self::write_strided`]. All must have it.
    pub fn read_strided(self, entities: &[Entity], values: &mut [u8], stride: usize) -> Result {
        self.read_rows(entities, stride, |rows| rows.check_fit(values.len()).map(|()| values))
    }

    /// `room` is told how many bytes it must give.
    pub(crate) fn read_rows<'a>(
        self,
        entities: &[Entity],
        stride: usize,
        room: impl FnOnce(Rows) -> Result<&'a mut [u8]>,
    ) -> Result {
        self.view(entities, |view| view.read_rows(entities, stride, room))
    }

    /// Like [`Self::write_strided`], for any form. The values lie end to end, and `sizes` has the bytes of each.
    pub fn write_packed(self, entities: &[Entity], sizes: &[u32], values: &[u8]) -> Result {
        check_sizes(entities, sizes)?;
        let total = sizes.iter().fold(0usize, |total, size| total.saturating_add(*size as usize));
        ensure!(
            total == values.len(),
            InvalidArgument,
            "the sizes add up to {total} bytes, and the values have {}",
            values.len()
        );
        let mut starts = with_capacity(sizes.len() + 1)?;
        starts.push(0);
        for (at, size) in sizes.iter().enumerate() {
            starts.push(starts[at] + *size as usize);
        }
        self.edit(entities, |vault, schema| {
            sizes.iter().try_for_each(|size| schema.check_length(*size as usize))?;
            vault.live.set_components(
                ids(entities),
                schema,
                Values::Packed { bytes: values, starts: &starts },
            )
        })
    }

    /// Like [`Self::read_strided`], for any form. It gives the values end to end, and puts the bytes of each into `sizes`.
    pub fn read_packed(self, entities: &[Entity], sizes: &mut [u32]) -> Result<Vec<u8>> {
        let mut values = Vec::new();
        self.read_packed_into(entities, sizes, |length| {
            let values = &mut values;
            *values = with_capacity(length)?;
            values.resize(length, 0);
            Ok(values)
        })?;
        Ok(values)
    }

    /// `room` is told how many bytes it must give.
    pub(crate) fn read_packed_into<B: AsMut<[u8]>>(
        self,
        entities: &[Entity],
        sizes: &mut [u32],
        room: impl FnOnce(usize) -> Result<B>,
    ) -> Result {
        check_sizes(entities, sizes)?;
        self.look(Want::ids(ids(entities)), |stored, schema| {
            let found = stored.find_values(ids(entities), schema)?;
            let values = found.values();
            let mut room = room(values.clone().fold(0, |total, value| value.len().saturating_add(total)))?;
            let mut rest = room.as_mut();
            for (value, size) in values.zip(sizes) {
                rest.split_off_mut(..value.len()).expect("the room is their sum").copy_from_slice(value);
                *size = value.len() as u32;
            }
            Ok(())
        })
    }
}

fn check_sizes(entities: &[Entity], sizes: &[u32]) -> Result {
    ensure!(
        entities.len() == sizes.len(),
        InvalidArgument,
        "there are {} entities and {} sizes",
        entities.len(),
        sizes.len()
    );
    Ok(())
}
