//! Event queues and the tracking log.

use super::bytes::{Input, Put};
use super::types::{put_schema, take_schema};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::entity::{Bytes, Change, Id, Queue, Schema, TickLog, Tracking};
use triomphe::Arc;

// About what each takes in memory, beside its events or ids.
pub(super) const QUEUE_BYTES: usize = 512;
pub(super) const TICK_BYTES: usize = 1024;
const TICK_ENTRY_BYTES: usize = 256;
/// An id that lies far from all others has a bucket to itself.
const TRACKED_ID_BYTES: usize = 128;

pub(super) const MAX_VARINT_BYTES: usize = 10;

/// Room for the events, and for a usual description of each type.
pub fn most_queue_bytes(queues: &[Arc<Queue>]) -> usize {
    let events =
        queues.iter().flat_map(|queue| queue.events.iter()).map(|event| MAX_VARINT_BYTES + event.len());
    events.fold(queues.len() * QUEUE_BYTES, usize::saturating_add)
}

pub fn most_tracking_bytes(tracking: &Tracking) -> usize {
    let entries = tracking.log.values().flat_map(|log| log.values());
    entries.map(|ids| TICK_ENTRY_BYTES + ids.iter().count() * MAX_VARINT_BYTES).sum()
}

pub fn put_queues(out: &mut Vec<u8>, queues: &[Arc<Queue>], version: u32) {
    out.put_count(queues.len());
    for queue in queues {
        put_schema(out, &queue.schema, version);
        out.put_count(queue.events.len());
        for event in queue.events.iter() {
            out.put_blob(event);
        }
        out.put_count(queue.cursors.len());
        for (receiver, read) in &queue.cursors {
            out.put_text(receiver);
            out.put_count(*read);
        }
    }
}

pub fn take_queues(input: &mut Input, version: u32, budget: &mut Budget) -> Result<Vec<Arc<Queue>>> {
    let queues = input.list(budget, |input, budget| {
        budget.spend_bytes(QUEUE_BYTES)?;
        let schema = take_schema(input, version, budget)?;
        let events = take_events(input, &schema, budget)?;
        let cursors = input.list(budget, |input, _| Ok((input.name()?, input.varint()?)))?;
        let sound = !events.is_empty() && cursors.iter().all(|(_, read)| (1..=events.len()).contains(read));
        ensure!(sound, Damaged, "the queue of type {:?} is empty, or read past its end", schema.key);
        Ok(Arc::new(Queue {
            schema,
            events: events.into_iter().collect(),
            cursors: cursors.into_iter().collect(),
        }))
    })?;
    ensure!(queues.is_sorted_by(|a, b| a.schema.key < b.schema.key), Damaged, "the queues are out of order");
    Ok(queues)
}

pub fn put_tracking(out: &mut Vec<u8>, tracking: &Tracking) {
    out.put_varint(tracking.tick);
    out.put_varint(tracking.oldest);
    out.put_count(tracking.log.iter().count());
    for (tick, log) in tracking.log.iter() {
        out.put_varint(tracking.tick - tick);
        out.put_count(log.len());
        for ((change, key), ids) in log.iter() {
            out.put_u8(*change as u8);
            out.put_optional_name(key);
            put_ids(out, &ids.sorted());
        }
    }
}

pub fn take_tracking(input: &mut Input, budget: &mut Budget) -> Result<Tracking> {
    let mut tracking = Tracking { tick: input.varint()?, oldest: input.varint()?, log: Default::default() };
    ensure!(tracking.oldest <= tracking.tick, Damaged, "the history starts after its end");
    for _ in 0..input.count()? {
        budget.spend_bytes(TICK_BYTES)?;
        let age: u64 = input.varint()?;
        ensure!(age <= tracking.tick - tracking.oldest, Damaged, "a tick is outside the history");
        let entries = input.list(budget, |input, budget| {
            budget.spend_bytes(TICK_ENTRY_BYTES)?;
            Ok((
                (take_change(input)?, input.optional_name()?),
                take_ids(input, budget)?.into_iter().collect(),
            ))
        })?;
        tracking.log.insert(tracking.tick - age, Arc::<TickLog>::new(entries.into_iter().collect()));
    }
    Ok(tracking)
}

pub(super) fn take_events(input: &mut Input, schema: &Schema, budget: &mut Budget) -> Result<Vec<Bytes>> {
    input.list(budget, |input, _| {
        let event = input.blob()?;
        schema.check_length(event.len()).map_err(|error| error!(Damaged, "{error}"))?;
        Ok(event.into())
    })
}

pub(super) fn take_change(input: &mut Input) -> Result<Change> {
    Change::from_number(input.u8()?.into()).ok_or_else(|| error!(Damaged, "a change is unknown"))
}

/// The ids must rise.
pub(super) fn put_ids(out: &mut Vec<u8>, ids: &[Id]) {
    out.put_count(ids.len());
    let mut before = 0;
    for id in ids {
        out.put_varint(id.0 - before);
        before = id.0;
    }
}

pub(super) fn take_ids(input: &mut Input, budget: &mut Budget) -> Result<Vec<Id>> {
    let mut id = 0u64;
    input.list(budget, |input, budget| {
        budget.spend_bytes(TRACKED_ID_BYTES)?;
        id = id.wrapping_add(input.varint()?);
        Ok(Id(id))
    })
}
