//! A release's floors, with their layers in a list, as the matching refers to layers by their index.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tilevault::{FloorView, LayerView, MapInfo, ObjectEntry, Snapshot, Subject, Tileset};

pub struct Floors<'a> {
    /// In the order of their creation.
    list: Vec<Floor<'a>>,
    index_by_id: HashMap<&'a str, usize>,
    objects_by_floor: HashMap<Arc<str>, Vec<ObjectEntry>>,
    keys: HashSet<Arc<str>>,
}

impl<'a> Floors<'a> {
    pub fn of(snapshot: &'a Snapshot) -> tilevault::Result<Self> {
        let list: Vec<_> = snapshot.floors().map(|floor| Floor::of(floor, snapshot)).collect();
        let index_by_id = list.iter().enumerate().map(|(index, floor)| (floor.id, index)).collect();
        let mut floors = Self { list, index_by_id, objects_by_floor: HashMap::new(), keys: HashSet::new() };
        for entry in snapshot.objects() {
            let entry = entry?;
            floors.keys.insert(entry.key.clone());
            floors.objects_by_floor.entry(entry.cluster.clone()).or_default().push(entry);
        }
        Ok(floors)
    }

    pub fn objects_on(&self, floor: &str) -> &[ObjectEntry] {
        self.objects_by_floor.get(floor).map_or(&[], Vec::as_slice)
    }

    pub fn has_object(&self, key: &str) -> bool {
        self.keys.contains(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Floor<'a>> {
        self.list.iter()
    }

    pub fn get(&self, id: &str) -> Option<&Floor<'a>> {
        self.index_by_id.get(id).map(|index| &self.list[*index])
    }
}

pub struct Floor<'a> {
    pub id: &'a str,
    /// The id that LDtk gave the level.
    pub iid: Option<String>,
    pub tilesets: &'a [Tileset],
    /// A pack of version 1.0 has none.
    pub info: Option<&'a MapInfo>,
    /// By rising z.
    pub layers: Vec<LayerView<'a>>,
}

impl<'a> Floor<'a> {
    fn of(floor: FloorView<'a>, snapshot: &'a Snapshot) -> Self {
        let info = snapshot.map_info(floor.id());
        let iid = info.and_then(|info| info.property(Subject::Map, "@iid").ok());
        Self { id: floor.id(), iid, info, tilesets: floor.tilesets(), layers: floor.layers().collect() }
    }

    pub fn index_of(&self, z: i32) -> Option<usize> {
        self.layers.binary_search_by_key(&z, |layer| layer.z()).ok()
    }

    pub fn index_of_name(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name() == Some(name))
    }

    /// Whether both have the same tilesets, layers and tiles.
    pub fn looks_like(&self, other: &Floor) -> bool {
        let is_same = |(ours, theirs): (&LayerView, &LayerView)| {
            (ours.z(), ours.name(), ours.shape()) == (theirs.z(), theirs.name(), theirs.shape())
                && ours.cells().eq(theirs.cells())
        };
        self.tilesets == other.tilesets
            && self.layers.len() == other.layers.len()
            && self.layers.iter().zip(&other.layers).all(is_same)
    }
}
