//! The safe Rust API.

pub mod vault;
