//! Keeps a tile game's world, and saves only what the player changed.
//!
//! A [`World`] holds floors with their layers, variables, entities and the game's own sections. Build or load the
//! maps, make them the baseline, and from then on a save holds only what differs from it.
//!
//! ```
//! use tilevault::{Level, World};
//!
//! let world = World::new()?;
//! let ground = world.create_floor("village")?.create_layer(0, 64, 64)?;
//! world.set_baseline(&world.snapshot()?)?;
//!
//! ground.set(3, 4, 7)?;
//! let save = world.save(Level::High)?;
//! ground.set(3, 4, 9)?;
//!
//! world.load(&save)?;
//! assert_eq!(ground.get(3, 4)?, 7);
//! # Ok::<(), tilevault::Error>(())
//! ```
//!
//! The items whose names start with `tv_` or `TV_` are the C API, which is a thin layer over the others.
//! `include/tilevault.h` is their reference, and its first comment states what they ask of their pointers.
#![deny(unsafe_code)]
#![cfg_attr(not(feature = "unstable-internals"), warn(missing_docs))]
// Some of the inner modules' items serve only the command. With the feature on, none can go unused.
#![cfg_attr(not(feature = "unstable-internals"), allow(dead_code, unused_imports))]
#![cfg_attr(feature = "unstable-js-host", allow(unreachable_patterns))]

#[cfg(target_endian = "big")]
compile_error!(
    "tilevault saves tiles and components as they lie in memory, so it needs a little-endian target"
);

mod api;
mod base;
mod delta;
mod entity;
mod ffi;
mod format;
mod grid;
mod state;
mod storage;
mod update;

pub use api::*;
pub use ffi::*;

/// The largest sizes that a world takes. A call that would pass one fails with [`ErrorKind::TooLarge`].
pub mod limits {
    pub use crate::base::limits::{
        MAX_COMPONENT_BYTES, MAX_COMPONENT_TYPES, MAX_FIELDS, MAX_FLOORS, MAX_LAYER_CELLS, MAX_LAYER_SIDE,
        MAX_LAYERS_PER_FLOOR, MAX_NAME_BYTES, MAX_PATCH_AREAS, MAX_VALUE_BYTES,
    };
}

/// Runs the samples of the manual's page on Rust.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

/// For the part of the `tilevault` command that takes saves apart, and for the fuzz targets.
/// Anything here can change in any release.
#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($name:ident),+) => {$(pub mod $name { pub use crate::$name::*; })+};
    }
    open!(base, grid, entity, state, delta, update, format, storage);
    pub fn state_of(snapshot: &crate::Snapshot) -> &state::State {
        &snapshot.0.state
    }

    pub mod vault {
        pub use crate::api::vault::*;
    }
}
