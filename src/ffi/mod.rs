//! The C API, one file a noun. It converts and calls, and decides nothing.
//!
//! The doc comments here become the header's. Every export that takes a pointer is an `unsafe fn` for one
//! reason, which the header states once: the pointer is NULL or valid for what its type and size say. The
//! exports pass that promise on to `args` and to the game's callbacks, and do nothing else unsafe.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, non_camel_case_types, clippy::missing_safety_doc)]

mod args;
mod details;
mod first_sizes;
mod guard;
mod objects;
mod slab;
mod turns;
mod worlds;

// The header lists these in this order. The blank lines keep rustfmt from sorting them.
mod status;

mod world;

mod floor;

mod layer;

mod tiles;

mod snapshot;

mod changes;

mod history;

mod options;

mod save;

mod report;

mod slot;

mod names;

mod variable;

mod section;

mod writer;

mod reader;

mod hook;

mod entity;

mod chunk;

mod types;

mod component;

mod event;

mod tracking;

mod object;

mod update;

pub use self::{
    changes::*, chunk::*, component::*, entity::*, event::*, floor::*, history::*, hook::*, layer::*,
    names::*, object::*, options::*, reader::*, report::*, save::*, section::*, slot::*, snapshot::*,
    status::*, tiles::*, tracking::*, types::*, update::*, variable::*, world::*, writer::*,
};

/// What the files of the nouns share.
mod prelude {
    pub(super) use super::args::{self, Out};
    pub(super) use super::guard::{User, accepted, guard};
    pub(super) use super::objects::{self, Object};
    pub(super) use super::slab::HandleKind;
    pub(super) use super::worlds::{self, WorldHandle};
    pub(super) use super::*;
    pub(super) use crate::api::vault::Access;
    pub(super) use crate::base::error::{Result, ensure, error};
    pub(super) use std::ffi::{CString, c_char, c_void};
}
