//! Runs the `tilevault` command as its users do, with the C API in the game's place.

mod check;
mod discovery;
mod drawing;
mod editor_files;
mod example;
mod fields;
mod game;
mod generated;
mod golden;
mod identity;
mod import;
mod inspect;
mod ldtk;
mod map;
mod map_info;
mod objects;
mod project;
mod real_maps;
mod repair;
mod replays;
mod sealed;
#[cfg(feature = "sqlite")]
mod stores;
mod tiled;
mod update;
