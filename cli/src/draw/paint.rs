//! Turns cells into pixels.

use tilevault::LayerView;

use super::area::Area;

type Colour = [u8; 3];
/// No tile's colour is as vivid as these.
const MARK: Colour = [255, 0, 0];
const MARK_LINING: Colour = [255, 255, 255];
const EMPTY: [Colour; 2] = [[24, 24, 24], [36, 36, 36]];

/// The pixels row by row, `scale` to a cell's side. The filled cells of `marks` get a frame.
pub fn paint(
    layers: &[LayerView],
    background: u32,
    marks: LayerView,
    area: Area,
    scale: usize,
) -> Vec<Colour> {
    let stride = area.width() as usize * scale;
    let mut pixels = vec![EMPTY[0]; stride * area.height() as usize * scale];
    let frame = (scale / 8).max(1);
    for (row, y) in (area.top..area.bottom).map(|y| y as i32).enumerate() {
        for (column, x) in (area.left..area.right).map(|x| x as i32).enumerate() {
            let filled = |layer: &LayerView| layer.get_filled(x, y);
            let top = layers.iter().rev().find_map(filled).or(Some(background).filter(|tile| *tile != 0));
            let fill = top.map_or(EMPTY[(row + column) % 2], colour);
            let marked = marks.get(x, y) == Some(1);
            for (down, across) in (0..scale).flat_map(|down| (0..scale).map(move |across| (down, across))) {
                let from_edge = down.min(across).min(scale - 1 - down).min(scale - 1 - across);
                pixels[(row * scale + down) * stride + column * scale + across] = match marked {
                    true if from_edge < frame => MARK,
                    true if from_edge == frame && scale >= 8 => MARK_LINING,
                    _ => fill,
                };
            }
        }
    }
    pixels
}

/// Scatters neighbouring values far apart, over the middle of each channel's range.
fn colour(tile: u32) -> Colour {
    let mixed = u64::from(tile).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let [red, green, blue, ..] = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).to_be_bytes();
    [red, green, blue].map(|channel| 64 + (u16::from(channel) * 5 / 8) as u8)
}
