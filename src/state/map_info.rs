//! What a map editor says of its maps beside their cells and objects. It is no part of any hash or delta.

use super::Value;
use crate::base::Name;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Values by name. The names that start with `@` are the editor's own settings, and the others the author's.
pub type Properties = BTreeMap<Name, Value>;

/// By floor id.
pub type MapInfos = Arc<BTreeMap<Name, Arc<MapInfo>>>;

/// How to draw and run a floor, as its editor describes it. The manual's page on maps lists the properties.
///
/// ```
/// use tilevault::{MapInfo, Subject, World};
///
/// let world = World::new()?;
/// let mut info = MapInfo::default();
/// info.properties.insert("music".into(), "rain.ogg".into());
/// let floor = world.create_floor("town")?;
/// floor.set_map_info(info)?;
///
/// assert_eq!(floor.map_info()?.property::<String>(Subject::Map, "music")?, "rain.ogg");
/// # Ok::<(), tilevault::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
    /// Those of the map itself.
    pub properties: Properties,
    /// The editor's layers of all kinds from the bottom up, with their groups applied.
    pub layers: Vec<Properties>,
    /// Each tileset after the value of its first tile, in the order of those values.
    pub tilesets: Vec<(u32, Arc<TilesetInfo>)>,
}

/// A tileset, apart from how any map numbers it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TilesetInfo {
    /// Those of the tileset itself.
    pub properties: Properties,
    /// Those of the tiles that have any, by their number in the tileset, from 0.
    pub tiles: BTreeMap<u32, Properties>,
}
