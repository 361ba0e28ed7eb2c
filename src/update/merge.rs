//! The state of a merge. `steps` has the order of its steps, and each step has a file of its own.

use super::claims::Claims;
use super::names::Names;
use super::records::Records;
use super::report::Report;
use crate::base::{Name, Release};
use crate::entity::{Conversion, IdMap, SchemaRef};
use crate::state::{State, Versions};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What a load does when the baseline is not the one that the save was made on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnChange {
    #[default]
    /// Lays the player's edits over the new release. Where both changed a cell, the player wins.
    Merge,
    /// Drops the edits of each floor that the update changed.
    ResetFloors,
    /// Fails, and loads nothing.
    Refuse,
    /// Merges, but where both changed a cell, the update wins.
    PreferUpdate,
}

/// The layers that the player added to one floor, by z.
pub(super) type MadeLayers = BTreeMap<i32, Maker>;

/// The pass that made a layer.
#[derive(Clone, Copy)]
pub(super) struct Maker {
    pub sequence: u64,
    pub terms: Release,
}

pub(super) struct Merge<'a> {
    /// The baseline, with the edits that have been placed so far.
    pub state: State,
    pub shipped: &'a State,
    pub records: &'a Records<'a>,
    pub names: Names<'a>,
    pub on_change: OnChange,
    /// What the game has registered.
    pub versions: &'a Versions,
    /// By saved type and shipped type.
    pub conversions: BTreeMap<(SchemaRef, SchemaRef), Option<Rc<Conversion>>>,
    /// Whether the player's entities may get other ids where the baseline uses theirs.
    pub may_change_ids: bool,
    pub moved_ids: IdMap,
    pub made_layers: BTreeMap<Name, MadeLayers>,
    pub claims: Claims,
    pub report: Report,
}
