//! `tilevault render`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tilevault::{FloorView, LayerView};

use crate::draw::area::Area;
use crate::draw::paint::paint;
use crate::draw::scene::Scene;
use crate::inspect::stored_floors::StoredFloors;
use crate::outcome::Outcome;
use crate::output::{self, Style, counted};
use crate::saves::{ReleaseFiles, SaveFile};
use crate::source::Source;

const MAX_PIXELS: u64 = 1 << 26;
/// Without --scale, cells get the size at which the longer side comes closest to this from below.
const USUAL_SIDE: u64 = 1024;
const LARGEST_USUAL_SCALE: u64 = 32;

/// Draw a floor as a PNG: a colour for each tile value, and a red frame on the player's changes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault render maps.tv cellar -o cellar.png
  tilevault render player.sav cellar --baseline maps.tv -o cellar.png
  tilevault render player.sav overworld --layer ground --area -64,-64,128,128 -o spawn.png

Without --baseline, a save at level LOW or HIGH shows only the cells that it holds.")]
pub struct Render {
    /// A save, packed maps, or STORE#NAME
    file: Source,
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
    area: Option<Area>,
    /// Pixels to a cell's side
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=256))]
    scale: Option<u64>,
    #[command(flatten)]
    style: Style,
}

fn parse_area(text: &str) -> Result<Area> {
    let numbers = text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<i32>, _>>()?;
    let [x, y, width @ 1..=i32::MAX, height @ 1..=i32::MAX] = numbers[..] else {
        bail!("give four numbers, the last two above 0")
    };
    Ok(Area::new(x, y, width.unsigned_abs(), height.unsigned_abs()))
}

impl Render {
    pub fn run(&self) -> Result<Outcome> {
        let scene = self.scene()?;
        let floor = scene.floor();
        let layers = self.choose_layers(floor)?;
        let marks = scene.marks(&layers)?;
        let marks = marks.layer();

        let extents = layers.iter().copied().chain([marks]).filter_map(Area::of_layer);
        let area = self.area.or_else(|| extents.reduce(Area::union));
        let area = area.filter(|area| area.width() > 0 && area.height() > 0);
        let area =
            area.with_context(|| format!("{}: floor {:?} has no cells to draw", self.file, floor.id()))?;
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
        writer.write_image_data(
            paint(&layers, floor.background(), marks, area, scale as usize).as_flattened(),
        )?;
        writer.finish()?;
        output::write_file(&self.output, &png, self.release.paths().chain(self.file.file()))?;

        let (file, changed) = (self.output.display().to_string(), marks.count());
        let report = json!({
            "file": file, "floor": floor.id(), "x": area.left, "y": area.top, "width": area.width(),
            "height": area.height(), "scale": scale, "changed_cells": changed,
        });
        self.style.print(&report, |_| {
            let cells = format!("{}x{} cells from {},{}", area.width(), area.height(), area.left, area.top);
            vec![format!("{file}: floor {}, {cells}, {}", floor.id(), counted(changed, "changed cell"))]
        })?;
        Ok(Outcome::Fine)
    }

    fn scene(&self) -> Result<Scene> {
        let file = SaveFile::read(&self.file)?;
        if file.info.release.is_some() && self.release.baseline.is_none() {
            return self.scene_without_baseline();
        }
        let world = self.release.create_world()?;
        let baseline = self.release.baseline.as_ref().map(|_| world.snapshot()).transpose()?;
        file.load_into(&world)?;
        let loaded = world.snapshot()?;
        let id = self.choose_floor(loaded.floors().map(FloorView::id))?;
        Ok(Scene::of_loaded(&loaded, id, baseline.as_ref()))
    }

    /// Such a save does not load, so it is taken apart instead.
    fn scene_without_baseline(&self) -> Result<Scene> {
        let stored = StoredFloors::read(&self.file)?;
        let mut id = self.choose_floor(stored.ids().into_iter());
        if !stored.are_whole() {
            id = id.context("without --baseline only the changed floors can be drawn");
        }
        stored.scene(id?)
    }

    fn choose_layers<'a>(&self, floor: FloorView<'a>) -> Result<Vec<LayerView<'a>>> {
        let Some(wanted) = &self.layer else { return Ok(floor.layers().collect()) };
        let layer = floor.layer_named(wanted).or_else(|| floor.layer(wanted.parse().ok()?));
        Ok(vec![layer.with_context(|| format!("floor {:?} has no layer {wanted:?}", floor.id()))?])
    }

    fn choose_floor<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Result<&'a str> {
        let (ids, file): (Vec<_>, _) = (ids.collect(), &self.file);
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
