//! Behaviour, through the C API.

#[macro_use]
mod support;

mod bad_input;
mod callbacks;
mod carrying;
mod combinations;
mod entities;
mod entity_model;
mod events;
mod fields;
mod floors;
mod generated;
mod golden;
mod golden_fields;
mod golden_game;
mod golden_generated;
mod golden_kept;
mod golden_patches;
mod golden_rare;
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
mod golden_store;
mod history;
mod limits;
mod migration;
mod mine;
mod mixed_model;
mod model;
mod moves;
mod object_keys;
mod object_model;
mod parts;
mod patches;
mod real_worlds;
mod replays;
mod reverts;
mod saves;
mod sealing;
mod sections;
mod slots;
mod sparse;
mod storage;
mod stores;
mod streams;
mod threads;
mod unloading;
mod update_model;
mod update_rules;
mod updates;
mod variables;
mod views;
