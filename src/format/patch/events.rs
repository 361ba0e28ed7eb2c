//! The changes to event queues and to the tracking log.

use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, reserve};
use crate::delta::patch::{QueueEdit, TickEdit, TrackingEdit};
use crate::format::bytes::{Input, Put};
use crate::format::events::{
    MAX_VARINT_BYTES, QUEUE_BYTES, TICK_BYTES, put_ids, take_change, take_events, take_ids,
};
use crate::format::types::{WITH_FIELDS, put_schema, take_schema};

pub fn put_queue_edits(out: &mut Vec<u8>, edits: &[QueueEdit]) -> Result {
    out.put_count(edits.len());
    for QueueEdit { key, held, known, dropped, kept, added } in edits {
        let events = added.iter().flat_map(|(_, events)| events);
        reserve(out, QUEUE_BYTES + events.map(|event| MAX_VARINT_BYTES + event.len()).sum::<usize>())?;
        out.put_u8(added.is_some().into());
        match added {
            None => out.put_text(key),
            Some((schema, events)) => {
                put_schema(out, schema, WITH_FIELDS);
                out.put_count(events.len());
                events.iter().for_each(|event| out.put_blob(event));
            }
        }
        // Most of these are 0.
        for check in [*held, known[0] ^ held, known[1]] {
            out.put_varint(check);
        }
        out.put_count(*dropped);
        out.put_count(*kept);
    }
    Ok(())
}

pub fn take_queue_edits(input: &mut Input, budget: &mut Budget) -> Result<Vec<QueueEdit>> {
    let edits = input.list(budget, |input, budget| {
        budget.spend_bytes(2 * QUEUE_BYTES)?;
        let (key, added) = match input.boolean()? {
            false => (input.name()?, None),
            true => {
                let schema = take_schema(input, WITH_FIELDS, budget)?;
                let events = take_events(input, &schema, budget)?;
                ensure!(!events.is_empty(), Damaged, "it adds no events of type {:?}", schema.key);
                (schema.key.clone(), Some((schema, events)))
            }
        };
        let held: u32 = input.varint()?;
        let known = [input.varint::<u32>()? ^ held, input.varint()?];
        Ok(QueueEdit { key, held, known, dropped: input.varint()?, kept: input.varint()?, added })
    })?;
    ensure!(edits.is_sorted_by(|a, b| a.key < b.key), Damaged, "the queues are out of order");
    Ok(edits)
}

pub fn put_tracking_edit(out: &mut Vec<u8>, edit: &TrackingEdit) -> Result {
    out.put_varint(edit.tick);
    out.put_varint(edit.tick - edit.oldest);
    out.put_count(edit.lists.len());
    for TickEdit { tick, change, key, added, removed } in &edit.lists {
        out.put_varint(edit.tick - tick);
        out.put_u8(*change as u8);
        out.put_optional_name(key);
        reserve(out, (added.len() + removed.len()) * MAX_VARINT_BYTES)?;
        put_ids(out, added);
        put_ids(out, removed);
    }
    Ok(())
}

pub fn take_tracking_edit(input: &mut Input, budget: &mut Budget) -> Result<TrackingEdit> {
    let (tick, history): (u64, u64) = (input.varint()?, input.varint()?);
    ensure!(history <= tick, Damaged, "the history starts before the first tick");
    let lists = input.list(budget, |input, budget| {
        budget.spend_bytes(TICK_BYTES)?;
        let age: u64 = input.varint()?;
        ensure!(age <= history, Damaged, "a tick is outside the history");
        Ok(TickEdit {
            tick: tick - age,
            change: take_change(input)?,
            key: input.optional_name()?,
            added: take_ids(input, budget)?,
            removed: take_ids(input, budget)?,
        })
    })?;
    Ok(TrackingEdit { tick, oldest: tick - history, lists })
}
