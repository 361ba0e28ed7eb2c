//! The pictures of tiles, cut out of the game's images.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use image::{ImageReader, RgbaImage, imageops};
use tilevault::{MapInfo, Subject, Tileset};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::output;

/// The bits of a tile's value that flip it.
const FLIPS: u32 = 0xf000_0000;

#[derive(clap::Args)]
pub struct Images {
    /// The folder that was packed, or any that has the tilesets' images, to draw the real tiles
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
}

impl Images {
    pub fn art(&self) -> Result<Option<Art<'_>>> {
        let Some(folder) = &self.images else { return Ok(None) };
        ensure!(folder.is_dir(), "{}: --images takes a folder", folder.display());
        Ok(Some(Art { folder, files: OnceCell::new(), images: HashMap::new() }))
    }
}

pub struct Art<'a> {
    folder: &'a Path,
    /// All in the folder and below it, by their plain name.
    files: OnceCell<HashMap<String, Vec<PathBuf>>>,
    /// `None` for one that cannot be read.
    images: HashMap<String, Option<Rc<RgbaImage>>>,
}

/// A tile's picture, already flipped. It stands on the bottom left corner of its cell, moved by `offset`.
#[derive(Clone, PartialEq)]
pub struct Sprite {
    pub pixels: RgbaImage,
    pub offset: [i32; 2],
    /// It fills its cell, whatever its own size.
    pub is_stretched: bool,
}

/// Editors on Windows and macOS do not mind letter case or how an accent is encoded.
fn plain(name: &str) -> String {
    name.nfc().collect::<String>().to_lowercase()
}

impl Art<'_> {
    /// A floor that no editor describes takes a tileset's image from `NAME.png`, with square tiles and no spacing.
    pub fn sprite(&mut self, info: Option<&MapInfo>, tilesets: &[Tileset], tile: u32) -> Option<Sprite> {
        let info = info.filter(|info| !info.tilesets.is_empty());
        let (mut pixels, offset) = match info {
            Some(info) => self.described(info, tile & !FLIPS)?,
            None => (self.of_table(tilesets, tile & !FLIPS)?, [0, 0]),
        };
        let [flips_x, flips_y, flips_diagonally] = [31, 30, 29].map(|bit| tile >> bit & 1 == 1);
        if flips_diagonally {
            pixels = imageops::flip_horizontal(&imageops::rotate90(&pixels));
        }
        if flips_x {
            imageops::flip_horizontal_in_place(&mut pixels);
        }
        if flips_y {
            imageops::flip_vertical_in_place(&mut pixels);
        }
        Some(Sprite { pixels, offset, is_stretched: info.is_none() })
    }

    fn described(&mut self, info: &MapInfo, tile: u32) -> Option<(RgbaImage, [i32; 2])> {
        let picture = info.picture(tile, 0).ok()?;
        let image = self.image(picture.image)?;
        let size = if picture.width == 0 { image.dimensions() } else { (picture.width, picture.height) };
        let mut pixels = cut(&image, (picture.x, picture.y), size)?;
        if let Ok(colour) = info.property::<i64>(Subject::Tileset(picture.tileset), "@transparent") {
            let [_, hidden @ ..] = (colour as u32).to_be_bytes();
            pixels.pixels_mut().filter(|pixel| pixel.0[..3] == hidden).for_each(|pixel| pixel.0[3] = 0);
        }
        Some((pixels, [picture.offset_x, picture.offset_y]))
    }

    fn of_table(&mut self, tilesets: &[Tileset], tile: u32) -> Option<RgbaImage> {
        let tileset =
            tilesets.iter().find(|it| tile.checked_sub(it.first).is_some_and(|number| number < it.count))?;
        let (image, number) = (self.image(&format!("{}.png", tileset.name))?, tile - tileset.first);
        let side = image.width().checked_div(tileset.columns)?;
        cut(
            &image,
            (number % tileset.columns * side, (number / tileset.columns).checked_mul(side)?),
            (side, side),
        )
    }

    fn image(&mut self, path: &str) -> Option<Rc<RgbaImage>> {
        if !self.images.contains_key(path) {
            let read =
                || Ok(ImageReader::open(self.find(path)?)?.with_guessed_format()?.decode()?.into_rgba8());
            let warn = |error: &anyhow::Error| {
                output::warn(format_args!("the tiles of {path:?} get colours: {error:#}"))
            };
            let image = read().inspect_err(warn).ok();
            self.images.insert(path.into(), image.map(Rc::new));
        }
        self.images[path].clone()
    }

    /// The file at that path from the folder, or else the one of that name whose folders fit the path best.
    fn find(&self, path: &str) -> Result<PathBuf> {
        let direct = self.folder.join(path);
        if direct.is_file() {
            return Ok(direct);
        }
        let wanted = Vec::from_iter(path.rsplit('/').map(plain));
        let likeness = |file: &&PathBuf| {
            let parts = file.iter().rev().map(|part| plain(&part.to_string_lossy()));
            parts.zip(&wanted).take_while(|(part, wanted)| part == *wanted).count()
        };
        let named = self.files.get_or_init(|| files_in(self.folder)).get(&wanted[0]);
        let best = named.into_iter().flatten().max_by_key(likeness).cloned();
        best.with_context(|| format!("{} has no such image", self.folder.display()))
    }
}

fn files_in(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut files: HashMap<_, Vec<_>> = HashMap::new();
    for entry in
        WalkDir::new(folder).sort_by_file_name().into_iter().flatten().filter(|entry| entry.path().is_file())
    {
        files.entry(plain(&entry.file_name().to_string_lossy())).or_default().push(entry.into_path());
    }
    files
}

/// `None` if it lies outside the image.
fn cut(image: &RgbaImage, (x, y): (u32, u32), (width, height): (u32, u32)) -> Option<RgbaImage> {
    Some(imageops::crop_imm(image, x, y, width, height).to_image()).filter(|pixels| !pixels.is_empty())
}
