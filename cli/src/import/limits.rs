//! The limits on what a map file may ask for. docs/command.md states them.

use anyhow::{Result, ensure};
pub use tilevault::limits::MAX_LAYERS_PER_FLOOR;
use tilevault::limits::{MAX_LAYER_SIDE, MAX_NAME_BYTES};

use super::model::{Floor, Object, Properties, Property};

pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// Of groups, and of properties within properties.
pub const MAX_NESTING: usize = 32;
pub const MAX_TILESETS_PER_FLOOR: usize = 4096;
/// What one map or project may grow to, by decompression and by copies of templates.
pub const MAX_EXPANDED_BYTES: u64 = 1 << 30;

/// Counts the memory that one map or project takes.
#[derive(Default)]
pub struct Budget {
    spent: u64,
}

impl Budget {
    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        ensure!(
            self.spent <= MAX_EXPANDED_BYTES,
            "the tiles and objects take more than the limit of {MAX_EXPANDED_BYTES} bytes for one file"
        );
        Ok(())
    }

    /// Returns the number of cells.
    pub fn spend_cells(&mut self, width: u32, height: u32) -> Result<usize> {
        ensure!(
            width.max(height) <= MAX_LAYER_SIDE,
            "the size is {width}x{height}; the limit is {MAX_LAYER_SIDE} a side"
        );
        let cells = u64::from(width) * u64::from(height);
        self.spend(cells * 4)?;
        Ok(cells as usize)
    }

    pub fn spend_object(&mut self, object: &Object) -> Result<()> {
        let names = [&object.key, &object.class, &object.name, &object.layer];
        ensure!(!names.iter().any(|name| name.contains('\0')), "a name or class holds a NUL character");
        self.spend((size_of::<Object>() + names.iter().map(|name| name.len()).sum::<usize>()) as u64)
    }

    /// Sets a property, in place of any of that name.
    pub fn set(&mut self, properties: &mut Properties, name: &str, value: Property) -> Result<()> {
        check_name("property name", name)?;
        let text = match &value {
            Property::String(text) | Property::Reference(text) => text,
            _ => "",
        };
        ensure!(!text.contains('\0'), "property {name:?} holds a NUL character");
        self.spend((size_of::<(String, Property)>() + name.len() + text.len()) as u64)?;
        properties.insert(name.to_owned(), value);
        Ok(())
    }
}

pub fn check_nesting(what: &str, depth: usize) -> Result<()> {
    ensure!(depth <= MAX_NESTING, "{what} are nested deeper than the limit of {MAX_NESTING}");
    Ok(())
}

pub fn check_count(what: &str, count: usize, limit: usize) -> Result<()> {
    ensure!(count <= limit, "there are more {what} than the limit of {limit}");
    Ok(())
}

pub fn check_name(what: &str, name: &str) -> Result<()> {
    ensure!(
        name.len() <= MAX_NAME_BYTES,
        "the {what} \"{name:.40}...\" has {} bytes; the limit is {MAX_NAME_BYTES}",
        name.len()
    );
    ensure!(!name.contains('\0'), "the {what} {name:?} holds a NUL character");
    Ok(())
}

pub fn check_floor(floor: &Floor) -> Result<()> {
    check_name("floor id", &floor.id)?;
    floor.layers.iter().try_for_each(|layer| check_name("layer name", &layer.name))?;
    floor.tilesets.iter().try_for_each(|tileset| check_name("tileset name", &tileset.name))?;
    floor.objects.iter().try_for_each(|object| check_name("object key", &object.key))
}
