//! The body of a patch: one block of its own pieces, and then a save's segments for floors and entities.

use super::cells::{put_few_cells, take_few_cells};
use super::events::{put_queue_edits, put_tracking_edit, take_queue_edits, take_tracking_edit};
use super::scope::{put_elsewhere, put_scope, take_elsewhere, take_scope};
use super::set_aside::{put_set_aside, take_set_aside};
use super::values::{put_section_edits, put_value_edits, take_section_edits, take_value_edits};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, MAX_NAME_BYTES, reserve};
use crate::delta::Delta;
use crate::delta::patch::{Patch, PatchScope, Start};
use crate::format::block::{put_block, take_block};
use crate::format::bytes::{Input, Put};
use crate::format::contents::Contents;
use crate::format::floors::Storing;
use crate::format::values::{most_variable_bytes, put_variables, take_variables};
use crate::format::{Level, entities, floors};

/// The pieces of the block, in their order. Each has the bit of its number in the flags, and the usual ones come first.
#[derive(Clone, Copy)]
enum Piece {
    Cells,
    Values,
    Variables,
    Tracking,
    Events,
    Sections,
    Scope,
    Elsewhere,
    Start,
    SetAside,
}

const PIECES: [Piece; 10] = {
    use Piece::*;
    [Cells, Values, Variables, Tracking, Events, Sections, Scope, Elsewhere, Start, SetAside]
};

impl Piece {
    fn bit(self) -> u64 {
        1 << self as u32
    }

    fn is_in(self, patch: &Patch) -> bool {
        match self {
            Self::Cells => !patch.few_cells.is_empty(),
            Self::Values => !patch.values.is_empty(),
            Self::Variables => !patch.edits.variables.is_empty(),
            Self::Tracking => patch.tracking.is_some(),
            Self::Events => !patch.events.is_empty(),
            Self::Sections => !patch.sections.is_empty(),
            Self::Scope => !patch.scope.is_all(),
            Self::Elsewhere => !(patch.elsewhere.visitors.is_empty() && patch.elsewhere.keyed.is_empty()),
            Self::Start => patch.start != Start::World,
            Self::SetAside => patch.set_aside.is_some(),
        }
    }

    fn put(self, out: &mut Vec<u8>, patch: &Patch) -> Result {
        // After a large piece, even a few bytes could double the vector.
        reserve(out, MAX_NAME_BYTES)?;
        match self {
            Self::Cells => put_few_cells(out, &patch.few_cells),
            Self::Values => put_value_edits(out, &patch.values)?,
            Self::Variables => {
                reserve(out, most_variable_bytes(&patch.edits.variables))?;
                put_variables(out, &patch.edits.variables);
            }
            Self::Tracking => patch.tracking.iter().try_for_each(|edit| put_tracking_edit(out, edit))?,
            Self::Events => put_queue_edits(out, &patch.events)?,
            Self::Sections => put_section_edits(out, &patch.sections)?,
            Self::Scope => put_scope(out, &patch.scope),
            Self::Elsewhere => put_elsewhere(out, &patch.elsewhere)?,
            Self::Start => out.put_u8(patch.start as u8),
            Self::SetAside => patch.set_aside.iter().try_for_each(|kept| put_set_aside(out, kept))?,
        }
        Ok(())
    }

    fn take(self, input: &mut Input, patch: &mut Patch, budget: &mut Budget) -> Result {
        match self {
            Self::Cells => patch.few_cells = take_few_cells(input, budget)?,
            Self::Values => patch.values = take_value_edits(input, budget)?,
            Self::Variables => patch.edits.variables = take_variables(input, budget)?,
            Self::Tracking => patch.tracking = Some(take_tracking_edit(input, budget)?),
            Self::Events => patch.events = take_queue_edits(input, budget)?,
            Self::Sections => patch.sections = take_section_edits(input, budget)?,
            Self::Scope => patch.scope = take_scope(input, budget)?,
            Self::Elsewhere => patch.elsewhere = take_elsewhere(input, budget)?,
            Self::Start => {
                patch.start = match input.u8()? {
                    1 => Start::Baseline,
                    2 => Start::Nothing,
                    other => return Err(error!(Damaged, "it has the unknown start {other}")),
                }
            }
            Self::SetAside => patch.set_aside = Some(take_set_aside(input, budget)?),
        }
        Ok(())
    }
}

/// It leaves out the checks, and runs to the end of its bytes.
pub fn put_body(out: &mut Vec<u8>, patch: &Patch, level: Level) -> Result {
    let pieces = || PIECES.into_iter().filter(|piece| piece.is_in(patch));
    let mut block = Vec::with_capacity(2 * MAX_NAME_BYTES);
    block.put_varint(pieces().map(Piece::bit).sum::<u64>());
    pieces().try_for_each(|piece| piece.put(&mut block, patch))?;
    put_block(out, &block, level)?;
    let edits = &patch.edits;
    if !edits.floors.is_empty() {
        floors::encode(&edits.floors, level, Storing::Usual)?.put_nested(out)?;
    }
    if !edits.entities.is_empty() || edits.retired.is_some() {
        entities::encode(edits, level)?.put_nested(out)?;
    }
    Ok(())
}

pub fn take_body(mut input: Input, budget: &mut Budget) -> Result<Patch> {
    let block = take_block(&mut input, budget)?;
    // What is read from it is copied once more.
    budget.spend_bytes(block.len())?;
    let mut block = Input(&block);
    let flags: u64 = block.varint()?;
    ensure!(
        flags >> PIECES.len() == 0,
        NewerFormat,
        "it needs a newer tilevault: it has the pieces {flags:#x}"
    );
    let mut patch = Patch::blank(PatchScope::ALL, Start::World);
    for piece in PIECES.into_iter().filter(|piece| flags & piece.bit() != 0) {
        piece.take(&mut block, &mut patch, budget)?;
    }
    block.finish()?;

    let Contents { delta, unknown, .. } = Contents::nested(&mut input, budget)?;
    let Delta { floors, entities, retired, variables, sections, events, tracking } = delta;
    let has_others =
        !(unknown.is_empty() && variables.is_empty() && sections.is_empty() && events.is_empty());
    ensure!(!has_others && tracking.is_unused(), Damaged, "it has a chunk that belongs only in a save");
    (patch.edits.floors, patch.edits.entities, patch.edits.retired) = (floors, entities, retired);
    Ok(patch)
}
