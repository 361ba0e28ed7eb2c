//! The difference between two states' event queues.
//!
//! A world's receivers take events off its queues at their own pace, and that is not the sender's concern. So a queue is
//! known by what it was before they did, and a patch says which events stay by counting from the newest.

use super::PatchScope;
use crate::base::Name;
use crate::base::digest::Digest;
use crate::base::error::{Result, ensure};
use crate::base::limits::reserve;
use crate::entity::{Bytes, Events, Queue, SchemaRef, Unread};
use crate::state::State;
use std::collections::BTreeSet;
use triomphe::Arc;

/// There is one for each queue that is not empty on both sides, even if it has not changed.
#[derive(Clone, Debug)]
pub struct QueueEdit {
    pub key: Name,
    /// The [check](Queue::check) of the queue in the first state.
    pub held: u32,
    /// The checks by which patches know the queue in the two states. They are others once events that came by a patch
    /// have been read.
    pub known: [u32; 2],
    /// How many of the newest events go, as after an undo.
    pub dropped: usize,
    /// How many of the events before those stay.
    pub kept: usize,
    pub added: Option<(SchemaRef, Vec<Bytes>)>,
}

fn held(events: &Events, key: &str) -> u32 {
    events.by_key.get(key).map_or(0, |queue| queue.check())
}

fn known(events: &Events, key: &str) -> u32 {
    match events.before_reading.get(key) {
        Some(Unread::AsPatched(check)) => *check,
        _ => held(events, key),
    }
}

fn keys_in(events: &Events, scope: &PatchScope) -> BTreeSet<Name> {
    let keys = events.by_key.names().into_iter().chain(events.before_reading.names());
    keys.filter(|key| scope.has_events_of(key) && known(events, key) != 0).collect()
}

/// A state's hash with the events that it holds, whoever has read them.
pub fn hash_without_cursors(state: &State) -> u64 {
    let events = state.events.queues().fold(Digest::default(), |digest, queue| digest.number(queue.check()));
    state.hash_with_events(events.0)
}

/// How many of the newest old events go, and how many before those stay. An event that was sent again is another one.
fn overlap(old: &Arc<Queue>, new: &Arc<Queue>) -> (usize, usize) {
    if Arc::ptr_eq(old, new) {
        return (0, old.events.len());
    }
    let is_first = |event: &Bytes| new.events.get(0).is_some_and(|first| Bytes::ptr_eq(event, first));
    let Some(start) = old.events.iter().position(is_first) else { return (0, 0) };
    let pairs = old.events.iter().skip(start).zip(new.events.iter());
    let kept = pairs.take_while(|(old, new)| Bytes::ptr_eq(old, new)).count();
    (old.events.len() - start - kept, kept)
}

impl QueueEdit {
    /// In the order of their keys.
    pub(super) fn list(from: &Events, to: &Events, scope: &PatchScope) -> Result<Vec<Self>> {
        let edit = |key: Name| {
            let (old, new) = (from.by_key.get(&key), to.by_key.get(&key));
            let (dropped, kept) = old.zip(new).map_or((0, 0), |(old, new)| overlap(old, new));
            let mut added = None;
            if let Some(new) = new.filter(|new| new.events.len() > kept) {
                let mut events = Vec::new();
                reserve(&mut events, new.events.len() - kept)?;
                events.extend((kept..new.events.len()).filter_map(|index| new.events.get(index).cloned()));
                added = Some((new.schema.clone(), events));
            }
            let known = [from, to].map(|events| known(events, &key));
            Ok(Self { held: held(from, &key), known, dropped, kept, added, key })
        };
        (&keys_in(from, scope) | &keys_in(to, scope)).into_iter().map(edit).collect()
    }

    /// The key of a queue that is not the one from which the edits start.
    pub(super) fn first_misfit(edits: &[Self], events: &Events, scope: &PatchScope) -> Option<Name> {
        let fits = |edit: &Self| match events.before_reading.get(&edit.key) {
            Some(Unread::AsPatched(check)) => *check == edit.known[0],
            Some(Unread::AsSent(check)) if *check == edit.held => true,
            _ => held(events, &edit.key) == edit.held,
        };
        let is_unlisted = |key: &Name| edits.binary_search_by(|edit| edit.key.cmp(key)).is_err();
        let listed = edits.iter().find(|edit| !fits(edit)).map(|edit| edit.key.clone());
        listed.or_else(|| keys_in(events, scope).into_iter().find(is_unlisted))
    }

    /// Empties the queues of a scope, as a catch-up patch does first.
    pub(super) fn clear(events: &mut Events, scope: &PatchScope) {
        for key in keys_in(events, scope) {
            events.by_key.remove(&key);
            events.before_reading.remove(&key);
        }
    }

    pub(super) fn apply(self, events: &mut Events) -> Result {
        let Self { key, known: [_, known], dropped, kept, added, .. } = self;
        events.before_reading.put(&key, (known != 0).then_some(Unread::AsPatched(known)));
        let old = events.by_key.get(&key);
        if added.is_none() && dropped == 0 && old.is_none_or(|old| old.events.len() <= kept) {
            return Ok(());
        }
        let mut queue = old.map(|old| shortened(old, dropped, kept)).filter(|queue| !queue.events.is_empty());
        if let Some((schema, added)) = added {
            let empty =
                || Queue { schema: schema.clone(), events: Default::default(), cursors: Default::default() };
            let queue = queue.get_or_insert_with(empty);
            ensure!(
                queue.schema == schema,
                Version,
                "its events of type {key:?} have another layout than this world's"
            );
            added.into_iter().for_each(|event| queue.events.push(event));
        }
        events.by_key.put(&key, queue.map(Arc::new));
        Ok(())
    }
}

fn shortened(old: &Queue, dropped: usize, kept: usize) -> Queue {
    let mut queue = old.clone();
    if dropped > 0 {
        let left = old.events.len().saturating_sub(dropped);
        queue.events = old.events.iter().take(left).cloned().collect();
        queue.cursors.values_mut().for_each(|cursor| *cursor = left.min(*cursor));
    }
    queue.drop_oldest(queue.events.len().saturating_sub(kept));
    queue
}
