//! The inside of the `tilevault` command, open to its tests and fuzz targets.
//!
//! Nothing here is promised: any release may change it. The command's flags and output are.

pub mod commands;
mod draw;
pub mod import;
pub mod infer;
pub mod inspect;
pub mod outcome;
mod output;
mod page;
mod progress;
mod replace;
mod replays;
mod saves;
mod seal;
mod source;
mod url;
