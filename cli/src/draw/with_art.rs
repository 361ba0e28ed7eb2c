//! Paints a floor with its real tiles.

use std::collections::HashMap;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use tilevault::{FloorView, LayerView, Object};

use super::area::Area;
use super::art::{Art, Sprite};
use super::looks::{LayerLooks, Looks};
use super::paint::{Canvas, colour};

/// A picture that would have more pixels a side than this is left out.
const MAX_SPRITE_SIDE: f64 = 8192.0;
/// Large tiles reach into a picture from this many cells outside it.
const REACH: f64 = 8.0;

pub struct Painter<'a, 'b> {
    pub canvas: &'a mut Canvas,
    pub art: &'a mut Art<'b>,
    pub floor: FloorView<'a>,
    pub looks: Looks<'a>,
}

impl Painter<'_, '_> {
    /// The canvas's pixels to one of the editor's, across and down.
    fn zoom(&self) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.canvas.cell[axis]) / self.looks.cell()[axis])
    }

    fn sprite(&mut self, tile: u32) -> Option<Sprite> {
        self.art.sprite(self.looks.0, self.floor.tilesets(), tile)
    }

    /// `size` is in the editor's pixels.
    fn scaled(&self, pixels: &RgbaImage, size: [f64; 2], opacity: f64) -> RgbaImage {
        let [width, height] = [0, 1].map(|axis| (size[axis] * self.zoom()[axis]).ceil());
        if !(width <= MAX_SPRITE_SIDE && height <= MAX_SPRITE_SIDE) {
            return RgbaImage::default();
        }
        let filter = if width < pixels.width().into() { FilterType::Triangle } else { FilterType::Nearest };
        let mut scaled = imageops::resize(pixels, width as u32, height as u32, filter);
        scaled.pixels_mut().for_each(|pixel| pixel.0[3] = (f64::from(pixel.0[3]) * opacity).round() as u8);
        scaled
    }

    /// `corner` is the top left one, in the editor's pixels.
    fn put(&mut self, pixels: &RgbaImage, corner: [f64; 2]) {
        let Canvas { area, cell, .. } = *self.canvas;
        let origin = [area.left * i64::from(cell[0]), area.top * i64::from(cell[1])];
        let [x, y] = [0, 1]
            .map(|axis| ((corner[axis] * self.zoom()[axis]).round() as i64).saturating_sub(origin[axis]));
        imageops::overlay(&mut self.canvas.pixels, pixels, x, y);
    }

    /// A tile's picture as it goes on the canvas, and how far its corner is from its cell's.
    fn stamp(&mut self, tile: u32, looks: LayerLooks) -> (RgbaImage, [f64; 2]) {
        let Some(Sprite { pixels, offset, is_stretched }) =
            (!looks.has_values).then(|| self.sprite(tile)).flatten()
        else {
            return (
                self.scaled(&RgbaImage::from_pixel(1, 1, colour(tile)), looks.cell, looks.opacity),
                [0.0; 2],
            );
        };
        let size = if is_stretched { looks.cell } else { [pixels.width(), pixels.height()].map(f64::from) };
        (
            self.scaled(&pixels, size, looks.opacity),
            [offset[0].into(), f64::from(offset[1]) + looks.cell[1] - size[1]],
        )
    }

    /// The cells of a layer that can show on the canvas.
    fn cells_in_sight(&self, looks: LayerLooks) -> Area {
        let Area { left, top, right, bottom } = self.canvas.area;
        let edge = |cell: i64, axis: usize, reach: f64| {
            let in_layer = (cell as f64 * self.looks.cell()[axis] - looks.offset[axis]) / looks.cell[axis];
            i64::from((in_layer + reach) as i32)
        };
        Area {
            left: edge(left, 0, -REACH),
            top: edge(top, 1, -REACH),
            right: edge(right, 0, REACH),
            bottom: edge(bottom, 1, REACH),
        }
    }

    fn paint_cells(&mut self, looks: LayerLooks, tile_at: impl Fn(i32, i32) -> Option<u32>) {
        let mut stamps = HashMap::new();
        for (x, y) in self.cells_in_sight(looks).cells() {
            let Some(tile) = tile_at(x, y) else { continue };
            let (pixels, shift) = stamps.entry(tile).or_insert_with(|| self.stamp(tile, looks));
            let place = [x, y].map(f64::from);
            self.put(
                pixels,
                [0, 1].map(|axis| place[axis] * looks.cell[axis] + looks.offset[axis] + shift[axis]),
            );
        }
    }

    pub fn paint_background(&mut self) {
        let tile = Some(self.floor.background()).filter(|tile| *tile != 0);
        self.paint_cells(LayerLooks::plain(self.looks.cell()), |_, _| tile);
    }

    pub fn paint_layer(&mut self, layer: LayerView) {
        self.paint_cells(self.looks.layer(layer.z()), |x, y| layer.get_filled(x, y));
    }

    /// Those that have a tile, from the top of the map down.
    pub fn paint_objects(&mut self, mut objects: Vec<Object>) {
        objects.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)).then(a.tile.cmp(&b.tile)));
        for object in objects {
            let Some(Sprite { pixels, offset, .. }) = self.sprite(object.tile) else { continue };
            let [left, top, width, height] = self.looks.frame_of(&object);
            let pixels = self.scaled(&pixels, [width, height], 1.0);
            self.put(&pixels, [left + f64::from(offset[0]), top + f64::from(offset[1])]);
        }
    }
}
