//! Draws a floor, with the player's changes marked.

pub mod area;
pub mod paint;
pub mod scene;
