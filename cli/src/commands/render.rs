//! `tilevault render`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tilevault::internals::delta::FloorDelta;
use tilevault::internals::grid::{Grid, Rect, Shape};
use tilevault::internals::state::{Floor, Layer};

use super::Outcome;
use crate::output::{self, Style, counted};
use crate::saves::{self, ReleaseFiles};

const MAX_PIXELS: u64 = 1 << 26;
/// Without --scale, cells get the size at which the longer side comes closest to this from below.
const USUAL_SIDE: u64 = 1024;
const LARGEST_USUAL_SCALE: u64 = 32;

type Colour = [u8; 3];
/// No tile's colour is as vivid as these.
const MARK: Colour = [255, 0, 0];
const MARK_LINING: Colour = [255, 255, 255];
const EMPTY: [Colour; 2] = [[24, 24, 24], [36, 36, 36]];

/// Draw a floor as a PNG: a colour for each tile value, and a red frame on the player's changes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault render maps.tv cellar -o cellar.png
  tilevault render player.sav cellar --baseline maps.tv -o cellar.png
  tilevault render player.sav overworld --layer ground --area -64,-64,128,128 -o spawn.png

Without --baseline, a save at level LOW or HIGH shows only the cells that it holds.")]
pub struct Render {
    /// A save or packed maps
    file: PathBuf,
    /// The floor's id; may be left out if there is only one
    floor: Option<String>,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    release: ReleaseFiles,
    /// Draw only this layer, by name or z
    #[arg(long, allow_negative_numbers = true)]
    layer: Option<String>,
    /// Draw only these cells
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Pixels to a cell's side
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=256))]
    scale: Option<u64>,
    #[command(flatten)]
    style: Style,
}

fn parse_area(text: &str) -> Result<Rect> {
    let numbers = text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<i32>, _>>()?;
    let [x, y, width @ 1..=i32::MAX, height @ 1..=i32::MAX] = numbers[..] else {
        bail!("give four numbers, the last two above 0")
    };
    Ok(Rect::new(x, y, width.unsigned_abs(), height.unsigned_abs())
        .intersect(Shape::Sparse { empty: 0 }.area()))
}

impl Render {
    pub fn run(&self) -> Result<Outcome> {
        let (mut floor, changes) = self.floor_and_changes()?;
        if let Some(wanted) = &self.layer {
            let index = floor.index_of_name(wanted).or_else(|| floor.index_of(wanted.parse().ok()?));
            let index = index.with_context(|| format!("floor {:?} has no layer {wanted:?}", floor.id))?;
            floor.layers = vec![floor.layers.swap_remove(index)];
        }
        let mut marks = Grid::new(Shape::Sparse { empty: 0 });
        let drawn =
            changes.iter().flat_map(|changes| &changes.layers).filter(|layer| floor.layer(layer.z).is_some());
        drawn.flat_map(|layer| layer.cells.iter()).for_each(|(x, y, _)| _ = marks.set(x, y, 1));

        let extent =
            |grid: &Grid| if grid.shape().is_sparse() { grid.bounds() } else { Some(grid.shape().area()) };
        let grids = floor.layers.iter().map(|layer| &layer.grid).chain([&marks]);
        let area = self.area.or_else(|| grids.filter_map(extent).reduce(Rect::union));
        let area = area.filter(|area| area.width() > 0 && area.height() > 0);
        let area = area
            .with_context(|| format!("{}: floor {:?} has no cells to draw", self.file.display(), floor.id))?;
        let scale = self
            .scale
            .unwrap_or((USUAL_SIDE / area.width().max(area.height())).clamp(1, LARGEST_USUAL_SCALE));
        let (width, height) = (area.width() * scale, area.height() * scale);
        ensure!(
            width.saturating_mul(height) <= MAX_PIXELS,
            "the picture would be {width}x{height} pixels, and the limit is {MAX_PIXELS}; give --area or a smaller --scale"
        );

        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(paint(&floor, &marks, area, scale as usize).as_flattened())?;
        writer.finish()?;
        output::write_file(&self.output, &png, self.release.paths().chain([&*self.file]))?;

        let (file, changed) = (self.output.display().to_string(), marks.count());
        let report = json!({
            "file": file, "floor": *floor.id, "x": area.left, "y": area.top, "width": area.width(),
            "height": area.height(), "scale": scale, "changed_cells": changed,
        });
        self.style.print(&report, |_| {
            let cells = format!("{}x{} cells from {},{}", area.width(), area.height(), area.left, area.top);
            vec![format!("{file}: floor {}, {cells}, {}", floor.id, counted(changed, "changed cell"))]
        })?;
        Ok(Outcome::Fine)
    }

    fn floor_and_changes(&self) -> Result<(Floor, Option<FloorDelta>)> {
        let (save, release) = (saves::read(&self.file)?, self.release.read()?);
        if release.baseline.is_some() || save.head.stamp.is_none() {
            let floors = release.load_file(&self.file, save)?.state.floors;
            let floor = floors.find(self.choose(floors.iter().map(|floor| &*floor.id))?)?;
            let shipped = release.baseline.as_ref().map(|baseline| baseline.state.floors.get(&floor.id));
            let changes = shipped.map(|shipped| FloorDelta::between(shipped.map(|floor| &**floor), floor));
            return Ok((Floor::clone(floor), changes));
        }
        let changes_to = |id: &str| save.delta.floors.iter().find(|floor| *floor.id == *id).cloned();
        if let Some(whole) = &save.whole {
            let id = self.choose(whole.floors.iter().map(|floor| &*floor.id))?;
            return Ok((Floor::clone(whole.floors.find(id)?), changes_to(id)));
        }
        let id = self.choose(save.delta.floors.iter().map(|floor| &*floor.id));
        let changes = changes_to(id.context("without --baseline only the changed floors can be drawn")?);
        let changes = changes.expect("chosen among them");
        let mut floor = Floor::new(&changes.id);
        for layer in
            changes.layers.iter().filter(|layer| layer.fate != tilevault::internals::delta::Fate::Removed)
        {
            let mut grid = Grid::new(layer.final_shape());
            grid.apply(layer.cells.clone());
            floor.layers.push(Layer { z: layer.z, name: layer.final_name().clone(), grid });
        }
        Ok((floor, Some(changes)))
    }

    fn choose<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Result<&'a str> {
        let (ids, file): (Vec<_>, _) = (ids.collect(), self.file.display());
        let some = format!("{:?}{}", &ids[..ids.len().min(8)], if ids.len() > 8 { " and more" } else { "" });
        match (&self.floor, &ids[..]) {
            (None, [only]) => Ok(only),
            (None, _) => bail!("{file}: name a floor; it has {some}"),
            (Some(wanted), _) => {
                let found = ids.iter().copied().find(|id| id == wanted);
                found.with_context(|| format!("{file}: there is no floor {wanted:?}; it has {some}"))
            }
        }
    }
}

fn paint(floor: &Floor, marks: &Grid, area: Rect, scale: usize) -> Vec<Colour> {
    let stride = area.width() as usize * scale;
    let mut pixels = vec![EMPTY[0]; stride * area.height() as usize * scale];
    let frame = (scale / 8).max(1);
    for (row, y) in (area.top..area.bottom).map(|y| y as i32).enumerate() {
        for (column, x) in (area.left..area.right).map(|x| x as i32).enumerate() {
            let filled =
                |layer: &Layer| layer.grid.get(x, y).filter(|tile| *tile != layer.grid.shape().empty_tile());
            let top = floor
                .layers
                .iter()
                .rev()
                .find_map(filled)
                .or(Some(floor.background).filter(|tile| *tile != 0));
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
