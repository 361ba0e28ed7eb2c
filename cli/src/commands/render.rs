//! `tilevault render`.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, ImageFormat};
use serde_json::json;
use tilevault::{FloorView, LayerView};

use crate::draw::area::Area;
use crate::draw::art::Images;
use crate::draw::looks::Looks;
use crate::draw::paint::Canvas;
use crate::draw::scene::Scene;
use crate::draw::with_art::Painter;
use crate::inspect::stored_floors::StoredFloors;
use crate::outcome::Outcome;
use crate::output::{self, Style, counted};
use crate::saves::{ReleaseFiles, SaveFile};
use crate::source::Source;

const MAX_PIXELS: u64 = 1 << 26;
/// Without --scale, cells get the size at which the longer side comes closest to this from below.
const USUAL_SIDE: u64 = 1024;
const LARGEST_USUAL_SCALE: u64 = 32;

/// Draw a floor as a PNG: its real tiles or a colour for each, and a red frame on the player's changes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault render maps.tv cellar -o cellar.png
  tilevault render player.sav cellar --baseline maps.tv --images maps -o cellar.png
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
    #[command(flatten)]
    images: Images,
    /// Draw only this layer, by name or z
    #[arg(long, allow_negative_numbers = true)]
    layer: Option<String>,
    /// Draw only these cells
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = Area::parse, allow_hyphen_values = true)]
    area: Option<Area>,
    /// Pixels to a cell's side
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=256))]
    scale: Option<u64>,
    #[command(flatten)]
    style: Style,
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
        let (mut art, looks) = (self.images.art()?, Looks(scene.snapshot.map_info(floor.id())));
        let [scale, scale_down] = self.cell_size(area, art.is_some().then(|| looks.cell()))?;
        let mut canvas = Canvas::new(area, [scale, scale_down]);
        match &mut art {
            Some(art) => {
                self.paint_art(Painter { canvas: &mut canvas, art, floor, looks }, &scene, &layers)?
            }
            None => canvas.paint_colours(&layers, floor.background()),
        }
        canvas.paint_marks(marks);
        let mut png = Vec::new();
        DynamicImage::from(canvas.pixels)
            .into_rgb8()
            .write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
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

    /// `tile` is the size that a cell has in the editor, if the real tiles are drawn.
    fn cell_size(&self, area: Area, tile: Option<[f64; 2]>) -> Result<[u32; 2]> {
        let usual = match tile {
            Some([width, height]) => {
                let cells = area.width() as f64 * area.height() as f64;
                width.min((MAX_PIXELS as f64 / 2.0 / cells * width / height).sqrt()) as u64
            }
            None => (USUAL_SIDE / area.width().max(area.height())).min(LARGEST_USUAL_SCALE),
        };
        let across = self.scale.unwrap_or(usual.max(1));
        let down =
            tile.map_or(across, |[width, height]| ((across as f64 * height / width).round() as u64).max(1));
        let (width, height) = (area.width().saturating_mul(across), area.height().saturating_mul(down));
        ensure!(
            width.saturating_mul(height) <= MAX_PIXELS,
            "the picture would be {width}x{height} pixels, and the limit is {MAX_PIXELS}; give --area or a smaller --scale"
        );
        Ok([across as u32, down as u32])
    }

    /// A layer that is asked for is drawn alone, even if the editor hides it.
    fn paint_art(&self, mut painter: Painter, scene: &Scene, layers: &[LayerView]) -> Result<()> {
        painter.paint_background();
        for layer in layers {
            let looks = painter.looks.layer(layer.z());
            if self.layer.is_some() || looks.is_visible && !looks.has_values {
                painter.paint_layer(*layer);
            }
        }
        if self.layer.is_none() {
            let objects = scene.snapshot.objects().collect::<Result<Vec<_>, _>>()?.into_iter();
            painter.paint_objects(
                objects.filter(|entry| *entry.cluster == *scene.floor_id).map(|entry| entry.object).collect(),
            );
        }
        Ok(())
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
