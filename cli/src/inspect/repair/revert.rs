//! `tilevault revert`.

use anyhow::{Context, Result};
use tilevault::{ErrorKind, Optional};

use super::{Files, Repair};
use crate::draw::area::Area;
use crate::outcome::Outcome;
use crate::output;

/// Take back the player's edits to some entities, floors or variables, and keep all else
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("what").required(true).multiple(true).requires("baseline"),
    after_help = "\
Examples:
  tilevault revert player.sav --baseline maps.tv --entity 'cellar#4' -o fixed.sav
  tilevault revert player.sav --baseline maps.tv --floor cellar --area 0,0,8,8 -o fixed.sav

`tilevault diff PACK SAVE --baseline PACK` lists the edits."
)]
pub struct Revert {
    #[command(flatten)]
    files: Files,
    /// An entity's key, or its id in hex; may be repeated
    #[arg(long = "entity", value_name = "KEY", group = "what")]
    entities: Vec<String>,
    /// A floor's id, for its tiles and layers but not its entities; may be repeated
    #[arg(long = "floor", value_name = "ID", group = "what")]
    floors: Vec<String>,
    /// Only these cells of the floors
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = Area::parse, allow_hyphen_values = true, requires = "floors")]
    area: Option<Area>,
    /// A variable's name; may be repeated
    #[arg(long = "variable", value_name = "NAME", group = "what")]
    variables: Vec<String>,
}

impl Revert {
    pub fn run(&self) -> Result<Outcome> {
        let mut repair = self.files.open()?;
        for key in &self.entities {
            take_back(&mut repair, format!("entity {key:?}"), |repair| {
                Ok(repair.world.revert_entity(repair.entity(key)?)?)
            })?;
        }
        for id in &self.floors {
            take_back(&mut repair, format!("floor {id:?}"), |repair| match self.area {
                Some(area) => revert_area(repair, id, area),
                None => Ok(repair.world.revert_floor(id)?),
            })?;
        }
        for name in &self.variables {
            take_back(&mut repair, format!("variable {name:?}"), |repair| {
                let has_it = || {
                    repair.world.variable::<tilevault::Value>(name).optional().map(|value| value.is_some())
                };
                let had_it = has_it()?;
                repair.world.revert_variable(name)?;
                anyhow::ensure!(had_it || has_it()?, "neither the save nor the baseline has it");
                Ok(())
            })?;
        }
        repair.write(|_| {})
    }
}

fn take_back(repair: &mut Repair, what: String, revert: impl FnOnce(&Repair) -> Result<()>) -> Result<()> {
    let before = repair.world.hash()?;
    revert(repair).with_context(|| format!("cannot revert {what}"))?;
    let has_changed = repair.world.hash()? != before;
    repair.done.push(format!("{what}: {}", if has_changed { "reverted" } else { "was as shipped already" }));
    Ok(())
}

fn revert_area(repair: &Repair, id: &str, area: Area) -> Result<()> {
    for layer in repair.world.floor(id)?.layers()? {
        match layer.revert(area.rect()) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                output::warn(format_args!("{error}, so it stays as it is"))
            }
            reverted => reverted?,
        }
    }
    Ok(())
}
