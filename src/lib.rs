//! Keeps a tile game's world, and saves only what the player changed.
//!
//! The public items are the C API itself, under the same names. `include/tilevault.h` is their
//! reference, and its first comment states what every function asks of its pointers.
#![deny(unsafe_code)]
// Some of the inner modules' items serve only the command. With the feature on, none can go unused.
#![cfg_attr(not(feature = "unstable-internals"), allow(dead_code, unused_imports))]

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

pub use ffi::*;

/// For the `tilevault` command and the fuzz targets. Anything here can change in any release.
#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($name:ident),+) => {$(pub mod $name { pub use crate::$name::*; })+};
    }
    open!(base, grid, entity, state, delta, update, format, storage);
    pub mod vault {
        pub use crate::api::vault::*;
    }
}
