//! Carrying edits to another release. `docs/architecture.md` has the terms and a worked example.
//!
//! One rule explains every merge: for each cell, component, flag, variable, link and entity, the player's last
//! edit holds in every release that has that thing. All else is as that release ships it.

mod aside;
mod carry;
mod cells;
mod changed_ids;
mod claims;
mod copies;
mod doubts;
mod entities;
mod extras;
mod fields;
mod floors;
mod graft;
mod key_rules;
mod keys;
mod layers;
mod marks;
mod merge;
mod names;
mod old_release;
mod origin;
mod part;
mod pass;
mod recognise;
mod record;
mod records;
mod rekeying;
mod report;
mod route;
mod rules;
mod steps;
mod tile_runs;
mod unloading;
mod updates;
mod way;

pub use aside::{discard_aside, list_aside};
pub use carry::{Destination, Placed, Saved, place};
pub use copies::Copies;
pub use extras::Extras;
pub use graft::{Graft, GraftOptions};
pub use merge::OnChange;
pub use part::Part;
pub use record::{Doubt, RecordedObjects, Update};
pub use records::Records;
pub use report::{Conflict, Note, NoteCode, Report};
pub use route::Route;
pub use rules::{Action, Rule, Rules};
pub use unloading::{check_is_not_only_copy, check_part_is_not_hollow, unload, unloaded_digest};
pub use updates::Updates;
