//! What a save remembers of a shipped object, so that a later release can find it again without its key.

use super::floor::{FLIP_BITS, Floor};
use super::floors::Floors;
use super::objects::{GEOMETRY_BYTES, StoredObject};
use crate::base::Name;
use crate::base::digest::Digest;
use crate::entity::{Entities, Id};
use std::collections::HashMap;

/// Short digests of an object. Its *kin* are the objects of its floor with the same class and name, itself too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Likeness {
    pub class: u16,
    pub name: u16,
    /// Of its size, rotation, tile, layer and properties.
    pub looks: u16,
    /// Of its x and y.
    pub position: u32,
    pub kin_count: u32,
    /// The [`Self::position_bit`] of each of its kin.
    pub kin_positions: u32,
    /// How many objects with lower keys equal it in everything.
    pub earlier_twins: u32,
}

impl Likeness {
    pub fn position_bit(&self) -> u32 {
        1 << (self.position % u32::BITS)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct KnownObject {
    pub key: Name,
    pub cluster: Name,
    pub likeness: Likeness,
}

/// The objects of one floor that have the same class and name.
#[derive(Debug, Default)]
pub struct Kin {
    pub count: u32,
    positions: u32,
    /// Each list is in the order of the keys.
    pub by_position: HashMap<u32, Vec<Id>>,
    pub by_looks: HashMap<u16, Vec<Id>>,
}

/// A baseline's objects, by id and by likeness.
#[derive(Debug, Default)]
pub struct ShippedObjects {
    by_id: HashMap<Id, KnownObject>,
    kin: HashMap<KinName, Kin>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct KinName {
    cluster: Name,
    class: u16,
    name: u16,
}

impl KinName {
    fn new(cluster: &Name, likeness: &Likeness) -> Self {
        Self { cluster: cluster.clone(), class: likeness.class, name: likeness.name }
    }
}

impl ShippedObjects {
    pub fn of(entities: &Entities, floors: &Floors) -> Self {
        let known = StoredObject::all(entities).map(|stored| {
            let likeness = own_likeness(&stored, floors.get(stored.home).map(|floor| &**floor));
            KnownObject { key: stored.key.into(), cluster: stored.home.clone(), likeness }
        });
        let mut objects: Vec<KnownObject> = known.collect();
        // The shorter key comes first, so that 9 stands before 10.
        objects.sort_by(|a, b| (a.key.len(), &a.key).cmp(&(b.key.len(), &b.key)));

        let mut shipped = Self::default();
        let mut twins = HashMap::new();
        for KnownObject { key, cluster, likeness } in &mut objects {
            let kin = shipped.kin.entry(KinName::new(cluster, likeness)).or_default();
            kin.count += 1;
            kin.positions |= likeness.position_bit();
            kin.by_position.entry(likeness.position).or_default().push(Id::of_key(key));
            kin.by_looks.entry(likeness.looks).or_default().push(Id::of_key(key));
            let seen = twins.entry((KinName::new(cluster, likeness), likeness.looks, likeness.position));
            let seen: &mut u32 = seen.or_default();
            likeness.earlier_twins = *seen;
            *seen += 1;
        }
        for mut object in objects {
            let kin = &shipped.kin[&KinName::new(&object.cluster, &object.likeness)];
            object.likeness.kin_count = kin.count;
            object.likeness.kin_positions = kin.positions;
            shipped.by_id.insert(Id::of_key(&object.key), object);
        }
        shipped
    }

    pub fn get(&self, id: Id) -> Option<&KnownObject> {
        self.by_id.get(&id)
    }

    /// The objects of a cluster that have the class and the name of this likeness.
    pub fn kin(&self, cluster: &Name, likeness: &Likeness) -> Option<&Kin> {
        self.kin.get(&KinName::new(cluster, likeness))
    }
}

/// The fields that do not depend on other objects.
fn own_likeness(object: &StoredObject, floor: Option<&Floor>) -> Likeness {
    let [x, y, width, height, rotation, tile]: [u64; GEOMETRY_BYTES / 8] =
        bytemuck::pod_read_unaligned(object.geometry);
    let start = Digest::default();
    let shape = start.number(width).number(height).number(rotation);
    Likeness {
        class: start.bytes(object.class).0 as u16,
        name: start.bytes(object.name).0 as u16,
        looks: with_tile(shape, tile as u32, floor).bytes(object.layer).bytes(object.properties).0 as u16,
        position: start.number(x).number(y).0 as u32,
        ..Likeness::default()
    }
}

/// A tile counts from the start of its tileset, as that start moves whenever an earlier tileset grows.
fn with_tile(digest: Digest, tile: u32, floor: Option<&Floor>) -> Digest {
    let tilesets = floor.into_iter().flat_map(|floor| floor.tilesets.iter());
    let earlier = tilesets.filter(|tileset| tileset.first <= tile & !FLIP_BITS);
    match earlier.max_by_key(|tileset| tileset.first) {
        Some(tileset) => digest.text(&tileset.name).number(tile - tileset.first),
        None => digest.number(tile),
    }
}
