//! Keeps a tile game's world and saves only what the player changed.
#![allow(dead_code)]

pub mod error;
pub mod format;
pub mod grid;
pub mod limits;
