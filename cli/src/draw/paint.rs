//! Turns cells into pixels, with a colour for each tile.

use image::{Rgba, RgbaImage};
use tilevault::LayerView;

use super::area::Area;

/// No tile's colour is as vivid as these.
const MARK: Rgba<u8> = Rgba([255, 0, 0, 255]);
const MARK_LINING: Rgba<u8> = Rgba([255; 4]);
const EMPTY: [Rgba<u8>; 2] = [Rgba([24, 24, 24, 255]), Rgba([36, 36, 36, 255])];

/// A picture of some cells.
pub struct Canvas {
    pub pixels: RgbaImage,
    pub area: Area,
    /// The width and height of a cell.
    pub cell: [u32; 2],
}

impl Canvas {
    pub fn new(area: Area, cell @ [width, height]: [u32; 2]) -> Self {
        let empty = |x, y| EMPTY[(x / width + y / height) as usize % 2];
        Self {
            pixels: RgbaImage::from_fn(area.width() as u32 * width, area.height() as u32 * height, empty),
            area,
            cell,
        }
    }

    /// Each cell gets the colour of its topmost tile.
    pub fn paint_colours(&mut self, layers: &[LayerView], background: u32) {
        for (x, y) in self.area.cells() {
            let top = layers.iter().rev().find_map(|layer| layer.get_filled(x, y));
            let fill = top.or(Some(background).filter(|tile| *tile != 0)).map(colour);
            self.paint_cell(x, y, |_| fill);
        }
    }

    /// The filled cells of `marks` get a frame.
    pub fn paint_marks(&mut self, marks: LayerView) {
        let side = self.cell[0].min(self.cell[1]);
        let frame = (side / 8).max(1);
        for (x, y) in self.area.cells().filter(|(x, y)| marks.get(*x, *y) == Some(1)) {
            self.paint_cell(x, y, |from_edge| match from_edge {
                _ if from_edge < frame => Some(MARK),
                _ => (from_edge == frame && side >= 8).then_some(MARK_LINING),
            });
        }
    }

    /// `colour` is told how far a pixel is from the cell's edge.
    fn paint_cell(&mut self, x: i32, y: i32, colour: impl Fn(u32) -> Option<Rgba<u8>>) {
        let [width, height] = self.cell;
        let (left, top) =
            ((i64::from(x) - self.area.left) as u32 * width, (i64::from(y) - self.area.top) as u32 * height);
        for (down, across) in (0..height).flat_map(|down| (0..width).map(move |across| (down, across))) {
            if let Some(colour) = colour(down.min(across).min(height - 1 - down).min(width - 1 - across)) {
                self.pixels.put_pixel(left + across, top + down, colour);
            }
        }
    }
}

/// Scatters neighbouring values far apart, over the middle of each channel's range.
pub fn colour(tile: u32) -> Rgba<u8> {
    let mixed = u64::from(tile).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let [red, green, blue, ..] = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).to_be_bytes();
    let [red, green, blue] = [red, green, blue].map(|channel| 64 + (u16::from(channel) * 5 / 8) as u8);
    Rgba([red, green, blue, 255])
}
