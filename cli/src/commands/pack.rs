//! `tilevault pack`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use tilevault::internals::base::Name;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::{self, Level, object};
use tilevault::internals::grid::{Grid, Rect, Shape};
use tilevault::internals::state::{Floor, Layer, Snapshot, State, Tileset, Value};
use tilevault::internals::vault::{SaveOptions, select};

use super::Outcome;
use crate::describe::release_name;
use crate::import::model::{self, Property};
use crate::import::sources::{self, Source};
use crate::import::{Importer, files};
use crate::output::{self, Style, counted};

/// Pack Tiled and LDtk maps into one file that a game loads as its baseline
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault pack maps -o maps.tv
  tilevault pack overworld.world dungeons.ldtk -o maps.tv")]
pub struct Pack {
    /// Folders, Tiled maps, .world files and LDtk projects
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct Report {
    file: String,
    bytes: usize,
    release: String,
    floors: usize,
    layers: usize,
    objects: u64,
    warnings: Vec<String>,
}

impl Pack {
    pub fn run(&self) -> Result<Outcome> {
        let mut importer = Importer::new(&files::read);
        let sources = sources::find(&self.sources, &mut importer.warnings)?;
        let (mut state, mut errors) = (State::default(), Vec::new());
        let progress = output::progress(sources.len(), "reading maps");
        for namesakes in sources.chunk_by(|a, b| a.id == b.id) {
            errors.extend(add_namesakes(&mut state, &mut importer, namesakes).err());
            progress.inc(namesakes.len() as u64);
        }
        let snapshot = Snapshot { state, ..Snapshot::default() };
        progress.set_message("compressing");
        let encoded = errors.is_empty().then(|| encode(&snapshot));
        drop(progress);

        importer.warnings.iter().for_each(output::warn);
        errors.iter().for_each(output::error);
        let Some(bytes) = encoded.transpose()? else { return Ok(Outcome::Failed) };
        let State { floors, entities, .. } = &snapshot.state;
        let places: Vec<_> = self.sources.iter().map(|path| path.display().to_string()).collect();
        ensure!(floors.iter().next().is_some(), "there are no Tiled or LDtk maps in {}", places.join(", "));
        let inputs = sources.iter().map(|source| &source.path).chain(&self.sources);
        output::write_file(&self.output, &bytes, inputs.map(PathBuf::as_path))?;

        let report = Report {
            file: self.output.display().to_string(),
            bytes: bytes.len(),
            release: release_name(floors.release()),
            floors: floors.iter().count(),
            layers: floors.iter().map(|floor| floor.layers.len()).sum(),
            objects: entities.counts().all,
            warnings: importer.warnings,
        };
        self.style.print(&report, |Report { file, bytes, floors, layers, objects, .. }| {
            let contents =
                [counted(*floors, "floor"), counted(*layers, "layer"), counted(*objects, "object")];
            vec![format!("{file}: {}, {bytes} bytes", contents.join(", "))]
        })?;
        Ok(Outcome::Fine)
    }
}

/// Files with one id, such as a map and its JSON export, are packed once if they agree.
fn add_namesakes(state: &mut State, importer: &mut Importer, namesakes: &[Source]) -> Result<()> {
    let mut imported: Vec<(&Path, model::Floor)> = Vec::new();
    for Source { path, id, named } in namesakes {
        let bytes = files::read(path).with_context(|| path.display().to_string())?;
        let floors = importer.import(path, id, &bytes)?;
        ensure!(
            floors.is_some() || !named,
            "{}: this is neither a Tiled map nor an LDtk project",
            path.display()
        );
        let earlier = imported.len();
        for floor in floors.into_iter().flatten() {
            match imported[..earlier].iter().find(|(_, other)| other.id == floor.id) {
                None => imported.push((path, floor)),
                Some((_, other)) if *other == floor => {}
                Some((other, _)) => bail!(
                    "{} and {} differ, and both would be the floor {:?}; rename or leave out one",
                    other.display(),
                    path.display(),
                    floor.id
                ),
            }
        }
    }
    for (path, floor) in imported {
        let taken = state.floors.get(&floor.id).is_some();
        ensure!(
            !taken,
            "{}: another map or level is the floor {:?} too; rename one",
            path.display(),
            floor.id
        );
        add_floor(state, floor).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

pub fn add_floor(state: &mut State, source: model::Floor) -> Result<()> {
    let id = Name::from(source.id);
    let mut floor = Floor::new(&id);
    floor.active = true;
    floor.tilesets = source.tilesets.into_iter().map(tileset).collect();
    for (z, layer) in (0..).zip(source.layers) {
        let shape =
            layer.size.map_or(Ok(Shape::Sparse { empty: 0 }), |(width, height)| Shape::dense(width, height));
        let mut grid = Grid::new(shape?);
        for model::Patch { x, y, width, height, tiles } in layer.patches {
            grid.write(Rect::new(x, y, width, height), &tiles, width as usize)?;
        }
        floor.add_layer(Layer { z, name: Some(layer.name.into()), grid })?;
    }
    state.floors.push(floor)?;
    for source in source.objects {
        let model::Object { key, class, name, layer, x, y, width, height, rotation, tile, properties } =
            source;
        let properties =
            properties.into_iter().map(|(name, property)| (name.into(), value(property))).collect();
        let key = Name::from(key);
        object::Object { class, name, layer, x, y, width, height, rotation, tile, properties }
            .create(&mut state.entities, &id, &key)
            .with_context(|| format!("object {key:?}"))?;
    }
    Ok(())
}

fn tileset(model::Tileset { name, first_id, count, columns }: model::Tileset) -> Tileset {
    let name = if name.is_empty() { "unnamed".into() } else { name.into() };
    Tileset { name, first: first_id, count, columns }
}

fn value(property: Property) -> Value {
    match property {
        Property::Int(number) => Value::Int(number),
        Property::Float(number) => Value::Float(number),
        Property::Bool(flag) => Value::Bool(flag),
        Property::String(text) | Property::Reference(text) => Value::String(text.into()),
    }
}

fn encode(snapshot: &Snapshot) -> Result<Vec<u8>> {
    let save = select(snapshot, &SaveOptions { level: Level::High, ..SaveOptions::default() })?;
    let bytes = format::encode(&save)?.to_vec()?;
    format::decode(&bytes, &mut Budget::default()).context("a game could not load these maps")?;
    Ok(bytes)
}
