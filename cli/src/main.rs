//! The `tilevault` command.

fn main() -> std::process::ExitCode {
    tilevault_cli::commands::Command::from_arguments().run().into()
}
