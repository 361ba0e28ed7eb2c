//! Puts imported floors into a world.

use anyhow::{Context, Result};
use tilevault::{Floor, Object, Rect, Tileset, World};

use super::info::Info;
use super::model::{self, TileRect};

/// The floor is active, and its objects go into the cluster that has its id.
pub fn add_floor(world: &World, source: model::Floor) -> Result<()> {
    let floor = world.create_floor(&source.id)?;
    floor.set_active(true)?;
    floor.set_map_info(source.info)?;
    for source in source.tilesets {
        floor.add_tileset(tileset(source))?;
    }
    for (z, layer) in (0..).zip(source.layers) {
        add_layer(floor, z, layer)?;
    }
    for imported in source.objects {
        let key = imported.key.clone();
        world
            .create_object(&source.id, &key, &object(imported))
            .with_context(|| format!("object {key:?}"))?;
    }
    Ok(())
}

fn add_layer(floor: Floor, z: i32, source: model::Layer) -> Result<()> {
    let layer = match source.size {
        Some((width, height)) => floor.create_layer(z, width, height)?,
        None => floor.create_sparse_layer(z, 0)?,
    };
    layer.set_name(Some(&source.name))?;
    for TileRect { x, y, width, height, tiles } in source.rects {
        layer.write(Rect::new(x, y, width, height), &tiles)?;
    }
    Ok(())
}

fn object(source: model::Object) -> Object {
    let mut object = Object::default();
    object.class = source.class;
    object.name = source.name;
    object.layer = source.layer;
    object.x = source.x;
    object.y = source.y;
    object.width = source.width;
    object.height = source.height;
    object.rotation = source.rotation;
    object.tile = source.tile;
    object.properties = Info::of(source.properties).0;
    object
}

fn tileset(model::Tileset { name, first_id, count, columns }: model::Tileset) -> Tileset {
    Tileset::new(if name.is_empty() { "unnamed" } else { &name }, first_id, count, columns)
}
