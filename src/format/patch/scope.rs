//! The scope of a patch, and the entities that have left it.

use crate::base::Name;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, MAX_PATCH_AREAS, reserve};
use crate::delta::patch::{Elsewhere, FloorScope, PatchScope};
use crate::format::bytes::{Input, Put, flag};
use crate::format::events::{MAX_VARINT_BYTES, put_ids, take_ids};
use crate::format::floor_fields::{FLOOR_BYTES, check_floor_count};
use crate::grid::Rect;
use std::collections::BTreeSet;

const FLOORS: u8 = 1;
const CLUSTERS: u8 = 2;
const TYPES: u8 = 4;
const VARIABLES: u8 = 8;
const SECTIONS: u8 = 16;
const EVENTS: u8 = 32;

/// About what a name takes in a set.
const NAME_BYTES: usize = 64;
/// About what an entity with a key takes in a world, if it is alone in its cluster.
const KEYED_BYTES: usize = 1024;

pub fn put_scope(out: &mut Vec<u8>, scope: &PatchScope) {
    out.put_u8(
        flag(FLOORS, scope.floors.is_some())
            | flag(CLUSTERS, scope.clusters.is_some())
            | flag(TYPES, scope.types.is_some())
            | flag(VARIABLES, scope.has_variables)
            | flag(SECTIONS, scope.has_sections)
            | flag(EVENTS, scope.has_events),
    );
    if let Some(floors) = &scope.floors {
        put_names(out, floors.keys());
        for floor in floors.values() {
            let rects = if let FloorScope::Areas(rects) = floor { &rects[..] } else { &[] };
            out.put_count(rects.len());
            for rect in rects {
                out.put_signed(rect.left);
                out.put_signed(rect.top);
                out.put_varint(rect.width());
                out.put_varint(rect.height());
            }
        }
    }
    scope.clusters.iter().chain(&scope.types).for_each(|names| put_names(out, names.iter()));
}

pub fn take_scope(input: &mut Input, budget: &mut Budget) -> Result<PatchScope> {
    let flags = input.flags(FLOORS | CLUSTERS | TYPES | VARIABLES | SECTIONS | EVENTS)?;
    let has = |bit| flags & bit != 0;
    let (has_variables, has_sections, has_events) = (has(VARIABLES), has(SECTIONS), has(EVENTS));
    let mut scope = PatchScope { has_variables, has_sections, has_events, ..PatchScope::ALL };
    if has(FLOORS) {
        check_floor_count(*input, budget)?;
        let floors = scope.floors.insert(Default::default());
        for id in take_names(input, budget)? {
            budget.spend_bytes(FLOOR_BYTES)?;
            let rects = input.list(budget, |input, _| {
                Ok(Rect::new(input.signed()?, input.signed()?, input.varint()?, input.varint()?))
            })?;
            floors.insert(id, if rects.is_empty() { FloorScope::Whole } else { FloorScope::Areas(rects) });
        }
    }
    let areas = scope.areas().count();
    ensure!(areas <= MAX_PATCH_AREAS, TooLarge, "it has {areas} rectangles; the limit is {MAX_PATCH_AREAS}");
    scope.clusters = has(CLUSTERS).then(|| take_names(input, budget)).transpose()?;
    scope.types = has(TYPES).then(|| take_names(input, budget)).transpose()?;
    Ok(scope)
}

fn put_names<'a>(out: &mut Vec<u8>, names: impl ExactSizeIterator<Item = &'a Name>) {
    out.put_count(names.len());
    let mut before = "";
    for name in names {
        out.put_name_after(std::mem::replace(&mut before, name), name);
    }
}

fn take_names(input: &mut Input, budget: &mut Budget) -> Result<BTreeSet<Name>> {
    let mut before = Vec::new();
    let names = input.list(budget, |input, budget| {
        budget.spend_bytes(NAME_BYTES)?;
        input.name_after(&mut before, budget)
    })?;
    ensure!(names.is_sorted_by(|a, b| a < b), Damaged, "the names are out of order");
    Ok(names.into_iter().collect())
}

pub fn put_elsewhere(out: &mut Vec<u8>, elsewhere: &Elsewhere) -> Result {
    let of_keyed = elsewhere.keyed.iter().map(|(home, key)| MAX_VARINT_BYTES + home.len() + key.len());
    reserve(out, elsewhere.visitors.len() * MAX_VARINT_BYTES + of_keyed.sum::<usize>())?;
    put_ids(out, &elsewhere.visitors);
    out.put_count(elsewhere.keyed.len());
    for (home, key) in &elsewhere.keyed {
        out.put_text(home);
        out.put_text(key);
    }
    Ok(())
}

pub fn take_elsewhere(input: &mut Input, budget: &mut Budget) -> Result<Elsewhere> {
    let visitors = take_ids(input, budget)?;
    ensure!(visitors.is_sorted(), Damaged, "the entities that left are out of order");
    let keyed = input.list(budget, |input, budget| {
        budget.spend_bytes(KEYED_BYTES)?;
        Ok((input.name()?, input.name()?))
    })?;
    Ok(Elsewhere { visitors, keyed, ..Elsewhere::default() })
}
