//! The `tilevault` command.

use clap::Parser;

fn main() -> std::process::ExitCode {
    tilevault_cli::commands::Command::parse().run().into()
}
