//! `tilevault pack`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use tilevault::{Level, LoadOptions, Optional, SaveOptions, Snapshot, World};

use crate::import::agreement::agree;
use crate::import::model;
use crate::import::sources::{self, Source};
use crate::import::world::add_floor;
use crate::import::{Importer, files};
use crate::outcome::Outcome;
use crate::output::{self, Style, counted, release_name};
use crate::progress;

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
        let world = World::new()?;
        let mut errors = Vec::new();
        let progress = progress::bar(sources.len(), "reading maps");
        for namesakes in sources.chunk_by(|a, b| a.id == b.id) {
            errors.extend(add_namesakes(&world, &mut importer, namesakes).err());
            progress.inc(namesakes.len() as u64);
        }
        let snapshot = world.snapshot()?;
        progress.set_message("compressing");
        let encoded = errors.is_empty().then(|| encode(&snapshot));
        drop(progress);

        importer.warnings.iter().for_each(output::warn);
        errors.iter().for_each(output::error);
        let Some(bytes) = encoded.transpose()? else { return Ok(Outcome::Failed) };
        let places: Vec<_> = self.sources.iter().map(|path| path.display().to_string()).collect();
        ensure!(
            snapshot.floors().next().is_some(),
            "there are no Tiled or LDtk maps in {}",
            places.join(", ")
        );
        let inputs = sources.iter().map(|source| &source.path).chain(&self.sources);
        output::write_file(&self.output, &bytes, inputs.map(PathBuf::as_path))?;

        let report = Report {
            file: self.output.display().to_string(),
            bytes: bytes.len(),
            release: release_name(snapshot.release()),
            floors: snapshot.floors().count(),
            layers: snapshot.floors().map(|floor| floor.layers().len()).sum(),
            objects: world.entity_counts()?.all,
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
fn add_namesakes(world: &World, importer: &mut Importer, namesakes: &[Source]) -> Result<()> {
    let mut imported: Vec<(&Path, model::Floor)> = Vec::new();
    for Source { path, id, named, root, .. } in namesakes {
        importer.enter(path, root);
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
                Some((_, other)) if agree(other, &floor) => {}
                Some((other, _)) => bail!(
                    "{} and {} differ, and both would be the floor {:?}; rename or leave out one",
                    other.display(),
                    path.display(),
                    floor.id
                ),
            }
        }
    }
    let place = namesakes.iter().find_map(|source| source.place.as_ref());
    for (path, mut floor) in imported {
        if let Some(place) = place {
            place.describe(&mut floor.info.properties);
        }
        let taken = world.floor(&floor.id).optional()?.is_some();
        ensure!(
            !taken,
            "{}: another map or level is the floor {:?} too; rename one",
            path.display(),
            floor.id
        );
        add_floor(world, floor).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

fn encode(snapshot: &Snapshot) -> Result<Vec<u8>> {
    let bytes = snapshot.save(SaveOptions::new(Level::High).with_map_info().smallest())?;
    // Maps can be packed that are too large for the limits of a load.
    World::new()?
        .load_with(&bytes, &LoadOptions::new().preview())
        .context("a game could not load these maps")?;
    Ok(bytes)
}
