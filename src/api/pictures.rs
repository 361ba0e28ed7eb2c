//! From a tile's value to the pixels that show it.

use crate::base::error::{Result, error};
use crate::state::{MapInfo, Properties, TilesetInfo, Value};

/// A rectangle of an image that shows a tile, and how to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture<'a> {
    /// The image's path from the packed folder, with `/`.
    pub image: &'a str,
    /// The index of the tile's tileset.
    pub tileset: usize,
    /// The rectangle's left edge, in pixels.
    pub x: u32,
    /// Its top edge.
    pub y: u32,
    /// Its width, or 0 if it takes a whole image whose size the editor did not record.
    pub width: u32,
    /// Its height, likewise.
    pub height: u32,
    /// How far to the right of its place to draw it.
    pub offset_x: i32,
    /// How far below its place to draw it.
    pub offset_y: i32,
    /// Swap x and y, before the other flips. On a hexagonal map: turn it clockwise by 60 degrees.
    pub flip_diagonal: bool,
    /// Swap left and right.
    pub flip_x: bool,
    /// Swap top and bottom.
    pub flip_y: bool,
    /// On a hexagonal map: turn it clockwise by 120 degrees.
    pub turn_120: bool,
}

impl MapInfo {
    /// What shows a tile value, `time_ms` after the animations began. The empty tile is not found, and neither is
    /// one without an image.
    pub fn picture(&self, tile: u32, time_ms: u64) -> Result<Picture<'_>> {
        self.find_picture(tile, time_ms).ok_or_else(|| error!(NotFound, "tile {tile} has no image"))
    }

    fn find_picture(&self, tile: u32, time_ms: u64) -> Option<Picture<'_>> {
        let (index, tileset, number) = self.locate(tile)?;
        let number = tileset.tiles.get(&number).and_then(|own| frame_at(own, time_ms)).unwrap_or(number);
        let (image, [x, y, width, height]) =
            own_image(tileset, number).or_else(|| cut_out(tileset, number))?;
        let offset = |name| whole(&tileset.properties, name).unwrap_or(0);
        let [flip_x, flip_y, flip_diagonal, turn_120] = [31, 30, 29, 28].map(|bit| tile >> bit & 1 == 1);
        let [offset_x, offset_y] = ["@offset.x", "@offset.y"].map(offset);
        Some(Picture {
            image,
            tileset: index,
            x,
            y,
            width,
            height,
            offset_x,
            offset_y,
            flip_diagonal,
            flip_x,
            flip_y,
            turn_120,
        })
    }
}

fn whole<T: TryFrom<i64>>(properties: &Properties, name: &str) -> Option<T> {
    let Value::Int(number) = properties.get(name)? else { return None };
    T::try_from(*number).ok()
}

fn image(properties: &Properties) -> Option<&str> {
    let Value::String(path) = properties.get("@image")? else { return None };
    Some(path)
}

/// The number of the tile that an animated one shows.
fn frame_at(tile: &Properties, time_ms: u64) -> Option<u32> {
    let frames: Vec<(u32, u32)> = (0..whole::<u32>(tile, "@frames.count")?)
        .map_while(|index| {
            whole(tile, &format!("@frames.{index}.tile"))
                .zip(whole(tile, &format!("@frames.{index}.duration")))
        })
        .collect();
    let total = frames.iter().map(|(_, duration)| u64::from(*duration)).sum();
    let (moment, mut end) = (time_ms.checked_rem(total).unwrap_or(0), 0);
    let current = frames.iter().find(|(_, duration)| {
        end += u64::from(*duration);
        moment < end
    });
    current.or(frames.first()).map(|(number, _)| *number)
}

fn own_image(tileset: &TilesetInfo, number: u32) -> Option<(&str, [u32; 4])> {
    let tile = tileset.tiles.get(&number)?;
    Some((image(tile)?, ["@x", "@y", "@width", "@height"].map(|name| whole(tile, name).unwrap_or(0))))
}

/// The tile count does not bound this, since the editors leave it stale when an image grows.
fn cut_out(tileset: &TilesetInfo, number: u32) -> Option<(&str, [u32; 4])> {
    let [width, height, margin, spacing, columns] =
        ["@tile_width", "@tile_height", "@margin", "@spacing", "@columns"]
            .map(|name| whole::<u32>(&tileset.properties, name).unwrap_or(0));
    let edge = |steps: u32, side: u32| steps.checked_mul(side.checked_add(spacing)?)?.checked_add(margin);
    let (x, y) = (edge(number.checked_rem(columns)?, width)?, edge(number / columns, height)?);
    Some((image(&tileset.properties)?, [x, y, width, height]))
}
