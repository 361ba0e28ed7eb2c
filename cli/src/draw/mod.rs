//! Draws a floor, with the player's changes marked.

pub mod area;
pub mod art;
pub mod looks;
pub mod paint;
pub mod scene;
pub mod with_art;
