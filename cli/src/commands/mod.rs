//! The subcommands, one file each. Those that take saves apart are in `inspect`.

mod check;
mod pack;
mod render;
mod replay;
mod store;
mod update;

use std::path::PathBuf;

use clap::Parser;

use crate::inspect::{diff, export, from_json, info, repair, verify, view};
use crate::outcome::Outcome;
use crate::seal;
use crate::url::without_passwords;

/// Packs Tiled and LDtk maps for tilevault, looks inside saves and replays, repairs saves, and carries saves across map updates
#[derive(Parser)]
#[command(
    name = "tilevault",
    version,
    after_help = "\
Examples:
  tilevault pack maps -o maps.tv
  tilevault diff maps.tv player.sav
  tilevault view player.sav --baseline maps.tv -o player.html
  tilevault update v1.tv v2.tv -o v1-v2.tvu
  tilevault check saves --baseline v2.tv --update v1-v2.tvu
  tilevault info world.db#autosave
  tilevault replay diff host.tvr client.tvr --baseline maps.tv

Exit status:
  0  success
  1  verify found damage, diff a difference, or check an edit set aside or in conflict
  2  the command line is wrong
  3  a file or a store could not be read, understood or written"
)]
pub struct Command {
    #[command(subcommand)]
    job: Job,
    /// The key of sealed files, as 32 bytes or 64 hexadecimal digits [default: the digits in $TILEVAULT_KEY]
    #[arg(long, global = true, value_name = "FILE")]
    key_file: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Job {
    Pack(pack::Pack),
    Info(info::Info),
    Verify(verify::Verify),
    Diff(diff::Diff),
    Export(export::Export),
    View(view::View),
    Import(from_json::Import),
    Revert(repair::revert::Revert),
    Set(repair::set::Set),
    Render(render::Render),
    Update(update::Update),
    Check(check::Check),
    #[command(subcommand)]
    Store(store::StoreCommand),
    #[command(subcommand)]
    Replay(replay::ReplayCommand),
}

impl Command {
    /// Exits if the command line is wrong, or asks for help.
    pub fn from_arguments() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            let message = error.to_string();
            let shown = without_passwords(&message);
            if shown != message {
                eprint!("{shown}");
                std::process::exit(error.exit_code());
            }
            error.exit()
        })
    }

    pub fn run(&self) -> Outcome {
        let result = seal::find_key(self.key_file.as_deref()).and_then(|()| self.job.run());
        result.inspect_err(crate::output::error).unwrap_or(Outcome::Failed)
    }
}

impl Job {
    fn run(&self) -> anyhow::Result<Outcome> {
        match self {
            Self::Pack(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::View(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Revert(command) => command.run(),
            Self::Set(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Update(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Store(command) => command.run(),
            Self::Replay(command) => command.run(),
        }
    }
}
