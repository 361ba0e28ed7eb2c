//! Packs the pictures of the tiles that are in use into a few images.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::Result;
use image::{ImageFormat, RgbaImage, imageops};
use serde::Serialize;

use super::Blobs;
use crate::draw::art::Sprite;

const SHEET_SIDE: u32 = 2048;

#[derive(Serialize)]
pub struct Placed {
    sheet: usize,
    /// Its left, top, width and height.
    frame: [u32; 4],
    offset: [i32; 2],
    is_stretched: bool,
    /// What it looks like from afar.
    colour: [u8; 4],
}

#[derive(Default)]
pub struct Atlas {
    sheets: Vec<RgbaImage>,
    placed: Vec<Placed>,
    numbers: HashMap<(Vec<u8>, u32, [i32; 2], bool), usize>,
    /// Where the next goes, in a row that ends at `row_bottom`.
    next: (u32, u32),
    row_bottom: u32,
}

impl Atlas {
    /// Gives its number.
    pub fn add(&mut self, Sprite { pixels, offset, is_stretched }: Sprite) -> usize {
        let key = (pixels.to_vec(), pixels.width(), offset, is_stretched);
        if let Some(number) = self.numbers.get(&key) {
            return *number;
        }
        let (width, height) = pixels.dimensions();
        let (left, top) = self.make_room(width, height);
        let sheet = self.sheets.len() - 1;
        imageops::replace(&mut self.sheets[sheet], &pixels, left.into(), top.into());
        self.placed.push(Placed {
            sheet,
            frame: [left, top, width, height],
            offset,
            is_stretched,
            colour: average(&pixels),
        });
        *self.numbers.entry(key).or_insert(self.placed.len() - 1)
    }

    /// A pixel stays free between two pictures, so that none bleeds into the next when it is scaled.
    fn make_room(&mut self, width: u32, height: u32) -> (u32, u32) {
        if self.next.0 + width > SHEET_SIDE {
            self.next = (0, self.row_bottom);
        }
        if self.sheets.is_empty() || self.next.1 + height > SHEET_SIDE || width > SHEET_SIDE {
            self.sheets.push(RgbaImage::new(SHEET_SIDE.max(width), SHEET_SIDE.max(height)));
            (self.next, self.row_bottom) = ((0, 0), 0);
        }
        let place = self.next;
        self.next.0 += width + 1;
        self.row_bottom = self.row_bottom.max(place.1 + height + 1);
        place
    }

    /// Gives the blobs of the sheets, and where each picture is.
    pub fn finish(self, blobs: &mut Blobs) -> Result<(Vec<usize>, Vec<Placed>)> {
        let add = |sheet: &RgbaImage| {
            let mut png = Vec::new();
            sheet.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
            blobs.add(&png)
        };
        Ok((self.sheets.iter().map(add).collect::<Result<_>>()?, self.placed))
    }
}

fn average(pixels: &RgbaImage) -> [u8; 4] {
    let weighted = |channel: usize| {
        pixels.pixels().map(|pixel| u64::from(pixel[channel]) * u64::from(pixel[3])).sum::<u64>()
    };
    let cover: u64 = pixels.pixels().map(|pixel| u64::from(pixel[3])).sum();
    let [red, green, blue] = [0, 1, 2].map(|channel| (weighted(channel) / cover.max(1)) as u8);
    [red, green, blue, (cover / pixels.pixels().len() as u64) as u8]
}
