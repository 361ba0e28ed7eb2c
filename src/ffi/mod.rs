//! The C API, one file a noun. It converts and calls, and decides nothing.
//!
//! The doc comments here become the header's. Every export that takes a pointer is an `unsafe fn` for one
//! reason, which the header states once: the pointer is NULL or valid for what its type and size say. The
//! exports pass that promise on to `args` and to the game's callbacks, and do nothing else unsafe.
//!
//! A released struct never grows here, since a Rust program may list all its fields. The new fields go into a struct
//! such as `NAME_v1_1` that starts with the old one, and the header shows the two as one.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, non_camel_case_types, clippy::missing_safety_doc)]
// A struct's fields are explained where they need it, as the header is their reference.
#![allow(missing_docs)]

mod args;
mod details;
mod first_sizes;
mod guard;
mod handles;
mod objects;
mod prelude;
mod texts;

// The header has a banner for each of these, in this order, with the first line of its file as the title. A noun
// stands after those whose types it uses. The blank lines keep rustfmt from sorting them.
mod status;

mod world;

mod names;

mod floor;

mod layer;

mod tiles;

mod variable;

mod snapshot;

mod changes;

mod history;

mod writer;

mod reader;

mod section;

mod entity;

mod chunk;

mod types;

mod field;

mod component;

mod event;

mod tracking;

mod generated;

mod revert;

mod object;

mod map;

mod options;

mod report;

mod save;

mod slot;

mod store;

mod engine;

mod patch;

mod replay;

mod seal;

mod hook;

mod update;

pub use self::{
    changes::*, chunk::*, component::*, engine::*, entity::*, event::*, field::*, floor::*, generated::*,
    history::*, hook::*, layer::*, map::*, names::*, object::*, options::*, patch::*, reader::*, replay::*,
    report::*, revert::*, save::*, seal::*, section::*, slot::*, snapshot::*, status::*, store::*, tiles::*,
    tracking::*, types::*, update::*, variable::*, world::*, writer::*,
};
