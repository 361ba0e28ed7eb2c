//! The Maps segment, which describes the floors of a pack.

use super::bytes::{Input, Put};
use super::values::{put_variables, take_variables};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::state::{MapInfo, MapInfos, Properties, TilesetInfo};
use std::collections::HashMap;
use std::sync::Arc;

/// About what a tile or a map takes in its collection, beside its properties.
const NODE_BYTES: usize = 512;

#[derive(Clone, Debug)]
pub struct Maps {
    /// Of the floors that it describes. Version 1.0 repeats the segment even after they have changed.
    pub release: u64,
    pub infos: MapInfos,
}

/// The bytes of each distinct tileset, once.
#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    by_contents: HashMap<Vec<u8>, usize>,
    /// Only saves encoding a shared tileset again.
    by_address: HashMap<*const TilesetInfo, usize>,
}

impl Pool {
    fn index_of(&mut self, tileset: &Arc<TilesetInfo>) -> usize {
        *self.by_address.entry(Arc::as_ptr(tileset)).or_insert_with(|| {
            let mut encoded = Vec::new();
            put_tileset(&mut encoded, tileset);
            let next = self.by_contents.len();
            *self.by_contents.entry(encoded).or_insert_with_key(|encoded| {
                self.bytes.put(encoded);
                next
            })
        })
    }
}

pub fn put_maps(out: &mut Vec<u8>, maps: &Maps) {
    let (mut pool, mut listed, mut before) = (Pool::default(), Vec::new(), "");
    for (id, info) in maps.infos.iter() {
        listed.put_name_after(std::mem::replace(&mut before, id), id);
        put_properties(&mut listed, &info.properties);
        listed.put_count(info.layers.len());
        info.layers.iter().for_each(|layer| put_properties(&mut listed, layer));
        listed.put_count(info.tilesets.len());
        for (first, tileset) in &info.tilesets {
            listed.put_varint(*first);
            listed.put_count(pool.index_of(tileset));
        }
    }
    out.put(&maps.release.to_le_bytes());
    out.put_count(pool.by_contents.len());
    out.put(&pool.bytes);
    out.put_count(maps.infos.len());
    out.put(&listed);
}

fn put_tileset(out: &mut Vec<u8>, tileset: &TilesetInfo) {
    put_properties(out, &tileset.properties);
    out.put_count(tileset.tiles.len());
    let mut least = 0;
    for (number, properties) in &tileset.tiles {
        out.put_varint(number - least);
        least = number.saturating_add(1);
        put_properties(out, properties);
    }
}

fn put_properties(out: &mut Vec<u8>, properties: &Properties) {
    put_variables(
        out,
        &Vec::from_iter(properties.iter().map(|(name, value)| (name.clone(), Some(value.clone())))),
    );
}

pub fn take_maps(input: &mut Input, budget: &mut Budget) -> Result<Maps> {
    let release = input.u64()?;
    let pool = input.list(budget, |input, budget| take_tileset(input, budget).map(Arc::new))?;
    let mut before = Vec::new();
    let infos = input.list(budget, |input, budget| {
        budget.spend_bytes(NODE_BYTES)?;
        Ok((input.name_after(&mut before, budget)?, Arc::new(take_map(input, &pool, budget)?)))
    })?;
    ensure!(infos.is_sorted_by(|a, b| a.0 < b.0), Damaged, "the maps are out of order");
    Ok(Maps { release, infos: Arc::new(infos.into_iter().collect()) })
}

fn take_map(input: &mut Input, pool: &[Arc<TilesetInfo>], budget: &mut Budget) -> Result<MapInfo> {
    let properties = take_properties(input, budget)?;
    let layers = input.list(budget, take_properties)?;
    let tilesets = input.list(budget, |input, _| {
        let (first, index): (u32, usize) = (input.varint()?, input.varint()?);
        let missing = || error!(Damaged, "a map uses tileset {index}, and there are {}", pool.len());
        Ok((first, pool.get(index).ok_or_else(missing)?.clone()))
    })?;
    ensure!(tilesets.is_sorted_by_key(|(first, _)| *first), Damaged, "a map's tilesets are out of order");
    Ok(MapInfo { properties, layers, tilesets })
}

fn take_tileset(input: &mut Input, budget: &mut Budget) -> Result<TilesetInfo> {
    budget.spend_bytes(NODE_BYTES)?;
    let properties = take_properties(input, budget)?;
    let mut least = 0;
    let tiles = input.list(budget, |input, budget| {
        let number = least + u64::from(input.varint::<u32>()?);
        least = number + 1;
        let number =
            u32::try_from(number).map_err(|_| error!(Damaged, "the tile {number} is out of range"))?;
        Ok((number, take_properties(input, budget)?))
    })?;
    Ok(TilesetInfo { properties, tiles: tiles.into_iter().collect() })
}

fn take_properties(input: &mut Input, budget: &mut Budget) -> Result<Properties> {
    budget.spend_bytes(NODE_BYTES)?;
    let entries = take_variables(input, budget)?.into_iter();
    entries
        .map(|(name, value)| match value {
            Some(value) => Ok((name, value)),
            None => Err(error!(Damaged, "the property {name:?} has no value")),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::Kind;
    use std::collections::BTreeMap;

    #[test]
    fn equal_tilesets_are_stored_once_and_damage_is_refused() {
        let properties = Properties::from([("name".into(), 1.into())]);
        let tiles = BTreeMap::from([0, 7, u32::MAX].map(|number| (number, properties.clone())));
        let tileset = TilesetInfo { properties: properties.clone(), tiles };
        let tilesets = Vec::from([1, 9].map(|first| (first, Arc::new(tileset.clone()))));
        let info = Arc::new(MapInfo { layers: vec![properties.clone()], properties, tilesets });
        let maps = Maps { release: 5, infos: Arc::new(BTreeMap::from([("town".into(), info)])) };
        let mut bytes = Vec::new();
        put_maps(&mut bytes, &maps);

        let take = |bytes: &[u8]| take_maps(&mut Input(bytes), &mut Budget::default());
        let infos = take(&bytes).unwrap().infos;
        assert_eq!(infos, maps.infos);
        assert!(Arc::ptr_eq(&infos["town"].tilesets[0].1, &infos["town"].tilesets[1].1));
        for length in 0..bytes.len() {
            assert_eq!(take(&bytes[..length]).unwrap_err().kind(), Kind::Damaged);
        }
        *bytes.last_mut().unwrap() = 1;
        assert!(take(&bytes).unwrap_err().to_string().contains("uses tileset 1"));
    }
}
